//! The keys that describe a board: its shape, its labels and its look.

use super::keys;
use crate::{
    book::{LineStyle, PictureFit},
    geom::Color,
    limits::{FILE_BYTES, LETTER, LINE},
    wording::{Text, choices, text},
};

choices!(ShapeName in shape_names { Rectangle = rectangle, Hexagon = hexagon, Rhombus = rhombus, Triangle = triangle });
choices!(Top in tops { Flat = flat, Pointy = pointy });
choices!(High in highs { Odd = odd, Even = even });
choices!(Lengths in lengths { Equal = equal, Alternating = alternating });
choices!(LeanName in leans { Right = right, Left = left, Diamond = diamond });
choices!(NumberingName in numberings { HalfRows = half_rows, Rows = rows, Slanted = slanted, Chess = chess, Wargame = wargame });
choices!(Names in name_kinds { Numbers = numbers, Letters = letters });
choices!(Across in acrosses { Right = right, Left = left });
choices!(Along in alongs { Down = down, Up = up });
choices!(Order in orders { ColumnRow = column_row, RowColumn = row_column });
choices!(LabelPlace in label_places { Left = left, Right = right, Top = top, Bottom = bottom, Inside = inside, Sides = sides, None = none });

const RECTANGLE: Text = text!(needs_rectangle);
const LABELLED: Text = text!(needs_addresses);
const PICTURE: Text = text!(needs_picture);
const LARGE: Text = text!(needs_large_cells);
const WORDS: Text = text!(needs_words);

keys!(ShapeKeys in shape_keys, Board {
    columns: u16 = Cells, "10" .first().frees_page();
    rows: u16 = Cells, "10" .first().frees_page();
    shape: ShapeName = Choice(ShapeName::CHOICES), "hexagon" .first().frees_page().default("rectangle").rivals(&[Self::map]);
    size: u16 = Cells, "6" .first().frees_page().rivals(&[Self::columns, Self::rows, Self::map])
        .needs(text!(needs_open_counts));
    orientation: Top = Choice(Top::CHOICES), "pointy" .main().frees_page().default("flat");
    high: High = Choice(High::CHOICES), "even" .default("odd").needs(RECTANGLE);
    lengths: Lengths = Choice(Lengths::CHOICES), "alternating" .default("equal").needs(RECTANGLE);
    lean: LeanName = Choice(LeanName::CHOICES), "left" .default("right").frees_page()
        .needs(text!(needs_slant));
    half_cells: bool = Switch, "true" .needs(RECTANGLE);
    map: String = Lines(FILE_BYTES), "o o o" .frees_page().rivals(&[Self::shape, Self::size, Self::columns, Self::rows]);
    show_chars: bool = Switch, "true" .needs(text!(needs_map));
    holes: Vec<String> = List, "3C, 5E";
    crop: Vec<String> = List, "3C..5G" .frees_page();
    gap: f64 = Length(0.0, 500.0), "3mm";
});

keys!(LabelKeys in label_keys, Board {
    labels: Vec<String> = List, "left, bottom" .main();
    letters: Vec<String> = List, "latin" .main().needs(text!(needs_letters));
    numbering: NumberingName = Choice(NumberingName::CHOICES), "rows" .default("half-rows").needs(LABELLED);
    column_names: Names = Choice(Names::CHOICES), "letters" .needs(LABELLED);
    row_names: Names = Choice(Names::CHOICES), "numbers" .needs(LABELLED);
    column_start: String = Line(LETTER), "0" .needs(LABELLED);
    row_start: String = Line(LETTER), "C" .needs(LABELLED);
    column_direction: Across = Choice(Across::CHOICES), "left" .default("right").needs(LABELLED);
    row_direction: Along = Choice(Along::CHOICES), "up" .needs(LABELLED);
    order: Order = Choice(Order::CHOICES), "row-column" .default("column-row").needs(LABELLED);
    separator: String = Line(LETTER), "." .needs(LABELLED);
    padding: usize = Count(0, 8), "3" .needs(LABELLED);
    label_size: f64 = Length(0.3, 200.0), "9pt" .needs(text!(needs_labels));
});

keys!(LookKeys in look_keys, Board {
    line_style: LineStyle = Choice(LineStyle::CHOICES), "dashed" .default("solid");
    line_width: f64 = Length(0.01, 50.0), "0.3mm";
    line_color: Color = Color, "steelblue";
    outline_width: f64 = Length(0.0, 50.0), "1mm";
    sides: Vec<String> = List, "red, blue, red, blue";
    fill: Vec<String> = List, "white, silver, gray";
    text_size: f64 = Length(0.3, 200.0), "9pt" .needs(WORDS);
    text_overflow: bool = Switch, "true" .needs(WORDS);
    picture: String = File, "map.jpg";
    picture_opacity: f64 = Number(0.01, 1.0), "0.5" .default("1").needs(PICTURE);
    picture_fit: PictureFit = Choice(PictureFit::CHOICES), "cover" .default("whole").needs(PICTURE);
    picture_scale: f64 = Number(0.01, 100.0), "1.2" .default("1").needs(PICTURE);
    picture_offset: Vec<String> = List, "5mm, -2mm" .needs(PICTURE);
    large_cells: f64 = Number(1.5, 1000.0), "5";
    large_cells_at: String = Line(LINE), "3C" .needs(LARGE);
    large_cells_color: Color = Color, "darkred" .needs(LARGE);
});
