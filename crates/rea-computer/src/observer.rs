//! What is known of a screen's recent past, and the thread that learns it from the X server's events.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Instant;

use parking_lot::{Condvar, Mutex};
use rea_core::Error;
use rea_evidence::Window;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::damage::{ConnectionExt as _, ReportLevel};
use x11rb::protocol::xproto::{AtomEnum, ChangeWindowAttributesAux, ConnectionExt, EventMask};

use crate::caret::Blinks;
use crate::display::{Display, confirm, reply_to};
use crate::error::display_failed;
use crate::windows::Shown;

/// The last input that a computer was given.
#[derive(Debug, Clone, Copy)]
pub struct LastInput {
    /// When the input was given.
    pub given: Instant,
    /// When the app had read the input. `None` if the app is not known to have read it.
    pub read: Option<Instant>,
    /// How many input events were sent since the app was last known to have read all its input.
    pub(crate) unread: u32,
    /// The number of the first ping after the input. An app handles events in order, so its answer to that ping shows
    /// that it has read the input.
    pub(crate) ping: u32,
}

/// What has lately happened on a screen.
pub(crate) struct Observed {
    /// When something larger than a caret was last drawn, or a window last changed.
    pub(crate) last_change: Instant,
    /// Each window that `opened`, `changed` or `closed`, with the time.
    pub(crate) history: Vec<(Instant, &'static str, Window)>,
    /// The number of the last ping that was sent. Pings are numbered from 1.
    pub(crate) last_ping_sent: u32,
    /// The highest number of any ping that an app has answered.
    pub(crate) last_ping_answered: u32,
    /// For each window that was pinged, whether it has ever answered. A window that never has is not waited for again.
    pub(crate) answers_pings: HashMap<u32, bool>,
    pub(crate) last_input: Option<LastInput>,
    /// When the app was last seen to be at rest.
    pub(crate) last_rest: Option<Instant>,
    /// When an agent last asked to see the screen.
    pub(crate) last_look: Option<Instant>,
}

impl Observed {
    fn note_answer(&mut self, ping: u32) {
        // A number above any that rea has sent is a timestamp, in the answer to one of the window manager's own pings.
        if ping > self.last_ping_sent {
            return;
        }
        self.last_ping_answered = self.last_ping_answered.max(ping);
        if let Some(input) = &mut self.last_input
            && ping >= input.ping
            && input.read.is_none()
        {
            input.read = Some(Instant::now());
        }
    }

    /// Adds the differences between two lists of windows to the history.
    fn note_windows(&mut self, before: &[Shown], now: &[Shown]) {
        let is_open = |id: u32| now.iter().any(|shown| shown.id == id);
        for old in before {
            if !is_open(old.id) {
                self.note_window("closed", old);
            }
        }
        for new in now {
            match before.iter().find(|old| old.id == new.id) {
                None => self.note_window("opened", new),
                Some(old) if old.window != new.window => self.note_window("changed", new),
                Some(_) => {}
            }
        }
        // Forget whether closed windows answered pings, since the next app's windows get the same ids.
        self.answers_pings.retain(|id, _| is_open(*id));
    }

    fn note_window(&mut self, what: &'static str, shown: &Shown) {
        self.last_change = Instant::now();
        self.history.push((Instant::now(), what, shown.window.clone()));
    }
}

/// The state that a screen shares with the thread that reads its X server's events.
pub(crate) struct Observer {
    pub(crate) observed: Mutex<Observed>,
    /// Notified each time that an app answers a ping.
    pub(crate) ping_answered: Condvar,
}

impl Observer {
    pub(crate) fn new() -> Arc<Self> {
        let observed = Observed {
            last_change: Instant::now(),
            history: Vec::new(),
            last_ping_sent: 0,
            last_ping_answered: 0,
            answers_pings: HashMap::new(),
            last_input: None,
            last_rest: None,
            last_look: None,
        };
        Arc::new(Self { observed: Mutex::new(observed), ping_answered: Condvar::new() })
    }

    /// Subscribes to drawing, window changes and answers to pings on `display`, and starts the thread that reads them.
    pub(crate) fn start(self: Arc<Self>, display: Display) -> Result<(), Error> {
        let x = &display.x;
        reply_to(x.damage_query_version(1, 1))?;
        let damage = x.generate_id().map_err(display_failed)?;
        x.damage_create(damage, display.root, ReportLevel::RAW_RECTANGLES).map_err(display_failed)?;
        // Some toolkits send their answer to a ping with SUBSTRUCTURE_NOTIFY, and others with STRUCTURE_NOTIFY.
        let events = EventMask::PROPERTY_CHANGE | EventMask::SUBSTRUCTURE_NOTIFY | EventMask::STRUCTURE_NOTIFY;
        confirm(x.change_window_attributes(display.root, &ChangeWindowAttributesAux::new().event_mask(events)))?;
        // The thread ends when the X server does. Its error is dropped, since the screen's next request fails too.
        std::thread::spawn(move || self.read_events(&display));
        Ok(())
    }

    fn read_events(&self, display: &Display) -> Result<(), Error> {
        let atoms = &display.atoms;
        let window_properties =
            [atoms._NET_CLIENT_LIST_STACKING, atoms._NET_WM_NAME, AtomEnum::WM_NAME.into(), AtomEnum::WM_CLASS.into()];
        let mut known_windows = Vec::new();
        let mut blinks = Blinks::default();
        loop {
            match display.x.wait_for_event().map_err(display_failed)? {
                Event::DamageNotify(damage) if !blinks.is_blink(display, damage.area)? => {
                    self.observed.lock().last_change = Instant::now();
                }
                Event::ClientMessage(message) if message.data.as_data32()[0] == atoms._NET_WM_PING => {
                    let mut observed = self.observed.lock();
                    observed.note_answer(message.data.as_data32()[1]);
                    self.ping_answered.notify_all();
                }
                Event::PropertyNotify(change) if window_properties.contains(&change.atom) => {
                    subscribe_to_properties(display)?;
                    let windows = display.windows()?;
                    self.observed.lock().note_windows(&known_windows, &windows);
                    known_windows = windows;
                }
                _ => {}
            }
        }
    }
}

/// Asks for an event whenever a property of any managed window changes, such as its title.
fn subscribe_to_properties(display: &Display) -> Result<(), Error> {
    let changes = ChangeWindowAttributesAux::new().event_mask(EventMask::PROPERTY_CHANGE);
    for id in display.managed_ids() {
        display.x.change_window_attributes(id, &changes).map_err(display_failed)?.ignore_error();
    }
    Ok(())
}
