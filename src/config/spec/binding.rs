//! The margins of a bound book, and those that its press asks for.

use crate::{
    config::keys::{BookKeys, PageKeys, PaperKeys, Settings, ShopKeys},
    content::{
        Press,
        page_setup::{Margins, PageSetup},
    },
    diagnostic::{Diagnostic, Result},
    geom::Color,
    i18n::{Decimal, say},
};

/// A press measures the ink on a coarse picture of the page, after thin lines have been widened.
const PRESS_CLEARANCE: f64 = 0.3;

/// Applies `inside-margin` and `press` to a `setup` that is otherwise complete.
pub fn apply(keys: &BookKeys, setup: &mut PageSetup) -> Result<()> {
    let paper = &mut setup.paper;
    paper.inside_margin = keys.inside_margin.get();
    let Some(press) = keys.press.get() else {
        return Ok(());
    };
    if setup.is_booklet {
        let error = keys.press.error(say!(press_and_booklet));
        return Err(error.remedy(say!(keep_one_hint), &[(PageKeys::booklet, "")]));
    }
    setup.press = Some(press);
    // Only the background colour can reach the page's edge, and so need a bleed.
    let has_ground = setup
        .background
        .is_some_and(|it| it != Color::TRANSPARENT && it != Color::WHITE);
    setup.has_press_bleed = has_ground || setup.bleed > 0.0;
    setup.bleed = 0.0;
    setup.has_crop_marks = false;
    let rules = press.rules();
    let min = min_margin(press, setup.has_press_bleed);
    let usual = Margins::symmetric(rules.usual_margin, rules.usual_margin);
    let given = paper.margins.unwrap_or(usual);
    paper.clearance = PRESS_CLEARANCE;
    paper.margins = Some(given.at_least(min));
    let inside = paper.inside_margin.unwrap_or(given.left);
    paper.inside_margin = Some(inside.max(rules.min_inside_margin(0)));
    paper.bind(paper.has_written_orientation && paper.size.w > paper.size.h);
    Ok(())
}

fn min_margin(press: Press, has_bleed: bool) -> f64 {
    if has_bleed {
        press.rules().min_margin_with_bleed
    } else {
        press.rules().min_margin
    }
}

/// A warning for each length that the user gave, and that the press has changed in `setup`.
pub fn warnings(settings: &Settings, setup: &PageSetup) -> Result<Vec<Diagnostic>> {
    let Some(press) = setup.press else {
        return Ok(Vec::new());
    };
    let paper: &PaperKeys = settings.get();
    let book: &BookKeys = settings.get();
    let shop: &ShopKeys = settings.get();
    let changed = |key: &'static str, length: f64| {
        let message = say!(
            press_changed,
            press = press.label(),
            key,
            length = Decimal(length)
        );
        Diagnostic::warning(message).about(&[key])
    };
    let mut warnings = Vec::new();
    let min = min_margin(press, setup.has_press_bleed);
    let given = super::paper::read(paper)?.margins;
    if given.is_some_and(|it| it.top.min(it.right).min(it.bottom) < min) {
        warnings.push(changed(PaperKeys::margin, min));
    }
    if let (Some(given), Some(used)) = (book.inside_margin.get(), setup.paper.inside_margin)
        && given < used
    {
        warnings.push(changed(BookKeys::inside_margin, used));
    }
    // The tolerance lets an eighth of an inch, 3.175 mm, pass for a bleed of 3.2 mm.
    let is_other = |bleed: f64| bleed > 0.0 && (bleed - press.rules().bleed).abs() > 0.05;
    if shop.bleed.get().is_some_and(is_other) {
        warnings.push(changed(ShopKeys::bleed, press.rules().bleed));
    }
    Ok(warnings)
}
