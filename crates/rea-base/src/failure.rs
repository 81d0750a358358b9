//! Turning the output of a failed apt or mmdebstrap into an error with a next step.

use rea_core::Error;

/// How the lines start in which apt and dpkg report a problem. An indented line continues the one above.
const COMPLAINT_STARTS: [&str; 7] = ["E:", "Err:", "Error:", "W: GPG", "W: OpenPGP", "dpkg: ", " "];
/// How many of a tool's last complaints an error quotes.
const MOST_QUOTED: usize = 6;

/// The advice for the two kinds of failure whose cure depends on which tool ran.
pub(crate) struct Advice<'a> {
    /// The hint for a repository whose signature cannot be verified.
    pub(crate) bad_signature: &'a str,
    /// The hint for a repository that cannot be reached.
    pub(crate) unreachable: &'a str,
    /// Whether the two hints name flags, and so suit only the command line.
    pub(crate) names_flags: bool,
}

/// Returns the error for a failed package tool. It quotes the complaints in `output`, and says what to do about them.
pub(crate) fn explain(doing: &str, output: &[String], advice: &Advice<'_>) -> Error {
    if let Some(name) = output.iter().find_map(|line| unknown_package(line)) {
        let hint = "name the right one in `extra_packages`, or give its vendor's repository in `sources` \
                    or its file in `debs`";
        return Error::input(format!("{doing} failed: it has no package `{name}`")).hint(hint);
    }
    let error = Error::input(format!("{doing} failed:\n    {}", last_complaints(output)));
    let mentions = |phrases: &[&str]| output.iter().any(|line| phrases.iter().any(|phrase| line.contains(phrase)));
    let hint = if mentions(&["is not signed", "NO_PUBKEY", "GPG error", "OpenPGP signature"]) {
        advice.bad_signature
    } else if mentions(&["Failed to fetch", "does not have a Release file", "Could not connect"]) {
        advice.unreachable
    } else if mentions(&["No space left"]) {
        return error.hint("make room on the disk").cli_hint("`rea base list` shows what bases take");
    } else {
        return error.hint("mend what that names, and try again");
    };
    if advice.names_flags { error.cli_hint(hint) } else { error.hint(hint) }
}

/// Returns the package's name if `line` is apt's report that it has no such package.
fn unknown_package(line: &str) -> Option<&str> {
    line.strip_prefix("E: Unable to locate package ")
        .or_else(|| line.strip_prefix("E: Package '")?.strip_suffix("' has no installation candidate"))
}

/// Joins the last lines of `output` that report a problem. If there are none, returns the very last line.
fn last_complaints(output: &[String]) -> String {
    let is_complaint = |line: &&String| COMPLAINT_STARTS.iter().any(|start| line.starts_with(start));
    let complaints: Vec<&str> = output.iter().filter(is_complaint).map(|line| line.trim()).collect();
    let quoted = complaints[complaints.len().saturating_sub(MOST_QUOTED)..].join("\n    ");
    if quoted.is_empty() { output.last().cloned().unwrap_or_default() } else { quoted }
}
