//! The recorded GnuCash take, replayed 30 times in fresh computers.

use std::path::Path;
use std::time::Instant;

use anyhow::Result;
use rea_bundle::Bundle;
use rea_capture::Player;
use rea_core::Limits;
use rea_evidence::Step;
use rea_host::{Episode, Hosted};

use crate::starved::Starved;
use crate::{Row, median, repository, system};

const TASK: &str = "record-grocery-purchase";
const PERSON_S: f64 = 1.5;

/// Replays `steps` in a fresh computer and returns the seconds taken. Fails if the bundle's checks do not pass.
fn once(bundle: &Bundle, steps: &[Step]) -> Result<f64> {
    let hosted = Hosted::boot_for(&system(), bundle, TASK, Limits::default(), true)?;
    hosted.start_app()?;
    let began = Instant::now();
    Player::new(hosted.computer().clone(), Limits::default())?.replay(steps, &mut |_| {})?;
    let took = began.elapsed().as_secs_f64();
    anyhow::ensure!(rea_check::all_pass(&Episode::new(hosted.into()).grade(TASK)?), "the checks fail");
    Ok(took)
}

pub(crate) fn run(_: &Path) -> Result<Vec<Row>> {
    let bundle = Bundle::open(&repository("exported/gnucash"))?;
    let steps = bundle.solution(TASK)?.steps;
    let person = ("1.5 s for each input", steps.iter().filter(|step| step.is_input()).count() as f64 * PERSON_S);
    let mut rows = Vec::new();
    for (name, count, most) in [("Replay", 20, Some(0.4)), ("Starved replay", 10, None)] {
        let _starved = most.is_none().then(Starved::begin);
        let right = |_| once(&bundle, &steps).inspect_err(|error| eprintln!("{error}")).ok();
        let times: Vec<_> = (0..count).filter_map(right).collect();
        let (ours, baseline) = ((count - times.len()) as f64, ("tried", count as f64));
        rows.push(Row::new("", format!("{name}s that went wrong"), ours, baseline, 0.0));
        rows.extend((!times.is_empty()).then(|| Row::seconds(name, median(times), person, most)));
    }
    Ok(rows)
}
