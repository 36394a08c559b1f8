//! What stands round the fields: the header, the footer and the small panels.

mod panels;

pub use panels::{Panel, panels};

use super::{Desk, block::Block};
use crate::{
    geom::{Color, PT, Path, Point, Rect, Size},
    page::{Item, Stroke},
    text::{Style, Weight},
};

pub const SMALL_PRINT: Color = Color::grey(70);
const RULER: f64 = 50.0;
/// The least width that holds a ruler.
pub const RULER_WIDTH: f64 = RULER + 0.3;

/// How large wording is on a sheet of some size: 1 on A4.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale(pub f64);

impl Scale {
    /// Wording grows more slowly than the paper, and shrinks more slowly still.
    pub fn of(area: Size) -> Self {
        let ratio = (area.w * area.h / (196.0 * 263.0)).sqrt();
        let scale = if ratio < 1.0 { ratio.sqrt().max(0.55) } else { ratio.sqrt() * ratio.sqrt().sqrt() };
        Self((scale * 100.0).round() / 100.0)
    }

    /// Type that has `points` on A4, and never less than 6.
    pub fn style(self, weight: Weight, points: f64) -> Style {
        Style::points(weight, (points * self.0).max(6.0))
    }

    pub fn mm(self, on_a4: f64) -> f64 {
        on_a4 * self.0
    }
}

/// A title that is made smaller to stay on one line, and wrapped if that is not enough.
pub fn title(desk: &Desk<'_>, text: &str, scale: Scale, width: f64) -> Block {
    let full = Style::points(Weight::Bold, (18.0 * scale.0 * scale.0.min(1.0)).max(8.0));
    let line = desk.typesetter.line(text, full).within(width);
    if line.size >= 0.72 * full.size {
        return Block::lines("title", vec![line]);
    }
    let wrapped =
        |share: f64| desk.typesetter.wrap(text, Style { size: (full.size * share).max(6.0 * PT), ..full }, width);
    let short_enough = [0.85, 0.72, 0.6].into_iter().map(wrapped).find(|lines| lines.len() <= 2);
    Block::lines("title", short_enough.unwrap_or_else(|| wrapped(0.55)))
}

/// Logo, title and subtitle, with the line for a name beside them or, in a narrow column, under them.
pub fn header(desk: &Desk<'_>, scale: Scale, width: f64, with_name: bool) -> Block {
    let (wording, gap) = (&desk.spec.wording, scale.mm(5.0));
    let is_narrow = width < scale.mm(100.0);
    let name = wording.name_line.as_deref().filter(|_| with_name);
    let name = name
        .map(|word| name_line(desk, word, scale, if is_narrow { width } else { (0.36 * width).min(scale.mm(68.0)) }));
    let logo = wording.logo.as_ref().and_then(|file| desk.assets.picture(file, 1.0)).map(|picture| {
        let size = picture.size().scaled_into(Size::new(width * if is_narrow { 0.9 } else { 0.2 }, scale.mm(13.0)));
        Block::tight("logo", vec![Item::Picture(picture, Rect::new(Point::ZERO, size))])
    });
    let beside: f64 = [&name, &logo].into_iter().flatten().map(|block| block.size.w + gap).sum();
    let room = if is_narrow { width } else { width - beside };
    let subtitle =
        |text: &str| Block::paragraph("subtitle", &desk.typesetter, text, scale.style(Weight::Regular, 11.0), room);
    let lines = [
        wording.title.as_deref().map(|text| title(desk, text, scale, room)),
        wording.subtitle.as_deref().map(subtitle),
    ];
    let words = Block::column(lines.into_iter().flatten(), scale.mm(1.4), 0.0);
    if is_narrow {
        return Block::column([logo, Some(words), name].into_iter().flatten(), scale.mm(3.0), 0.0);
    }
    Block::apart(Block::row(logo.into_iter().chain([words]), gap, 0.5), name.unwrap_or_default(), width, 0.7)
}

fn name_line(desk: &Desk<'_>, word: &str, scale: Scale, width: f64) -> Block {
    let word = desk.typesetter.line(word, scale.style(Weight::Regular, 11.0)).within(0.6 * width).starting(Point::ZERO);
    let rule = Path::line(Point::new(word.width() + 0.03 * width, 0.4), Point::new(width - 0.1, 0.4));
    Block::tight("name-line", vec![Item::Text(word), Item::Stroke(rule, Stroke::new(Stroke::THINNEST, Color::BLACK))])
}

/// The credit, and the ruler if it is wanted and there is room.
pub fn footer(desk: &Desk<'_>, scale: Scale, width: f64, with_ruler: bool) -> Block {
    let style = scale.style(Weight::Regular, 7.5).colored(SMALL_PRINT);
    let ruler = if with_ruler { ruler(desk, style, width) } else { Block::default() };
    let credit = |width: f64| {
        let text = desk.spec.wording.credit.as_deref().unwrap_or_default();
        Block::paragraph("credit", &desk.typesetter, text, style, width)
    };
    match width - ruler.size.w - 4.0 {
        room if room > 28.0 => Block::apart(credit(room), ruler, width, 1.0),
        _ => Block::column([credit(width), ruler], 1.0, 0.0),
    }
}

/// Exactly 50 mm between its end ticks, whatever the scale. Empty if `width` cannot hold it.
pub fn ruler(desk: &Desk<'_>, style: Style, width: f64) -> Block {
    if width < RULER_WIDTH {
        return Block::default();
    }
    let mut path = Path::line(Point::ZERO, Point::new(RULER, 0.0));
    for tick in 0..=5 {
        let (x, reach) = (10.0 * f64::from(tick), if tick % 5 == 0 { 1.1 } else { 0.7 });
        path.join(Point::new(x, -reach), Point::new(x, reach));
    }
    let rule = Block::tight("ruler", vec![Item::Stroke(path, Stroke::new(0.25, Color::BLACK))]);
    let label = desk.typesetter.line(desk.spec.lang.pick("50 mm", "50 мм"), style).within(RULER);
    let is_beside = label.width() + 2.0 + RULER_WIDTH <= width;
    let parts = [Block::lines("ruler", vec![label]), rule];
    if is_beside { Block::row(parts, 2.0, 0.5) } else { Block::column(parts, 0.3, 0.5) }.named("ruler")
}
