//! The fuzzer's entry. `FUZZ_TARGET` names one of the targets, so that one build serves them all.
#![no_main]

mod targets;

use std::sync::LazyLock;

static TARGET: LazyLock<String> =
    LazyLock::new(|| std::env::var("FUZZ_TARGET").expect("run this through .fuzz/run"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| targets::run(&TARGET, bytes));
