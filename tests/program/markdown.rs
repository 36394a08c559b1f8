//! Markdown as people write it, and the links from a book to its site.

use crate::{
    drawn::Drawn,
    folder::{Folder, assert_has, text},
    publish::follow,
};

/// The words of each page, with single spaces.
fn pages(folder: &Folder, arguments: &str) -> Vec<String> {
    let words = |page: &Drawn| Vec::from_iter(page.text().split_whitespace()).join(" ");
    Drawn::pdf_pages(&folder.made(arguments))
        .iter()
        .map(words)
        .collect()
}

fn printed(markdown: &str) -> String {
    let folder = Folder::new();
    folder.write("a.md", markdown);
    assert_eq!(
        folder.report("a.md")["warnings"],
        serde_json::json!([]),
        "{markdown}"
    );
    pages(&folder, "a.md").join(" / ")
}

#[test]
fn no_markup_is_printed_and_no_word_is_lost() {
    for (markdown, words, gone) in [
        (
            "<p align=center><b>Bold</b><br>H<sub>2</sub></p>",
            &["Bold", "H"][..],
            "<",
        ),
        ("<iframe src=v />\n<b>One</b>\n\nTwo", &["One", "Two"], "<"),
        ("From <source> to <area>.", &["<source> to <area>"], "&"),
        (
            "If a<b you lose, and if a>b you win.",
            &["a<b you lose"],
            "ab",
        ),
        (
            "<script>\nlet a = '<b>secret</b>';\n</script>\n\nWords",
            &["Words"],
            "secret",
        ),
        (
            "<style>p { color: red }</style><form><button>Send</button></form>Words",
            &["Words"],
            "Send",
        ),
        (
            "<details><summary>More</summary>\n\nInside\n\n</details>",
            &["More", "Inside"],
            "<",
        ),
        (
            "<table><tr><th>A<th>B<tr><td colspan=2>wide</table>",
            &["A", "B", "wide"],
            "<",
        ),
        (
            "Write <your name> here, if 1 < 2 &amp; so on",
            &["<your name>", "1 < 2 & so"],
            "amp",
        ),
        ("~~old~~ new", &["old", "new"], "~"),
        ("- [ ] open\n- [x] done", &["☐", "open", "☒", "done"], "["),
        ("> [!WARNING]\n> Hot", &["Warning", "Hot"], "["),
        (
            "## Rules {#rules}\n\n## Cost {2}",
            &["Rules", "Cost {2}"],
            "#",
        ),
        (
            "Before\n\n---\nkey: after\n\n---",
            &["Before", "key: after"],
            "---",
        ),
        (
            "[a](www.example.org/a%2Fb%20c/%D1%8F)",
            &["www.example.org/a%2Fb%20c/я"],
            "]",
        ),
        ("Ψ ∈ Ω", &["Ψ", "∈", "Ω"], "?"),
        (
            "A[^a] B\n\n[^a]: First\n\n[^b]: Unmarked",
            &["First", "Unmarked"],
            "^",
        ),
    ] {
        let page = printed(markdown);
        assert_has(&page, words);
        assert!(!page.contains(gone), "{markdown}: {page}");
    }
}

#[test]
fn a_note_ends_its_own_chapter_and_a_link_has_its_page() {
    let markdown = "# One\n\nSee[^n] [the end](#the-end).\n\n\\newpage\n\nMore\n\n# Two\n\n## The end\n\n[^n]: A note";
    let all = printed(markdown).replace('\u{a0}', " ");
    let [first, second, third] = Vec::from_iter(all.split(" / "))[..] else {
        panic!("{all}")
    };
    assert_has(first, &["(p. 3)"]);
    assert_has(second, &["More", "A note"]);
    assert!(
        third.contains("The end") && !third.contains("note"),
        "{third}"
    );
}

/// The level and the place of each message, like `error a.md:3`.
fn places(said: &str) -> Vec<String> {
    let lines = Vec::from_iter(said.lines());
    let place = |pair: &[&str]| {
        let (level, _) = pair[0].split_once(':')?;
        let (place, _) = pair[1].trim().strip_prefix("--> ")?.rsplit_once(':')?;
        Some(format!("{level} {place}"))
    };
    lines.windows(2).filter_map(place).collect()
}

/// Markdown with a dead link on line 1, and an error on each odd line from 3 to 23.
fn faulty_markdown() -> String {
    let diagram = format!("<pre>{0}&#10;{0}</pre>", "| x ".repeat(60));
    let tall_row = format!("<table><tr><td>{}</table>", "word ".repeat(5000));
    let wide_table = format!("<table><tr>{}</table>", "<td>a".repeat(17));
    [
        "[Dead](#nowhere) and [alive](#last)",
        "![](https://example.org/a.png)",
        &diagram,
        "![](gone.png)",
        "# 龍",
        &tall_row,
        "![](gone.toml)",
        &diagram,
        "虎 and 龍 again",
        &wide_table,
        "![](b.png){width=wide}",
        "<!-- never closed",
        "# Last",
    ]
    .join("\n\n")
}

#[test]
fn one_run_lists_every_problem() {
    let folder = Folder::new();
    folder.write("a.md", faulty_markdown());
    let rules = "size = 2\nrules = true\nsection = [{ markdown = 'a.md' }]";
    folder.write("sheet.toml", rules);
    let errors = (3..=23).step_by(2).map(|line| format!("error a.md:{line}"));
    let expected = Vec::from_iter(errors.chain(["warning a.md:1".into()]));
    for file in ["a.md", "sheet.toml"] {
        assert_eq!(places(&folder.refused(&format!("make {file}"))), expected);
    }
}

#[test]
fn a_part_that_fails_does_not_hide_the_problems_of_the_others() {
    let folder = Folder::new();
    folder.write(
        "a.md",
        "[Unread](gone.md#rules)\n\n[Dead](#nowhere)\n\n![](gone.png)",
    );
    let parts = [
        "{ markdown = 'gone.md' }",
        "{ template = 'sea-battle', cell = '40mm' }",
        "{ file = 'gone.toml' }",
        "{ template = 'grid', cell = 'huge' }",
        "{ template = 'grid', title = '龍' }",
        "{ markdown = 'a.md' }",
    ];
    folder.write("book.toml", format!("part = [\n{}]", parts.join(",\n")));
    let said = folder.refused("make book.toml");
    let of_book = (2..=6).map(|line| format!("error book.toml:{line}"));
    let mut expected = Vec::from_iter(of_book.chain(["warning a.md:3".into()]));
    expected.insert(0, "error a.md:5".into());
    assert_eq!(places(&said), expected);
    assert_has(&said, &["the largest cell that fits"]);
}

#[test]
fn a_missing_character_is_told_once_and_where_it_was_typed() {
    let folder = Folder::new();
    folder.write("a.md", "# 龍\n\n![](f.toml)");
    folder.write("f.toml", "size = 2\ncells = [{ at = '1A', text = '城' }]");
    let parts = "[[part]]\nmarkdown = 'a.md'\n[[part]]\ntemplate = 'grid'\ntitle = '虎'";
    folder.write("book.toml", format!("contents = true\n{parts}"));
    let expected = ["error a.md:1", "error book.toml:6", "error f.toml:2"];
    assert_eq!(places(&folder.refused("make book.toml")), expected);
}

#[test]
fn a_link_to_a_sheet_file_gives_the_page_of_its_part() {
    let folder = Folder::new();
    folder.write("a.md", "[The board](b.toml)\n\n\\newpage\n\nMore");
    folder.write("rules.md", "# Moves\n\n[Again](#moves)");
    let board = "size = 9\nrules = true\nsection = [{ markdown = 'rules.md' }]";
    folder.write("b.toml", board);
    folder.write(
        "book.toml",
        "part = [{ markdown = 'a.md' }, { file = 'b.toml' }]",
    );
    assert_has(&pages(&folder, "book.toml")[0], &["The board (p. 3)"]);
    // Links into a part that fails are not called dead.
    let said = folder.refused("make book.toml --cell 60mm");
    assert!(!said.contains("warning"), "{said}");
}

#[test]
fn a_footnote_is_no_part_of_a_headings_name() {
    let folder = Folder::new();
    folder.write(
        "a.md",
        "# Moves[^a]\n\n[Here](#moves), [there](#moves1).\n\n[^a]: Optional.",
    );
    let pages = pages(&folder, "a.md --contents");
    assert_has(&pages[0], &["Moves 2"]);
    assert_has(&pages[1], &["Here (p. 2)", "there (p. 2)"]);
}

#[test]
fn a_chapter_with_a_title_of_its_part_keeps_its_links_and_its_footnote() {
    let folder = Folder::new();
    folder.write("a.md", "[One](b.md) [two](b.md#old)");
    folder.write("b.md", "# Old[^a]\n\n[^a]: Note.");
    folder.write(
        "book.toml",
        "part = [{ markdown = 'a.md' }, { markdown = 'b.md', title = 'New' }]",
    );
    let pages = pages(&folder, "book.toml");
    assert_has(&pages[0], &["One (p. 2)", "two (p. 2)"]);
    assert!(pages[1].starts_with("New 1"), "{}", pages[1]);
}

#[test]
fn a_link_in_a_caption_keeps_its_address() {
    let markdown = "![Drawn by [a friend](https://example.org/art), see [this](#top)](hex)";
    assert_has(
        &printed(markdown),
        &["Drawn by a friend (example.org/art), see this (p. 1)"],
    );
}

#[test]
fn the_limits_of_body_size_are_told_in_points() {
    let folder = Folder::new();
    folder.write("a.md", "Words");
    assert_has(
        &folder.refused("make a.md --body-size 14"),
        &["`6pt` to `36pt`"],
    );
}

#[test]
fn many_problems_of_one_kind_do_not_bury_the_others() {
    let folder = Folder::new();
    let characters = Vec::from_iter(('一'..).take(200).map(String::from));
    folder.write("a.md", characters.join(" ") + "\n\n![](gone.png)");
    let said = folder.refused("make a.md");
    assert_eq!(places(&said).len(), 31);
    assert_has(&said, &["gone.png", "there are more"]);
}

#[test]
fn a_document_past_a_limit_is_refused_once_and_not_for_each_part() {
    let folder = Folder::new();
    folder.write("a.md", "![](a.png)\n\n".repeat(1500));
    folder.write("book.toml", "[[part]]\nmarkdown = 'a.md'\n".repeat(4));
    assert_eq!(
        places(&folder.refused("make book.toml")),
        ["error a.md:1001"]
    );
}

#[test]
fn a_figure_has_the_cell_that_it_asks_for_and_like_figures_have_one() {
    let folder = Folder::new();
    folder.write("f.toml", "shape = 'hexagon'\nsize = 2");
    folder.write(
        "a.md",
        "![](f.toml){cell=8mm}\n\nOne:\n\n![](f.toml)\n\n\\newpage\n\nTwo:\n\n![](f.toml)",
    );
    let pages = Drawn::pdf_pages(&folder.made("a.md"));
    let counts = [(0, 8.0), (0, 11.0), (1, 11.0)].map(|(page, cell)| pages[page].cells(cell).len());
    assert_eq!(counts, [7; 3]);
}

#[test]
fn a_sections_text_is_markdown_and_a_stored_one_loses_no_word() {
    let folder = Folder::new();
    let text = "**Bold** <your name> 50%% off\\n\\n- a\\n- b\\n\\n[Hint]: wait <!-- here -->\\n\\n<div class=a\\nkept";
    let cells = "cells = [{ at = '1A', description = 'A *dry* well' }]";
    folder.write(
        "a.toml",
        format!("size = 2\nrules = true\n{cells}\n[[section]]\ntext = \"{text}\""),
    );
    let all = pages(&folder, "a.toml").join(" ");
    assert_has(
        &all,
        &[
            "Bold",
            "<your name> 50%% off",
            "kept",
            "•",
            "[Hint]: wait <!-- here -->",
            "dry",
        ],
    );
    assert!(!all.contains('*'), "{all}");
}

#[test]
fn the_imprint_is_on_the_titles_back_and_pieces_have_a_blank_one() {
    let folder = Folder::new();
    folder.write("imprint.md", "ISBN 1");
    folder.write("a.md", "# One\n\nText");
    let parts =
        "part = [{ markdown = 'a.md' }, { tiles = [{ text = 'Ore' }] }, { markdown = 'a.md' }]";
    folder.write(
        "b.toml",
        format!("title = 'T'\nimprint = 'imprint.md'\ninside-margin = 15\n{parts}"),
    );
    let pages = pages(&folder, "b.toml");
    assert_eq!(pages[1], "ISBN 1");
    assert!(pages[4].contains("Ore") && pages[5].is_empty(), "{pages:?}");
}

const CATALOGUE: &str = "base-url = 'https://example.org/g/'
[[sheet]]\nname = 'isle'\nwas = 'island'\nshort = 'i1'\nsize = 2\ntitle = 'Isle'
[[sheet]]\nname = 'book'\nfile = 'a.md'";

#[test]
fn a_download_block_has_the_sites_own_links() {
    let folder = Folder::new();
    folder.write("catalogue.toml", CATALOGUE);
    folder.write(
        "a.md",
        "![Get it](sheet:island)\n\n![This book](sheet:book)",
    );
    assert_has(
        &pages(&folder, "a.md")[0],
        &["example.org/g/i1", "example.org/g/isle.pdf"],
    );
    folder.ok("publish catalogue.toml -o site --base-url https://example.com/");
    assert_has(&follow(&folder, "i1/").text(), &["Isle"]);
    let book = Drawn::pdf_pages(&folder.read("site/book.pdf"))[0].text();
    assert!(
        book.contains("example.com/i1") && !book.contains("example.org"),
        "{book}"
    );
    assert_has(
        &text(&folder.read("site/links.json")),
        &["https://example.com/i1/"],
    );

    folder.write("a.md", "![](sheet:isl)");
    assert_has(
        &folder.refused("make a.md"),
        &["no sheet called `isl`", "isle"],
    );
}

#[test]
fn a_diagram_lies_as_its_board_does() {
    let folder = Folder::new();
    let sheet = "size = 2\nrules = true\norientation = 'pointy'\n[[section]]\n[[section.diagram]]\nsize = 3\n";
    let made = |more: &str| {
        folder.write("a.toml", format!("{sheet}{more}"));
        folder.made("a.toml")
    };
    assert!(made("") == made("orientation = 'pointy'") && made("") != made("orientation = 'flat'"));
    // Only the flat board has a sixth row.
    assert!(made("holes = '2F'") == made("holes = '2F'\norientation = 'flat'"));
}

#[test]
fn a_picture_keeps_the_pixels_that_its_widest_print_needs() {
    let folder = Folder::new();
    let mut png = std::io::Cursor::new(Vec::new());
    let picture = image::GrayImage::new(3000, 300);
    picture.write_to(&mut png, image::ImageFormat::Png).unwrap();
    folder.write("a.png", png.into_inner());
    let kept_width = |markdown: &str| {
        folder.write("a.md", markdown);
        let pdf = lopdf::Document::load_mem(&folder.made("a.md")).unwrap();
        let streams = pdf.objects.values().filter_map(|it| it.as_stream().ok());
        streams
            .filter_map(|it| it.dict.get(b"Width").ok()?.as_i64().ok())
            .max()
            .unwrap()
    };
    // At 310 dpi. The text is 31.5 ems of 12 pt, which is 5.25 in.
    assert!((kept_width("![](a.png)") - 1628).abs() <= 1);
    let again_larger =
        "![](a.png){width=2in}\n\nWords\n\n![](a.png){width=7in}\n\nWords\n\n![](a.png){width=3in}";
    assert!((kept_width(again_larger) - 2170).abs() <= 1);
}

#[test]
fn a_picture_stays_in_its_cell_and_a_rooted_path_is_explained() {
    let folder = Folder::new();
    folder.write("a.jpg", crate::pictures::photograph());
    folder.write(
        "a.md",
        "| Before | After |\n|-|-|\n| ![](a.jpg){width=30mm} | x |\n| y | z |",
    );
    let svg = text(&folder.made("a.md --format svg"));
    assert_eq!(svg.matches("<image").count(), 1);
    assert_has(&svg, &["width=\"30\""]);
    folder.write("a.md", "![](/img/a.jpg)");
    assert_has(&folder.refused("make a.md"), &["root of the disk"]);
}
