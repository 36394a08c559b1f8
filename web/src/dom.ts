// Small helpers. Text only ever reaches the page as text nodes, never as HTML.

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function find<Kind extends Element = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Element as Kind;
}

export function button(
  text: string,
  onclick: () => unknown,
): HTMLButtonElement {
  return make("button", { type: "button", className: "button", onclick }, text);
}

export function download(blob: Blob, name: string): void {
  const url = URL.createObjectURL(blob);
  make("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

export function fileName(title: string, ending: string): string {
  return (
    (title
      .replace(/[^\p{L}\p{N}]+/gu, "-")
      .slice(0, 60)
      .replace(/^-|-$/g, "") || "sheet") + ending
  );
}

/** Asks for files with the page's one hidden chooser. */
export function chooseFiles(
  accept: string,
  use: (files: [File, ...File[]]) => unknown,
  multiple = false,
): void {
  const chooser = find<HTMLInputElement>("chooser");
  chooser.onchange = () => {
    const [first, ...others] = chooser.files ?? [];
    chooser.value = "";
    if (first) use([first, ...others]);
  };
  Object.assign(chooser, { accept, multiple }).click();
}
