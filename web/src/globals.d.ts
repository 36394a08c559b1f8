declare module "*.toml" {
  const text: string;
  export default text;
}

/** From engine.js: the WebAssembly, packed with xz and in Base64. */
declare const PACKED_ENGINE: string;

// Filled in by bundle.js.
declare const WORKER_SOURCE: string;
declare const FILES: string[];
declare const VERSION: string;
