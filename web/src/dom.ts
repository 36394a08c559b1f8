// Small helpers. Text only ever reaches the page as text nodes, never as HTML.
import type { Problem } from "./types";
import { lang, words } from "./words";

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function find<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

function sentence(text: string): string {
  const plain = text.replace(/`([^`]*)`/g, "“$1”");
  return plain.charAt(0).toUpperCase() + plain.slice(1) + (/[.?]$/.test(plain) ? "" : ".");
}

/** A hint names the command line's flags; here they are the form's fields. */
function withLabels(hint: string): string {
  return hint.replace(/--([a-z-]+)/g, (flag, key: string) => `\`${document.querySelector(`[for=key-${key}]`)?.textContent ?? flag}\``);
}

export function describe(problem: Problem, withLine = false): string {
  const { message, hints } = problem[lang];
  return (withLine && problem.line ? words.line(problem.line) : "") + [message, ...hints.map(withLabels)].map(sentence).join(" ");
}

export function download(blob: Blob, title: string, ending: string): void {
  const name = title.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60).replace(/^-|-$/g, "") || "sheet";
  const url = URL.createObjectURL(blob);
  make("a", { href: url, download: name + ending }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
