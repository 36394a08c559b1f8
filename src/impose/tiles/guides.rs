//! Guides for joining tiles: trim lines, alignment marks, and a strip that shows the tile's position.

use crate::{
    geom::{Path, Point, Rect, Size},
    i18n::say,
    layout::{
        Context,
        block::{Block, CENTRE},
        boards::tiling::{INSET, RULER_ROOM, Tiling},
        heading,
        theme::{self, Scale, TILE_STRIP},
    },
    page::{Drawing, Item, PrintLayer, Stroke},
    text::Style,
};

const GUIDE: Stroke = Stroke {
    width: Stroke::THINNEST,
    color: theme::GUIDE_GREY,
    dash: None,
};

/// The guides of printed tile number `page`. `words` are the bounds of the text that they must avoid.
pub fn draw(context: &Context<'_>, tiling: &Tiling, page: usize, words: &[Rect]) -> Drawing {
    let column = tiling.printed[page] % tiling.across;
    let row = tiling.printed[page] / tiling.across;
    let window = Rect::new(Point::new(INSET, INSET), tiling.window);
    let trim = window.grown(-tiling.overlap / 2.0);
    let upright = |x: f64| (Point::new(x, window.top), Point::new(x, window.bottom));
    let level = |y: f64| (Point::new(window.left, y), Point::new(window.right, y));
    // Each line lies just outside its seam: on the strip that is cut off, or on the one that the next
    // page covers. So no line is left across the cells of the joined board.
    let outside = trim.grown(GUIDE.width / 2.0);
    let seams = [
        (column > 0, upright(trim.left), upright(outside.left)),
        (
            column + 1 < tiling.across,
            upright(trim.right),
            upright(outside.right),
        ),
        (row > 0, level(trim.top), level(outside.top)),
        (
            row + 1 < tiling.down,
            level(trim.bottom),
            level(outside.bottom),
        ),
    ];
    let mut lines = Path::default();
    let mut marks = Path::default();
    for (has_neighbour, (from, to), line) in seams {
        if has_neighbour {
            lines.append(&Path::line(line.0, line.1));
            marks.append(&alignment_marks(from, to, tiling.overlap, words));
        }
    }
    let mut drawing = Drawing::of("alignment-marks", [Item::Stroke(marks, GUIDE)]);
    drawing
        .groups
        .iter_mut()
        .for_each(|group| group.clip = Some(window));
    drawing.add(PrintLayer::Cut, "trim-lines", [Item::Stroke(lines, GUIDE)]);
    let strip = strip(context, tiling, page);
    let top = window.bottom + TILE_STRIP - strip.size.h;
    drawing.place(strip.drawing, Point::new(INSET, top));
    drawing
}

/// Up to three crossed circles on a seam. Each slides along it until it is clear of `words`, which has
/// the boards too, and does so in the same way on both of its pages.
fn alignment_marks(from: Point, to: Point, overlap: f64, words: &[Rect]) -> Path {
    /// One step of that sliding, as a share of the seam's length.
    const SLIDE: f64 = 0.0025;
    let radius = (0.35 * overlap).clamp(1.5, 3.0);
    let reach = 1.4 * radius;
    let seam = Rect::around([from, to]).grown(2.0 * radius);
    let near = Vec::from_iter(words.iter().filter(|ink| ink.meets(seam)));
    let is_clear = |centre: &Point| {
        let mark = Rect::around([*centre]).grown(reach + 0.3);
        near.iter().all(|ink| !ink.meets(mark))
    };
    let arm = (to - from).unit().across() * reach;
    let mut marks = Path::default();
    for share in [0.16, 0.5, 0.84] {
        let steps = (0..=56).flat_map(|step| [step, -step]);
        let mut places = steps.map(|step| from.toward(to, share + SLIDE * f64::from(step)));
        if let Some(centre) = places.find(is_clear) {
            marks.append(&Path::circle(centre, radius));
            marks.join(centre - arm, centre + arm);
        }
    }
    marks
}

fn strip(context: &Context<'_>, tiling: &Tiling, page: usize) -> Block {
    const GAP: f64 = 3.0;
    let width = tiling.window.w;
    let tile = tiling.printed[page];
    let map_room = Size::new(0.2 * width, TILE_STRIP - 2.0 - GUIDE.width);
    let map = map(tiling, tile, map_room);
    let has_ruler = context.setup.has_ruler && width > RULER_ROOM;
    let ruler = heading::ruler(context, Scale::A4, if has_ruler { width } else { 0.0 });
    let room = (width - map.size.w - ruler.size.w - 2.0 * GAP).max(0.5 * width);
    let line = |text: &str, kind| {
        let style = Scale::A4.style(kind);
        context.typesetter.line(text, style).within(room)
    };
    let row = tile / tiling.across + 1;
    let column = tile % tiling.across + 1;
    let count = tiling.printed.len();
    let place = say!(tile_place, number = page + 1, count, row, column);
    let mut lines = vec![line(place.get(context.setup.lang), theme::TILE_CAPTION)];
    let how = match (column > 1, row > 1) {
        (false, false) => say!(tile_first),
        (true, false) => say!(tile_trim_left),
        (false, true) => say!(tile_trim_top),
        (true, true) => say!(tile_joining),
    };
    let how = line(how.get(context.setup.lang), theme::CREDIT);
    if how.size >= Style::READABLE {
        lines.push(how);
    }
    let words = Block::lines("tile-caption", lines);
    let left = Block::row([map, words], (0.02 * width).min(GAP), CENTRE);
    Block::apart(left, ruler, width, CENTRE)
}

/// A small map of all the tiles, with `tile` filled in.
fn map(tiling: &Tiling, tile: usize, room: Size) -> Block {
    /// The map has no inner lines if they would be closer than this, and run together.
    const FINEST: f64 = 0.7;
    let across = tiling.across as f64;
    let down = tiling.down as f64;
    let whole = Size::new(across * tiling.window.w, down * tiling.window.h).scaled_into(room);
    let one = Size::new(whole.w / across, whole.h / down);
    let corner = |column: usize, row: usize| Point::new(column as f64 * one.w, row as f64 * one.h);
    let mut lines = Path::polygon(Rect::new(Point::ZERO, whole).corners());
    if one.w.min(one.h) > FINEST {
        for column in 1..tiling.across {
            lines.join(corner(column, 0), corner(column, tiling.down));
        }
        for row in 1..tiling.down {
            lines.join(corner(0, row), corner(tiling.across, row));
        }
    }
    let here = Rect::new(corner(tile % tiling.across, tile / tiling.across), one);
    let here = Item::Fill(Path::polygon(here.corners()), theme::DARK_GREY);
    Block::tight("tile-map", vec![here, Item::Stroke(lines, GUIDE)])
}
