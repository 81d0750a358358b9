//! Putting a task's checks and open questions into words for a witness's report.

use std::collections::BTreeMap;

use rea_bundle::About;
use rea_check::Task;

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

/// Returns a task's checks as YAML, and its unanswered questions, for the witness's report.
pub(crate) fn about(task: &Task) -> About {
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
    About { definitions, questions }
}
