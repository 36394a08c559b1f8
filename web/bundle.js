// Bundles the sheet maker into dist/, and fails if it has outgrown its budget.
//
// Everything is a plain script, and the WebAssembly lies compressed inside one of them: a page opened from a folder
// on disk may not fetch, import or start a worker from a file.
import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const BUDGET = 1_000_000;
const common = { bundle: true, minify: true, target: "es2022", charset: "utf8", loader: { ".toml": "text" } };

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
const packed = readFileSync(".build/engine.wasm.xz").toString("base64");
writeFileSync("dist/engine.js", `const PACKED_ENGINE = "${packed}";\n`);
const worker = buildSync({ ...common, entryPoints: ["src/worker.ts"], write: false }).outputFiles[0].text;
buildSync({ ...common, entryPoints: ["src/app.ts", "src/app.css"], outdir: "dist", define: { WORKER_SOURCE: JSON.stringify(worker) } });
copyFileSync("src/index.html", "dist/index.html");
copyFileSync("../assets/fonts/OFL.txt", "dist/OFL.txt");

const files = readdirSync("dist").sort();
const contents = files.map((name) => readFileSync(`dist/${name}`));
const version = createHash("sha256").update(Buffer.concat(contents)).digest("hex").slice(0, 12);
buildSync({ ...common, entryPoints: ["src/offline.ts"], outdir: "dist", define: { FILES: JSON.stringify(files), VERSION: `"${version}"` } });

const size = contents.reduce((sum, bytes) => sum + gzipSync(bytes).length, 0);
console.log(`web/dist is ${size} bytes gzipped`);
if (size >= BUDGET) throw new Error(`the sheet maker must stay under ${BUDGET} bytes gzipped`);
