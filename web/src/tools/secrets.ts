// The panel of the referee's tool: which copy is shown, and what a tap does.
import { button, make } from "../dom";
import { icon } from "../icons";
import { words } from "../words";

const MODES = ["secret", "explored", "description"] as const;
const VIEWS = ["referee", "players"] as const;
export type SecretMode = (typeof MODES)[number];

export interface SecretsHost {
  mode: SecretMode;
  /** The sheet's `view`, empty if it has none. */
  view: string;
  /** The sheet says which cells are explored. */
  hasExplored: boolean;
  /** For the description of the cell that was tapped. */
  box: HTMLElement;
  choose(mode: SecretMode): void;
  /** Null takes the key out. */
  set(key: string, value: string | null): void;
}

export function secretsPanel(host: SecretsHost): HTMLElement {
  const modes = MODES.map((mode) =>
    make(
      "button",
      {
        type: "button",
        ariaPressed: String(mode === host.mode),
        onclick: () => host.choose(mode),
      },
      make("span", { className: "picture" }, icon(mode)),
      make("span", {}, words.secrets[mode]),
    ),
  );
  const views = VIEWS.map((view) =>
    make(
      "label",
      { className: "row inline" },
      make("input", {
        type: "radio",
        name: "view",
        id: `view-${view}`,
        checked: (host.view || "referee") === view,
        onchange: () => host.set("view", view),
      }),
      words.views[view],
    ),
  );
  const panel = make(
    "div",
    {},
    make("div", { className: "inks" }, ...modes),
    make("p", { className: "help" }, words.secretsHelp[host.mode]),
  );
  if (host.mode === "description")
    panel.append(
      make("label", { className: "row" }, words.kinds.description, host.box),
    );
  if (host.mode === "explored" && host.hasExplored)
    panel.append(button(words.allExplored, () => host.set("explored", null)));
  panel.append(make("h3", {}, words.copyShown), ...views);
  return panel;
}
