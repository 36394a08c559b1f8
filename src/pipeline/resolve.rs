//! From a sheet's merged keys to the `Spec` that is printed. Every sheet, part, figure and kit comes
//! through here, so this is the one place where private content is taken out.

use std::sync::atomic::Ordering;

use super::one_sheet::counts_on_its_paper;
use crate::{
    compose::{self, Composer},
    config::{
        keys::{ClassKeys, Table, requirements},
        spec::{Redacted, Spec},
        tree,
    },
    content::{Counts, View},
    diagnostic::{Rank, Result, Sink},
    env::Env,
    games::{self, Work},
    registry::{read_spec, vocabulary},
};

pub fn resolve(table: Table, env: Env<'_>) -> Result<Spec> {
    let mut spec = read_spec(table)?;
    // Each part is resolved in its turn.
    if spec.table.has_parts() {
        return Ok(spec);
    }
    let mut redacted = Redacted::default();
    if env.is_public && spec.table.entry(ClassKeys::names).is_some() {
        spec = read_spec(without_names(&spec, env)?)?;
        redacted.has_names = true;
        redacted.requires.push(requirements::TABLE);
    }
    if spec.view() == View::Players {
        redacted.has_secrets = compose::hides_something(&spec.table);
        if redacted.has_secrets {
            redacted.requires.push(requirements::HIDDEN);
            redacted
                .requires
                .extend(spec.boards().flat_map(|it| it.requirements_met(&[])));
        }
        spec = for_players(&spec, env, &mut redacted)?;
    }
    spec.redacted = redacted;
    Ok(spec)
}

/// The players' copy of a referee's sheet, if it differs. Its faults are left for the run that makes it.
pub fn players_copy(spec: &Spec, env: Env<'_>) -> Option<Spec> {
    let differs = spec.view() == View::Referee && compose::hides_something(&spec.table);
    differs.then(|| for_players(spec, env, &mut Redacted::default()).ok())?
}

/// The sheet's keys with the pupils' names replaced by a count, which gives the same variants.
fn without_names(spec: &Spec, env: Env<'_>) -> Result<Table> {
    let ignored = Sink::default();
    let work = Work::new(spec, env, &ignored);
    let play = Composer::new(spec, &work)?.play;
    let mut gone = vec![ClassKeys::names, ClassKeys::name_column];
    let mut keys = String::new();
    if play.is_some_and(|play| play.requirements_met().contains(&requirements::VARIANTS)) {
        let count = games::variants::read(spec, &work)?.len().max(1);
        gone.extend([ClassKeys::sheets, ClassKeys::copies]);
        keys = format!("{} = {count}\n", ClassKeys::sheets);
        // Without `answers`, two sheets would be taken for a pair of players' sheets, and not numbered.
        if count == 2 && spec.table.entry(ClassKeys::answers).is_none() {
            keys += &format!("{} = true", ClassKeys::answers);
        }
    }
    let mut entries = spec.table.entries().to_vec();
    entries.retain(|entry| !gone.contains(&&*entry.key));
    entries.extend(tree::parse(ClassKeys::names, &keys, Rank::File)?);
    Ok(spec.table.with_entries(entries))
}

fn for_players(spec: &Spec, env: Env<'_>, redacted: &mut Redacted) -> Result<Spec> {
    let ignored = Sink::default();
    let work = Work::new(spec, env, &ignored);
    let play = Composer::new(spec, &work)?.play;
    let has_pieces = play.is_some_and(|play| !play.without_pieces().is_empty());
    let redact = |counts| read_spec(compose::redact(spec, counts, has_pieces, &work)?);
    let mut counts = Counts::UNUSED;
    if spec
        .fields
        .iter()
        .any(|it| it.grid.is_open() && compose::hides_cells(it))
    {
        // The board's size depends on its legend, and the legend on which cells there are. So the
        // size is found with nothing drawn, and then with what shows on that board.
        let counts_of = |spec: &Spec| counts_on_its_paper(spec, &Composer::new(spec, &work)?, env);
        let mut entries = spec.table.entries().to_vec();
        entries.retain(|entry| !vocabulary().is_drawing(&entry.key));
        counts = counts_of(&redact(counts_of(&read_spec(
            spec.table.with_entries(entries),
        )?)?)?)?;
    }
    let public = redact(counts)?;
    redacted.requires.extend(
        work.has_hidden
            .load(Ordering::Relaxed)
            .then_some(requirements::OFF_BOARD),
    );
    Ok(public)
}
