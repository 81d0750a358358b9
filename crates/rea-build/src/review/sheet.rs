//! All that a reviewer is shown of a task of format 3.

use rea_check::{CheckRole, Sentence};
use rea_draft::{Difference, Finding, Trial};
use serde::Serialize;
use serde_json::Value;

use super::Asked;
use crate::standing::DraftStatus;

/// The most changes, and the most findings of one group, that the plain form of a sheet lists.
const MOST_CHANGES: usize = 60;
const MOST_FINDINGS: usize = 8;

/// What each group of the audit does, in the order in which the groups are shown.
const GROUPS: [(&str, &str); 6] = [
    ("undone", "With one change of the demonstration undone"),
    ("slip", "With a slip in one change"),
    ("junk", "With junk in something new"),
    ("damage", "With damage elsewhere"),
    ("replay", "Replays with a mistake in the steps"),
    ("harmless", "Harmless variants"),
];

/// A task beside its prompt and its takes.
#[derive(Debug, Clone, Serialize)]
pub struct Sheet {
    /// Whether the task may ship.
    pub status: DraftStatus,
    /// What keeps the task open, if anything does.
    pub open: Vec<String>,
    /// Each sentence of the prompt, and what answers for it.
    pub sentences: Vec<Sentence>,
    /// The task's goals.
    pub goals: Vec<ShownGoal>,
    /// What else may change.
    pub may_change: Vec<Value>,
    /// What the demonstration changed, without the app's churn.
    pub changes: Vec<Difference>,
    /// How the takes and the examples are judged.
    pub trials: Vec<Trial>,
    /// How the audit's states are judged.
    pub audit: Vec<Finding>,
    /// The questions that wait for an answer.
    pub questions: Vec<Asked>,
}

/// A goal on a sheet.
#[derive(Debug, Clone, Serialize)]
pub struct ShownGoal {
    /// The goal's id.
    pub id: String,
    /// `guard` for a goal that holds at the start, and so earns nothing.
    pub role: CheckRole,
    /// The goal as it is written.
    pub written: Value,
}

impl ShownGoal {
    /// What the goal demands, on one line.
    pub fn demand(&self) -> String {
        let mut fields = self.written.as_object().cloned().unwrap_or_default();
        fields.retain(|key, _| !["id", "says", "accepted"].contains(&key.as_str()));
        rea_yaml::write_on_one_line(&fields)
    }
}

impl Sheet {
    /// Each sentence of the prompt with its goals, and then what else may change.
    pub fn goal_lines(&self) -> Vec<String> {
        let mut lines = vec!["The prompt, and the goals that answer for it:".to_owned()];
        let line = |goal: &ShownGoal| {
            let note = if goal.role == CheckRole::Guard { " (so at the start: it earns nothing)" } else { "" };
            format!("    {}{note}: {}", goal.id, goal.demand())
        };
        for Sentence { text, goals, is_context } in &self.sentences {
            lines.push(format!("  {text}"));
            lines.extend(self.goals.iter().filter(|goal| goals.contains(&goal.id)).map(line));
            if goals.is_empty() {
                lines.push(
                    if *is_context { "    context: nothing checks it" } else { "    NO GOAL answers for it" }.into(),
                );
            }
        }
        let is_in_prompt = |goal: &&ShownGoal| self.sentences.iter().any(|it| it.goals.contains(&goal.id));
        for goal in self.goals.iter().filter(|goal| !is_in_prompt(goal)) {
            lines.extend([format!("  From a file that the prompt points to: {}", goal.written["says"]), line(goal)]);
        }
        if !self.may_change.is_empty() {
            lines.push("May change too:".into());
            lines.extend(self.may_change.iter().map(|entry| format!("  {}", rea_yaml::write_on_one_line(entry))));
        }
        lines.push("All else must be as in the seed.".into());
        lines
    }

    /// What the demonstration changed.
    pub fn change_lines(&self) -> Vec<String> {
        let mut lines = vec!["What the demonstration changed:".to_owned()];
        lines.extend(self.changes.iter().take(MOST_CHANGES).map(|it| format!("  {}: {}", it.file, it.what)));
        if self.changes.len() > MOST_CHANGES {
            lines.push(format!("  and {} more", self.changes.len() - MOST_CHANGES));
        }
        lines
    }

    /// The audit by group, with the states that are judged against expectation, for the reviewer to confirm.
    pub fn audit_lines(&self) -> Vec<String> {
        let mut lines = vec![
            "The audit made up these states. Confirm that those listed are judged as the prompt means:".to_owned(),
        ];
        for (group, heading) in GROUPS {
            let trials = Vec::from_iter(self.audit.iter().filter(|it| it.group == group).map(|it| &it.trial));
            let Some(first) = trials.first() else { continue };
            let (usual, odd) = if first.is_right { ("pass", "fails") } else { ("fail", "passes") };
            let surprising = Vec::from_iter(trials.iter().filter(|trial| !trial.agrees()));
            lines.push(format!("  {heading}: {} of {} {usual}", trials.len() - surprising.len(), trials.len()));
            lines.extend(surprising.iter().take(MOST_FINDINGS).map(|trial| format!("    {odd}: {}", trial.state)));
            if surprising.len() > MOST_FINDINGS {
                lines.push(format!("    and {} more", surprising.len() - MOST_FINDINGS));
            }
        }
        lines
    }

    /// The whole sheet as plain lines.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = [self.change_lines(), self.goal_lines(), self.audit_lines()].concat();
        if !self.questions.is_empty() {
            lines.push("Questions, with the guesses ticked:".into());
            lines.extend(self.questions.iter().flat_map(Asked::lines).map(|line| format!("  {line}")));
        }
        lines.push(if self.open.is_empty() { "It is ready.".into() } else { "It is open:".into() });
        lines.extend(self.open.iter().map(|reason| format!("  {reason}")));
        lines
    }
}
