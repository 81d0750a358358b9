//! Times what an author waits for after editing a goal: `rea review` grades the task's ten kept states again.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use crate::{REA, Row, medians, output, python, repository, timed};

const ROUNDS: usize = 5;
const AIM_S: f64 = 1.0;

/// Gives the first goal another weight, so that nothing that rea may have kept of an earlier run still holds.
fn edit_a_goal(task: &Path, weight: usize) -> Result<()> {
    let mut written: Value = serde_json::from_slice(&std::fs::read(task)?)?;
    written["goals"][0]["weight"] = weight.into();
    Ok(std::fs::write(task, written.to_string())?)
}

pub(crate) fn run(scratch: &Path) -> Result<Vec<Row>> {
    output(Command::new(python()).arg("-B").arg(repository("crates/rea-cli/benches/bench/goals.py")).arg(scratch))?;
    let documents = [
        ("xlsx", "a workbook of 200 rows", "openpyxl loads the states", "from openpyxl import load_workbook as load"),
        ("docx", "a text of 100 paragraphs", "python-docx loads the states", "from docx import Document as load"),
    ];
    let mut rows = Vec::new();
    for (kind, document, library, import) in documents {
        let folder = scratch.join(kind);
        let load = format!("{import}; import glob; [load(file) for file in glob.glob('states/*/Documents/*')]");
        let review = || {
            let mut command = Command::new(REA);
            command.args(["--json", "review", "task.json", "--list"]).current_dir(&folder);
            command
        };
        let sheet: Value = serde_json::from_slice(&output(&mut review())?)?;
        ensure!(sheet["open"] == json!(["no reviewer has signed it"]), "the task is not right: {}", sheet["open"]);
        let mut weight = 1;
        let [ours, theirs] = medians(ROUNDS, || {
            weight += 1;
            edit_a_goal(&folder.join("task.json"), weight)?;
            Ok([timed(&mut review())?, timed(Command::new(python()).args(["-c", &load]).current_dir(&folder))?])
        })?;
        let work = format!("An edited goal, against ten kept states of {document}");
        rows.push(Row::seconds(work, ours, ("the aim", AIM_S), 1.0));
        rows.push(Row::seconds("The same", ours, (library, theirs), None));
    }
    Ok(rows)
}
