//! The fonts and pictures that a sheet names, fetched through the caller and decoded.

use std::{
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use crate::{
    diagnostic::{Result, say},
    limits,
    page::{Picture, PictureError},
    spec::{Spec, Typed},
    text::Font,
};

/// Gives a file's bytes. The library itself opens no file.
pub type Loader<'a> = &'a dyn Fn(&Path) -> io::Result<Vec<u8>>;

pub struct Assets {
    pub regular: Font,
    pub bold: Font,
    /// By path and strength.
    pictures: Vec<((PathBuf, f64), Arc<Picture>)>,
}

impl Assets {
    pub fn load(spec: &Spec, load: Loader<'_>) -> Result<Self> {
        let font = |file: &Option<Typed>| file.as_ref().map(|file| font(file, load)).transpose();
        let own = font(&spec.wording.font)?;
        let bold = font(&spec.wording.font_bold)?.or(own.clone()).unwrap_or_else(Font::bold);
        let mut assets = Self { regular: own.unwrap_or_else(Font::regular), bold, pictures: Vec::new() };

        let diagrams = spec.sections.iter().flat_map(|section| &section.diagrams).map(|diagram| &diagram.field);
        let under_grids = spec.fields.iter().chain(diagrams).filter_map(|field| field.picture.clone());
        let mut pixels_left = limits::PICTURE_PIXELS;
        for (file, strength) in under_grids.chain(spec.wording.logo.clone().map(|logo| (logo, 1.0))) {
            if assets.picture(&file, strength).is_none() {
                let picture = Picture::decode(&read(&file, load)?, pixels_left, strength, spec.printing.mono);
                let picture = picture.map_err(|error| picture_error(&file, &error))?;
                pixels_left -= (picture.size().w * picture.size().h) as u64;
                assets.pictures.push(((file.path(), strength), Arc::new(picture)));
            }
        }
        Ok(assets)
    }

    pub fn picture(&self, file: &Typed, strength: f64) -> Option<Arc<Picture>> {
        let wanted = (file.path(), strength);
        self.pictures.iter().find(|(key, _)| *key == wanted).map(|(_, picture)| picture.clone())
    }
}

fn read(file: &Typed, load: Loader<'_>) -> Result<Vec<u8>> {
    let (path, most) = (file.path(), limits::ASSET_BYTES >> 20);
    let (name, shown) = (path.display(), file.shown());
    match load(&path) {
        Ok(bytes) if bytes.len() <= limits::ASSET_BYTES => Ok(bytes),
        Ok(_) => Err(file.error(say!("{name} is larger than the limit of {most} MB", "файл {shown} больше {most} МБ"))),
        Err(cause) => Err(file.error(say!("cannot read {name}: {cause}", "не удалось прочитать файл {shown}"))),
    }
}

fn font(file: &Typed, load: Loader<'_>) -> Result<Font> {
    Font::parse(read(file, load)?.into()).ok_or_else(|| {
        let name = file.shown();
        file.error(say!("{name} is not a font that hexsheet can read", "{name} — не шрифт или шрифт повреждён")).hint(
            say!("use a TrueType (.ttf) or OpenType (.otf) file", "нужен файл TrueType (.ttf) или OpenType (.otf)"),
        )
    })
}

fn picture_error(file: &Typed, error: &PictureError) -> crate::Diagnostic {
    let (name, most) = (file.shown(), limits::PICTURE_PIXELS / 1_000_000);
    file.error(match error {
        PictureError::Unreadable(cause) => {
            say!("{name} is not a readable PNG or JPEG: {cause}", "{name} не читается как PNG или JPEG")
        }
        PictureError::TooLarge { width, height } => say!(
            "{name} has {width} × {height} pixels, past the limit of {most} million for a sheet's pictures",
            "в {name} {width} × {height} точек, а предел для картинок листа — {most} млн"
        ),
    })
}
