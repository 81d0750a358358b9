//! Telling the author what a draft cannot do, or may do unfairly.

use std::collections::BTreeSet;

use rea_check::{Subject, Task};
use rea_view::{Format, Lens};

use crate::documents::{Edit, edits, is_document};
use crate::files::{Fate, FileDiff};
use crate::goals::{Goal, sentence};
use crate::judge::{Judged, Verdict};
use crate::reading::prompt::Prompt;
use crate::reading::words::{is_telling, listed, same_stem, tokens};
use crate::{Error, explain};

/// What may be unfair, and what is not checked. `means` are the parts of the prompt that pick out a record.
pub(crate) fn warnings(
    prompt: &Prompt,
    judged: &[Judged],
    goals: &[Goal],
    means: &[std::ops::Range<usize>],
) -> Vec<String> {
    let mut warnings = Vec::new();
    for goal in goals.iter().filter(|goal| !goal.not_given.is_empty()) {
        let values = listed(&goal.not_given[..goal.not_given.len().min(4)]);
        warnings.push(format!("A check asks for {values}, which the prompt never gives."));
    }
    // A value that is already in the edited files is there to say which record is meant.
    let edited = judged.iter().filter(|it| it.goals().next().is_some()).filter_map(|it| it.file.old.as_ref());
    let mut before = None;
    let values = prompt.values();
    let is_covered = |span: &std::ops::Range<usize>| {
        goals.iter().flat_map(|goal| &goal.covers).chain(means).any(|it| it.start < span.end && span.start < it.end)
    };
    let mut seen = BTreeSet::new();
    for (value, _) in values.iter().filter(|(value, _)| seen.insert(*value)) {
        let covered = values.iter().any(|(same, span)| same == value && is_covered(span))
            || value.len() > 1
                && goals.iter().filter_map(|goal| goal.check.description.as_ref()).any(|said| said.contains(value));
        let mut was_there = || {
            before
                .get_or_insert_with(|| edited.clone().map(ToString::to_string).collect::<String>().to_lowercase())
                .contains(&value.to_lowercase())
        };
        // A quoted label of the app's is covered by the setting that is named after it.
        let names_a_setting = || {
            let words: Vec<_> = tokens(value).into_iter().filter(|token| is_telling(&token.word)).collect();
            words.len() > 1
                && goals
                    .iter()
                    .any(|goal| words.iter().all(|it| goal.check.id.split('-').any(|own| same_stem(own, &it.word))))
        };
        if !covered && !names_a_setting() && (value.contains(char::is_numeric) || !was_there()) {
            warnings.push(format!("The prompt gives {value:?}, which no check covers."));
        }
    }
    for file in judged.iter().filter(|it| !it.file.is_settings()) {
        warnings.extend(
            opaque(file)
                .filter(|_| file.file.fate == Fate::Changed)
                .map(|why| format!("{why}, so what was done to it is not checked.")),
        );
        let records = file.file.changes.iter().zip(&file.verdicts).filter(|(change, verdict)| {
            **verdict == Verdict::Tolerated
                && file.file.old.is_some()
                && change.member().is_some_and(|slot| slot.is_repeated() && change.steps.len() <= change.base + 5)
        });
        for (change, _) in records.filter(|(change, _)| !matches!(change.format, Format::Zip | Format::Tar)).take(3) {
            warnings.push(format!(
                "The prompt does not account for this, so it is neither required nor forbidden: {}",
                sentence(&explain::describe(&file.file, change))
            ));
        }
    }
    warnings.dedup();
    warnings
}

fn opaque(judged: &Judged) -> Option<String> {
    let FileDiff { path, problem, side, new, .. } = &judged.file;
    match problem {
        Some(why) => Some(format!("{path} has no view: {why}")),
        None => (side.is_none() && new.as_ref()?.format == Format::Other)
            .then(|| format!("{path} is in a format that is opaque to rea")),
    }
}

/// Why no check that fails on the seed came of these changes.
pub(crate) fn nothing_to_check(judged: &[Judged]) -> Error {
    let reasons: Vec<_> = explain::churn_reasons(judged).into_keys().map(str::to_owned).collect();
    let document_first =
        judged.iter().filter(|it| !it.file.is_settings()).chain(judged.iter().filter(|_| reasons.is_empty()));
    match document_first.filter_map(opaque).next() {
        Some(why) => Error::Opaque(why),
        None if reasons.is_empty() => Error::NoChange,
        None => Error::OnlyChurn(listed(&reasons)),
    }
}

/// What was done to documents beyond the cells and the paragraphs that checks are drafted from.
pub(crate) fn undrafted(judged: &[Judged], seed: &Subject, done: &Subject, all: bool) -> Vec<String> {
    let [seed, done] = [seed, done].map(|state| state.through(Lens::newest(&[])));
    let is_drafted = |format: Format| matches!(format, Format::Xlsx | Format::Ods | Format::Docx | Format::Odt);
    let changed = judged.iter().map(|it| &it.file).filter(|file| file.fate == Fate::Changed && !file.is_settings());
    let each = changed.filter(|file| all || is_drafted(file.format())).filter_map(|file| {
        let new = done.view(&file.path, None)?.ok().filter(|view| is_document(view.format))?;
        let edits = edits(&seed.view(&file.path, None)?.ok()?.value, &new.value).into_iter();
        let is_seen = |edit: &Edit| {
            let is_of_a_sheet = edit.part.is_empty() && !edit.in_words().starts_with("moved");
            !all && !file.changes.is_empty()
                && (is_of_a_sheet || ["cells", "paragraphs", "name"].contains(&&*edit.part))
        };
        let left = edits.filter(|edit| edit.churn.is_none() && !is_seen(edit));
        Some(Vec::from_iter(left.map(|edit| format!("in {}, {}", file.path, edit.in_words()))))
    });
    each.flatten().take(3).collect()
}

/// Warns of checked text that is not Unicode, whose letters beyond ASCII rea can only take for Windows-1252.
pub(crate) fn not_unicode(task: &Task, done: &Subject) -> Vec<String> {
    let is_guessed = |path: &&str| {
        let is_text = done.view(path, None).and_then(Result::ok).is_some_and(|view| {
            matches!(view.format, Format::Text | Format::Ini | Format::Csv | Format::Json | Format::Toml)
        });
        let is_document = || {
            done.through(Lens::newest(&[]))
                .view(path, None)
                .and_then(Result::ok)
                .is_some_and(|it| is_document(it.format))
        };
        is_text && done.state().read(path).is_ok_and(|bytes| rea_view::is_western(&bytes)) && !is_document()
    };
    let warn = |path| {
        format!("{path} is not Unicode. It is read as Windows-1252, so letters of any other encoding come out wrong.")
    };
    task.files().into_iter().filter(is_guessed).map(warn).collect()
}
