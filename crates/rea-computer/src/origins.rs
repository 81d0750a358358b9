//! Whose archive a package is in, as apt knows it.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use crate::system::System;

/// The origin of a package that is installed and is in no archive.
pub const LOCAL: &str = "local";

/// Returns the origin, such as `Debian`, of each of `names` that apt knows in the root of `system`. Returns `None` if apt
/// has no package lists there.
pub fn origins<'a>(system: &System, names: impl IntoIterator<Item = &'a str>) -> Option<BTreeMap<String, String>> {
    let lists = fs::read_dir(system.at("/var/lib/apt/lists")).ok()?.flatten().map(|entry| entry.path());
    let releases: Vec<_> = lists.filter(|file| file.to_string_lossy().ends_with("Release")).collect();
    if releases.is_empty() {
        return None;
    }
    Some(parse_policy(&apt_policy(system, names)?, &releases))
}

/// Returns the output of `apt-cache policy` for these packages, or `None` if it fails.
fn apt_policy<'a>(system: &System, names: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let mut apt = Command::new(system.machine().find("apt-cache")?);
    apt.arg(format!("-oDir={}", system.at("/").display()));
    apt.arg(format!("-oDir::State::status={}", system.at("/var/lib/dpkg/status").display()));
    apt.args(["-oDir::Cache::pkgcache=", "-oDir::Cache::srcpkgcache=", "-oAPT::Cmd::Pattern-Only=true"]);
    let output = apt.args(["policy", "--"]).args(names).env("LC_ALL", "C").output().ok()?;
    if !output.status.success() {
        return None;
    }
    Some(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Reads each package's origin from the output of `apt-cache policy`. `releases` are apt's Release files.
fn parse_policy(policy: &str, releases: &[PathBuf]) -> BTreeMap<String, String> {
    let mut found = BTreeMap::new();
    let mut package = "";
    let mut is_installed_version = false;
    for line in policy.lines() {
        let words: Vec<_> = line.split_whitespace().collect();
        match words[..] {
            [title] if !line.starts_with(' ') => {
                package = title.trim_end_matches(':');
                is_installed_version = false;
            }
            // apt marks the installed version with `***`. That version's archive counts before any other version's.
            ["***", ..] => is_installed_version = true,
            [_, address, suite, .., "Packages"] => {
                if is_installed_version || found.get(package).is_none_or(|origin| origin == LOCAL) {
                    let origin = archive_origin(releases, address, suite).unwrap_or("a vendor".into());
                    found.insert(package.to_owned(), origin);
                }
                is_installed_version = false;
            }
            [_, status] if status.ends_with("/dpkg/status") => {
                found.entry(package.to_owned()).or_insert(LOCAL.into());
            }
            _ => {}
        }
    }
    found
}

/// Returns the `Origin` field of an archive's Release file. apt names that file after the archive's address and suite.
fn archive_origin(releases: &[PathBuf], address: &str, suite: &str) -> Option<String> {
    let host = address.rsplit("//").next()?.rsplit('@').next()?.trim_end_matches('/').replace('/', "_");
    let suite = suite.split('/').next()?;
    let is_of_archive = |name: &str| {
        name.starts_with(&host) && (name.contains(&format!("_dists_{suite}_")) || !name.contains("_dists_"))
    };
    let file =
        releases.iter().find(|file| file.file_name().and_then(|name| name.to_str()).is_some_and(is_of_archive))?;
    fs::read_to_string(file).ok()?.lines().find_map(|line| line.strip_prefix("Origin: ")).map(str::to_owned)
}
