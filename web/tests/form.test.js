// The form, the messages and the text.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import * as maker from "./maker.js";
import { downloaded, openSite, settled } from "./site.js";

const { PHONE, facts, setText, text, type, unfold } = maker;
const site = await openSite(maker.SMALL_SITE);
after(() => site.close());

/** Of a language, formats, papers and presses: Russian writes them in Latin letters too. */
const PROPER_NAMES =
  /^(English|PDF|SVG|PNG|SRA|letter|legal|tabloid|ledger|Ridero|Amazon|KDP)$/i;
const open = (t, toml, options) => maker.openSheet(site, t, toml, options);

test("an error stands once, its likeliest remedy is first and in view, and each does what it says", async (t) => {
  const page = await open(t, 'template = "checkers-1"\n', {
    ...PHONE,
    locale: "ru",
  });
  await type(page, { cell: "45" });
  await page.click("#pdf");
  await page.waitForSelector("#hint:not(:empty)");
  assert.equal(await page.locator(".messages li").count(), 1);
  assert.doesNotMatch(await page.textContent("#errors"), /[a-z]/);
  const first = page.locator("#errors button").first();
  const [button, room] = [
    await first.boundingBox(),
    await page.locator("#messages").boundingBox(),
  ];
  assert.ok(button.y + button.height <= room.y + room.height);
  assert.match(await first.textContent(), /Разбить на несколько страниц/);

  const paper = page.locator('#errors button:has-text("бумагу")');
  const name = (await paper.textContent()).split(" ").at(-1);
  await paper.click();
  await settled(page);
  assert.equal(await page.inputValue("#key-paper"), name.toLowerCase());
  await page.click("#undo");
  await first.click();
  await facts(page, "Страниц: 4");
});

test("warnings do not cover the pager, and can be closed", async (t) => {
  const toml =
    "size = 5\ncell = 60\ntile = true\nline-width = 0.05\nlegend = true\n";
  const page = await open(t, toml, PHONE);
  assert.equal(await page.locator("#warnings li").count(), 2);
  await page.tap("#next");
  await settled(page);
  assert.match(await page.inputValue("#place"), /^2 \//);
  for (const left of [1, 0]) {
    await page.locator('#warnings [aria-label="Close"]').first().tap();
    await page.tap("#next");
    await settled(page);
    assert.equal(await page.locator("#warnings li").count(), left);
  }
});

test("only those who open the text are told a line, and it is marked and shown in the editor", async (t) => {
  const toml = `size = 3\n${"# a note\n".repeat(80)}[[cells]]\nat = "1A"\nfill = "bleu"\n`;
  const page = await site.page(t);
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await page.goto(`${site.url}editor/${maker.link(toml)}`);
  await settled(page);
  assert.doesNotMatch(await page.textContent("#errors"), /Line|`/);
  assert.equal(await page.getAttribute("#key-fill", "aria-invalid"), "false");
  assert.ok(!fetched.some((url) => /text-editor|full|fonts/.test(url)));
  await page.click("#errors button");
  const marked = page.locator(".cm-activeLine .cm-lintRange-error");
  await marked.first().waitFor();
  assert.equal((await marked.allTextContents()).join(""), 'fill = "bleu"');
  const { y } = await marked.first().boundingBox();
  assert.ok(y > 0 && y < 800);
  assert.match(await page.textContent("#errors"), /^Line 84/);
  await page.keyboard.type("# ");
  await facts(page, "Cells: 9 ");
});

test("a fleet, labels, letters, colours and margins are controls, with no English on a Russian form", async (t) => {
  const page = await maker.openStarter(site, t, "sea-battle", { locale: "ru" });
  await unfold(page);
  await page.click('[aria-label="Корабли длиной 5: больше"]');
  await page.click('[aria-label="Корабли длиной 1: меньше"]');
  await page.locator("#key-labels input").first().uncheck();
  await page.selectOption("#key-letters", "russian-short");
  await page.selectOption("#key-fill", "1");
  await page.click('.is-line-color [aria-label="Синий"]');
  await page.locator("#key-margin input").first().fill("9");
  await page.selectOption("#key-per-page", "4");
  await type(page, { sheets: "24" });
  await facts(page, "Страниц: 6 · Листов: 24");
  const wanted = [
    "fleet = [5,4,3,3,2,2,2,1,1,1]",
    'labels = "bottom"',
    'letters = "russian-short"',
    'fill = ["#fbf0dc"]',
    'line-color = "#3f86c4"',
    'margin = ["9","9","9","9"]',
    "per-page = 4",
    "sheets = 24",
  ];
  assert.deepEqual((await text(page)).trim().split("\n").slice(3), wanted);

  for (const name of ["crawl", "island", "wargame", "checkers-puzzles"]) {
    await page.click("#home");
    await maker.pick(page, name);
    if (name !== "checkers-puzzles")
      assert.doesNotMatch(await text(page), /(name|text|title) = "/);
    const shown = await page.$eval("#maker", (root) => {
      const boxes = [
        ...root.querySelectorAll(
          "#short input[type=text], #groups input[type=text]",
        ),
      ].filter((box) => box.checkVisibility());
      return [
        root.innerText,
        ...boxes.map((box) => `${box.value} ${box.placeholder} ${box.title}`),
      ].join(" ");
    });
    const foreign = shown
      .match(/[a-z]{3,}/gi)
      .filter((word) => !PROPER_NAMES.test(word));
    assert.deepEqual(foreign, [], name);
  }
});

test("unticking Landscape turns the page, and a hexagon gives its columns back", async (t) => {
  const page = await open(t, 'template = "sea-battle"\ncolumns = 9\n');
  await unfold(page);
  await page.uncheck("#key-landscape");
  for (const [shape, cells] of [
    ["hexagon", 61],
    ["rectangle", 90],
  ]) {
    await page.selectOption("#key-shape", shape);
    await facts(page, `Cells: ${cells}`);
  }
  assert.equal(
    await text(page),
    'template = "sea-battle"\nportrait = true\ncolumns = 9\n',
  );
});

test("a long search shows progress, and Stop leaves no old error", async (t) => {
  const page = await open(
    t,
    'template = "sea-battle-puzzles"\npuzzles = 2\nsize = 5\n',
  );
  await unfold(page);
  await page.click("#another");
  assert.match(await text(page), /seed = \d+/);
  await setText(page, "colums = 3");
  await page.$eval("#source", (box) => {
    box.value =
      'template = "checkers-puzzles"\npuzzles = 500\nlevel = "hard"\n';
    box.dispatchEvent(new Event("input"));
  });
  await page.waitForSelector("#progress progress[max='500']");
  await page.click("#progress button");
  await page.waitForSelector('#notice:has-text("Stopped")');
  await settled(page);
  assert.equal(await page.textContent("#errors"), "");
});

test("a huge board is laid out away from the page, and gives way to the next", async (t) => {
  const page = await open(t, "size = 2");
  // The answer to this cannot have come yet when the page runs its next task.
  const isBusy = await page.$eval("#source", async (box) => {
    box.value = "size = 700\npaper = 'a0'\nlabels = 'inside'";
    box.dispatchEvent(new Event("input"));
    await new Promise((next) => setTimeout(next));
    return document.querySelector("#stage").ariaBusy;
  });
  assert.equal(isBusy, "true");
  await setText(page, "size = 3");
  await facts(page, "Cells: 9 ");
});

test("hostile text in any box stays text", async (t) => {
  const sheet = 'size = 2\nlabels = "left"\ntile = true';
  const page = await open(t, sheet);
  await unfold(page);
  const hostile = `"'></svg><img id=bad src=x onerror=alert(1)>&\\ ../`;
  const boxes = await page
    .locator(".row :is(input[type=text], textarea):visible")
    .elementHandles();
  assert.ok(boxes.length > 25);
  for (const box of boxes) {
    await box.evaluate((each, value) => {
      each.value = value;
      for (const name of ["input", "change"])
        each.dispatchEvent(new Event(name));
    }, hostile);
    await settled(page);
    await setText(page, sheet);
  }
  await setText(page, hostile);
  await setText(
    page,
    `size = 2\n[[cells]]\nat = "1A"\nfill = "red"\nname = ${JSON.stringify(hostile)}`,
  );
  await type(page, { title: hostile });
  await maker.take(page, "brush", hostile);
  await maker.take(page, "settings");
  const { name, bytes } = await downloaded(page, () => page.click("#svg"));
  assert.match(name, /^[\w-]+\.svg$/);
  const titleOf = (svg) =>
    new DOMParser().parseFromString(svg, "image/svg+xml").querySelector("title")
      .textContent;
  assert.equal(await page.evaluate(titleOf, String(bytes)), hostile);
  await page.click("#home");
  await page.waitForSelector('#my-sheets strong:has-text("onerror")');
  assert.equal(await page.locator("#bad").count(), 0);
});

test("a file that is no sheet says so, and the open sheet stays", async (t) => {
  const page = await open(t, "size = 2");
  for (const [name, contents, words] of [
    ["a.pdf", "%PDF-1.7\0\x01\x02", "is not a sheet"],
    ["a.zip", "PK", "is damaged"],
  ]) {
    await maker.choose(page, "#open", {
      name,
      mimeType: "",
      buffer: Buffer.from(contents),
    });
    await page.waitForSelector(
      `#notice:has-text("${name}"):has-text("${words}")`,
    );
  }
  assert.equal(await text(page), "size = 2");
});

test("a message moves no control, and a value that is refused blocks Download", async (t) => {
  for (const viewport of [PHONE.viewport, { width: 320, height: 500 }]) {
    const page = await open(t, 'template = "sea-battle"\ncolumns = 5\n', {
      ...PHONE,
      viewport,
    });
    const fewer = page.locator('[aria-label="Rows: fewer"]');
    await fewer.scrollIntoViewIfNeeded();
    const { x, y } = await fewer.boundingBox();
    for (let tap = 0; tap < 5; tap++) {
      await page.touchscreen.tap(x + 20, y + 20);
      await settled(page);
    }
    assert.match(await page.textContent("#errors"), /fleet/);
    assert.equal(
      await text(page),
      'template = "sea-battle"\ncolumns = 5\nrows = 5\n',
    );
    if (viewport.height === 500)
      assert.ok((await page.locator("#panels").boundingBox()).height >= 250);
  }
  const page = await open(t, 'template = "checkers-1"\n');
  page.on("download", () => assert.fail("the old board was downloaded"));
  await page.fill("#key-cell", "45 милиметров");
  await page.click("#pdf");
  await page.waitForSelector('#hint:has-text("cannot be made")');
});

test("a name goes on the Player line with no fleet, and clearing it leaves no trace", async (t) => {
  const start = 'template = "sea-battle"\n';
  const page = await open(t, start);
  await unfold(page);
  await type(page, { names: "Ida" });
  assert.equal(await text(page), `${start}names = ["Ida"]\n`);
  await type(page, { names: "" });
  assert.equal(await text(page), start);
  await page.focus("#desk");
  await setText(page, "");
  assert.ok(await page.isHidden('summary:has-text("For a class")'));
});

test("other puzzles are shown, have a file name of their own, and any page is one choice away", async (t) => {
  const page = await open(
    t,
    'template = "sea-battle-puzzles"\nlang = "en"\npuzzles = 2\nsize = 5\n',
  );
  await page.click("#another");
  await settled(page);
  assert.notEqual(await page.$eval("#place", (menu) => menu.selectedIndex), 0);
  const { name } = await downloaded(page, () => page.click("#pdf"));
  assert.ok(name.endsWith(`-${await page.inputValue("#key-seed")}.pdf`), name);
  await page.selectOption("#place", { index: 1 });
  assert.match(
    (await downloaded(page, () => page.click("#svg"))).name,
    /-2\.svg$/,
  );
});
