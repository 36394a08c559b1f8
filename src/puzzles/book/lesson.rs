//! The small boards and pictures that "How to solve" teaches with.

use crate::{
    content::{Figure, Layer, LineStyle, Node, Pen, Purpose, TextKind, Trace},
    geom::Color,
    hex::{Board, Cell, Orientation, Shape, is_like_digits},
    i18n::{Lang, say},
};

/// The width of the outline that highlights cells in a lesson, as a share of a cell.
const OUTLINE_WIDTH: f64 = 0.11;

/// A board of `lanes` lanes of `length` cells, with the orientation and the addresses of `field`.
pub fn practice_field(field: &Figure, lanes: u16, length: u16) -> Figure {
    let orientation = field.board.orientation();
    let (columns, rows) = orientation.swap((lanes, length));
    let board = Board::new(Shape::rectangle(columns, rows), orientation).expect("a small board");
    with_addresses_of(field, board)
}

/// `board`, labelled in the way of `field`.
pub fn with_addresses_of(field: &Figure, board: Board) -> Figure {
    let addressed = Figure {
        addressing: Some(field.addresses().on(&board).into()),
        ..Figure::blank(board.clone())
    };
    addressed.excerpt(board)
}

/// The cells of the column (axis 0) or of the row of `cell`.
pub fn line_through(field: &Figure, cell: Cell, axis: usize) -> Vec<Cell> {
    let line = |cell: Cell| field.addresses().lines(cell)[axis];
    let cells = field.board.cells().iter().copied();
    cells.filter(|&other| line(other) == line(cell)).collect()
}

/// A sentence about the first label of `field` that looks like a digit. Empty if there is none.
pub fn digit_like_letter(field: &Figure, lang: Lang) -> String {
    let addresses = field.addresses();
    let example = field.board.cells().iter().find_map(|&cell| {
        let letter = addresses
            .parts(cell)
            .into_iter()
            .find(|label| is_like_digits(label))?;
        Some(say!(
            letter_not_digit,
            address = addresses.print(cell),
            letter
        ))
    });
    example.map_or(String::new(), |sentence| sentence.of(lang))
}

pub fn row_of_cells(count: u16) -> Figure {
    let board = Board::new(Shape::rectangle(count, 1), Orientation::Pointy);
    let mut figure = Figure::blank(board.expect("a row has cells"));
    figure.frame.lines.outline = Some(0.0);
    figure
}

/// `figure` with a bold line round `cells`.
pub fn outlined(mut figure: Figure, cells: Vec<Cell>, color: Color) -> Figure {
    let pen = Pen::new(Some(color), OUTLINE_WIDTH);
    figure.frame.lines.overhangs.push(pen.width);
    figure.with([Layer::Region(cells, pen)])
}

/// A heading and a sentence, over two pictures with an arrow between them.
pub fn before_and_after(heading: String, sentence: String, pictures: [Node; 2]) -> Node {
    let mut arrow = row_of_cells(2);
    arrow.frame.lines.style = LineStyle::None;
    let trace = Trace::Line {
        is_smooth: false,
        has_head: true,
    };
    let shaft = Layer::through(arrow.board.cells(), Pen::new(None, 0.15), trace);
    let arrow = Node::figure(arrow.with([shaft]), Purpose::Icon, None);
    let [before, after] = pictures;
    Node::Stack(vec![
        Node::Text(TextKind::Heading, heading),
        Node::Text(TextKind::Prose, sentence),
        Node::Beside(vec![before, arrow, after]),
    ])
}
