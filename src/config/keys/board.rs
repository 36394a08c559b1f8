//! The keys that describe a board: its shape, its labels and its look.

use super::{List, keys, requirements::*};
use crate::{
    content::{LineStyle, PictureFit},
    geom::Color,
    i18n::choices,
    limits::{FILE_BYTES, LETTER, LINE},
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

keys!(ShapeKeys in shape_keys, Board {
    columns: u16 = Cells, "10" .first().frees_orientation().requires(&[TWO_COUNTS]).form_top(4);
    rows: u16 = Cells, "10" .first().frees_orientation().requires(&[TWO_COUNTS]).form_top(5);
    shape: ShapeName = Choice(ShapeName::CHOICES), "hexagon" .first().frees_orientation().default("rectangle").conflicts_with(&[Self::map])
        .requires(&[NO_MAP]);
    size: u16 = Cells, "6" .first().frees_orientation().conflicts_with(&[Self::columns, Self::rows, Self::map])
        .requires(&[OPEN_COUNTS]).form_top(6);
    orientation: Top = Choice(Top::CHOICES), "pointy" .main().frees_orientation().default("flat");
    high: High = Choice(High::CHOICES), "even" .default("odd").requires(&[RECTANGLE]);
    lengths: Lengths = Choice(Lengths::CHOICES), "alternating" .default("equal").requires(&[RECTANGLE]);
    lean: LeanName = Choice(LeanName::CHOICES), "left" .default("right").frees_orientation()
        .requires(&[RHOMBUS_OR_SLANT]);
    half_cells: bool = Switch, "true" .requires(&[RECTANGLE, NO_GAP]);
    map: String = Lines(FILE_BYTES), "o o o" .frees_orientation().conflicts_with(&[Self::shape, Self::size, Self::columns, Self::rows])
        .not_in_form();
    show_chars: bool = Switch, "true" .requires(&[MAP]);
    holes: List = List, "3C, 5E" .names_cells();
    crop: List = List, "3C..5G" .names_cells().frees_orientation();
    gap: f64 = Length(0.0, 500.0), "3mm";
});

keys!(LabelKeys in label_keys, Board {
    labels: List = List, "left, bottom" .main();
    letters: List = List, "latin" .main().requires(&[LETTERS]);
    numbering: NumberingName = Choice(NumberingName::CHOICES), "rows" .default("half-rows").requires(&[NAMED_LINES]);
    column_names: Names = Choice(Names::CHOICES), "letters" .requires(&[NAMED_LINES]);
    row_names: Names = Choice(Names::CHOICES), "numbers" .requires(&[NAMED_LINES]);
    column_start: String = Line(LETTER), "0" .requires(&[NAMED_LINES]);
    row_start: String = Line(LETTER), "C" .requires(&[NAMED_LINES]);
    column_direction: Across = Choice(Across::CHOICES), "left" .default("right").requires(&[NAMED_LINES]);
    row_direction: Along = Choice(Along::CHOICES), "up" .requires(&[NAMED_LINES]);
    order: Order = Choice(Order::CHOICES), "row-column" .default("column-row").requires(&[ADDRESSES]);
    separator: String = Line(LETTER), "." .requires(&[ADDRESSES]);
    padding: usize = Count(0, 8), "3" .requires(&[NAMED_LINES]);
    label_size: f64 = Length(0.3, 200.0), "9pt" .requires(&[LABELS]);
});

keys!(LookKeys in look_keys, Board {
    line_style: LineStyle = Choice(LineStyle::CHOICES), "dashed" .default("solid");
    line_width: f64 = Length(0.01, 50.0), "0.3mm";
    line_color: Color = Color, "steelblue";
    outline_width: f64 = Length(0.0, 50.0), "1mm";
    sides: List = List, "red, blue, red, blue";
    fill: List = List, "white, silver, gray";
    text_size: f64 = Length(0.3, 200.0), "9pt" .requires(&[WORDS]);
    text_overflow: bool = Switch, "true" .requires(&[WORDS]).quiet_in_file();
    picture: String = File, "map.jpg";
    picture_opacity: f64 = Number(0.01, 1.0), "0.5" .default("1").requires(&[PICTURE]);
    picture_fit: PictureFit = Choice(PictureFit::CHOICES), "cover" .default("whole").requires(&[PICTURE]);
    picture_scale: f64 = Number(0.01, 100.0), "1.2" .default("1").requires(&[PICTURE]);
    picture_offset: List = List, "5mm, -2mm" .requires(&[PICTURE]);
    large_cells: f64 = Number(1.5, 1000.0), "5";
    large_cells_at: String = Line(LINE), "3C" .names_cells().requires(&[LARGE_CELLS]);
    large_cells_color: Color = Color, "darkred" .requires(&[LARGE_CELLS]);
});
