// The import dialog, and what leaves the page in a link.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import * as maker from "./maker.js";
import {
  barriers,
  downloaded,
  made,
  openSite,
  project,
  settled,
} from "./site.js";

const { PHONE, accept, choose, csv, dialogRead, facts, shared, text } = maker;
const site = await openSite(maker.SMALL_SITE);
after(() => site.close());

const CLASS =
  "№;ФИО;День рождения;Телефон\n1;Ли Анна;03.05;555-01-01\n2;Цой Пётр;11.12;555-01-02";
const menus = (page) =>
  page.$$eval("#import th select", (all) => all.map((menu) => menu.value));
const stored = (page) =>
  page.evaluate(async () => {
    const { name } = (await indexedDB.databases()).find((each) =>
      each.name.endsWith("sheets"),
    );
    const done = (request) =>
      new Promise((ok) => (request.onsuccess = () => ok(request.result)));
    const database = await done(indexedDB.open(name));
    return done(database.transaction("sheets").objectStore("sheets").getAll());
  });

test("a class list leads to worksheets, only its names are kept, and no link has them", async (t) => {
  const page = await maker.openGallery(site, t, { ...PHONE, locale: "ru" });
  await choose(page, "#open-first", csv("5а.csv", CLASS));
  await dialogRead(page);
  assert.deepEqual(
    [await page.inputValue("#table-use"), await menus(page)],
    ["class", ["", "name", "", ""]],
  );
  assert.deepEqual(await barriers(page), []);
  await page.keyboard.press("Escape");
  assert.deepEqual(await stored(page), []);

  await choose(page, "#open-first", csv("5а.csv", CLASS));
  await page.selectOption("#handout-size", "half");
  await accept(page);
  // One page of two halves, and the teacher's key.
  await facts(page, "Страниц: 2");
  const kept = JSON.stringify(await stored(page));
  assert.ok(kept.includes("Цой Пётр") && !/555-|03\.05/.test(kept), kept);
  assert.match(String(await maker.saved(page, "save")), /Цой Пётр/);
  assert.doesNotMatch(await shared(page), /Анна|Цой/);
  await page.reload();
  await settled(page);
  assert.equal(await page.inputValue("#key-names"), "Ли Анна\nЦой Пётр");
});

test("what is not certain is asked, and the answer goes to the open sheet", async (t) => {
  const page = await maker.openSheet(
    site,
    t,
    'template = "sea-battle"\nsheets = 3\n',
  );
  await maker.unfold(page);
  await choose(
    page,
    "#class-list",
    project("tests/fixtures/tables/class.xlsx"),
  );
  await accept(page);
  assert.equal(await page.inputValue("#key-names"), "Иванова Анна\nЁлкин Пётр");

  await choose(
    page,
    "#open",
    csv("class.csv", "Mum,Kid\nJoan Marsh,Ida Marsh\nPat Lee,Tom Lee"),
  );
  await dialogRead(page);
  assert.ok(await page.isDisabled("#accept"));
  assert.doesNotMatch(await page.innerText("#import"), /`|--|=/);
  await page.selectOption('[aria-label="Column 2"]', "name");
  await dialogRead(page);
  await page.selectOption("#heading-row", "1");
  await accept(page);
  assert.equal(
    await text(page),
    'template = "sea-battle"\nnames = ["Ida Marsh", "Tom Lee"]\n',
  );
});

test("a map's key and counters open with the chosen columns only", async (t) => {
  const page = await maker.openGallery(site, t);
  const key =
    "Hex,Terrain,Name,GM only,Notes\n0101,forest,Oak,,Wolves\n0102,hills,Zlair,yes,Bats";
  await choose(page, "#open-first", csv("key.csv", key));
  await dialogRead(page);
  assert.ok(
    await page.isDisabled("#accept"),
    "a column of ticks may hide something",
  );
  await page.selectOption('[aria-label="Column 4"]', "secret");
  await accept(page);
  assert.doesNotMatch(await text(page), /Wolves|Bats/);
  await page.click("#copy");
  await settled(page);
  assert.doesNotMatch(await shared(page), /Zlair/);

  await choose(page, "#open", csv("units.csv", "Qty,Name,Notes\n3,Bee,mine"));
  await accept(page);
  assert.match(await text(page), /\[\[tiles]]\ncount = 3\ntext = "Bee"\n$/);
});

test("with the players' copy shown, the link and the address are the same whatever is hidden", async (t) => {
  const open =
    'size = 4\nexplored = "1A..3G"\n[[cells]]\nat = "1A..2D"\nsymbol = "grass"\n';
  const hidden =
    '# Zplot\n[[cells]]\nat = "1A"\nplace = "cave"\ntext = "Zlair"\nsecret = true\n[[cells]]\nat = "4B"\ntext = "Zfar"\n[[cells]]\nat = "2B"\ndescription = "Znote"\n';
  const addresses = [];
  for (const toml of [open, open + hidden]) {
    const page = await maker.openSheet(site, t, toml);
    const name = async () =>
      (await downloaded(page, () => page.click("#pdf"))).name;
    assert.equal((await shared(page)).includes("Zlair"), toml !== open);
    assert.equal(await name(), "Hex-board-referee.pdf");
    await page.click("#copy");
    await page.waitForSelector('#copy:has-text("players")');
    assert.doesNotMatch(await maker.inAddress(page), /Z[a-z]|cave/);
    assert.ok(
      made(["-"], await shared(page)).equals(await maker.saved(page, "pdf")),
    );
    addresses.push(page.url());
    await page.waitForTimeout(800);
    assert.equal(await name(), "Hex-board-players.pdf");

    await page.click("#settings-panel .language");
    await page.waitForSelector("html[lang=ru]");
    await settled(page);
    assert.ok(
      (await text(page)).includes(toml.slice(-20)),
      "the referee keeps it all",
    );
  }
  assert.equal(addresses[0], addresses[1]);
});
