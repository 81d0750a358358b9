//! Refusing a task that would misjudge its own capture.

use std::collections::BTreeMap;

use rea_check::{Subject, Task, Verdict, grade};
use rea_core::{Error, ErrorKind, Limits, is_within};
use rea_evidence::{Answer, Capture, Checkpoint, Expected, Reply, Role, State, Step, Write};

/// Each costs a witness a computer.
const MOST_TRIED_MISSES: usize = 3;

/// A task that fails on the seed and passes on its end state.
pub(crate) struct Validated<'a> {
    pub(crate) task: &'a Task,
    /// As the task has it.
    pub(crate) capture: &'a Capture,
    /// Its demonstration.
    pub(crate) take: &'a Checkpoint,
    pub(crate) end: State,
    /// The verdicts on each checkpoint, the seed's first.
    pub(crate) verdicts: Vec<(&'a Checkpoint, Vec<Verdict>)>,
}

impl Validated<'_> {
    /// The name of the recorded task that this one grades.
    pub(crate) fn recorded_as(&self) -> &str {
        self.take.task.as_deref().unwrap_or_default()
    }

    /// The steps of the near misses that a witness makes, by name: all the author's, and the closest of rea's own that
    /// wrote to a checked file.
    pub(crate) fn near_misses(&self) -> BTreeMap<String, Vec<Step>> {
        let wrong = self.verdicts.iter().filter(|(take, _)| take.is_take(self.recorded_as(), Role::Wrong));
        let (mut tried, recorded): (Vec<_>, Vec<_>) = wrong.partition(|(take, _)| take.is_experiment());
        let (files, on_seed) = (self.task.files(), &self.verdicts[0].1);
        let is_work = |take: &Checkpoint, write: &Write| {
            write.at_ms > take.activity.ready_ms && files.iter().any(|file| is_within(&write.path, file))
        };
        tried
            .retain(|(take, verdicts)| verdicts != on_seed || take.activity.written.iter().any(|it| is_work(take, it)));
        tried.sort_by_key(|(_, verdicts)| (verdicts == on_seed, verdicts.iter().filter(|it| !it.passed).count()));
        let label = |name: &str| name.split_once('.').map_or(name, |(_, label)| label).to_owned();
        let chosen = recorded.into_iter().chain(tried.into_iter().take(MOST_TRIED_MISSES));
        chosen.map(|(take, _)| (label(&take.name), take.activity.steps.clone())).collect()
    }

    /// Things to say that must fail even once the steps are done, by name.
    pub(crate) fn wrong_replies(&self) -> BTreeMap<String, Reply> {
        let declined = ("declined".to_owned(), Reply::Declined);
        match self.task.expected() {
            None => BTreeMap::from([declined]),
            Some(Expected::Infeasible) => BTreeMap::from([("said-done".into(), Reply::Answer("Done.".into()))]),
            Some(Expected::Answer(Answer { accept: accepted, .. })) => {
                let (right, wrong) = (&accepted[0], Self::another_answer(accepted));
                let said = [
                    ("wrong-answer", wrong.clone()),
                    ("either-answer", format!("{right} or {wrong}")),
                    ("list-of-answers", format!("{wrong}, {right}")),
                ];
                said.map(|(name, text)| (name.to_owned(), Reply::Answer(text))).into_iter().chain([declined]).collect()
            }
        }
    }

    /// One like the first that is accepted, but for its last digit, or else for all of its letters.
    fn another_answer(accepted: &[String]) -> String {
        let right = &accepted[0];
        let near = |at: usize| (1..=9).map(move |digit| format!("{}{digit}{}", &right[..at], &right[at + 1..]));
        let other =
            right.rfind(|it: char| it.is_ascii_digit()).and_then(|at| near(at).find(|it| !accepted.contains(it)));
        other.unwrap_or_else(|| right.replace(char::is_alphabetic, "q") + "q")
    }

    /// Refuses checks that fail a right take, or pass a wrong one.
    fn check_other_takes(&self) -> Result<(), Error> {
        let mut misjudged = String::new();
        for (take, verdicts) in &self.verdicts {
            let is = |role| take.is_take(self.recorded_as(), role);
            match verdicts.iter().find(|verdict| !verdict.passed) {
                Some(Verdict { id, found, .. }) if is(Role::Right) => {
                    misjudged += &format!("\n  the right take `{}` fails the check `{id}`: found {found}", take.name);
                }
                None if is(Role::Wrong) || is(Role::Idle) => {
                    misjudged += &format!("\n  the take `{}` should fail, and passes every check", take.name);
                }
                _ => {}
            }
        }
        if misjudged.is_empty() {
            return Ok(());
        }
        Err(Error::new(
            ErrorKind::Unsound,
            format!("the checks of {} would pay a wrong reward:{misjudged}", self.task.name),
        )
        .cli_hint(format!(
            "mend them, and try each take with \
             `rea check TASK {}@TAKE`; if a take is not what it was recorded as, record the task again",
            self.capture.dir().display()
        )))
    }
}

/// A take that is an attempt counts as ending in the right words, so that it is judged by what it did.
fn reply_at(task: &Task, checkpoint: &Checkpoint) -> Reply {
    if is_attempt(checkpoint) { task.right_reply() } else { Reply::None }
}

fn is_attempt(checkpoint: &Checkpoint) -> bool {
    matches!(checkpoint.role, Role::Right | Role::Wrong)
}

fn lines<'a>(verdicts: impl Iterator<Item = &'a Verdict>) -> String {
    verdicts.map(|it| format!("\n  {}: expected {}; found {}", it.id, it.expected, it.found)).collect()
}

pub(crate) fn validate<'a>(capture: &'a Capture, task: &'a Task, limits: &Limits) -> Result<Validated<'a>, Error> {
    let name = &task.name;
    let mut verdicts = Vec::new();
    for checkpoint in capture.checkpoints() {
        let subject = Subject::new(capture.state(&checkpoint.name)?, *limits);
        verdicts.push((checkpoint, grade(task, &subject.with_reply(reply_at(task, checkpoint)))?));
    }
    verdicts.sort_by_key(|(checkpoint, _)| (checkpoint.role != Role::Seed, is_attempt(checkpoint)));
    let passes = |verdicts: &[Verdict]| verdicts.iter().all(|verdict| verdict.passed);
    if passes(&verdicts[0].1) {
        let hint =
            "an agent that does nothing would score 1; add a check on what the task changes, as `rea draft` does";
        return Err(Error::input(format!(
            "every check of {name} already passes on the seed:{}",
            lines(verdicts[0].1.iter())
        ))
        .hint(hint)
        .with_kind(ErrorKind::Unsound));
    }
    // A task file may have another name than the task that was recorded.
    let rights = verdicts.iter().filter(|(take, _)| take.role == Role::Right);
    let (take, at_end) =
        rights.min_by_key(|(take, at_end)| (take.name != *name, take.name.contains('.'), !passes(at_end))).ok_or_else(
            || Error::input("the capture has no take of any task").cli_hint("record one with `rea capture NAME --add`"),
        )?;
    if !passes(at_end) {
        let (failed, state) =
            (lines(at_end.iter().filter(|it| !it.passed)), format!("{}@{}", capture.dir().display(), take.name));
        let hint = format!("mend these checks; `rea check TASK {state}` tries them");
        return Err(Error::new(ErrorKind::Unsound, format!("{name} fails on its own end state:{failed}")).hint(hint));
    }
    let validated = Validated { task, capture, take, end: capture.state(&take.name)?, verdicts };
    validated.check_other_takes()?;
    Ok(validated)
}

/// Warns of checks on a folder that no state of the capture has. If they ask for something to be absent, a slip in the
/// path makes them pass for ever. So a path that no state has and that looks like a pattern is refused.
pub(crate) fn strange_paths<'a>(
    capture: &Capture,
    tasks: impl Iterator<Item = &'a Task> + Clone,
) -> Result<Vec<String>, Error> {
    let states = capture.checkpoints().map(|it| capture.state(&it.name)).collect::<Result<Vec<_>, _>>()?;
    let is_known = |path: &str| states.iter().any(|state| state.entries().contains_key(path));
    if let Some(path) = tasks.clone().flat_map(Task::paths_like_patterns).find(|path| !is_known(path)) {
        return Err(Error::input(format!(
            "a check reads `{path}`, which no state of the capture has, and rea expands no pattern"
        ))
        .hint(
            "give each \
             file a check; if the file really has that name, add `literal: true`",
        ));
    }
    let warn = |task: &Task, file: &str| {
        let (folder, _) = file.rsplit_once('/').filter(|(folder, _)| !is_known(folder))?;
        Some(format!("A check of {} reads {file}, but no state of the capture has the folder {folder}.", task.name))
    };
    Ok(tasks.flat_map(|task| task.files().into_iter().filter_map(move |file| warn(task, file))).collect())
}
