//! All that a reviewer is shown of a task of format 3.

use rea_check::{CheckRole, Sentence};
use rea_draft::{Difference, Finding, Trial};
use rea_evidence::World;
use serde::Serialize;
use serde_json::{Map, Value};

use super::Asked;
use crate::standing::DraftStatus;

/// The most changes, and the most findings of one group, that the plain form of a sheet lists.
const MOST_CHANGES: usize = 60;
const MOST_FINDINGS: usize = 20;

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
    /// The computer's date and time zone, where they are set.
    #[serde(flatten)]
    pub calendar: World,
    /// Each sentence of the prompt, and what answers for it.
    pub sentences: Vec<Sentence>,
    /// The file that goals are about, unless they name another.
    pub file: Option<String>,
    /// The task's goals.
    pub goals: Vec<ShownGoal>,
    /// What else may change.
    pub may_change: Vec<Value>,
    /// The values of settings that are not set.
    pub defaults: Map<String, Value>,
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
    /// The goal as it is shown under `sentence`: its id and what it quotes, and then what it demands.
    fn lines(&self, sentence: &str) -> Vec<String> {
        let mut demand = self.written.as_object().cloned().unwrap_or_default();
        let python = demand.shift_remove("python");
        demand.retain(|key, _| !["id", "says", "accepted"].contains(&key.as_str()));
        let says = match &self.written["says"] {
            Value::String(says) => says.clone(),
            several => rea_yaml::write_on_one_line(several),
        };
        let quote = if says == sentence { String::new() } else { format!(", for `{says}`") };
        let note = if self.role == CheckRole::Guard { " (it holds at the start, so it earns nothing)" } else { "" };
        let mut lines = vec![format!("    goal {}{quote}{note}", self.id)];
        if !demand.is_empty() {
            lines.push(format!("      {}", rea_yaml::write_on_one_line(&demand)));
        }
        if let Some(Value::String(source)) = python {
            lines.push("      in Python, which ships only with --allow-python:".into());
            lines.extend(source.lines().map(|line| format!("        {line}")));
        }
        lines
    }
}

impl Sheet {
    /// What a reviewer is asked before signing.
    pub const FAIRNESS: &str = "Can the prompt be graded fairly? Sign only if it gives all that the goals demand, and \
        depends neither on taste nor on the day, unless the computer is set to one.";

    /// Each sentence of the prompt with its goals, and then what else may change.
    pub fn goal_lines(&self) -> Vec<String> {
        let about = self.file.as_ref().map(|file| format!(" (in {file}, unless they name another file)"));
        let mut lines = vec![format!("The prompt, and the goals that answer for it{}:", about.unwrap_or_default())];
        let mut shown = Vec::new();
        for Sentence { text, goals, is_context } in &self.sentences {
            lines.push(format!("  {text}"));
            for goal in self.goals.iter().filter(|goal| goals.contains(&goal.id)) {
                if shown.contains(&&goal.id) {
                    lines.push(format!("    goal {}, as above", goal.id));
                } else {
                    lines.extend(goal.lines(text));
                    shown.push(&goal.id);
                }
            }
            if goals.is_empty() {
                let note = if *is_context { "context: no goal quotes it" } else { "NO GOAL answers for it" };
                lines.push(format!("    {note}"));
            }
        }
        for goal in self.goals.iter().filter(|goal| !shown.contains(&&goal.id)) {
            lines.push("  From a file that the prompt points to:".into());
            lines.extend(goal.lines(""));
        }
        if !self.may_change.is_empty() {
            lines.push("May change too:".into());
            lines.extend(self.may_change.iter().map(|entry| format!("  {}", rea_yaml::write_on_one_line(entry))));
        }
        if !self.defaults.is_empty() {
            lines.push(format!("Settings that are not set count as {}", rea_yaml::write_on_one_line(&self.defaults)));
        }
        lines.push("All else must be as in the seed.".into());
        if let Some(day) = self.calendar.today {
            let day = day.in_words();
            lines.push(format!("The computer is set to {day}, and agents are told so. The prompt may count from it."));
        }
        if let Some(zone) = &self.calendar.timezone {
            lines.push(format!("The computer's time zone is {zone}, and `day` reads stored times in it."));
        }
        lines
    }

    /// Which takes and examples pass, and which fail.
    fn trial_lines(&self) -> Vec<String> {
        let mut lines = vec!["The takes and examples:".to_owned()];
        for (heading, passes) in [("pass", true), ("fail", false)] {
            let mut names = Vec::new();
            for trial in self.trials.iter().filter(|trial| trial.failed.is_empty() == passes) {
                names.push(format!("{}{}", trial.state, if trial.agrees() { "" } else { " (WRONGLY)" }));
            }
            if !names.is_empty() {
                lines.push(format!("  {heading}: {}", names.join(", ")));
            }
        }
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
        let mut lines = [self.change_lines(), self.goal_lines(), self.trial_lines(), self.audit_lines()].concat();
        if !self.questions.is_empty() {
            lines.push("Questions. Each answer lists all the options that hold; the guesses are ticked:".into());
            lines.extend(self.questions.iter().flat_map(Asked::lines).map(|line| format!("  {line}")));
        } else if self.status == DraftStatus::Open {
            lines.push(Self::FAIRNESS.into());
        }
        lines.push(if self.open.is_empty() { "It is ready.".into() } else { "It is open:".into() });
        lines.extend(self.open.iter().map(|reason| format!("  {reason}")));
        lines
    }
}
