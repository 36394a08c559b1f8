//! A cell's address, in the ways that people and spreadsheets write it.

use crate::import::maps::map::{At, FARTHEST, two_digits};

/// Characters round an address that keep its leading zeros, as in `'0304` and `="0304"`, or only mark it.
const WRAPPING: [char; 7] = ['\'', '=', '"', '#', '(', ')', ' '];

/// A whole number, as a spreadsheet may write it: `7`, `07`, `7.0`.
pub fn number(text: &str) -> Option<i32> {
    let whole = match text.split_once(['.', ',']) {
        Some((whole, fraction)) if fraction.bytes().all(|byte| byte == b'0') => whole,
        _ => text,
    };
    let number: i32 = whole.replace('−', "-").parse().ok()?;
    (number.unsigned_abs() <= FARTHEST as u32).then_some(number)
}

/// Parses `0304`, `304` with its zero lost, `03.04` or `3,4`.
pub fn address(text: &str) -> Option<At> {
    // `#0304` is an address, but `# 0304` may be a row that was commented out.
    if text.starts_with("# ") {
        return None;
    }
    let text = text.trim_matches(WRAPPING);
    let text = text
        .strip_suffix(".0")
        .filter(|digits| digits.len() > 2)
        .unwrap_or(text);
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        // The column and the row have two digits each, or three.
        let shift = match text.len() {
            0..=4 => 100,
            5..=6 => 1000,
            _ => return None,
        };
        let value: i32 = text.parse().ok()?;
        return Some(At::new(value / shift, value % shift));
    }
    // `-0304` or `-03-04`.
    if let Some((column, rest)) = two_digits(text)
        && column < 0
        && let Some((row, "")) = two_digits(rest)
    {
        return Some(At::new(column, row));
    }
    let (column, row) = text
        .split_once(['.', ',', ':', '/', ' '])
        .or(text.split_once('-'))?;
    // In `0101-0103` and `0201, 0202` each half is an address of its own.
    let half =
        |half: &str| number(half.trim()).filter(|number| *number < 0 || half.trim().len() < 4);
    Some(At::new(half(column)?, half(row)?))
}

/// Whether `text` is like `1.09`: its row has two digits, and its column has lost its zero.
pub fn is_decimal(text: &str) -> bool {
    text.split_once(['.', ',']).is_some_and(|(column, row)| {
        row.len() == 2 && row.starts_with('0') && row != "00" && !column.starts_with('0')
    })
}

/// An address in a column that was saved as decimal numbers, where `01.10` has become `1.1`.
pub fn decimal_address(text: &str) -> Option<At> {
    match text.split_once(['.', ',']) {
        Some((_, row)) if row.len() == 1 => address(&format!("{text}0")),
        None if text.len() <= 2 => Some(At::new(number(text)?, 0)),
        _ => address(text),
    }
}
