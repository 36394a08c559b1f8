// No work is lost: not to a setting, a mistake, a link, a reload or another tab.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import * as maker from "./maker.js";
import { downloaded, made, openSite, project, settled } from "./site.js";

const { draw, inGallery, saved, setText, take, text, type } = maker;
const site = await openSite(maker.SMALL_SITE);
after(() => site.close());

const BOARD = "columns = 4\nrows = 3\n";
const open = (t, toml, options) => maker.openSheet(site, t, toml, options);
const mySheets = (page) => page.locator("#my-sheets .card");
const picture = (name, template) => ({
  name,
  mimeType: "image/png",
  buffer: made([template, "--format", "png", "--dpi", "20"]),
});

async function reload(page) {
  await page.reload();
  await settled(page);
}

test("a drawing stays in its cells through the form, and what is cut off comes back", async (t) => {
  const page = await maker.openStarter(site, t, "grid");
  const rows = Number(await page.getAttribute("#key-rows", "placeholder"));
  await take(page, "brush", "Red");
  await draw(page, [[0, 2 * rows - 2]]);
  const at = async () => (await text(page)).match(/^at = "(.*)"/m)[1];
  const corner = await at();
  await take(page, "settings");
  await maker.unfold(page);
  await type(page, { title: "Island", cell: "5" });
  await page.check("#key-landscape");
  await settled(page);
  assert.deepEqual(
    [await at(), await page.textContent("#errors")],
    [corner, ""],
  );

  await setText(page, `${BOARD}\n[[cells]]\nat = "1C, 4B"\nfill = "#f2a9a0"\n`);
  await page.click('[aria-label="Columns: fewer"]');
  await type(page, { columns: "abc" });
  assert.equal(await page.getAttribute("#key-columns", "aria-invalid"), "true");
  await take(page, "brush");
  await draw(page, [[1, 1]]);
  await take(page, "settings");
  await type(page, { columns: "4" });
  assert.equal(
    await text(page),
    `${BOARD}\n[[cells]]\nat = "1C, 2B, 4B"\nfill = "#f2a9a0"\n`,
  );
  for (const [key, value, wanted] of [
    ["lang", "ru", "1В, 2Б, 4Б"],
    ["numbering", "wargame", "0102, 0201, 0401"],
    ["orientation", "pointy", "0102, 0201, 0401"],
  ]) {
    await page.selectOption(`#key-${key}`, value);
    await settled(page);
    assert.equal(await at(), wanted, key);
  }
  await type(page, { "column-start": "5" });
  assert.equal(await at(), "0502, 0601, 0801");
});

test("a broken text locks the tools and the form, and after a reload it is all as it was", async (t) => {
  const page = await open(t, BOARD);
  await take(page, "brush");
  const [cell] = await maker.spots(page, [[0, 0]]);
  const broken = `${BOARD}subtitle = "oops`;
  await setText(page, broken);
  await page.mouse.click(...cell);
  assert.equal(await text(page), broken);
  assert.match(await page.textContent("#tool-help"), /locked/);
  await reload(page);
  await maker.facts(page, "Cells: 12 ");
  assert.ok(
    (await page.isDisabled("#key-title")) &&
      (await page.isHidden("#key-puzzles")),
  );
  assert.match(await page.textContent("#errors"), /Open the sheet's text/);
  await page.click("#undo");
  assert.equal(await text(page), BOARD);
});

test("Undo gives back the very text after random commands and mistakes, across a reload", async (t) => {
  const start = "# mine\ncolumns = 5 # five\nrows = 4\n";
  const page = await open(t, start);
  let state = 19;
  const below = (count) => (state = (state * 48271) % 2147483647) % count;
  const cell = () => ((x) => [x, 2 * below(3) + (x % 2)])(below(4));
  const TOOLS = [
    "brush",
    "bucket",
    "places",
    "lines",
    "pieces",
    "ships",
    "eraser",
    "select",
    "hole",
  ];
  const texts = [start];
  const note = async () =>
    texts.at(-1) === (await text(page)) || texts.push(await text(page));
  for (let step = 0; step < 27; step++) {
    await take(page, TOOLS[step % TOOLS.length]);
    await draw(page, [cell(), cell()]);
    await note();
    if (step % 5) continue;
    await take(page, "settings");
    await type(
      page,
      step % 2
        ? { rows: ["5", "abc", "3"][below(3)] }
        : { title: `"; # ${step}` },
    );
    await note();
  }
  const last = texts.at(-1);
  assert.ok(
    texts.length > 18 && last.includes("# mine") && last.includes("# five"),
    last,
  );
  assert.ok(
    made(["-"], await saved(page, "save")).equals(await saved(page, "pdf")),
  );
  await setText(page, `${last}[[cells`);
  await reload(page);
  for (const wanted of texts.toReversed()) {
    await page.dispatchEvent("#undo", "click");
    assert.equal(await text(page), wanted);
  }
  for (const wanted of texts.slice(1)) {
    await page.dispatchEvent("#redo", "click");
    assert.equal(await text(page), wanted);
  }
});

test("a stroke outlives a reload or Back at once, and a friend's link lies beside it", async (t) => {
  const page = await maker.openStarter(site, t, "blank");
  const blank = await text(page);
  const [first, second] = await maker.spots(page, [
    [0, 0],
    [5, 5],
  ]);
  await page.mouse.click(...first);
  await reload(page);
  const once = await text(page);
  assert.match(once, /at = "1A"/);
  await take(page, "brush");
  await page.mouse.click(...second);
  const twice = await text(page);
  await page.goBack();
  await inGallery(page);

  const next = await page.context().newPage();
  await page.close();
  await next.goto(
    `${site.url}editor/${maker.link('title = "From a friend"\nsize = 2')}`,
  );
  await settled(next);
  await next.goto(`${site.url}editor/`);
  await next.waitForSelector("#my-sheets li:nth-child(2) img:visible");
  assert.deepEqual(await next.locator("#my-sheets strong").allTextContents(), [
    "From a friend",
    "Hex board",
  ]);
  const bin = await next.locator("#my-sheets .bin").last().boundingBox();
  await next.mouse.dblclick(bin.x + 20, bin.y + 20);
  await next.reload();
  await inGallery(next);
  assert.equal(await mySheets(next).count(), 1);
  await next.click("#deleted summary");
  await next.click("#deleted .restore");
  await next.click("#my-sheets li:first-child .card");
  for (const wanted of [twice, once, blank]) {
    assert.equal(await text(next), wanted);
    await next.dispatchEvent("#undo", "click");
  }
});

test("a slow reload, during which the address changes, shows the last change", async (t) => {
  const page = await open(t, BOARD);
  await page.route(`${site.url}editor/`, async (route) => {
    // Longer than the pause before the address is written.
    await setTimeout(1500);
    await route.continue();
  });
  await page.fill("#key-title", "One");
  await reload(page);
  assert.match(await text(page), /title = "One"/);
  await page.click("#home");
  await inGallery(page);
  assert.equal(await mySheets(page).count(), 1);
});

test("two tabs that change one sheet each keep their own", async (t) => {
  const page = await open(t, BOARD);
  const other = await page.context().newPage();
  await other.goto(`${site.url}editor/${maker.link(BOARD)}`);
  await settled(other);
  await type(page, { title: "One" });
  await type(other, { title: "Two" });
  await reload(other);
  await reload(page);
  assert.deepEqual(
    [await page.inputValue("#key-title"), await other.inputValue("#key-title")],
    ["One", "Two"],
  );
  await page.click("#home");
  await inGallery(page);
  assert.equal(await mySheets(page).count(), 2);
});

test("each sheet keeps its own files, and asks for one that it lacks", async (t) => {
  const page = await maker.openGallery(site, t);
  const sheet = (title) => ({
    name: "a.toml",
    mimeType: "",
    buffer: Buffer.from(
      `title = "${title}"\nsize = 2\nlogo = "art/logo.png"\n`,
    ),
  });
  const changed = async (act) => {
    const before = await text(page);
    await act();
    await page.waitForFunction(
      (old) => document.querySelector("#source").value !== old,
      before,
    );
    await settled(page);
  };
  await changed(() =>
    maker.choose(page, "#open-first", [
      sheet("One"),
      picture("logo.png", "checkers-1"),
    ]),
  );
  const first = await saved(page, "pdf");
  await changed(() => maker.choose(page, "#open", sheet("Two")));
  assert.match(await page.textContent("#errors"), /needs the file “logo.png”/);
  assert.equal(await page.textContent("#facts"), "");
  await maker.choose(
    page,
    '#errors button:has-text("Choose")',
    picture("any.png", "hex"),
  );
  await maker.facts(page, "Cells: 4 ");
  for (const [name, wanted] of [
    ["old-map.png", "old-map.png"],
    ["map.png", "map.png"],
    ["map.png", "2-map.png"],
  ]) {
    await changed(() => maker.choose(page, "#open", picture(name, "hex")));
    assert.ok((await text(page)).includes(`picture = "${wanted}"`), wanted);
  }
  await page.click("#share");
  await page.waitForSelector('#notice:has-text("holds no pictures")');

  await page.goto(`${site.url}editor/`);
  await page.click('#my-sheets .card:has-text("One")');
  await settled(page);
  assert.ok((await saved(page, "pdf")).equals(first));
});

test("the one sheet that an earlier release kept opens with its picture", async (t) => {
  const page = await site.page(t);
  await page.goto(site.url);
  const toml = 'title = "Old"\nsize = 2\nlogo = "logo.png"\n';
  const keepAsBefore = async ([name, kept, bytes]) => {
    localStorage.setItem(name, kept);
    const opening = indexedDB.open(name, 1);
    opening.onupgradeneeded = () =>
      opening.result
        .createObjectStore("files")
        .put(["logo.png", new Uint8Array(bytes).buffer], "logo.png");
    await new Promise((done) => (opening.onsuccess = done));
  };
  const name = `hexsheet ${new URL(site.url).pathname}editor/`;
  await page.evaluate(keepAsBefore, [
    name,
    toml,
    [...readFileSync(`${site.scratch}/logo.png`)],
  ]);
  for (let visit = 0; visit < 2; visit++) {
    await page.goto(`${site.url}editor/index.html`);
    await inGallery(page);
    assert.equal(await mySheets(page).count(), 1);
  }
  await mySheets(page).click();
  await maker.facts(page, "Cells: 4 ");
  assert.deepEqual(
    [await text(page), await page.textContent("#errors")],
    [toml, ""],
  );
});

test("a link of format 1 opens, a damaged one says so, and Customise brings its logo", async (t) => {
  const { hash } = new URL(
    readFileSync(project("tests/fixtures/format-1/link.txt"), "utf8"),
  );
  const page = await site.page(t);
  await page.goto(`${site.url}editor/${hash}`);
  await settled(page);
  assert.equal(await page.inputValue("#key-title"), "Шашки у Пети");
  await page.goto(`${site.url}editor/${hash}%20`);
  await settled(page);
  await page.goto(`${site.url}editor/${hash.slice(0, -9)}`);
  await page.waitForSelector('#start #notice:has-text("link is damaged")');
  await page.goto(`${site.url}sheets/a/`);
  await page.click("text=Customise");
  await maker.facts(page, "Cells: 4 ");
  assert.equal(await page.textContent("#errors"), "");
});

test("a browser that keeps nothing says so", async (t) => {
  const page = await site.page(t);
  await page.addInitScript(() => {
    const refuse = () => {
      throw new DOMException("refused", "SecurityError");
    };
    Storage.prototype.setItem = IDBFactory.prototype.open = refuse;
  });
  await page.goto(`${site.url}editor/${maker.link(BOARD)}`);
  await settled(page);
  await type(page, { title: "A" });
  await page.waitForSelector('#notice:has-text("Save it before you close")');
  // Leaving the page must raise no script error either.
  await reload(page);
});

test("Save gives one zip, which Open and the command line both take", async (t) => {
  const names = Array.from({ length: 14 }, (_, index) => `p${index}.png`);
  const cells = names.map(
    (name, index) => `{ at = "${index + 1}A", picture = "art/${name}" }`,
  );
  const toml = `title = "A"\ncolumns = 14\nrows = 1\nnumbering = "rows"\ncells = [${cells}]`;
  const { buffer } = picture("", "hex");
  // As a browser names a second download.
  const files = names.map((name) => ({
    name: name.replace("p0", "p0 (1)"),
    mimeType: "image/png",
    buffer,
  }));
  const page = await maker.openGallery(site, t);
  await maker.choose(page, "#open-first", [
    maker.csv("a.toml", toml),
    ...files,
  ]);
  await maker.facts(page, "Cells: 14 ");
  const zip = await downloaded(page, () => page.click("#save"));
  assert.equal(zip.name, "A.zip");
  const path = `${site.scratch}/A.zip`;
  writeFileSync(path, zip.bytes);

  const elsewhere = await maker.openGallery(site, t);
  for (let time = 0; time < 2; time++) {
    await maker.choose(elsewhere, "#open-first", path);
    await maker.facts(elsewhere, "Cells: 14 ");
    if (!time) assert.ok((await saved(elsewhere, "pdf")).equals(made([path])));
    await elsewhere.click("#home");
    await inGallery(elsewhere);
  }
  assert.equal(await mySheets(elsewhere).count(), 1);
});
