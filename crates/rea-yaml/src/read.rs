//! Reading YAML or JSON as people save it, with errors that name the line and the likely cure.

use std::path::Path;

use rea_core::{Error, Stored, did_you_mean, text};
use serde::de::DeserializeOwned;

use crate::{cuts, spellings};

/// Reads a task, a scenario or another file that rea stores. Also returns warnings about text that may not have been read as it was meant.
pub fn read_stored<T: DeserializeOwned>(file: &Path, kind: Stored) -> Result<(T, Vec<String>), Error> {
    let bytes = std::fs::read(file).map_err(|cause| Error::input("cannot be read").because(cause).in_file(file))?;
    read_stored_bytes(file, &bytes, kind)
}

/// Parses a stored file that is already in memory, and returns its value and any warnings. `file` names it in messages.
pub fn read_stored_bytes<T: DeserializeOwned>(
    file: &Path,
    bytes: &[u8],
    kind: Stored,
) -> Result<(T, Vec<String>), Error> {
    let text = text::decode(bytes).ok_or_else(|| Error::input("is not a text file").in_file(file))?;
    let (value, doubts) = parse_stored(&text, kind).map_err(|error| error.in_file(file))?;
    Ok((value, doubts.iter().map(|doubt| format!("{}: {doubt}.", file.display())).collect()))
}

/// Parses the text of a stored file, and returns its value and any warnings. Refuses a `format` that rea does not know.
pub fn parse_stored<T: DeserializeOwned>(text: &str, kind: Stored) -> Result<(T, Vec<String>), Error> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        format: u64,
    }
    let cuts = cuts::cuts(text);
    if let Some(cut) = cuts.iter().find(|cut| cut.is_sure) {
        return Err(Error::input(&cut.message).hint(cuts::CURE));
    }
    let doubts = cuts.iter().map(|cut| format!("{}; {}", cut.message, cuts::CURE)).collect();
    let text = spellings::keep(text);
    // The format is checked first, so that a file from a newer rea is not reported as having an unknown field.
    if let Ok(Versioned { format }) = parse(&text) {
        kind.check_format(format)?;
    }
    Ok((parse(&text)?, doubts))
}

/// Parses YAML or JSON. An unknown field or name is refused with its line and any known one that is close.
pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    if text.trim().is_empty() {
        return Err(Error::input("is empty"));
    }
    // JSON is nearly YAML, but YAML refuses its tabs and its escaped surrogate pairs.
    if serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok() {
        return serde_json::from_str(text).map_err(|error| explain(text, &error.to_string()));
    }
    serde_yaml::from_str(text).map_err(|error| explain(text, &error.to_string()))
}

/// Turns serde's list of every valid name into a hint, and adds the cure for YAML's usual traps.
fn explain(text: &str, message: &str) -> Error {
    let place = message.rfind(" at line ").map_or("", |at| &message[at..]);
    if let Some((problem, expected)) = message.split_once("`, expected ")
        && problem.contains("unknown ")
    {
        let name = problem.rsplit('`').next().unwrap_or_default();
        let known: Vec<_> = expected.split('`').skip(1).step_by(2).collect();
        let hint = did_you_mean(name, known.iter().copied())
            .unwrap_or_else(|| format!("what can stand here is {}", known.join(", ")));
        return Error::input(format!("{}`{place}", problem.replace("unknown variant", "unknown name"))).hint(hint);
    }
    let error = Error::input(message);
    let has_tabs = text.lines().any(|line| line.trim_start_matches(' ').starts_with('\t'));
    if has_tabs && message.contains("cannot start any token") {
        return error.hint("YAML is indented with spaces, not tabs");
    }
    let signs_of_missing_quotes =
        ["mapping values are not allowed", "did not find expected", "sequence, expected a string"];
    if signs_of_missing_quotes.iter().any(|words| message.contains(words)) {
        return error.hint(
            "check the indentation, and put quotes around text that holds `: ` or ` #`, or starts with [, { or a quote",
        );
    }
    error
}
