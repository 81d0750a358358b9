//! Writing YAML so that every reader finds the same types.

use serde::Serialize;
use serde_json::Value as Json;

/// A list or map that fits in this many columns is written on one line.
const WIDTH: usize = 110;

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
