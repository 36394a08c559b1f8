//! What stands beside the fields: the game's panels, the legend, the key to addresses and a QR code.

use std::{collections::BTreeSet, sync::Arc};

use super::Composer;
use crate::{
    book::{Aside, Figure, Grid, Icon, Look, Panel, PanelBody, Priority, Trace},
    diagnostic::{Rank, Result},
    games::{GAMES, Work},
    hex::{Addressing, Board, Cell, Shape},
    input::spec::{FieldSpec, LineShape, Selector, Spec},
    wording::say,
};

impl Composer<'_> {
    pub(super) fn aside(&self, key: Option<Figure>) -> Result<Aside> {
        let (spec, lang) = (self.spec, self.spec.lang);
        let mut panels = self
            .play
            .as_ref()
            .map(|play| play.panels(spec))
            .unwrap_or_default();
        if spec.wording.legend == Some(true) {
            let mut named = BTreeSet::new();
            let entries = spec
                .fields
                .iter()
                .map(legend)
                .collect::<Result<Vec<_>>>()?
                .into_iter()
                .flatten();
            let entries: Vec<_> = entries
                .filter(|(_, name)| named.insert(name.clone()))
                .collect();
            if entries.is_empty() && panels.is_empty() {
                let message = say!(empty_legend);
                spec.table.warn(
                    crate::diagnostic::Diagnostic::error(message)
                        .about(&[crate::input::keys::WordingKeys::legend]),
                );
            }
            panels.push(Panel {
                id: "legend",
                name: say!(the_legend),
                priority: Priority::High,
                heading: None,
                body: PanelBody::Legend(entries),
            });
        }
        panels.extend(key.map(|key| Panel {
            id: "key",
            name: say!(the_key),
            priority: Priority::Low,
            heading: Some(say!(key_heading).of(lang)),
            body: PanelBody::Diagram(Box::new(key)),
        }));
        let qr = |code| Panel {
            id: "qr",
            name: say!(the_qr_code),
            priority: Priority::Always,
            heading: None,
            body: PanelBody::Qr(code),
        };
        panels.extend(spec.wording.qr.clone().map(qr));
        Ok(Aside {
            panels,
            note: spec.wording.note.clone(),
        })
    }
}

/// Everything on a field that has a name.
fn legend(field: &FieldSpec) -> Result<Vec<(Icon, String)>> {
    let cells = field.paints.iter().filter_map(|paint| {
        // A name in a cell is its own, but a sign stands for the kind.
        let text = paint
            .look
            .text
            .clone()
            .filter(|text| text.chars().count() <= 2);
        // A number would be too small to read here. A disc that has no sign beside it is shown as a ring.
        let is_bare_disc = !paint.discs.is_empty() && paint.look.symbols().is_empty();
        let mark = paint
            .look
            .mark
            .or(is_bare_disc.then_some(crate::book::Mark::Ring));
        Some((
            Icon::Cell(Look {
                text,
                mark,
                text_size: None,
                ..paint.look.clone()
            }),
            paint.name.clone()?,
        ))
    });
    let drawn_lines = field.drawn_lines.iter().filter_map(|line| {
        let pen = crate::book::Pen {
            text: None,
            ..line.pen.clone()
        };
        let icon = match line.shape {
            LineShape::Path(trace) => Icon::Line(pen, trace),
            LineShape::Edges => Icon::Line(
                pen,
                Trace::Line {
                    is_smooth: false,
                    has_head: false,
                },
            ),
            LineShape::Region(fill) => Icon::Region(
                pen,
                Look {
                    fill,
                    ..Look::default()
                },
            ),
        };
        Some((icon, line.name.clone()?))
    });
    let games = GAMES
        .iter()
        .map(|game| (game.legend)(field))
        .collect::<Result<Vec<_>>>()?;
    Ok(cells
        .chain(drawn_lines)
        .chain(games.into_iter().flatten())
        .collect())
}

/// A key with labels as wide as those far into a large board, for use before the board's size is known.
pub fn key_stand_in(grid: &Grid) -> Figure {
    let (board, mut scheme) = (
        Board::new(Shape::hexagon(2), grid.orientation).expect("seven cells"),
        grid.labels.scheme.clone(),
    );
    scheme.axes.iter_mut().for_each(|axis| axis.start += 36);
    let (middle, addressing) = (
        board.middle(),
        Some(Arc::new(Addressing::new(&scheme, &board))),
    );
    Figure {
        addressing,
        ..Figure::blank(board)
    }
    .address_key(middle)
}

/// The cell that explanations use. Unless the user names one, it has as many neighbours as any, and lies where the
/// template says or else near the book's 9Д.
pub fn example_cell(spec: &Spec, field: &Figure, work: &Work<'_>) -> Result<Cell> {
    let selector = Selector::new(&field.board, field.addresses(), &work.visited);
    let key = spec
        .wording
        .key
        .as_ref()
        .filter(|key| !key.is("auto") && !key.is("true"));
    let wish = match key {
        Some(key) if key.origin.rank > Rank::Template => return selector.one(key),
        _ => key.and_then(|key| selector.find(key)),
    };
    let (low, high) = field.board.bounds();
    let wish = wish.unwrap_or(Cell::new(high.x - 1, low.y + (high.y - low.y).min(8) / 2));
    let rank = |cell: &Cell| {
        (
            6 - field.board.neighbours(*cell).count(),
            (cell.x - wish.x).pow(2) + (cell.y - wish.y).pow(2),
        )
    };
    Ok(field
        .board
        .cells()
        .iter()
        .copied()
        .min_by_key(rank)
        .unwrap_or(wish))
}
