//! What print-on-demand services ask of a book's file. `docs/books.md` lists the rules.

use super::page_setup::LETTER;
use crate::{
    geom::{PT, Size},
    i18n::choices,
};

choices!(Press in presses { Ridero = ridero, Kdp = kdp });

/// Lengths are in millimetres.
pub struct PressRules {
    /// The default for the margins that the user does not give.
    pub usual_margin: f64,
    pub min_margin: f64,
    pub min_margin_with_bleed: f64,
    /// Pairs of a max page count and the min margin at the spine for a book of that length.
    inside_margins: &'static [(usize, f64)],
    pub bleed: f64,
    pub bleeds_at_spine: bool,
    pub min_pages: usize,
    max_pages: usize,
    max_pages_on_letter: usize,
    /// The smallest and the largest page, if the press has such limits.
    pub papers: Option<[Size; 2]>,
    pub needs_upright_pages: bool,
    /// hexsheet writes RGB, so a colour picture breaks this rule.
    pub needs_cmyk_pictures: bool,
    pub needs_even_count: bool,
    pub min_dpi: f64,
    pub min_em: f64,
    pub min_line: f64,
    /// In a book without colour, the level of the palest grey that the press can print (255 is white).
    pub palest_grey: u8,
    /// The PDF may have no layers, bookmarks, links or transparency.
    pub is_flat: bool,
    pub needs_latin_file_name: bool,
}

const RIDERO: PressRules = PressRules {
    usual_margin: 14.0,
    min_margin: 14.0,
    min_margin_with_bleed: 14.0,
    inside_margins: &[(usize::MAX, 14.0)],
    bleed: 5.0,
    bleeds_at_spine: true,
    min_pages: 0,
    max_pages: usize::MAX,
    max_pages_on_letter: usize::MAX,
    papers: None,
    needs_upright_pages: true,
    needs_cmyk_pictures: true,
    needs_even_count: true,
    min_dpi: 150.0,
    min_em: 0.0,
    min_line: 0.0,
    palest_grey: 255,
    is_flat: false,
    needs_latin_file_name: true,
};

const KDP: PressRules = PressRules {
    // Half an inch: KDP's min margin would leave no room for a thumb.
    usual_margin: 12.7,
    min_margin: 6.4,
    min_margin_with_bleed: 9.6,
    inside_margins: &[
        (150, 9.6),
        (300, 12.7),
        (500, 15.9),
        (700, 19.1),
        (usize::MAX, 22.3),
    ],
    bleed: 3.2,
    bleeds_at_spine: false,
    min_pages: 24,
    max_pages: 828,
    max_pages_on_letter: 590,
    // From 4 × 6 to 8.5 × 11.69 in, whose height is that of A4.
    papers: Some([Size::new(101.6, 152.4), Size::new(215.9, 297.0)]),
    needs_upright_pages: false,
    needs_cmyk_pictures: false,
    needs_even_count: false,
    min_dpi: 300.0,
    min_em: 7.0 * PT,
    // KDP asks for 0.75 pt. The extra hundredth keeps rounding in the file from going below that.
    min_line: 0.76 * PT,
    // 10% of black.
    palest_grey: 229,
    is_flat: true,
    needs_latin_file_name: false,
};

impl Press {
    pub fn rules(self) -> &'static PressRules {
        match self {
            Self::Ridero => &RIDERO,
            Self::Kdp => &KDP,
        }
    }
}

impl PressRules {
    pub fn max_pages(&self, paper: Size) -> usize {
        let is_letter = (paper.w - LETTER.w).abs().max((paper.h - LETTER.h).abs()) < 1.0;
        if is_letter {
            self.max_pages_on_letter
        } else {
            self.max_pages
        }
    }

    pub fn min_inside_margin(&self, pages: usize) -> f64 {
        let mut steps = self.inside_margins.iter();
        steps
            .find(|(max, _)| pages <= *max)
            .map_or(0.0, |(_, margin)| *margin)
    }
}
