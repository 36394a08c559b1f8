//! Writes the JavaScript bindings for each built engine, and packs it, in a folder beside it: `bindings ENGINE.wasm…`.
//!
//! The `wasm-bindgen` program must be installed at exactly the crate's version. As a library it comes from the same
//! `Cargo.lock`. The engine is packed with xz because gzip alone leaves it over the sheet maker's 1 MB.

use std::{fs, io::Write, path::Path};

use lzma_rust2::{CheckType, XzOptions, XzWriter};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    std::env::args()
        .skip(1)
        .try_for_each(|engine| bind(Path::new(&engine), &Path::new(&engine).with_extension("")))
}

fn bind(engine: &Path, folder: &Path) -> Result<(), Box<dyn std::error::Error>> {
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen
        .input_path(engine)
        .out_name("engine")
        .web(true)?
        .typescript(true);
    bindgen
        .omit_default_module_path(true)
        .remove_name_section(true)
        .generate(folder)?;

    let mut options = XzOptions::with_preset(6);
    options.set_check_sum_type(CheckType::Crc32);
    let mut packer = XzWriter::new(Vec::new(), options)?;
    packer.write_all(&fs::read(folder.join("engine_bg.wasm"))?)?;
    Ok(fs::write(folder.join("engine.wasm.xz"), packer.finish()?)?)
}
