//! What the referee's copy adds to a map: the referee's key, and an outline round what the players have explored.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::{
    config::{
        keys::{CellsKeys, DrawingKeys},
        spec::{FieldSpec, LineSpec, Paint},
    },
    content::{
        Dashes, Description, Figure, Icon, Layer, Look, Node, Pen, Section, TextKind, Width,
        outer_edges,
    },
    geom::Color,
    hex::Cell,
    i18n::{Lang, say},
};

const EXPLORED: Pen = Pen {
    color: Some(Color::hex(0x6a1b7a)),
    width: Width::Share(0.035),
    dashes: Dashes::Dashed,
    text: None,
    feature: None,
};
/// An entry of the referee's key lists at most this many addresses.
const MAX_ADDRESSES: usize = 6;

/// A line between the explored cells and the others.
pub fn outline_explored(figure: &mut Figure, explored: BTreeSet<Cell>) {
    let board = &figure.board;
    let mut edges = outer_edges(&Vec::from_iter(explored), board);
    edges.retain(|&edge| board.contains(board.orientation().beyond(edge)));
    if !edges.is_empty() {
        figure.layers.push(Layer::Edges(edges, EXPLORED));
    }
}

/// Gathers the entries of the referee's key from a board's tables. A board with no description has no key.
pub struct KeyMaker<'a> {
    has_key: bool,
    lang: Lang,
    entries: Vec<Description>,
    /// For each cell, the names of its land and of its place.
    kinds: HashMap<Cell, [Option<&'a str>; 2]>,
}

impl<'a> KeyMaker<'a> {
    pub fn new(field: &FieldSpec, lang: Lang) -> Self {
        Self {
            has_key: field.paints.iter().any(|it| it.description.is_some()),
            lang,
            entries: Vec::new(),
            kinds: HashMap::new(),
        }
    }

    pub fn add_paint(&mut self, paint: &'a Paint, cells: &[Cell], text: Option<Vec<Node>>) {
        if !self.has_key {
            return;
        }
        let look = &paint.look;
        if let Some(name) = paint.name.as_deref().filter(|_| !paint.is_secret) {
            let is_land = !look.has_place() && (look.fill.is_some() || !look.symbols().is_empty());
            for &cell in cells {
                self.kinds.entry(cell).or_default()[usize::from(!is_land)] = Some(name);
            }
        }
        let secrets = Vec::from_iter(paint.is_secret.then(|| self.called(paint)));
        if text.is_some() || paint.is_secret {
            self.add(cells.to_vec(), secrets, text.unwrap_or_default());
        }
    }

    /// A secret line is listed under the cell that it starts in.
    pub fn add_line(&mut self, line: &LineSpec, layers: &[Layer]) {
        let start = match layers.last() {
            Some(Layer::Path(stops, ..)) => stops.first().map(|it| it.cell),
            Some(Layer::Edges(edges, _)) => edges.first().map(|it| it.0),
            Some(Layer::Region(cells, _)) => cells.first().copied(),
            _ => None,
        };
        if self.has_key && line.is_secret {
            let name = line.pen.text.clone().or(line.name.clone());
            let name = name.unwrap_or_else(|| say!(secret_line).of(self.lang));
            self.add(Vec::from_iter(start), vec![name], Vec::new());
        }
    }

    fn add(&mut self, cells: Vec<Cell>, secrets: Vec<String>, text: Vec<Node>) {
        self.entries.push(Description {
            cells,
            secrets,
            text,
            kinds: Vec::new(),
        });
    }

    /// What the key calls a secret table, such as "Cache (cave)".
    fn called(&self, paint: &Paint) -> String {
        let look = &paint.look;
        let sign = look.place.or(look.symbols().last().copied());
        let sign = sign.map(|it| it.label().get(self.lang).to_lowercase());
        let text = look.text.as_deref().filter(|it| !it.is_empty());
        match (
            text.map(|it| it.replace('\n', " ")),
            paint.name.clone().or(sign),
        ) {
            (Some(text), Some(kind)) => format!("{text} ({kind})"),
            (Some(only), None) | (None, Some(only)) => only,
            (None, None) if paint.hides_its_cells() => say!(secret_cell).of(self.lang),
            (None, None) => say!(secret_drawing).of(self.lang),
        }
    }

    /// Gives `figure` its entries, by address. Those of the same cells become one.
    pub fn finish(self, figure: &mut Figure) {
        let mut by_cells: BTreeMap<Vec<_>, Description> = BTreeMap::new();
        for entry in self.entries {
            let shown = entry
                .cells
                .into_iter()
                .filter(|&it| figure.board.contains(it));
            let cells = BTreeMap::from_iter(shown.map(|it| (figure.addresses().lines(it), it)));
            let Some(first) = cells.values().next() else {
                continue;
            };
            let kinds = self
                .kinds
                .get(first)
                .filter(|_| cells.len() == 1)
                .into_iter();
            let known = by_cells.entry(cells.keys().copied().collect()).or_default();
            known.kinds = kinds.flatten().flatten().map(|it| it.to_string()).collect();
            known.cells = cells.into_values().collect();
            known.secrets.extend(entry.secrets);
            known.text.extend(entry.text);
        }
        figure.descriptions = by_cells.into_values().collect();
        if !figure.shows_addresses && !figure.descriptions.is_empty() {
            figure.layers.push(numbers(figure));
        }
    }
}

/// The number of each entry, once in each patch of its cells.
fn numbers(figure: &Figure) -> Layer {
    let mut numbers: BTreeMap<Cell, Vec<String>> = BTreeMap::new();
    for (number, Description { cells, .. }) in (1_usize..).zip(&figure.descriptions) {
        let mut unreached = BTreeSet::from_iter(cells.iter().copied());
        for &cell in cells {
            if unreached.remove(&cell) {
                numbers.entry(cell).or_default().push(number.to_string());
                let mut waiting = vec![cell];
                while let Some(cell) = waiting.pop() {
                    waiting.extend(
                        figure
                            .board
                            .neighbours(cell)
                            .filter(|it| unreached.remove(it)),
                    );
                }
            }
        }
    }
    Layer::Numbers(
        numbers
            .into_iter()
            .map(|(cell, all)| (cell, all.join(",")))
            .collect(),
    )
}

/// The referee's key. Each entry has its address, the cell's name and land, its secrets and its text, and a
/// number if the cells do not show their addresses.
pub fn key(figure: &Figure, lang: Lang) -> Vec<Section> {
    if figure.descriptions.is_empty() {
        return Vec::new();
    }
    let names = BTreeMap::from_iter(figure.pick(|look| look.text.clone()));
    let section = |(number, entry): (usize, &Description)| {
        let named = entry.cells.iter().take(MAX_ADDRESSES);
        let mut addresses = Vec::from_iter(named.map(|&cell| figure.printed_address(cell)));
        addresses.extend((entry.cells.len() > MAX_ADDRESSES).then(|| "…".to_owned()));
        let mut about = Vec::from_iter(figure.frame.caption.clone());
        about.push(addresses.join(", "));
        if let [cell] = entry.cells[..] {
            about.extend(names.get(&cell).map(|name| name.replace('\n', " ")));
        }
        about.extend((!entry.kinds.is_empty()).then(|| entry.kinds.join(", ")));
        let mut heading = about.join(" · ");
        if !figure.shows_addresses {
            heading = format!("{number}. {heading}");
        }
        let secrets = (!entry.secrets.is_empty())
            .then(|| say!(secrets_here, secrets = entry.secrets.join("; ")));
        let secrets = secrets.map(|it| Node::Text(TextKind::Prose, it.of(lang)));
        Section::of(
            heading,
            secrets.into_iter().chain(entry.text.clone()).collect(),
        )
    };
    (1..).zip(&figure.descriptions).map(section).collect()
}

/// The legend's entries for secrets and for the explored outline. While `figures` is empty, it has
/// every entry that the keys of `fields` may need.
pub fn legend(fields: &[FieldSpec], figures: &[Figure], lang: Lang) -> Vec<(Icon, String)> {
    let shows = |key: &str, is_meant: &dyn Fn(&Layer) -> bool| {
        if figures.is_empty() {
            return fields.iter().any(|field| field.table.mentions(key));
        }
        figures.iter().flat_map(|it| &it.layers).any(is_meant)
    };
    let mut entries = Vec::new();
    if shows(CellsKeys::secret, &|layer| {
        matches!(layer, Layer::Secrets(_))
    }) {
        entries.push((Icon::Secret, say!(secret_sign).of(lang)));
    }
    if shows(DrawingKeys::explored, &|layer| {
        layer.pen() == Some(&EXPLORED)
    }) {
        let icon = Icon::Region(EXPLORED, Look::default());
        entries.push((icon, say!(explored_sign).of(lang)));
    }
    entries
}
