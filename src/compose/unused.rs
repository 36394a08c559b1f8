//! Which keys have an effect on a sheet, and a warning for each unused one that the user gave.

use std::{
    collections::HashSet,
    sync::{Arc, atomic::Ordering},
};

use super::{Composer, hides_something};
use crate::{
    config::{
        keys::{
            BookKeys, ClassKeys, Key, PageKeys, Requirement, Settings, ShopKeys, Table, TileKeys,
            WordingKeys, requirements::*,
        },
        spec::Spec,
        tree::{Entry, NodeId},
    },
    content::{Body, Content, Cutouts},
    diagnostic::{Diagnostic, Rank, Result},
    i18n::say,
    import::class_list,
    registry::annotations,
};

/// The requirements that a sheet meets, which decide whether each key is used.
pub struct KeyUsage {
    /// The top level. It meets the same requirements as the first field.
    sheet: Scope,
    /// Each field and each diagram.
    boards: Vec<Scope>,
}

struct Scope {
    table: Table,
    settings: Arc<Settings>,
    met: Vec<Requirement>,
}

impl Scope {
    fn lacks(&self, key: &Key) -> Option<Requirement> {
        key.requires
            .iter()
            .copied()
            .find(|requirement| !self.met.contains(requirement))
    }
}

impl Composer<'_> {
    pub(super) fn key_usage(&self, content: &Content, has_pieces: bool) -> KeyUsage {
        let spec = self.spec;
        let has_board_page = content
            .runs
            .iter()
            .any(|run| matches!(run.body, Body::Boards(_)));
        let game_has_rules = self
            .play
            .as_ref()
            .is_some_and(|play| play.kit(spec).is_some());
        let tiles = content.runs.iter().find_map(|run| match &run.body {
            Body::Cutouts(cutouts) if !cutouts.are_pieces => Some(cutouts),
            _ => None,
        });
        let names = spec.table.entry(ClassKeys::names);
        let has_class_list =
            names.is_some_and(|names| class_list::is_file_name(&names.node.plain()));
        let is_imported = spec
            .table
            .entries()
            .iter()
            .any(|it| it.rank == Rank::Import);
        let checks = [
            (BOARD_PAGE, has_board_page),
            (
                RUNNING_TEXT,
                content
                    .runs
                    .iter()
                    .any(|run| matches!(run.body, Body::Flow(_))),
            ),
            (OPEN_SIZE, spec.setup.cell.is_none()),
            (FIELDS, spec.fields.len() > 1),
            (TILE, spec.setup.tile.is_some()),
            (CUTS, spec.setup.bleed > 0.0 || tiles.is_some()),
            (TILES_TO_CUT, tiles.is_some()),
            (WORDS, tiles.is_some()),
            (BACKS, tiles.is_some_and(Cutouts::has_backs)),
            (RULES_TO_PRINT, game_has_rules || !spec.sections.is_empty()),
            (RULES_PRINTED, spec.keys::<PageKeys>().rules.value()),
            (DUPLEX, tiles.is_some_and(Cutouts::is_duplex)),
            (PIECES, has_pieces),
            (OFF_BOARD, self.work.has_hidden.load(Ordering::Relaxed)),
            (CLASS_LIST, has_class_list),
            (
                TABLE,
                has_class_list || is_imported || spec.table.mentions(TileKeys::from),
            ),
            (HIDDEN, hides_something(&spec.table)),
            (
                MARKDOWN,
                self.markdown.iter().any(|nodes| !nodes.is_empty())
                    || !self.work.markdown.is_empty(),
            ),
            (ADDRESSES, spec.wording.key.is_some()),
        ];
        let mut of_sheet: Vec<Requirement> = Requirement::those_true(checks).collect();
        of_sheet.extend(self.play.iter().flat_map(|play| play.requirements_met()));
        let mut boards = Vec::new();
        for board in spec.boards() {
            let mut by_others = if boards.is_empty() {
                of_sheet.clone()
            } else {
                Vec::new()
            };
            by_others.extend(&spec.redacted.requires);
            for annotation in annotations() {
                if board.table.entry(annotation.key()).is_some() {
                    by_others.extend(annotation.requirements_met());
                }
            }
            boards.push(Scope {
                table: board.table.clone(),
                settings: board.settings.clone(),
                met: board.requirements_met(&by_others),
            });
        }
        let sheet = Scope {
            table: spec.table.clone(),
            settings: spec.settings.clone(),
            met: boards[0].met.clone(),
        };
        KeyUsage { sheet, boards }
    }
}

impl KeyUsage {
    /// For a document of parts. The requirements that its sheets meet are added by [`Self::take_in`].
    pub fn of_parts(spec: &Spec) -> Self {
        let table = &spec.table;
        let has_title = table.entry(WordingKeys::title).is_some();
        let has_bleed =
            table.entry(ShopKeys::bleed).is_some() && table.entry(BookKeys::press).is_none();
        let checks = [
            (PARTS, true),
            (RUNNING_TEXT, true),
            (TITLE_PAGE, has_title),
            (CUTS, has_bleed),
        ];
        let scope = || Scope {
            table: table.clone(),
            settings: spec.settings.clone(),
            met: Requirement::those_true(checks).collect(),
        };
        Self {
            sheet: scope(),
            boards: vec![scope()],
        }
    }

    pub fn take_in(&mut self, run: Self) {
        for requirement in run.boards.into_iter().flat_map(|board| board.met) {
            self.meet(requirement);
        }
    }

    /// Marks a requirement as met everywhere, as when an included file meets it.
    pub fn meet(&mut self, requirement: Requirement) {
        for scope in std::iter::once(&mut self.sheet).chain(&mut self.boards) {
            if !scope.met.contains(&requirement) {
                scope.met.push(requirement);
            }
        }
    }

    /// Whether a key of the top level would have an effect.
    pub fn has(&self, key: &Key) -> bool {
        self.sheet.lacks(key).is_none()
    }

    /// A warning for each unused key that the user gave, or an error if the key is strict. A bad value is an
    /// error if its key is used, and is otherwise named in the warning. Entries in `excused` draw no warning.
    pub fn unused_keys(&self, excused: &[NodeId]) -> Result<Vec<Diagnostic>> {
        let vocabulary = self.sheet.table.vocabulary;
        let of_boards = |key: &Key| vocabulary.is_of_boards(key);
        self.sheet
            .settings
            .check(&self.sheet.met, |key| !of_boards(key))?;
        for board in &self.boards {
            board.settings.check(&board.met, of_boards)?;
        }
        // The fields inherit a board key from the top level, and it is used if any of them uses it.
        let mut settled = HashSet::<NodeId>::from_iter(excused.iter().copied());
        for board in &self.boards {
            for entry in board.table.entries() {
                if vocabulary
                    .key(&entry.key)
                    .is_none_or(|key| board.lacks(key).is_none())
                {
                    settled.insert(entry.id());
                }
            }
        }
        let mut warnings = Vec::new();
        for scope in std::iter::once(&self.sheet).chain(&self.boards) {
            for entry in scope.table.entries() {
                let Some(key) = vocabulary.key(&entry.key) else {
                    continue;
                };
                let bad = scope.settings.bad.iter().find(|it| it.key.name == key.name);
                let quiet_in_file = key.quiet_in_file && bad.is_none();
                let min_rank = if quiet_in_file {
                    Rank::Flag
                } else {
                    Rank::File
                };
                if entry.rank < min_rank || !settled.insert(entry.id()) {
                    continue;
                }
                let lacking = scope.lacks(key);
                // A board key that gets here with its requirements met was overridden by every field.
                if lacking.is_none() && !of_boards(key) {
                    continue;
                }
                let error = no_effect(entry, key, lacking).hint(bad.map(|it| it.error.phrase()));
                if key.is_strict {
                    return Err(error);
                }
                warnings.push(error.into_warning());
            }
        }
        Ok(warnings)
    }
}

fn no_effect(entry: &Entry, key: &Key, lacking: Option<Requirement>) -> Diagnostic {
    let name = key.name;
    let message = match lacking {
        Some(Requirement(requires)) => say!(idle_key_needs, name, requires),
        None => say!(idle_key, name),
    };
    Diagnostic::error(message)
        .at(&entry.key_place)
        .about(&[name])
}
