//! What an episode starts from. It is kept with the episodes, so that they can be read with no bundle at hand.

use rea_bundle::Bundle;
use rea_core::Error;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::seed::{Seed, Unpacked};
use crate::store::Store;

/// One task or instance of one export.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Start {
    pub(crate) prompt: String,
    /// The values of the instance's params.
    pub(crate) values: Map<String, Value>,
    /// The digest in the store of the [`Seed`].
    pub(crate) seed: String,
    /// The digest in the store of the task's [`Known`](crate::Known) changes, if its bundle has them.
    pub(crate) known: Option<String>,
}

/// Splits an instance such as `add-item/17` into its task and its number.
pub(crate) fn split_instance(name: &str) -> (&str, Option<usize>) {
    match name.split_once('/') {
        Some((task, index)) => (task, index.parse().ok()),
        None => (name, None),
    }
}

impl Start {
    /// Stores the start of a task or of its instance. Returns its digest, and its seed.
    pub(crate) fn keep(
        store: &Store,
        bundle: &Bundle,
        task: &str,
        index: Option<usize>,
    ) -> Result<(String, Seed), Error> {
        let Unpacked { seed, contents } = Unpacked::of(bundle, task, index)?;
        for bytes in contents.values() {
            store.put(bytes)?;
        }
        let (prompt, values) = match bundle.instances(task)?.into_iter().find(|row| Some(row.index) == index) {
            Some(row) => (row.prompt, row.values),
            None => (bundle.prompt(task)?, Map::new()),
        };
        let known = bundle.known_changes(task).map(|bytes| store.put(&bytes)).transpose()?;
        let start = Self { prompt, values, seed: store.put_json(&seed)?, known };
        Ok((store.put_json(&start)?, seed))
    }
}
