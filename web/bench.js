// Times the preview in Chromium: from the user's event until the true picture's pixels are there.
import * as maker from "./tests/maker.js";
import { openSite, settled } from "./tests/site.js";

const RUNS = 41;
const GROUNDS = {
  forest: "#a9cf8e",
  hills: "#ecdfb8",
  water: "#b3d6ee",
  mountains: "#cfc8bd",
  grass: "#d3e6b0",
};
const site = await openSite(maker.SMALL_SITE);
const page = await maker.openGallery(
  site,
  { after() {} },
  { ...maker.DESKTOP, locale: "ru" },
);

/** `act` is given the run's number, and must end in an event called `start`. */
async function time(name, start, act) {
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    await page.waitForTimeout(150);
    await page.evaluate((type) => {
      const stage = document.querySelector("#stage");
      window.taken = new Promise((done) => {
        const watch = ({ timeStamp }) => {
          const observer = new MutationObserver(() => {
            if (stage.ariaBusy === "true") return;
            observer.disconnect();
            // Reading a pixel makes the browser paint all that it has only noted down.
            document
              .querySelector("#preview")
              .getContext("2d")
              .getImageData(0, 0, 1, 1);
            done(performance.now() - timeStamp);
          });
          observer.observe(stage, { attributeFilter: ["aria-busy"] });
        };
        addEventListener(type, watch, { capture: true, once: true });
      });
    }, start);
    await act(run);
    times.push(await page.evaluate(() => window.taken));
  }
  times.sort((a, b) => a - b);
  console.log(
    `| ${name} | ${times[RUNS >> 1].toFixed(0)} ms | ${times.at(-1).toFixed(0)} ms |`,
  );
}

/** Strokes of three cells, all over the map. */
async function timeStrokes(name, toml) {
  await maker.setText(
    page,
    `size = 30\npaper = "a2"\nnumbering = "wargame"\n${toml}`,
  );
  await maker.take(page, "brush", "Болото");
  await time(name, "pointerup", async (run) => {
    const x = (7 * run) % 30;
    const y = 2 * ((5 * run) % 27) + (x % 2);
    const [from, to] = await maker.spots(page, [
      [x, y],
      [x, y + 4],
    ]);
    await page.mouse.move(...from);
    await page.mouse.down();
    await page.mouse.move(...to);
    await page.waitForTimeout(50);
    await page.mouse.up();
  });
}

/** Five kinds of land in patches of four cells, each with its colour, its sign and its name. */
function patchwork() {
  const two = (number) => String(number).padStart(2, "0");
  const tables = Object.entries(GROUNDS).map(([symbol, fill], kind) => {
    const patches = [];
    for (let x = 1; x < 30; x += 2)
      for (let y = 1; y < 30; y += 2)
        if ((x * x + 3 * y) % 5 === kind)
          patches.push(`${two(x)}${two(y)}..${two(x + 1)}${two(y + 1)}`);
    return `[[cells]]\nat = "${patches.join(", ")}"\nfill = "${fill}"\nsymbol = "${symbol}"\nname = "${symbol}"\n`;
  });
  return `legend = true\n${tables.join("")}`;
}

console.log("| change | median | slowest |\n|---|---|---|");
for (const name of ["sea-battle", "checkers-1", "checkers-2"]) {
  await maker.pick(page, name);
  await page.fill("#key-title", "Игра");
  await time(`the title of ${name}`, "input", (run) =>
    page.keyboard.press(run % 2 ? "Backspace" : "1"),
  );
  await page.click("#home");
}
await maker.pick(page, "grid");
await timeStrokes(
  "a stroke on a 30 × 30 map of grass",
  '[[cells]]\nat = "all"\nsymbol = "grass"\n',
);
await timeStrokes(
  "the same, with five kinds of land and a legend",
  patchwork(),
);

// Undo on a large board may take long, but the page must answer meanwhile.
await maker.setText(
  page,
  'size = 200\npaper = "a0"\nnumbering = "wargame"\n[[cells]]\nat = "all"\nsymbol = "grass"\nfill = "#d3e6b0"',
);
await maker.take(page, "bucket", "Болото");
await maker.draw(page, [[100, 200]]);
await page.evaluate(() => {
  window.longest = 0;
  let last = performance.now();
  setInterval(() => {
    window.longest = Math.max(window.longest, performance.now() - last);
    last = performance.now();
  });
});
await page.click("#undo");
await settled(page);
const longest = await page.evaluate(() => window.longest);
console.log(
  `| the longest that the page does not answer, during Undo on 200 × 200 | | ${longest.toFixed(0)} ms |`,
);
await site.close();
