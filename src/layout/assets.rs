//! The fonts and pictures that a sheet names, fetched through the caller and decoded.

use std::{cell::RefCell, collections::BTreeMap, path::PathBuf, sync::Arc};

use crate::{
    content::{File, page_setup::PageSetup},
    diagnostic::{Diagnostic, Origin, Result, os_error},
    env::Env,
    geom::Size,
    i18n::say,
    limits,
    page::{Decoding, Picture, PictureError},
    text::{Font, Weight},
};

/// The decoded pictures, by path and by the bits of their strength. One in a text has no strength.
#[derive(Default)]
pub struct Pictures(RefCell<BTreeMap<(PathBuf, Option<u64>), Loaded>>);

struct Loaded {
    picture: Arc<Picture>,
    origin: Origin,
    /// The most pixels that were kept, if it is a picture of a text.
    room: Option<Size>,
}

/// What [`Pictures`] keeps a picture under.
fn key(file: &File, decoding: Decoding) -> (PathBuf, Option<u64>) {
    let strength = decoding
        .page
        .is_none()
        .then_some(decoding.strength.to_bits());
    (file.path.clone(), strength)
}

impl Pictures {
    /// Whether `file` is loaded with all the pixels that `decoding` keeps. A text may show it again, larger.
    fn has(&self, file: &File, decoding: Decoding) -> bool {
        let is_enough = |loaded: &Loaded| match loaded.room.zip(decoding.page) {
            Some((room, wanted)) => wanted.fits(room),
            None => true,
        };
        self.0
            .borrow()
            .get(&key(file, decoding))
            .is_some_and(is_enough)
    }

    /// `decoding.max_pixels` is for all pictures together.
    pub fn load(&self, file: &File, mut decoding: Decoding, env: Env<'_>) -> Result<()> {
        let decode = env.readers()?.picture;
        if self.has(file, decoding) {
            return Ok(());
        }
        let kept: u64 = self
            .0
            .borrow()
            .values()
            .map(|it| it.picture.kept_pixels())
            .sum();
        let room = decoding.max_pixels.saturating_sub(kept);
        // A picture in a text is made smaller at once, so only what is left of it counts.
        if decoding.page.is_none() {
            decoding.max_pixels = room;
        }
        let picture =
            decode(&read(file, env)?, decoding).map_err(|error| picture_error(file, error))?;
        if picture.kept_pixels() > room {
            let (width, height) = picture.dimensions;
            return Err(picture_error(
                file,
                PictureError::TooLarge { width, height },
            ));
        }
        self.insert(file, decoding, picture);
        Ok(())
    }

    fn insert(&self, file: &File, decoding: Decoding, picture: Picture) {
        let loaded = Loaded {
            picture: Arc::new(picture),
            origin: file.origin.clone(),
            room: decoding.page,
        };
        self.0.borrow_mut().insert(key(file, decoding), loaded);
    }

    fn find(&self, file: &File, strength: Option<u64>) -> Option<Arc<Picture>> {
        let key = (file.path.clone(), strength);
        Some(self.0.borrow().get(&key)?.picture.clone())
    }

    /// Loads the JPEGs among the `files` of a text two at a time, since each takes up to half a second. Any fault
    /// is left for [`Self::load`] to tell.
    pub fn load_photographs(&self, files: &[(&File, Decoding)], env: Env<'_>) {
        const JPEG_START: [u8; 2] = [0xff, 0xd8];
        // A browser's WebAssembly has no threads.
        let (Ok(readers), false) = (env.readers(), cfg!(target_family = "wasm")) else {
            return;
        };
        let new = files
            .iter()
            .filter(|(file, _)| self.in_text(file).is_none());
        let new = BTreeMap::from_iter(new.map(|&it| (&it.0.path, it)));
        for pair in Vec::from_iter(new.into_values()).chunks_exact(2) {
            let bytes = [0, 1].map(|at| {
                read(pair[at].0, env)
                    .ok()
                    .filter(|it| it.starts_with(&JPEG_START))
            });
            let decode = |at: usize| (readers.picture)(bytes[at].as_ref()?, pair[at].1).ok();
            let pictures = std::thread::scope(|scope| {
                let second = std::thread::Builder::new().spawn_scoped(scope, || decode(1));
                [decode(0), second.ok().and_then(|it| it.join().ok()?)]
            });
            for (&(file, decoding), picture) in pair.iter().zip(pictures) {
                if let Some(picture) = picture {
                    self.insert(file, decoding, picture);
                }
            }
        }
    }

    pub fn in_text(&self, file: &File) -> Option<Arc<Picture>> {
        self.find(file, None)
    }

    pub fn is_empty(&self) -> bool {
        self.0.borrow().is_empty()
    }

    pub fn get(&self, file: &File, strength: f64) -> Option<Arc<Picture>> {
        self.find(file, Some(strength.to_bits()))
    }

    pub fn warnings(&self) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        for (
            (path, _),
            Loaded {
                picture, origin, ..
            },
        ) in self.0.borrow().iter()
        {
            if picture.has_own_profile {
                let error = origin.error(say!(own_color_profile, name = path.display()));
                warnings.push(error.hint(say!(own_color_profile_hint)).into_warning());
            }
        }
        warnings
    }
}

fn read(file: &File, env: Env<'_>) -> Result<Vec<u8>> {
    if let Some(contents) = &file.contents {
        return Ok(contents.to_vec());
    }
    let name = file.path.display();
    let max = limits::ASSET_BYTES >> 20;
    match (env.load)(&file.path) {
        Ok(bytes) if bytes.len() <= limits::ASSET_BYTES => Ok(bytes),
        Ok(_) => Err(file.origin.error(say!(file_too_large, name, max))),
        Err(cause) => {
            let error = file
                .origin
                .error(say!(cannot_read, name, cause = os_error(&cause)));
            let error = error.hint(file.path.has_root().then(|| say!(rooted_path_hint)));
            Err(error.remedy(say!(drop_file_hint), &[(file.origin.key, "")]))
        }
    }
}

/// The user's fonts, in the order of [`Weight::OF_FAMILY`]. With no bold font given, the regular file serves for
/// bold too, and is set to that weight if it is a variable font.
pub fn fonts(setup: &PageSetup, env: Env<'_>) -> Result<[Option<Font>; 4]> {
    let font = |file: &File, weight: Weight| {
        let bad = || {
            file.origin
                .error(say!(bad_font, name = file.path.display()))
                .hint(say!(bad_font_hint))
        };
        Font::parse(Arc::new(read(file, env)?.into()), weight).ok_or_else(bad)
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
    let max = limits::PICTURE_PIXELS / 1_000_000;
    file.origin.error(match error {
        PictureError::Unreadable(cause) => say!(bad_picture, name, cause),
        PictureError::NotDrawn(element) => say!(art_not_drawn, name, element),
        PictureError::TooDetailed => say!(art_too_detailed, name, max = limits::ART_POINTS),
        PictureError::CutShort => say!(picture_cut_short, name),
        PictureError::TooLarge { width, height } => {
            say!(picture_too_large, name, width, height, max)
        }
    })
}
