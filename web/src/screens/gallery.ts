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
  allSheets,
  keep,
  kept,
} from "../work/my-sheets";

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
    const answer = await engine.run("make", {
      toml,
      files,
      format: "preview",
      page: 0,
    });
    if (!answer) break;
    if ("problem" in answer || !answer.result.picture) continue;
    const url = new Scene(answer.result.picture)
      .small(THUMBNAIL_PIXELS, "#fff")
      .toDataURL();
    const made = {
      changed: sheet.changed,
      title: answer.result.summary.report.title,
      url,
    };
    await kept.put("thumbnails", sheet.id, made).catch(() => undefined);
    return made;
  }
  return old;
}

/** A card stays in its place when its sheet is deleted, so that a second tap cannot hit another. */
function keptCard(
  sheet: KeptSheet,
  open: (sheet: KeptSheet) => void,
): { element: HTMLElement; picture: HTMLImageElement; title: HTMLElement } {
  const picture = make("img", { alt: "", className: "paper", hidden: true });
  const title = make("strong", {}, words.aSheet);
  const time = make("span", { className: "quiet" }, date.format(sheet.changed));
  const own = card(picture, () => open(sheet), title, time);
  const bin = make(
    "button",
    {
      type: "button",
      className: "plain bin",
      ariaLabel: words.delete,
      onclick: () => setDeleted(true),
    },
    icon("bin"),
  );
  const restore = button(words.restore, () => setDeleted(false));
  restore.classList.add("restore");
  const element = make("li", {}, own, bin, restore);
  const show = (): void => {
    own.disabled = bin.hidden = sheet.isDeleted;
    restore.hidden = !sheet.isDeleted;
  };
  const setDeleted = (isDeleted: boolean): void => {
    void keep(Object.assign(sheet, { isDeleted }));
    show();
    if (!isDeleted && find("deleted-sheets").contains(element)) {
      find("my-sheets").prepend(element);
      find("deleted").hidden = !find("deleted-sheets").childElementCount;
    }
    (isDeleted ? restore : own).focus({ preventScroll: true });
  };
  show();
  return { element, picture, title };
}

export async function showMySheets(
  open: (sheet: KeptSheet) => void,
): Promise<void> {
  const ticket = ++newest;
  const sheets = await allSheets();
  if (ticket !== newest) return;
  sheets.sort((a, b) => Number(a.isDeleted) - Number(b.isDeleted));
  const cards = sheets.map((sheet) => ({ sheet, ...keptCard(sheet, open) }));
  const elements = (isDeleted: boolean): HTMLElement[] =>
    cards
      .filter(({ sheet }) => sheet.isDeleted === isDeleted)
      .map(({ element }) => element);
  const [live, deleted] = [elements(false), elements(true)];
  find("mine").hidden = !cards.length;
  find("my-sheets").replaceChildren(...live);
  find("deleted-sheets").replaceChildren(...deleted);
  find("deleted").hidden = !deleted.length;
  const all = find("all-mine");
  const showAll = (isOn: boolean): void => {
    find("my-sheets").classList.toggle("one-row", !isOn);
    all.ariaExpanded = String(isOn);
    all.textContent = isOn ? words.oneRow : words.all(live.length);
  };
  all.onclick = () => showAll(all.ariaExpanded !== "true");
  showAll(false);
  all.hidden = find("my-sheets").scrollWidth <= find("my-sheets").clientWidth;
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
