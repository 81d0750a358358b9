//! What an environment installs.

use std::collections::{BTreeMap, BTreeSet};

use rea_computer::{System, origins};
use rea_core::Error;
use rea_evidence::{Capture, Software};

use crate::options::Options;

/// The packages that seed and restore dconf. A base may have none of them.
const DCONF_PACKAGES: [&str; 3] = ["dconf-cli", "dconf-gsettings-backend", "dconf-service"];

/// The packages that an environment installs, and where they come from.
pub(crate) struct Installs {
    /// The packages as apt's arguments, starting with the app's own.
    pub(crate) wanted: Vec<String>,
    /// The archive that each package came from, by the package's name, where that is known.
    pub(crate) origins: BTreeMap<String, String>,
    pub(crate) software: Software,
}

/// Returns the package's name in an apt argument such as `gimp=2.10` or `firefox/mozilla`.
pub(crate) fn bare(install: &str) -> &str {
    install.split(['=', '/', ':']).next().unwrap_or_default()
}

/// Returns a library's name without `t64`, which newer releases of Debian and Ubuntu have added to many.
fn older_name(name: &str) -> &str {
    name.strip_suffix("t64").unwrap_or(name)
}

impl Installs {
    /// Gathers and validates the packages to install. `for_checks` are the packages needed to read the checked files.
    pub(crate) fn of<'a>(
        system: &System,
        capture: &'a Capture,
        options: &'a Options,
        for_checks: impl Iterator<Item = &'a str>,
        with_dconf: bool,
    ) -> Result<Self, Error> {
        let manifest = capture.manifest();
        let named: BTreeSet<_> =
            manifest.extra_packages.iter().chain(&options.extra_packages).map(String::as_str).collect();
        let mut extra = named.clone();
        for recorded in capture.manifests() {
            extra.extend(recorded.extra_packages.iter().chain(&recorded.other_packages).map(String::as_str));
        }
        extra.extend(manifest.software.debs.iter().map(|deb| deb.package.as_str()));
        extra.extend(for_checks);
        if let Some(bad) = extra.iter().find(|name| rea_base::check_package_name(name).is_err()) {
            return Err(Error::input(format!("`{bad}` is not the name of a package"))
                .cli_hint("give each package its own --extra-package")
                .mcp_hint("give each package its own entry in `extra_packages`"));
        }
        if manifest.package.is_none() && named.is_empty() && manifest.software.debs.is_empty() {
            let problem = format!("no package holds `{}`, so the bundle could not install it", manifest.command[0]);
            return Err(Error::input(problem)
                .cli_hint("name the package that does with --extra-package")
                .mcp_hint("name the package that does in `extra_packages`"));
        }
        let mut all: Vec<&str> = manifest.package.iter().map(|app| app.name.as_str()).chain(extra).collect();
        if with_dconf {
            all.extend(DCONF_PACKAGES);
        }
        let mut seen = BTreeSet::new();
        all.retain(|install| seen.insert(bare(install)));

        let wanted = all.into_iter().map(str::to_owned).collect();
        let mut installs = Self { wanted, origins: manifest.origins.clone(), software: manifest.software.clone() };
        let is_known = |name: &str| manifest.origins.contains_key(name) || manifest.versions.contains_key(name);
        let unknown: Vec<_> = named.into_iter().map(bare).filter(|name| !is_known(name)).collect();
        installs.look_up(system, capture, &unknown)?;
        Ok(installs)
    }

    /// Notes the origins of the packages `names`. Refuses one that the capture's system does not know, unless it may
    /// be in a vendor's repository.
    fn look_up(&mut self, system: &System, capture: &Capture, names: &[&str]) -> Result<(), Error> {
        let manifest = capture.manifest();
        let may_be_vendors = self.software.base.is_none() && !self.software.sources.is_empty();
        if names.is_empty() || may_be_vendors {
            return Ok(());
        }
        let system = rea_capture::system_of(system, manifest, &())?;
        let spellings = names.iter().flat_map(|name| [*name, older_name(name)]);
        let Some(found) = origins(&system, spellings) else { return Ok(()) };
        let installed = rea_computer::Packages::read(&system);
        let exists = |name: &str| found.contains_key(name) || installed.real_name(name).is_some();
        if let Some(name) = names.iter().find(|name| !exists(name) && !exists(older_name(name))) {
            return Err(Error::input(format!("there is no package `{name}` in {}", manifest.distribution.name))
                .hint("check the name; for a vendor's package, give the scenario its `sources` or `debs`"));
        }
        self.origins.extend(found);
        Ok(())
    }
}
