//! An empty folder to run the program in.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    process::{Command, Output},
};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_hexsheet");
pub const BOOK: [&str; 3] = ["sea-battle", "checkers-1", "checkers-2"];

/// A file of the project.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The files in one of the project's folders that end in `extension`, sorted.
pub fn project_files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(project(folder))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut paths: Vec<PathBuf> = paths
        .filter(|path| path.extension().is_some_and(|it| it == extension))
        .collect();
    paths.sort();
    assert!(!paths.is_empty(), "{folder} has no .{extension} file");
    paths
}

/// Every file under `root`, by its path from there.
pub fn tree(root: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(root).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() {
            files.extend(
                tree(&entry.path())
                    .into_iter()
                    .map(|(path, bytes)| (format!("{name}/{path}"), bytes)),
            );
        } else {
            files.insert(name, fs::read(entry.path()).unwrap());
        }
    }
    files
}

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    parts
        .iter()
        .for_each(|part| assert!(text.contains(part), "no `{part}` in:\n{text}"));
}

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A folder with a copy of one of the project's.
    pub fn with(source: &str) -> Self {
        let folder = Self::new();
        tree(&project(source))
            .iter()
            .for_each(|(name, bytes)| folder.write(name, bytes));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|cause| panic!("{name}: {cause}"))
    }

    pub fn names(&self) -> Vec<String> {
        tree(self.0.path()).into_keys().collect()
    }

    /// `line` is split at spaces, except inside single quotes.
    pub fn command(&self, program: &str, line: &str) -> Command {
        let mut command = Command::new(program);
        for (index, part) in line.split('\'').enumerate() {
            command.args(if index % 2 == 1 {
                vec![part]
            } else {
                part.split_whitespace().collect()
            });
        }
        command
            .current_dir(self.0.path())
            .env("LC_ALL", "C.UTF-8")
            .env_remove("NO_COLOR")
            .env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn run(&self, line: &str) -> Output {
        self.command(PROGRAM, line).output().unwrap()
    }

    /// Runs a shell script in which `hexsheet` is the program.
    pub fn shell(&self, script: &str) -> Output {
        let path = format!(
            "{}:{}",
            Path::new(PROGRAM).parent().unwrap().display(),
            std::env::var("PATH").unwrap()
        );
        self.command("sh", "-c")
            .arg(script)
            .env("PATH", path)
            .env("TERM", "xterm")
            .output()
            .unwrap()
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> Output {
        let output = self.run(line);
        assert!(output.status.success(), "{line}\n{}", text(&output.stderr));
        output
    }

    /// What `make` writes to standard output.
    #[track_caller]
    pub fn made(&self, line: &str) -> Vec<u8> {
        self.ok(&format!("make {line} -o -")).stdout
    }

    #[track_caller]
    pub fn report(&self, line: &str) -> serde_json::Value {
        serde_json::from_slice(&self.ok(&format!("check {line} --json")).stdout).unwrap()
    }

    /// The message of a run that must end with `status` and change no file.
    #[track_caller]
    pub fn failed(&self, status: i32, line: &str) -> String {
        let before = tree(self.0.path());
        let output = self.run(line);
        assert_eq!(
            output.status.code(),
            Some(status),
            "{line}\n{}",
            text(&output.stderr)
        );
        assert!(
            output.stdout.is_empty() && tree(self.0.path()) == before,
            "{line} wrote something"
        );
        text(&output.stderr)
    }

    #[track_caller]
    pub fn refused(&self, line: &str) -> String {
        self.failed(2, line)
    }
}
