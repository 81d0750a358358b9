//! A computer's mouse and keyboard, through XTEST.

use std::time::{Duration, Instant};

use parking_lot::MutexGuard;
use rea_core::{Error, ErrorKind};
use rea_evidence::Point;
use x11rb::protocol::xkb::{self, ConnectionExt as _};
use x11rb::protocol::xproto::{self, AutoRepeatMode, ChangeKeyboardControlAux, ConnectionExt, ModMask};
use x11rb::protocol::xtest::ConnectionExt as _;

use crate::error::display_failed;
use crate::keymap::Keymap;
use crate::{Chord, Computer, IsOver, Key, SCREEN, Screen};

/// The X server holds back a button, or a key that was also the last one pressed, until this long after the press
/// before. Toolkits do not count clicks that share a timestamp, and take such keys for auto-repeat, which some drop
/// when they are busy.
const APART: Duration = Duration::from_millis(25);
/// How long a button stays down at least, which gives its release a timestamp of its own.
const HELD: Duration = Duration::from_millis(2);
/// X's number for the mouse's forward button.
const LAST_BUTTON: u8 = 9;

/// Refuses a point that is not on the screen.
pub fn check_point(point: Point) -> Result<(), Error> {
    let ([width, height], is_on) = (SCREEN, |axis: usize| (0..SCREEN[axis].into()).contains(&point[axis]));
    if is_on(0) && is_on(1) {
        Ok(())
    } else {
        Err(Error::input(format!("the point {point:?} is off the {width}x{height} screen")))
    }
}

/// What the mouse and keyboard keep from one use to the next.
pub(crate) struct Devices {
    keymap: Keymap,
    /// The last two codes pressed, since Shift comes between two capitals.
    last_keys: [u8; 2],
    last_press: Instant,
    /// When and where the last gesture that was a click ended.
    pub(crate) last_click: Option<(Instant, Point)>,
}

impl Devices {
    pub(crate) fn new(screen: &Screen) -> Result<Self, Error> {
        set_auto_repeat(screen, false)?;
        Ok(Self { keymap: Keymap::read(screen)?, last_keys: [0; 2], last_press: Instant::now(), last_click: None })
    }
}

/// It is on only while a key is held on purpose, since on a starved machine any key can stay down long enough to repeat.
fn set_auto_repeat(screen: &Screen, on: bool) -> Result<(), Error> {
    let mode = if on { AutoRepeatMode::ON } else { AutoRepeatMode::OFF };
    screen
        .display()
        .x
        .change_keyboard_control(&ChangeKeyboardControlAux::new().auto_repeat_mode(mode))
        .map_err(display_failed)?
        .check()
        .map_err(display_failed)
}

/// A computer's mouse and keyboard, which nobody else can use until this is dropped.
pub struct Input<'a> {
    pub(crate) computer: &'a Computer,
    pub(crate) devices: MutexGuard<'a, Devices>,
    pub(crate) is_over: IsOver<'a>,
}

impl Input<'_> {
    fn send(&mut self, kind: u8, detail: u8, [x, y]: [i16; 2]) -> Result<(), Error> {
        let (display, devices) = (self.computer.screen().display(), &mut *self.devices);
        let delay = match kind {
            xproto::BUTTON_PRESS_EVENT => APART.saturating_sub(devices.last_press.elapsed()),
            xproto::BUTTON_RELEASE_EVENT => HELD,
            xproto::KEY_PRESS_EVENT if devices.last_keys.contains(&detail) => APART,
            _ => Duration::ZERO,
        };
        display
            .x
            .xtest_fake_input(kind, detail, delay.as_millis() as u32, display.root, x, y, 0)
            .map_err(display_failed)?
            .check()
            .map_err(display_failed)?;
        self.computer.screen().note_input();
        match kind {
            xproto::KEY_PRESS_EVENT => devices.last_keys = [devices.last_keys[1], detail],
            xproto::BUTTON_PRESS_EVENT => devices.last_press = Instant::now(),
            _ => {}
        }
        Ok(())
    }

    /// Refuses to `begin` anything once the use is over.
    fn go_on(&self, begin: bool) -> Result<(), Error> {
        if begin && (self.is_over)() { Err(Error::interrupted()) } else { Ok(()) }
    }

    /// Lets go of every key and button, whoever pressed it, and turns CapsLock and its like off.
    pub(crate) fn let_go(&mut self) -> Result<(), Error> {
        set_auto_repeat(self.computer.screen(), false)?;
        self.devices.last_click = None;
        let x = &self.computer.screen().display().x;
        let down = x.query_keymap().map_err(display_failed)?.reply().map_err(display_failed)?.keys;
        let mut codes = (0..=u8::MAX).filter(|code| down[usize::from(code / 8)] >> (code % 8) & 1 == 1);
        codes.try_for_each(|code| self.send(xproto::KEY_RELEASE_EVENT, code, [0, 0]))?;
        (1..=LAST_BUTTON).try_for_each(|number| self.button(number, false))?;
        let (keyboard, all, none) = (xkb::ID::USE_CORE_KBD.into(), ModMask::from(0xff_u8), ModMask::default());
        x.xkb_use_extension(1, 0).map_err(display_failed)?.reply().map_err(display_failed)?;
        x.xkb_latch_lock_state(keyboard, all, none, true, xkb::Group::M1, none, false, 0)
            .map_err(display_failed)?
            .check()
            .map_err(display_failed)
    }

    /// Presses the keys in order, or releases them in reverse.
    pub fn hold(&mut self, keys: &Chord, down: bool) -> Result<(), Error> {
        self.go_on(down)?;
        let mut codes = Vec::new();
        for key in &keys.0 {
            let (code, shifted) = self.devices.keymap.code(self.computer, *key)?;
            if shifted && !keys.0.contains(&Key::SHIFT) {
                codes.push(self.devices.keymap.code(self.computer, Key::SHIFT)?.0);
            }
            codes.push(code);
        }
        if !down {
            codes.reverse();
        }
        let kind = if down { xproto::KEY_PRESS_EVENT } else { xproto::KEY_RELEASE_EVENT };
        codes.into_iter().try_for_each(|code| self.send(kind, code, [0, 0]))
    }

    /// Like [`Self::hold`], but a key that is no modifier repeats for as long as it is down, as on a real keyboard.
    pub(crate) fn hold_repeating(&mut self, keys: &Chord, down: bool) -> Result<(), Error> {
        self.go_on(down)?;
        if !keys.0.iter().all(|key| key.is_modifier()) {
            set_auto_repeat(self.computer.screen(), down)?;
        }
        self.hold(keys, down)
    }

    /// Presses and releases a chord.
    pub fn press(&mut self, keys: &Chord) -> Result<(), Error> {
        self.hold(keys, true)?;
        // A window manager switches windows when the modifier is let go, and misses that until it has the keyboard.
        if keys.0.len() > 1 && keys.0.last() == Some(&Key::TAB) && keys.0[0] != Key::SHIFT {
            self.computer.settle(APART * 4, APART * 20)?;
        }
        self.hold(keys, false)
    }

    /// Types any text, exactly.
    pub fn type_text(&mut self, text: &str) -> Result<(), Error> {
        let keys: Vec<_> = text
            .chars()
            .map(Key::of_char)
            .collect::<Result<_, _>>()
            .map_err(|error| error.with_kind(ErrorKind::BadGesture))?;
        for (at, key) in keys.into_iter().enumerate() {
            if at == 1 {
                // The first character may call up the field that takes the rest, as in a list that searches as one
                // types. A toolkit drops the keys that come before it has drawn that field.
                self.computer.wait_for_frame()?;
            }
            self.press(&Chord(vec![key]))?;
        }
        Ok(())
    }

    /// Moves the pointer to a point on the screen.
    pub fn move_to(&mut self, point: Point) -> Result<(), Error> {
        check_point(point).map_err(|error| error.with_kind(ErrorKind::BadGesture))?;
        self.go_on(true)?;
        self.send(xproto::MOTION_NOTIFY_EVENT, 0, point.map(|pixels| pixels as i16))
    }

    /// Presses and releases one of X's buttons, `count` times over.
    pub fn click(&mut self, number: u8, count: u32) -> Result<(), Error> {
        (0..count).try_for_each(|_| self.button(number, true).and_then(|()| self.button(number, false)))
    }

    /// Presses or releases one of X's buttons: 1 to 3 are left, middle and right, and 4 to 7 scroll.
    pub fn button(&mut self, number: u8, down: bool) -> Result<(), Error> {
        self.go_on(down)?;
        self.send(if down { xproto::BUTTON_PRESS_EVENT } else { xproto::BUTTON_RELEASE_EVENT }, number, [0, 0])
    }
}
