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

/** With no ending. */
export function fileName(title: string): string {
  const words = title.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60);
  return words.replace(/^-|-$/g, "") || "sheet";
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

/** The focus passes to the control that stands where the one that had it stood. */
export function replaceKeepingFocus(
  parent: HTMLElement,
  ...children: Node[]
): void {
  const controls = (): HTMLElement[] => [
    ...parent.querySelectorAll<HTMLElement>("button, input, select, textarea"),
  ];
  const focused = controls().indexOf(document.activeElement as HTMLElement);
  parent.replaceChildren(...children);
  controls()[focused]?.focus({ preventScroll: true });
}
