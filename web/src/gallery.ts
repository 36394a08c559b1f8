// The sheets to start from, each shown by its picture. The list is web/gallery.json.
import { setKey } from "engine";
import { find, make } from "./dom";
import { EngineClient } from "./engine-client";
import { lang } from "./words";

/**
 * In the reader's language. An example's own wording is English, so in Russian it takes its card's
 * name.
 */
function localised(sheet: (typeof GALLERY)[number]["sheets"][number]): string {
  const toml = setKey(sheet.toml, "lang", lang);
  if (sheet.template || lang === "en" || !/^title = "/m.test(toml)) return toml;
  return ["subtitle", "note"].reduce(
    (text, key) => setKey(text, key, undefined),
    setKey(toml, "title", sheet.ru),
  );
}

export function firstSheet(): string {
  return GALLERY.flatMap((group) => group.sheets)
    .slice(0, 1)
    .map(localised)
    .join("");
}

export async function fillGallery(
  pick: (toml: string) => void,
  started: Promise<unknown>,
): Promise<void> {
  const cards = GALLERY.flatMap((group) => {
    const shelf = make("div");
    find("gallery").append(make("h2", {}, group[lang]), shelf);
    return group.sheets.map((sheet) => {
      const toml = localised(sheet);
      const picture = make("img", {
        alt: "",
        className: "paper",
        hidden: true,
      });
      shelf.append(
        make(
          "button",
          {
            type: "button",
            name: sheet.template ?? "",
            onclick: () => pick(toml),
          },
          make("span", {}, picture),
          sheet[lang],
        ),
      );
      return { toml, picture };
    });
  });
  await started;
  const engine = new EngineClient();
  for (const { toml, picture } of cards) {
    // A book's cover needs only one puzzle, and other sheets pay no heed to the key.
    const answer = await engine.run({
      toml: setKey(toml, "puzzles", "1"),
      files: new Map(),
      format: "preview",
      page: 0,
    });
    const blob = answer && "outputs" in answer ? answer.outputs[0] : undefined;
    if (blob)
      Object.assign(picture, { src: URL.createObjectURL(blob), hidden: false });
  }
  engine.cancel();
}
