//! Writing YAML that parsers of YAML 1.1 and of YAML 1.2 read as the same values.

use serde::Serialize;
use serde_json::{Number, Value as Json};

/// A list or map that fits in this many columns is written on one line.
const WIDTH: usize = 110;

/// Writes YAML in which every string that could be taken for something else is quoted.
pub fn write(value: &impl Serialize) -> String {
    let mut out = String::new();
    block(&mut out, &serde_json::to_value(value).expect("rea's files are plain data"), 0);
    out
}

/// Writes a value as YAML on one line.
pub fn write_on_one_line(value: &impl Serialize) -> String {
    flow(&serde_json::to_value(value).expect("rea's files are plain data"), false)
}

/// Writes a map or a list with each item on a line of its own.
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
        if let Some(code) = item.as_str().filter(|text| is_code(text)) {
            out.push_str(if code.ends_with('\n') { " |\n" } else { " |-\n" });
            for line in code.lines() {
                let margin = if line.is_empty() { 0 } else { indent + 2 };
                out.push_str(&format!("{}{line}\n", " ".repeat(margin)));
            }
            continue;
        }
        let inline = flow(item, false);
        let is_too_long = inline.len() > 2 && indent + label.len() + inline.len() > WIDTH;
        let is_collection = item.is_array() || item.is_object();
        if is_collection && (is_too_long || reads_better_as_block(item, label == "-", indent)) {
            out.push(if label == "-" { ' ' } else { '\n' });
            block(out, item, indent + 2);
        } else {
            out.push_str(&format!(" {inline}\n"));
        }
    }
}

/// Whether text has indented lines, as a function has, and can be written line by line with nothing escaped.
fn is_code(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_graphic())
        && text.contains("\n ")
        && !text.ends_with("\n\n")
        && text.split('\n').all(|line| !line.contains(is_odd) && !line.ends_with(' '))
}

/// Whether a character must be escaped.
fn is_odd(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// Whether a value is written over several lines even if it fits on one, as maps near the top of a file are.
fn reads_better_as_block(value: &Json, is_in_list: bool, indent: usize) -> bool {
    let is_filled_map = |value: &Json| value.as_object().is_some_and(|fields| !fields.is_empty());
    match value {
        Json::Array(members) => indent < 4 && members.iter().any(is_filled_map),
        Json::Object(fields) if fields.is_empty() => false,
        Json::Object(fields) if is_in_list => indent < 4 || fields.len() == 1,
        Json::Object(_) => indent == 0,
        _ => false,
    }
}

/// Returns a value on one line. `inside` says that it stands within `[…]` or `{…}`, where more strings need quotes.
fn flow(value: &Json, inside: bool) -> String {
    match value {
        Json::String(text) => string(text, inside),
        Json::Array(members) => {
            format!("[{}]", members.iter().map(|member| flow(member, true)).collect::<Vec<_>>().join(", "))
        }
        Json::Object(fields) => {
            let fields = fields.iter().map(|(key, value)| format!("{}: {}", string(key, true), flow(value, true)));
            format!("{{{}}}", fields.collect::<Vec<_>>().join(", "))
        }
        Json::Number(value) => number(value),
        other => other.to_string(),
    }
}

fn number(number: &Number) -> String {
    let text = number.to_string();
    let Some((digits, exponent)) = text.split_once('e') else { return text };
    // YAML 1.1 takes a float only with a dot, and an exponent only with a sign.
    let dot = if digits.contains('.') { "" } else { ".0" };
    let sign = if exponent.starts_with(['-', '+']) { "" } else { "+" };
    format!("{digits}{dot}e{sign}{exponent}")
}

/// Returns a string bare if every YAML parser would read it back unchanged, and otherwise in quotes.
fn string(text: &str, in_flow: bool) -> String {
    const OTHER_TYPES: [&str; 9] = ["y", "n", "yes", "no", "on", "off", "true", "false", "null"];
    let plain = text.starts_with(|first: char| first.is_alphabetic() || first == '/')
        && !text.ends_with([' ', ':'])
        && !OTHER_TYPES.contains(&text.to_lowercase().as_str())
        && !text.contains(": ")
        && !text.contains(" #")
        && !text.contains(is_odd)
        && !(in_flow && text.contains([',', '[', ']', '{', '}', ':', '?']));
    if plain {
        return text.to_owned();
    }
    let escape =
        |letter: char| if is_odd(letter) { format!("\\u{:04x}", u32::from(letter)) } else { letter.to_string() };
    Json::from(text).to_string().chars().map(escape).collect()
}
