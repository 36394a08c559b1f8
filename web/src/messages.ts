// Errors and warnings, which stay in view beside the preview, with their remedies as buttons.
import { button, find, make } from "./dom";
import type { Problem } from "./reports";
import { lang, words } from "./words";

export type Remedy = Problem["remedies"][number];

/** The engine names keys and flags; here they are the form's fields, unless they are to be typed in the text. */
function sentence(text: string, isForText = false): string {
  const label = (key: string): string | undefined =>
    (!isForText &&
      /^[a-z-]+$/.test(key) &&
      document.querySelector(`[for=key-${key}]`)?.textContent) ||
    undefined;
  const quoted = (name: string): string => words.quoted(label(name) ?? name);
  const plain = text.replace(
    /`([^`]*)`|--([a-z-]+)/g,
    (_, key: string | undefined, flag: string) => quoted(key ?? flag),
  );
  return (
    plain.charAt(0).toUpperCase() +
    plain.slice(1) +
    (/[.?]$/.test(plain) ? "" : ".")
  );
}

function item(problem: Problem, apply: (remedy: Remedy) => void): HTMLElement {
  const { message, hints } = problem[lang];
  const isForText = problem.code === "unknown-key";
  const hint = (text: string, index: number): Node | string => {
    const remedy = problem.remedies[index];
    return remedy?.length
      ? button(sentence(text), () => apply(remedy))
      : ` ${sentence(text, isForText)}`;
  };
  const field = document.getElementById(
    problem.key ? `key-${problem.key}` : problem.line ? "source" : "",
  );
  const show = (): void => {
    field?.closest("details")?.setAttribute("open", "");
    field?.focus();
  };
  const line = problem.line && !problem.key ? words.line(problem.line) : "";
  return make(
    "li",
    {},
    line + sentence(message),
    ...hints.map(hint),
    ...(field ? [button(words.show, show)] : []),
  );
}

export function showProblems(
  error: Problem | null,
  warnings: Problem[],
  apply: (remedy: Remedy) => void,
): void {
  find("errors").replaceChildren(...(error ? [item(error, apply)] : []));
  find("warnings").replaceChildren(
    ...warnings.map((warning) => item(warning, apply)),
  );
}

/** What is not about the sheet on show, such as a damaged link. */
export function notice(
  about: Problem | string | null,
  ...buttons: HTMLElement[]
): void {
  const own =
    typeof about === "string"
      ? make("li", {}, about, ...buttons)
      : about && item({ ...about, key: null, line: null }, () => undefined);
  find("notice").replaceChildren(...(own ? [own] : []));
}

/** As `notice`, for a problem whose remedies are the answers to a question. */
export function ask(problem: Problem, answer: (remedy: Remedy) => void): void {
  find("notice").replaceChildren(
    item({ ...problem, key: null, line: null }, answer),
  );
}

/** As `notice`, for several things at once. */
export function tell(notes: Problem[]): void {
  find("notice").replaceChildren(
    ...notes.map((note) => make("li", {}, sentence(note[lang].message))),
  );
}
