//! Which pages may share a sheet of paper, when both of its sides are printed.

use crate::page::{Page, Sharing};

/// Splits `pages` into groups that must each start on a new sheet of paper.
pub fn stacks(pages: Vec<Page>) -> Vec<Vec<Page>> {
    let mut stacks: Vec<Vec<Page>> = Vec::new();
    for page in pages {
        let goes_on = |last: &Page| match (last.sharing, page.sharing) {
            (Sharing::Bundle, Sharing::Bundle) => last.bundle == page.bundle,
            (Sharing::Next, Sharing::Previous) => last.number + 1 == page.number,
            _ => false,
        };
        match stacks.last_mut() {
            Some(stack) if stack.last().is_some_and(goes_on) => stack.push(page),
            _ => stacks.push(vec![page]),
        }
    }
    stacks
}

/// Inserts a blank page wherever the next page must start a sheet, and renumbers all pages.
pub fn with_blanks(pages: Vec<Page>) -> Vec<Page> {
    let mut all: Vec<Page> = Vec::new();
    for stack in stacks(pages) {
        if let Some(last) = all.last()
            && all.len() % 2 == 1
        {
            all.push(Page {
                size: last.size,
                has_cutouts: last.has_cutouts,
                ..Page::default()
            });
        }
        all.extend(stack);
    }
    for (number, page) in (1..).zip(&mut all) {
        page.number = number;
    }
    all
}
