//! Making the digests of an `outline_unchanged` guard again, for an instance of a template that has another seed.

use rea_core::Error;
use rea_view::Value;
use serde::Deserialize;

use crate::job::ask;
use crate::{Check, Subject, Task};

/// What an `outline_unchanged` guard would store if it were made from some state.
#[derive(Debug, Clone, Deserialize)]
pub struct Seal {
    /// The digest of what the guard compares, or `None` if the state has no such file that can be read.
    pub expect: Option<String>,
    /// The values of the guard's `rough` fields.
    pub values: Vec<Value>,
    /// The first digits of each record's digest, joined.
    pub marks: String,
    /// The `start` that lets the guard, as it stands, pass on this state. `None` if it passes already.
    pub start: Option<String>,
}

impl Task {
    /// The digests of `state` for `guard`, which is an `outline_unchanged` check of this task or of an instance of it.
    pub fn seal_of(&self, guard: &Check, state: &Subject) -> Result<Seal, Error> {
        let task = self.with_only(guard).in_format(self.lens().version.min(2));
        ask("seal", &task, state)
    }
}
