//! Looking at a computer's screen: its pixels, its windows, and when they last changed.

use std::collections::HashMap;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use image::RgbImage;
use parking_lot::{Condvar, Mutex, MutexGuard};
use rea_core::{Error, IoContext};
use rea_evidence::{Point, Window};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::damage::{ConnectionExt as _, ReportLevel};
use x11rb::protocol::xfixes::ConnectionExt as _;
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConnectionExt, EventMask, ImageFormat,
};
use x11rb::rust_connection::{DefaultStream, RustConnection};

use crate::caret::Blinks;
use crate::error::display_failed;
use crate::windows::{Atoms, Display, Shown};
use crate::{LastInput, Picture, System};

/// The width and height of every computer's screen, which are those of the bundle's base.
pub const SCREEN: [u16; 2] = [1280, 800];

/// Tells a window manager that a request is a person's, which it does not weigh against an app's wishes.
const FROM_A_PERSON: u32 = 2;
/// How long an app is given to answer a ping.
const PING_LIMIT: Duration = Duration::from_secs(10);

struct Observed {
    drawn: Instant,
    history: Vec<(Instant, &'static str, Window)>,
    /// The number of the last ping that was sent, and of the last that was answered.
    pings: (u32, u32),
    /// For each window that was pinged, whether it has ever answered. One that never has is not waited for twice.
    answers: HashMap<u32, bool>,
    input: Option<LastInput>,
    /// When the app was last seen to be at rest, and when an agent last asked to see the screen.
    rested: Option<Instant>,
    looked: Option<Instant>,
}

/// The connections to one X server.
struct Server {
    display: Arc<Display>,
    seen: Arc<(Mutex<Observed>, Condvar)>,
}

/// A computer's screen.
pub struct Screen {
    /// A computer that is started again has another.
    server: Mutex<Server>,
}

fn connect(socket: &Path, cookie: &[u8]) -> Result<Display, Error> {
    let (stream, _) =
        UnixStream::connect(socket).and_then(DefaultStream::from_unix_stream).doing("connect to", socket)?;
    let x =
        RustConnection::connect_to_stream_with_auth_info(stream, 0, b"MIT-MAGIC-COOKIE-1".to_vec(), cookie.to_vec())
            .map_err(display_failed)?;
    let atoms = Atoms::new(&x).map_err(display_failed)?.reply().map_err(display_failed)?;
    x.xfixes_query_version(4, 0).map_err(display_failed)?.reply().map_err(display_failed)?;
    Ok(Display { root: x.setup().roots[0].root, atoms, x })
}

impl Screen {
    pub(crate) fn connect(socket: &Path, cookie: &[u8]) -> Result<Self, Error> {
        let seen = Observed {
            drawn: Instant::now(),
            history: Vec::new(),
            pings: (0, 0),
            answers: HashMap::new(),
            input: None,
            rested: None,
            looked: None,
        };
        let seen = Arc::new((Mutex::new(seen), Condvar::new()));
        let watcher = connect(socket, cookie)?;
        watcher.x.damage_query_version(1, 1).map_err(display_failed)?.reply().map_err(display_failed)?;
        watcher
            .x
            .damage_create(watcher.x.generate_id().map_err(display_failed)?, watcher.root, ReportLevel::RAW_RECTANGLES)
            .map_err(display_failed)?;
        // Toolkits differ in which of the last two they answer a ping to.
        let events = EventMask::PROPERTY_CHANGE | EventMask::SUBSTRUCTURE_NOTIFY | EventMask::STRUCTURE_NOTIFY;
        let events = ChangeWindowAttributesAux::new().event_mask(events);
        watcher
            .x
            .change_window_attributes(watcher.root, &events)
            .map_err(display_failed)?
            .check()
            .map_err(display_failed)?;
        let shared = seen.clone();
        // It ends with the X server, and the next call on the other connection reports that.
        std::thread::spawn(move || watch(&watcher, &shared));
        Ok(Self { server: Mutex::new(Server { display: Arc::new(connect(socket, cookie)?), seen }) })
    }

    fn server(&self) -> MutexGuard<'_, Server> {
        self.server.lock()
    }

    /// Shows what `other` does from now on.
    pub(crate) fn turn_to(&self, other: Self) {
        *self.server() = other.server.into_inner();
    }

    pub(crate) fn display(&self) -> Arc<Display> {
        self.server().display.clone()
    }

    fn seen<T>(&self, work: impl FnOnce(&mut Observed) -> T) -> T {
        work(&mut self.server().seen.0.lock())
    }

    pub(crate) fn has_window_manager(&self) -> bool {
        let display = self.display();
        !display.words(display.root, display.atoms._NET_SUPPORTING_WM_CHECK).is_empty()
    }

    /// Whether the window manager has made room for a panel at the top.
    pub(crate) fn has_panel(&self) -> bool {
        let display = self.display();
        display.words(display.root, display.atoms._NET_WORKAREA).get(1).is_some_and(|top| *top > 0)
    }

    /// The windows that the window manager has, from the bottom one to the top one.
    pub fn windows(&self) -> Result<Vec<Shown>, Error> {
        self.display().windows()
    }

    fn focused_id(&self) -> Option<u32> {
        let display = self.display();
        let active = display.words(display.root, display.atoms._NET_ACTIVE_WINDOW).first().copied();
        // A window manager may go on naming the last window after that has closed.
        active.filter(|id| display.words(display.root, display.atoms._NET_CLIENT_LIST_STACKING).contains(id))
    }

    /// The window that keys go to.
    pub fn focused(&self) -> Result<Option<Shown>, Error> {
        let id = self.focused_id();
        Ok(self.windows()?.into_iter().find(|shown| Some(shown.id) == id))
    }

    /// Where the pointer is.
    pub fn pointer(&self) -> Result<Point, Error> {
        let display = self.display();
        let reply = display.x.query_pointer(display.root).map_err(display_failed)?.reply().map_err(display_failed)?;
        Ok([reply.root_x.into(), reply.root_y.into()])
    }

    /// The ids of the open menus and drop-down lists.
    pub fn popups(&self) -> Result<Vec<u32>, Error> {
        self.display().popups()
    }

    /// When something larger than a caret was last drawn, or a window last changed.
    pub fn last_change(&self) -> Instant {
        self.seen(|seen| seen.drawn)
    }

    /// Each window that `opened`, `changed` or `closed` since the last call.
    pub fn take_history(&self) -> Vec<(Instant, &'static str, Window)> {
        self.seen(|seen| std::mem::take(&mut seen.history))
    }

    /// The whole screen, with the pointer.
    pub fn picture(&self) -> Result<Picture, Error> {
        let (mut image, display) = (self.image()?, self.display());
        let cursor = display.x.xfixes_get_cursor_image().map_err(display_failed)?.reply().map_err(display_failed)?;
        let corner = [i32::from(cursor.x) - i32::from(cursor.xhot), i32::from(cursor.y) - i32::from(cursor.yhot)];
        for (color, at) in cursor.cursor_image.iter().zip(0..) {
            let (x, y) = (corner[0] + at % i32::from(cursor.width), corner[1] + at / i32::from(cursor.width));
            // The pixel that is pointed at stays as it is, since agentenv's probe reads it after a click.
            let is_pointed_at = [x, y] == [cursor.x, cursor.y].map(i32::from);
            let Some(pixel) = image.get_pixel_mut_checked(x as u32, y as u32).filter(|_| !is_pointed_at) else {
                continue;
            };
            // The cursor's colours are multiplied by their alpha already.
            let [alpha, own @ ..] = color.to_be_bytes();
            for (level, own) in pixel.0.iter_mut().zip(own) {
                *level = own.saturating_add((u16::from(*level) * u16::from(255 - alpha) / 255) as u8);
            }
        }
        Ok(Picture(image))
    }

    /// The X server leaves the pointer out of its images.
    fn image(&self) -> Result<RgbImage, Error> {
        let (display, [width, height]) = (self.display(), SCREEN);
        let reply = display
            .x
            .get_image(ImageFormat::Z_PIXMAP, display.root, 0, 0, width, height, !0)
            .map_err(display_failed)?
            .reply()
            .map_err(display_failed)?;
        let mut rgb = Vec::with_capacity(reply.data.len() / 4 * 3);
        for &[blue, green, red, _] in reply.data.as_chunks().0 {
            rgb.extend_from_slice(&[red, green, blue]);
        }
        RgbImage::from_raw(width.into(), height.into(), rgb).ok_or_else(|| display_failed("a short image"))
    }

    /// Asks a window to close, as its close button does.
    pub fn close(&self, window: &Shown) -> Result<(), Error> {
        self.tell_window_manager(window, self.display().atoms._NET_CLOSE_WINDOW, [0, FROM_A_PERSON, 0, 0, 0])
    }

    /// Raises a window and gives it the focus, as a click in a task bar does.
    pub(crate) fn activate(&self, window: &Shown) -> Result<(), Error> {
        self.tell_window_manager(window, self.display().atoms._NET_ACTIVE_WINDOW, [FROM_A_PERSON, 0, 0, 0, 0])
    }

    fn tell_window_manager(&self, window: &Shown, what: u32, data: [u32; 5]) -> Result<(), Error> {
        let (Display { x, root, .. }, message) = (&*self.display(), ClientMessageEvent::new(32, window.id, what, data));
        x.send_event(false, *root, EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY, message)
            .map_err(display_failed)?
            .check()
            .map_err(display_failed)
    }

    /// The id, inside the computer, of the process whose window has the focus.
    pub(crate) fn focused_process(&self) -> Option<u32> {
        let display = self.display();
        display.words(self.focused_id()?, display.atoms._NET_WM_PID).first().copied()
    }

    /// Notes that an agent has asked to see the screen. What it does next is then its own timing, and is not held back.
    pub fn note_look(&self) {
        self.seen(|seen| seen.looked = Some(Instant::now()));
    }

    pub(crate) fn last_look(&self) -> Option<Instant> {
        self.seen(|seen| seen.looked)
    }

    pub(crate) fn note_rest(&self) {
        self.seen(|seen| seen.rested = Some(Instant::now()));
    }

    pub(crate) fn last_rest(&self) -> Option<Instant> {
        self.seen(|seen| seen.rested)
    }

    /// Notes that one more event was given to the computer.
    pub fn note_input(&self) {
        self.seen(|seen| {
            let unread = seen.input.filter(|input| input.read.is_none()).map_or(0, |input| input.unread);
            let (given, unread) = (Instant::now(), unread.saturating_add(1));
            seen.input = Some(LastInput { given, read: None, unread, ping: seen.pings.0 + 1 });
        });
    }

    pub(crate) fn last_input(&self) -> Option<LastInput> {
        self.seen(|seen| seen.input)
    }

    pub(crate) fn set_last_input(&self, input: Option<LastInput>) {
        self.seen(|seen| seen.input = input);
    }

    /// Notes when `input` was read, unless more has come since.
    pub(crate) fn note_read(&self, input: &LastInput, read: Option<Instant>) {
        self.seen(|seen| seen.input.iter_mut().filter(|it| it.given == input.given).for_each(|it| it.read = read));
    }

    /// Whether the focused window has answered pings before, and not the last.
    pub(crate) fn owes_answer(&self) -> bool {
        let focused = self.focused_id().unwrap_or_default();
        self.seen(|seen| seen.answers.get(&focused) == Some(&true) && seen.pings.1 < seen.pings.0)
    }

    /// Sends the focused app a ping, whose answer shows that it has read all the input so far. Returns the window and
    /// the ping's number, if the app is one that may answer.
    fn ping(&self) -> Result<Option<(u32, u32)>, Error> {
        let display = self.display();
        let Display { x, atoms, .. } = &*display;
        // Every client is told of each change to the keymap, and nothing else empties this connection's queue.
        while x.poll_for_event().map_err(display_failed)?.is_some() {}
        let may_answer = |id: &u32| {
            display.words(*id, atoms.WM_PROTOCOLS).contains(&atoms._NET_WM_PING)
                && self.seen(|seen| seen.answers.get(id) != Some(&false))
        };
        let Some(window) = self.focused_id().filter(may_answer) else { return Ok(None) };
        let number = self.seen(|seen| {
            seen.pings.0 += 1;
            seen.pings.0
        });
        let ping = ClientMessageEvent::new(32, window, atoms.WM_PROTOCOLS, [atoms._NET_WM_PING, number, window, 0, 0]);
        x.send_event(false, window, EventMask::NO_EVENT, ping).map_err(display_failed)?.ignore_error();
        x.flush().map_err(display_failed)?;
        Ok(Some((window, number)))
    }

    /// Has the app say when it has read the input so far, and does not wait for that.
    pub fn ask_if_read(&self) -> Result<(), Error> {
        let is_unasked = self.seen(|seen| seen.input.is_some_and(|input| input.ping > seen.pings.0));
        is_unasked.then(|| self.ping()).transpose().map(drop)
    }

    /// Waits until the focused app has read all the input sent so far. Says whether it is one that can tell.
    pub fn catch_up(&self) -> Result<bool, Error> {
        self.await_answer(Instant::now() + PING_LIMIT, &|| Ok(()))
    }

    /// The same, for as long as it takes, and with whichever window has the focus by then.
    pub(crate) fn catch_up_by(&self, deadline: Instant, system: &System) -> Result<bool, Error> {
        loop {
            let window = self.focused_id();
            let answered = self.await_answer(deadline, &|| system.check_cancelled())?;
            if self.focused_id() == window || Instant::now() >= deadline {
                return Ok(answered);
            }
        }
    }

    fn await_answer(&self, deadline: Instant, check: &dyn Fn() -> Result<(), Error>) -> Result<bool, Error> {
        let Some((window, number)) = self.ping()? else { return Ok(false) };
        let shared = self.server().seen.clone();
        let (seen, answered) = &*shared;
        // A window that closes never answers.
        while Instant::now() < deadline && self.focused_id() == Some(window) {
            check()?;
            let mut seen = seen.lock();
            let waited = answered.wait_while_for(&mut seen, |seen| seen.pings.1 < number, Duration::from_millis(10));
            if !waited.timed_out() {
                seen.answers.insert(window, true);
                return Ok(true);
            }
        }
        if Instant::now() >= deadline {
            self.seen(|seen| *seen.answers.entry(window).or_insert(false));
        }
        Ok(false)
    }
}

fn watch(display: &Display, (seen, answered): &(Mutex<Observed>, Condvar)) -> Result<(), Error> {
    let atoms = &display.atoms;
    let naming =
        [atoms._NET_CLIENT_LIST_STACKING, atoms._NET_WM_NAME, AtomEnum::WM_NAME.into(), AtomEnum::WM_CLASS.into()];
    let seen = || seen.lock();
    let (mut known, mut blinks) = (Vec::<Shown>::new(), Blinks::default());
    loop {
        match display.x.wait_for_event().map_err(display_failed)? {
            Event::DamageNotify(damage) if !blinks.is_blink(display, damage.area)? => seen().drawn = Instant::now(),
            Event::ClientMessage(message) if message.data.as_data32()[0] == atoms._NET_WM_PING => {
                let (mut seen, number) = (seen(), message.data.as_data32()[1]);
                // The window manager's own pings carry a time in place of a number.
                if number <= seen.pings.0 {
                    seen.pings.1 = seen.pings.1.max(number);
                    let input = seen.input.as_mut().filter(|input| number >= input.ping);
                    input.into_iter().for_each(|input| input.read = input.read.or(Some(Instant::now())));
                }
                answered.notify_all();
            }
            Event::PropertyNotify(change) if naming.contains(&change.atom) => {
                let changes = ChangeWindowAttributesAux::new().event_mask(EventMask::PROPERTY_CHANGE);
                for id in display.words(display.root, atoms._NET_CLIENT_LIST_STACKING) {
                    display.x.change_window_attributes(id, &changes).map_err(display_failed)?.ignore_error();
                }
                let now = display.windows()?;
                let mut seen = seen();
                let mut note = |what, shown: &Shown| {
                    seen.drawn = Instant::now();
                    seen.history.push((Instant::now(), what, shown.window.clone()));
                };
                known.iter().filter(|old| !now.iter().any(|new| new.id == old.id)).for_each(|old| note("closed", old));
                for new in &now {
                    match known.iter().find(|old| old.id == new.id) {
                        None => note("opened", new),
                        Some(old) if old.window != new.window => note("changed", new),
                        Some(_) => {}
                    }
                }
                // The next app's windows get the same ids.
                seen.answers.retain(|id, _| now.iter().any(|shown| shown.id == *id));
                known = now;
            }
            _ => {}
        }
    }
}
