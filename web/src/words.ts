// The page's own wording. The form's labels and all errors come from the engine.
import type { Lang } from "./types";

const en = {
  name: "Sheet maker",
  otherLanguage: "Русский",
  pick: "Start from",
  settings: "Settings",
  preview: "Preview",
  more: "More settings",
  source: "The sheet as text (TOML)",
  sourceLabel: "Sheet file",
  pdf: "Download PDF",
  print: "Print",
  open: "Open…",
  save: "Save TOML",
  share: "The address of this page holds the whole sheet: copy it to share.",
  trueSize: "Print at “Actual size” or 100%, and check the 50\u00a0mm ruler.",
  previous: "Previous page",
  next: "Next page",
  page: (number: number, count: number) => `Page ${number} of ${count}`,
  facts: (cell: string, side: string, corners: string, cells: string, pages: number) =>
    `Cell: ${cell} mm across flats (side ${side}, corners ${corners}) · Cells: ${cells} · Pages: ${pages}`,
  line: (number: number) => `Line ${number}: `,
  working: "Working…",
  stale: "The last good sheet is shown. Mend the marked setting to go on.",
  usual: "automatic",
  example: (value: string) => `e.g. ${value}`,
  otherPaper: "Other size…",
  paperSize: "Width × height",
  remove: "Remove",
};

const ru: typeof en = {
  name: "Конструктор листов",
  otherLanguage: "English",
  pick: "С чего начать",
  settings: "Настройки",
  preview: "Предпросмотр",
  more: "Ещё настройки",
  source: "Лист в виде текста (TOML)",
  sourceLabel: "Файл листа",
  pdf: "Скачать PDF",
  print: "Печать",
  open: "Открыть…",
  save: "Сохранить TOML",
  share: "В адресе этой страницы записан весь лист: скопируйте его, чтобы поделиться.",
  trueSize: "Печатайте в масштабе 100 % и проверьте линейку 50\u00a0мм.",
  previous: "Предыдущая страница",
  next: "Следующая страница",
  page: (number, count) => `Страница ${number} из ${count}`,
  facts: (cell, side, corners, cells, pages) =>
    `Сота: ${cell} мм между сторонами (сторона ${side}, между углами ${corners}) · Сот: ${cells} · Страниц: ${pages}`,
  line: (number) => `Строка ${number}: `,
  working: "Готовим…",
  stale: "Показан последний удачный лист. Исправьте отмеченную настройку.",
  usual: "автоматически",
  example: (value) => `напр. ${value}`,
  otherPaper: "Другой размер…",
  paperSize: "Ширина × высота",
  remove: "Убрать",
};

const asked = new URLSearchParams(location.search).get("lang") ?? navigator.language;
export const lang: Lang = asked.toLowerCase().startsWith("ru") ? "ru" : "en";
export const words = lang === "ru" ? ru : en;
