//! The numbers or letters of an ordered list's items.

use super::tokens::{Attributes, number};
use crate::hex::latin_label;

/// The values of HTML's `type`, each with its names in CSS.
const KINDS: [(&str, [&str; 2]); 4] = [
    ("a", ["lower-alpha", "lower-latin"]),
    ("A", ["upper-alpha", "upper-latin"]),
    ("i", ["lower-roman"; 2]),
    ("I", ["upper-roman"; 2]),
];
const ROMAN: [(usize, &str); 13] = [
    (1000, "m"),
    (900, "cm"),
    (500, "d"),
    (400, "cd"),
    (100, "c"),
    (90, "xc"),
    (50, "l"),
    (40, "xl"),
    (10, "x"),
    (9, "ix"),
    (5, "v"),
    (4, "iv"),
    (1, "i"),
];

#[derive(Clone)]
pub struct ListNumbering {
    next: usize,
    /// As HTML's `type`: `1`, `a`, `A`, `i` or `I`.
    kind: &'static str,
}

impl ListNumbering {
    /// For an `<ol>` with these `attributes`.
    pub fn new(attributes: &Attributes) -> Self {
        let get = |key: &str| attributes.get(key).map_or("", |it| it.trim());
        let asked = KINDS.iter().find(|(kind, names)| {
            get("type") == *kind || names.iter().any(|it| get("style").contains(it))
        });
        Self {
            next: number(attributes, "start").unwrap_or(1),
            kind: asked.map_or("1", |(kind, _)| kind),
        }
    }

    /// The marker of the next `<li>`, which has these `attributes`.
    pub fn marker(&mut self, attributes: &Attributes) -> String {
        let number = number(attributes, "value").unwrap_or(self.next);
        self.next = number.saturating_add(1);
        let label = match self.kind {
            "a" | "A" if number > 0 => latin_label(number - 1).to_lowercase(),
            "i" | "I" if (1..4000).contains(&number) => roman(number),
            _ => number.to_string(),
        };
        match self.kind {
            "A" | "I" => label.to_uppercase() + ".",
            _ => label + ".",
        }
    }
}

fn roman(mut number: usize) -> String {
    let mut label = String::new();
    for (value, digits) in ROMAN {
        label += &digits.repeat(number / value);
        number %= value;
    }
    label
}
