//! Replaying an exercise in a fresh computer, to prove it there and to measure its timing and window positions.

use std::sync::Arc;
use std::time::{Duration, Instant};

use rea_capture::{Giving, Player};
use rea_check::Verdict;
use rea_computer::{Program, System};
use rea_core::{Error, ErrorKind, Progress};
use rea_evidence::{Action, Point, Step};
use rea_host::{Episode, Hosted};

use crate::shipment::{Exercise, Shipment};

/// When and where one input of a replay was given. An agent's tools cannot wait for windows or files, or click
/// relative to a window, so a script for them needs these measurements.
#[derive(Debug, Clone)]
pub(crate) struct Given {
    /// The position of the input's step in the list that [`inputs`] returns. A step that scrolls has several inputs.
    pub(crate) at: usize,
    /// The input, with the pixels that were found for any named targets.
    pub(crate) input: Step,
    /// The point of the screen that the input's coordinates are relative to.
    pub(crate) corner: Point,
    /// The time since the start of the previous input.
    pub(crate) after: Duration,
    /// The screen just before the input, as a PNG file. Empty unless the replay was filmed.
    pub(crate) screen: Vec<u8>,
}

/// The measurements of a replay that earned the full reward.
#[derive(Debug, Default)]
pub(crate) struct Route {
    pub(crate) given: Vec<Given>,
    /// The time from the start of the last input to the end of the last wait.
    pub(crate) rest: Duration,
    pub(crate) last_screen: Vec<u8>,
    /// A port that something in the computer listens on, and not only on loopback.
    pub(crate) open_port: Option<u16>,
}

/// Returns the first port that is listened on beyond loopback. `tables` is the text of `/proc/net/tcp` and `tcp6`,
/// where addresses are in hexadecimal with their bytes reversed.
fn open_port(tables: &str) -> Option<u16> {
    const LISTENING: &str = "0A";
    tables.lines().find_map(|line| {
        let fields = Vec::from_iter(line.split_whitespace());
        let (address, port) = fields.get(1)?.split_once(':')?;
        let is_loopback = address.ends_with("7F") || address.trim_start_matches('0') == "1000000";
        if is_loopback || fields.get(3) != Some(&LISTENING) {
            return None;
        }
        u16::from_str_radix(port, 16).ok()
    })
}

/// Returns every step that gives input, including the ones inside an `if_window`.
pub(crate) fn inputs(steps: &[Step]) -> Vec<&Step> {
    let mut found = Vec::new();
    for step in steps {
        if let Action::IfWindow { then, .. } = &step.action {
            found.extend(inputs(then));
        } else if step.is_input() {
            found.push(step);
        }
    }
    found
}

impl Shipment<'_> {
    /// Replays an exercise, and fails with [`ErrorKind::Unsound`] unless it earns the full reward. With `filming`, a
    /// screenshot is kept before each input. Without `filming`, the starting state must also score zero.
    pub(crate) fn replay(&self, system: &System, exercise: &Exercise, filming: bool) -> Result<Route, Error> {
        let name = exercise.name();
        let unproven = |reason: String, screenshot| {
            let error = Error::new(ErrorKind::Unsound, format!("in a fresh computer, {name} {reason}"))
                .with_screenshot(screenshot);
            if self.bundle.facts().software.base.is_none() && system.base.is_some() {
                let release = self.release();
                error.hint(format!(
                    "it was recorded with this machine's own apps; record it again with `base: {release}`"
                ))
            } else {
                error.cli_hint("`rea witness` on its bundle shows each stage")
            }
        };
        let explained = |error: Error| match error.kind() {
            ErrorKind::Bundle => unproven(format!("failed: {error}"), None),
            ErrorKind::App => unproven(format!("went astray: {}", error.briefly()), error.screenshot().map(Vec::from)),
            _ => error,
        };
        let attempt = || {
            let episode = Episode::new(Arc::new(Hosted::boot_for(system, &self.bundle, &name, self.limits, false)?));
            episode.hosted().wait_until_ready()?;
            if !filming && rea_check::score(&episode.grade(&name)?) > 0.0 {
                return Err(unproven("earns a reward at its start".into(), Some(episode.observe()?.png())));
            }
            let route = self.perform(&episode, &exercise.steps, filming)?;
            episode.say(exercise.reply.clone());
            match episode.grade(&name)?.into_iter().find(|verdict| !verdict.passed) {
                Some(Verdict { id, found, .. }) => {
                    Err(unproven(format!("fails {id}: found {found}"), Some(route.last_screen)))
                }
                None => Ok(route),
            }
        };
        attempt().map_err(explained)
    }

    fn perform(&self, episode: &Episode, steps: &[Step], filming: bool) -> Result<Route, Error> {
        let all = inputs(steps);
        let mut given = Vec::new();
        let mut last = Instant::now();
        episode.act(|turn| {
            let mut note = |Giving { step, input, corner }: Giving<'_>| {
                let at = all.iter().position(|known| std::ptr::eq(*known, step)).expect("it is one of these steps");
                let screen = if filming { turn.computer().screen().picture()?.png() } else { Vec::new() };
                given.push(Given { at, input: input.clone(), corner, after: last.elapsed(), screen });
                last = Instant::now();
                Ok(())
            };
            Player::new(turn.computer().clone(), self.limits)?.replay_before(steps, &mut note)
        })?;
        let rest = last.elapsed();
        let sockets = Program::new(["cat", "/proc/net/tcp", "/proc/net/tcp6"]);
        let open_port = open_port(&episode.hosted().computer().run(sockets, self.limits.wait())?.stdout);
        Ok(Route { given, rest, last_screen: episode.observe()?.png(), open_port })
    }

    /// Proves each task as it was recorded, in the image's root. The routes are in the order of the tasks.
    pub(crate) fn prove_in(&self, root: &System, progress: &dyn Progress) -> Result<Vec<Route>, Error> {
        let recorded = Vec::from_iter(self.exercises()?.into_iter().filter(|exercise| exercise.index.is_none()));
        progress.stage("replaying each task in the image's root");
        rea_build::in_parallel(root, &recorded, progress, |exercise| self.replay(root, exercise, false))
            .into_iter()
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::open_port;

    #[test]
    fn only_a_listener_beyond_loopback_is_open() {
        let closed = "sl local_address rem_address st\n0: 0100007F:1F40 00000000:0000 0A\n1: 0200000A:0050 0100007F:1F40 01\n\
                      0: 00000000000000000000000001000000:1F41 0:0 0A\n";
        assert_eq!(open_port(closed), None);
        assert_eq!(open_port(&format!("{closed}2: 00000000:1F42 00000000:0000 0A\n")), Some(8002));
        assert_eq!(open_port(&format!("{closed}2: 00000000000000000000000000000000:1F42 0:0 0A\n")), Some(8002));
    }
}
