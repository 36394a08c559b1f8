//! Two handouts on one page, to be cut apart.

use super::sheets::cut_lines;
use crate::{
    geom::Point,
    layout::{Context, boards::division::CUT_INSET, theme::HALF_PAGE_GUTTER},
    page::{Page, Sharing},
};

/// Adds a line to cut along to `half`, a page that is drawn on its upper half only.
pub fn upper(context: &Context<'_>, mut half: Page) -> Page {
    let area = context.setup.paper.printable(half.size).grown(-CUT_INSET);
    let y = area.centre().y;
    let line = (Point::new(area.left, y), Point::new(area.right, y));
    half.drawings.push(cut_lines(vec![line]));
    half.sharing = Sharing::Nothing;
    half
}

/// Moves `half` under the cut line of `page`.
pub fn add_lower(context: &Context<'_>, page: &mut Page, mut half: Page) {
    let height = context.setup.paper.printable(half.size).size().h;
    super::shift(
        &mut half,
        Point::new(0.0, (height + HALF_PAGE_GUTTER) / 2.0),
    );
    page.drawings.extend(half.drawings);
    page.places.extend(half.places);
}
