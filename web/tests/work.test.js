// Drawing on the preview, and losing no work.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import {
  facts,
  made,
  openMaker,
  openSite,
  project,
  saved,
  settled,
  type,
  unfold,
} from "./site.js";

const site = await openSite(
  "[[sheet]]\nname = 'a'\nsize = 2\ndpi = 10\nlogo = 'logo.png'",
);
after(() => site.close());

/** Nine 40 mm cells in the middle of A4: 2D is 10 mm under the page's centre. */
const BOARD =
  "# mine\nsize = 3\ncell = 40 # large\nportrait = true\nruler = false\n";
const text = (page) => page.inputValue("#source");

async function sheet(t, toml, options) {
  const page = await openMaker(site, t, "", options);
  await unfold(page);
  await page.fill("#source", toml);
  await settled(page);
  return page;
}

/** Where a cell of BOARD is in the window. Columns and half rows count from 1. */
async function spot(page, column, row) {
  await page.locator("#preview").scrollIntoViewIfNeeded();
  const { x, y, width } = await page.locator("#preview").boundingBox();
  return [
    x + ((105 + (column - 2) * 20 * Math.sqrt(3)) * width) / 210,
    y + ((148.5 + (row - 3.5) * 20) * width) / 210,
  ];
}

test("a drag paints, in the text, and undo and redo follow it", async (t) => {
  const page = await sheet(t, BOARD);
  await page.selectOption("#tool", "fill");
  await page.mouse.move(...(await spot(page, 1, 1)));
  await page.mouse.down();
  await page.mouse.move(...(await spot(page, 1, 5)));
  await page.mouse.up();
  await settled(page);
  const painted = `${BOARD}\n[[cells]]\nat = "1A..1E"\nfill = "#a9cf8e"\n`;
  assert.equal(await text(page), painted);
  assert.ok((await saved(page, "pdf")).equals(made(["-"], painted)));
  await page.click("#undo");
  assert.equal(await text(page), BOARD);
  await page.keyboard.press("Control+Y");
  assert.equal(await text(page), painted);
});

test("a tap on a phone removes a cell, and another brings it back", async (t) => {
  const page = await sheet(t, BOARD, {
    viewport: { width: 360, height: 740 },
    hasTouch: true,
  });
  await page.selectOption("#tool", "hole");
  for (const cells of [8, 9]) {
    await page.touchscreen.tap(...(await spot(page, 2, 4)));
    await facts(page, `Cells: ${cells} `);
  }
  assert.equal(await text(page), BOARD);
});

test("the keyboard draws, and the cell's address is announced", async (t) => {
  const page = await sheet(t, BOARD);
  await page.selectOption("#tool", "ship");
  await page.focus("#drawing");
  for (const key of ["ArrowDown", "Shift+ArrowDown", "Enter"])
    await page.keyboard.press(key);
  await settled(page);
  assert.deepEqual(
    [await page.textContent("#address"), await text(page)],
    ["1E", `${BOARD}\n[[ship]]\nat = "1C > 1E"\n`],
  );
});

test("a broken text locks the form, and undo brings a map back", async (t) => {
  const page = await sheet(t, 'subtitle = "oops');
  assert.ok(await page.isDisabled("#key-title"));
  await page.fill("#source", 'map = "o o o"\n');
  await settled(page);
  assert.ok(await page.isHidden("#key-shape"));
  await page.click("#gallery [name=grid]");
  assert.doesNotMatch(await text(page), /map/);
  await page.click("#undo");
  assert.equal(await text(page), 'map = "o o o"\n');
});

test("an error is in view on a phone, in Russian, and its button mends it", async (t) => {
  const page = await sheet(t, 'template = "checkers-1"', {
    viewport: { width: 360, height: 740 },
    locale: "ru",
  });
  await type(page, { cell: "45" });
  const box = await page.locator("#errors").boundingBox();
  assert.ok(box.y >= 0 && box.y < 740);
  assert.doesNotMatch(await page.textContent("#errors"), /tile|cell/);
  await page.click(
    `#errors button:has-text("${await page.textContent("[for=key-tile]")}")`,
  );
  await facts(page, "Страниц: 4");
});

test("a fault in a table marks its line, and not the form's field of that name", async (t) => {
  const page = await sheet(
    t,
    'size = 3\n[[cells]]\nat = "1A"\nfill = "bleu"\n',
  );
  assert.match(await page.textContent("#errors"), /^Line 4/);
  assert.equal(await page.getAttribute("#key-fill", "aria-invalid"), "false");
});

test("a map, a key and a picture open, and outlive a closed tab", async (t) => {
  const page = await sheet(t, BOARD);
  for (const [name, cells] of [
    ["marches.txt", 20],
    ["valley.csv", 12],
  ]) {
    await page.setInputFiles("#chooser", project(`examples/maps/${name}`));
    await facts(page, `Cells: ${cells} `);
    assert.ok(
      (await saved(page, "pdf")).equals(
        made([project(`examples/maps/${name}`)]),
      ),
    );
  }
  await page.setInputFiles("#chooser", join(site.scratch, "logo.png"));
  await page.waitForFunction(() =>
    document.querySelector("#source").value.includes('picture = "logo.png"'),
  );
  const pdf = await saved(page, "pdf");
  await page.click("#share");
  await page.waitForSelector('#notice:has-text("holds no pictures") button');
  const next = await page.context().newPage();
  await page.close();
  await next.goto(`${site.url}editor/`);
  await settled(next);
  assert.ok((await saved(next, "pdf")).equals(pdf));
});

test("a class list gives the sheet its names and nothing else, and a workbook opens as a map", async (t) => {
  const page = await sheet(t, 'template = "sea-battle"\nseed = 1\n');
  const text = () => page.inputValue("#source");
  await page.setInputFiles(
    "#class-list",
    project("tests/fixtures/tables/class.xlsx"),
  );
  await page.waitForSelector('#notice:has-text("Read 2 names")');
  assert.match(await text(), /names = \["Иванова Анна", "Ёлкин Пётр"\]\n$/);

  const buffer = Buffer.from("Joan Marsh,Ida Marsh\nPat Lee,Tom Lee");
  await page.setInputFiles("#chooser", {
    name: "class.csv",
    mimeType: "text/csv",
    buffer,
  });
  await page.click('#notice button:has-text("Ida Marsh")');
  await page.waitForSelector('#notice:has-text("Read 2 names from class.csv")');
  assert.match(await text(), /names = \["Ida Marsh", "Tom Lee"\]\n$/);

  const key = project("tests/fixtures/tables/key.ods");
  await page.setInputFiles("#chooser", key);
  await facts(page, "Cells: 4 ");
  assert.ok((await saved(page, "pdf")).equals(made([key])));
});

test("Customise opens a published sheet with its logo", async (t) => {
  const page = await site.page(t);
  await page.goto(`${site.url}sheets/a/`);
  await page.click("text=Customise");
  await facts(page, "Cells: 4 ");
  assert.equal(await page.textContent("#errors"), "");
});

test("a long search shows progress and can be cancelled, and a book has another", async (t) => {
  const page = await sheet(
    t,
    'template = "sea-battle-puzzles"\npuzzles = 2\nsize = 5\n',
  );
  await page.click("#another");
  assert.match(await text(page), /seed = \d+/);
  await page.fill(
    "#source",
    'template = "checkers-puzzles"\npuzzles = 500\nlevel = "hard"\n',
  );
  await page.waitForSelector("#progress progress[max='500']");
  await page.click("#progress button");
  await page.waitForSelector('#notice:has-text("Stopped")');
});

test("unticking Landscape turns the page, and a hexagon gives its columns back", async (t) => {
  const page = await sheet(t, 'template = "sea-battle"\n');
  await page.uncheck("#key-landscape");
  await settled(page);
  const { width, height } = await page.locator("#preview").boundingBox();
  assert.ok(width < height);
  await type(page, { columns: "9" });
  for (const shape of ["hexagon", "rectangle"])
    await page.selectOption("#key-shape", shape);
  await settled(page);
  assert.deepEqual(
    [await page.textContent("#errors"), await page.isVisible("#key-columns")],
    ["", true],
  );
});

test("a drawing stays when its board is narrowed, renamed and widened again", async (t) => {
  const drawn = `columns = 4\nrows = 3\n\n[[cells]]\nat = "1C, 4B"\nfill = "red"\n`;
  const page = await sheet(t, drawn);
  for (const columns of ["3", "abc", "4"]) {
    await page.fill("#key-columns", columns);
    await settled(page);
    assert.equal(
      (await page.textContent("#errors")) !== "",
      columns === "abc",
      columns,
    );
  }
  assert.equal(await text(page), drawn);
  await page.selectOption("#key-lang", "ru");
  await settled(page);
  // Latin C and B look like the Russian letters of other rows.
  assert.match(await text(page), /at = "1В, 4Б"/);
});
