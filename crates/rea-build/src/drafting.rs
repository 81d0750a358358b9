//! Drafting into task files, from a capture or from loose states. A file that anyone has edited is never replaced.

use std::path::{Path, PathBuf};

use rea_capture::ScenarioChain;
use rea_check::{Check, GoalFile, Takes, Task, TaskFile};
use rea_computer::System;
use rea_core::{Error, ErrorKind, IoContext, Limits, Lock, Progress, Purpose, check_writable};
use rea_draft::{Evidence, Trial};
use rea_episodes::Episode;
use rea_evidence::{Capture, TaskRecord};
use serde::Serialize;

use crate::chains::write_chain;
use crate::evidence::{defaults_file, evidence_of, evidence_of_folder, of_task, store_evidence, write_defaults};
use crate::experiments;
use crate::grounds::{GivenStates, Grounds};
use crate::locks::{lock_experiments, lock_task_file};
use crate::review::{Asked, Review, Reviewer, Sheet};
use crate::standing::{DraftStatus, Standing};

/// A task file after drafting.
#[derive(Debug, Serialize)]
pub struct Drafted {
    /// The task file's path.
    pub file: PathBuf,
    /// The task that the file now holds, as it grades.
    pub task: Task,
    /// How many of the task's checks are a person's. A file that has any was left as it was.
    pub kept: usize,
    /// What the author should know.
    pub warnings: Vec<String>,
    /// How the task judges its takes and examples, and after [`Self::audit`] the states that it made up.
    pub trials: Vec<Trial>,
    /// The packages that experiments showed the app to need, though it does not depend on them.
    pub needed_packages: Vec<String>,
    /// Whether the task may ship.
    pub status: DraftStatus,
    /// What keeps the task open, if anything does.
    pub open: Vec<String>,
    /// The questions that wait for a reviewer's answer.
    pub questions: Vec<Asked>,
    /// What a reviewer is shown, if the task is of format 3. Its audit is empty until [`Self::audit`] is called.
    #[serde(skip)]
    pub sheet: Option<Sheet>,
    #[serde(skip)]
    review: Option<Review>,
}

impl Drafted {
    /// Whether every given state is judged as it should be.
    pub fn agrees(&self) -> bool {
        self.trials.iter().all(|trial| trial.made_up || trial.agrees())
    }

    fn new(file: &Path, mut task: Task, standing: &Standing, questions: Vec<Asked>, is_kept: bool) -> Self {
        task.open = standing.reasons();
        Self {
            file: file.to_owned(),
            kept: if is_kept { task.checks.len() } else { 0 },
            warnings: task.doubts.clone(),
            trials: standing.trials.clone(),
            needed_packages: Vec::new(),
            status: standing.status(),
            open: standing.reasons(),
            questions,
            sheet: None,
            review: None,
            task: task.read_from(file),
        }
    }

    /// The draft as a review has it now.
    pub(crate) fn of_review(review: &Review, is_kept: bool) -> Result<Self, Error> {
        let drafted = Self::new(review.file(), review.task(), review.standing(), review.questions(), is_kept);
        Ok(Self { sheet: Some(review.sheet_without_audit()?), review: Some(review.clone()), ..drafted })
    }

    /// Adds the audit's findings to `trials` and to the sheet. This takes longer than drafting, so it is asked for.
    pub fn audit(&mut self) -> Result<(), Error> {
        if let (Some(review), Some(sheet)) = (self.review.take(), &mut self.sheet) {
            sheet.audit = review.findings()?;
            self.trials.extend(sheet.audit.iter().map(|finding| finding.trial.clone()));
        }
        Ok(())
    }

    /// Hands an open task of format 3 to `reviewer`. If no reply is taken, the task stays open, and says why.
    pub(crate) fn have_reviewed(
        &mut self,
        system: &System,
        reviewer: &Reviewer,
        progress: &dyn Progress,
    ) -> Result<(), Error> {
        let Some(mut review) = self.review.clone().filter(|_| self.status == DraftStatus::Open) else { return Ok(()) };
        if review.goals().is_chain() {
            // The reviewer has had its links by now, which may be all that kept it open.
            review = Review::open(&self.file, GivenStates::default(), review.limits())?;
            *self = Self { warnings: self.warnings.clone(), ..Self::of_review(&review, true)? };
            if self.status == DraftStatus::Ready {
                return Ok(());
            }
        }
        let problem = match reviewer.review(system, &mut review, progress) {
            Ok(reviewed) => reviewed.problem,
            Err(error) if error.is(ErrorKind::Unsound) => Some(error.to_string()),
            Err(error) => return Err(error),
        };
        if let Some(problem) = problem {
            self.task.open.push(format!("no reply of the reviewer was taken: {problem}"));
            return Ok(());
        }
        let (warnings, needed_packages) = (self.warnings.clone(), self.needed_packages.clone());
        *self = Self { kept: self.kept, warnings, needed_packages, ..Self::of_review(&review, false)? };
        Ok(())
    }

    /// A task of format 1 or 2 that a person has worked on, which stays as it is.
    fn of_checks(file: &Path, task: Task, evidence: &Evidence) -> Result<Self, Error> {
        let trials = evidence.takes().map(|(take, is_right)| Trial::of(&task, &take.name, &take.state, is_right));
        let standing = Standing::of_checks(&task, trials.collect::<Result<_, _>>()?);
        let questions = Asked::in_task(&task);
        let mut drafted = Self::new(file, task, &standing, questions, true);
        drafted.warnings.push(format!(
            "{} has checks of an older format that someone has worked on, so it is left as it is. To get goals in \
             their place, move it away and draft again.",
            file.display()
        ));
        Ok(drafted)
    }
}

/// Reads the task in `file`, unless the file is missing or empty. An unreadable one is an error, so that it is not
/// overwritten.
fn earlier(file: &Path) -> Result<Option<TaskFile>, Error> {
    let is_there = file.metadata().is_ok_and(|metadata| metadata.len() > 0);
    if is_there { Ok(Some(TaskFile::load(file)?)) } else { Ok(None) }
}

/// Whether a task of format 1 or 2 is just as it was drafted.
fn is_untouched(task: &Task) -> bool {
    let has_all = task.drafted.iter().all(|id| task.checks.iter().any(|check| check.id == *id));
    has_all && task.checks.iter().all(Check::is_unreviewed) && task.discarded.is_empty() && task.answers.is_empty()
}

/// Whether a failure of the experiments leaves drafting from the recorded takes worth doing.
fn only_stops_experiments(error: &Error) -> bool {
    use ErrorKind::{App, BadGesture, Input, Machine, NotFound, Stopped};
    matches!(error.kind(), App | BadGesture | Input | Machine | NotFound | Stopped)
}

/// One task that is to be drafted.
struct Draft<'a> {
    file: &'a Path,
    name: String,
    prompt: &'a str,
    grounds: Grounds,
    /// For a task that is in no capture, the folder beside its file that gets a copy of its takes.
    states: Option<PathBuf>,
}

impl Draft<'_> {
    /// Writes a proposal, unless the file has a person's work or a scenario's goals.
    fn run(mut self) -> Result<Drafted, Error> {
        let _lock = lock_task_file(self.file)?;
        let mut notes = Vec::new();
        match earlier(self.file)? {
            Some(TaskFile::Goals(goals))
                if goals.signed || goals.is_chain() || !GoalFile::is_as_rea_wrote_it(self.file) =>
            {
                return self.keep(goals);
            }
            Some(TaskFile::Checks(mut task)) if !is_untouched(&task) => {
                if task.prompt != self.prompt {
                    self.prompt.clone_into(&mut task.prompt);
                    task.save(self.file)?;
                }
                return Drafted::of_checks(self.file, task, &self.grounds.evidence);
            }
            Some(TaskFile::Goals(goals)) => self.name = goals.name,
            Some(TaskFile::Checks(task)) => {
                let copy = GoalFile::note_beside(self.file, "old");
                std::fs::copy(self.file, &copy).doing("write", &copy)?;
                notes.push(format!(
                    "Goals replace the unedited checks of {}, which are now in {}.",
                    task.name,
                    copy.display()
                ));
                self.grounds.evidence.readers.extend(task.readers);
                self.grounds.evidence.readers.dedup();
                self.name = task.name;
            }
            None => {}
        }
        let failed = |error| of_task(&self.name, error);
        let mut goals = self.grounds.propose(&self.name, self.prompt).map_err(failed)?;
        goals.states = self.states.clone();
        let review = Review::of(self.file, self.grounds.clone(), goals).map_err(failed)?;
        let mut drafted = Drafted::of_review(&review, false)?;
        drafted.warnings.extend(notes);
        if let Some(states) = &self.states {
            store_evidence(&self.grounds.evidence, &self.file.with_file_name(states))?;
        }
        review.goals().save_as_written_by_rea(self.file)?;
        Ok(drafted)
    }

    /// Judges a task that stays as it is against the takes that have been given now.
    fn keep(mut self, mut goals: GoalFile) -> Result<Drafted, Error> {
        let was_signed = goals.signed;
        let is_reworded = goals.prompt != self.prompt;
        if is_reworded {
            (goals.prompt, goals.signed) = (self.prompt.to_owned(), false);
        }
        let own_copy = self.states.as_ref().filter(|states| goals.states.as_ref() == Some(states));
        let own_copy = own_copy.map(|states| self.file.with_file_name(states));
        if let Some(folder) = own_copy.as_ref().filter(|folder| folder.exists()) {
            let stored = evidence_of_folder(folder, self.grounds.evidence.seed.state.limits())?;
            // What was signed was the goals as they read the old seed and demonstration.
            goals.signed &= seed_and_done(&stored)? == seed_and_done(&self.grounds.evidence)?;
            self.grounds.evidence.defaults.extend(stored.defaults);
        }
        let is_changed = is_reworded || goals.signed != was_signed;
        let review = Review::of(self.file, self.grounds.clone(), goals).map_err(|error| {
            error
                .cli_hint("the file has a reviewer's work, so it is left as it is; move it away to get a new proposal")
                .mcp_hint("the task has a reviewer's work; call draft with `afresh` to get a new proposal")
        })?;
        let drafted = Drafted::of_review(&review, true)?;
        if is_changed {
            review.goals().save(self.file)?;
        }
        if let Some(folder) = own_copy {
            store_evidence(&self.grounds.evidence, &folder)?;
        }
        Ok(drafted)
    }
}

fn seed_and_done(evidence: &Evidence) -> Result<Takes, Error> {
    Takes::between(evidence.seed.state.state(), evidence.done.state.state(), &[], *evidence.seed.state.limits())
}

/// Drafts into `file`, and copies the takes into a folder beside it. A task that is there keeps its name. A new task is
/// called `name`, or else after the file.
pub fn draft_states(name: Option<&str>, prompt: &str, mut evidence: Evidence, file: &Path) -> Result<Drafted, Error> {
    evidence.learn_defaults(Path::new("/"))?;
    let states = file.with_extension("states").file_name().map(PathBuf::from);
    let name = name.map_or_else(|| GoalFile::name_for(file), str::to_owned);
    Draft { file, name, prompt, grounds: Grounds::of(evidence), states }.run()
}

/// Proposes the task in `file` anew, from its own prompt and takes. The old file is kept beside it, hidden.
pub fn draft_afresh(file: &Path, limits: &Limits) -> Result<(), Error> {
    let _lock = lock_task_file(file)?;
    let old = GoalFile::load(file)?;
    if old.is_chain() {
        std::fs::rename(file, GoalFile::note_beside(file, "old")).doing("set aside", file)?;
        let prompt = Some(old.prompt.clone()).filter(|_| old.has_own_prompt());
        return ScenarioChain { name: old.name, of: old.of, prompt, undone: Vec::new() }.save(file, false);
    }
    let mut grounds = Grounds::of_file(file, &old, GivenStates::default(), limits)?;
    grounds.evidence = grounds.evidence_for(&old);
    // A labelled episode says what the prompt means, whatever the goals are.
    let is_episode = |example: &serde_json::Value| {
        example["state"].as_str().is_some_and(|state| Episode::is_at(&rea_core::folder_of(file).join(state)))
    };
    let examples = old.examples.into_iter().filter(is_episode).collect();
    let goals = GoalFile { states: old.states, examples, ..grounds.propose(&old.name, &old.prompt)? };
    std::fs::rename(file, GoalFile::note_beside(file, "old")).doing("set aside", file)?;
    goals.save_as_written_by_rea(file)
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
            if !file.exists() {
                write_chain(capture.manifest(), &task, &file)?;
            }
            let earlier_prompt = earlier(&file)?.map(|earlier| earlier.prompt().to_owned());
            task.prompt = self.prompt.map(str::to_owned).or(earlier_prompt).unwrap_or(task.prompt);
            self.learn_defaults(&capture, &task.name, progress)?;
            let is_current =
                capture.experiments(&task.name).is_some_and(|tried| tried.manifest().tasks == [task.clone()]);
            let mut notes = Vec::new();
            // A chain has its goals from its links, each of which has had its own experiments.
            let is_chain = capture.manifest().chains.contains_key(&task.name);
            if !is_current
                && !is_chain
                && let Some(system) = self.experiments
            {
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
            progress.stage(&format!("drafting goals for {}", task.name));
            let grounds = Grounds::of_capture(&capture, &task.name, &self.limits)?;
            let draft = Draft { file: &file, name: task.name.clone(), prompt: &task.prompt, grounds, states: None };
            let mut drafted = match draft.run() {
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

    /// Stores the defaults of the dconf keys that a task is about, so that it is graded alike where its app is missing.
    pub(crate) fn learn_defaults(&self, capture: &Capture, task: &str, progress: &dyn Progress) -> Result<(), Error> {
        let file = defaults_file(capture, task);
        let root = match (&capture.manifest().software.base, self.experiments) {
            _ if file.exists() => return Ok(()),
            (None, _) => PathBuf::from("/"),
            (Some(_), Some(system)) => match rea_capture::system_of(system, capture.manifest(), progress) {
                Ok(system) => system.root,
                // The experiments meet the same failure, and tell of it.
                Err(_) => return Ok(()),
            },
            (Some(_), None) => return Ok(()),
        };
        let mut evidence = evidence_of(capture, task, &self.limits, false)?;
        evidence.learn_defaults(&root)?;
        write_defaults(&evidence, &file)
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
