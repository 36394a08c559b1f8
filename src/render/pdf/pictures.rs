//! A picture as an image XObject.

use std::ops::Range;

use printpdf::{DictItem, ExternalStream, RawImage, RawImageData, RawImageFormat, XObject};

use super::{
    compress::Compressor,
    resources::{dictionary, external},
};
use crate::page::Picture;

/// printpdf holds several uncompressed copies of a picture, so one with more pixels is compressed first.
const MAX_PLAIN: usize = 4_000_000;

pub fn object(picture: &Picture) -> XObject {
    let width = picture.dimensions.0 as usize;
    let height = picture.dimensions.1 as usize;
    let about = |channels: usize| {
        let space = if channels == 1 {
            "DeviceGray"
        } else {
            "DeviceRGB"
        };
        let mut dict = dictionary("Image");
        dict.insert("Width".into(), DictItem::Int(width as i64));
        dict.insert("Height".into(), DictItem::Int(height as i64));
        dict.insert("BitsPerComponent".into(), DictItem::Int(8));
        dict.insert("ColorSpace".into(), DictItem::Name(space.into()));
        dict
    };
    let color_channels = if picture.is_grey { 1 } else { 3 };
    if picture.jpeg.is_some() {
        let mut dict = about(color_channels);
        dict.insert("Filter".into(), DictItem::Name("DCTDecode".into()));
        // `finish` fills in the content, since printpdf would hold one more copy.
        return external(ExternalStream {
            dict,
            ..ExternalStream::default()
        });
    }
    let pixels = picture.pixels();
    let is_transparent = !picture.is_opaque();
    if width * height <= MAX_PLAIN {
        let (data_format, channels): (_, &[usize]) = match (picture.is_grey, is_transparent) {
            (true, false) => (RawImageFormat::R8, &[0]),
            (true, true) => (RawImageFormat::RG8, &[0, 3]),
            (false, false) => (RawImageFormat::RGB8, &[0, 1, 2]),
            (false, true) => (RawImageFormat::RGBA8, &[0, 1, 2, 3]),
        };
        let levels = pixels
            .pixels()
            .flat_map(|pixel| channels.iter().map(|&channel| pixel[channel]));
        return XObject::Image(RawImage {
            pixels: RawImageData::U8(levels.collect()),
            width,
            height,
            data_format,
            tag: Vec::new(),
        });
    }
    let packed = |channels: Range<usize>| {
        let mut compressor = Compressor::default();
        pixels.pixels().for_each(|pixel| {
            compressor
                .plain()
                .extend_from_slice(&pixel.0[channels.clone()])
        });
        compressor.finish(about(channels.len()))
    };
    let mut stream = packed(0..color_channels);
    if is_transparent {
        let mask = DictItem::Stream {
            stream: packed(3..4),
        };
        stream.dict.insert("SMask".into(), mask);
    }
    external(stream)
}
