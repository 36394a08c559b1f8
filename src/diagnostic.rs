//! Errors and warnings: what is wrong, where it was typed, and a way out, in both languages.

use std::{fmt, ops::Range, sync::Arc};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// The language of a sheet's wording or of a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lang {
    /// Russian.
    Ru,
    /// English.
    En,
}

impl Lang {
    /// The two-letter code: `ru` or `en`.
    pub fn code(self) -> &'static str {
        self.pick("en", "ru")
    }

    pub(crate) fn from_code(code: &str) -> Option<Self> {
        [Self::Ru, Self::En].into_iter().find(|lang| lang.code() == code)
    }

    pub(crate) fn pick<T>(self, en: T, ru: T) -> T {
        match self {
            Self::En => en,
            Self::Ru => ru,
        }
    }
}

/// One thought in English and in Russian.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Phrase {
    pub en: String,
    pub ru: String,
}

impl Phrase {
    pub fn get(&self, lang: Lang) -> &str {
        lang.pick(&self.en, &self.ru)
    }
}

/// Makes a [`Phrase`] from an English and a Russian format string.
macro_rules! say {
    ($en:literal, $ru:literal $(,)?) => {
        $crate::diagnostic::Phrase { en: format!($en), ru: format!($ru) }
    };
}
pub(crate) use say;

/// A text that was read: a file, a template, or one flag.
#[derive(Debug)]
pub(crate) struct Source {
    /// `None` for a flag.
    pub name: Option<String>,
    pub text: String,
}

/// Where a value was typed.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub source: Arc<Source>,
    pub span: Range<usize>,
}

#[derive(Clone, Debug)]
struct Details {
    is_warning: bool,
    message: Phrase,
    hints: Vec<Phrase>,
    key: Option<String>,
    place: Option<Place>,
}

/// An error or a warning about a sheet. It displays in English, with the line it is about.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Details>);

pub(crate) type Result<T> = std::result::Result<T, Diagnostic>;

impl Diagnostic {
    pub(crate) fn error(message: Phrase) -> Self {
        Self(Box::new(Details { is_warning: false, message, hints: Vec::new(), key: None, place: None }))
    }

    pub(crate) fn into_warning(mut self) -> Self {
        self.0.is_warning = true;
        self
    }

    pub(crate) fn hint(mut self, hint: impl Into<Option<Phrase>>) -> Self {
        self.0.hints.extend(hint.into());
        self
    }

    pub(crate) fn at(mut self, place: &Place) -> Self {
        self.0.place = Some(place.clone());
        self
    }

    pub(crate) fn about(mut self, key: &str) -> Self {
        self.0.key = Some(key.to_owned());
        self
    }

    /// What is wrong.
    pub fn message(&self, lang: Lang) -> &str {
        self.0.message.get(lang)
    }

    /// Ways out, best first.
    pub fn hints(&self, lang: Lang) -> impl Iterator<Item = &str> {
        self.0.hints.iter().map(move |hint| hint.get(lang))
    }

    /// The key of the sheet format that this is about, if there is one.
    pub fn key(&self) -> Option<&str> {
        self.0.key.as_deref()
    }

    /// The line of the sheet file that this is about, counted from 1.
    pub fn line(&self) -> Option<usize> {
        let Place { source, span } = self.0.place.as_ref().filter(|place| place.source.name.is_some())?;
        Some(source.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count() + 1)
    }

    pub(crate) fn render(&self, renderer: &Renderer) -> String {
        let level = if self.0.is_warning { Level::WARNING } else { Level::ERROR };
        let mut group = annotate_snippets::Group::with_title(level.primary_title(self.message(Lang::En)));
        if let Some(Place { source, span }) = &self.0.place {
            group = match &source.name {
                Some(name) => {
                    let mark = AnnotationKind::Primary.span(whole_characters(&source.text, span));
                    group.element(Snippet::source(&source.text).path(name).annotation(mark))
                }
                None => group.element(Level::NOTE.with_name("in").message(excerpt(&source.text))),
            };
        }
        renderer.render(&[group.elements(self.hints(Lang::En).map(|hint| Level::HELP.message(hint)))])
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.render(&Renderer::plain()))
    }
}

impl std::error::Error for Diagnostic {}

fn whole_characters(text: &str, span: &Range<usize>) -> Range<usize> {
    let boundary = |at: usize| (0..=at.min(text.len())).rev().find(|&at| text.is_char_boundary(at)).unwrap_or(0);
    boundary(span.start)..boundary(span.end)
}

/// A user's text cut to a length that a message can quote, without control characters.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 80;
    let shown = text.chars().take(LONGEST).map(|c| if c.is_control() { ' ' } else { c });
    shown.chain(text.chars().nth(LONGEST).map(|_| '…')).collect()
}

/// "Did you mean", if one of `known` is close to `typed`.
pub(crate) fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<Phrase> {
    let typed = excerpt(typed).to_lowercase();
    let likeness =
        |name: &str| strsim::jaro_winkler(&typed, name) + strsim::normalized_damerau_levenshtein(&typed, name);
    let (score, name) =
        known.into_iter().map(|name| (likeness(name), name)).reduce(|a, b| if b.0 > a.0 { b } else { a })?;
    (score > 1.15).then(|| say!("did you mean `{name}`?", "возможно, имелось в виду «{name}»?"))
}
