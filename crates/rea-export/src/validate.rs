//! Refusing a task that would misjudge its own capture.

use rea_check::{Subject, Task, Verdict, grade};
use rea_core::{Error, ErrorKind, Limits};
use rea_evidence::{Capture, Checkpoint, Reply, Role, State};

/// A task that fails on the seed and passes on its end state.
pub(crate) struct Validated<'a> {
    pub(crate) task: &'a Task,
    /// The capture, with this task's own seed.
    pub(crate) capture: &'a Capture,
    /// The take that demonstrates the task.
    pub(crate) take: &'a Checkpoint,
    /// The home at the end of the demonstration.
    pub(crate) end: State,
    /// The task's verdicts on each checkpoint of the capture, starting with the seed.
    pub(crate) verdicts: Vec<(&'a Checkpoint, Vec<Verdict>)>,
}

impl Validated<'_> {
    /// The name under which the task was recorded. Its task file may give it another name.
    pub(crate) fn recorded_as(&self) -> &str {
        self.take.task.as_deref().unwrap_or_default()
    }

    /// The task's verdicts on its seed.
    pub(crate) fn on_seed(&self) -> &[Verdict] {
        &self.verdicts[0].1
    }

    /// Refuses a task whose verifier, which has only what is `packed`, judges a recorded take otherwise than rea does.
    pub(crate) fn check_packed(&self, packed: &Task, limits: &Limits) -> Result<(), Error> {
        if packed.bound.is_none() {
            return Ok(());
        }
        let packed = packed.for_grading();
        for (take, live) in self.verdicts.iter().filter(|(take, _)| !take.is_experiment()) {
            let subject = Subject::new(self.capture.state(&take.name)?, *limits);
            let shipped = grade(&packed, &subject.with_reply(reply_at(self.task, take)))?;
            if let Some((one, other)) = live.iter().zip(&shipped).find(|(one, other)| one.passed != other.passed) {
                let problem = format!("the verifier of {} would not judge `{}` as rea does", packed.name, take.name);
                return Err(Error::new(ErrorKind::Unsound, problem)
                    .detail(format!("in {}, rea finds: {}", one.id, one.found))
                    .detail(format!("the verifier finds: {}", other.found))
                    .hint("a bundle has only the hidden files that the app opened or a goal names; name that file"));
            }
        }
        Ok(())
    }

    /// Refuses checks that fail a right take, or pass a wrong or an idle one.
    fn check_other_takes(&self) -> Result<(), Error> {
        let mut misjudged = String::new();
        for (take, verdicts) in &self.verdicts {
            let is = |role| take.is_take(self.recorded_as(), role);
            match verdicts.iter().find(|verdict| !verdict.passed) {
                Some(Verdict { id, found, .. }) if is(Role::Right) => {
                    misjudged += &format!("\n  the right take `{}` fails the check `{id}`: found {found}", take.name);
                }
                // Nobody has called a replay with a mistake wrong, so review only lists one that goals pass.
                None if is(Role::Wrong) && take.is_experiment() && self.task.bound.is_some() => {}
                None if is(Role::Wrong) || is(Role::Idle) => {
                    misjudged += &format!("\n  the take `{}` should fail, and passes every check", take.name);
                }
                _ => {}
            }
        }
        if misjudged.is_empty() {
            return Ok(());
        }
        let problem = format!("the checks of {} would pay a wrong reward:{misjudged}", self.task.name);
        Err(Error::new(ErrorKind::Unsound, problem).cli_hint(format!(
            "mend them, and try each take with `rea check TASK {}@TAKE`; if a take is not what it was recorded as, \
             record the task again",
            self.capture.dir().display()
        )))
    }
}

/// Returns the reply to grade a checkpoint with. An attempt gets the right reply, so that only its actions are judged.
fn reply_at(task: &Task, checkpoint: &Checkpoint) -> Reply {
    if is_attempt(checkpoint) { task.right_reply() } else { Reply::None }
}

fn is_attempt(checkpoint: &Checkpoint) -> bool {
    matches!(checkpoint.role, Role::Right | Role::Wrong)
}

fn passes(verdicts: &[Verdict]) -> bool {
    verdicts.iter().all(|verdict| verdict.passed)
}

/// Returns a verdict as an indented line, to append to an error's message.
fn line(Verdict { id, expected, found, .. }: &Verdict) -> String {
    format!("\n  {id}: expected {expected}; found {found}")
}

/// Grades every checkpoint of `capture`, and refuses `task` if its checks misjudge the seed or one of its takes.
pub(crate) fn validate<'a>(capture: &'a Capture, task: &'a Task, limits: &Limits) -> Result<Validated<'a>, Error> {
    let name = &task.name;
    let mut verdicts = Vec::new();
    for checkpoint in capture.checkpoints() {
        let subject = Subject::new(capture.state(&checkpoint.name)?, *limits);
        verdicts.push((checkpoint, grade(task, &subject.with_reply(reply_at(task, checkpoint)))?));
    }
    verdicts.sort_by_key(|(checkpoint, _)| (checkpoint.role != Role::Seed, is_attempt(checkpoint)));
    let (_, on_seed) = &verdicts[0];
    if passes(on_seed) {
        let passed: String = on_seed.iter().map(line).collect();
        let advice = "an agent that does nothing would score 1; add a check on what the task changes";
        return Err(Error::new(
            ErrorKind::Unsound,
            format!("every check of {name} already passes on the seed:{passed}"),
        )
        .cli_hint(format!("{advice}, as `rea draft` does"))
        .mcp_hint(advice));
    }
    // A task file may have been renamed since the recording. So the demonstration is the take of the same name, or else
    // the first take of any task, and by preference one that passes.
    let right_takes = verdicts.iter().filter(|(take, _)| take.role == Role::Right);
    let best = right_takes.min_by_key(|(take, at_end)| (take.name != *name, take.name.contains('.'), !passes(at_end)));
    let Some((take, at_end)) = best else {
        return Err(
            Error::input("the capture has no take of any task").cli_hint("record one with `rea capture NAME --add`")
        );
    };
    if !passes(at_end) {
        let failed: String = at_end.iter().filter(|verdict| !verdict.passed).map(line).collect();
        let state = format!("{}@{}", capture.dir().display(), take.name);
        return Err(Error::new(ErrorKind::Unsound, format!("{name} fails on its own end state:{failed}"))
            .cli_hint(format!("mend these checks; `rea check TASK {state}` tries them"))
            .mcp_hint("mend these checks"));
    }
    let validated = Validated { task, capture, take, end: capture.state(&take.name)?, verdicts };
    validated.check_other_takes()?;
    Ok(validated)
}

/// Returns a warning for each checked file whose folder is in no state of the capture: with a mistyped path, a check
/// that something is absent would always pass. An unknown path that looks like a glob pattern is an error.
pub(crate) fn strange_paths(capture: &Capture, tasks: &[&Task]) -> Result<Vec<String>, Error> {
    let states = capture.checkpoints().map(|checkpoint| capture.state(&checkpoint.name));
    let states = states.collect::<Result<Vec<_>, _>>()?;
    let is_known = |path: &str| states.iter().any(|state| state.entries().contains_key(path));
    let mut warnings = Vec::new();
    for task in tasks {
        for path in task.paths_like_patterns() {
            if !is_known(path) {
                let problem =
                    format!("a check reads `{path}`, which no state of the capture has, and rea expands no pattern");
                return Err(Error::input(problem)
                    .hint("give each file a check; if the file really has that name, add `literal: true`"));
            }
        }
        for file in task.files() {
            if let Some((folder, _)) = file.rsplit_once('/')
                && !is_known(folder)
            {
                let name = &task.name;
                warnings.push(format!(
                    "A check of {name} reads {file}, but no state of the capture has the folder {folder}."
                ));
            }
        }
    }
    Ok(warnings)
}
