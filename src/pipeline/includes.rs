//! The files that a document includes: Markdown, and the sheets and pictures that it shows. All of them
//! count towards one set of limits.

use std::{cell::LazyCell, collections::HashMap, path::PathBuf, sync::Arc};

use super::{one_sheet::counts_on_its_paper, resolve::resolve};
use crate::{
    Template,
    api::Sheet,
    compose::{Composer, KeyUsage, hides_something},
    config::{
        Value,
        keys::{PageKeys, Table, merge::merge, requirements},
        spec::{FieldSpec, Redacted, Spec},
        tree::{Entry, NodeId},
    },
    content::{Body, Content, Counts, Exhibit, Node, check_cells},
    diagnostic::{Diagnostic, Origin, Rank, Result, Sink, excerpt},
    env::Env,
    games::Work,
    i18n::say,
    import::markdown::{self, AnchorPages, Block, Host, Image},
    limits,
    page::Decoding,
    registry::vocabulary,
};

/// A paragraph with more figures than this may be split between pages.
const MAX_KEPT_TOGETHER: usize = 4;
/// A picture of no more pixels stays in its line of text.
const ICON_PIXELS: u64 = 64 * 64;

/// What a document has used of each limit.
#[derive(Default)]
struct Spent {
    cells: u64,
    puzzles: usize,
    tiles: usize,
    figures: usize,
    text: usize,
    text_pieces: usize,
    /// The `[[part]]` tables, including those that only hold other parts.
    parts: usize,
}

impl Spent {
    /// Fails if the document is past a limit.
    fn check(&self) -> Result<()> {
        check_cells(self.cells)?;
        let puzzles = limits::PUZZLES as usize;
        let message = if self.puzzles > puzzles {
            say!(too_many_puzzles, total = self.puzzles, max = puzzles)
        } else if self.tiles > limits::TILES {
            say!(too_many_tiles, count = self.tiles, max = limits::TILES)
        } else if self.figures > limits::FIGURES {
            say!(too_many_figures, max = limits::FIGURES)
        } else if self.text > limits::TEXT_BYTES {
            say!(too_much_text, max = limits::TEXT_BYTES >> 20)
        } else if self.parts > limits::PARTS {
            say!(too_many_tables, name = PageKeys::part, max = limits::PARTS)
        } else {
            return Ok(());
        };
        Err(Diagnostic::error(message))
    }

    /// Like [`Self::check`], with the error at the `value` that was counted last.
    fn check_at(&self, value: &Value) -> Result<()> {
        self.check()
            .map_err(|error| error.or_at(&value.origin.place))
    }
}

pub struct Includes<'a> {
    pub env: Env<'a>,
    pub sink: &'a Sink,
    /// Where the anchors of the Markdown were in the last layout, if there was one.
    pub pages: Option<&'a AnchorPages>,
    /// A link in the Markdown prints the number of a page.
    pub has_page_numbers: bool,
    /// The Markdown files, whether or not they could be read, and the sheet files of parts.
    pub linkable: Vec<PathBuf>,
    /// How many figures are being read, each inside the one before.
    open_figures: usize,
    spent: Spent,
    /// A cache of figures and their referee's keys, by file and by the entries passed down to it.
    exhibits: HashMap<(PathBuf, Vec<NodeId>), (Exhibit, Vec<Node>)>,
    /// Each line of Markdown with its origin, so that a layout error can point at a line.
    pub lines: Vec<(Origin, String)>,
    /// The same for the values of the figures' files.
    figure_values: Vec<(Origin, String)>,
    /// The files that included sheets name, whether or not they are ever read.
    pub named_files: Vec<PathBuf>,
    /// Some sheet has secrets, whether or not they are shown.
    pub hides_something: bool,
    pub redacted: Redacted,
    /// Some sheet is another tool's map.
    reads_table: bool,
}

/// Adds a hint to an address error, if its file inherits the document's language, and so its alphabet.
pub fn with_own_lang_hint(error: Diagnostic, inherits_lang: bool) -> Diagnostic {
    let needs_hint = inherits_lang && error.code() == "bad-address";
    error.hint(needs_hint.then(|| say!(own_lang_hint)))
}

impl<'a> Includes<'a> {
    pub fn new(env: Env<'a>, sink: &'a Sink, pages: Option<&'a AnchorPages>) -> Self {
        Self {
            env,
            sink,
            pages,
            has_page_numbers: false,
            linkable: Vec::new(),
            figure_values: Vec::new(),
            open_figures: 0,
            spent: Spent::default(),
            exhibits: HashMap::new(),
            lines: Vec::new(),
            named_files: Vec::new(),
            hides_something: false,
            redacted: Redacted::default(),
            reads_table: false,
        }
    }

    /// Reads the sheet in `file`. If it is another tool's map, `keys` give the `headings` and the `view`.
    pub fn sheet(&mut self, file: &Value, keys: &[Entry]) -> Result<Sheet> {
        let reader = self.env.readers()?.sheet;
        let (name, bytes) = self.env.read(file)?;
        let read = reader(&name, &bytes, keys);
        let (given, warnings) = read.map_err(|error| error.or_at(&file.origin.place))?;
        let sheet = Sheet { given, map: None };
        self.sink.warn(warnings);
        self.reads_table |= sheet.given.iter().any(|entry| entry.rank == Rank::Import);
        self.named_files.extend(sheet.named_files());
        Ok(sheet)
    }

    /// Records whether a sheet of the document has secrets, and what was redacted from it.
    pub fn note_secrets(&mut self, spec: &Spec) {
        self.hides_something |= spec.redacted.has_secrets || hides_something(&spec.table);
        self.redacted.has_secrets |= spec.redacted.has_secrets;
        self.redacted.has_names |= spec.redacted.has_names;
    }

    /// Adds to `usage` the requirements that the included files meet.
    pub fn add_requirements_met(&self, usage: &mut KeyUsage) {
        if self.hides_something {
            usage.meet(requirements::HIDDEN);
        }
        if self.reads_table {
            usage.meet(requirements::TABLE);
        }
    }

    /// Counts the cells of `fields` toward the document's limit.
    pub fn spend_cells<'f>(
        &mut self,
        fields: impl Iterator<Item = &'f FieldSpec>,
        counts: Counts,
    ) -> Result<()> {
        self.spent.cells += fields.map(|field| field.grid.count(counts)).sum::<u64>();
        self.spent.check()
    }

    pub fn spend_tiles(&mut self, content: &Content) -> Result<()> {
        for run in &content.runs {
            if let Body::Cutouts(tiles) = &run.body
                && !tiles.are_pieces
            {
                self.spent.tiles += tiles.kinds.iter().map(|it| it.count).sum::<usize>();
            }
        }
        self.spent.check()
    }

    pub fn spend_puzzles(&mut self, count: usize) -> Result<()> {
        self.spent.puzzles += count;
        self.spent.check()
    }

    pub fn spend_part(&mut self) -> Result<()> {
        self.spent.parts += 1;
        self.spent.check()
    }

    /// Points a `fault` of the layout at the line of Markdown, or of a figure's file, that has its words.
    pub fn locate(&self, fault: Diagnostic) -> Diagnostic {
        let fault = fault.located(&self.lines);
        match fault.quoted() {
            Some(words)
                if self.figure_values.iter().any(|(_, it)| it.contains(words))
                    && fault.is_error() =>
            {
                fault.located(&self.figure_values)
            }
            _ => fault,
        }
    }

    /// Keeps `error` for later, so that one run lists every problem. Past a limit, the run ends at once.
    pub fn delay(&self, error: Diagnostic) -> Result<()> {
        if self.spent.check().is_err() {
            return Err(error);
        }
        self.sink.delay(error);
        Ok(())
    }

    /// The nodes of the Markdown in `file`, or none if it cannot be read: that error is delayed. Its figures
    /// take their language and view from `table`.
    pub fn markdown(&mut self, file: &Value, table: &Table) -> Result<Vec<Node>> {
        self.env.readers()?;
        let nodes = self.env.read(file).and_then(|(_, bytes)| {
            self.spent.text += bytes.len();
            self.spent.check_at(file)?;
            self.nodes(file, Some(&bytes), table)
        });
        self.linkable.push(file.path());
        nodes.or_else(|error| self.delay(error).map(|()| Vec::new()))
    }

    /// The nodes of each `text` and `description` of `spec` that has Markdown in it.
    pub fn texts(&mut self, spec: &Spec) -> Result<HashMap<String, Vec<Node>>> {
        let has_rules = spec.keys::<PageKeys>().rules.value();
        let of_sections = spec
            .sections
            .iter()
            .filter(|_| has_rules)
            .map(|it| &it.text);
        let of_cells = spec
            .boards()
            .flat_map(|it| &it.paints)
            .map(|it| &it.description);
        let mut texts = HashMap::new();
        for typed in of_sections.chain(of_cells).flatten() {
            if markdown::may_have_markup(&typed.text) && !texts.contains_key(&typed.text) {
                texts.insert(typed.text.clone(), self.nodes(typed, None, &spec.table)?);
            }
        }
        Ok(texts)
    }

    /// See [`markdown::read`]. A fault in one image or one table does not stop the others being read.
    fn nodes(&mut self, value: &Value, bytes: Option<&[u8]>, table: &Table) -> Result<Vec<Node>> {
        let (env, readers) = (self.env, self.env.readers()?);
        let is_icon = |file: &Value| {
            let picture = |(_, bytes): (_, Vec<u8>)| {
                (readers.picture)(&bytes, Decoding::plain(ICON_PIXELS)).ok()
            };
            env.read(file).ok().and_then(picture).is_some()
        };
        let host = Host {
            lang: table.lang,
            pages: self.pages,
            is_icon: &is_icon,
            pieces_before: self.spent.text_pieces,
        };
        let read = (readers.markdown)(value, bytes, &host)
            .map_err(|error| error.or_at(&value.origin.place))?;
        self.spent.text_pieces += read.pieces;
        self.has_page_numbers |= read.has_page_numbers;
        self.sink.warn(read.warnings);
        read.errors.into_iter().for_each(|it| self.sink.delay(it));
        self.lines.extend(read.lines);
        let mut nodes = Vec::new();
        for block in read.blocks {
            match block {
                Block::Text(node) => nodes.push(node),
                Block::Images(images) => nodes.extend(self.images(images, table)?),
            }
        }
        Ok(nodes)
    }

    /// The images of one row, side by side, and then the map keys of any maps among them.
    fn images(&mut self, images: Vec<Image>, table: &Table) -> Result<Vec<Node>> {
        let mut shown = Vec::new();
        let mut after = Vec::new();
        for image in images {
            let Image {
                file,
                caption,
                size,
            } = &image;
            self.spent.figures += 1;
            self.spent.check_at(file)?;
            let added = if markdown::is_download(&file.text) {
                let exhibit =
                    |it| Node::Exhibit(Arc::new(Exhibit::of(Node::Download(Arc::new(it)))));
                (self.env.readers()?.download)(&image, table, self.env)
                    .map(|it| after.push(exhibit(it)))
            } else {
                self.image(file, table).map(|(mut exhibit, key)| {
                    exhibit.caption = caption.clone();
                    exhibit.body.set_source(&file.origin, *size);
                    shown.push(Node::Exhibit(Arc::new(exhibit)));
                    after.extend(key);
                })
            };
            if let Err(error) = added {
                self.delay(error.or_at(&file.origin.place))?;
            }
            self.spent.check_at(file)?;
        }
        let node = match shown.len() {
            0 | 1 => shown.pop(),
            2..=MAX_KEPT_TOGETHER => Some(Node::Exhibit(Arc::new(Exhibit::of(Node::Grid(shown))))),
            _ => Some(Node::Grid(shown)),
        };
        Ok(node.into_iter().chain(after).collect())
    }

    fn image(&mut self, file: &Value, table: &Table) -> Result<(Exhibit, Vec<Node>)> {
        if file.text.contains("://") || file.text.starts_with("data:") {
            let message = say!(remote_picture, shown = file.shown());
            return Err(file.error(message).hint(say!(remote_picture_hint)));
        }
        if markdown::is_picture(file) {
            return Ok((Exhibit::of(Node::Picture(file.file(), None)), Vec::new()));
        }
        let mut passed = table.languages_for(&[]);
        passed.extend(table.entry(PageKeys::view).cloned());
        let identity = (file.path(), passed.iter().map(Entry::id).collect());
        if !self.exhibits.contains_key(&identity) {
            let own = self.figure(file, table)?;
            // Whether the figure has no `lang` of its own, and so takes the one in the document's file.
            let takes_lang = own.languages.iter().flat_map(|all| all.first()).any(|it| {
                it.rank == Rank::File && passed.iter().any(|other| other.id() == it.id())
            });
            let given = LazyCell::new(|| own.given());
            let locate = |fault: Diagnostic| fault.located(&given);
            let exhibit = self.sink.locating(locate, || self.exhibit(own.clone()));
            let exhibit =
                exhibit.map_err(|it| with_own_lang_hint(it, takes_lang).without_remedies())?;
            self.exhibits.insert(identity.clone(), exhibit);
            self.figure_values.extend(own.given());
        }
        let (exhibit, key) = self.exhibits[&identity].clone();
        let figures = exhibit.body.illustrations().into_iter();
        self.spent.cells += figures
            .map(|it| it.figure.board.cells().len() as u64)
            .sum::<u64>();
        Ok((exhibit, key))
    }

    /// The keys of the figure in `file`, with the language and the view of the `document`.
    pub fn figure(&mut self, file: &Value, document: &Table) -> Result<Table> {
        let mut sheet = match Template::find(&file.text) {
            Ok(_) => Sheet::template(&file.text)?,
            Err(_) => self.sheet(file, document.entries())?,
        };
        let view = Vec::from_iter(document.entry(PageKeys::view).cloned());
        let languages = document.languages_for(&sheet.given);
        sheet.given = [languages, merge(&sheet.given, &view, vocabulary())].concat();
        let table = sheet.table()?;
        if table.has_parts() {
            return Err(file.error(say!(parts_as_figure, name = excerpt(&file.text))));
        }
        Ok(table)
    }

    fn exhibit(&mut self, table: Table) -> Result<(Exhibit, Vec<Node>)> {
        let spec = resolve(table, self.env)?;
        self.note_secrets(&spec);
        let mut work = Work::new(&spec, self.env, self.sink);
        if self.open_figures >= limits::NESTING {
            return Err(Diagnostic::error(say!(
                nested_too_deep,
                max = limits::NESTING
            )));
        }
        // A description may show a figure, and even its own map.
        self.open_figures += 1;
        let texts = self.texts(&spec);
        self.open_figures -= 1;
        work.markdown = texts?;
        let composer = Composer::new(&spec, &work)?;
        self.spend_puzzles(composer.puzzle_count())?;
        let counts = counts_on_its_paper(&spec, &composer, self.env)?;
        crate::compose::check_cells(&spec.fields, counts)?;
        composer.exhibit(counts)
    }
}
