//! Times `rea view` on large workbooks and slide decks, against openpyxl and against files a tenth of the size.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::{REA, Row, medians, output, python, repository, timed};

const ROUNDS: usize = 3;

/// Returns the seconds and peak MiB of `rea view`. The peak is that of rea or its Python worker, whichever is larger.
fn view(file: &Path, pointer: &str) -> Result<[f64; 2]> {
    let (mut command, peak) = (Command::new("time"), file.with_extension("peak"));
    command.args(["-f", "%M", "-o"]).arg(&peak).args([REA, "view", "--pointer", pointer]).arg(file);
    // Make rea use the Python interpreter that runs the openpyxl baseline.
    let folders = [python().with_file_name(""), "/usr/bin".into()];
    let seconds = timed(command.env("PATH", std::env::join_paths(folders)?))?;
    Ok([seconds, std::fs::read_to_string(peak)?.trim().parse::<f64>()? / 1024.0])
}

pub(crate) fn run(scratch: &Path) -> Result<Vec<Row>> {
    output(Command::new(python()).arg("-B").arg(repository("crates/rea-cli/benches/bench/documents.py")).arg(scratch))?;
    let (book, load) = (scratch.join("100000.xlsx"), "import sys, openpyxl; openpyxl.load_workbook(sys.argv[1])");
    let [ours, theirs] = medians(5, || {
        Ok([view(&book, "/sheets/0/cells/J10000")?[0], timed(Command::new(python()).args(["-c", load]).arg(&book))?])
    })?;
    let mut rows = vec![Row::seconds("View an xlsx of 100,000 cells", ours, ("openpyxl loads it", theirs), 1.0)];
    let sizes = [("xlsx", "cells", 100_000, "/sheets/0/cells/J10000"), ("pptx", "slides", 100, "/slides/99/title")];
    for (kind, what, count, pointer) in sizes {
        let [small, small_mb, large, large_mb] = medians(ROUNDS, || {
            let [small, large] =
                [count, count * 10].map(|count| view(&scratch.join(format!("{count}.{kind}")), pointer));
            let ([a, b], [c, d]) = (small?, large?);
            Ok([a, b, c, d])
        })?;
        let work = format!("View {} {what}", count * 10);
        rows.push(Row::seconds(&work, large, ("a tenth of them", small), 12.0));
        let baseline = ("a tenth of them", small_mb);
        rows.push(Row::new("MiB", format!("{work}, memory"), large_mb, baseline, 12.0));
    }
    Ok(rows)
}
