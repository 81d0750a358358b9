//! Opening task files, each with the takes that its goals are bound to.

use std::path::{Path, PathBuf};

use rea_check::{Task, TaskFile};
use rea_core::{Error, IoContext, Limits};
use rea_evidence::Capture;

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

/// Reads the tasks in `files`. If that is empty, it reads all the tasks in the capture's `tasks/`.
pub fn load_tasks(capture: &Capture, files: &[PathBuf], limits: &Limits) -> Result<Vec<Task>, Error> {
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
    files.iter().map(|file| load_task(capture, file, limits)).collect()
}
