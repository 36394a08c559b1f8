// The panel of one selected thing: its name, its look, and a button to delete it.
import { button, make } from "../dom";
import { icon } from "../icons";
import type { Found, Ink, Kind, Selected, Style } from "../reports";
import { words } from "../words";
import {
  inkButtons,
  inkKey,
  inkLabel,
  inkPicture,
  markChosen,
  pictureButton,
} from "./inks";
import { type Property, PropertyBox } from "./property-box";
import type { Canvas, Spot } from "./tool";
import { writing } from "./writer";

const LINE: Property[] = ["color", "width", "style"];
const PROPERTIES: Record<Kind, Property[]> = {
  terrain: ["name", "fill", "color"],
  fill: ["name", "fill"],
  place: ["name", "color"],
  mark: ["name", "color"],
  text: ["text", "text-size", "color"],
  disc: ["disc"],
  description: ["description"],
  ship: ["name", "color", "wrong"],
  path: ["name", "text", ...LINE, "smooth"],
  arrow: ["name", "text", ...LINE],
  wall: ["name", ...LINE],
  border: ["name", ...LINE, "fill"],
};
/** The kinds whose sign can be changed for another. */
const SIGNS: Kind[] = ["terrain", "place", "mark"];

export class Inspector {
  readonly element = make("div");
  /** A button for each thing in the cell. */
  private readonly things = make("div", { className: "inks" });
  private readonly others = make("div");
  /** Each with the kind of thing and the key that it shows. */
  private readonly boxes: [PropertyBox, Kind, Property][] = [];
  private style: Style = {};

  /** `select` is told of another thing in the cell, or of null when this one is deleted. */
  constructor(
    private readonly canvas: Canvas,
    spot: Spot,
    private readonly thing: Selected,
    readyMade: Ink[],
    private readonly select: (thing: Selected | null) => void,
  ) {
    const { kind } = thing;
    const { store } = canvas;
    if (kind === "place")
      this.boxes.push([
        new PropertyBox(store, "thing-text", "text", (typed) =>
          writing(canvas, spot, "text", typed),
        ),
        "text",
        "text",
      ]);
    const secret: Property[] = kind === "description" ? [] : ["secret"];
    for (const key of [...PROPERTIES[kind], ...secret]) {
      const label =
        key === "color" && kind === "terrain" ? words.signColour : undefined;
      const box = new PropertyBox(
        store,
        `thing-${key}`,
        key,
        (value) =>
          canvas.command(spot, {
            type: "restyle",
            thing,
            changes: { [key]: value },
          }),
        label,
      );
      this.boxes.push([box, kind, key]);
    }
    const remove = button(words.delete, () => {
      canvas.draw(spot, { type: "delete", thing });
      select(null);
    });
    remove.id = "delete";
    remove.prepend(icon("bin"));
    const all = make("input", {
      id: "all-alike",
      type: "checkbox",
      checked: thing.is_all,
      onchange: () => select({ kind, is_all: all.checked }),
    });
    this.element.append(
      this.things,
      make(
        "div",
        { className: "actions" },
        remove,
        make("label", { className: "row inline" }, all, words.allAlike),
      ),
      make(
        "div",
        { className: "rows" },
        ...this.boxes.map(([box]) => box.element),
      ),
      this.others,
    );
    if (!SIGNS.includes(kind)) return;
    const changeTo = (ink: Ink): void => {
      const own = Object.keys(this.style).filter((key) => key !== "secret");
      const cleared = Object.fromEntries(own.map((key) => [key, ""]));
      canvas.draw(spot, {
        type: "restyle",
        thing,
        changes: { ...cleared, ...ink.style },
      });
    };
    const alike = readyMade.filter((ink) => ink.kind === kind);
    this.others.append(
      make("h3", {}, words.changeTo),
      inkButtons(alike, changeTo),
    );
  }

  /** `things` are all that the cell now holds. */
  follow(things: Found[]): void {
    const inkOf = (kind: Kind): Ink | undefined =>
      things.find(({ ink }) => ink.kind === kind)?.ink;
    const own = inkOf(this.thing.kind) as Ink;
    this.style = own.style;
    markChosen(this.others, inkKey(own));
    for (const [box, kind, key] of this.boxes)
      box.follow(this.canvas.valueIn(inkOf(kind)?.style ?? {}, key));
    const buttons = things.map(({ ink }) => {
      const { kind } = ink;
      const picture =
        kind === "text" || kind === "description"
          ? icon(kind)
          : inkPicture(ink);
      const made = pictureButton(kind, picture, inkLabel(ink), () =>
        this.select({ kind, is_all: false }),
      );
      // A button that is there stays, since it may be half pressed.
      const old = this.things.querySelector(`[value=${kind}]`);
      old?.replaceChildren(...made.children);
      return old ?? made;
    });
    for (const old of [...this.things.children])
      if (!buttons.includes(old)) old.remove();
    this.things.append(
      ...buttons.filter((each) => each.parentNode !== this.things),
    );
    markChosen(this.things, this.thing.kind);
  }
}
