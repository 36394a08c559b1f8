//! Refusing a publication that would remove or change a permanent address, unless the user allows it.

use std::collections::BTreeMap;

use super::record::Record;
use crate::{
    Diagnostic,
    catalogue::links::SHEETS,
    diagnostic::Result,
    i18n::{Phrase, say},
    site::{Site, download},
};

/// Advice is given for at most this many sheets, so that it stays readable.
const MAX_ADVISED: usize = 3;

/// Refuses a new address for the site, unless it is said to have moved from the old one.
pub fn check_base(old: &Record, base_url: Option<&str>, moved_from: Option<&str>) -> Result<()> {
    // An older record may hold a user and a password, which `--base-url` refuses, so compare without them.
    let without_user = |url: &str| match (
        url.split_once("://"),
        url.split('/').nth(2).and_then(|host| host.rsplit_once('@')),
    ) {
        (Some((scheme, rest)), Some((user, _))) => {
            format!("{scheme}://{}", &rest[user.len() + 1..])
        }
        _ => url.to_owned(),
    };
    match old.base_url.as_deref().map(without_user) {
        Some(old) if ![base_url, moved_from].contains(&Some(&old)) => {
            Err(Diagnostic::error(say!(base_url_changed, old))
                .hint(say!(same_base_hint, old))
                .hint(say!(moved_hint, old))
                .hint(say!(drop_links_hint)))
        }
        _ => Ok(()),
    }
}

/// Refuses a `site` that breaks a link of `old`. A link whose paper is no longer offered may lead to
/// another, with a warning.
pub fn check(old: &Record, site: &Site) -> Result<Vec<Diagnostic>> {
    let anyway = say!(drop_links_hint);
    let warnings = check_editions(old, site).map_err(|error| error.hint(anyway.clone()))?;
    let mut lost: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for (link, name) in &old.links {
        if !is_kept(site, link, name) {
            lost.entry(name).or_default().push(link);
        }
    }
    if lost.is_empty() {
        return Ok(warnings);
    }
    let links = Vec::from_iter(lost.values().flatten().copied()).join(", ");
    let mut error = Diagnostic::error(say!(links_lost, links));
    for (name, links) in lost.iter().take(MAX_ADVISED) {
        for hint in advice(old, site, name, links) {
            error = error.hint(hint);
        }
    }
    Err(error.hint(anyway))
}

pub fn is_kept(site: &Site, link: &str, name: &String) -> bool {
    site.addresses
        .get(link)
        .is_some_and(|address| address.names.contains(name))
}

pub fn language(edition: &str) -> &str {
    edition.split('-').next().unwrap_or_default()
}

fn check_editions(old: &Record, site: &Site) -> Result<Vec<Diagnostic>> {
    let mut warnings = Vec::new();
    for (link, was) in old.editions.iter().flatten() {
        let is_same_sheet = old
            .links
            .get(link)
            .is_some_and(|name| is_kept(site, link, name));
        let Some(address) = site.addresses.get(link).filter(|_| is_same_sheet) else {
            continue;
        };
        let Some(now) = &address.edition else {
            continue;
        };
        let name = &address.names[0];
        let changed = Diagnostic::error(say!(link_changed, link, was, now));
        if language(was) != language(now) {
            return Err(changed.hint(say!(first_language_hint, name, code = language(was))));
        }
        let Some((_, paper)) = was.split_once('-').filter(|_| was != now) else {
            continue;
        };
        if site
            .addresses
            .contains_key(&download(name, &format!("{was}.pdf")))
        {
            return Err(changed.hint(say!(first_paper_hint, name, paper)));
        }
        if link.ends_with(".pdf") {
            warnings.push(changed.into_warning());
        }
    }
    Ok(warnings)
}

/// How to keep the `lost` links of the sheet that was called `name`.
fn advice(old: &Record, site: &Site, name: &str, lost: &[&str]) -> Vec<Phrase> {
    let is_short = |link: &&str| link.matches('/').count() == 1;
    let lost_shorts = lost
        .iter()
        .copied()
        .filter(is_short)
        .map(|link| link.trim_end_matches('/'));
    let lost_shorts = Vec::from_iter(lost_shorts);
    let long = site.addresses.get(&format!("{name}.pdf"));
    let mut hints = Vec::new();
    let has_lost_name = lost.iter().any(|link| !link.contains('/'));
    if has_lost_name {
        let present = long.map(|address| address.names[0].as_str());
        let mut names = former_names(old, name);
        names.retain(|former| Some(*former) != present);
        hints.push(say!(was_hint, name, was = listed("was", &names)));
    }
    if !lost_shorts.is_empty() {
        hints.push(match long {
            Some(address) => {
                let present = site.shorts[&address.names[0]].iter().map(String::as_str);
                let all = Vec::from_iter(present.chain(lost_shorts));
                say!(shorts_hint, name, short = listed("short", &all))
            }
            None => say!(own_shorts_hint, short = listed("short", &lost_shorts)),
        });
    }
    if hints.is_empty() {
        let of_file = lost.iter().filter(|link| link.starts_with(SHEETS));
        let link = of_file.chain(lost).next().copied().unwrap_or_default();
        hints.push(say!(lost_edition_hint, name, link));
    }
    hints
}

/// Every name that the sheet has had, from its long links. Former names come before the present one,
/// since the QR code comes from the oldest.
fn former_names<'a>(old: &'a Record, name: &str) -> Vec<&'a str> {
    let own = old
        .links
        .iter()
        .filter(|(link, sheet)| *sheet == name && !link.contains('/'));
    let mut names = Vec::from_iter(own.filter_map(|(link, _)| link.strip_suffix(".pdf")));
    names.sort_by_key(|former| *former == name);
    names
}

/// A line for a catalogue, such as `was = ["a", "b"]`.
fn listed(key: &str, items: &[&str]) -> String {
    format!("{key} = [\"{}\"]", items.join("\", \""))
}
