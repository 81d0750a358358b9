//! Finding the line of a value in YAML or JSON.

use saphyr_parser::{Event, Parser};
use serde_json::Value;

/// Returns the line of the value that `path` leads to, by keys and indexes. If the text has only the start of that path,
/// it is the line of the last value on the way.
pub fn line_of(text: &str, path: &[Value]) -> Option<usize> {
    // The key or the index of the value that is being read in each open map or list. Null stands for a key to come.
    let mut here: Vec<Value> = Vec::new();
    let mut best = None;
    for (event, span) in Parser::new_from_str(text).map_while(Result::ok) {
        let is_key = here.last() == Some(&Value::Null) && matches!(event, Event::Scalar(..));
        if let (true, Event::Scalar(key, ..), Some(last)) = (is_key, &event, here.last_mut()) {
            *last = key.as_ref().into();
        }
        let begins = matches!(event, Event::Scalar(..) | Event::MappingStart(..) | Event::SequenceStart(..));
        if begins && path.starts_with(&here) && best.is_none_or(|(depth, _)| here.len() > depth) {
            best = Some((here.len(), span.start.line()));
        }
        match event {
            Event::MappingStart(..) => here.push(Value::Null),
            Event::SequenceStart(..) => here.push(0.into()),
            Event::MappingEnd | Event::SequenceEnd => {
                here.pop();
                step_on(&mut here);
            }
            Event::Scalar(..) | Event::Alias(_) if !is_key => step_on(&mut here),
            _ => {}
        }
    }
    best.filter(|(depth, _)| *depth > 0).map(|(_, line)| line)
}

/// Returns the lines of a YAML map in block style, without some of its keys and their values. Comments that begin a
/// line stay.
pub fn without_keys(lines: &[String], keys: &[&str]) -> String {
    let mut text = String::new();
    let mut is_dropped = false;
    for line in lines {
        if !line.is_empty() && !line.starts_with([' ', '-', '#']) {
            is_dropped = line.split_once(':').is_some_and(|(key, _)| keys.contains(&key));
        }
        if !is_dropped || line.starts_with('#') {
            text += &format!("{line}\n");
        }
    }
    text
}

/// Returns the member of a list that `path` leads to as a text of its own, with each line at the number that it had.
/// The text is empty unless a dash begins the member's first line.
pub fn member_at(text: &str, path: &[Value]) -> String {
    let Some(first) = line_of(text, path) else { return String::new() };
    let mut lines = text.lines().skip(first - 1);
    let Some(head) = lines.next().filter(|line| line.trim_start().starts_with("- ")) else { return String::new() };
    let indent = |line: &str| line.len() - line.trim_start().len();
    let is_inside = |line: &&str| indent(line) > indent(head) || line.trim().is_empty() || line.trim().starts_with('#');
    let rest = Vec::from_iter(lines.take_while(is_inside)).join("\n");
    format!("{}{}\n{rest}\n", "\n".repeat(first - 1), head.replacen('-', " ", 1))
}

/// Moves past a value, to the next index of its list or to the next key of its map.
fn step_on(here: &mut [Value]) {
    if let Some(last) = here.last_mut() {
        *last = last.as_u64().map_or(Value::Null, |index| (index + 1).into());
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::{line_of, member_at};

    #[test]
    fn a_member_keeps_the_numbers_of_its_lines() {
        let text = "tasks:\n  - name: a\n  - name: b\n    goals:\n      - x\n  - name: c\n";
        let member = member_at(text, &["tasks".into(), 1.into()]);
        assert_eq!(line_of(&member, &["goals".into(), 0.into()]), Some(5));
        assert!(!member.contains("name: c"));
    }

    #[test]
    fn a_path_leads_to_its_line_or_to_that_of_its_start() {
        let text = "goals:\n  - {says: a}\n  - says: b\n    to:\n      bold: true\n";
        let line = |path: serde_json::Value| line_of(text, path.as_array().unwrap());
        assert_eq!(line(json!(["goals", 0])), Some(2));
        assert_eq!(line(json!(["goals", 1, "to", "bold"])), Some(5));
        assert_eq!(line(json!(["goals", 1, "place"])), Some(3));
        assert_eq!(line(json!(["examples"])), None);
    }
}
