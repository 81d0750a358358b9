//! Running steps again from a capture's seed, each time in a computer of their own.

use std::sync::Arc;
use std::time::{Duration, Instant};

use rea_computer::{Computer, Program, Spec, System};
use rea_evidence::{Capture, CaptureWriter, Limits, Role, State, Step};

use crate::lifecycle::{OnQuestion, quit};
use crate::run::{Run, Starting, ready_windows};
use crate::snapshot::snapshot;
use crate::{Error, Player, Take};

/// This changes the year, the month, the day, the weekday, the hour and the minute.
const ANOTHER_DAY: Duration = Duration::from_secs(((400 * 24 + 3) * 60 + 17) * 60);

/// How a replay differs from the recording, besides having another host name.
#[derive(Debug, Clone)]
#[non_exhaustive]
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
#[non_exhaustive]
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
    #[doc(hidden)]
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
    let (manifest, seed, limits) = (capture.manifest(), capture.state("seed")?, conditions.limits);
    let (system, desk) = (&crate::system_of(system, manifest, &())?, manifest.desk());
    crate::session::check_installed(system, &desk, &[&seed])?;
    let mut spec = Spec::default();
    (spec.packages, spec.masked) = (manifest.packages().map(str::to_owned).collect(), conditions.masked.clone());
    let computer = Arc::new(Computer::start(system, &spec)?);
    let moved =
        conditions.another_day.then(|| computer.with_clock_ahead(Program::default(), ANOTHER_DAY)).transpose()?;
    let (expected, env) = (&ready_windows(&desk, &manifest.computer), moved.unwrap_or_default().env);
    let run = Run::start(&computer, &seed, &Starting { desk: &desk, expected, traced: false, env }, limits)?;
    let mut player = Player::new(computer.clone(), limits)?;
    player.replay(steps, &mut |_| {})?;
    run.linger(&player, conditions.linger)?;
    let take = run.end(&mut player, &seed, conditions.role, writer)?;
    let mut after_quit = None;
    if conditions.then_quit {
        quit(&computer, &mut |_| OnQuestion::Terminate)?;
        after_quit = Some(snapshot(&computer, &limits, Instant::now(), |home| writer.store(&home))?.0);
    }
    Ok(Replayed { take, greetings: run.greetings(), after_quit })
}
