//! No key is passed over in silence.

use super::*;

#[test]
fn a_key_of_the_top_level_is_idle_only_if_no_field_uses_it() {
    let idle = |fields: &str| {
        let toml = format!("size = 2\nhigh = 'even'\nfield = [{fields}]");
        let document = Sheet::from_toml("a.toml", toml).unwrap().layout().unwrap();
        Vec::from_iter(document.warnings().iter().map(Diagnostic::code))
    };
    assert!(idle("{shape = 'hexagon'}, {}").is_empty());
    assert_eq!(idle("{shape = 'hexagon'}"), ["idle-key-needs"]);
    assert_eq!(idle("{high = 'odd'}"), ["idle-key"]);
}
