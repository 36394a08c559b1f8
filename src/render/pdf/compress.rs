//! Compressing a stream as it is written, so that a long one is never held whole.

use std::{collections::BTreeMap, io::Write};

use flate2::{Compression, write::ZlibEncoder};
use printpdf::{DictItem, ExternalStream};

/// How many bytes are buffered before they are compressed.
const BATCH: usize = 1 << 16;
/// lopdf's own compression level takes several times as long, and saves next to nothing on a grid.
const LEVEL: Compression = Compression::new(4);
const IN_MEMORY: &str = "writing to memory does not fail";

pub fn compress(plain: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), LEVEL);
    encoder.write_all(plain).expect(IN_MEMORY);
    encoder.finish().expect(IN_MEMORY)
}

#[derive(Default)]
pub struct Compressor {
    plain: Vec<u8>,
    /// Starting an encoder takes longer than drawing a small form, so only a long stream has one.
    encoder: Option<ZlibEncoder<Vec<u8>>>,
}

impl Compressor {
    /// The buffer to append uncompressed bytes to.
    pub fn plain(&mut self) -> &mut Vec<u8> {
        if self.plain.len() > BATCH {
            let start = || ZlibEncoder::new(Vec::new(), LEVEL);
            let encoder = self.encoder.get_or_insert_with(start);
            encoder.write_all(&self.plain).expect(IN_MEMORY);
            self.plain.clear();
        }
        &mut self.plain
    }

    /// Ends the stream. A short one stays uncompressed, until `finish::save` compresses all that are left.
    pub fn finish(self, mut dict: BTreeMap<String, DictItem>) -> ExternalStream {
        let mut content = self.plain;
        if let Some(mut encoder) = self.encoder {
            encoder.write_all(&content).expect(IN_MEMORY);
            content = encoder.finish().expect(IN_MEMORY);
            dict.insert("Filter".into(), DictItem::Name(b"FlateDecode".to_vec()));
        }
        ExternalStream {
            dict,
            content,
            compress: false,
        }
    }
}
