//! Times a grade against the settle time that a verifier waits in agentenv, which does not report the last input.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use rea_bundle::Bundle;
use rea_capture::Player;
use rea_core::Limits;
use rea_evidence::Capture;
use rea_host::{Episode, Hosted};

use crate::{Row, medians, repository, system};

const ROUNDS: usize = 7;
const SETTLE: Duration = Duration::from_secs(3);

pub(crate) fn run(scratch: &Path) -> Result<Vec<Row>> {
    let capture = Capture::open(&repository("testdata/formats/1/capture"))?;
    let (tasks, notes) = (rea_build::load_tasks(&capture, &[], &Default::default())?, scratch.join("notes"));
    rea_export::export(&system(), &capture, &tasks, &Default::default(), &notes)?;
    let mut rows = Vec::new();
    for (app, dir) in [("Mousepad", notes), ("GnuCash", repository("exported/gnucash"))] {
        let bundle = Bundle::open(&dir)?;
        let task = &bundle.facts().tasks[0];
        let episode = Episode::new(Arc::new(Hosted::boot_for(&system(), &bundle, "", Limits::default(), false)?));
        let grade = |passes: bool| {
            // This measures grading files that have stopped changing, so let them settle first.
            std::thread::sleep(SETTLE);
            let began = Instant::now();
            ensure!(rea_check::all_pass(&episode.grade(task)?) == passes, "{task} was graded wrongly");
            Ok(began.elapsed().as_secs_f64())
        };
        let [undone, done] = medians(ROUNDS, || {
            episode.reset()?;
            let (undone, steps) = (grade(false)?, bundle.solution(task)?.steps);
            episode.act(|turn| Player::new(turn.computer().clone(), Limits::default())?.play(&steps))?;
            Ok([undone, grade(true)?])
        })?;
        let row = |work, ours| Row::seconds(work, ours, ("the settle time", SETTLE.as_secs_f64()), 0.15);
        rows.extend([row(format!("A grade of still files in {app}: right work"), done), row("No work".into(), undone)]);
    }
    Ok(rows)
}
