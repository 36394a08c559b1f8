//! A user's picture: a PNG or a JPEG, decoded and turned upright, or the shapes of an SVG.

use std::{borrow::Cow, io::Cursor, sync::Arc};

use image::{
    ColorType, GrayImage, ImageDecoder, ImageFormat, Limits, Luma, RgbaImage,
    codecs::{
        jpeg::{JpegDecoder, JpegEncoder},
        png::PngDecoder,
    },
    metadata::Orientation,
};

use super::Item;
use crate::geom::{Color, Path, Point, Rect, Size};

/// High enough that encoding a photograph a second time does not show.
const JPEG_QUALITY: u8 = 92;
/// A photograph that has been reduced to its page has pixels too small to show the loss, and a book may have hundreds.
const REDUCED_JPEG_QUALITY: u8 = 80;

#[derive(Debug)]
pub enum PictureError {
    Unreadable(String),
    CutShort,
    /// An SVG has an element of this name, which a page cannot show.
    NotDrawn(&'static str),
    /// An SVG has too many points.
    TooDetailed,
    TooLarge {
        width: u32,
        height: u32,
    },
}

impl From<image::ImageError> for PictureError {
    fn from(error: image::ImageError) -> Self {
        Self::Unreadable(error.to_string())
    }
}

#[derive(Debug, Default, PartialEq)]
pub struct Picture {
    /// `None` for a photograph in a text. A book may have hundreds, so those are kept only as JPEG.
    pixels: Option<RgbaImage>,
    decoder: Option<Decoder>,
    pub dimensions: (u32, u32),
    pub is_grey: bool,
    /// The pixels re-encoded as a JPEG, if the source was one. That keeps a photograph ten times smaller, and
    /// drops metadata such as its location. A grey picture has one channel, so a press uses black ink alone.
    pub jpeg: Option<Vec<u8>>,
    /// The file has a colour profile other than sRGB, which was not applied.
    pub has_own_profile: bool,
    /// For an SVG, which has no pixels: its filled shapes, on a square of side 1.
    shapes: Option<Vec<(Path, Color)>>,
}

/// Gives back the pixels of a picture's own JPEG. The picture carries it, so that the sheet maker's preview engine,
/// which reads no picture, is linked without a JPEG decoder.
#[derive(Debug)]
struct Decoder(fn(&[u8]) -> Option<RgbaImage>);

impl PartialEq for Decoder {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// How a picture is to be read.
#[derive(Clone, Copy)]
pub struct Decoding {
    /// A picture with more is refused.
    pub max_pixels: u64,
    /// Fades the picture, from 0 to 1.
    pub strength: f64,
    pub is_grey: bool,
    /// For a picture in a text: the most pixels across and down that its page can print.
    pub page: Option<Size>,
}

impl Decoding {
    pub fn plain(max_pixels: u64) -> Self {
        Self {
            max_pixels,
            strength: 1.0,
            is_grey: false,
            page: None,
        }
    }
}

impl Picture {
    pub fn of(pixels: RgbaImage, is_grey: bool) -> Self {
        Self {
            dimensions: pixels.dimensions(),
            pixels: Some(pixels),
            is_grey,
            ..Self::default()
        }
    }

    /// Vector art that lies in `whole`, which is measured in the pixels of a web page.
    pub fn of_shapes(shapes: Vec<(Path, Color)>, whole: Rect, decoding: Decoding) -> Self {
        /// The longer side counts as at least this many pixels, so that the whole numbers keep its shape.
        const MIN_SIDE: f64 = 1024.0;
        let size = whole.size();
        let on_square =
            |at: Point| Point::new((at.x - whole.left) / size.w, (at.y - whole.top) / size.h);
        let shapes = shapes.into_iter().map(|(path, color)| {
            let grey = Color::grey(color.luma());
            let printed = if decoding.is_grey { grey } else { color };
            (path.mapped(on_square), printed.with_alpha(color.0[3]))
        });
        let shapes = Vec::from_iter(shapes);
        let scale = (MIN_SIDE / size.w.max(size.h)).max(1.0);
        let pixels = |length: f64| (length * scale).round().max(1.0) as u32;
        Self {
            dimensions: (pixels(size.w), pixels(size.h)),
            is_grey: shapes.iter().all(|(_, color)| color.is_grey()),
            shapes: Some(shapes),
            ..Self::default()
        }
    }

    pub fn is_vector(&self) -> bool {
        self.shapes.is_some()
    }

    /// What shows `picture` stretched over `rect`. Vector art never goes into an [`Item::Picture`].
    pub fn items(picture: &Arc<Self>, rect: Rect) -> Vec<Item> {
        Self::items_in_ink(picture, rect, Color::BLACK, Color::BLACK)
    }

    /// Like [`Self::items`], but vector art that is all black takes the colour `ink`, as a symbol does. So
    /// does art that has only the colour of its `ground`, and would not show.
    pub fn items_in_ink(picture: &Arc<Self>, rect: Rect, ink: Color, ground: Color) -> Vec<Item> {
        let Some(shapes) = &picture.shapes else {
            return vec![Item::Picture(picture.clone(), rect, None)];
        };
        let is_black = shapes
            .iter()
            .all(|(_, it)| it.is_opaque() && it.is_grey() && it.luma() < 52);
        let is_unseen = shapes.iter().all(|(_, it)| it.rgb() == ground.rgb());
        let place =
            |at: Point| rect.corner() + Point::new(at.x * rect.size().w, at.y * rect.size().h);
        let item = |(path, color): &(Path, Color)| {
            Item::Fill(
                path.clone().mapped(place),
                if is_black || is_unseen { ink } else { *color },
            )
        };
        shapes.iter().map(item).collect()
    }

    pub fn decode(bytes: &[u8], decoding: Decoding) -> Result<Self, PictureError> {
        let max_pixels = decoding.max_pixels;
        let format = image::guess_format(bytes)?;
        let (mut pixels, has_own_profile) = match format {
            ImageFormat::Jpeg if !has_its_end(bytes) => return Err(PictureError::CutShort),
            ImageFormat::Jpeg => upright(JpegDecoder::new(Cursor::new(bytes))?, max_pixels)?,
            ImageFormat::Png => upright(
                PngDecoder::with_limits(Cursor::new(bytes), Limits::default())?,
                max_pixels,
            )?,
            other => return Err(PictureError::Unreadable(format!("{other:?}"))),
        };
        let size = Size::new(pixels.width().into(), pixels.height().into());
        let mut quality = JPEG_QUALITY;
        if let Some(page) = decoding.page.filter(|&page| !size.fits(page)) {
            quality = REDUCED_JPEG_QUALITY;
            let Size { w, h } = size.scaled_into(page);
            pixels = image::imageops::thumbnail(&pixels, w.ceil() as u32, h.ceil() as u32);
        }
        let mut is_grey = true;
        for pixel in pixels.pixels_mut() {
            let mut color = Color(pixel.0);
            if decoding.is_grey {
                color = Color::grey(color.luma());
            }
            if decoding.strength < 1.0 {
                color = color.faded(decoding.strength);
            }
            is_grey &= color.is_grey();
            pixel.0[..3].copy_from_slice(&color.rgb());
        }
        let jpeg = match format {
            ImageFormat::Jpeg => Some(as_jpeg(&pixels, is_grey, quality)?),
            _ => None,
        };
        Ok(Self {
            dimensions: pixels.dimensions(),
            pixels: (decoding.page.is_none() || jpeg.is_none()).then_some(pixels),
            decoder: Some(Decoder(|jpeg| {
                let decoder = JpegDecoder::new(Cursor::new(jpeg)).ok()?;
                Some(upright(decoder, u64::MAX).ok()?.0)
            })),
            is_grey,
            jpeg,
            has_own_profile,
            shapes: None,
        })
    }

    pub fn pixels(&self) -> Cow<'_, RgbaImage> {
        let decoded = || self.decoder.as_ref()?.0(self.jpeg.as_deref()?).map(Cow::Owned);
        let kept = self.pixels.as_ref().map(Cow::Borrowed);
        kept.or_else(decoded).expect("a JPEG that we wrote")
    }

    /// How many pixels it holds in memory.
    pub fn kept_pixels(&self) -> u64 {
        self.pixels.as_ref().map_or(0, |it| it.len() as u64 / 4)
    }

    /// A copy, stretched over `rect`, that is white wherever a point is not `is_kept`. A clip path would only
    /// hide those pixels, and leave them in the file.
    pub fn only_where(&self, rect: Rect, is_kept: impl Fn(Point) -> bool) -> Self {
        let step = Point::new(rect.size().w / self.size().w, rect.size().h / self.size().h);
        let mut pixels = self.pixels().into_owned();
        for (x, y, pixel) in pixels.enumerate_pixels_mut() {
            let middle = Point::new((f64::from(x) + 0.5) * step.x, (f64::from(y) + 0.5) * step.y);
            if !is_kept(rect.corner() + middle) {
                pixel.0 = Color::WHITE.0;
            }
        }
        let is_grey = pixels.pixels().all(|pixel| Color(pixel.0).is_grey());
        let is_photograph = self.jpeg.is_some();
        Self {
            jpeg: is_photograph
                .then(|| as_jpeg(&pixels, is_grey, JPEG_QUALITY).ok())
                .flatten(),
            has_own_profile: self.has_own_profile,
            ..Self::of(pixels, is_grey)
        }
    }

    pub fn is_opaque(&self) -> bool {
        self.pixels
            .iter()
            .flat_map(RgbaImage::pixels)
            .all(|pixel| pixel[3] == 255)
    }

    /// A copy composited over `ground`. Only for transparent pictures, so there is no JPEG to keep.
    pub fn over(&self, ground: Color) -> Self {
        let mut pixels = self.pixels().into_owned();
        pixels
            .pixels_mut()
            .for_each(|it| it.0 = Color(it.0).over(ground).0);
        Self {
            has_own_profile: self.has_own_profile,
            ..Self::of(pixels, self.is_grey && ground.is_grey())
        }
    }

    /// The colour at `point`, when the picture fills `rect`.
    pub fn color_at(&self, rect: Rect, point: Point) -> Color {
        let from_corner = point - rect.corner();
        let x = from_corner.x / rect.size().w * self.size().w;
        let y = from_corner.y / rect.size().h * self.size().h;
        match self
            .pixels
            .as_ref()
            .and_then(|it| it.get_pixel_checked(x as u32, y as u32))
        {
            Some(pixel) if x >= 0.0 && y >= 0.0 => Color(pixel.0),
            _ => Color::TRANSPARENT,
        }
    }

    /// In pixels.
    pub fn size(&self) -> Size {
        Size::new(f64::from(self.dimensions.0), f64::from(self.dimensions.1))
    }
}

fn as_jpeg(pixels: &RgbaImage, is_grey: bool, quality: u8) -> Result<Vec<u8>, PictureError> {
    let mut jpeg = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut jpeg, quality);
    if is_grey {
        let level = |x: u32, y: u32| Luma([pixels[(x, y)][0]]);
        encoder.encode_image(&GrayImage::from_fn(pixels.width(), pixels.height(), level))?;
    } else {
        encoder.encode_image(pixels)?;
    }
    Ok(jpeg)
}

/// Whether a JPEG reaches its end-of-image marker. The decoder would silently accept a truncated file.
fn has_its_end(jpeg: &[u8]) -> bool {
    let mut at = 2;
    while let Some(&[first, marker]) = jpeg.get(at..at + 2) {
        at += match (first, marker, jpeg.get(at + 2..at + 4)) {
            (0xff, 0xd9, _) => return true,
            // A segment is skipped whole, since a thumbnail inside it has an end of its own.
            (0xff, 0xc0..=0xcf | 0xda..=0xfe, Some(&[high, low])) => {
                2 + usize::from(u16::from_be_bytes([high, low]))
            }
            _ => 1,
        };
    }
    false
}

/// Whether an ICC profile calls itself sRGB, in ASCII or in UTF-16.
fn is_srgb(profile: &[u8]) -> bool {
    let letters: Vec<u8> = profile
        .iter()
        .take(4096)
        .copied()
        .filter(|&byte| byte != 0)
        .collect();
    letters.windows(4).any(|word| word == b"sRGB")
}

/// The pixels as RGBA in their EXIF orientation, and whether they have a profile other than sRGB.
/// `image::DynamicImage` does the same, but its colour management is too large for the browser build.
fn upright(
    mut decoder: impl ImageDecoder,
    max_pixels: u64,
) -> Result<(RgbaImage, bool), PictureError> {
    let (width, height) = decoder.dimensions();
    if !(1..=max_pixels).contains(&(u64::from(width) * u64::from(height))) {
        return Err(PictureError::TooLarge { width, height });
    }
    let kind = decoder.color_type();
    let orientation = decoder.orientation()?;
    let has_own_profile = decoder
        .icc_profile()?
        .is_some_and(|profile| !is_srgb(&profile));
    let mut bytes = vec![0; decoder.total_bytes() as usize];
    decoder.read_image(&mut bytes)?;

    let stride = usize::from(kind.bytes_per_pixel());
    let depth = stride / usize::from(kind.channel_count());
    let (is_swapped, from_right, from_bottom) = match orientation {
        Orientation::NoTransforms => (false, false, false),
        Orientation::FlipHorizontal => (false, true, false),
        Orientation::FlipVertical => (false, false, true),
        Orientation::Rotate180 => (false, true, true),
        Orientation::Rotate90FlipH => (true, false, false),
        Orientation::Rotate90 => (true, false, true),
        Orientation::Rotate270 => (true, true, false),
        Orientation::Rotate270FlipH => (true, true, true),
    };
    let swapped = |a: u32, b: u32| if is_swapped { (b, a) } else { (a, b) };
    let (upright_width, upright_height) = swapped(width, height);
    let pixels = RgbaImage::from_fn(upright_width, upright_height, |x, y| {
        let (x, y) = swapped(x, y);
        let x = if from_right { width - 1 - x } else { x };
        let y = if from_bottom { height - 1 - y } else { y };
        let start = (y as usize * width as usize + x as usize) * stride;
        rgba(&bytes[start..][..stride], kind, depth).into()
    });
    Ok((pixels, has_own_profile))
}

/// One pixel of any `kind`, with `depth` bytes to a channel, as four bytes.
fn rgba(pixel: &[u8], kind: ColorType, depth: usize) -> [u8; 4] {
    let level = |channel: usize| match pixel[channel * depth..][..depth] {
        [a, b] => ((u32::from(u16::from_ne_bytes([a, b])) + 128) / 257) as u8,
        ref one => one[0],
    };
    let [r, g, b] = if kind.has_color() {
        [0, 1, 2].map(level)
    } else {
        [level(0); 3]
    };
    let last = usize::from(kind.channel_count()) - 1;
    let alpha = if kind.has_alpha() { level(last) } else { 255 };
    [r, g, b, alpha]
}

#[cfg(test)]
#[test]
fn every_depth_and_turn_agrees_with_the_image_crate() {
    use image::{DynamicImage, ImageEncoder, codecs::png::PngEncoder};
    let source = DynamicImage::from(RgbaImage::from_fn(3, 2, |x, y| {
        [80 * x as u8, 200 * y as u8, 7, 255 - x as u8].into()
    }));
    let kinds: [DynamicImage; 4] = [
        source.clone(),
        source.to_luma8().into(),
        source.to_rgb16().into(),
        source.to_luma_alpha16().into(),
    ];
    for (turn, mut image) in (1..=8).flat_map(|turn| kinds.clone().map(|image| (turn, image))) {
        let mut png = Vec::new();
        let mut encoder = PngEncoder::new(&mut png);
        encoder
            .set_exif_metadata(
                [
                    &b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"[..],
                    &[turn, 0, 0, 0, 0, 0, 0, 0],
                ]
                .concat(),
            )
            .unwrap();
        image.write_with_encoder(encoder).unwrap();
        image.apply_orientation(Orientation::from_exif(turn).unwrap());
        assert_eq!(
            Picture::decode(&png, Decoding::plain(6))
                .unwrap()
                .pixels()
                .into_owned(),
            image.to_rgba8(),
            "{turn}"
        );
        assert!(matches!(
            Picture::decode(&png, Decoding::plain(5)),
            Err(PictureError::TooLarge {
                width: 3,
                height: 2
            })
        ));
    }
}
