//! A sheet's keys, checked and with every default filled in.

pub mod binding;
mod drawing;
mod field;
mod labels;
mod lines;
mod map;
pub mod paper;
mod requirements;
mod route;
mod select;
mod setup;
mod tiles;

pub use drawing::{LineShape, LineSpec, Paint};
pub use field::FieldSpec;
pub use labels::alphabet;
pub use route::is_side;
pub use select::{SELECTOR_WORDS, Selector};
pub use tiles::{has_fields, tile, without_fields};

use std::sync::Arc;

use super::{
    Value,
    keys::{
        BookKeys, DiagramKeys, FieldKeys, Keys, PageKeys, Requirement, SectionKeys, Setting,
        Settings, ShapeKeys, ShopKeys, Table, WordingKeys, requirements::HIDDEN,
    },
};
use crate::{
    content::{BackOffset, FieldScale, File, Heading, QrCode, View, page_setup::PageSetup},
    diagnostic::Result,
    hex::Orientation,
    i18n::{Lang, say},
};

/// The version of the sheet format.
pub const FORMAT: u64 = 1;

/// The texts round the board, and which panels stand beside it.
pub struct SheetTexts {
    pub heading: Heading,
    pub note: Option<String>,
    /// The cell that the address key uses as its example, or `auto`.
    pub key: Option<Value>,
    pub legend: Option<bool>,
    pub qr: Option<QrCode>,
}

pub struct SectionSpec {
    pub heading: Option<String>,
    pub text: Option<Value>,
    /// The path of the section's Markdown file.
    pub markdown: Option<Value>,
    pub diagrams: Vec<FieldSpec>,
}

/// What was taken out of a sheet's keys before they were read.
#[derive(Clone, Default)]
pub struct Redacted {
    pub has_secrets: bool,
    pub has_names: bool,
    /// Requirements that the sheet met before redaction, so that keys which relied on them draw no warning.
    pub requires: Vec<Requirement>,
}

pub struct Spec {
    /// The top level as it was typed, for messages and for the steps that rewrite a sheet.
    pub table: Table,
    pub settings: Arc<Settings>,
    pub lang: Lang,
    pub setup: PageSetup,
    /// Never empty.
    pub fields: Vec<FieldSpec>,
    pub wording: SheetTexts,
    pub author: Option<String>,
    pub sections: Vec<SectionSpec>,
    /// The `[[tiles]]` tables. Their keys are checked, but the spreadsheets that they name are not yet read.
    pub tiles: Vec<Table>,
    pub back_offset: BackOffset,
    pub dpi: u32,
    pub svg_text: bool,
    /// How many sheets are asked for, however many share a page.
    pub sheets: Option<usize>,
    pub redacted: Redacted,
}

impl Spec {
    /// With `has_sheets`, `per-page` puts several sheets on a page. Otherwise it is left to the game.
    pub fn read(table: Table, has_sheets: bool) -> Result<Self> {
        let settings = Arc::new(Settings::new(&table));
        let words: &WordingKeys = settings.get();
        let pages: &PageKeys = settings.get();
        let shop: &ShopKeys = settings.get();
        // A bad `view` is refused on any sheet, lest its default show a secret. The keys of a board
        // are checked by the boards that have them.
        settings.check(&[HIDDEN], |key| !table.vocabulary.is_of_boards(key))?;

        let mut fields = Vec::new();
        for field in pages.field.tables()? {
            let keys: FieldKeys = field.read()?;
            let scale = setup::scale(&keys, &settings)?;
            fields.push(FieldSpec::read(field, keys.caption.get(), scale)?);
        }
        if fields.is_empty() {
            fields.push(FieldSpec::read(table.clone(), None, FieldScale::WHOLE)?);
        }
        let setup = setup::read(&table, &settings, &fields, has_sheets)?;
        let tiles = shop.tiles.tables()?;
        tiles
            .iter()
            .try_for_each(|table| tile(&without_fields(table)).map(drop))?;
        Ok(Self {
            lang: table.lang,
            wording: SheetTexts::read(words, setup.paper.is_fit)?,
            author: settings.get::<BookKeys>().author.get(),
            sections: pages
                .section
                .each(|keys| SectionSpec::read(keys, &fields[0]))?,
            back_offset: setup::back_offset(shop)?,
            dpi: pages.dpi.value(),
            svg_text: pages.svg_text.value(),
            sheets: setup::sheets(settings.get(), setup.per_page)?,
            redacted: Redacted::default(),
            setup,
            fields,
            tiles,
            table,
            settings,
        })
    }

    /// The typed values of one topic: `spec.keys::<PageKeys>().rules`.
    pub fn keys<K: Keys>(&self) -> &K {
        self.settings.get()
    }

    pub fn with_inside_margin(mut self, margin: f64) -> Self {
        self.setup.paper.inside_margin = Some(margin);
        self
    }

    /// Whose copy is printed: the referee's or the players'.
    pub fn view(&self) -> View {
        self.keys::<PageKeys>().view.value()
    }

    /// The fields, then the diagrams.
    pub fn boards(&self) -> impl Iterator<Item = &FieldSpec> {
        let diagrams = self.sections.iter().flat_map(|section| &section.diagrams);
        self.fields.iter().chain(diagrams)
    }

    /// Whether `setting` is printed. With `paper = "fit"`, only what the user gave is, and not the template's.
    pub fn keeps<T>(&self, setting: &Setting<T>) -> bool {
        !self.setup.paper.is_fit || setting.is_given()
    }
}

pub fn file(setting: &Setting<String>) -> Option<File> {
    setting.located().map(|value| value.file())
}

impl SheetTexts {
    /// `is_fit`: see [`Spec::keeps`].
    fn read(keys: &WordingKeys, is_fit: bool) -> Result<Self> {
        let text =
            |setting: &Setting<String>| setting.located().filter(|_| !is_fit || setting.is_given());
        let words = |setting| text(setting).map(|value| value.text.trim().to_owned());
        let code =
            |link: String| QrCode::new(&link).ok_or_else(|| keys.qr.error(say!(qr_too_long)));
        Ok(Self {
            heading: Heading {
                title: words(&keys.title),
                subtitle: words(&keys.subtitle),
                name_line: words(&keys.name_line),
                logo: file(&keys.logo),
                ..Heading::default()
            },
            note: words(&keys.note),
            key: text(&keys.key).filter(|key| !key.is("none") && !key.is("false")),
            legend: keys.legend.get().or(is_fit.then_some(false)),
            qr: keys.qr.get().map(code).transpose()?,
        })
    }
}

impl SectionSpec {
    fn read(keys: SectionKeys, board: &FieldSpec) -> Result<Self> {
        let tables = keys.diagram.tables()?;
        let diagrams = tables.iter().map(|table| like_board(table, board));
        Ok(Self {
            heading: keys.heading.get(),
            markdown: keys.markdown.located(),
            text: keys.text.located(),
            diagrams: diagrams.collect::<Result<_>>()?,
        })
    }
}

/// A diagram has the orientation of the `board`, unless it names its own. One that was written for
/// flat cells may not work on pointy ones, and then stays flat: see [`FieldSpec::as_flat`].
fn like_board(table: &Table, board: &FieldSpec) -> Result<FieldSpec> {
    let flat = diagram(table);
    let is_free = table.entry(ShapeKeys::orientation).is_none();
    if !is_free || board.grid.orientation == Orientation::Flat {
        return flat;
    }
    let inherited = board.table.entry(ShapeKeys::orientation).cloned();
    let entries = table.entries().iter().cloned().chain(inherited).collect();
    match diagram(&table.with_entries(entries)) {
        Ok(pointy) => Ok(FieldSpec {
            as_flat: flat.ok().map(Box::new),
            ..pointy
        }),
        Err(error) => flat.map_err(|_| error),
    }
}

fn diagram(table: &Table) -> Result<FieldSpec> {
    let caption = table.read::<DiagramKeys>()?.caption.get();
    let field = FieldSpec::read(table.clone(), caption, FieldScale::WHOLE)?;
    if field.grid.is_open() {
        let error = field.keys::<ShapeKeys>().shape.error(say!(diagram_size));
        return Err(error.hint(say!(diagram_size_hint)));
    }
    Ok(field)
}
