//! A user's PNG or JPEG, decoded and turned upright.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage, codecs::jpeg::JpegEncoder};

use crate::geom::{Color, Size};

#[derive(Debug)]
pub enum PictureError {
    Unreadable(String),
    TooLarge { width: u32, height: u32 },
}

impl From<image::ImageError> for PictureError {
    fn from(error: image::ImageError) -> Self {
        Self::Unreadable(error.to_string())
    }
}

#[derive(Debug, PartialEq)]
pub struct Picture {
    pub pixels: RgbaImage,
    pub is_grey: bool,
    /// The same pixels as an RGB JPEG without metadata, if the source was a JPEG: a photograph is ten times
    /// smaller so, and where it was taken stays private.
    pub jpeg: Option<Vec<u8>>,
}

impl Picture {
    /// Decodes at most `most_pixels`, and fades the picture to `strength` (0 to 1).
    pub fn decode(bytes: &[u8], most_pixels: u64, strength: f64, grey: bool) -> Result<Self, PictureError> {
        let format = image::guess_format(bytes)?;
        let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder()?;
        let (width, height) = decoder.dimensions();
        if u64::from(width) * u64::from(height) > most_pixels {
            return Err(PictureError::TooLarge { width, height });
        }
        let orientation = decoder.orientation()?;
        let mut image = DynamicImage::from_decoder(decoder)?;
        image.apply_orientation(orientation);
        let mut pixels = image.into_rgba8();
        let mut is_grey = true;
        for pixel in pixels.pixels_mut() {
            let mut color = Color([pixel[0], pixel[1], pixel[2]]);
            if grey {
                color = Color::grey(color.luma());
            }
            if strength < 1.0 {
                color = color.faded(strength);
            }
            is_grey &= color.is_grey();
            pixel.0[..3].copy_from_slice(&color.0);
        }
        let mut jpeg = None;
        if format == ImageFormat::Jpeg {
            JpegEncoder::new_with_quality(jpeg.insert(Vec::new()), 92).encode_image(&pixels)?;
        }
        Ok(Self { pixels, is_grey, jpeg })
    }

    /// In pixels.
    pub fn size(&self) -> Size {
        Size::new(f64::from(self.pixels.width()), f64::from(self.pixels.height()))
    }
}
