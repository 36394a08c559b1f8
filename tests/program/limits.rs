//! Input past a stated limit is refused before it is allocated: each run here has little memory and
//! little time.

use crate::folder::{Folder, assert_has, text};

/// 200 MB of address space, and 20 seconds of processor time to stop a run that would never end.
fn capped(folder: &Folder, line: &str) -> (Option<i32>, String) {
    let output = folder.shell(&format!(
        "ulimit -v 200000; ulimit -t 20; exec hexsheet {line}"
    ));
    (output.status.code(), text(&output.stderr))
}

#[test]
fn each_limit_is_refused_by_name() {
    let folder = Folder::new();
    folder.write("long.toml", "# a comment\n".repeat(200_000));
    folder.write("deep.toml", format!("fleet = {}", "[".repeat(100_000)));
    folder.write("fields.toml", "[[field]]\n".repeat(25));
    folder.write("tables.toml", "[[region]]\nat = 'all'\n".repeat(10_001));
    folder.write("a.md", "a\n\n".repeat(100_001));
    folder.write("words.toml", "[[part]]\nmarkdown = 'a.md'");
    let largest = "size = 700\npaper = '5000x5000'\nnumbering = 'rows'\nrow-names = 'numbers'\nseparator = '.'\n";
    folder.write(
        "labels.toml",
        format!("{largest}labels = 'inside'\n[[cells]]\nat = 'all'\ntext = 'a'"),
    );
    folder.write(
        "lines.toml",
        largest.to_owned() + &"[[path]]\nat = '1.1 > 700.700'\n".repeat(2400),
    );
    folder.write("sheets.toml", "[[sheet]]\n".repeat(1001));
    let mut header = Vec::new();
    let mut writer = png::Encoder::new(&mut header, 60_000, 60_000)
        .write_header()
        .unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0; 16]).unwrap();
    drop(writer);
    folder.write("huge.png", header);
    let before = folder.names();
    for (line, part) in [
        ("make grid --columns 5000 --rows 5000", "limit of 500000"),
        ("make grid --cell 0.2 --paper 5000x5000", "limit"),
        (
            "make grid --cell 3mm --paper 5000x5000 --labels left,bottom",
            "limit of 500000",
        ),
        ("make grid --columns 99999999999999999999", "limit of 5000"),
        ("make grid --paper 5001x100", "limit"),
        (
            "make grid --paper 5000x5000 --cell 500 -o a.png",
            "limit of 600 million",
        ),
        ("make grid --copies 1001", "limit of 1000"),
        ("make checkers-1 --cell 5m --tile", "limit of 1000"),
        ("make grid --logo huge.png", "limit"),
        ("make grid --logo /dev/zero", "limit of 50 MB"),
        (
            &format!("make sea-battle --fleet {}", ["1"; 201].join(",")),
            "limit of 200",
        ),
        (
            &format!("make grid --title {}", "a".repeat(501)),
            "limit of 500",
        ),
        ("make /dev/zero", "limit of 2 MB"),
        ("make long.toml", "limit of 2 MB"),
        ("make deep.toml", "limit of 16"),
        ("make fields.toml", "limit of 24"),
        ("make tables.toml", "limit of 10000"),
        ("make words.toml", "limit of 100000"),
        ("make labels.toml", "limit of 500000"),
        ("make lines.toml", "limit of 2500000"),
        (
            "make sea-battle --seed 1 --sheets 2008 --per-page 8",
            "limit of 2000",
        ),
        (
            "make checkers-puzzles --size 11 --level hard --puzzles 121",
            "limit of 120",
        ),
        ("publish sheets.toml -o site", "limit of 1000"),
    ] {
        let (status, said) = capped(&folder, line);
        assert_eq!(status, Some(2), "{line}\n{said}");
        assert_has(&said, &[part]);
        assert!(
            said.len() < 2000,
            "{line}: the message is {} bytes long",
            said.len()
        );
    }
    assert_eq!(folder.names(), before);
}

#[test]
fn the_largest_real_uses_are_inside_the_limits() {
    let folder = Folder::new();
    folder.write(
        "map.toml",
        format!(
            "paper = '5000x5000'\nmap = '''\n{}'''",
            format!("{0}\n {0}\n", "o ".repeat(500)).repeat(250)
        ),
    );
    folder.write("long.toml", "# a comment\n".repeat(100_000) + "size = 2");
    let row = |at: usize| {
        format!(
            "{:02}{:02},forest,Place {at},Quiet.\n",
            1 + at / 71,
            1 + at % 71
        )
    };
    folder.write(
        "key.csv",
        "Hex,Terrain,Name,Description\n".to_owned() + &String::from_iter((0..71 * 71).map(row)),
    );
    let tint = |at: usize| {
        format!(
            "[[cells]]\nat = '{:02}{:02} within 20'\nfill = '#{at:06x}20'\n",
            1 + at % 49,
            1 + at % 47
        )
    };
    folder.write(
        "tints.toml",
        "size = 50\nnumbering = 'wargame'\n".to_owned() + &String::from_iter((0..3000).map(tint)),
    );
    for line in [
        "make map.toml",
        "make long.toml",
        "make key.csv --paper a0",
        "make tints.toml",
        "make sea-battle --seed 7 --copies 1000 --rules",
    ] {
        let (status, said) = capped(&folder, line);
        assert_eq!(status, Some(0), "{line}\n{said}");
    }
    assert_eq!(folder.report("map.toml")["cells"], 250_000);
}
