//! The pictures of a PDF, each stored once.

use std::sync::Arc;

use pdf_writer::{Filter, Finish, Pdf, Ref};

use super::pack::Packer;
use crate::page::Picture;

#[derive(Default)]
pub struct Pictures(Vec<Arc<Picture>>);

impl Pictures {
    pub fn name(&mut self, picture: &Arc<Picture>) -> String {
        let index = self.0.iter().position(|known| Arc::ptr_eq(known, picture)).unwrap_or_else(|| {
            self.0.push(picture.clone());
            self.0.len() - 1
        });
        Self::name_at(index)
    }

    fn name_at(index: usize) -> String {
        format!("P{index}")
    }

    /// Writes each picture, and gives its name and its object.
    pub fn write(&self, pdf: &mut Pdf, next: &mut Ref, packer: &mut Packer) -> Vec<(String, Ref)> {
        self.0
            .iter()
            .enumerate()
            .map(|(index, picture)| (Self::name_at(index), write(picture, pdf, next, packer)))
            .collect()
    }
}

fn write(picture: &Picture, pdf: &mut Pdf, next: &mut Ref, packer: &mut Packer) -> Ref {
    let mut channels = |range: std::ops::Range<usize>| {
        packer.finish(picture.pixels.pixels().flat_map(|pixel| &pixel.0[range.clone()]).copied().collect())
    };
    let mut image = |bytes: &[u8], filter: Option<Filter>, is_grey: bool, mask: Option<Ref>| {
        let id = next.bump();
        let mut image = pdf.image_xobject(id, bytes);
        image.width(picture.pixels.width() as i32).height(picture.pixels.height() as i32).bits_per_component(8);
        if let Some(filter) = filter {
            image.filter(filter);
        }
        if is_grey {
            image.color_space().device_gray()
        } else {
            image.color_space().device_rgb()
        }
        if let Some(mask) = mask {
            image.s_mask(mask);
        }
        image.finish();
        id
    };
    if let Some(jpeg) = &picture.jpeg {
        return image(jpeg, Some(Filter::DctDecode), false, None);
    }
    let is_clear = picture.pixels.pixels().any(|pixel| pixel[3] < 255);
    let mask = is_clear.then(|| channels(3..4)).map(|alpha| image(&alpha.bytes, alpha.filter, true, None));
    let colors = channels(0..if picture.is_grey { 1 } else { 3 });
    image(&colors.bytes, colors.filter, picture.is_grey, mask)
}
