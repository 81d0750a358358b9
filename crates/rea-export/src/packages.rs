//! What a bundle installs.

use std::collections::BTreeSet;

use rea_evidence::{Capture, Distribution};

use crate::{Error, Options};

/// A system that bundles are built on.
#[derive(Debug)]
#[non_exhaustive]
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

/// What seeding and restoring dconf takes, of which the base has none for sure.
const DCONF_PACKAGES: [&str; 3] = ["dconf-cli", "dconf-gsettings-backend", "dconf-service"];

impl Base {
    /// Whether `distribution` is this one.
    pub fn is(&self, distribution: &Distribution) -> bool {
        (distribution.id.as_str(), distribution.version.as_str()) == self.release
    }
}

/// The packages to install: by name, and as apt is asked for them.
pub(crate) fn packages(capture: &Capture, options: &Options, dconf: bool) -> Result<(Vec<String>, Vec<String>), Error> {
    let manifest = capture.manifest();
    if options.pin && !BASE.is(&manifest.distribution) {
        return Err(Error::Refused(format!(
            "--pin asks for the captured version, but the capture was made on {} and the bundle is built on Ubuntu 24.04, \
             whose archive has other versions\nhint: capture on Ubuntu 24.04, or leave --pin out",
            manifest.distribution.name
        )));
    }
    let extra: BTreeSet<_> = capture
        .manifests()
        .flat_map(|it| &it.extra_packages)
        .chain(&options.extra_packages)
        .map(String::as_str)
        .collect();
    let is_package = |name: &str| {
        name.starts_with(|it: char| it.is_ascii_alphanumeric())
            && name.bytes().all(|it| it.is_ascii_alphanumeric() || b"+-.:=/~".contains(&it))
    };
    if let Some(bad) = extra.iter().find(|name| !is_package(name)) {
        return Err(Error::Refused(format!(
            "`{bad}` is not the name of a package\nhint: give each package its own --extra-package"
        )));
    }
    if manifest.package.is_none() && extra.is_empty() {
        let problem = format!("no package holds `{}`, so the bundle could not install it", manifest.command[0]);
        return Err(Error::Refused(format!("{problem}\nhint: name the package that does with --extra-package")));
    }
    let own = manifest
        .package
        .iter()
        .map(|it| if options.pin { format!("{}={}", it.name, it.version) } else { it.name.clone() });
    let bare = |install: &str| install.split(['=', '/']).next().unwrap_or_default().to_owned();
    let mut installs: Vec<String> = Vec::new();
    for install in own.chain(extra.into_iter().chain(DCONF_PACKAGES.into_iter().filter(|_| dconf)).map(str::to_owned)) {
        installs.extend(Some(install).filter(|install| installs.iter().all(|known| bare(known) != bare(install))));
    }
    Ok((installs.iter().map(|install| bare(install)).collect(), installs))
}
