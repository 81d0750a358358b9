use std::mem::ManuallyDrop;
use std::path::PathBuf;

use rea_build::{Drafting, draft_states, open_take};
use rea_core::Error;
use rea_draft::Evidence;

use super::{Context, Experiments, Jobs, Sandbox, Strict};
use crate::report;

/// Draft a task's checks from a capture, or from states. Drafting again keeps your edits
#[derive(clap::Args)]
#[command(
    override_usage = "rea draft CAPTURE [--task NAME] [--prompt TEXT]\n       \
                      rea draft --seed STATE --done STATE --prompt TEXT --out FILE [--right STATE]... [--wrong STATE]... [--idle STATE]...",
    after_help = "Example:\n  rea draft captures/gnucash"
)]
pub(crate) struct Arguments {
    /// The capture; its tasks go to CAPTURE/tasks/NAME.yaml
    #[arg(required_unless_present = "seed", conflicts_with_all = ["seed", "done", "out", "right", "wrong", "idle"])]
    capture: Option<PathBuf>,
    /// Draft only this task of the capture; with --seed, give a new task file this name
    #[arg(long, value_name = "NAME")]
    task: Option<String>,
    /// What the agent will be told
    #[arg(long, value_name = "TEXT")]
    prompt: Option<String>,
    /// The state that every attempt starts from
    #[arg(long, value_name = "STATE", requires_all = ["done", "prompt", "out"])]
    seed: Option<PathBuf>,
    /// The state with the task done
    #[arg(long, value_name = "STATE")]
    done: Option<PathBuf>,
    /// The task file to write
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Another state that must pass
    #[arg(long, value_name = "STATE")]
    right: Vec<PathBuf>,
    /// A near miss, which must fail
    #[arg(long, value_name = "STATE")]
    wrong: Vec<PathBuf>,
    /// A state in which the app ran and nothing was edited
    #[arg(long, value_name = "STATE")]
    idle: Vec<PathBuf>,
    /// Print the ledger: what became of each change, and by which rule
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    strict: Strict,
    #[command(flatten)]
    experiments: Experiments,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    sandbox: Sandbox,
}

pub(super) fn run(context: &Context<'_>, arguments: Arguments) -> Result<bool, Error> {
    let (ui, limits, task, prompt) =
        (context.ui, &context.limits, arguments.task.as_deref(), arguments.prompt.as_deref());
    let drafts = match (&arguments.seed, &arguments.done, &arguments.out) {
        (Some(seed), Some(done), Some(out)) => {
            let all =
                |states: &[PathBuf]| states.iter().map(|state| open_take(state, limits)).collect::<Result<Vec<_>, _>>();
            let mut evidence =
                Evidence::new(prompt.unwrap_or_default(), open_take(seed, limits)?, open_take(done, limits)?);
            (evidence.right, evidence.wrong, evidence.idle) =
                (all(&arguments.right)?, all(&arguments.wrong)?, all(&arguments.idle)?);
            // As in `check`, the views are left for the end of the process to free.
            vec![draft_states(task, &ManuallyDrop::new(evidence), out)?]
        }
        _ => {
            let system = (!arguments.experiments.no_experiments)
                .then(|| arguments.jobs.system(&arguments.sandbox))
                .transpose()?;
            let mut drafting = Drafting::default();
            (drafting.only, drafting.prompt, drafting.experiments, drafting.limits) =
                (task, prompt, system.as_ref(), *limits);
            drafting.run(&arguments.capture.unwrap_or_default(), ui)?
        }
    };
    let told = |drafted| {
        [report::drafted(drafted), if arguments.explain { report::ledger(drafted) } else { Vec::new() }].concat()
    };
    ui.result(&serde_json::json!({"drafts": drafts}), |_| drafts.iter().flat_map(told).collect())?;
    drafts.iter().for_each(|drafted| report::warn_of_draft(ui, drafted));
    Ok(arguments.strict.accepts(&drafts))
}
