//! Running steps again from a capture's seed, each time in a computer of their own.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rea_computer::{Computer, Program, Spec, System};
use rea_core::{Error, Limits};
use rea_evidence::{Capture, CaptureWriter, Role, State, Step};

use crate::error::during;
use crate::lifecycle::{OnQuestion, quit};
use crate::run::{AppRun, Starting, ready_windows};
use crate::snapshot::snapshot;
use crate::{Player, Take};

/// This changes the year, the month, the day, the weekday, the hour and the minute.
const ANOTHER_DAY: Duration = Duration::from_secs(((400 * 24 + 3) * 60 + 17) * 60);

/// How a replay differs from the recording, besides having another host name.
#[derive(Debug, Clone)]
pub struct Conditions {
    /// What the take is meant to be.
    pub role: Role,
    /// How long it waits for each thing.
    pub limits: Limits,
    /// Whether the app's clock shows a date over a year away.
    pub another_day: bool,
    /// System files that the app cannot open.
    pub masked: Vec<String>,
    /// How long after the last input the take ends at the earliest.
    pub linger: Duration,
    /// Whether to quit the app afterwards, and see what it writes then.
    pub then_quit: bool,
}

impl Conditions {
    /// Those of the recording.
    pub fn new(role: Role, limits: Limits) -> Self {
        Self { role, limits, another_day: false, masked: Vec::new(), linger: Duration::ZERO, then_quit: false }
    }
}

/// A replay that reached its last step.
#[derive(Debug)]
pub struct Replayed {
    /// Its steps and its end state.
    pub take: Take,
    /// The titles of the dialogs that greeted its start.
    pub greetings: Vec<String>,
    /// The home once the app had quit, if that was asked for.
    pub after_quit: Option<State>,
}

impl Replayed {
    /// One that was kept, and is read back.
    pub fn new(take: Take, greetings: Vec<String>, after_quit: Option<State>) -> Self {
        Self { take, greetings, after_quit }
    }
}

/// Performs `steps` from the seed in a fresh computer. The states go into the store of `writer`.
pub fn replay(
    system: &System,
    capture: &Capture,
    steps: &[Step],
    conditions: &Conditions,
    writer: &CaptureWriter,
) -> Result<Replayed, Error> {
    replay_from(system, capture, &capture.state("seed")?, steps, conditions, writer)
}

/// A computer for the apps of `capture`.
fn computer_for(system: &System, capture: &Capture, seed: &State, mut spec: Spec) -> Result<Arc<Computer>, Error> {
    let manifest = capture.manifest();
    let system = &crate::system_of(system, manifest, &())?;
    crate::session::check_installed(system, &manifest.desk(), &[seed])?;
    spec.packages = manifest.packages().map(str::to_owned).collect();
    Ok(Arc::new(Computer::start(system, &spec)?))
}

/// Makes a seed as a recording does: lays `given`, loads `dconf`, performs `steps` and quits the apps.
pub fn set_up(
    system: &System,
    capture: &Capture,
    (given, dconf): (&State, &BTreeMap<String, String>),
    steps: &[Step],
    limits: Limits,
    writer: &CaptureWriter,
) -> Result<State, Error> {
    // Export respells the capture's host name, and knows of no other.
    let (desk, mut spec) = (capture.manifest().desk(), Spec::default());
    spec.host = Some(capture.manifest().computer.host.clone());
    let computer = computer_for(system, capture, given, spec)?;
    computer.restore(given)?;
    crate::session::load_dconf(&computer, dconf)?;
    let home = writer.store(&State::of_folder(&computer.home(), &limits)?)?;
    AppRun::start(&computer, &home, &Starting { desk: &desk, expected: &[], traced: false, env: Vec::new() }, limits)?;
    let mut player = Player::new(computer.clone(), limits)?;
    player.play(steps).and_then(|()| player.rest()).map_err(|error| during(error, "its setup"))?;
    quit(&computer, &mut |_| OnQuestion::Terminate)?;
    let words = Vec::from_iter(desk.commands().flatten());
    let clean = |home| writer.store(&crate::seed::clean(home, given, &words));
    Ok(snapshot(&computer, &limits, Instant::now(), clean)?.0)
}

/// Like [`replay`], from another seed than the capture's own.
pub fn replay_from(
    system: &System,
    capture: &Capture,
    seed: &State,
    steps: &[Step],
    conditions: &Conditions,
    writer: &CaptureWriter,
) -> Result<Replayed, Error> {
    let (manifest, desk, limits) = (capture.manifest(), capture.manifest().desk(), conditions.limits);
    let mut spec = Spec::default();
    spec.masked = conditions.masked.clone();
    let computer = computer_for(system, capture, seed, spec)?;
    let moved =
        conditions.another_day.then(|| computer.with_clock_ahead(Program::default(), ANOTHER_DAY)).transpose()?;
    let (expected, env) = (&ready_windows(&desk, &manifest.computer), moved.unwrap_or_default().env);
    let run = AppRun::start(&computer, seed, &Starting { desk: &desk, expected, traced: false, env }, limits)?;
    let mut player = Player::new(computer.clone(), limits)?;
    player.replay(steps, &mut |_| {})?;
    run.linger(&player, conditions.linger)?;
    let take = run.end(&mut player, seed, conditions.role, writer)?;
    let mut after_quit = None;
    if conditions.then_quit {
        quit(&computer, &mut |_| OnQuestion::Terminate)?;
        after_quit = Some(snapshot(&computer, &limits, Instant::now(), |home| writer.store(&home))?.0);
    }
    Ok(Replayed { take, greetings: run.greetings(), after_quit })
}
