//! Times a checkpoint of a home with many small files.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::Result;
use rea_core::Limits;
use rea_evidence::{Activity, Capture, CaptureWriter, Role, State};

use crate::{Row, medians, repository, timed};

pub(crate) fn run(scratch: &Path) -> Result<Vec<Row>> {
    let mut manifest = Capture::open(&repository("captures/gnucash"))?.manifest().clone();
    (manifest.checkpoints, manifest.tasks) = Default::default();
    let mut rows = Vec::new();
    for (count, rounds) in [(10_000, 5), (100_000, 3)] {
        let home = scratch.join(format!("home-{count}"));
        let file = |number: usize| {
            (format!("d{}/f{number}.txt", number / 100), format!("note {number}\n").repeat(20 + number % 100))
        };
        State::of_files((0..count).map(file)).lay(&home)?;
        let mut outputs = (0..).map(|number| scratch.join(format!("out-{count}-{number}")));
        // Run `sync` before each measurement, so that it does not pay for flushing an earlier one's writes.
        let mut fresh = || timed(&mut Command::new("sync")).map(|_| outputs.next().unwrap_or_default());
        let [ours, git, copy] = medians(rounds, || {
            let (mut writer, began) = (CaptureWriter::create(&fresh()?, manifest.clone())?, Instant::now());
            let stored = writer.store(&State::of_folder(&home, &Limits::default())?)?;
            writer.checkpoint(("seed", Role::Seed, None), &stored, None, Activity::default())?;
            let (ours, git_dir) = (began.elapsed().as_secs_f64(), fresh()?);
            fs::create_dir(&git_dir)?;
            let git = |words: [&str; 2]| {
                timed(
                    Command::new("git")
                        .args(words)
                        .env("GIT_DIR", &git_dir)
                        .env("GIT_WORK_TREE", &home)
                        .current_dir(&home),
                )
            };
            let git = git(["init", "--quiet"]).and_then(|_| git(["add", "-A"]))?;
            Ok([ours, git, timed(Command::new("cp").arg("-a").arg(&home).arg(fresh()?))?])
        })?;
        rows.push(Row::seconds(format!("Checkpoint of {count} small files"), ours, ("`git add -A`", git), 0.75));
        rows.push(Row::seconds("The same", ours, ("`cp -a`", copy), 1.5));
    }
    Ok(rows)
}
