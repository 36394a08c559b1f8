//! Shaping, order, fallback and line breaks, against the Unicode rules.

use super::*;

fn typesetter() -> Typesetter<'static> {
    Typesetter::new(Default::default(), Font::usual, &bundled_fallback)
}

fn drawn(run: &Run) -> Vec<&str> {
    run.glyphs().map(|glyph| glyph.text).collect()
}

#[test]
fn wrapping_keeps_every_letter_inside_the_width() {
    let text = "Съешь ещё этих мягких французских булок\n\nДостопримечательность A.\u{a0}V.";
    for width in [3.0, 12.0, 40.0, 500.0] {
        let lines = typesetter().wrap(text, Style::regular(4.0), width);
        assert!(lines.iter().all(|line| line.width() <= width + 1e-9));
        let letters = |text: &str| text.split_whitespace().collect::<String>();
        assert_eq!(
            letters(&lines.iter().map(Run::text).collect::<String>()),
            letters(text)
        );
    }
    assert_eq!(typesetter().wrap(text, Style::regular(4.0), 500.0).len(), 3);
    assert_eq!(
        words("well-kept A.\u{a0}V. поле — сота"),
        ["well-", "kept ", "A.\u{a0}V. ", "поле — ", "сота"]
    );
}

#[test]
fn a_size_stays_whole_and_a_long_capture_may_break() {
    assert_eq!(words("10 × 10 2-B × 4-D"), ["10 × 10 ", "2-B × ", "4-D"]);
}

#[test]
fn pairs_are_kerned() {
    let run = typesetter().line("AV", Style::regular(4.0));
    let glyphs = Vec::from_iter(run.glyphs());
    assert!(glyphs[1].x < Font::usual(Weight::Regular).advance(glyphs[0].id) as f32);
}

#[test]
fn hebrew_runs_from_the_right_and_its_numbers_from_the_left() {
    assert_eq!(
        drawn(&typesetter().line("a אב 12", Style::regular(4.0))).concat(),
        "a 12 בא"
    );
}

#[test]
fn emoji_and_symbols_come_from_the_fallback_fonts() {
    let run = typesetter().line("Я⚓♜🌲👨\u{200d}👩\u{200d}👧→", Style::regular(4.0));
    assert_eq!(
        drawn(&run),
        ["Я", "⚓", "♜", "🌲", "👨\u{200d}👩\u{200d}👧", "→"]
    );
    assert!(run.glyphs().all(|glyph| glyph.id != 0));
    assert_eq!(
        [0, 1].map(|at| run.glyphs().nth(at).unwrap().font.family()),
        ["PT Sans", "Noto Emoji"]
    );
}

#[test]
fn a_line_set_in_halves_is_the_whole_line_where_nothing_is_kerned() {
    let typesetter = typesetter();
    let style = Style::regular(4.0);
    for text in ["0500", "200Ж", "Ж000", "5", "אב00"] {
        let whole = typesetter.line(text, style);
        let halves = typesetter.one_of_many(text, style, usize::MAX);
        assert_eq!(
            (halves.text(), drawn(&halves)),
            (text.to_owned(), drawn(&whole))
        );
        assert!((halves.width() - whole.width()).abs() < 0.1, "{text}");
    }
}

#[test]
fn no_line_ends_on_a_preposition_or_inside_an_address() {
    assert_eq!(
        super::wrap::words("Вода в соте 10-З, а не у края сине-зелёного поля и"),
        [
            "Вода ",
            "в соте ",
            "10-З, ",
            "а не у края ",
            "сине-",
            "зелёного ",
            "поля ",
            "и"
        ]
    );
}

#[test]
fn the_bounds_that_pt_sans_states_are_those_of_its_outlines() {
    for font in [Weight::Regular, Weight::Bold].map(Font::usual) {
        for glyph in 0..font.face().number_of_glyphs() {
            let outlined = font.face().glyph_bounding_box(ttf_parser::GlyphId(glyph));
            assert_eq!(font.glyph_bounds(glyph), outlined, "glyph {glyph}");
        }
    }
}
