//! Pinging the focused app with `_NET_WM_PING`. An app handles events in order, so its answer shows that it has read all
//! the input sent before the ping.

use std::time::{Duration, Instant};

use rea_core::Error;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask};

use crate::error::display_failed;
use crate::observer::Observed;
use crate::screen::Screen;
use crate::system::System;

/// How long an app is given to answer a ping.
const PING_LIMIT: Duration = Duration::from_secs(10);
/// How often the wait for a ping's answer looks for a change of focus or a cancellation.
const RECHECK_EVERY: Duration = Duration::from_millis(10);

/// A ping that has been sent.
struct Ping {
    window: u32,
    number: u32,
}

impl Screen {
    /// Whether the focused window has answered pings before, but has not yet answered the last one.
    pub(crate) fn owes_answer(&self) -> bool {
        let focused = self.focused_id().unwrap_or_default();
        self.with_observed(|observed| {
            observed.answers_pings.get(&focused) == Some(&true) && observed.last_ping_answered < observed.last_ping_sent
        })
    }

    /// Pings the focused app if there has been input since the last ping, and does not wait for the answer. The answer
    /// records when the app had read the input.
    pub fn ask_if_read(&self) -> Result<(), Error> {
        let is_unasked = self
            .with_observed(|observed| observed.last_input.is_some_and(|input| input.ping > observed.last_ping_sent));
        if is_unasked {
            self.ping()?;
        }
        Ok(())
    }

    /// Waits until the focused app has read all the input sent so far. Returns false if the app did not answer a ping.
    pub(crate) fn catch_up(&self) -> Result<bool, Error> {
        self.ping_and_wait(Instant::now() + PING_LIMIT, || Ok(()))
    }

    /// Waits up to `deadline` until the focused app has read all the input sent so far. If the focus moves, the newly
    /// focused window is asked. Returns whether the app answered.
    pub(crate) fn catch_up_by(&self, deadline: Instant, system: &System) -> Result<bool, Error> {
        loop {
            let window = self.focused_id();
            let answered = self.ping_and_wait(deadline, || system.check_cancelled())?;
            if self.focused_id() == window || Instant::now() >= deadline {
                return Ok(answered);
            }
        }
    }

    /// Pings the focused window. Returns `None`, and sends nothing, if that window does not answer pings.
    fn ping(&self) -> Result<Option<Ping>, Error> {
        let display = self.display();
        let x = &display.x;
        let atoms = &display.atoms;
        // Discard queued events. The X server tells every client of each keymap change, and nothing else reads them here.
        while x.poll_for_event().map_err(display_failed)?.is_some() {}

        let Some(window) = self.focused_id() else { return Ok(None) };
        let may_answer = display.words(window, atoms.WM_PROTOCOLS).contains(&atoms._NET_WM_PING)
            && self.with_observed(|observed| observed.answers_pings.get(&window) != Some(&false));
        if !may_answer {
            return Ok(None);
        }
        let number = self.with_observed(|observed| {
            observed.last_ping_sent += 1;
            observed.last_ping_sent
        });
        let ping = ClientMessageEvent::new(32, window, atoms.WM_PROTOCOLS, [atoms._NET_WM_PING, number, window, 0, 0]);
        x.send_event(false, window, EventMask::NO_EVENT, ping).map_err(display_failed)?.ignore_error();
        x.flush().map_err(display_failed)?;
        Ok(Some(Ping { window, number }))
    }

    /// Pings the focused window, and returns whether it answered before `deadline`.
    fn ping_and_wait(&self, deadline: Instant, check_cancelled: impl Fn() -> Result<(), Error>) -> Result<bool, Error> {
        let Some(Ping { window, number }) = self.ping()? else { return Ok(false) };
        let observer = self.observer();
        let is_unanswered = |observed: &mut Observed| observed.last_ping_answered < number;
        // Stop waiting when the window loses the focus, since a window that has closed never answers.
        while Instant::now() < deadline && self.focused_id() == Some(window) {
            check_cancelled()?;
            let mut observed = observer.observed.lock();
            let waited = observer.ping_answered.wait_while_for(&mut observed, is_unanswered, RECHECK_EVERY);
            if !waited.timed_out() {
                observed.answers_pings.insert(window, true);
                return Ok(true);
            }
        }
        if Instant::now() >= deadline {
            self.with_observed(|observed| {
                observed.answers_pings.entry(window).or_insert(false);
            });
        }
        Ok(false)
    }
}
