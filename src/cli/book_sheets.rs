//! `hexsheet book`: the sheets for the games of the printed book.

use std::path::PathBuf;

use clap::ArgMatches;

use super::{
    args,
    console::{Console, Outcome},
    inputs::read_asset,
    make::lay_out,
    target::{self, Target},
};
use crate::{
    Document, Format, Lang, Sheet,
    config::keys::WordingKeys,
    env::Env,
    registry::{BOOK_SHEETS, PUZZLE_BOOKS},
};

/// A document, and the files that it becomes.
struct Output<'a> {
    document: Document,
    /// The files' name, without an extension.
    stem: String,
    formats: &'a [Format],
}

pub fn run(arguments: &ArgMatches, console: Console) -> Outcome<()> {
    let folder = arguments
        .get_one::<PathBuf>("output")
        .expect("it has a default");
    let mut formats = target::asked(arguments);
    if formats.is_empty() {
        formats = Format::ALL.to_vec();
    }
    let mut outputs = Vec::new();
    for name in BOOK_SHEETS.into_iter().chain(PUZZLE_BOOKS) {
        let sheet = args::apply(Sheet::template(name)?, arguments)?;
        for lang in kit_languages(arguments) {
            outputs.push(kit(&sheet, name, lang, console)?);
        }
        if BOOK_SHEETS.contains(&name) {
            outputs.push(Output {
                document: sheet.layout()?,
                stem: name.to_owned(),
                formats: &formats,
            });
        }
    }
    console.warn(&target::warnings(&formats, &outputs[0].document));
    let mut jobs = Vec::new();
    for output in &outputs {
        console.warn(output.document.warnings());
        for &format in output.formats {
            let path = folder.join(format!("{}.{}", output.stem, format.extension()));
            jobs.push((&output.document, Target { path, format }));
        }
    }
    target::write(&jobs, console)
}

fn kit_languages(arguments: &ArgMatches) -> Vec<Lang> {
    if !arguments.get_flag("kits") {
        Vec::new()
    } else if arguments.contains_id(WordingKeys::lang) {
        vec![super::language::lang()]
    } else {
        Lang::ALL.to_vec()
    }
}

/// The sheet with all that it takes to play, or just itself if it is a book of puzzles.
fn kit(sheet: &Sheet, name: &str, lang: Lang, console: Console) -> Outcome<Output<'static>> {
    let code = lang.code();
    let sheet = sheet.clone().set(WordingKeys::lang, code)?;
    let (kit, stem) = match sheet.kit(Env::new(&read_asset))? {
        Some(kit) => (kit, format!("{name}-kit-{code}")),
        None => (sheet, format!("{name}-{code}")),
    };
    Ok(Output {
        document: lay_out(&kit, &read_asset, console)?,
        stem,
        formats: &[Format::Pdf],
    })
}
