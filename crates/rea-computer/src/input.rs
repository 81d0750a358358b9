//! Using a computer's mouse and keyboard: chords, text, moves and clicks.

use std::time::Duration;

use parking_lot::MutexGuard;
use rea_core::{Error, ErrorKind};
use rea_evidence::Point;
use x11rb::protocol::xkb::{self, ConnectionExt as _};
use x11rb::protocol::xproto::ModMask;

use crate::computer::Computer;
use crate::devices::{Devices, PRESS_GAP, set_auto_repeat};
use crate::display::{Display, confirm, reply_to};
use crate::keymap::Keystroke;
use crate::keys::{Chord, Key};
use crate::pace::IsOver;

/// The highest mouse button number in use, which is X's number for the forward button.
const LAST_BUTTON: u8 = 9;
/// How long an app that answers no ping is given to fall idle before the keymap changes. An app that animates never does.
const KEYMAP_IDLE_LIMIT: Duration = Duration::from_millis(500);

/// A computer's mouse and keyboard, which nobody else can use until this is dropped.
pub struct Input<'a> {
    pub(crate) computer: &'a Computer,
    pub(crate) devices: MutexGuard<'a, Devices>,
    pub(crate) is_over: IsOver<'a>,
}

impl Computer {
    /// Takes the computer's mouse and keyboard, once nobody else is using them.
    pub fn input(&self) -> Input<'_> {
        self.input_until(&|| false)
    }

    /// Takes the computer's mouse and keyboard. Once `is_over` returns true they refuse everything except releasing keys
    /// and buttons, even in the middle of a text.
    pub(crate) fn input_until<'a>(&'a self, is_over: IsOver<'a>) -> Input<'a> {
        Input { computer: self, devices: self.devices.lock(), is_over }
    }
}

impl Input<'_> {
    /// Fails as interrupted if the caller's use of the computer has ended.
    fn check_not_over(&self) -> Result<(), Error> {
        if (self.is_over)() { Err(Error::interrupted()) } else { Ok(()) }
    }

    /// Releases every key and button, whoever pressed it, and turns off lock keys such as CapsLock.
    pub(crate) fn release_all(&mut self) -> Result<(), Error> {
        let screen = self.computer.screen();
        set_auto_repeat(screen, false)?;
        self.devices.last_click = None;
        self.devices.release_keys(screen)?;
        for number in 1..=LAST_BUTTON {
            self.button(number, false)?;
        }
        clear_lock_keys(&screen.display())
    }

    fn keystroke(&mut self, key: Key) -> Result<Keystroke, Error> {
        let computer = self.computer;
        self.devices.keymap.keystroke(&computer.screen().display(), key, || wait_until_keymap_can_change(computer))
    }

    /// Presses the keys in order if `down`, and otherwise releases them in reverse order.
    pub fn hold(&mut self, keys: &Chord, down: bool) -> Result<(), Error> {
        if down {
            self.check_not_over()?;
        }
        let mut codes = Vec::new();
        for key in &keys.0 {
            let keystroke = self.keystroke(*key)?;
            if keystroke.needs_shift && !keys.0.contains(&Key::SHIFT) {
                codes.push(self.keystroke(Key::SHIFT)?.code);
            }
            codes.push(keystroke.code);
        }
        if !down {
            codes.reverse();
        }
        for code in codes {
            self.devices.send_key(self.computer.screen(), code, down)?;
        }
        Ok(())
    }

    /// Presses or releases keys with auto-repeat, so that a key other than a modifier repeats for as long as it is down.
    pub(crate) fn hold_repeating(&mut self, keys: &Chord, down: bool) -> Result<(), Error> {
        if down {
            self.check_not_over()?;
        }
        if !keys.0.iter().all(|key| key.is_modifier()) {
            set_auto_repeat(self.computer.screen(), down)?;
        }
        self.hold(keys, down)
    }

    /// Presses and releases a chord.
    pub fn press(&mut self, keys: &Chord) -> Result<(), Error> {
        self.hold(keys, true)?;
        // With Alt+Tab, a window manager switches windows when Alt is released. It misses the release unless it has had
        // time to grab the keyboard.
        if keys.0.len() > 1 && keys.0.last() == Some(&Key::TAB) && keys.0[0] != Key::SHIFT {
            self.computer.settle(PRESS_GAP * 4, PRESS_GAP * 20)?;
        }
        self.hold(keys, false)
    }

    /// Types any text exactly, including characters that the keyboard layout lacks.
    pub fn type_text(&mut self, text: &str) -> Result<(), Error> {
        let keys: Result<Vec<_>, _> = text.chars().map(Key::of_char).collect();
        let keys = keys.map_err(|error| error.with_kind(ErrorKind::BadGesture))?;
        for (index, key) in keys.into_iter().enumerate() {
            if index == 1 {
                // The first character may open the field that takes the rest, as in a list that searches as one
                // types. A toolkit drops the keys that come before it has drawn that field.
                self.computer.wait_for_frame()?;
            }
            self.press(&Chord(vec![key]))?;
        }
        Ok(())
    }

    /// Moves the pointer to a point on the screen.
    pub fn move_to(&mut self, point: Point) -> Result<(), Error> {
        self.computer.screen().size().check_point(point).map_err(|error| error.with_kind(ErrorKind::BadGesture))?;
        self.check_not_over()?;
        self.devices.send_motion(self.computer.screen(), point)
    }

    /// Presses and releases the mouse button with this X button number, `count` times.
    pub fn click(&mut self, number: u8, count: u32) -> Result<(), Error> {
        for _ in 0..count {
            self.button(number, true)?;
            self.button(number, false)?;
        }
        Ok(())
    }

    /// Presses or releases one of X's buttons: 1 to 3 are left, middle and right, and 4 to 7 scroll.
    pub fn button(&mut self, number: u8, down: bool) -> Result<(), Error> {
        if down {
            self.check_not_over()?;
        }
        self.devices.send_button(self.computer.screen(), number, down)
    }
}

/// Turns off CapsLock and every other locked modifier, and returns to the first keyboard layout.
fn clear_lock_keys(display: &Display) -> Result<(), Error> {
    let keyboard = xkb::ID::USE_CORE_KBD.into();
    let all = ModMask::from(0xff_u8);
    let none = ModMask::default();
    reply_to(display.x.xkb_use_extension(1, 0))?;
    confirm(display.x.xkb_latch_lock_state(keyboard, all, none, true, xkb::Group::M1, none, false, 0))
}

/// Waits until the app has read its input, so that the keymap can safely change. An app looks a key code up when it
/// reads the event, not when the key is pressed. Xlib also forgets a change that comes while it fetches the one before.
fn wait_until_keymap_can_change(computer: &Computer) -> Result<(), Error> {
    if !computer.screen().catch_up()? {
        computer.wait_until_idle(KEYMAP_IDLE_LIMIT, Duration::ZERO)?;
    }
    Ok(())
}
