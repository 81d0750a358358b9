//! `rea episodes label`: makes a group an example of its task.

use std::path::PathBuf;

use rea_build::{DraftStatus, Label};
use rea_core::Error;
use rea_episodes::Selection;
use rea_evidence::Capture;

use super::shared::{effort, one_line, system};
use crate::context::Context;

/// Make a group an example of its task. A task that misjudges it is open until you mend its goals
#[derive(clap::Args)]
#[command(
    override_usage = "rea episodes label DIR... GROUP pass|fail --capture CAPTURE [--why TEXT]",
    after_help = "Example:\n  rea episodes label runs 3f9a1c07b2e4 pass --capture captures/notes"
)]
pub(crate) struct Arguments {
    /// The folders of episodes, then the group's id from `rea episodes groups`, and then pass or fail
    #[arg(value_name = "DIR... GROUP pass|fail", required = true)]
    words: Vec<PathBuf>,
    /// The capture that has the task
    #[arg(long, value_name = "CAPTURE")]
    capture: PathBuf,
    /// The reason, for whoever reads the task file
    #[arg(long, value_name = "TEXT")]
    why: Option<String>,
}

pub(super) fn run(context: &Context<'_>, arguments: Arguments) -> Result<bool, Error> {
    // clap cannot take a list that two more arguments follow.
    let (dirs, group, verdict) = match &arguments.words[..] {
        [dirs @ .., group, verdict] if !dirs.is_empty() && (verdict == "pass" || verdict == "fail") => {
            (dirs, group, verdict)
        }
        _ => {
            return Err(Error::input(
                "a label needs a folder of episodes, a group, and `pass` or `fail`, in that order",
            )
            .hint("as in `rea episodes label runs 3f9a1c07b2e4 pass --capture captures/notes`"));
        }
    };
    let (capture, system) = (Capture::open(&arguments.capture)?, system(None)?);
    let group = rea_episodes::group_named(&Selection::of(dirs), &group.to_string_lossy(), &effort(context, &system))?;
    let labelled = Label { passes: verdict == "pass", why: arguments.why }.give(&group, &capture, &context.limits)?;
    let file = labelled.file.display();
    context.ui.result(&labelled, |labelled| {
        let mut lines = vec![format!("{file} has {} as an example that must {}.", group.id, verdict.display())];
        if labelled.status == DraftStatus::Ready {
            lines.push("The task judges it so, and is ready.".to_owned());
        } else {
            lines.push("The task is open:".to_owned());
            lines.extend(labelled.open.iter().map(|reason| format!("  {}", one_line(reason))));
        }
        lines
    })?;
    context.ui.warn_all(&labelled.warnings);
    if labelled.status == DraftStatus::Open {
        context.ui.say(format!("Mend its goals, with `rea review {file}`. Then export again, and regrade."));
    }
    Ok(true)
}
