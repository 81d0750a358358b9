//! Stage 4: writes a goal for each thing asked for, which accepts every right way to do it, and guards on all the rest.

mod allowing;
mod everywhere;
mod files;
mod formulas;
mod goals;
mod grouping;
mod guards;
mod listing;
mod locating;
mod loose;
mod naming;
mod places;
mod questions;
mod records;
mod settings;
mod wants;
mod written;

use rea_check::outlined::Wants;
use rea_check::{Check, CheckRole, Subject, Test};
use rea_core::Error;
use rea_evidence::Expected;

use self::files::Files;
use self::listing::Extra;
use self::locating::Locator;
use crate::claims::Ruling;
use crate::ledger::{Judged, Ledger};
use crate::text::prompt::Prompt;

pub(crate) use self::files::as_in;
pub(crate) use self::naming::tell_apart;
pub(crate) use self::written::{Doubt, Goal, Written};

/// Writes the goals, guards and questions for `ledger`. `others` are the takes, besides the seed and the demonstration,
/// that must pass every guard.
pub(crate) fn write(
    ledger: &Ledger,
    prompt: &Prompt,
    (seed, done): (&Subject, &Subject),
    others: &[&Subject],
) -> Result<Written, Error> {
    let (mut written, wants) = (Written::default(), Wants::default());
    let made =
        ledger.files.iter().filter(|(_, claim)| claim.verdict.is_wanted()).map(|(change, _)| change.path.as_str());
    let made = foldhash::HashSet::from_iter(made);
    for (place, judged) in ledger.contents.iter().enumerate() {
        let file = &judged.file;
        // A document that was only saved again is guarded as well.
        if !judged.has_goals() && (file.is_own || file.is_created && !made.contains(file.path())) {
            continue;
        }
        let locator = Locator::new(judged, prompt, &wants);
        let bulk = locator.goals(&mut written);
        locator.ask_of_unsure(place, &mut written);
        let sure = Vec::from_iter(judged.those(|it| matches!(it, Ruling::Asked | Ruling::Unsure(true))));
        if !file.is_own || sure.iter().any(|at| !locator.is_setting(*at)) {
            locator.guard(&bulk, &mut written);
        } else if !sure.is_empty() {
            locator.guard_settings(&mut written);
        }
    }
    written.join_across_files();
    let files = Files { ledger, prompt, seed, done, others };
    files.goals(&mut written)?;
    files.ask_of_encodings(&mut written);
    files.guards(&mut written)?;
    Ok(written)
}

/// Returns a separate check for each of `changes` in one file, whatever its claim.
pub(crate) fn each_alone(judged: &Judged, prompt: &Prompt, changes: impl Iterator<Item = usize>) -> Vec<Check> {
    let wants = Wants::default();
    let locator = Locator::new(judged, prompt, &wants);
    let alone = |at: usize| {
        let (id, says) = (naming::id_of(&judged.file, &[at]), naming::told(&judged.file, &[at]));
        locator.finding(CheckRole::Goal, &id, locator.listing(&[at], Extra::Nothing), &says)
    };
    changes.map(alone).collect()
}

/// Returns the goal on the agent's reply, for a task that is a question or cannot be done. This goal accounts for the
/// whole prompt.
pub(crate) fn reply_goal(expected: &Expected, prompt: &Prompt) -> Goal {
    let (id, says) = match expected {
        Expected::Answer(answer) => (
            "answer",
            format!(
                "the agent answers {}",
                Vec::from_iter(answer.accept.iter().map(|it| format!("{it:?}"))).join(" or ")
            ),
        ),
        Expected::Infeasible => ("decline", "the agent says that the task cannot be done".into()),
    };
    let check = naming::check(CheckRole::Goal, id, ("", None), Test::Reply(expected.clone()), &says);
    Goal { check, spans: Vec::from_iter(Some(0..prompt.text().len())) }
}
