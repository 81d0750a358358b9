//! Where a computer's packages come from.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// The system that apps are installed in, and the packages that are not that system's own.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Software {
    /// A release such as `debian:13`, or a folder. With none, it is the machine's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub base: Option<String>,
    /// Vendors' repositories.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sources: Vec<AptSource>,
    /// Packages that come as files.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub debs: Vec<Deb>,
}

impl Software {
    /// Whether it is just what the machine has.
    pub fn is_plain(&self) -> bool {
        *self == Self::default()
    }
}

/// A vendor's repository.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct AptSource {
    pub apt: String,
    pub suite: String,
    pub components: Vec<String>,
    /// The public key that signs it, in OpenPGP's armour.
    pub key: String,
}

/// A `.deb` file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deb {
    /// The package that it holds.
    pub package: String,
    /// Its digest.
    pub sha256: String,
    /// The first choice for each of its dependencies.
    pub depends: Vec<String>,
    /// Where it is, which whoever reads this fills in.
    #[serde(skip)]
    pub file: PathBuf,
}
