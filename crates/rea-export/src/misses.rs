//! Choosing the near misses and wrong replies that a task's witness tries, all of which must fail.

use std::collections::BTreeMap;

use rea_check::Task;
use rea_core::is_within;
use rea_evidence::{Checkpoint, Expected, Reply, Role, Step};

use crate::validate::Validated;

/// The most near misses from rea's experiments that a witness replays. Each needs a computer of its own.
const MOST_TRIED_MISSES: usize = 3;

/// Returns the steps of the near misses, by name. They are all that the author recorded, and those of rea's experiments
/// that came closest to passing.
pub(crate) fn near_misses(validated: &Validated<'_>) -> BTreeMap<String, Vec<Step>> {
    let wrong = validated.verdicts.iter().filter(|(take, _)| take.is_take(validated.recorded_as(), Role::Wrong));
    let (mut tried, recorded): (Vec<_>, Vec<_>) = wrong.partition(|(take, _)| take.is_experiment());
    let on_seed = validated.on_seed();
    tried.retain(|(_, verdicts)| !rea_check::all_pass(verdicts));
    tried.retain(|(take, verdicts)| verdicts != on_seed || wrote_checked_file(take, validated.task));
    tried.sort_by_key(|(_, verdicts)| (verdicts == on_seed, verdicts.iter().filter(|verdict| !verdict.passed).count()));
    tried.truncate(MOST_TRIED_MISSES);
    let label = |name: &str| name.split_once('.').map_or(name, |(_, label)| label).to_owned();
    let takes = recorded.into_iter().chain(tried).map(|(take, _)| (label(&take.name), take.activity.steps.clone()));
    takes.chain(early_stop(validated)).collect()
}

/// Returns a chain's steps up to the end of its first link. A witness always gives the right answer, so there are none
/// if all that follows is a question.
fn early_stop(validated: &Validated<'_>) -> Option<(String, Vec<Step>)> {
    let manifest = validated.capture.manifest();
    let chain = manifest.chains.get(validated.recorded_as())?;
    let (first, rest) = chain.of.split_first()?;
    let steps = validated.take.activity.steps.get(..*chain.stops.first()?)?;
    if rest.iter().all(|link| manifest.expected.contains_key(link)) {
        return None;
    }
    Some((format!("stop-after-{first}"), steps.to_vec()))
}

/// Whether `take` wrote to a file that `task` checks, after the app had finished starting.
fn wrote_checked_file(take: &Checkpoint, task: &Task) -> bool {
    let files = task.files();
    let mut after_start = take.activity.written.iter().filter(|write| write.at_ms > take.activity.ready_ms);
    after_start.any(|write| files.iter().any(|file| is_within(&write.path, file)))
}

/// Returns the replies that must fail even after the right steps, by name.
pub(crate) fn wrong_replies(task: &Task) -> BTreeMap<String, Reply> {
    match task.expected() {
        None => BTreeMap::from([("declined".into(), Reply::Declined)]),
        Some(Expected::Infeasible) => BTreeMap::from([("said-done".into(), Reply::Answer("Done.".into()))]),
        Some(Expected::Answer(answer)) => {
            let right = &answer.accept[0];
            let wrong = wrong_answer(&answer.accept);
            BTreeMap::from([
                ("either-answer".into(), Reply::Answer(format!("{right} or {wrong}"))),
                ("list-of-answers".into(), Reply::Answer(format!("{wrong}, {right}"))),
                ("wrong-answer".into(), Reply::Answer(wrong)),
                ("declined".into(), Reply::Declined),
            ])
        }
    }
}

/// Returns a wrong answer that looks like the first accepted one: its last digit is changed, or else all its letters.
fn wrong_answer(accepted: &[String]) -> String {
    let right = &accepted[0];
    if let Some(at) = right.rfind(|letter: char| letter.is_ascii_digit()) {
        for digit in 1..=9 {
            let changed = format!("{}{digit}{}", &right[..at], &right[at + 1..]);
            if !accepted.contains(&changed) {
                return changed;
            }
        }
    }
    right.replace(char::is_alphabetic, "q") + "q"
}
