//! What a witness's report says of a task's checks, beyond their verdicts.

use std::collections::BTreeMap;

use rea_check::Task;
use rea_view::yaml;
use serde::{Deserialize, Serialize};

/// A definition is cut to so many lines of so many letters. The bundle's verifier has all of it.
const MOST_LINES: usize = 60;
const MOST_LETTERS: usize = 200;

/// A task's checks as they are written, and its open questions.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct About {
    /// Each check as YAML, by its id.
    pub definitions: BTreeMap<String, String>,
    /// The questions that have no answer, each with its guess, by their id.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub questions: BTreeMap<String, String>,
}

fn cut(text: &str) -> String {
    let line = |line: &str| {
        line.char_indices().nth(MOST_LETTERS).map_or(line.to_owned(), |(end, _)| format!("{}…", &line[..end]))
    };
    let more = text.lines().count().checked_sub(MOST_LINES).filter(|count| *count > 0);
    Vec::from_iter(text.lines().take(MOST_LINES).map(line).chain(more.map(|count| format!("# and {count} more lines"))))
        .join("\n")
}

impl About {
    pub(crate) fn of(task: &Task) -> Self {
        let definitions = task.for_grading().checks.into_iter().map(|mut check| {
            (check.role, check.description) = (Some(check.role()), None);
            (std::mem::take(&mut check.id), cut(&yaml::write(&check)))
        });
        let questions = task
            .open_questions()
            .map(|it| (it.id.clone(), format!("{} The checks take it for {}.", it.text, it.guess)));
        Self { definitions: definitions.collect(), questions: questions.collect() }
    }

    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}
