//! Keeps a person's comments when a task file is written again.

use std::collections::BTreeMap;

use rea_view::Value;

/// The id in a line such as `  - id: saved`.
fn id_on(line: &str) -> Option<String> {
    let field = line.trim_start().strip_prefix("- ").unwrap_or(line).trim_start();
    Some(rea_yaml::parse::<Value>(field).ok().filter(|_| field.starts_with("id:"))?.get("id")?.plain())
}

/// Puts each comment of `old` above the same check in `new`, or at the top if it belongs to none that is left.
pub(crate) fn carry_over(old: &[String], new: &str) -> String {
    let starts = rea_yaml::comment_starts(&old.join("\n"));
    let (mut comments, mut waiting) = (BTreeMap::<Option<String>, Vec<&str>>::new(), Vec::new());
    let mut owner = None;
    for (at, line) in old.iter().enumerate() {
        let start = starts.get(at).copied().flatten().unwrap_or(line.len());
        waiting.extend(Some(&line[start..]).filter(|comment| !comment.is_empty()));
        if !line[..start].trim().is_empty() {
            owner = if line.starts_with([' ', '-']) { id_on(line).or(owner) } else { None };
            comments.entry(owner.clone()).or_default().append(&mut waiting);
        }
    }
    let mut body = String::new();
    for line in new.lines() {
        let own = id_on(line).and_then(|id| comments.remove(&Some(id)));
        body.extend(own.iter().flatten().map(|comment| format!("  {comment}\n")));
        body += &format!("{line}\n");
    }
    comments.into_values().flatten().chain(waiting).map(|comment| format!("{comment}\n")).chain([body]).collect()
}
