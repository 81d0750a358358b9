//! Performing steps on a computer, at the pace that its app sets.

use std::collections::BTreeMap;
use std::os::unix::fs::MetadataExt;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rea_computer::{Chord, Computer, Input, Shown};
use rea_evidence::{Action, Button, Direction, Limits, Point, State, Step, WindowMatch, name_to_os};

use crate::Error;
use crate::journal::Journal;
use crate::scenario::check_steps;

/// The calm that a step is given when no wait follows it. Toolkits act on timers of up to a quarter of a second, and
/// an app that is waiting for one looks idle.
const CALM: Duration = Duration::from_millis(350);
/// The calm that is enough once a wait has shown that the step took effect.
const BRIEF: Duration = Duration::from_millis(60);
/// How long a step waits for calm. An app that animates never gives it.
const CALM_LIMIT: Duration = Duration::from_secs(5);
/// Two clicks further apart than this are never taken for a double click.
pub(crate) const DOUBLE_CLICK: Duration = Duration::from_millis(450);
/// How long a file must hold still to count as saved.
const STILL: Duration = Duration::from_millis(400);

/// Changes whenever the file does.
type Stamp = Option<(u64, u64, i64, i64)>;

pub(crate) fn button_number(button: Button) -> u8 {
    match button {
        Button::Left => 1,
        Button::Middle => 2,
        Button::Right => 3,
    }
}

/// The directions of X's buttons 4 to 7.
pub(crate) const WHEEL: [Direction; 4] = [Direction::Up, Direction::Down, Direction::Left, Direction::Right];

pub(crate) fn is_near(a: Point, b: Point) -> bool {
    a[0].abs_diff(b[0]) <= 4 && a[1].abs_diff(b[1]) <= 4
}

/// Performs one take's steps, and records them with the waits that it finds.
pub struct Player {
    computer: Arc<Computer>,
    limits: Limits,
    pub(crate) journal: Journal,
    /// The files as they were when the take began.
    at_start: BTreeMap<String, Stamp>,
    last_click: Option<(Instant, Point)>,
}

impl Player {
    /// Begins a take on a computer whose app is ready.
    pub fn new(computer: Arc<Computer>, limits: Limits) -> Result<Self, Error> {
        let home = State::of_folder(&computer.home(), &limits)?;
        let at_start = home.entries().keys().map(|path| (path.clone(), stamp(&computer, path))).collect();
        Ok(Self { journal: Journal::new(&computer)?, computer, limits, at_start, last_click: None })
    }

    /// Performs the steps, and stops at the first thing that does not come.
    pub fn play(&mut self, steps: &[Step]) -> Result<(), Error> {
        check_steps(steps).map_err(Error::Refused)?;
        for (at, step) in steps.iter().enumerate() {
            let conditional = matches!(step.action, Action::IfWindow { .. });
            if !step.is_wait() && !conditional {
                self.journal.note_changes(&self.computer, false)?;
            }
            self.perform(step, steps.get(at + 1))
                .map_err(|error| error.during(&format!("step {} ({step})", at + 1)))?;
            self.journal.steps.push(step.clone());
            if conditional {
                self.journal.skip_changes(&self.computer)?;
            }
        }
        Ok(())
    }

    fn perform(&mut self, step: &Step, next: Option<&Step>) -> Result<(), Error> {
        match &step.action {
            Action::WaitWindow(window) => drop(self.wait_for_window(window)?),
            Action::WaitGone(window) => {
                let gone = self
                    .computer
                    .system()
                    .wait_for(self.limits.wait(), || Ok::<_, Error>(self.find(window)?.is_none().then_some(())));
                gone?.ok_or_else(|| self.late(&format!("the {window} did not close")))?;
            }
            Action::WaitFile(path) => self.wait_for_file(path)?,
            Action::IfWindow { window, then } => {
                if self.find(window)?.is_some() {
                    then.iter().enumerate().try_for_each(|(at, step)| self.perform(step, then.get(at + 1)))?;
                }
                return Ok(());
            }
            _ => {
                self.check_running()?;
                self.act(step)?;
                self.journal.last_input = Instant::now();
            }
        }
        match (step.is_wait(), next.is_some_and(Step::is_wait)) {
            (_, true) => {}
            (true, false) => drop(self.computer.settle(BRIEF, CALM_LIMIT)?),
            (false, false) => drop(self.computer.settle(CALM, CALM_LIMIT)?),
        }
        Ok(())
    }

    fn act(&mut self, step: &Step) -> Result<(), Error> {
        let origin =
            step.within.as_ref().map(|window| self.wait_for_window(window)).transpose()?.map_or([0, 0], |it| it.corner);
        let on_screen = |point: &Point| [origin[0].saturating_add(point[0]), origin[1].saturating_add(point[1])];
        let held = step.hold.as_deref().map(Chord::parse).transpose().map_err(Error::Refused)?.unwrap_or_default();
        let computer = self.computer.clone();
        let mut input = computer.input();
        let pause = || computer.settle(BRIEF, CALM_LIMIT).map(drop);
        let mut pointer = |at: &Point, work: &dyn Fn(&mut Input) -> Result<(), rea_computer::Error>| {
            input.move_to(on_screen(at))?;
            // Some widgets take a click only once they have seen the pointer arrive.
            computer.screen().catch_up()?;
            input.hold(&held, true)?;
            work(&mut input).and(input.hold(&held, false))
        };
        let click = |input: &mut Input, number| input.button(number, true).and_then(|()| input.button(number, false));
        match &step.action {
            Action::Click { at, button, count } => {
                if let Some((when, _)) = self.last_click.filter(|(_, last)| is_near(*last, on_screen(at))) {
                    computer.settle(DOUBLE_CLICK.saturating_sub(when.elapsed()), CALM_LIMIT)?;
                }
                pointer(at, &|input| (0..*count).try_for_each(|_| click(input, button_number(*button))))?;
                self.last_click = Some((Instant::now(), on_screen(at)));
            }
            Action::Drag { path, button } => pointer(&path[0], &|input| {
                input.button(button_number(*button), true)?;
                let dragged = pause().and_then(|()| {
                    path.windows(2).flat_map(|leg| between(on_screen(&leg[0]), on_screen(&leg[1]))).try_for_each(
                        |point| input.move_to(point).and_then(|()| computer.screen().catch_up().map(drop)),
                    )
                });
                dragged.and_then(|()| pause()).and(input.button(button_number(*button), false))
            })?,
            Action::Scroll { at, direction, amount } => {
                let number = 4 + WHEEL.iter().take_while(|way| *way != direction).count() as u8;
                pointer(at, &|input| (0..*amount).try_for_each(|_| click(input, number)))?;
            }
            Action::Move(at) => pointer(at, &|_| Ok(()))?,
            Action::Key(chord) => input.press(&Chord::parse(chord).map_err(Error::Refused)?)?,
            Action::Type(text) => {
                // Tab and Enter move the focus, which takes the app a moment.
                for (at, field) in text.split_inclusive(['\t', '\n']).enumerate() {
                    if at > 0 {
                        pause()?;
                    }
                    input.type_text(field)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// The topmost window that is meant.
    fn find(&self, wanted: &WindowMatch) -> Result<Option<Shown>, Error> {
        Ok(self.computer.screen().windows()?.into_iter().rfind(|shown| wanted.matches(&shown.window)))
    }

    fn wait_for_window(&self, wanted: &WindowMatch) -> Result<Shown, Error> {
        let found = self
            .computer
            .system()
            .wait_for(self.limits.wait(), || self.check_running().and_then(|()| self.find(wanted)))?;
        found.ok_or_else(|| self.late(&format!("no {wanted} came")))
    }

    fn wait_for_file(&self, path: &str) -> Result<(), Error> {
        let mut seen = (self.at_start.get(path).copied().flatten(), None);
        let saved = self.computer.system().wait_for(self.limits.wait(), || {
            let now = stamp(&self.computer, path);
            if now != seen.0 {
                seen = (now, Some(Instant::now()));
            }
            Ok::<_, Error>(seen.1.filter(|since| since.elapsed() >= STILL))
        })?;
        saved.map(drop).ok_or_else(|| {
            self.late(&format!("{path} did not {}", if seen.1.is_some() { "hold still" } else { "change" }))
        })
    }

    fn late(&self, what: &str) -> Error {
        let hint =
            "look at the screenshot: an earlier step may have gone astray. For a slow app, pass --limit wait-seconds=N";
        Error::in_app(&self.computer, format!("{what} within {} s", self.limits.wait_seconds), hint)
    }

    fn check_running(&self) -> Result<(), Error> {
        let status = self.computer.status()?;
        if status.running {
            return Ok(());
        }
        let problem = format!("the app has exited with status {}", status.exit_code.unwrap_or_default());
        Err(Error::in_app(
            &self.computer,
            problem,
            "if it crashed, its output may say why; if a step quit it, make that step the last",
        ))
    }
}

fn stamp(computer: &Computer, path: &str) -> Stamp {
    let found = computer.home().join(name_to_os(path)).symlink_metadata().ok()?;
    Some((found.ino(), found.len(), found.ctime(), found.ctime_nsec()))
}

/// The points after `from` on the way to `to`, close enough together that an app sees a drag and not a jump.
fn between(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let (from, to) = (from.map(i64::from), to.map(i64::from));
    let count = ((to[0] - from[0]).abs().max((to[1] - from[1]).abs()) / 8).clamp(1, 12);
    (1..=count).map(move |step| [0, 1].map(|axis| (from[axis] + (to[axis] - from[axis]) * step / count) as i32))
}
