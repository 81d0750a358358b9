//! What dpkg knows of a root's packages.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use rea_evidence::{Distribution, Package};

use crate::System;
use crate::xfce::DESKTOP_PACKAGES;

/// The distribution that `system` runs.
pub fn distribution(system: &System) -> Distribution {
    let text = fs::read_to_string(system.at("/etc/os-release")).unwrap_or_default();
    let field = |key: &str| {
        text.lines().find_map(|line| line.strip_prefix(key)).unwrap_or("unknown").trim_matches('"').to_owned()
    };
    Distribution { id: field("ID="), version: field("VERSION_ID="), name: field("PRETTY_NAME=") }
}

#[derive(Debug)]
struct Installed {
    version: String,
    architecture: String,
    summary: String,
    /// Part of every system, as a shell is.
    basic: bool,
    /// As dpkg writes it: commas between dependencies, and bars between the alternatives of one.
    depends: String,
}

/// The installed packages. Empty on a system without dpkg.
#[derive(Debug)]
pub struct Packages {
    system: System,
    installed: HashMap<String, Installed>,
    providers: HashMap<String, String>,
}

impl Packages {
    /// Reads dpkg's status file.
    pub fn read(system: &System) -> Self {
        let status = fs::read(system.at("/var/lib/dpkg/status")).unwrap_or_default();
        let (mut installed, mut providers) = (HashMap::new(), HashMap::new());
        for paragraph in String::from_utf8_lossy(&status).split("\n\n") {
            // Most lines go on with a description or list a file, and start with a space.
            let lines = paragraph.lines().filter(|line| !line.starts_with(' '));
            let fields: Vec<_> = lines.filter_map(|line| line.split_once(':')).collect();
            let field = |key: &str| fields.iter().find(|(name, _)| *name == key).map_or("", |(_, value)| value.trim());
            if field("Status").ends_with(" installed") {
                let provided = names_in(field("Provides"), ',');
                providers.extend(provided.map(|name| (name.to_owned(), field("Package").to_owned())));
                let package = Installed {
                    version: field("Version").into(),
                    architecture: field("Architecture").into(),
                    summary: field("Description").into(),
                    basic: field("Essential") == "yes" || field("Priority") == "required",
                    depends: [field("Pre-Depends"), field("Depends")].join(","),
                };
                installed.insert(field("Package").to_owned(), package);
            }
        }
        Self { system: system.clone(), installed, providers }
    }

    /// An installed package's version and licences.
    pub fn describe(&self, name: &str) -> Option<Package> {
        let Installed { version, architecture, summary, .. } = self.installed.get(name)?;
        let copyright = fs::read(self.system.at(format!("/usr/share/doc/{name}/copyright"))).unwrap_or_default();
        let copyright = String::from_utf8_lossy(&copyright);
        let mut licenses: Vec<String> = Vec::new();
        for license in copyright.lines().filter_map(|line| line.strip_prefix("License: ")).map(str::trim) {
            licenses.extend(Some(license.to_owned()).filter(|license| !licenses.contains(license)));
        }
        let (version, architecture, summary) = (version.clone(), architecture.clone(), summary.clone());
        Some(Package { name: name.to_owned(), version, architecture, summary, licenses })
    }

    /// Whether every system has the package.
    pub fn is_basic(&self, name: &str) -> bool {
        self.installed.get(name).is_some_and(|package| package.basic)
    }

    /// What the desktop here has: the basic packages, and an X server, a window manager and a bus with all that they
    /// depend on.
    pub fn of_any_desktop(&self) -> BTreeSet<String> {
        self.closure(["openbox"]).into_iter().chain(self.of_a_base()).collect()
    }

    /// Those that a bundle's base has too. It has GTK, whether or not its desktop is installed here.
    pub fn of_a_base(&self) -> BTreeSet<String> {
        let basic = self.installed.keys().map(String::as_str).filter(|name| self.is_basic(name));
        let own = DESKTOP_PACKAGES.split_whitespace().take_while(|name| *name != "x11vnc");
        self.closure(basic.chain(own).chain(["libgtk-3-0", "libgtk-3-0t64"]))
    }

    /// Each package with its version.
    pub fn versions(&self) -> impl Iterator<Item = (&str, &str)> {
        self.installed.iter().map(|(name, package)| (name.as_str(), package.version.as_str()))
    }

    /// The installed package that has this name, or that provides it.
    pub fn real_name<'a>(&'a self, name: &'a str) -> Option<&'a str> {
        if self.installed.contains_key(name) { Some(name) } else { self.providers.get(name).map(String::as_str) }
    }

    /// `names`, and all that they depend on, as far as installed.
    pub fn closure<'a>(&'a self, names: impl IntoIterator<Item = &'a str>) -> BTreeSet<String> {
        let (mut found, mut waiting) = (BTreeSet::new(), names.into_iter().collect::<Vec<_>>());
        while let Some(name) = waiting.pop() {
            let Some(package) = self.installed.get(name).filter(|_| found.insert(name.to_owned())) else { continue };
            let real = |name| self.real_name(name);
            waiting.extend(package.depends.split(',').filter_map(|choices| names_in(choices, '|').find_map(real)));
        }
        found
    }

    /// The package whose desktop entry claims windows of `class`.
    pub fn with_window(&self, class: &str) -> Option<String> {
        let folder = "/usr/share/applications";
        let claims = |text: String| {
            text.lines()
                .filter_map(|line| line.strip_prefix("StartupWMClass="))
                .any(|it| it.eq_ignore_ascii_case(class))
        };
        let entries = fs::read_dir(self.system.at(folder))
            .ok()?
            .flatten()
            .filter(|entry| fs::read_to_string(entry.path()).is_ok_and(claims));
        let entry = format!("{folder}/{}", entries.map(|entry| entry.file_name()).min()?.to_str()?);
        self.owners([entry.as_str()]).into_values().next()
    }

    /// The paths that a package installed, one on each line.
    pub fn files(&self, name: &str) -> String {
        let architecture = self.installed.get(name).map_or("", |package| &package.architecture);
        let list = |file: String| fs::read(self.system.at("/var/lib/dpkg/info").join(file)).ok();
        let bytes = list(format!("{name}:{architecture}.list")).or_else(|| list(format!("{name}.list")));
        String::from_utf8_lossy(&bytes.unwrap_or_default()).into_owned()
    }

    /// The package that holds each of `paths`, for those that have one. A link that no package holds is followed.
    pub fn owners<'a>(&self, paths: impl IntoIterator<Item = &'a str>) -> HashMap<&'a str, String> {
        // Each spelling, with the paths that it could answer for and how many links away from them it is.
        let mut wanted: HashMap<String, Vec<(&str, usize)>> = HashMap::new();
        for path in paths {
            for (hops, hop) in self.system.hops(Path::new(path)).enumerate() {
                wanted.entry(without_usr(&tidy(&hop)).to_owned()).or_default().push((path, hops));
            }
        }
        let mut owners: HashMap<&str, (usize, &String)> = HashMap::new();
        for name in self.installed.keys() {
            for (path, hops) in self.files(name).lines().filter_map(|file| wanted.get(without_usr(file))).flatten() {
                let best = owners.entry(path).or_insert((*hops, name));
                *best = (*hops, name).min(*best);
            }
        }
        owners.into_iter().map(|(path, (_, name))| (path, name.clone())).collect()
    }
}

/// The packages in a list of relations, without their versions and architectures.
fn names_in(list: &str, separator: char) -> impl Iterator<Item = &str> {
    list.split(separator).filter_map(|it| it.trim().split([' ', ':']).next()).filter(|name| !name.is_empty())
}

/// `/bin` and `/usr/bin` are one folder, and packages spell it either way.
fn without_usr(path: &str) -> &str {
    path.strip_prefix("/usr").unwrap_or(path)
}

fn tidy(path: &Path) -> String {
    let mut plain = PathBuf::new();
    for part in path {
        if part == ".." {
            plain.pop();
        } else {
            plain.push(part);
        }
    }
    plain.to_string_lossy().into_owned()
}
