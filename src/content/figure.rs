//! A board with everything that is on it.

use std::{
    borrow::Cow,
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use super::{Description, File, Frame, Grid, Layer, Look, Side};
use crate::{
    geom::{Color, Point},
    hex::{Addressing, Board, Cell},
    i18n::choices,
};

choices!(PictureFit in picture_fits { Whole = whole, Cover = cover });

/// A picture under the grid.
#[derive(Clone, Debug)]
pub struct Underlay {
    pub file: File,
    pub strength: f64,
    pub fit: PictureFit,
    pub scale: f64,
    pub offset: Point,
}

/// A coarser hex grid drawn over the board's own.
#[derive(Clone, Copy, Debug)]
pub struct LargeCells {
    pub factor: f64,
    pub centre: Cell,
    pub color: Option<Color>,
}

/// How words in cells are set.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lettering {
    /// The font size (em), in millimetres.
    pub size: Option<f64>,
    /// Names may leave their cells, to find room.
    pub may_overflow: bool,
}

#[derive(Clone, Debug)]
pub struct Figure {
    pub board: Arc<Board>,
    pub frame: Frame,
    /// The whole board, if `board` is only a part of it.
    pub cropped_from: Option<Arc<Board>>,
    /// The grid that the board was made from, so that a message can suggest a size that would fit.
    pub grid: Option<Arc<Grid>>,
    /// `None` on a board made only to show a position.
    pub addressing: Option<Arc<Addressing>>,
    /// Each cell shows its address.
    pub shows_addresses: bool,
    /// The figure is drawn in a cartographer's order: terrain recedes, and places stand out.
    pub is_map: bool,
    /// The cells where the board's sides meet; empty if they meet at the corners of the bounding box.
    pub corner_cells: Vec<Cell>,
    /// In painting order.
    pub layers: Vec<Layer>,
    pub underlay: Option<Underlay>,
    pub large_cells: Option<LargeCells>,
    pub lettering: Lettering,
    /// In a players' copy: the only cells whose contents may show. `None` shows all.
    pub explored: Option<BTreeSet<Cell>>,
    /// The entries of the referee's map key, in order.
    pub descriptions: Vec<Description>,
}

/// [`Figure::looks`] lets this many unused looks pile up before it clears them away.
const MAX_SPARE_LOOKS: usize = 10_000;

/// Drops the looks that `numbers` does not index, except the empty one, and renumbers `numbers` to match.
fn in_use(looks: &[Look], numbers: &mut [u32]) -> Vec<Look> {
    let mut kept = vec![Look::default()];
    let mut places = HashMap::from([(0, 0)]);
    for number in numbers {
        *number = *places.entry(*number).or_insert_with(|| {
            kept.push(looks[*number as usize].clone());
            kept.len() as u32 - 1
        });
    }
    kept
}

impl Figure {
    /// A board with nothing on or round it.
    pub fn blank(board: impl Into<Arc<Board>>) -> Self {
        let board = board.into();
        Self {
            frame: Frame::bare(board.orientation(), board.bounds()),
            board,
            cropped_from: None,
            grid: None,
            addressing: None,
            shows_addresses: false,
            is_map: false,
            corner_cells: Vec::new(),
            layers: Vec::new(),
            underlay: None,
            large_cells: None,
            lettering: Lettering::default(),
            explored: None,
            descriptions: Vec::new(),
        }
    }

    pub fn with(mut self, layers: impl IntoIterator<Item = Layer>) -> Self {
        self.layers.extend(layers);
        self
    }

    pub fn has_pieces(&self) -> bool {
        self.layers
            .iter()
            .any(|layer| matches!(layer, Layer::Cells(_, look) if look.is_piece()))
    }

    /// The figure on its whole board, which is what a game's rules apply to.
    pub fn uncropped(&self) -> Cow<'_, Self> {
        match &self.cropped_from {
            Some(whole) => Cow::Owned(Self {
                board: whole.clone(),
                cropped_from: None,
                ..self.clone()
            }),
            None => Cow::Borrowed(self),
        }
    }

    pub fn paint(&mut self, cells: impl IntoIterator<Item = Cell>, look: Look) {
        self.layers.push(Layer::cells(cells, look));
    }

    /// A blank figure of `part` of the board, with this figure's labels on its left and underneath.
    pub fn excerpt(&self, part: Board) -> Self {
        let frame = Frame::labelled(&part, self.addresses(), &[Side::Left, Side::Bottom]);
        Self {
            frame,
            addressing: self.addressing.clone(),
            ..Self::blank(part)
        }
    }

    /// The address key: a cell among its neighbours, with its address written in it.
    pub fn address_key(&self, cell: Cell) -> Self {
        let look = Look {
            fill: Some(Color::grey(230)),
            ..Look::saying(&self.printed_address(cell))
        };
        self.excerpt(self.board.near(cell, 1))
            .with([Layer::cells([cell], look)])
    }

    pub fn addresses(&self) -> &Addressing {
        self.addressing.as_ref().expect("a figure read from a file")
    }

    pub fn address(&self, cell: Cell) -> String {
        self.addresses().write(cell)
    }

    pub fn printed_address(&self, cell: Cell) -> String {
        self.addresses().print(cell)
    }

    /// Flattens the layers into a palette of looks, and an index into it for each cell of the board.
    pub fn looks(&self) -> (Vec<Look>, Vec<u32>) {
        let mut looks = vec![Look::default()];
        let mut numbers = vec![0; self.board.cells().len()];
        for layer in &self.layers {
            let Layer::Cells(cells, look) = layer else {
                continue;
            };
            // Each translucent layer makes new looks, and would leave thousands of unused ones behind.
            if looks.len() > 2 * numbers.len() + MAX_SPARE_LOOKS {
                looks = in_use(&looks, &mut numbers);
            }
            let first_new = looks.len() as u32;
            let mut changes = HashMap::new();
            for index in cells.iter().filter_map(|&cell| self.board.index(cell)) {
                let old = numbers[index];
                if old < first_new {
                    numbers[index] = *changes.entry(old).or_insert_with(|| {
                        looks.push(look.over(&looks[old as usize]));
                        looks.len() as u32 - 1
                    });
                }
            }
        }
        looks.iter_mut().for_each(Look::join_place);
        (looks, numbers)
    }

    /// Like `filter_map` over each cell's flattened look, keeping the cell with the result.
    pub fn pick<T>(&self, pick: impl Fn(&Look) -> Option<T>) -> Vec<(Cell, T)> {
        let (looks, numbers) = self.looks();
        let cells = self.board.cells().iter().zip(numbers);
        cells
            .filter_map(|(&cell, number)| Some((cell, pick(&looks[number as usize])?)))
            .collect()
    }

    /// Each picture that the figure shows, with its strength (opacity).
    pub fn pictures(&self) -> impl Iterator<Item = (&File, f64)> {
        let in_cells = self.layers.iter().filter_map(|layer| {
            if let Layer::Cells(_, look) = layer {
                look.picture.as_deref()
            } else {
                None
            }
        });
        self.underlay
            .iter()
            .map(|it| (&it.file, it.strength))
            .chain(in_cells.map(|file| (file, 1.0)))
    }
}
