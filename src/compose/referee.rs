//! What the referee's copy adds to a map: numbers on the cells that have descriptions, the referee's
//! key that explains those numbers, and an outline round what the players have explored.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    config::{
        keys::{CellsKeys, DrawingKeys},
        spec::FieldSpec,
    },
    content::{
        Dashes, Description, Figure, Icon, Layer, Look, Node, Pen, Section, Width, outer_edges,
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

/// Numbers `descriptions` in the order of the board's cells. Those of the same cells become one.
pub fn number(figure: &mut Figure, descriptions: Vec<Description>) {
    let board = figure.board.clone();
    let mut by_cells: BTreeMap<Vec<usize>, Vec<Node>> = BTreeMap::new();
    for Description { cells, text } in descriptions {
        let indexes = BTreeSet::from_iter(cells.iter().filter_map(|&cell| board.index(cell)));
        if !indexes.is_empty() {
            let texts = by_cells.entry(Vec::from_iter(indexes)).or_default();
            texts.extend(text);
        }
    }
    let mut numbers: BTreeMap<Cell, Vec<String>> = BTreeMap::new();
    for (number, (indexes, text)) in (1_usize..).zip(by_cells) {
        let cells = Vec::from_iter(indexes.iter().map(|&index| board.cells()[index]));
        let mut unreached = BTreeSet::from_iter(cells.iter().copied());
        for &cell in &cells {
            // Each patch of cells has the number once.
            if unreached.remove(&cell) {
                numbers.entry(cell).or_default().push(number.to_string());
                let mut waiting = vec![cell];
                while let Some(cell) = waiting.pop() {
                    waiting.extend(board.neighbours(cell).filter(|it| unreached.remove(it)));
                }
            }
        }
        figure.descriptions.push(Description { cells, text });
    }
    if !numbers.is_empty() {
        let joined = numbers.into_iter().map(|(cell, all)| (cell, all.join(",")));
        figure.layers.push(Layer::Numbers(joined.collect()));
    }
}

/// The referee's key: for each description of `figure`, its number, its address, the cell's name and the text.
pub fn key(figure: &Figure) -> Vec<Section> {
    if figure.descriptions.is_empty() {
        return Vec::new();
    }
    let names = BTreeMap::from_iter(figure.pick(|look| look.text.clone()));
    let entry = |(number, Description { cells, text }): (usize, &Description)| {
        let named = cells.iter().take(MAX_ADDRESSES);
        let mut addresses = Vec::from_iter(named.map(|&cell| figure.printed_address(cell)));
        addresses.extend((cells.len() > MAX_ADDRESSES).then(|| "…".to_owned()));
        let mut about = Vec::from_iter(figure.frame.caption.clone());
        about.push(addresses.join(", "));
        if let [cell] = cells[..] {
            about.extend(names.get(&cell).map(|name| name.replace('\n', " ")));
        }
        Section::of(format!("{number}. {}", about.join(" · ")), text.clone())
    };
    (1..).zip(&figure.descriptions).map(entry).collect()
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
