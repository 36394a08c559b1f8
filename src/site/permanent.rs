//! The addresses that a site calls permanent, and what each leads to.

use std::collections::BTreeMap;

use super::downloads::Published;
use crate::catalogue::links;

/// Keyed by the path from the site's root.
pub type Addresses = BTreeMap<String, Address>;

pub struct Address {
    /// The names of the sheet that the address leads to: the present one, then the former ones.
    pub names: Vec<String>,
    /// The edition that the address gives, such as `ru-a4`, unless the path itself says that.
    pub edition: Option<String>,
    /// A page shows the address as permanent, or a sheet has it printed. Any other address is permanent
    /// only if an earlier site said so.
    pub is_promised: bool,
}

pub fn addresses(sheet: &Published<'_>) -> Addresses {
    let listing = sheet.listing;
    let mut all = Addresses::new();
    let mut add = |path: String, edition: Option<&String>, is_promised: bool| {
        let address = Address {
            names: listing.names.clone(),
            edition: edition.cloned(),
            is_promised,
        };
        all.insert(path, address);
    };
    let first = Some(&sheet.editions[0].id);
    for name in &listing.names {
        add(links::long(name), first, true);
    }
    for short in &listing.capital_shorts {
        add(links::short(short), first, true);
    }
    for (index, edition) in sheet.editions.iter().enumerate() {
        let is_shown = sheet.edition(edition.lang).id == edition.id;
        for short in &listing.shorts {
            let path = links::short(short) + &edition.after_short;
            add(path, Some(&edition.id), is_shown || sheet.has_own_qr);
            if is_shown {
                add(
                    sheet.to_kit(short, edition.lang),
                    None,
                    edition.kit.is_some(),
                );
            }
        }
        for name in &listing.names {
            let is_present = *name == listing.names[0];
            if is_shown && index > 0 {
                let linked = links::download(name, &format!("{}.pdf", edition.lang.code()));
                add(linked, Some(&edition.id), is_present);
            }
            let pdf = links::download(name, &format!("{}.pdf", edition.id));
            add(pdf, None, is_shown && index > 0 && is_present);
            for file in &edition.qr {
                let present = links::download(&listing.names[0], "");
                add(
                    links::download(name, &file[present.len()..]),
                    None,
                    is_present,
                );
            }
        }
    }
    all
}
