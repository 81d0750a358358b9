//! What goes out of date in a capture's folder when a task's take is recorded again.

use std::fs;

use rea_check::{GoalFile, TaskFile};
use rea_core::{Error, IoContext, Progress, remove_tree};
use rea_evidence::{Capture, Side, State, remove_capture};
use rea_family::Folder;

use crate::ScenarioTask;

/// Whether two homes have the same files, but for locks, logs, caches and lists of recent files.
fn has_same_work(old: &State, new: &State) -> bool {
    let is_side =
        |path: &str| [old, new].iter().any(|state| state.side(path).is_some_and(|side| side != Side::Journal));
    old.files().chain(new.files()).all(|path| is_side(path) || old.digest(path).ok() == new.digest(path).ok())
}

/// Takes away what rested on the takes that `earlier` has of `task`. The new demonstration leads from `seed` to
/// `end`. This comes before the new take is sealed, so that no kill leaves the two together.
pub(crate) fn outdate(
    earlier: &Capture,
    task: &ScenarioTask,
    [seed, end]: [&State; 2],
    progress: &dyn Progress,
) -> Result<(), Error> {
    let file = earlier.tasks_dir().join(format!("{}.yaml", task.name));
    if GoalFile::is_as_rea_wrote_it(&file) {
        // It is a proposal that nobody has worked on, or the scenario's own goals. Both are written again.
        fs::remove_file(&file).doing("remove", &file)?;
    } else if file.exists() {
        let written = TaskFile::load(&file)?;
        let recorded = earlier.manifest().tasks.iter().find(|recorded| recorded.name == task.name);
        let is_reworded = recorded.is_none_or(|recorded| recorded.prompt != task.prompt);
        let is_as_before = |checkpoint: &str, new| earlier.state(checkpoint).is_ok_and(|old| has_same_work(&old, new));
        let is_same = is_as_before(&earlier.manifest().seed_of(&task.name), seed) && is_as_before(&task.name, end);
        // A signature is for the goals as they read one demonstration, since they can take values from it.
        if is_reworded || !is_same {
            progress.stage(&format!("keeping the goals in {}, which need a new signature", file.display()));
            let prompt = if is_reworded { task.prompt.clone() } else { written.prompt().to_owned() };
            written.save_with_prompt(&prompt, &file)?;
        }
    }
    // The experiments replayed the old steps, so they are stale even if the new take left the same files.
    remove_capture(&earlier.experiments_dir(&task.name))?;
    let folder = Folder::of(earlier, &task.name);
    if task.family.is_some() && folder.file().exists() {
        // The scenario's template takes its place. This one is set aside, since a person may have edited it.
        let template = folder.file();
        fs::rename(&template, GoalFile::note_beside(&template, "old")).doing("set aside", &template)?;
        let given = folder.dir.join("given");
        remove_tree(&given).doing("remove", &given)?;
    }
    Ok(())
}

/// Gives the stored template of `task` the scenario's steps for the other route or near miss called `label`.
pub(crate) fn update_template(earlier: &Capture, task: &ScenarioTask, label: &str) -> Result<(), Error> {
    let folder = Folder::of(earlier, &task.name);
    let (Some(written), Some(mut stored)) = (&task.family, folder.family()?) else { return Ok(()) };
    let mut is_changed = false;
    for (new, old) in
        [(&written.other_routes, &mut stored.other_routes), (&written.near_misses, &mut stored.near_misses)]
    {
        is_changed |= old.remove(label).as_ref() != new.get(label);
        if let Some(steps) = new.get(label) {
            old.insert(label.to_owned(), steps.clone());
        }
    }
    if is_changed { folder.save(&stored) } else { Ok(()) }
}
