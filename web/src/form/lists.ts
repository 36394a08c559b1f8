// Controls for the keys that a file gives as lists.
import { button, make } from "../dom";
import type { KeyState } from "../reports";
import { words } from "../words";
import {
  type FieldHost,
  type FieldMaker,
  asHex,
  lengthShown,
  select,
  stepButton,
  textBox,
} from "./fields";

const OTHER = "other";
const LABEL_PLACES = ["left", "right", "top", "bottom", "inside"];
/** The book's fleet has ships of up to four cells. */
const USUAL_LONGEST = 4;

/** A list may also be typed as one text with commas, unless those are inside numbers or colours. */
export function itemsOf({ items }: KeyState): string[] {
  const [only] = items;
  if (items.length !== 1 || only === undefined) return items;
  return only
    .split(/\s*(?:;|\n|,(?![^(]*\))(?!\d+\s*[a-zа-я]))\s*/)
    .filter(Boolean);
}

function captioned(caption: string, input: HTMLElement): HTMLElement {
  return make("label", { className: "captioned" }, caption, input);
}

export function switchFor(
  label: string,
  oninput: () => void,
): [HTMLInputElement, HTMLElement] {
  const box = make("input", { type: "checkbox", oninput });
  return [box, make("label", { className: "row inline" }, box, label)];
}

export const labels: FieldMaker = ({ key, choices }, host) => {
  const names = new Map(choices);
  const write = (): void => {
    const chosen = LABEL_PLACES.filter(
      (_, index) => switches[index]?.[0].checked,
    );
    host.set(key, chosen.join(", ") || "none");
  };
  const switches = LABEL_PLACES.map((place) =>
    switchFor(names.get(place) ?? "", write),
  );
  const show = ({ value }: KeyState): void =>
    LABEL_PLACES.forEach((place, index) => {
      const isSide = place !== "inside" && value.includes("sides");
      const [box] = switches[index] ?? [];
      if (box) box.checked = isSide || value.toLowerCase().includes(place);
    });
  const input = make(
    "div",
    { className: "several" },
    ...switches.map(([, row]) => row),
  );
  return { input, show };
};

/** A menu whose last choice opens a box for a value of one's own. */
function menuOrOwn(
  key: string,
  host: FieldHost,
  choices: [string, string][],
  own: HTMLInputElement,
): ReturnType<FieldMaker> {
  const input = select(choices);
  own.oninput = () => host.setSoon(key, own.value || null);
  own.onchange = () => host.flush();
  input.oninput = () => {
    own.hidden = input.value !== OTHER;
    if (own.hidden) host.set(key, input.value || null);
    else own.focus();
  };
  const show = ({ value, base }: KeyState): void => {
    input.value = (value || base).toLowerCase();
    if (input.selectedIndex < 0) input.value = OTHER;
    own.hidden = input.value !== OTHER;
    own.value = own.hidden ? "" : value;
  };
  return { input, show, line: [input, own] };
}

export const paper: FieldMaker = ({ key, choices }, host) =>
  menuOrOwn(
    key,
    host,
    [...choices, ["fit", words.fitPaper], [OTHER, words.otherPaper]],
    textBox({ ariaLabel: words.paperSize, placeholder: "300 × 200" }),
  );

export const letters: FieldMaker = ({ key, choices }, host) =>
  menuOrOwn(
    key,
    host,
    [["", words.usual], ...choices, [OTHER, words.ownLetters]],
    textBox({ ariaLabel: words.ownLetters, placeholder: words.lettersExample }),
  );

/** Boxes for lengths. One that is left empty is taken to be `usual`, which is told the first typed. */
function lengths(
  captions: string[],
  usual: (first: string) => string,
): FieldMaker {
  return ({ key }, host) => {
    const write = (): void => {
      const typed = boxes.map(({ value }) => value.trim());
      const first = typed.find(Boolean);
      host.setSoon(
        key,
        first
          ? JSON.stringify(typed.map((each) => each || usual(first)))
          : null,
      );
    };
    const boxes = captions.map(() =>
      textBox({
        placeholder: words.millimetres,
        oninput: write,
        onchange: () => host.flush(),
      }),
    );
    const show = (state: KeyState): void => {
      const items = itemsOf(state).filter((item) => /\d/.test(item));
      boxes.forEach(
        (box, index) =>
          (box.value = lengthShown(items[index % items.length] ?? "")),
      );
    };
    const cells = boxes.map((box, index) =>
      captioned(captions[index] ?? "", box),
    );
    return { input: make("div", { className: "line" }, ...cells), show };
  };
}

export const margins = lengths(words.sides, (first) => first);
export const offset = lengths(words.ways, () => "0");

export const backOffset: FieldMaker = (control, host) => {
  const field = offset(control, host);
  const measure = button(words.measureBacks, () =>
    host.set(control.key, "measure"),
  );
  return { ...field, line: [field.input, measure] };
};

/** A menu of how many colours there are, and an input for each. */
function colours(
  counts: () => [number, string][],
  usual: string[],
): FieldMaker {
  return ({ key }, host) => {
    const input = make("select");
    const pickers = make("div", { className: "line" });
    let chosen: string[] = [];
    /** With those that a smaller count has put aside, to come back with a larger. */
    let known: string[] = [];
    input.oninput = () => {
      const count = Number(input.value);
      const all = Array.from(
        { length: count },
        (_, index) => known[index] ?? usual[index % usual.length],
      );
      const none = host.base(key) ? "none" : null;
      host.set(key, count ? JSON.stringify(all) : none);
    };
    const picker = (color: string, index: number): HTMLElement => {
      const one = make("input", {
        type: "color",
        value: asHex(color),
        ariaLabel: words.colourNumber(index + 1),
      });
      one.oninput = () => {
        chosen[index] = one.value;
        host.set(key, JSON.stringify(chosen), true);
      };
      return one;
    };
    const show = (state: KeyState): void => {
      chosen = state.value === "none" ? [] : itemsOf(state);
      known = [...chosen, ...known.slice(chosen.length)];
      const offered = new Map(counts());
      if (!offered.has(chosen.length))
        offered.set(chosen.length, String(chosen.length));
      input.replaceChildren(
        ...[...offered].map(
          ([count, label]) => new Option(label, String(count)),
        ),
      );
      input.value = String(chosen.length);
      pickers.replaceChildren(...chosen.map(picker));
    };
    return { input, show, line: [input, pickers] };
  };
}

export const fill = colours(
  () => [
    [0, words.noColour],
    [1, words.oneColour],
    [3, words.threeColours],
  ],
  ["#fbf0dc", "#e6c193", "#c9955c"],
);

export function sideColours(sides: () => number): FieldMaker {
  return colours(
    () => [
      [0, words.noColour],
      [sides(), words.colourForEach],
    ],
    ["#d1362f", "#2563c4"],
  );
}

function shipPicture(length: number): HTMLElement {
  const cells = Array.from({ length: Math.min(length, 6) }, () => make("i"));
  const count = length > cells.length ? String(length) : "";
  return make(
    "span",
    { className: "ship", role: "img", ariaLabel: words.ship(length) },
    ...cells,
    count,
  );
}

export const fleet: FieldMaker = ({ key }, host) => {
  const input = make("div", { className: "fleet" });
  let ships: number[] = [];
  const change = (length: number, by: 1 | -1): void => {
    if (by > 0) ships.push(length);
    else if (ships.includes(length)) ships.splice(ships.indexOf(length), 1);
    host.set(key, JSON.stringify(ships.sort((a, b) => b - a)));
  };
  const addLine = (length: number): void =>
    input.append(
      make(
        "div",
        { className: "line" },
        shipPicture(length),
        stepButton(-1, words.ship(length), () => change(length, -1)),
        make("output"),
        stepButton(1, words.ship(length), () => change(length, 1)),
      ),
    );
  const show = ({ value }: KeyState): void => {
    ships = value.match(/\d+/g)?.map(Number) ?? [];
    const lines = Math.max(USUAL_LONGEST, ...ships) + 1;
    while (input.children.length > lines) input.lastChild?.remove();
    while (input.children.length < lines) addLine(input.children.length + 1);
    input.querySelectorAll("output").forEach((count, index) => {
      count.value = String(
        ships.filter((length) => length === index + 1).length,
      );
      (count.previousSibling as HTMLButtonElement).disabled =
        count.value === "0";
    });
  };
  return { input, show };
};

export const shipNames: FieldMaker = ({ key }, host) => {
  const input = make("div", { className: "fleet" });
  const write = (): void => {
    const names = [...input.querySelectorAll("input")].map(({ value }) =>
      value.trim(),
    );
    const given = names.slice(0, names.findLastIndex(Boolean) + 1);
    host.set(key, JSON.stringify(given.map((name) => name || "—")), true);
  };
  const show = (state: KeyState): void => {
    const names = itemsOf(state);
    const lines = Array.from(
      { length: Math.max(USUAL_LONGEST, names.length) + 1 },
      (_, index) =>
        make(
          "label",
          { className: "line" },
          shipPicture(index + 1),
          textBox({ value: names[index] ?? "", oninput: write }),
        ),
    );
    input.replaceChildren(...lines);
  };
  return { input, show };
};
