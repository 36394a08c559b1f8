//! What lies inside a field's cells: fills, marks, text, addresses and ships.

use super::{STRIP, signs};
use crate::{
    games::fleet::Ship,
    geom::{Color, PT, Path, Point},
    hex::{Cell, Lattice},
    layout::palette::{Palette, hatching},
    page::{Item, Stroke},
    sheet::{Field, Look},
    spec::{LineStyle, Mark},
    text::{Style, Typesetter},
};

/// How far above or below the centre the second thing in a cell stands, in cells.
const ASIDE: f64 = 0.31;

/// Fills, and over them the patterns that stand in for colours.
pub fn fills(field: &Field, lattice: Lattice, palette: &Palette) -> Vec<Item> {
    let (mut fills, mut patterns) = (Vec::new(), Vec::new());
    let pen = Stroke::printable(0.008 * lattice.flats, Color::grey(150));
    // A mark's colour needs a pattern only if the same mark comes in another colour too.
    let mut inks: Vec<(Option<Mark>, Option<Color>)> = Vec::new();
    for look in field.looks.iter().filter(|look| palette.is_mono() && look.mark.is_some()) {
        if !inks.contains(&(look.mark, look.color)) {
            inks.push((look.mark, look.color));
        }
    }
    let telling = |look: &Look| look.color.filter(|_| inks.iter().filter(|(mark, _)| *mark == look.mark).count() > 1);
    for (cells, looks) in field.board.cells().chunks(STRIP).zip(field.looks.chunks(STRIP)) {
        let (mut areas, mut hatch) = (Vec::<(Color, Path)>::new(), Path::default());
        for (&cell, look) in cells.iter().zip(looks) {
            if let Some(color) = look.fill.filter(|&color| color != Color::WHITE || field.picture.is_some()) {
                let hexagon = Path::polygon(lattice.corners(cell));
                match areas.iter_mut().find(|(known, _)| *known == color) {
                    Some((_, path)) => path.append(&hexagon),
                    None => areas.push((color, hexagon)),
                }
            }
            // A crown or a cross already says what the colour does.
            let meaning = look.fill.or_else(|| telling(look)).filter(|_| !look.crowning && !look.struck);
            if let Some(number) = meaning.and_then(|color| palette.pattern(color)) {
                let mut lines = hatching(number, &lattice.inset(Cell::new(0, 0), 0.9));
                lines.shift(lattice.centre(cell));
                hatch.append(&lines);
            }
        }
        fills.extend(areas.into_iter().map(|(color, path)| Item::Fill(path, palette.fill(color))));
        patterns.push(Item::Stroke(hatch, pen));
    }
    fills.extend(patterns);
    fills
}

fn ink(look: &Look, palette: &Palette, usual: Color) -> Color {
    let is_dark = look.fill.is_some_and(|fill| palette.fill(fill).luma() < 110);
    look.color.map_or(if is_dark { Color::WHITE } else { usual }, |color| palette.ink(color))
}

/// `is_diagram`: pieces are drawn as pieces, not as small signs of where to put them.
pub fn marks(field: &Field, lattice: Lattice, palette: &Palette, is_diagram: bool) -> Vec<Item> {
    let (flats, mut items) = (lattice.flats, Vec::new());
    for (cell, look) in field.cells().filter(|(_, look)| look.mark.is_some() || look.crowning || look.struck) {
        let (centre, color) = (lattice.centre(cell), ink(look, palette, Color::grey(30)));
        let is_shared = look.text.is_some() || field.inside_labels;
        if let Some(mark) = look.mark {
            let radius = match mark {
                Mark::Piece { .. } if is_diagram && !is_shared => 0.32,
                Mark::Piece { king: false, .. } if !is_diagram => 0.105,
                _ if is_shared => 0.16,
                _ => 0.23,
            };
            items.extend(signs::mark(mark, centre, radius * flats, color));
        }
        match look.mark {
            _ if !look.crowning => {}
            None => items.extend(signs::mark(Mark::Crown, centre, 0.22 * flats, color)),
            Some(_) if is_diagram => {}
            Some(_) => {
                let above = Point::new(0.0, if field.inside_labels { 0.27 } else { -0.26 }) * flats;
                items.extend(signs::mark(Mark::Crown, centre + above, 0.125 * flats, color));
            }
        }
        if look.struck {
            let cross = signs::cross(centre, if look.mark.is_some() { 0.3 } else { 0.22 } * flats);
            items.push(Item::Stroke(cross, Stroke::printable(0.055 * flats, Color::BLACK)));
        }
    }
    items
}

/// `flats` is the width of a cell inside its lines, here and below.
pub fn texts(field: &Field, lattice: Lattice, flats: f64, typesetter: &Typesetter<'_>, palette: &Palette) -> Vec<Item> {
    let mut items = Vec::new();
    for (cell, look) in field.cells() {
        let Some(text) = &look.text else { continue };
        let (centre, color) = (lattice.centre(cell), ink(look, palette, Color::BLACK));
        let set = |text: &str, em: f64, width: f64| {
            typesetter.line(text, Style::bold(em * flats).colored(color)).within(width * flats)
        };
        if look.mark.is_some() || look.crowning {
            items.push(Item::Text(set(text, 0.16, 0.58).centred(centre + Point::new(0.0, 0.28 * flats))));
            continue;
        }
        let whole = set(text, if field.inside_labels { 0.28 } else { 0.38 }, 0.78);
        let middle = text.match_indices(' ').map(|(at, _)| at).min_by_key(|at| (2 * at).abs_diff(text.len()));
        match middle.filter(|_| whole.size < 0.19 * flats) {
            None => items.push(Item::Text(whole.centred(centre))),
            Some(at) => {
                let halves = [&text[..at], text[at..].trim()].map(|half| set(half, 0.19, 0.74));
                let size = halves[0].size.min(halves[1].size);
                for (mut half, down) in halves.into_iter().zip([-0.6, 0.6]) {
                    half.size = size;
                    items.push(Item::Text(half.centred(centre + Point::new(0.0, down * size))));
                }
            }
        }
    }
    items
}

/// Each cell's address, at its top so that the middle stays free. Also gives their size.
pub fn addresses(
    field: &Field,
    lattice: Lattice,
    flats: f64,
    typesetter: &Typesetter<'_>,
    palette: &Palette,
) -> (Vec<Item>, f64) {
    let Some(addressing) = field.addressing.as_ref().filter(|_| field.inside_labels) else {
        return (Vec::new(), f64::INFINITY);
    };
    let set = |(cell, look): (Cell, &Look)| {
        let color = ink(&Look { fill: look.fill, ..Look::default() }, palette, Color::grey(70));
        Item::Text(typesetter.line(&addressing.write(cell), Style::regular(1.0).colored(color)))
    };
    let mut items: Vec<Item> = field.cells().map(set).collect();
    let widest = items.iter().map(|item| item.ink().size().w).fold(0.0, f64::max);
    let at_top = (0.18 * flats).min(0.46 * flats / widest);
    // In a small cell that has nothing else, the middle has room for larger type.
    let is_bare = field.frame.lines.style != LineStyle::Centres
        && field.looks.iter().all(|look| look.mark.is_none() && look.text.is_none() && !look.crowning);
    let wanted = field.frame.label_size.unwrap_or((0.15 * flats).max(6.5 * PT));
    let (most, up) = if is_bare && at_top < wanted.min(field.frame.label_size.unwrap_or(6.0 * PT)) {
        ((0.4 * flats).min(0.76 * flats / widest), 0.0)
    } else {
        (at_top, ASIDE * flats)
    };
    let size = wanted.min(most);
    for (item, &cell) in items.iter_mut().zip(field.board.cells()) {
        if let Item::Text(run) = item {
            run.size = size;
            run.centre_on(lattice.centre(cell) - Point::new(0.0, up));
        }
    }
    (items, size)
}

/// Ships as grey cells joined by a bar, light enough to be crossed out with a pencil.
pub fn ships(fleet: &[Ship], lattice: Lattice) -> Vec<Item> {
    const HULL: Color = Color::grey(165);
    let (mut cells, mut bars) = (Path::default(), Path::default());
    for ship in fleet {
        ship.iter().for_each(|&cell| cells.append(&Path::polygon(lattice.inset(cell, 0.78))));
        if let [bow, .., stern] = ship[..] {
            bars.join(lattice.centre(bow), lattice.centre(stern));
        }
    }
    vec![Item::Fill(cells, HULL), Item::Stroke(bars, Stroke::printable(0.3 * lattice.flats, HULL))]
}
