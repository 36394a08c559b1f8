// The sheets to start from, each shown by its picture.
import glinski from "../../examples/glinski.toml";
import crawl from "../../examples/hex-crawl.toml";
import hex from "../../examples/hex.toml";
import hexdame from "../../examples/hexdame.toml";
import { find, make } from "./dom";
import { Press } from "./press";
import { lang } from "./words";

function template(name: string, more = ""): string {
  return `format = 1\ntemplate = "${name}"\nlang = "${lang}"\n${more}`;
}

export const FIRST_SHEET = template("sea-battle");

const SHEETS = [
  { en: "Sea battle", ru: "Морской бой", toml: FIRST_SHEET },
  { en: "Checkers 1", ru: "Шашки 1", toml: template("checkers-1") },
  { en: "Checkers 2", ru: "Шашки 2", toml: template("checkers-2") },
  { en: "Blank grid", ru: "Сетка", toml: template("grid") },
  { en: "Hex", ru: "Гекс", toml: hex },
  { en: "Chess", ru: "Шахматы", toml: glinski },
  { en: "Hexdame", ru: "Гексдам", toml: hexdame },
  { en: "Map", ru: "Карта", toml: crawl },
];

export async function fillGallery(engine: WebAssembly.Module, pick: (toml: string) => void): Promise<void> {
  const cards = SHEETS.map(({ toml, [lang]: name }) => {
    const picture = make("img", { alt: "", className: "paper", hidden: true });
    find("gallery").append(make("button", { type: "button", onclick: () => pick(toml) }, make("span", {}, picture), name));
    return { toml, picture };
  });
  const press = new Press(engine);
  for (const { toml, picture } of cards) {
    const answer = await press.run({ toml, files: new Map(), format: "preview", page: 0 });
    const blob = answer && "outputs" in answer ? answer.outputs[0] : undefined;
    if (blob) Object.assign(picture, { src: URL.createObjectURL(blob), hidden: false });
  }
  press.stop();
}
