//! Building every scenario in `captures/`, and the table of how that went.

use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;

use crate::install;
use crate::shell::{Result, build_rea, fresh, run, target};

/// Builds the scenarios that are named, or all.
pub(crate) fn build(mut names: Vec<String>) -> Result {
    install::packages(&[install::COMPUTER, install::DEMO, install::TESTED_APPS, install::OTHER_APPS, install::BASES])?;
    if names.is_empty() {
        let files = std::fs::read_dir("captures")?.flatten().map(|entry| entry.file_name());
        names = files.filter_map(|file| Some(file.to_str()?.strip_suffix(".yaml")?.to_owned())).collect();
        names.sort();
    }
    let (rea, out, mut rows, mut failed) = (build_rea()?, fresh("gallery")?, Vec::new(), Vec::new());
    for name in &names {
        let (mut command, began) = (Command::new(&rea), Instant::now());
        command.args(["--json", "build", &format!("captures/{name}.yaml"), "--out"]).arg(&out);
        let done = command.stderr(Stdio::inherit()).output()?;
        failed.extend((!done.status.success()).then_some(name.as_str()));
        rows.extend(describe(name, &serde_json::from_slice(&done.stdout)?, began.elapsed().as_secs()));
    }
    println!("| Scenario | Task | Goals | Near misses caught | Seconds |\n| --- | --- | --- | --- | --- |");
    println!("{}\n\nThe bundles are in {}", rows.join("\n"), out.join("exported").display());
    if failed.is_empty() { Ok(()) } else { Err(format!("these failed: {}", failed.join(", ")).into()) }
}

/// Builds the scenarios, and plays each task's recorded input through a pool.
pub(crate) fn play(names: Vec<String>) -> Result {
    build(names.clone())?;
    let mut python = Command::new(install::venv_for_training(&target("venv")?)?.join("bin/python"));
    python.args(["-B", "tests/training/gallery_in_pool.py"]).arg(target("gallery")?).args(names);
    run(python.env("PYTHONPATH", "tests").env("REA", build_rea()?))
}

/// One table row for each task of a scenario. The whole build's time is given in the first row.
fn describe(app: &str, built: &Value, seconds: u64) -> Vec<String> {
    let all = |list: &Value| list.as_array().cloned().unwrap_or_default();
    let row = |(at, draft): (usize, Value)| {
        let name = draft["task"]["name"].as_str().unwrap_or_default();
        let goals = all(&draft["task"]["checks"]).iter().filter(|check| check["role"] == "goal").count();
        let misses = all(&built["witness"]["tasks"][name]["stages"][2]["states"]);
        let caught = misses.iter().filter(|state| state["outcome"] == "fails").count();
        let seconds = if at == 0 { format!("{seconds} ") } else { String::new() };
        format!("| {app} | {name} | {goals} | {caught} of {} | {seconds}|", misses.len())
    };
    all(&built["drafts"]).into_iter().enumerate().map(row).collect()
}
