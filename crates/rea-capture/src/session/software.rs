//! Which packages a recording runs, and where they came from.

use std::collections::{BTreeMap, BTreeSet};
use std::thread::JoinHandle;

use rea_computer::{Packages, System, origins};
use rea_core::{Error, Progress, relative_path};
use rea_evidence::{Desk, Manifest, State};

use super::Session;
use crate::error::no_app;
use crate::{engines, needs};

/// Asking apt for packages' origins takes a second, which passes while the takes are made.
#[derive(Default)]
pub(super) struct Asking(Vec<JoinHandle<Option<BTreeMap<String, String>>>>);

/// However a recording ends, it leaves no process behind.
impl Drop for Asking {
    fn drop(&mut self) {
        self.0.drain(..).for_each(|asked| drop(asked.join()));
    }
}

/// `system` on the root that a capture was made in, or on one like it.
pub fn system_of(system: &System, manifest: &Manifest, progress: &dyn Progress) -> Result<System, Error> {
    let mut own = system.machine();
    own.other_base = None;
    rea_base::provide(&own, &manifest.software, manifest.extra_packages.iter().map(String::as_str), progress)
}

/// Fails unless each program is installed, or is among the files that the home is given.
pub(crate) fn check_installed(system: &System, desk: &Desk, given: &[&State]) -> Result<(), Error> {
    let is_given = |program: &str| {
        relative_path(program).is_ok_and(|path| given.iter().any(|state| state.entries().contains_key(&path)))
    };
    let mut programs = desk.commands().map(|command| command.first().map_or("", String::as_str));
    match (programs.find(|it| system.find(it).is_none() && !is_given(it)), &system.base) {
        (None, _) => Ok(()),
        (Some(program), None) => Err(no_app(program)),
        (Some(program), Some(held)) => {
            Err(Error::input(format!("the app `{program}` is not installed in {}", held.base))
                .hint("add its package to `extra_packages`"))
        }
    }
}

/// The packages of the programs that some commands name, of which a wrapper such as `sh -c` has more than one.
pub(super) fn named_by<'a>(
    system: &System,
    packages: &Packages,
    commands: impl Iterator<Item = &'a Vec<String>>,
) -> Vec<(String, String)> {
    let words = commands.flatten().flat_map(|word| word.split_whitespace().chain([word.as_str()]));
    let found =
        BTreeSet::from_iter(words.filter_map(|word| Some((word, system.find(word)?.to_string_lossy().into_owned()))));
    let owners = packages.owners(found.iter().map(|(_, path)| path.as_str()));
    found.iter().filter_map(|(word, path)| Some((word.to_string(), owners.get(path.as_str())?.clone()))).collect()
}

/// Gives each app what its engine needs. Returns the package of each command's program, where it has one.
pub(super) fn adopt(system: &System, packages: &Packages, desk: &mut Desk) -> Vec<String> {
    let named = named_by(system, packages, desk.commands());
    adopt_known(&named, packages, desk)
}

/// The same, given what [`named_by`] found.
pub(super) fn adopt_known(named: &[(String, String)], packages: &Packages, desk: &mut Desk) -> Vec<String> {
    let package =
        |command: &[String]| named.iter().find(|(word, _)| Some(word) == command.first()).map(|it| it.1.clone());
    for app in &mut desk.apps {
        package(&app.command).into_iter().for_each(|own| engines::add_flags(&mut app.command, &own, packages));
    }
    desk.commands().filter_map(|command| package(command)).collect()
}

impl Session {
    /// Has the bundle install these too.
    pub(super) fn note_packages(&mut self, names: Vec<String>) {
        let is_new =
            |name: &String| !self.packages.is_basic(name) && self.manifest().packages().all(|known| known != name);
        let new = Vec::from_iter(names.into_iter().filter(is_new));
        self.writer.manifest.other_packages.extend(new);
    }

    /// Notes the packages' versions, and begins to ask where they came from.
    pub(super) fn note_software(&mut self) {
        let (system, names) =
            (self.computer.system().clone(), Vec::from_iter(self.manifest().packages().map(str::to_owned)));
        let needed = self.packages.closure(self.manifest().packages());
        let versions = self.packages.versions().filter(|(name, _)| system.base.is_some() || needed.contains(*name));
        self.writer.manifest.versions = versions.map(|(name, version)| (name.to_owned(), version.to_owned())).collect();
        self.origins.0.push(std::thread::spawn(move || origins(&system, names.iter().map(String::as_str))));
    }

    pub(super) fn finish_noting_software(&mut self) {
        let answers = self.origins.0.drain(..).filter_map(|asked| asked.join().expect("asking does not panic"));
        self.writer.manifest.origins.extend(answers.flatten());
        if self.computer.system().base.is_none() {
            self.note_packages(needs::borrowed(&self.packages, self.manifest()));
        }
    }
}
