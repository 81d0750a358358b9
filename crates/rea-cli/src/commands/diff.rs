//! `rea diff`: says what changed between two states.

use std::path::{Path, PathBuf};

use rea_build::{open_take, open_take_beside};
use rea_core::Error;
use rea_episodes::{Episode, Kept};
use rea_evidence::Capture;
use rea_view::Lens;

use crate::context::Context;
use crate::report;

/// Say what changed between two states, in plain values
#[derive(clap::Args)]
#[command(after_help = "A state is a home folder, CAPTURE@CHECKPOINT, or a kept episode as DIR/ID.\n\n\
                        Example:\n  rea diff captures/gnucash@seed captures/gnucash@record-grocery-purchase")]
pub(crate) struct Arguments {
    /// The earlier state
    old: PathBuf,
    /// The later state
    new: PathBuf,
    /// List the churn too
    #[arg(long)]
    all: bool,
    /// The task's prompt, which helps to tell the task from the rest [default: the take's own]
    #[arg(long, value_name = "TEXT")]
    prompt: Option<String>,
}

/// The capture and the checkpoint that `CAPTURE@CHECKPOINT` names.
fn capture_of(state: &Path) -> Option<(Capture, &str)> {
    let (dir, name) = state.to_str()?.rsplit_once('@')?;
    Some((Capture::open(Path::new(dir)).ok()?, name))
}

/// The prompt of the task that `CAPTURE@CHECKPOINT` is a take of, or that `DIR/ID` is an episode of.
fn recorded_prompt(state: &Path) -> Option<String> {
    if Episode::is_at(state) {
        return Some(Kept::open(state).ok()?.prompt().to_owned());
    }
    let (capture, name) = capture_of(state)?;
    let task = capture.checkpoints().find(|checkpoint| checkpoint.name == name)?.task.as_ref()?;
    Some(capture.manifest().tasks.iter().find(|recorded| recorded.name == *task)?.prompt.clone())
}

pub(super) fn run(context: &Context<'_>, arguments: Arguments) -> Result<bool, Error> {
    let mut old = open_take(&arguments.old, &context.limits)?;
    let new = open_take_beside(&arguments.new, Some(old.state.state()), &context.limits)?;
    if Episode::is_at(&arguments.old) {
        old = open_take_beside(&arguments.old, Some(new.state.state()), &context.limits)?;
    }
    let readers = capture_of(&arguments.new).map(|(capture, _)| capture.manifest().readers.clone()).unwrap_or_default();
    let new = new.state.through(Lens::newest(&readers));
    let prompt = arguments.prompt.or_else(|| recorded_prompt(&arguments.new)).unwrap_or_default();
    let explanation = rea_draft::explain(&old.state, &new, &prompt, arguments.all)?;
    context.ui.result(&explanation, |explanation| report::changes(explanation, arguments.all))?;
    Ok(true)
}
