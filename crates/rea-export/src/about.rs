//! Putting a task's checks and open questions into words for a README and a witness's report.

use std::collections::BTreeMap;

use rea_bundle::{About, AboutGoals};
use rea_check::{Bound, Task};
use serde_json::{Map, Value, json};

/// The most lines of a check's definition that the report shows. The bundle's verifier has the whole definition.
const MOST_LINES: usize = 60;
/// The most characters that the report shows of one line of a check's definition.
const MOST_LETTERS: usize = 200;

fn shortened(definition: &str) -> String {
    let mut lines = Vec::new();
    for line in definition.lines().take(MOST_LINES) {
        match line.char_indices().nth(MOST_LETTERS) {
            Some((end, _)) => lines.push(format!("{}…", &line[..end])),
            None => lines.push(line.to_owned()),
        }
    }
    let left_out = definition.lines().count().saturating_sub(MOST_LINES);
    if left_out > 0 {
        lines.push(format!("# and {left_out} more lines"));
    }
    lines.join("\n")
}

/// Returns a task's goals as their author wrote them.
fn written_goals(bound: &Bound) -> Vec<Map<String, Value>> {
    let mut goals = Vec::new();
    for goal in bound.task["goals"].as_array().into_iter().flatten() {
        let mut fields = goal.as_object().cloned().unwrap_or_default();
        // Binding adds the check that an answer or a refusal stands for.
        if fields.contains_key("answer") || fields.contains_key("decline") {
            fields.retain(|key, _| key != "check");
        }
        goals.push(fields);
    }
    goals
}

/// Returns those of the task's `keys` that have a value.
fn parts_of(bound: &Bound, keys: &[&str]) -> Map<String, Value> {
    let mut parts = Map::new();
    for key in keys {
        let value = &bound.task[key];
        if ![json!(null), json!([]), json!({})].contains(value) {
            parts.insert((*key).to_owned(), value.clone());
        }
        // In a chain, each link has its own.
        for link in bound.task["links"].as_array().into_iter().flatten() {
            if ![json!(null), json!([]), json!({})].contains(&link[key]) {
                parts.insert(format!("{key} in {}", link["name"].as_str().unwrap_or_default()), link[key].clone());
            }
        }
    }
    parts
}

/// Returns the goals of a task of format 3, with what else may change, as an indented code block of Markdown.
pub(crate) fn goals_as_markdown(task: &Task) -> Option<String> {
    let bound = task.bound.as_ref()?;
    let mut goals = Vec::new();
    for (check, fields) in task.checks.iter().zip(written_goals(bound)) {
        let mut goal = Map::from_iter([("id".to_owned(), json!(check.id))]);
        goal.extend(fields);
        goals.push(goal);
    }
    let mut shown = parts_of(bound, &["file"]);
    shown.insert("goals".into(), json!(goals));
    shown.extend(parts_of(bound, &["may_change", "defaults", "context"]));
    // The README's section of results is found by a comment, which a goal's text must not imitate.
    let text = rea_yaml::write(&shown).replace("<!--", "<! --");
    Some(Vec::from_iter(text.lines().map(|line| format!("    {line}"))).join("\n"))
}

fn about_goals(task: &Task, bound: &Bound) -> About {
    let mut definitions = BTreeMap::new();
    let leave = parts_of(bound, &["may_change", "defaults"]);
    // The last check is the guard.
    for (check, mut fields) in task.checks.iter().zip(written_goals(bound).into_iter().chain([leave])) {
        fields.retain(|key, _| key != "says" && key != "id");
        if !fields.is_empty() {
            definitions.insert(check.id.clone(), shortened(&rea_yaml::write(&fields)));
        }
    }
    let unchecked = bound.sentences.iter().filter(|sentence| sentence.goals.is_empty());
    let goals = AboutGoals {
        file: bound.task["file"].as_str().map(str::to_owned),
        unchecked: unchecked.map(|sentence| sentence.text.clone()).collect(),
    };
    About { definitions, open: task.open.clone(), goals: Some(goals), ..About::default() }
}

/// Returns a task's checks or goals as YAML, and what keeps it from being ready, for the witness's report.
pub(crate) fn about(task: &Task) -> About {
    if let Some(bound) = &task.bound {
        return about_goals(task, bound);
    }
    let mut definitions = BTreeMap::new();
    for mut check in task.for_grading().checks {
        check.role = Some(check.role());
        check.description = None;
        let id = std::mem::take(&mut check.id);
        definitions.insert(id, shortened(&rea_yaml::write(&check)));
    }
    let mut questions = BTreeMap::new();
    for question in task.open_questions() {
        questions.insert(question.id.clone(), format!("{} The checks take it for {}.", question.text, question.guess));
    }
    About { definitions, questions, open: task.open.clone(), goals: None }
}
