//! Drafting into task files, from a capture or from loose states.

use std::path::{Path, PathBuf};

use rea_check::{Check, Task};
use rea_computer::System;
use rea_core::{Error, ErrorKind, IoContext, Limits, Lock, Progress, Purpose, check_writable};
use rea_draft::{DraftStatus, Evidence, Line, Trial, draft, merge, status};
use rea_evidence::{Capture, TaskRecord};
use serde::Serialize;

use crate::evidence::{evidence_of, of_task};
use crate::experiments;
use crate::locks::{lock_experiments, lock_task_file};

/// A task file that was written.
#[derive(Debug, Serialize)]
pub struct Drafted {
    /// The task file's path.
    pub file: PathBuf,
    /// The task that the file now holds.
    pub task: Task,
    /// How many of the task's checks a person wrote, edited or accepted. The draft kept those.
    pub kept: usize,
    /// What may be unfair, and what is not checked.
    pub warnings: Vec<String>,
    /// How the checks judge the given states, and how the draft judged made-up ones.
    pub trials: Vec<Trial>,
    /// The packages that experiments showed the app to need, though it does not depend on them.
    pub needed_packages: Vec<String>,
    /// Whether the draft can be trusted as it is.
    pub status: DraftStatus,
    /// The questions that wait for the author's answer.
    pub questions: Vec<Asked>,
    /// What the draft did with each change between the seed and the end state.
    pub ledger: Vec<Line>,
}

/// A question as it is put to the author.
#[derive(Debug, Clone, Serialize)]
pub struct Asked {
    /// The question's id in its task.
    pub id: String,
    /// The question, in words.
    pub text: String,
    /// The possible answers.
    pub choices: Vec<String>,
    /// The choice that the checks follow until the question is answered.
    pub guess: String,
}

impl Asked {
    /// The questions of a task that have no answer yet.
    pub fn in_task(task: &Task) -> Vec<Self> {
        let questions = task.open_questions().cloned();
        questions.map(|open| Self { id: open.id, text: open.text, choices: open.choices, guess: open.guess }).collect()
    }
}

impl Drafted {
    /// Whether every given state is judged as it should be.
    pub fn agrees(&self) -> bool {
        self.trials.iter().all(|trial| trial.made_up || trial.agrees())
    }
}

/// Reads the task in `file`, unless the file is missing or empty. An unreadable one is an error, so that it is not
/// overwritten.
fn earlier(file: &Path) -> Result<Option<Task>, Error> {
    let is_there = file.metadata().is_ok_and(|metadata| metadata.len() > 0);
    if is_there { Ok(Some(Task::load(file)?)) } else { Ok(None) }
}

/// Makes a new draft use the answers and readers of the `earlier` task. If a person has reviewed checks of format 1 in
/// that task, the draft stays in format 1.
fn follow(evidence: &mut Evidence, earlier: &Task) {
    evidence.answers = earlier.answers.clone();
    // If the earlier checks do not reveal their format, the newest is used, and the trials show any misjudged state.
    let states = [&evidence.done, &evidence.seed].map(|take| take.state.through(earlier.lens()));
    let earlier = &earlier.with_format_for(&states).unwrap_or_else(|_| earlier.in_newest_format());
    if earlier.lens().version > 1 {
        let readers = &mut evidence.lens.readers;
        let missing: Vec<_> = earlier.readers.iter().filter(|reader| !readers.contains(reader)).cloned().collect();
        readers.extend(missing);
    } else if !earlier.checks.iter().all(Check::is_unreviewed) {
        evidence.lens = earlier.lens();
    }
}

/// Whether a failure of the experiments leaves drafting from the recorded takes worth doing.
fn only_stops_experiments(error: &Error) -> bool {
    use ErrorKind::{App, BadGesture, Input, Machine, NotFound, Stopped};
    matches!(error.kind(), App | BadGesture | Input | Machine | NotFound | Stopped)
}

/// Makes a task's name from its file's: `add-milk` for `Add Milk.yaml`.
fn name_from(file: &Path) -> String {
    let stem = file.file_stem().map(|stem| stem.to_string_lossy().to_lowercase()).unwrap_or_default();
    let words: Vec<_> =
        stem.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "task".to_owned() } else { words.join("-") }
}

/// Drafts into `file`, keeping what a person has done to the task that is there. That task keeps its name. A new task
/// is called `name`, or else after the file.
pub fn draft_states(name: Option<&str>, evidence: &Evidence, file: &Path) -> Result<Drafted, Error> {
    let mut followed = evidence.shared();
    let name = match earlier(file)? {
        Some(earlier) => {
            follow(&mut followed, &earlier);
            earlier.name
        }
        None => name.map_or_else(|| name_from(file), str::to_owned),
    };
    let failed = |error| of_task(&name, error);
    let mut drafted = draft(&name, &followed).map_err(failed)?;
    // The file is read again under the lock, since somebody may have reviewed it during the draft.
    let _lock = lock_task_file(file)?;
    if let Some(earlier) = &earlier(file)? {
        drafted.warnings.extend(earlier.doubts.clone());
        drafted.task = merge(earlier, drafted.task).validated().map_err(|error| error.in_file(file))?;
        let given =
            evidence.takes().map(|(take, is_right)| Trial::of(&drafted.task, &take.name, &take.state, is_right));
        let given = given.collect::<Result<Vec<_>, _>>().map_err(failed)?;
        drafted.trials.splice(..given.len(), given);
    }
    drafted.task.save(file)?;
    let rea_draft::Draft { task, warnings, trials, ledger, .. } = drafted;
    Ok(Drafted {
        file: file.to_owned(),
        kept: task.checks.iter().filter(|check| !check.is_unreviewed()).count(),
        status: status(&task, &trials),
        questions: Asked::in_task(&task),
        needed_packages: Vec::new(),
        task,
        warnings,
        trials,
        ledger,
    })
}

/// How to draft the tasks of a capture.
#[derive(Debug, Clone, Copy, Default)]
pub struct Drafting<'a> {
    /// The one task to draft, if not all.
    pub only: Option<&'a str>,
    /// A new prompt for the one task to draft. With none, a task keeps the prompt in its file.
    pub prompt: Option<&'a str>,
    /// The machine to experiment on. With none, only the recorded takes count.
    pub experiments: Option<&'a System>,
    /// The limits of views and waits.
    pub limits: Limits,
}

impl Drafting<'_> {
    /// Drafts into the `tasks/` of the capture in `dir`. Experiments are run unless they are there already.
    pub fn run(&self, dir: &Path, progress: &dyn Progress) -> Result<Vec<Drafted>, Error> {
        let _lock = self.lock(dir, progress)?;
        let mut capture = Capture::open(dir)?;
        let mut drafts = Vec::new();
        for mut task in chosen(&capture, self.only, self.prompt)? {
            let file = capture.tasks_dir().join(format!("{}.yaml", task.name));
            let earlier_prompt = earlier(&file)?.map(|earlier| earlier.prompt);
            task.prompt = self.prompt.map(str::to_owned).or(earlier_prompt).unwrap_or(task.prompt);
            let is_current =
                capture.experiments(&task.name).is_some_and(|tried| tried.manifest().tasks == [task.clone()]);
            let mut notes = Vec::new();
            if !is_current && let Some(system) = self.experiments {
                match experiments::run(system, &capture.for_task(&task.name), &task, self.limits, progress) {
                    Ok(()) => capture = Capture::open(dir)?,
                    Err(error) if only_stops_experiments(&error) => {
                        let hint = error.next_step().map(|hint| format!("; {hint}")).unwrap_or_default();
                        notes.push(format!("No experiments could be run: {error}{hint}"));
                    }
                    Err(error) => return Err(error),
                }
            }
            let tried =
                if self.experiments.is_some() { capture.experiments(&task.name).map(Capture::manifest) } else { None };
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

    /// Locks the capture's experiments: for writing if this draft may run some, and otherwise for reading.
    fn lock(&self, dir: &Path, progress: &dyn Progress) -> Result<Option<Lock>, Error> {
        let Some(system) = self.experiments.filter(|_| Capture::is_at(dir)) else {
            return lock_experiments(&System::new(PathBuf::new()), dir, Purpose::Read, progress);
        };
        rea_core::check_contained(dir)?;
        check_writable(&dir.join("tasks"))?;
        std::fs::create_dir_all(dir.join("experiments")).doing("write in", dir)?;
        lock_experiments(system, dir, Purpose::Write, progress)
    }
}

/// Returns the recorded tasks to draft: the one named `only`, or else all. A new `prompt` needs exactly one.
fn chosen(capture: &Capture, only: Option<&str>, prompt: Option<&str>) -> Result<Vec<TaskRecord>, Error> {
    let recorded = &capture.manifest().tasks;
    if recorded.is_empty() {
        return Err(
            Error::input("the capture has no take of any task").cli_hint("record one with `rea capture NAME --add`")
        );
    }
    let names = recorded.iter().map(|task| task.name.as_str()).collect::<Vec<_>>().join(", ");
    let chosen: Vec<_> = recorded.iter().filter(|task| only.is_none_or(|name| task.name == name)).cloned().collect();
    if chosen.is_empty()
        && let Some(name) = only
    {
        return Err(Error::input(format!("the capture has no task `{name}`")).hint(format!("it has {names}")));
    }
    if chosen.len() > 1 && prompt.is_some() {
        return Err(
            Error::input("--prompt is for one task").cli_hint(format!("name it with --task; the capture has {names}"))
        );
    }
    Ok(chosen)
}

/// Reads the tasks in `files`. If that is empty, it reads all the tasks in the capture's `tasks/`.
pub fn load_tasks(capture: &Capture, files: &[PathBuf]) -> Result<Vec<Task>, Error> {
    let mut files = files.to_vec();
    let folder = capture.tasks_dir();
    if files.is_empty() && folder.exists() {
        for entry in std::fs::read_dir(&folder).doing("read", &folder)?.flatten() {
            let file = entry.path();
            let is_hidden = entry.file_name().to_string_lossy().starts_with('.');
            let is_task = matches!(file.extension().and_then(|end| end.to_str()), Some("yaml" | "yml" | "json"));
            if is_task && !is_hidden {
                files.push(file);
            }
        }
        files.sort();
    }
    files.iter().map(|file| Task::load(file)).collect()
}
