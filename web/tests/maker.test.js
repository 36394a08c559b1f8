// The sheet maker, as a reader with no terminal uses it.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import {
  barriers,
  downloaded,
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

const site = await openSite("[[sheet]]\nname = 'a'\nsize = 2\ndpi = 10");
after(() => site.close());

const maker = (t, end, options) => openMaker(site, t, end, options);

test("a changed size downloads as the command line's bytes, and the address brings it back", async (t) => {
  const page = await maker(t, "?lang=ru");
  await type(page, {
    fleet: "3,2,2,1,1",
    columns: "7",
    rows: "7",
    cell: "12,5 мм",
  });
  await page.selectOption("#key-paper", "letter");
  await page.check("#key-rules");
  await facts(page, "Страниц: 2");
  assert.match(
    await page.textContent("#facts"),
    /Сота: 12,5 мм.*Сот: 49\s\+\s49/,
  );
  const flags =
    "sea-battle --columns 7 --rows 7 --fleet 3,2,2,1,1 --cell 12.5 --paper letter".split(
      " ",
    );
  const pdf = made([...flags, "--rules"]);
  assert.ok((await saved(page, "pdf")).equals(pdf));
  assert.ok(
    (await saved(page, "svg")).equals(made([...flags, "--format", "svg"])),
  );
  assert.ok(
    (await saved(page, "png")).equals(made([...flags, "--format", "png"])),
  );
  assert.ok(made(["-"], await saved(page, "save")).equals(pdf));

  const elsewhere = await site.page(t);
  await elsewhere.goto(page.url());
  await settled(elsewhere);
  assert.equal(await elsewhere.inputValue("#key-cell"), "12,5 мм");
  assert.ok((await saved(elsewhere, "pdf")).equals(pdf));
});

test("each sheet of the gallery is the command line's", async (t) => {
  const page = await maker(t);
  await page.waitForSelector(
    "#gallery div:last-child button:last-child img:visible",
  );
  const pictures = new Set();
  for (const card of await page.locator("#gallery button").all()) {
    await card.click();
    if (/puzzles/.test(await card.getAttribute("name")))
      await type(page, { puzzles: "3" });
    const pdf = await saved(page, "pdf");
    assert.ok(
      pdf.equals(made(["-"], await page.inputValue("#source"))),
      await card.textContent(),
    );
    pictures.add(pdf.toString("base64"));
  }
  assert.equal(pictures.size, 15);
});

test("a file opens as Notepad saved it, with its picture", async (t) => {
  const page = await maker(t);
  const [sheet, logo] = ["остров.toml", "logo.png"].map((name) =>
    join(site.scratch, name),
  );
  writeFileSync(logo, made(["checkers-1", "--format", "png", "--dpi", "20"]));
  writeFileSync(
    sheet,
    Buffer.from(
      `\ufefflogo = "logo.png"\r\n${readFileSync(project("examples/island.toml"), "utf8")}`,
      "utf16le",
    ),
  );
  await page.setInputFiles("#chooser", [sheet, logo]);
  await facts(page, "Cells: 18 ");
  const { name, bytes } = await downloaded(page, () => page.click("#pdf"));
  assert.ok(name === "Остров.pdf" && bytes.equals(made([sheet])));
});

test("an error stands beside its field in the reader's language, and the last good sheet stays", async (t) => {
  for (const [locale, words] of [
    ["en", /does not fit.*largest cell.*“Split over several pages”/],
    ["ru", /не помещается/],
  ]) {
    const page = await maker(t, "", { locale });
    const before = await page.getAttribute("#preview", "src");
    await type(page, { cell: "90" });
    assert.match(await page.textContent("#errors"), words);
    assert.equal(await page.getAttribute("#preview", "src"), before);
    await type(page, { cell: "9" });
    assert.equal(await page.textContent("#errors"), "");
    await unfold(page);
    await page.fill("#source", "size = 3\ncolums = 4");
    await settled(page);
    assert.match(await page.textContent("#errors"), /2: .*colums.*columns/);
  }
});

test("a link of format 1 opens, and a damaged one says so", async (t) => {
  const link = new URL(
    readFileSync(project("tests/fixtures/format-1/link.txt"), "utf8"),
  ).hash;
  assert.equal(
    await (await maker(t, link)).inputValue("#key-title"),
    "Шашки у Пети",
  );
  assert.match(
    await (await maker(t, link.slice(0, -9))).textContent("#notice"),
    /link is damaged/,
  );
});

test("hostile text in any field stays text", async (t) => {
  const page = await maker(t);
  await unfold(page);
  const hostile = `"'></svg><img id=bad src=x onerror=alert(1)>&\\ ../`;
  const [start, typed] = [await page.inputValue("#source"), new Set()];
  for (const sheet of [
    'size = 2\nlabels = "left"\ntile = true',
    'template = "checkers-1"\nsize = 5',
    start,
  ]) {
    await page.fill("#source", sheet);
    await settled(page);
    for (const field of await page
      .locator(".row :is(input[type=text], textarea):visible")
      .elementHandles()) {
      if (typed.has(await field.getAttribute("name"))) continue;
      await field.fill(hostile);
      await field.dispatchEvent("change");
      await settled(page);
      typed.add(await field.getAttribute("name"));
      assert.equal(await page.locator("#bad").count(), 0);
      await page.fill("#source", sheet);
      await settled(page);
    }
  }
  assert.ok(typed.size > 30, `only ${[...typed]}`);
  await page.fill("#source", hostile);
  await settled(page);
  await page.fill("#source", start);
  await settled(page);
  await type(page, { title: hostile });
  const { name, bytes } = await downloaded(page, () => page.click("#svg"));
  assert.match(name, /^[\w-]+\.svg$/);
  const title = await page.evaluate(
    (svg) =>
      new DOMParser()
        .parseFromString(svg, "image/svg+xml")
        .querySelector("title").textContent,
    String(bytes),
  );
  assert.equal(title, hostile);
});

test("a huge board is laid out away from the page, and gives way to the next", async (t) => {
  const page = await maker(t);
  await unfold(page);
  // The answer to this cannot have come yet when the page runs its next task.
  const isBusy = await page.evaluate(async () => {
    Object.assign(document.querySelector("#source"), {
      value: "size = 700\npaper = 'a0'\nlabels = 'inside'",
    }).dispatchEvent(new Event("input"));
    await new Promise((next) => setTimeout(next));
    return document.querySelector("#stage").ariaBusy;
  });
  assert.equal(isBusy, "true");
  await page.fill("#source", "size = 3");
  await facts(page, "Cells: 9 ");
  await page.fill("#source", "size = 200\npaper = 'a0'");
  await facts(page, "Cells: 40,000 ");
});

test("printing gives every page at true size", async (t) => {
  const page = await maker(t);
  await page.check("#key-rules");
  await facts(page, "Pages: 2");
  await page.evaluate(
    () => (window.print = () => (document.body.dataset.printed = "yes")),
  );
  await page.click("#print");
  await page.waitForSelector("body[data-printed]");
  const boxes = [
    ...(await page.pdf({ preferCSSPageSize: true }))
      .toString("latin1")
      .matchAll(/MediaBox \[0 0 (\S+) (\S+)\]/g),
  ];
  assert.deepEqual(
    boxes.map((box) =>
      box.slice(1).map((points) => Math.round((points * 25.4) / 72)),
    ),
    [
      [297, 210],
      [297, 210],
    ],
  );
  await page.emulateMedia({ media: "print" });
  assert.ok(
    Math.abs(
      ((await page.locator("#paper img").first().boundingBox()).width * 25.4) /
        96 -
        297,
    ) < 0.01,
  );
});

test("it works by keyboard alone", async (t) => {
  const page = await maker(t);
  const tabTo = async (selector) => {
    for (
      let presses = 0;
      !(await page
        .locator(selector)
        .evaluate((each) => each === document.activeElement));
      presses++
    ) {
      assert.ok(presses < 60, `Tab never reaches ${selector}`);
      await page.keyboard.press("Tab");
    }
  };
  await tabTo("#gallery [name=checkers-1]");
  await page.keyboard.press("Enter");
  await facts(page, "Cells: 46 ");
  await tabTo("#key-cell");
  await page.keyboard.type("20");
  await tabTo("#pdf");
  const { bytes } = await downloaded(page, () => page.keyboard.press("Enter"));
  assert.ok(bytes.equals(made(["checkers-1", "--lang", "en", "--cell", "20"])));
});

test("it has no barriers on a phone or a desktop, with everything open and an error showing", async (t) => {
  for (const [width, locale, colorScheme] of [
    [360, "ru", "light"],
    [1280, "en", "dark"],
  ]) {
    const page = await maker(t, "", {
      viewport: { width, height: 740 },
      locale,
      colorScheme,
    });
    await unfold(page);
    await page.check("#key-rules");
    await type(page, { columns: "0" });
    assert.deepEqual(await barriers(page), [], `${width} px`);
  }
});

test("it works offline after the first visit", async (t) => {
  const page = await maker(t);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await type(page, { title: "Маша" });
  assert.ok(!fetched.some((url) => url.endsWith("fonts.js")));
  await type(page, { title: "Маша ⚓" });
  site.isDown = true;
  t.after(() => (site.isDown = false));
  await page.goto(`${site.url}editor/index.html?lang=ru`);
  await settled(page);
  assert.ok(
    (await saved(page, "pdf")).equals(
      made(["sea-battle", "--lang", "en", "--title", "Маша ⚓"]),
    ),
  );
});
