// The sheet maker's start, and the way between its two screens: the gallery, and one sheet.
import init, { decodeLink } from "engine";
import { chooseFiles, find } from "./dom";
import { previewEngine } from "./engine/parts";
import { toProblem } from "./engine/types";
import { type IconName, icon } from "./icons";
import { fillGallery, leaveGallery, showMySheets } from "./screens/gallery";
import { Maker } from "./screens/maker";
import { notice } from "./screens/messages";
import { openFiles } from "./screens/opening";
import type { ToolName } from "./tools/toolbar";
import { lang, translate } from "./words";
import {
  NO_LINK,
  clearAddress,
  forgetAddress,
  keepSheetIdOverReload,
  pushAddress,
  sheetIdInHistory,
  writeAddress,
} from "./work/address";
import { attach, addPublished } from "./work/files";
import {
  type KeptSheet,
  clearDeleted,
  keep,
  mySheets,
  newSheet,
} from "./work/my-sheets";
import { addSharedFiles, takeOverSingleSheet } from "./work/single-sheet";

class App {
  readonly maker = new Maker();

  constructor() {
    this.maker.go = (sheet) => this.go(sheet);
    const open = (files: File[]): unknown => openFiles(files, this.maker);
    for (const id of ["open", "open-first"])
      find(id).onclick = () => chooseFiles("", open, true);
    document.ondragover = (event) => event.preventDefault();
    document.ondrop = (event) => {
      const files = [...(event.dataTransfer?.files ?? [])];
      if (!files.length) return;
      event.preventDefault();
      open(files);
    };
    find("home").onclick = () => this.go(null);
    for (const button of document.querySelectorAll<HTMLElement>(".language"))
      button.onclick = () => {
        this.maker.flush();
        // A new entry in the history would not know which sheet is open.
        const url = new URL(location.href);
        url.searchParams.set("lang", lang === "ru" ? "en" : "ru");
        history.replaceState(history.state, "", url);
        location.reload();
      };
    addEventListener("popstate", () => void this.followAddress());
  }

  /** To a sheet or to the gallery, from where Back returns. */
  go(sheet: KeptSheet | null, tool?: ToolName): void {
    this.maker.flush();
    pushAddress(sheet);
    this.show(sheet, tool);
  }

  /** A kept sheet is newer than the address, which is written only after a pause. */
  async followAddress(): Promise<void> {
    this.maker.flush();
    forgetAddress();
    if (location.hash.length < 2) return this.show(null);
    const id = sheetIdInHistory();
    const mine = await mySheets();
    const own = mine.find((each) => each.id === id);
    if (!own && location.hash === NO_LINK) return this.show(null);
    try {
      const sheet = own ?? (await sheetInLink(mine, id));
      if (!own) clearAddress(sheet);
      void writeAddress(sheet);
      this.show(sheet);
    } catch (thrown) {
      this.show(null);
      notice(toProblem(thrown));
    }
  }

  private show(sheet: KeptSheet | null, tool: ToolName = "settings"): void {
    const hadFocus = document.activeElement !== document.body;
    find("start").hidden = sheet !== null;
    find("maker").hidden = sheet === null;
    find(sheet ? "messages" : "start-messages").prepend(find("notice"));
    if (hadFocus) find(sheet ? "sheet-name" : "name").focus();
    if (sheet) {
      leaveGallery();
      return this.maker.open(sheet, tool);
    }
    this.maker.close();
    find("start").ariaBusy = "true";
    void showMySheets((chosen) => this.go(chosen));
  }
}

/** With an `id`, it is one of the gallery's that has not been changed. Any other is kept at once. */
async function sheetInLink(
  mine: KeptSheet[],
  id: string | undefined,
): Promise<KeptSheet> {
  const text = decodeLink(location.hash);
  const published = new URLSearchParams(location.search).get("sheet");
  const same = mine.find((each) => each.text === text);
  if (same && !id && !published) return same;
  const sheet = newSheet(text);
  if (published) await addPublished(sheet, published);
  await addSharedFiles(sheet);
  if (!id) await keep(sheet);
  return sheet;
}

async function start(): Promise<App> {
  const { module } = await previewEngine();
  await init({ module_or_path: module });
  await takeOverSingleSheet();
  const app = new App();
  await app.followAddress();
  void clearDeleted();
  return app;
}

keepSheetIdOverReload();
translate();
for (const element of document.querySelectorAll<HTMLElement>("[data-icon]"))
  element.prepend(icon(element.dataset.icon as IconName));
const started = start();
started.catch((thrown: unknown) => notice(toProblem(thrown)));
fillGallery(async ({ toml, tool, files = {} }) => {
  const app = await started;
  const sheet = newSheet(toml[lang]);
  for (const [name, text] of Object.entries(files))
    await attach(sheet, name, new TextEncoder().encode(text).buffer);
  app.go(sheet, tool);
});
// A folder on disk needs no help to work offline, and a host without HTTPS allows none.
if (location.protocol !== "file:") {
  const workers = navigator.serviceWorker as ServiceWorkerContainer | undefined;
  workers?.register("offline.js").catch(() => undefined);
  workers
    ?.register("../editor.js", { scope: "../editor" })
    .catch(() => undefined);
}
