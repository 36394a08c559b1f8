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
        let space = DictItem::Name(
            if channels == 1 {
                "DeviceGray"
            } else {
                "DeviceRGB"
            }
            .into(),
        );
        let numbers = [
            ("Width", width),
            ("Height", height),
            ("BitsPerComponent", 8),
        ];
        let numbers = numbers.map(|(key, number)| (key.to_owned(), DictItem::Int(number as i64)));
        dictionary("Image")
            .into_iter()
            .chain(numbers)
            .chain([("ColorSpace".to_owned(), space)])
            .collect()
    };
    let color_channels = if picture.is_grey { 1 } else { 3 };
    if picture.jpeg.is_some() {
        let mut stream = ExternalStream {
            dict: about(color_channels),
            // `finish` fills it in, since printpdf would hold one more copy.
            content: Vec::new(),
            compress: false,
        };
        stream
            .dict
            .insert("Filter".into(), DictItem::Name("DCTDecode".into()));
        return external(stream);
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
    stream.dict.extend(is_transparent.then(|| {
        (
            "SMask".into(),
            DictItem::Stream {
                stream: packed(3..4),
            },
        )
    }));
    external(stream)
}
