//! The state of a computer's mouse and keyboard, and sending single events through XTEST.

use std::time::{Duration, Instant};

use rea_core::Error;
use rea_evidence::Point;
use x11rb::protocol::xproto::{self, AutoRepeatMode, ChangeKeyboardControlAux, ConnectionExt};
use x11rb::protocol::xtest::ConnectionExt as _;

use crate::display::{confirm, reply_to};
use crate::keymap::Keymap;
use crate::screen::Screen;

/// The least time between two button presses, or two presses of the same key. Toolkits do not count clicks that share a
/// timestamp. They take such key presses for auto-repeat, which some drop when they are busy.
pub(crate) const PRESS_GAP: Duration = Duration::from_millis(25);
/// The least time that a button stays down, which gives its release a timestamp of its own.
const BUTTON_HOLD: Duration = Duration::from_millis(2);

/// What the mouse and keyboard remember from one use to the next.
pub(crate) struct Devices {
    pub(crate) keymap: Keymap,
    /// The last two key codes pressed. Two are needed to notice a repeated capital, since Shift is pressed in between.
    last_keys: [u8; 2],
    last_button_press: Instant,
    /// When and where the last click gesture ended.
    pub(crate) last_click: Option<(Instant, Point)>,
}

impl Devices {
    /// Turns auto-repeat off on the screen's X server, and reads its keyboard layout.
    pub(crate) fn new(screen: &Screen) -> Result<Self, Error> {
        set_auto_repeat(screen, false)?;
        let keymap = Keymap::read(&screen.display())?;
        Ok(Self { keymap, last_keys: [0; 2], last_button_press: Instant::now(), last_click: None })
    }

    /// Presses or releases the key with this X key code.
    pub(crate) fn send_key(&mut self, screen: &Screen, code: u8, down: bool) -> Result<(), Error> {
        if !down {
            return send(screen, xproto::KEY_RELEASE_EVENT, code, Duration::ZERO, [0, 0]);
        }
        let delay = if self.last_keys.contains(&code) { PRESS_GAP } else { Duration::ZERO };
        send(screen, xproto::KEY_PRESS_EVENT, code, delay, [0, 0])?;
        self.last_keys = [self.last_keys[1], code];
        Ok(())
    }

    /// Presses or releases the mouse button with this X button number.
    pub(crate) fn send_button(&mut self, screen: &Screen, number: u8, down: bool) -> Result<(), Error> {
        if !down {
            return send(screen, xproto::BUTTON_RELEASE_EVENT, number, BUTTON_HOLD, [0, 0]);
        }
        let delay = PRESS_GAP.saturating_sub(self.last_button_press.elapsed());
        send(screen, xproto::BUTTON_PRESS_EVENT, number, delay, [0, 0])?;
        self.last_button_press = Instant::now();
        Ok(())
    }

    /// Moves the pointer to a point on the screen.
    pub(crate) fn send_motion(&mut self, screen: &Screen, point: Point) -> Result<(), Error> {
        send(screen, xproto::MOTION_NOTIFY_EVENT, 0, Duration::ZERO, point)
    }

    /// Releases every key that the X server has down, whoever pressed it.
    pub(crate) fn release_keys(&mut self, screen: &Screen) -> Result<(), Error> {
        let bitmap = reply_to(screen.display().x.query_keymap())?.keys;
        for code in 0..=u8::MAX {
            let is_down = bitmap[usize::from(code / 8)] >> (code % 8) & 1 == 1;
            if is_down {
                self.send_key(screen, code, false)?;
            }
        }
        Ok(())
    }
}

/// Has the X server fake one input event after `delay`, and waits until it has. `detail` is a key code or button number.
fn send(screen: &Screen, event_type: u8, detail: u8, delay: Duration, point: Point) -> Result<(), Error> {
    let display = screen.display();
    let [x, y] = point.map(|pixels| pixels as i16);
    confirm(display.x.xtest_fake_input(event_type, detail, delay.as_millis() as u32, display.root, x, y, 0))?;
    screen.note_input();
    Ok(())
}

/// Turns the keyboard's auto-repeat on or off. rea has it on only while a key is held on purpose, since on an overloaded
/// machine any key can stay down long enough to repeat.
pub(crate) fn set_auto_repeat(screen: &Screen, on: bool) -> Result<(), Error> {
    let mode = if on { AutoRepeatMode::ON } else { AutoRepeatMode::OFF };
    let display = screen.display();
    confirm(display.x.change_keyboard_control(&ChangeKeyboardControlAux::new().auto_repeat_mode(mode)))
}
