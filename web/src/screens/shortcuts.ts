// Keys that press the sheet maker's buttons.
import { find } from "../dom";
import { SHORTCUTS, TOOLS } from "../tools/toolbar";

const WITH_CONTROL: Record<string, string> = {
  p: "print",
  s: "save",
  o: "open",
  y: "redo",
  z: "undo",
};
const ALONE: Record<string, string> = {
  ...Object.fromEntries(TOOLS.map((tool) => [SHORTCUTS[tool], `tool-${tool}`])),
  "+": "closer",
  "=": "closer",
  "-": "farther",
  "0": "whole",
  delete: "delete",
  backspace: "delete",
};

/** The letter that is on the key. A keyboard of another alphabet has the Latin one there too. */
function letterOf({ key, code }: KeyboardEvent): string {
  const isOtherAlphabet =
    /^\p{L}$/u.test(key) && !/\p{Script=Latin}/u.test(key);
  return (isOtherAlphabet ? code.replace("Key", "") : key).toLowerCase();
}

export function watchShortcuts(): void {
  addEventListener("keydown", (event) => {
    const isCovered =
      find("maker").hidden || find<HTMLDialogElement>("import").open;
    if (isCovered || event.altKey || !event.key) return;
    const hasControl = event.ctrlKey || event.metaKey;
    let id = (hasControl ? WITH_CONTROL : ALONE)[letterOf(event)];
    if (id === "undo" && event.shiftKey) id = "redo";
    const target = event.target as Element;
    // A box undoes its own typing, and a menu finds a choice by its letter.
    const isInBox = target.matches(
      "input[type=text], textarea, [contenteditable]",
    );
    const isTheirs = hasControl
      ? isInBox && (id === "undo" || id === "redo")
      : isInBox || target.matches("select");
    if (!id || isTheirs) return;
    event.preventDefault();
    document.getElementById(id)?.click();
  });
}
