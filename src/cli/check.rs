//! `hexsheet check`: what `make` would give.

use clap::ArgMatches;
use serde::Serialize;

use super::{
    console::{Console, Outcome, print},
    language::lang,
    make::Job,
    target,
};
use crate::{
    Document, Lang,
    api::document::Report,
    diagnostic::visible,
    games::PuzzleReport,
    i18n::{Decimal, say},
};

/// The output of `--json`, which does not depend on the terminal's language.
#[derive(Serialize)]
struct Checked<'a> {
    #[serde(flatten)]
    report: Report,
    warnings: Vec<&'a str>,
    warning_codes: Vec<&'a str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    puzzles: &'a [PuzzleReport],
}

pub fn run(arguments: &ArgMatches, console: Console) -> Outcome<()> {
    let jobs = Job::all(arguments, console, &|_| ())?;
    target::plan(&Job::outputs(&jobs))?;
    console.warn(jobs.iter().flat_map(|job| &job.warnings));
    if !arguments.get_flag("json") {
        let summaries: Vec<String> = jobs.iter().map(|job| summary(&job.document)).collect();
        return print(summaries.join("\n").as_bytes());
    }
    let reports: Vec<Checked<'_>> = jobs.iter().map(checked).collect();
    let json = if let [only] = &reports[..] {
        serde_json::to_string_pretty(only)
    } else {
        serde_json::to_string_pretty(&reports)
    };
    print((json.expect("reports have only texts for keys") + "\n").as_bytes())
}

fn checked(job: &Job) -> Checked<'_> {
    let Job {
        document, warnings, ..
    } = job;
    Checked {
        report: document.report(),
        warnings: warnings
            .iter()
            .map(|warning| warning.message(Lang::En))
            .collect(),
        warning_codes: warnings.iter().map(|warning| warning.code()).collect(),
        puzzles: &document.puzzles,
    }
}

/// The report in words, in the terminal's language.
fn summary(document: &Document) -> String {
    let Report {
        title,
        pages,
        paper,
        smallest_label_pt,
        ..
    } = document.report();
    let name = paper
        .name
        .map_or_else(|| say!(own_paper).of(lang()), str::to_owned);
    let way = if paper.width_mm > paper.height_mm {
        say!(landscape)
    } else {
        say!(portrait)
    };
    let width = Decimal(paper.width_mm);
    let height = Decimal(paper.height_mm);
    let mut lines = vec![say!(check_paper, name, way, width, height, pages)];
    for (number, field) in (1_usize..).zip(document.fields()) {
        let cells = field.cells;
        let flats = Decimal(field.across_flats);
        let side = Decimal(field.side);
        let corners = Decimal(field.across_corners);
        lines.push(say!(check_field, number, cells, flats, side, corners));
    }
    if let Some(points) = smallest_label_pt {
        lines.push(say!(
            check_labels,
            points = Decimal((points * 10.0).round() / 10.0)
        ));
    }
    if !document.puzzles.is_empty() {
        lines.push(say!(check_puzzles, count = document.puzzles.len()));
    }
    let mut text = visible(&title) + "\n";
    for line in &lines {
        text += line.get(lang());
        text.push('\n');
    }
    text
}
