//! The studio in a real browser: how soon an edit shows its result, and how soon a large folder opens.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::{REA, Row, episodes, printed, python, repository};

const EPISODES: usize = 100_000;

pub(crate) fn run(scratch: &Path) -> Result<Vec<Row>> {
    episodes::write_many(scratch, "large/runs", EPISODES)?;
    let mut command = Command::new(python());
    command.arg("-B").arg(repository("crates/rea-cli/benches/bench/studio_page.py")).arg(scratch);
    let [edit, opening] = printed(command.env("PYTHONPATH", repository("tests")).env("REA", REA))?;
    Ok(vec![
        Row::seconds("From an edit of GnuCash's task in the studio to its verdicts", edit, ("the target", 1.0), 1.0),
        Row::seconds("Opening a studio of 1,000 tasks and 100,000 episodes", opening, ("the target", 2.0), 1.0),
    ])
}
