//! The recipe of a root, whose digest is the root's id.

use std::collections::BTreeSet;

use rea_evidence::{AptSource, Deb, sha256_hex};
use serde::{Deserialize, Serialize};

/// Everything that decides what a root holds, except the date of the build.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct RootRecipe {
    pub(crate) base: String,
    /// A digest of the list of rea's desktop packages and, if the base is a folder, of that folder's dpkg status.
    pub(crate) foundation: String,
    pub(crate) packages: BTreeSet<String>,
    pub(crate) sources: Vec<AptSource>,
    pub(crate) debs: Vec<Deb>,
}

impl RootRecipe {
    pub(crate) fn id(&self) -> String {
        sha256_hex(serde_json::json!(self).to_string().as_bytes())[..12].to_owned()
    }

    /// Whether the root for `other` can be made by installing more packages in this recipe's root.
    pub(crate) fn leads_to(&self, other: &Self) -> bool {
        self.base == other.base
            && self.foundation == other.foundation
            && self.packages.is_subset(&other.packages)
            && self.sources.iter().all(|source| other.sources.contains(source))
            && self.debs.iter().all(|deb| other.debs.iter().any(|wanted| wanted.sha256 == deb.sha256))
    }
}
