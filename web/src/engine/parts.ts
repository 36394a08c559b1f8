// The engines, the fallback fonts and the text editor, each loaded when it is first needed.
import { XzReadableStream } from "xz-decompress";
import { make } from "../dom";

Object.assign(globalThis, { PARTS: { versions: {} } });

export interface Engine {
  module: WebAssembly.Module;
  /** The address of its worker's script. */
  script: string;
}

/** A failure is not remembered, so that the connection may come back. */
function once<T>(load: () => Promise<T>): () => Promise<T> {
  let loading: Promise<T> | undefined;
  return () =>
    (loading ??= load().catch((thrown: unknown) => {
      loading = undefined;
      throw thrown;
    }));
}

function run(src: string): Promise<unknown> {
  return new Promise((onload, onerror) =>
    document.head.append(make("script", { src, onload, onerror })),
  );
}

/**
 * If the site has been renewed since this page was loaded, the page is loaded again; its work is
 * kept. A page that is new already would only come back the same.
 */
export async function part<
  Name extends "preview" | "full" | "fonts" | "text-editor",
>(name: Name): Promise<(typeof PARTS)[Name]> {
  if (PARTS.versions[name] !== VERSION) await run(`${name}.js?${VERSION}`);
  if (PARTS.versions[name] === VERSION) return PARTS[name];
  if (name !== "preview") location.reload();
  throw new Error(`${name}.js is of another version`);
}

function bytes(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
}

async function engine(name: "preview" | "full"): Promise<Engine> {
  const { worker, packed } = await part(name);
  const unpacked = new XzReadableStream(new Blob([bytes(packed)]).stream());
  const module = await WebAssembly.compile(
    await new Response(unpacked).arrayBuffer(),
  );
  return {
    module,
    script: URL.createObjectURL(
      new Blob([worker], { type: "text/javascript" }),
    ),
  };
}

export const previewEngine = once(() => engine("preview"));
/** It also writes the files to download, and reads pictures. */
export const fullEngine = once(() => engine("full"));
export const fallbackFonts = once(async () => (await part("fonts")).map(bytes));

/** A file of the site. A page on disk may fetch nothing, so each also has a script that holds it. */
export async function publishedFile(path: string): Promise<ArrayBuffer> {
  if (location.protocol === "file:") {
    await run(`${path}.js`);
    return bytes(PARTS.published).buffer;
  }
  const response = await fetch(path);
  if (!response.ok) throw new Error(response.statusText);
  return response.arrayBuffer();
}
