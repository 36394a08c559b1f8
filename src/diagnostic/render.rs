//! A diagnostic as text, with the line that it is about.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::{Diagnostic, Location, Severity, excerpt, visible};
use crate::i18n::{Lang, text};

impl Diagnostic {
    /// The whole message in `lang`: what is wrong, the line of the file, and the hints.
    pub fn to_string_in(&self, lang: Lang) -> String {
        self.render(&Renderer::plain(), lang)
    }

    pub(crate) fn render(&self, renderer: &Renderer, lang: Lang) -> String {
        let level = match self.severity() {
            Severity::Warning => Level::WARNING.with_name(text!(level_warning).get(lang)),
            Severity::Error => Level::ERROR.with_name(text!(level_error).get(lang)),
        };
        let mut group = Group::with_title(level.primary_title(self.message(lang)));
        if let Some(Location { source, span }) = &self.0.place {
            group = match &source.name {
                Some(name) => {
                    // The renderer shows ASCII controls itself. The placeholder for the others is two bytes
                    // long, as they are, so the span stays valid.
                    let text = source
                        .text
                        .replace(|c: char| c.is_control() && !c.is_ascii(), "¤");
                    let [start, end] =
                        [span.start, span.end].map(|at| text.floor_char_boundary(at));
                    let mark = AnnotationKind::Primary.span(start..end);
                    group.element(Snippet::source(text).path(visible(name)).annotation(mark))
                }
                None => {
                    let level = Level::NOTE.with_name(text!(level_in).get(lang));
                    group.element(level.message(visible(&excerpt(&source.text))))
                }
            };
        }
        let help = Level::HELP.with_name(text!(level_help).get(lang));
        let hints = self.hints(lang).map(|hint| help.clone().message(hint));
        let own = renderer.render(&[group.elements(hints)]);
        let others = self.0.others.iter().map(|it| it.render(renderer, lang));
        Vec::from_iter([own].into_iter().chain(others)).join("\n")
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.to_string_in(Lang::En))
    }
}
