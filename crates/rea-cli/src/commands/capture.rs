use std::path::{Path, PathBuf};

use rea_capture::{Plan, Scenario};
use rea_core::Error;
use rea_evidence::{Launch, When};
use serde_json::json;

use super::{BaseFlags, Context, Sandbox};
use crate::guided;

/// Record a task in a real app, guided or from a scenario
#[derive(clap::Args)]
#[command(
    override_usage = "rea capture NAME [--file SRC:DEST]... [--home DIR] [--out DIR] -- COMMAND [ARG]...\n       \
                      rea capture NAME --add [--out DIR]\n       \
                      rea capture --scenario FILE [--add] [--out DIR]",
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
    /// The capture's folder [default: captures/NAME]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Add tasks to the capture that is there, from its seed
    #[arg(long, conflicts_with_all = ["file", "home", "command", "base", "package", "app", "menu_app", "service"])]
    add: bool,
    #[command(flatten)]
    base: BaseFlags,
    #[command(flatten)]
    sandbox: Sandbox,
    /// The app and its arguments, run from the home
    #[arg(last = true, required_unless_present_any = ["scenario", "add"])]
    command: Vec<String>,
}

/// A program and its arguments. clap would take a bare list for several values.
#[derive(Clone)]
pub(crate) struct Words(pub(crate) Vec<String>);

pub(crate) fn words(line: &str) -> Result<Words, Error> {
    shlex::split(line)
        .filter(|it| !it.is_empty())
        .map(Words)
        .ok_or_else(|| Error::input("it needs a program, with every quote closed"))
}

pub(crate) fn source_and_destination(written: &str) -> Result<(PathBuf, String), Error> {
    let (source, destination) = written
        .rsplit_once(':')
        .ok_or_else(|| Error::input("write it as SRC:DEST, as in todo.txt:Documents/todo.txt"))?;
    let name = Path::new(source).file_name().filter(|_| destination.ends_with('/')).unwrap_or_default();
    Ok((source.into(), rea_core::typed_path(&format!("{destination}{}", name.to_string_lossy()))?))
}

pub(super) fn run(context: &Context<'_>, arguments: Arguments) -> Result<bool, Error> {
    let (ui, system) = (context.ui, arguments.base.apply(arguments.sandbox.system()?));
    let out = |name: &str| arguments.out.clone().unwrap_or_else(|| Path::new("captures").join(name));
    let capture = match &arguments.scenario {
        Some(file) => {
            let scenario = Scenario::load(file)?;
            scenario.doubts.iter().for_each(|doubt| ui.warn(doubt));
            let record = if arguments.add { rea_capture::record_more } else { rea_capture::record };
            let capture = record(&system, &scenario, &out(&scenario.name), context.limits, ui)?;
            capture.manifest().notes.iter().for_each(|note| ui.warn(note));
            capture
        }
        None => {
            let mut plan = Plan::new(&arguments.name.unwrap_or_default(), arguments.command);
            (plan.home, plan.files) = (arguments.home, arguments.file);
            let all = |apps: Vec<Words>, start| apps.into_iter().map(move |Words(command)| Launch { command, start });
            plan.apps = all(arguments.app, When::Boot).chain(all(arguments.menu_app, When::Demand)).collect();
            (plan.extra_packages, plan.services) =
                (arguments.package, arguments.service.into_iter().map(|it| it.0).collect());
            guided::capture(context, &system, (!arguments.add).then_some(&plan), &out(&plan.name))?
        }
    };
    let (dir, checkpoints) =
        (capture.dir().display(), Vec::from_iter(capture.checkpoints().map(|it| it.name.as_str())));
    let result = json!({"capture": dir.to_string(), "evidence": capture.id(), "checkpoints": checkpoints});
    ui.result(&result, |_| vec![format!("Captured {} to {dir}", checkpoints.join(", ")), capture.id().to_owned()])?;
    ui.say(format!("Next: rea draft {dir}"));
    Ok(true)
}
