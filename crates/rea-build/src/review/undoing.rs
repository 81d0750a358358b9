//! The questions of a chain: where a later link undoes an earlier goal, which of the two stands.

use std::collections::BTreeMap;

use rea_check::{GoalFile, Task};
use rea_core::Error;

use super::asked::{Asked, AskedOption};
use crate::standing::{undoing_id, unsettled};

/// The questions about undone goals that have no answer yet.
pub(super) fn undoing_questions(goals: &GoalFile, task: &Task) -> Vec<Asked> {
    let mut questions = Vec::new();
    for undone in unsettled(goals, task) {
        let (goal, by) = (&undone.goal, &undone.by);
        let say = format!("The later stands: {goal} gives way where {by} has undone it, and holds in all else.");
        questions.push(Asked {
            id: undoing_id(&undone),
            text: format!("The link {by} undoes the goal {goal} ({}). Which stands?", undone.found),
            choices: vec!["later".into(), "earlier".into()],
            guess: "later".into(),
            options: vec![AskedOption { number: 1, say, guess: true }],
        });
    }
    questions
}

/// Moves a chain's `answers` into its `goals`.
pub(super) fn answer_undoing(
    task: &Task,
    goals: &mut GoalFile,
    answers: &mut BTreeMap<String, String>,
) -> Result<(), Error> {
    let open = unsettled(goals, task);
    for (id, choice) in std::mem::take(answers) {
        let Some(undone) = open.iter().find(|undone| undoing_id(undone) == id) else {
            let ids = Vec::from_iter(open.iter().map(undoing_id));
            let hint = rea_core::did_you_mean(&id, ids.iter().map(String::as_str));
            return Err(Error::input(format!("the chain has no question `{id}`"))
                .hint(hint.unwrap_or("a link's questions are answered in that link's own task".into())));
        };
        let (goal, by) = (&undone.goal, &undone.by);
        match choice.trim().to_lowercase().as_str() {
            "later" | "yes" | "y" | "all" | "1" | "guess" => goals.undone.push(goal.clone()),
            "earlier" | "no" | "n" | "none" => {
                let problem = format!("if {goal} stands, nobody can do {by} too and earn the whole reward");
                return Err(Error::input(problem)
                    .hint(format!("end the chain before {by}, or record {by} again so that it leaves that alone")));
            }
            _ => return Err(Error::input(format!("`{choice}` does not answer `{id}`")).hint("say later or earlier")),
        }
    }
    Ok(())
}
