//! A person at a viewer: their input goes to the app, and into the take as steps that can be read and replayed.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use rea_computer::{Chord, Computer, DOUBLE_CLICK, Key, Remote, RemoteInput, is_near};
use rea_core::Error;
use rea_evidence::{Action, Button, Direction, Hit, Place, Point, Step};

use crate::Session;
use crate::aiming::hit_at;
use crate::compose::{Composed, Composer};
use crate::journal::Journal;

/// How often rea checks for a newly opened submenu while the pointer moves.
const MENU_GLANCE: Duration = Duration::from_millis(80);

/// The longest that a click is held back, while rea asks the app what is under the pointer.
const HIT_LIMIT: Duration = Duration::from_secs(1);

/// The directions of X's buttons 4 to 7.
const WHEEL: [Direction; 4] = [Direction::Up, Direction::Down, Direction::Left, Direction::Right];

/// A VNC socket through which a person uses a session's app. Input that comes while nothing is being recorded, as
/// while the app restarts, is dropped.
#[derive(Debug)]
pub struct Person(Remote);

impl Person {
    /// Opens a VNC socket on the session's computer.
    pub fn join(session: &Session) -> Result<Self, Error> {
        Ok(Self(Remote::start(&session.computer, Self::hands_in(session))?))
    }

    /// Returns what gives a person's input to a session's app and records it, for a front that shows the screen itself.
    pub fn hands_in(session: &Session) -> impl Fn(RemoteInput) + Send + Sync + use<> {
        let computer = Arc::downgrade(&session.computer);
        let recording = Arc::downgrade(&session.recording);
        let hands = Mutex::new(Hands::default());
        move |event| {
            let Some((computer, recording)) = computer.upgrade().zip(recording.upgrade()) else { return };
            let mut hands = hands.lock();
            let mut player = recording.lock();
            // An error here means that the computer has gone, which the session reports at its next call.
            let _ = hands.handle(&computer, player.as_mut().map(|player| &mut player.journal), event);
        }
    }

    /// Returns what gives a person's input to a computer on which no take is kept.
    pub fn hands_on(computer: &Arc<Computer>) -> Result<impl Fn(RemoteInput) + Send + Sync + use<>, Error> {
        let state = Mutex::new((Hands::default(), Journal::new(computer)?));
        let computer = Arc::downgrade(computer);
        Ok(move |event| {
            let Some(computer) = computer.upgrade() else { return };
            let (hands, journal) = &mut *state.lock();
            // An error here means that the computer has gone, which its next grade reports.
            let _ = hands.handle(&computer, Some(journal), event);
        })
    }

    /// The path of the Unix socket that a VNC viewer connects to.
    pub fn socket(&self) -> &Path {
        self.0.socket()
    }
}

/// A mouse button that is being held down, with the modifiers and the pointer's path since it was pressed.
struct Press {
    button: Button,
    held: Chord,
    path: Vec<Point>,
    /// Whether the press came soon enough after the last one to make a double or triple click.
    repeats: bool,
    /// What was under the pointer just before the press.
    hit: Option<Hit>,
}

/// The state of the person's keyboard and mouse, which turns raw VNC events into steps.
#[derive(Default)]
struct Hands {
    /// The modifier keys that are down. They reach the app only together with a key or a click, as in a replay.
    modifiers: BTreeSet<Key>,
    composer: Composer,
    pointer: Point,
    buttons: u8,
    press: Option<Press>,
    last_press: Option<Instant>,
    /// When the open menus were last listed, and their window ids.
    menus: Option<(Instant, Vec<u32>)>,
}

impl Hands {
    fn handle(&mut self, computer: &Computer, journal: Option<&mut Journal>, event: RemoteInput) -> Result<(), Error> {
        match event {
            RemoteInput::Key { keysym, down } => {
                if let Some(modifier) = Key::of_keysym(keysym).filter(|key| key.is_modifier()) {
                    if down {
                        self.modifiers.insert(modifier);
                    } else {
                        self.modifiers.remove(&modifier);
                    }
                } else if down && let Some(journal) = journal {
                    self.key(computer, journal, keysym)?;
                }
            }
            RemoteInput::Pointer { at, buttons } => {
                let Some(journal) = journal else {
                    self.buttons = buttons;
                    self.release(computer)?;
                    return Ok(());
                };
                let last = computer.screen().size().last_point();
                let on_screen = [0, 1].map(|axis| at[axis].min(last[axis]));
                self.travel(computer, journal, on_screen)?;
                let changed = self.buttons ^ buttons;
                self.buttons = buttons;
                for bit in 0..7 {
                    let mask = 1 << bit;
                    if changed & mask != 0 {
                        self.button(computer, journal, bit, buttons & mask != 0)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Returns the modifiers that are down, with Shift last, as people write it in `Control+Shift`.
    fn held(&self) -> Chord {
        let mut keys: Vec<_> = self.modifiers.iter().copied().collect();
        keys.sort_by_key(|key| *key == Key::SHIFT);
        Chord(keys)
    }

    /// Records a key press as typed text or as a chord, and sends it to the app.
    fn key(&mut self, computer: &Computer, journal: &mut Journal, keysym: u32) -> Result<(), Error> {
        let mut chord = self.held();
        let plain = chord.0.iter().all(|key| *key == Key::SHIFT);
        let text = match (self.composer.feed(keysym), Key::of_keysym(keysym)) {
            (Composed::Text(text), _) => text,
            (Composed::Nothing, _) | (_, None) => return Ok(()),
            (Composed::No, Some(key)) => match key.character() {
                Some(letter) if plain => letter.to_string(),
                letter => {
                    // A symbol such as `?` already implies Shift, so drop Shift. A letter in a chord is written in
                    // lower case.
                    let is_symbol = letter.is_some_and(|letter| !letter.is_alphabetic() && letter != ' ');
                    if is_symbol {
                        chord.0.retain(|key| *key != Key::SHIFT);
                    }
                    let lower_case = letter.and_then(|letter| Key::of_char(letter.to_ascii_lowercase()).ok());
                    chord.0.push(lower_case.unwrap_or(key));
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
        self.note_input(journal);
        if text.is_empty() { computer.input().press(&chord) } else { computer.input().type_text(&text) }
    }

    /// Notes the time of an input, and forgets the open menus, which the input may have changed.
    fn note_input(&mut self, journal: &mut Journal) {
        journal.last_input = Instant::now();
        self.menus = None;
    }

    /// Moves the pointer. The move is recorded only as part of a drag, or if it has opened a submenu.
    fn travel(&mut self, computer: &Computer, journal: &mut Journal, to: Point) -> Result<(), Error> {
        if let Some(press) = &mut self.press {
            if press.path.last().is_some_and(|last| !is_near(*last, to)) {
                press.path.push(to);
            }
        } else if self.menus.as_ref().is_none_or(|(when, _)| when.elapsed() >= MENU_GLANCE) {
            // Resting on an item opens its submenu with no click, and a replay has to rest there too.
            let now = computer.screen().popups()?;
            if let Some((_, before)) = &self.menus
                && !before.is_empty()
                && now.iter().any(|id| !before.contains(id))
            {
                let hits = hit_at(computer, self.pointer, HIT_LIMIT)?;
                journal.steps.push(Step { hits, ..Action::Move(self.pointer.into()).into() });
            }
            self.menus = Some((Instant::now(), now));
        }
        self.pointer = to;
        computer.input().move_to(to)
    }

    /// Handles a change of one bit in VNC's button mask. Bits 0 to 2 are buttons, and bits 3 to 6 turn the wheel.
    fn button(&mut self, computer: &Computer, journal: &mut Journal, bit: u8, down: bool) -> Result<(), Error> {
        let pressed = self.press.as_ref().map(|press| press.button);
        match [Button::Left, Button::Middle, Button::Right].get(usize::from(bit)) {
            Some(&button) if down && pressed.is_none() => self.begin_press(computer, journal, button)?,
            Some(&button) if !down && pressed == Some(button) => self.end_press(computer, journal)?,
            None if down => self.scroll(computer, journal, WHEEL[usize::from(bit) - 3])?,
            _ => return Ok(()),
        }
        self.note_input(journal);
        Ok(())
    }

    fn begin_press(&mut self, computer: &Computer, journal: &mut Journal, button: Button) -> Result<(), Error> {
        journal.before_input(computer, false)?;
        let repeats = self.last_press.is_some_and(|last| last.elapsed() < DOUBLE_CLICK);
        // The second press of a double click must not be late.
        let is_second = repeats && last_click(journal, button, self.pointer).is_some();
        let hit = if is_second { None } else { hit_at(computer, self.pointer, HIT_LIMIT)? };
        self.last_press = Some(Instant::now());
        let held = self.held();
        let mut input = computer.input();
        input.hold(&held, true)?;
        input.button(button.number(), true)?;
        self.press = Some(Press { button, held, path: vec![self.pointer], repeats, hit });
        Ok(())
    }

    /// Releases the button, and records a drag, a click, or one more click of a double or triple click.
    fn end_press(&mut self, computer: &Computer, journal: &mut Journal) -> Result<(), Error> {
        let Some(Press { button, held, mut path, repeats, hit }) = self.release(computer)? else { return Ok(()) };
        if path.len() > 1 {
            path.push(self.pointer);
            let path = corners(&path).into_iter().map(Place::from).collect();
            journal.steps.push(Step { hits: hit, ..pointer_step(Action::Drag { path, button }, &held) });
            return Ok(());
        }
        match last_click(journal, button, self.pointer) {
            Some(count) if repeats && *count < 3 => *count += 1,
            _ => journal.steps.push(Step { hits: hit, ..pointer_step(Action::click(path[0], button, 1), &held) }),
        }
        Ok(())
    }

    /// Turns the wheel one notch. Notches in a row at the same place are recorded as one step.
    fn scroll(&self, computer: &Computer, journal: &mut Journal, direction: Direction) -> Result<(), Error> {
        journal.before_input(computer, false)?;
        let held = self.held();
        let notch = pointer_step(Action::Scroll { at: self.pointer.into(), direction, amount: 1 }, &held);
        match journal.steps.last_mut() {
            Some(Step {
                action: Action::Scroll { at: Place::Point(at), direction: last_direction, amount },
                hold,
                ..
            }) if is_near(*at, self.pointer) && *last_direction == direction && *hold == notch.hold => *amount += 1,
            _ => journal.steps.push(notch),
        }
        let mut input = computer.input();
        input.hold(&held, true)?;
        input.click(direction.number(), 1)?;
        input.hold(&held, false)
    }

    /// Releases any button that is down, together with its modifiers, and returns that press.
    fn release(&mut self, computer: &Computer) -> Result<Option<Press>, Error> {
        let Some(press) = self.press.take() else { return Ok(None) };
        let mut input = computer.input();
        input.button(press.button.number(), false)?;
        input.hold(&press.held, false)?;
        Ok(Some(press))
    }
}

/// Returns the count of the last step, if that is a click of `button` near `point`.
fn last_click(journal: &mut Journal, button: Button, point: Point) -> Option<&mut u8> {
    match &mut journal.steps.last_mut()?.action {
        Action::Click { at: Place::Point(at), button: last, count } if *last == button && is_near(*at, point) => {
            Some(count)
        }
        _ => None,
    }
}

/// Returns the step for a pointer action during which the modifiers `held` were down.
fn pointer_step(action: Action, held: &Chord) -> Step {
    let hold = Some(held.to_string()).filter(|keys| !keys.is_empty());
    Step { hold, ..action.into() }
}

/// Simplifies a path to the points that keep it within two pixels of the original (the Ramer-Douglas-Peucker
/// algorithm).
fn corners(path: &[Point]) -> Vec<Point> {
    let first = path[0];
    let last = path[path.len() - 1];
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
