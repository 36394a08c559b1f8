//! Setting a key to a value of a known type, which is never read as anything else.

use toml_writer::ToTomlValue;

use super::Sheet;
use crate::{
    config::keys::ShapeKeys,
    diagnostic::{Diagnostic, Result},
    hex::{Board, Orientation},
    i18n::say,
    limits,
};

impl Sheet {
    /// Sets a key to a text, even one that looks like a list.
    ///
    /// ```
    /// let document = hexsheet::Sheet::template("grid")?.set_text("title", "[1]")?.layout()?;
    /// assert_eq!(document.title(), "[1]");
    /// # Ok::<(), hexsheet::Diagnostic>(())
    /// ```
    pub fn set_text(self, key: &str, text: &str) -> Result<Self> {
        let quoted = toml_writer::TomlStringBuilder::new(text)
            .as_basic()
            .to_toml_value();
        self.set_shown(format!("{key} = {text}"), key, &quoted, true)
    }

    /// Sets a key to a list of texts.
    pub fn set_list(
        self,
        key: &str,
        items: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self> {
        let items: Vec<String> = items
            .into_iter()
            .map(|item| item.as_ref().to_owned())
            .collect();
        self.set(key, items.to_toml_value())
    }

    /// Sets a key to a length in millimetres.
    pub fn set_millimetres(self, key: &str, length: f64) -> Result<Self> {
        self.set(key, format!("{length}mm"))
    }

    /// Sets a key to a whole number.
    pub fn set_count(self, key: &str, count: u64) -> Result<Self> {
        self.set(key, count)
    }

    /// Turns a switch on or off.
    pub fn set_switch(self, key: &str, is_on: bool) -> Result<Self> {
        self.set(key, is_on)
    }

    /// Makes `board` the sheet's board. [`crate::Document::board`] gives it back, moved to start
    /// from column and row 0.
    ///
    /// ```
    /// use hexsheet::{Sheet, hex::{Board, Orientation, Shape}};
    ///
    /// let board = Board::new(Shape::hexagon(3), Orientation::Pointy).unwrap();
    /// let document = Sheet::template("grid")?.set_board(&board)?.layout()?;
    /// assert_eq!(document.board(0).unwrap().cells(), board.cells());
    /// # Ok::<(), hexsheet::Diagnostic>(())
    /// ```
    pub fn set_board(self, board: &Board) -> Result<Self> {
        let (low, high) = board.bounds();
        let extent = high.x.abs_diff(low.x).max(high.y.abs_diff(low.y));
        let max = 2 * limits::SIDE;
        if u64::from(extent) >= max {
            return Err(Diagnostic::error(say!(map_too_large, max)));
        }
        let mut lines = vec![Vec::new(); (high.y - low.y + 1) as usize];
        for cell in board.cells() {
            let line = &mut lines[(cell.y - low.y) as usize];
            let x = (cell.x - low.x) as usize;
            line.resize(line.len().max(x + 1), b'.');
            line[x] = b'o';
        }
        let map = String::from_utf8_lossy(&lines.join(&b'\n')).into_owned();
        let orientation = if board.orientation() == Orientation::Flat {
            "flat"
        } else {
            "pointy"
        };
        self.set(ShapeKeys::orientation, orientation)?
            .set(ShapeKeys::map, map)
    }
}
