// What is typed about a thing is a draft until it is done, and a stroke never locks the tools.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import * as maker from "./maker.js";
import { openSite, settled } from "./site.js";

const { draw, facts, take, text } = maker;
const site = await openSite(maker.SMALL_SITE);
after(() => site.close());

const MAP = `size = 5
legend = true
[[cells]]
at = "1A"
symbol = "hills"
name = "Hills"
[[cells]]
at = "3A"
symbol = "forest"
name = "Forest"
[[cells]]
at = "5A"
description = "A well"
[[path]]
at = "1E > 1I"
name = "River"
[[path]]
at = "3E > 3I"
name = "Road"
`;

async function select(page, cell) {
  await take(page, "select");
  await draw(page, [cell]);
}

async function retype(page, box, words) {
  await page.fill(box, "");
  await settled(page);
  await page.keyboard.type(words);
}

test("a box is applied once, to the thing that it was opened on", async (t) => {
  const page = await maker.openSheet(site, t, MAP);
  await select(page, [0, 0]);
  await retype(page, "#thing-name", "Forest hills");
  assert.equal(await text(page), MAP);
  await page.keyboard.press("Enter");
  assert.equal(await text(page), MAP.replace('"Hills"', '"Forest hills"'));
  await page.click("#undo");
  assert.equal(await text(page), MAP);

  // A tap on the road, and one on an empty cell.
  for (const [width, cell] of [
    ["2", [2, 6]],
    ["3", [4, 6]],
  ]) {
    await select(page, [0, 6]);
    await page.fill("#thing-width", width);
    await draw(page, [cell]);
    assert.equal(
      await text(page),
      MAP.replace('"River"\n', `"River"\nwidth = ${width}\n`),
    );
  }
});

test("an emptied box deletes nothing, and a draft outlives a reload", async (t) => {
  const page = await maker.openSheet(site, t, MAP);
  await select(page, [4, 0]);
  await page.fill("#thing-description", "");
  await page.keyboard.press("Tab");
  await settled(page);
  assert.deepEqual(
    [await text(page), await page.inputValue("#thing-description")],
    [MAP, "A well"],
  );
  await retype(page, "#thing-description", "A stair");
  await page.reload();
  await settled(page);
  assert.equal(await text(page), MAP.replace("A well", "A stair"));
});

test("words that cannot be printed stay in their box, with the reason beside it", async (t) => {
  const page = await maker.openSheet(site, t, MAP);
  await take(page, "text");
  await draw(page, [[4, 4]]);
  await page.keyboard.type("Old 東");
  await page.keyboard.press("Enter");
  await page.waitForSelector('.refusal:has-text("has no character")');
  await settled(page);
  await page.keyboard.type("be");
  assert.deepEqual(
    [
      await page.inputValue("#words"),
      await text(page),
      await page.textContent("#errors"),
    ],
    ["Old 東be", MAP, ""],
  );
  await page.fill("#words", "Old Bay");
  await take(page, "brush");
  assert.match(await text(page), /at = "5E"\ntext = "Old Bay"/);
});

test("a stroke keeps the size of hex paper, and one that would spoil the sheet is taken back", async (t) => {
  const page = await maker.openSheet(site, t, "format = 1\n");
  for (const [toml, size] of [
    ["", 10],
    ["cell = 25\n", 25],
  ]) {
    await maker.setText(page, toml);
    await take(page, "brush", "Forest");
    await draw(page, [[0, 0]]);
    assert.match(await text(page), /forest/);
    await facts(page, `Cell: ${size} mm`);
    assert.equal(await page.textContent("#errors"), "");
  }
  const tight =
    'template = "sea-battle"\ncolumns = 1\nrows = 3\nfleet = [3]\nkey = "none"\n';
  await maker.setText(page, tight);
  await take(page, "hole");
  await draw(page, [[0, 2]]);
  await page.waitForSelector("#hint:not(:empty)");
  await settled(page);
  assert.deepEqual(
    [await text(page), await page.textContent("#errors")],
    [tight, ""],
  );
});
