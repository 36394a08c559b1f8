// One control for each kind of key.
import { button, make } from "../dom";
import type { Control, KeyState } from "../reports";
import { lang, words } from "../words";

export interface Field {
  /** What the label belongs to: one input, or a group of them. */
  input: HTMLElement;
  show: (state: KeyState) => void;
  /** They stand in one line, the input among them. By default, it alone. */
  line?: HTMLElement[];
}

/** A null value takes the key out of the file. */
export interface FieldHost {
  base(key: string): string;
  set(key: string, value: string | null, isTyped?: boolean): void;
  /** For a value that may be only half typed. */
  setSoon(key: string, value: string | null): void;
  flush(): void;
  /** What a count comes to while it is left open. */
  automatic?(key: string): number | undefined;
}

export type FieldMaker = (control: Control, host: FieldHost) => Field;

/** Strong enough for lines and signs. */
const SWATCHES = {
  black: "#222222",
  red: "#c62828",
  green: "#2f7d4f",
  blue: "#3f86c4",
  brown: "#6b4a2b",
};

export function isOn(value: string): boolean {
  return /^(true|yes|on|1|да)$/i.test(value);
}

/** With its unit in the reader's language. */
export function lengthShown(value: string): string {
  if (lang === "en") return value;
  const units: Record<string, string> = { mm: " мм", cm: " см", pt: " пт" };
  return value.replace(
    /\s*(mm|cm|pt)$/,
    (_, unit: string) => units[unit] ?? "",
  );
}

export function textBox(
  properties: Partial<HTMLInputElement> = {},
): HTMLInputElement {
  return make("input", { type: "text", autocomplete: "off", ...properties });
}

/** A CSS colour as a colour input takes it. */
export function asHex(color: string): string {
  const context = make("canvas").getContext("2d") as CanvasRenderingContext2D;
  context.fillStyle = "#ffffff";
  context.fillStyle = color.replace(/^(#[0-9a-f]{6})..$/i, "$1");
  return context.fillStyle.startsWith("#") ? context.fillStyle : "#ffffff";
}

export function stepButton(
  by: 1 | -1,
  name: string,
  onclick: () => void,
): HTMLButtonElement {
  const ariaLabel = by > 0 ? words.more(name) : words.fewer(name);
  return Object.assign(button(by > 0 ? "+" : "−", onclick), { ariaLabel });
}

const tick: FieldMaker = ({ key }, host) => {
  const input = make("input", { type: "checkbox" });
  input.oninput = () => {
    if (input.checked) host.set(key, "true");
    else host.set(key, host.base(key) === "true" ? "false" : null);
  };
  const show = ({ value }: KeyState): void => {
    input.checked = isOn(value);
  };
  return { input, show };
};

export function select(choices: Control["choices"]): HTMLSelectElement {
  const option = ([value, label]: [string, string]): HTMLOptionElement =>
    new Option(label, value.toLowerCase());
  return make("select", {}, ...choices.map(option));
}

const menu: FieldMaker = ({ key, choices }, host) => {
  const input = select([...choices, ["", words.usual]]);
  input.oninput = () => host.set(key, input.value || null);
  const show = ({ value, base }: KeyState): void => {
    input.value = (value || base).toLowerCase();
    (input.lastElementChild as HTMLElement).hidden = base !== "";
  };
  return { input, show };
};

/** A switch whose default follows from other keys. */
export const yesOrNo: FieldMaker = (control, host) => {
  const field = menu(
    {
      ...control,
      choices: [
        ["true", words.yes],
        ["false", words.no],
      ],
    },
    host,
  );
  const show = (state: KeyState): void =>
    field.show({ ...state, value: state.value && String(isOn(state.value)) });
  return { ...field, show };
};

const wording: FieldMaker = ({ key, kind }, host) => {
  const input = kind === "lines" ? make("textarea", { rows: 3 }) : textBox();
  // Emptied wording is printed as none.
  input.oninput = () =>
    host.set(key, input.value === host.base(key) ? null : input.value, true);
  // Setting a box again, even to the same words, would move its caret.
  const show = ({ value }: KeyState): void => {
    if (input.value !== value) input.value = value;
  };
  return { input, show };
};

/** An emptied value goes back to the template's. */
export const number: FieldMaker = ({ key, kind }, host) => {
  const input = textBox({ inputMode: kind === "count" ? "numeric" : "text" });
  input.oninput = () =>
    host.setSoon(key, input.value.trim() ? input.value : null);
  input.onchange = () => host.flush();
  const usual = kind === "length" ? words.usualMillimetres : words.usual;
  const show = ({ value, base }: KeyState): void => {
    input.value = lengthShown(value);
    input.placeholder = lengthShown(base) || usual;
  };
  return { input, show };
};

const stepper: FieldMaker = (control, host) => {
  const { key, label, range } = control;
  const [least, most] = range ?? [0, Infinity];
  const field = number(control, host);
  const input = field.input as HTMLInputElement;
  const step = (by: 1 | -1): HTMLElement =>
    stepButton(by, label, () => {
      const now = [input.value, host.automatic?.(key), host.base(key), least]
        .map((each) => parseInt(String(each)))
        .find(Number.isFinite);
      input.value = String(Math.min(most, Math.max(least, (now ?? 0) + by)));
      host.set(key, input.value);
    });
  const show = (state: KeyState): void => {
    field.show(state);
    input.placeholder = state.base || String(host.automatic?.(key) ?? "");
  };
  return { input, show, line: [step(-1), input, step(1)] };
};

export const colour: FieldMaker = ({ key }, host) => {
  const input = make("input", { type: "color" });
  input.oninput = () => host.set(key, input.value, true);
  input.onchange = () => host.flush();
  const swatches = Object.entries(SWATCHES).map(([name, color]) => {
    const swatch = button("", () => host.set(key, color));
    swatch.classList.add("swatch");
    swatch.style.background = color;
    swatch.ariaLabel = swatch.title =
      words.swatches[name as keyof typeof SWATCHES];
    return swatch;
  });
  const isLight = ["fill", "background", "crown-color"].includes(key);
  const reset = button(words.reset, () => host.set(key, null));
  const show = ({ value, base, is_given }: KeyState): void => {
    input.value = asHex((value || base).split(/,(?![^(]*\))/)[0] ?? "");
    input.classList.toggle(
      "unset",
      ["", "none", "transparent"].includes(value || base),
    );
    reset.disabled = !is_given;
  };
  return { input, show, line: [input, ...(isLight ? [] : swatches), reset] };
};

/** The tools write addresses. The form can only take them away. */
const addresses: FieldMaker = ({ key }, host) => ({
  input: button(words.clear, () => host.set(key, null)),
  show: () => undefined,
});

const MAKERS: Partial<Record<Control["kind"], FieldMaker>> = {
  switch: tick,
  choice: menu,
  line: wording,
  lines: wording,
  count: stepper,
  color: colour,
  cells: addresses,
};

/** A control with its label. */
export function row(
  id: string,
  control: Control,
  host: FieldHost,
  maker = MAKERS[control.kind] ?? number,
): Field & { element: HTMLElement } {
  const field = maker(control, host);
  const { input, line = [input] } = field;
  Object.assign(input, { id, title: control.help });
  const label = make("label", { id: `${id}-label` }, control.label);
  if (input instanceof HTMLDivElement) {
    input.role = "group";
    input.setAttribute("aria-labelledby", label.id);
  } else if (input instanceof HTMLButtonElement)
    input.setAttribute("aria-describedby", label.id);
  else label.htmlFor = id;
  const isTick = input.matches("[type=checkbox]");
  const element = make(
    "div",
    { className: `row as-${control.kind} is-${control.key}` },
    ...(isTick
      ? [...line, label]
      : [label, make("div", { className: "line" }, ...line)]),
  );
  element.classList.toggle("inline", isTick);
  return { ...field, element };
}
