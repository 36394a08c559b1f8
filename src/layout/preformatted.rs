//! A block of preformatted text, which in a rulebook is often a board drawn in characters.

use super::{block::Block, greatest, measure::Measurer, theme};
use crate::{
    geom::{Point, Size},
    page::{Drawing, Item, Role},
    text::preformatted::{COLUMN_EMS, columns, in_diagram, wrapped},
};

/// From baseline to baseline, in ems: so close that the lines of box-drawing characters join.
const LEADING: f64 = 1.2;
/// Tab stops are so many columns apart.
const TAB: usize = 4;
/// No page ends inside a block of up to so many lines. In a longer one, it ends at a blank line.
const MAX_KEPT_TOGETHER: usize = 30;

fn without_tabs(line: &str) -> String {
    let mut expanded = String::new();
    for piece in line.split_inclusive('\t') {
        let words = piece.trim_end_matches('\t');
        expanded += words;
        if words != piece {
            expanded += &" ".repeat(TAB - columns(words) % TAB);
        }
    }
    expanded.trim_end().to_owned()
}

impl Measurer<'_> {
    fn min_code_em(&self) -> f64 {
        theme::MIN_IN_FIGURE.max(self.context.min_em())
    }

    /// The width of the diagram in `text`, in the smallest readable type. It is 0 if there is none.
    pub(super) fn narrowest_diagram(&self, text: &str) -> f64 {
        let typed = Vec::from_iter(text.lines().map(without_tabs));
        let drawn = typed.iter().zip(in_diagram(&typed)).filter(|it| it.1);
        greatest(drawn.map(|(line, _)| columns(line) as f64)) * COLUMN_EMS * self.min_code_em()
    }

    /// The lines of `text`, each with whether it keeps with the one before. The type shrinks until the
    /// longest fits `width`. A line that would need unreadable type is wrapped instead, unless it is part of
    /// a diagram: that stays too wide, which is an error.
    pub(super) fn preformatted(&self, text: &str, width: f64) -> Vec<(Block, bool)> {
        let typed = Vec::from_iter(text.split('\n').map(without_tabs));
        let fitting = |line: &String| width / (columns(line) as f64 * COLUMN_EMS);
        let min = self.min_code_em();
        let usual = (theme::CODE_EMS * self.em).max(min);
        let readable = typed.iter().map(fitting).filter(|&em| em >= min);
        let em = readable.fold(usual, f64::min);
        let max = (width / em / COLUMN_EMS + 1e-6) as usize;
        let maxima = in_diagram(&typed)
            .into_iter()
            .map(|it| if it { usize::MAX } else { max });
        let lines = typed
            .iter()
            .zip(maxima)
            .flat_map(|(line, max)| wrapped(line, max));
        let lines = Vec::from_iter(lines);
        let block = |(index, line): (usize, &&str)| {
            let runs = self.context.typesetter.preformatted(line, em).into_iter();
            let items = runs.map(|mut run| {
                run.origin = run.origin + Point::new(0.0, theme::BASELINE_EMS * em);
                Item::Text(run)
            });
            let block = Block {
                drawing: Drawing::of(Role::Preformatted, items),
                size: Size::new(columns(line) as f64 * COLUMN_EMS * em, LEADING * em),
            };
            let may_start_page =
                index == 0 || (lines.len() > MAX_KEPT_TOGETHER && lines[index - 1].is_empty());
            (block, !may_start_page)
        };
        lines.iter().enumerate().map(block).collect()
    }
}
