//! What becomes of a task's file and experiments when it is recorded anew.

use std::path::Path;

use rea_check::{GoalFile, TaskFile};
use rea_core::{Error, IoContext};
use rea_evidence::{Capture, TaskRecord, remove_capture};

/// Drops what rested on the earlier takes of `task`, once a new take has replaced them in the capture in `dir`. A
/// reviewer's goals stay, unsigned.
pub fn forget_earlier_takes(dir: &Path, task: &TaskRecord) -> Result<(), Error> {
    let capture = Capture::open(dir)?;
    // The experiments replayed the old steps, so they are stale even if the new take left the same files.
    remove_capture(&capture.experiments_dir(&task.name))?;
    let file = capture.tasks_dir().join(format!("{}.yaml", task.name));
    match TaskFile::load(&file) {
        // Nobody has worked on this proposal, and the next draft makes another.
        Ok(TaskFile::Goals(goals)) if !goals.signed && GoalFile::is_as_rea_wrote_it(&file) => {
            std::fs::remove_file(&file).doing("remove", &file)
        }
        // This also takes away a signature, which was for the old demonstration.
        Ok(drafted) => drafted.save_with_prompt(&task.prompt, &file),
        Err(_) => Ok(()),
    }
}
