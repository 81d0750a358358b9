//! A scenario's `base`, `sources` and `debs`.

use std::path::{Path, PathBuf};

use rea_core::Error;
use rea_evidence::Software;
use serde::{Deserialize, Serialize};

/// A vendor's repository, as a scenario names it.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a source with `apt`, `suite`, `components` and `key`")]
pub struct WrittenSource {
    /// The repository's http or https address.
    pub apt: String,
    /// The suite, such as `stable`.
    pub suite: String,
    /// The components, such as `main`.
    #[serde(default)]
    pub components: Vec<String>,
    /// The file with the public key that signs the repository.
    pub key: PathBuf,
}

/// Resolves a base, and reads repositories' keys and `.deb` files. Relative paths start at `folder`.
pub fn read_software(
    base: Option<&str>,
    sources: &[WrittenSource],
    debs: &[PathBuf],
    folder: &Path,
) -> Result<Software, Error> {
    let read_source = |source: &WrittenSource| {
        rea_base::read_source(&source.apt, &source.suite, &source.components, &folder.join(&source.key))
    };
    Ok(Software {
        base: base.map(|base| rea_base::resolve_base(base, folder)).transpose()?,
        sources: sources.iter().map(read_source).collect::<Result<_, _>>()?,
        debs: debs.iter().map(|file| rea_base::read_deb(&folder.join(file))).collect::<Result<_, _>>()?,
    })
}
