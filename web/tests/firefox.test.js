// The sheet maker in Firefox, driven through WebDriver BiDi.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch } from "puppeteer-core";
import { spots, text } from "./maker.js";
import { barriers, made, openSite, program } from "./site.js";

let [printed, browser] = ["", null];
const site = await openSite(
  "[[sheet]]\nname = 'a'\nsize = 2\ndpi = 10",
  async (scratch) => {
    printed = join(scratch, "printed.pdf");
    const printer = "print.printer_Mozilla_Save_to_PDF";
    const extraPrefsFirefox = {
      "print.always_print_silent": true,
      print_printer: "Mozilla Save to PDF",
      "print.save_as_pdf.use_page_rule_size_as_paper_size.enabled": true,
      [`${printer}.print_to_file`]: true,
      [`${printer}.print_to_filename`]: printed,
    };
    return (browser = await launch({
      browser: "firefox",
      executablePath: program("firefox"),
      extraPrefsFirefox,
    }));
  },
);
after(() => site.close());

const settled = (page) =>
  page.waitForSelector("#maker:not([hidden]) #stage[aria-busy=false]");
const fill = (page, selector, value) =>
  page.$eval(
    selector,
    (field, text) =>
      Object.assign(field, { value: text }).dispatchEvent(new Event("input")),
    value,
  );

async function maker(t, lang, width, name) {
  const page = await browser.newPage();
  t.after(() => page.close());
  await page.setViewport({ width, height: 800 });
  await page.goto(`${site.url}editor/?lang=${lang}`);
  await page.waitForSelector("#start[aria-busy=false]");
  await page.click(`#gallery [name=${name}]`);
  await settled(page);
  return page;
}

test("Print gives every page, at true size and not blank", async (t) => {
  const page = await maker(t, "en", 1280, "sea-battle");
  await page.click("#key-rules");
  await settled(page);
  await page.click("#print");
  for (
    let tries = 0;
    !existsSync(printed) || !readFileSync(printed).includes("%%EOF");
    tries++
  ) {
    assert.ok(tries < 300, "nothing was printed");
    await new Promise((later) => setTimeout(later, 100));
  }
  // The width and the height of the ink on each page, in millimetres.
  const ink = (input) =>
    [
      ...execFileSync("sh", ["-c", "gs -q -o /dev/null -sDEVICE=bbox - 2>&1"], {
        input,
        encoding: "utf8",
      }).matchAll(/HiResBoundingBox: (.*)/g),
    ]
      .map((line) => line[1].split(" ").map((points) => (points * 25.4) / 72))
      .flatMap(([left, bottom, right, top]) =>
        [right - left, top - bottom].sort((a, b) => a - b),
      );
  const [got, wanted] = [
    ink(readFileSync(printed)),
    ink(made(["sea-battle", "--lang", "en", "--rules"])),
  ];
  assert.ok(
    got.length === 4 &&
      got.every((length, index) => Math.abs(length - wanted[index]) < 0.5),
    `${got} is not ${wanted}`,
  );
});

test("on a desktop the mouse and the keyboard draw, and Undo outlives a reload", async (t) => {
  const page = await maker(t, "en", 1280, "blank");
  const blank = await text(page);
  const [from, to] = await spots(page, [
    [0, 0],
    [0, 4],
  ]);
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to);
  await page.mouse.up();
  await settled(page);
  for (const key of ["p", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await page.reload();
  await settled(page);
  assert.match(
    await text(page),
    /at = "1A..1E"\n[^]*"water"[^]*at = "1C"\n[^]*"house"/,
  );
  await page.click("#open-text");
  await page.waitForSelector(".cm-content");
  assert.deepEqual(await barriers(page), []);
  await page.click("#undo");
  await page.click("#undo");
  assert.equal(await text(page), blank);
});

test("on a phone a finger draws, and it has no barriers and makes the command line's PDF", async (t) => {
  const page = await maker(t, "ru", 360, "sea-battle");
  await page.click("#tool-ships");
  const [from, to] = await spots(
    page,
    [
      [0, 0],
      [0, 4],
    ],
    1,
  );
  await page.touchscreen.touchStart(...from);
  await page.touchscreen.touchMove(...to);
  await page.touchscreen.touchEnd();
  await fill(page, "#key-title", "Маша ⚓");
  await settled(page);
  const toml = await text(page);
  assert.match(toml, /\[\[field.ship]]\nat = "1А > 1Д"/);
  assert.deepEqual(await barriers(page), []);
  const bytes = await page.evaluate(async () => {
    const address = await new Promise((done) => {
      HTMLAnchorElement.prototype.click = function () {
        done(this.href);
      };
      document.querySelector("#pdf").click();
    });
    return [...new Uint8Array(await (await fetch(address)).arrayBuffer())];
  });
  assert.ok(Buffer.from(bytes).equals(made(["-"], toml)));
});
