//! A remedy is tried before it is offered.

use std::sync::Arc;

use super::one_sheet::Fault;
use crate::{
    api::Sheet,
    config::tree::{Data, Entry, TomlNode},
    diagnostic::{Diagnostic, Hint, Remedy},
    env::Env,
};

/// A remedy that brings a fault of its own may be offered together with so many more.
const MAX_FOLLOWING: usize = 2;

impl Sheet {
    /// The error of `fault`, with only those of its remedies that mend this sheet.
    pub(super) fn with_tried_remedies(&self, fault: Fault, env: Env<'_>) -> Diagnostic {
        let mut hints = Vec::new();
        for hint in fault.error.remedies() {
            // Only the user knows the right answer to a question.
            if hint.remedy.is_empty() || hint.meaning.is_some() {
                hints.push(hint.clone());
            } else {
                hints.extend(self.tried(hint, &fault, MAX_FOLLOWING, env));
            }
        }
        fault.error.with_hints(hints)
    }

    /// `hint` if it mends `fault`, with whatever else must then be changed.
    fn tried(&self, hint: &Hint, fault: &Fault, may_follow: usize, env: Env<'_>) -> Option<Hint> {
        let changed = self.clone().with_remedy(&hint.remedy)?;
        let Some(next) = changed.fault(env) else {
            return Some(hint.clone());
        };
        let is_changed = |key: &str| hint.remedy.iter().any(|(changed, _)| *changed == key);
        let is_caused = next.step < fault.step || next.error.suspects().any(is_changed);
        if !is_caused && !is_same(&fault.error, &next.error) {
            // The sheet had a second fault all along, which is told in its turn.
            return Some(hint.clone());
        }
        let may_follow = may_follow.checked_sub(1)?;
        let changes_the_same = |other: &&Hint| {
            other.remedy.len() == hint.remedy.len()
                && other.remedy.iter().all(|(key, _)| is_changed(key))
        };
        // It went the right way, and not far enough.
        let further = next
            .error
            .remedies()
            .iter()
            .filter(changes_the_same)
            .find(|other| other.remedy != hint.remedy);
        if let Some(further) =
            further.and_then(|other| changed.tried(other, &next, may_follow, env))
        {
            return Some(further);
        }
        let is_new = |other: &Hint| {
            !other.remedy.is_empty() && !other.remedy.iter().any(|(key, _)| is_changed(key))
        };
        let others = next.error.remedies().iter().filter(|other| is_new(other));
        let mut mended = others.filter_map(|other| changed.tried(other, &next, may_follow, env));
        Some(hint.followed_by(mended.find(is_new)?))
    }

    /// Its keys are changed wherever they were given, inside tables too.
    fn with_remedy(mut self, remedy: &Remedy) -> Option<Self> {
        for (key, value) in remedy {
            remove(&mut self.given, key);
            if let Some(value) = value {
                self = self.set(key, value).ok()?;
            }
        }
        Some(self)
    }
}

fn is_same(first: &Diagnostic, second: &Diagnostic) -> bool {
    first.code() == second.code() && first.line() == second.line()
}

fn remove(entries: &mut Vec<Entry>, key: &str) {
    entries.retain(|entry| entry.key != key);
    for entry in entries {
        remove_inside(Arc::make_mut(&mut entry.node), key);
    }
}

fn remove_inside(node: &mut TomlNode, key: &str) {
    match &mut node.data {
        Data::Text(_) => {}
        Data::List(items) => items.iter_mut().for_each(|item| remove_inside(item, key)),
        Data::Table(entries) => remove(entries, key),
    }
}
