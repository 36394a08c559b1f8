//! Every change to a sheet is one command: the text and the command give the new text, or an error
//! and no change.

use std::collections::BTreeSet;

use serde::Deserialize;
use toml_edit::DocumentMut;

use super::{
    addresses,
    boards::{NamedBoard, fix_counts, spec_of},
    drawing::{Drawing, Kind, Style, Touch, figure_of},
    edit,
    field_file::FieldFile,
    palette::inks_on,
    settings,
};
use crate::{
    book::Counts,
    diagnostic::{Diagnostic, Result},
    hex::Cell,
    input::{
        keys::{CellsKeys, DrawingKeys, LookKeys, PageKeys, ShapeKeys, WordingKeys},
        spec::{FieldSpec, Spec},
    },
    wording::say,
};

/// A word with more letters would be too small to read inside a cell of the usual size.
const LONGEST_IN_CELL: usize = 7;

#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Action {
    /// Sets `keys` of the top level.
    #[default]
    Set,
    /// Replaces the whole `text`, mistakes and all.
    Type,
    Paint,
    Bucket,
    Erase,
    /// Takes cells away, or brings them back.
    Hole,
    /// Makes cells explored, or unexplored.
    Explore,
    /// Makes the thing at the first touch secret, or open.
    Secret,
    /// This and the next two act on the thing of `kind` at the first touch. It moves to the last.
    Move,
    /// `style` has the keys that change, empty to take one out.
    Restyle,
    Delete,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct Command {
    pub action: Action,
    /// A key with no value is taken out.
    pub keys: Vec<(String, Option<String>)>,
    pub text: String,
    /// Counted from 0.
    pub field: usize,
    /// From the summary of the page that was drawn on.
    pub counts: [u16; 2],
    pub touches: Vec<Touch>,
    pub kind: Option<Kind>,
    pub style: Style,
    /// Of a ship that is placed by a tap.
    pub length: u8,
    /// It acts on everything that looks like the thing, too.
    pub is_all: bool,
}

/// A sheet with its counts fixed, and the board of the field that a command is for.
pub struct Opened {
    pub file: DocumentMut,
    pub spec: Spec,
    pub named: NamedBoard,
}

impl Command {
    pub fn apply(&self, toml: &str) -> Result<String> {
        let new = match self.action {
            Action::Type => return Ok(self.text.clone()),
            Action::Set => self.set(toml)?,
            _ => self.draw(toml)?,
        };
        Ok(edit::with_comments_of(toml, new))
    }

    /// A value that a key does not take is refused, unless the sheet had a mistake already.
    fn set(&self, toml: &str) -> Result<String> {
        let keys = self.keys.iter();
        let keys = Vec::from_iter(keys.map(|(key, value)| (key.as_str(), value.as_deref())));
        let new = settings::change(toml, &keys)?;
        match spec_of(&new) {
            Err(error) if spec_of(toml).is_ok() => Err(error),
            _ => Ok(new),
        }
    }

    /// Any counts that the sheet leaves open are fixed, since a drawing needs a board that stays.
    pub fn open(&self, toml: &str) -> Result<Opened> {
        let mut file = edit::open(toml)?;
        let mut spec = spec_of(toml)?;
        if let Some(open) = spec.fields.iter().find(|field| field.grid.is_open()) {
            fix_counts(&mut file, &open.grid, self.counts.map(|count| count.max(1)));
            spec = spec_of(&file.to_string())?;
        }
        let is_open = spec.fields.iter().any(|field| field.grid.is_open());
        let field = spec.fields.get(self.field).filter(|_| !is_open);
        let named = NamedBoard::new(&field.ok_or_else(edit::unknown_form)?.grid)?;
        let first = named.board.cells()[0];
        let is_cell =
            |touch: &Touch| (touch.cell().x + touch.cell().y + first.x + first.y) % 2 == 0;
        if self.touches.is_empty() || !self.touches.iter().all(is_cell) {
            return Err(Diagnostic::error(say!(no_cell_touched)));
        }
        Ok(Opened { file, spec, named })
    }

    fn draw(&self, toml: &str) -> Result<String> {
        let Opened {
            mut file,
            spec,
            named,
        } = self.open(toml)?;
        let mut drawing = Drawing::read(&spec, self.field, &named.selector())?;
        let mut field_file = FieldFile {
            file: &mut file,
            spec: &spec,
            index: self.field,
        };
        if self.action == Action::Hole {
            self.toggle_holes(&mut field_file, &named)?;
        } else if self.action == Action::Explore {
            self.toggle_explored(&mut field_file, &named)?;
        } else {
            self.use_tool(&mut drawing)?;
            drawing.write(&mut field_file, &named.selector())?;
        }
        match self.follow_up(&mut file, &spec) {
            Err(error) if self.action == Action::Hole && error.code() != "no-cell-left" => {
                Err(Diagnostic::error(say!(cell_in_use)))
            }
            result => result.map(|()| file.to_string()),
        }
    }

    fn use_tool(&self, drawing: &mut Drawing) -> Result<()> {
        let first = self.touches[0];
        let gone = || Diagnostic::error(say!(nothing_selected));
        let kind = || self.kind.ok_or_else(gone);
        let selected = || drawing.select(kind()?, first, self.is_all).ok_or_else(gone);
        match self.action {
            Action::Paint => {
                drawing.paint(kind()?, &self.style, &self.touches, self.length.into())?
            }
            Action::Bucket => drawing.pour(kind()?, &self.style, first)?,
            Action::Erase => drawing.erase(self.kind, &self.touches)?,
            Action::Move => {
                let last = self.touches[self.touches.len() - 1];
                drawing.shift(&selected()?, first, last)?;
            }
            Action::Restyle => drawing.restyle(&selected()?, &self.style),
            Action::Delete => drawing.delete(&selected()?),
            Action::Secret => drawing.toggle_secret(first)?,
            Action::Set | Action::Type | Action::Hole | Action::Explore => {}
        }
        Ok(())
    }

    /// `cells` as a list, with those of the stroke added, or taken out if its first is among them.
    fn toggled(&self, cells: Vec<Cell>, named: &NamedBoard) -> Result<String> {
        let mut cells = BTreeSet::from_iter(cells);
        let mut touched = Vec::from_iter(self.touches.iter().map(|touch| touch.cell()));
        touched.retain(|&cell| named.board.contains(cell));
        if touched.first().is_some_and(|first| cells.contains(first)) {
            cells.retain(|cell| !touched.contains(cell));
        } else {
            cells.extend(touched);
        }
        let mut cells = Vec::from_iter(cells);
        cells.sort_by_key(|&cell| named.board.orientation().lane(cell));
        addresses::list(&named.selector(), &cells)
    }

    fn toggle_explored(&self, file: &mut FieldFile<'_>, named: &NamedBoard) -> Result<()> {
        let explored = file.field().explored(&named.selector())?;
        let list = self.toggled(explored.into_iter().flatten().collect(), named)?;
        let list = if list.is_empty() { "none" } else { &list };
        file.set(DrawingKeys::explored, list)
    }

    /// Fields of one shape, such as a player's two in a battle, keep one shape.
    fn toggle_holes(&self, file: &mut FieldFile<'_>, named: &NamedBoard) -> Result<()> {
        let list = self.toggled(named.selector().many(&file.field().holes)?, named)?;
        let is_alike = |field: &FieldSpec| field.grid.board(Counts::UNUSED) == named.board;
        if file.has_own(ShapeKeys::holes) || !file.spec.fields.iter().all(is_alike) {
            return file.set(ShapeKeys::holes, &list);
        }
        let list = Some(list.as_str()).filter(|list| !list.is_empty());
        edit::set(file.file, ShapeKeys::holes, list);
        Ok(())
    }

    /// Checks the new drawing, and sets the keys that go with it: the first name brings a legend, a
    /// long word may leave its cell, and a key that has nothing left to do goes.
    fn follow_up(&self, file: &mut DocumentMut, old: &Spec) -> Result<()> {
        let new = spec_of(&file.to_string())?;
        // The brush must be quick, and all that it writes has just been checked.
        let is_brush = self.action == Action::Paint && self.kind.is_some_and(Kind::is_in_cells);
        let hides = new.table.read::<PageKeys>().hide_off_board.value()?;
        if hides || !is_brush {
            let mut has_hidden = false;
            for field in 0..new.fields.len() {
                has_hidden |= figure_of(&new, field)?.has_hidden;
            }
            if !has_hidden && new.sections.is_empty() {
                edit::set(file, PageKeys::hide_off_board, None);
            }
        }

        let has_names = |spec: &Spec| inks_on(spec).iter().any(|it| it.style.has(CellsKeys::name));
        match (has_names(old), has_names(&new)) {
            (false, true) if new.table.entry(WordingKeys::legend).is_none() => {
                edit::set(file, WordingKeys::legend, Some("true"));
            }
            (true, false) if new.wording.legend == Some(true) => {
                edit::set(file, WordingKeys::legend, None);
            }
            _ => {}
        }

        let texts = self.style.values(CellsKeys::text);
        let mut words = texts.flat_map(str::split_whitespace);
        let is_long = words.any(|word| word.chars().count() > LONGEST_IN_CELL);
        let is_first = self.style.has(CellsKeys::text) && !old.boards().any(has_texts);
        if !new.boards().any(FieldSpec::has_words) {
            edit::set(file, LookKeys::text_overflow, None);
        } else if (is_long || is_first) && new.table.entry(LookKeys::text_overflow).is_none() {
            edit::set(file, LookKeys::text_overflow, Some("true"));
        }
        Ok(())
    }
}

fn has_texts(field: &FieldSpec) -> bool {
    field.shows_chars || field.paints.iter().any(|paint| paint.look.text.is_some())
}
