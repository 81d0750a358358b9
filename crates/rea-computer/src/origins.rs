//! Whose archive a package is in, as apt knows it.

use std::collections::BTreeMap;
use std::process::Command;

use crate::System;

/// The origin of a package that is installed and is in no archive.
pub const LOCAL: &str = "local";

/// The origin of each of `names` that exists in the root of `system`, such as `Debian`. None if apt has no lists there.
pub fn origins<'a>(system: &System, names: impl IntoIterator<Item = &'a str>) -> Option<BTreeMap<String, String>> {
    let lists = std::fs::read_dir(system.at("/var/lib/apt/lists")).ok()?.flatten().map(|entry| entry.path());
    let releases = Vec::from_iter(lists.filter(|file| file.to_string_lossy().ends_with("Release")));
    let mut apt = Command::new(system.machine().find("apt-cache").filter(|_| !releases.is_empty())?);
    let settings = [("Dir", "/"), ("Dir::State::status", "/var/lib/dpkg/status")];
    apt.args(settings.map(|(name, path)| format!("-o{name}={}", system.at(path).display())));
    apt.args([
        "-oDir::Cache::pkgcache=",
        "-oDir::Cache::srcpkgcache=",
        "-oAPT::Cmd::Pattern-Only=true",
        "policy",
        "--",
    ]);
    let said = apt.args(names).env("LC_ALL", "C").output().ok().filter(|it| it.status.success())?.stdout;
    // apt names the file of an archive's release after its address and suite.
    let origin = |address: &str, suite: &str| {
        let host = address.rsplit("//").next()?.rsplit('@').next()?.trim_end_matches('/').replace('/', "_");
        let suite = suite.split('/').next()?;
        let is_it = |name: &str| {
            name.starts_with(&host) && (name.contains(&format!("_dists_{suite}_")) || !name.contains("_dists_"))
        };
        let file = releases.iter().find(|file| file.file_name().and_then(|it| it.to_str()).is_some_and(is_it))?;
        std::fs::read_to_string(file).ok()?.lines().find_map(|line| line.strip_prefix("Origin: ")).map(str::to_owned)
    };
    let (mut found, mut name, mut is_chosen) = (BTreeMap::new(), "", false);
    let said = String::from_utf8_lossy(&said);
    for line in said.lines() {
        match Vec::from_iter(line.split_whitespace())[..] {
            [title] if !line.starts_with(' ') => (name, is_chosen) = (title.trim_end_matches(':'), false),
            // The archive of the installed version counts before that of any other.
            ["***", ..] => is_chosen = true,
            [_, address, suite, .., "Packages"]
                if std::mem::take(&mut is_chosen) || found.get(name).is_none_or(|it| it == LOCAL) =>
            {
                found.insert(name.to_owned(), origin(address, suite).unwrap_or("a vendor".into()));
            }
            [_, status] if status.ends_with("/dpkg/status") => {
                found.entry(name.to_owned()).or_insert(LOCAL.into());
            }
            _ => {}
        }
    }
    Some(found)
}
