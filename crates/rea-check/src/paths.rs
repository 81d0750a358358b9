//! Paths in a task file that were written as if a shell would expand them.
//!
//! Such a path names a file that never exists, so a check that something is absent from it passes whatever an agent does.

use rea_core::Error;

use crate::Check;

const LITERAL_HINT: &str = "if the file really has that name, add `literal: true`";

/// A path that contains a character which is special to a shell.
pub(crate) struct ShellLikePath<'a> {
    /// The id of the top-level check that has the path, directly or in a nested check.
    check_id: &'a str,
    pub(crate) file: &'a str,
}

/// Finds the shell-like paths in checks that a person wrote or edited, except in those marked `literal`.
pub(crate) fn shell_like(checks: &[Check]) -> Vec<ShellLikePath<'_>> {
    let mut paths = Vec::new();
    for check in checks {
        for inner in check.with_options() {
            let is_shell_like = !inner.literal && inner.file.contains(['*', '$', '?', '[', '{', '\\']);
            // The fingerprint is compared last, because it is slow and most paths are plain.
            if is_shell_like && check.drafted != Some(check.fingerprint()) {
                paths.push(ShellLikePath { check_id: &check.id, file: &inner.file });
            }
        }
    }
    paths
}

/// Refuses a check whose path starts with a variable such as `$HOME`, or has a `*`.
pub(crate) fn refuse_expansions(checks: &[Check]) -> Result<(), Error> {
    for ShellLikePath { check_id, file } in shell_like(checks) {
        let place = format!("in the check `{check_id}`, ");
        rea_core::typed_path(file).map_err(|error| error.prefixed(&place).hint(LITERAL_HINT))?;
        if file.contains('*') {
            return Err(Error::input(format!("{place}`{file}` has a wildcard, which rea does not expand"))
                .hint("give each file a check, or keep their folder `unchanged`")
                .hint(LITERAL_HINT));
        }
    }
    Ok(())
}

/// Returns a warning for each shell-like path. Characters such as `[` and `?` are too common in real names to refuse.
pub(crate) fn doubts(checks: &[Check]) -> impl Iterator<Item = String> {
    shell_like(checks).into_iter().map(|ShellLikePath { check_id, file }| {
        format!(
            "the check `{check_id}` reads a file named exactly `{file}`, with no wildcard or variable; {LITERAL_HINT}"
        )
    })
}
