//! Values that must keep their spelling. Unquoted, YAML reads 3.10 as 3.1, +44 as 44 and True as true.

use saphyr_parser::{Event, Parser, ScalarStyle};

/// Every value below one of these keys goes into a prompt or is an answer.
const SPELLED: [&str; 4] = ["recorded", "answer", "accept", "choices"];

/// A map or a list that is being read.
struct Level {
    is_map: bool,
    /// The key whose value is being read.
    key: Option<String>,
}

fn is_spelled(levels: &[Level]) -> bool {
    let has_key = |level: &Level, keys: &[&str]| level.key.as_deref().is_some_and(|key| keys.contains(&key));
    // Below these, keys are the names of an app's own fields.
    let own = &levels
        [..levels.iter().position(|it| has_key(it, &["where", "has", "value", "expect"])).unwrap_or(levels.len())];
    // The bounds of a range are numbers, and only a list has values as they are to be spelled.
    match own.iter().position(|level| has_key(level, &["params"])) {
        Some(at) => levels[at..].iter().any(|level| !level.is_map),
        None => own.iter().any(|level| has_key(level, &SPELLED)) && !levels.iter().any(|it| has_key(it, &["exactly"])),
    }
}

fn is_respelled(written: &str) -> bool {
    match serde_yaml::from_str::<serde_json::Value>(written) {
        Ok(read) => (read.is_number() || read.is_boolean()) && *read.to_string() != *written,
        Err(_) => written.parse::<f64>().is_ok(),
    }
}

/// `text`, with quotes around each such value that would otherwise be read as another.
pub(super) fn keep(text: &str) -> String {
    let (mut levels, mut lines) = (Vec::<Level>::new(), Vec::from_iter(text.split('\n').map(str::to_owned)));
    let mut found = Vec::new();
    for (event, span) in Parser::new_from_str(text).map_while(Result::ok) {
        match (event, levels.last_mut()) {
            (Event::MappingStart(..), _) => levels.push(Level { is_map: true, key: None }),
            (Event::SequenceStart(..), _) => levels.push(Level { is_map: false, key: None }),
            (Event::Scalar(key, ..), Some(level @ Level { is_map: true, key: None })) => level.key = Some(key.into()),
            (event, _) => {
                match event {
                    Event::Scalar(value, ScalarStyle::Plain, ..) if is_spelled(&levels) && is_respelled(&value) => {
                        found.push((span.start, value));
                    }
                    Event::MappingEnd | Event::SequenceEnd => drop(levels.pop()),
                    _ => {}
                }
                if let Some(level) = levels.last_mut() {
                    level.key = None;
                }
            }
        }
    }
    for (start, value) in found.into_iter().rev() {
        let Some(line) = lines.get_mut(start.line() - 1) else { continue };
        let at = line.char_indices().nth(start.col()).map_or(line.len(), |(at, _)| at);
        if line[at..].starts_with(&*value) {
            line.replace_range(at..at + value.len(), &format!("\"{value}\""));
        }
    }
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use super::keep;

    #[test]
    fn only_listed_values_and_answers_that_would_change_get_quotes() {
        let text = "params: {é: [3.10, 7, +44, {p: 1e3}], n: {min: 0.50}}\r\nanswer: 12.50\nwhere: {answer: 1.50}\n";
        let kept = r#"params: {é: ["3.10", 7, "+44", {p: "1e3"}], n: {min: 0.50}}"#;
        assert_eq!(keep(text), format!("{kept}\r\nanswer: \"12.50\"\nwhere: {{answer: 1.50}}\n"));
    }
}
