//! One document from many: its order, its numbers, its margins, and the files that it follows.

use std::time::{Duration, Instant};

use crate::{
    drawn::Drawn,
    folder::{Folder, PROGRAM, assert_has, text, tree},
};

const TOP: &str = "title = 'Games'\nauthor = 'Анна'\nlang = 'en'\ncontents = true\npaper = 'a5'\n";
const PARTS: &str = "[[part]]\nmarkdown = 'text/a.md'\n\
                     [[part]]\ntemplate = 'sea-battle-puzzles'\npuzzles = 2\nsize = 6\ntitle = 'Ships'\n\
                     [[part]]\nfile = 'board.toml'\n\
                     [[part]]\ntemplate = 'checkers-puzzles'\npuzzles = 2\nlevel = 'easy'\ntitle = 'Men'\n";

fn book(more: &str) -> Folder {
    let folder = Folder::new();
    folder.write("book.toml", [TOP, more, PARTS].concat());
    folder.write(
        "board.toml",
        "title = 'Field'\ncolumns = 7\nrows = 3\ncell = '25mm'\npaper = 'a3'",
    );
    folder.write(
        "text/a.md",
        "# First\n\nWords.\n\n## Inner\n\n![A figure](f.toml)\n\n# Second\n\nMore.",
    );
    folder.write("text/f.toml", "size = 2");
    folder
}

/// The word that is the page's number, in its lowest line.
fn number(page: &Drawn, number: usize) -> Option<&crate::drawn::Word> {
    let is_low = |word: &&crate::drawn::Word| word.at.1 > page.size.1 - 20.0;
    page.words
        .iter()
        .filter(is_low)
        .find(|word| word.text == number.to_string())
}

/// Each bookmark's level, title and page.
fn bookmarks(pdf: &[u8]) -> Vec<(usize, String, usize)> {
    let contents = lopdf::Document::load_mem(pdf).unwrap().get_toc().unwrap();
    contents
        .toc
        .into_iter()
        .map(|it| (it.level, it.title, it.page))
        .collect()
}

#[test]
fn a_book_has_its_parts_in_order_and_its_answers_at_the_back() {
    let folder = book("");
    let made = folder.ok("make book.toml -o -");
    assert_eq!(text(&made.stderr), "");
    let pages = Drawn::pdf_words(&made.stdout);
    let marks = bookmarks(&made.stdout);
    let outline = Vec::from_iter(
        marks
            .iter()
            .map(|(level, title, _)| format!("{level} {title}")),
    );
    let expected = "1 Contents, 1 First, 2 Inner, 1 Second, 1 Ships, 2 How to solve, 2 Puzzles, 1 Field, \
                    1 Men, 2 How to solve, 2 Puzzles, 1 Hints, 2 Ships, 2 Men, 1 Answers, 2 Ships, 2 Men";
    assert_eq!(outline.join(", "), expected);

    assert_has(&pages[0].text(), &["Анна", "Games"]);
    let listed = Vec::from_iter(
        marks[1..]
            .iter()
            .map(|(_, title, page)| format!("{title} {page}")),
    );
    assert_has(&pages[1].text(), &[&listed.join(" ")]);
    for (_, title, page) in &marks {
        assert_has(&pages[page - 1].text(), &[title]);
    }
    assert!(number(&pages[0], 1).is_none());
    for (index, page) in pages.iter().enumerate().skip(1) {
        assert!(number(page, index + 1).is_some(), "{}", index + 1);
    }
    assert_has(
        &pages[pages.len() - 1].text(),
        &["Answers. Men", "Puzzle 3", "Puzzle 4"],
    );

    let document = lopdf::Document::load_mem(&made.stdout).unwrap();
    let info = document
        .get_dict_in_dict(&document.trailer, b"Info")
        .unwrap();
    assert_eq!(
        lopdf::decode_text_string(info.get(b"Author").unwrap()).unwrap(),
        "Анна"
    );
    let contents_page = document.get_pages()[&2];
    assert_eq!(
        document.get_page_annotations(contents_page).unwrap().len(),
        listed.len()
    );
}

#[test]
fn a_board_keeps_its_size_or_is_refused() {
    let folder = book("");
    // It lies on its side in a bound book.
    for flags in ["", "--inside-margin 18mm"] {
        let pdf = folder.made(&format!("book.toml {flags}"));
        let (_, _, page) = bookmarks(&pdf)
            .into_iter()
            .find(|it| it.1 == "Field")
            .unwrap();
        let page = &Drawn::pdf_pages(&pdf)[page - 1];
        // Seven columns of three have 38 sides round them.
        assert!(page.lines_of(25.0 / 3_f64.sqrt()).len() >= 38);
        assert_eq!(page.size.0 > page.size.1, flags.is_empty());
    }
    folder.write(
        "board.toml",
        "columns = 7\nrows = 3\ncell = '40mm'\npaper = 'a3'",
    );
    let said = folder.refused("make book.toml");
    assert_has(
        &said,
        &["does not fit on A5", "board.toml:3", "the largest cell"],
    );
}

#[test]
fn a_parts_keys_go_over_the_books_and_those_over_the_files() {
    let folder = Folder::new();
    folder.write("b.toml", "size = 2\ncell-side = 5");
    let cells = |top: &str, flags: &str| {
        let parts = "[[part]]\nfile = 'b.toml'\n[[part]]\nfile = 'b.toml'\ncell = 30";
        folder.write("a.toml", format!("{top}\n{parts}"));
        let report = folder.report(&format!("a.toml {flags}"));
        assert_eq!(report["warnings"], serde_json::json!([]));
        [0, 1].map(|at| {
            report["fields"][at]["cell_mm"]["across_flats"]
                .as_f64()
                .unwrap()
        })
    };
    assert_eq!(cells("", ""), [8.66, 30.0]);
    assert_eq!(cells("cell = 20", ""), [20.0, 30.0]);
    assert_eq!(cells("cell = 20", "--cell 12"), [12.0, 12.0]);

    // A seed is an error on a plain board, but here another part has a use for it.
    let folder = book("seed = 5\n");
    assert_eq!(
        folder.report("book.toml")["warnings"],
        serde_json::json!([])
    );
    assert!(folder.made("book.toml") != folder.made("book.toml --seed 6"));
    for (toml, code) in [
        ("level = 'hard'\n[[part]]\nsize = 2", "idle-key-needs"),
        ("columns = 3\n[[part]]\nmarkdown = 'text/a.md'", "idle-key"),
        ("[[part]]\nmarkdown = 'text/a.md'\nrows = 3", "idle-key"),
        ("[[part]]\nsize = 2\npress = 'kdp'", "key-of-the-whole"),
        ("note = 'Hello'\n[[part]]\nsize = 2", "idle-key-needs"),
    ] {
        folder.write("c.toml", toml);
        assert_eq!(
            folder.report("c.toml")["warning_codes"],
            serde_json::json!([code]),
            "{toml}"
        );
    }
}

#[test]
fn margins_and_numbers_mirror_in_a_book_and_in_a_booklet() {
    let folder = Folder::new();
    folder.write("a.md", "# Title\n\nWords.\n\n".repeat(4));
    folder.write(
        "a.toml",
        "margin = 10\ninside-margin = 25\npart = [{ markdown = 'a.md' }]",
    );
    let start = |page: &Drawn, from: f64| {
        let titles = page
            .words
            .iter()
            .filter(|it| it.text == "Title" && it.at.0 > from);
        titles.map(|it| it.at.0).fold(f64::MAX, f64::min) - from
    };
    let pages = Drawn::pdf_words(&folder.made("a.toml --paper a5"));
    for (index, page) in pages.iter().enumerate() {
        let (margin, number_at) = [(25.0, 136.0), (10.0, 10.0)][index % 2];
        assert!((start(page, 0.0) - margin).abs() < 0.5, "{index}");
        assert!(
            (number(page, index + 1).unwrap().at.0 - number_at).abs() < 1.0,
            "{index}"
        );
    }
    let sides = Drawn::pdf_words(&folder.made("a.toml --booklet"));
    for (side, [left, right]) in sides.iter().zip([[4, 1], [2, 3]]) {
        assert!((start(side, 0.0) - 10.0).abs() < 0.5 && (start(side, 148.5) - 25.0).abs() < 0.5);
        assert!(
            number(side, left).unwrap().at.0 < 11.0 && number(side, right).unwrap().at.0 > 284.0
        );
    }
    // A book of puzzles is bound in the same way.
    let puzzles =
        "checkers-puzzles --puzzles 1 --level easy --paper a5 --margin 10 --inside-margin 25";
    let pages = Drawn::pdf_words(&folder.made(puzzles));
    assert!(
        number(&pages[1], 2).unwrap().at.0 < 11.0 && number(&pages[2], 3).unwrap().at.0 > 135.0
    );
}

#[test]
fn backs_stay_behind_their_fronts_in_a_bound_book() {
    let folder = Folder::new();
    let tiles = "backs = 'duplex'\ntiles = [{ shape = 'round', size = 30, count = 2, fill = 'red', back-fill = 'blue' }]";
    folder.write(
        "a.toml",
        format!("title = 'A'\ninside-margin = 30\n[[part]]\n{tiles}"),
    );
    let [_, blank, front, back] = &Drawn::pdf_pages(&folder.made("a.toml"))[..] else {
        panic!("the tiles need a sheet of their own")
    };
    assert!(blank.words.is_empty() && back.curves.len() >= 2);
    for (x, y) in &back.curves {
        let is_behind = |it: &(f64, f64)| (210.0 - x - it.0).hypot(y - it.1) < 0.01;
        assert!(front.curves.iter().any(is_behind));
    }
}

#[test]
fn a_file_cannot_include_itself_and_limits_count_all_parts() {
    let folder = Folder::new();
    folder.write("sub/b.toml", "[[part]]\nfile = '../a.toml'");
    folder.write("many.toml", "[[part]]\nsize = 1\n".repeat(30));
    for (toml, cause) in [
        ("[[part]]\nfile = './a.toml'", "includes itself"),
        ("[[part]]\nfile = 'sub/b.toml'", "includes itself"),
        (&"[[part]]\nfile = 'many.toml'\n".repeat(30), "500"),
        (
            &"[[part]]\ntemplate = 'checkers-puzzles'\npuzzles = 300\n".repeat(2),
            "600 puzzles",
        ),
        (&"[[part]]\nsize = 600\n".repeat(2), "720"),
        (
            &"[[part]]\nsize = 1\ncopies = 900\n".repeat(3),
            "2700 pages",
        ),
        (
            &"[[part]]\ntiles = [{ count = 6000 }]\n".repeat(2),
            "12000 tiles",
        ),
        ("[[part]]\nfile = 'gone.toml'", "a.toml:2"),
        (
            "[[part]]\nmarkdown = 'a.md'\ntemplate = 'hex'",
            "either Markdown or a sheet",
        ),
        (
            "template = 'hex'\n[[part]]\nsize = 2",
            "no board of its own",
        ),
        ("[[part]]\nsize = 2\n[[tiles]]\ncount = 2", "[[part.tiles]]"),
        ("[[part]]", "something to print"),
        ("paper = 'fit'\n[[part]]\nsize = 2", "`part`"),
    ] {
        folder.write("a.toml", toml);
        assert_has(&folder.refused("make a.toml"), &[cause]);
    }
}

#[test]
fn no_file_of_a_part_is_written_over() {
    let folder = book("");
    folder.write("text/unread.pdf", "mine");
    folder.write("text/f.toml", "size = 2\nlogo = 'unread.pdf'");
    for (file, other_name) in [("text/f.toml", "figure.pdf"), ("board.toml", "board.pdf")] {
        std::fs::hard_link(folder.path(file), folder.path(other_name)).unwrap();
    }
    for output in ["text/a.md", "figure.pdf", "board.pdf", "text/unread.pdf"] {
        let said = folder.refused(&format!("make book.toml --format pdf -o {output}"));
        assert_has(&said, &["would be lost"]);
    }
}

#[test]
fn watch_follows_a_figure_in_a_chapter() {
    let folder = book("");
    folder.write("book.toml", "part = [{ markdown = 'text/a.md' }]");
    let log = std::fs::File::create(folder.path("log")).unwrap();
    let mut child = folder
        .command(PROGRAM, "make book.toml --watch")
        .stderr(log)
        .spawn()
        .unwrap();
    // The deadline only keeps a broken build from hanging the tests.
    let words_after = |rounds: usize| {
        let deadline = Instant::now() + Duration::from_secs(60);
        while text(&folder.read("log")).matches("watching").count() < rounds
            && Instant::now() < deadline
        {
            std::thread::sleep(Duration::from_millis(20));
        }
        Drawn::pdf(&std::fs::read(folder.path("book.pdf")).unwrap_or_default()).text()
    };
    let before = words_after(1);
    folder.write("next", "size = 2\ncells = [{ at = '1A', text = 'New' }]");
    std::fs::rename(folder.path("next"), folder.path("text/f.toml")).unwrap();
    let after = words_after(2);
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(!before.contains("New") && after.contains("New"));
}

#[test]
fn a_site_has_the_book_and_none_of_its_sources() {
    let folder = book("");
    folder.write(
        "text/f.toml",
        "size = 2\ncells = [{ at = '1A', text = 'Zed', secret = true }]",
    );
    folder.write(
        "words.toml",
        "dpi = 10\npart = [{ markdown = 'text/a.md' }]",
    );
    folder.write("editor/index.html", "stands in for the sheet maker");
    let sheets = "[[sheet]]\nname = 'book'\nfile = 'book.toml'\nview = 'players'\ndpi = 10\n\
                  [[sheet]]\nname = 'words'\nfile = 'words.toml'";
    folder.write("c.toml", sheets);
    let said = text(&folder.ok("publish c.toml -o site --editor editor").stderr);
    assert_eq!(said.matches("as the players' copy").count(), 2, "{said}");
    let published = folder.read("site/book.pdf");
    assert!(published == folder.made("book.toml --view players"));
    assert!(
        Drawn::pdf_words(&published)
            .iter()
            .all(|page| !page.text().contains("Zed"))
    );
    for (name, bytes) in tree(&folder.path("site")) {
        assert!(
            !name.contains("file-") && !text(&bytes).contains("#1."),
            "{name}"
        );
    }
}

#[test]
fn a_newcomers_mistakes_are_told_with_their_remedies() {
    let folder = Folder::new();
    folder.write("a.md", "# Глава\n\nПервые слова главы.\n\n![](f.toml)");
    folder.write("f.toml", "size = 3\nholes = '2F'");
    let part = "[[part]]\nmarkdown = 'a.md'\n";
    for (book, advice) in [
        (part.to_owned(), "lang = \"ru\""),
        (format!("lang = 'ru'\n{part}"), "`lang`"),
        (format!("paper = '6x9'\n{part}"), "6x9in"),
        (format!("{part}markdown = 'b.md'"), "another `[[part]]`"),
    ] {
        folder.write("book.toml", book);
        let output = folder.run("make book.toml -o -");
        assert_has(&text(&output.stderr), &[advice]);
    }
}

#[test]
fn a_wide_board_lies_sideways_in_a_book_of_6_by_9_inches() {
    let folder = Folder::new();
    let book = "paper = '6x9in'\ninside-margin = 18\n\
                part = [{ columns = 9, rows = 4, cell = '22mm', cells = [{ at = '1A', description = '''One\n\nOnce''' }] }]";
    folder.write("book.toml", book);
    let pages = Drawn::pdf_words(&folder.made("book.toml"));
    let start = |text: &str| pages[1].words.iter().find(|it| it.text == text).unwrap().at;
    let (first, second) = (start("One"), start("Once"));
    assert!(
        second.1 - first.1 > (second.0 - first.0).abs(),
        "the key is upright"
    );
    let (width, height) = pages[0].size;
    assert!((width - 152.4).abs() < 0.1 && (height - 228.6).abs() < 0.1);
}

#[test]
fn the_example_book_and_kit_are_whole() {
    let folder = Folder::with("examples");
    let book = folder.report("book/book.toml");
    assert_eq!(book["warnings"], serde_json::json!([]));
    assert!(book["paper"]["name"] == "A5" && book["pages"].as_u64() >= Some(32));
    let for_kdp = folder.report("book/book.toml --paper 6x9in --press kdp");
    assert_eq!(for_kdp["warnings"], serde_json::json!([]));
    let kit = folder.report("kit/kit.toml");
    assert_eq!(kit["warnings"], serde_json::json!([]));
    assert!(kit["pages"] == 3 && kit["cell_mm"]["across_flats"] == 28.0);
}
