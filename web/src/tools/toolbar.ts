// The tools as a row of pictures, each with a letter for the keyboard.
import { find, make } from "../dom";
import { icon } from "../icons";
import { words } from "../words";

/** In the order of the toolbar. */
export const SHORTCUTS = {
  settings: "o",
  select: "v",
  brush: "b",
  bucket: "g",
  places: "p",
  lines: "l",
  text: "t",
  pieces: "m",
  ships: "s",
  secrets: "r",
  eyedropper: "i",
  hole: "h",
  eraser: "e",
};
export type ToolName = keyof typeof SHORTCUTS;
export const TOOLS = Object.keys(SHORTCUTS) as ToolName[];

export function fillToolbar(choose: (tool: ToolName) => void): void {
  const buttons = TOOLS.map((tool) => {
    const letter = SHORTCUTS[tool].toUpperCase();
    const properties = {
      id: `tool-${tool}`,
      type: "button" as const,
      ariaLabel: words.tools[tool],
      ariaKeyShortcuts: letter,
      title: `${words.tools[tool]} (${letter})`,
      onclick: () => choose(tool),
    };
    return make("button", properties, icon(tool));
  });
  find("toolbar").prepend(...buttons);
}

export function showToolbar(inHand: ToolName, isLocked: boolean): void {
  for (const tool of TOOLS) {
    const button = find(`tool-${tool}`);
    button.ariaPressed = String(tool === inHand);
    button.classList.toggle("locked", isLocked && tool !== "settings");
  }
}
