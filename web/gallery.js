// Makes the gallery from gallery.json: each sheet's text in both languages, and its picture.
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import * as engine from "./.build/full/engine.js";

/** Along a picture's longer side: twice the size that a phone shows it at, and more than a desktop does. */
const PIXELS = 400;

const set = (toml, keys) =>
  engine.apply(
    toml,
    JSON.stringify({ action: "set", keys: Object.entries(keys) }),
  );

/** The text files that an example names, by their own names, as the page keeps a sheet's files. */
function namedFiles(example, toml) {
  const paths = toml.match(/(?<=")[\w./-]+\.(csv|md|toml)(?=")/g) ?? [];
  const read = (path) =>
    readFileSync(join("../examples", dirname(example), path), "utf8");
  return Object.fromEntries(paths.map((path) => [basename(path), read(path)]));
}

function picture(toml, { files = {}, page = 0 }) {
  const layOut = (text) => {
    const given = new engine.Files();
    for (const [name, contents] of Object.entries(files))
      given.add(name, Buffer.from(contents));
    return new engine.Pages(text, given);
  };
  // A book's cover needs only one puzzle, and other sheets pay no heed to the key.
  const short = set(toml, { puzzles: "1" });
  const size = JSON.parse(layOut(short).summary(0)).sizes[page];
  const dpi = Math.round((25.4 * PIXELS) / Math.max(...size));
  return layOut(set(short, { dpi: String(dpi) })).render("png", page);
}

/** Writes the pictures into `folder`, and gives the list as the page takes it. */
export function makeGallery(folder) {
  globalThis.tellProgress = () => undefined;
  engine.initSync({ module: readFileSync(".build/full/engine_bg.wasm") });
  const gallery = JSON.parse(readFileSync("gallery.json", "utf8"));
  const sheets = gallery.flatMap((group) => group.sheets);
  for (const file of readdirSync("../templates").filter((name) =>
    name.endsWith(".toml"),
  ))
    if (!sheets.some(({ template }) => `${template}.toml` === file))
      throw new Error(`gallery.json lacks the template ${file}`);
  for (const sheet of sheets) {
    const toml = sheet.template
      ? `format = 1\ntemplate = "${sheet.template}"\n`
      : readFileSync(`../examples/${sheet.example}`, "utf8");
    sheet.name = sheet.template ?? basename(sheet.example, ".toml");
    if (sheet.example) sheet.files = namedFiles(sheet.example, toml);
    sheet.toml = {};
    for (const lang of ["en", "ru"]) {
      // The book's figures have its Russian letters, whatever the language.
      const needsLatin = lang === "en" && toml.includes('letters = "russian"');
      sheet.toml[lang] = set(
        toml,
        needsLatin ? { lang, letters: "latin" } : { lang },
      );
      writeFileSync(
        `${folder}/${sheet.name}-${lang}.png`,
        picture(sheet.toml[lang], sheet),
      );
    }
  }
  return gallery;
}
