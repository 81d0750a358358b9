//! Telling when the app has read its input. The X server takes keys far faster than an app may.

use std::time::{Duration, Instant};

use rea_core::Error;

use crate::Computer;

/// How long an app is given to read its input: this much, and [`EACH_EVENT`] for every key or move that it is behind.
const AT_LEAST: Duration = Duration::from_secs(10);
const EACH_EVENT: Duration = Duration::from_millis(10);
/// How long an app that has read it all is given to fall idle. One that animates never does.
const IDLE_LIMIT: Duration = Duration::from_secs(3);
/// An app that answers a ping within this time had nothing left to read.
const AT_ONCE: Duration = Duration::from_millis(50);
/// How long an app that answers no ping must be calm to count as done.
const CALM: Duration = Duration::from_millis(150);
/// A little longer than a toolkit waits before it draws its next frame.
const FRAME: Duration = Duration::from_millis(20);
/// How long an app that is at work is given to draw one.
const FRAME_LIMIT: Duration = Duration::from_secs(1);

/// The last input that a computer was given.
#[derive(Debug, Clone, Copy)]
pub struct LastInput {
    /// When it was given.
    pub given: Instant,
    /// When the app had read it, if it is known to have.
    pub read: Option<Instant>,
    /// The events since the app was last known to have read all.
    pub(crate) unread: u32,
    /// The number of the first ping after it. An app answers pings in turn with its input.
    pub(crate) ping: u32,
}

impl Computer {
    /// Waits until the app has read all its input and has done what that asked at once, or until it is plainly not going
    /// to. `None` if there has been no input.
    pub fn wait_until_read(&self) -> Result<Option<LastInput>, Error> {
        let screen = self.screen();
        let Some(input) = screen.last_input() else { return Ok(None) };
        let asked = Instant::now();
        let deadline = (input.given + AT_LEAST + EACH_EVENT * input.unread).max(asked + IDLE_LIMIT);
        // With no answer at the time, what the app last drew is the best sign of when it was done.
        let (mut read, drawn) = (input.read, input.given.max(screen.last_change()));
        if read.is_none() && screen.catch_up_by(deadline, self.system())? {
            read = Some(if asked.elapsed() < AT_ONCE { drawn } else { Instant::now() });
        }
        if read.is_some() {
            self.wait_until_idle(IDLE_LIMIT, Duration::ZERO)?;
        } else if !screen.owes_answer() {
            let limit = deadline.saturating_duration_since(Instant::now());
            read = self.wait_until_idle(limit, CALM)?.map(|last_busy| last_busy.unwrap_or(drawn));
        }
        screen.note_read(&input, read);
        Ok(Some(LastInput { read, ..input }))
    }

    /// Waits until the app has read its input and has drawn since, or is plainly not about to.
    pub(crate) fn wait_for_frame(&self) -> Result<(), Error> {
        self.screen().catch_up()?;
        let (read, mut busy) = (Instant::now(), Instant::now());
        let drawn = self.system().wait_for(FRAME_LIMIT, || {
            busy = if self.status()?.busy { Instant::now() } else { busy };
            Ok((self.screen().last_change() > read || busy.elapsed() >= FRAME).then_some(()))
        });
        drawn.map(drop)
    }

    /// Waits until nothing in the computer has run for `calm`. `None` if `limit` passed first, and else the moment at
    /// which something was last seen to run, if anything was.
    pub(crate) fn wait_until_idle(&self, limit: Duration, calm: Duration) -> Result<Option<Option<Instant>>, Error> {
        let (began, mut last_busy, mut idle_looks) = (Instant::now(), None, 0);
        self.system().wait_for(limit, || {
            (last_busy, idle_looks) =
                if self.status()?.busy { (Some(Instant::now()), 0) } else { (last_busy, idle_looks + 1) };
            // One look can miss work that is passing between the app and the X server.
            Ok((idle_looks >= 2 && last_busy.unwrap_or(began).elapsed() >= calm).then_some(last_busy))
        })
    }
}
