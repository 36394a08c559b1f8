//! What helps to join tiles: trim lines, alignment marks, and a strip with the tile's place.

use super::{INSET, RULER_ROOM, STRIP, Tiling};
use crate::{
    geom::{Color, Path, Point, Rect, Size},
    layout::{
        Context,
        block::Block,
        heading::{self, SMALL_PRINT},
    },
    page::{Drawing, Item, PrintLayer, Stroke},
    text::{Style, Weight},
    wording::say,
};

const GUIDE: Stroke = Stroke {
    width: Stroke::THINNEST,
    color: Color::grey(130),
    dash: None,
};

impl Tiling {
    /// The guides of each of the `printed` tiles of `sheet`.
    pub fn guides(
        &self,
        context: &Context<'_>,
        sheet: &Drawing,
        printed: &[usize],
    ) -> Vec<Drawing> {
        let mut words: Vec<Vec<Rect>> = vec![Vec::new(); self.across * self.down];
        for ink in sheet
            .items()
            .filter(|item| matches!(item, Item::Text(_)))
            .map(Item::ink)
        {
            self.reached(ink.grown(5.0))
                .for_each(|tile| words[tile].push(ink.moved(self.shift(tile))));
        }
        (0..printed.len())
            .map(|page| self.guides_of(context, &words[printed[page]], printed, page))
            .collect()
    }

    fn guides_of(
        &self,
        context: &Context<'_>,
        words: &[Rect],
        printed: &[usize],
        page: usize,
    ) -> Drawing {
        let (column, row) = (printed[page] % self.across, printed[page] / self.across);
        let window = Rect::new(Point::new(INSET, INSET), self.window);
        let (trim, radius) = (
            window.grown(-self.overlap / 2.0),
            (0.35 * self.overlap).clamp(1.5, 3.0),
        );
        let upright = |x: f64| (Point::new(x, window.top), Point::new(x, window.bottom));
        let level = |y: f64| (Point::new(window.left, y), Point::new(window.right, y));
        let sides = [
            (column > 0, upright(trim.left)),
            (column + 1 < self.across, upright(trim.right)),
            (row > 0, level(trim.top)),
            (row + 1 < self.down, level(trim.bottom)),
        ];
        let (mut lines, mut marks) = (Path::default(), Path::default());
        for (_, (from, to)) in sides
            .into_iter()
            .filter(|(has_neighbour, _)| *has_neighbour)
        {
            lines.append(&Path::line(from, to));
            // A mark slides along its seam until it is clear of words, the same way on both of its pages.
            let near: Vec<&Rect> = words
                .iter()
                .filter(|ink| ink.meets(Rect::around([from, to]).grown(2.0 * radius)))
                .collect();
            let is_clear = |centre: &Point| {
                near.iter()
                    .all(|ink| !ink.meets(Rect::around([*centre]).grown(1.4 * radius + 0.3)))
            };
            let slid = |share: f64| {
                (0..=50)
                    .flat_map(|step| [step, -step])
                    .map(|step| from.toward(to, share + 0.0025 * f64::from(step)))
                    .find(is_clear)
            };
            for centre in [0.2, 0.5, 0.8].into_iter().filter_map(slid) {
                let arm = (to - from).unit().across() * (1.4 * radius);
                marks.append(&Path::circle(centre, radius));
                marks.join(centre - arm, centre + arm);
            }
        }
        let mut drawing = Drawing::of("alignment-marks", [Item::Stroke(marks, GUIDE)]);
        drawing
            .groups
            .iter_mut()
            .for_each(|group| group.clip = Some(window));
        drawing.add(PrintLayer::Cut, "trim-lines", [Item::Stroke(lines, GUIDE)]);
        let strip = self.strip(context, printed, page);
        drawing.place(
            strip.drawing,
            Point::new(INSET, window.bottom + STRIP - strip.size.h),
        );
        drawing
    }

    fn strip(&self, context: &Context<'_>, printed: &[usize], page: usize) -> Block {
        let (lang, width, height) = (context.setup.lang, self.window.w, STRIP - 2.0);
        let (number, count) = (page + 1, printed.len());
        let (column, row) = (
            printed[page] % self.across + 1,
            printed[page] / self.across + 1,
        );
        let map = self.map(printed[page], Size::new(0.2 * width, height - GUIDE.width));
        let small = Style::points(Weight::Regular, 7.5).colored(SMALL_PRINT);
        let ruler = heading::ruler(
            context,
            small,
            if context.setup.has_ruler && width > RULER_ROOM {
                width
            } else {
                0.0
            },
        );
        let room = width - map.size.w - ruler.size.w - 6.0;
        let place = say!(tile_place, number, count, row, column);
        let how = say!(tile_joining);
        let lines = [
            (place.get(lang), Style::points(Weight::Bold, 8.5)),
            (how.get(lang), small),
        ];
        let lines = lines.map(|(text, style)| {
            context
                .typesetter
                .line(text, style)
                .within(room.max(0.5 * width))
        });
        let is_legible =
            |(index, line): &(usize, crate::text::Run)| *index == 0 || line.size >= Style::READABLE;
        let words = Block::lines(
            "tile-caption",
            lines
                .into_iter()
                .enumerate()
                .filter(is_legible)
                .map(|it| it.1)
                .collect(),
        );
        Block::apart(
            Block::row([map, words], (0.02 * width).min(3.0), 0.5),
            ruler,
            width,
            0.5,
        )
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
        let here = Rect::new(
            Point::new(
                (tile % self.across) as f64 * one.w,
                (tile / self.across) as f64 * one.h,
            ),
            one,
        );
        Block::tight(
            "tile-map",
            vec![
                Item::Fill(Path::polygon(here.corners()), Color::grey(70)),
                Item::Stroke(lines, GUIDE),
            ],
        )
    }
}
