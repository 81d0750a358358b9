//! `rea build`: runs capture, draft, export and witness on one scenario.

use std::path::PathBuf;

use rea_build::Recipe;
use rea_capture::Scenario;
use rea_core::Error;

use crate::context::Context;
use crate::flags::{BaseFlags, Experiments, Jobs, PackageFlags, ReviewerFlags, Sandbox, Strict};
use crate::report;

/// Capture a scenario, draft goals for the tasks that have none, export its bundle and witness it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rea build captures/gnucash.yaml --out /tmp/demo")]
pub(crate) struct Arguments {
    /// The scenario file
    scenario: PathBuf,
    /// Where captures/NAME and exported/NAME go [default: here]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Keep the capture that is there, record only the takes that it lacks, and replace its bundle
    #[arg(long)]
    add: bool,
    /// Record this take anew, as in TASK or TASK.NEAR-MISS, or a task's start as TASK.seed. It implies --add
    #[arg(long, value_name = "TAKE")]
    again: Vec<String>,
    #[command(flatten)]
    reviewer: ReviewerFlags,
    #[command(flatten)]
    strict: Strict,
    #[command(flatten)]
    packages: PackageFlags,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    base: BaseFlags,
    #[command(flatten)]
    sandbox: Sandbox,
    #[command(flatten)]
    experiments: Experiments,
}

pub(super) fn run(context: &Context<'_>, arguments: Arguments) -> Result<bool, Error> {
    let ui = context.ui;
    let mut scenario = Scenario::load(&arguments.scenario)?;
    if scenario.base.is_some() || arguments.base.base.is_some() {
        scenario.extra_packages.extend(arguments.packages.extra_package.iter().cloned());
    }
    ui.warn_all(&scenario.doubts);
    let system = arguments.base.apply(arguments.jobs.system(&arguments.sandbox)?);
    let recipe = Recipe {
        options: arguments.packages.options(context),
        no_experiments: arguments.experiments.no_experiments,
        add: arguments.add,
        again: arguments.again,
        reviewer: arguments.reviewer.reviewer(),
    };
    let out = arguments.out.unwrap_or_default();
    let mut built = rea_build::build(&system, &scenario, &out, &recipe, ui)?;
    for drafted in &mut built.drafts {
        if ui.is_json() {
            drafted.audit()?;
        }
        report::warn_of_draft(ui, drafted);
    }
    report::warn_of_export(ui, &built.exported);
    ui.result(&built, |built| {
        let drafts = built.drafts.iter().flat_map(report::drafted);
        drafts.chain([report::exported(&built.exported)]).chain(report::witnessed(&built.witness)).collect()
    })?;
    report::warn_of_witness(ui, &built.witness);
    Ok(arguments.strict.accepts(&built.drafts)
        && arguments.strict.accepts_bundle(&built.exported)
        && built.witness.passed)
}
