//! Keeps a person's comments when a task file is written again.

use std::collections::BTreeMap;

use rea_view::Value;

/// Returns the id in a line such as `  - id: saved`.
fn id_on(line: &str) -> Option<String> {
    let field = line.trim_start().strip_prefix("- ").unwrap_or(line).trim_start();
    if !field.starts_with("id:") {
        return None;
    }
    Some(rea_yaml::parse::<Value>(field).ok()?.get("id")?.plain())
}

/// Puts each comment of `old` above the same check in `new`, or at the top if it belongs to no check that is left.
pub(crate) fn carry_over(old: &[String], new: &str) -> String {
    let starts = rea_yaml::comment_starts(&old.join("\n"));
    let mut by_check_id: BTreeMap<Option<String>, Vec<&str>> = BTreeMap::new();
    // Comments that wait for the next line with content, which decides the check that they belong to.
    let mut waiting = Vec::new();
    let mut check_id = None;
    for (at, line) in old.iter().enumerate() {
        let start = starts.get(at).copied().flatten().unwrap_or(line.len());
        let (content, comment) = line.split_at(start);
        if !comment.is_empty() {
            waiting.push(comment);
        }
        if !content.trim().is_empty() {
            check_id = if line.starts_with([' ', '-']) { id_on(line).or(check_id) } else { None };
            by_check_id.entry(check_id.clone()).or_default().append(&mut waiting);
        }
    }

    let mut body = String::new();
    for line in new.lines() {
        if let Some(id) = id_on(line) {
            for comment in by_check_id.remove(&Some(id)).unwrap_or_default() {
                body += &format!("  {comment}\n");
            }
        }
        body += &format!("{line}\n");
    }
    let at_top = by_check_id.into_values().flatten().chain(waiting);
    String::from_iter(at_top.map(|comment| format!("{comment}\n"))) + &body
}
