//! A computer's screen in the page, and a person's keys and clicks on it.
//!
//! The browser has already applied the person's keyboard layout, dead keys and input method, so it sends characters.
//! They take the path that a VNC viewer's keys take, and so are recorded and entered as a replay would enter them.

use std::sync::Arc;

use parking_lot::Mutex;
use rea_computer::{Chord, Computer, Key, RemoteInput};
use rea_core::{Error, ErrorKind};
use rea_evidence::{Point, sha256_hex};
use serde::Deserialize;

const MODIFIERS: [&str; 4] = ["Control", "Shift", "Alt", "Super"];

/// One thing that a person did. Each names the modifiers that were down, so a lost message leaves none stuck.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    Text(String),
    Key {
        name: String,
        held: Vec<String>,
    },
    /// Keys that the browser keeps for itself, and that the person therefore wrote out, as in `Control+w`.
    Chord(String),
    Pointer {
        at: Point,
        buttons: u8,
        held: Vec<String>,
    },
}

fn holding(held: &[Key]) -> Result<Vec<RemoteInput>, Error> {
    let state_of = |key: Key| RemoteInput::Key { keysym: key.keysym(), down: held.contains(&key) };
    MODIFIERS.into_iter().map(|name| Key::parse(name).map(state_of)).collect()
}

impl Event {
    fn as_input(&self) -> Result<Vec<RemoteInput>, Error> {
        let parse = |names: &[String]| names.iter().map(|name| Key::parse(name)).collect::<Result<Vec<_>, _>>();
        let (held, pressed): (Vec<Key>, Vec<Key>) = match self {
            Self::Text(text) => (Vec::new(), text.chars().map(Key::of_char).collect::<Result<_, _>>()?),
            Self::Key { name, held } => (parse(held)?, vec![Key::parse(name)?]),
            Self::Chord(written) => Chord::parse_loosely(written)?.0.into_iter().partition(|key| key.is_modifier()),
            Self::Pointer { held, .. } => (parse(held)?, Vec::new()),
        };
        let mut input = holding(&held)?;
        for key in pressed {
            input.extend([true, false].map(|down| RemoteInput::Key { keysym: key.keysym(), down }));
        }
        if let Self::Pointer { at, buttons, .. } = self {
            input.push(RemoteInput::Pointer { at: at.map(|axis| axis.max(0)), buttons: *buttons });
        }
        Ok(input)
    }
}

struct Seat {
    computer: Arc<Computer>,
    hands: Box<dyn Fn(RemoteInput) + Send + Sync>,
}

/// The computer that the page shows, if there is one. It can be used while a job works on that computer.
#[derive(Default)]
pub(crate) struct Live(Mutex<Option<Arc<Seat>>>);

impl Live {
    pub(crate) fn show(&self, computer: &Arc<Computer>, hands: impl Fn(RemoteInput) + Send + Sync + 'static) {
        *self.0.lock() = Some(Arc::new(Seat { computer: computer.clone(), hands: Box::new(hands) }));
    }

    pub(crate) fn clear(&self) {
        *self.0.lock() = None;
    }

    fn seat(&self) -> Result<Arc<Seat>, Error> {
        self.0.lock().clone().ok_or_else(|| Error::new(ErrorKind::NotFound, "no computer is running"))
    }

    /// Returns the screen's SHA-256 in hex, and then its PNG file unless the page has `seen` that one.
    pub(crate) fn screen(&self, seen: &str) -> Result<Vec<u8>, Error> {
        let png = self.seat()?.computer.screen().picture()?.png();
        let digest = sha256_hex(&png);
        Ok(if digest == seen { digest.into_bytes() } else { [digest.into_bytes(), png].concat() })
    }

    /// Gives all the events to the computer, or none if one of them is malformed.
    pub(crate) fn give(&self, events: &[Event]) -> Result<(), Error> {
        let seat = self.seat()?;
        let inputs = events.iter().map(Event::as_input).collect::<Result<Vec<_>, _>>()?;
        for input in inputs.into_iter().flatten() {
            (seat.hands)(input);
        }
        Ok(())
    }
}
