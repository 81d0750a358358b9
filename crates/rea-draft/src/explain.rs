//! What changed between two states, in a person's terms.

use std::collections::BTreeMap;

use rea_check::Subject;
use rea_core::Error;
use rea_diff::wording::{self, Edit, Importance};
use rea_diff::{Compared, FileChange, States, StoredText, telling};
use rea_view::{Format, Lens, same_pixels, unless_damaged};
use serde::Serialize;

use crate::claims::{Claim, Ruling};
use crate::ledger::{Judged, Ledger, Others};
use crate::text::prompt::Prompt;

/// The reason for churn that is given to a file whose bytes changed while its content did not.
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
    /// Whether the change looks like the task.
    pub task: bool,
    /// Whether the prompt itself accounts for the change.
    #[serde(skip)]
    pub asked: bool,
}

/// All that changed between two states.
#[derive(Debug, Clone, Serialize)]
pub struct Explanation {
    /// The task first, then the other changes, then churn if it was asked for.
    pub changes: Vec<Difference>,
    /// How many changes are churn, by reason.
    pub churn: BTreeMap<&'static str, usize>,
}

/// Describes how `new` differs from `old`. A `prompt` helps to tell the task, and may be empty.
pub fn explain(old: &Subject, new: &Subject, prompt: &str, with_churn: bool) -> Result<Explanation, Error> {
    let lens = Lens::newest(&new.lens().readers);
    let states = States { old: &old.through(lens.clone()), new: &new.through(lens) };
    let prompt = Prompt::new(prompt, states.old.state().files().chain(states.new.state().files()));
    let ledger = Ledger::between(states.old, states.new, Others::default(), &prompt)?;
    let mut changes = Vec::new();
    let mut churn = churn_reasons(&ledger);
    for (change, claim) in &ledger.files {
        changes.push(Difference::claimed(&change.path, telling::file(change), claim, churn_of_file(change, claim)));
    }
    for judged in &ledger.contents {
        let file = &judged.file;
        let edits = edits_to(file, states)?;
        if is_saved_again(judged) && !edits.is_empty() {
            churn.entry(SAVED_AGAIN).and_modify(|count| *count -= 1);
        } else if file.profile.is_document && !file.changes.is_empty() && edits.is_empty() {
            // Only fields that are worked out from the others changed.
            *churn.entry(SAVED_AGAIN).or_default() += 1;
        }
        for edit in edits {
            let difference = Difference::edited(file, edit, &prompt);
            if let Some(reason) = difference.churn {
                *churn.entry(reason).or_default() += 1;
            }
            changes.push(difference);
        }
        if !file.profile.is_document {
            for (change, claim) in file.changes.iter().zip(&judged.claims) {
                // An app's own files can have a great deal of churn, which is worded only if it will be shown.
                if with_churn || churn_of(claim).is_none() {
                    let what = telling::change(file, change);
                    changes.push(Difference::claimed(file.path(), what, claim, churn_of(claim)));
                }
            }
        }
    }
    churn.retain(|_, count| *count > 0);
    changes.retain(|change| with_churn || change.churn.is_none());
    changes.sort_by(|a, b| a.sort_key().cmp(&b.sort_key()));
    Ok(Explanation { changes, churn })
}

impl Difference {
    /// A change that the drafter's rules have judged.
    fn claimed(path: &str, what: String, claim: &Claim, churn: Option<&'static str>) -> Self {
        let task = matches!(claim.verdict, Ruling::Asked | Ruling::Along | Ruling::Unsure(true));
        let asked = task && ["given", "named"].contains(&claim.rule.name);
        Self { file: path.to_owned(), what, churn, task, asked }
    }

    /// An edit to a file. A deliberate edit to one of the person's files is taken for the task.
    fn edited(file: &Compared, edit: Edit, prompt: &Prompt) -> Self {
        let task = !file.is_own && edit.importance == Importance::Deliberate;
        let asked = task && prompt.names_file(file.path()).is_some();
        let churn = if let Importance::Churn(reason) = edit.importance { Some(reason) } else { None };
        Self { file: file.path().to_owned(), what: edit.words, churn, task, asked }
    }

    /// Sorts the task first and churn last, then by file, and within a file what the prompt asks for first.
    fn sort_key(&self) -> (bool, bool, &str, bool) {
        (!self.task, self.churn.is_some(), &self.file, !self.asked)
    }
}

/// The edits to a file that are not worded change by change: all those to a document, and those that no outline shows.
fn edits_to(file: &Compared, states: States<'_>) -> Result<Vec<Edit>, Error> {
    if file.profile.is_document {
        let mut edits = Vec::from_iter(provenance(file, states.old)?.map(Edit::deliberate));
        edits.extend(wording::edits(file));
        return Ok(edits);
    }
    if has_faintly_changed_pixels(file, states) {
        let words = "some pixels changed slightly, as compressing it again or a faint mark would make them";
        return Ok(vec![Edit::deliberate(words.into())]);
    }
    let mut edits = StoredText::of(file, states).map(|stored| stored.edits()).unwrap_or_default();
    if let Some(origin) = &file.origin
        && !edits.is_empty()
    {
        edits.insert(0, Edit::deliberate(format!("made from {origin}")));
    }
    Ok(edits)
}

/// Says which file a new document was made from, or what was at its path before if that was not in the same format.
fn provenance(file: &Compared, old: &Subject) -> Result<Option<String>, Error> {
    if let Some(origin) = &file.origin {
        return Ok(Some(format!("made from {origin}")));
    }
    if !file.is_created {
        return Ok(None);
    }
    let (Some(format), Some(view)) = (file.source.format, old.view(file.path(), None)) else { return Ok(None) };
    let was = unless_damaged(view)?.map_or("a file with no view", |view| view.format.name());
    Ok(Some(format!("is now {}, and was {was}", format.name())))
}

/// Whether an image has other pixels, though they changed too little for its outline to show it.
fn has_faintly_changed_pixels(file: &Compared, states: States<'_>) -> bool {
    if file.source.format != Some(Format::Image) || file.is_created || !file.changes.is_empty() {
        return false;
    }
    match (states.old.state().read(file.path()), states.new.state().read(file.path())) {
        (Ok(old), Ok(new)) => !same_pixels(&old, &new, states.new.limits()),
        _ => true,
    }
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
    let mut reasons = Vec::from_iter(ledger.files.iter().filter_map(|(change, claim)| churn_of_file(change, claim)));
    for judged in &ledger.contents {
        if !judged.file.profile.is_document {
            reasons.extend(judged.claims.iter().filter_map(churn_of));
        }
        if is_saved_again(judged) {
            reasons.push(SAVED_AGAIN);
        }
    }
    let mut counts = BTreeMap::new();
    for reason in reasons {
        *counts.entry(reason).or_default() += 1;
    }
    counts
}
