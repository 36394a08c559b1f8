//! The fonts and pictures that a sheet names, fetched through the caller and decoded.

use std::{
    collections::BTreeMap,
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use crate::{
    book::{File, page_setup::PageSetup},
    diagnostic::{Diagnostic, Origin, Result, os_error},
    limits,
    page::{Picture, PictureError},
    text::{Fallback, Font, Weight},
    wording::say,
};

/// The library itself opens no file.
#[derive(Clone, Copy)]
pub struct Files<'a> {
    pub load: &'a dyn Fn(&Path) -> io::Result<Vec<u8>>,
    pub fallback: Fallback<'a>,
}

/// By path and strength.
#[derive(Default)]
pub struct Pictures {
    loaded: BTreeMap<(PathBuf, u64), (Arc<Picture>, Origin)>,
    pixels: u64,
}

impl Pictures {
    pub fn load(
        &mut self,
        file: &File,
        strength: f64,
        is_grey: bool,
        files: Files<'_>,
    ) -> Result<()> {
        if cfg!(engine = "preview") {
            return Err(Diagnostic::error(say!(needs_full_engine)));
        }
        if self.get(file, strength).is_none() {
            let picture = Picture::decode(
                &read(file, files)?,
                limits::PICTURE_PIXELS - self.pixels,
                strength,
                is_grey,
            );
            let picture = picture.map_err(|error| picture_error(file, error))?;
            self.pixels += (picture.size().w * picture.size().h) as u64;
            self.loaded.insert(
                (file.path.clone(), strength.to_bits()),
                (Arc::new(picture), file.origin.clone()),
            );
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.loaded.is_empty()
    }

    pub fn get(&self, file: &File, strength: f64) -> Option<Arc<Picture>> {
        self.loaded
            .get(&(file.path.clone(), strength.to_bits()))
            .map(|(picture, _)| picture.clone())
    }

    pub fn warnings(&self) -> impl Iterator<Item = Diagnostic> {
        self.loaded
            .iter()
            .filter(|(_, (picture, _))| picture.has_own_profile)
            .map(|((path, _), (_, origin))| {
                let message = say!(own_color_profile, name = path.display());
                origin
                    .error(message)
                    .hint(say!(own_color_profile_hint))
                    .into_warning()
            })
    }
}

fn read(file: &File, files: Files<'_>) -> Result<Vec<u8>> {
    let name = file.path.display();
    let most = limits::ASSET_BYTES >> 20;
    match (files.load)(&file.path) {
        Ok(bytes) if bytes.len() <= limits::ASSET_BYTES => Ok(bytes),
        Ok(_) => Err(file.origin.error(say!(file_too_large, name, most))),
        Err(cause) => {
            let error = file
                .origin
                .error(say!(cannot_read, name, cause = os_error(&cause)));
            Err(error.remedy(say!(drop_file_hint), &[(file.origin.key, "")]))
        }
    }
}

/// The user's fonts, in the order of [`Weight::ALL`]. One file serves as the bold one too, and a
/// variable one is then set to each weight.
pub fn fonts(setup: &PageSetup, files: Files<'_>) -> Result<[Option<Font>; 4]> {
    let font = |file: &File, weight: Weight| {
        let bad = || {
            file.origin
                .error(say!(bad_font, name = file.path.display()))
                .hint(say!(bad_font_hint))
        };
        Font::parse(Arc::new(read(file, files)?.into()), weight).ok_or_else(bad)
    };
    let load = |file: &Option<File>, weight: Weight| {
        file.as_ref().map(|file| font(file, weight)).transpose()
    };
    let bolder = |font: &Option<Font>| match font.as_ref()?.varied_weight() {
        Some(_) => Font::parse(font.as_ref()?.data().clone(), Weight::Bold),
        None => font.clone(),
    };
    let regular = load(&setup.font, Weight::Regular)?;
    let bold = load(&setup.bold_font, Weight::Bold)?.or_else(|| bolder(&regular));
    let italic = load(&setup.italic_font, Weight::Italic)?;
    let bold_italic = bolder(&italic);
    Ok([regular, bold, italic, bold_italic])
}

/// A warning for each of the user's `fonts` whose licence forbids embedding.
pub fn licence_warnings(setup: &PageSetup, fonts: &[Option<Font>; 4]) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for (file, font) in setup.fonts().into_iter().zip(fonts) {
        if let (Some(file), Some(font)) = (file, font)
            && !font.may_be_embedded()
        {
            let error = file
                .origin
                .error(say!(font_forbids_embedding, name = file.path.display()));
            warnings.push(error.hint(say!(font_forbids_embedding_hint)).into_warning());
        }
    }
    warnings
}

fn picture_error(file: &File, error: PictureError) -> Diagnostic {
    let name = file.path.display();
    let most = limits::PICTURE_PIXELS / 1_000_000;
    file.origin.error(match error {
        PictureError::Unreadable(cause) => say!(bad_picture, name, cause),
        PictureError::CutShort => say!(picture_cut_short, name),
        PictureError::TooLarge { width, height } => {
            say!(picture_too_large, name, width, height, most)
        }
    })
}
