//! Every key of the sheet format, declared once. The reader, `--help`, `docs/format.md`, the JSON Schema and the
//! sheet maker's form all come from here.

use super::option::{Key, Kind::*, Scope, Topic, Words};
use crate::limits::{self, CELL_TEXT, FILE_BYTES, LETTER, LINE, PAPER, PARAGRAPH, SMALLEST_CELL};

/// The keys that a table of `scope` takes.
pub fn keys(scope: Scope) -> impl Iterator<Item = &'static Key> {
    TOPICS.iter().filter(move |topic| scope.takes(topic.scope)).flat_map(|topic| topic.keys)
}

const LABELLED: Words = ["labels or addresses", "подписи или адреса сот"];
const RECTANGLE: Words = ["a rectangle", "прямоугольная доска"];
pub const SEA_BATTLE: Words = ["a sea-battle sheet", "лист морского боя"];
pub const CHECKERS: Words = ["a checkers sheet", "лист шашек"];
const NAMES: &[Words] = &[["numbers", "числа"], ["letters", "буквы"]];

#[rustfmt::skip]
pub static TOPICS: &[Topic] = &[
    Topic { title: ["File", "Файл"], scope: Scope::Sheet, keys: &[
        Key::new("format", Count(1, u64::MAX), "1", ["Format", "Формат"],
            "The version of this format: 1. A later one is refused"),
        Key::new("template", Line(LINE), "grid", ["Template", "Шаблон"],
            "The built-in sheet to start from; see `hexsheet list`. Default: grid"),
    ]},
    Topic { title: ["Shape", "Форма"], scope: Scope::Board, keys: &[
        Key::new("columns", Cells, "10", ["Columns", "Столбцов"],
            "Columns of flat cells, or cells in a row of pointy ones; `auto` for as many as fit").first(),
        Key::new("rows", Cells, "10", ["Rows", "Рядов"],
            "Cells in a column of flat cells, or rows of pointy ones; `auto` for as many as fit").first(),
        Key::new("shape", Choice(&[["rectangle", "прямоугольник"], ["hexagon", "шестиугольник"],
            ["rhombus", "ромб"], ["triangle", "треугольник"]]), "hexagon", ["Shape", "Форма доски"],
            "The board's outline. Default: rectangle").main(),
        Key::new("size", Cells, "6", ["Cells along a side", "Сот в стороне"],
            "Cells along each side of the shape").first()
            .needs(["a shape whose columns and rows are not both given", "форма, у которой не заданы столбцы и ряды"]),
        Key::new("orientation", Choice(&[["flat", "стороной вверх"], ["pointy", "углом вверх"]]), "pointy",
            ["Top of a cell", "Поворот сот"], "An edge or a corner on top of each cell. Default: flat").main(),
        Key::new("high", Choice(&[["odd", "нечётные"], ["even", "чётные"]]), "even", ["High columns", "Верхние столбцы"],
            "Which columns stand high, or which rows of pointy cells start on the left. Default: odd").needs(RECTANGLE),
        Key::new("lengths", Choice(&[["equal", "равные"], ["alternating", "через один короче"]]), "alternating",
            ["Column lengths", "Длины столбцов"],
            "With `alternating`, every other column (or row) is one cell shorter. Default: equal").needs(RECTANGLE),
        Key::new("half-cells", Switch, "true", ["Straight edges", "Ровные края"],
            "Close the board with half cells, so that its edges are straight").needs(RECTANGLE),
        Key::new("map", Lines(FILE_BYTES), "o o o", ["Map", "Карта"],
            "The board drawn in text: `o` is a cell, a space or `.` is none, and `[[cells]]` defines other characters"),
        Key::new("holes", List, "3C, 5E", ["Holes", "Пропуски"], "Addresses or ranges of cells to leave out"),
    ]},
    Topic { title: ["Size and paper", "Размер и бумага"], scope: Scope::Sheet, keys: &[
        Key::new("cell", Length(SMALLEST_CELL, PAPER), "25mm", ["Cell across flats", "Сота между сторонами"],
            "A cell's exact width across flats, in mm, cm, in or pt. Default: the largest that fits, or 10 mm if no \
             count is given either").first(),
        Key::new("cell-side", Length(SMALLEST_CELL, PAPER), "15mm", ["Side of a cell", "Сторона соты"],
            "The exact length of one side of a cell, in place of `cell`").main(),
        Key::new("cell-corners", Length(SMALLEST_CELL, PAPER), "30mm", ["Cell across corners", "Сота между углами"],
            "A cell's exact width across corners, in place of `cell`").main(),
        Key::new("paper", Paper, "a3", ["Paper", "Бумага"],
            "a0 to a6, b4, b5, letter, legal, tabloid, or width x height such as 300x200mm. Default: a4").first(),
        Key::new("landscape", Switch, "true", ["Landscape", "Альбомный лист"],
            "Lay the page on its long edge. Default: whichever way gives larger cells").main(),
        Key::new("portrait", Switch, "true", ["Portrait", "Книжный лист"], "Stand the page on its short edge").main(),
        Key::new("margin", List, "10mm", ["Margins", "Поля"],
            "Blank paper round all ink: one length, two (top and bottom, sides) or four (clockwise from the top). \
             Default: 7 mm on long edges and 17 mm on short ones").main(),
        Key::new("match-turned", Switch, "true", ["Same cells when turned", "Те же соты после поворота"],
            "Choose a cell size that the board also has when turned by 90°, so that one set of pieces serves both")
            .needs(["a cell size that is not given", "размер соты, который не задан явно"]),
        Key::new("arrange", Choice(&[["auto", "как выйдет крупнее"], ["row", "в ряд"], ["column", "в столбик"]]), "row",
            ["Fields stand", "Расположение полей"], "How several fields stand on the page. Default: auto")
            .needs(["more than one field", "больше одного поля"]),
    ]},
    Topic { title: ["Wording", "Надписи"], scope: Scope::Sheet, keys: &[
        Key::new("lang", Choice(&[["en", "английский"], ["ru", "русский"]]), "en", ["Language", "Язык"],
            "The language of the wording and the default letters. Default: ru on the book's sheets, otherwise en").first(),
        Key::new("title", Line(LINE), "Island", ["Title", "Заголовок"], "The heading; empty for none").first(),
        Key::new("subtitle", Line(LINE), "Round two", ["Subtitle", "Подзаголовок"], "A line under the title"),
        Key::new("name-line", Line(LINE), "Player", ["Line for a name", "Строка для имени"],
            "The word before a blank line to write on"),
        Key::new("note", Lines(PARAGRAPH), "Red moves first.", ["Note", "Примечание"], "Small print beside the board"),
        Key::new("credit", Line(LINE), "Public domain", ["Credit", "Авторство"], "Small print at the foot"),
        Key::new("key", Line(LINE), "auto", ["Key to addresses", "Памятка об адресе"],
            "The cell that a small key to addresses shows: an address, `auto` or `none`. A template's cell gives way \
             to the nearest one on a smaller board"),
        Key::new("ruler", Switch, "false", ["50 mm ruler", "Линейка 50 мм"],
            "A 50 mm ruler to check the print's scale. Default: true"),
        Key::new("qr", Line(LINE), "https://example.org/sea/", ["QR code", "QR-код"], "A link to print as a QR code"),
        Key::new("logo", File, "logo.png", ["Logo", "Логотип"], "A PNG or JPEG beside the title"),
        Key::new("font", File, "Font.ttf", ["Font", "Шрифт"], "A TrueType or OpenType file. Default: PT Sans"),
        Key::new("font-bold", File, "Font-Bold.ttf", ["Bold font", "Жирный шрифт"],
            "The font of headings. Default: `font`, or PT Sans Bold"),
    ]},
    Topic { title: ["Labels", "Подписи"], scope: Scope::Board, keys: &[
        Key::new("labels", List, "left, bottom", ["Labels stand", "Где стоят подписи"],
            "Any of left, right, top, bottom and inside, or `sides` or `none`. Default: none, unless `letters` or \
             `numbering` is given"),
        Key::new("letters", List, "latin", ["Alphabet", "Алфавит"],
            "russian, russian-short (no Ё or Й), latin, or your own: one word, or a list with commas").main()
            .needs(["labels or addresses with letters in them", "подписи или адреса с буквами"]),
        Key::new("numbering", Choice(&[["half-rows", "по полурядам"], ["rows", "по целым рядам"],
            ["slanted", "по косым линиям"], ["chess", "как в шахматах"], ["wargame", "0101"]]), "rows",
            ["Numbering", "Нумерация"],
            "What a label names: each line of centres (the book), a whole zigzag row, a slanting line (Hex), a line \
             that bends in the middle (Gliński), or whole rows as 0101. Default: half-rows").needs(LABELLED),
        Key::new("column-names", Choice(NAMES), "letters", ["Columns are named by", "Столбцы обозначены"],
            "Default: letters if the numbering is slanted or chess, otherwise numbers").needs(LABELLED),
        Key::new("row-names", Choice(NAMES), "numbers", ["Rows are named by", "Ряды обозначены"],
            "Default: letters if the numbering is half-rows or rows, otherwise numbers").needs(LABELLED),
        Key::new("column-start", Line(LETTER), "0", ["First column", "Первый столбец"],
            "The first column's number or letter. Default: 1, or the first letter").needs(LABELLED),
        Key::new("row-start", Line(LETTER), "C", ["First row", "Первый ряд"],
            "The first row's number or letter. Default: 1, or the first letter").needs(LABELLED),
        Key::new("column-direction", Choice(&[["right", "вправо"], ["left", "влево"]]), "left",
            ["Columns count", "Счёт столбцов"], "Which way columns are counted. Default: right").needs(LABELLED),
        Key::new("row-direction", Choice(&[["down", "вниз"], ["up", "вверх"]]), "up", ["Rows count", "Счёт рядов"],
            "Which way rows are counted. Default: up for chess, otherwise down").needs(LABELLED),
        Key::new("order", Choice(&[["column-row", "столбец, ряд"], ["row-column", "ряд, столбец"]]), "row-column",
            ["Address order", "Порядок в адресе"], "Which label comes first in an address. Default: column-row")
            .needs(LABELLED),
        Key::new("separator", Line(LETTER), ".", ["Separator", "Разделитель"],
            "What stands between the two labels of an address. Default: nothing, or `-` between letters").needs(LABELLED),
        Key::new("padding", Count(0, 8), "3", ["Digits", "Число цифр"],
            "The least digits in a number. Two numbers with no separator are always padded enough to be told apart")
            .needs(LABELLED),
        Key::new("label-size", Length(0.3, 200.0), "9pt", ["Label size", "Кегль подписей"],
            "The largest size of labels; they are smaller where they would touch. Default: follows the cell")
            .needs(["labels", "подписи"]),
    ]},
    Topic { title: ["Look", "Оформление"], scope: Scope::Board, keys: &[
        Key::new("line-style", Choice(&[["solid", "сплошные"], ["dashed", "штриховые"], ["corners", "только углы"],
            ["centres", "только центры"]]), "dashed", ["Lines", "Линии"],
            "Whole edges, dashes, corners only, or a dot at each centre. Default: solid"),
        Key::new("line-width", Length(0.01, 50.0), "0.3mm", ["Line width", "Толщина линий"],
            "Default: 0.2 mm, and more on large cells"),
        Key::new("line-color", Color, "steelblue", ["Line colour", "Цвет линий"],
            "A CSS colour: a name or #rrggbb. Default: dark grey, with a black outline"),
        Key::new("outline-width", Length(0.0, 50.0), "1mm", ["Outline width", "Толщина контура"],
            "The width of the outer edges; 0 draws them like the others. Default: bolder, on a board of solid lines \
             with a given number of cells"),
        Key::new("sides", List, "red, blue, red, blue", ["Colours of the sides", "Цвета сторон"],
            "A colour or `none` for each side of the board, clockwise from the top"),
        Key::new("fill", List, "white, silver, gray", ["Fill", "Заливка"],
            "One colour for all cells, or three for the colouring in which no neighbours match"),
        Key::new("picture", File, "map.jpg", ["Picture", "Картинка"], "A PNG or JPEG shown whole under the grid"),
        Key::new("picture-opacity", Number(0.01, 1.0), "0.5", ["Picture strength", "Насыщенность картинки"],
            "How strong the picture is, up to 1. Default: 1").needs(["a picture", "картинка"]),
        Key::new("cells", Tables(Scope::Cells), "", ["Cells", "Соты"],
            "`[[cells]]` tables: the look of chosen cells. A later table paints over an earlier one"),
    ]},
    Topic { title: ["Game", "Игра"], scope: Scope::Sheet, keys: &[
        Key::new("game", Choice(&[["none", "нет"], ["sea-battle", "морской бой"], ["checkers", "шашки"]]), "checkers",
            ["Game", "Игра"], "The game whose fleet, starting cells and rules follow the first field. Default: none"),
        Key::new("fleet", List, "4,3,3,2,2,2,1,1,1,1", ["Fleet", "Флот"], "The length of each ship").first()
            .needs(SEA_BATTLE),
        Key::new("ship-names", List, "boat, destroyer", ["Names of ships", "Названия кораблей"],
            "The names of ships of one cell, two cells and so on").needs(SEA_BATTLE),
        Key::new("seed", Count(0, u64::MAX), "7", ["Random fleet number", "Номер случайной расстановки"],
            "Draw a random legal fleet on the first field; the same number always gives the same fleet").main()
            .needs(SEA_BATTLE),
        Key::new("start-rows", Count(1, limits::SIDE), "2", ["Starting rows", "Рядов в расстановке"],
            "How many horizontal lines of centres at each end hold pieces at the start. Default: 1").needs(CHECKERS),
        Key::new("crown-rows", Count(1, limits::SIDE), "1", ["Crowning rows", "Дамочных рядов"],
            "How many such lines at each end crown a piece. Default: 1").needs(CHECKERS),
        Key::new("crown-color", Color, "lightblue", ["Colour of crowning cells", "Цвет дамочных сот"],
            "The fill of crowning cells. Default: pale blue").needs(CHECKERS),
    ]},
    Topic { title: ["Pages", "Страницы"], scope: Scope::Sheet, keys: &[
        Key::new("rules", Switch, "true", ["Add the rules", "Добавить правила"],
            "Add the game's rules, and any `[[section]]`, after the board").first(),
        Key::new("pieces", Switch, "true", ["Add pieces to cut out", "Добавить шашки для вырезания"],
            "Add pieces to cut out: one for each `light` and `dark` mark, and two spare a side").first(),
        Key::new("copies", Count(1, limits::PAGES), "2", ["Copies", "Копий"],
            "Repeat the board's pages; rules and pieces come once").main(),
        Key::new("per-page", Count(1, 8), "4", ["Sheets to a page", "Листов на странице"],
            "Put 2, 4, 6 or 8 sheets on a page, with cut lines").main(),
        Key::new("tile", Switch, "true", ["Split over several pages", "Разбить на несколько страниц"],
            "Split a board larger than the paper over several pages, at true size").main(),
        Key::new("overlap", Length(0.0, PAPER), "15mm", ["Overlap", "Нахлёст"],
            "How much of the board neighbouring tiles both show. Default: 10 mm").main().needs(["`tile`", "«tile»"]),
        Key::new("mono", Switch, "true", ["Black and grey only", "Без цвета"],
            "Use black and grey only, with a pattern for each colour").main(),
        Key::new("dpi", Count(10, 2400), "600", ["PNG resolution, dpi", "Разрешение PNG, dpi"],
            "The resolution of a PNG. Default: 300").main(),
        Key::new("svg-text", Switch, "true", ["Editable text in SVG", "Редактируемый текст в SVG"],
            "Keep an SVG's text as text, with the font embedded, instead of outlines").main(),
        Key::new("field", Tables(Scope::Field), "", ["Fields", "Поля"],
            "`[[field]]` tables: several boards on the page. Each starts from the top level's shape, labels and look"),
        Key::new("section", Tables(Scope::Section), "", ["Sections", "Разделы"],
            "`[[section]]` tables: your own rules, printed with `rules`"),
    ]},
    Topic { title: ["[[field]]", "[[field]]"], scope: Scope::Field, keys: &[
        Key::new("caption", Line(LINE), "My ships", ["Caption", "Подпись"], "A heading over the field"),
        Key::new("scale", Number(0.05, 20.0), "0.75", ["Scale", "Масштаб"],
            "This field's cell as a share of the sheet's `cell`. Default: 1"),
    ]},
    Topic { title: ["[[cells]]", "[[cells]]"], scope: Scope::Cells, keys: &[
        Key::new("at", List, "1A, 3C..5G", ["Cells", "Соты"],
            "Addresses, ranges (every cell between two addresses' columns and rows) or `all`"),
        Key::new("char", Line(1), "w", ["Map character", "Символ карты"], "The cells that the map draws so"),
        Key::new("fill", Color, "lightblue", ["Fill", "Заливка"], "The cells' colour, or `none`"),
        Key::new("mark", Choice(&[["dot", "точка"], ["ring", "кольцо"], ["cross", "крест"], ["square", "квадрат"],
            ["triangle", "треугольник"], ["star", "звезда"], ["crown", "корона"], ["light", "светлая шашка"],
            ["dark", "тёмная шашка"], ["light-king", "светлая дамка"], ["dark-king", "тёмная дамка"]]), "star",
            ["Mark", "Знак"], "A sign in each cell; `light` and `dark` are the two sides' pieces"),
        Key::new("text", Line(CELL_TEXT), "Port", ["Text", "Текст"], "A few words in each cell, sized to fit"),
        Key::new("color", Color, "darkred", ["Colour", "Цвет"], "The colour of the mark and the text"),
    ]},
    Topic { title: ["[[section]]", "[[section]]"], scope: Scope::Section, keys: &[
        Key::new("heading", Line(LINE), "Moving", ["Heading", "Заголовок"], "The section's heading"),
        Key::new("text", Lines(PARAGRAPH), "A piece steps forward.", ["Text", "Текст"],
            "Paragraphs, parted by blank lines"),
        Key::new("diagram", Tables(Scope::Diagram), "", ["Diagrams", "Схемы"],
            "`[[section.diagram]]` tables: small boards, each with its own shape, labels and look"),
    ]},
    Topic { title: ["[[section.diagram]]", "[[section.diagram]]"], scope: Scope::Diagram, keys: &[
        Key::new("caption", Line(LINE), "A step", ["Caption", "Подпись"], "A line under the diagram"),
        Key::new("arrows", List, "1A > 2B > 3A", ["Arrows", "Стрелки"], "Arrows, each through addresses joined by `>`"),
        Key::new("moves", List, "3C", ["Moves", "Ходы"],
            "Draw the moves that the book's checkers allow the pieces on these cells; light plays upwards"),
        Key::new("around", List, "3C", ["Around", "Вокруг"], "Put a dot on every cell that borders these"),
    ]},
];
