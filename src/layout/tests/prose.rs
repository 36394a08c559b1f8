//! Markdown on the page: its lines, its page breaks, its tables and its figures.

use super::*;
use crate::{
    Lang,
    diagnostic::Result,
    geom::{PT, Point},
    page::LinkTarget,
};

/// A5, with text from x = 14 to 130 on every page.
const BOOK: &str =
    "lang = 'en'\npaper = 'a5'\nmargin = '14, 18, 14, 14'\npart = [{ markdown = 'a.md' }]";
const ENGLISH: &str = "a ship on the honeycomb battleship neighbouring is understanding of \
                       players remember direction extraordinary move";
const RUSSIAN: &str = "в корабль и на сотах шестиугольной соседних направлениях с игроки \
                       расставляют противника поле обязательно ход";
const SMALL: &str = "size = 3\ncell = 80\ncells = [{ at = '1A', mark = 'star' }]";
const WORDY: &str = "columns = 6\nrows = 4\nnumbering = 'wargame'\nlegend = true\n\
                     cells = [{ at = '0202', symbol = 'town', text = 'Highwatch', name = 'Town' }]";

fn with_keys(keys: &str, markdown: &str) -> Result<Document> {
    Sheet::from_toml("book.toml", keys)?.layout_with(|path| match path.to_str().unwrap() {
        "a.md" => Ok(markdown.into()),
        "small.toml" | "my figure.toml" => Ok(SMALL.into()),
        "wordy.toml" => Ok(WORDY.into()),
        "tall.toml" => Ok("columns = 4\nrows = 30".into()),
        "tiles.toml" => Ok("tiles = [{ size = 30 }, { size = 31 }, { size = 32 }]".into()),
        "vast.toml" => Ok("size = 40\nnumbering = 'wargame'".into()),
        "bad.toml" => Ok("size = 2\nholes = '9Z'".into()),
        "book.toml" => Ok(keys.into()),
        _ => Err(std::io::ErrorKind::NotFound.into()),
    })
}

fn chapter(markdown: &str) -> Document {
    with_keys(BOOK, markdown).unwrap_or_else(|error| panic!("{error}"))
}

/// The lines of a page's text, each with its ink.
fn text_lines(page: &Page) -> Vec<(String, Rect)> {
    let runs = runs(page, "section");
    let lines = runs.chunk_by(|a, b| (a.origin.y - b.origin.y).abs() < 0.01);
    let line = |runs: &[&Run]| {
        let text = String::from_iter(runs.iter().map(|run| run.text()));
        (text, Rect::of_all(runs.iter().map(|run| run.ink())))
    };
    lines.map(line).collect()
}

fn words(document: &Document) -> String {
    let lines = document
        .pages()
        .into_iter()
        .flat_map(|page| text_lines(&page));
    Vec::from_iter(lines.map(|(text, _)| text)).join("|")
}

/// Paragraphs that each start with `§` and end with a full stop.
fn paragraphs(words: &str, count: usize) -> Vec<String> {
    let mut random = fastrand::Rng::with_seed(20);
    let words = Vec::from_iter(words.split_whitespace());
    let mut paragraph = || {
        let length = random.usize(2..110);
        let chosen = Vec::from_iter((0..length).map(|_| *random.choice(&words).unwrap()));
        format!("§{}.", chosen.join(" "))
    };
    (0..count).map(|_| paragraph()).collect()
}

#[test]
fn lines_are_full_and_nothing_is_lost_or_left_alone() {
    for vocabulary in [ENGLISH, RUSSIAN] {
        let typed = paragraphs(vocabulary, 70);
        let titled = |(index, text): (usize, &String)| match index % 5 {
            0 => format!("## Heading\n\n{text}"),
            _ => text.clone(),
        };
        let document = chapter(&Vec::from_iter(typed.iter().enumerate().map(titled)).join("\n\n"));
        assert!(document.warnings().is_empty() && document.page_count() > 10);
        let mut hyphens = 0;
        for page in document.pages() {
            assert_printable(&page, Some([14.0, 18.0, 14.0, 14.0]), vocabulary);
            let lines = text_lines(&page);
            let (top, _) = &lines[0];
            let (foot, _) = &lines[lines.len() - 1];
            assert!(
                top.starts_with('§') || !top.ends_with('.'),
                "a widow: {top}"
            );
            assert!(
                !foot.starts_with('§') || foot.ends_with('.'),
                "an orphan: {foot}"
            );
            assert!(foot != "Heading" && !foot.ends_with('-'), "{foot}");
            for (text, ink) in &lines {
                if text != "Heading" && !text.ends_with('.') {
                    assert_near(ink.right, 129.9, 0.01);
                    assert!((40..=80).contains(&text.chars().count()), "{text}");
                    assert!(
                        ![" в", " и", " с", " на"]
                            .iter()
                            .any(|it| text.ends_with(it)),
                        "{text}"
                    );
                    hyphens += usize::from(text.ends_with('-'));
                }
            }
        }
        assert!(hyphens > 20, "{hyphens}");
        for after_hyphen in words(&document).split("-|").skip(1) {
            let line = after_hyphen.split('|').next().unwrap();
            assert!(line.chars().count() >= 5, "alone on a line: {line}");
        }
        let read = words(&document)
            .replace("Heading|", "")
            .replace("-|", "")
            .replace('|', " ");
        assert_eq!(read, typed.join(" "));
    }
}

#[test]
fn words_are_parted_between_their_syllables() {
    for (word, syllables) in [
        ("honeycomb", "hon-ey-comb"),
        ("корабли", "ко-раб-ли"),
        ("большой", "боль-шой"),
    ] {
        let mut parted = BTreeSet::new();
        for length in 0..14 {
            let text = format!("{} {}", "i".repeat(length), [word; 40].join(" "));
            let read = words(&chapter(&text));
            let starts = read
                .split("-|")
                .filter_map(|it| it.rsplit([' ', '|']).next());
            parted.extend(starts.filter(|it| *it != word).map(str::to_owned));
        }
        let ends = syllables
            .match_indices('-')
            .map(|(at, _)| syllables[..at].replace('-', ""));
        assert!(
            !parted.is_empty() && parted.is_subset(&ends.collect()),
            "{parted:?}"
        );
    }
}

#[test]
fn each_kind_of_markdown_reads_as_it_should() {
    for (typed, read) in [
        ("One\ntwo  \nthree", "One two|three"),
        ("- a\n- b\n  1. c\n  1. d", "•a|•b|1.c|2.d"),
        ("7. a\n\n8. b\n\n   c", "7.a|8.b|c"),
        ("##\u{a0}a\n-\u{a0}b\n\n1.\u{a0}c", "a|•b|1.c"),
        ("<ol type=a start=26><li>x<li>y</ol>", "z.x|aa.y"),
        (
            "<ol style='list-style: upper-roman'><li value=4>x<li value=1949>y<li>z</ol>",
            "IV.x|MCMXLIX.y|MCML.z",
        ),
        (
            ":game_die::+1: :no_such: 1:100:2 `:x:`",
            "🎲👍 :no_such: 1:100:2 :x:",
        ),
        (
            "## :game_die: Turn\n\n[a](#game_die-turn) [b](#top)",
            "🎲 Turn|a (p. 1) b (p. 1)",
        ),
        ("a ![](a.png#gh-dark-mode-only)", "a"),
        ("> a\n>\n> b", "a|b"),
        ("a <b>x</b> &amp; `<i>`", "a x & <i>"),
        ("<script>\nalert(1)\n</script>\n\na", "a"),
        ("[site](https://example.org/a/)", "site (example.org/a)"),
        (
            "<https://example.org> [a](b.txt) [c](javascript:d)",
            "https://example.org a c",
        ),
        ("[a](https://e.org/b%20c)", "a (e.org/b%20c)"),
        ("a ~~b~~ $c$", "a b $c$"),
        ("\u{feff}Е\u{308}ж\r\n\r\nи\u{306}од\r\n", "Ёж|йод"),
    ] {
        let document = chapter(typed);
        assert_eq!(words(&document), read);
        assert!(document.warnings().is_empty(), "{typed}");
    }
    let page = chapter("a **b** *c* ***d*** `g` [e](https://e.org) [f](file:///f)")
        .pages()
        .remove(0);
    let font = |text: &str| {
        let run = runs(&page, "section")
            .into_iter()
            .find(|it| it.text().trim() == text);
        run.unwrap().glyphs().next().unwrap().font.postscript_name()
    };
    let names = ["Regular", "Bold", "Italic", "BoldItalic"].map(|it| format!("PTSans-{it}"));
    assert_eq!(["a", "b", "c", "d"].map(font), names);
    assert_eq!(font("g"), "NotoSansMono-Regular");
    let is_web = |link: &crate::page::Link| link.target == LinkTarget::Web("https://e.org".into());
    assert!(!page.drawing.links.is_empty() && page.drawing.links.iter().all(is_web));
}

/// The middle of each character of a page's preformatted text that is no space.
fn characters(page: &Page) -> Vec<(char, Point)> {
    let mut characters = Vec::new();
    for run in runs(page, "preformatted") {
        let count = run.text().chars().count();
        for glyph in run.glyphs().filter(|it| it.text != " ") {
            let x = match count {
                1 if !glyph.text.is_ascii() => run.ink().centre().x,
                _ => run.origin.x + (f64::from(glyph.x) + 300.0) * run.scale(),
            };
            let character = glyph.text.chars().next().unwrap();
            characters.push((character, Point::new(x, run.origin.y)));
        }
    }
    characters
}

#[test]
fn a_diagram_of_characters_keeps_its_columns() {
    // The king is from another font, an emoji takes two columns, and the tab leads to the fifth.
    let document =
        chapter("```\niiii#\nЖW─m#\n♚ ♚ #\n🎲🎲#\n❤\u{fe0f}🧙\u{200d}♂\u{fe0f}#\n.\t#\n    #\n```");
    assert!(document.warnings().is_empty());
    let mut marks = characters(&document.pages()[0]);
    let first = marks[0].1.x;
    let pitch = marks[1].1.x - first;
    marks.retain(|(character, _)| *character == '#');
    assert_eq!(marks.len(), 7);
    for (_, at) in marks {
        assert_near(at.x, first + 4.0 * pitch, 0.01);
    }
}

#[test]
fn a_wide_diagram_shrinks_and_only_an_unreadable_line_is_wrapped() {
    let lines = |document: &Document| {
        let characters = characters(&document.pages()[0]);
        let lines = characters.chunk_by(|a, b| a.1.y == b.1.y);
        Vec::from_iter(lines.map(<[_]>::len))
    };
    // At 6.5 pt, 116 mm hold 84 columns of 0.6 em.
    let wide = chapter(&format!("```\n{}\n```", "x".repeat(84)));
    assert!(wide.warnings().is_empty() && lines(&wide) == [84]);
    let wrapped = chapter(&format!("a\n\n```\n{}\n```", "word ".repeat(30)));
    assert!(lines(&wrapped).iter().all(|count| count % 4 == 0));
    assert_eq!(lines(&wrapped).iter().sum::<usize>(), 120);
    assert!(wrapped.warnings().is_empty());
}

#[test]
fn a_diagram_takes_the_pages_width_or_is_refused_but_is_never_wrapped() {
    let diagram = |cells: usize| format!("a\n\nb\n\n```\n{0}|\n{0}|\n```", "| x ".repeat(cells));
    let of_a4 = [
        "part = [{ markdown = 'a.md' }]",
        "size = 3\nrules = true\nsection = [{ markdown = 'a.md' }]",
    ];
    for keys in of_a4 {
        // At 6.5 pt, 121 columns take 166 mm: more than the text, and less than the page.
        let document = with_keys(keys, &diagram(30)).unwrap();
        let characters = characters(document.pages().last().unwrap());
        let lines = characters.chunk_by(|a, b| a.1.y == b.1.y);
        assert_eq!(Vec::from_iter(lines.map(<[_]>::len)), [61, 61]);
        assert!(document.warnings().is_empty());
        let error = with_keys(keys, &diagram(50)).unwrap_err();
        assert_eq!((error.code(), error.line()), ("diagram-too-wide", Some(5)));
    }
    let in_cell = format!(
        "a\n\n<table><tr><td><pre>+\n{}</pre></table>",
        "| x ".repeat(30)
    );
    let error = with_keys(BOOK, &in_cell).unwrap_err();
    assert_eq!((error.code(), error.line()), ("diagram-too-wide", Some(3)));
}

#[test]
fn rows_that_line_up_are_a_diagram_and_a_lone_line_is_not() {
    let made = |lines: [String; 2]| with_keys(BOOK, &format!("```\n{}\n```", lines.join("\n")));
    for rows in [
        [
            "| Forest | Castle ".repeat(6),
            "| Swamp  | Meadow ".repeat(6),
        ],
        [
            "A1  B2  ".repeat(14),
            "  ".to_owned() + &"C3  D4  ".repeat(13),
        ],
        ["for sea ".repeat(14), "mtn sea ".repeat(14)],
        ["FFMWW".repeat(22), "WWPFM".repeat(22)],
    ] {
        assert_eq!(made(rows).unwrap_err().code(), "diagram-too-wide");
    }
    for line in [
        "make --seed 7 ".repeat(7) + "   # the whole book",
        "HP 7 | AC 15 | ".repeat(8),
        "a long sentence that goes on ".repeat(4),
    ] {
        made([line, "and then some plain words ".repeat(4)]).unwrap();
    }
    made(["easy", "hard"].map(|it| format!("make {}--level {it}", "--seed 7 ".repeat(11))))
        .unwrap();
}

#[test]
fn figures_side_by_side_stand_on_one_line_whatever_their_captions() {
    let long = "A caption that is so long that it needs more lines than the others do";
    let document = chapter(&format!(
        "![a](small.toml) ![{long}](small.toml) ![](small.toml)"
    ));
    let boards = Vec::from_iter(items(&document.pages()[0], "diagram-outline").map(Item::ink));
    assert_eq!(boards.len(), 3);
    assert!(
        boards
            .iter()
            .all(|it| (it.bottom - boards[0].bottom).abs() < 1e-6)
    );
}

#[test]
fn rules_take_one_column_if_a_row_is_too_tall_for_two() {
    let keys = "size = 3\nrules = true\nsection = [{ markdown = 'a.md' }]";
    // The short lines would take fewer pages in two columns, but neither would hold the row.
    let (row, lines) = ("word ".repeat(900), "A line.\n\n".repeat(60));
    let document = with_keys(keys, &format!("| a |\n|---|\n| {row} |\n\n{lines}")).unwrap();
    assert_eq!(words(&document).matches("word").count(), 900);
}

#[test]
fn a_page_does_not_end_inside_a_diagram() {
    let diagram = format!("```\n{}```\n\n", "#\n".repeat(17));
    let document = chapter(&diagram.repeat(9));
    let counts = Vec::from_iter(document.pages().iter().map(|it| characters(it).len()));
    assert!(counts.len() > 2 && counts.iter().all(|count| count % 17 == 0));
}

#[test]
fn a_linked_figure_has_its_address_under_it() {
    let markdown =
        "Start\n\n[![Box](small.toml)](https://e.org/box)\n\n[![](small.toml)](#end)\n\n# End";
    let page = chapter(markdown).pages().remove(0);
    let captions = runs(&page, "caption").into_iter().map(Run::text);
    assert_eq!(Vec::from_iter(captions), ["Box (e.org/box)", "p. 2"]);
}

#[test]
fn what_stands_over_the_first_heading_without_words_gets_no_page_of_its_own() {
    for start in [
        "---\n---",
        "***",
        "\\newpage",
        "![](small.toml)",
        "![](small.toml)\n\n***",
    ] {
        let document = chapter(&format!("{start}\n\n# Title\n\nWords\n\n***"));
        assert!(
            document.page_count() == 1 && document.warnings().is_empty(),
            "{start}"
        );
        assert_eq!(words(&document), "Title|Words");
    }
    assert_eq!(chapter("***").page_count(), 1);
    assert_eq!(chapter("\\newpage").page_count(), 1);
    let rules = with_keys(
        "size = 3\nrules = true\nsection = [{ markdown = 'a.md' }]",
        "\\newpage",
    );
    assert_eq!(rules.unwrap().page_count(), 2);
}

#[test]
fn a_bold_label_stays_with_its_figure() {
    let document =
        chapter(&"**Five Lights** (10 points)\n\n![Lights](small.toml){cell=13mm}\n\n".repeat(12));
    for page in document.pages() {
        assert_eq!(text_lines(&page).len(), runs(&page, "caption").len());
    }
    assert!(document.page_count() > 2);
}

#[test]
fn a_long_table_has_its_heading_on_every_page() {
    let rows = String::from_iter((1..=70).map(|number| format!("| ship | {number} |\n")));
    let document = chapter(&format!("| Name | Cells |\n|---|--:|\n{rows}"));
    let mut numbers = Vec::new();
    for page in document.pages() {
        let lines = text_lines(&page);
        assert_eq!(lines[0].0, "NameCells");
        for (text, ink) in &lines[1..] {
            assert_near(ink.right, lines[0].1.right, 0.01);
            numbers.push(text["ship".len()..].parse::<u32>().unwrap());
        }
    }
    assert!(document.page_count() > 1 && numbers == Vec::from_iter(1..=70));
}

#[test]
fn a_cell_spans_its_columns_and_its_rows() {
    let table = "<table><tr><th>Unit<th>Daylight<th>Daylight<tr></tr>\
                 <tr><td rowspan=2>Bow<td colspan=2 align=center>Miss<tr><td>Hit<td>Rout</table>";
    let page = chapter(table).pages().remove(0);
    let all = runs(&page, "section");
    let ink =
        |text: &str| Rect::of_all(all.iter().filter(|it| it.text() == text).map(|it| it.ink()));
    assert_near(ink("Miss").centre().x, ink("Daylight").centre().x, 0.5);
    assert_near(ink("Hit").left, ink("Daylight").left, 0.1);
    // Of the four rules, the one under "Miss" does not reach under "Bow".
    let rules = Vec::from_iter(items(&page, "table-lines").map(Item::ink));
    let short = Vec::from_iter(rules.iter().filter(|it| it.left > ink("Bow").right));
    assert!(rules.len() == 4 && short.len() == 1);
    assert!(ink("Miss").bottom < short[0].top && short[0].top < ink("Hit").top);
}

#[test]
fn a_heading_of_two_rows_is_on_every_page() {
    let heading = "<table><tr><th rowspan=2>Die<th colspan=2>Odds<tr><th>1:1<th>2:1";
    let document = chapter(&format!(
        "{heading}{}</table>",
        "<tr><th>6<td>a<td>b".repeat(50)
    ));
    assert!(document.page_count() > 1);
    let all_bold = chapter(&format!(
        "<table>{}<tr><td>b</table>",
        "<tr><th>a".repeat(50)
    ));
    assert_eq!(
        words(&all_bold).matches('a').count(),
        50 + all_bold.page_count() - 1
    );
    for page in document.pages() {
        let lines = text_lines(&page);
        assert_eq!(
            [0, 1, 2].map(|at| &*lines[at].0),
            ["DieOdds", "1:12:1", "6ab"]
        );
    }
}

#[test]
fn a_tall_cell_shares_its_height_among_the_rows_that_it_spans() {
    let page = chapter("<table><tr><td rowspan=0>1<br>2<br>3<br>4<td>a<tr><td>b</table>")
        .pages()
        .remove(0);
    let at = |text: &str| {
        runs(&page, "section")
            .iter()
            .find(|it| it.text() == text)
            .unwrap()
            .origin
    };
    assert!(at("b").y < at("4").y && (at("b").x - at("a").x).abs() < 0.1);
}

#[test]
fn a_table_takes_the_pages_width_before_it_is_refused_or_its_words_broken() {
    let tall = format!(
        "|Phase|Rule|\n|-|-|\n|Movement|{}|",
        "The ship sinks, and you shoot again. ".repeat(95)
    );
    let document = with_keys("part = [{ markdown = 'a.md' }]", &tall).unwrap();
    assert_eq!(document.page_count(), 1);
    let rules = format!(
        "{}\n\n{}",
        paragraphs(ENGLISH, 6).join("\n\n"),
        table_of(9, "Mountains")
    );
    let document = with_keys(
        "size = 3\nrules = true\nsection = [{ markdown = 'a.md' }]",
        &rules,
    )
    .unwrap();
    assert!(document.warnings().is_empty());
}

#[test]
fn a_diagram_in_a_cell_keeps_its_columns() {
    let table = "<table><tr><td align=center><pre>\n+--#\n| i#  WW\n</pre><td>";
    let page = chapter(&format!("{table}{}</table>", "Words ".repeat(60)))
        .pages()
        .remove(0);
    let all = runs(&page, "section");
    let marks = all.iter().flat_map(|run| {
        let marks = run.glyphs().filter(|it| it.text == "#");
        marks.map(|it| (run.origin.x + f64::from(it.x) * run.scale(), run.origin.y))
    });
    let [first, second] = Vec::from_iter(marks)[..] else {
        panic!()
    };
    assert_near(first.0, second.0, 0.05);
    let words = all
        .iter()
        .find(|it| it.text().starts_with("Words"))
        .unwrap();
    assert_near(first.1, words.origin.y, 0.01);
}

#[test]
fn a_quotation_has_a_bar_beside_each_line() {
    let page = chapter("- a\n\n> b  \n> c\n\nd").pages().remove(0);
    let bar = Rect::of_all(items(&page, "quotation").map(Item::ink));
    for (text, ink) in text_lines(&page) {
        let is_beside = bar.right < ink.left && (bar.top..bar.bottom).contains(&ink.centre().y);
        assert_eq!(is_beside, text == "b" || text == "c", "{text}");
    }
}

/// A heading and a row, with `text` in each cell of the row.
fn table_of(columns: usize, text: &str) -> String {
    let row = |cell: &str| format!("|{cell}").repeat(columns) + "|\n";
    row("A") + &row("-") + &row(text)
}

#[test]
fn a_wide_table_takes_smaller_type_before_it_breaks_a_word() {
    let document = chapter(&table_of(7, "Battleship"));
    assert!(document.warnings().is_empty());
    assert_eq!(
        words(&document),
        format!("AAAAAAA|{}", "Battleship".repeat(7))
    );
}

#[test]
fn a_table_keeps_to_the_texts_width_unless_its_columns_are_cramped() {
    let sentence = "The ship sinks, and you shoot again. ".repeat(3);
    let overhang = |table: &str| {
        let markdown = format!("{sentence}\n\n{table}");
        let document = with_keys("part = [{ markdown = 'a.md' }]", &markdown).unwrap();
        let lines = text_lines(&document.pages()[0]);
        let left = Rect::of_all(lines.iter().map(|(_, ink)| *ink)).left;
        (lines[0].1.left - left, words(&document))
    };
    let (two, words) = overhang(&format!("|A|B|\n|-|-|\n|96–100|{sentence}|"));
    assert!(two < 0.5 && words.contains("96–100"), "{two} {words}");
    assert!(overhang(&table_of(5, &sentence)).0 > 10.0);
}

#[test]
fn a_figure_that_fills_a_page_stays_under_its_heading() {
    let document = chapter("# Map\n\n![](tall.toml)");
    assert_eq!(document.page_count(), 1);
}

#[test]
fn figures_of_one_paragraph_share_a_row_or_else_keep_their_size() {
    let page = chapter("![One](small.toml) ![Two](tiles.toml)")
        .pages()
        .remove(0);
    let [one, two] = runs(&page, "caption")[..] else {
        panic!()
    };
    assert_near(one.origin.y, two.origin.y, 0.01);
    // On A4 the text is 133 mm wide, and each figure stands in the middle of its half.
    let on_a4 = with_keys(
        "part = [{ markdown = 'a.md' }]",
        &"![A](small.toml)".repeat(2),
    );
    let page = on_a4.unwrap().pages().remove(0);
    let [left, right] = [0, 1].map(|at| runs(&page, "caption")[at].ink().centre().x);
    assert!(right - left < 133.0 / 2.0 + 5.0 && ((left + right) / 2.0 - 105.0).abs() < 1.0);
    let document = chapter(&"![](wordy.toml) ".repeat(4));
    assert!(document.warnings().is_empty() && document.page_count() > 1);
}

#[test]
fn a_figure_is_as_wide_as_it_needs_to_be_read() {
    let figure = |name: &str| {
        let document = chapter(&format!("![The caption]({name})"));
        assert!(document.warnings().is_empty(), "{name}");
        let page = document.pages().remove(0);
        let caption = runs(&page, "caption")[0];
        assert!(
            caption.text() == "The caption" && caption.ink().top > ink(&page, "outline").bottom
        );
        assert!(
            runs(&page, "").iter().all(|run| run.size > 6.49 * PT),
            "{name}"
        );
        page
    };
    // Three cells of 80 mm would not fit on the page.
    assert!((25.0..50.0).contains(&ink(&figure("small.toml"), "outline").size().w));
    let map = figure("wordy.toml");
    assert!(ink(&map, "outline").size().w > 70.0 && runs(&map, "legend")[0].text() == "Town");
    for name in ["my%20figure.toml", "<my figure.toml>", "checkers-1", "grid"] {
        let document = chapter(&format!("![]({name})"));
        assert_eq!(document.page_count(), 1, "{name}");
    }
}

#[test]
fn a_figure_stays_where_it_was_typed_with_the_line_that_leads_to_it() {
    let text = |count: usize| "Some words.\n\n".repeat(count);
    let document = chapter(&format!("{}Look:\n\n![](checkers-1)\n\nAfter", text(22)));
    let pages = document.pages();
    let words = runs(&pages[1], "section");
    let board = ink(&pages[1], "outline");
    assert_eq!([words[0].text(), words[1].text()], ["Look:", "After"]);
    assert!(words[0].ink().bottom < board.top && board.bottom < words[1].ink().top);
}

#[test]
fn faults_are_told_at_their_lines_of_markdown() {
    let line =
        |error: &crate::Diagnostic| error.to_string().lines().nth(1).unwrap().trim().to_owned();
    for (markdown, code, place) in [
        ("a\n\n![](gone.toml)", "cannot-read", "a.md:3"),
        ("a\n\n![](gone.png)", "cannot-read", "a.md:3"),
        ("![](https://example.org/a.png)", "remote-picture", "a.md:1"),
        ("![](bad.toml)", "bad-address", "bad.toml:2"),
        ("![](book.toml)", "parts-as-figure", "a.md:1"),
        ("a\n\nb 漢", "missing-character", "a.md:3"),
        (&table_of(3, &"word ".repeat(400)), "row-too-tall", "a.md:1"),
        ("| a |\n|---|\n| b | c |", "spare-table-cells", "a.md:3"),
        ("![a](my figure.toml)", "unread-image", "a.md:1"),
        ("a\n\n<iframe src=v>\n\n# b", "no-end-tag", "a.md:3"),
        ("a\n\n<script src=v>\n\n# b", "no-end-tag", "a.md:3"),
        ("a <button class=c> b", "no-end-tag", "a.md:1"),
        ("a\n\n<!-- b\n\nc <!-- d -->", "open-comment", "a.md:3"),
        (
            "![a[^1] b](small.toml)\n\n[^1]: c",
            "note-in-brackets",
            "a.md:1",
        ),
        ("a\n\n[b](qr:example.org)", "download-as-link", "a.md:3"),
        ("![](qr:example.org){width=5mm}", "qr-too-small", "a.md:1"),
        ("<div align=center\nb\n</div>", "broken-tag", "a.md:1"),
        (
            "<p align=\"center>b</p>\n<p align=\"left\">c</p>",
            "broken-tag",
            "a.md:1",
        ),
        (
            "<script src=a />\n\nb\n\n<script></script>",
            "no-end-tag",
            "a.md:1",
        ),
        ("a\n\nHit 50%% or 75%% of them.", "open-comment", "a.md:3"),
        ("![a]()", "no-picture-file", "a.md:1"),
        (" \n", "empty-markdown", "book.toml:4"),
        (&"a".repeat(100_001), "paragraph-too-long", "a.md:1"),
        (
            &"![](small.toml)\n\n".repeat(2001),
            "too-many-figures",
            "a.md:4001",
        ),
    ] {
        let error = with_keys(BOOK, markdown).unwrap_err();
        assert!(
            error.code() == code && line(&error).contains(place),
            "{error}"
        );
    }
    for (markdown, code, place) in [
        ("a\n\n![](vast.toml)", "figure-unreadable", "a.md:3"),
        ("---\ntitle: A\n---\nb", "front-matter", "a.md:1"),
        ("a\n\nb[^2]", "printed-as-typed", "a.md:3"),
        ("a\n\n#Rules", "printed-as-typed", "a.md:3"),
        ("a <!-- to\ndo -->\n\n[b](#c)", "unknown-anchor", "a.md:4"),
        (&table_of(12, "Battleship"), "table-squeezed", "a.md:1"),
    ] {
        let document = chapter(markdown);
        let [warning] = document.warnings() else {
            panic!(
                "{:?}",
                Vec::from_iter(document.warnings().iter().map(|it| it.message(Lang::En)))
            )
        };
        assert!(
            warning.code() == code && line(warning).contains(place),
            "{warning}"
        );
    }
}

#[test]
fn a_section_has_markdown_and_may_show_its_own_board() {
    let keys =
        "size = 3\nrules = true\n[[section]]\nheading = 'Moves'\ntext = '- *a*'\nmarkdown = 'a.md'";
    let document = with_keys(keys, "- *b*\n- c\n\n![](book.toml)").unwrap();
    assert_eq!(words(&document), "Moves|•a|•b|•c");
    assert!(!ink(&document.pages()[1], "diagram-outline").is_empty());
}
