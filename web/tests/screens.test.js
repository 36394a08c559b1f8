// The screens at every size, by keyboard, and offline.
import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import * as maker from "./maker.js";
import { barriers, downloaded, made, openSite, settled } from "./site.js";

const { DESKTOP, PHONE, saved, take, type } = maker;
const site = await openSite(maker.SMALL_SITE);
after(() => site.close());

async function isInView(page, selector) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  const size = page.viewportSize();
  return (
    x >= 0 &&
    y >= 0 &&
    x + width <= size.width + 0.5 &&
    y + height <= size.height + 0.5
  );
}

test("no screen has barriers, on a phone or a desktop", async (t) => {
  for (const options of [
    { ...PHONE, locale: "ru" },
    { ...DESKTOP, colorScheme: "dark" },
  ]) {
    const page = await maker.openStarter(site, t, "crawl", options);
    const check = async (name) =>
      assert.deepEqual(await barriers(page), [], name);
    await take(page, "brush");
    await check("a palette");
    await take(page, "select");
    await maker.draw(page, [[6, 6]]);
    await check("the inspector");
    await take(page, "settings");
    await maker.unfold(page);
    await type(page, { cell: "99" });
    await check("the form, with an error");
    await page.click("#open-text");
    await page.waitForSelector(".cm-content");
    await check("the text");
    await page.click("#home");
    await maker.inGallery(page);
    await check("the gallery");
  }
});

test("the sheet, the tools and the main buttons stay in view while a setting changes", async (t) => {
  const page = await maker.openGallery(site, t, { ...PHONE, locale: "ru" });
  assert.ok(
    (await page.locator("#gallery img").first().boundingBox()).width > 140,
  );
  await maker.pick(page, "sea-battle");
  await maker.unfold(page);
  for (const [width, height] of [
    [390, 720],
    [320, 568],
    [720, 390],
    [1440, 900],
    [390, 400],
  ]) {
    await page.setViewportSize({ width, height });
    await page.click("#key-note");
    const hasKeyboardUp = height === 400;
    for (const id of [
      "pdf",
      "print",
      "open",
      "save",
      "desk",
      ...(hasKeyboardUp ? [] : ["tool-settings", "redo"]),
    ])
      assert.ok(await isInView(page, `#${id}`), `${id} at ${width}`);
    const desk = await page.locator("#desk").boundingBox();
    assert.ok(
      desk.width >= 320 && desk.height >= 160,
      `${width}: ${JSON.stringify(desk)}`,
    );
  }
  await page.setViewportSize(PHONE.viewport);
  await maker.choose(page, "#key-logo", join(site.scratch, "logo.png"));
  await page.waitForSelector('.is-logo:has-text("logo.png")');
});

test("it works by keyboard alone", async (t) => {
  const page = await maker.openGallery(site, t);
  const tabTo = async (selector, key = "Tab") => {
    const hasFocus = () =>
      page
        .locator(selector)
        .evaluate((each) => each === document.activeElement);
    for (let presses = 0; !(await hasFocus()); presses++) {
      assert.ok(presses < 40, `Tab never reaches ${selector}`);
      await page.keyboard.press(key);
    }
  };
  await tabTo("#gallery [name=checkers-1]");
  await page.keyboard.press("Enter");
  await maker.facts(page, "Cells: 46 ");
  await tabTo("#key-cell");
  await page.keyboard.type("20");
  await tabTo("#pdf", "Shift+Tab");
  const { bytes } = await downloaded(page, () => page.keyboard.press("Enter"));
  assert.ok(bytes.equals(made(["checkers-1", "--lang", "en", "--cell", "20"])));
});

/** Until the test ends, the site has a later version, whose full engine is not this page's. */
function renewSite(t) {
  const folder = join(site.folder, "editor");
  const version = readFileSync(join(folder, "index.html"), "utf8").match(
    /app\.js\?(\w+)/,
  )[1];
  for (const name of readdirSync(folder).filter((each) =>
    /\.(js|css|html)$/.test(each),
  )) {
    const old = readFileSync(join(folder, name), "utf8");
    writeFileSync(join(folder, name), old.replaceAll(version, "later"));
    t.after(() => writeFileSync(join(folder, name), old));
  }
}

test("it works offline, with any sign and at either address, and stays one whole version", async (t) => {
  const page = await maker.openGallery(site, t, { serviceWorkers: "allow" });
  await page.waitForFunction(() =>
    navigator.serviceWorker.controller?.scriptURL.endsWith("offline.js"),
  );
  site.isDown = true;
  t.after(() => (site.isDown = false));
  await page.goto(`${site.url}editor?lang=en`);
  await page
    .locator("#gallery img")
    .first()
    .evaluate((picture) => picture.decode());
  await maker.pick(page, "sea-battle");
  await type(page, { title: "Маша ★ ⚓" });
  const pdf = made(["sea-battle", "--lang", "en", "--title", "Маша ★ ⚓"]);
  assert.ok((await saved(page, "pdf")).equals(pdf));

  site.isDown = false;
  renewSite(t);
  await page.reload();
  await settled(page);
  await page.evaluate(async () =>
    (await navigator.serviceWorker.getRegistration()).update(),
  );
  await page.waitForFunction(
    async () => (await navigator.serviceWorker.getRegistration()).waiting,
  );
  assert.ok((await saved(page, "pdf")).equals(pdf));
  const versions = await page.evaluate(() =>
    Object.values(globalThis.PARTS.versions),
  );
  assert.ok(
    new Set(versions).size === 1 && versions[0] !== "later",
    String(versions),
  );
});

test("with no service worker, a page that meets a later engine loads itself again, with its work", async (t) => {
  const page = await maker.openStarter(site, t, "hex");
  await type(page, { title: "Mine" });
  renewSite(t);
  await Promise.all([page.waitForEvent("load"), page.click("#pdf")]);
  await settled(page);
  assert.ok(
    (await saved(page, "pdf")).equals(
      made(["hex", "--lang", "en", "--title", "Mine"]),
    ),
  );
});

test("a stale file fails the install, and is not kept", async (t) => {
  const path = join(site.folder, "editor/full.js");
  const own = readFileSync(path);
  writeFileSync(path, 'PARTS.versions.full = "earlier";');
  t.after(() => writeFileSync(path, own));
  const page = await site.page(t, { serviceWorkers: "allow" });
  await page.goto(site.url);
  const outcome = await page.evaluate(async () => {
    const { installing } =
      await navigator.serviceWorker.register("editor/offline.js");
    await new Promise((changed) => (installing.onstatechange = changed));
    return [installing.state, await caches.keys()];
  });
  assert.deepEqual(outcome, ["redundant", []]);
});
