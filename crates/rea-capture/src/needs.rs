//! Finding the packages that an app needs but does not depend on.

use std::collections::BTreeMap;

use rea_computer::{Packages, System};
use rea_core::is_within;
use rea_evidence::Manifest;

/// An app that finds a font missing takes another, so no replay can tell that it needs one.
const FONT_FOLDERS: [&str; 3] = ["/usr/share/fonts", "/usr/share/fontconfig", "/etc/fonts"];

/// After this many packages have been found, all that are left count as needed. One too many only makes an image larger.
const MOST_SEARCHES: usize = 4;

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

/// The packages that the app used, that a bundle would lack, and that no replay can try it without: fonts, and what this
/// machine's window manager needs too.
pub(crate) fn borrowed(packages: &Packages, manifest: &Manifest) -> Vec<String> {
    let (own, desktop, base) = (packages.closure(manifest.packages()), packages.of_any_desktop(), packages.of_a_base());
    let is_face = |path: &str| is_within(path, FONT_FOLDERS[0]) && path.contains('.');
    let opened = manifest.opened.iter().map(String::as_str).filter(|path| is_face(path) || path.contains(".so"));
    let used = packages.owners(opened).into_iter().filter(|(path, package)| is_face(path) || desktop.contains(package));
    used.map(|(_, package)| package).filter(|it| !own.contains(it) && !base.contains(it)).collect()
}

/// Those of `failing` that the task cannot do without, given that it fails with all of them masked. `works_without`
/// masks some files, and says whether the task can still be done. For each package that is found, it is called as often
/// as the candidates can be halved, and once more.
pub fn needed<E>(
    failing: &[Candidate],
    works_without: &mut impl FnMut(Vec<String>) -> Result<bool, E>,
) -> Result<Vec<String>, E> {
    let files = |candidates: &[Candidate]| candidates.iter().flat_map(|(_, files)| files.clone()).collect::<Vec<_>>();
    // What proved spare stays masked, so that of two packages that stand in for each other, one is kept.
    let (mut spare, mut found, mut rest) = (Vec::new(), Vec::new(), failing);
    while !rest.is_empty() && found.len() < MOST_SEARCHES {
        // The task works without the first `works` of the rest, and fails without the first `fails`.
        let (mut works, mut fails) = (0, rest.len());
        while fails - works > 1 {
            let middle = works.midpoint(fails);
            *if works_without([&spare[..], &files(&rest[..middle])].concat())? { &mut works } else { &mut fails } =
                middle;
        }
        spare.extend(files(&rest[..works]));
        found.push(rest[works].0.clone());
        rest = &rest[fails..];
        if !rest.is_empty() && works_without([&spare[..], &files(rest)].concat())? {
            rest = &[];
        }
    }
    Ok(found.into_iter().chain(rest.iter().map(|(package, _)| package.clone())).collect())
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

    #[test]
    fn the_search_grows_with_the_logarithm_even_if_nothing_ever_works() {
        let all: Vec<Candidate> = (0..256).map(|name| (name.to_string(), vec![name.to_string()])).collect();
        let search = |is_needed: &dyn Fn(&String) -> bool| {
            let mut boots = 0;
            let mut works = |masked: Vec<String>| {
                boots += 1;
                Ok::<_, ()>(!masked.iter().any(is_needed))
            };
            (needed(&all, &mut works).unwrap().len(), boots)
        };
        assert_eq!(search(&|file| file == "100"), (1, 9));
        let (found, boots) = search(&|_| true);
        assert!(found == 256 && boots <= MOST_SEARCHES * 9, "{boots} boots");
    }
}
