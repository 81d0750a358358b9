//! Making a seed: loading its dconf settings, and leaving out the files that it should not keep.

use std::collections::BTreeMap;
use std::time::Duration;

use rea_computer::{Computer, Program};
use rea_core::{Error, file_name, is_hidden};
use rea_evidence::{Entry, Side, State};

/// Sets dconf keys in the computer. `keys` has values in GVariant text, by full key path.
pub(crate) fn load_dconf(computer: &Computer, keys: &BTreeMap<String, String>) -> Result<(), Error> {
    if keys.is_empty() {
        return Ok(());
    }
    let load = Program { stdin: rea_view::dconf_keyfile(keys), ..Program::new(["dconf", "load", "/"]) };
    let output = computer.run(load, Duration::from_secs(30))?;
    if output.code != 0 {
        let hint = "a value is GVariant text, in which a string has its own quotes: \"'like this'\"";
        return Err(Error::input(format!("dconf refused the scenario's keys: {}", output.stderr.trim())).hint(hint));
    }
    Ok(())
}

/// Drops sockets, locks, logs, backups and caches from `state`. A file that the author gave (in `given`) stays, unless
/// it is a lock, a backup or a cache that is hidden or named after a document beside it. A file that one of the
/// commands' `words` names always stays.
pub(crate) fn clean(mut state: State, given: &State, words: &[&String]) -> State {
    let all = state.clone();
    let named_after_sibling = |path: &str| {
        let name = file_name(path);
        let folder = &path[..path.len() - name.len()];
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
    // Also drop everything that was inside a dropped folder.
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
