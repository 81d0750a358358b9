//! Telling when the app has read its input. The X server takes keys far faster than an app may.

use std::time::{Duration, Instant};

use rea_core::Error;

use crate::computer::Computer;
use crate::observer::LastInput;

/// How long an app is given to read its input, before the extra time for each unread event is added.
const READ_LIMIT: Duration = Duration::from_secs(10);
/// The extra time that an app is given for each key press or pointer move that it has not read yet.
const READ_LIMIT_PER_EVENT: Duration = Duration::from_millis(10);
/// How long an app that has read all its input is given to fall idle. An app that animates never does.
const IDLE_LIMIT: Duration = Duration::from_secs(3);
/// An app that answers a ping within this time had no input left to read.
const AT_ONCE: Duration = Duration::from_millis(50);
/// How long an app that answers no ping must be idle to count as having read its input.
const CALM: Duration = Duration::from_millis(150);
/// A little longer than a toolkit waits before it draws its next frame.
const FRAME: Duration = Duration::from_millis(20);
/// How long a busy app is given to draw a frame.
const FRAME_LIMIT: Duration = Duration::from_secs(1);

/// The end of a successful wait for a computer to fall idle.
pub(crate) struct Idle {
    /// When something was last seen to run during the wait. `None` if the computer was idle all along.
    last_busy: Option<Instant>,
}

impl Computer {
    /// Waits until the app has read all its input and has done the immediate work that it asked for, or until it plainly
    /// will not. Returns `None` if there has been no input.
    pub fn wait_until_read(&self) -> Result<Option<LastInput>, Error> {
        let screen = self.screen();
        let Some(input) = screen.last_input() else { return Ok(None) };
        let asked = Instant::now();
        let deadline = (input.given + READ_LIMIT + READ_LIMIT_PER_EVENT * input.unread).max(asked + IDLE_LIMIT);
        // If no ping recorded when the app finished reading, the time of its last drawing is the best estimate.
        let drawn = input.given.max(screen.last_change());
        let mut read = input.read;
        if read.is_none() && screen.catch_up_by(deadline, self.system())? {
            read = Some(if asked.elapsed() < AT_ONCE { drawn } else { Instant::now() });
        }
        if read.is_some() {
            self.wait_until_idle(IDLE_LIMIT, Duration::ZERO)?;
        } else if !screen.owes_answer() {
            let limit = deadline.saturating_duration_since(Instant::now());
            read = self.wait_until_idle(limit, CALM)?.map(|idle| idle.last_busy.unwrap_or(drawn));
        }
        screen.note_read(&input, read);
        Ok(Some(LastInput { read, ..input }))
    }

    /// Waits until the app has read its input and has drawn since, or has been idle for longer than a frame takes.
    pub(crate) fn wait_for_frame(&self) -> Result<(), Error> {
        self.screen().catch_up()?;
        let read = Instant::now();
        let mut last_busy = Instant::now();
        self.system().wait_until(FRAME_LIMIT, || {
            if self.status()?.busy {
                last_busy = Instant::now();
            }
            Ok(self.screen().last_change() > read || last_busy.elapsed() >= FRAME)
        })?;
        Ok(())
    }

    /// Waits until nothing in the computer has run for `calm`. Returns `None` if `limit` passed first.
    pub(crate) fn wait_until_idle(&self, limit: Duration, calm: Duration) -> Result<Option<Idle>, Error> {
        let began = Instant::now();
        let mut last_busy = None;
        let mut idle_samples = 0;
        let is_idle = self.system().wait_until(limit, || {
            if self.status()?.busy {
                last_busy = Some(Instant::now());
                idle_samples = 0;
            } else {
                idle_samples += 1;
            }
            // Two idle samples in a row are needed, since one can miss work that is passing between the app and X.
            Ok(idle_samples >= 2 && last_busy.unwrap_or(began).elapsed() >= calm)
        })?;
        Ok(if is_idle { Some(Idle { last_busy }) } else { None })
    }
}
