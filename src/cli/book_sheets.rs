//! `hexsheet book`: the sheets of the book's games.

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
    Document, Format, Lang, Sheet, games::puzzle_book::PuzzleKeys, input::keys::WordingKeys,
    sheet::Surroundings,
};

const SHEETS: [&str; 3] = ["sea-battle", "checkers-1", "checkers-2"];
const PUZZLE_BOOKS: [&str; 3] = ["sea-battle-puzzles", "checkers-puzzles", "address-practice"];
/// In each of the kits' books.
const PUZZLES: usize = 6;

pub fn run(arguments: &ArgMatches, console: Console) -> Outcome<()> {
    let folder = arguments
        .get_one::<PathBuf>("output")
        .expect("it has a default");
    let formats = Some(target::asked(arguments))
        .filter(|asked| !asked.is_empty())
        .unwrap_or(Format::ALL.to_vec());
    let mut documents: Vec<(Document, String, &[Format])> = Vec::new();
    for name in SHEETS.into_iter().chain(PUZZLE_BOOKS) {
        let sheet = args::apply(Sheet::template(name)?, arguments)?;
        let asked = arguments
            .contains_id(WordingKeys::lang)
            .then(super::language::lang);
        for lang in [Lang::Ru, Lang::En]
            .into_iter()
            .filter(|&lang| arguments.get_flag("kits") && asked.is_none_or(|asked| asked == lang))
        {
            let sheet = sheet.clone().set(WordingKeys::lang, lang.code())?;
            let (kit, name) = match sheet.kit(Surroundings::usual(&read_asset))? {
                Some(kit) => (kit, format!("{name}-kit-{}", lang.code())),
                None => (
                    sheet.set(PuzzleKeys::puzzles, PUZZLES)?,
                    format!("{name}-{}", lang.code()),
                ),
            };
            documents.push((lay_out(&kit, &read_asset, console)?, name, &[Format::Pdf]));
        }
        if SHEETS.contains(&name) {
            documents.push((sheet.layout()?, name.to_owned(), &formats));
        }
    }
    console.warn(&target::warnings(&formats, &documents[0].0));
    let mut jobs = Vec::new();
    for (document, name, formats) in &documents {
        console.warn(document.warnings());
        let target = |&format: &Format| Target {
            path: folder.join(format!("{name}.{}", format.extension())),
            format,
        };
        jobs.extend(formats.iter().map(|format| (document, target(format))));
    }
    target::write(&jobs, console)
}
