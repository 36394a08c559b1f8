//! The `Order`: what a book of puzzles is to hold, as read from its keys.

use crate::{
    config::{
        keys::{BookKeys, ClassKeys, PageKeys, Requirement, Setting, ShapeKeys, Table, keys},
        spec::Spec,
    },
    content::{Figure, Purpose},
    diagnostic::{Diagnostic, Result},
    games::{
        Work,
        variants::{self, Variant},
    },
    geom::Color,
    i18n::{Lang, choices, say, text},
    limits,
};

choices!(Level in levels { Starter = starter, Easy = easy, Medium = medium, Hard = hard, Mixed = mixed });

choices!(WorksheetSize in worksheet_sizes { Half = half, Page = page });

pub(super) const WORKSHEET: Requirement = Requirement(text!(needs_worksheet));
pub(super) const PUZZLES: Requirement = Requirement(text!(needs_puzzles));
/// The requirement that the kind of puzzle has hints to give.
pub const HINTS: Requirement = Requirement(text!(needs_hints));

keys!(PuzzleKeys in puzzle_keys, Sheet {
    puzzles: usize = Count(1, limits::PUZZLES), "24" .first().default("12").requires(&[PUZZLES]).form_top(3);
    level: Level = Choice(Level::CHOICES), "hard" .first().default("mixed").requires(&[PUZZLES]).form_top(2);
    worksheet: bool = Switch, "true" .first().requires(&[PUZZLES]);
    worksheet_size: WorksheetSize = Choice(WorksheetSize::CHOICES), "half" .first().requires(&[WORKSHEET]);
    hints: bool = Switch, "false" .no_default().requires(&[HINTS]);
    recipe: bool = Switch, "false" .default("true").requires(&[PUZZLES]).not_in_recipe();
});

impl Level {
    /// The levels that one puzzle can have.
    pub const SINGLE: [Self; 4] = [Self::Starter, Self::Easy, Self::Medium, Self::Hard];
    /// The levels that a mixed book climbs through.
    const MIXED: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    /// 0 for starter and easy, 1 for medium, and 2 for hard.
    pub fn above_easy(self) -> usize {
        (self as usize).saturating_sub(Self::Easy as usize)
    }

    /// The level's own stream of random numbers. A seed must keep its puzzles, so these can never change.
    pub(super) fn stream(self) -> u64 {
        match self {
            Self::Starter => 3,
            _ => self.above_easy() as u64,
        }
    }
}

/// Three boards of up to this many columns and rows stand side by side on half a page.
const SMALL_SIDE: u16 = 6;

pub(super) fn is_small(field: &Figure) -> bool {
    field.board.cells().len() <= usize::from(SMALL_SIDE * SMALL_SIDE)
}

/// The default keys that follow from `level` and `worksheet`, as TOML. A bad value is refused later.
pub fn defaults(table: &Table) -> String {
    const STARTER_SIDE: u16 = 5;
    /// Half of A4 holds no taller board.
    const HALF_PAGE_SIDE: u16 = 8;
    let keys: PuzzleKeys = table.peek();
    let shape: ShapeKeys = table.peek();
    let is_starter = keys.level.get() == Some(Level::Starter);
    let mut toml = String::new();
    if is_starter {
        toml += &format!("columns = {STARTER_SIDE}\nrows = {STARTER_SIDE}\n");
    }
    if keys.worksheet.value() {
        let is_half = keys.worksheet_size.get() == Some(WorksheetSize::Half);
        if is_half && !is_starter && shape.rows.get() > Some(HALF_PAGE_SIDE) {
            toml += &format!("columns = {HALF_PAGE_SIDE}\nrows = {HALF_PAGE_SIDE}\n");
        }
        let is_short = |side: &Setting<u16>| match side.get() {
            Some(count) if side.is_given() => count <= SMALL_SIDE,
            _ => is_starter,
        };
        let is_small = if shape.size.is_given() {
            is_short(&shape.size)
        } else {
            is_short(&shape.columns) && is_short(&shape.rows)
        };
        let is_rectangle = !shape.shape.is_given() && !shape.map.is_given();
        toml += if is_small && is_rectangle {
            "puzzles = 3"
        } else if is_half {
            "puzzles = 2"
        } else {
            "puzzles = 4"
        };
    }
    toml
}

#[derive(Clone)]
pub struct Order {
    /// The number of puzzles for each pupil.
    pub count: usize,
    pub level: Level,
    pub seed: u64,
    pub lang: Lang,
    pub is_worksheet: bool,
    /// With `None`, a pupil gets half a page if that holds the puzzles.
    pub(super) worksheet_size: Option<WorksheetSize>,
    /// One for each pupil; empty for a single book.
    pub(super) variants: Vec<Variant>,
    pub(super) per_page: Option<usize>,
    /// The number that is printed on the first puzzle.
    pub(super) first_number: usize,
    pub(super) has_cover: bool,
    pub(super) has_hints: bool,
    pub(super) has_answers: bool,
    pub(super) has_recipe: bool,
    /// Colours are turned to grey, since a worksheet is for a black-and-white printer. With `mono`, the
    /// layout does that instead.
    is_grey: bool,
}

impl Order {
    pub fn read(spec: &Spec, work: &Work<'_>) -> Result<Self> {
        let keys: &PuzzleKeys = spec.keys();
        let class: &ClassKeys = spec.keys();
        if spec.fields.len() > 1 || spec.setup.tile.is_some() {
            let keys = [PageKeys::tile, PageKeys::field];
            let error = Diagnostic::error(say!(puzzles_lay_themselves_out)).about(&keys);
            let hint = say!(puzzles_lay_themselves_out_hint);
            return Err(error.remedy(hint, &keys.map(|key| (key, ""))));
        }
        let is_worksheet = keys.worksheet.value();
        let variants = variants::read(spec, work)?;
        let has_answers = class.answers.get().unwrap_or(true);
        let is_for_one_reader = !is_worksheet && variants.is_empty();
        let order = Self {
            count: keys.puzzles.value(),
            level: keys.level.value(),
            seed: class.seed.get().unwrap_or(1),
            lang: spec.lang,
            is_worksheet,
            worksheet_size: keys.worksheet_size.get(),
            first_number: 1 + if is_for_one_reader {
                work.puzzles_before
            } else {
                0
            },
            has_cover: spec.keys::<BookKeys>().title_page.value(),
            variants,
            per_page: class.per_page.get(),
            has_hints: keys.hints.get().unwrap_or(has_answers && is_for_one_reader),
            has_answers,
            has_recipe: keys.recipe.value(),
            is_grey: is_worksheet && !spec.setup.is_mono,
        };
        order.check_total()?;
        Ok(order)
    }

    fn check_total(&self) -> Result<()> {
        let total = self.total();
        let max = limits::PUZZLES as usize;
        if total <= max {
            return Ok(());
        }
        let each = (max / self.variants.len()).max(1).to_string();
        let keys = [
            PuzzleKeys::puzzles,
            ClassKeys::copies,
            ClassKeys::sheets,
            ClassKeys::names,
        ];
        let error = Diagnostic::error(say!(too_many_puzzles, total, max)).about(&keys);
        Err(error.remedy(
            say!(fewer_puzzles_hint, each),
            &[(PuzzleKeys::puzzles, &each)],
        ))
    }

    pub(super) fn total(&self) -> usize {
        self.count * self.variants.len().max(1)
    }

    /// The level of each puzzle: all the first pupil's, then all the second's, and so on.
    pub fn levels(&self) -> impl Iterator<Item = Level> + Clone {
        let level = |index: usize| {
            if self.level == Level::Mixed {
                Level::MIXED[3 * index / self.count.max(3)]
            } else {
                self.level
            }
        };
        (0..self.count).map(level).cycle().take(self.total())
    }

    pub fn hardest(&self) -> Level {
        self.levels().max().unwrap_or(self.level)
    }

    pub fn is_starter(&self) -> bool {
        self.level == Level::Starter
    }

    /// The purpose of the puzzles' boards: the game's `usual` one, except at the starter level.
    pub fn purpose(&self, usual: Purpose) -> Purpose {
        if self.is_starter() {
            Purpose::Starter
        } else {
            usual
        }
    }

    /// Whether the words under `field` must be no wider than it, so that three stand on half a page.
    pub fn has_narrow_cards(&self, field: &Figure) -> bool {
        self.is_worksheet && is_small(field)
    }

    /// `color`, or its grey on a worksheet.
    pub fn ink(&self, color: Color) -> Color {
        if self.is_grey {
            Color::grey(color.luma()).with_alpha(color.0[3])
        } else {
            color
        }
    }

    /// A copy of the order with at most `max` puzzles in all.
    pub(super) fn shortened(&self, max: usize) -> Self {
        let mut order = self.clone();
        order.count = self.count.min(max);
        order.variants.truncate(max / order.count);
        order
    }
}
