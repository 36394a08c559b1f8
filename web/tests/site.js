// A published site with the sheet maker in it, served on localhost under a sub-path, and a browser to open it.
import { execFileSync } from "node:child_process";
import {
  existsSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { unescape } from "node:querystring";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

export const project = (path) =>
  fileURLToPath(new URL(`../../${path}`, import.meta.url));
const PROGRAM = process.env.HEXSHEET ?? project("target/release/hexsheet");
const SUB_PATH = "/books/hex/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".pdf": "application/pdf",
};

/** The bytes that `hexsheet make` gives. */
export function made(flags, input) {
  return execFileSync(PROGRAM, ["make", ...flags, "-q", "-o", "-"], {
    input,
    maxBuffer: 1 << 28,
  });
}

export function program(name) {
  const found =
    process.env[name.toUpperCase()] ??
    process.env.PATH.split(delimiter)
      .map((folder) => join(folder, name))
      .find(existsSync);
  if (!found)
    throw new Error(
      `${name} is not on PATH; install it, or set ${name.toUpperCase()}`,
    );
  return found;
}

const launchChromium = () =>
  chromium.launch({
    executablePath: program("chromium"),
    args: ["--disable-quic"],
  });

/** With no `catalogue`, the book's games. */
export async function openSite(
  catalogue,
  launch = launchChromium,
  hasBaseUrl = true,
  catalogueFile = undefined,
) {
  const scratch = mkdtempSync(join(tmpdir(), "hexsheet-"));
  const folder = join(scratch, "site");
  // A host with no rules: files, and a folder's index.html.
  const server = createServer((request, response) => {
    const path = unescape(
      new URL(request.url, "http://localhost").pathname,
    ).replace(/\/$/, "/index.html");
    const file = join(folder, path.slice(SUB_PATH.length));
    if (site.isDown) return request.destroy();
    if (!path.startsWith(SUB_PATH) || !existsSync(file))
      return response
        .writeHead(404, { "content-type": "text/html" })
        .end(readFileSync(join(folder, "404.html")));
    response.writeHead(200, {
      "content-type": TYPES[extname(file)] ?? "application/octet-stream",
      "cache-control": "no-store",
    });
    response.end(readFileSync(file));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const url = `http://127.0.0.1:${server.address().port}${SUB_PATH}`;
  writeFileSync(
    join(scratch, "logo.png"),
    made(["checkers-1", "--format", "png", "--dpi", "20"]),
  );
  writeFileSync(join(scratch, "catalogue.toml"), catalogue ?? "");
  const flags = [
    "-q",
    "-o",
    folder,
    ...(hasBaseUrl ? ["--base-url", url, "--qr-on-sheet"] : []),
    "--editor",
    project("web/dist"),
  ];
  execFileSync(PROGRAM, [
    "publish",
    ...(catalogue ? [join(scratch, "catalogue.toml")] : []),
    ...(catalogueFile ? [catalogueFile] : []),
    ...flags,
  ]);
  const browser = await launch(scratch);

  const site = {
    url,
    folder,
    scratch,
    isDown: false,
    /** A page in a fresh profile, for one test. The test fails on a script error, a dialog or a request to elsewhere. */
    async page(test, options = {}) {
      const context = await browser.newContext({
        viewport: { width: 1280, height: 800 },
        locale: "en",
        // One would fetch every file again for each test.
        serviceWorkers: "block",
        ...options,
      });
      context.setDefaultTimeout(Number(process.env.PATIENCE ?? 30_000));
      const page = await context.newPage();
      const faults = [];
      page.on("pageerror", (error) => faults.push(error.message));
      page.on(
        "dialog",
        (dialog) =>
          faults.push(`dialog: ${dialog.message()}`) && dialog.dismiss(),
      );
      context.on(
        "request",
        (request) =>
          /^(blob|data|file|chrome[a-z-]*):/.test(request.url()) ||
          request.url().startsWith(url) ||
          faults.push(request.url()),
      );
      test.after(async () => {
        await context.close();
        if (faults.length) throw new Error(faults.join("\n"));
      });
      return page;
    },
    async close() {
      await browser.close();
      server.close();
      rmSync(scratch, { recursive: true });
    },
  };
  return site;
}

/** The name and the bytes of the file that `act` makes the browser save. */
export async function downloaded(page, act) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return {
    name: download.suggestedFilename(),
    bytes: readFileSync(await download.path()),
  };
}

/** Waits until the sheet maker has answered what was last typed. */
export async function settled(page) {
  await page.waitForSelector("#maker:not([hidden]) #stage[aria-busy=false]");
}

/** What axe finds wrong, and whether the page is wider than its window. */
export async function barriers(page) {
  await page.evaluate(axe.source);
  return page.evaluate(async () => {
    const { violations } = await window.axe.run();
    const found = violations.map(
      ({ id, nodes }) => `${id}: ${nodes.map((node) => node.target)}`,
    );
    return document.documentElement.scrollWidth > innerWidth
      ? [...found, "it scrolls sideways"]
      : found;
  });
}
