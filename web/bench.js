// Times the preview in Chromium: from a keystroke's input event until the new picture is decoded.
import { openSite, settled } from "./tests/site.js";

const RUNS = 41;
const site = await openSite("[[sheet]]\nname = 'a'\nsize = 2\ndpi = 10");
const page = await site.page({ after() {} });
await page.goto(`${site.url}editor/?lang=ru`);
await page.waitForSelector(
  "#gallery div:last-child button:last-child img:visible",
);
console.log("| sheet | median | slowest |\n|---|---|---|");
for (const [index, name] of [
  "sea-battle",
  "checkers-1",
  "checkers-2",
].entries()) {
  await page.locator("#gallery button").nth(index).click();
  await page.waitForFunction(
    (template) => document.querySelector("#source").value.includes(template),
    name,
  );
  await settled(page);
  const times = await page.evaluate(async (runs) => {
    const [title, preview, taken] = [
      document.querySelector("#key-title"),
      document.querySelector("#preview"),
      [],
    ];
    for (let run = 0; run < runs; run++) {
      await new Promise((later) => setTimeout(later, 120));
      const [start, loaded] = [
        performance.now(),
        new Promise((done) => (preview.onload = done)),
      ];
      Object.assign(title, { value: `Игра ${run}` }).dispatchEvent(
        new Event("input"),
      );
      await loaded;
      await preview.decode();
      taken.push(performance.now() - start);
    }
    return taken.sort((a, b) => a - b);
  }, RUNS);
  console.log(
    `| ${name} | ${times[RUNS >> 1].toFixed(0)} ms | ${times.at(-1).toFixed(0)} ms |`,
  );
}

// From the end of a stroke until the true preview is decoded.
await page.$$eval("details", (all) =>
  all.forEach((each) => (each.open = true)),
);
await page.fill(
  "#source",
  "size = 30\npaper = 'a2'\nnumbering = 'wargame'\n[[cells]]\nat = 'all'\nsymbol = 'grass'\n",
);
await settled(page);
await page.selectOption("#tool", "fill");
const strokes = await page.evaluate(async (runs) => {
  const [layer, preview, taken] = [
    document.querySelector("#drawing"),
    document.querySelector("#preview"),
    [],
  ];
  for (let run = 0; run < runs; run++) {
    await new Promise((later) => setTimeout(later, 120));
    layer.dispatchEvent(
      new KeyboardEvent("keydown", {
        key: run % 2 ? "ArrowRight" : "ArrowDown",
      }),
    );
    const [start, loaded] = [
      performance.now(),
      new Promise((done) => (preview.onload = done)),
    ];
    layer.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
    await loaded;
    await preview.decode();
    taken.push(performance.now() - start);
  }
  return taken.sort((a, b) => a - b);
}, RUNS);
console.log(
  `| a stroke on a 30 × 30 map | ${strokes[RUNS >> 1].toFixed(0)} ms | ${strokes.at(-1).toFixed(0)} ms |`,
);
await site.close();
