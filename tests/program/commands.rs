//! What each command writes and says.

use std::{
    io::Write,
    process::Stdio,
    time::{Duration, Instant},
};

use crate::{
    drawn::{Drawn, distance},
    folder::{BOOK, Folder, PROGRAM, assert_has, project_files, text},
};

#[test]
fn a_size_is_exact_in_all_three_formats() {
    let folder = Folder::new();
    let board = "grid --columns 3 --rows 4 --paper letter --portrait --ruler=false";
    for (size, flats) in [
        ("--cell 25", 25.0),
        ("--cell 1in", 25.4),
        ("--cell-side 1.5cm", 15.0 * 3.0_f64.sqrt()),
    ] {
        let made =
            |format: &str| folder.made(&format!("{board} {size} --format {format} --dpi 254"));
        for page in [Drawn::pdf(&made("pdf")), Drawn::svg(&made("svg"))] {
            assert!(
                page.cells(flats).len() == 12 && distance(page.size, (215.9, 279.4)) < 0.01,
                "{size}"
            );
        }
        let png = made("png");
        let header = png::Decoder::new(std::io::Cursor::new(&png))
            .read_info()
            .unwrap();
        assert_eq!(
            (header.info().size(), header.info().pixel_dims.unwrap().xppu),
            ((2159, 2794), 10_000)
        );
        // Down the middle column, the first and the last line are four cells apart. A pixel is 0.1
        // mm.
        let pixels = image::load_from_memory(&png).unwrap().to_luma8();
        let ink: Vec<(f64, f64)> = (0..2794)
            .map(|y| (f64::from(y), f64::from(255 - pixels[(1079, y)][0])))
            .collect();
        let lines = ink
            .split(|(_, weight)| *weight == 0.0)
            .filter(|line| !line.is_empty());
        let middle = |line: &[(f64, f64)]| {
            line.iter().map(|(y, w)| y * w).sum::<f64>() / line.iter().map(|it| it.1).sum::<f64>()
        };
        let middles: Vec<f64> = lines.map(middle).collect();
        assert!(
            ((middles[4] - middles[0]) / 40.0 - flats).abs() < 0.01,
            "{size}: {middles:?}"
        );
    }
}

#[test]
fn the_name_and_the_format_follow_the_arguments() {
    let folder = Folder::new();
    folder.write("мой лист.toml", "size = 2\ndpi = 20");
    for line in [
        "grid",
        "'мой лист.toml' --format svg",
        "'мой лист.toml' -o 'папка с пробелом/a.PNG'",
        "grid -o to/",
    ] {
        assert_has(
            &text(&folder.ok(&format!("make {line}")).stderr),
            &["wrote "],
        );
    }
    for (name, start) in [
        ("grid.pdf", "%PDF"),
        ("мой лист.svg", "<?xml"),
        ("папка с пробелом/a.PNG", "PNG"),
        ("to/grid.pdf", "%PDF"),
    ] {
        assert_has(&text(&folder.read(name)[..8]), &[start]);
    }
    assert!(folder.ok("make grid --tile --quiet").stderr.is_empty());
}

#[test]
fn several_pages_become_numbered_files() {
    let folder = Folder::new();
    folder.ok("make checkers-1 --rules --pieces -o kit.svg");
    assert_eq!(folder.names(), ["kit-1.svg", "kit-2.svg", "kit-3.svg"]);
    assert_has(
        &folder.refused("make checkers-1 --rules --format png -o -"),
        &["2 pages", "standard output"],
    );
}

#[test]
fn flags_override_the_file_and_the_file_its_template() {
    let folder = Folder::new();
    folder.write(
        "a.toml",
        "template = 'checkers-1'\ncolumns = 5\ncell-side = 10\npaper = 'a3'",
    );
    let report = folder.report("a.toml --cell 20 --set title=Mine");
    assert_eq!(
        (&report["cells"], &report["cell_mm"]["across_flats"]),
        (&(7 + 6 + 7 + 6 + 7).into(), &20.0.into())
    );
    assert_eq!(
        (&report["paper"]["name"], &report["title"]),
        (&"A3".into(), &"Mine. Вариант 1".into())
    );
    assert_has(
        &text(&folder.ok("check a.toml").stdout),
        &[
            "33 cells",
            "17.32 mm across flats",
            "10 mm a side",
            "20 mm across corners",
        ],
    );
    assert_eq!(folder.names(), ["a.toml"]);
}

#[test]
fn a_flag_may_be_typed_with_an_underscore_and_an_equals_sign() {
    let report = Folder::new().report("grid --size=2 --cell_side=10");
    assert_eq!(report["cells"], 4);
    assert_eq!(report["cell_mm"]["across_corners"], 20.0);
}

#[test]
fn the_last_language_is_that_of_the_sheet_and_of_the_messages() {
    let output = Folder::new().ok("--lang ru check grid --size 2 --lang en");
    assert_has(&text(&output.stdout), &["Hex board", "4 cells"]);
}

#[test]
fn a_new_file_is_its_template_and_is_never_overwritten() {
    let folder = Folder::new();
    let listed = text(&folder.ok("list").stdout);
    for name in BOOK.into_iter().chain(["grid"]) {
        assert_has(&listed, &[name]);
        folder.ok(&format!("new {name}"));
        assert_eq!(
            folder.report(&format!("{name}.toml"))["warnings"],
            serde_json::json!([])
        );
        assert!(
            name == "grid" || folder.made(&format!("{name}.toml")) == folder.made(name),
            "{name}"
        );
        assert_has(
            &folder.refused(&format!("new grid -o {name}.toml")),
            &["never overwrites"],
        );
    }
}

#[test]
fn every_example_builds_without_a_warning_and_the_same_each_time() {
    let folder = Folder::with("examples");
    for path in project_files("examples", "toml") {
        let name = path.file_name().unwrap().to_str().unwrap();
        for format in ["pdf", "svg", "png --dpi 30"] {
            let line = format!("make {name} --copies 1 --pages 1 --format {format} -o -");
            let first = folder.ok(&line);
            let second = folder.ok(&line);
            assert!(
                first.stdout.len() > 1000 && first.stdout == second.stdout,
                "{line}"
            );
            assert_eq!(text(&first.stderr), "", "{line}");
        }
    }
}

#[test]
fn a_sheet_comes_from_standard_input_and_a_closed_pipe_is_no_failure() {
    let folder = Folder::new();
    let mut command = folder.command(PROGRAM, "make - --format svg -o -");
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(b"cell = 3").unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(
        (output.status.code(), text(&output.stderr)),
        (Some(0), String::new())
    );
}

#[test]
fn help_completions_the_manual_and_the_schema_know_the_keys() {
    let folder = Folder::new();
    for line in [
        "make --help",
        "completions bash",
        "completions zsh",
        "completions fish",
        "man",
        "schema",
    ] {
        assert_has(
            &text(&folder.ok(line).stdout).replace("\\-", "-"),
            &["cell-corners", "per-page"],
        );
    }
    assert_has(
        &text(&folder.ok("--help").stdout),
        &["Examples:", "publish"],
    );
    assert_eq!(
        text(&folder.ok("--version").stdout),
        concat!("hexsheet ", env!("CARGO_PKG_VERSION"), "\n")
    );
}

#[test]
fn watch_follows_the_file_and_outlives_a_mistake() {
    let folder = Folder::new();
    folder.write("a.toml", "title = 'First'");
    let log = std::fs::File::create(folder.path("log")).unwrap();
    let mut child = folder
        .command(PROGRAM, "make a.toml --watch")
        .stderr(log)
        .spawn()
        .unwrap();
    // The deadline only keeps a broken build from hanging the tests.
    let title_after = |rounds: usize| {
        let deadline = Instant::now() + Duration::from_secs(60);
        while text(&folder.read("log")).matches("watching").count() < rounds
            && Instant::now() < deadline
        {
            std::thread::sleep(Duration::from_millis(20));
        }
        std::fs::read(folder.path("a.pdf"))
            .map(|pdf| Drawn::pdf(&pdf).words[0].text.clone())
            .unwrap_or_default()
    };
    let mut titles = vec![title_after(1)];
    for (round, saved) in [(2, "titel = 'Mistake'"), (3, "title = 'Second'")] {
        folder.write("next", saved);
        std::fs::rename(folder.path("next"), folder.path("a.toml")).unwrap();
        titles.push(title_after(round));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(titles, ["First", "First", "Second"]);
    assert_has(&text(&folder.read("log")), &["unknown key `titel`"]);
}

#[test]
fn a_users_text_stays_text() {
    let folder = Folder::new();
    let title = r#"<b>"Tom & Jerry"</b> ]]> \) %PDF"#;
    assert_eq!(
        Drawn::pdf(&folder.made(&format!("grid --title '{title}'"))).words[0].text,
        title
    );
    for flag in ["", "--svg-text"] {
        let source = text(&folder.made(&format!("grid --title '{title}' --format svg {flag}")));
        let document = roxmltree::Document::parse(&source).unwrap();
        assert!(document.descendants().all(|node| !node.has_tag_name("b")));
        assert_eq!(
            document
                .descendants()
                .find(|node| node.has_tag_name("title"))
                .unwrap()
                .text(),
            Some(title)
        );
    }
}
