//! Settings that are kept as lines of text, in whichever of the common spellings.

use std::sync::LazyLock;

use foldhash::HashMap;
use regex_lite::Regex;

use super::Record;
use super::build::{Builder, joined};
use crate::Value;

/// `key=value`, `key: value`, `set key value` or `call("key", value);`, perhaps made a comment.
static SETTING: LazyLock<Regex> = LazyLock::new(|| {
    let spelled =
        r#"^[ \t]*(#?)(?:\w+\(|set +)?"?([A-Za-z_*][\w.*/-]*)"?(?: *[=,]|:[ \t]|[ \t])[ \t]*(.*?)(?:\);)?[ \t]*$"#;
    Regex::new(spelled).expect("it is well formed")
});

/// The key and the value that a line sets. A comment such as `#key=0` gives the default of a number or a switch.
pub fn setting_of(line: &str) -> Option<(&str, &str)> {
    let (_, [comment, key, value]) = SETTING.captures(line)?.extract();
    let is_default = line.contains('=') && (value.parse::<i32>().is_ok() || ["true", "false"].contains(&value));
    (comment.is_empty() || is_default).then_some((key, value))
}

impl Builder<'_> {
    /// Makes fields of the lines that are settings. Returns the others, without comments.
    pub(super) fn settings(&mut self, record: &mut Record, lines: &[Value]) -> Vec<Value> {
        let (mut group, mut rest, mut counts) = ("", Vec::new(), HashMap::<String, usize>::default());
        for (line, text) in lines.iter().filter_map(|line| Some((line, line.as_str()?))) {
            if let Some((name, _)) = text.strip_prefix('[').and_then(|it| it.split_once(']')) {
                group = name;
            } else if let Some((key, value)) = setting_of(text) {
                let name = joined(group, key);
                let count = counts.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
                self.field(record, &if *count > 1 { format!("{name}#{count}") } else { name }, &value.into());
            } else if text.trim_start_matches([' ', '\t']).starts_with(|first| !"#;/!".contains(first)) {
                rest.push(line.clone());
            }
        }
        rest
    }
}
