//! What a group of items is for.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Title,
    Subtitle,
    /// The name of one copy, or the placeholder that keeps room for that name.
    Variant,
    NameLine,
    Note,
    Credit,
    Legend,
    Key,
    Qr,
    Caption,
    /// The text of rules and instructions.
    Section,
    /// Code, or a diagram of characters, whose lines may be meant to touch.
    Preformatted,
    GridLines,
    /// The rims that separate words from a busy background.
    Halos,
    /// The lines through struck words, which are meant to touch them.
    Strikes,
    CellText,
    Addresses,
    SideLabels,
    /// A role that only names its group, in lower-case ASCII words joined by hyphens.
    Other(&'static str),
}

impl Role {
    /// What an SVG calls the group.
    pub fn name(self) -> &'static str {
        match self {
            Self::Title => "title",
            Self::Subtitle => "subtitle",
            Self::Variant => "variant",
            Self::NameLine => "name-line",
            Self::Note => "note",
            Self::Credit => "credit",
            Self::Legend => "legend",
            Self::Key => "key",
            Self::Qr => "qr",
            Self::Caption => "caption",
            Self::Section => "section",
            Self::Preformatted => "preformatted",
            Self::GridLines => "lines",
            Self::Strikes => "strikes",
            Self::Halos => "halos",
            Self::CellText => "text",
            Self::Addresses => "addresses",
            Self::SideLabels => "labels",
            Self::Other(name) => name,
        }
    }

    /// Whether the group's words name columns, rows or cells.
    pub fn is_label(self) -> bool {
        matches!(self, Self::Addresses | Self::SideLabels)
    }
}

impl From<&'static str> for Role {
    fn from(name: &'static str) -> Self {
        Self::Other(name)
    }
}
