//! Writes the JavaScript bindings for the built engine, and packs the engine: `bindings ENGINE.wasm FOLDER`.
//!
//! The `wasm-bindgen` program must be installed at exactly the crate's version. As a library it comes from the same
//! `Cargo.lock`. The engine is packed with xz because gzip alone leaves it over the sheet maker's 1 MB.

use std::{fs, io::Write, path::Path};

use lzma_rust2::{CheckType, XzOptions, XzWriter};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [engine, folder] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("usage: bindings ENGINE.wasm FOLDER".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(engine).out_name("engine").web(true)?.typescript(true);
    bindgen.omit_default_module_path(true).remove_name_section(true).generate(folder)?;

    let mut options = XzOptions::with_preset(6);
    options.set_check_sum_type(CheckType::Crc32);
    let mut packer = XzWriter::new(Vec::new(), options)?;
    packer.write_all(&fs::read(Path::new(folder).join("engine_bg.wasm"))?)?;
    Ok(fs::write(Path::new(folder).join("engine.wasm.xz"), packer.finish()?)?)
}
