//! Noting in the manifest which packages a recording uses, with their versions and origins.

use rea_core::Error;

use super::Session;
use crate::needs;

impl Session {
    /// Adds what the apps have opened to the manifest. If the app's package is not known yet, finds it from what ran.
    pub(super) fn note_opened(&mut self) -> Result<(), Error> {
        let (opened, programs) = self.computer.take_traced()?;
        self.writer.manifest.opened.extend(opened);
        // A command such as `sh -c` is only a wrapper, so look for the app among the programs that it ran.
        if self.manifest().package.as_ref().is_none_or(|package| self.packages.is_basic(&package.name)) {
            let owners = self.packages.owners(programs.iter().map(String::as_str));
            let mut used = programs.iter().filter_map(|program| owners.get(program.as_str()));
            let app = used.find(|name| !self.packages.is_basic(name));
            self.writer.manifest.package = app.and_then(|name| self.packages.describe(name));
        }
        Ok(())
    }

    /// Adds packages for a bundle to install, skipping basic ones and those that the manifest already lists.
    pub(super) fn note_packages(&mut self, names: Vec<String>) {
        let is_new =
            |name: &String| !self.packages.is_basic(name) && self.manifest().packages().all(|known| known != name);
        let new = Vec::from_iter(names.into_iter().filter(is_new));
        self.writer.manifest.other_packages.extend(new);
    }

    /// Notes the packages' versions, and starts asking apt in the background which archives they came from.
    pub(super) fn note_software(&mut self) {
        let system = self.computer.system().clone();
        let names: Vec<String> = self.manifest().packages().map(str::to_owned).collect();
        let needed = self.packages.closure(self.manifest().packages());
        let versions = self.packages.versions().filter(|(name, _)| system.base.is_some() || needed.contains(*name));
        self.writer.manifest.versions = versions.map(|(name, version)| (name.to_owned(), version.to_owned())).collect();
        self.origins.start(system, names);
    }

    /// Waits for the packages' origins. With no base, also adds the fonts and libraries that came from this machine.
    pub(super) fn finish_noting_software(&mut self) {
        self.writer.manifest.origins.extend(self.origins.finish());
        if self.computer.system().base.is_none() {
            self.note_packages(needs::borrowed(&self.packages, self.manifest()));
        }
    }
}
