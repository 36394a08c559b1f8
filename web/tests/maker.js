// Using the sheet maker as a person does, for the tests and the benchmark.
import { readFileSync } from "node:fs";
import * as engine from "../.build/preview/engine.js";
import { downloaded, project, settled } from "./site.js";

engine.initSync({
  module: readFileSync(project("web/.build/preview/engine_bg.wasm")),
});

export const SMALL_SITE =
  "[[sheet]]\nname = 'a'\nsize = 2\ndpi = 10\nlogo = 'logo.png'";
export const DESKTOP = { viewport: { width: 1440, height: 900 } };
export const PHONE = {
  viewport: { width: 390, height: 720 },
  hasTouch: true,
  isMobile: true,
};

export const link = (toml) => `#${engine.encodeLink(toml)}`;
/** The sheet in the page's address, once that has one. */
export async function inAddress(page) {
  await page.waitForFunction(() => location.hash.startsWith("#1."));
  return engine.decodeLink(new URL(page.url()).hash);
}
/** The sheet that Link gives. */
export async function shared(page) {
  await page.click("#share");
  await page.waitForSelector('#notice :text-matches("link|ссылка", "i")');
  return inAddress(page);
}
export const csv = (name, contents) => ({
  name,
  mimeType: "text/csv",
  buffer: Buffer.from(contents),
});
export const dialogRead = (page) =>
  page.waitForSelector("#import[open][aria-busy=false]");
export async function accept(page) {
  await dialogRead(page);
  const before = await text(page);
  await page.click("#accept");
  await page.waitForFunction(
    (old) => document.querySelector("#source").value !== old,
    before,
  );
  await settled(page);
}
export { engine };
export const text = (page) => page.$eval("#source", (box) => box.value);
export const inGallery = (page) =>
  page.waitForSelector("#start[aria-busy=false]:not([hidden])");
export const facts = (page, words) =>
  page.waitForSelector(`#facts:has-text("${words}")`);
export const saved = async (page, button) =>
  (await downloaded(page, () => page.click(`#${button}`))).bytes;
export const unfold = (page) =>
  page.$$eval("details", (all) => all.forEach((each) => (each.open = true)));

export async function openGallery(site, t, options = {}) {
  const page = await site.page(t, options);
  await page.goto(`${site.url}editor/`);
  await inGallery(page);
  return page;
}

export async function pick(page, name) {
  await page.click(`#gallery [name=${name}]`);
  await settled(page);
}

export async function openStarter(site, t, name, options) {
  const page = await openGallery(site, t, options);
  await pick(page, name);
  return page;
}

/** By a link. */
export async function openSheet(site, t, toml, options = {}) {
  const page = await site.page(t, options);
  await page.goto(`${site.url}editor/${link(toml)}`);
  await settled(page);
  return page;
}

/** As if it were pasted into the text. */
export async function setText(page, toml) {
  await page.$eval(
    "#source",
    (box, value) =>
      Object.assign(box, { value }).dispatchEvent(new Event("input")),
    toml,
  );
  await settled(page);
}

export async function type(page, values) {
  for (const [key, value] of Object.entries(values)) {
    await page.fill(`#key-${key}`, value);
    await page.dispatchEvent(`#key-${key}`, "change");
  }
  await settled(page);
}

/** `files` are as Playwright takes them. */
export async function choose(page, button, files) {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.click(button),
  ]);
  await chooser.setFiles(files);
}

export async function take(page, tool, ink) {
  await page.click(`#tool-${tool}`);
  if (ink)
    await page
      .locator("#palette button")
      .getByText(ink, { exact: true })
      .last()
      .click();
}

/**
 * Where `cells` lie in the window. Each is its two lines, counted from 0 as in `hex::Cell`; halfway
 * between two cells is their side.
 */
export async function spots(page, cells, field = 0) {
  const pages = new engine.Pages(await text(page), new engine.Files());
  const { surfaces } = JSON.parse(pages.summary(0));
  pages.free();
  const { origin, next_x, next_y } = surfaces.find(
    (each) => each.field === field,
  );
  const onPage = cells.map(([x, y]) =>
    [0, 1].map((axis) => origin[axis] + x * next_x[axis] + y * next_y[axis]),
  );
  return inWindow(page, onPage);
}

/** From millimetres on the page. */
export function inWindow(page, points) {
  const convert = (group, all) =>
    all
      .map(([x, y]) => new DOMPoint(x, y).matrixTransform(group.getScreenCTM()))
      .map(({ x, y }) => [x, y]);
  return page.$eval("#on-page", convert, points);
}

/** Each of `steps` is the places of all fingers. `during` is called before they lift. */
export async function fingers(page, steps, during) {
  const session = await page.context().newCDPSession(page);
  const send = (type, places) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: places.map(([x, y], id) => ({ x, y, id })),
    });
  for (const [index, places] of steps.entries())
    await send(index ? "touchMove" : "touchStart", places);
  await during?.();
  await send("touchEnd", []);
  await session.detach();
}

/** Drags through `cells`, with a finger if the page has a touch screen. One cell is a tap. */
export async function draw(page, cells, field = 0) {
  const points = await spots(page, cells, field);
  if (await page.evaluate(() => navigator.maxTouchPoints))
    await fingers(
      page,
      points.map((point) => [point]),
    );
  else {
    await page.mouse.move(...points[0]);
    await page.mouse.down();
    for (const point of points.slice(1)) await page.mouse.move(...point);
    await page.mouse.up();
  }
  await settled(page);
}
