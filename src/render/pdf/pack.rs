//! Compressing the streams of one PDF.

use miniz_oxide::deflate::core::{CompressorOxide, TDEFLFlush, compress_to_output, create_comp_flags_from_zip_params};
use pdf_writer::{Filter, Pdf, Ref, Stream};

/// Streams are stored as they are until they come to this many bytes: compressing a small board or its font would take
/// longer than drawing it.
const MOST_PLAIN: usize = 12 << 10;
/// Higher levels take longer and save next to nothing on a grid.
const LEVEL: i32 = 4;

/// One compressor for all streams, made when it is first needed.
#[derive(Default)]
pub struct Packer {
    compressor: Option<Box<CompressorOxide>>,
    /// What the current stream has become so far, once it has proved long enough.
    packed: Option<Vec<u8>>,
    stored_plain: usize,
}

/// A stream's bytes as the file holds them.
pub struct Packed {
    pub bytes: Vec<u8>,
    pub filter: Option<Filter>,
}

impl Packer {
    /// Takes the next part of a long stream.
    pub fn feed(&mut self, plain: &[u8]) {
        self.compress(plain, TDEFLFlush::None);
    }

    /// Takes the last or only part of a stream.
    pub fn finish(&mut self, plain: Vec<u8>) -> Packed {
        if self.packed.is_some() || self.stored_plain + plain.len() > MOST_PLAIN {
            self.compress(&plain, TDEFLFlush::Finish);
        } else {
            self.stored_plain += plain.len();
        }
        match self.packed.take() {
            Some(bytes) => Packed { bytes, filter: Some(Filter::FlateDecode) },
            None => Packed { bytes: plain, filter: None },
        }
    }

    fn compress(&mut self, plain: &[u8], flush: TDEFLFlush) {
        if let (Some(used), None) = (&mut self.compressor, &self.packed) {
            used.reset();
        }
        let new = || Box::new(CompressorOxide::new(create_comp_flags_from_zip_params(LEVEL, 15, 0)));
        let packed = self.packed.get_or_insert_default();
        compress_to_output(self.compressor.get_or_insert_with(new), plain, flush, |bytes| {
            packed.extend_from_slice(bytes);
            true
        });
    }
}

impl Packed {
    pub fn write<'a>(&'a self, pdf: &'a mut Pdf, id: Ref) -> Stream<'a> {
        let mut stream = pdf.stream(id, &self.bytes);
        if let Some(filter) = self.filter {
            stream.filter(filter);
        }
        stream
    }
}
