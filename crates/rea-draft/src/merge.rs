//! Drafting again over a task that a person has worked on.

use rea_check::{Check, Task};

/// Returns `new` with every check of `old` that a person wrote, edited or accepted, and without those that they
/// deleted.
pub fn merge(old: &Task, mut new: Task) -> Task {
    let deleted =
        old.drafted.iter().filter(|id| old.checks.iter().all(|check| check.id != **id) && !old.discarded.contains(id));
    new.discarded = old.discarded.iter().chain(deleted).cloned().collect();
    let mut theirs: Vec<_> = old.checks.iter().filter(|check| !check.is_unreviewed()).cloned().collect();
    // A person may have edited any lookup, so drop only the lookups that just the replaced checks used.
    let mut in_use = old.clone();
    in_use.drop_unused_lookups();
    let spare = old.lookups.iter().filter(|(name, _)| !in_use.lookups.contains_key(*name));
    let spare: Vec<_> = spare.map(|(name, lookup)| (name.clone(), lookup.clone())).collect();
    for (name, lookup) in in_use.lookups {
        if new.lookups.get(&name).is_none_or(|fresh| fresh.file == lookup.file) {
            new.lookups.insert(name, lookup);
        }
    }
    for check in &mut new.checks {
        // A check that a person renamed is recognised by the fingerprint that it was drafted with.
        let renamed = |own: &Check| own.drafted == check.drafted && old.checks.iter().all(|it| it.id != check.id);
        if let Some(at) = theirs.iter().position(|own| own.id == check.id || renamed(own)) {
            *check = theirs.remove(at);
        }
    }
    new.checks.retain(|check| !new.discarded.contains(&check.id) || !check.is_unreviewed());
    new.checks.append(&mut theirs);
    new.answers.extend(old.answers.clone());
    // Apply the old task's answers again: one may have been given while this draft was being made.
    for question in new.questions.clone() {
        let is_discarded = question.checks.iter().any(|check| new.discarded.contains(&check.id));
        if let Some(choice) = old.answers.get(&question.id).filter(|_| !is_discarded) {
            new.follow(&question, choice);
        }
    }
    new.drop_unused_lookups();
    new.lookups.extend(spare);
    new
}
