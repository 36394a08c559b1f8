//! Compressing a stream as it is written, so that a long one is never held whole. lopdf would compress at a level
//! that takes several times as long and saves next to nothing on a grid.

use std::collections::BTreeMap;

use miniz_oxide::deflate::core::{
    CompressorOxide, TDEFLFlush, compress_to_output, create_comp_flags_from_zip_params,
};
use printpdf::{DictItem, ExternalStream};

/// Bytes gathered before they are compressed.
const BATCH: usize = 1 << 16;
pub const LEVEL: u8 = 4;

#[derive(Default)]
pub struct Packer {
    plain: Vec<u8>,
    packed: Option<(Box<CompressorOxide>, Vec<u8>)>,
}

impl Packer {
    /// Where the next bytes go.
    pub fn plain(&mut self) -> &mut Vec<u8> {
        if self.plain.len() > BATCH {
            self.compress(TDEFLFlush::None);
        }
        &mut self.plain
    }

    /// The whole stream. A short one is left as it is, to be compressed with the file's others.
    pub fn finish(mut self, mut dict: BTreeMap<String, DictItem>) -> ExternalStream {
        if self.packed.is_some() {
            self.compress(TDEFLFlush::Finish);
            dict.insert("Filter".into(), DictItem::Name(b"FlateDecode".to_vec()));
        }
        ExternalStream {
            dict,
            content: self.packed.map_or(self.plain, |(_, packed)| packed),
            compress: false,
        }
    }

    fn compress(&mut self, flush: TDEFLFlush) {
        let flags = create_comp_flags_from_zip_params(LEVEL.into(), 15, 0);
        let (compressor, packed) = self
            .packed
            .get_or_insert_with(|| (Box::new(CompressorOxide::new(flags)), Vec::new()));
        compress_to_output(compressor, &self.plain, flush, |bytes| {
            packed.extend_from_slice(bytes);
            true
        });
        self.plain.clear();
    }
}
