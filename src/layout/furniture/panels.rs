//! The small things beside a board: the fleet to tick off, the key to addresses, the legend and a QR code.

use std::rc::Rc;

use super::{SMALL_PRINT, Scale};
use crate::{
    diagnostic::{Phrase, say},
    geom::{Color, Point, Size},
    hex::{Board, Orientation, Shape},
    layout::{
        Desk,
        block::{Block, flowed},
        field::{self, signs},
    },
    page::Item,
    sheet::{Field, ship_name},
    spec::{Game, Mark, QrCode},
    text::Weight,
};

#[derive(Clone)]
pub struct Panel {
    pub block: Rc<Block>,
    /// The level of thrift from which it is left out.
    pub gives_way_at: u8,
    pub name: Phrase,
}

pub fn panels(desk: &Desk<'_>, key: Option<&Field>, scale: Scale) -> Vec<Panel> {
    let mut panels = Vec::new();
    let mut add =
        |block: Block, gives_way_at: u8, name: Phrase| panels.push(Panel { block: Rc::new(block), gives_way_at, name });
    let lang = desk.spec.lang;
    match &desk.spec.game {
        Game::SeaBattle { fleet, names, .. } => {
            let tally =
                headed(desk, lang.pick("Enemy fleet", "Флот противника"), tally(desk, fleet, names, scale), scale);
            add(tally.named("fleet"), 2, say!("the fleet", "флот"));
        }
        Game::Checkers { .. } => {
            for entry in legend(desk, scale) {
                add(entry, 1, say!("the legend", "пояснения"));
            }
        }
        Game::None => {}
    }
    if let Some(key) = key {
        let em = scale.style(Weight::Regular, 8.0).size;
        let diagram = field::diagram(desk, key, Size::new(scale.mm(60.0), scale.mm(60.0)), scale.mm(8.8), em);
        add(
            headed(desk, lang.pick("A cell's address", "Адрес соты"), diagram, scale).named("key"),
            1,
            say!("the key", "памятка"),
        );
    }
    if let Some(code) = &desk.spec.wording.qr {
        add(qr(desk, code, scale), u8::MAX, say!("the QR code", "QR-код"));
    }
    panels
}

fn headed(desk: &Desk<'_>, heading: &str, body: Block, scale: Scale) -> Block {
    let heading = Block::lines("heading", vec![desk.typesetter.line(heading, scale.style(Weight::Bold, 9.5))]);
    Block::column([heading, body], scale.mm(2.2), 0.0)
}

/// A row of empty ships for each length, after its name.
fn tally(desk: &Desk<'_>, fleet: &[usize], names: &[String], scale: Scale) -> Block {
    let kinds: Vec<&[usize]> = fleet.chunk_by(|a, b| a == b).collect();
    let name = |kind: &&[usize]| {
        let name = desk.typesetter.line(&ship_name(kind[0], names, desk.spec.lang), scale.style(Weight::Regular, 9.0));
        Block::lines("name", vec![name.within(scale.mm(40.0))])
    };
    let names: Vec<Block> = kinds.iter().map(name).collect();
    let indent = names.iter().map(|name| name.size.w).fold(0.0, f64::max) + scale.mm(2.0);
    let usual = if kinds.len() > 4 || fleet.len() > 12 { 4.0 } else { 5.0 };
    let cell = scale.mm((56.0 / fleet[0] as f64).clamp(2.5, usual));
    let row = |(kind, mut name): (&&[usize], Block)| {
        let board = Board::new(Shape::rectangle(kind[0] as u16, 1), Orientation::Pointy).expect("a ship has cells");
        let ship = field::diagram(desk, &Field::blank(board), Size::new(f64::MAX, f64::MAX), cell, 0.0);
        name.size.w = indent;
        let ships = flowed(vec![ship; kind.len()], scale.mm(62.0), Size::new(0.4 * cell, 0.2 * cell));
        Block::row([name, ships], 0.0, 0.5)
    };
    Block::column(kinds.iter().zip(names).map(row), 0.32 * cell, 0.0)
}

fn legend(desk: &Desk<'_>, scale: Scale) -> [Block; 2] {
    let (lang, ink) = (desk.spec.lang, Color::grey(30));
    let piece = |dark: bool, x: f64| {
        signs::mark(Mark::Piece { dark, king: false }, Point::new(scale.mm(x), 0.0), scale.mm(1.6), ink)
    };
    let entry = |icon: Vec<Item>, text: &str| {
        let (icon, mut slot) = (Block::tight("legend", icon), Block::default());
        let x = (scale.mm(7.6) - icon.size.w).max(0.0) / 2.0;
        slot.place(icon, Point::new(x, 0.0));
        slot.size.w += x;
        let text = Block::paragraph(
            "legend",
            &desk.typesetter,
            text,
            scale.style(Weight::Regular, 9.5),
            scale.mm(38.0).max(26.0),
        );
        Block::row([slot, text], scale.mm(2.0), 0.5).named("legend")
    };
    [
        entry([piece(false, 0.0), piece(true, 4.0)].concat(), lang.pick("Starting cells", "Начальная расстановка")),
        entry(
            signs::mark(Mark::Crown, Point::ZERO, scale.mm(2.7), ink),
            lang.pick("Crowning cells", "Превращение в дамку"),
        ),
    ]
}

/// The code with its link under it. The gaps between panels are its quiet zone.
fn qr(desk: &Desk<'_>, code: &QrCode, scale: Scale) -> Block {
    let module = (scale.mm(15.0) / code.width() as f64).max(0.45);
    let picture = Block::tight("qr", vec![Item::Fill(code.path(module), Color::BLACK)]);
    let link = code.link.split_once("://").map_or(code.link.as_str(), |(_, rest)| rest);
    let style = scale.style(Weight::Regular, 6.0).colored(SMALL_PRINT);
    // A link is typed from the paper, so it breaks after a slash rather than inside a word.
    let width = |text: &str| desk.typesetter.line(text, style).width();
    let room = link.split_inclusive('/').map(width).fold(0.0, f64::max).min(scale.mm(32.0)).max(picture.size.w);
    let mut lines: Vec<String> = Vec::new();
    for part in link.split_inclusive('/') {
        match lines.last_mut().filter(|line| width(&format!("{line}{part}")) <= room) {
            Some(line) => line.push_str(part),
            None => lines.push(part.to_owned()),
        }
    }
    let link = Block::paragraph("qr", &desk.typesetter, &lines.join("\n"), style, room);
    Block::column([picture, link], 4.0 * module, 0.0).named("qr")
}
