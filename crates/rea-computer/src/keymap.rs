//! Which key code gives which key, and lending the layout's free codes to the characters that it lacks.

use std::collections::{HashMap, VecDeque};
use std::time::Duration;

use rea_core::Error;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::ConnectionExt;

use crate::error::display_failed;
use crate::{Computer, Key, Screen};

/// How long an app that answers no ping is given to fall idle. One that animates never does.
const IDLE_LIMIT: Duration = Duration::from_millis(500);

pub(crate) struct Keymap {
    /// Each key's code, and whether it needs Shift.
    codes: HashMap<Key, (u8, bool)>,
    /// Codes that the layout leaves free for other characters, the one used longest ago first.
    spare: VecDeque<(u8, Option<Key>)>,
}

impl Keymap {
    pub(crate) fn read(screen: &Screen) -> Result<Self, Error> {
        let x = &screen.display().x;
        let (first, last) = (x.setup().min_keycode, x.setup().max_keycode);
        let mapping =
            x.get_keyboard_mapping(first, last - first + 1).map_err(display_failed)?.reply().map_err(display_failed)?;
        let rows = || (first..=last).zip(mapping.keysyms.chunks(mapping.keysyms_per_keycode.into()));
        let mut codes = HashMap::new();
        for level in [0, 1] {
            for (code, keysyms) in rows().filter(|(_, keysyms)| keysyms[level] != 0) {
                // Beyond ASCII the layout has only keys that toolkits treat as media keys.
                if !(0x80..=0xff).contains(&keysyms[level]) {
                    codes.entry(Key(keysyms[level])).or_insert((code, level == 1));
                }
            }
        }
        let spare = rows().skip(1).filter(|(_, keysyms)| keysyms.iter().all(|keysym| *keysym == 0));
        Ok(Self { codes, spare: spare.map(|(code, _)| (code, None)).collect() })
    }

    /// A key's code, and whether it needs Shift. A key that the layout lacks is bound to a spare code.
    pub(crate) fn code(&mut self, computer: &Computer, key: Key) -> Result<(u8, bool), Error> {
        if let Some(known) = self.codes.get(&key) {
            return Ok(*known);
        }
        let bound = self.spare.iter().position(|(_, bound)| *bound == Some(key));
        let at = bound.unwrap_or(0);
        let (code, _) = *self.spare.get(at).ok_or_else(|| display_failed("no spare key"))?;
        if bound.is_none() {
            wait_for_reader(computer)?;
            // With one keysym the server would make a letter lower case unless Shift is down.
            computer
                .screen()
                .display()
                .x
                .change_keyboard_mapping(1, code, 2, &[key.0, key.0])
                .map_err(display_failed)?
                .check()
                .map_err(display_failed)?;
        }
        self.spare.remove(at);
        self.spare.push_back((code, Some(key)));
        Ok((code, false))
    }
}

/// Waits until the keymap can safely change. An app looks a code up when it reads the event, not when the key is
/// pressed, and Xlib forgets a change that it hears of while it is fetching the one before.
fn wait_for_reader(computer: &Computer) -> Result<(), Error> {
    if !computer.screen().catch_up()? {
        computer.wait_until_idle(IDLE_LIMIT, Duration::ZERO)?;
    }
    Ok(())
}
