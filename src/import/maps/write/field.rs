//! Writing one map as the keys and tables of a field.

use super::{Writer, bounds::Bounds};
use crate::{
    config::lines::SourceLine,
    diagnostic::{Result, excerpt},
    i18n::say,
    import::maps::{
        map::{At, Map},
        paints::Paints,
        words,
    },
    limits,
};

/// Paths grow wider with the cell only up to this size of it, in millimetres.
const LARGEST_CELL_FOR_PATHS: f64 = 25.0;
const CLIFF_COLOR: &str = "#6b4a2b";

pub struct FieldWriter<'a> {
    out: &'a mut Writer,
    map: &'a Map,
    bounds: Bounds,
}

impl<'a> FieldWriter<'a> {
    pub fn write(out: &'a mut Writer, map: &'a Map, paper: &str) -> Result<()> {
        let bounds = Bounds::of(map);
        let cell = bounds.cell_on(paper).min(LARGEST_CELL_FOR_PATHS);
        let paints = Paints::of(map);
        let mut writer = Self { out, map, bounds };
        writer.board();
        writer.paints(&paints);
        writer.labels(&paints)?;
        writer.secrets()?;
        writer.cliffs();
        writer.routes(cell)
    }

    fn address(&self, at: At) -> String {
        let padded = |number: i32| {
            // The width counts the minus.
            let width = self.bounds.digits() + usize::from(number < 0);
            format!("{number:0width$}")
        };
        let mut halves = [padded(at.column), padded(at.row)];
        if self.map.style.is_row_first {
            halves.reverse();
        }
        // A comma or a colon would mean something else in a list, and a space is always understood.
        match self.map.style.separator.as_str() {
            plain @ ("" | ".") => halves.join(plain),
            _ => halves.join(" "),
        }
    }

    fn addresses(&self, cells: &[At], separator: &str) -> String {
        let addresses: Vec<String> = cells.iter().map(|&at| self.address(at)).collect();
        addresses.join(separator)
    }

    /// `cells` as a list of addresses, in which runs down a column are written as ranges.
    fn list(&self, cells: &[At]) -> String {
        let run = |run: &[At]| match run {
            [first, _, .., last] => self.addresses(&[*first, *last], ".."),
            few => self.addresses(few, ", "),
        };
        cells
            .chunk_by(|a, b| a.column == b.column && a.row + 1 == b.row)
            .map(run)
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// Writes the keys of the board, which TOML needs before any of its tables.
    fn board(&mut self) {
        let Self { map, bounds, .. } = self;
        let unless =
            |value: i32, usual: i32| only_if(value != usual, &value.to_string()).to_owned();
        let style = &map.style;
        let first_lane = if style.is_pointy {
            bounds.top
        } else {
            bounds.left
        };
        let is_first_shifted = (first_lane % 2 == 0) != style.is_swapped;
        self.out.keys(&[
            ("columns", &bounds.columns().to_string()),
            ("rows", &bounds.rows().to_string()),
            ("orientation", only_if(style.is_pointy, "pointy")),
            ("numbering", "wargame"),
            ("column-start", &unless(bounds.left, 1)),
            ("row-start", &unless(bounds.top, 1)),
            ("high", only_if(is_first_shifted, "even")),
            ("padding", &unless(bounds.digits() as i32, 2)),
            ("separator", &style.separator),
            ("order", only_if(style.is_row_first, "row-column")),
            ("text-overflow", "true"),
        ]);
        if self.map.tells_explored {
            let hexes = self.map.hexes.iter().filter(|(_, hex)| hex.is_explored);
            let list = self.list(&Vec::from_iter(hexes.map(|(&at, _)| at)));
            let list = if list.is_empty() { "none" } else { &list };
            self.out.keys(&[("explored", list)]);
        }
    }

    fn paints(&mut self, paints: &Paints) {
        let colored = paints.spare_fills.keys().cloned();
        self.out.colored_words.extend(colored);
        for (paint, cells) in &paints.cells {
            let at = self.list(cells);
            let keys = [
                ("at", &*at),
                ("fill", &paint.fill),
                ("symbol", &paint.symbols),
                ("name", &paint.name),
            ];
            self.out
                .table("cells", &self.map.hexes[&cells[0]].lines[0], &keys);
        }
    }

    fn labels(&mut self, paints: &Paints) -> Result<()> {
        for (&at, hex) in &self.map.hexes {
            let words = paints.written.get(&at).map_or(&[][..], Vec::as_slice);
            let text = [&hex.labels[..], words].concat().join("\n");
            if !text.is_empty() {
                check_length(&text, &hex.lines[0])?;
                let mark = only_if(hex.is_world, "dot");
                let keys = [("at", &*self.address(at)), ("mark", mark), ("text", &text)];
                self.out.table("cells", &hex.lines[0], &keys);
            }
        }
        Ok(())
    }

    fn secrets(&mut self) -> Result<()> {
        for (&at, hex) in &self.map.hexes {
            let line = &hex.lines[0];
            let address = self.address(at);
            let mut signs = hex
                .secret_words
                .iter()
                .flat_map(|word| words::symbols(word));
            let place = signs.next_back().map_or("", |symbol| symbol.name());
            let mut text = hex.secret_labels.join("\n");
            if text.is_empty() && place.is_empty() {
                text = hex.secret_words.join(" ");
            }
            check_length(&text, line)?;
            if !text.is_empty() || !place.is_empty() || hex.is_all_secret {
                let name = excerpt(&hex.secret_words.join(", "));
                let keys = [
                    ("at", &*address),
                    ("place", place),
                    ("text", &text),
                    ("name", only_if(!place.is_empty(), &name)),
                    ("secret", "true"),
                ];
                self.out.table("cells", line, &keys);
            }
            for description in &hex.descriptions {
                let keys = [("at", &*address), ("description", description)];
                self.out.table("cells", line, &keys);
            }
        }
        Ok(())
    }

    fn cliffs(&mut self) {
        let mut edges = Vec::new();
        let mut first = None;
        for (&at, hex) in &self.map.hexes {
            for side in hex
                .words
                .iter()
                .filter_map(|word| words::cliff(word, self.map.style.is_pointy))
            {
                edges.push(format!("{}:{side}", self.address(at)));
                first.get_or_insert(&hex.lines[0]);
            }
        }
        if let Some(line) = first {
            let keys = [
                ("at", &*edges.join(", ")),
                ("color", CLIFF_COLOR),
                ("name", "cliff"),
            ];
            self.out.table("edge", line, &keys);
        }
    }

    /// Writes the `[[path]]` tables. `cell` is the estimated cell size, in millimetres.
    fn routes(&mut self, cell: f64) -> Result<()> {
        let mut unknown: Vec<&str> = Vec::new();
        for route in &self.map.routes {
            let stretches = self.bounds.stretches(&route.cells).into_iter();
            let stretches = Vec::from_iter(stretches.map(|cells| self.addresses(cells, " > ")));
            if stretches.is_empty() {
                let message = say!(path_off_map, line = route.line.number);
                self.out.faults.add(&route.line, message, None);
                continue;
            }
            let look = words::route(&route.word).unwrap_or_else(|| {
                if self.out.colored_words.insert(route.word.clone()) {
                    unknown.push(&route.word);
                }
                let number = unknown.iter().position(|word| *word == route.word);
                words::spare_route(number.unwrap_or(0))
            });
            let given = self
                .map
                .colors
                .get(&format!("{} path", route.word.to_lowercase()));
            check_length(&route.label, &route.line)?;
            let keys = [
                ("at", &*stretches.join(", ")),
                ("color", given.map_or(look.color, String::as_str)),
                ("width", &format!("{:.1}mm", (look.width * cell).max(0.2))),
                ("style", only_if(look.style != "solid", look.style)),
                ("smooth", "true"),
                ("text", &route.label),
                ("name", &excerpt(&route.word)),
            ];
            self.out.table("path", &route.line, &keys);
        }
        Ok(())
    }
}

/// `value`, or else the empty value, whose key is not written.
fn only_if(is_so: bool, value: &str) -> &str {
    if is_so { value } else { "" }
}

fn check_length(label: &str, line: &SourceLine) -> Result<()> {
    let max = limits::CELL_TEXT;
    if label.chars().count() > max {
        return Err(line.error(say!(label_too_long, line = line.number, max)));
    }
    Ok(())
}
