//! What changed between two states, in a person's terms.

use std::collections::BTreeMap;

use rea_check::Subject;
use rea_core::Error;
use rea_diff::{Compared, FileChange, telling};
use rea_view::{Format, Lens, same_pixels};
use serde::Serialize;

use crate::claims::{Claim, Ruling};
use crate::ledger::{Judged, Ledger, Others};
use crate::text::prompt::Prompt;

const SAVED_AGAIN: &str = "files saved again";

/// One change between two states.
#[derive(Debug, Clone, Serialize)]
pub struct Difference {
    /// The path in the home.
    pub file: String,
    /// What happened, in words.
    pub what: String,
    /// Why the change is taken for the app's own doing, if it is.
    pub churn: Option<&'static str>,
    /// Whether the change looks like a part of the task.
    pub task: bool,
    /// Whether the prompt itself accounts for the change.
    #[serde(skip)]
    pub asked: bool,
}

/// All that changed between two states.
#[derive(Debug, Clone, Serialize)]
pub struct Explanation {
    /// The task's changes first, then the other changes, then churn if it was asked for.
    pub changes: Vec<Difference>,
    /// How many changes are churn, by reason.
    pub churn: BTreeMap<&'static str, usize>,
}

/// Describes how `new` differs from `old`. `prompt` helps to pick out the task's changes, and may be empty.
pub fn explain(old: &Subject, new: &Subject, prompt: &str, with_churn: bool) -> Result<Explanation, Error> {
    let lens = Lens::newest(&new.lens().readers);
    let (old, new) = (&old.through(lens.clone()), &new.through(lens));
    let named = Prompt::new(prompt, old.state().files().chain(new.state().files()));
    let ledger = Ledger::between(old, new, Others::default(), &named)?;
    let (mut changes, mut churn) = (Vec::new(), churn_reasons(&ledger));
    let mut note = |file: &str, (churn, task, asked): (Option<&'static str>, bool, bool), what: &dyn Fn() -> String| {
        if with_churn || churn.is_none() {
            changes.push(Difference { file: file.to_owned(), what: what(), churn, task, asked });
        }
    };
    let is_task = |claim: &Claim| matches!(claim.verdict, Ruling::Asked | Ruling::Along | Ruling::Unsure(true));
    let is_asked = |claim: &Claim| is_task(claim) && ["given", "named"].contains(&claim.rule.name);
    for (change, claim) in &ledger.files {
        note(&change.path, (churn_of_file(change, claim), is_task(claim), is_asked(claim)), &|| telling::file(change));
    }
    for judged in &ledger.contents {
        let (file, path) = (&judged.file, judged.file.path());
        let told = edits_to(file, old, new)?;
        if !file.profile.is_document {
            for (change, claim) in file.changes.iter().zip(&judged.claims) {
                note(path, (churn_of(claim), is_task(claim), is_asked(claim)), &|| telling::change(file, change));
            }
        }
        for (what, reason) in &told {
            reason.iter().for_each(|reason| *churn.entry(*reason).or_default() += 1);
            let is_task = !file.is_own && reason.is_none();
            note(path, (*reason, is_task, is_task && named.names_file(path).is_some()), &|| what.clone());
        }
        if is_saved_again(judged) && told.iter().any(|(_, reason)| reason.is_none()) {
            churn.entry(SAVED_AGAIN).and_modify(|count| *count -= 1);
        }
    }
    churn.retain(|_, count| *count > 0);
    changes.sort_by(|a, b| {
        (!a.task, a.churn.is_some(), &a.file, !a.asked).cmp(&(!b.task, b.churn.is_some(), &b.file, !b.asked))
    });
    Ok(Explanation { changes, churn })
}

/// Describes the edits to a document, or an image's change that is too slight for its view to show. Each description
/// comes with the reason why it is churn, if it is.
fn edits_to(file: &Compared, old: &Subject, new: &Subject) -> Result<Vec<(String, Option<&'static str>)>, Error> {
    let path = file.path();
    let has_same_pixels = || {
        let both = old.state().read(path).ok().zip(new.state().read(path).ok());
        both.is_some_and(|(one, other)| same_pixels(&one, &other, new.limits()))
    };
    if file.source.format == Some(Format::Image) && !file.is_created && file.changes.is_empty() && !has_same_pixels() {
        return Ok(vec![(
            "some pixels changed slightly, as compressing it again or a faint mark would make them".into(),
            None,
        )]);
    }
    if !file.profile.is_document {
        return Ok(Vec::new());
    }
    Ok(rea_diff::wording::edits(file).into_iter().map(|edit| (edit.words, edit.churn)).collect())
}

fn churn_of(claim: &Claim) -> Option<&'static str> {
    claim.rule.churn.filter(|_| !claim.verdict.is_wanted())
}

fn churn_of_file(change: &FileChange, claim: &Claim) -> Option<&'static str> {
    change.side.map(|side| side.plural()).or(churn_of(claim))
}

fn is_saved_again(judged: &Judged) -> bool {
    judged.file.changes.is_empty() && !judged.file.is_created
}

/// How many changes are churn, by reason.
pub(crate) fn churn_reasons(ledger: &Ledger) -> BTreeMap<&'static str, usize> {
    let in_files = ledger.contents.iter().flat_map(|judged| {
        let claims = judged.claims.iter().filter(|_| !judged.file.profile.is_document);
        claims.filter_map(churn_of).chain(is_saved_again(judged).then_some(SAVED_AGAIN))
    });
    let mut counts = BTreeMap::new();
    in_files
        .chain(ledger.files.iter().filter_map(|(change, claim)| churn_of_file(change, claim)))
        .for_each(|it| *counts.entry(it).or_default() += 1);
    counts
}
