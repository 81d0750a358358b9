//! rea's benchmarks, each beside its baseline in one run. `cargo xtask bench [NAME]...` runs them.

mod books;
mod checkpoint;
mod documents;
mod episodes;
mod goals;
mod grade;
mod growth;
mod pool;
mod replay;
mod starts;
#[path = "../../tests/starved/mod.rs"]
mod starved;
mod studio;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::Instant;

use anyhow::{Context, Result};
use rea_computer::System;

const REA: &str = env!("CARGO_BIN_EXE_rea");

/// A row of the results table: one measurement of rea, and its baseline.
struct Row {
    work: String,
    ours: f64,
    baseline: (&'static str, f64),
    unit: &'static str,
    /// The most that `ours` may be, as a multiple of the baseline.
    most: Option<f64>,
    /// Whether `most` only guards against a regression from an earlier measurement, and is not a target.
    is_guard: bool,
}

impl Row {
    fn new(
        unit: &'static str,
        work: impl ToString,
        ours: f64,
        baseline: (&'static str, f64),
        most: impl Into<Option<f64>>,
    ) -> Self {
        Self { work: work.to_string(), ours, baseline, unit, most: most.into(), is_guard: false }
    }

    fn seconds(work: impl ToString, ours: f64, baseline: (&'static str, f64), most: impl Into<Option<f64>>) -> Self {
        Self::new("s", work, ours, baseline, most)
    }

    /// Gives the row a limit that is not a target, and only detects that rea has become slower or larger.
    fn guarded_at(self, most: f64) -> Self {
        Self { most: Some(most), is_guard: true, ..self }
    }

    /// Prints the row of a Markdown table, and says whether the ratio is within its limit.
    fn print(&self) -> bool {
        let Self { work, ours, baseline: (name, theirs), unit, most, is_guard } = self;
        let ratio = ours / theirs;
        let digits = match *unit {
            "s" => 3,
            "a second" => 1,
            _ => 0,
        };
        let holds = most.is_none_or(|most| ratio <= most);
        let mut limit = most.map_or(String::new(), |most| format!("{most:.2}"));
        if *is_guard {
            limit += ", a guard against a slowdown";
        }
        if !holds {
            limit += ", MISSED";
        }
        println!("| {work} | {ours:.digits$} {unit} | {name}: {theirs:.digits$} {unit} | {ratio:.2} | {limit} |");
        holds
    }
}

/// A benchmark takes a scratch folder, and returns its rows.
type Benchmark = fn(&Path) -> Result<Vec<Row>>;

const ALL: &[(&str, Benchmark)] = &[
    ("trace", starts::traced),
    ("boot", starts::booted),
    ("base", starts::in_base),
    ("checkpoint", checkpoint::run),
    ("books", books::rust),
    ("python", books::python),
    ("documents", documents::run),
    ("goals", goals::run),
    ("growth", growth::run),
    ("serve", serve),
    ("grade", grade::run),
    ("replay", replay::run),
    ("regrade", episodes::regrade),
    ("episodes", episodes::growth),
    ("studio", studio::run),
    ("pool", pool::speed),
    ("keeping", pool::keeping),
    ("seeds", pool::seeds),
    ("scale", pool::scale),
    ("soak", pool::soak),
    ("containers", pool::containers),
];

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// The Python interpreter of the tests' virtual environment.
fn python() -> PathBuf {
    std::env::var_os("REA_VENV").map_or(repository("target/venv"), PathBuf::from).join("bin/python")
}

fn system() -> System {
    System::new(REA.into())
}

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

/// Runs `round` repeatedly and returns the median of each figure, so compared figures are measured alternately.
fn medians<const N: usize>(rounds: usize, mut round: impl FnMut() -> Result<[f64; N]>) -> Result<[f64; N]> {
    let all = (0..rounds).map(|_| round()).collect::<Result<Vec<_>>>()?;
    Ok(std::array::from_fn(|at| median(all.iter().map(|figures| figures[at]).collect())))
}

fn output(command: &mut Command) -> Result<Vec<u8>> {
    let done = command.output().with_context(|| format!("cannot run {command:?}"))?;
    anyhow::ensure!(done.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&done.stderr));
    Ok(done.stdout)
}

/// The seconds that a command takes.
fn timed(command: &mut Command) -> Result<f64> {
    let began = Instant::now();
    output(command).map(|_| began.elapsed().as_secs_f64())
}

/// Runs a script, and returns the two numbers that it prints as JSON.
fn printed(command: &mut Command) -> Result<[f64; 2]> {
    Ok(serde_json::from_slice(&output(command)?)?)
}

/// Removes the `task.yaml` that `rea draft` wrote in `folder`, with its copies of the states.
fn remove_draft(folder: &Path) -> Result<()> {
    rea_core::remove_tree(&folder.join("task.yaml"))?;
    Ok(rea_core::remove_tree(&folder.join("task.states"))?)
}

/// Writes the `task.yaml` in `folder` as `packed.json`, which is what a bundle's verifier has of it.
fn pack(folder: &Path) -> Result<PathBuf> {
    let task = rea_build::open_task(&folder.join("task.yaml"), &Default::default())?;
    let file = folder.join("packed.json");
    std::fs::write(&file, serde_json::to_vec(&task.packed(&["Documents".into()])?.for_grading())?)?;
    Ok(file)
}

fn serve(scratch: &Path) -> Result<Vec<Row>> {
    let mut command = Command::new(python());
    command.arg("-B").arg(repository("crates/rea-cli/benches/bench/driver.py")).arg(scratch);
    let [ours, theirs] = printed(command.env("PYTHONPATH", repository("tests")).env("REA", REA))?;
    Ok(vec![Row::seconds(
        "Screenshot and click through `rea serve`",
        ours,
        ("agentenv's reference driver", theirs),
        0.5,
    )])
}

fn main() -> Result<ExitCode> {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let names: Vec<_> = ALL.iter().map(|(name, _)| *name).collect();
    anyhow::ensure!(wanted.iter().all(|name| names.contains(&&**name)), "the benchmarks are {}", names.join(", "));
    println!("| Work | rea | Baseline | Ratio | At most |\n| --- | --- | --- | --- | --- |");
    let mut holds = true;
    for (_, benchmark) in ALL.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|it| it == name)) {
        for row in benchmark(tempfile::tempdir()?.path())? {
            holds &= row.print();
        }
    }
    Ok(ExitCode::from(u8::from(!holds)))
}
