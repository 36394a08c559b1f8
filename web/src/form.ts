// The form, built from the engine's declaration of the keys.
import { describe, find, make } from "./dom";
import type { Control, Problem, Topic, Value } from "./types";
import { words } from "./words";

type Input = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

/** A new value for a key; undefined takes the key out of the file. */
type Change = (key: string, value: string | File | undefined) => void;

interface Row {
  element: HTMLElement;
  input: Input;
  error: HTMLElement;
  show: (value: Value) => void;
}

/** The order of the short form; keys that are not named here follow in their declared order. */
const ORDER = ["title", "columns", "rows", "size", "cell", "paper", "lang"];
const OTHER = "other";

export class Form {
  private readonly rows = new Map<string, Row>();
  private values: Record<string, Value> = {};

  constructor(topics: Topic[], private readonly change: Change) {
    const place = (control: Control): number => (ORDER.indexOf(control.key) + 1 || ORDER.length + 1);
    const first = topics.flatMap((topic) => topic.controls).filter((control) => control.first);
    find("short").append(...first.sort((a, b) => place(a) - place(b)).flatMap((control) => this.add(control)));
    for (const { title, controls } of topics) {
      const rows = controls.filter((control) => !control.first).flatMap((control) => this.add(control));
      if (rows.length) find("more").append(make("fieldset", {}, make("legend", {}, title), make("div", { className: "rows" }, ...rows)));
    }
  }

  show(values: Record<string, Value>): void {
    this.values = values;
    for (const [key, value] of Object.entries(values)) {
      const row = this.rows.get(key);
      // What is being typed is left alone.
      if (!row || row.element.contains(document.activeElement)) continue;
      row.element.hidden = value.idle;
      row.show(value);
    }
  }

  /** Shows a problem beside its field, or clears the last one. False if it belongs to no field. */
  complain(problem: Problem | null): boolean {
    const faulty = this.rows.get(problem?.key ?? "");
    for (const row of this.rows.values()) {
      row.error.textContent = problem && row === faulty ? describe(problem) : "";
      row.input.setAttribute("aria-invalid", String(row === faulty));
    }
    if (faulty) {
      faulty.element.hidden = false;
      faulty.element.closest("details")?.setAttribute("open", "");
    }
    return faulty !== undefined;
  }

  /** The field, and after it the place for its error, which may be wider than the field. */
  private add(control: Control): HTMLElement[] {
    const { key, kind, label } = control;
    const [input, show, ...extras] = this.build(control);
    Object.assign(input, { id: `key-${key}`, name: key });
    const error = make("p", { id: `error-${key}`, className: "error", role: "alert" });
    input.setAttribute("aria-describedby", error.id);
    const element = make("div", { className: `row as-${kind} is-${key}` }, make("label", { htmlFor: input.id }, label), input, ...extras);
    this.rows.set(key, { element, input, error, show });
    return [element, error];
  }

  /** A value that the template gives anyway is not written into the file. */
  private set(key: string, value: string): void {
    this.change(key, value === this.values[key]?.base ? undefined : value);
  }

  private build(control: Control): [Input, Row["show"], ...HTMLElement[]] {
    const { key, kind } = control;
    if (kind === "choice" || kind === "paper") return this.menu(control);
    if (kind === "switch") {
      const box = make("input", { type: "checkbox", oninput: () => this.change(key, this.switched(key, box.checked)) });
      return [box, ({ value }) => (box.checked = /^(true|yes|on|1|да)$/i.test(value))];
    }
    if (kind === "file") {
      const chooser = make("input", { type: "file", onchange: () => this.change(key, chooser.files?.[0]) });
      const remove = make("button", { type: "button", className: "button" });
      remove.onclick = () => {
        chooser.value = "";
        remove.hidden = true;
        this.change(key, undefined);
      };
      chooser.addEventListener("change", () => Object.assign(remove, { hidden: !chooser.value, textContent: words.remove }));
      return [chooser, ({ value }) => Object.assign(remove, { hidden: !value, textContent: `${words.remove}: ${value}` }), remove];
    }
    const box = kind === "lines" ? make("textarea", { rows: 3 }) : make("input", { type: "text", autocomplete: "off" });
    const isWording = kind === "line" || kind === "lines";
    if (kind === "count") box.inputMode = "numeric";
    // Emptied wording is printed as none; any other emptied value goes back to the template's.
    box.oninput = () => (isWording ? this.set(key, box.value) : this.change(key, box.value.trim() ? box.value : undefined));
    const hint = isWording ? "" : control.first ? words.usual : words.example(control.example);
    return [box, ({ value, base }) => Object.assign(box, { value, placeholder: (!isWording && base) || hint })];
  }

  /** Only a switch that is on by default needs to be written as off. */
  private switched(key: string, on: boolean): string | undefined {
    return on ? "true" : this.values[key]?.base === "true" ? "false" : undefined;
  }

  private menu({ key, kind, choices }: Control): [Input, Row["show"], ...HTMLElement[]] {
    const ends: Control["choices"] = kind === "paper" ? [[OTHER, words.otherPaper]] : [["", words.usual]];
    const menu = make("select", {}, ...[...choices, ...ends].map(([value, label]) => new Option(label, value.toLowerCase())));
    const size = make("input", { type: "text", hidden: true, ariaLabel: words.paperSize, placeholder: words.example("300x200") });
    size.oninput = () => this.change(key, size.value || undefined);
    menu.oninput = () => {
      size.hidden = menu.value !== OTHER;
      if (size.hidden) this.change(key, menu.value || undefined);
    };
    const show: Row["show"] = ({ value }) => {
      menu.value = value.toLowerCase();
      if (menu.selectedIndex < 0) menu.selectedIndex = menu.length - 1;
      Object.assign(size, { hidden: menu.value !== OTHER, value: menu.value === OTHER ? value : "" });
    };
    return kind === "paper" ? [menu, show, size] : [menu, show];
  }
}
