//! From the content and a page setup to finished drawings, and where each figure landed. The layout knows no
//! game, no key and no file format.

mod arrange;
mod assets;
mod blank_page;
pub mod block;
pub mod boards;

mod cutouts;
mod download;
mod exhibit;
mod figure;
pub mod heading;
mod measure;
mod paginate;
mod palette;
mod panels;
mod preformatted;
pub mod problem;
pub mod proof;
mod prose;
mod runs;
mod stamps;
mod table;
#[cfg(test)]
mod tests;
pub mod theme;

use std::{cmp::Ordering, rc::Rc};

pub use boards::{Solved, solve_counts};
pub use runs::{Field, Layout, Pages, lay_out};

use self::{
    assets::Pictures,
    palette::Palette,
    problem::{Problem, Result},
    stamps::Stamps,
};
use crate::{
    content::{AskedSize, File, Heading, Node, page_setup::PageSetup},
    env::Env,
    geom::{Color, Size},
    limits,
    page::Decoding,
    text::{Font, Style, Typesetter, Weight},
};

/// What the whole layout works with: a page setup, and the caches that go with its fonts and its colours.
#[derive(Clone)]
pub struct Context<'a> {
    pub setup: PageSetup,
    pub env: Env<'a>,
    pub typesetter: Rc<Typesetter<'a>>,
    pub palette: Rc<Palette>,
    pictures: Rc<Pictures>,
    stamps: Rc<Stamps>,
}

impl<'a> Context<'a> {
    /// Loads the fonts, and the logo of `heading`.
    pub fn new(setup: PageSetup, heading: &Heading, env: Env<'a>) -> Result<Self> {
        let fonts = assets::fonts(&setup, env).map_err(Problem::File)?;
        let usual = env
            .readers
            .map_or(Font::upright as fn(_) -> _, |it| it.font);
        let context = Self {
            typesetter: Typesetter::new(fonts, usual, env.fallback_fonts).into(),
            palette: Palette::new(setup.is_mono).into(),
            pictures: Rc::default(),
            stamps: Rc::default(),
            setup,
            env,
        };
        context.load_logo(heading)
    }

    /// The context for other pages of the same document, such as one of its parts. Where it can, it
    /// shares this one's caches, so that a font or a picture is embedded once.
    pub fn with_setup(&self, setup: PageSetup, heading: &Heading) -> Result<Self> {
        if setup.fonts() != self.setup.fonts() || setup.is_mono != self.setup.is_mono {
            return Self::new(setup, heading, self.env);
        }
        let shared = self.clone();
        Self { setup, ..shared }.load_logo(heading)
    }

    fn load_logo(self, heading: &Heading) -> Result<Self> {
        heading.logo.iter().try_for_each(|it| self.load(it, 1.0))?;
        Ok(self)
    }

    fn load(&self, picture: &File, strength: f64) -> Result<()> {
        let decoding = Decoding {
            strength,
            is_grey: self.setup.is_mono,
            ..Decoding::plain(limits::PICTURE_PIXELS)
        };
        self.pictures
            .load(picture, decoding, self.env)
            .map_err(Problem::File)
    }

    /// Loads the pictures of a text's `nodes`, and gives a problem for each that cannot be read.
    fn load_for_text(&self, nodes: &[Node]) -> Vec<Problem> {
        let pictures = nodes.iter().flat_map(Node::text_pictures);
        let pictures =
            Vec::from_iter(pictures.map(|(file, size)| (file, self.decoding_for_text(size))));
        self.pictures.load_photographs(&pictures, self.env);
        let fault = |&(file, decoding)| self.pictures.load(file, decoding, self.env).err();
        pictures
            .iter()
            .filter_map(fault)
            .map(Problem::File)
            .collect()
    }

    /// Keeps no more pixels than a picture of the `asked` size can print.
    fn decoding_for_text(&self, asked: Option<AskedSize>) -> Decoding {
        let page = self.setup.paper.usual_room();
        let [.., points] = theme::CHAPTER_POINTS;
        let em = measure::Measurer::new(self, self.scale(page), points).em;
        let width = match asked {
            Some(AskedSize::Width(width)) => width,
            Some(AskedSize::Height(_) | AskedSize::Cell(_)) => page.w,
            Some(AskedSize::Share(_)) | None => theme::CHAPTER_WIDTH_EMS * em,
        };
        let pixels = |mm: f64| mm * theme::TEXT_PICTURE_DPI / 25.4;
        Decoding {
            page: Some(Size::new(pixels(width.min(page.w)), pixels(page.h))),
            is_grey: self.setup.is_mono,
            ..Decoding::plain(limits::PICTURE_PIXELS)
        }
    }

    /// Warnings for the settings that had no effect. Call this once everything is drawn.
    pub fn unused(&self) -> Vec<Problem> {
        let mut unused = Vec::new();
        if self.setup.is_mono && !self.palette.has_replaced.get() && self.pictures.is_empty() {
            unused.push(Problem::UnusedMono);
        }
        let has_set = |weight| self.typesetter.has_set(weight);
        // With no bold font given, the regular one is used for bold text too.
        let stands_in = self.setup.bold_font.is_none() && has_set(Weight::Bold);
        if self.setup.font.is_some() && !has_set(Weight::Regular) && !stands_in {
            unused.push(Problem::UnusedFont(Weight::Regular));
        }
        if self.setup.bold_font.is_some() && !has_set(Weight::Bold) {
            unused.push(Problem::UnusedFont(Weight::Bold));
        }
        unused
    }

    /// `style`, in black or white if its own colour would not show on the bare page.
    pub fn legible(&self, style: Style) -> Style {
        style.colored(style.color.legible_on(&[self.ground()], Color::FOR_WORDS))
    }

    /// `usual`, or black or white if a line of that colour would not show on the bare page.
    pub fn ink(&self, usual: Color) -> Color {
        usual.legible_on(&[self.ground()], Color::FOR_LINES)
    }

    /// The smallest type that may be set, in millimetres.
    pub fn min_em(&self) -> f64 {
        let of_press = self.setup.press.map_or(0.0, |it| it.rules().min_em);
        of_press.max(Style::READABLE)
    }

    /// The scale of type and gaps on a sheet with this `area` inside its margins.
    pub fn scale(&self, area: Size) -> theme::Scale {
        theme::Scale::of(area, self.min_em())
    }

    /// The minimum resolution of a picture in a text.
    pub fn min_dpi(&self) -> f64 {
        self.setup
            .press
            .map_or(theme::MIN_DPI, |it| it.rules().min_dpi)
    }

    /// The colour of the bare page.
    pub fn ground(&self) -> Color {
        let background = self.setup.background.unwrap_or(Color::WHITE);
        self.palette.fill(background).over(Color::WHITE)
    }
}

/// Binary search for the largest number from `min` to `max` that `holds`. If `holds` is true of a number, it
/// must be true of all smaller ones.
fn largest(min: u32, max: u32, holds: impl Fn(u32) -> bool) -> Option<u32> {
    if min > max || !holds(min) {
        return None;
    }
    let mut good = min;
    let mut bad = max + 1;
    while bad - good > 1 {
        let middle = good.midpoint(bad);
        if holds(middle) {
            good = middle
        } else {
            bad = middle
        }
    }
    Some(good)
}

/// The option with the highest `score`. The first wins a tie.
fn best<T>(options: impl IntoIterator<Item = T>, score: impl Fn(&T) -> f64) -> Option<T> {
    let higher_first = |a: &T, b: &T| score(b).partial_cmp(&score(a)).unwrap_or(Ordering::Equal);
    options.into_iter().min_by(higher_first)
}

/// The greatest of `lengths`, or zero if there are none.
fn greatest(lengths: impl IntoIterator<Item = f64>) -> f64 {
    lengths.into_iter().fold(0.0, f64::max)
}
