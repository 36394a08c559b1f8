//! `hexsheet check`: what `make` would give.

use clap::ArgMatches;
use serde_json::{Value, json};

use super::{
    console::{Console, Outcome, print},
    make::Job,
};
use crate::{
    Document, FieldSize, Lang,
    geom::{Size, show},
    spec::Paper,
};

pub fn run(arguments: &ArgMatches, console: Console) -> Outcome<()> {
    let Job { document, target, warnings } = Job::new(arguments, console, &|_| ())?;
    target.paths(&document)?;
    console.warn(&warnings);
    if !arguments.get_flag("json") {
        return print(words(&document).as_bytes());
    }
    let mut report = json(&document);
    report["warnings"] = warnings.iter().map(|warning| warning.message(Lang::En)).collect();
    print(format!("{report:#}\n").as_bytes())
}

fn paper(document: &Document) -> (Option<&'static str>, f64, f64) {
    let (width, height) = document.page_size();
    (Paper::name_of(Size::new(width, height)), width, height)
}

fn words(document: &Document) -> String {
    let (name, width, height) = paper(document);
    let (name, way) = (name.unwrap_or("custom"), if width > height { "landscape" } else { "portrait" });
    let mut text = format!("{}\npaper:   {name} {way}, {} × {} mm\n", document.title(), show(width), show(height));
    text += &format!("pages:   {}\n", document.page_count());
    for (number, field) in (1..).zip(document.fields()) {
        let [flats, side, corners] = [field.across_flats, field.side, field.across_corners].map(show);
        let cells = crate::sheet::cells_in_words(field.cells, Lang::En).replace('\u{a0}', " ");
        text += &format!(
            "field {number}: {cells}, {flats} mm across flats, {side} mm a side, {corners} mm across corners\n"
        );
    }
    text + &document.smallest_label().map(|points| format!("labels:  {points:.1} pt\n")).unwrap_or_default()
}

fn json(document: &Document) -> Value {
    let (name, width, height) = paper(document);
    let round = |value: f64| (value * 1000.0).round() / 1000.0;
    let cell = |it: &FieldSize| json!({ "across_flats": round(it.across_flats), "side": round(it.side), "across_corners": round(it.across_corners) });
    let fields = document.fields();
    json!({
        "title": document.title(),
        "pages": document.page_count(),
        "paper": { "name": name, "width_mm": round(width), "height_mm": round(height) },
        "cells": fields.iter().map(|field| field.cells).sum::<usize>(),
        "cell_mm": cell(&fields[0]),
        "fields": fields.iter().map(|field| json!({ "cells": field.cells, "cell_mm": cell(field) })).collect::<Value>(),
        "smallest_label_pt": document.smallest_label().map(round),
    })
}
