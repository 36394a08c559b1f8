// Controls that need more of the sheet maker than one key: files, a class, and chance.
import { button, chooseFiles, make } from "../dom";
import type { KeyState } from "../reports";
import { words } from "../words";
import { type FieldMaker, number, select } from "./fields";
import { itemsOf } from "./lists";

export function randomSeed(): string {
  return String(1 + Math.floor(Math.random() * 99_999));
}

/** `attach` gives the name that the file has got. */
export function file(attach: (file: File) => Promise<string>): FieldMaker {
  return ({ key }, host) => {
    const accept = key.startsWith("font")
      ? ".ttf,.otf,.ttc"
      : ".png,.jpg,.jpeg,.svg";
    const input = button(words.chooseFile, () =>
      chooseFiles(accept, async ([chosen]) =>
        host.set(key, await attach(chosen)),
      ),
    );
    const name = make("span", { className: "file-name" });
    const remove = button(words.remove, () => host.set(key, null));
    const show = ({ value }: KeyState): void => {
      name.textContent = value;
      remove.hidden = !value;
    };
    return { input, show, line: [input, name, remove] };
  };
}

/** Names are typed one to a line, or taken from a class list. */
export function names(takeNames: (file: File) => Promise<void>): FieldMaker {
  return ({ key }, host) => {
    const input = make("textarea", {
      rows: 3,
      placeholder: words.oneNameToALine,
    });
    input.oninput = () => {
      const typed = input.value.split("\n").map((name) => name.trim());
      const given = typed.filter(Boolean);
      host.setSoon(key, given.length ? JSON.stringify(given) : null);
    };
    input.onchange = () => host.flush();
    const list = button(words.classList, () =>
      chooseFiles(".txt,.csv,.tsv,.xlsx,.ods", ([chosen]) => takeNames(chosen)),
    );
    list.id = "class-list";
    const show = (state: KeyState): string =>
      (input.value = itemsOf(state).join("\n"));
    return { input, show, line: [input, list] };
  };
}

export function seed(isBook: () => boolean): FieldMaker {
  return (control, host) => {
    const field = number(control, host);
    const another = button("", () => host.set(control.key, randomSeed()));
    another.id = "another";
    const show = (state: KeyState): void => {
      field.show(state);
      (field.input as HTMLInputElement).placeholder = "";
      const fleet = state.value ? words.otherFleets : words.readyFleets;
      another.textContent = isBook() ? words.otherPuzzles : fleet;
    };
    return { ...field, show, line: [field.input, another] };
  };
}

/** A book may have any number of puzzles on a page, and other sheets share one in halves. */
export function perPage(isBook: () => boolean): FieldMaker {
  return ({ key }, host) => {
    const input = select([]);
    input.oninput = () => host.set(key, input.value || null);
    const show = ({ value }: KeyState): void => {
      const counts = isBook() ? [1, 2, 3, 4, 5, 6, 7, 8] : [2, 4, 6, 8];
      input.replaceChildren(
        new Option(isBook() ? words.usual : "1", ""),
        ...counts.map((count) => new Option(String(count))),
      );
      input.value = counts.includes(Number(value)) ? value : "";
    };
    return { input, show };
  };
}

/** The small key to addresses is on or off. Only the text chooses its cell. */
export const addressKey: FieldMaker = ({ key }, host) => {
  const input = make("input", { type: "checkbox" });
  input.oninput = () => {
    const isUsual = input.checked === (host.base(key) !== "");
    host.set(key, isUsual ? null : input.checked ? "auto" : "none");
  };
  const show = ({ value }: KeyState): boolean =>
    (input.checked = !["", "none", "false"].includes(value));
  return { input, show };
};
