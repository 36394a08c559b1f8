//! Lengths as people type them.

/// One typographic point in millimetres.
pub const PT: f64 = 25.4 / 72.0;

/// Each unit's length in millimetres, with its spellings.
#[rustfmt::skip]
const UNITS: &[(f64, &[&str])] = &[
    (1.0, &["", "mm", "мм"]),
    (10.0, &["cm", "см"]),
    (1000.0, &["m", "м"]),
    (25.4, &["in", "inch", "inches", "\"", "″", "”", "“", "''", "дюйм", "дюйма", "дюймов"]),
    (PT, &["pt", "пт"]),
];

/// A finite distance, in millimetres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Length(f64);

impl Length {
    /// Reads `25`, `12,5 мм`, `2.5cm`, `1"`, `1/2in` or `72pt`. A bare number is millimetres.
    pub fn parse(text: &str) -> Option<Self> {
        let (number, unit) = Self::split(text);
        let unit = unit.trim_end_matches('.').to_lowercase();
        let (scale, _) = UNITS
            .iter()
            .find(|(_, names)| names.contains(&unit.as_str()))?;
        let value = match number.split_once('/') {
            Some((over, under)) => parse_decimal(over)? / parse_decimal(under)?,
            None => parse_decimal(number)?,
        };
        let mm = value * scale;
        mm.is_finite().then_some(Self(mm))
    }

    /// Splits a length into its number and its unit, either of which may be empty.
    pub fn split(text: &str) -> (&str, &str) {
        let text = text.trim();
        let last_digit = text.rfind(|c: char| c.is_ascii_digit());
        let (number, unit) = text.split_at(last_digit.map_or(0, |at| at + 1));
        (number, unit.trim())
    }

    pub fn mm(self) -> f64 {
        self.0
    }
}

/// Reads a finite number with a decimal point or a decimal comma.
pub fn parse_decimal(text: &str) -> Option<f64> {
    let plain = text.trim().replace(',', ".").replace('−', "-");
    let value: f64 = plain.parse().ok()?;
    value.is_finite().then_some(value)
}

/// Writes a number for a person: at most two decimals, and no trailing zeros.
pub fn show(value: f64) -> String {
    format!("{}", (value * 100.0).round() / 100.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn units_and_spellings() {
        for text in [
            "25.4",
            "25,4 мм",
            "25.4MM",
            "2.54cm",
            "1\"",
            "1 in.",
            "72pt",
            "2/2in",
            " 25.4\u{a0}mm ",
        ] {
            assert!(
                (Length::parse(text).unwrap().mm() - 25.4).abs() < 1e-9,
                "{text}"
            );
        }
    }

    #[test]
    fn nonsense_is_no_length() {
        for text in [
            "", "mm", "NaN", "inf", "1e999", "1/0", "5 px", "1,2,3", "1 2",
        ] {
            assert_eq!(Length::parse(text), None, "{text}");
        }
    }
}
