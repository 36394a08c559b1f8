//! Each remedy that an error suggests is tried in a dry run, and is offered only if it works.

use std::sync::Arc;

use super::one_sheet::Step;
use crate::{
    api::Sheet,
    config::tree::{Data, Entry, TomlNode},
    diagnostic::{Diagnostic, Hint, Remedy},
    env::Env,
};

/// How many further remedies may be chained to one that causes a new error.
const MAX_FOLLOWING: usize = 2;

/// An error, and the step in which it arose.
pub(super) struct Fault {
    pub error: Diagnostic,
    pub step: Step,
}

impl Sheet {
    /// The error of `fault`, with only those of its remedies that mend this sheet.
    pub(super) fn with_tried_remedies(&self, fault: Fault, env: Env<'_>) -> Diagnostic {
        let mut hints = Vec::new();
        for hint in fault.error.remedies() {
            // Plain advice cannot be tried, and only the user knows which answer to a question is right.
            if hint.remedy.is_empty() || hint.meaning.is_some() {
                hints.push(hint.clone());
            } else {
                hints.extend(self.tried(hint, &fault, MAX_FOLLOWING, env));
            }
        }
        fault.error.with_hints(hints)
    }

    /// `hint` if its remedy mends `fault`, joined with up to `may_follow` more that it needs.
    fn tried(&self, hint: &Hint, fault: &Fault, may_follow: usize, env: Env<'_>) -> Option<Hint> {
        let changed = self.clone().with_remedy(&hint.remedy)?;
        let Some(next) = changed.fault(env) else {
            return Some(hint.clone());
        };
        let is_changed = |key: &str| hint.remedy.iter().any(|(changed, _)| *changed == key);
        // The remedy caused the new error if that names a changed key, or is in a step that used to pass.
        let is_caused = next.step < fault.step || next.error.suspects().any(is_changed);
        if !is_caused && !is_same(&fault.error, &next.error) {
            // The sheet had an unrelated second error all along, which the next run will report.
            return Some(hint.clone());
        }
        let may_follow = may_follow.checked_sub(1)?;
        let changes_the_same = |other: &&Hint| {
            other.remedy.len() == hint.remedy.len()
                && other.remedy.iter().all(|(key, _)| is_changed(key))
        };
        // The new error may suggest other values for the same keys, such as a still smaller cell.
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

    /// The sheet with `remedy` applied. Its keys are first removed everywhere, inside tables too.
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
