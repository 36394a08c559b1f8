//! The pages of pieces to cut out. Each is a man and a king joined at a fold, so nothing depends on two-sided printing.

use super::{
    Desk,
    block::Block,
    field::signs,
    furniture::{self, Scale},
};
use crate::{
    diagnostic::{Result, say},
    geom::{Color, Path, Point, Size, show},
    hex::{Board, Lattice, Orientation, Shape},
    page::{Drawing, Item, Stroke},
    spec::Mark,
    text::Weight,
};

/// A piece's width as a share of a cell's.
const SHARE: f64 = 0.8;
const GAP: f64 = 2.0;

/// One drawing for each page, to fit in `area`: `counts` light and dark pieces for cells `cell` across flats.
pub fn pages(desk: &Desk<'_>, counts: [usize; 2], cell: f64, area: Size) -> Result<Vec<Drawing>> {
    let (spec, scale) = (desk.spec, Scale::of(area));
    let header = header(desk, scale, area.w);
    let footer = furniture::footer(desk, scale, area.w, spec.wording.ruler);
    let top = header.size.h + scale.mm(5.0);
    let room = Size::new(area.w, area.h - top - footer.size.h - scale.mm(3.0));

    // Hexagons have straight edges, which scissors follow more easily than a circle.
    let layout = |orientation: Orientation| {
        let faces = [false, true].map(|dark| piece(Lattice { orientation, flats: SHARE * cell }, dark));
        let fit = |room: f64, one: f64| ((room + GAP) / (one + GAP)).max(0.0) as usize;
        (fit(room.w, faces[0].size.w), fit(room.h, faces[0].size.h), faces)
    };
    let total = counts[0] + counts[1];
    let options = [Orientation::Flat, Orientation::Pointy].map(layout);
    let usable = options.into_iter().filter(|(across, down, _)| across * down > 0);
    let Some((across, down, faces)) = usable.min_by_key(|(across, down, _)| total.div_ceil(across * down)) else {
        let cell = show(cell);
        let message = say!(
            "a piece for {cell} mm cells does not fit on this paper",
            "шашка для сот {cell} мм не помещается на листе"
        );
        return Err(spec
            .error(&["pieces"], message)
            .hint(say!("use larger paper or smaller cells", "возьмите бумагу крупнее")));
    };
    super::check_pages(spec, total.div_ceil(across * down) as u64, &["pieces"])?;

    let (size, mut pages) = (faces[0].size, Vec::<Drawing>::new());
    let spread = ((room.w - across as f64 * size.w) / (across - 1).max(1) as f64).min(3.0 * GAP);
    for index in 0..total {
        let (page, slot) = (index / (across * down), index % (across * down));
        if slot == 0 {
            pages.push(header.drawing.clone());
            pages[page].place(footer.drawing.clone(), Point::new(0.0, area.h - footer.size.h));
        }
        let at = Point::new((slot % across) as f64 * (size.w + spread), top + (slot / across) as f64 * (size.h + GAP));
        pages[page].place(faces[usize::from(index >= counts[0])].drawing.clone(), at);
    }
    Ok(pages)
}

fn header(desk: &Desk<'_>, scale: Scale, width: f64) -> Block {
    let lang = desk.spec.lang;
    let how = lang.pick(
        "Cut out each pair along the solid line, fold it on the dashed one with the pictures outside, and glue it. \
         Turn a piece over to crown it. Two of each side are spares.",
        "Вырежьте каждую пару по сплошной линии, согните по пунктиру рисунком наружу и склейте. Чтобы шашка стала \
         дамкой, переверните её. По две шашки каждого цвета — запасные.",
    );
    let title = furniture::title(desk, lang.pick("Pieces to cut out", "Шашки для вырезания"), scale, width);
    let how = Block::paragraph("instructions", &desk.typesetter, how, scale.style(Weight::Regular, 10.5), width);
    Block::column([title, how], scale.mm(2.0), 0.0)
}

fn piece(lattice: Lattice, dark: bool) -> Block {
    let (columns, rows) = lattice.orientation.swap((1, 2));
    let pair = Board::new(Shape::rectangle(columns, rows), lattice.orientation).expect("two cells");
    let (pen, flats, mut items) = (Stroke::new(0.25, Color::BLACK), lattice.flats, Vec::new());
    for (&face, king) in pair.cells().iter().zip([false, true]) {
        let centre = lattice.centre(face);
        items.extend(signs::mark(Mark::Piece { dark, king }, centre, 0.4 * flats, Color::grey(60)));
        let ring = Stroke::printable(0.014 * flats, if dark { Color::WHITE } else { Color::grey(60) });
        items.extend((!king).then(|| Item::Stroke(Path::circle(centre, 0.25 * flats), ring)));
    }
    let outline = pair.outline().into_iter().flatten().map(|corner| lattice.point(corner));
    items.push(Item::Stroke(Path::polygon(outline), pen));
    let dash = lattice.side() / 10.0;
    let fold = |(from, to)| Item::Stroke(Path::line(lattice.point(from), lattice.point(to)), pen.dashed(dash, dash));
    items.extend(pair.inner_edges(pair.cells()).map(fold));
    Block::tight(if dark { "dark-piece" } else { "light-piece" }, items)
}
