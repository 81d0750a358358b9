//! Making a group of episodes an example of its task. That never changes a goal.

use std::path::{Path, PathBuf};

use rea_check::{GoalFile, TaskFile};
use rea_core::{Error, Limits, folder_of, now, write_atomically};
use rea_episodes::{Group, Judgement, Kept, Opinion};
use rea_evidence::Capture;
use serde::Serialize;
use serde_json::{Value, json};

use crate::grounds::Grounds;
use crate::locks::lock_task_file;
use crate::review::Review;
use crate::standing::DraftStatus;
use crate::tasks::task_files;

/// The folder of episodes beside a capture's task files that has a copy of each example.
const EXAMPLES: &str = "examples";

/// What someone says of a group.
#[derive(Debug, Clone, Default)]
pub struct Label {
    /// Whether its work must pass.
    pub passes: bool,
    /// The reason, which goes into the task file.
    pub why: Option<String>,
}

/// A group that has become an example.
#[derive(Debug, Clone, Serialize)]
pub struct Labelled {
    /// The group's id.
    pub group: String,
    /// The task file.
    pub file: PathBuf,
    /// The example, as the file has it.
    pub example: Value,
    /// Whether the task may still ship.
    pub status: DraftStatus,
    /// What keeps it open, such as that it misjudges this example.
    pub open: Vec<String>,
    /// What went wrong beside the label, which is kept all the same.
    pub warnings: Vec<String>,
}

/// Finds the file of the task that a bundle calls `name`.
fn file_of(capture: &Capture, name: &str) -> Result<(PathBuf, GoalFile), Error> {
    let usual = capture.tasks_dir().join(format!("{name}.yaml"));
    for file in task_files(capture)? {
        match TaskFile::load(&file) {
            Ok(TaskFile::Goals(goals)) if goals.name == name => return Ok((file, goals)),
            Ok(TaskFile::Checks(task)) if task.name == name => {
                return Err(Error::input(format!(
                    "{} has checks of an older format, and so no examples",
                    file.display()
                ))
                .cli_hint("to get goals in their place, move the file away and run `rea draft`")
                .mcp_hint("call draft with `afresh`, which proposes goals"));
            }
            Err(error) if file == usual => return Err(error),
            _ => {}
        }
    }
    Err(Error::input(format!("{} has no task {name}", capture.dir().display()))
        .hint("give the capture that the episodes' bundle was exported from"))
}

/// Writes `goals`, which differ from `file` only in their examples. The author's layout of the rest stays if it can.
fn save_examples(file: &Path, goals: &GoalFile) -> Result<(), Error> {
    let old = std::fs::read(file).ok().and_then(|bytes| rea_core::text::lines_of(&bytes)).unwrap_or_default();
    let text = rea_yaml::without_keys(&old, &["examples"]) + &rea_yaml::write(&json!({"examples": goals.examples}));
    let has_comments = text.matches('#').count() >= old.concat().matches('#').count();
    if has_comments && GoalFile::parse(file, text.as_bytes()).is_ok_and(|written| written.is_same_as(goals)) {
        write_atomically(file, text.as_bytes())
    } else {
        goals.save(file)
    }
}

impl Label {
    /// Copies an episode of `group` into `capture`, and lists it under its task's `examples`. It takes the place of an
    /// earlier label of the group.
    pub fn give(&self, group: &Group, capture: &Capture, limits: &Limits) -> Result<Labelled, Error> {
        let verdict = if self.passes { Judgement::Pass } else { Judgement::Fail };
        let kept = Kept::open(&group.sample(verdict)?.dir)?;
        let (file, goals) = file_of(capture, &group.task)?;
        let grounds = Grounds::of_capture(capture, &goals.name, limits)?;
        let task = grounds.task_for(&goals, &grounds.bind(&goals)?, &kept)?;
        if let Some(path) = task.takes().and_then(|takes| kept.file_unlike(takes.seed())) {
            let problem = format!("the group is of another capture: it did not begin with this one's {path}");
            return Err(Error::input(problem).hint("give the capture that the episodes' bundle was exported from"));
        }

        let state = format!("{EXAMPLES}/{}", group.id);
        let mut example = json!({"expect": verdict, "state": state});
        if let Some(why) = &self.why {
            example["why"] = why.as_str().into();
        }
        // A template's examples are filled in, so a `why` with braces could leave it unreadable.
        grounds.bind(&GoalFile { examples: vec![example.clone()], source: None, ..goals })?;

        // The copy comes first, so that a kill cannot leave an example with no state.
        let lock = lock_task_file(&file)?;
        kept.copy_to(&folder_of(&file).join(EXAMPLES), &group.id)?;
        let mut goals = GoalFile::load(&file)?;
        match goals.examples.iter_mut().find(|old| old["state"] == state) {
            Some(old) => *old = example.clone(),
            None => goals.examples.push(example.clone()),
        }
        save_examples(&file, &goals)?;
        let why = self.why.clone().unwrap_or_default();
        let noted = group.note_label(&Opinion { verdict, why, episode_id: kept.record.episode_id, at: now() });
        drop(lock);

        let mut warnings = Vec::new();
        if let Err(error) = noted {
            warnings.push(format!("The task has the label, but the group will not show it: {}", error.headline()));
        }
        let is_kept = |error: Error| error.prefixed("the label is kept, but its task cannot be tried: ");
        let review = Review::of(&file, grounds, goals).map_err(is_kept)?;
        let (status, open) = (review.standing().status(), review.standing().reasons());
        Ok(Labelled { group: group.id.clone(), file, example, status, open, warnings })
    }
}
