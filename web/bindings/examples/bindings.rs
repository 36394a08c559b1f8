//! Writes the JavaScript bindings for each built engine, and packs it, in a folder beside it:
//! `bindings [--quick] ENGINE.wasm…`.
//!
//! The `wasm-bindgen` program must be installed at exactly the crate's version. As a library it comes from the same
//! `Cargo.lock`. The engine is packed with xz because gzip alone leaves it over the sheet maker's budget.

use std::{fs, io::Write, path::Path};

use lzma_rust2::{CheckType, XzOptions, XzWriter};

/// Of xz's levels: its usual one, and its fastest.
const TIGHT: u32 = 6;
const QUICK: u32 = 0;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut level = TIGHT;
    for argument in std::env::args().skip(1) {
        if argument == "--quick" {
            level = QUICK;
        } else {
            bind(Path::new(&argument), level)?;
        }
    }
    Ok(())
}

fn bind(engine: &Path, level: u32) -> Result<(), Box<dyn std::error::Error>> {
    let folder = engine.with_extension("");
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen
        .input_path(engine)
        .out_name("engine")
        .web(true)?
        .typescript(true);
    bindgen
        .omit_default_module_path(true)
        .remove_name_section(true)
        .generate(&folder)?;

    let mut options = XzOptions::with_preset(level);
    options.set_check_sum_type(CheckType::Crc32);
    let mut packer = XzWriter::new(Vec::new(), options)?;
    packer.write_all(&fs::read(folder.join("engine_bg.wasm"))?)?;
    Ok(fs::write(folder.join("engine.wasm.xz"), packer.finish()?)?)
}
