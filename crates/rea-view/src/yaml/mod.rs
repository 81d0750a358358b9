//! The files that people write for rea, in YAML or JSON, read as they were saved.

mod cuts;
mod spellings;
mod write;

use std::path::Path;

use rea_evidence::Stored;
use serde::de::DeserializeOwned;

pub use self::write::write;
use crate::formats::text;

/// A task file or scenario that could not be read.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {problem}")]
pub struct Error {
    file: String,
    problem: String,
}

impl Error {
    /// `problem` is what is wrong with `file`.
    pub fn new(file: &Path, problem: impl ToString) -> Self {
        Self { file: file.display().to_string(), problem: problem.to_string() }
    }
}

/// Reads a file of format 1, whatever its encoding.
pub fn read<T: DeserializeOwned>(file: &Path) -> Result<T, Error> {
    parse(&decode(file, &bytes_of(file)?)?).map_err(|problem| Error::new(file, problem))
}

/// Reads a file of one of rea's kinds. Beside it come the places that its author may not have meant as they were read.
#[doc(hidden)]
pub fn read_stored<T: DeserializeOwned>(file: &Path, kind: Stored) -> Result<(T, Vec<String>), Error> {
    read_stored_bytes(file, &bytes_of(file)?, kind)
}

/// The same, for a file that is already in memory.
#[doc(hidden)]
pub fn read_stored_bytes<T: DeserializeOwned>(
    file: &Path,
    bytes: &[u8],
    kind: Stored,
) -> Result<(T, Vec<String>), Error> {
    let (value, doubts) = parse_stored(&decode(file, bytes)?, kind).map_err(|problem| Error::new(file, problem))?;
    Ok((value, doubts.iter().map(|doubt| format!("{}: {doubt}.", file.display())).collect()))
}

/// The same, for its text.
#[doc(hidden)]
pub fn parse_stored<T: DeserializeOwned>(text: &str, kind: Stored) -> Result<(T, Vec<String>), String> {
    let cuts = cuts::cuts(text);
    if let Some(cut) = cuts.iter().find(|cut| cut.is_sure) {
        return Err(format!("{}\nhint: {}", cut.what, cuts::CURE));
    }
    let doubts = cuts.iter().map(|cut| format!("{}; {}", cut.what, cuts::CURE));
    Ok((parse_up_to(&spellings::keep(text), kind.format())?, doubts.collect()))
}

fn bytes_of(file: &Path) -> Result<Vec<u8>, Error> {
    std::fs::read(file).map_err(|error| Error::new(file, format!("cannot be read: {error}")))
}

fn decode(file: &Path, bytes: &[u8]) -> Result<String, Error> {
    text::decode(bytes).map(Into::into).ok_or_else(|| Error::new(file, "is not a text file"))
}

/// Parses YAML or JSON of format 1. An unknown field or name is refused with its line and any known one that is close.
pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    parse_up_to(text, 1)
}

fn parse_up_to<T: DeserializeOwned>(text: &str, newest: u64) -> Result<T, String> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        format: u64,
    }
    fn either<T: DeserializeOwned>(text: &str) -> Result<T, String> {
        // JSON is nearly YAML, but YAML refuses its tabs and its escaped surrogate pairs.
        if serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok() {
            return serde_json::from_str(text).map_err(|error| error.to_string());
        }
        serde_yaml::from_str(text).map_err(|error| error.to_string())
    }
    match either::<Versioned>(text) {
        Ok(Versioned { format }) if !(1..=newest).contains(&format) => {
            Err(format!("has format {format}, and this rea reads format {newest}\nhint: upgrade rea"))
        }
        _ if text.trim().is_empty() => Err("is empty".into()),
        _ => either(text).map_err(|message| explain(text, &message)),
    }
}

/// The name in `known` that is most like `name`.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    let likeness = |known: &str| {
        let known = known.to_lowercase();
        strsim::jaro_winkler(&name, &known) + strsim::normalized_damerau_levenshtein(&name, &known)
    };
    known.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

/// "did you mean …?", if a name in `known` is close enough to be what a slip of the hand or of the memory meant: a third
/// of its letters differ at most, or one of the two starts or ends with the other.
#[doc(hidden)]
pub fn did_you_mean<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let written = name.to_lowercase();
    let is_part = |part: &str, whole: &str| part.len() > 2 && (whole.starts_with(part) || whole.ends_with(part));
    let is_close = |known: &&str| {
        let known = known.to_lowercase();
        strsim::damerau_levenshtein(&written, &known) * 3 <= written.len().max(known.len())
            || is_part(&written, &known)
            || is_part(&known, &written)
    };
    nearest(name, known.into_iter().filter(is_close)).map(|meant| format!("did you mean `{meant}`?"))
}

/// Turns serde's list of every valid name into a hint, and adds the cure for YAML's usual traps.
fn explain(text: &str, message: &str) -> String {
    let place = message.rfind(" at line ").map_or("", |at| &message[at..]);
    if let Some((problem, expected)) = message.split_once("`, expected ").filter(|(it, _)| it.contains("unknown ")) {
        let name = problem.rsplit('`').next().unwrap_or_default();
        let known: Vec<_> = expected.split('`').skip(1).step_by(2).collect();
        let hint = did_you_mean(name, known.iter().copied())
            .unwrap_or_else(|| format!("what can stand here is {}", known.join(", ")));
        return format!("{}`{place}\nhint: {hint}", problem.replace("unknown variant", "unknown name"));
    }
    let hint = if message.contains("cannot start any token")
        && text.lines().any(|line| line.trim_start_matches(' ').starts_with('\t'))
    {
        "\nhint: YAML is indented with spaces, not tabs"
    } else if ["mapping values are not allowed", "did not find expected", "sequence, expected a string"]
        .iter()
        .any(|it| message.contains(it))
    {
        "\nhint: check the indentation, and put quotes around text that holds `: ` or ` #`, or starts with [, { or a quote"
    } else {
        ""
    };
    format!("{message}{hint}")
}
