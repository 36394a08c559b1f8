// The referee's tool: it hides things, marks cells as explored and describes them, and chooses which
// copy is shown.
import type { Stroke } from "../desk/stroke";
import { button, make } from "../dom";
import { icon } from "../icons";
import { words } from "../words";
import { markChosen, pictureButton } from "./inks";
import { type Canvas, type Tool, spotOf } from "./tool";
import { Writer } from "./writer";

const MODES = ["secret", "explored", "description"] as const;
const VIEWS = ["referee", "players"] as const;
type Mode = (typeof MODES)[number];

export class Secrets implements Tool {
  mode: Mode = "secret";
  private readonly writer: Writer;
  private readonly element = make("div");
  /** What only one mode has. */
  private readonly ofMode = make("div");
  private readonly allExplored = button(words.allExplored, () =>
    this.set("explored", null),
  );
  private readonly views = VIEWS.map((view) =>
    make("input", {
      type: "radio",
      name: "view",
      id: `view-${view}`,
      value: view,
      onchange: () => this.set("view", view),
    }),
  );

  constructor(private readonly canvas: Canvas) {
    this.writer = new Writer(canvas, "description");
    const modes = MODES.map((mode) =>
      pictureButton(mode, icon(mode), words.secrets[mode], () =>
        this.choose(mode),
      ),
    );
    const views = VIEWS.map((view, index) =>
      make(
        "label",
        { className: "row inline" },
        this.views[index] ?? "",
        words.views[view],
      ),
    );
    this.element.append(
      make("div", { className: "inks" }, ...modes),
      this.ofMode,
      make("h3", {}, words.copyShown),
      ...views,
    );
  }

  panel(): HTMLElement {
    this.choose(this.mode);
    return this.element;
  }

  follow(): void {
    const values = this.canvas.summary?.values;
    for (const radio of this.views)
      radio.checked = radio.value === (values?.view?.value || "referee");
    this.allExplored.disabled = !values?.explored?.is_given;
    this.writer.follow();
  }

  finish(stroke: Stroke): void {
    if (this.mode === "description") this.writer.finish(stroke);
    else if (this.mode === "secret")
      this.canvas.draw(spotOf(stroke), { type: "secret" });
    else this.canvas.draw(spotOf(stroke, stroke.cells), { type: "explore" });
  }

  private choose(mode: Mode): void {
    this.canvas.store.finishDraft();
    this.mode = mode;
    markChosen(this.element, mode);
    const own = {
      secret: "",
      explored: this.allExplored,
      description: this.writer.panel(),
    };
    this.ofMode.replaceChildren(
      make("p", { className: "help" }, words.secretsHelp[mode]),
      own[mode],
    );
    this.follow();
  }

  /** Null takes the key out. */
  private set(key: string, value: string | null): void {
    this.canvas.store.run({ action: "set", keys: [[key, value]] });
  }
}
