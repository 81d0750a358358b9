use std::collections::BTreeSet;
use std::path::PathBuf;

use console::style;
use rea_core::Error;
use rea_evidence::{Capture, Checkpoint};
use serde_json::json;

use super::Context;
use crate::report::count;
use crate::ui::printable;

/// This many paths of a kind are listed; `--json` has them all.
const MOST_LISTED: usize = 12;

/// Verify a capture and say what it holds
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rea show captures/gnucash")]
pub(crate) struct Arguments {
    /// The capture's folder
    capture: PathBuf,
    /// Also write its homes, its screenshots and its recording as a scenario into this new folder
    #[arg(long, value_name = "DIR")]
    unpack: Option<PathBuf>,
}

pub(super) fn run(context: &Context<'_>, arguments: Arguments) -> Result<bool, Error> {
    let capture = Capture::open(&arguments.capture)?;
    let mut result = json!({"evidence": capture.id()});
    result
        .as_object_mut()
        .into_iter()
        .for_each(|it| it.extend(json!(capture.manifest()).as_object().cloned().unwrap_or_default()));
    let tried =
        |task: &rea_evidence::TaskRecord| Some((task.name.clone(), json!(capture.experiments(&task.name)?.manifest())));
    result["experiments"] = capture.manifest().tasks.iter().filter_map(tried).collect::<serde_json::Map<_, _>>().into();
    if let Some(dir) = &arguments.unpack {
        context.ui.say(format!("Unpacked; the recording is {}", rea_build::unpack(&capture, dir)?.display()));
    }
    let lines = summary(&capture)?;
    context.ui.result(&result, |_| lines)?;
    Ok(true)
}

fn listed<'a>(paths: impl Iterator<Item = &'a str>) -> String {
    let mut paths: Vec<_> = paths.collect();
    paths.sort_by_key(|path| path.starts_with('.'));
    let more = (paths.len() > MOST_LISTED).then(|| format!(" and {} more", paths.len() - MOST_LISTED));
    paths[..paths.len().min(MOST_LISTED)].join(", ") + &more.unwrap_or_default()
}

fn field(name: &str, value: impl std::fmt::Display) -> String {
    format!("  {name:9} {}", printable(value))
}

fn summary(capture: &Capture) -> Result<Vec<String>, Error> {
    let manifest = capture.manifest();
    let package = manifest.package.as_ref().map(|it| format!("{} {} ({})", it.name, it.version, it.architecture));
    let in_home = || manifest.opened.iter().filter_map(|path| path.strip_prefix("~/"));
    let sandbox = if manifest.computer.sandboxed { "sandboxed" } else { "with NO sandbox" };
    let mut lines = vec![
        format!(
            "{}, verified{}",
            style(&manifest.name).bold(),
            if manifest.complete { "" } else { ", but unfinished: its recording was interrupted" }
        ),
        field("evidence", capture.id()),
        field("package", format!("{} on {}", package.unwrap_or("none".into()), manifest.distribution.name)),
        field("command", manifest.command.join(" ")),
        field("computer", format!("{}@{}, {sandbox}", manifest.computer.user, manifest.computer.host)),
        field("opened", format!("{}, {} of them in the home", count(manifest.opened.len(), "file"), in_home().count())),
    ];
    lines.extend(
        manifest
            .software
            .base
            .iter()
            .map(|base| field("base", format!("{base}, with {}", count(manifest.versions.len(), "package")))),
    );
    let desk = manifest.desk();
    lines.extend(desk.commands().filter(|it| **it != manifest.command).map(|it| field("also", it.join(" "))));
    lines.extend(manifest.tasks.iter().map(|task| field("task", format!("{}: {}", task.name, task.prompt))));
    lines.extend(manifest.notes.iter().map(|note| field("note", note)));
    for checkpoint in capture.checkpoints() {
        lines.extend(describe(capture, checkpoint, &in_home().collect())?);
    }
    Ok(lines)
}

fn describe(capture: &Capture, checkpoint: &Checkpoint, opened: &BTreeSet<&str>) -> Result<Vec<String>, Error> {
    let (state, activity) = (capture.state(&checkpoint.name)?, &checkpoint.activity);
    let seconds = |ms: u64| format!("{:5.1} s", ms as f64 / 1000.0);
    let role = json!(checkpoint.role).as_str().unwrap_or_default().to_owned();
    let mut lines = vec![
        String::new(),
        format!("{} ({role}): {}", style(&checkpoint.name).bold(), count(state.files().count(), "file")),
    ];
    let kept = |path: &&str| state.files().any(|file| file == *path);
    let paths = [
        ("opened", listed(opened.iter().copied().filter(kept).filter(|_| checkpoint.name == "seed"))),
        ("written", listed(activity.written.iter().map(|it| it.path.as_str()).filter(kept))),
    ];
    lines.extend(paths.iter().filter(|(_, paths)| !paths.is_empty()).map(|(name, paths)| field(name, paths)));
    let windows = activity.windows.iter().filter(|it| it.event != "closed");
    lines.extend(windows.map(|it| {
        field("window", format!("{}  {} {} {:?}", seconds(it.at_ms), it.window.class, it.window.kind, it.window.title))
    }));
    let changes = activity
        .dconf
        .iter()
        .map(|it| format!("{}  {} = {}", seconds(it.at_ms), it.key, it.value.as_deref().unwrap_or("(reset)")));
    lines.extend(changes.map(|change| field("dconf", change)));
    lines.extend(activity.steps.iter().map(|step| field("step", step)));
    Ok(lines)
}
