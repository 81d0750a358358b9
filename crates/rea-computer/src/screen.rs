//! Looking at a computer's screen: its pixels, its windows, and when they last changed.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use image::RgbImage;
use parking_lot::Mutex;
use rea_core::Error;
use rea_evidence::{Point, ScreenSize, Window};
use x11rb::protocol::xfixes::{ConnectionExt as _, GetCursorImageReply};
use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask, ImageFormat};

use crate::display::{Display, confirm, reply_to};
use crate::error::display_failed;
use crate::observer::{LastInput, Observed, Observer};
use crate::picture::Picture;
use crate::windows::Shown;

/// The EWMH source indication for a direct user action. A window manager obeys such a request whatever the app prefers.
const FROM_A_PERSON: u32 = 2;

/// The two connections to one X server: one for requests, and the observer's for events.
struct XServer {
    display: Arc<Display>,
    observer: Arc<Observer>,
}

/// A computer's screen.
pub struct Screen {
    /// The X server behind the screen. A reboot replaces it.
    server: Mutex<XServer>,
}

impl Screen {
    /// Connects to the X server at `socket`, and starts to observe what it draws.
    pub(crate) fn connect(socket: &Path, cookie: &[u8]) -> Result<Self, Error> {
        let observer = Observer::new();
        observer.clone().start(Display::connect(socket, cookie)?)?;
        let display = Arc::new(Display::connect(socket, cookie)?);
        Ok(Self { server: Mutex::new(XServer { display, observer }) })
    }

    /// Switches this screen to the X server of `other`, as after a reboot.
    pub(crate) fn replace_with(&self, other: Self) {
        *self.server.lock() = other.server.into_inner();
    }

    pub(crate) fn display(&self) -> Arc<Display> {
        self.server.lock().display.clone()
    }

    pub(crate) fn observer(&self) -> Arc<Observer> {
        self.server.lock().observer.clone()
    }

    /// Runs `work` on the record of what has lately happened on the screen, while holding its lock.
    pub(crate) fn with_observed<T>(&self, work: impl FnOnce(&mut Observed) -> T) -> T {
        let server = self.server.lock();
        let mut observed = server.observer.observed.lock();
        work(&mut observed)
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

    /// Returns the apps' windows, from the bottom one to the top one.
    pub fn windows(&self) -> Result<Vec<Shown>, Error> {
        self.display().windows()
    }

    /// Returns the id of the window that has the keyboard focus.
    pub(crate) fn focused_id(&self) -> Option<u32> {
        let display = self.display();
        let active = display.words(display.root, display.atoms._NET_ACTIVE_WINDOW).first().copied();
        // A window manager may go on naming a window as active after it has closed.
        active.filter(|id| display.managed_ids().contains(id))
    }

    /// Returns the window that has the keyboard focus.
    pub fn focused(&self) -> Result<Option<Shown>, Error> {
        let id = self.focused_id();
        Ok(self.windows()?.into_iter().find(|shown| Some(shown.id) == id))
    }

    /// Returns the process id, inside the computer, of the app whose window has the focus.
    pub(crate) fn focused_process(&self) -> Option<u32> {
        let display = self.display();
        display.words(self.focused_id()?, display.atoms._NET_WM_PID).first().copied()
    }

    /// Returns the size of the screen.
    pub fn size(&self) -> ScreenSize {
        self.display().size()
    }

    /// Whether a window says that it is modal. Some toolkits never do.
    pub fn is_modal(&self, window: &Shown) -> bool {
        self.display().is_modal(window.id)
    }

    /// Returns where the pointer is.
    pub fn pointer(&self) -> Result<Point, Error> {
        let display = self.display();
        let reply = reply_to(display.x.query_pointer(display.root))?;
        Ok([reply.root_x.into(), reply.root_y.into()])
    }

    /// Returns the ids of the open menus and drop-down lists.
    pub fn popups(&self) -> Result<Vec<u32>, Error> {
        self.display().popups()
    }

    /// Returns when something larger than a caret was last drawn, or a window last changed.
    pub fn last_change(&self) -> Instant {
        self.with_observed(|observed| observed.last_change)
    }

    /// Returns each window that `opened`, `changed` or `closed` since the last call, with the time.
    pub fn take_history(&self) -> Vec<(Instant, &'static str, Window)> {
        self.with_observed(|observed| std::mem::take(&mut observed.history))
    }

    /// Takes a screenshot of the whole screen, with the pointer.
    pub fn picture(&self) -> Result<Picture, Error> {
        let mut image = self.image_without_pointer()?;
        let display = self.display();
        draw_cursor(&mut image, &reply_to(display.x.xfixes_get_cursor_image())?);
        Ok(Picture(image))
    }

    fn image_without_pointer(&self) -> Result<RgbImage, Error> {
        let display = self.display();
        let ScreenSize { width, height } = self.size();
        let reply = reply_to(display.x.get_image(ImageFormat::Z_PIXMAP, display.root, 0, 0, width, height, !0))?;
        let (pixels, _) = reply.data.as_chunks();
        let mut rgb = Vec::with_capacity(pixels.len() * 3);
        for &[blue, green, red, _] in pixels {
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

    fn tell_window_manager(&self, window: &Shown, message_type: u32, data: [u32; 5]) -> Result<(), Error> {
        let display = self.display();
        let message = ClientMessageEvent::new(32, window.id, message_type, data);
        let receivers = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        confirm(display.x.send_event(false, display.root, receivers, message))
    }

    /// Notes that an agent has asked to see the screen. The agent has then chosen its own timing, so its next input
    /// does not wait for the app to come to rest.
    pub fn note_look(&self) {
        self.with_observed(|observed| observed.last_look = Some(Instant::now()));
    }

    pub(crate) fn last_look(&self) -> Option<Instant> {
        self.with_observed(|observed| observed.last_look)
    }

    pub(crate) fn note_rest(&self) {
        self.with_observed(|observed| observed.last_rest = Some(Instant::now()));
    }

    pub(crate) fn last_rest(&self) -> Option<Instant> {
        self.with_observed(|observed| observed.last_rest)
    }

    /// Notes that one more input event was given to the computer.
    pub fn note_input(&self) {
        self.with_observed(|observed| {
            let unread_before = match observed.last_input {
                Some(input) if input.read.is_none() => input.unread,
                _ => 0,
            };
            observed.last_input = Some(LastInput {
                given: Instant::now(),
                read: None,
                unread: unread_before.saturating_add(1),
                ping: observed.last_ping_sent + 1,
            });
        });
    }

    pub(crate) fn last_input(&self) -> Option<LastInput> {
        self.with_observed(|observed| observed.last_input)
    }

    pub(crate) fn set_last_input(&self, input: Option<LastInput>) {
        self.with_observed(|observed| observed.last_input = input);
    }

    /// Notes when the app read `input`, unless more input has been given since.
    pub(crate) fn note_read(&self, input: &LastInput, read: Option<Instant>) {
        self.with_observed(|observed| {
            if let Some(last) = &mut observed.last_input
                && last.given == input.given
            {
                last.read = read;
            }
        });
    }
}

/// Draws the mouse cursor on a screenshot, since the X server leaves it out of its images.
fn draw_cursor(image: &mut RgbImage, cursor: &GetCursorImageReply) {
    let pointer = [i32::from(cursor.x), i32::from(cursor.y)];
    let left = pointer[0] - i32::from(cursor.xhot);
    let top = pointer[1] - i32::from(cursor.yhot);
    let width = i32::from(cursor.width);
    for (color, index) in cursor.cursor_image.iter().zip(0..) {
        let x = left + index % width;
        let y = top + index / width;
        // The pixel under the pointer is left as it is, since agentenv's probe reads that pixel after a click.
        if [x, y] == pointer {
            continue;
        }
        let Some(pixel) = image.get_pixel_mut_checked(x as u32, y as u32) else { continue };
        // The cursor's colours are already multiplied by their alpha, so only the background is scaled.
        let [alpha, cursor_levels @ ..] = color.to_be_bytes();
        for (level, cursor_level) in pixel.0.iter_mut().zip(cursor_levels) {
            let background = u16::from(*level) * u16::from(255 - alpha) / 255;
            *level = cursor_level.saturating_add(background as u8);
        }
    }
}
