// Bundles the sheet maker into dist/, and fails if what the first preview needs has outgrown its budget.
// The unoptimised engines of `--quick` have no budget.
//
// Everything is a plain script, and the WebAssembly lies compressed inside scripts: a page opened from a folder on
// disk may not fetch, import or start a worker from a file.
import { createHash } from "node:crypto";
import {
  copyFileSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { makeGallery } from "./gallery.js";
import { crates, notices, scripts } from "./licences.js";

const BUDGET = 1_300_000;
const FIRST = ["index.html", "app.css", "app.js", "preview.js"];
/** In the order of `bundled_fallback` in src/text. */
const FONTS = [
  "NotoEmoji-Regular",
  "NotoSansSymbols2-Regular",
  "NotoSansSymbols-Regular",
  "NotoSans-Regular",
  "NotoSansMath-Regular",
  "NotoSansMono-Regular",
];
const common = (engine) => ({
  bundle: true,
  minify: true,
  target: "es2022",
  charset: "utf8",
  alias: { engine: `./.build/${engine}/engine.js` },
});
const base64 = (path) => readFileSync(path).toString("base64");
/** Stands for the version, until that is known from all the files. */
const UNKNOWN = "VERSION-TO-COME";
const VERSION = JSON.stringify(UNKNOWN);
const script = (name, code) =>
  writeFileSync(
    `dist/${name}.js`,
    `${code}\nPARTS.versions["${name}"] = ${VERSION};\n`,
  );
const part = (name, value) =>
  script(name, `PARTS.${name} = ${JSON.stringify(value)};`);

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
for (const engine of ["preview", "full"]) {
  const worker = buildSync({
    ...common(engine),
    entryPoints: ["src/engine/worker.ts"],
    write: false,
  }).outputFiles[0].text;
  const built = readFileSync(`.build/${engine}.wasm`);
  const stray = FONTS.find((name) =>
    built.includes(readFileSync(`../assets/fonts/${name}.ttf`)),
  );
  if (stray) throw new Error(`${stray} must stay out of the ${engine} engine`);
  part(engine, { worker, packed: base64(`.build/${engine}/engine.wasm.xz`) });
}
part(
  "fonts",
  FONTS.map((name) => base64(`../assets/fonts/${name}.ttf`)),
);
const textEditor = buildSync({
  ...common("preview"),
  entryPoints: ["src/screens/text-editor.ts"],
  globalName: 'PARTS["text-editor"]',
  write: false,
});
script("text-editor", textEditor.outputFiles[0].text);
buildSync({
  ...common("preview"),
  entryPoints: ["src/app.ts", "src/app.css"],
  outdir: "dist",
  banner: { css: `/* ${UNKNOWN} */` },
  define: { GALLERY: JSON.stringify(makeGallery("dist")), VERSION },
});
writeFileSync(
  "dist/index.html",
  readFileSync("src/index.html", "utf8").replaceAll("VERSION", UNKNOWN),
);
writeFileSync(
  "dist/licences.txt",
  `${readFileSync("../LICENSE", "utf8")}\n${notices([...crates("hexsheet-wasm", "wasm32-unknown-unknown"), ...scripts()])}`,
);
for (const name of readdirSync("../assets/fonts").filter((each) =>
  each.endsWith(".txt"),
))
  copyFileSync(`../assets/fonts/${name}`, `dist/${name}`);

const files = readdirSync("dist").sort();
const version = createHash("sha256")
  .update(Buffer.concat(files.map((name) => readFileSync(`dist/${name}`))))
  .digest("hex")
  .slice(0, 12);
for (const name of files.filter((each) => /\.(js|css|html)$/.test(each)))
  writeFileSync(
    `dist/${name}`,
    readFileSync(`dist/${name}`, "utf8").replaceAll(UNKNOWN, version),
  );
const define = {
  FILES: JSON.stringify(files.filter((name) => !name.endsWith(".txt"))),
  VERSION: `"${version}"`,
};
buildSync({
  ...common("preview"),
  entryPoints: ["src/offline.ts"],
  outdir: "dist",
  define,
});

const size = FIRST.reduce(
  (sum, name) => sum + gzipSync(readFileSync(`dist/${name}`)).length,
  0,
);
console.log(`the first preview needs ${size} bytes gzipped`);
if (size >= BUDGET && !process.argv.includes("--quick"))
  throw new Error(`it must stay under ${BUDGET}`);
