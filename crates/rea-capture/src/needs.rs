//! Finding the packages that an app needs but does not depend on.

use std::collections::BTreeMap;

use rea_computer::{Packages, System};
use rea_evidence::{Manifest, is_within};

/// A bundle's base has fonts of its own, and an app that finds one missing takes another.
const FONT_FOLDERS: [&str; 3] = ["/usr/share/fonts", "/usr/share/fontconfig", "/etc/fonts"];

/// A package that a bundle would lack, and its files that the app opened.
pub type Candidate = (String, Vec<String>);

/// The packages whose files the app opened, though nothing that a bundle installs depends on them.
pub fn candidates(system: &System, manifest: &Manifest) -> Vec<Candidate> {
    let packages = Packages::read(system);
    let (own, desktop) = (packages.closure(manifest.packages()), packages.of_any_desktop());
    let is_font = |path: &str| FONT_FOLDERS.iter().any(|folder| is_within(path, folder));
    let opened = manifest.opened.iter().map(String::as_str).filter(|path| path.starts_with('/') && !is_font(path));
    let mut files = BTreeMap::<String, Vec<String>>::new();
    for (path, package) in packages.owners(opened.filter(|path| system.has_file(path))) {
        if !own.contains(&package) && !desktop.contains(&package) {
            files.entry(package).or_default().push(path.to_owned());
        }
    }
    files.into_iter().collect()
}

/// Those of `failing` that the task cannot do without, given that it fails with all of them masked. `works_without`
/// masks some files, and says whether the task can still be done.
pub fn needed<E>(
    failing: &[Candidate],
    works_without: &mut impl FnMut(Vec<String>) -> Result<bool, E>,
) -> Result<Vec<String>, E> {
    let files = |candidates: &[Candidate]| candidates.iter().flat_map(|(_, files)| files.clone()).collect::<Vec<_>>();
    let (mut spare, mut found) = (Vec::new(), Vec::new());
    let (first, second) = failing.split_at(failing.len() / 2);
    let mut waiting = vec![second, first];
    // What proved spare stays masked, so that of two packages that stand in for each other, one is kept.
    while let Some(group) = waiting.pop() {
        match group {
            [] => {}
            _ if works_without([&spare[..], &files(group)].concat())? => spare.extend(files(group)),
            [(package, _)] => found.push(package.clone()),
            _ => waiting.extend([&group[group.len() / 2..], &group[..group.len() / 2]]),
        }
    }
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_needed_package_is_found_and_one_of_two_that_can_stand_in() {
        let all: Vec<Candidate> = "abcdefg".chars().map(|name| (name.into(), vec![format!("/{name}")])).collect();
        let mut works = |masked: Vec<String>| {
            let has = |file: &str| !masked.contains(&file.to_owned());
            Ok::<_, ()>(has("/b") && (has("/d") || has("/g")))
        };
        assert_eq!(needed(&all, &mut works).unwrap(), ["b", "g"]);
    }
}
