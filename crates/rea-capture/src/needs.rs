//! Finding the packages that an app needs but does not depend on.

use std::collections::BTreeMap;

use rea_computer::{Packages, System};
use rea_core::is_within;
use rea_evidence::Manifest;

/// The system's font folders. An app falls back to another font if one is missing, so no replay can show that it needs
/// one.
const FONT_FOLDERS: [&str; 3] = ["/usr/share/fonts", "/usr/share/fontconfig", "/etc/fonts"];

/// After this many needed packages have been found, the search stops and all remaining candidates count as needed. A
/// package too many only makes an image larger.
const MOST_SEARCHES: usize = 4;

/// A package that a bundle would lack, and its files that the app opened.
pub type Candidate = (String, Vec<String>);

/// The packages whose files the app opened, though nothing that a bundle installs depends on them.
pub fn candidates(system: &System, manifest: &Manifest) -> Vec<Candidate> {
    let packages = Packages::read(system);
    let installed = packages.closure(manifest.packages());
    let desktop = packages.of_any_desktop();
    let is_font = |path: &str| FONT_FOLDERS.iter().any(|folder| is_within(path, folder));
    let opened = manifest.opened.iter().map(String::as_str).filter(|path| path.starts_with('/') && !is_font(path));
    let mut files = BTreeMap::<String, Vec<String>>::new();
    for (path, package) in packages.owners(opened.filter(|path| system.has_file(path))) {
        if !installed.contains(&package) && !desktop.contains(&package) {
            files.entry(package).or_default().push(path.to_owned());
        }
    }
    files.into_iter().collect()
}

/// Returns the packages that the app used and a bundle would lack, but that a replay cannot test by masking: fonts, and
/// libraries that this machine's window manager also needs.
pub(crate) fn borrowed(packages: &Packages, manifest: &Manifest) -> Vec<String> {
    let installed = packages.closure(manifest.packages());
    let desktop = packages.of_any_desktop();
    let base = packages.of_a_base();
    let is_face = |path: &str| is_within(path, FONT_FOLDERS[0]) && path.contains('.');
    let opened = manifest.opened.iter().map(String::as_str).filter(|path| is_face(path) || path.contains(".so"));
    let used = packages.owners(opened).into_iter().filter(|(path, package)| is_face(path) || desktop.contains(package));
    used.map(|(_, package)| package).filter(|package| !installed.contains(package) && !base.contains(package)).collect()
}

/// Finds by bisection which candidates the task needs, given that it fails with all of `failing` masked.
///
/// `works_without` masks the given files, and returns whether the task can still be done. For each package that is
/// found, it is called about log2(candidates) times, and once more.
pub fn needed<E>(
    failing: &[Candidate],
    works_without: &mut impl FnMut(Vec<String>) -> Result<bool, E>,
) -> Result<Vec<String>, E> {
    let files = |candidates: &[Candidate]| candidates.iter().flat_map(|(_, files)| files.clone()).collect::<Vec<_>>();
    // Unneeded files stay masked, so that if two packages can replace each other, one of them is still kept.
    let mut spare = Vec::new();
    let mut found = Vec::new();
    let mut rest = failing;
    while !rest.is_empty() && found.len() < MOST_SEARCHES {
        // The task works with `rest[..works]` masked, and fails with `rest[..fails]` masked.
        let mut works = 0;
        let mut fails = rest.len();
        while fails - works > 1 {
            let middle = works.midpoint(fails);
            let masked = [&spare[..], &files(&rest[..middle])].concat();
            if works_without(masked)? {
                works = middle;
            } else {
                fails = middle;
            }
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
