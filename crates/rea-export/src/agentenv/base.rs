//! The system that agentenv builds a bundle on, and what it can install.

use rea_computer::LOCAL;
use rea_core::Error;
use rea_evidence::{Distribution, Manifest};

use crate::packages::{Installs, bare};

/// A system that bundles are built on.
#[derive(Debug)]
pub struct Base {
    /// What people call it.
    pub name: &'static str,
    /// Its window manager.
    pub window_manager: &'static str,
    /// Its id and version in `/etc/os-release`.
    release: (&'static str, &'static str),
}

/// The system that agentenv builds a bundle on.
pub const BASE: Base = Base { name: "Ubuntu 24.04", window_manager: "xfwm4", release: ("ubuntu", "24.04") };

impl Base {
    /// Whether `distribution` is this one.
    pub fn is(&self, distribution: &Distribution) -> bool {
        (distribution.id.as_str(), distribution.version.as_str()) == self.release
    }
}

fn is_vendors(installs: &Installs, name: &str) -> bool {
    installs.origins.get(name).is_some_and(|origin| !["Debian", "Ubuntu"].contains(&origin.as_str()))
}

fn is_deb(installs: &Installs, name: &str) -> bool {
    installs.software.debs.iter().any(|deb| deb.package == name)
}

/// Why the base cannot install a package from its own archive, and the cure.
fn listed(name: &str) -> Option<(&'static str, &'static str)> {
    include_str!("uninstallable.txt").lines().find_map(|line| {
        let (pattern, rest) = line.split_once(" | ")?;
        pattern
            .strip_suffix('*')
            .map_or(pattern == name, |start| name.starts_with(start))
            .then(|| rest.split_once(" | "))?
    })
}

/// What agentenv's apt is asked for. A `.deb` is installed with no network, so what it depends on is among these.
pub(super) fn apt_list(installs: &Installs, manifest: &Manifest, pin: bool) -> Result<Vec<String>, Error> {
    if pin && !BASE.is(&manifest.distribution) {
        return Err(Error::input(format!("--pin asks for the captured version, but the capture was made on {} and the bundle is built on Ubuntu 24.04, \
             whose archive has other versions", manifest.distribution.name)).cli_hint("capture on Ubuntu 24.04, or leave --pin out"));
    }
    let needed = installs.software.debs.iter().flat_map(|deb| &deb.depends).filter(|it| !installs.wanted.contains(it));
    let spelt = |name: &String| match (&manifest.package, &installs.software.sources[..]) {
        (Some(own), _) if pin && own.name == *name => format!("{name}={}", own.version),
        // Otherwise Ubuntu's stub would win.
        (_, [source]) if is_vendors(installs, name) && listed(name).is_some() => format!("{name}/{}", source.suite),
        _ => name.clone(),
    };
    Ok(installs.wanted.iter().chain(needed).filter(|name| !is_deb(installs, name)).map(spelt).collect())
}

/// Each package that the base cannot install, with a sentence on why and on the cure.
pub(super) fn uninstallable(installs: &Installs, manifest: &Manifest, apt: &[String]) -> Vec<(String, String)> {
    let has_sources = !installs.software.sources.is_empty();
    let trouble = |install: &String| {
        let name = bare(install);
        let (why, cure) = match installs.origins.get(name).filter(|_| is_vendors(installs, name)) {
            Some(origin) if origin == LOCAL => ("is in no archive".to_owned(), "give the scenario its file in `debs`"),
            Some(_) if has_sources => return None,
            Some(origin) => (format!("is from {origin}"), "give the scenario that repository in `sources`"),
            None => listed(name).filter(|_| !install.contains('/')).map(|(why, cure)| (why.to_owned(), cure))?,
        };
        let said = format!(
            "agentenv cannot build this bundle on {}: {name} {why}. To mend that, {cure}. It still runs under rea.",
            BASE.name
        );
        Some((name.to_owned(), said))
    };
    let loose = manifest.command.first().filter(|program| manifest.package.is_none() && program.starts_with("/opt/"));
    let loose = loose.map(|program| {
        (
            program.clone(),
            format!(
                "No package holds {program}, so the bundle will not have it. Give the scenario a .deb of it in `debs`."
            ),
        )
    });
    apt.iter().filter_map(trouble).chain(loose).collect()
}
