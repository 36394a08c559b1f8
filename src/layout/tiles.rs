//! A sheet larger than the paper, split into overlapping pages.

use super::{
    Desk,
    block::Block,
    field::Gauge,
    fit::{Fit, Fitter, best},
    furniture::{self, SMALL_PRINT, Scale},
    plan::{Plan, Spot},
    stock::Stock,
};
use crate::{
    diagnostic::{Result, say},
    geom::{Color, Path, Point, Rect, Size, show},
    page::{Drawing, Group, Item, Stroke},
    text::{Style, Weight},
};

/// The height kept under each tile for its map, its words and its ruler.
const STRIP: f64 = 10.0;
/// Keeps a trim line on the window's very edge inside the margins.
const INSET: f64 = 0.15;
const GUIDE: Stroke = Stroke { width: Stroke::THINNEST, color: Color::grey(130), dash: None };

#[derive(Clone, Copy, Debug)]
pub struct Tiling {
    /// The part of the sheet that one page shows.
    pub window: Size,
    pub overlap: f64,
    pub across: usize,
    pub down: usize,
    /// Where the first window lies on the sheet. The sheet is centred, so this is not positive.
    pub start: Point,
}

impl Tiling {
    fn new(sheet: Size, share: Size, overlap: f64) -> Option<Self> {
        let window = Size::new(share.w - 2.0 * INSET, share.h - STRIP - INSET);
        let along = |length: f64, window: f64| {
            let count = ((length - overlap) / (window - overlap) - 1e-9).ceil().clamp(1.0, 30_000.0);
            (count as usize, (length - overlap - count * (window - overlap)) / 2.0)
        };
        let ((across, x), (down, y)) = (along(sheet.w, window.w), along(sheet.h, window.h));
        (overlap < window.w.min(window.h)).then_some(Self { window, overlap, across, down, start: Point::new(x, y) })
    }

    /// The arrangement and the way round that take the fewest pages.
    pub fn plan(
        fitter: &Fitter<'_>,
        stocks: &[Stock],
        gauges: &[Gauge],
        cell: f64,
        overlap: f64,
    ) -> Result<(Fit, Self)> {
        let (spec, scale) = (fitter.desk.spec, Scale(Scale::of(stocks[0].share()).0.max(1.0)));
        let plans = |area: Size| Plan::all(fitter.desk, area, scale, &fitter.panels(scale), 0);
        let needs = |plan: &Plan| {
            let (body, well) = (plan.body(gauges, cell, 0.0).size, plan.well.size());
            let widest = plan.fixed.iter().skip(2).map(|(block, _)| block.size.w).fold(0.0, f64::max);
            let width = (plan.area.w - well.w + body.w).max(scale.mm(110.0)).max(widest.min(scale.mm(180.0)));
            Size::new(width + 1e-6, (plan.area.h - well.h + body.h).max(plan.least_height) + 1e-6)
        };
        let vast = Size::new(1e8, 1e8);
        // Text wraps to the width, so the width is settled first and then the height.
        let snug = |loose: Plan| {
            let again =
                |area: Size| plans(area).into_iter().find(|it| (it.spot, it.per_row) == (loose.spot, loose.per_row));
            let width = needs(&loose).w;
            again(Size::new(width, needs(&again(Size::new(width, vast.h))?).h))
        };
        let snug: Vec<Plan> = plans(vast).into_iter().filter_map(snug).collect();
        let options = stocks.iter().flat_map(|stock| {
            snug.iter().filter_map(move |plan| Some((stock, plan, Self::new(plan.area, stock.share(), overlap)?)))
        });
        let merit = |(_, plan, tiling): &(&Stock, &Plan, Self)| {
            -((tiling.across * tiling.down) as f64)
                - if matches!(plan.spot, Spot::Sidebar | Spot::Right) { 0.5 } else { 0.0 }
        };
        let Some((stock, plan, tiling)) = best(options, merit) else {
            let (overlap, room) = (show(overlap), stocks[0].share());
            let (w, h) = (show(room.w), show((room.h - STRIP).max(0.0)));
            let message = say!(
                "an overlap of {overlap} mm leaves nothing of a page, which shows {w} × {h} mm",
                "нахлёст {overlap} мм ничего не оставляет от страницы: на ней помещается {w} × {h} мм"
            );
            return Err(spec
                .error(&["overlap", "paper"], message)
                .hint(say!("give a smaller `overlap`", "уменьшите нахлёст")));
        };
        super::check_pages(spec, (tiling.across * tiling.down) as u64, &["overlap", "tile"])?;
        Ok((Fit::new(*stock, plan.clone(), gauges, cell), tiling))
    }

    fn step(&self) -> Size {
        Size::new(self.window.w - self.overlap, self.window.h - self.overlap)
    }

    /// The part of the sheet that tile `index` shows.
    pub fn view(&self, index: usize) -> Rect {
        let offset =
            Point::new((index % self.across) as f64 * self.step().w, (index / self.across) as f64 * self.step().h);
        Rect::new(self.start + offset, self.window)
    }

    /// For each tile in reading order, what reaches it, as it lies in the tile's share of a page.
    pub fn cut(&self, sheet: &Drawing) -> Vec<Drawing> {
        let mut tiles = vec![Drawing::default(); self.across * self.down];
        for group in &sheet.groups {
            let mut parts: Vec<Vec<Item>> = vec![Vec::new(); tiles.len()];
            for item in &group.items {
                for piece in if self.reached(item.ink()).nth(4).is_some() { pieces(item) } else { vec![item.clone()] } {
                    self.reached(piece.ink()).for_each(|tile| parts[tile].extend(within(&piece, self.view(tile))));
                }
            }
            for (index, items) in parts.into_iter().enumerate().filter(|(_, items)| !items.is_empty()) {
                let (view, name) = (self.view(index), group.name.clone());
                let part = Drawing { groups: vec![Group { name, clip: Some(view), items }] };
                tiles[index].place(part, Point::new(INSET, INSET) - view.corner());
            }
        }
        tiles
    }

    /// The tiles whose windows `ink` meets.
    fn reached(&self, ink: Rect) -> impl Iterator<Item = usize> {
        let span = |low: f64, high: f64, step: f64, count: usize| {
            ((low - self.overlap) / step - 1.0).ceil().max(0.0) as usize..((high / step + 1.0) as usize).min(count)
        };
        let (ink, step) = (ink.moved(Point::ZERO - self.start), self.step());
        let columns = span(ink.left, ink.right, step.w, self.across);
        span(ink.top, ink.bottom, step.h, self.down)
            .flat_map(move |row| columns.clone().map(move |it| row * self.across + it))
    }

    /// Trim lines, alignment marks and the strip of tile `printed[page]`.
    pub fn guides(&self, desk: &Desk<'_>, printed: &[usize], page: usize) -> Drawing {
        let (column, row) = (printed[page] % self.across, printed[page] / self.across);
        let window = Rect::new(Point::new(INSET, INSET), self.window);
        let (trim, radius) = (window.grown(-self.overlap / 2.0), (0.35 * self.overlap).clamp(1.5, 3.0));
        let upright = |x: f64| (Point::new(x, window.top), Point::new(x, window.bottom));
        let level = |y: f64| (Point::new(window.left, y), Point::new(window.right, y));
        let sides = [
            (column > 0, upright(trim.left)),
            (column + 1 < self.across, upright(trim.right)),
            (row > 0, level(trim.top)),
            (row + 1 < self.down, level(trim.bottom)),
        ];
        let (mut lines, mut marks) = (Path::default(), Path::default());
        for (_, (from, to)) in sides.into_iter().filter(|(has_neighbour, _)| *has_neighbour) {
            lines.append(&Path::line(from, to));
            for centre in [0.2, 0.5, 0.8].map(|share| from.toward(to, share)) {
                let arm = (to - from).unit().across() * (1.4 * radius);
                marks.append(&Path::circle(centre, radius));
                marks.join(centre - arm, centre + arm);
            }
        }
        let mut drawing = Drawing::of("alignment-marks", [Item::Stroke(marks, GUIDE)]);
        drawing.groups.iter_mut().for_each(|group| group.clip = Some(window));
        drawing.add("trim-lines", [Item::Stroke(lines, GUIDE)]);
        let strip = self.strip(desk, printed, page);
        drawing.place(strip.drawing, Point::new(INSET, window.bottom + STRIP - strip.size.h));
        drawing
    }

    fn strip(&self, desk: &Desk<'_>, printed: &[usize], page: usize) -> Block {
        let (lang, width, height) = (desk.spec.lang, self.window.w, STRIP - 2.0);
        let (number, count) = (page + 1, printed.len());
        let (column, row) = (printed[page] % self.across + 1, printed[page] / self.across + 1);
        let map = self.map(printed[page], Size::new(0.2 * width, height - GUIDE.width));
        let small = Style::points(Weight::Regular, 7.5).colored(SMALL_PRINT);
        let ruler = furniture::ruler(desk, small, if desk.spec.wording.ruler && width > 120.0 { width } else { 0.0 });
        let room = width - map.size.w - ruler.size.w - 6.0;
        let place = say!(
            "Page {number} of {count}: row {row}, column {column}",
            "Лист {number} из {count}: ряд {row}, столбец {column}"
        );
        let how = lang.pick(
            "Cut along the left and top trim lines; lay over the neighbours so that the circles close.",
            "Обрежьте слева и сверху по линиям и наложите на соседние листы, совместив кружки.",
        );
        let lines = [(place.get(lang), Style::points(Weight::Bold, 8.5)), (how, small)];
        let lines = lines.map(|(text, style)| desk.typesetter.line(text, style).within(room.max(0.5 * width)));
        let is_legible = |(index, line): &(usize, crate::text::Run)| *index == 0 || line.size > 0.7 * small.size;
        let words =
            Block::lines("tile-caption", lines.into_iter().enumerate().filter(is_legible).map(|it| it.1).collect());
        Block::apart(Block::row([map, words], (0.02 * width).min(3.0), 0.5), ruler, width, 0.5)
    }

    /// All tiles in small, with this one dark.
    fn map(&self, tile: usize, room: Size) -> Block {
        let (across, down) = (self.across as f64, self.down as f64);
        let whole = Size::new(across * self.window.w, down * self.window.h).scaled_into(room);
        let one = Size::new(whole.w / across, whole.h / down);
        let mut lines = Path::polygon(Rect::new(Point::ZERO, whole).corners());
        if one.w.min(one.h) > 0.7 {
            (1..self.across)
                .map(|n| n as f64 * one.w)
                .for_each(|x| lines.join(Point::new(x, 0.0), Point::new(x, whole.h)));
            (1..self.down)
                .map(|n| n as f64 * one.h)
                .for_each(|y| lines.join(Point::new(0.0, y), Point::new(whole.w, y)));
        }
        let here = Rect::new(Point::new((tile % self.across) as f64 * one.w, (tile / self.across) as f64 * one.h), one);
        Block::tight(
            "tile-map",
            vec![Item::Fill(Path::polygon(here.corners()), Color::grey(70)), Item::Stroke(lines, GUIDE)],
        )
    }
}

fn stroked<'a>(lines: impl IntoIterator<Item = &'a (Point, Point)>, stroke: Stroke) -> Item {
    let mut path = Path::default();
    lines.into_iter().for_each(|(from, to)| path.join(*from, *to));
    Item::Stroke(path, stroke)
}

/// A long stroke in short runs, so that each tile looks only at what is near it.
fn pieces(item: &Item) -> Vec<Item> {
    let Item::Stroke(path, stroke) = item else { return vec![item.clone()] };
    path.lines().map_or_else(|| vec![item.clone()], |lines| lines.chunks(32).map(|run| stroked(run, *stroke)).collect())
}

/// The lines and figures of `item` that reach `view`, if any do.
fn within(item: &Item, view: Rect) -> Option<Item> {
    let figures = |path: &Path, view: Rect| {
        path.figures().iter().filter(|figure| figure.bounds().meets(view)).flat_map(Path::segments).collect::<Path>()
    };
    let part = match item {
        Item::Fill(path, color) => Item::Fill(figures(path, view), *color),
        Item::Stroke(path, stroke) => {
            let view = view.grown(stroke.width / 2.0);
            match path.lines() {
                Some(lines) => {
                    stroked(lines.iter().filter(|(from, to)| Rect::around([*from, *to]).meets(view)), *stroke)
                }
                None => Item::Stroke(figures(path, view), *stroke),
            }
        }
        Item::Text(_) | Item::Picture(..) => item.clone(),
    };
    part.ink().meets(view).then_some(part)
}
