//! The order of the stages, as the source has it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// Each may use those before it.
const ORDER: &str =
    "error evidence text profile changes claims ledger checks audit documents explain fairness sharpening merge draft";

/// The files of the crate that each of its files names in a path. A folder's `mod.rs` stands for what it hands on.
fn uses() -> BTreeMap<PathBuf, BTreeSet<PathBuf>> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let listed =
        |folder: &Path| Vec::from_iter(std::fs::read_dir(folder).into_iter().flatten().map(|it| it.unwrap().path()));
    let files = listed(&source).into_iter().flat_map(|path| if path.is_dir() { listed(&path) } else { vec![path] });
    let module = |folder: &Path, name: &str| {
        [format!("{name}.rs"), format!("{name}/mod.rs")].map(|it| folder.join(it)).into_iter().find(|it| it.exists())
    };
    let paths = regex_lite::Regex::new(r"\b(crate|super)::(\w+|\{)|^(?:pub\S* )?(mod) (\w+);").unwrap();
    let used = |file: &PathBuf| {
        let (text, folder) = (std::fs::read_to_string(file).unwrap(), file.parent().unwrap());
        let found =
            text.lines().take_while(|line| *line != "#[cfg(test)]").flat_map(|line| paths.captures_iter(line)).map(
                |it| {
                    let (_, [start, name]) = it.extract();
                    let (from, own) = if start == "crate" { (&*source, "lib.rs") } else { (folder, "mod.rs") };
                    module(from, name).unwrap_or(from.join(own))
                },
            );
        found.map(|it| it.strip_prefix(&source).unwrap().to_owned()).collect()
    };
    files.map(|file| (file.strip_prefix(&source).unwrap().to_owned(), used(&file))).collect()
}

#[test]
fn no_stage_uses_a_later_one_and_the_audit_only_the_first() {
    let place = |file: &Path| {
        let stage = Path::new(file.iter().next().unwrap()).file_stem().unwrap();
        ORDER.split(' ').chain(["lib"]).position(|it| it == stage).unwrap_or_else(|| panic!("{file:?} has no place"))
    };
    for (file, used) in uses() {
        let last = if file.starts_with("audit") { place(Path::new("changes")) } else { place(&file) };
        used.iter()
            .for_each(|other| assert!(place(other) <= last || place(other) == place(&file), "{file:?} uses {other:?}"));
    }
}

#[test]
fn no_file_uses_itself_by_way_of_others() {
    let mut left = uses();
    assert!(left.len() > 40);
    while let Some(leaf) =
        left.iter().find(|(_, used)| used.iter().all(|it| !left.contains_key(it))).map(|(file, _)| file.clone())
    {
        left.remove(&leaf);
    }
    assert_eq!(left, BTreeMap::new());
}
