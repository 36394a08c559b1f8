// Drives the real page with seeded random typing, taps, double taps and reloads, and checks the sheet
// maker's promises after each step.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import * as maker from "./maker.js";
import { openSite, settled } from "./site.js";

const { DESKTOP, PHONE, draw, engine, take, text } = maker;
const site = await openSite(maker.SMALL_SITE);
after(() => site.close());

const STEPS = Number(process.env.STEPS ?? 45);
const FIRST_SEED = Number(process.env.SEED ?? 1);
/** Every word that the players must not read starts with Z. */
const MAP = `columns = 3
rows = 2
legend = true
cells = [
  { at = "1A..3C", symbol = "grass", fill = "#d3e6b0", name = "Grass" },
  { at = "1A", place = "cave", text = "Zlair", secret = true },
  { at = "1A, 3A", description = "Znote" },
  { at = "3A", place = "town", text = "Bay" },
  { at = "2B", disc = 7 },
  { at = "3C", text = "Ztrap", secret = true },
]
path = [{ at = "1C > 2D", name = "River" }]
edge = [{ at = "2B:top-left, 2B:bottom-right, 2B:bottom" }]
`;
const CELLS = [
  [0, 0],
  [0, 2],
  [1, 1],
  [1, 3],
  [2, 0],
  [2, 2],
];
const SETTINGS = [
  ["orientation", "pointy"],
  ["high", "even"],
  ["shape", "hexagon"],
  ["shape", "rhombus"],
  ["numbering", "wargame"],
  ["lang", "ru"],
];

/** For each thing on the referee's copy, by its cell and its kind: its style. */
function things(toml) {
  const referees = toml.replace('view = "players"', "");
  const found = new Map();
  for (const [x, y] of CELLS) {
    const target = {
      field: 0,
      touches: [{ x, y, side: null }],
      counts: [3, 2],
      cell: 0,
    };
    for (const { ink } of JSON.parse(
      engine.inspect(referees, JSON.stringify(target), false),
    ).things)
      found.set(`${x},${y} ${ink.kind}`, ink.style);
  }
  return found;
}

function picture(toml) {
  const pages = new engine.Pages(toml, new engine.Files());
  const { list, marks } = pages.preview(0);
  pages.free();
  return list + marks.join();
}

/** What a user does in one step. Each gives true if it must be one step of Undo at most. */
function moves(page, pick) {
  const reload = async () => {
    await page.reload();
    await settled(page);
  };
  const finishes = [
    () => page.keyboard.press("Enter"),
    () => page.keyboard.press("Tab"),
    () => draw(page, [pick(CELLS)]),
    () => take(page, "brush"),
    reload,
  ];
  const typeInto = async (boxes, cell) => {
    const box = pick(await page.locator(boxes).all());
    if (!box) return;
    const id = await box.getAttribute("id");
    const own = things(await text(page));
    const isSecret = (kind) => own.get(`${cell} ${kind}`)?.secret;
    const isPrivate =
      id.endsWith("description") ||
      (/words|text$/.test(id) &&
        (own.has(`${cell} text`) ? isSecret("text") : isSecret("place")));
    const isOfRiver = await page.locator("#thing-width").count();
    const typed = /width|size|disc/.test(id)
      ? pick(["2", "x"])
      : isPrivate && !isOfRiver
        ? "Zed"
        : pick(["Grass hill", "Oak"]);
    await box.fill("");
    await page.keyboard.type(pick([typed, typed, ""]));
    await pick(finishes)();
  };
  const inspect = async () => {
    const cell = pick(CELLS);
    await take(page, "select");
    await draw(page, [cell]);
    await pick(
      await page.locator("#palette > div > div > .inks button").all(),
    )?.click();
    await typeInto("#palette :is([type=text], textarea)", cell);
    return true;
  };
  return {
    inspect,
    inspectAgain: inspect,
    async write() {
      const cell = pick(CELLS);
      await take(page, "text");
      await draw(page, [cell]);
      await typeInto("#words", cell);
      return true;
    },
    async tap() {
      await take(
        page,
        ...pick([
          ["brush", "Forest"],
          ["bucket", "Hills"],
          ["places", "Castle"],
          ["pieces", "Cross"],
        ]),
      );
      const [point] = await maker.spots(page, [pick(CELLS)]);
      await page.mouse.click(...point, { clickCount: pick([1, 2]) });
    },
    async eraseForPlayers() {
      if (!(await text(page)).includes('"players"')) return;
      await take(page, "eraser", "Land and colour");
      await draw(page, [pick(CELLS)]);
    },
    otherCopy: () => page.click("#copy"),
    async settingAndBack() {
      const [key, value] = pick(SETTINGS);
      const before = picture(await text(page));
      await take(page, "settings");
      await maker.unfold(page);
      const old = await page.inputValue(`#key-${key}`);
      for (const each of [value, old]) {
        await page.selectOption(`#key-${key}`, each, { force: true });
        await settled(page);
      }
      assert.ok(picture(await text(page)) === before, `${key} = ${value}`);
    },
    async reload() {
      const before = await text(page);
      await reload();
      assert.equal(await text(page), before);
    },
  };
}

for (const [offset, options] of [DESKTOP, PHONE].entries())
  test(`random use loses and leaks nothing (seed ${FIRST_SEED + offset})`, async (t) => {
    let state = 7919 * (FIRST_SEED + offset);
    const pick = (all) =>
      all[(state = (state * 48271) % 2147483647) % all.length];
    const page = await maker.openSheet(site, t, MAP, options);
    const layout = () =>
      Promise.all(
        ["#toolbar", "#desk", "#panels"].map((id) =>
          page.locator(id).boundingBox(),
        ),
      );
    const firstLayout = await layout();
    const all = Object.entries(moves(page, pick));
    const changed = new Set();
    for (let step = 0; step < STEPS; step++) {
      const [name, move] = pick(all);
      const before = await text(page);
      const isOneStep = await move();
      await settled(page);
      const now = await text(page);
      const about = `step ${step}, ${name}:\n${before}\n---\n${now}`;
      if (now !== before) changed.add(name);

      assert.equal(await page.textContent("#errors"), "", about);
      assert.deepEqual(await layout(), firstLayout, about);
      assert.doesNotMatch(
        await page.innerText("#messages"),
        /`|--|hexsheet/,
        about,
      );
      const after = things(now);
      for (const [thing, style] of things(before)) {
        const isHidden = style.secret || thing.endsWith("description");
        const mayGo = name === "eraseForPlayers" && !isHidden;
        assert.ok(after.has(thing) || mayGo, `${thing} is gone after ${about}`);
        assert.equal(
          after.get(thing)?.secret,
          style.secret,
          `${thing} after ${about}`,
        );
        if (isHidden && before.includes('"players"'))
          assert.deepEqual(after.get(thing), style, about);
      }
      if (now.includes('"players"'))
        assert.doesNotMatch(await maker.shared(page), /Z[a-z]|secret/, about);
      if (isOneStep && now !== before) {
        await page.click("#undo");
        assert.equal(await text(page), before, about);
        await page.click("#redo");
        await settled(page);
      }
    }
    assert.ok(changed.size >= 4, [...changed].join());
  });
