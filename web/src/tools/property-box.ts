// A control for one property of a thing on the board. What is typed in it is a draft: the preview
// shows it, and it is applied once, on Enter, on leaving the box, or before any other action.
import { make } from "../dom";
import { type FieldHost, row } from "../form/fields";
import type { Command, Control, Problem } from "../reports";
import { hint } from "../screens/messages";
import { lang, words } from "../words";
import type { Draft, Store } from "../work/store";

export type Property = keyof typeof words.properties;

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

export class PropertyBox {
  readonly element: HTMLElement;
  readonly input: HTMLInputElement;
  private readonly field: ReturnType<typeof row>;
  private readonly message = make("p", { className: "refusal", role: "alert" });
  /** The thing's own. */
  private value = "";
  private draft: Draft | null = null;

  /** `commandFor` is asked at each keystroke, so a draft stays with the thing that it was typed for. */
  constructor(
    private readonly store: Store,
    id: string,
    key: Property,
    private readonly commandFor: (value: string) => Command | null,
    label = words.properties[key],
  ) {
    const control: Control = {
      key,
      kind: CONTROLS[key] ?? "line",
      label,
      help: "",
      example: "",
      choices: Object.entries(words.dashes),
      range: null,
      first: false,
      top: null,
      is_rare: false,
    };
    const host: FieldHost = {
      base: () => "",
      set: (_, value, isTyped) => {
        this.propose(value ?? "");
        if (!isTyped) store.finishDraft();
      },
      setSoon: (_, value) => this.propose(value ?? ""),
      flush: () => store.finishDraft(),
    };
    this.field = row(id, control, host);
    this.element = this.field.element;
    this.input = this.field.input as HTMLInputElement;
    this.element.append(this.message);
    this.input.onblur = () => store.finishDraft();
    this.input.onkeydown = (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      if (this.input.matches("[type=text], textarea")) event.preventDefault();
      store.finishDraft();
    };
  }

  /** Shows the thing's value, unless the box has typing that is not applied. */
  follow(value: string): void {
    this.value = value;
    const isDrafting = this.draft !== null && this.store.draft === this.draft;
    if (!isDrafting && !this.message.textContent) this.show(value);
  }

  /** For another thing. */
  show(value: string): void {
    this.value = value;
    this.draft = null;
    this.tell(null);
    this.field.show({
      value,
      base: "",
      is_given: value !== "",
      items: [],
      unused: false,
    });
  }

  propose(typed: string): void {
    const { store } = this;
    if (store.draft !== this.draft) store.finishDraft();
    this.tell(null);
    const command = typed === this.value ? null : this.commandFor(typed);
    const draft: Draft | null = command && {
      command,
      ontried: (problem) => this.tell(problem),
      onrefused: (problem) => {
        const stays =
          this.draft === draft &&
          this.element.isConnected &&
          typed.trim() !== "";
        if (stays) this.tell(problem);
        else if (this.draft === draft) this.show(this.value);
        // The box may be out of sight, or about to show another thing.
        hint(problem[lang].plain);
      },
    };
    this.draft = draft;
    store.propose(draft);
  }

  private tell(problem: Problem | null): void {
    this.message.textContent = problem?.[lang].plain ?? "";
    this.input.ariaInvalid = String(problem !== null);
  }
}
