//! The layout's problems as diagnostics, with the keys that may be at fault and the remedies.

use std::collections::BTreeSet;

use crate::{
    config::{keys::*, lines::ranges},
    content::{Press, page_setup::Paper},
    diagnostic::{Diagnostic, Sink, excerpt},
    geom::{PT, SQRT_3, Size, show},
    i18n::{Decimal, Phrase, say},
    layout::{
        problem::{Crowding, Misfit, PagesOf, Problem, TurnedPage, Unmet, Words},
        theme::SMALLEST_ASKED_CELL,
    },
    limits,
    page::Role,
    puzzles::book::PuzzleKeys,
    text::Weight,
};

const CELL_KEYS: [&str; 3] = [
    PaperKeys::cell,
    PaperKeys::cell_side,
    PaperKeys::cell_corners,
];
/// The keys that decide how much room a board has.
const SIZE_KEYS: [&str; 9] = [
    ClassKeys::per_page,
    PaperKeys::cell,
    PaperKeys::cell_side,
    PaperKeys::cell_corners,
    LabelKeys::label_size,
    ShapeKeys::columns,
    ShapeKeys::rows,
    ShapeKeys::size,
    PaperKeys::paper,
];
/// The keys that can leave a sheet no room at all.
const ROOM_KEYS: [&str; 7] = [
    PaperKeys::margin,
    BookKeys::inside_margin,
    PaperKeys::paper,
    ClassKeys::per_page,
    ShapeKeys::columns,
    ShapeKeys::rows,
    ShapeKeys::size,
];

/// Gives the `problems` of a layout that went on to its end to the `sink`.
pub fn report(problems: Vec<Problem>, table: &Table, sink: &Sink) {
    let (mut errors, others): (Vec<_>, _) = problems.into_iter().partition(Problem::is_error);
    // Finding a character's line takes a search, and a text in another script has thousands.
    let mut missing = BTreeSet::new();
    errors.retain(|error| match error {
        Problem::MissingCharacter { character, .. } => {
            missing.len() <= Sink::MAX_ALIKE && missing.insert(*character)
        }
        _ => true,
    });
    errors.into_iter().for_each(|it| sink.delay(it.into()));
    sink.warn(warnings(others, table));
}

/// The problems as warnings, without repeats.
fn warnings(problems: Vec<Problem>, table: &Table) -> Vec<Diagnostic> {
    /// More warnings with one code would bury the others.
    const MAX_ALIKE: usize = 8;
    let mut warnings: Vec<Diagnostic> = Vec::new();
    for problem in problems {
        // A template's own `match-turned` has no effect on some papers, which is no mistake of the user's.
        if matches!(problem, Problem::UnusedMatchTurned)
            && !table.peek::<PaperKeys>().match_turned.is_given()
        {
            continue;
        }
        let is_of_file = matches!(
            problem,
            Problem::File(_) | Problem::FigureUnreadable(_) | Problem::TableSqueezed(_)
        );
        let warning = Diagnostic::from(problem).into_warning();
        // Warn once for each key, except for the texts of cells, which each get a warning.
        let is_once_per_key = warning.key() != Some(CellsKeys::text);
        let is_repeat = |known: &Diagnostic| {
            known.phrase() == warning.phrase() || (is_once_per_key && known.key() == warning.key())
        };
        let mut alike = warnings
            .iter()
            .filter(|known| known.code() == warning.code());
        if is_of_file || (alike.clone().count() < MAX_ALIKE && !alike.any(is_repeat)) {
            warnings.push(warning);
        }
    }
    warnings
}

fn about(message: Phrase, keys: &[&'static str]) -> Diagnostic {
    Diagnostic::error(message).about(keys)
}

fn unused(name: &'static str, requires: Phrase) -> Diagnostic {
    about(say!(idle_key_needs, name, requires), &[name])
}

fn cramped(crowding: Crowding, turned: Option<TurnedPage>) -> Diagnostic {
    let message = match crowding {
        Crowding::LeftOut(parts) => say!(left_out, parts = Phrase::list(&parts)),
        Crowding::CarriedOver(parts) => say!(carried_over, parts = Phrase::list(&parts)),
        Crowding::TinyCells => say!(tiny_cells),
        Crowding::SmallLabels { points } => say!(small_labels, points = Decimal(points)),
    };
    with_turned_page(about(message, &SIZE_KEYS), turned).hint(say!(more_room_hint))
}

fn with_turned_page(error: Diagnostic, turned: Option<TurnedPage>) -> Diagnostic {
    let Some(turned) = turned else {
        return error;
    };
    let (key, opposite) = if turned.is_landscape {
        (PaperKeys::landscape, PaperKeys::portrait)
    } else {
        (PaperKeys::portrait, PaperKeys::landscape)
    };
    let hint = say!(turn_page_hint, key, opposite, flats = Decimal(turned.cell));
    error.remedy(hint, &[(opposite, ""), (key, "true")])
}

impl From<Problem> for Diagnostic {
    fn from(problem: Problem) -> Self {
        match problem {
            Problem::File(diagnostic) => diagnostic,
            Problem::TooManyPages(pages, cause) => too_many_pages(pages, cause),
            Problem::TooManyCells(error) => error.about(&CELL_KEYS),
            Problem::SideTooLong => about(say!(side_too_long, max = limits::SIDE), &CELL_KEYS)
                .hint(say!(larger_cells_hint)),
            Problem::PageTooLarge => {
                let keys = [PaperKeys::cell, ShapeKeys::columns, PaperKeys::paper];
                about(say!(page_too_large, max = limits::PAPER), &keys)
                    .hint(say!(too_many_pages_hint))
            }
            Problem::PagePastEnd { number, count } => {
                about(say!(page_past_end, number, count), &[PageKeys::pages])
                    .remedy(say!(all_pages_hint), &[(PageKeys::pages, "")])
            }
            Problem::NoRoomInMargins(size) => {
                let paper = paper_in_words(size);
                about(say!(no_room_in_margins, paper), &ROOM_KEYS)
                    .remedy(say!(smaller_margin_hint), &[(PaperKeys::margin, "")])
            }
            Problem::SheetDoesNotFit(size) => {
                let paper = paper_in_words(size);
                about(say!(sheet_does_not_fit, paper), &ROOM_KEYS)
                    .hint(say!(sheet_does_not_fit_hint))
            }
            Problem::BoardDoesNotFit(misfit) => board_does_not_fit(&misfit),
            Problem::OverlapTooLarge { overlap, window } => {
                let message = say!(
                    overlap_too_large,
                    overlap = Decimal(overlap),
                    w = Decimal(window.w),
                    h = Decimal(window.h)
                );
                about(message, &[PageKeys::overlap, PaperKeys::paper])
                    .hint(say!(overlap_too_large_hint))
            }
            Problem::NoRoomForRun(name) => about(
                say!(no_room_for_part, part = name),
                &[PaperKeys::paper, PaperKeys::margin],
            )
            .hint(say!(larger_paper_hint)),
            Problem::NoRoomOnHalfPage => {
                let size = PuzzleKeys::worksheet_size;
                about(say!(no_room_on_half_page), &[PuzzleKeys::puzzles, size])
                    .remedy(say!(page_for_each_hint), &[(size, "page")])
                    .hint(say!(smaller_worksheet_hint))
            }
            Problem::NoRoomForText => {
                about(say!(paper_too_small), &[PageKeys::rules, PaperKeys::paper])
                    .hint(say!(larger_paper_hint))
            }
            Problem::CellsTooLarge {
                wanted,
                largest,
                is_counted,
            } => cards_too_small(wanted, largest, is_counted),
            Problem::PieceTooLarge(cell) => about(
                say!(piece_too_large, cell = Decimal(cell)),
                &[PageKeys::pieces, ShopKeys::tiles],
            )
            .hint(say!(piece_too_large_hint)),
            Problem::MissingCharacter { character, words } => missing_character(character, &words),
            Problem::Cramped(crowding, turned) => cramped(crowding, turned),
            Problem::TilesTookRuler => about(say!(tiles_took_ruler), &[PaperKeys::margin]).remedy(
                say!(tiles_took_ruler_hint),
                &[(WordingKeys::ruler, "false")],
            ),
            Problem::FigureShrunk(origin, cell) => origin.error(say!(
                figure_shrunk,
                cell = Decimal((cell * 10.0).floor() / 10.0)
            )),
            Problem::FigureUnreadable(origin) => origin
                .error(say!(figure_unreadable))
                .hint(say!(figure_unreadable_hint)),
            Problem::TableSqueezed(origin) => origin
                .error(say!(table_squeezed))
                .hint(say!(table_room_hint)),
            Problem::DiagramTooWide(origin) => origin
                .error(say!(diagram_too_wide))
                .hint(say!(diagram_too_wide_hint)),
            Problem::RowTooTall(origin, number) => origin
                .error(say!(row_too_tall, number))
                .hint(say!(table_room_hint)),
            Problem::PressUnmet { press, rule, pages } => press_unmet(press, rule, pages),
            Problem::TooMuchToFlatten => {
                let message = say!(
                    too_much_to_flatten,
                    millions = limits::PICTURE_PIXELS / 1_000_000
                );
                about(message, &[BookKeys::press]).hint(say!(too_much_to_flatten_hint))
            }
            Problem::UnusedTile => {
                about(say!(idle_tile), &[PageKeys::tile]).hint(say!(idle_tile_hint))
            }
            Problem::UnusedMono => unused(PageKeys::mono, say!(needs_colour)),
            Problem::UnusedMatchTurned => {
                unused(PaperKeys::match_turned, say!(needs_smaller_turned))
            }
            Problem::UnusedFont(Weight::Regular) => {
                unused(WordingKeys::font, say!(needs_regular_words))
            }
            Problem::UnusedFont(_) => unused(WordingKeys::font_bold, say!(needs_bold_words)),
            Problem::FaintLines { contrast, address } => about(
                say!(faint_lines, contrast = Decimal(contrast), address),
                &[LookKeys::line_color],
            )
            .remedy(say!(faint_lines_hint), &[(LookKeys::line_color, "")]),
            Problem::OutsideMargins => about(
                say!(outside_margins),
                &[PaperKeys::margin, PaperKeys::paper],
            )
            .hint(say!(more_room_hint)),
            Problem::SmallWords { words, points } => of_words(&words, |what| {
                say!(small_words, what, points = Decimal(points))
            })
            .hint(say!(make_room_hint)),
            Problem::WordsTouch(words) => {
                of_words(&words, |what| say!(words_touch, what)).hint(say!(make_room_hint))
            }
            Problem::LowContrast { words, contrast } => of_words(&words, |what| {
                say!(low_contrast, what, contrast = Decimal(contrast))
            })
            .hint(say!(low_contrast_hint)),
        }
    }
}

fn missing_character(character: char, words: &Words) -> Diagnostic {
    // A printed line of running text is not the line that was typed, so only the word is quoted.
    let word = words.text.split(' ').find(|it| it.contains(character));
    let word = word.filter(|_| words.role == Role::Section);
    let text = excerpt(word.unwrap_or(&words.text));
    let code = format!("U+{:04X}", u32::from(character));
    let keys = [key_of(words.role), LabelKeys::letters, WordingKeys::font];
    about(
        say!(missing_character, shown = character, code, text),
        &keys,
    )
    .quoting(character.to_string(), None)
    .hint(say!(missing_character_hint))
}

fn press_unmet(press: Press, rule: Unmet, pages: Vec<usize>) -> Diagnostic {
    let rules = press.rules();
    let press = press.label();
    let pages = ranges(pages);
    let points = Decimal(rules.min_em / PT);
    let (message, hint) = match rule {
        Unmet::SmallType => (
            say!(press_small_type, press, points, pages),
            Some(say!(more_room_hint)),
        ),
        Unmet::CoarsePicture => (
            say!(press_coarse_picture, press, dpi = rules.min_dpi, pages),
            Some(say!(press_coarse_picture_hint)),
        ),
        Unmet::RgbPicture => (
            say!(press_rgb_picture, press, pages),
            Some(say!(press_rgb_picture_hint)),
        ),
        Unmet::Landscape => (say!(press_landscape, press), None),
        Unmet::Paper { paper, min, max } => {
            let [paper, min, max] = [paper, min, max]
                .map(|it| say!(custom_paper, w = Decimal(it.w), h = Decimal(it.h)));
            (say!(press_paper, press, paper, min, max), None)
        }
        Unmet::TooManyPages { count, max } => (say!(press_too_many_pages, press, max, count), None),
        Unmet::TooFewPages(count) => (
            say!(press_too_few_pages, press, min = rules.min_pages, count),
            None,
        ),
        Unmet::OddCount(count) => (say!(press_odd_count, press, count), None),
    };
    about(message, &[BookKeys::press]).hint(hint)
}

fn too_many_pages(pages: usize, cause: PagesOf) -> Diagnostic {
    let keys: &[&str] = match cause {
        PagesOf::Sheets | PagesOf::AllParts => &[
            ClassKeys::copies,
            ClassKeys::sheets,
            PageKeys::tile,
            PageKeys::rules,
        ],
        PagesOf::Tiles => &[PageKeys::overlap, PageKeys::tile],
        PagesOf::Text => &[PageKeys::rules, PaperKeys::paper],
        PagesOf::Cutouts => &[PageKeys::pieces, ShopKeys::tiles],
    };
    about(say!(too_many_pages, pages, max = cause.max()), keys).hint(say!(too_many_pages_hint))
}

fn paper_in_words(size: Size) -> Phrase {
    match Paper::name_of(size) {
        Some(name) => Phrase::verbatim(|_| name.to_owned()),
        None => say!(custom_paper, w = Decimal(size.w), h = Decimal(size.h)),
    }
}

/// Adds a remedy with the largest cell that fits, in all three measures, since the user may think in any.
fn with_largest_cell(error: Diagnostic, flats: f64) -> Diagnostic {
    let rounded_down = |length: f64| Decimal((length * 100.0).floor() / 100.0);
    let hint = say!(
        largest_cell_hint,
        flats = Decimal(flats),
        side = rounded_down(flats / SQRT_3),
        corners = rounded_down(2.0 * flats / SQRT_3)
    );
    let flats = show(flats);
    let keys = [
        (PaperKeys::cell, &*flats),
        (PaperKeys::cell_side, ""),
        (PaperKeys::cell_corners, ""),
    ];
    error.remedy(hint, &keys)
}

fn cards_too_small(wanted: f64, largest: f64, is_counted: bool) -> Diagnostic {
    let message = say!(
        cards_too_small,
        min = Decimal(wanted),
        flats = Decimal(largest)
    );
    let mut error = about(message, &SIZE_KEYS);
    if is_counted {
        error = error.remedy(say!(as_many_as_fit_hint), &[(ClassKeys::per_page, "")]);
    }
    if largest >= SMALLEST_ASKED_CELL {
        error = with_largest_cell(error, largest);
    }
    error.hint(say!(more_room_hint))
}

fn board_does_not_fit(misfit: &Misfit) -> Diagnostic {
    let paper = paper_in_words(misfit.paper);
    let mut error = about(
        say!(board_does_not_fit, paper, asked = Decimal(misfit.cell)),
        &CELL_KEYS,
    );
    // Turning the page is the first remedy only if it keeps the cell size that was asked for.
    let is_enough = |turned: &TurnedPage| turned.cell >= misfit.cell;
    error = with_turned_page(error, misfit.turned.filter(is_enough));
    if let Some(flats) = misfit.largest_cell {
        error = with_largest_cell(error, flats);
    }
    error = with_turned_page(error, misfit.turned.filter(|it| !is_enough(it)));
    if misfit.shares_page {
        error = error.remedy(say!(whole_page_hint), &[(ClassKeys::per_page, "")]);
    }
    if let Some(shape) = misfit.max_cells {
        let columns = shape.columns.to_string();
        let rows = shape.rows.to_string();
        error = if shape.outline.is_regular() {
            error.remedy(
                say!(most_size_hint, columns),
                &[(ShapeKeys::size, &columns)],
            )
        } else {
            let keys = [(ShapeKeys::columns, &*columns), (ShapeKeys::rows, &*rows)];
            error.remedy(say!(most_cells_hint, columns, rows), &keys)
        };
    }
    let smallest_iso = misfit.papers.iter().find(|name| name.starts_with('A'));
    error = match (misfit.papers.first(), smallest_iso) {
        (Some(name), Some(iso)) if name != iso => error.remedy(
            say!(paper_or_iso_hint, name, iso),
            &[(PaperKeys::paper, iso)],
        ),
        (Some(name), _) => error.remedy(say!(paper_hint, name), &[(PaperKeys::paper, name)]),
        (None, _) => error.hint(say!(no_paper_hint)),
    };
    match misfit.tiles {
        Some(pages) => error.remedy(say!(tile_hint, pages), &[(PageKeys::tile, "true")]),
        None => error,
    }
}

/// An error about some printed words. `message` is passed their quotation, with their cell or their key.
fn of_words(words: &Words, message: impl FnOnce(Phrase) -> Phrase) -> Diagnostic {
    let text = excerpt(&words.text);
    let key = key_of(words.role);
    let what = match &words.address {
        Some(address) => say!(words_in_cell, text, address),
        None => say!(words_of_key, text, key),
    };
    let error = about(message(what), &[key]);
    if words.role != Role::CellText {
        return error;
    }
    error.quoting(words.text.trim().to_owned(), words.address.clone())
}

/// The key that sets the text of this `role`, or that can mend a problem with it.
fn key_of(role: Role) -> &'static str {
    match role {
        Role::Title => WordingKeys::title,
        Role::Subtitle => WordingKeys::subtitle,
        Role::NameLine => WordingKeys::name_line,
        Role::Note => WordingKeys::note,
        Role::Credit => WordingKeys::credit,
        Role::Legend => WordingKeys::legend,
        Role::Key => WordingKeys::key,
        Role::Qr => WordingKeys::qr,
        Role::Caption => FieldKeys::caption,
        Role::Section | Role::Preformatted => PageKeys::section,
        Role::CellText => CellsKeys::text,
        Role::SideLabels => LabelKeys::labels,
        Role::Addresses => LookKeys::fill,
        Role::Variant | Role::GridLines | Role::Halos | Role::Strikes | Role::Other(_) => {
            PaperKeys::paper
        }
    }
}
