//! `hexsheet book`: the sheets of the book's games.

use std::path::PathBuf;

use clap::ArgMatches;

use super::{
    args,
    console::{Console, Outcome},
    format::{self, Format, Target},
};
use crate::{Document, Lang, Sheet, Template};

pub fn run(arguments: &ArgMatches, console: Console) -> Outcome<()> {
    let folder = arguments.get_one::<PathBuf>("output").expect("it has a default");
    let formats = Some(Format::asked(arguments)).filter(|asked| !asked.is_empty()).unwrap_or(Format::ALL.to_vec());
    let mut documents: Vec<(Document, String, &[Format])> = Vec::new();
    for name in Template::BOOK {
        let sheet = args::apply(Sheet::template(name)?, arguments)?;
        let document = sheet.layout()?;
        let langs = if arguments.contains_id("lang") { vec![document.spec.lang] } else { vec![Lang::Ru, Lang::En] };
        for lang in langs.into_iter().filter(|_| arguments.get_flag("kits")) {
            let kit = sheet.clone().set("lang", lang.code())?.kit()?.expect("the book's games have rules");
            documents.push((kit.layout()?, format!("{name}-kit-{}", lang.code()), &[Format::Pdf]));
        }
        documents.push((document, name.to_owned(), &formats));
    }
    console.warn(&Format::idle_flags(&formats, &documents[0].0));
    let mut jobs = Vec::new();
    for (document, name, formats) in &documents {
        console.warn(document.warnings());
        let target = |&format: &Format| Target { path: folder.join(format!("{name}.{}", format.extension())), format };
        jobs.extend(formats.iter().map(|format| (document, target(format))));
    }
    format::write(&jobs, console)
}
