//! Sharing a tile's face between its words and its art, so that nothing covers anything.

use super::tile::TileGeometry;
use crate::{
    content::{Cutout, Face, WordsAt, is_short},
    geom::{Point, Rect, Size},
    layout::{self, Context},
    text::{self, Run, Style},
};

/// From baseline to baseline, in ems.
const LEADING: f64 = 1.08;
/// How far accents and descenders reach beyond the capitals, in ems.
const OVERHANG: f64 = 0.12;
// These are shares of the tile's shorter side.
const GAP: f64 = 0.03;
const MIN_ART: f64 = 0.3;
const WIDEST_AT_SIDE: f64 = 0.24;
/// A tile has the type sizes of those that are up to this many times larger or smaller.
const ALIKE: f64 = 1.4;

/// Words that share one size across a set of tiles.
#[derive(Clone, Copy, PartialEq)]
struct Likeness {
    place: WordsAt,
    /// The words are figures, or a letter or two.
    is_short: bool,
    /// They are short, and all that the face has.
    is_alone: bool,
    /// They have no letter or digit, as an emoji has none.
    is_sign: bool,
}

impl Likeness {
    fn of(face: &Face, place: WordsAt, text: &str) -> Self {
        let has_figures = text.contains(|c: char| c.is_ascii_digit());
        let is_short = is_short(text)
            || has_figures
                && text.matches(char::is_alphabetic).count() < 3
                && !text.ends_with(char::is_lowercase);
        Self {
            place,
            is_short,
            is_alone: is_short && place == WordsAt::Middle && !face.has_art(),
            is_sign: !text.contains(char::is_alphanumeric),
        }
    }

    /// The em that the words take if there is room, as a share of the tile's shorter side.
    fn usual_em(self, face: &Face) -> f64 {
        match self.place {
            WordsAt::Middle if self.is_alone && self.is_sign => 0.52,
            WordsAt::Middle if !face.has_art() => 0.34,
            WordsAt::Bottom if self.is_short => 0.24,
            WordsAt::Left | WordsAt::Right if self.is_short => 0.2,
            _ => 0.16,
        }
    }
}

/// The em of each kind of words in a set of tiles, for each size of tile.
#[derive(Default)]
pub struct TypeSizes(Vec<(Likeness, f64, f64)>);

impl TypeSizes {
    /// Like words take the largest size that suits them all, unless one of them is too long to be read.
    pub fn of<'a>(
        context: &Context<'_>,
        kinds: impl Iterator<Item = (&'a Cutout, TileGeometry)>,
    ) -> Self {
        let mut sizes = Self::default();
        for (kind, geometry) in kinds.filter(|(kind, _)| kind.text_size.is_none()) {
            let side = geometry.shorter_side();
            for face in kind.faces() {
                for (likeness, em) in share(context, geometry, face, None, &Self::default()).ems {
                    let em = em.max(Style::READABLE);
                    match sizes
                        .0
                        .iter_mut()
                        .find(|it| (it.0, it.1) == (likeness, side))
                    {
                        Some((.., known)) => *known = known.min(em),
                        None => sizes.0.push((likeness, side, em)),
                    }
                }
            }
        }
        sizes
    }

    fn em(&self, likeness: Likeness, side: f64) -> Option<f64> {
        let is_alike = |other: f64| other.max(side) <= ALIKE * other.min(side);
        let alike = self
            .0
            .iter()
            .filter(|it| it.0 == likeness && is_alike(it.1));
        alike.map(|it| it.2).reduce(f64::min)
    }
}

/// A face's words in their places, about its centre, and the room that they leave for its art.
pub struct Shared {
    pub words: Vec<Run>,
    pub art: Rect,
    ems: Vec<(Likeness, f64)>,
}

/// The part of a face that is still free: a band across it, less `beside` at each end.
#[derive(Clone, Copy)]
struct Band {
    geometry: TileGeometry,
    top: f64,
    bottom: f64,
    beside: f64,
}

/// Sets the words of `face`, from its rim inwards. `asked` is the user's `text-size`.
pub fn share(
    context: &Context<'_>,
    geometry: TileGeometry,
    face: &Face,
    asked: Option<f64>,
    sizes: &TypeSizes,
) -> Shared {
    let side = geometry.shorter_side();
    let reach = geometry.reach(0.45 * side);
    let mut band = Band {
        geometry,
        top: -reach,
        bottom: reach,
        beside: 0.0,
    };
    let mut words = Vec::new();
    let mut ems = Vec::new();
    let mut at_sides = Vec::new();
    for (place, text) in face.words() {
        let likeness = Likeness::of(face, place, text);
        let usual = (likeness.usual_em(face) * side).max(Style::READABLE);
        let wanted = asked.or(sizes.em(likeness, side)).unwrap_or(usual);
        let lines = fitted(context, text, wanted, geometry.size.w, |lines| {
            band.arrange(face, place, lines)
        });
        ems.extend(lines.first().map(|line| (likeness, line.size)));
        let taken = Rect::of_all(lines.iter().map(frame)).grown(GAP * side);
        match place {
            WordsAt::Top => band.top = taken.bottom,
            WordsAt::Left | WordsAt::Right => {
                band.beside = band.beside.max(taken.size().w - GAP * side);
                at_sides.push((place, lines));
                continue;
            }
            WordsAt::Middle if !face.has_art() => {}
            WordsAt::Bottom | WordsAt::Middle => band.bottom = taken.top,
        }
        words.extend(lines);
    }
    let art = band.art();
    for (place, lines) in at_sides {
        let taken = Rect::of_all(lines.iter().map(frame)).moved(Point::new(0.0, art.centre().y));
        let x = geometry.half_width(taken.top.abs().max(taken.bottom.abs())) - taken.size().w / 2.0;
        let shift = Point::new(if place == WordsAt::Left { -x } else { x }, art.centre().y);
        words.extend(lines.into_iter().map(|line| moved(line, shift)));
    }
    Shared { words, art, ems }
}

impl Band {
    /// Moves `lines`, which are centred on the face, to `place`. Also tells whether they fit there.
    fn arrange(self, face: &Face, place: WordsAt, lines: Vec<Run>) -> (Vec<Run>, bool) {
        let side = self.geometry.shorter_side();
        let all = Rect::of_all(lines.iter().map(frame));
        let is_beside_art = place == WordsAt::Middle && !face.has_art();
        let beside = if is_beside_art { self.beside } else { 0.0 };
        // How far the lines may move up and down before a corner of one leaves the face.
        let (mut up, mut down) = (self.top - all.top, self.bottom - all.bottom);
        for line in lines.iter().map(frame) {
            let reach = self.geometry.reach(line.size().w + 2.0 * beside);
            up = up.max(-reach - line.top);
            down = down.min(reach - line.bottom);
        }
        let (y, fits) = match place {
            WordsAt::Top => (up, all.bottom + up < -0.15 * side),
            WordsAt::Bottom => (down, all.top + down > 0.12 * side),
            WordsAt::Left | WordsAt::Right => (
                0.0,
                all.size().fits(Size::new(
                    WIDEST_AT_SIDE * self.geometry.size.w,
                    MIN_ART * side,
                )),
            ),
            WordsAt::Middle if face.has_art() => (down, all.top + down - self.top > MIN_ART * side),
            WordsAt::Middle => (((self.top + self.bottom) / 2.0).max(up).min(down), true),
        };
        let lines = lines
            .into_iter()
            .map(|line| moved(line, Point::new(0.0, y)));
        (lines.collect(), fits && up <= down)
    }

    /// The rectangle in the band that holds the largest square.
    fn art(self) -> Rect {
        let reach = self.geometry.reach(0.6 * self.geometry.shorter_side());
        let (top, bottom) = (self.top.max(-reach), self.bottom.min(reach));
        let half = self.geometry.half_width(top.abs().max(bottom.abs()));
        let at_middle = self
            .geometry
            .half_width(((top + bottom) / 2.0).abs() + 0.15 * self.geometry.shorter_side());
        let half = half.min(at_middle - self.beside).max(0.1);
        Rect {
            left: -half,
            right: half,
            top,
            bottom: bottom.max(top + 0.1),
        }
    }
}

/// The room that a line takes: the same for any letters, so that the lines of a set stand level.
fn frame(line: &Run) -> Rect {
    let ink = line.ink();
    Rect {
        top: ink
            .top
            .min(line.origin.y - (Run::CAP + OVERHANG / 2.0) * line.size),
        bottom: line.origin.y + 1.5 * OVERHANG * line.size,
        ..ink
    }
}

fn moved(mut line: Run, by: Point) -> Run {
    line.origin = line.origin + by;
    line
}

/// `text` at the largest em up to `wanted` that `arrange` finds room for, in the fewest lines. No word is
/// broken, and typed line breaks are the only ones while that leaves the text readable.
fn fitted(
    context: &Context<'_>,
    text: &str,
    wanted: f64,
    width: f64,
    arrange: impl Fn(Vec<Run>) -> (Vec<Run>, bool),
) -> Vec<Run> {
    const STEPS: u32 = 64;
    const AS_TYPED: &[f64] = &[f64::INFINITY];
    const WRAPPED: &[f64] = &[f64::INFINITY, 0.88, 0.74, 0.6, 0.45];
    let typesetter = &context.typesetter;
    let set = |steps: u32, share: f64| {
        let style = Style::bold(wanted * f64::from(steps) / f64::from(STEPS));
        let words = text.lines().flat_map(text::words);
        let longest = layout::greatest(words.map(|word| typesetter.line(word, style).width()));
        let mut lines = typesetter.wrap(text, style, (share * width).max(longest + 1e-6));
        lines.retain(|line| !line.ink().is_empty());
        let middle = (lines.len() as f64 - 1.0) / 2.0;
        let centre = |index: usize| Point::new(0.0, (index as f64 - middle) * LEADING * style.size);
        let lines = lines.into_iter().enumerate();
        arrange(
            lines
                .map(|(index, line)| line.centred(centre(index)))
                .collect(),
        )
    };
    let largest = |shares: &[f64]| {
        let at = |steps: u32| {
            shares
                .iter()
                .map(|&share| set(steps, share))
                .find(|it| it.1)
        };
        let smaller = || at(layout::largest(1, STEPS - 1, |steps| at(steps).is_some())?);
        at(STEPS).or_else(smaller).map(|(lines, _)| lines)
    };
    let is_readable = |lines: &Vec<Run>| lines.iter().all(|line| line.size >= Style::READABLE);
    let as_typed = text.contains('\n').then(|| largest(AS_TYPED)).flatten();
    let lines = as_typed.filter(is_readable).or_else(|| largest(WRAPPED));
    lines.unwrap_or_else(|| set(1, 0.6).0)
}
