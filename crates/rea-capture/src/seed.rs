//! What a seed leaves out.

use rea_core::{file_name, is_hidden};
use rea_evidence::{Entry, Side, State};

/// Drops sockets, locks, logs, backups and caches. A file that the author gave stays unless it is a lock, a backup or
/// a cache that plainly belongs to an app: one in a hidden folder, or one named after a document beside it.
pub(crate) fn clean(mut state: State, given: &State, words: &[&String]) -> State {
    let all = state.clone();
    let named_after_sibling = |path: &str| {
        let (name, folder) = (file_name(path), &path[..path.len() - file_name(path).len()]);
        let mut siblings = all.entries().keys().filter_map(|other| other.strip_prefix(folder));
        siblings.any(|other| other != name && other.contains('.') && name.contains(other))
    };
    state.retain(|path, entry| match (entry, all.side(path)) {
        (Entry::Other { .. }, _) => false,
        (_, None | Some(Side::Journal | Side::Recent)) => true,
        _ if words.iter().any(|word| word.ends_with(path)) => true,
        (_, Some(side)) => {
            given.entries().contains_key(path) && (side == Side::Log || !is_hidden(path) && !named_after_sibling(path))
        }
    });
    // What was inside a dropped folder goes with it.
    let kept = state.clone();
    state.retain(|path, _| path.match_indices('/').all(|(end, _)| kept.entries().contains_key(&path[..end])));
    state
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_keeps_what_the_author_gave_and_drops_what_the_app_left() {
        let given = ["D/a.xml", "D/a.xml.LCK", "D/server.log", "D/Cargo.lock"];
        let left = ["D/a.xml.20261103.log", "D/a.xml~", ".config/app/app.lock/pid.txt", ".config/app/settings.ini"];
        let state = |paths: &[&str]| State::of_files(paths.iter().map(|path| (*path, "x")));
        let seed = clean(state(&[given, left].concat()), &state(&given), &[]);
        assert_eq!(
            seed.files().collect::<Vec<_>>(),
            [".config/app/settings.ini", "D/Cargo.lock", "D/a.xml", "D/server.log"]
        );
    }
}
