//! Running steps again from a capture's seed, each time in a computer of their own.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rea_computer::{Computer, Hour, Spec, System};
use rea_core::{Error, Limits};
use rea_evidence::{Capture, CaptureWriter, Role, State, Step};

use crate::error::during;
use crate::lifecycle::{OnQuestion, quit};
use crate::run::{AppRun, Starting, ready_windows};
use crate::seed::{self, load_dconf};
use crate::snapshot::snapshot;
use crate::software::{check_installed, system_of};
use crate::{Player, Take};

/// How far a replay's clock is moved ahead. It changes the year, month, day, weekday, hour and minute all at once.
/// A computer that is set to a day keeps that day, and gets only the hours and minutes.
const ANOTHER_DAY: Duration = Duration::from_secs(((400 * 24 + 3) * 60 + 17) * 60);

/// How a replay differs from the recording, besides having another host name.
#[derive(Debug, Clone)]
pub struct Conditions {
    /// The role that the take is meant to have. A right take is given time to write a file before it ends.
    pub role: Role,
    /// The limits for the replay, including how long each wait may take.
    pub limits: Limits,
    /// Whether the app's clock shows a date over a year away or, if the capture has a set date, another time of day.
    pub another_day: bool,
    /// System files that the app cannot open.
    pub masked: Vec<String>,
    /// How long after the last input the take ends at the earliest.
    pub linger: Duration,
    /// Whether to quit the app afterwards, and see what it writes then.
    pub then_quit: bool,
    /// After how many steps the home is kept too, as it is at the end of each link of a chain. They are in order.
    pub stops: Vec<usize>,
}

impl Conditions {
    /// Returns the conditions of the original recording: the usual clock, no masked files, and no extra wait or quit.
    pub fn new(role: Role, limits: Limits) -> Self {
        Self {
            role,
            limits,
            another_day: false,
            masked: Vec::new(),
            linger: Duration::ZERO,
            then_quit: false,
            stops: Vec::new(),
        }
    }
}

/// A replay that reached its last step.
#[derive(Debug)]
pub struct Replayed {
    /// The replay's steps and its end state.
    pub take: Take,
    /// The titles of the dialogs that were open beside the main windows when the apps had started.
    pub greetings: Vec<String>,
    /// The home once the app had quit, if that was asked for.
    pub after_quit: Option<State>,
    /// The home at each of the stops that were asked for.
    pub stops: Vec<State>,
}

impl Replayed {
    /// Rebuilds the result of an earlier replay from its stored parts.
    pub fn new(take: Take, greetings: Vec<String>, after_quit: Option<State>) -> Self {
        Self { take, greetings, after_quit, stops: Vec::new() }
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

/// Starts a computer on the capture's root, after checking that its apps are installed or are in `seed`.
pub(crate) fn computer_for(
    system: &System,
    capture: &Capture,
    seed: &State,
    mut spec: Spec,
) -> Result<Arc<Computer>, Error> {
    let manifest = capture.manifest();
    let system = &system_of(system, manifest, &())?;
    check_installed(system, &manifest.desk(), &[seed])?;
    spec.packages = manifest.packages().map(str::to_owned).collect();
    spec.world = manifest.world.clone();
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
    let desk = capture.manifest().desk();
    // Use the capture's host name: the app may write it into the seed, and an export rewrites only that name.
    let spec = Spec { host: Some(capture.manifest().computer.host.clone()), ..Spec::default() };
    let computer = computer_for(system, capture, given, spec)?;
    computer.restore(given)?;
    load_dconf(&computer, dconf)?;
    let home = writer.store(&State::of_folder(&computer.home(), &limits)?)?;
    AppRun::start(
        &computer,
        &home,
        &Starting { desk: &desk, expected: &[], traced: false, hour: Hour::Setup },
        limits,
    )?;
    let mut player = Player::new(computer.clone(), limits)?;
    let in_setup = |error| during(error, "its setup");
    player.play(steps).map_err(in_setup)?;
    player.rest().map_err(in_setup)?;
    quit(&computer, &mut |_| OnQuestion::Terminate)?;
    let words = Vec::from_iter(desk.commands().flatten());
    let clean = |home| writer.store(&seed::clean(home, given, &words));
    Ok(snapshot(&computer, &limits, Instant::now(), clean)?.state)
}

/// Performs `steps` from the given `seed` in a fresh computer. The states go into the store of `writer`.
pub fn replay_from(
    system: &System,
    capture: &Capture,
    seed: &State,
    steps: &[Step],
    conditions: &Conditions,
    writer: &CaptureWriter,
) -> Result<Replayed, Error> {
    let began = Instant::now();
    let manifest = capture.manifest();
    let desk = manifest.desk();
    let limits = conditions.limits;
    let clock_ahead = if conditions.another_day { ANOTHER_DAY } else { Duration::ZERO };
    let spec = Spec { masked: conditions.masked.clone(), clock_ahead, ..Spec::default() };
    let computer = computer_for(system, capture, seed, spec)?;
    let expected = &ready_windows(&desk, &manifest.computer);
    let run = AppRun::start(
        &computer,
        seed,
        &Starting { desk: &desk, expected, traced: false, hour: Hour::Attempt },
        limits,
    )?;
    let mut player = Player::new(computer.clone(), limits)?;
    // A package that gives the app its accessibility tree is needed, even if the recorded pixels would do.
    let unplaced = Vec::from_iter(steps.iter().map(Step::unplaced));
    let steps = if conditions.masked.is_empty() { steps } else { &unplaced };
    let (mut stops, mut done) = (Vec::new(), 0);
    for &stop in &conditions.stops {
        player.replay(&steps[done..stop], &mut |_| {})?;
        let (_, last_input) = player.rest()?;
        stops.push(snapshot(&computer, &limits, last_input, |home| writer.store(&home))?.state);
        done = stop;
    }
    player.replay(&steps[done..], &mut |_| {})?;
    run.linger(&player, conditions.linger)?;
    let take = run.end(&mut player, seed, conditions.role, writer)?;
    let mut after_quit = None;
    if conditions.then_quit {
        quit(&computer, &mut |_| OnQuestion::Terminate)?;
        after_quit = Some(snapshot(&computer, &limits, Instant::now(), |home| writer.store(&home))?.state);
    }
    let ms = began.elapsed().as_millis() as u64;
    tracing::info!(capture = manifest.name, role = ?conditions.role, steps = steps.len(), ms, "ended a replay");
    Ok(Replayed { take, greetings: run.greetings(), after_quit, stops })
}
