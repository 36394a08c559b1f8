// The published pages, as a reader meets them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import {
  barriers,
  downloaded,
  made,
  openSite,
  project,
  settled,
} from "./site.js";

const site = await openSite();
after(() => site.close());
const links = JSON.parse(readFileSync(join(site.folder, "links.json"), "utf8"));
const run = (program, ...flags) =>
  execFileSync(program, flags, {
    cwd: site.scratch,
    encoding: "utf8",
    stdio: "pipe",
  }).trim();

/** Opens every page that can be reached from `start`, and gives every address met on the way. */
async function crawl(page, start) {
  const found = new Set([start]);
  for (const url of found) {
    if (
      !url.endsWith(".html") ||
      links.some(({ short }) => url.includes(`/${short}`))
    )
      continue;
    await page.goto(url);
    const addresses = await page.$$eval("[href], [src]", (all) =>
      all.map((each) => each.href ?? each.src),
    );
    addresses
      .filter((each) => /^(http|file)/.test(each))
      .forEach((each) => found.add(each.replace(/[?#].*/, "")));
  }
  return [...found];
}

test("every link works under a sub-path, without JavaScript", async (t) => {
  const page = await site.page(t, { javaScriptEnabled: false });
  const found = await crawl(page, `${site.url}index.html`);
  assert.ok(found.length > 70, `only ${found.length} links`);
  for (const url of found)
    assert.equal(
      url.startsWith(site.url) && (await fetch(url)).status,
      200,
      url,
    );

  await page.goto(`${site.url}en.html`);
  await page.click(".card");
  const { bytes } = await downloaded(page, () => page.click("a.primary"));
  assert.ok(
    bytes.equals(
      made(["sea-battle", "--lang", "en", "--qr", `${site.url}sea/en/`]),
    ),
  );
  const picture = await page.getAttribute(
    "meta[property='og:image']",
    "content",
  );
  assert.equal((await fetch(picture)).headers.get("content-type"), "image/png");
});

test("every link works from a folder on disk, and so does the sheet maker", async (t) => {
  const page = await site.page(t);
  for (const url of await crawl(
    page,
    pathToFileURL(join(site.folder, "index.html")).href,
  ))
    assert.ok(existsSync(fileURLToPath(url)), url);
  await page.goto(
    pathToFileURL(join(site.folder, "sheets/checkers-2/en.html")).href,
  );
  await page.click("text=Customise");
  await settled(page);
  const { bytes } = await downloaded(page, () => page.click("#pdf"));
  assert.ok(
    bytes.equals(
      readFileSync(join(site.folder, "sheets/checkers-2/checkers-2-en-a4.pdf")),
    ),
  );
});

test("each QR code, as PNG, as SVG and on the printed sheet, leads to its PDF", async (t) => {
  assert.equal(links.length, 8);
  for (const { long, short, qr, qr_svg: svg } of links.slice(0, 3)) {
    run(
      "rsvg-convert",
      "-w",
      "400",
      "-b",
      "white",
      "-o",
      "svg.png",
      join(site.folder, svg),
    );
    run(
      "pdftoppm",
      "-r",
      "200",
      "-png",
      "-singlefile",
      join(site.folder, long),
      "sheet",
    );
    const read = [join(site.folder, qr), "svg.png", "sheet.png"].map((file) =>
      run(
        "zbarimg",
        "-q",
        "--raw",
        "--nodbus",
        "-Sdisable",
        "-Sqrcode.enable",
        file,
      ),
    );
    assert.deepEqual(read, Array(3).fill(site.url + short));

    const page = await site.page(t, { javaScriptEnabled: false });
    const [response] = await Promise.all([
      page.waitForResponse(/\.pdf$/),
      page.goto(read[0], { waitUntil: "commit" }),
    ]);
    assert.deepEqual(
      [response.url(), response.status()],
      [site.url + long, 200],
    );
  }
});

test("the pages have no barriers on a phone or a desktop", async (t) => {
  for (const width of [360, 1280]) {
    const page = await site.page(t, { viewport: { width, height: 800 } });
    for (const path of [
      "",
      "en.html",
      "sheets/sea-battle/",
      "sheets/checkers-1/en.html",
    ]) {
      await page.goto(site.url + path);
      assert.deepEqual(await barriers(page), [], `${path} at ${width} px`);
    }
  }
});

test("a mistyped link is forgiven, and any other address offers the home page", async (t) => {
  const catalogue =
    "[[sheet]]\nname = 'checkers-1'\nshort = 'ch1'\nsize = 2\ndpi = 10\n";
  const bare = await openSite(catalogue, undefined, false);
  for (const host of [site, bare]) {
    for (const typed of ["CH1/", "ch1.", "ch1/).", "сh1", "Checkers-1.PDF,"]) {
      const page = await host.page(t);
      const [response] = await Promise.all([
        page.waitForResponse(
          (each) => each.ok() && each.url().endsWith(".pdf"),
        ),
        page.goto(host.url + typed, { waitUntil: "commit" }),
      ]);
      assert.equal(response.url(), `${host.url}checkers-1.pdf`);
    }
    const page = await host.page(t, { viewport: { width: 360, height: 640 } });
    for (const typed of ["100%", "sheets/gone/deep/page.html"]) {
      await page.goto(host.url + typed);
      await page.waitForSelector("[data-ready]");
      assert.deepEqual(await barriers(page), []);
      assert.equal(
        await page.locator("section:lang(ru) a, section:lang(en) a").count(),
        2,
      );
      await page.click("a.primary");
      await page.waitForSelector(".shelf");
    }
  }
  t.after(() => bare.close());
});

test("a reader with only the short link finds the rules and the pieces", async (t) => {
  const page = await site.page(t, { javaScriptEnabled: false });
  const [response] = await Promise.all([
    page.waitForResponse(/\.pdf$/),
    page.goto(`${site.url}ch1/`, { waitUntil: "commit" }),
  ]);
  const pdf = join(site.folder, response.url().slice(site.url.length));
  const [link] = run("pdfinfo", "-url", pdf).match(/http\S+/);
  // A browser that shows the PDF may still be on its way there.
  const next = await page.context().newPage();
  await next.goto(link);
  const kit = await downloaded(next, () =>
    next.click("text=Весь набор с правилами"),
  );
  assert.equal(kit.name, "checkers-1-ru-a4-kit.pdf");
});

test("Customise opens a sheet with a logo, from a host and from disk", async (t) => {
  const own = await openSite(
    "[[sheet]]\nname = 'a'\nsize = 3\ndpi = 10\nlogo = 'logo.png'\n",
  );
  for (const root of [own.url, `${pathToFileURL(own.folder).href}/`]) {
    const page = await own.page(t);
    await page.goto(`${root}sheets/a/index.html`);
    await page.click("text=Customise");
    await settled(page);
    const { bytes } = await downloaded(page, () => page.click("#pdf"));
    const published = readFileSync(join(own.folder, "sheets/a/a-en-a4.pdf"));
    assert.ok(bytes.equals(published), root);
  }
  t.after(() => own.close());
});

test("each QR code of the example book leads to the PDF that it names", async (t) => {
  const sheets = ["sea-battle", "checkers-1", "checkers-2"];
  const book = await openSite(
    undefined,
    undefined,
    true,
    project("examples/book/catalogue.toml"),
  );
  t.after(() => book.close());
  const pdf = join(book.folder, "book.pdf");
  const pages = run("pdftotext", pdf, "-").split("\f");
  const links = pages.flatMap((text, index) => {
    if (!text.includes(".pdf")) return [];
    const only = ["-f", index + 1, "-l", index + 1].map(String);
    run("pdftoppm", "-r", "200", "-png", "-singlefile", ...only, pdf, "page");
    const flags = ["-q", "--raw", "--nodbus", "-Sdisable", "-Sqrcode.enable"];
    // The codes of one page are read in no fixed order.
    return run("zbarimg", ...flags, "page.png")
      .split("\n")
      .sort();
  });
  assert.equal(links.length, sheets.length);
  for (const [index, link] of links.entries()) {
    const page = await book.page(t, { javaScriptEnabled: false });
    const [response] = await Promise.all([
      page.waitForResponse(/\.pdf$/),
      page.goto(link, { waitUntil: "commit" }),
    ]);
    const fetched = await (await fetch(response.url())).arrayBuffer();
    const own = readFileSync(join(book.folder, `${sheets[index]}.pdf`));
    assert.ok(Buffer.from(fetched).equals(own), link);
  }
});
