//! What stands at the head and the foot of a page.

use super::{
    Context, best,
    block::{Block, CENTRE, END, START},
    theme::{self, Scale},
};
use crate::{
    content::Heading,
    geom::{Color, PT, Path, Point, Rect, Size},
    i18n::say,
    page::{Drawing, Item, Role, Stroke},
    text::Style,
};

const RULER: f64 = 50.0;
/// The minimum width that holds a ruler, including the thickness of its end ticks.
pub const RULER_WIDTH: f64 = RULER + 0.3;

/// A title that is made smaller to stay on one line, and wrapped if that is not enough.
fn title(context: &Context<'_>, text: &str, scale: Scale, width: f64) -> Block {
    // On a small sheet the title shrinks with the square of the scale, faster than other words.
    let points = theme::TITLE.points * scale.0 * scale.0.min(1.0);
    let full = Style::bold(points.max(theme::SMALLEST_TITLE_POINTS) * PT);
    let mut lines = vec![context.typesetter.line(text, full).within(width)];
    if lines[0].size < theme::MIN_SHRINK * full.size {
        for share in [0.85, theme::MIN_SHRINK, 0.6, 0.55] {
            let style = Style::bold((full.size * share).max(Style::READABLE));
            lines = context.typesetter.wrap(text, style, width);
            if lines.len() <= 2 {
                break;
            }
        }
    }
    Block::lines(Role::Title, lines)
}

/// Logo, title and subtitle, with the line for a name beside them or, in a narrow column, under
/// them.
pub fn header(context: &Context<'_>, heading: &Heading, scale: Scale, width: f64) -> Block {
    /// The largest shares of the width that the name line and the logo take beside a title.
    const NAME_SHARE: f64 = 0.36;
    const LOGO_SHARE: f64 = 0.2;
    let gap = scale.mm(theme::HEADER_GAP);
    let is_narrow = width < scale.mm(theme::NARROW_HEADER);
    let mut name = Block::default();
    if let Some(word) = &heading.name_line {
        let beside = (NAME_SHARE * width).min(scale.mm(theme::NAME_LINE));
        let length = if is_narrow { width } else { beside };
        name = writing_line(context, word, scale.style(theme::SUBTITLE), length);
    }
    let logo_width = width * if is_narrow { 0.9 } else { LOGO_SHARE };
    let logo_room = Size::new(logo_width, scale.mm(theme::LOGO_HEIGHT));
    let logo = logo(context, heading, logo_room);
    if is_narrow {
        let words = titles(context, heading, scale, width);
        let gap = scale.mm(theme::NARROW_HEADER_GAP);
        return Block::column([logo, words, name], gap, START);
    }
    let beside = [&name, &logo].into_iter().filter(|block| !block.is_empty());
    let taken: f64 = beside.map(|block| block.size.w + gap).sum();
    let words = titles(context, heading, scale, width - taken);
    // The name line stands a little below the middle, near the title's baseline.
    Block::apart(Block::row([logo, words], gap, CENTRE), name, width, 0.7)
}

fn logo(context: &Context<'_>, heading: &Heading, room: Size) -> Block {
    let file = heading.logo.as_ref();
    let Some(picture) = file.and_then(|file| context.pictures.get(file, 1.0)) else {
        return Block::default();
    };
    let rect = Rect::new(Point::ZERO, picture.size().scaled_into(room));
    Block::tight("logo", crate::page::Picture::items(&picture, rect))
}

/// The title, the subtitle, and the longest variant name as a placeholder for [`names_of_copies`].
fn titles(context: &Context<'_>, heading: &Heading, scale: Scale, width: f64) -> Block {
    let mut lines = Vec::new();
    if let Some(text) = &heading.title {
        lines.push(title(context, text, scale, width));
    }
    if let Some(text) = &heading.subtitle {
        lines.push(context.paragraph(Role::Subtitle, text, scale.style(theme::SUBTITLE), width));
    }
    let variant = |name: &String| context.typesetter.line(name, scale.style(theme::VARIANT));
    if let Some(widest) = best(heading.variants.iter().map(variant), |line| line.width()) {
        lines.push(Block::lines(Role::Variant, [widest.within(width)]));
    }
    // On a small share of a page, a second line would crowd a panel out.
    let gap = scale.mm(theme::HEADER_GAP);
    let in_one_line = lines.iter().map(|line| line.size.w + gap).sum::<f64>() - gap;
    if scale.0 < theme::SMALL_SCALE && in_one_line <= width {
        /// The vertical alignment at which the baselines of different sizes of type roughly meet.
        const BASELINE: f64 = 0.85;
        return Block::row(lines, gap, BASELINE);
    }
    Block::column(lines, scale.mm(theme::SUBTITLE_GAP), START)
}

/// What each copy of `sheet` adds to its header: its variant's title, or its player's name on the name line.
/// A title replaces the placeholder from [`header`], which is removed from `sheet`.
pub fn names_of_copies(
    context: &Context<'_>,
    heading: &Heading,
    sheet: &mut Drawing,
) -> Vec<Drawing> {
    /// The offset of a name from the start of the line and from the baseline, in ems.
    const ON_THE_LINE: Point = Point::new(0.3, -0.15);
    let write = |text: &String, style: Style, at: Point, width: f64| {
        let line = context.typesetter.line(text, style).within(width);
        Drawing::of(Role::Variant, [Item::Text(line.starting(at))])
    };
    let room = sheet
        .groups
        .extract_if(.., |it| it.role == Role::Variant)
        .next();
    if let Some(room) = room.as_ref().and_then(|group| group.items[0].as_text()) {
        let style = Style::bold(room.size).colored(room.color);
        let at = Point::new(room.ink().left, room.origin.y);
        return Vec::from_iter(
            heading
                .variants
                .iter()
                .map(|it| write(it, style, at, f64::MAX)),
        );
    }
    let line = sheet.groups.iter().find(|it| it.role == Role::NameLine);
    let Some([Item::Text(word), rule]) = line.map(|group| &group.items[..]) else {
        return Vec::new();
    };
    let (style, rule) = (Style::bold(word.size).colored(word.color), rule.ink());
    let at = Point::new(rule.left, word.origin.y) + ON_THE_LINE * word.size;
    Vec::from_iter(
        heading
            .names
            .iter()
            .map(|it| write(it, style, at, rule.right - at.x)),
    )
}

/// A word, and a line after it to write on.
pub fn writing_line(context: &Context<'_>, word: &str, style: Style, width: f64) -> Block {
    const BELOW_BASELINE: f64 = 0.4;
    let word = context.typesetter.line(word, style).within(0.6 * width);
    let start = Point::new(word.width() + (0.03 * width).max(0.8), BELOW_BASELINE);
    let end = Point::new(width - Stroke::THINNEST / 2.0, BELOW_BASELINE);
    let stroke = Stroke::new(Stroke::THINNEST, context.ink(Color::BLACK));
    let rule = Item::Stroke(Path::line(start, end), stroke);
    let word = Item::Text(word.starting(Point::ZERO));
    Block::tight(Role::NameLine, vec![word, rule])
}

/// The credit, and the ruler if it is wanted and there is room.
pub fn footer(
    context: &Context<'_>,
    credit: Option<&str>,
    scale: Scale,
    width: f64,
    has_ruler: bool,
) -> Block {
    const RULER_GAP: f64 = 4.0;
    /// With less room than this beside the ruler, the credit goes above it.
    const NARROWEST_CREDIT: f64 = 28.0;
    let ruler = ruler(context, scale, if has_ruler { width } else { 0.0 });
    let text = credit.unwrap_or_default();
    let credit = |width| context.paragraph(Role::Credit, text, scale.style(theme::CREDIT), width);
    let beside = width - ruler.size.w - RULER_GAP;
    if beside > NARROWEST_CREDIT {
        return Block::apart(credit(beside), ruler, width, END);
    }
    Block::column([credit(width), ruler], 1.0, START)
}

/// A ruler of exactly 50 mm, to check that a print is true to size. Empty if `width` cannot hold it.
pub fn ruler(context: &Context<'_>, scale: Scale, width: f64) -> Block {
    if width < RULER_WIDTH {
        return Block::default();
    }
    let mut path = Path::line(Point::ZERO, Point::new(RULER, 0.0));
    for tick in 0..=5 {
        let x = 10.0 * f64::from(tick);
        let reach = if tick % 5 == 0 { 1.1 } else { 0.7 };
        path.join(Point::new(x, -reach), Point::new(x, reach));
    }
    let ink = context.ink(Color::BLACK);
    let rule = Block::tight("ruler", vec![Item::Stroke(path, Stroke::new(0.25, ink))]);
    let text = say!(ruler_length).of(context.setup.lang);
    let style = context.legible(scale.style(theme::CREDIT));
    let label = context.typesetter.line(&text, style);
    let label = Block::lines("ruler", [label.within(RULER)]);
    if label.size.w + theme::ICON_GAP + RULER_WIDTH <= width {
        return Block::row([label, rule], theme::ICON_GAP, CENTRE).grouped("ruler");
    }
    Block::column([label, rule], 0.3, CENTRE).grouped("ruler")
}

/// Small print. A reader may retype it from the paper, so lines break between its `parts` where possible.
pub fn colophon(context: &Context<'_>, parts: &[String], scale: Scale, width: f64) -> Block {
    let style = scale.style(theme::RECIPE);
    let parts = parts
        .iter()
        .map(|part| context.paragraph("recipe", part, style, width));
    let spaces = Size::new(0.35 * style.size, 0.2 * style.size);
    Block::wrapped(parts.collect(), width, spaces)
}
