//! An open element of HTML, and the style that it gives to the words inside it.

use super::{numbering::ListNumbering, tokens::Attributes};
use crate::content::{Emphasis, Script};

/// An open element, with what holds inside it.
#[derive(Clone, Default)]
pub struct Element {
    pub name: String,
    /// Where its start tag stands in the source.
    pub start: usize,
    pub style: Emphasis,
    pub is_left_out: bool,
    pub is_verbatim: bool,
    pub is_in_cell: bool,
    pub heading_level: Option<usize>,
    pub alignment: f64,
    /// How many lists it stands in, and how many lists and quotations.
    pub lists: usize,
    pub depth: usize,
    /// The depth of each quotation that it stands in.
    pub quotations: Vec<usize>,
    /// For an ordered list.
    pub numbering: Option<ListNumbering>,
    /// For a link: where its words start.
    pub link_start: Option<usize>,
}

impl Element {
    /// Changes what it has from the element round it, as its name and its attributes say.
    pub fn restyle(&mut self, attributes: &Attributes) {
        let get = |key: &str| {
            attributes
                .get(key)
                .map_or(String::new(), |it| it.to_lowercase().replace(' ', ""))
        };
        match self.name.as_str() {
            "b" | "strong" | "summary" | "dt" | "th" => self.style.is_bold = true,
            "i" | "em" | "cite" | "var" | "dfn" => self.style.is_italic = true,
            "s" | "del" | "strike" => self.style.is_struck = true,
            "sub" => self.style.script = Script::Sub,
            "sup" => self.style.script = Script::Super,
            "code" | "kbd" | "samp" | "tt" => {
                (self.style.is_literal, self.style.is_code) = (true, true)
            }
            "pre" => {
                (self.style.is_literal, self.style.is_code, self.is_verbatim) = (true, true, true)
            }
            "center" | "figcaption" => self.alignment = 0.5,
            "table" => self.alignment = 0.0,
            "blockquote" => {
                self.depth += 1;
                self.quotations.push(self.depth);
            }
            "dd" | "note" => self.depth += 1,
            "ul" | "ol" => {
                (self.lists, self.depth) = (self.lists + 1, self.depth + 1);
                self.numbering = (self.name == "ol").then(|| ListNumbering::new(attributes));
            }
            name @ ("h1" | "h2" | "h3" | "h4" | "h5" | "h6") => {
                self.heading_level = name[1..].parse().ok()
            }
            _ => {}
        }
        for (side, alignment) in [("left", 0.0), ("center", 0.5), ("right", 1.0)] {
            let is_asked =
                get("align") == side || get("style").contains(&format!("text-align:{side}"));
            if is_asked && self.name != "table" {
                self.alignment = alignment;
            }
        }
    }
}
