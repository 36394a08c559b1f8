//! GitHub's codes for emoji, such as `:game_die:`.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

/// Where `text` has a name between colons. One that touches a letter or a digit is no code, as in the odds
/// `1:100:2`.
pub fn codes(text: &str) -> impl Iterator<Item = Range<usize>> {
    let colons = || text.match_indices(':').map(|(at, _)| at);
    let between = colons().zip(colons().skip(1));
    between.map(|(start, end)| start..end + 1).filter(|code| {
        let name = &text[code.start + 1..code.end - 1];
        let is_of_name = |c: char| c.is_ascii_alphanumeric() || "_+-".contains(c);
        !name.is_empty()
            && name.chars().all(is_of_name)
            && !text[..code.start].ends_with(char::is_alphanumeric)
            && !text[code.end..].starts_with(char::is_alphanumeric)
    })
}

/// `text` with an emoji in place of each code that names one.
pub fn replaced(text: &str) -> String {
    let (mut replaced, mut done) = (String::new(), 0);
    for code in codes(text) {
        if let Some(emoji) = emojis::get_by_shortcode(text[code.clone()].trim_matches(':'))
            && code.start >= done
        {
            replaced.extend([&text[done..code.start], emoji.as_str()]);
            done = code.end;
        }
    }
    replaced + &text[done..]
}

/// `text` with a code in place of each emoji that has one.
pub fn as_codes(text: &str) -> String {
    let code = |letter: &str| match emojis::get(letter).and_then(|it| it.shortcode()) {
        Some(name) => format!(":{name}:"),
        None => letter.to_owned(),
    };
    text.graphemes(true).map(code).collect()
}
