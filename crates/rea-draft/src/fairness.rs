//! Telling the author what a draft cannot do, or may do unfairly.

use std::collections::BTreeSet;

use rea_check::{Question, Subject, Task, brief};
use rea_core::{Error, ErrorKind, file_name, is_hidden};
use rea_diff::text::values::{is_wordy, moments};
use rea_diff::text::words::{is_telling, key_words, listed, same_stem, slug, tokens};
use rea_diff::{What, is_same};
use rea_evidence::Entry;
use rea_view::{Format, Value};

use crate::checks::Written;
use crate::claims::Ruling;
use crate::claims::ties::key_of;
use crate::explain::churn_reasons;
use crate::ledger::{Judged, Ledger};
use crate::text::prompt::{Prompt, Span, overlap};

/// The most changes that are searched for the prompt's words. `MOST_DOCUMENTS` limits the seed's documents likewise.
const MOST_CHANGES: usize = 200;
const MOST_DOCUMENTS: usize = 20;
/// Only this many leading characters of a text are looked for in the seed. A longer text that starts like one in the
/// seed is taken to be derived from it.
const LETTERS_SOUGHT: usize = 20;
/// The only answer to a question that adds no check and only has to be acknowledged.
const SEEN: &str = "ok";

/// Returns a question that adds no check. The author has to fix the problem, or to say that it does not matter.
fn notice(topic: &str, subject: &str, text: &str) -> Question {
    let name = Some(slug(subject))
        .filter(|it| !it.is_empty())
        .unwrap_or(rea_evidence::sha256_hex(subject.as_bytes())[..4].into());
    let (id, text) = (format!("{topic}-{name}"), format!("{text} Then answer {SEEN}."));
    Question { id, text, choices: vec![SEEN.into()], guess: SEEN.into(), checks: Vec::new() }
}

/// Returns notices about changes that the task may be about but no view shows: file permissions and style definitions.
pub(crate) fn blind_spots(ledger: &Ledger, prompt: &Prompt, seed: &Subject, done: &Subject) -> Vec<Question> {
    let mode = |state: &Subject, path: &str| match state.state().entries().get(path) {
        Some(Entry::File { mode, .. }) => Some(*mode),
        _ => None,
    };
    let is_remoded =
        |path: &&str| !is_hidden(path) && is_same(seed, done, path) && mode(seed, path) != mode(done, path);
    let remoded = seed.state().files().filter(|path| mode(seed, path) != mode(done, path)).find(is_remoded).map(|path| {
        notice("mode", file_name(path), &format!("The permissions of {path} changed, which no check can see. Take that out of the prompt if it is there."))
    });
    let restyled = ledger.contents.iter().filter(|_| prompt.has_word("style")).find_map(|judged| {
        judged.those(|it| it == Ruling::Asked).take(MOST_CHANGES).find_map(|at| {
            let (file, change) = (&judged.file, &judged.file.changes[at]);
            let (node, is_look) = (&file.nodes[change.node], file.profile.is_styling(file.kind(change), change.field()?));
            let (field, style) = node.record().fields.iter().find(|(name, _)| file.profile.means.has(file.kind(change), name))?;
            let is_described = node.parent == 0 && file.outline().fields.iter().any(|(name, _)| name.contains(&style.plain()));
            let is_kept = is_look && node.before()?.get(field) == Some(style) && !is_described;
            (is_kept && prompt.has_exactly(&style.plain())).then(|| {
                let text = format!("The checks see how the text in the style {} looks, and not whether the style itself was changed. Take that out of the prompt if it is there.", brief(style));
                notice("style", &style.plain(), &text)
            })
        })
    });
    remoded.into_iter().chain(restyled).collect()
}

/// Whether `text` is somewhere in the seed where an agent could look it up.
fn seed_has(ledger: &Ledger, seed: &Subject, text: &str) -> Result<bool, Error> {
    fn has(value: &Value, text: &str) -> bool {
        value.as_str().is_some_and(|it| it.len() >= text.len() && it.to_lowercase().contains(text))
            || value.as_f64().is_some() && value.plain() == text
            || value.members().iter().chain(value.fields().iter().map(|it| &it.1)).any(|it| has(it, text))
    }
    let text = text.to_lowercase();
    let documents = || seed.state().files().filter(|path| !is_hidden(path) && seed.state().side(path).is_none());
    if documents().any(|path| path.to_lowercase().contains(&text)) {
        return Ok(true);
    }
    let edited = ledger.contents.iter().filter(|it| it.has_goals()).map(|it| it.file.path());
    for view in edited.chain(documents().take(MOST_DOCUMENTS)).filter_map(|path| seed.view(path, None)) {
        if view.is_ok_and(|view| has(&view.value, &text)) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Returns the names and the texts that a file's goals require but the prompt does not give.
fn not_given<'a>(judged: &'a Judged, prompt: &'a Prompt) -> impl Iterator<Item = &'a Value> {
    let file = &judged.file;
    judged.those(|it| it == Ruling::Asked).take(MOST_CHANGES).filter_map(move |at| {
        let (change, record) = (&file.changes[at], file.nodes[file.changes[at].node].record());
        let (field, value) = file.label(record).filter(|_| change.node > 0)?;
        let is_typed = change.what == What::Added || change.field() == Some(field) && file.values(change).0.is_none();
        let is_made = file.profile.is_formula(field)
            || file.profile.incidental.has(&record.kind, field)
            || value.plain().contains('{');
        let is_named = file.profile.is_faithful && &**field != "text" && field.len() > 2 && &**field != "title";
        (is_typed
            && is_wordy(value)
            && moments(&value.plain()).is_empty()
            && !is_made
            && !is_named
            && judged.ties[at].values.is_empty()
            && prompt.gives(value, None).is_none())
        .then_some(value)
    })
}

/// Warnings of what may be unfair, and questions about what the prompt quotes and no check covers.
pub(crate) fn doubts(
    ledger: &Ledger,
    prompt: &Prompt,
    written: &Written,
    seed: &Subject,
) -> Result<(Vec<String>, Vec<Question>), Error> {
    let (mut warnings, mut questions, mut unfair) = (Vec::new(), Vec::new(), Vec::new());
    for value in ledger.contents.iter().flat_map(|it| not_given(it, prompt)).take(4) {
        unfair.extend(
            (!seed_has(ledger, seed, &String::from_iter(value.plain().chars().take(LETTERS_SOUGHT)))?)
                .then(|| brief(value)),
        );
    }
    if !unfair.is_empty() {
        warnings.push(format!("Neither the prompt nor the seed has {}, which a check asks for.", listed(&unfair)));
    }
    let wanted = Vec::from_iter(
        ledger.contents.iter().flat_map(|it| it.those(Ruling::is_wanted).take(MOST_CHANGES).map(move |at| (it, at))),
    );
    let ties = wanted.iter().flat_map(|(it, at)| it.ties[*at].values.iter().chain(&it.ties[*at].record));
    let covered = Vec::from_iter(ties.chain(written.goals.iter().flat_map(|it| &it.spans)));
    let keys = BTreeSet::from_iter(
        wanted.iter().flat_map(|(it, at)| key_words(&key_of(&it.file, &it.file.changes[*at]).replace(['/', ':'], " "))),
    );
    let mut said = String::new();
    for (judged, at) in &wanted {
        judged.file.nodes[judged.file.changes[*at].node].record().walk(&mut |it| {
            said.extend(
                it.fields
                    .iter()
                    .filter(|_| said.len() < 1 << 20)
                    .map(|it| it.1.plain().to_lowercase() + "\n")
                    .collect::<Vec<_>>(),
            );
        });
    }
    let text = |span: &Span| &prompt.text()[span.clone()];
    let mut seen = BTreeSet::new();
    for span in prompt.values().filter(|span| seen.insert(text(span))) {
        let is_covered = covered.iter().any(|it| overlap(it, span) || text(it) == text(span))
            || said.contains(&text(span).to_lowercase());
        // A quoted UI label counts as covered if a required setting's key shares a word with it.
        let is_label =
            tokens(text(span)).iter().any(|it| is_telling(&it.word) && keys.iter().any(|key| same_stem(key, &it.word)));
        // The quoted text may be a pattern made of words from the seed, which needs no check of its own.
        let mut parts = text(span).split([',', ';', ':']).map(|part| seed_has(ledger, seed, part.trim()));
        if is_covered || is_label || parts.try_fold(true, |all, has| has.map(|it| all && it))? {
            continue;
        }
        let told = format!("The prompt gives \"{}\", which no check covers.", text(span));
        match prompt.literals.contains(span) {
            true => {
                let text =
                    format!("{told} If it has to be saved somewhere, add a check for it or record the task again.");
                questions.push(notice("covers", &prompt.text()[span.clone()], &text));
            }
            false if wanted.iter().all(|(it, _)| it.file.profile.formula.is_none()) => warnings.push(told),
            false => {}
        }
    }
    Ok((warnings, questions))
}

/// Returns the error that explains why the changes gave no check that fails on the seed.
pub(crate) fn nothing_to_check(ledger: &Ledger) -> Error {
    let reasons = Vec::from_iter(churn_reasons(ledger).into_keys().map(str::to_owned));
    let unseen = ledger
        .files
        .iter()
        .filter(|(change, claim)| claim.verdict.is_wanted() || reasons.is_empty() && change.side.is_none());
    if let Some(why) =
        unseen.into_iter().find_map(|(change, _)| Some(format!("{} {}", change.path, change.unseen.as_ref()?)))
    {
        let problem = format!("{why}, so no check can see what was done, and a hash would match no second run");
        return Error::new(ErrorKind::Unsound, problem)
            .hint("have the task save or export as XML, JSON, text, CSV, SQLite, an office file or an image");
    }
    if ledger.contents.is_empty() && ledger.files.is_empty() {
        return Error::new(ErrorKind::Unsound, "the end state does not differ from the seed")
            .hint("was the work saved? Some apps write only when a dialog closes or when they quit");
    }
    let churn = if reasons.is_empty() { "the app's own files".into() } else { listed(&reasons) };
    Error::new(ErrorKind::Unsound, format!("the end state differs from the seed only by churn ({churn})"))
        .cli_hint("was the work saved? `rea diff --all` lists every change")
}

/// Warns of checked text that is not Unicode, whose letters beyond ASCII rea can only take for Windows-1252.
pub(crate) fn not_unicode(task: &Task, done: &Subject) -> Vec<String> {
    let is_guessed = |path: &&str| {
        let is_text = done.view(path, None).and_then(Result::ok).is_some_and(|view| {
            matches!(view.format, Format::Text | Format::Ini | Format::Csv | Format::Json | Format::Toml)
        });
        is_text
            && done
                .state()
                .read(path)
                .is_ok_and(|bytes| !rea_view::is_compressed(&bytes) && rea_core::text::is_western(&bytes))
    };
    let warn = |path| {
        format!("{path} is not Unicode. It is read as Windows-1252, so letters of any other encoding come out wrong.")
    };
    task.files().into_iter().filter(is_guessed).map(warn).collect()
}
