//! The flags of `rea review`.

use std::path::PathBuf;

use rea_core::Error;

use crate::flags::ReviewerFlags;

/// Read a task's goals beside its prompt, answer its questions, and sign it. Only a signed task is ready
#[derive(clap::Args)]
#[command(after_help = "With no flag, this is a loop in the terminal, which can be left and resumed.\n\n\
                        Examples:\n  rea review captures/gnucash/tasks/record-grocery-purchase.yaml\n  \
                        rea review task.yaml --list\n  \
                        rea review task.yaml --answer asked=1,3 --answer fair=yes --sign\n  \
                        rea review task.yaml --reviewer 'claude -p'")]
pub(crate) struct Arguments {
    /// The task file
    pub(super) task: PathBuf,
    /// Answer a question with the numbers of the options that hold, as in asked=1,3; or with all, none, yes, no or guess
    #[arg(long, value_name = "QUESTION=CHOICE", value_parser = parse_answer)]
    pub(super) answer: Vec<(String, String)>,
    /// Sign the task; exit 1 if anything else keeps it open
    #[arg(long)]
    pub(super) sign: bool,
    /// Take every guess that is left, and sign the task
    #[arg(long)]
    pub(super) accept_all: bool,
    /// Accept this goal; accepting the last one signs the task
    #[arg(long, value_name = "ID")]
    pub(super) accept: Vec<String>,
    /// Discard this goal; what it was about may still change as it did in the demonstration
    #[arg(long, value_name = "ID")]
    pub(super) discard: Vec<String>,
    /// Add this goal of rea's proposal, which an answer or --discard took out; an unknown ID lists them
    #[arg(long, value_name = "ID")]
    pub(super) require: Vec<String>,
    /// Allow what this right take or example, as in "example 2", changes beside the goals
    #[arg(long, value_name = "NAME")]
    pub(super) allow: Vec<String>,
    /// Edit the task with this goal in $EDITOR
    #[arg(long, value_name = "ID")]
    pub(super) edit: Vec<String>,
    /// First propose the task anew, with all its questions; the old file is kept beside it as .NAME.old
    #[arg(long)]
    pub(super) afresh: bool,
    /// Print the prompt beside the goals, the audit and the questions, and change nothing
    #[arg(long, conflicts_with_all = ["answer", "accept", "discard", "require", "allow", "edit", "accept_all", "sign", "reviewer"])]
    pub(super) list: bool,
    #[command(flatten)]
    pub(super) reviewer: ReviewerFlags,
    /// The seed, for a task that has no takes of its own
    #[arg(long, value_name = "STATE")]
    pub(super) seed: Option<PathBuf>,
    /// A state that should pass
    #[arg(long, value_name = "STATE", visible_alias = "done")]
    pub(super) right: Vec<PathBuf>,
    /// A state that should fail
    #[arg(long, value_name = "STATE")]
    pub(super) wrong: Vec<PathBuf>,
}

fn parse_answer(text: &str) -> Result<(String, String), Error> {
    let (id, choice) =
        text.split_once('=').ok_or_else(|| Error::input("give the question's id and a choice, as in asked=1,3"))?;
    Ok((id.trim().to_owned(), choice.to_owned()))
}
