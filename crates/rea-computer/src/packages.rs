//! What dpkg knows of a root's packages.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use rea_evidence::{Distribution, Package};

use crate::requirements::DESKTOP_PACKAGES;
use crate::system::System;

/// The distribution that `system` runs.
pub fn distribution(system: &System) -> Distribution {
    let text = fs::read_to_string(system.at("/etc/os-release")).unwrap_or_default();
    let field = |key: &str| {
        text.lines().find_map(|line| line.strip_prefix(key)).unwrap_or("unknown").trim_matches('"').to_owned()
    };
    Distribution { id: field("ID="), version: field("VERSION_ID="), name: field("PRETTY_NAME=") }
}

/// One package in dpkg's status file.
#[derive(Debug)]
struct DpkgEntry {
    version: String,
    architecture: String,
    summary: String,
    /// Whether the package is essential or required, and so is on every system, as a shell is.
    basic: bool,
    /// The package's dependencies as dpkg writes them: `,` between dependencies, and `|` between alternatives.
    depends: String,
}

/// The installed packages. Empty on a system without dpkg.
#[derive(Debug)]
pub struct Packages {
    system: System,
    installed: HashMap<String, DpkgEntry>,
    /// For each virtual package name, an installed package that provides it.
    providers: HashMap<String, String>,
}

impl Packages {
    /// Reads dpkg's status file.
    pub fn read(system: &System) -> Self {
        let status = fs::read(system.at("/var/lib/dpkg/status")).unwrap_or_default();
        let mut installed = HashMap::new();
        let mut providers = HashMap::new();
        for paragraph in String::from_utf8_lossy(&status).split("\n\n") {
            // Skip continuation lines, which start with a space and hold the rest of a description or a list of files.
            let lines = paragraph.lines().filter(|line| !line.starts_with(' '));
            let fields: Vec<_> = lines.filter_map(|line| line.split_once(':')).collect();
            let field = |key: &str| fields.iter().find(|(name, _)| *name == key).map_or("", |(_, value)| value.trim());
            if field("Status").ends_with(" installed") {
                let provided = names_in(field("Provides"), ',');
                providers.extend(provided.map(|name| (name.to_owned(), field("Package").to_owned())));
                let package = DpkgEntry {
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
        let entry = self.installed.get(name)?;
        let copyright = fs::read(self.system.at(format!("/usr/share/doc/{name}/copyright"))).unwrap_or_default();
        let copyright = String::from_utf8_lossy(&copyright);
        let mut licenses: Vec<String> = Vec::new();
        for license in copyright.lines().filter_map(|line| line.strip_prefix("License: ")).map(str::trim) {
            if !licenses.iter().any(|known| known == license) {
                licenses.push(license.to_owned());
            }
        }
        Some(Package {
            name: name.to_owned(),
            version: entry.version.clone(),
            architecture: entry.architecture.clone(),
            summary: entry.summary.clone(),
            licenses,
        })
    }

    /// Whether every system has the package.
    pub fn is_basic(&self, name: &str) -> bool {
        self.installed.get(name).is_some_and(|package| package.basic)
    }

    /// Returns the installed packages that any rea desktop has: the basic packages, and an X server, a window manager and
    /// a bus with all that they depend on.
    pub fn of_any_desktop(&self) -> BTreeSet<String> {
        self.closure(["openbox"]).into_iter().chain(self.of_a_base()).collect()
    }

    /// Returns the installed packages that every bundle's base has too. GTK is among them, even if the Xfce desktop that
    /// brings it to a base is not installed here.
    pub fn of_a_base(&self) -> BTreeSet<String> {
        let basic = self.installed.keys().map(String::as_str).filter(|name| self.is_basic(name));
        let desktop = DESKTOP_PACKAGES.split_whitespace().take_while(|name| *name != "x11vnc");
        self.closure(basic.chain(desktop).chain(["libgtk-3-0", "libgtk-3-0t64"]))
    }

    /// Returns each installed package's name and version.
    pub fn versions(&self) -> impl Iterator<Item = (&str, &str)> {
        self.installed.iter().map(|(name, package)| (name.as_str(), package.version.as_str()))
    }

    /// The installed package that has this name, or that provides it.
    pub fn real_name<'a>(&'a self, name: &'a str) -> Option<&'a str> {
        if self.installed.contains_key(name) { Some(name) } else { self.providers.get(name).map(String::as_str) }
    }

    /// Returns the installed packages among `names`, and all the installed packages that they depend on.
    pub fn closure<'a>(&'a self, names: impl IntoIterator<Item = &'a str>) -> BTreeSet<String> {
        let mut found = BTreeSet::new();
        let mut waiting: Vec<_> = names.into_iter().collect();
        while let Some(name) = waiting.pop() {
            let Some(package) = self.installed.get(name) else { continue };
            if !found.insert(name.to_owned()) {
                continue;
            }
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
                .any(|claimed| claimed.eq_ignore_ascii_case(class))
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
        // Maps each file along a path's chain of symbolic links to that path, and to the number of links between them.
        let mut wanted: HashMap<String, Vec<(&str, usize)>> = HashMap::new();
        for path in paths {
            for (distance, file) in self.system.link_chain(Path::new(path)).enumerate() {
                wanted.entry(without_usr(&without_dot_dots(&file)).to_owned()).or_default().push((path, distance));
            }
        }
        let mut owners: HashMap<&str, (usize, &String)> = HashMap::new();
        for name in self.installed.keys() {
            for file in self.files(name).lines() {
                for (path, distance) in wanted.get(without_usr(file)).into_iter().flatten() {
                    let nearest = owners.entry(path).or_insert((*distance, name));
                    *nearest = (*distance, name).min(*nearest);
                }
            }
        }
        owners.into_iter().map(|(path, (_, name))| (path, name.clone())).collect()
    }
}

/// The packages in a list of relations, without their versions and architectures.
fn names_in(list: &str, separator: char) -> impl Iterator<Item = &str> {
    list.split(separator)
        .filter_map(|relation| relation.trim().split([' ', ':']).next())
        .filter(|name| !name.is_empty())
}

/// Strips a leading `/usr`, since `/bin` and `/usr/bin` are one folder, and packages spell it either way.
fn without_usr(path: &str) -> &str {
    path.strip_prefix("/usr").unwrap_or(path)
}

/// Resolves each `..` in a path, without looking at the file system.
fn without_dot_dots(path: &Path) -> String {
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
