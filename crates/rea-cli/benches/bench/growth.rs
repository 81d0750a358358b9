//! How the cost of diffing, drafting and grading grows with ten times the rows, when all rows are sorted or edited.
//! The goals are the proposal's, and grading is timed both through `rea check` and as a bundle runs it.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::{REA, Row, medians, output, pack, python, remove_draft, repository, timed};

const SIZES: [usize; 2] = [3_000, 30_000];
const MOST: f64 = 15.0;
/// Python code that grades a folder as a bundle's `verify.py` does.
const GRADE: &str = "import json, sys; from rea_views.base import DEFAULT_LIMITS as limits; \
    from rea_checks.verifier import verify_folders; \
    sys.exit(verify_folders(json.load(open('packed.json')), {'images': False, 'limits': limits}, sys.argv[1:]))";

/// Runs a command in `folder`, and returns its seconds and its peak memory in MiB.
fn measure(folder: &Path, program: &str, arguments: &[&str]) -> Result<[f64; 2]> {
    let mut command = Command::new("time");
    command.args(["-f", "%M", "-o", "peak", program]).args(arguments).current_dir(folder);
    let seconds = timed(command.env("PYTHONPATH", repository("templates/runtime")))?;
    Ok([seconds, std::fs::read_to_string(folder.join("peak"))?.trim().parse::<f64>()? / 1024.0])
}

pub(crate) fn run(scratch: &Path) -> Result<Vec<Row>> {
    let script = repository("crates/rea-cli/benches/bench/growth.py");
    output(Command::new(python()).arg("-B").arg(script).arg(scratch).args(SIZES.map(|it| it.to_string())))?;
    let mut rows = Vec::new();
    for format in ["csv", "xlsx", "json", "sqlite", "folder"] {
        for (done, prompt) in [("sort", "Sort the costs, the least first."), ("edit", "Raise every cost by a tenth.")] {
            let draft = ["draft", "--seed", "seed", "--done", done, "--prompt", prompt, "--out", "task.yaml"];
            let works: [(_, _, &[&str]); 4] = [
                ("diff", REA, &["diff", "seed", done]),
                ("draft", REA, &draft),
                ("check", REA, &["check", "task.yaml", done]),
                ("bundle", "/usr/bin/python3", &["-B", "-c", GRADE, done]),
            ];
            for (work, program, arguments) in works {
                if work == "bundle" {
                    for size in SIZES {
                        pack(&scratch.join(format!("{format}-{size}")))?;
                    }
                }
                let [small, small_mb, large, large_mb] = medians(3, || {
                    let [small, large] = SIZES.map(|size| {
                        let folder = scratch.join(format!("{format}-{size}"));
                        if work == "draft" {
                            remove_draft(&folder)?;
                        }
                        measure(&folder, program, arguments)
                    });
                    let ([a, b], [c, d]) = (small?, large?);
                    Ok([a, b, c, d])
                })?;
                let work = format!("{format}, {done}: {work} on {} rows", SIZES[1]);
                rows.push(Row::seconds(&work, large, ("a tenth of them", small), MOST));
                rows.push(Row::new("MiB", "Its memory", large_mb, ("a tenth of them", small_mb), MOST));
            }
        }
    }
    Ok(rows)
}
