// The first screen: the user's own sheets, and those to start from. The list is web/gallery.json.
import { Scene } from "../desk/scene";
import { button, find, make } from "../dom";
import { EngineClient } from "../engine/engine-client";
import { icon } from "../icons";
import { lang, words } from "../words";
import { filesOf } from "../work/files";
import {
  type KeptSheet,
  type Thumbnail,
  keep,
  kept,
  mySheets,
} from "../work/my-sheets";
import { notice } from "./messages";

export type Starter = (typeof GALLERY)[number]["sheets"][number];

const THUMBNAIL_PIXELS = 480;
const date = new Intl.DateTimeFormat(lang, {
  dateStyle: "medium",
  timeStyle: "short",
});
const engine = new EngineClient();
let newest = 0;

function card(
  picture: HTMLImageElement,
  onclick: () => void,
  ...captions: HTMLElement[]
): HTMLButtonElement {
  const stand = make("span", { className: "stand" }, picture);
  return make(
    "button",
    { type: "button", className: "card", onclick },
    stand,
    ...captions,
  );
}

export function fillGallery(start: (starter: Starter) => void): void {
  for (const group of GALLERY) {
    const cards = group.sheets.map((starter) => {
      const picture = make("img", { alt: "", className: "paper" });
      // In this order, or it would be fetched at once.
      picture.loading = "lazy";
      picture.src = `${starter.name}-${lang}.png`;
      const caption = make("strong", {}, starter[lang]);
      const choice = card(picture, () => start(starter), caption);
      if (starter.tool) picture.after(icon(starter.tool));
      return make("li", {}, Object.assign(choice, { name: starter.name }));
    });
    find("gallery").append(
      make("h2", {}, group[lang]),
      make("ul", { className: "shelf" }, ...cards),
    );
  }
}

/** Its picture is made when it is first wanted, so that drawing never waits for one. */
async function thumbnail(sheet: KeptSheet): Promise<Thumbnail | undefined> {
  const old = await kept.get<Thumbnail>("thumbnails", sheet.id);
  if (old?.changed === sheet.changed) return old;
  for (const toml of [sheet.text, sheet.lastGood].filter(Boolean)) {
    const files = await filesOf(sheet, toml);
    const answer = await engine.run({
      toml,
      files,
      format: "preview",
      page: 0,
    });
    if (!answer) break;
    if ("problem" in answer || !answer.picture) continue;
    const url = new Scene(answer.picture)
      .small(THUMBNAIL_PIXELS, "#fff")
      .toDataURL();
    const made = {
      changed: sheet.changed,
      title: answer.summary.report.title,
      url,
    };
    await kept.put("thumbnails", sheet.id, made).catch(() => undefined);
    return made;
  }
  return old;
}

export async function showMySheets(
  open: (sheet: KeptSheet) => void,
): Promise<void> {
  const ticket = ++newest;
  const setDeleted = async (
    sheet: KeptSheet,
    isDeleted: boolean,
  ): Promise<void> => {
    await keep(Object.assign(sheet, { isDeleted }));
    const bringBack = button(words.bringBack, () => setDeleted(sheet, false));
    notice(isDeleted ? words.deleted : null, bringBack);
    bringBack.focus();
    await showMySheets(open);
  };
  const cards = (await mySheets()).map((sheet) => {
    const picture = make("img", { alt: "", className: "paper", hidden: true });
    const title = make("strong", {}, words.aSheet);
    const time = make(
      "span",
      { className: "quiet" },
      date.format(sheet.changed),
    );
    const onclick = (): unknown => setDeleted(sheet, true);
    const bin = make(
      "button",
      {
        type: "button",
        className: "plain bin",
        ariaLabel: words.delete,
        onclick,
      },
      icon("bin"),
    );
    const element = make(
      "li",
      {},
      card(picture, () => open(sheet), title, time),
      bin,
    );
    return { sheet, picture, title, element };
  });
  if (ticket !== newest) return;
  find("mine").hidden = !cards.length;
  find("my-sheets").replaceChildren(...cards.map(({ element }) => element));
  find("start").ariaBusy = "false";
  for (const { sheet, picture, title } of cards) {
    const made = await thumbnail(sheet);
    if (ticket !== newest) return;
    if (!made) continue;
    Object.assign(picture, { src: made.url, hidden: false });
    title.textContent = made.title;
  }
  engine.cancel();
}

export function leaveGallery(): void {
  newest++;
  engine.cancel();
}
