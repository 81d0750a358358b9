//! A computer's mouse and keyboard, through XTEST.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};

use rea_evidence::Point;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{self, AutoRepeatMode, ChangeKeyboardControlAux, ConnectionExt};
use x11rb::protocol::xtest::ConnectionExt as _;

use crate::{Chord, Error, Key, SCREEN, Screen};

/// How long an app that answers no ping is given to read a key before that key is bound to another character.
const UNHEARD_GRACE: Duration = Duration::from_millis(100);

/// The X server holds back a button, or a key that was also the last one pressed, until this long after the press
/// before. Toolkits do not count clicks that share a timestamp, and take such keys for auto-repeat, which some drop
/// when they are busy.
const APART: Duration = Duration::from_millis(25);
/// How long a button stays down at least, which gives its release a timestamp of its own.
const HELD: Duration = Duration::from_millis(2);

/// Refuses a point that is not on the screen.
pub fn check_point(point: Point) -> Result<(), String> {
    let ([width, height], is_on) = (SCREEN, |axis: usize| (0..SCREEN[axis].into()).contains(&point[axis]));
    if is_on(0) && is_on(1) { Ok(()) } else { Err(format!("the point {point:?} is off the {width}x{height} screen")) }
}

/// A computer's mouse and keyboard.
pub struct Input {
    screen: Arc<Screen>,
    /// Each key's code, and whether it needs Shift.
    codes: HashMap<Key, (u8, bool)>,
    /// Codes that the layout leaves free for other characters, the one bound longest ago first.
    spare: VecDeque<(u8, Option<Key>)>,
    /// How many of the spare codes were pressed since the app last caught up.
    unread: usize,
    /// The last two codes pressed, since Shift comes between two capitals.
    last_keys: [u8; 2],
    last_press: Instant,
}

impl Input {
    pub(crate) fn new(screen: Arc<Screen>) -> Result<Self, Error> {
        let x = &screen.display.x;
        let (first, last) = (x.setup().min_keycode, x.setup().max_keycode);
        let mapping = x.get_keyboard_mapping(first, last - first + 1)?.reply()?;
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
        let spare = spare.map(|(code, _)| (code, None)).collect();
        // On a starved machine a key can stay down long enough to repeat.
        x.change_keyboard_control(&ChangeKeyboardControlAux::new().auto_repeat_mode(AutoRepeatMode::OFF))?;
        Ok(Self { screen, codes, spare, unread: 0, last_keys: [0; 2], last_press: Instant::now() })
    }

    fn send(&mut self, kind: u8, detail: u8, [x, y]: [i16; 2]) -> Result<(), Error> {
        let display = &self.screen.display;
        let delay = match kind {
            xproto::BUTTON_PRESS_EVENT => APART.saturating_sub(self.last_press.elapsed()),
            xproto::BUTTON_RELEASE_EVENT => HELD,
            xproto::KEY_PRESS_EVENT if self.last_keys.contains(&detail) => APART,
            _ => Duration::ZERO,
        };
        display.x.xtest_fake_input(kind, detail, delay.as_millis() as u32, display.root, x, y, 0)?.check()?;
        match kind {
            xproto::KEY_PRESS_EVENT => self.last_keys = [self.last_keys[1], detail],
            xproto::BUTTON_PRESS_EVENT => self.last_press = Instant::now(),
            _ => {}
        }
        Ok(())
    }

    /// Binds a spare code to a key that the layout lacks. An app looks a code up when it reads the event, not when
    /// the key is pressed, so a code stays bound until the app has caught up.
    fn code(&mut self, key: Key) -> Result<(u8, bool), Error> {
        if let Some(known) = self.codes.get(&key) {
            return Ok(*known);
        }
        let bound = self.spare.iter().position(|(_, bound)| *bound == Some(key));
        if bound.is_none() && self.unread >= self.spare.len() {
            if !self.screen.catch_up()? {
                std::thread::sleep(UNHEARD_GRACE);
            }
            self.unread = 0;
        }
        let (code, _) = self.spare.remove(bound.unwrap_or(0)).ok_or_else(|| Error::Display("no spare key".into()))?;
        if bound.is_none() {
            // With one keysym the server would make a letter lower case unless Shift is down.
            self.screen.display.x.change_keyboard_mapping(1, code, 2, &[key.0, key.0])?.check()?;
        }
        self.spare.push_back((code, Some(key)));
        self.unread += 1;
        Ok((code, false))
    }

    /// Presses the keys in order, or releases them in reverse.
    pub fn hold(&mut self, keys: &Chord, down: bool) -> Result<(), Error> {
        let mut codes = Vec::new();
        for key in &keys.0 {
            let (code, shifted) = self.code(*key)?;
            if shifted && !keys.0.contains(&Key::SHIFT) {
                codes.push(self.code(Key::SHIFT)?.0);
            }
            codes.push(code);
        }
        if !down {
            codes.reverse();
        }
        let kind = if down { xproto::KEY_PRESS_EVENT } else { xproto::KEY_RELEASE_EVENT };
        codes.into_iter().try_for_each(|code| self.send(kind, code, [0, 0]))
    }

    /// Presses and releases a chord.
    pub fn press(&mut self, keys: &Chord) -> Result<(), Error> {
        self.hold(keys, true)?;
        self.hold(keys, false)
    }

    /// Types any text, exactly.
    pub fn type_text(&mut self, text: &str) -> Result<(), Error> {
        let keys: Vec<_> = text.chars().map(Key::of_char).collect::<Result<_, _>>().map_err(Error::BadInput)?;
        keys.into_iter().try_for_each(|key| self.press(&Chord(vec![key])))
    }

    /// Moves the pointer to a point on the screen.
    pub fn move_to(&mut self, point: Point) -> Result<(), Error> {
        check_point(point).map_err(Error::BadInput)?;
        self.send(xproto::MOTION_NOTIFY_EVENT, 0, point.map(|pixels| pixels as i16))
    }

    /// Presses and releases one of X's buttons, `count` times over.
    pub fn click(&mut self, number: u8, count: u32) -> Result<(), Error> {
        (0..count).try_for_each(|_| self.button(number, true).and_then(|()| self.button(number, false)))
    }

    /// Presses or releases one of X's buttons: 1 to 3 are left, middle and right, and 4 to 7 scroll.
    pub fn button(&mut self, number: u8, down: bool) -> Result<(), Error> {
        self.send(if down { xproto::BUTTON_PRESS_EVENT } else { xproto::BUTTON_RELEASE_EVENT }, number, [0, 0])
    }
}
