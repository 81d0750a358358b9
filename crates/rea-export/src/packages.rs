//! What an environment installs.

use std::collections::{BTreeMap, BTreeSet};

use rea_computer::{System, origins};
use rea_core::Error;
use rea_evidence::{Capture, Software};

use crate::Options;

/// What seeding and restoring dconf takes, of which a base has none for sure.
const DCONF_PACKAGES: [&str; 3] = ["dconf-cli", "dconf-gsettings-backend", "dconf-service"];

pub(crate) struct Installs {
    /// As apt is asked for them, the app's own first.
    pub(crate) wanted: Vec<String>,
    /// By name, as far as they are known.
    pub(crate) origins: BTreeMap<String, String>,
    pub(crate) software: Software,
}

/// A package's name, without the version or the suite that it is asked for in.
pub(crate) fn bare(install: &str) -> &str {
    install.split(['=', '/', ':']).next().unwrap_or_default()
}

impl Installs {
    /// `for_checks` are the packages that reading the checked files takes.
    pub(crate) fn of<'a>(
        system: &System,
        capture: &'a Capture,
        options: &'a Options,
        for_checks: impl Iterator<Item = &'a str>,
        dconf: bool,
    ) -> Result<Self, Error> {
        let manifest = capture.manifest();
        let named =
            BTreeSet::from_iter(manifest.extra_packages.iter().chain(&options.extra_packages).map(String::as_str));
        let found =
            capture.manifests().flat_map(|it| it.extra_packages.iter().chain(&it.other_packages)).map(String::as_str);
        let debs = manifest.software.debs.iter().map(|deb| deb.package.as_str());
        let extra = BTreeSet::from_iter(named.iter().copied().chain(found).chain(debs).chain(for_checks));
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
        let mut wanted: Vec<String> = Vec::new();
        let own = manifest.package.iter().map(|it| it.name.as_str());
        for install in own.chain(extra).chain(DCONF_PACKAGES.into_iter().filter(|_| dconf)) {
            wanted.extend(wanted.iter().all(|known| bare(known) != bare(install)).then(|| install.to_owned()));
        }
        let mut installs = Self { wanted, origins: manifest.origins.clone(), software: manifest.software.clone() };
        let is_known = |name: &str| installs.origins.contains_key(name) || manifest.versions.contains_key(name);
        let unknown = Vec::from_iter(named.into_iter().map(bare).filter(|name| !is_known(name)));
        installs.look_up(system, capture, &unknown).map(|()| installs)
    }

    /// Refuses a package that the capture's system has never heard of, unless it may be a vendor's.
    fn look_up(&mut self, system: &System, capture: &Capture, names: &[&str]) -> Result<(), Error> {
        let manifest = capture.manifest();
        if names.is_empty() || self.software.base.is_none() && !self.software.sources.is_empty() {
            return Ok(());
        }
        let system = rea_capture::system_of(system, manifest, &())?;
        // Later releases have renamed many libraries so.
        let older = |name| str::strip_suffix(name, "t64").unwrap_or(name);
        let Some(found) = origins(&system, names.iter().flat_map(|name| [*name, older(name)])) else { return Ok(()) };
        let installed = rea_computer::Packages::read(&system);
        let exists = |name: &str| found.contains_key(name) || installed.real_name(name).is_some();
        if let Some(name) = names.iter().find(|name| !exists(name) && !exists(older(name))) {
            return Err(Error::input(format!("there is no package `{name}` in {}", manifest.distribution.name))
                .hint("check the name; for a vendor's package, give the scenario its `sources` or `debs`"));
        }
        self.origins.extend(found);
        Ok(())
    }
}
