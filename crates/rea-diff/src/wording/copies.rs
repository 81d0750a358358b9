//! Finding the sheet, slide or page of which an added one is a copy.

use std::cell::OnceCell;

use foldhash::HashMap;
use rea_check::outlined::is_roughly;
use rea_view::outline::Record;

use super::tree::Branch;
use crate::compared::{Change, Compared};
use crate::pairing::hash_of;
use crate::profile::Profile;

/// The kinds of the parts that a person duplicates.
const DUPLICATED: [&str; 3] = ["sheets", "slides", "pages"];

/// The children of a record that are in both states, and so may have been copied.
pub(super) struct Originals<'a> {
    owner: Branch<'a>,
    /// The index of a child with each content. It is worked out only if a part was added.
    by_content: OnceCell<HashMap<u64, usize>>,
}

impl<'a> Originals<'a> {
    pub(super) fn within(owner: Branch<'a>) -> Self {
        Self { owner, by_content: OnceCell::new() }
    }

    /// The index of the sibling from which `added` differs only by its name and by rounding.
    pub(super) fn of(&self, added: Branch<'_>) -> Option<usize> {
        if !DUPLICATED.contains(&added.kind()) {
            return None;
        }
        let file = self.owner.file();
        let siblings = &self.owner.record().children;
        let by_content = self.by_content.get_or_init(|| {
            let kept = (0..siblings.len()).filter(|at| self.owner.node().sources[*at].is_some());
            kept.map(|at| (content_hash(file.profile, &siblings[at]), at)).collect()
        });
        let at = *by_content.get(&content_hash(file.profile, added.record()))?;
        let compared = Compared::new(file.source.clone(), Some(siblings[at].clone()), added.node().record().clone());
        let is_slight = |change: &Change| match (change.field(), compared.values(change)) {
            (Some(field), (Some(old), Some(new))) => &**field == "name" || is_roughly(old, new),
            _ => false,
        };
        compared.changes.iter().all(is_slight).then_some(at)
    }
}

/// A hash of all that is in a part, except for its own name and its lengths.
fn content_hash(profile: &Profile, part: &Record) -> u64 {
    let mut hash = 0;
    part.walk(&mut |record| {
        for (field, value) in &record.fields {
            let is_own_name = &**field == "name" && record.kind == part.kind;
            let is_length =
                record.row.is_none() && &*record.kind != "cells" && profile.lengths.has(&record.kind, field);
            if !is_own_name && !is_length {
                hash = hash_of((hash, field, value.plain()));
            }
        }
    });
    hash
}
