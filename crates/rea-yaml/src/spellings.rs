//! Values that must keep their spelling. Unquoted, YAML reads 3.10 as 3.1, +44 as 44 and True as true.

use saphyr_parser::{Event, Parser, ScalarStyle};

use crate::nesting::{Level, Nesting};

/// The keys whose values go into a prompt or are an answer, and so must keep their spelling.
const SPELLED_KEYS: [&str; 4] = ["recorded", "answer", "accept", "choices"];
/// The keys that hold an app's own data. A key inside such data means nothing to rea, even if it is called `answer`.
const APP_DATA_KEYS: [&str; 4] = ["where", "has", "value", "expect"];

/// Whether the value that `levels` enclose must keep its spelling.
fn must_keep_spelling(levels: &[Level]) -> bool {
    let app_data_start = levels.iter().position(|level| level.has_key_in(&APP_DATA_KEYS)).unwrap_or(levels.len());
    let outside_app_data = &levels[..app_data_start];
    if let Some(params) = outside_app_data.iter().position(|level| level.has_key_in(&["params"])) {
        // Under `params`, only values in a list keep their spelling. The bounds of a range must stay numbers.
        return levels[params..].iter().any(|level| !level.is_map);
    }
    outside_app_data.iter().any(|level| level.has_key_in(&SPELLED_KEYS))
        && !levels.iter().any(|level| level.has_key_in(&["exactly"]))
}

/// Whether a value that a goal wants is a code such as 007 or +44, which is text though YAML would make it a number.
fn is_code_in_a_goal(levels: &[Level], written: &str) -> bool {
    let is_code = written.starts_with('+') || (written.starts_with('0') && !written.starts_with("0."));
    is_code && levels.iter().any(|level| level.has_key_in(&["goals", "may_change", "examples"]))
}

/// Whether YAML reads unquoted text as a number or a boolean that would be printed differently.
fn would_be_respelled(written: &str) -> bool {
    match serde_yaml::from_str::<serde_json::Value>(written) {
        Ok(read) => (read.is_number() || read.is_boolean()) && *read.to_string() != *written,
        Err(_) => written.parse::<f64>().is_ok(),
    }
}

/// Returns `text` with quotes around each answer or parameter value whose spelling YAML would otherwise change.
pub(super) fn keep(text: &str) -> String {
    let mut nesting = Nesting::default();
    let mut to_quote = Vec::new();
    for (event, span) in Parser::new_from_str(text).map_while(Result::ok) {
        if let Event::Scalar(value, ScalarStyle::Plain, ..) = &event
            && !nesting.expects_key()
            && (must_keep_spelling(&nesting.levels) || is_code_in_a_goal(&nesting.levels, value))
            && would_be_respelled(value)
        {
            to_quote.push((span.start, value.clone()));
        }
        nesting.advance(&event);
    }
    let mut lines = Vec::from_iter(text.split('\n').map(str::to_owned));
    // Values are quoted from last to first, so that the added quotes do not shift the positions still to come.
    for (start, value) in to_quote.into_iter().rev() {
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
