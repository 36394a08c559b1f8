//! Items in named groups, each on one of the page's print layers.

use std::sync::Arc;

use super::{Item, Role};
use crate::geom::{Point, Rect};

/// A layer that a print shop or a cutter can show or hide: optional content in a PDF, and a layer in
/// Inkscape. Layers are painted in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PrintLayer {
    Artwork,
    Grid,
    /// Walls, borders and arrows: the artwork that lies over the grid.
    Overlay,
    /// The title, the panels and the small print.
    Wording,
    Labels,
    Fold,
    Cut,
}

impl PrintLayer {
    pub const ALL: [Self; 7] = [
        Self::Artwork,
        Self::Grid,
        Self::Overlay,
        Self::Wording,
        Self::Labels,
        Self::Fold,
        Self::Cut,
    ];

    pub fn name(self) -> &'static str {
        [
            "artwork", "grid", "overlay", "wording", "labels", "fold", "cut",
        ][self as usize]
    }
}

/// Items that a designer would select together in an editor. Never empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    pub role: Role,
    /// The role's name, prefixed with that of any figure that the group belongs to.
    pub name: String,
    pub print_layer: PrintLayer,
    pub clip: Option<Rect>,
    pub items: Vec<Item>,
}

impl Group {
    pub fn ink(&self) -> Rect {
        let ink = Rect::of_all(self.items.iter().map(Item::ink));
        self.clip.map_or(ink, |clip| {
            Rect::around(ink.corners().map(|corner| clip.nearest(corner)))
        })
    }
}

/// A clickable area of a drawing, in a PDF.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub rect: Rect,
    pub target: LinkTarget,
}

#[derive(Clone, Debug, PartialEq)]
pub enum LinkTarget {
    Web(Arc<str>),
    /// The page with this [`super::Page::number`].
    Page(usize),
}

/// Groups, painted print layer by print layer and then in their order here.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing {
    pub groups: Vec<Group>,
    pub links: Vec<Link>,
}

impl Drawing {
    /// A drawing of one group, on [`PrintLayer::Wording`].
    pub fn of(role: impl Into<Role>, items: impl IntoIterator<Item = Item>) -> Self {
        Self::on(PrintLayer::Wording, role, items)
    }

    pub fn on(
        print_layer: PrintLayer,
        role: impl Into<Role>,
        items: impl IntoIterator<Item = Item>,
    ) -> Self {
        let mut drawing = Self::default();
        drawing.add(print_layer, role, items);
        drawing
    }

    pub fn add(
        &mut self,
        print_layer: PrintLayer,
        role: impl Into<Role>,
        items: impl IntoIterator<Item = Item>,
    ) {
        let mut items = Vec::from_iter(items);
        items.retain(|item| !item.is_blank());
        if !items.is_empty() {
            let role = role.into();
            self.groups.push(Group {
                role,
                name: role.name().to_owned(),
                print_layer,
                clip: None,
                items,
            });
        }
    }

    /// Prefixes the name of each group with `figure`.
    pub fn part_of(mut self, figure: &str) -> Self {
        for group in &mut self.groups {
            group.name = format!("{figure}-{}", group.name);
        }
        self
    }

    /// Adds `other` with its origin at `at`.
    pub fn place(&mut self, other: Self, at: Point) {
        let other = other.moved(at);
        self.groups.extend(other.groups);
        self.links.extend(other.links);
    }

    pub fn moved(mut self, by: Point) -> Self {
        for group in &mut self.groups {
            group.clip = group.clip.map(|clip| clip.moved(by));
            group.items.iter_mut().for_each(|item| item.shift(by));
        }
        for link in &mut self.links {
            link.rect = link.rect.moved(by);
        }
        self
    }

    pub fn print_layer(&self, print_layer: PrintLayer) -> impl Iterator<Item = &Group> {
        self.groups
            .iter()
            .filter(move |group| group.print_layer == print_layer)
    }

    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.groups.iter().flat_map(|group| &group.items)
    }

    /// All items, in painting order.
    pub fn into_items(mut self) -> impl Iterator<Item = Item> {
        self.groups.sort_by_key(|group| group.print_layer);
        self.groups.into_iter().flat_map(|group| group.items)
    }

    pub fn ink(&self) -> Rect {
        Rect::of_all(self.groups.iter().map(Group::ink))
    }
}
