//! Telling which new files were moved or copied, by their bytes.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use rea_check::Subject;
use rea_core::is_hidden;
use rea_evidence::Entry;

use crate::paths::Happened;
use crate::states::States;

/// The seed's files that have the bytes of a new one.
pub(crate) struct Twins<'a> {
    states: States<'a>,
    by_digest: BTreeMap<String, Vec<&'a str>>,
    /// The old paths that have been taken as the source of a move.
    pub(crate) moved: BTreeSet<&'a str>,
}

impl<'a> Twins<'a> {
    pub(crate) fn of(states: States<'a>, created: impl Iterator<Item = &'a str>) -> Self {
        let size = |subject: &Subject, path: &str| match subject.state().entries().get(path) {
            Some(Entry::File { size, .. }) => Some(*size),
            _ => None,
        };
        let sizes = BTreeSet::from_iter(created.filter_map(|path| size(states.new, path)));
        let mut by_digest: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for path in
            states.old.state().files().filter(|path| size(states.old, path).is_some_and(|size| sizes.contains(&size)))
        {
            // An empty file is a copy of nothing, though it may have been moved.
            if (size(states.old, path) != Some(0) || !states.new.state().entries().contains_key(path))
                && let Ok(digest) = states.old.state().digest(path)
            {
                by_digest.entry(digest).or_default().push(path);
            }
        }
        // `take` picks from the end, so the files that have gone are put last.
        for paths in by_digest.values_mut() {
            paths.sort_by_key(|path| (!states.new.state().entries().contains_key(*path), Reverse(*path)));
        }
        Self { states, by_digest, moved: BTreeSet::new() }
    }

    /// Says which file a new one was moved or copied from, if any. Each file that has gone is the source of one move.
    pub(crate) fn take(&mut self, path: &str) -> Option<Happened> {
        let twins = self.by_digest.get_mut(&self.states.new.state().digest(path).ok()?)?;
        let twin = *twins.last()?;
        // A file that goes from the person's folders into a hidden one, such as the trash, counts as deleted and not as moved.
        let has_gone = !self.states.new.state().entries().contains_key(twin) && (is_hidden(twin) || !is_hidden(path));
        if has_gone && twins.len() > 1 {
            twins.pop();
        }
        Some(if has_gone && self.moved.insert(twin) {
            Happened::Moved(twin.into())
        } else {
            Happened::Copied(twin.into())
        })
    }
}
