//! Refusing a page on which the font lacks a character.

use super::Desk;
use crate::{
    diagnostic::{Diagnostic, Result, excerpt, say},
    page::{Item, Page},
    text::Run,
};

pub fn check(desk: &Desk<'_>, pages: &[Page]) -> Result<()> {
    if !desk.typesetter.has_lacked() {
        return Ok(());
    }
    let runs =
        pages.iter().flat_map(Page::items).filter_map(|item| if let Item::Text(run) = item { Some(run) } else { None });
    let lacking = |run: &Run| run.glyphs.iter().find(|glyph| glyph.id == 0).map(|glyph| glyph.character);
    let Some((run, character)) = runs.into_iter().find_map(|run| Some((run, lacking(run)?))) else { return Ok(()) };

    let (font, code) = (run.font.family(), format!("U+{:04X}", u32::from(character)));
    let (shown, text) = (excerpt(&character.to_string()), excerpt(&run.text()));
    let message = say!(
        "the font {font} has no character `{shown}` ({code}), which `{text}` needs",
        "в шрифте {font} нет символа «{shown}» ({code}) из надписи «{text}»"
    );
    let typed = desk.spec.values.iter().find(|typed| typed.key != "map" && typed.text.contains(character));
    let error: Diagnostic = match typed {
        Some(typed) => typed.error(message),
        None => desk.spec.error(&["font", "font-bold", "letters"], message),
    };
    Err(error.hint(say!(
        "change the text, or set `font` to a font file that has it",
        "измените текст или выберите другой шрифт"
    )))
}
