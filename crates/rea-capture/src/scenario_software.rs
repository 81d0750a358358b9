//! A scenario's `base`, `sources` and `debs`.

use std::path::{Path, PathBuf};

use rea_core::Error;
use rea_evidence::Software;
use serde::{Deserialize, Serialize};

/// A vendor's repository, as a scenario names it.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a source with `apt`, `suite`, `components` and `key`")]
#[allow(missing_docs)]
pub struct WrittenSource {
    pub apt: String,
    pub suite: String,
    #[serde(default)]
    pub components: Vec<String>,
    pub key: PathBuf,
}

/// Reads the files that these name, which are given from `folder`.
pub fn read_software(
    base: Option<&str>,
    sources: &[WrittenSource],
    debs: &[PathBuf],
    folder: &Path,
) -> Result<Software, Error> {
    let source = |it: &WrittenSource| rea_base::read_source(&it.apt, &it.suite, &it.components, &folder.join(&it.key));
    Ok(Software {
        base: base.map(|base| rea_base::resolve_base(base, folder)).transpose()?,
        sources: sources.iter().map(source).collect::<Result<_, _>>()?,
        debs: debs.iter().map(|file| rea_base::read_deb(&folder.join(file))).collect::<Result<_, _>>()?,
    })
}
