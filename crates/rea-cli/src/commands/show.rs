//! `rea show`: verifies a capture and describes it.

use std::collections::BTreeSet;
use std::path::PathBuf;

use console::style;
use rea_core::Error;
use rea_evidence::{Capture, Checkpoint, World};
use serde_json::{Value, json};

use crate::context::Context;
use crate::report::count;
use crate::ui::printable;

/// The most paths that one line of the summary lists. `--json` has them all.
const MOST_LISTED: usize = 12;

/// Verify a capture and say what it holds
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rea show captures/gnucash")]
pub(crate) struct Arguments {
    /// The capture's folder
    capture: PathBuf,
    /// Also write its homes, a screenshot for each step, and its recording as a scenario into this new folder
    #[arg(long, value_name = "DIR")]
    unpack: Option<PathBuf>,
}

pub(super) fn run(context: &Context<'_>, arguments: Arguments) -> Result<bool, Error> {
    let capture = Capture::open(&arguments.capture)?;
    let mut result = json!({"evidence": capture.id()});
    if let Value::Object(fields) = json!(capture.manifest()) {
        for (key, value) in fields {
            result[key] = value;
        }
    }
    result["experiments"] = json!({});
    for task in &capture.manifest().tasks {
        if let Some(experiments) = capture.experiments(&task.name) {
            result["experiments"][&task.name] = json!(experiments.manifest());
        }
    }
    if let Some(dir) = &arguments.unpack {
        context.ui.say(format!("Unpacked; the recording is {}", rea_build::unpack(&capture, dir)?.display()));
    }
    let lines = summary(&capture)?;
    context.ui.result(&result, |_| lines)?;
    Ok(true)
}

/// Joins paths with commas, hidden ones last, and counts the ones that do not fit.
fn listed<'a>(paths: impl Iterator<Item = &'a str>) -> String {
    let mut paths: Vec<_> = paths.collect();
    paths.sort_by_key(|path| path.starts_with('.'));
    if paths.len() <= MOST_LISTED {
        return paths.join(", ");
    }
    format!("{} and {} more", paths[..MOST_LISTED].join(", "), paths.len() - MOST_LISTED)
}

fn field(name: &str, value: impl std::fmt::Display) -> String {
    format!("  {name:9} {}", printable(value))
}

fn summary(capture: &Capture) -> Result<Vec<String>, Error> {
    let manifest = capture.manifest();
    let package = manifest
        .package
        .as_ref()
        .map(|package| format!("{} {} ({})", package.name, package.version, package.architecture));
    let in_home = || manifest.opened.iter().filter_map(|path| path.strip_prefix("~/"));
    let sandbox = if manifest.computer.sandboxed { "sandboxed" } else { "with NO sandbox" };
    let mut lines = vec![
        format!(
            "{}, verified{}",
            style(&manifest.name).bold(),
            if manifest.complete { "" } else { ", but unfinished: its recording failed or was interrupted" }
        ),
        field("evidence", capture.id()),
        field("package", format!("{} on {}", package.unwrap_or("none".into()), manifest.distribution.name)),
        field("command", manifest.command.join(" ")),
        field("computer", format!("{}@{}, {sandbox}", manifest.computer.user, manifest.computer.host)),
        field("opened", format!("{}, {} of them in the home", count(manifest.opened.len(), "file"), in_home().count())),
    ];
    if let Some(base) = &manifest.software.base {
        lines.push(field("base", format!("{base}, with {}", count(manifest.versions.len(), "package"))));
    }
    if manifest.world != World::default() {
        lines.push(field("set to", &manifest.world));
    }
    let desk = manifest.desk();
    for command in desk.commands().filter(|command| **command != manifest.command) {
        lines.push(field("also", command.join(" ")));
    }
    lines.extend(manifest.tasks.iter().map(|task| field("task", format!("{}: {}", task.name, task.prompt))));
    lines.extend(manifest.notes.iter().map(|note| field("note", note)));
    for checkpoint in capture.checkpoints() {
        lines.extend(describe(capture, checkpoint, &in_home().collect())?);
    }
    Ok(lines)
}

fn describe(capture: &Capture, checkpoint: &Checkpoint, opened: &BTreeSet<&str>) -> Result<Vec<String>, Error> {
    let state = capture.state(&checkpoint.name)?;
    let activity = &checkpoint.activity;
    let seconds = |ms: u64| format!("{:5.1} s", ms as f64 / 1000.0);
    let role = json!(checkpoint.role).as_str().unwrap_or_default().to_owned();
    let mut lines = vec![
        String::new(),
        format!("{} ({role}): {}", style(&checkpoint.name).bold(), count(state.files().count(), "file")),
    ];
    let kept = |path: &&str| state.files().any(|file| file == *path);
    let opened = listed(opened.iter().copied().filter(kept));
    if checkpoint.name == "seed" && !opened.is_empty() {
        lines.push(field("opened", opened));
    }
    let written = listed(activity.written.iter().map(|write| write.path.as_str()).filter(kept));
    if !written.is_empty() {
        lines.push(field("written", written));
    }
    for change in activity.windows.iter().filter(|change| change.event != "closed") {
        let window = &change.window;
        lines.push(field(
            "window",
            format!("{}  {} {} {:?}", seconds(change.at_ms), window.class, window.kind, window.title),
        ));
    }
    for change in &activity.dconf {
        let value = change.value.as_deref().unwrap_or("(reset)");
        lines.push(field("dconf", format!("{}  {} = {value}", seconds(change.at_ms), change.key)));
    }
    lines.extend(activity.steps.iter().zip(1..).map(|(step, number)| field(&format!("step {number}"), step)));
    Ok(lines)
}
