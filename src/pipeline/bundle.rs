//! A resolved sheet as a text and files that others can open in the sheet maker. The bundle holds only
//! what the pages show, under file names that reveal nothing of the author's folders.

use std::{collections::VecDeque, path::PathBuf};

use super::{downloads, includes::Includes, resolve::resolve, shared};
use crate::{
    Template, compose,
    config::{
        Value,
        keys::{PageKeys, SectionKeys, Table},
        spec::{FieldSpec, Spec},
    },
    content::View,
    diagnostic::{Result, Sink},
    env::Env,
    i18n::Lang,
    import::markdown,
};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// A picture or a font.
    Asset,
    /// Markdown and figures are written once for each language, since a figure depends on it.
    Markdown(Lang),
    Figure(Lang),
}

/// The files of all editions of one sheet.
#[derive(Default)]
pub struct Bundle {
    /// A file's position here is the N of its name `file-N`. Saved links rely on those numbers.
    named: Vec<(PathBuf, Kind)>,
    /// The files that have a shared name, and are yet to be read.
    waiting: VecDeque<(String, Value, Kind)>,
    /// Each file's name and contents.
    pub files: Vec<(String, Vec<u8>)>,
    /// A board has a picture under it and hidden cells. The picture would reveal them, so it cannot be shared.
    pub has_hidden_picture: bool,
}

impl Bundle {
    /// Adds the files of `spec`, and gives its text.
    pub fn add(&mut self, spec: &Spec, env: Env<'_>) -> Result<String> {
        let ignored = Sink::default();
        let mut includes = Includes::new(env, &ignored, None);
        let text = self.text(spec, env)?;
        while let Some((name, file, kind)) = self.waiting.pop_front() {
            // The pages were made, so a file that cannot be read is one that they do not use.
            if let Ok(bytes) = self.contents(&file, kind, &spec.table, &mut includes) {
                self.files.push((name, bytes));
            }
        }
        Ok(text)
    }

    fn contents(
        &mut self,
        file: &Value,
        kind: Kind,
        document: &Table,
        includes: &mut Includes<'_>,
    ) -> Result<Vec<u8>> {
        let env = includes.env;
        let text = match kind {
            Kind::Asset => return Ok(env.read(file)?.1),
            Kind::Markdown(lang) => markdown::printed(file, &env.read(file)?.1, &mut |image| {
                Ok(match Template::find(&image.text) {
                    Ok(template) => template.name().to_owned(),
                    Err(_) if markdown::is_download(&image.text) => {
                        let image = markdown::Image {
                            file: image.clone(),
                            caption: None,
                            size: None,
                        };
                        let env = Env {
                            shows_downloads: false,
                            ..env
                        };
                        format!(
                            "<qr:{}>",
                            downloads::block(&image, document, env)?.code.link
                        )
                    }
                    Err(_) if markdown::is_picture(image) => self.name(image, Kind::Asset),
                    Err(_) => self.name(image, Kind::Figure(lang)),
                })
            })?,
            Kind::Figure(_) => {
                let table = includes.figure(file, document)?;
                // A figure shows no rules.
                let mut entries = table.entries().to_vec();
                entries.retain(|entry| entry.key != PageKeys::section);
                self.text(&resolve(table.with_entries(entries), env)?, env)?
            }
        };
        Ok(text.into_bytes())
    }

    fn text(&mut self, spec: &Spec, env: Env<'_>) -> Result<String> {
        let is_for_players = spec.view() == View::Players;
        let hides_picture =
            |board: &FieldSpec| board.underlay.is_some() && compose::hides_cells(board);
        self.has_hidden_picture |= is_for_players && spec.boards().any(hides_picture);
        shared::text(spec, env, &mut |file| {
            let is_markdown = file.origin.key == SectionKeys::markdown;
            self.name(
                file,
                if is_markdown {
                    Kind::Markdown(spec.lang)
                } else {
                    Kind::Asset
                },
            )
        })
    }

    /// The name under which `file` is shared.
    fn name(&mut self, file: &Value, kind: Kind) -> String {
        let key = (file.path(), kind);
        let known = self.named.iter().position(|it| *it == key);
        let mut extension = key
            .0
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        extension.retain(|c| c.is_ascii_alphanumeric());
        if matches!(kind, Kind::Figure(_)) {
            extension = "toml".to_owned();
        }
        let name = format!("file-{}.{extension}", known.unwrap_or(self.named.len()) + 1);
        if known.is_none() {
            self.named.push(key);
            self.waiting.push_back((name.clone(), file.clone(), kind));
        }
        name
    }
}
