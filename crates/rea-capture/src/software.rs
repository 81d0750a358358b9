//! Finding the Debian packages of a recording's programs, with their versions and the apt archives that have them.

use std::collections::BTreeMap;
use std::thread::JoinHandle;

use rea_computer::{Packages, System, origins};
use rea_core::{Error, Progress, relative_path};
use rea_evidence::{Desk, Manifest, State};

use crate::engines;
use crate::error::no_app;

/// Background queries to apt for packages' origins. Each takes about a second, which passes while takes are recorded.
#[derive(Default)]
pub(crate) struct OriginQueries(Vec<JoinHandle<Option<BTreeMap<String, String>>>>);

impl OriginQueries {
    /// Starts asking which archive each of `packages` came from.
    pub(crate) fn start(&mut self, system: System, packages: Vec<String>) {
        self.0.push(std::thread::spawn(move || origins(&system, packages.iter().map(String::as_str))));
    }

    /// Waits for every query, and returns the archives by package name.
    pub(crate) fn finish(&mut self) -> BTreeMap<String, String> {
        let mut found = BTreeMap::new();
        for query in self.0.drain(..) {
            found.extend(query.join().expect("asking does not panic").unwrap_or_default());
        }
        found
    }
}

/// Waits for the queries, so that no apt process outlives a recording that ends early.
impl Drop for OriginQueries {
    fn drop(&mut self) {
        for query in self.0.drain(..) {
            let _ = query.join();
        }
    }
}

/// Returns `system` on the root that a capture was made in. If the cache lacks that root, an equal one is built.
pub fn system_of(system: &System, manifest: &Manifest, progress: &dyn Progress) -> Result<System, Error> {
    let mut machine = system.machine();
    machine.other_base = None;
    rea_base::provide(&machine, &manifest.software, manifest.extra_packages.iter().map(String::as_str), progress)
}

/// Fails unless each program is installed, or is among the files that the home is given.
pub(crate) fn check_installed(system: &System, desk: &Desk, given: &[&State]) -> Result<(), Error> {
    let is_given = |program: &str| {
        relative_path(program).is_ok_and(|path| given.iter().any(|state| state.entries().contains_key(&path)))
    };
    let mut programs = desk.commands().map(|command| command.first().map_or("", String::as_str));
    match (programs.find(|program| system.find(program).is_none() && !is_given(program)), &system.base) {
        (None, _) => Ok(()),
        (Some(program), None) => Err(no_app(program)),
        (Some(program), Some(held)) => {
            Err(Error::input(format!("the app `{program}` is not installed in {}", held.base))
                .hint("add its package to `extra_packages`"))
        }
    }
}

/// Finds the installed programs that `commands` name, and returns each one's package by the word that names it. Every
/// word is tried, because a wrapper such as `sh -c` names more than one program.
pub(crate) fn packages_by_program<'a>(
    system: &System,
    packages: &Packages,
    commands: impl Iterator<Item = &'a Vec<String>>,
) -> BTreeMap<String, String> {
    let words = commands.flatten().flat_map(|word| word.split_whitespace().chain([word.as_str()]));
    let mut paths = BTreeMap::new();
    for word in words {
        if let Some(path) = system.find(word) {
            paths.insert(word, path.to_string_lossy().into_owned());
        }
    }
    let owners = packages.owners(paths.values().map(String::as_str));
    paths.iter().filter_map(|(word, path)| Some((word.to_string(), owners.get(path.as_str())?.clone()))).collect()
}

/// Adds to each app's command the flags that its engine needs. Returns the packages of the desk's programs.
pub(crate) fn prepare_desk(system: &System, packages: &Packages, desk: &mut Desk) -> Vec<String> {
    let by_program = packages_by_program(system, packages, desk.commands());
    prepare_desk_with(&by_program, packages, desk)
}

/// Does the work of [`prepare_desk`] for a caller that already has the result of [`packages_by_program`].
pub(crate) fn prepare_desk_with(
    by_program: &BTreeMap<String, String>,
    packages: &Packages,
    desk: &mut Desk,
) -> Vec<String> {
    let package_of = |command: &[String]| by_program.get(command.first()?).cloned();
    for app in &mut desk.apps {
        if let Some(package) = package_of(&app.command) {
            engines::add_flags(&mut app.command, &package, packages);
        }
    }
    desk.commands().filter_map(|command| package_of(command)).collect()
}
