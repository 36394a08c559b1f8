//! A disk that fails, and a run that is cut short: nothing is lost.

use std::{
    fs,
    os::unix::{
        fs::{MetadataExt, PermissionsExt, symlink},
        process::{CommandExt, ExitStatusExt},
    },
    thread,
    time::Duration,
};

use crate::folder::{Folder, PROGRAM, assert_has, text, tree};

/// No file may grow past 4 KB. The write fails, as on a full disk, if the signal is ignored; if
/// not, the signal kills the program in mid-write.
const SMALL_DISK: &str = "ulimit -c 0; ulimit -f 8";

#[test]
fn a_full_disk_leaves_the_old_file_and_nothing_else() {
    // The small SVG is written only when the buffer is emptied at its end.
    for (sheet, name) in [
        ("sea-battle", "a.pdf"),
        ("sea-battle", "a.svg"),
        ("grid --size 6", "a.svg"),
    ] {
        let folder = Folder::new();
        folder.write(name, "an earlier print");
        let output = folder.shell(&format!(
            "trap '' XFSZ; {SMALL_DISK}; hexsheet make {sheet} -o {name}"
        ));
        assert_eq!(output.status.code(), Some(1));
        assert_has(&text(&output.stderr), &[&format!("cannot write {name}")]);
        assert_eq!(
            (folder.names(), text(&folder.read(name))),
            (vec![name.into()], "an earlier print".into())
        );
    }
    let folder = Folder::new();
    assert_has(
        &folder.failed(1, "make grid -o /dev/full"),
        &["No space left"],
    );
    assert_has(
        &text(&folder.shell("hexsheet make grid -o - > /dev/full").stderr),
        &["No space left"],
    );
}

#[test]
fn a_kill_in_mid_write_leaves_the_old_file() {
    let folder = Folder::new();
    folder.write("a.pdf", "an earlier print");
    assert!(
        folder
            .shell(&format!(
                "{SMALL_DISK}; exec hexsheet make sea-battle -o a.pdf"
            ))
            .status
            .signal()
            .is_some()
    );
    assert_eq!(text(&folder.read("a.pdf")), "an earlier print");
    assert!(
        folder
            .names()
            .iter()
            .all(|name| name == "a.pdf" || name.starts_with(".hexsheet-"))
    );
}

#[test]
fn an_interrupt_in_mid_write_leaves_the_old_file_and_nothing_else() {
    for signal in ["INT", "TERM"] {
        let folder = Folder::new();
        folder.write("a.png", "an earlier print");
        let slow_to_write = "make checkers-1 --paper a0 --dpi 600 -o a.png";
        let mut child = folder.command(PROGRAM, slow_to_write).spawn().unwrap();
        while folder.names().len() == 1 && child.try_wait().unwrap().is_none() {
            thread::sleep(Duration::from_millis(2));
        }
        folder.shell(&format!("kill -{signal} {}", child.id()));
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert_eq!(folder.names(), ["a.png"]);
        assert_eq!(text(&folder.read("a.png")), "an earlier print");
    }
}

#[test]
fn a_kill_in_mid_publish_leaves_the_earlier_site_and_the_next_run_finishes() {
    let folder = Folder::new();
    let catalogue =
        |title: &str| format!("[[sheet]]\nname = 'a'\ntitle = '{title}'\nsize = 3\ndpi = 20");
    folder.write("c.toml", catalogue("First"));
    folder.ok("publish c.toml -o site");
    let earlier = tree(&folder.path("site"));
    folder.write("c.toml", catalogue("Second"));
    assert!(
        folder
            .shell(&format!(
                "{SMALL_DISK}; exec hexsheet publish c.toml -o site"
            ))
            .status
            .signal()
            .is_some()
    );
    assert!(
        earlier
            .iter()
            .all(|(name, bytes)| folder.read(&format!("site/{name}")) == *bytes)
    );
    folder.ok("publish c.toml -o site");
    folder.ok("publish c.toml -o fresh");
    assert!(tree(&folder.path("site")) == tree(&folder.path("fresh")));
}

#[test]
fn a_read_only_folder_or_file_is_named() {
    let folder = Folder::new();
    folder.write("locked/a.pdf", "an earlier print");
    let set_mode = |name: &str, mode: u32| {
        fs::set_permissions(folder.path(name), fs::Permissions::from_mode(mode)).unwrap()
    };
    // Nothing is read-only to root, so root runs a copy of the program as the user `nobody`.
    assert!(
        folder
            .shell("cp \"$(command -v hexsheet)\" program")
            .status
            .success()
    );
    let mut command = folder.command(
        folder.path("program").to_str().unwrap(),
        "make grid -o locked/a.pdf",
    );
    if fs::metadata(folder.path("program")).unwrap().uid() == 0 {
        command.uid(65534);
    }
    [("", 0o755), ("program", 0o755), ("locked", 0o555)]
        .into_iter()
        .for_each(|(name, mode)| set_mode(name, mode));
    let output = command.output().unwrap();
    set_mode("locked", 0o755);
    assert_eq!(
        (output.status.code(), text(&folder.read("locked/a.pdf"))),
        (Some(1), "an earlier print".into())
    );
    assert_has(
        &text(&output.stderr),
        &["cannot write locked/a.pdf", "Permission denied"],
    );
    set_mode("locked/a.pdf", 0o444);
    assert_has(
        &folder.failed(1, "make grid -o locked/a.pdf"),
        &["read-only"],
    );
}

#[test]
fn two_runs_into_one_folder_leave_whole_files() {
    let folder = Folder::new();
    folder.write("c.toml", "[[sheet]]\nname = 'a'\nsize = 3\ndpi = 20");
    for (index, line) in ["book --dpi 20", "publish c.toml"].into_iter().enumerate() {
        let start = |_| {
            folder
                .command(PROGRAM, &format!("{line} -q -o shared-{index}"))
                .spawn()
                .unwrap()
        };
        assert!(
            [(); 4]
                .map(start)
                .map(|mut child| child.wait().unwrap().success())
                == [true; 4]
        );
        folder.ok(&format!("{line} -o alone-{index}"));
        assert!(
            tree(&folder.path(&format!("shared-{index}")))
                == tree(&folder.path(&format!("alone-{index}")))
        );
    }
}

#[test]
fn a_link_stays_a_link_and_a_device_a_device() {
    let folder = Folder::new();
    folder.write("real/a.pdf", "an earlier print");
    fs::set_permissions(folder.path("real/a.pdf"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real/a.pdf", folder.path("a.pdf")).unwrap();
    folder.ok("make grid -o a.pdf");
    assert!(folder.path("a.pdf").is_symlink() && folder.read("real/a.pdf") == folder.made("grid"));
    assert_eq!(
        fs::metadata(folder.path("a.pdf")).unwrap().mode() & 0o777,
        0o640
    );
    assert!(folder.ok("make grid -o /dev/stdout").stdout == folder.made("grid"));

    symlink("loop.pdf", folder.path("loop.pdf")).unwrap();
    assert_has(
        &text(&folder.run("make grid -o loop.pdf").stderr),
        &["circle"],
    );
}

#[test]
fn a_link_in_a_site_cannot_lead_outside_it() {
    let folder = Folder::new();
    folder.write("c.toml", "[[sheet]]\nname = 'a'\nsize = 3\ndpi = 20");
    folder.write("outside/mine", "mine");
    folder.write("site/mine", "mine");
    symlink("../outside", folder.path("site/sheets")).unwrap();
    assert_has(
        &folder.refused("publish c.toml -o site"),
        &["site/sheets is a link"],
    );
}
