// Errors, warnings and notices. They lie over the page, so that no control moves for them.
import { button, find, make } from "../dom";
import type { Keys } from "../engine/types";
import { icon } from "../icons";
import type { Problem } from "../reports";
import { lang, words } from "../words";

/** How many milliseconds a hint shows. */
const MOMENT = 3500;
let hintTimer = 0;

export interface Mender {
  /** Whoever has opened the text is told keys and lines. */
  knowsText: boolean;
  apply(keys: Keys): void;
  showControl(key: string): void;
  showLine(line: number): void;
}

function item(
  text: string,
  buttons: HTMLElement[],
  onclose?: () => void,
): HTMLElement {
  const body = make(
    "div",
    {},
    make("p", {}, text),
    make("div", { className: "actions" }, ...buttons),
  );
  const element = make("li", {}, body);
  const close = (): void => {
    element.remove();
    onclose?.();
  };
  const properties = {
    type: "button" as const,
    className: "plain",
    ariaLabel: words.close,
    onclick: close,
  };
  if (onclose) element.append(make("button", properties, icon("close")));
  return element;
}

export function remedies(
  problem: Problem,
  apply: (keys: Keys) => void,
): HTMLElement[] {
  return problem.remedies.map((keys, index) =>
    button(problem[lang].actions[index] ?? "", () => apply(keys)),
  );
}

export class Messages {
  /** The words of warnings that were closed. */
  private readonly closed = new Set<string>();

  constructor(private readonly mender: Mender) {}

  /** For another sheet. */
  clear(): void {
    this.closed.clear();
    this.showError(null);
    this.showWarnings([]);
    notice(null);
  }

  /** `undo` is offered last: an error does not always know which setting brought it. */
  showError(problem: Problem | null, undo?: () => void): void {
    find("errors").replaceChildren(...(problem ? [this.item(problem)] : []));
    if (undo)
      find("errors")
        .querySelector(".actions")
        ?.append(button(words.undoIt, undo));
  }

  /** The error of a sheet that names a file which it has not been given. */
  askForFile(name: string, problem: Problem, choose: () => void): void {
    const buttons = [
      button(words.chooseFile, choose),
      ...remedies(problem, this.mender.apply),
    ];
    find("errors").replaceChildren(item(words.lacksFile(name), buttons));
  }

  showWarnings(warnings: Problem[]): void {
    const open = new Map(
      warnings.map((warning) => [warning[lang].plain, warning]),
    );
    this.closed.forEach((text) => open.delete(text));
    const items = [...open].map(([text, warning]) =>
      this.item(warning, () => this.closed.add(text)),
    );
    find("warnings").replaceChildren(...items);
  }

  /** Only a warning has `onclose`. */
  private item(problem: Problem, onclose?: () => void): HTMLElement {
    const { key, line } = problem;
    const { mender } = this;
    const hasControl = key !== null && find(`key-${key}`) !== null;
    const isOfText = line !== null && !hasControl;
    const buttons = remedies(problem, mender.apply);
    if (hasControl)
      buttons.push(button(words.show, () => mender.showControl(key)));
    else if (isOfText && (mender.knowsText || !onclose))
      buttons.push(
        button(mender.knowsText ? words.show : words.openText, () =>
          mender.showLine(line),
        ),
      );
    const { exact, plain } = problem[lang];
    return item(
      isOfText && mender.knowsText ? words.line(line) + exact : plain,
      buttons,
      onclose,
    );
  }
}

/** What is not about the sheet on show, such as a damaged link. */
export function notice(
  about: Problem | string | null,
  ...buttons: HTMLElement[]
): void {
  const text = typeof about === "string" ? about : about?.[lang].plain;
  find("notice").replaceChildren(
    ...(text ? [item(text, buttons, () => undefined)] : []),
  );
}

/** As `notice`, for several things at once. */
export function tell(notes: (Problem | string)[]): void {
  find("notice").replaceChildren(
    ...notes.map((note) =>
      item(
        typeof note === "string" ? note : note[lang].plain,
        [],
        () => undefined,
      ),
    ),
  );
}

/** A few words that pass, on why a stroke did nothing. */
export function hint(text: string): void {
  find("hint").textContent = text;
  clearTimeout(hintTimer);
  if (text) hintTimer = window.setTimeout(() => hint(""), MOMENT);
}
