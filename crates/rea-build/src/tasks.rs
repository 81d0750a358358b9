//! Opening task files, each with the takes that its goals are bound to.

use std::path::{Path, PathBuf};

use rea_check::{Subject, Task, TaskFile};
use rea_core::{Error, IoContext, Limits};
use rea_episodes::{Episode, Kept};
use rea_evidence::Capture;

use crate::evidence::{open_take, subject_of};
use crate::grounds::{GivenStates, Grounds};
use crate::review::Review;
use crate::standing::Standing;

/// Reads a task file of any format, for grading. This does not find out whether the task is ready.
pub fn open_task(file: &Path, limits: &Limits) -> Result<Task, Error> {
    match TaskFile::load(file)? {
        TaskFile::Checks(task) => Ok(task),
        TaskFile::Goals(goals) => Grounds::of_file(file, &goals, GivenStates::default(), limits)?.bind(&goals),
    }
}

/// Opens a task file, and the state `named` for it to grade. An episode has its reply, and gets its instance's task.
pub fn open_attempt(file: &Path, named: &Path, limits: &Limits) -> Result<(Task, Subject), Error> {
    match TaskFile::load(file)? {
        TaskFile::Goals(goals) if Episode::is_at(named) => {
            let (grounds, kept) = (Grounds::of_file(file, &goals, GivenStates::default(), limits)?, Kept::open(named)?);
            let task = grounds.task_for(&goals, &grounds.bind(&goals)?, &kept)?;
            let subject = subject_of(&kept, task.takes().map(|takes| takes.seed()), limits)?;
            Ok((task, subject))
        }
        _ => Ok((open_task(file, limits)?, open_take(named, limits)?.state)),
    }
}

/// Reads a task of a capture, bound to that capture's takes. Its `open` says what keeps it from being ready.
pub(crate) fn load_task(capture: &Capture, file: &Path, limits: &Limits) -> Result<Task, Error> {
    match TaskFile::load(file)? {
        TaskFile::Checks(mut task) => {
            task.open = Standing::of_checks(&task, Vec::new()).reasons();
            Ok(task)
        }
        TaskFile::Goals(goals) => {
            let grounds = Grounds::of_capture(capture, &goals.name, limits).map_err(|error| error.in_file(file))?;
            Ok(Review::of(file, grounds, goals)?.task())
        }
    }
    .map(|task| task.read_from(file))
}

/// Lists the task files in a capture's `tasks/`.
pub(crate) fn task_files(capture: &Capture) -> Result<Vec<PathBuf>, Error> {
    task_files_in(&capture.tasks_dir())
}

/// Lists the task files in `folder`, which need not exist.
pub fn task_files_in(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let mut files = Vec::new();
    if folder.exists() {
        for entry in std::fs::read_dir(folder).doing("read", folder)?.flatten() {
            let file = entry.path();
            let is_hidden = entry.file_name().to_string_lossy().starts_with('.');
            let is_task = matches!(file.extension().and_then(|end| end.to_str()), Some("yaml" | "yml" | "json"));
            if is_task && !is_hidden {
                files.push(file);
            }
        }
    }
    files.sort();
    Ok(files)
}

/// Reads the tasks in `files`. If that is empty, it reads all the tasks in the capture's `tasks/`.
pub fn load_tasks(capture: &Capture, files: &[PathBuf], limits: &Limits) -> Result<Vec<Task>, Error> {
    let files = if files.is_empty() { task_files(capture)? } else { files.to_vec() };
    files.iter().map(|file| load_task(capture, file, limits)).collect()
}
