//! Paths in a task file that were written as if a shell would read them. A check on a file that can never be there
//! passes whatever an agent does, if it asks for something to be absent.

use rea_core::Error;

use crate::{Check, Task};

const LITERAL: &str = "if the file really has that name, add `literal: true`";

/// Each check that a person wrote or edited, and has not marked as `literal`, with the id that it goes by.
fn typed(task: &Task) -> impl Iterator<Item = (&str, &Check)> {
    // Most paths are plain, and a fingerprint takes time.
    let is_odd = |check: &&Check| !check.literal && check.file.contains(['*', '$', '?', '[', '{', '\\']);
    task.checks.iter().flat_map(move |check| {
        let odd = check.with_options().into_iter().filter(is_odd);
        odd.filter(|_| check.drafted != Some(check.fingerprint())).map(|inner| (check.id.as_str(), inner))
    })
}

pub(crate) fn refuse_expansions(task: &Task) -> Result<(), Error> {
    typed(task).try_for_each(|(id, Check { file, .. })| {
        rea_core::typed_path(file).map_err(|error| error.prefixed(format!("in the check `{id}`, ")).hint(LITERAL))?;
        if file.contains('*') {
            return Err(Error::input(format!(
                "in the check `{id}`, `{file}` has a wildcard, which rea does not expand"
            ))
            .hint(format!(
                "give each file a check, \
                 or keep their folder `unchanged`; {LITERAL}"
            )));
        }
        Ok(())
    })
}

/// These marks are common in real names too, so they only get a warning.
pub(crate) fn doubts(task: &Task) -> impl Iterator<Item = String> {
    typed(task).map(|(id, Check { file, .. })| {
        format!("the check `{id}` reads a file named exactly `{file}`, with no wildcard or variable; {LITERAL}")
    })
}

impl Task {
    /// The files that a person has named with a mark that a shell would expand.
    pub fn paths_like_patterns(&self) -> impl Iterator<Item = &str> {
        typed(self).map(|(_, check)| check.file.as_str())
    }
}
