// What comes out of the sheet maker is what comes out of the command line.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import * as maker from "./maker.js";
import { downloaded, made, openSite, project, settled } from "./site.js";

const { facts, saved, text, type } = maker;
const site = await openSite(maker.SMALL_SITE);
after(() => site.close());

test("a changed size downloads as the command line's bytes, and its link brings it back", async (t) => {
  const page = await maker.openStarter(site, t, "sea-battle", { locale: "ru" });
  await type(page, { columns: "8", rows: "9", cell: "12,5 мм" });
  await page.selectOption("#key-paper", "letter");
  await page.check("#key-rules");
  await facts(page, "Страниц: 2");
  assert.match(
    await page.textContent("#facts"),
    /Сота: 12,5 мм.*Сот: 72\s\+\s72/,
  );
  const flags =
    "sea-battle --columns 8 --rows 9 --cell 12.5 --paper letter".split(" ");
  const pdf = made([...flags, "--rules"]);
  assert.ok((await saved(page, "pdf")).equals(pdf));
  assert.ok(
    (await saved(page, "svg")).equals(made([...flags, "--format", "svg"])),
  );
  assert.ok(made(["-"], await saved(page, "save")).equals(pdf));

  const elsewhere = await site.page(t);
  await maker.shared(page);
  await elsewhere.goto(page.url());
  await settled(elsewhere);
  assert.equal(await elsewhere.inputValue("#key-cell"), "12,5 мм");
  assert.ok((await saved(elsewhere, "pdf")).equals(pdf));
});

test("code in a text fetches the monospace font, and is the command line's", async (t) => {
  const toml =
    "size = 3\nrules = true\nsection = [{ text = 'Roll `2d6` :game_die:' }]";
  const page = await maker.openSheet(site, t, toml);
  assert.ok((await saved(page, "pdf")).equals(made(["-"], toml)));
});

const WARGAME = new URL(
  "../../examples/wargame/mill-ford.toml",
  import.meta.url,
).pathname;

test("each sheet of the gallery has its picture, and is the command line's", async (t) => {
  const page = await maker.openGallery(site, t);
  const pdfs = new Set();
  for (const card of await page.locator("#gallery .card").all()) {
    await card.scrollIntoViewIfNeeded();
    await card.locator("img").evaluate((picture) => picture.decode());
    await card.click();
    if (/puzzles/.test(await card.getAttribute("name")))
      await type(page, { puzzles: "2" });
    const pdf = await saved(page, "pdf");
    // The wargame names files that lie beside it.
    const wanted =
      (await card.getAttribute("name")) === "mill-ford"
        ? made([WARGAME, "--lang", "en"])
        : made(["-"], await text(page));
    assert.ok(pdf.equals(wanted), await card.textContent());
    assert.equal(await page.textContent("#warnings"), "");
    pdfs.add(pdf.toString("base64"));
    await page.click("#home");
  }
  assert.equal(pdfs.size, 17);
});

/** The share of the page's pixels in which the preview is far from the command line's PNG. */
async function unlikeness(page, png) {
  return page.$eval(
    "#preview",
    async (canvas, base64) => {
      const wanted = new Image();
      wanted.src = `data:image/png;base64,${base64}`;
      await wanted.decode();
      const {
        a: scale,
        e: x,
        f: y,
      } = document
        .querySelector("#on-page")
        .transform.baseVal.consolidate().matrix;
      const [width, height] = [wanted.width, wanted.height].map(
        (pixels) => (pixels / 200) * 25.4 * scale,
      );
      const other = new OffscreenCanvas(canvas.width, canvas.height).getContext(
        "2d",
      );
      other.imageSmoothingQuality = "high";
      other.drawImage(wanted, x, y, width, height);
      const [a, b] = [canvas.getContext("2d"), other].map(
        (each) => each.getImageData(x + 2, y + 2, width - 4, height - 4).data,
      );
      return (
        a.filter((level, index) => Math.abs(level - b[index]) > 90).length /
        a.length
      );
    },
    png.toString("base64"),
  );
}

test("the preview is the printed page: after strokes, turned, clipped and with a picture", async (t) => {
  const page = await maker.openStarter(site, t, "crawl");
  const isTrue = async (file) => {
    const png = made(
      [file, "--format", "png", "--dpi", "200", "--pages", "1"],
      await text(page),
    );
    const share = await unlikeness(page, png);
    assert.ok(share < 0.0005, `${share} of ${await text(page)}`);
  };
  await maker.take(page, "brush", "Black");
  await maker.draw(page, [
    [2, 4],
    [2, 10],
  ]);
  await maker.take(page, "eraser");
  await maker.draw(page, [[6, 6]]);
  await isTrue("-");
  for (const toml of [
    'template = "sea-battle"\nper-page = 2',
    'template = "checkers-1"\ncell = 45\ntile = true',
  ]) {
    await maker.setText(page, toml);
    await isTrue("-");
  }

  // As Notepad saves it.
  const [sheet, logo] = ["остров.toml", "logo.png"].map((name) =>
    join(site.scratch, name),
  );
  const island = readFileSync(project("examples/island.toml"), "utf8");
  writeFileSync(
    sheet,
    Buffer.from(`\ufeffpicture = "logo.png"\r\n${island}`, "utf16le"),
  );
  await maker.choose(page, "#open", [sheet, logo]);
  await facts(page, "Cells: 18 ");
  await settled(page);
  await isTrue(sheet);
  const { name, bytes } = await downloaded(page, () => page.click("#pdf"));
  assert.ok(name === "Остров.pdf" && bytes.equals(made([sheet])));
});

test("other tools' maps open", async (t) => {
  const page = await maker.openSheet(site, t, "size = 2");
  for (const [path, cells] of [
    ["examples/maps/valley.csv", 12],
    ["tests/fixtures/tables/key.ods", 4],
  ]) {
    await maker.choose(page, "#open", project(path));
    await maker.accept(page);
    await facts(page, `Cells: ${cells} `);
    assert.ok((await saved(page, "pdf")).equals(made([project(path)])));
  }
});

test("two taps give one file, and a download waits its turn", async (t) => {
  const toml = 'title = "A"\nsize = 3\ndpi = 100';
  const page = await maker.openSheet(site, t, toml);
  const files = [];
  page.on("download", (file) => files.push(file));
  const last = page.waitForEvent(
    "download",
    (file) => file.suggestedFilename() === "A.svg",
  );
  await page.dblclick("#save");
  await page.click("#png");
  await page.dblclick("#pdf");
  await page.click("#svg");
  await last;
  assert.deepEqual(
    files.map((file) => file.suggestedFilename()),
    ["A.toml", "A.png", "A.pdf", "A.svg"],
  );
  assert.ok(
    readFileSync(await files[1].path()).equals(
      made(["-", "--format", "png"], toml),
    ),
  );
});

test("Print gives every page at true size, and the browser's own command says to use it", async (t) => {
  const page = await maker.openSheet(
    site,
    t,
    'template = "sea-battle"\nrules = true',
  );
  await page.emulateMedia({ media: "print" });
  assert.match(
    await page.innerText("body"),
    /^To print every page.*press Print/,
  );
  await page.emulateMedia({ media: null });
  await page.evaluate(
    () => (window.print = () => (document.body.dataset.printed = "yes")),
  );
  await page.keyboard.press("Control+p");
  await page.waitForSelector("body[data-printed]", { state: "attached" });
  const pdf = (await page.pdf({ preferCSSPageSize: true })).toString("latin1");
  const sizes = [...pdf.matchAll(/MediaBox \[0 0 (\S+) (\S+)\]/g)].map((box) =>
    box
      .slice(1)
      .map((points) => Math.round((points * 25.4) / 72))
      .join(" × "),
  );
  assert.deepEqual(sizes, ["297 × 210", "297 × 210"]);
  await page.emulateMedia({ media: "print" });
  const { width } = await page.locator("#paper img").first().boundingBox();
  assert.ok(Math.abs((width * 25.4) / 96 - 297) < 0.01);
});
