//! The lines of a user's file, and warnings that point at them.

use std::sync::Arc;

use crate::{
    diagnostic::{Diagnostic, Location, Source},
    i18n::{Phrase, say},
};

/// Warnings past this many are summed up in one, which lists their line numbers.
const MAX_SHOWN: usize = 12;

#[derive(Clone, Debug)]
pub struct SourceLine {
    /// Counted from 1.
    pub number: usize,
    pub place: Location,
}

impl SourceLine {
    /// Every line of `text`, which has plain newlines. Never empty.
    pub fn all(name: &str, text: &str) -> Vec<Self> {
        let source = Arc::new(Source {
            name: Some(name.to_owned()),
            text: text.to_owned(),
        });
        let mut lines = Vec::new();
        let mut start = 0;
        for (number, line) in (1..).zip(text.split('\n')) {
            let place = Location {
                source: source.clone(),
                span: start..start + line.len(),
            };
            lines.push(Self { number, place });
            start += line.len() + 1;
        }
        lines
    }

    /// The one of `lines` that has the byte at this `offset`.
    pub fn at(lines: &[Self], offset: usize) -> &Self {
        &lines[lines.partition_point(|it| it.place.span.start <= offset) - 1]
    }

    pub fn text(&self) -> &str {
        &self.place.source.text[self.place.span.clone()]
    }

    pub fn error(&self, message: Phrase) -> Diagnostic {
        Diagnostic::error(message).at(&self.place)
    }
}

/// Collects a warning for each line that could not be read.
#[derive(Default)]
pub struct LineWarnings(Vec<(SourceLine, Diagnostic)>);

impl LineWarnings {
    pub fn add(&mut self, line: &SourceLine, message: Phrase, hint: impl Into<Option<Phrase>>) {
        let warning = line.error(message).hint(hint).into_warning();
        self.0.push((line.clone(), warning));
    }

    /// The warnings in the order of their lines.
    pub fn finish(mut self) -> Vec<Diagnostic> {
        self.0.sort_by_key(|(line, _)| line.number);
        let rest = self.0.split_off(self.0.len().min(MAX_SHOWN));
        let mut warnings = Vec::from_iter(self.0.into_iter().map(|(_, warning)| warning));
        if let Some((first, _)) = rest.first() {
            let lines = ranges(rest.iter().map(|(line, _)| line.number).collect());
            warnings.push(first.error(say!(more_faulty_lines, lines)).into_warning());
        }
        warnings
    }
}

/// Writes ascending numbers as `3, 5–8`.
pub fn ranges(mut numbers: Vec<usize>) -> String {
    numbers.dedup();
    let runs = numbers.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}–{last}"),
        _ => run[0].to_string(),
    });
    Vec::from_iter(runs).join(", ")
}
