// What each drawing tool draws with, and the panel to choose that in.
import { make } from "../dom";
import { readyMadeInks } from "../engine/commands";
import type { Ink, Kind } from "../reports";
import { words } from "../words";
import { inkButtons, inkKey, markChosen } from "./inks";
import type { ToolName } from "./toolbar";

const GROUND: Kind[] = ["terrain", "fill"];
/** The brush and the bucket share their ink. */
const KINDS: Partial<Record<ToolName, Kind[]>> = {
  brush: GROUND,
  bucket: GROUND,
  places: ["place"],
  lines: ["path", "wall", "border", "arrow"],
  pieces: ["mark", "disc"],
  ships: ["ship"],
};

export function toolFor(kind: Kind): ToolName {
  if (kind === "description") return "secrets";
  const tools = Object.keys(KINDS) as ToolName[];
  return tools.find((tool) => KINDS[tool]?.includes(kind)) ?? "text";
}

export class Palettes {
  readonly readyMade = readyMadeInks();
  /** Grows each time that the palettes change. */
  version = 0;
  /** Those on the sheet that are not ready-made. */
  private own: Ink[] = [];
  private readonly chosen = new Map<Kind[], Ink>();

  ink(tool: ToolName): Ink | undefined {
    const kinds = KINDS[tool] ?? [];
    const first = this.readyMade.find(({ kind }) => kinds.includes(kind));
    return this.chosen.get(kinds) ?? first;
  }

  choose(ink: Ink): void {
    this.chosen.set(KINDS[toolFor(ink.kind)] ?? [], ink);
  }

  setInksOnSheet(inks: Ink[]): void {
    const before = String(this.own.map(inkKey));
    const known = new Set(this.readyMade.map(inkKey));
    this.own = inks.filter((ink) => !known.has(inkKey(ink)));
    if (String(this.own.map(inkKey)) !== before) this.version++;
  }

  panel(tool: ToolName): HTMLElement {
    const panel = make("div");
    const kinds = KINDS[tool] ?? [];
    const inHand = this.ink(tool);
    if (!inHand) return panel;
    const choose = (ink: Ink): void => {
      this.choose(ink);
      markChosen(panel, inkKey(ink));
    };
    const own = this.own.filter(({ kind }) => kinds.includes(kind));
    const listed = [...own, ...this.readyMade].map(inkKey);
    if (!listed.includes(inkKey(inHand))) own.unshift(inHand);
    const group = (title: string, inks: Ink[]): void => {
      if (title && inks.length) panel.append(make("h3", {}, title));
      if (inks.length) panel.append(inkButtons(inks, choose));
    };
    const ready = this.readyMade.filter(({ kind }) => kinds.includes(kind));
    const isColour = ({ kind }: Ink): boolean => kind === "fill";
    group(words.onThisSheet, own);
    group(
      own.length ? words.readyMade : "",
      ready.filter((ink) => !isColour(ink)),
    );
    group(words.colours, ready.filter(isColour));
    if (kinds === GROUND) panel.append(anyColour(choose));
    markChosen(panel, inkKey(inHand));
    return panel;
  }
}

function anyColour(choose: (ink: Ink) => void): HTMLElement {
  const input = make("input", { type: "color", value: "#e8b04a" });
  input.onclick = input.oninput = () =>
    choose({
      kind: "fill",
      style: { fill: input.value },
      label: "",
      length: 0,
    });
  return make("label", { className: "row inline" }, input, words.anyColour);
}
