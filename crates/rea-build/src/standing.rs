//! Whether a task is ready to ship, and if not, why.

use std::path::Path;

use rea_check::{GoalFile, Task, Undone, Verdict, grade};
use rea_core::{Error, ErrorKind, folder_of};
use rea_draft::Trial;
use rea_episodes::{Episode, Kept};
use rea_evidence::Reply;
use serde::Serialize;
use serde_json::Value;

use crate::evidence::{open_take, subject_of};
use crate::grounds::Grounds;

/// Whether a task may ship.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum DraftStatus {
    /// A reviewer has signed it, and nothing is left open.
    Ready,
    /// It still rests on guesses, or misjudges a state.
    Open,
}

/// How a task judges its takes and examples, and what keeps it open.
#[derive(Debug, Clone, Default)]
pub struct Standing {
    /// The takes, and then the examples.
    pub trials: Vec<Trial>,
    /// What must be mended before the task can be signed.
    pub problems: Vec<String>,
    /// Whether a reviewer has signed the task.
    pub is_signed: bool,
}

impl Standing {
    /// The standing of the task of format 3 in `file`. `task` is `goals` bound to `grounds`.
    pub(crate) fn of(file: &Path, goals: &GoalFile, task: &Task, grounds: &Grounds) -> Result<Self, Error> {
        let mut trials = Vec::new();
        for (take, is_right) in grounds.evidence.takes() {
            let is_attempt = is_right || grounds.evidence.wrong.iter().any(|wrong| wrong.name == take.name);
            let reply = if is_attempt { task.right_reply() } else { Reply::None };
            trials.push(Trial::of(task, &take.name, &take.state.with_reply(reply), is_right)?);
        }
        for (dir, is_right) in &grounds.episodes {
            let verdicts = grade_episode(goals, task, grounds, dir, None)?;
            trials.push(Trial::of_verdicts(&dir.display().to_string(), verdicts, *is_right));
        }
        let mut problems =
            Vec::from_iter(goals.unfair.iter().map(|why| format!("its prompt cannot be graded fairly: {why}")));
        for at in 0..goals.examples.len() {
            match try_example(file, goals, task, grounds, at) {
                // The task must still open, so that the example can be taken out.
                Err(error) if error.is(ErrorKind::NotFound) => problems.push(format!(
                    "example {} is of an instance that the template no longer has; take it out, or vary as before",
                    at + 1
                )),
                trial => trials.push(trial?),
            }
        }
        problems.extend(goals.questions.iter().map(|question| format!("the question `{}` has no answer", question.id)));
        for sentence in task.bound.iter().flat_map(|bound| &bound.sentences) {
            if sentence.goals.is_empty() && !sentence.is_context {
                problems.push(format!("neither a goal nor `context` quotes any of: {}", sentence.text));
            }
        }
        problems.extend(trials.iter().filter(|trial| !trial.agrees()).map(misjudged));
        if goals.is_chain() {
            problems.extend(problems_of_chain(file, goals, task, grounds)?);
        }
        Ok(Self { trials, problems, is_signed: goals.signed })
    }

    /// The standing of a task of format 1 or 2, which counts as signed once all its checks have been reviewed.
    pub(crate) fn of_checks(task: &Task, trials: Vec<Trial>) -> Self {
        let mut problems =
            Vec::from_iter(task.open_questions().map(|it| format!("the question `{}` has no answer", it.id)));
        problems.extend(trials.iter().filter(|trial| !trial.agrees()).map(misjudged));
        Self { trials, problems, is_signed: !task.checks.iter().any(rea_check::Check::is_unreviewed) }
    }

    /// All that keeps the task open.
    pub fn reasons(&self) -> Vec<String> {
        let mut reasons = self.problems.clone();
        if !self.is_signed {
            reasons.push("no reviewer has signed it".into());
        }
        reasons
    }

    /// Whether the task may ship.
    pub fn status(&self) -> DraftStatus {
        if self.is_signed && self.problems.is_empty() { DraftStatus::Ready } else { DraftStatus::Open }
    }
}

/// The id of the question which stands: a goal, or the link that undoes it.
pub(crate) fn undoing_id(undone: &Undone) -> String {
    format!("undone-{}", undone.goal)
}

/// The goals of a chain that a later link undoes, and of which nobody has said that they give way.
pub(crate) fn unsettled(goals: &GoalFile, task: &Task) -> Vec<Undone> {
    let mut open = Vec::<Undone>::new();
    for undone in task.bound.iter().flat_map(|bound| &bound.undone) {
        if !goals.undone.contains(&undone.goal) && open.iter().all(|known| known.goal != undone.goal) {
            open.push(undone.clone());
        }
    }
    open
}

/// What keeps a chain open, beside what can keep any task open.
fn problems_of_chain(file: &Path, goals: &GoalFile, task: &Task, grounds: &Grounds) -> Result<Vec<String>, Error> {
    let mut problems = Vec::new();
    for ((name, link), own) in goals.of.iter().zip(&goals.links).zip(grounds.of_links(goals)?) {
        let standing = Standing::of(file, link, &own.bind(link)?, &own)?;
        if let Some(reason) = standing.reasons().first() {
            problems.push(format!("its link {name} is open: {reason}"));
        }
    }
    for undone in unsettled(goals, task) {
        let (id, Undone { goal, by, .. }) = (undoing_id(&undone), &undone);
        problems.push(format!("the link {by} undoes the goal {goal}, and the question `{id}` has no answer"));
    }
    let found = Vec::from_iter(task.bound.iter().flat_map(|bound| &bound.undone).map(|undone| &undone.goal));
    for id in goals.undone.iter().filter(|id| !found.contains(id)) {
        problems.push(format!("`undone` lists {id}, which is no goal that a later link undoes"));
    }
    Ok(problems)
}

fn misjudged(trial: &Trial) -> String {
    if !trial.is_right {
        return format!("{} should fail, and passes", trial.state);
    }
    let failures = trial.failed.iter().zip(&trial.found).map(|(id, found)| format!("`{id}`: {found}"));
    format!("{} should pass, and fails {}", trial.state, Vec::from_iter(failures).join("; "))
}

/// Grades the kept episode in `dir`, with its own reply unless another is given.
fn grade_episode(
    goals: &GoalFile,
    task: &Task,
    grounds: &Grounds,
    dir: &Path,
    reply: Option<Reply>,
) -> Result<Vec<Verdict>, Error> {
    let kept = Kept::open(dir)?;
    let task = grounds.task_for(goals, task, &kept)?;
    let subject = subject_of(&kept, task.takes().map(|takes| takes.seed()), grounds.evidence.seed.state.limits())?;
    grade(&task, &subject.with_reply(reply.unwrap_or_else(|| kept.reply().clone())))
}

/// Grades one of a task's examples, whose form binding has checked.
fn try_example(file: &Path, goals: &GoalFile, task: &Task, grounds: &Grounds, at: usize) -> Result<Trial, Error> {
    let example = &goals.examples[at];
    let given = match &example["answer"] {
        Value::Null => None,
        Value::String(text) => Some(Reply::Answer(text.clone())),
        other => Some(Reply::Answer(other.to_string())),
    };
    let reply = given.clone().unwrap_or_else(|| task.right_reply());
    let done = &grounds.evidence.done.state;
    let name = format!("example {}", at + 1);
    let in_example = |error: Error| error.prefixed(format!("in {name}, ")).in_file(file);
    let verdicts = match example["state"].as_str().map(|state| folder_of(file).join(state)) {
        Some(dir) if Episode::is_at(&dir) => grade_episode(goals, task, grounds, &dir, given).map_err(in_example)?,
        Some(state) => grade(task, &open_take(&state, done.limits()).map_err(in_example)?.state.with_reply(reply))?,
        None => task.grade_goals(&done.with_reply(reply), Some(at))?,
    };
    Ok(Trial::of_verdicts(&name, verdicts, example["expect"] == "pass"))
}
