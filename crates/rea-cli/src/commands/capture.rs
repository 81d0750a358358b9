//! `rea capture`: records tasks, with a person or from a scenario.

use std::path::{Path, PathBuf};

use rea_capture::{Plan, Scenario};
use rea_core::Error;
use rea_evidence::{Day, Launch, ScreenSize, When, World, Zone};
use serde_json::json;

use crate::context::Context;
use crate::flags::{BaseFlags, Sandbox};
use crate::guided;
use crate::parse::{Words, source_and_destination, words};

/// Record a task in a real app, guided or from a scenario
#[derive(clap::Args)]
#[command(
    override_usage = "rea capture NAME [--file SRC:DEST]... [--home DIR] [--out DIR] -- COMMAND [ARG]...\n       \
                      rea capture NAME --add [--out DIR]\n       \
                      rea capture --scenario FILE [--add] [--again TAKE]... [--out DIR]",
    after_help = "Everything typed in the computer's window is recorded, so type no real password there.\n\n\
                  Example:\n  rea capture notes --file todo.txt:Documents/todo.txt -- mousepad Documents/todo.txt"
)]
pub(crate) struct Arguments {
    /// The name of the capture and of its environment
    #[arg(required_unless_present = "scenario")]
    name: Option<String>,
    /// Record this scenario, with no screen and no person
    #[arg(long, value_name = "FILE", conflicts_with_all = ["name", "file", "home", "command", "package", "app", "menu_app", "service"])]
    scenario: Option<PathBuf>,
    /// Put the file or folder SRC at the path DEST in the home
    #[arg(long, value_name = "SRC:DEST", value_parser = source_and_destination)]
    file: Vec<(PathBuf, String)>,
    /// Start the home as a copy of this folder
    #[arg(long, value_name = "DIR")]
    home: Option<PathBuf>,
    /// With --base, install this package there
    #[arg(long, value_name = "PKG")]
    package: Vec<String>,
    /// Start this app too, before COMMAND; its words are split as a shell would
    #[arg(long, value_name = "COMMAND", value_parser = words)]
    app: Vec<Words>,
    /// Have this app only in the menu
    #[arg(long, value_name = "COMMAND", value_parser = words)]
    menu_app: Vec<Words>,
    /// Start this program, which has no window, first
    #[arg(long, value_name = "COMMAND", value_parser = words)]
    service: Vec<Words>,
    /// The computer's date at every boot, such as 2026-11-02 [default: the real date]
    #[arg(long, value_name = "DATE", conflicts_with_all = ["scenario", "add"])]
    today: Option<Day>,
    /// The computer's time zone, such as America/New_York [default: UTC]
    #[arg(long, value_name = "ZONE", conflicts_with_all = ["scenario", "add"])]
    timezone: Option<Zone>,
    /// The size of the computer's screen [default: 1280x800]
    #[arg(long, value_name = "WIDTHxHEIGHT", conflicts_with_all = ["scenario", "add"])]
    screen: Option<ScreenSize>,
    /// The capture's folder [default: captures/NAME]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Add tasks to the capture that is there, from its seed
    #[arg(long, conflicts_with_all = ["file", "home", "command", "base", "package", "app", "menu_app", "service"])]
    add: bool,
    /// Record this take anew, as in TASK or TASK.NEAR-MISS, or a task's start as TASK.seed. It implies --add
    #[arg(long, value_name = "TAKE", requires = "scenario", conflicts_with_all = ["name", "base"])]
    again: Vec<String>,
    #[command(flatten)]
    base: BaseFlags,
    #[command(flatten)]
    sandbox: Sandbox,
    /// The app and its arguments, run from the home
    #[arg(last = true, required_unless_present_any = ["scenario", "add"])]
    command: Vec<String>,
}

pub(super) fn run(context: &Context<'_>, arguments: Arguments) -> Result<bool, Error> {
    let ui = context.ui;
    let system = arguments.base.apply(arguments.sandbox.system()?);
    let out = |name: &str| arguments.out.clone().unwrap_or_else(|| Path::new("captures").join(name));
    let capture = match &arguments.scenario {
        Some(file) => {
            let scenario = Scenario::load(file)?;
            ui.warn_all(&scenario.doubts);
            let dir = out(&scenario.name);
            let capture = if arguments.add || !arguments.again.is_empty() {
                rea_capture::record_more(&system, &scenario, &dir, &arguments.again, context.limits, ui)?
            } else {
                rea_capture::record(&system, &scenario, &dir, context.limits, ui)?
            };
            ui.warn_all(&capture.manifest().notes);
            capture
        }
        None => {
            let mut plan = Plan::new(&arguments.name.unwrap_or_default(), arguments.command);
            plan.world = World { today: arguments.today, timezone: arguments.timezone, screen: arguments.screen };
            plan.home = arguments.home;
            plan.files = arguments.file;
            let all = |apps: Vec<Words>, start| apps.into_iter().map(move |Words(command)| Launch { command, start });
            plan.apps = all(arguments.app, When::Boot).chain(all(arguments.menu_app, When::Demand)).collect();
            plan.extra_packages = arguments.package;
            plan.services = arguments.service.into_iter().map(|Words(command)| command).collect();
            let new_plan = if arguments.add { None } else { Some(&plan) };
            guided::capture(context, &system, new_plan, &out(&plan.name))?
        }
    };
    let dir = capture.dir().display();
    let checkpoints = Vec::from_iter(capture.checkpoints().map(|checkpoint| checkpoint.name.as_str()));
    let result = json!({"capture": dir.to_string(), "evidence": capture.id(), "checkpoints": checkpoints});
    ui.result(&result, |_| vec![format!("Captured {} to {dir}", checkpoints.join(", ")), capture.id().to_owned()])?;
    ui.say(format!("Next: rea draft {dir}, and then rea review on each task that is open"));
    Ok(true)
}
