//! The keys of what is drawn on a board.

use super::{List, Tables, keys, requirements::*};
use crate::{
    content::{Dashes, Mark, Symbol, TileShape},
    geom::Color,
    limits::{CELL_TEXT, LINE, PARAGRAPH, TILES},
};

keys!(DrawingKeys in drawing_keys, Board {
    cells: Tables = Tables(CellsKeys::TOPIC), "";
    path: Tables = Tables(PathKeys::TOPIC), "";
    edge: Tables = Tables(EdgeKeys::TOPIC), "";
    region: Tables = Tables(RegionKeys::TOPIC), "";
    arrows: List = List, "1A > 2B > 3A" .names_cells();
    arrow_color: List = List, "red" .requires(&[ARROWS]);
    around: List = List, "3C" .names_cells();
    around_color: Color = Color, "blue" .requires(&[AROUND]);
    explored: List = List, "1A..3C" .names_cells();
});

keys!(CellsKeys in cells_keys, Table {
    at: List = List, "1A, 3C..5G" .names_cells();
    char: String = Line(1), "w";
    fill: Color = Color, "lightblue";
    mark: Mark = Choice(Mark::CHOICES), "star";
    symbol: List = List, "forest";
    place: Symbol = Choice(Symbol::CHOICES), "town";
    picture: String = File, "tree.png";
    text: String = Lines(CELL_TEXT), "Port";
    text_size: f64 = Length(0.3, 200.0), "9pt";
    disc: List = List, "8";
    color: Color = Color, "darkred";
    name: String = Line(LINE), "Forest";
    secret: bool = Switch, "true";
    description: String = Lines(PARAGRAPH), "A dry well with a stair.";
});

keys!(PathKeys in path_keys, Table {
    at: List = List, "1A > 3C > 3G:bottom" .names_cells();
    color: Color = Color, "steelblue";
    width: f64 = Length(0.01, 200.0), "1mm";
    style: Dashes = Choice(Dashes::CHOICES), "dashed" .default("solid");
    smooth: bool = Switch, "true";
    arrow: bool = Switch, "true";
    jumps: bool = Switch, "true";
    text: String = Line(CELL_TEXT), "Ouse";
    name: String = Line(LINE), "River";
    secret: bool = Switch, "true";
});

keys!(EdgeKeys in edge_keys, Table {
    at: List = List, "1A | 2B, 1A:top" .names_cells();
    color: Color = Color, "saddlebrown";
    width: f64 = Length(0.01, 200.0), "1mm";
    style: Dashes = Choice(Dashes::CHOICES), "dashed" .default("solid");
    name: String = Line(LINE), "Wall";
    secret: bool = Switch, "true";
});

keys!(RegionKeys in region_keys, Table {
    at: List = List, "1A..3E" .names_cells();
    color: Color = Color, "darkred";
    width: f64 = Length(0.01, 200.0), "1mm";
    style: Dashes = Choice(Dashes::CHOICES), "dashed" .default("solid");
    fill: Color = Color, "#ff000020";
    name: String = Line(LINE), "The Duchy";
    secret: bool = Switch, "true";
});

keys!(TileKeys in tile_keys, Table {
    count: usize = Count(1, TILES as u64), "4" .default("1");
    shape: TileShape = Choice(TileShape::CHOICES), "round" .default("hexagon");
    size: List = List, "20mm";
    gap: List = List, "0";
    from: String = File, "counters.csv";
    headings: List = Pairs, "text=Unit,count=3";
    fill: Color = Color, "lightgreen";
    mark: Mark = Choice(Mark::CHOICES), "star";
    symbol: List = List, "forest";
    picture: String = File, "tree.png";
    text: String = Lines(CELL_TEXT), "Wood";
    disc: String = Line(CELL_TEXT), "8";
    color: Color = Color, "darkgreen";
    unit: String = Line(CELL_TEXT), "infantry";
    top: String = Lines(CELL_TEXT), "XX";
    bottom: String = Lines(CELL_TEXT), "4-4";
    left: String = Lines(CELL_TEXT), "2";
    right: String = Lines(CELL_TEXT), "A";
    text_size: f64 = Length(0.3, 200.0), "9pt";
    back_fill: Color = Color, "lightblue";
    back_mark: Mark = Choice(Mark::CHOICES), "cross";
    back_symbol: List = List, "water";
    back_picture: String = File, "back.png";
    back_text: String = Lines(CELL_TEXT), "Sea";
    back_disc: String = Line(CELL_TEXT), "4";
    back_color: Color = Color, "white";
    back_unit: String = Line(CELL_TEXT), "infantry";
    back_top: String = Lines(CELL_TEXT), "XX";
    back_bottom: String = Lines(CELL_TEXT), "4-4";
    back_left: String = Lines(CELL_TEXT), "2";
    back_right: String = Lines(CELL_TEXT), "A";
});
