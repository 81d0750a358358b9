//! Times a pool's resets, rewards and episodes. `pool.py` plays the episodes with the Python client.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::{REA, Row, output, python, repository, starts};

const SETTLE_S: f64 = 3.0;
const TARGET_MEGABYTES: f64 = 100.0;
/// The share of its rate that a pool may lose by keeping episodes.
const MOST_KEEPING_COST: f64 = 0.05;

/// Records a scenario of `captures/families` and exports it, with a few instances of `task`.
fn bundle(scratch: &Path, name: &str, task: &str) -> Result<PathBuf> {
    let (scenario, capture, bundle) =
        (repository(&format!("captures/families/{name}.yaml")), scratch.join(name), scratch.join(task));
    output(Command::new(REA).args(["capture", "--scenario"]).arg(scenario).arg("--out").arg(&capture))?;
    output(Command::new(REA).arg("draft").arg(&capture).args(["--task", task]))?;
    output(Command::new(REA).arg("vary").arg(&capture).args(["--task", task, "-n", "8"]))?;
    output(Command::new(REA).arg("export").args([capture, bundle.clone()])).map(|_| bundle)
}

/// Runs the function `what` of `pool.py` on a pool of `size` computers, and returns a lookup of its figures by name.
fn measure(what: &str, bundle: &Path, size: usize) -> Result<impl Fn(&str) -> f64 + use<>> {
    figures_of("pool.py", &[what.as_ref(), bundle.as_ref(), size.to_string().as_ref()])
}

fn figures_of(script: &str, arguments: &[&OsStr]) -> Result<impl Fn(&str) -> f64 + use<>> {
    let mut command = Command::new(python());
    command.arg("-B").arg(repository("crates/rea-cli/benches/bench").join(script)).args(arguments);
    let paths = std::env::join_paths(["tests", "tests/training", "tests/containers"].map(repository))?;
    let figures: Value = serde_json::from_slice(&output(command.env("PYTHONPATH", paths).env("REA", REA))?)?;
    figures.as_object().context("the script gave no figures")?;
    Ok(move |name: &str| figures[name].as_f64().unwrap_or(f64::NAN))
}

pub(crate) fn speed(scratch: &Path) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for (app, name, task, times) in
        [("Mousepad", "notes", "add-item", 3.0), ("GnuCash", "books", "record-a-purchase", 2.0)]
    {
        let (bundle, own) = (bundle(scratch, name, task)?, starts::own_start(&app.to_lowercase(), scratch)?);
        let (alone, busy) = (measure("latency", &bundle, 1)?, measure("throughput", &bundle, 2)?);
        let (settle, most) = (("the settle time", SETTLE_S), (app == "Mousepad").then_some(0.2));
        let (ours, theirs) = (busy("pool"), busy("agentenv"));
        let work = format!("An episode on two computers: {:.0} an hour, beside {:.0}", 3600.0 / ours, 3600.0 / theirs);
        rows.extend([
            Row::seconds(format!("A reset of {app} with a spare ready"), alone("reset"), ("its own start", own), 0.1),
            Row::seconds("From `done` to the reward: right work", alone("right"), settle, most),
            Row::seconds("No work", alone("nothing"), settle, most),
            Row::seconds("Work that was not saved", alone("unsaved"), settle, None),
            Row::seconds(work, ours, ("agentenv's way", theirs), 1.0 / times),
        ]);
    }
    Ok(rows)
}

/// Compares a pool that keeps its episodes with one that does not. Scripts play, so no model's time hides the cost.
pub(crate) fn keeping(scratch: &Path) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for (app, name, task) in [("Mousepad", "notes", "add-item"), ("GnuCash", "books", "record-a-purchase")] {
        let figure = measure("keeping", &bundle(scratch, name, task)?, 2)?;
        let (ours, theirs) = (figure("keeping"), figure("plain"));
        let work = format!("A kept episode of {app}: {:.0} an hour, beside {:.0}", 3600.0 / ours, 3600.0 / theirs);
        rows.extend([
            Row::seconds(work, ours, ("one that is not kept", theirs), 1.0 / (1.0 - MOST_KEEPING_COST)),
            Row::new("kB", "Its size on disk", figure("kb"), ("its screenshots alone", figure("screenshots_kb")), None),
        ]);
    }
    Ok(rows)
}

/// Compares a seed of 20,000 files with one of 20. Each instance has one file of its own.
pub(crate) fn seeds(scratch: &Path) -> Result<Vec<Row>> {
    let figure = figures_of("seeds.py", &[scratch.as_ref()])?;
    let small = |name| ("with 20", figure(name));
    let own = ("Mousepad's own start", starts::own_start("mousepad", scratch)?);
    Ok(vec![
        Row::seconds("A reset with 20,000 seed files and no spare", figure("large reset"), small("small reset"), 2.0),
        Row::seconds("The pool's first", figure("0 large reset"), small("0 small reset"), None),
        Row::seconds("A grade", figure("large grade"), small("small grade"), 2.0),
        Row::seconds("A reset to an announced instance", figure("announced"), own, 0.1),
    ])
}

pub(crate) fn scale(scratch: &Path) -> Result<Vec<Row>> {
    let (bundle, mut rows) = (bundle(scratch, "notes", "add-item")?, Vec::new());
    let all =
        [1, 8, 16].into_iter().map(|size| Ok((size, measure("scale", &bundle, size)?))).collect::<Result<Vec<_>>>()?;
    for (size, figure) in &all {
        let beside_one = |work, name, unit| Row::new(unit, work, figure(name), ("with one", all[0].1(name)), None);
        let work = format!("With {size} of Mousepad: memory for each computer");
        let memory = Row::new("MB", work, figure("mb"), ("the target among several", TARGET_MEGABYTES), 1.0);
        rows.extend([
            // A computer that runs alone has no other to share the pages of its libraries with.
            if *size == 1 { memory.guarded_at(1.75) } else { memory },
            beside_one("Reset, p50", "p50", "s"),
            beside_one("Reset, p95", "p95", "s"),
            beside_one("Steps", "steps", "a second"),
            Row::new("", "Episodes aborted", figure("aborted"), ("played", figure("played")), 0.0),
        ]);
    }
    Ok(rows)
}

pub(crate) fn soak(scratch: &Path) -> Result<Vec<Row>> {
    let figure = measure("faults", &bundle(scratch, "notes", "add-item")?, 8)?;
    let count = |work, name, most| Row::new("", work, figure(name), ("played", figure("played")), most);
    Ok(vec![
        count("Wrong rewards on 8 computers, with clients dropped and apps killed", "wrong", Some(0.0)),
        count("Episodes whose client was dropped", "dropped", None),
        count("Episodes that were graded as they stood", "flagged", None),
        Row::new(
            "MB",
            "The pool's memory in the last fifth",
            figure("late_mb"),
            ("in the second", figure("early_mb")),
            1.15,
        ),
    ])
}

/// Compares containers that serve many episodes with a fresh one for each. Both sides run the same image, two at a time.
pub(crate) fn containers(scratch: &Path) -> Result<Vec<Row>> {
    let figure = measure("containers", &bundle(scratch, "notes", "add-item")?, 2)?;
    let (ours, theirs) = (figure("pool"), figure("fresh"));
    let work = format!("An episode in a container's pool: {:.0} an hour, beside {:.0}", 3600.0 / ours, 3600.0 / theirs);
    Ok(vec![Row::seconds(work, ours, ("a fresh container for each", theirs), None).guarded_at(1.0)])
}
