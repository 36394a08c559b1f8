// The page's own wording. The form's labels and all errors come from the engine.
import type { Lang } from "../engine/types";
import { en } from "./en";
import { ru } from "./ru";

const asked =
  new URLSearchParams(location.search).get("lang") ?? navigator.language;
export const lang: Lang = asked.toLowerCase().startsWith("ru") ? "ru" : "en";
export const words = lang === "ru" ? ru : en;

/** Puts these words on the page. */
export function translate(): void {
  const text = (name: string | undefined): string =>
    String(words[name as keyof typeof words]);
  document.documentElement.lang = lang;
  document.title = `${words.name} · hexsheet`;
  for (const element of document.querySelectorAll<HTMLElement>("[data-text]"))
    element.textContent = text(element.dataset.text);
  for (const element of document.querySelectorAll<HTMLElement>(
    "[data-label]",
  )) {
    element.ariaLabel = text(element.dataset.label);
    if (element.matches("button")) element.title = element.ariaLabel;
  }
  for (const button of document.querySelectorAll<HTMLElement>(".language"))
    button.lang = lang === "ru" ? "en" : "ru";
}
