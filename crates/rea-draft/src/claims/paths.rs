//! The claims on changes to whole files.

use rea_check::Subject;
use rea_core::{file_name, is_hidden};
use rea_diff::{FileChange, Happened, extension, is_same};
use rea_evidence::{Entry, Side};

use super::claim::Claim;
use super::rules::Rule;
use super::verdict::{Reach, Ruling};
use crate::text::prompt::Prompt;

/// Whether the prompt mentions a file that looks like a log or a backup, by its name or by its extension.
pub(crate) fn is_wanted(prompt: &Prompt, seed: &Subject, path: &str) -> bool {
    let is_kept =
        matches!(seed.state().side(path), Some(Side::Log | Side::Backup)) && seed.state().entries().contains_key(path);
    let ending = extension(path).trim_start_matches('.');
    prompt.spells_out(path) || is_kept && !is_hidden(path) && !ending.is_empty() && prompt.has_word(ending)
}

pub(crate) fn claim_path(
    change: &FileChange,
    prompt: &Prompt,
    (seed, done): (&Subject, &Subject),
    rights: &[&Subject],
    idles: &[&Subject],
) -> Option<Claim> {
    let (path, free) = (change.path.as_str(), Ruling::Free(Reach::Own));
    let has = |state: &Subject| state.state().entries().contains_key(path);
    // A socket or a pipe lives as long as its program, and a grader cannot fetch one.
    let is_special = |state: &Subject| matches!(state.state().entries().get(path), Some(Entry::Other { .. }));
    let is_like_done = |take: &&Subject| match change.happened {
        Happened::Changed => !is_same(seed, take, path),
        _ => has(take) == has(done),
    };
    let from = if let Happened::Moved(from) = &change.happened { from } else { path };
    // An app's hidden copy of a removed file, as in the trash, has that file's name, but the prompt does not mean it.
    let is_kept = is_hidden(path)
        && matches!(&change.happened, Happened::Copied(from) if !is_hidden(from) && !done.state().entries().contains_key(from));
    let is_named = !is_kept
        && [path, from].into_iter().any(|path| match is_hidden(path) {
            true => {
                prompt.has_exactly(file_name(path))
                    && (file_name(path).contains('.')
                        || change.happened == Happened::Deleted && file_name(path).len() > 3)
                    || prompt.names_file(path).is_some_and(|it| prompt.is_literal(&it))
            }
            false => prompt.names_file(path).is_some(),
        });
    let (name, verdict) = match () {
        () if idles.iter().any(is_like_done) => ("idle", free),
        () if !is_named && !rights.iter().all(is_like_done) => ("takes-differ", free),
        () if change.side.is_some() || is_special(seed) || is_special(done) => ("side-file", free),
        () if is_named => ("given", Ruling::Asked),
        () => return None,
    };
    Some(Claim { rule: Rule::called(name), verdict })
}
