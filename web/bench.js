// Times the preview in Chromium: from a keystroke's input event until the new picture is decoded.
import { openSite, settled } from "./tests/site.js";

const RUNS = 41;
const site = await openSite("[[sheet]]\nname = 'a'\nsize = 2\ndpi = 10");
const page = await site.page({ after() {} });
await page.goto(`${site.url}editor/?lang=ru`);
await page.waitForSelector("#gallery button:last-child img:visible");
console.log("| sheet | median | slowest |\n|---|---|---|");
for (const [index, name] of ["sea-battle", "checkers-1", "checkers-2"].entries()) {
  await page.locator("#gallery button").nth(index).click();
  await page.waitForFunction((template) => document.querySelector("#source").value.includes(template), name);
  await settled(page);
  const times = await page.evaluate(async (runs) => {
    const [title, preview, taken] = [document.querySelector("#key-title"), document.querySelector("#preview"), []];
    for (let run = 0; run < runs; run++) {
      await new Promise((later) => setTimeout(later, 120));
      const [start, loaded] = [performance.now(), new Promise((done) => (preview.onload = done))];
      Object.assign(title, { value: `Игра ${run}` }).dispatchEvent(new Event("input"));
      await loaded;
      await preview.decode();
      taken.push(performance.now() - start);
    }
    return taken.sort((a, b) => a - b);
  }, RUNS);
  console.log(`| ${name} | ${times[RUNS >> 1].toFixed(0)} ms | ${times.at(-1).toFixed(0)} ms |`);
}
await site.close();
