// Inks as buttons with pictures, which the engine draws as it would on a sheet.
import { Scene } from "../desk/scene";
import { make } from "../dom";
import { pictureOfInk } from "../engine/commands";
import type { Ink } from "../reports";
import { words } from "../words";

const PICTURE_PIXELS = 128;
const pictures = new Map<string, Scene | null>();

/** The same for inks that draw the same. */
export function inkKey({ kind, style, length }: Ink): string {
  return JSON.stringify([kind, style, kind === "ship" && length]);
}

export function inkLabel(ink: Ink): string {
  return ink.label || words.kinds[ink.kind];
}

function scene(ink: Ink): Scene | null {
  try {
    return new Scene(pictureOfInk(ink));
  } catch {
    // It needs a file of the sheet's. Its label must do.
    return null;
  }
}

/** The picture follows in a moment, so that a long palette does not hold the page up. */
export function inkPicture(ink: Ink): HTMLElement {
  const frame = make("span", { className: `picture of-${ink.kind}` });
  const key = inkKey(ink);
  const show = (): void => {
    if (!pictures.has(key)) pictures.set(key, scene(ink));
    frame.append(pictures.get(key)?.small(PICTURE_PIXELS) ?? "");
  };
  if (pictures.has(key)) show();
  else setTimeout(show);
  return frame;
}

/** `picture` is an icon, or comes from `inkPicture`. */
export function pictureButton(
  value: string,
  picture: Element,
  label: string,
  onclick: () => void,
): HTMLButtonElement {
  const frame = picture.matches(".picture")
    ? picture
    : make("span", { className: "picture" }, picture);
  return make(
    "button",
    { type: "button", value, onclick },
    frame,
    make("span", {}, label),
  );
}

export function inkButtons(
  inks: Ink[],
  choose: (ink: Ink) => void,
): HTMLElement {
  const buttons = inks.map((ink) =>
    pictureButton(inkKey(ink), inkPicture(ink), inkLabel(ink), () =>
      choose(ink),
    ),
  );
  return make("div", { className: "inks" }, ...buttons);
}

/** Presses the button of this `value`, and no other. */
export function markChosen(palette: HTMLElement, value: string): void {
  for (const button of palette.querySelectorAll<HTMLButtonElement>(
    "button[value]",
  ))
    button.ariaPressed = String(button.value === value);
}
