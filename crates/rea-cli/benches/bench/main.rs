//! rea's benchmarks, each beside its baseline in one run. `cargo xtask bench [NAME]...` runs them.

mod replay;
#[path = "../../tests/starved/mod.rs"]
mod starved;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use rea_computer::System;

const REA: &str = env!("CARGO_BIN_EXE_rea");

/// One comparison.
struct Row {
    work: String,
    ours: f64,
    baseline: (&'static str, f64),
    unit: &'static str,
    /// The most that `ours` may be, as a multiple of the baseline.
    most: Option<f64>,
}

impl Row {
    fn seconds(work: impl ToString, ours: f64, baseline: (&'static str, f64), most: impl Into<Option<f64>>) -> Self {
        Self { work: work.to_string(), ours, baseline, unit: "s", most: most.into() }
    }

    /// Prints it as a row of a Markdown table, and says whether it holds.
    fn print(&self) -> bool {
        let Self { work, ours, baseline: (name, theirs), unit, most } = self;
        let (ratio, digits) = (ours / theirs, if *unit == "s" { 3 } else { 0 });
        let holds = most.is_none_or(|most| ratio <= most);
        let target = most.map_or(String::new(), |most| format!("{most:.2}{}", if holds { "" } else { ", MISSED" }));
        println!("| {work} | {ours:.digits$} {unit} | {name}: {theirs:.digits$} {unit} | {ratio:.2} | {target} |");
        holds
    }
}

/// Given a scratch folder.
type Benchmark = fn(&Path) -> Result<Vec<Row>>;

const ALL: &[(&str, Benchmark)] = &[("replay", replay::run)];

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

fn system() -> System {
    System::new(REA.into())
}

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

fn main() -> Result<ExitCode> {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let names: Vec<_> = ALL.iter().map(|(name, _)| *name).collect();
    anyhow::ensure!(wanted.iter().all(|name| names.contains(&&**name)), "the benchmarks are {}", names.join(", "));
    println!("| Work | rea | Baseline | Ratio | At most |\n| --- | --- | --- | --- | --- |");
    let mut holds = true;
    for (_, benchmark) in ALL.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|it| it == name)) {
        benchmark(tempfile::tempdir()?.path())?.iter().for_each(|row| holds &= row.print());
    }
    Ok(ExitCode::from(u8::from(!holds)))
}
