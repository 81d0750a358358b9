//! Putting a task's checks and open questions into words for a witness's report.

use rea_bundle::About;
use rea_check::Task;

/// A definition is cut to so many lines of so many letters. The bundle's verifier has all of it.
const MOST_LINES: usize = 60;
const MOST_LETTERS: usize = 200;

fn cut(text: &str) -> String {
    let line = |line: &str| {
        line.char_indices().nth(MOST_LETTERS).map_or(line.to_owned(), |(end, _)| format!("{}…", &line[..end]))
    };
    let more = text.lines().count().checked_sub(MOST_LINES).filter(|count| *count > 0);
    Vec::from_iter(text.lines().take(MOST_LINES).map(line).chain(more.map(|count| format!("# and {count} more lines"))))
        .join("\n")
}

pub(crate) fn about(task: &Task) -> About {
    let definitions = task.for_grading().checks.into_iter().map(|mut check| {
        (check.role, check.description) = (Some(check.role()), None);
        (std::mem::take(&mut check.id), cut(&rea_yaml::write(&check)))
    });
    let questions =
        task.open_questions().map(|it| (it.id.clone(), format!("{} The checks take it for {}.", it.text, it.guess)));
    About { definitions: definitions.collect(), questions: questions.collect() }
}
