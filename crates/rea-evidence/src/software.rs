//! Where a computer's packages come from.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// The system that apps are installed in, and the packages that are not that system's own.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Software {
    /// The base: a release such as `debian:13`, or a folder. With `None`, the apps come from this machine.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub base: Option<String>,
    /// Vendors' apt repositories to install from.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sources: Vec<AptSource>,
    /// Packages to install from `.deb` files.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub debs: Vec<Deb>,
}

impl Software {
    /// Whether no base, repository or `.deb` file is named, so that only this machine's packages are used.
    pub fn is_plain(&self) -> bool {
        *self == Self::default()
    }
}

/// A vendor's repository.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct AptSource {
    /// The repository's http or https address.
    pub apt: String,
    /// The suite, such as `stable`.
    pub suite: String,
    /// The components, such as `main`.
    pub components: Vec<String>,
    /// The public key that signs the repository, in OpenPGP's armour.
    pub key: String,
}

/// A `.deb` file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deb {
    /// The name of the package in the file.
    pub package: String,
    /// The SHA-256 of the file.
    pub sha256: String,
    /// The package's dependencies. Where one has alternatives (`a | b`), only the first is listed.
    pub depends: Vec<String>,
    /// The file's path on this machine. It is not stored, so the code that loads a `Deb` sets it.
    #[serde(skip)]
    pub file: PathBuf,
}
