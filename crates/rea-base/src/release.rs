//! The systems that a base can be.

use std::path::Path;

use rea_core::Error;

/// A Debian or Ubuntu release that mmdebstrap can fetch.
pub(crate) struct Release {
    pub(crate) name: &'static str,
    pub(crate) suite: &'static str,
    pub(crate) components: &'static str,
    /// The package that installs the keys which sign the release's archive.
    pub(crate) keyring: &'static str,
    /// The file with the archive's signing keys, for a release whose keys Debian 12 does not package.
    pub(crate) foreign_keys: Option<&'static str>,
}

const RELEASES: [Release; 3] = [
    Release {
        name: "debian:13",
        suite: "trixie",
        components: "main",
        keyring: "debian-archive-keyring",
        foreign_keys: None,
    },
    Release {
        name: "debian:12",
        suite: "bookworm",
        components: "main",
        keyring: "debian-archive-keyring",
        foreign_keys: None,
    },
    Release {
        name: "ubuntu:24.04",
        suite: "noble",
        components: "main,universe",
        keyring: "ubuntu-keyring",
        foreign_keys: Some("/usr/share/keyrings/ubuntu-archive-keyring.gpg"),
    },
];

impl Release {
    pub(crate) fn named(name: &str) -> Option<&'static Self> {
        RELEASES.iter().find(|release| release.name == name)
    }
}

/// Returns a base in its stored form: a release's name, or a folder's absolute path. A relative path starts at `from`.
pub fn resolve_base(written: &str, from: &Path) -> Result<String, Error> {
    if Release::named(&written.to_lowercase()).is_some() {
        return Ok(written.to_lowercase());
    }
    let hint = format!(
        "a base is {}, or the folder of a Debian or Ubuntu system",
        RELEASES.map(|release| release.name).join(", ")
    );
    match from.join(written).canonicalize() {
        Ok(folder) if folder == Path::new("/") => {
            Err(Error::input("this machine's own root cannot be a base").hint("leave `base` out to use its packages"))
        }
        Ok(folder) if folder.join("var/lib/dpkg/status").is_file() => Ok(folder.to_string_lossy().into_owned()),
        Ok(_) => Err(Error::input(format!("the folder {written} has no var/lib/dpkg/status")).hint(hint)),
        Err(_) => Err(Error::input(format!("there is no base `{written}`")).hint(hint)),
    }
}

/// Refuses what apt would take for an option, a pattern or several packages. `NAME=VERSION` and `NAME/SUITE` pass.
pub fn check_package_name(name: &str) -> Result<(), Error> {
    let is_name = name.starts_with(|first: char| first.is_ascii_alphanumeric())
        && !name.ends_with('-')
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-.:=/~".contains(&byte));
    if !is_name {
        return Err(Error::input(format!("`{name}` is not the name of a package")).hint("give each package by itself"));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_base_is_a_known_release_or_a_system_in_a_folder() {
        assert_eq!(resolve_base("Debian:13", "".as_ref()).unwrap(), "debian:13");
        for (written, said) in
            [("debian:3", "there is no base"), ("/", "own root"), ("/etc", "has no var/lib/dpkg/status")]
        {
            assert!(resolve_base(written, "".as_ref()).unwrap_err().to_string().contains(said), "{written}");
        }
    }

    #[test]
    fn apt_gets_no_option_pattern_or_removal_for_a_name() {
        for name in ["g++", "libc6:amd64", "vlc=3.0~rc1-1", "gimp/trixie"] {
            assert!(check_package_name(name).is_ok(), "{name}");
        }
        for name in ["--force", "a b", "lib*", "bash-", "?name(a)", "a;b", ""] {
            assert!(check_package_name(name).is_err(), "{name}");
        }
    }
}
