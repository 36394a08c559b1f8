//! What stands at the head and the foot of a page.

use super::{Context, block::Block};
use crate::{
    book::Heading,
    geom::{Color, PT, Path, Point, Rect, Size},
    page::{Drawing, Item, Stroke},
    text::{Style, Weight},
    wording::say,
};

/// The group that keeps room for the name of each copy.
pub const VARIANT: &str = "variant";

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
        let scale = if ratio < 1.0 {
            ratio.sqrt().max(0.55)
        } else {
            ratio.sqrt() * ratio.sqrt().sqrt()
        };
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
pub fn title(context: &Context<'_>, text: &str, scale: Scale, width: f64) -> Block {
    let full = Style::points(Weight::Bold, (18.0 * scale.0 * scale.0.min(1.0)).max(8.0));
    let line = context.typesetter.line(text, full).within(width);
    if line.size >= 0.72 * full.size {
        return Block::lines("title", vec![line]);
    }
    let wrapped = |share: f64| {
        context.typesetter.wrap(
            text,
            Style {
                size: (full.size * share).max(6.0 * PT),
                ..full
            },
            width,
        )
    };
    let short_enough = [0.85, 0.72, 0.6]
        .into_iter()
        .map(wrapped)
        .find(|lines| lines.len() <= 2);
    Block::lines("title", short_enough.unwrap_or_else(|| wrapped(0.55)))
}

/// Logo, title and subtitle, with the line for a name beside them or, in a narrow column, under them.
pub fn header(
    context: &Context<'_>,
    wording: &Heading,
    scale: Scale,
    width: f64,
    with_name: bool,
) -> Block {
    let gap = scale.mm(5.0);
    let is_narrow = width < scale.mm(100.0);
    let name = wording.name_line.as_deref().filter(|_| with_name);
    let name = name.map(|word| {
        blank(
            context,
            word,
            scale.style(Weight::Regular, 11.0),
            if is_narrow {
                width
            } else {
                (0.36 * width).min(scale.mm(68.0))
            },
        )
    });
    let logo = wording
        .logo
        .as_ref()
        .and_then(|file| context.pictures.get(file, 1.0))
        .map(|picture| {
            let size = picture.size().scaled_into(Size::new(
                width * if is_narrow { 0.9 } else { 0.2 },
                scale.mm(13.0),
            ));
            Block::tight(
                "logo",
                vec![Item::Picture(picture, Rect::new(Point::ZERO, size), None)],
            )
        });
    let beside: f64 = [&name, &logo]
        .into_iter()
        .flatten()
        .map(|block| block.size.w + gap)
        .sum();
    let room = if is_narrow { width } else { width - beside };
    let subtitle = |text: &str| {
        Block::paragraph(
            "subtitle",
            &context.typesetter,
            text,
            scale.style(Weight::Regular, 11.0),
            room,
        )
    };
    let variant = |name: &String| {
        context
            .typesetter
            .line(name, scale.style(Weight::Bold, 11.0))
    };
    let widest = super::best(wording.variants.iter().map(variant), |line| line.width());
    let lines = [
        wording
            .title
            .as_deref()
            .map(|text| title(context, text, scale, room)),
        wording.subtitle.as_deref().map(subtitle),
        widest.map(|line| Block::lines(VARIANT, vec![line.within(room)])),
    ];
    // On a small share of a page, a second line would crowd a panel out.
    let is_one_line = scale.0 < 0.85
        && lines
            .iter()
            .flatten()
            .map(|line| line.size.w + gap)
            .sum::<f64>()
            - gap
            <= room;
    let lines = lines.into_iter().flatten();
    let words = if is_one_line {
        Block::row(lines, gap, 0.85)
    } else {
        Block::column(lines, scale.mm(1.4), 0.0)
    };
    if is_narrow {
        return Block::column(
            [logo, Some(words), name].into_iter().flatten(),
            scale.mm(3.0),
            0.0,
        );
    }
    Block::apart(
        Block::row(logo.into_iter().chain([words]), gap, 0.5),
        name.unwrap_or_default(),
        width,
        0.7,
    )
}

/// A word, and a line after it to write on.
pub fn blank(context: &Context<'_>, word: &str, style: Style, width: f64) -> Block {
    let word = context
        .typesetter
        .line(word, style)
        .within(0.6 * width)
        .starting(Point::ZERO);
    let rule = Path::line(
        Point::new(word.width() + (0.03 * width).max(0.8), 0.4),
        Point::new(width - 0.1, 0.4),
    );
    Block::tight(
        "name-line",
        vec![
            Item::Text(word),
            Item::Stroke(rule, Stroke::new(Stroke::THINNEST, Color::BLACK)),
        ],
    )
}

/// The credit, and the ruler if it is wanted and there is room.
pub fn footer(context: &Context<'_>, scale: Scale, width: f64, with_ruler: bool) -> Block {
    let style = scale.style(Weight::Regular, 7.5).colored(SMALL_PRINT);
    let ruler = if with_ruler {
        ruler(context, style, width)
    } else {
        Block::default()
    };
    let credit = |width: f64| {
        let text = context.setup.credit.as_deref().unwrap_or_default();
        Block::paragraph("credit", &context.typesetter, text, style, width)
    };
    match width - ruler.size.w - 4.0 {
        room if room > 28.0 => Block::apart(credit(room), ruler, width, 1.0),
        _ => Block::column([credit(width), ruler], 1.0, 0.0),
    }
}

/// Exactly 50 mm between its end ticks, whatever the scale. Empty if `width` cannot hold it.
pub fn ruler(context: &Context<'_>, style: Style, width: f64) -> Block {
    if width < RULER_WIDTH {
        return Block::default();
    }
    let mut path = Path::line(Point::ZERO, Point::new(RULER, 0.0));
    for tick in 0..=5 {
        let (x, reach) = (
            10.0 * f64::from(tick),
            if tick % 5 == 0 { 1.1 } else { 0.7 },
        );
        path.join(Point::new(x, -reach), Point::new(x, reach));
    }
    let rule = Block::tight(
        "ruler",
        vec![Item::Stroke(
            path,
            Stroke::new(
                0.25,
                Color::BLACK.legible_on(&[context.ground()], Color::FOR_LINES),
            ),
        )],
    );
    let label = context
        .typesetter
        .line(say!(ruler_length).get(context.setup.lang), style)
        .within(RULER);
    let is_beside = label.width() + 2.0 + RULER_WIDTH <= width;
    let parts = [Block::lines("ruler", vec![label]), rule];
    if is_beside {
        Block::row(parts, 2.0, 0.5)
    } else {
        Block::column(parts, 0.3, 0.5)
    }
    .named("ruler")
}

/// The header and the footer of a page that is not a sheet of fields, and the room that they leave in `area`.
pub fn page_frame(
    context: &Context<'_>,
    heading: &Heading,
    area: Size,
    with_ruler: bool,
) -> (Drawing, Rect) {
    let scale = Scale::of(area);
    // Body text does not shrink with the paper, so neither may the title above it.
    let header = header(context, heading, Scale(scale.0.max(0.85)), area.w, true);
    let footer = footer(
        context,
        scale,
        area.w,
        with_ruler && context.setup.has_ruler,
    );
    let room = Rect {
        left: 0.0,
        top: header.size.h + scale.mm(5.0),
        right: area.w,
        bottom: area.h - footer.size.h - scale.mm(3.0),
    };
    let mut drawing = header.drawing;
    drawing.place(footer.drawing, Point::new(0.0, area.h - footer.size.h));
    (drawing, room)
}

/// How to make a book again, and the page's number.
pub fn folio(context: &Context<'_>, recipe: &str, number: usize, area: Size) -> Block {
    let scale = Scale::of(area);
    let number = Block::lines(
        "page-number",
        vec![
            context
                .typesetter
                .line(&number.to_string(), scale.style(Weight::Bold, 10.0)),
        ],
    );
    let style = scale.style(Weight::Regular, 7.0).colored(SMALL_PRINT);
    // It is typed from the paper, so it breaks only between flags.
    let flags = recipe.split(" --").enumerate().map(|(index, flag)| {
        if index == 0 {
            flag.to_owned()
        } else {
            format!("--{flag}")
        }
    });
    let flags = flags.map(|flag| {
        Block::paragraph(
            "recipe",
            &context.typesetter,
            &flag,
            style,
            area.w - scale.mm(10.0),
        )
    });
    Block::apart(
        super::block::flowed(
            flags.collect(),
            area.w - scale.mm(10.0),
            Size::new(0.35 * style.size, 0.2 * style.size),
        ),
        number,
        area.w,
        1.0,
    )
}
