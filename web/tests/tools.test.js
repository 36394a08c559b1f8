// Each tool, by mouse, touch and keyboard. A cell is given by its two lines: 1A is [0, 0], 2B [1, 1].
import assert from "node:assert/strict";
import { after, test } from "node:test";
import * as maker from "./maker.js";
import { made, openSite, project, settled } from "./site.js";

const { DESKTOP, PHONE, draw, setText, take, text } = maker;
const site = await openSite(maker.SMALL_SITE);
after(() => site.close());

const BOARD = "# mine\ncolumns = 10\nrows = 6\n";
const open = (t, toml, options) => maker.openSheet(site, t, toml, options);
/** The `at` of each table that has `words` in it. */
const cellsOf = async (page, words) =>
  (await text(page))
    .split("\n[[")
    .filter((table) => table.includes(words))
    .map((table) => table.match(/^at = "(.*)"/m)?.[1]);

for (const [hand, options] of [
  ["mouse", DESKTOP],
  ["finger", PHONE],
])
  test(`an island with a legend is drawn by ${hand}, with every tool for maps`, async (t) => {
    const page = await open(t, BOARD, options);
    const toolbar = await page.locator("#toolbar").boundingBox();
    const desk = await page.locator("#desk").boundingBox();

    // The first and the third stretch run along the cells' sides, and must leave no gap.
    await take(page, "brush", "Coast");
    await draw(page, [
      [2, 2],
      [6, 2],
      [6, 8],
      [2, 8],
      [2, 2],
    ]);
    await take(page, "bucket", "Forest");
    await draw(page, [[4, 4]]);
    await take(page, "bucket", "Water");
    await draw(page, [[0, 0]]);
    assert.match((await cellsOf(page, '"forest"'))[0], /^([456][D-H]\W*)+$/);
    assert.match(
      (await cellsOf(page, '"water"'))[0],
      /^1A\.\.1K, 2B\.\.2L, .*10B\.\.10L$/,
    );
    assert.match(await text(page), /legend = true/);

    await take(page, "places", "Town");
    await draw(page, [[4, 4]]);
    await take(page, "text");
    await draw(page, [[4, 4]]);
    await page.keyboard.type("Bay\n");
    assert.deepEqual(await cellsOf(page, '"Bay"'), ["5E"]);
    await page.fill("#words", "Солнечногорск");
    await page.keyboard.press("Enter");
    await settled(page);
    assert.deepEqual(await cellsOf(page, "Солнечногорск"), ["5E"]);
    assert.equal(await page.textContent("#warnings"), "");

    await take(page, "lines", "River");
    await draw(page, [
      [6, 2],
      [6, 8],
    ]);
    await take(page, "lines", "Border");
    await draw(page, [
      [0, 0],
      [0, 2],
    ]);
    await take(page, "lines", "Wall");
    await draw(page, [[8, 0.8]]);
    await draw(page, [
      [8.33, 1],
      [8.67, 2],
      [8.33, 3],
    ]);
    assert.deepEqual(await cellsOf(page, "River"), ["7C > 7E > 7G > 7I"]);
    assert.deepEqual(await cellsOf(page, "Border"), ["1A, 1C"]);
    assert.deepEqual(await cellsOf(page, "Wall"), [
      "9A:bottom, 9C:top-right, 9C:bottom-right",
    ]);

    const coast = await cellsOf(page, '"coast"');
    await take(page, "eraser");
    await draw(page, [[6, 8]]);
    await draw(page, [[8, 1]]);
    assert.deepEqual(await cellsOf(page, "River"), [
      "7C > 7E > 7G > 7G:bottom",
    ]);
    assert.deepEqual(await cellsOf(page, "Wall"), [
      "9C:top-right, 9C:bottom-right",
    ]);
    assert.deepEqual(await cellsOf(page, '"coast"'), coast);
    await take(page, "eraser", "Land and colour");
    await draw(page, [
      [6, 4],
      [6, 6],
    ]);
    assert.doesNotMatch((await cellsOf(page, '"coast"'))[0], /7[EG]/);
    assert.equal((await cellsOf(page, "River")).length, 1);

    await take(page, "eyedropper");
    await draw(page, [[4, 6]]);
    assert.equal(
      await page.getAttribute("#tool-brush", "aria-pressed"),
      "true",
    );
    await draw(page, [[9, 11]]);
    assert.match((await cellsOf(page, '"forest"'))[0], /10L$/);

    await take(page, "select");
    await draw(page, [
      [4, 4],
      [4, 6],
    ]);
    assert.deepEqual(
      [await cellsOf(page, '"town"'), await cellsOf(page, "Солнечногорск")],
      [["5G"], ["5G"]],
    );
    await page.fill("#thing-name", "Capital");
    await page.click('#palette [aria-label="Red"]');
    await settled(page);
    assert.match(
      await text(page),
      /name = "Capital"\nplace = "town"\ncolor = "#c62828"/,
    );
    await page.click("#delete");
    assert.doesNotMatch(await text(page), /town|Солнечногорск/);

    const whole = await text(page);
    await take(page, "hole");
    for (const cells of [59, 60]) {
      await draw(page, [[1, 11]]);
      await maker.facts(page, `Cells: ${cells} `);
    }
    assert.equal(await text(page), whole);
    assert.ok(
      whole.startsWith("# mine\n") &&
        (await maker.saved(page, "pdf")).equals(made(["-"], whole)),
    );
    assert.deepEqual(await page.locator("#toolbar").boundingBox(), toolbar);
    assert.deepEqual(await page.locator("#desk").boundingBox(), desk);
  });

test("a sea battle in progress, and a checkers position with an arrow", async (t) => {
  const page = await maker.openStarter(site, t, "sea-battle", PHONE);
  await take(page, "ships", "Ship of 3 cells");
  await draw(page, [[0, 0]]);
  await draw(page, [
    [4, 4],
    [5, 5],
  ]);
  await take(page, "pieces", "Cross");
  await draw(page, [[0, 2]]);
  await take(page, "pieces", "Dot");
  await draw(page, [[8, 4]], 1);
  assert.deepEqual(await cellsOf(page, "ship]]"), ["1A > 1E", "5E > 6F"]);
  assert.match(
    await text(page),
    /My ships[^]*"1C"\nmark = "cross"[^]*My shots[^]*"9E"\nmark = "dot"/,
  );
  await take(page, "ships", "Ship of 1 cell");
  await draw(page, [[1, 1]]);
  assert.match(await page.textContent("#warnings"), /touch/);
  assert.doesNotMatch(await page.textContent("#warnings"), /wrong|Line/);

  await setText(page, 'template = "checkers-1"\nlang = "en"\n');
  await take(page, "pieces", "Light king");
  await draw(page, [[0, 0]]);
  await take(page, "lines", "Arrow");
  await draw(page, [
    [0, 0],
    [0, 4],
    [2, 6],
  ]);
  assert.deepEqual(
    [await cellsOf(page, "light-king"), await cellsOf(page, "jumps")],
    [["1A"], ["1A > 1E > 3G"]],
  );
});

test("whatever an example shows can be erased, and the eraser says when there is nothing", async (t) => {
  const page = await maker.openGallery(site, t);
  for (const [name, cell] of [
    ["island", [3, 1]],
    ["hexdame", [4, 0]],
    ["captures", [1, 11]],
    ["wargame", [5.5, 0.5]],
  ]) {
    await maker.pick(page, name);
    const before = await text(page);
    await take(page, "eraser");
    await draw(page, [cell]);
    assert.notEqual(await text(page), before, name);
    assert.equal(
      await page.textContent("#messages").then((all) => all.trim()),
      "",
      name,
    );
    await page.click("#home");
  }
  await maker.pick(page, "blank");
  await take(page, "eraser");
  await draw(page, [[0, 0]]);
  assert.match(await page.textContent("#hint"), /nothing to erase/);
});

test("an imported map's own inks are in the palette, and its things can be selected", async (t) => {
  const page = await open(t, BOARD);
  await maker.choose(page, "#open", project("examples/maps/marches.txt"));
  await maker.facts(page, "Cells: 20 ");
  const widths = async () => new Set((await text(page)).match(/^width = .*/gm));
  const [before, roads] = [
    await widths(),
    (await cellsOf(page, "#6b4a2b")).length,
  ];
  await take(page, "lines");
  await page.waitForSelector('#palette h3:has-text("On this sheet")');
  await take(page, "lines", "Road");
  await draw(page, [
    [0, 0],
    [0, 4],
  ]);
  const table = (await text(page)).split("\n[[path]]").at(-1);
  assert.ok(before.has(table.match(/^width = .*/m)?.[0]), table);
  assert.equal((await cellsOf(page, "#6b4a2b")).length, roads + 1);
  await take(page, "select");
  await draw(page, [[0, 2]]);
  await page.locator("#palette .inks button").getByText("road").first().click();
  await page.keyboard.press("Delete");
  assert.equal((await cellsOf(page, "#6b4a2b")).length, roads);
});

test("the keyboard draws, moves and erases, and each cell is announced", async (t) => {
  const page = await open(t, BOARD);
  const press = async (keys) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
    await settled(page);
  };
  await page.focus("#desk");
  await press("s ArrowDown Shift+ArrowDown Enter");
  assert.equal(await text(page), `${BOARD}\n[[ship]]\nat = "1C > 1E"\n`);
  await press("v Shift+ArrowRight Shift+ArrowRight Enter");
  assert.deepEqual(await cellsOf(page, "ship]]"), ["3C > 3E"]);
  await press("ArrowUp");
  assert.equal(await page.textContent("#address"), "3C, Ship");
  await press("e Enter");
  assert.equal(await text(page), BOARD);
});

test("Ctrl+Z goes by the letter on the key, and is left to a box that is typed in", async (t) => {
  const page = await open(t, BOARD);
  await take(page, "brush", "Forest");
  await draw(page, [[0, 0]]);
  const forest = await text(page);
  const press = (key, code) =>
    page.dispatchEvent("#desk", "keydown", {
      key,
      code,
      ctrlKey: true,
      bubbles: true,
    });
  // A German keyboard's Z and Y, a French one's Z, and a Russian one's Y.
  for (const [key, code, wanted] of [
    ["z", "KeyY", BOARD],
    ["y", "KeyZ", forest],
    ["z", "KeyW", BOARD],
    ["н", "KeyY", forest],
  ]) {
    await press(key, code);
    assert.equal(await text(page), wanted, key);
  }
  await take(page, "settings");
  await page.locator("#key-title").press("a");
  await page.keyboard.press("Control+z");
  await settled(page);
  assert.deepEqual(
    [await page.inputValue("#key-title"), await text(page)],
    ["", forest],
  );

  await page.click("#open-text");
  await page.click(".cm-content");
  await page.keyboard.press("Control+End");
  await page.keyboard.type("# note");
  await page.keyboard.press("Control+z");
  assert.equal(await text(page), forest);
});

test("the cell under the pointer lights up, just where the page has it", async (t) => {
  // Nine 40 mm cells in the middle of A4: 2D is 10 mm under the page's centre.
  const page = await open(
    t,
    "size = 3\ncell = 40\nportrait = true\nruler = false\n",
  );
  await take(page, "brush");
  const [[x, y]] = await maker.inWindow(page, [[105, 158.5]]);
  await page.mouse.move(x + 9, y + 9);
  const box = await page.$eval("#cursor", (path) => {
    const { x, y, width, height } = path.getBBox();
    return { x, y, width, height };
  });
  assert.deepEqual(
    [box.x + box.width / 2, box.height].map(Math.round),
    [105, 40],
  );
  assert.ok(Math.abs(box.y - 138.5) < 0.6, String(box.y));
  await page.mouse.click(x, y);
  assert.deepEqual(await cellsOf(page, "water"), ["2D"]);
});

test("two fingers pan and zoom with a tool in hand, a scroll pans, and another sheet is shown whole", async (t) => {
  const page = await maker.openStarter(site, t, "blank", PHONE);
  const before = await text(page);
  const corners = () =>
    maker.inWindow(page, [
      [0, 0],
      [100, 0],
    ]);
  const [[left, top], [right]] = await corners();
  await maker.fingers(page, [
    [
      [170, 200],
      [220, 200],
    ],
    [
      [120, 200],
      [270, 200],
    ],
  ]);
  const zoomed = await corners();
  assert.ok(
    Math.abs((zoomed[1][0] - zoomed[0][0]) / (right - left) - 3) < 0.05,
  );
  await maker.fingers(page, [
    [
      [170, 200],
      [220, 200],
    ],
    [
      [190, 210],
      [240, 210],
    ],
    [
      [210, 220],
      [260, 220],
    ],
  ]);
  const panned = await corners();
  assert.ok(
    Math.abs(panned[0][0] - zoomed[0][0] - 40) < 2 &&
      Math.abs(panned[0][1] - zoomed[0][1] - 20) < 2,
    String(panned),
  );
  await page.dispatchEvent("#desk", "wheel", { deltaX: 30 });
  assert.deepEqual(
    (await corners()).map(([x]) => Math.round(x + 30)),
    panned.map(([x]) => Math.round(x)),
  );
  assert.equal(await text(page), before);
  await page.click("#home");
  await maker.pick(page, "sea-battle");
  assert.deepEqual(
    (await corners())[0].map(Math.round),
    [left, top].map(Math.round),
  );
});

test("a board of 200 × 200 is drawn on, and is sharp from close by", async (t) => {
  const page = await open(
    t,
    "size = 200\npaper = 'a0'\nnumbering = 'wargame'\n",
  );
  await take(page, "brush", "Black");
  for (let step = 0; step < 10; step++) await page.keyboard.press("+");
  await draw(page, [[100, 200]]);
  assert.deepEqual(await cellsOf(page, "#333333"), ["101101"]);
  const [[x, y]] = await maker.spots(page, [[100, 200]]);
  // From the black cell's middle down to its white neighbour's, few pixels are neither.
  const greys = await page.$eval(
    "#preview",
    (canvas, [atX, atY]) => {
      const frame = canvas.getBoundingClientRect();
      const { data } = canvas
        .getContext("2d")
        .getImageData(atX - frame.x, atY - frame.y, 1, 120);
      return [...data.filter((_, index) => index % 4 === 0)];
    },
    [x, y],
  );
  assert.deepEqual([greys[0], greys.at(-1)], [0x33, 255]);
  assert.ok(new Set(greys).size <= 6, String(greys));
});

test("a wall is unbroken, whichever way the hand goes", async (t) => {
  const page = await open(t, BOARD);
  await take(page, "lines", "Wall");
  for (const way of [
    [
      [1, 4.3],
      [8, 4.3],
    ],
    [
      [4.1, 1],
      [4.1, 9],
    ],
  ]) {
    await draw(page, way);
    await take(page, "select");
    await draw(page, [way[0][0] === 1 ? [4, 5] : [4.5, 4.5]]);
    await page.keyboard.press("Delete");
    assert.equal(await text(page), BOARD);
    await take(page, "lines");
  }
});

test("the referee hides a place, explores some cells and describes one", async (t) => {
  const castle = 'cells = [{ at = "3C", place = "castle", text = "Lair" }]\n';
  const page = await open(t, BOARD + castle, PHONE);
  await take(page, "secrets");
  await draw(page, [[2, 2]]);
  assert.deepEqual(await cellsOf(page, "secret = true"), ["3C", "3C"]);
  await take(page, "secrets", "Explored");
  await draw(page, [
    [0, 0],
    [0, 4],
  ]);
  assert.match(await text(page), /^explored = "1A\.\.1E"$/m);
  await take(page, "secrets", "Description");
  await draw(page, [[2, 2]]);
  await page.keyboard.type("A dry well.\n");
  await maker.facts(page, "Pages: 2");
  assert.deepEqual(await cellsOf(page, '"A dry well."'), ["3C"]);

  await page.check("#view-players");
  await maker.facts(page, "Pages: 1");
  const bare = `${BOARD}explored = "1A..1E"\nview = "players"`;
  assert.ok((await maker.saved(page, "pdf")).equals(made(["-"], bare)));
});
