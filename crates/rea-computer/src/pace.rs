//! The one pace of input: each gesture waits until the app has come to rest after the last.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use rea_core::Error;

use crate::protocol::Request;
use crate::{Computer, IsOver};

/// An app is at rest once nothing has run or been drawn for this long, unless it is waiting for a timer.
const REST: Duration = Duration::from_millis(150);
/// Toolkits act on timers of up to a quarter of a second, and an app that is waiting for one looks idle.
pub const REST_WITH_TIMERS: Duration = Duration::from_millis(350);
/// The calm that is enough between the parts of one gesture.
const BRIEF: Duration = Duration::from_millis(60);
/// How long an app is given to come to rest. A starved machine needs several seconds to open a dialog.
const REST_LIMIT: Duration = Duration::from_secs(15);
/// The limit for an app that did not come to rest the last time. One that animates never does.
const RESTLESS_LIMIT: Duration = Duration::from_secs(3);

impl Computer {
    /// Waits until the app has read its input, and for `quiet` nothing has been drawn and nothing has run. False if
    /// `limit` passed first, as it does with an app that animates for ever.
    pub fn settle(&self, quiet: Duration, limit: Duration) -> Result<bool, Error> {
        self.screen().catch_up()?;
        self.wait_for_calm(Instant::now(), limit, |calm| Ok(calm >= quiet))
    }

    /// Waits until the app has come to rest after the last input, unless it has done so or an agent has looked since.
    pub fn wait_for_rest(&self, is_over: IsOver<'_>) -> Result<(), Error> {
        let screen = self.screen();
        let Some(input) = screen.last_input() else { return Ok(()) };
        if screen.last_rest().max(screen.last_look()) > Some(input.given) {
            return Ok(());
        }
        let asked = Instant::now();
        screen.catch_up()?;
        // An app that took a while to answer was at work until now.
        let since = if asked.elapsed() < BRIEF { input.given } else { Instant::now() };
        self.wait_for_calm(since, self.rest_limit(), |calm| {
            Ok(is_over() || calm >= REST_WITH_TIMERS || calm >= REST && !self.awaits_timer()?)
        })?;
        screen.note_rest();
        Ok(())
    }

    /// Gives the app a moment between the parts of one gesture, or after a wait has shown that a step took effect.
    pub fn wait_briefly(&self) -> Result<(), Error> {
        self.settle(BRIEF, self.rest_limit()).map(drop)
    }

    fn rest_limit(&self) -> Duration {
        if self.is_restless.load(Ordering::Relaxed) { RESTLESS_LIMIT } else { REST_LIMIT }
    }

    /// Whether the focused app may be about to act on a timer.
    fn awaits_timer(&self) -> Result<bool, Error> {
        self.screen().focused_process().map_or(Ok(true), |pid| self.ask(Request::AwaitsTimer(pid)))
    }

    /// `is_enough` is told for how long nothing has been drawn and nothing has run, counted from `since` at most.
    fn wait_for_calm(
        &self,
        mut since: Instant,
        limit: Duration,
        is_enough: impl Fn(Duration) -> Result<bool, Error>,
    ) -> Result<bool, Error> {
        let rested = self.system().wait_for(limit, || {
            if self.status()?.busy {
                since = Instant::now();
            }
            Ok::<_, Error>(is_enough(since.max(self.screen().last_change()).elapsed())?.then_some(()))
        })?;
        if rested.is_some() || limit >= RESTLESS_LIMIT {
            self.is_restless.store(rested.is_none(), Ordering::Relaxed);
        }
        Ok(rested.is_some())
    }
}
