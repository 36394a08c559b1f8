// The tool in hand, and its colour, symbol, piece or text.
import { find, make } from "./dom";
import type { Palette, Tool } from "./reports";
import { words } from "./words";

const TOOLS: Tool[] = [
  "fill",
  "symbol",
  "mark",
  "ship",
  "text",
  "path",
  "edge",
  "hole",
  "erase",
];

export class Tools {
  private readonly menu = find<HTMLSelectElement>("tool");
  private readonly inputs: Partial<
    Record<Tool, HTMLInputElement | HTMLSelectElement>
  >;

  constructor(palette: Palette, onChange: () => void) {
    const color = (value: string): HTMLInputElement =>
      make("input", { type: "color", value });
    const menu = (choices: [string, string][]): HTMLSelectElement =>
      make(
        "select",
        {},
        ...choices.map(([value, label]) => new Option(label, value)),
      );
    const text = make("input", {
      type: "text",
      placeholder: words.typeThenTap,
    });
    this.inputs = {
      fill: color("#a9cf8e"),
      path: color("#3f86c4"),
      edge: color("#6b4a2b"),
      symbol: menu(palette.symbol),
      mark: menu(palette.mark),
      text,
    };
    this.menu.append(
      new Option(words.noTool, ""),
      ...TOOLS.map((tool) => new Option(words.tools[tool], tool)),
    );
    this.menu.oninput = () => {
      const input = this.tool && this.inputs[this.tool];
      find("with").replaceChildren(
        ...(input ? [Object.assign(input, { ariaLabel: words.drawWith })] : []),
      );
      onChange();
    };
  }

  get tool(): Tool | null {
    return (this.menu.value as Tool) || null;
  }

  get value(): string {
    return (this.tool && this.inputs[this.tool]?.value) ?? "";
  }
}
