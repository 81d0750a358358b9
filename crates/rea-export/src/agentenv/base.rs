//! The system that agentenv builds a bundle on, and what it can install.

use rea_computer::LOCAL;
use rea_core::Error;
use rea_evidence::{Distribution, Manifest};

use crate::packages::{Installs, bare};

/// A system that bundles are built on.
#[derive(Debug)]
pub struct Base {
    /// The system's name, for people.
    pub name: &'static str,
    /// The package of the system's window manager.
    pub window_manager: &'static str,
    /// The system's `ID` and `VERSION_ID` in `/etc/os-release`.
    release: (&'static str, &'static str),
}

/// The system that agentenv builds a bundle on.
pub const BASE: Base = Base { name: "Ubuntu 24.04", window_manager: "xfwm4", release: ("ubuntu", "24.04") };

impl Base {
    /// Whether `distribution` is the same release as this base.
    pub fn is(&self, distribution: &Distribution) -> bool {
        (distribution.id.as_str(), distribution.version.as_str()) == self.release
    }
}

/// Returns where the package `name` came from, if that was neither Debian nor Ubuntu.
fn vendor_of<'a>(installs: &'a Installs, name: &str) -> Option<&'a str> {
    installs.origins.get(name).map(String::as_str).filter(|origin| !["Debian", "Ubuntu"].contains(origin))
}

fn is_deb(installs: &Installs, name: &str) -> bool {
    installs.software.debs.iter().any(|deb| deb.package == name)
}

/// Looks a package up in `uninstallable.txt`. Returns why Ubuntu's archive cannot provide it, and the cure.
fn listed(name: &str) -> Option<(&'static str, &'static str)> {
    for line in include_str!("uninstallable.txt").lines() {
        let Some((pattern, rest)) = line.split_once(" | ") else { continue };
        let matches = pattern.strip_suffix('*').map_or(pattern == name, |prefix| name.starts_with(prefix));
        if matches && let Some(why_and_cure) = rest.split_once(" | ") {
            return Some(why_and_cure);
        }
    }
    None
}

/// Returns the packages for agentenv to install with apt. A vendor's `.deb` is installed later with no network, so the
/// list has its dependencies in its place.
pub(super) fn apt_list(installs: &Installs, manifest: &Manifest, pin: bool) -> Result<Vec<String>, Error> {
    if pin && !BASE.is(&manifest.distribution) {
        let problem = format!(
            "--pin asks for the captured version, but the capture was made on {} and the bundle is built on Ubuntu \
             24.04, whose archive has other versions",
            manifest.distribution.name
        );
        return Err(Error::input(problem).cli_hint("capture on Ubuntu 24.04, or leave --pin out"));
    }
    let dependencies = installs.software.debs.iter().flat_map(|deb| &deb.depends);
    let dependencies = dependencies.filter(|name| !installs.wanted.contains(name));
    let mut list = Vec::new();
    for name in installs.wanted.iter().chain(dependencies).filter(|name| !is_deb(installs, name)) {
        if pin
            && let Some(app) = &manifest.package
            && app.name == *name
        {
            list.push(format!("{name}={}", app.version));
        } else if let [source] = &installs.software.sources[..]
            && vendor_of(installs, name).is_some()
            && listed(name).is_some()
        {
            // Without the vendor's suite, apt would choose Ubuntu's stub package of the same name.
            list.push(format!("{name}/{}", source.suite));
        } else {
            list.push(name.clone());
        }
    }
    Ok(list)
}

/// Returns why the base cannot install an entry of the apt list, and the cure, or `None` if it can.
fn obstacle(installs: &Installs, install: &str) -> Option<(String, &'static str)> {
    let name = bare(install);
    match vendor_of(installs, name) {
        Some(origin) if origin == LOCAL => {
            Some(("is in no archive".to_owned(), "give the scenario its file in `debs`"))
        }
        Some(_) if !installs.software.sources.is_empty() => None,
        Some(origin) => Some((format!("is from {origin}"), "give the scenario that repository in `sources`")),
        None if install.contains('/') => None,
        None => listed(name).map(|(why, cure)| (why.to_owned(), cure)),
    }
}

/// Returns each package or program that the base cannot install, with a warning that says why and gives the cure.
pub(super) fn uninstallable(installs: &Installs, manifest: &Manifest, apt: &[String]) -> Vec<(String, String)> {
    let mut found = Vec::new();
    for install in apt {
        let Some((why, cure)) = obstacle(installs, install) else { continue };
        let name = bare(install);
        let warning = format!(
            "agentenv cannot build this bundle on {}: {name} {why}. To mend that, {cure}. It still runs under rea.",
            BASE.name
        );
        found.push((name.to_owned(), warning));
    }
    if manifest.package.is_none()
        && let Some(program) = manifest.command.first()
        && program.starts_with("/opt/")
    {
        let warning = format!(
            "No package holds {program}, so the bundle will not have it. Give the scenario a .deb of it in `debs`."
        );
        found.push((program.clone(), warning));
    }
    found
}
