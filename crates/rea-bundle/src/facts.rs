//! `rea.json`, which rea keeps in a bundle for itself, where agentenv does not look and an agent cannot reach.

use std::collections::BTreeMap;
use std::path::Path;

use rea_core::{Error, Stored, check_name};
use rea_evidence::{Desk, Distribution, Package, Software, World};
use serde::{Deserialize, Serialize};

use crate::layout::{FACTS, deb_path};
use crate::written::FileDigests;

/// `rea.json`: where a bundle came from and what it needs.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Facts {
    /// The format of the bundle.
    pub format: u64,
    /// The environment's name.
    pub name: String,
    /// The capture's evidence id.
    pub evidence: String,
    /// The distribution that the app was captured on.
    pub distribution: Distribution,
    /// The app's package as it was captured.
    pub package: Option<Package>,
    /// The packages that the bundle installs, without versions.
    pub packages: Vec<String>,
    /// The base that rea runs the bundle in, and the vendors' packages.
    #[serde(flatten)]
    pub software: Software,
    /// The date, the time zone and the screen that every computer of the bundle is set to.
    #[serde(flatten)]
    pub world: World,
    /// The apps and services that start with the shared seed.
    #[serde(default)]
    pub desk: Desk,
    /// The apps and services of each task that has its own seed, by task.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub own_starts: BTreeMap<String, Desk>,
    /// Whether an agent may answer or decline.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub takes_replies: bool,
    /// A sentence for the agent on the form that the answer must have, by task.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub answer_forms: BTreeMap<String, String>,
    /// The paths that a reset restores.
    pub owned: Vec<String>,
    /// The names of the bundle's tasks.
    pub tasks: Vec<String>,
    /// By task, the task whose end it starts from.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub after: BTreeMap<String, String>,
    /// The links of each task that is a chain.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub chains: BTreeMap<String, Vec<String>>,
    /// The tasks that were exported though they were not ready, and so may pay a wrong reward.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unreviewed: Vec<String>,
    /// How many proven instances each template has.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub instances: BTreeMap<String, usize>,
    /// The templates whose instances have seeds of their own.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub varied_seeds: Vec<String>,
    /// The files that export wrote, which are all that a later export may replace.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub files: FileDigests,
}

impl Facts {
    /// Reads and validates the `rea.json` of the bundle in `dir`.
    pub fn read(dir: &Path) -> Result<Self, Error> {
        let file = dir.join(FACTS);
        if !file.is_file() {
            return Err(Error::input(format!("{} is not a bundle of rea's: it has no {FACTS}", dir.display()))
                .cli_hint("give the folder that `rea export` made")
                .mcp_hint("give the folder that an export made"));
        }
        let (mut facts, _) = rea_yaml::read_stored::<Self>(&file, Stored::Bundle)?;
        for name in facts.tasks.iter().chain([&facts.name]) {
            check_name("anything", name).map_err(|error| error.in_file(&file))?;
        }
        for deb in &mut facts.software.debs {
            if rea_base::check_package_name(&deb.package).is_err() || deb.package.contains('/') {
                return Err(Error::input(format!("{:?} names no package", deb.package)).in_file(&file));
            }
            deb.file = dir.join("envs").join(&facts.name).join(deb_path(deb));
        }
        Ok(facts)
    }
}
