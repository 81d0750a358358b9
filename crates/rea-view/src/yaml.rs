//! The files that people write for rea, in YAML or JSON: reading them as they were saved, and writing them so that
//! every YAML reader finds the same types.

use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use crate::formats::text;

/// A list or map that fits in this many columns is written on one line.
const WIDTH: usize = 110;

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
    let bytes = std::fs::read(file).map_err(|error| Error::new(file, format!("cannot be read: {error}")))?;
    let text = text::decode(&bytes).ok_or_else(|| Error::new(file, "is not a text file"))?;
    parse(&text).map_err(|problem| Error::new(file, problem))
}

/// Parses YAML or JSON of format 1. An unknown field or name is refused with its line and the nearest known one.
pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, String> {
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
        Ok(Versioned { format }) if format != 1 => {
            Err(format!("has format {format}, and this rea reads format 1\nhint: upgrade rea"))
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

/// Turns serde's list of every valid name into the likeliest one, and adds the cure for YAML's usual traps.
fn explain(text: &str, message: &str) -> String {
    let place = message.rfind(" at line ").map_or("", |at| &message[at..]);
    if let Some((problem, expected)) = message.split_once("`, expected ").filter(|(it, _)| it.contains("unknown ")) {
        let name = problem.rsplit('`').next().unwrap_or_default();
        if let Some(known) = nearest(name, expected.split('`').skip(1).step_by(2)) {
            return format!(
                "{}`{place}\nhint: did you mean `{known}`?",
                problem.replace("unknown variant", "unknown name")
            );
        }
    }
    let hint = if message.contains("cannot start any token")
        && text.lines().any(|line| line.trim_start_matches(' ').starts_with('\t'))
    {
        "\nhint: YAML is indented with spaces, not tabs"
    } else if ["mapping values are not allowed", "did not find expected", "sequence, expected a string"]
        .iter()
        .any(|it| message.contains(it))
    {
        "\nhint: check the indentation, and put quotes around text that holds `: ` or starts with [, { or a quote"
    } else {
        ""
    };
    format!("{message}{hint}")
}

/// Writes YAML in which every string that could be taken for something else is quoted.
pub fn write(value: &impl Serialize) -> String {
    let mut out = String::new();
    block(&mut out, &serde_json::to_value(value).expect("rea's files are plain data"), 0);
    out
}

fn block(out: &mut String, value: &Json, indent: usize) {
    let items: Vec<(String, &Json)> = match value {
        Json::Object(fields) => fields.iter().map(|(key, value)| (format!("{}:", string(key, false)), value)).collect(),
        Json::Array(members) => members.iter().map(|member| ("-".to_owned(), member)).collect(),
        _ => Vec::new(),
    };
    for (label, item) in items {
        // The first item of a nested block may share the line of its parent's dash.
        if out.is_empty() || out.ends_with('\n') {
            out.push_str(&" ".repeat(indent));
        }
        out.push_str(&label);
        let inline = flow(item, false);
        let is_map = |value: &Json| value.as_object().is_some_and(|fields| !fields.is_empty());
        let nested = item.as_array().is_some_and(|members| members.iter().any(is_map)) && indent < 4;
        let spread = is_map(item)
            && (indent == 0 || label == "-" && (indent < 4 || item.as_object().is_some_and(|it| it.len() == 1)));
        let long = inline.len() > 2 && indent + label.len() + inline.len() > WIDTH;
        if (item.is_array() || item.is_object()) && (nested || spread || long) {
            out.push(if label == "-" { ' ' } else { '\n' });
            block(out, item, indent + 2);
        } else {
            out.push_str(&format!(" {inline}\n"));
        }
    }
}

fn flow(value: &Json, inside: bool) -> String {
    match value {
        Json::String(text) => string(text, inside),
        Json::Array(members) => format!("[{}]", members.iter().map(|it| flow(it, true)).collect::<Vec<_>>().join(", ")),
        Json::Object(fields) => {
            let fields = fields.iter().map(|(key, value)| format!("{}: {}", string(key, true), flow(value, true)));
            format!("{{{}}}", fields.collect::<Vec<_>>().join(", "))
        }
        // YAML 1.1 takes a float only with a dot, and an exponent only with a sign.
        Json::Number(number) => match number.to_string().split_once('e') {
            Some((digits, exponent)) => {
                let (dot, sign) = (
                    if digits.contains('.') { "" } else { ".0" },
                    if exponent.starts_with(['-', '+']) { "" } else { "+" },
                );
                format!("{digits}{dot}e{sign}{exponent}")
            }
            None => number.to_string(),
        },
        other => other.to_string(),
    }
}

fn string(text: &str, in_flow: bool) -> String {
    const OTHER_TYPES: [&str; 9] = ["y", "n", "yes", "no", "on", "off", "true", "false", "null"];
    let odd = |letter: char| {
        letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
    };
    let plain = text.starts_with(|first: char| first.is_alphabetic() || first == '/')
        && !text.ends_with([' ', ':'])
        && !OTHER_TYPES.contains(&text.to_lowercase().as_str())
        && !text.contains(": ")
        && !text.contains(" #")
        && !text.contains(odd)
        && !(in_flow && text.contains([',', '[', ']', '{', '}', ':', '?']));
    if plain {
        return text.to_owned();
    }
    let escape = |letter: char| if odd(letter) { format!("\\u{:04x}", u32::from(letter)) } else { letter.to_string() };
    Json::from(text).to_string().chars().map(escape).collect()
}
