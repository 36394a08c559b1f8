// The page's own wording. The form's labels and all errors come from the engine.
import type { Lang } from "./types";

const en = {
  name: "Sheet maker",
  otherLanguage: "Русский",
  pick: "Start from",
  settings: "Settings",
  preview: "Preview",
  groups: {
    board: "The board",
    paper: "The paper",
    look: "The look",
    class: "For a class",
  },
  source: "The sheet as text (TOML)",
  sourceLabel: "Sheet file",
  pdf: "Download PDF",
  print: "Print",
  open: "Open…",
  classList: "From a class list…",
  save: "Save as a file",
  share: "Copy a link",
  copied: "The link is copied. It holds the whole sheet.",
  copyTheAddress:
    "The address of this page holds the whole sheet: copy it to share.",
  linkTooLong: "This sheet is too large for a link. Share its file.",
  linkLacksFiles:
    "A link holds no pictures or fonts. Share the sheet's file together with them.",
  printThePdf:
    "This sheet prints best from its PDF: open the downloaded file, and print it at 100%.",
  another: "Other puzzles",
  undo: "Undo",
  redo: "Redo",
  closer: "Zoom in",
  farther: "Zoom out",
  tool: "Draw with",
  noTool: "Draw…",
  tools: {
    fill: "Colour",
    symbol: "Symbol",
    mark: "Piece or mark",
    ship: "Ship",
    text: "Name",
    path: "River or road",
    edge: "Wall: drag across a side",
    hole: "Remove or restore a cell",
    erase: "Eraser",
  },
  drawWith: "What to draw",
  typeThenTap: "Type, then tap a cell",
  drawing:
    "The board. Arrow keys move, with Shift they draw a line, and Enter draws.",
  cancel: "Cancel",
  cancelled: "Stopped. The preview still shows the sheet before.",
  locked: "The settings are locked until the sheet's text is mended.",
  show: "Show me",
  millimetres: "in mm",
  addresses: "cells' addresses, with commas",
  fitPaper: "Cropped to the drawing",
  quoted: (text: string) => `“${text}”`,
  sheets: (count: number) => ` · Sheets in all: ${count}`,
  trueSize: "Print at “Actual size” or 100%.",
  previous: "Previous page",
  next: "Next page",
  page: (number: number, count: number) => `Page ${number} of ${count}`,
  facts: (cell: string, cells: string, pages: number) =>
    `Cell: ${cell} mm across flats · Cells: ${cells} · Pages: ${pages}`,
  line: (number: number) => `Line ${number}: `,
  working: "Working…",
  stale: "The last good sheet is shown.",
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
  groups: {
    board: "Доска",
    paper: "Бумага",
    look: "Оформление",
    class: "Для класса",
  },
  source: "Лист в виде текста (TOML)",
  sourceLabel: "Файл листа",
  pdf: "Скачать PDF",
  print: "Печать",
  open: "Открыть…",
  classList: "Из списка класса…",
  save: "Сохранить в файл",
  share: "Скопировать ссылку",
  copied: "Ссылка скопирована. В ней записан весь лист.",
  copyTheAddress:
    "В адресе этой страницы записан весь лист: скопируйте его, чтобы поделиться.",
  linkTooLong: "Этот лист слишком велик для ссылки. Поделитесь его файлом.",
  linkLacksFiles:
    "В ссылке нет картинок и шрифтов. Поделитесь файлом листа вместе с ними.",
  printThePdf:
    "Этот лист лучше печатать из PDF: откройте скачанный файл и напечатайте в масштабе 100 %.",
  another: "Другие задачи",
  undo: "Отменить",
  redo: "Вернуть",
  closer: "Крупнее",
  farther: "Мельче",
  tool: "Чем рисовать",
  noTool: "Рисовать…",
  tools: {
    fill: "Цвет",
    symbol: "Значок",
    mark: "Шашка или метка",
    ship: "Корабль",
    text: "Название",
    path: "Река или дорога",
    edge: "Стена: проведите через сторону",
    hole: "Убрать или вернуть соту",
    erase: "Ластик",
  },
  drawWith: "Что рисовать",
  typeThenTap: "Введите и нажмите на соту",
  drawing: "Доска. Стрелки двигают курсор, с Shift ведут линию, Enter рисует.",
  cancel: "Остановить",
  cancelled: "Остановлено. Показан прежний лист.",
  locked: "Настройки недоступны, пока не исправлен текст листа.",
  show: "Показать",
  millimetres: "в мм",
  addresses: "адреса сот через запятую",
  fitPaper: "По размеру рисунка",
  quoted: (text) => `«${text}»`,
  sheets: (count) => ` · Всего листов: ${count}`,
  trueSize: "Печатайте в масштабе 100 %.",
  previous: "Предыдущая страница",
  next: "Следующая страница",
  page: (number, count) => `Страница ${number} из ${count}`,
  facts: (cell, cells, pages) =>
    `Сота: ${cell} мм между сторонами · Сот: ${cells} · Страниц: ${pages}`,
  line: (number) => `Строка ${number}: `,
  working: "Готовим…",
  stale: "Показан последний удачный лист.",
  usual: "автоматически",
  example: (value) => `напр. ${value}`,
  otherPaper: "Другой размер…",
  paperSize: "Ширина × высота",
  remove: "Убрать",
};

const asked =
  new URLSearchParams(location.search).get("lang") ?? navigator.language;
export const lang: Lang = asked.toLowerCase().startsWith("ru") ? "ru" : "en";
export const words = lang === "ru" ? ru : en;

/** Puts these words on the page. */
export function translate(): void {
  const text = (name: string | null): string =>
    String(words[name as keyof typeof words]);
  document.documentElement.lang = lang;
  document.title = `${words.name} · hexsheet`;
  for (const element of document.querySelectorAll("[data-text]"))
    element.textContent = text(element.getAttribute("data-text"));
  for (const element of document.querySelectorAll("[data-label]"))
    element.ariaLabel = text(element.getAttribute("data-label"));
  document
    .getElementById("language")
    ?.setAttribute("lang", lang === "ru" ? "en" : "ru");
}
