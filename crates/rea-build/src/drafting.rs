//! Drafting into task files, from a capture or from loose states.

use std::path::{Path, PathBuf};
use std::time::Duration;

use rea_capture::mistakes;
use rea_check::{Check, Subject, Task};
use rea_computer::System;
use rea_core::{Error, ErrorKind, IoContext, Limits, Lock, Progress, Purpose, check_writable, folder_of};
use rea_draft::{DraftStatus, Evidence, Line, NamedState, Trial, draft, merge, status};
use rea_evidence::{Capture, Checkpoint, Expected, Role, State, TaskRecord};
use serde::Serialize;

use crate::experiments;

/// Far longer than the experiments on one capture take.
const LONGEST_DRAFT: Duration = Duration::from_secs(6 * 3600);

/// A task file that was written.
#[derive(Debug, Serialize)]
pub struct Drafted {
    /// Where it is.
    pub file: PathBuf,
    /// What it holds.
    pub task: Task,
    /// How many of its checks are a person's own, and were kept.
    pub kept: usize,
    /// What may be unfair, and what is not checked.
    pub warnings: Vec<String>,
    /// How its checks judge the given states, and how the draft judged made-up ones.
    pub trials: Vec<Trial>,
    /// The packages that experiments showed the app to need, though it does not depend on them.
    pub needed_packages: Vec<String>,
    /// Whether it can be trusted as it is.
    pub status: DraftStatus,
    /// What waits for the author's answer.
    pub questions: Vec<Asked>,
    /// What became of each change.
    pub ledger: Vec<Line>,
}

/// A question as it is put to the author.
#[derive(Debug, Clone, Serialize)]
#[allow(missing_docs)]
pub struct Asked {
    pub id: String,
    pub text: String,
    pub choices: Vec<String>,
    /// The choice that the checks follow until it is answered.
    pub guess: String,
}

impl Asked {
    /// The questions of a task that have no answer yet.
    pub fn in_task(task: &Task) -> Vec<Self> {
        let own = task.open_questions().cloned();
        own.map(|it| Self { id: it.id, text: it.text, choices: it.choices, guess: it.guess }).collect()
    }
}

impl Drafted {
    /// Whether every given state is judged as it should be.
    pub fn agrees(&self) -> bool {
        self.trials.iter().all(|trial| trial.made_up || trial.agrees())
    }
}

/// Opens a state as the command line names it.
pub fn open_take(named: &Path, limits: &Limits) -> Result<NamedState, Error> {
    Ok(NamedState { name: named.display().to_string(), state: Subject::new(State::open(named, limits)?, *limits) })
}

/// The task in `file`, if there is one. One that cannot be read stops the work, so that it is not overwritten.
fn earlier(file: &Path) -> Result<Option<Task>, Error> {
    let is_there = file.metadata().is_ok_and(|it| it.len() > 0);
    is_there.then(|| Task::load(file)).transpose()
}

/// Has a draft go by the answers in an earlier task, and by its views if a person's checks are written in those.
pub(crate) fn follow(evidence: &mut Evidence, earlier: &Task) {
    evidence.answers = earlier.answers.clone();
    // Where the checks do not tell, the draft has the newest format, and its trials show any that they misjudge.
    let states = [&evidence.done, &evidence.seed].map(|take| take.state.through(earlier.lens()));
    let earlier = &earlier.with_format_for(&states).unwrap_or_else(|_| earlier.in_newest_format());
    if earlier.lens().version > 1 {
        evidence.lens.readers.extend(
            earlier.readers.iter().filter(|it| !evidence.lens.readers.contains(it)).cloned().collect::<Vec<_>>(),
        );
    } else if !earlier.checks.iter().all(Check::is_unreviewed) {
        evidence.lens = earlier.lens();
    }
}

/// Names the task that could not be drafted or compared.
pub(crate) fn of_task(task: &str, error: Error) -> Error {
    error.prefixed(format!("{task}: "))
}

/// Whether a failure of the experiments leaves drafting from the recorded takes worth doing.
fn only_stops_experiments(error: &Error) -> bool {
    use ErrorKind::{App, BadGesture, Input, Machine, NotFound, Stopped};
    matches!(error.kind(), App | BadGesture | Input | Machine | NotFound | Stopped)
}

/// Keeps other runs of rea from a task file between reading it and writing it.
pub(crate) fn lock_task_file(file: &Path) -> Result<Lock, Error> {
    std::fs::create_dir_all(folder_of(file)).doing("create", folder_of(file))?;
    Lock::take(folder_of(file), Purpose::Write)
}

/// Waits until no other rea is changing the experiments of the capture in `dir`, and keeps it so.
pub fn lock_experiments(
    system: &System,
    dir: &Path,
    purpose: Purpose,
    progress: &dyn Progress,
) -> Result<Option<Lock>, Error> {
    let folder = dir.join("experiments");
    let take = || Lock::try_take(&folder, purpose);
    match folder.is_dir().then(take).transpose()? {
        Some(None) => {
            progress.stage(&format!("waiting for another rea that is working on {}", dir.display()));
            system.wait_for(LONGEST_DRAFT, take)?.ok_or(rea_core::busy(&folder)).map(Some)
        }
        taken => Ok(taken.flatten()),
    }
}

/// Drafts into `file`, keeping what a person has done to the task that is there. With no `name`, the task keeps its
/// own, or takes the file's.
pub fn draft_states(name: Option<&str>, evidence: &Evidence, file: &Path) -> Result<Drafted, Error> {
    let named = earlier(file)?;
    let stem = file.file_stem().map(|stem| stem.to_string_lossy().to_lowercase()).unwrap_or_default();
    let stem = stem
        .split(|letter: char| !letter.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("-");
    let name =
        named.as_ref().map(|task| task.name.as_str()).or(name).unwrap_or(if stem.is_empty() { "task" } else { &stem });
    let failed = |cause| of_task(name, cause);
    let mut followed = evidence.shared();
    named.iter().for_each(|earlier| follow(&mut followed, earlier));
    let mut drafted = draft(name, &followed).map_err(failed)?;
    // It is read again, since somebody may have reviewed it meanwhile.
    let _lock = lock_task_file(file)?;
    if let Some(earlier) = &earlier(file)? {
        drafted.warnings.extend(earlier.doubts.clone());
        drafted.task = merge(earlier, drafted.task)
            .validated()
            .map_err(|error| error.prefixed(format!("{}: ", file.display())))?;
        let given =
            evidence.takes().map(|(take, is_right)| Trial::of(&drafted.task, &take.name, &take.state, is_right));
        let given = given.collect::<Result<Vec<_>, _>>().map_err(failed)?;
        drafted.trials.splice(..given.len(), given);
    }
    drafted.task.save(file)?;
    let kept = drafted.task.checks.iter().filter(|check| !check.is_unreviewed()).count();
    let rea_draft::Draft { task, warnings, trials, ledger, .. } = drafted;
    let (status, questions) = (status(&task, &trials), Asked::in_task(&task));
    Ok(Drafted {
        file: file.to_owned(),
        task,
        kept,
        warnings,
        trials,
        needed_packages: Vec::new(),
        status,
        questions,
        ledger,
    })
}

/// The states of one of a capture's tasks, with those of its experiments if they are `wanted`.
pub(crate) fn evidence_of(
    capture: &Capture,
    task: &str,
    prompt: &str,
    limits: &Limits,
    wanted: bool,
) -> Result<Evidence, Error> {
    let capture = &capture.for_task(task);
    let expected = capture.manifest().expected.get(task);
    let silent = |name: &str| {
        Ok::<_, Error>(NamedState { name: name.to_owned(), state: Subject::new(capture.state(name)?, *limits) })
    };
    let reply = expected.map(Expected::right).unwrap_or_default();
    let open = |name: &str| silent(name).map(|take| NamedState { state: take.state.with_reply(reply.clone()), ..take });
    let all = |role| {
        capture
            .takes(task, role)
            .filter(|take| take.name != task && (wanted || !take.is_experiment()))
            .map(|take: &Checkpoint| if role == Role::Idle { silent(&take.name) } else { open(&take.name) })
            .collect::<Result<Vec<_>, _>>()
    };
    let mut evidence = Evidence::new(prompt, silent("seed")?, open(task)?);
    evidence.expected = expected.cloned();
    evidence.lens.readers = capture.manifest().readers.clone();
    (evidence.right, evidence.wrong, evidence.idle) = (all(Role::Right)?, all(Role::Wrong)?, all(Role::Idle)?);
    let shown = capture.takes(task, Role::Right).next().filter(|_| wanted);
    let (doubted, tried) = (experiments::doubts_of(task), shown.map(|it| mistakes(&it.activity.steps, prompt)));
    for take in capture.takes(&doubted, Role::Wrong).filter(|_| wanted) {
        let mistake = tried
            .iter()
            .flatten()
            .find(|it| it.steps == take.activity.steps || take.name.ends_with(&format!(".{}", it.label)));
        let name = mistake.map_or_else(|| format!("as {}", take.name), |it| it.what.clone());
        evidence.doubtful.push(NamedState { name, ..open(&take.name)? });
    }
    Ok(evidence)
}

/// How to draft the tasks of a capture.
#[derive(Debug, Clone, Copy, Default)]
pub struct Drafting<'a> {
    /// The one task to draft, if not all.
    pub only: Option<&'a str>,
    /// That task's prompt. With none, a task keeps the one in its file.
    pub prompt: Option<&'a str>,
    /// The machine to experiment on. With none, only the recorded takes count.
    pub experiments: Option<&'a System>,
    /// The limits of views and waits.
    pub limits: Limits,
}

impl Drafting<'_> {
    /// Drafts into the `tasks/` of the capture in `dir`. Experiments are run unless they are there already.
    pub fn run(&self, dir: &Path, progress: &dyn Progress) -> Result<Vec<Drafted>, Error> {
        let _lock = self.take_turn(dir, progress)?;
        let mut capture = Capture::open(dir)?;
        let mut drafts = Vec::new();
        for mut task in chosen(&capture, self.only, self.prompt)? {
            let file = capture.tasks_dir().join(format!("{}.yaml", task.name));
            task.prompt = self.prompt.map(str::to_owned).or(earlier(&file)?.map(|it| it.prompt)).unwrap_or(task.prompt);
            let is_current =
                capture.experiments(&task.name).is_some_and(|tried| tried.manifest().tasks == [task.clone()]);
            let mut notes = Vec::new();
            if let Some(system) = self.experiments.filter(|_| !is_current) {
                match experiments::run(system, &capture.for_task(&task.name), &task, self.limits, progress) {
                    Ok(()) => capture = Capture::open(dir)?,
                    Err(error) if only_stops_experiments(&error) => {
                        let hint = error.next_step().map(|hint| format!("; {hint}")).unwrap_or_default();
                        notes.push(format!("No experiments could be run: {error}{hint}"));
                    }
                    Err(other) => return Err(other),
                }
            }
            let tried = capture.experiments(&task.name).filter(|_| self.experiments.is_some()).map(Capture::manifest);
            notes.extend(tried.iter().flat_map(|tried| tried.notes.clone()));
            progress.stage(&format!("drafting checks for {}", task.name));
            let evidence = evidence_of(&capture, &task.name, &task.prompt, &self.limits, tried.is_some())?;
            let mut drafted = match draft_states(Some(&task.name), &evidence, &file) {
                // What the experiments found may be why there is nothing to draft.
                Err(error) if error.is(ErrorKind::Unsound) => return Err(notes.into_iter().fold(error, Error::detail)),
                other => other?,
            };
            drafted.warnings.extend(notes);
            drafted.needed_packages = tried.map(|tried| tried.extra_packages.clone()).unwrap_or_default();
            drafts.push(drafted);
        }
        Ok(drafts)
    }

    fn take_turn(&self, dir: &Path, progress: &dyn Progress) -> Result<Option<Lock>, Error> {
        let Some(system) = self.experiments.filter(|_| Capture::is_at(dir)) else {
            return lock_experiments(&System::new(PathBuf::new()), dir, Purpose::Read, progress);
        };
        rea_core::check_contained(dir).and(check_writable(&dir.join("tasks")))?;
        std::fs::create_dir_all(dir.join("experiments")).doing("write in", dir)?;
        lock_experiments(system, dir, Purpose::Write, progress)
    }
}

fn chosen(capture: &Capture, only: Option<&str>, prompt: Option<&str>) -> Result<Vec<TaskRecord>, Error> {
    let recorded = &capture.manifest().tasks;
    let names = recorded.iter().map(|task| task.name.as_str()).collect::<Vec<_>>().join(", ");
    let chosen: Vec<_> = recorded.iter().filter(|task| only.is_none_or(|name| task.name == name)).cloned().collect();
    match (chosen.len(), only) {
        (0, Some(name)) if !recorded.is_empty() => {
            Err(Error::input(format!("the capture has no task `{name}`")).hint(format!("it has {names}")))
        }
        (0, _) => {
            Err(Error::input("the capture has no take of any task")
                .cli_hint("record one with `rea capture NAME --add`"))
        }
        (2.., _) if prompt.is_some() => {
            Err(Error::input("--prompt is for one task")
                .cli_hint(format!("name it with --task; the capture has {names}")))
        }
        _ => Ok(chosen),
    }
}

/// The tasks in `files`, or with none, all those in the capture's `tasks/`.
pub fn load_tasks(capture: &Capture, files: &[PathBuf]) -> Result<Vec<Task>, Error> {
    let (mut files, folder) = (files.to_vec(), capture.tasks_dir());
    if files.is_empty() && folder.exists() {
        let is_task =
            |file: &PathBuf| file.extension().is_some_and(|end| ["yaml", "yml", "json"].iter().any(|it| end == *it));
        let visible = std::fs::read_dir(&folder)
            .doing("read", &folder)?
            .flatten()
            .filter(|it| !it.file_name().to_string_lossy().starts_with('.'));
        files = visible.map(|entry| entry.path()).filter(is_task).collect();
        files.sort();
    }
    files.iter().map(|file| Task::load(file)).collect::<Result<_, _>>()
}
