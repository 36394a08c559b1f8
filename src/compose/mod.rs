//! From a checked sheet to its content: the fields as figures, what stands beside them, the game, rules
//! and pieces.

mod cost;
mod cutouts;
mod exhibit;
mod figure;
mod map;
mod panels;
mod redact;
mod referee;
#[cfg(test)]
mod tests;
mod unused;

pub use cutouts::tile_tables;
pub use map::MapStyle;
pub use redact::{hides_cells, hides_something, redact};
pub use unused::KeyUsage;

use self::cost::Cost;
use crate::{
    config::{
        keys::{PageKeys, PaperKeys, ShapeKeys, WordingKeys},
        spec::{FieldSpec, Spec},
    },
    content::{
        self, Aside, Boards, Body, Content, Counts, Figure, Heading, Node, PageRun, Paging,
        Section, View, page_setup::Arrange,
    },
    diagnostic::{Diagnostic, Result, Sink},
    games::{Draft, Play, Work},
    i18n::say,
    registry,
};

/// Makes the content of one sheet, together with the sheet's game.
pub struct Composer<'a> {
    spec: &'a Spec,
    work: &'a Work<'a>,
    pub play: Option<Box<dyn Play>>,
    /// The sheet's heading, with the names of the game's variants.
    pub heading: Heading,
    /// How many sheets are printed. A list of names may decide that.
    pub sheets: usize,
    /// The Markdown of each section, once it is read.
    pub markdown: Vec<Vec<Node>>,
    /// For a referee's copy, the sheet as the players get it.
    pub players: Option<Spec>,
}

/// Refuses more cells than the limit, without making any.
pub fn check_cells<'a>(
    fields: impl IntoIterator<Item = &'a FieldSpec>,
    counts: Counts,
) -> Result<()> {
    const KEYS: [&str; 7] = [
        ShapeKeys::columns,
        ShapeKeys::rows,
        ShapeKeys::size,
        ShapeKeys::map,
        PaperKeys::cell,
        PaperKeys::cell_side,
        PaperKeys::cell_corners,
    ];
    let cells = fields.into_iter().map(|field| field.grid.count(counts));
    content::check_cells(cells.sum()).map_err(|error| error.about(&KEYS))
}

impl<'a> Composer<'a> {
    pub fn new(spec: &'a Spec, work: &'a Work<'a>) -> Result<Self> {
        let mut heading = spec.wording.heading.clone();
        let mut play = None;
        if let Some(game) = registry::chosen(spec.keys()) {
            let play = play.insert((game.read)(spec, work)?);
            spec.settings.check(&play.requirements_met(), |_| true)?;
            (heading.variants, heading.names) = (play.variants(), play.names());
        }
        if heading.name_line.is_none() {
            heading.variants.append(&mut heading.names);
        }
        let sheets = match heading.variants.len().max(heading.names.len()) {
            0 => spec.sheets.unwrap_or(spec.setup.per_page),
            variants => variants,
        };
        Ok(Self {
            spec,
            work,
            play,
            heading,
            sheets,
            markdown: Vec::new(),
            players: None,
        })
    }

    pub fn puzzle_count(&self) -> usize {
        self.play.as_ref().map_or(0, |play| play.puzzle_count())
    }

    /// Whether the sheet is only its loose tiles.
    pub fn is_tiles_only(&self) -> bool {
        let [field] = &self.spec.fields[..] else {
            return false;
        };
        let is_bare = field.grid.open_counts() == [true; 2] && field.paints.is_empty();
        !self.spec.tiles.is_empty() && self.play.is_none() && is_bare
    }

    /// What will stand beside the fields, for use before their counts are known.
    pub fn draft_aside(&self) -> Result<Aside> {
        let fields = &self.spec.fields;
        self.aside(0..fields.len(), &[], || {
            Ok(panels::key_placeholder(&fields[0].grid))
        })
    }

    /// A sample page, if the real content takes a long search, so that layout errors come before the search.
    pub fn sample_page(&self, counts: Counts) -> Result<Option<Content>> {
        let Some(play) = &self.play else {
            return Ok(None);
        };
        let field = || {
            check_cells(&self.spec.fields, counts)?;
            // The same warnings come again when the real content is made.
            let ignored = Sink::default();
            let unheard = Work::new(self.spec, self.work.env, &ignored);
            figure::make(self.spec, &self.spec.fields[0], counts, None, &unheard)
        };
        play.sample_page(self.spec, &field)
    }

    /// The figure of one field, counted from 0, on a sheet that leaves no count open.
    pub fn field(&self, index: usize) -> Result<Figure> {
        let spec = self.spec;
        check_cells(&spec.fields, Counts::UNUSED)?;
        let play = self.play.as_deref().filter(|_| index == 0);
        figure::make(spec, &spec.fields[index], Counts::UNUSED, play, self.work)
    }

    /// The sheet's content, and which of its keys are used.
    pub fn content(&self, counts: Counts) -> Result<(Draft, KeyUsage)> {
        let spec = self.spec;
        let pages: &PageKeys = spec.keys();
        check_cells(&spec.fields, counts)?;
        let first = figure::make(
            spec,
            &spec.fields[0],
            counts,
            self.play.as_deref(),
            self.work,
        )?;
        let whole = first.uncropped();
        let mut runs = Vec::new();
        if pages.rules.value() {
            runs.push(self.rules(&whole)?);
        }
        if pages.pieces.value() {
            let piece_sheet = self.play.as_ref().and_then(|play| play.piece_sheet());
            runs.push(cutouts::pieces(spec, &whole, piece_sheet)?);
        }
        runs.extend(cutouts::tiles(spec, self.is_tiles_only(), self.work)?);
        let has_pieces = whole.has_pieces();
        if !self.is_tiles_only() {
            runs.splice(..0, self.sheets(first, counts)?);
        }
        let explains_signs = |run: &PageRun| matches!(&run.body, Body::Boards(boards) if boards.aside.explains_signs());
        let wants_legend = spec.wording.legend == Some(true) && spec.view() == View::Referee;
        if wants_legend && !runs.iter().any(explains_signs) {
            let warning = Diagnostic::warning(say!(empty_legend));
            self.work.sink.warn([warning.about(&[WordingKeys::legend])]);
        }
        let mut draft = Draft {
            content: Content { runs },
            puzzles: Vec::new(),
        };
        if let Some(play) = &self.play {
            play.finish(spec, &mut draft, self.work)?;
        }
        let key_usage = self.key_usage(&draft.content, has_pieces);
        Ok((draft, key_usage))
    }

    /// One page run with all the fields, or one for each, and then one for any referee's key.
    fn sheets(&self, mut first: Figure, counts: Counts) -> Result<Vec<PageRun>> {
        let spec = self.spec;
        // The address key needs the whole board, but none of its layers, which are costly to clone.
        let layers = std::mem::take(&mut first.layers);
        let whole = first.uncropped().into_owned();
        let mut figures = vec![first.with(layers)];
        for field in &spec.fields[1..] {
            figures.push(figure::make(spec, field, counts, None, self.work)?);
        }
        // A line that the players do not see takes no room, so that both copies have one scale.
        let shown = self.players.iter().flat_map(|it| &it.fields);
        for (figure, shown) in figures.iter_mut().zip(shown).filter(|it| it.0.is_map) {
            figure.frame.lines.overhangs = shown.grid.lines.overhangs.clone();
        }
        figures.iter().try_fold(Cost::default(), Cost::with)?;
        let key = Vec::from_iter(figures.iter().flat_map(|it| referee::key(it, spec.lang)));
        let is_paged = spec.setup.arrange == Arrange::Pages;
        let mut runs = Vec::new();
        let on_page = if is_paged { 1 } else { figures.len() };
        for first in (0..figures.len()).step_by(on_page) {
            let key = || Ok(whole.address_key(panels::example_cell(spec, &whole, self.work)?));
            let figures = Vec::from_iter(figures.drain(..on_page));
            let boards = Boards {
                aside: self.aside(first..first + on_page, &figures, key)?,
                figures,
                sheets: self.sheets,
                variants: Vec::new(),
            };
            let mut bookmark = self.heading.title.clone();
            if is_paged {
                bookmark = boards.figures[0].frame.caption.clone().or(bookmark);
            }
            runs.push(PageRun {
                bookmark: bookmark.unwrap_or_else(|| say!(board_bookmark).of(spec.lang)),
                heading: self.heading.clone(),
                body: Body::Boards(boards),
                bundle: 0,
                paging: Paging::default(),
            });
        }
        if !key.is_empty() {
            let bookmark = say!(descriptions_title).of(spec.lang);
            let mut title = Vec::from_iter(self.heading.title.as_deref());
            title.push(&bookmark);
            // As one stack, the entries keep together however much room is spare.
            let entries = Node::Stack(key.into_iter().flat_map(Section::nodes).collect());
            let run = PageRun::titled(title.join(". "), Body::Flow(vec![entries]));
            runs.push(PageRun {
                bookmark,
                bundle: 1,
                paging: Paging {
                    is_on_reading_paper: true,
                    ..run.paging
                },
                ..run
            });
        }
        Ok(runs)
    }

    /// The game's rules, then the file's own sections.
    fn rules(&self, field: &Figure) -> Result<PageRun> {
        let spec = self.spec;
        let mut sections = match &self.play {
            Some(play) => play.rules(spec, field, panels::example_cell(spec, field, self.work)?),
            None => Vec::new(),
        };
        check_cells(spec.boards().skip(spec.fields.len()), Counts::UNUSED)?;
        let mut cost = Cost::default();
        for (index, written) in spec.sections.iter().enumerate() {
            let mut section = Section::of(
                written.heading.clone(),
                written
                    .text
                    .iter()
                    .flat_map(|it| self.work.nodes_of(it))
                    .collect(),
            );
            section.markdown = self.markdown.get(index).cloned().unwrap_or_default();
            let mut key = Vec::new();
            for diagram in &written.diagrams {
                let mut figure = diagram
                    .or_flat(|it| figure::make(spec, it, Counts::UNUSED, None, self.work))?;
                cost = cost.with(&figure)?;
                key.extend(referee::key(&figure, spec.lang));
                let caption = figure.frame.caption.take();
                section = section.showing(figure, caption);
            }
            sections.push(section);
            sections.extend(key);
        }
        if sections.is_empty() {
            let error = Diagnostic::error(say!(no_rules)).about(&[PageKeys::rules]);
            return Err(error.remedy(say!(no_rules_hint), &[(PageKeys::rules, "")]));
        }
        let bookmark = say!(rules_title).of(spec.lang);
        let mut title = Vec::from_iter(self.heading.title.as_deref());
        title.extend(self.heading.subtitle.as_deref());
        title.push(&bookmark);
        let run = PageRun::titled(title.join(". "), Body::of_sections(sections));
        Ok(PageRun { bookmark, ..run })
    }
}
