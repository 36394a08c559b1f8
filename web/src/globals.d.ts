/** Each is set by the script of its name. WebAssembly is packed with xz; it and the fonts are in Base64. */
declare const PARTS: Record<
  "preview" | "full",
  { worker: string; packed: string }
> & { fonts: string[]; published: string };

// Filled in by bundle.js.
declare const GALLERY: {
  en: string;
  ru: string;
  sheets: { en: string; ru: string; template?: string; toml: string }[];
}[];
declare const FILES: string[];
declare const VERSION: string;
