//! A sheet's keys, checked and with every default filled in.

mod drawing;
mod field;
mod labels;
mod lines;
mod map;
pub mod paper;
mod route;
mod select;
mod setup;

pub use drawing::{LineShape, LineSpec, Paint};
pub use field::FieldSpec;
pub use select::Selector;

use crate::{
    book::{Backs, Cutout, File, Heading, QrCode, page_setup::PageSetup},
    diagnostic::Result,
    input::{
        Value,
        keys::{
            DiagramKeys, FieldKeys, FileKeys, PageKeys, SectionKeys, Setting, ShopKeys, Table,
            WordingKeys,
        },
    },
    wording::{Lang, say},
};

/// The version of the sheet format.
pub const FORMAT: u64 = 1;

/// What stands round the board.
pub struct Wording {
    pub heading: Heading,
    pub note: Option<String>,
    /// The cell that the key to addresses shows, or `auto`.
    pub key: Option<Value>,
    pub legend: Option<bool>,
    pub qr: Option<QrCode>,
}

pub struct SectionSpec {
    pub heading: Option<String>,
    pub text: String,
    pub diagrams: Vec<FieldSpec>,
}

pub struct Spec {
    /// The top level, from which a game reads its own keys.
    pub table: Table,
    pub lang: Lang,
    pub setup: PageSetup,
    /// Never empty.
    pub fields: Vec<FieldSpec>,
    pub wording: Wording,
    pub sections: Vec<SectionSpec>,
    pub tiles: Vec<Cutout>,
    pub backs: Backs,
    pub dpi: u32,
    pub svg_text: bool,
}

impl Spec {
    pub fn read(mut table: Table) -> Result<Self> {
        table.lang = table.read::<WordingKeys>().lang.get()?.unwrap_or(Lang::En);
        let (file, words, pages, shop): (FileKeys, WordingKeys, PageKeys, ShopKeys) =
            (table.read(), table.read(), table.read(), table.read());
        // Both were obeyed when the layers were gathered.
        file.format.get()?;
        file.template.get()?;

        let field = |table: &Table| {
            let own: FieldKeys = table.read();
            FieldSpec::read(table, own.caption.get()?, own.scale.value()?)
        };
        let mut fields: Vec<FieldSpec> = pages
            .field
            .tables()?
            .iter()
            .map(field)
            .collect::<Result<_>>()?;
        if fields.is_empty() {
            fields.push(FieldSpec::read(&table, None, 1.0)?);
        }
        let setup = setup::read(&table, &fields)?;
        let wording = Wording::read(&words, setup.paper.is_fit)?;
        if wording.key.is_some() {
            fields[0].use_addresses()?;
        }
        let tiles = shop.tiles.each(drawing::tile)?;
        Ok(Self {
            lang: table.lang,
            sections: pages.section.each(SectionSpec::read)?,
            backs: if tiles.iter().any(|tile| tile.back.is_some()) {
                shop.backs.value()?
            } else {
                Backs::Fold
            },
            dpi: pages.dpi.value()?,
            svg_text: pages.svg_text.value()?,
            setup,
            fields,
            wording,
            tiles,
            table,
        })
    }

    /// Whether to print what a template asks for. A page cropped to its ink has only what the user asks for.
    pub fn keeps<T>(&self, setting: &Setting<T>) -> bool {
        !self.setup.paper.is_fit || setting.is_given()
    }
}

pub fn file(setting: &Setting<String>) -> Result<Option<File>> {
    Ok(setting.located()?.map(|value| File {
        path: value.path(),
        origin: value.origin,
    }))
}

impl Wording {
    fn read(keys: &WordingKeys, is_fit: bool) -> Result<Self> {
        let text = |setting: &Setting<String>| {
            Ok(setting.get()?.filter(|_| !is_fit || setting.is_given()))
        };
        let heading = Heading {
            title: text(&keys.title)?,
            subtitle: text(&keys.subtitle)?,
            name_line: text(&keys.name_line)?,
            logo: file(&keys.logo)?,
            variants: Vec::new(),
        };
        let code =
            |link: String| QrCode::new(&link).ok_or_else(|| keys.qr.error(say!(qr_too_long)));
        Ok(Self {
            heading,
            note: text(&keys.note)?,
            key: keys.key.located()?.filter(|key| {
                !key.is("none") && !key.is("false") && (!is_fit || keys.key.is_given())
            }),
            legend: keys.legend.get()?.or(is_fit.then_some(false)),
            qr: keys.qr.get()?.map(code).transpose()?,
        })
    }
}

impl SectionSpec {
    fn read(keys: SectionKeys) -> Result<Self> {
        let diagram = |table: &Table| {
            let field = FieldSpec::read(table, table.read::<DiagramKeys>().caption.get()?, 1.0)?;
            let error = || {
                table
                    .read::<crate::input::keys::ShapeKeys>()
                    .shape
                    .error(say!(diagram_size))
                    .hint(say!(diagram_size_hint))
            };
            if field.grid.is_open() {
                Err(error())
            } else {
                Ok(field)
            }
        };
        // One line for each paragraph: a lone line break is a space.
        let text = keys.text.get()?.unwrap_or_default();
        let lines: Vec<&str> = text.lines().map(str::trim).collect();
        let paragraphs = lines
            .split(|line| line.is_empty())
            .filter(|lines| !lines.is_empty());
        Ok(Self {
            heading: keys.heading.get()?,
            text: paragraphs
                .map(|lines| lines.join(" "))
                .collect::<Vec<_>>()
                .join("\n"),
            diagrams: keys
                .diagram
                .tables()?
                .iter()
                .map(diagram)
                .collect::<Result<_>>()?,
        })
    }
}
