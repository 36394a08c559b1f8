//! The cover, "How to solve", and the shorter rule of a worksheet.

use super::{PAINT, pictures, tasks::listed};
use crate::{
    content::{Figure, Layer, Look, Mark, Node, Purpose},
    games::section,
    geom::Color,
    hex::{Board, Cell, Orientation, Shape},
    i18n::say,
    puzzles::book::{
        Order, Rule,
        lesson::{digit_like_letter, line_through, practice_field, with_addresses_of},
    },
};

/// A butterfly, as an exercise would colour it.
pub fn cover(field: &Figure) -> Figure {
    const WINGS: Color = Color::hex(0xf5a54a);
    const BODY: Color = Color::grey(90);
    let board = Board::new(Shape::rectangle(9, 7), Orientation::Flat).expect("a small board");
    let top = Cell::new(4, 2);
    let cells = Vec::from_iter(
        pictures::BUTTERFLY
            .steps()
            .into_iter()
            .map(|step| top.step(step)),
    );
    let mut figure = with_addresses_of(field, board);
    figure.paint(cells.clone(), Look::filled(WINGS));
    figure.paint(
        cells.into_iter().filter(|cell| cell.x == top.x),
        Look::filled(BODY),
    );
    let spots = [(-2, 2), (2, 2), (-2, 8), (2, 8)].map(|step| top.step(step));
    figure.paint(spots, Look::marked(Mark::Light));
    figure
}

/// `field` with `cells` painted, and a cross in `cell`.
fn shown(field: &Figure, order: &Order, cell: Cell, cells: Vec<Cell>) -> Figure {
    let paint = Layer::cells(cells, Look::filled(order.ink(PAINT)));
    field
        .clone()
        .with([paint, Layer::cells([cell], Look::marked(Mark::Cross))])
}

pub fn nodes(field: &Figure, order: &Order) -> Vec<Node> {
    let lang = order.lang;
    let letter = digit_like_letter(field, lang);
    let field = &practice_field(field, 5, 5);
    // This cell's row starts in a notch of the board's edge, and so is the harder kind to follow.
    let cell = field.board.orientation().cell(3, 3);
    let [column, row] = field.addresses().parts(cell);
    let text = say!(
        address_text,
        letter,
        column,
        row,
        address = field.printed_address(cell)
    );
    let mut addresses = section(lang, say!(address_heading), text);
    for (axis, caption) in [say!(column_caption, column), say!(row_caption, row)]
        .into_iter()
        .enumerate()
    {
        let figure = shown(field, order, cell, line_through(field, cell, axis));
        addresses = addresses.showing(figure, Some(caption.of(lang)));
    }
    let mut neighbours = section(lang, say!(neighbours_heading), say!(neighbours_text));
    let at_the_edge = field.board.orientation().cell(0, 4);
    for cell in [cell, at_the_edge] {
        let near: Vec<Cell> = field.board.neighbours(cell).collect();
        let list = listed(field, near.clone());
        let caption = say!(
            neighbours_caption,
            address = field.printed_address(cell),
            list
        );
        neighbours = neighbours.showing(shown(field, order, cell, near), Some(caption.of(lang)));
    }
    [addresses.nodes(), neighbours.nodes()].concat()
}

pub fn rule(field: &Figure, order: &Order) -> Rule {
    let field = &practice_field(field, 3, 2);
    let cell = *field.board.cells().last().expect("a board has cells");
    let [column, row] = field.addresses().parts(cell);
    let address = say!(
        address_rule,
        column,
        row,
        address = field.printed_address(cell)
    );
    let lines = [0, 1].map(|axis| line_through(field, cell, axis)).concat();
    Rule {
        paragraphs: [say!(what_an_address_is), address],
        example: Node::figure(shown(field, order, cell, lines), Purpose::Example, None),
    }
}
