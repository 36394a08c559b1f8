// The screen of one sheet: it joins the store to the desk, the tools, the form and the text.
import { decodeLink, namedFiles } from "engine";
import { Desk } from "../desk/desk";
import { watchKeyboard } from "../desk/keyboard";
import { watchPointer } from "../desk/pointer";
import { button, chooseFiles, find } from "../dom";
import { type Values, values } from "../engine/commands";
import type { Format, Job, Keys } from "../engine/types";
import { Form } from "../form/form";
import type { Problem } from "../reports";
import type { ToolName } from "../tools/toolbar";
import { Toolbox } from "../tools/toolbox";
import { lang, words } from "../words";
import { LONGEST, clearAddress, writeAddress } from "../work/address";
import { bytesOf, filesOf, lackingFiles } from "../work/files";
import type { KeptSheet } from "../work/my-sheets";
import { Store } from "../work/store";
import { type Mender, Messages, hint, notice } from "./messages";
import { attachFile, importTable } from "./opening";
import { clearPaper, downloadPages, downloadSheet, print } from "./output";
import { Preview } from "./preview";
import { watchShortcuts } from "./shortcuts";
import { TextBox } from "./text-box";

/** What the text's own changes are typed in. */
const SOURCE = "source";
const ZOOM_STEP = 1.5;

export class Maker implements Mender {
  readonly store = new Store();
  readonly form: Form = new Form({
    store: this.store,
    change: (keys, typedIn) => this.setKeys(keys, typedIn),
    attach: (file) => attachFile(this, file),
    takeNames: (file) => importTable(this, file, "class"),
  });
  knowsText = false;
  /** Opens another sheet. */
  go: (sheet: KeptSheet) => void = () => undefined;
  private readonly desk = new Desk();
  private readonly preview = new Preview(this.store, this.desk);
  private readonly tools = new Toolbox(this.store);
  private readonly messages = new Messages(this);
  private readonly textBox = new TextBox((text) =>
    this.store.run({ action: "type", text }, SOURCE),
  );
  /** What is wrong with the text, and why the last setting was not made. */
  private problem: Problem | null = null;
  private refusal: Problem | null = null;
  private isMaking = false;
  /** The text that the address was last checked against. */
  private addressed = "";

  constructor() {
    const { store, desk, tools } = this;
    store.onchange = (typedIn) => this.refresh(typedIn);
    store.onunkept = () =>
      notice(
        words.notKept,
        button(words.save, () => this.save()),
      );
    this.preview.onanswer = (problem, isCurrent) =>
      this.follow(problem, isCurrent);
    tools.onchoose = () =>
      this.showPanel(tools.inHand === "settings" ? "settings" : "tool");
    watchPointer(desk, tools);
    watchKeyboard(desk, tools);
    watchShortcuts();
    const actions: Record<string, () => unknown> = {
      undo: () => store.step("undo"),
      redo: () => store.step("redo"),
      closer: () => desk.zoom(ZOOM_STEP),
      farther: () => desk.zoom(1 / ZOOM_STEP),
      whole: () => desk.fit(),
      pdf: () => this.download("pdf"),
      svg: () => this.download("svg"),
      png: () => this.download("png"),
      print: () => this.print(),
      save: () => this.save(),
      share: () => this.share(),
      copy: () =>
        this.setKeys([["view", this.isForPlayers ? "referee" : "players"]]),
      "open-text": () => this.openText(),
      "close-text": () => tools.choose("settings"),
    };
    for (const [id, action] of Object.entries(actions))
      find(id).onclick = () => {
        this.flush();
        if (!["closer", "farther", "whole"].includes(id)) notice(null);
        action();
      };
    addEventListener("pagehide", () => this.flush());
  }

  /** Applies whatever is half typed. */
  flush(): void {
    this.form.flush();
    this.store.finishDraft();
  }

  private get isForPlayers(): boolean {
    return this.preview.summary?.values.view?.value === "players";
  }

  get isOpen(): boolean {
    return !find("maker").hidden;
  }

  get takesNames(): boolean {
    return this.isOpen && this.preview.summary?.values.names?.unused === false;
  }

  open(sheet: KeptSheet, tool: ToolName): void {
    this.close();
    this.store.open(sheet);
    this.addressed = sheet.text;
    this.textBox.open(sheet.text);
    this.form.clear();
    this.tools.follow(undefined, true);
    this.tools.choose(tool);
    this.refresh();
  }

  close(): void {
    this.flush();
    find("copy").hidden = true;
    this.preview.clear();
    this.messages.clear();
    this.problem = null;
    find("sheet-name").textContent = words.aSheet;
    clearPaper();
  }

  /** Shows the store's sheet. The box that a change was `typedIn` is left alone. */
  refresh(typedIn = ""): void {
    const { text, past, future } = this.store.sheet;
    this.textBox.show(text);
    find("undo").ariaDisabled = String(!past.length);
    find("redo").ariaDisabled = String(!future.length);
    this.refusal = null;
    this.isMaking = true;
    void this.preview.refresh();
    notice(null);
    hint("");
    clearPaper();
    // The worker is given its job first, and works meanwhile.
    const { sheet } = this.store;
    setTimeout(() => {
      if (sheet !== this.store.sheet || sheet.text !== text || !this.isOpen)
        return;
      const now = valuesOf(text);
      const isNew = text !== this.addressed;
      this.addressed = text;
      // The link of a moment ago may hold what has just been hidden.
      if (isNew && (now?.view?.value ?? "players") === "players")
        clearAddress(sheet);
      this.form.show(now, typedIn);
    });
  }

  setKeys(keys: Keys, typedIn = ""): void {
    const isHiding = (): boolean =>
      this.store.sheet.text.includes("hide-off-board");
    const wasHiding = isHiding();
    // A book's cover is the same for every seed.
    if (keys.some(([key]) => key === "seed"))
      this.preview.page = Math.max(
        this.preview.page,
        this.preview.summary?.first_puzzle_page ?? 0,
      );
    const refusal = this.store.run({ action: "set", keys }, typedIn);
    if (isHiding() && !wasHiding) hint(words.cutOffIsKept);
    if (!refusal) return;
    this.refusal = refusal;
    this.form.show(valuesOf(this.store.sheet.text), typedIn);
    void this.showMessages();
  }

  readonly apply = (keys: Keys): void => this.setKeys(keys);

  showControl(key: string): void {
    this.tools.choose("settings");
    const control = find(`key-${key}`);
    control.closest("details")?.setAttribute("open", "");
    control.scrollIntoView({ block: "center" });
    (control.querySelector<HTMLElement>("input, button") ?? control).focus();
  }

  showLine(line: number): void {
    void this.openText().then(() => this.textBox.showLine(line));
  }

  private async openText(): Promise<void> {
    this.knowsText = true;
    this.showPanel("text");
    await this.textBox.load();
    await this.showMessages();
  }

  private showPanel(name: "settings" | "tool" | "text"): void {
    find("maker").dataset.panel = name;
    for (const panel of ["settings", "tool", "text"])
      find(`${panel}-panel`).hidden = panel !== name;
    find("panels").scrollTop = 0;
  }

  private follow(problem: Problem | null, isCurrent: boolean): Promise<void> {
    const { summary } = this.preview;
    this.problem = problem;
    this.isMaking = false;
    const copy = words.views[this.isForPlayers ? "players" : "referee"];
    // Undo can change the copy too, and secrets must not come on show unnoticed.
    if (!find("copy").hidden && find("copy").textContent !== copy) hint(copy);
    find("copy").hidden = !summary?.has_secrets && !this.isForPlayers;
    find("copy").textContent = copy;
    this.form.follow(summary);
    this.tools.follow(summary, isCurrent);
    find("desk").classList.toggle("stale", !isCurrent);
    return this.showMessages();
  }

  private async showMessages(): Promise<void> {
    const lacking = this.problem ? await lackingFiles(this.store.sheet) : [];
    const error = this.refusal ?? this.problem;
    const warnings = error ? [] : (this.preview.summary?.warnings ?? []);
    const canUndo = !this.refusal && this.store.sheet.past.length > 0;
    const name = lacking.find((each) => error?.[lang].exact.includes(each));
    const choose = (wanted: string): void =>
      chooseFiles("", async ([file]) => {
        await this.store.attach(wanted, await bytesOf(file));
        this.refresh();
      });
    if (error && name)
      this.messages.askForFile(name, error, () => choose(name));
    else
      this.messages.showError(
        error,
        canUndo ? () => this.store.step("undo") : undefined,
      );
    this.messages.showWarnings(warnings);
    this.form.mark(error?.key ?? null);
    this.textBox.mark(this.problem, warnings);
    find("stage").ariaBusy = String(this.isMaking || this.form.isTyping);
  }

  private async job(format: Format): Promise<Job> {
    const { sheet } = this.store;
    const toml = sheet.text;
    const page = format === "pdf" ? 0 : this.preview.page;
    return { toml, files: await filesOf(sheet, toml), format, page };
  }

  /** Waits for the preview of this very text, and gives whether it makes a sheet. */
  private async isGood(): Promise<boolean> {
    if (this.isMaking || find("desk").matches(".stale"))
      await this.preview.refresh();
    const isGood = !this.problem && !this.refusal;
    if (!isGood) hint(words.mendFirst);
    return isGood;
  }

  private async download(format: Format): Promise<void> {
    if (await this.isGood()) downloadPages(await this.job(format));
  }

  private async print(): Promise<void> {
    if ((await this.isGood()) && this.preview.summary)
      print(await this.job("svg"), this.preview.summary);
  }

  private async save(): Promise<void> {
    downloadSheet(
      await this.job("pdf"),
      this.preview.summary?.report.title ?? "",
    );
  }

  private async share(): Promise<void> {
    const { sheet } = this.store;
    const link = await writeAddress(sheet);
    if (!link) return;
    if ("problem" in link)
      return notice(this.problem ? words.mendFirst : link.problem);
    const { summary } = this.preview;
    // A saved file has all that the players' copy hides.
    const offer = (): HTMLElement =>
      this.isForPlayers
        ? button(words.pdf, () => this.download("pdf"))
        : button(words.save, () => this.save());
    if (link.result.length > LONGEST) return notice(words.linkTooLong, offer());
    if (namedFiles(decodeLink(link.result)).length)
      return notice(words.linkLacksFiles, offer());
    const holds = this.isForPlayers
      ? words.linkForPlayers
      : summary?.has_secrets
        ? words.linkHasSecrets
        : "";
    const names = summary?.values.names?.is_given ? words.linkLacksNames : "";
    let how = words.copied;
    try {
      await navigator.clipboard.writeText(location.href);
    } catch {
      // The browser may refuse, and a page without HTTPS has no clipboard at all.
      how = words.copyTheAddress;
    }
    notice([how, holds, names].filter(Boolean).join(" "));
  }
}

/** Null if the text cannot be read. The preview's answer then says why. */
function valuesOf(toml: string): Values | null {
  try {
    return values(toml);
  } catch {
    return null;
  }
}
