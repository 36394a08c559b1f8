/** Each is set by the script of its name. WebAssembly is packed with xz; it and the fonts are in Base64. */
declare const PARTS: Record<
  "preview" | "full",
  { worker: string; packed: string }
> & {
  fonts: string[];
  "text-editor": typeof import("./screens/text-editor");
  published: string;
  /** The version that each part belongs to. */
  versions: Record<string, string>;
};

// Filled in by bundle.js.
declare const GALLERY: {
  en: string;
  ru: string;
  sheets: {
    en: string;
    ru: string;
    name: string;
    /** The one that is in hand when it opens. */
    tool?: "brush";
    /** The text files that it names, by their names. */
    files?: Record<string, string>;
    toml: { en: string; ru: string };
  }[];
}[];
declare const FILES: string[];
declare const VERSION: string;
