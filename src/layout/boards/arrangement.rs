//! One way to arrange a sheet: where its header, footer and panels stand, and what room that leaves
//! the fields.

use std::rc::Rc;

use super::fitting::Fitter;
use crate::{
    content::{Heading, Priority, page_setup::Arrange},
    geom::{Point, Rect, Size},
    layout::{
        block::{self, Block},
        greatest, heading,
        theme::{self, Scale},
    },
    page::Role,
};

/// How much is left out to make room for the fields. Each level includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Omission {
    Nothing,
    MinorPanels,
    Panels,
    /// The note and the line for a name.
    SmallPrint,
}

impl Omission {
    pub const ALL: [Self; 4] = [
        Self::Nothing,
        Self::MinorPanels,
        Self::Panels,
        Self::SmallPrint,
    ];

    pub fn keeps(self, panel: Priority) -> bool {
        match panel {
            Priority::Low => self < Self::MinorPanels,
            Priority::High => self < Self::Panels,
            Priority::Always => true,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PanelPosition {
    /// Under the last of a row of fields, which suits a smaller last field.
    UnderLast,
    Below,
    Right,
    /// In a column on the left, under the header.
    Sidebar,
}

/// A block that many arrangements share, and where it stands in one.
pub type Standing = (Rc<Block>, Point);

#[derive(Clone)]
pub struct Arrangement {
    pub area: Size,
    pub scale: Scale,
    pub position: PanelPosition,
    pub omission: Omission,
    /// Whether labels that are too close for one line may alternate between two.
    pub staggered: bool,
    pub per_row: usize,
    pub header: Standing,
    pub footer: Standing,
    /// The panels whose position does not depend on the cell size.
    pub panels: Vec<Standing>,
    pub under_last: Vec<Rc<Block>>,
    /// The room that is left for the fields.
    pub room: Rect,
    /// The height that everything but the fields needs.
    pub min_height: f64,
}

impl Arrangement {
    /// Every arrangement whose header, footer and panels fit in `area`.
    pub fn all(
        fitter: &Fitter<'_>,
        area: Size,
        scale: Scale,
        omission: Omission,
        has_ruler: bool,
    ) -> Vec<Self> {
        let context = fitter.context;
        let footer = heading::footer(
            context,
            context.setup.credit.as_deref(),
            scale,
            area.w,
            has_ruler,
        );
        let foot = Point::new(0.0, area.h - footer.size.h);
        let bare = Self {
            area,
            scale,
            position: PanelPosition::Below,
            omission,
            staggered: false,
            per_row: 1,
            header: (header(fitter, scale, omission, area.w), Point::ZERO),
            footer: (Rc::new(footer), foot),
            panels: Vec::new(),
            under_last: Vec::new(),
            room: Rect::new(Point::ZERO, area),
            min_height: 0.0,
        };
        let panels = fitter.panels(scale, omission);
        let has_note = fitter.aside.note.is_some() && omission < Omission::SmallPrint;
        let has_aside = !panels.is_empty() || has_note;
        let count = fitter.fields;
        let may_be_a_row = count > 1 && context.setup.arrange != Arrange::Column;
        let positions = [
            (PanelPosition::UnderLast, may_be_a_row && !panels.is_empty()),
            (PanelPosition::Below, true),
            (
                PanelPosition::Sidebar,
                has_aside && !bare.header.0.is_empty(),
            ),
            (PanelPosition::Right, has_aside),
        ];
        let mut all = Vec::new();
        for (position, _) in positions.into_iter().filter(|(_, is_apt)| *is_apt) {
            let Some(one) = bare.clone().with_panels(fitter, position, panels.clone()) else {
                continue;
            };
            let per_row = match context.setup.arrange {
                _ if position == PanelPosition::UnderLast => count..=count,
                Arrange::Row => count..=count,
                Arrange::Column | Arrange::Pages => 1..=1,
                Arrange::Auto => 1..=count,
            };
            all.extend(per_row.rev().map(|per_row| Self {
                per_row,
                ..one.clone()
            }));
        }
        all
    }

    /// Puts `panels` and the note at `position`, and takes their room from the fields.
    fn with_panels(
        mut self,
        fitter: &Fitter<'_>,
        position: PanelPosition,
        mut panels: Vec<Rc<Block>>,
    ) -> Option<Self> {
        let scale = self.scale;
        let gap = scale.mm(theme::SHEET_GAP);
        let with_gap = |height: f64| if height > 0.0 { height + gap } else { 0.0 };
        let side = greatest(panels.iter().map(|panel| panel.size.w)).max(scale.mm(theme::SIDEBAR));
        self.position = position;
        match position {
            PanelPosition::UnderLast => self.under_last = std::mem::take(&mut panels),
            PanelPosition::Sidebar => self.header.0 = header(fitter, scale, self.omission, side),
            PanelPosition::Below | PanelPosition::Right => {}
        }
        let is_column = self.has_side_column();
        if self.omission < Omission::SmallPrint
            && let Some(note) = &fitter.aside.note
        {
            let width = if is_column { side } else { self.area.w };
            let note = fitter
                .context
                .paragraph(Role::Note, note, scale.style(theme::NOTE), width);
            panels.push(Rc::new(note));
        }
        let room = &mut self.room;
        room.top = with_gap(self.header.0.size.h);
        room.bottom -= with_gap(self.footer.0.size.h);
        let width = if is_column { 0.0 } else { self.area.w };
        let gaps = Size::new(scale.mm(theme::PANEL_GAP), gap);
        let (places, size) = block::wrap(panels.iter().map(|panel| panel.size), width, gaps);
        self.min_height = self.area.h - room.size().h + size.h + if is_column { gap } else { 0.0 };
        let corner;
        match position {
            PanelPosition::UnderLast | PanelPosition::Below => {
                corner = Point::new(0.0, room.bottom - size.h);
                room.bottom -= with_gap(size.h);
            }
            PanelPosition::Right => {
                corner = Point::new(self.area.w - size.w, room.top);
                room.right -= size.w + 1.5 * gap;
            }
            PanelPosition::Sidebar => {
                corner = Point::new(0.0, room.top + gap);
                room.left = side + gap;
                room.top = 0.0;
            }
        }
        let places = places.into_iter().map(|place| corner + place);
        self.panels = panels.into_iter().zip(places).collect();
        let fits = Size::new(size.w, self.min_height).fits(self.area) && !self.room.is_empty();
        fits.then_some(self)
    }

    pub fn has_side_column(&self) -> bool {
        matches!(self.position, PanelPosition::Right | PanelPosition::Sidebar)
    }

    /// Whether both arrangements have their panels in the same position, and as many fields in a row.
    pub fn is_like(&self, other: &Self) -> bool {
        self.position == other.position && self.per_row == other.per_row
    }
}

fn header(fitter: &Fitter<'_>, scale: Scale, omission: Omission, width: f64) -> Rc<Block> {
    let header =
        |heading: &Heading| Rc::new(heading::header(fitter.context, heading, scale, width));
    if omission < Omission::SmallPrint {
        return header(fitter.heading);
    }
    header(&Heading {
        name_line: None,
        ..fitter.heading.clone()
    })
}
