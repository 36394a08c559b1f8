// The panel of a selected thing: its name, its look, and a button to delete it.
import { button, make } from "../dom";
import { type FieldHost, row } from "../form/fields";
import { icon } from "../icons";
import type { Control, Found, Ink, Kind, Style } from "../reports";
import { words } from "../words";
import { inkButtons, inkKey, inkLabel, inkPicture, markChosen } from "./inks";

type Property = keyof typeof words.properties;

const LINE: Property[] = ["color", "width", "style"];
const PROPERTIES: Record<Kind, Property[]> = {
  terrain: ["name", "fill", "color"],
  fill: ["name", "fill"],
  place: ["name", "color"],
  mark: ["name", "color"],
  text: ["text", "text-size", "color"],
  disc: ["disc"],
  description: ["description"],
  ship: ["name", "color", "wrong"],
  path: ["name", "text", ...LINE, "smooth"],
  arrow: ["name", "text", ...LINE],
  wall: ["name", ...LINE],
  border: ["name", ...LINE, "fill"],
};
const CONTROLS: Partial<Record<Property, Control["kind"]>> = {
  fill: "color",
  color: "color",
  width: "length",
  "text-size": "length",
  style: "choice",
  smooth: "switch",
  wrong: "switch",
  secret: "switch",
  description: "lines",
};
/** The kinds whose sign can be changed for another. */
const SIGNS: Kind[] = ["terrain", "place", "mark"];

export interface Inspected {
  /** All that is in the cell, and which of that is selected. */
  things: Found[];
  selected: Found;
  isAll: boolean;
  /** Of the sheet. */
  lang: string;
  readyMade: Ink[];
  select(kind: Kind, isAll: boolean): void;
  /** An empty value takes its key out. */
  restyle(changes: Style, typedIn?: string): void;
  /** Writes words into the cell. */
  write(text: string): void;
  remove(): void;
}

export function valueIn(style: Style, key: string, lang: string): string {
  const keys = [`${key}.${lang}`, key, `${key}.en`, `${key}.ru`];
  return keys.map((each) => style[each]).find(Boolean) ?? "";
}

function property(
  key: Property,
  label: string,
  value: string,
  set: (value: string, typedIn: string) => void,
): HTMLElement {
  const control: Control = {
    key,
    kind: CONTROLS[key] ?? "line",
    label,
    help: "",
    example: "",
    choices: Object.entries(words.dashes),
    range: null,
    first: false,
  };
  const host: FieldHost = {
    base: () => "",
    set: (_, chosen, isTyped) => set(chosen ?? "", isTyped ? key : ""),
    // Half of a number would be refused, so a number counts when the box is left.
    setSoon: (_, typed) => (waiting = typed ?? ""),
    flush: () => waiting !== null && set(waiting, key),
  };
  let waiting: string | null = null;
  const { element, show } = row(`thing-${key}`, control, host);
  show({ value, base: "", is_given: value !== "", items: [], idle: false });
  return element;
}

export function inspector(inspected: Inspected): HTMLElement {
  const { things, selected, lang } = inspected;
  const { kind, style } = selected.ink;
  const choose = (thing: Found): HTMLElement =>
    make(
      "button",
      {
        type: "button",
        ariaPressed: String(thing === selected),
        onclick: () => inspected.select(thing.ink.kind, false),
      },
      thing.ink.kind === "text" || thing.ink.kind === "description"
        ? make("span", { className: "picture" }, icon(thing.ink.kind))
        : inkPicture(thing.ink),
      make("span", {}, inkLabel(thing.ink)),
    );
  const remove = button(words.delete, inspected.remove);
  remove.id = "delete";
  remove.prepend(icon("bin"));
  const all = make("input", {
    id: "all-alike",
    type: "checkbox",
    checked: inspected.isAll,
    onchange: () => inspected.select(kind, all.checked),
  });

  const keys = [...PROPERTIES[kind]];
  if (kind !== "description") keys.push("secret");
  const rows = keys.map((key) =>
    property(
      key,
      key === "color" && kind === "terrain"
        ? words.signColour
        : words.properties[key],
      valueIn(style, key, lang),
      (value, typedIn) =>
        // Emptied words would be gone, and the box with them.
        kind === "text" && key === "text"
          ? inspected.write(value)
          : inspected.restyle({ [key]: value }, typedIn),
    ),
  );
  if (kind === "place") {
    const own = things.find(({ ink }) => ink.kind === "text")?.ink.style ?? {};
    const text = valueIn(own, "text", lang);
    rows.unshift(
      property("text", words.properties.text, text, inspected.write),
    );
  }

  const panel = make(
    "div",
    {},
    make("div", { className: "inks" }, ...things.map(choose)),
    make(
      "div",
      { className: "actions" },
      remove,
      make("label", { className: "row inline" }, all, words.allAlike),
    ),
    make("div", { className: "rows" }, ...rows),
  );
  if (SIGNS.includes(kind)) {
    const cleared = Object.fromEntries(
      Object.keys(style)
        .filter((key) => key !== "secret")
        .map((key) => [key, ""]),
    );
    const others = inkButtons(
      inspected.readyMade.filter((ink) => ink.kind === kind),
      (ink) => inspected.restyle({ ...cleared, ...ink.style }),
    );
    markChosen(others, inkKey(selected.ink));
    panel.append(make("h3", {}, words.changeTo), others);
  }
  return panel;
}
