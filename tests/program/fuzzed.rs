//! The fuzzer's checks, on its kept inputs and on seeded ones. A file's name starts with its
//! target's.

#[path = "../../.fuzz/src/targets.rs"]
mod targets;

use crate::folder::{project, tree};

#[test]
fn no_kept_input_shows_a_fault() {
    let inputs = tree(&project(".fuzz/inputs"));
    for target in targets::NAMES {
        let has_input = inputs
            .keys()
            .any(|name| name.split('-').next() == Some(target));
        assert!(has_input, "`{target}` has no input");
    }
    for (name, bytes) in inputs {
        println!("{name}");
        targets::run(name.split('-').next().unwrap(), &bytes);
    }
}

#[test]
fn no_odd_choice_of_keys_shows_a_fault() {
    for seed in 0..150 {
        let mut random = fastrand::Rng::with_seed(seed);
        println!("seed {seed}");
        targets::run("choices", &[0; 12].map(|_| random.u8(..)));
    }
}
