// The user's pictures and fonts. Each is read when it is chosen, so that saving it again on disk
// does no harm.
import { publishedFile } from "./parts";
import { keepFile, keptFiles } from "./storage";
import type { Files } from "./types";

/** A little past the engine's limit, so that the engine is the one to refuse it. */
const MOST_READ = 51 << 20;
const all = keptFiles();

export function isAttachment(file: File): boolean {
  return (
    /^(image|font)\//.test(file.type) ||
    /\.(png|jpe?g|ttf|otf|ttc)$/i.test(file.name)
  );
}

async function keep(name: string, bytes: ArrayBuffer): Promise<void> {
  (await all).set(name, bytes);
  await keepFile(name, bytes);
}

/** Gives the name to use: another, if `toml` names such a file already. */
export async function attach(file: File, toml = ""): Promise<string> {
  let name = file.name.normalize();
  for (let number = 2; toml.includes(name); number++)
    name = `${number}-${file.name.normalize()}`;
  await keep(name, await file.slice(0, MOST_READ).arrayBuffer());
  return name;
}

export async function namedIn(toml: string): Promise<Files> {
  return new Map(
    [...(await all)].filter(([name]) => toml.normalize().includes(name)),
  );
}

/**
 * Fetches the files that a published sheet has beside it. Each gets the sheet's name, to keep it
 * from another's.
 */
export async function withPublished(
  toml: string,
  sheet: string,
): Promise<string> {
  for (const name of new Set(toml.match(/\bfile-\d+\.\w*/g))) {
    const bytes = await publishedFile(
      `../sheets/${encodeURIComponent(sheet)}/${name}`,
    ).catch(() => null);
    if (!bytes) continue;
    const keptName = name.replace(
      "file",
      sheet.replace(/[^\p{L}\p{N}_-]/gu, ""),
    );
    await keep(keptName, bytes);
    toml = toml.replaceAll(name, keptName);
  }
  return toml;
}
