//! Which key code gives which key, and lending the layout's free codes to the characters that it lacks.

use std::collections::{HashMap, VecDeque};

use rea_core::Error;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::ConnectionExt;

use crate::display::{Display, confirm, reply_to};
use crate::error::display_failed;
use crate::keys::Key;

/// How to type one key: the X key code to press, and whether Shift has to be down.
#[derive(Clone, Copy)]
pub(crate) struct Keystroke {
    pub(crate) code: u8,
    pub(crate) needs_shift: bool,
}

/// The X server's keyboard layout, with the keys that rea has added to it.
pub(crate) struct Keymap {
    layout: HashMap<Key, Keystroke>,
    /// The key codes that the layout leaves free, each with the key that rea has bound to it. The least recently used
    /// comes first.
    spare: VecDeque<(u8, Option<Key>)>,
}

impl Keymap {
    pub(crate) fn read(display: &Display) -> Result<Self, Error> {
        let first = display.x.setup().min_keycode;
        let last = display.x.setup().max_keycode;
        let mapping = reply_to(display.x.get_keyboard_mapping(first, last - first + 1))?;
        let rows = || (first..=last).zip(mapping.keysyms.chunks(mapping.keysyms_per_keycode.into()));
        let mut layout = HashMap::new();
        for level in [0, 1] {
            for (code, keysyms) in rows() {
                let keysym = keysyms[level];
                // Skip the layout's Latin-1 characters beyond ASCII: toolkits treat their key codes as media keys.
                if keysym != 0 && !(0x80..=0xff).contains(&keysym) {
                    layout.entry(Key(keysym)).or_insert(Keystroke { code, needs_shift: level == 1 });
                }
            }
        }
        let free = rows().skip(1).filter(|(_, keysyms)| keysyms.iter().all(|keysym| *keysym == 0));
        Ok(Self { layout, spare: free.map(|(code, _)| (code, None)).collect() })
    }

    /// Returns how to type `key`. A key that the layout lacks is bound to a spare key code, and `before_binding` is
    /// called before the keymap changes.
    pub(crate) fn keystroke(
        &mut self,
        display: &Display,
        key: Key,
        before_binding: impl FnOnce() -> Result<(), Error>,
    ) -> Result<Keystroke, Error> {
        if let Some(known) = self.layout.get(&key) {
            return Ok(*known);
        }
        let already_bound = self.spare.iter().position(|(_, bound)| *bound == Some(key));
        let index = already_bound.unwrap_or(0);
        let (code, _) = *self.spare.get(index).ok_or_else(|| display_failed("no spare key"))?;
        if already_bound.is_none() {
            before_binding()?;
            // The keysym is given twice, since with only one the X server makes a letter lower case unless Shift is down.
            confirm(display.x.change_keyboard_mapping(1, code, 2, &[key.0, key.0]))?;
        }
        self.spare.remove(index);
        self.spare.push_back((code, Some(key)));
        Ok(Keystroke { code, needs_shift: false })
    }
}
