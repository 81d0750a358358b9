//! `rea draft`: proposes a task's goals.

use std::path::PathBuf;

use rea_build::{Drafting, draft_states, open_take, open_take_beside};
use rea_core::Error;
use rea_draft::Evidence;

use crate::context::Context;
use crate::flags::{Experiments, Jobs, Sandbox, Strict};
use crate::report;
use crate::ui::printable;

/// Propose a task's goals from a capture, or from states. A task file that you have edited stays as it is
#[derive(clap::Args)]
#[command(
    override_usage = "rea draft CAPTURE [--task NAME] [--prompt TEXT]\n       \
                      rea draft --seed STATE --done STATE --prompt TEXT --out FILE [--right STATE]... [--wrong STATE]... [--idle STATE]...",
    after_help = "Examples:\n  rea draft captures/gnucash\n  \
                  rea draft --seed homes/seed --idle homes/idle --done homes/done --prompt 'Add …' --out task.yaml"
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
    /// The task file to write; a copy of the states goes beside it, into NAME.states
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
    /// Also print what the demonstration changed, and the audit's findings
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
    let Context { ui, limits } = context;
    let task = arguments.task.as_deref();
    let prompt = arguments.prompt.as_deref();
    let mut drafts = if let (Some(seed), Some(done), Some(out)) = (&arguments.seed, &arguments.done, &arguments.out) {
        let seed = open_take(seed, limits)?;
        let open = |state: &PathBuf| open_take_beside(state, Some(seed.state.state()), limits);
        let open_all = |states: &[PathBuf]| states.iter().map(open).collect::<Result<Vec<_>, _>>();
        let mut evidence = Evidence::new(seed.clone(), open(done)?);
        evidence.right = open_all(&arguments.right)?;
        evidence.wrong = open_all(&arguments.wrong)?;
        evidence.idle = open_all(&arguments.idle)?;
        vec![draft_states(task, prompt.unwrap_or_default(), evidence, out)?]
    } else {
        let system =
            if arguments.experiments.no_experiments { None } else { Some(arguments.jobs.system(&arguments.sandbox)?) };
        let drafting = Drafting { only: task, prompt, experiments: system.as_ref(), limits: *limits };
        drafting.run(&arguments.capture.unwrap_or_default(), *ui)?
    };
    if arguments.explain || ui.is_json() {
        for drafted in &mut drafts {
            drafted.audit()?;
        }
    }
    ui.result(&serde_json::json!({"drafts": drafts}), |_| {
        let mut lines = Vec::new();
        for drafted in &drafts {
            if let Some(sheet) = drafted.sheet.as_ref().filter(|_| arguments.explain) {
                lines.extend([sheet.change_lines(), sheet.audit_lines()].concat().into_iter().map(printable));
            }
            lines.extend(report::drafted(drafted));
        }
        lines
    })?;
    for drafted in &drafts {
        report::warn_of_draft(ui, drafted);
    }
    Ok(arguments.strict.accepts(&drafts))
}
