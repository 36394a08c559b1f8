// The licence notices of other people's code that goes into a program or into the sheet maker.
// `node web/licences.js TARGET` prints those of the program for that target.
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const WEB = dirname(fileURLToPath(import.meta.url));
const NOTICE = /^(licen[cs]e|copying|copyright|notice|unlicense)/i;

const cargo = (line) =>
  execFileSync("cargo", [...line.split(" "), "--locked"], {
    cwd: WEB,
    encoding: "utf8",
    maxBuffer: 1 << 26,
  });

/** The crates that `root` is built from, for `target`. */
export function crates(root, target) {
  const tree = cargo(
    `tree -p ${root} --target ${target} -e normal,no-proc-macro --prefix none`,
  );
  const used = new Set(tree.match(/^\S+ v\S+/gm));
  const { packages } = JSON.parse(
    cargo(`metadata --format-version 1 --filter-platform ${target}`),
  );
  return packages
    .filter((each) => each.source && used.has(`${each.name} v${each.version}`))
    .map((each) => ({ ...each, folder: dirname(each.manifest_path) }));
}

/** The npm packages that go into the sheet maker's scripts. */
export function scripts() {
  const read = (...path) =>
    JSON.parse(readFileSync(join(WEB, ...path), "utf8"));
  return Object.entries(read("package-lock.json").packages)
    .filter(([folder, each]) => folder && !each.dev)
    .map(([folder]) => {
      const each = read(folder, "package.json");
      const authors = [each.author?.name ?? each.author ?? []].flat();
      return { ...each, authors, folder: join(WEB, folder) };
    });
}

/** A list of `packages`, and then each of their notices once. */
export function notices(packages) {
  const users = new Map();
  for (const { name, folder } of packages)
    for (const file of readdirSync(folder, { withFileTypes: true })) {
      if (!file.isFile() || !NOTICE.test(file.name)) continue;
      const text = readFileSync(join(folder, file.name), "utf8").trim();
      users.set(text, [...(users.get(text) ?? []), name]);
    }
  const line = ({ name, version, license, authors }) =>
    `${name} ${version}: ${license}${authors.length ? `, by ${authors.join(", ")}` : ""}`;
  return [
    "hexsheet includes the Rust standard library (MIT OR Apache-2.0, by the Rust Project Developers) and these packages.",
    packages.map(line).join("\n"),
    ...[...users].map(([text, names]) => `==== ${names.join(", ")}\n\n${text}`),
    "",
  ].join("\n\n");
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  process.stdout.write(notices(crates("hexsheet", process.argv[2])));
