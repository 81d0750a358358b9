//! Settings that are kept as lines of text, such as `key=value`.

use std::sync::LazyLock;

use foldhash::HashMap;
use regex_lite::Regex;

use super::Record;
use super::build::{Builder, joined, numbered};
use crate::Value;

/// Matches `key=value`, `key: value`, `set key value` or `call("key", value);`, with or without a leading `#`.
static SETTING: LazyLock<Regex> = LazyLock::new(|| {
    let spelled =
        r#"^[ \t]*(#?)(?:\w+\(|set +)?"?([A-Za-z_*][\w.*/-]*)"?(?: *[=,]|:[ \t]|[ \t])[ \t]*(.*?)(?:\);)?[ \t]*$"#;
    Regex::new(spelled).expect("it is well formed")
});

/// The key and the value that a line sets. A commented-out line such as `#key=0` counts too if its value is an integer
/// or a boolean, because apps write their defaults that way.
pub fn setting_of(line: &str) -> Option<(&str, &str)> {
    let (_, [comment, key, value]) = SETTING.captures(line)?.extract();
    let is_default = line.contains('=') && (value.parse::<i32>().is_ok() || ["true", "false"].contains(&value));
    (comment.is_empty() || is_default).then_some((key, value))
}

impl Builder<'_> {
    /// Adds a field for each line that is a setting. Returns the remaining lines, without comments or blank lines.
    pub(super) fn settings(&mut self, record: &mut Record, lines: &[Value]) -> Vec<Value> {
        let mut group = "";
        let mut counts = HashMap::default();
        let mut rest = Vec::new();
        for line in lines {
            let Some(text) = line.as_str() else { continue };
            if let Some((name, _)) = text.strip_prefix('[').and_then(|after| after.split_once(']')) {
                group = name;
            } else if let Some((key, value)) = setting_of(text) {
                self.field(record, &numbered(&mut counts, joined(group, key)), &value.into());
            } else if text.trim_start_matches([' ', '\t']).starts_with(|first| !"#;/!".contains(first)) {
                rest.push(line.clone());
            }
        }
        rest
    }
}
