//! Drafting again over a task that a person has worked on.

use rea_check::Task;

/// `new`, but with every check of `old` that a person wrote, edited or accepted, and without those that they threw out.
pub fn merge(old: &Task, mut new: Task) -> Task {
    let deleted =
        old.drafted.iter().filter(|id| old.checks.iter().all(|check| check.id != **id) && !old.discarded.contains(id));
    new.discarded = old.discarded.iter().chain(deleted).cloned().collect();
    let mut theirs: Vec<_> = old.checks.iter().filter(|check| !check.is_unreviewed()).cloned().collect();
    // Their checks go on meaning what they meant, and so do lookups that they added for later.
    let used: Vec<_> = theirs
        .iter()
        .flat_map(|check| check.with_options())
        .flat_map(|check| check.lookups())
        .map(str::to_owned)
        .collect();
    let keeps = |name: &String| used.contains(name) || !new.lookups.contains_key(name);
    let lookups: Vec<_> =
        old.lookups.iter().filter(|(name, _)| keeps(name)).map(|(name, it)| (name.clone(), it.clone())).collect();
    new.lookups.extend(lookups);
    for check in &mut new.checks {
        // One that they renamed is known by the fingerprint that it was drafted with.
        if let Some(at) = theirs.iter().position(|own| own.id == check.id || own.drafted == check.drafted) {
            *check = theirs.remove(at);
        }
    }
    new.checks.retain(|check| !new.discarded.contains(&check.id) || !check.is_unreviewed());
    new.checks.append(&mut theirs);
    new
}
