//! The pace of input: each gesture waits until the app has come to rest after the last.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use rea_core::Error;

use crate::computer::Computer;
use crate::protocol::Request;

/// An app is at rest once nothing has run or been drawn for this long, unless it is waiting for a timer.
const REST: Duration = Duration::from_millis(150);
/// How long an app that may be waiting for a timer must be idle to count as at rest. Toolkits act on timers of up to a
/// quarter of a second, and look idle until then.
pub const REST_WITH_TIMERS: Duration = Duration::from_millis(350);
/// How long an app must be idle between the parts of one gesture.
const BRIEF_REST: Duration = Duration::from_millis(60);
/// How long an app is given to come to rest. An overloaded machine needs several seconds to open a dialog.
const REST_LIMIT: Duration = Duration::from_secs(15);
/// How long an app is given to come to rest if it did not do so the last time. An app that animates never does.
const RESTLESS_LIMIT: Duration = Duration::from_secs(3);

/// A callback that says whether the use of a computer has ended, as when its episode is reset or its client has gone.
pub type IsOver<'a> = &'a (dyn Fn() -> bool + Sync);

impl Computer {
    /// Waits until the app has read its input, and then nothing has been drawn and nothing has run for `quiet`. Returns
    /// false if `limit` passed first, as it does with an app that animates for ever.
    pub fn settle(&self, quiet: Duration, limit: Duration) -> Result<bool, Error> {
        self.screen().catch_up()?;
        self.wait_for_calm(Instant::now(), limit, |calm| Ok(calm >= quiet))
    }

    /// Waits until the app has come to rest after the last input. Returns at once if the app has already done so, or if
    /// an agent has looked at the screen since that input.
    pub fn wait_for_rest(&self, is_over: IsOver<'_>) -> Result<(), Error> {
        let screen = self.screen();
        let Some(input) = screen.last_input() else { return Ok(()) };
        if screen.last_rest().max(screen.last_look()) > Some(input.given) {
            return Ok(());
        }
        let asked = Instant::now();
        screen.catch_up()?;
        // An app that was slow to answer the ping was busy until now, so its idle time counts from now.
        let since = if asked.elapsed() < BRIEF_REST { input.given } else { Instant::now() };
        self.wait_for_calm(since, self.rest_limit(), |calm| {
            Ok(is_over() || calm >= REST_WITH_TIMERS || (calm >= REST && !self.awaits_timer()?))
        })?;
        screen.note_rest();
        Ok(())
    }

    /// Gives the app a moment between the parts of one gesture, or after a wait has shown that a step took effect.
    pub fn wait_briefly(&self) -> Result<(), Error> {
        self.settle(BRIEF_REST, self.rest_limit())?;
        Ok(())
    }

    fn rest_limit(&self) -> Duration {
        if self.is_restless.load(Ordering::Relaxed) { RESTLESS_LIMIT } else { REST_LIMIT }
    }

    /// Whether the focused app may be about to act on a timer. True if the app's process is not known.
    fn awaits_timer(&self) -> Result<bool, Error> {
        match self.screen().focused_process() {
            Some(pid) => self.ask(Request::AwaitsTimer(pid)),
            None => Ok(true),
        }
    }

    /// Waits until `is_enough` accepts the time for which nothing has been drawn and nothing has run. That time is
    /// counted from `since` at the earliest. Returns false if `limit` passed first.
    fn wait_for_calm(
        &self,
        mut since: Instant,
        limit: Duration,
        is_enough: impl Fn(Duration) -> Result<bool, Error>,
    ) -> Result<bool, Error> {
        let has_rested = self.system().wait_until(limit, || {
            if self.status()?.busy {
                since = Instant::now();
            }
            is_enough(since.max(self.screen().last_change()).elapsed())
        })?;
        if has_rested || limit >= RESTLESS_LIMIT {
            self.is_restless.store(!has_rested, Ordering::Relaxed);
        }
        Ok(has_rested)
    }
}
