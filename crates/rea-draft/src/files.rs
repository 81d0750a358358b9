//! How two states differ, file by file.

use rea_check::Subject;
use rea_evidence::{Entry, Side, is_hidden};
use rea_view::{Format, Value, View};

use crate::Error;
use crate::documents::is_document;
use crate::reading::prompt::Prompt;
use crate::tree::diff::{Change, diff};
use crate::tree::record::leaves;
use crate::tree::references::References;

/// What became of a path.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Fate {
    Changed,
    Created,
    /// Created with the very bytes of this file of the seed, or for a folder with files that all have such twins.
    Copied(String),
    Deleted,
}

pub(crate) struct FileDiff {
    pub(crate) path: String,
    pub(crate) fate: Fate,
    pub(crate) is_folder: bool,
    pub(crate) side: Option<Side>,
    /// The view that `changes` start from: the seed's, or for a created file that of the one it was saved from.
    pub(crate) old: Option<Value>,
    pub(crate) new: Option<View>,
    /// Why the end state's file has no view.
    pub(crate) problem: Option<String>,
    pub(crate) changes: Vec<Change>,
    pub(crate) references: References,
}

impl FileDiff {
    /// Whether it is one of the app's own files rather than one of the person's.
    pub(crate) fn is_settings(&self) -> bool {
        is_hidden(&self.path)
    }

    pub(crate) fn old_lines(&self) -> &[Value] {
        self.old.as_ref().and_then(|old| old.get("lines")).map_or(&[], Value::members)
    }

    pub(crate) fn format(&self) -> Format {
        self.new.as_ref().map_or(Format::Other, |view| view.format)
    }
}

/// A file's view, or why it has none.
pub(crate) fn view(subject: &Subject, path: &str, format: Option<Format>) -> Result<Result<View, String>, Error> {
    match subject.view(path, format) {
        Some(Err(rea_view::Error::Unreachable(why))) => Err(Error::Unreachable(why)),
        Some(found) => Ok(found.map_err(|why| why.to_string())),
        None => Ok(Err("it is not there".into())),
    }
}

fn is_file(subject: &Subject, path: &str) -> bool {
    matches!(subject.state().entries().get(path), Some(Entry::File { .. }))
}

/// Whether `path` holds the same in both states. A database is read together with its journal.
pub(crate) fn is_same(seed: &Subject, done: &Subject, path: &str) -> bool {
    let same = |path: &str| match (seed.state().entries().get(path), done.state().entries().get(path)) {
        (Some(Entry::File { size: a, .. }), Some(Entry::File { size: b, .. })) => {
            a == b && seed.state().digest(path).ok() == done.state().digest(path).ok()
        }
        (Some(Entry::Folder { .. }), Some(Entry::Folder { .. })) => true,
        (a, b) => a == b,
    };
    same(path) && rea_evidence::JOURNALS.iter().all(|suffix| same(&format!("{path}{suffix}")))
}

/// The file of the seed that has the same bytes, one that has gone if there is such a one.
fn twin(seed: &Subject, done: &Subject, path: &str) -> Option<String> {
    let Entry::File { size: wanted @ 1.., .. } = done.state().entries().get(path)? else { return None };
    let sized =
        seed.state().entries().iter().filter(|(_, entry)| matches!(entry, Entry::File { size, .. } if size == wanted));
    let digest = done.state().digest(path).ok();
    let twins = sized.map(|(path, _)| path).filter(|other| seed.state().digest(other).ok() == digest);
    twins.min_by_key(|other| done.state().entries().contains_key(*other)).cloned()
}

/// The document of the seed that a new one was most likely saved from, and the changes since.
fn origin(seed: &Subject, path: &str, new: &View) -> Option<(Value, Vec<Change>)> {
    let extension = |path: &str| path.rsplit_once('.').map(|(_, end)| end.to_owned());
    let similar = seed
        .state()
        .files()
        .filter(|it| !is_hidden(it) && seed.state().side(it).is_none() && extension(it) == extension(path));
    let views =
        similar.take(20).filter_map(|other| seed.view(other, None)?.ok()).filter(|old| old.format == new.format);
    let size = |changes: &[Change]| changes.iter().map(|change| leaves(change.value()).len().max(1)).sum::<usize>();
    let whole = size(&diff(new.format, None, &new.value));
    let candidates = views.map(|old| (diff(new.format, Some(&old.value), &new.value), old.value));
    candidates
        .filter(|(changes, _)| size(changes) * 2 < whole)
        .min_by_key(|(changes, _)| size(changes))
        .map(|(changes, old)| (old, changes))
}

/// Every path that differs. Of a folder that was deleted, or copied whole, only the folder is listed.
pub(crate) fn compare(seed: &Subject, done: &Subject, prompt: &Prompt) -> Result<Vec<FileDiff>, Error> {
    let (before, after) = (seed.state().entries(), done.state().entries());
    let mut found: Vec<FileDiff> = Vec::new();
    let mut whole: Vec<String> = Vec::new();
    for path in after.keys().chain(before.keys().filter(|path| !after.contains_key(*path))) {
        if is_same(seed, done, path) || whole.iter().any(|folder| rea_evidence::is_within(path, folder)) {
            continue;
        }
        let is_folder = matches!(after.get(path).or(before.get(path)), Some(Entry::Folder { .. }));
        let side = done.state().side(path).or(seed.state().side(path)).filter(|_| !prompt.spells_out(path));
        let inside = || done.state().below(path).map(|(path, _)| path).filter(|path| is_file(done, path));
        let fate = match (before.contains_key(path), after.contains_key(path)) {
            (true, true) => Fate::Changed,
            (true, false) => Fate::Deleted,
            _ if side.is_some() || is_hidden(path) => Fate::Created,
            _ if is_folder => inside()
                .map(|path| twin(seed, done, path))
                .collect::<Option<Vec<_>>>()
                .and_then(|mut it| it.pop())
                .map_or(Fate::Created, Fate::Copied),
            _ => twin(seed, done, path).map_or(Fate::Created, Fate::Copied),
        };
        if is_folder && fate == Fate::Created && inside().next().is_some() {
            continue;
        }
        whole.extend((is_folder && fate != Fate::Created).then(|| path.clone()));
        let (mut old, mut new, mut problem, mut changes) = (None, None, None, Vec::new());
        if is_file(done, path) && side.is_none() {
            (new, problem) = view(done, path, None)?.map_or_else(|why| (None, Some(why)), |view| (Some(view), None));
        }
        match (&fate, &new) {
            // These are told in their own terms, by whoever reads the newer views.
            (_, Some(new)) if done.lens().version > 1 && is_document(new.format) => {}
            (Fate::Changed, Some(new)) => {
                let detected = view(seed, path, None)?.ok().filter(|old| old.format == new.format);
                old = detected.or_else(|| seed.view(path, Some(new.format))?.ok()).map(|view| view.value);
                changes = diff(new.format, old.as_ref(), &new.value);
            }
            (Fate::Created, Some(new)) => {
                let saved_from = if is_hidden(path) { None } else { origin(seed, path, new) };
                (old, changes) = saved_from
                    .map_or_else(|| (None, diff(new.format, None, &new.value)), |(old, changes)| (Some(old), changes));
            }
            _ => {}
        }
        let references = References::new(new.as_ref().map(|view| view.value.clone()).unwrap_or_default());
        found.push(FileDiff { path: path.clone(), fate, is_folder, side, old, new, problem, changes, references });
    }
    Ok(found)
}
