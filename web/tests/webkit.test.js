// The main paths in WebKit, at the size of a phone. With SCREENS set to a folder, each screen is
// saved there as a picture.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { SMALL_SITE, engine, inGallery, spots, text } from "./maker.js";
import { made, openSite, settled } from "./site.js";
import { launchWebKit } from "./webdriver.js";

let page;
const site = await openSite(
  SMALL_SITE,
  async (scratch) => (page = await launchWebKit(scratch)),
);
after(() => site.close());
await page.setViewport(390, 720);

/** No screen scrolls sideways, and no card cuts its name. */
async function look(name) {
  if (process.env.SCREENS)
    writeFileSync(
      join(process.env.SCREENS, `${name}.png`),
      await page.screenshot(),
    );
  const faults = await page.evaluate(() => {
    const isCut = (name) => {
      const [own, card] = [name, name.parentNode].map((each) =>
        each.getBoundingClientRect(),
      );
      return (
        name.scrollHeight > name.clientHeight + 2 ||
        own.bottom > card.bottom + 1
      );
    };
    const cut = [...document.querySelectorAll("#gallery strong")]
      .filter(isCut)
      .map((each) => each.textContent);
    return document.documentElement.scrollWidth > innerWidth
      ? [...cut, "sideways"]
      : cut;
  });
  assert.deepEqual(faults, [], name);
}

async function saved(button) {
  const bytes = await page.evaluate(async (id) => {
    const address = await new Promise((done) => {
      HTMLAnchorElement.prototype.click = function () {
        done(this.href);
      };
      document.getElementById(id).click();
    });
    return [...new Uint8Array(await (await fetch(address)).arrayBuffer())];
  }, button);
  return Buffer.from(bytes);
}

async function draw(cells) {
  await page.drag(await spots(page, cells));
  await settled(page);
}

test("a map is drawn, hidden from the players, downloaded and kept", async () => {
  await page.goto(`${site.url}editor/?lang=en`);
  await inGallery(page);
  assert.ok((await page.evaluate(() => innerWidth)) <= 560);
  await look("gallery");
  await page.click("#gallery [name=blank]");
  await settled(page);
  await draw([
    [0, 0],
    [0, 4],
  ]);
  await look("brush");
  await page.click("#tool-places");
  await draw([[2, 2]]);
  await page.click("#tool-select");
  await draw([[2, 2]]);
  await page.type("#thing-text", "Zlair");
  await page.click("#thing-secret");
  await settled(page);
  await look("inspector");
  await page.click("#tool-secrets");
  await page.click("#copy");
  await settled(page);
  await page.click("#share");
  await page.waitForSelector("#notice li");
  await look("link");
  assert.doesNotMatch(
    engine.decodeLink(await page.evaluate(() => location.hash)),
    /Zlair|house/,
  );
  const toml = await text(page);
  assert.match(toml, /at = "1A..1E"[^]*Zlair/);
  assert.ok((await saved("pdf")).equals(made(["-"], toml)));
  await page.reload();
  await settled(page);
  assert.equal(await text(page), toml);
  await page.click("#open-text");
  await page.waitForSelector(".cm-content");
  await look("text");
  await page.click("#home");
  await page.waitForSelector("#my-sheets img:not([hidden])");
  await page.click("#my-sheets .bin");
  await look("my-sheets");
});

test("a class list gives worksheets, and a size that does not fit is told", async () => {
  await page.goto(`${site.url}editor/?lang=ru`);
  await inGallery(page);
  await page.evaluate(() => {
    const list = new File(
      ["№;ФИО;Телефон\n1;Ли Анна;555-01-01\n2;Цой Пётр;555-01-02"],
      "5а.csv",
    );
    document.ondrop({ dataTransfer: { files: [list] }, preventDefault() {} });
  });
  await page.waitForSelector("#accept:enabled");
  await look("import");
  await page.click("#accept");
  await settled(page);
  await look("worksheets");
  assert.match(await text(page), /names = \["Ли Анна", "Цой Пётр"]/);
  await page.type("#key-cell", "45\uE007");
  await page.waitForSelector("#errors li");
  await look("error");
});
