//! The environment of the library and the command line, with every reader and every font.

use crate::{
    Sheet,
    env::{Env, Load, Readers},
    import::{class_list, markdown, tile_table},
    page::svg_art,
    render::png,
    text::{Font, bundled_fallback},
};

impl Readers {
    pub const ALL: Self = Self {
        picture: svg_art::any_picture,
        class_list: class_list::read,
        tile_table: tile_table::read,
        markdown: markdown::read,
        sheet: |name, bytes, keys| Sheet::from_file(name, bytes)?.imported_with(keys),
        font: Font::usual,
        download: super::downloads::block,
        raster: png::picture,
    };
}

impl<'a> Env<'a> {
    pub fn new(load: Load<'a>) -> Self {
        Self {
            load,
            readers: Some(&Readers::ALL),
            fallback_fonts: &bundled_fallback,
            ..Env::BARE
        }
    }
}
