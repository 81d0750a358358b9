//! A person at a viewer: their input goes to the app, and into the take as steps that can be read and replayed.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use rea_computer::{Chord, Computer, DOUBLE_CLICK, Key, Remote, RemoteInput, SCREEN, is_near};
use rea_core::Error;
use rea_evidence::{Action, Button, Direction, Point, Step};

use crate::Session;
use crate::compose::{Composed, Composer};
use crate::journal::Journal;

/// How often, while the pointer moves over a menu, rea looks whether that has opened another.
const MENU_GLANCE: Duration = Duration::from_millis(80);

/// The directions of X's buttons 4 to 7.
const WHEEL: [Direction; 4] = [Direction::Up, Direction::Down, Direction::Left, Direction::Right];

/// A VNC socket through which a person uses a session's app. Input that comes while nothing is being recorded, as
/// while the app restarts, is dropped.
#[derive(Debug)]
pub struct Person(Remote);

impl Person {
    /// Opens the socket.
    pub fn join(session: &Session) -> Result<Self, Error> {
        let (computer, recording) = (Arc::downgrade(&session.computer), Arc::downgrade(&session.recording));
        let hands = Mutex::new(Hands::default());
        let remote = Remote::start(&session.computer, move |event| {
            let Some((computer, recording)) = computer.upgrade().zip(recording.upgrade()) else { return };
            let (mut hands, mut player) = (hands.lock(), recording.lock());
            // An error here means that the computer has gone, which the session reports at its next call.
            let _ = hands.handle(&computer, player.as_mut().map(|player| &mut player.journal), event);
        });
        Ok(Self(remote?))
    }

    /// Where a viewer connects.
    pub fn socket(&self) -> &Path {
        self.0.socket()
    }
}

/// A button that is down.
struct Press {
    button: Button,
    held: Chord,
    path: Vec<Point>,
    /// Whether it came soon enough after a click to make that a double one.
    repeats: bool,
}

#[derive(Default)]
struct Hands {
    /// Modifiers reach the app only together with a key or a click, as they will in a replay.
    modifiers: BTreeSet<Key>,
    composer: Composer,
    pointer: Point,
    buttons: u8,
    press: Option<Press>,
    last_press: Option<Instant>,
    /// The open menus, and when they were looked at.
    menus: Option<(Instant, Vec<u32>)>,
}

impl Hands {
    fn handle(&mut self, computer: &Computer, journal: Option<&mut Journal>, event: RemoteInput) -> Result<(), Error> {
        match (event, journal) {
            (RemoteInput::Key { keysym, down }, journal) => {
                match (Key::of_keysym(keysym).filter(|key| key.is_modifier()), journal) {
                    (Some(modifier), _) if down => drop(self.modifiers.insert(modifier)),
                    (Some(modifier), _) => drop(self.modifiers.remove(&modifier)),
                    (None, Some(journal)) if down => self.key(computer, journal, keysym)?,
                    (None, _) => {}
                }
            }
            (RemoteInput::Pointer { at, buttons }, Some(journal)) => {
                self.travel(computer, journal, [0, 1].map(|axis| at[axis].min(i32::from(SCREEN[axis]) - 1)))?;
                let changed = std::mem::replace(&mut self.buttons, buttons) ^ buttons;
                for bit in (0..7).filter(|bit| changed >> bit & 1 == 1) {
                    self.button(computer, journal, bit, buttons >> bit & 1 == 1)?;
                }
            }
            (RemoteInput::Pointer { buttons, .. }, None) => {
                self.buttons = buttons;
                self.release(computer)?;
            }
        }
        Ok(())
    }

    /// Control first, as people write it.
    fn held(&self) -> Chord {
        let mut keys: Vec<_> = self.modifiers.iter().copied().collect();
        keys.sort_by_key(|key| *key == Key::SHIFT);
        Chord(keys)
    }

    fn key(&mut self, computer: &Computer, journal: &mut Journal, keysym: u32) -> Result<(), Error> {
        let mut chord = self.held();
        let plain = chord.0.iter().all(|key| *key == Key::SHIFT);
        let text = match (self.composer.feed(keysym), Key::of_keysym(keysym)) {
            (Composed::Text(text), _) => text,
            (Composed::Nothing, _) | (_, None) => return Ok(()),
            (Composed::No, Some(key)) => match key.character() {
                Some(letter) if plain => letter.to_string(),
                letter => {
                    // A symbol already says whether Shift made it; a letter's case does not count in a chord.
                    let symbol = letter.is_some_and(|letter| !letter.is_alphabetic() && letter != ' ');
                    chord.0.retain(|key| !symbol || *key != Key::SHIFT);
                    chord
                        .0
                        .push(letter.and_then(|letter| Key::of_char(letter.to_ascii_lowercase()).ok()).unwrap_or(key));
                    String::new()
                }
            },
        };
        let typing = !text.is_empty() && matches!(journal.steps.last(), Some(Step { action: Action::Type(_), .. }));
        journal.before_input(computer, typing)?;
        match journal.steps.last_mut() {
            _ if text.is_empty() => journal.steps.push(Action::Key(chord.to_string()).into()),
            Some(Step { action: Action::Type(typed), .. }) => typed.push_str(&text),
            _ => journal.steps.push(Action::Type(text.clone()).into()),
        }
        (journal.last_input, self.menus) = (Instant::now(), None);
        if text.is_empty() { computer.input().press(&chord) } else { computer.input().type_text(&text) }
    }

    fn travel(&mut self, computer: &Computer, journal: &mut Journal, to: Point) -> Result<(), Error> {
        if let Some(press) = &mut self.press {
            press.path.extend(Some(to).filter(|to| press.path.last().is_some_and(|last| !is_near(*last, *to))));
        } else if self.menus.as_ref().is_none_or(|(when, _)| when.elapsed() >= MENU_GLANCE) {
            // Resting on an item opens its submenu with no click, and a replay has to rest there too.
            let now = computer.screen().popups()?;
            if self
                .menus
                .as_ref()
                .is_some_and(|(_, before)| !before.is_empty() && now.iter().any(|id| !before.contains(id)))
            {
                journal.steps.push(Action::Move(self.pointer).into());
            }
            self.menus = Some((Instant::now(), now));
        }
        self.pointer = to;
        computer.input().move_to(to)
    }

    fn button(&mut self, computer: &Computer, journal: &mut Journal, bit: u8, down: bool) -> Result<(), Error> {
        let step = |action, held: &Chord| Step {
            action,
            within: None,
            hold: Some(held.to_string()).filter(|it| !it.is_empty()),
        };
        let (at, held, index) = (self.pointer, self.held(), usize::from(bit));
        match ([Button::Left, Button::Middle, Button::Right].get(index), down) {
            (Some(&button), true) if self.press.is_none() => {
                journal.before_input(computer, false)?;
                let repeats = self.last_press.replace(Instant::now()).is_some_and(|last| last.elapsed() < DOUBLE_CLICK);
                let mut input = computer.input();
                input.hold(&held, true).and_then(|()| input.button(button.number(), true))?;
                self.press = Some(Press { button, held, path: vec![at], repeats });
            }
            (Some(button), false) if self.press.as_ref().is_some_and(|press| press.button == *button) => {
                let Some(Press { button, held, mut path, repeats }) = self.release(computer)? else { return Ok(()) };
                match (journal.steps.last_mut().map(|step| &mut step.action), path.len()) {
                    (Some(Action::Click { at: first, button: same, count: count @ ..3 }), 1)
                        if repeats && *same == button && is_near(*first, at) =>
                    {
                        *count += 1
                    }
                    (_, 1) => journal.steps.push(step(Action::Click { at: path[0], button, count: 1 }, &held)),
                    _ => {
                        path.push(at);
                        journal.steps.push(step(Action::Drag { path: corners(&path), button }, &held));
                    }
                }
            }
            (None, true) => {
                journal.before_input(computer, false)?;
                let notch = step(Action::Scroll { at, direction: WHEEL[index - 3], amount: 1 }, &held);
                match journal.steps.last_mut() {
                    Some(Step { action: Action::Scroll { at: first, direction, amount }, hold, .. })
                        if is_near(*first, at) && *direction == WHEEL[index - 3] && *hold == notch.hold =>
                    {
                        *amount += 1
                    }
                    _ => journal.steps.push(notch),
                }
                let mut input = computer.input();
                input.hold(&held, true)?;
                input.click(bit + 1, 1)?;
                input.hold(&held, false)?;
            }
            _ => return Ok(()),
        }
        (journal.last_input, self.menus) = (Instant::now(), None);
        Ok(())
    }

    fn release(&mut self, computer: &Computer) -> Result<Option<Press>, Error> {
        let Some(press) = self.press.take() else { return Ok(None) };
        let mut input = computer.input();
        input.button(press.button.number(), false).and_then(|()| input.hold(&press.held, false))?;
        Ok(Some(press))
    }
}

/// The points of a path that it needs to stay within two pixels of itself (Ramer, Douglas and Peucker's method).
fn corners(path: &[Point]) -> Vec<Point> {
    let (first, last) = (path[0], path[path.len() - 1]);
    let offset = |point: &Point| [0, 1].map(|axis| f64::from(point[axis] - first[axis]));
    let line = offset(&last);
    let distance = |point: &Point| {
        let [x, y] = offset(point);
        let along = ((x * line[0] + y * line[1]) / (line[0] * line[0] + line[1] * line[1]).max(1.0)).clamp(0.0, 1.0);
        (x - along * line[0]).hypot(y - along * line[1])
    };
    match (1..path.len() - 1).max_by(|a, b| distance(&path[*a]).total_cmp(&distance(&path[*b]))) {
        Some(at) if distance(&path[at]) > 2.0 => [&corners(&path[..=at])[..], &corners(&path[at..])[1..]].concat(),
        _ => vec![first, last],
    }
}
