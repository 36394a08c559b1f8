// One field of the form for each kind of key.
import { button, make } from "./dom";
import type { Control, KeyState } from "./reports";
import { words } from "./words";

export interface Field {
  input: HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;
  show: (state: KeyState) => void;
  extras?: HTMLElement[];
}

/** A null value takes the key out of the file. */
export interface FieldHost {
  base(key: string): string;
  set(key: string, value: string | null, isTyped?: boolean): void;
  setSoon(key: string, value: string | null): void;
  flush(): void;
  attach(file: File): Promise<string>;
  takeNames(file: File): Promise<void>;
}

const OTHER = "other";
/** Switches whose default follows from other keys, so that "off" must be written down. */
const AUTOMATIC = ["legend", "answers"];

function tick({ key }: Control, host: FieldHost): Field {
  const input = make("input", { type: "checkbox" });
  input.oninput = () => {
    const mustWriteOff = host.base(key) === "true" || AUTOMATIC.includes(key);
    if (input.checked) host.set(key, "true");
    else host.set(key, mustWriteOff ? "false" : null);
  };
  return {
    input,
    show: ({ value }) =>
      Object.assign(input, {
        checked: /^(true|yes|on|1|да)$/i.test(value),
        indeterminate: !value,
      }),
  };
}

function chooser({ key }: Control, host: FieldHost): Field {
  const input = make("input", { type: "file" });
  const remove = button("", () => host.set(key, null));
  input.onchange = async () => {
    const [file] = input.files ?? [];
    if (file) host.set(key, await host.attach(file));
    input.value = "";
  };
  return {
    input,
    extras: [remove],
    show: ({ value }) =>
      Object.assign(remove, {
        hidden: !value,
        textContent: `${words.remove}: ${value}`,
      }),
  };
}

function menu({ key, kind, choices }: Control, host: FieldHost): Field {
  const ends: Control["choices"] =
    kind === "paper"
      ? [
          ["fit", words.fitPaper],
          [OTHER, words.otherPaper],
        ]
      : [["", words.usual]];
  const input = make(
    "select",
    {},
    ...[...choices, ...ends].map(
      ([value, label]) => new Option(label, value.toLowerCase()),
    ),
  );
  const size = make("input", {
    type: "text",
    hidden: true,
    ariaLabel: words.paperSize,
    placeholder: words.example("300x200"),
  });
  size.oninput = () => host.setSoon(key, size.value || null);
  input.oninput = () => {
    size.hidden = input.value !== OTHER;
    if (size.hidden) host.set(key, input.value || null);
  };
  const show: Field["show"] = ({ value }) => {
    input.value = value.toLowerCase() || (kind === "paper" ? "a4" : "");
    if (input.selectedIndex < 0) input.selectedIndex = input.length - 1;
    Object.assign(size, {
      hidden: input.value !== OTHER,
      value: input.value === OTHER ? value : "",
    });
  };
  return { input, show, extras: kind === "paper" ? [size] : [] };
}

/** What an empty box for a value suggests. */
function valueHint({ kind, example, first }: Control): string {
  if (kind === "length") return words.millimetres;
  // An address from one board need not be on another.
  if (/\d[A-Z]/.test(example)) return words.addresses;
  if (first && kind === "count") return words.usual;
  return words.example(example);
}

function box(control: Control, host: FieldHost): Field {
  const { key, kind } = control;
  const input =
    kind === "lines"
      ? make("textarea", { rows: 3 })
      : make("input", { type: "text", autocomplete: "off" });
  const isWording = kind === "line" || kind === "lines";
  if (kind === "count") input.inputMode = "numeric";
  // Emptied wording is printed as none; any other emptied value goes back to the template's.
  input.oninput = () =>
    isWording
      ? host.set(key, input.value === host.base(key) ? null : input.value, true)
      : host.setSoon(key, input.value.trim() ? input.value : null);
  input.onchange = () => host.flush();
  return {
    input,
    show: ({ value, base }) =>
      Object.assign(input, {
        value,
        placeholder: isWording ? "" : base || valueHint(control),
      }),
  };
}

/** Names are typed, or taken from a class list. */
function names(control: Control, host: FieldHost): Field {
  const list = make("input", {
    id: "class-list",
    type: "file",
    accept: ".txt,.csv,.tsv,.xlsx,.ods",
    hidden: true,
  });
  list.onchange = async () => {
    const [file] = list.files ?? [];
    if (file) await host.takeNames(file);
    list.value = "";
  };
  return {
    ...box(control, host),
    extras: [button(words.classList, () => list.click()), list],
  };
}

export function field(control: Control, host: FieldHost): Field {
  if (control.key === "names") return names(control, host);
  const makers: Partial<Record<Control["kind"], typeof box>> = {
    switch: tick,
    file: chooser,
    choice: menu,
    paper: menu,
  };
  return (makers[control.kind] ?? box)(control, host);
}
