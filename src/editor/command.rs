//! Every change to a sheet is one command: the text and the command give the new text, or an error
//! and no change.

use std::collections::BTreeSet;

use serde::Deserialize;
use toml_edit::DocumentMut;

use super::{
    addresses,
    boards::{NamedBoard, fix_cell, fix_counts, spec_of},
    drawing::{Drawing, Kind, Selection, Style, Touch, figure_of},
    edit,
    field_file::FieldFile,
    palette::{Ink, inks_on},
    settings,
};
use crate::{
    config::{
        keys::{CellsKeys, DrawingKeys, LookKeys, PageKeys, ShapeKeys, WordingKeys},
        spec::{FieldSpec, Spec},
    },
    content::Counts,
    diagnostic::{Diagnostic, Result},
    hex::Cell,
    i18n::say,
};

/// A word with more letters would be too small to read inside a cell of the usual size.
const LONGEST_IN_CELL: usize = 7;

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "action", rename_all = "lowercase")]
pub enum Command {
    /// Sets keys of the top level. A key with no value is taken out.
    Set {
        keys: Vec<(String, Option<String>)>,
    },
    /// Replaces the whole text, mistakes and all.
    Type {
        text: String,
    },
    Draw {
        target: Target,
        edit: Edit,
    },
}

/// Where the pointer has been.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Target {
    /// Counted from 0.
    pub field: usize,
    pub touches: Vec<Touch>,
    /// The columns and rows that the preview showed, and its cell size in millimetres.
    pub counts: [u16; 2],
    pub cell: f64,
}

/// What is done to a field's drawing.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Edit {
    Paint {
        ink: Ink,
    },
    Bucket {
        ink: Ink,
    },
    /// With no `kind`, the eraser takes the kind that it meets first.
    Erase {
        kind: Option<Kind>,
    },
    /// Turns cells into holes, or holes back into cells.
    Hole,
    /// Makes cells explored, or unexplored.
    Explore,
    /// Makes the thing at the first touch secret, or public again.
    Secret,
    /// Moves the thing to the last touch.
    Move {
        thing: Selected,
    },
    /// An empty value in `changes` removes its key.
    Restyle {
        thing: Selected,
        changes: Style,
    },
    Delete {
        thing: Selected,
    },
}

/// The thing of one kind at the first touch.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Selected {
    pub kind: Kind,
    /// Everything that looks the same is selected too.
    pub is_all: bool,
}

/// A sheet with its counts fixed, and the board of the field that is drawn on.
pub struct Opened {
    pub file: DocumentMut,
    pub spec: Spec,
    pub named: NamedBoard,
}

impl Command {
    pub fn apply(&self, toml: &str) -> Result<String> {
        let new = match self {
            Self::Type { text } => return Ok(text.clone()),
            Self::Set { keys } => set(toml, keys)?,
            Self::Draw { target, edit } => edit.apply(toml, target)?,
        };
        Ok(edit::with_comments_of(toml, new))
    }
}

/// Sets `keys`. An invalid value is refused, unless the sheet was invalid already.
fn set(toml: &str, keys: &[(String, Option<String>)]) -> Result<String> {
    let keys = keys.iter();
    let keys = Vec::from_iter(keys.map(|(key, value)| (key.as_str(), value.as_deref())));
    let new = settings::change(toml, &keys)?;
    match spec_of(&new) {
        Err(error) if spec_of(toml).is_ok() => Err(error),
        _ => Ok(new),
    }
}

impl Target {
    /// Parses `toml` for drawing. Open counts are fixed as the preview showed them, so that cells stay put.
    pub fn open(&self, toml: &str) -> Result<Opened> {
        let mut file = edit::open(toml)?;
        let mut spec = spec_of(toml)?;
        if let Some(open) = spec.fields.iter().find(|field| field.grid.is_open()) {
            fix_counts(&mut file, &open.grid, self.counts.map(|count| count.max(1)));
            fix_cell(&mut file, &spec, self.cell);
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

    /// `cells` as a list, with the touched ones added, or taken out if the first is among them.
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

    /// If all fields have one shape, as a player's two in sea battle do, the holes go into all of them.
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
}

impl Selected {
    fn at(self, touch: Touch, drawing: &Drawing) -> Result<Selection> {
        let selection = drawing.select(self.kind, touch, self.is_all);
        selection.ok_or_else(|| Diagnostic::error(say!(nothing_selected)))
    }
}

impl Edit {
    fn apply(&self, toml: &str, target: &Target) -> Result<String> {
        let Opened {
            mut file,
            spec,
            named,
        } = target.open(toml)?;
        let selector = named.selector();
        let mut drawing = Drawing::read(&spec, target.field, &selector)?;
        // The secret tool must reach hidden things, to reveal them again.
        if !matches!(self, Self::Secret) {
            drawing.lock_hidden(&spec, target.field, &selector)?;
        }
        let mut field_file = FieldFile {
            file: &mut file,
            spec: &spec,
            index: target.field,
        };
        let touches = &target.touches[..];
        let (first, last) = (touches[0], touches[touches.len() - 1]);
        match self {
            Self::Paint { ink } => drawing.paint(ink, touches)?,
            Self::Bucket { ink } => drawing.pour(ink, first)?,
            Self::Erase { kind } => drawing.erase(*kind, touches)?,
            Self::Hole => target.toggle_holes(&mut field_file, &named)?,
            Self::Explore => target.toggle_explored(&mut field_file, &named)?,
            Self::Secret => drawing.toggle_secret(first)?,
            Self::Move { thing } => drawing.shift(&thing.at(first, &drawing)?, first, last)?,
            Self::Restyle { thing, changes } => {
                drawing.restyle(&thing.at(first, &drawing)?, changes)?;
            }
            Self::Delete { thing } => drawing.delete_with_name(&thing.at(first, &drawing)?),
        }
        drawing.unlock_hidden();
        drawing.write(&mut field_file, &selector)?;
        match self.follow_up(&mut file, &spec) {
            Err(error) if matches!(self, Self::Hole) && error.code() != "no-cell-left" => {
                Err(Diagnostic::error(say!(cell_in_use)))
            }
            result => result.map(|()| file.to_string()),
        }
    }

    /// Checks the new drawing and updates related keys: the first name turns on `legend`, a long word
    /// turns on `text-overflow`, and a key that has become unused is removed.
    fn follow_up(&self, file: &mut DocumentMut, old: &Spec) -> Result<()> {
        let new = spec_of(&file.to_string())?;
        // Skip composing the fields after a brush stroke: it must be quick, and `spec_of` has checked it.
        let is_brush = matches!(self, Self::Paint { ink } if ink.kind.is_in_cells());
        let hides = new.keys::<PageKeys>().hide_off_board.value();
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

        let texts = match self {
            Self::Paint { ink } => Vec::from_iter(ink.style.values(CellsKeys::text)),
            Self::Restyle { changes, .. } => Vec::from_iter(changes.values(CellsKeys::text)),
            _ => Vec::new(),
        };
        let mut words = texts.iter().flat_map(|text| text.split_whitespace());
        let is_long = words.any(|word| word.chars().count() > LONGEST_IN_CELL);
        let is_first = !texts.is_empty() && !old.boards().any(has_texts);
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
