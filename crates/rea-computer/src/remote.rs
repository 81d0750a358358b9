//! Showing a computer over VNC on a private socket.
//!
//! x11vnc serves the pixels and takes no input. rea stands between it and the viewer, and keeps the viewer's keys and
//! clicks for itself. So a person's input is recorded exactly, and reaches the app the way that a replay's will.

use std::fs::{self, Permissions};
use std::io::{self, Read, Write};
use std::net::Shutdown;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use rea_core::{Error, IoContext};
use rea_evidence::Point;

use crate::computer::Computer;
use crate::error::stopped;
use crate::protocol::Program;

/// How long x11vnc is given to create its socket.
const START_LIMIT: Duration = Duration::from_secs(30);

// The types of the messages that a VNC viewer sends (RFC 6143, section 7.5).
const SET_PIXEL_FORMAT: u8 = 0;
const SET_ENCODINGS: u8 = 2;
const UPDATE_REQUEST: u8 = 3;
const KEY_EVENT: u8 = 4;
const POINTER_EVENT: u8 = 5;
const CUT_TEXT: u8 = 6;

/// Whether a VNC encoding only affects how pixels are sent: raw, copy, RRE, hextile, zlib, tight, ZRLE, the cursor's
/// shape, or a level of compression or quality. Any other could bring messages that the relay does not know.
fn is_plain(encoding: i32) -> bool {
    matches!(encoding, 0..=2 | 5..=7 | 16 | -240..=-239 | -256..=-247 | -32..=-23)
}

/// What a person did in a viewer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum RemoteInput {
    /// A key was pressed or released.
    Key { keysym: u32, down: bool },
    /// The pointer moved, or a button changed. `buttons` has a bit for each button that is down: bit 0 is X's button 1.
    Pointer { at: Point, buttons: u8 },
}

/// A VNC socket that only its owner can open.
#[derive(Debug)]
pub struct Remote {
    socket: PathBuf,
    /// The listening thread holds a weak reference to this value, and ends once it has been dropped.
    alive: Option<Arc<()>>,
}

impl Remote {
    /// Starts serving `computer`'s screen. `on_input` is called, on another thread, with each thing a viewer does.
    pub fn start(computer: &Computer, on_input: impl Fn(RemoteInput) + Send + Sync + 'static) -> Result<Self, Error> {
        let server = start_x11vnc(computer)?;
        let socket = computer.private("vnc/socket");
        let folder = computer.private("vnc");
        fs::create_dir(&folder).doing("create", &folder)?;
        fs::set_permissions(&folder, Permissions::from_mode(0o700)).doing("create", &folder)?;
        let listener = UnixListener::bind(&socket).doing("listen on", &socket)?;
        let on_input = Arc::new(on_input);
        let alive = Arc::new(());
        let watched = Arc::downgrade(&alive);
        std::thread::spawn(move || {
            for viewer in listener.incoming().take_while(|_| watched.strong_count() > 0).flatten() {
                let server = server.clone();
                let on_input = on_input.clone();
                std::thread::spawn(move || relay(viewer, &server, &*on_input));
            }
        });
        Ok(Self { socket, alive: Some(alive) })
    }

    /// The Unix socket that a viewer connects to.
    pub fn socket(&self) -> &Path {
        &self.socket
    }
}

impl Drop for Remote {
    fn drop(&mut self) {
        self.alive = None;
        // Connecting wakes the listening thread, which then sees that it should end.
        let _ = UnixStream::connect(&self.socket);
    }
}

/// Starts a view-only x11vnc in the computer, and returns the path of its socket on this machine.
fn start_x11vnc(computer: &Computer) -> Result<PathBuf, Error> {
    computer.system().need("x11vnc", "x11vnc")?;
    let (socket, inside) = computer.shared("x11vnc");
    let flags = "x11vnc -rfbport 0 -rfbportv6 0 -noipv6 -nopw -forever -shared -viewonly -nosel -noremote -norc -repeat \
                 -noscr -nowf -nonap -sb 0 -wait 10 -defer 10 -noshm -quiet -desktop rea -unixsock";
    computer.start_service(Program::new(flags.split_whitespace().chain([&*inside.to_string_lossy()])))?;
    let has_started = computer.system().wait_until(START_LIMIT, || {
        // Asking for the status ends the wait with an error as soon as x11vnc has died.
        computer.status()?;
        Ok(socket.exists())
    })?;
    if has_started { Ok(socket) } else { Err(stopped("x11vnc did not start")) }
}

/// Connects one viewer to x11vnc, until either of them closes the connection.
fn relay(viewer: UnixStream, server: &Path, on_input: &impl Fn(RemoteInput)) -> io::Result<()> {
    let server = UnixStream::connect(server)?;
    std::thread::scope(|threads| {
        threads.spawn(|| {
            let _ = io::copy(&mut &server, &mut &viewer);
            viewer.shutdown(Shutdown::Both)
        });
        let outcome = forward_all_but_input(&viewer, &server, on_input);
        server.shutdown(Shutdown::Both).and(outcome)
    })
}

/// Forwards a viewer's messages to the VNC server, except its keys and clicks, which go to `on_input`.
fn forward_all_but_input(
    viewer: &UnixStream,
    mut server: &UnixStream,
    on_input: &impl Fn(RemoteInput),
) -> io::Result<()> {
    forward_handshake(viewer, server)?;
    loop {
        match read_bytes(viewer, 1)?[0] {
            SET_PIXEL_FORMAT => server.write_all(&[vec![SET_PIXEL_FORMAT], read_bytes(viewer, 19)?].concat())?,
            UPDATE_REQUEST => server.write_all(&[vec![UPDATE_REQUEST], read_bytes(viewer, 9)?].concat())?,
            SET_ENCODINGS => forward_plain_encodings(viewer, server)?,
            KEY_EVENT => {
                let event = read_bytes(viewer, 7)?;
                on_input(RemoteInput::Key { keysym: big_endian(&event[3..]), down: event[0] != 0 });
            }
            POINTER_EVENT => {
                let event = read_bytes(viewer, 5)?;
                let at = [big_endian(&event[1..3]) as i32, big_endian(&event[3..]) as i32];
                on_input(RemoteInput::Pointer { at, buttons: event[0] });
            }
            // The viewer's clipboard is read and discarded, since the person's own clipboard is no part of a task.
            CUT_TEXT => {
                let length = big_endian(&read_bytes(viewer, 7)?[3..]) as usize;
                for start in (0..length).step_by(4096) {
                    read_bytes(viewer, 4096.min(length - start))?;
                }
            }
            _ => return Err(io::ErrorKind::InvalidData.into()),
        }
    }
}

/// Forwards a viewer's protocol version, its choice of security type, and its choice of whether to share the screen.
fn forward_handshake(viewer: &UnixStream, mut server: &UnixStream) -> io::Result<()> {
    let version = read_bytes(viewer, 12)?;
    server.write_all(&version)?;
    // A viewer chooses the security type only from version 3.7 of the protocol on.
    if version[8..11] >= b"007"[..] {
        server.write_all(&read_bytes(viewer, 1)?)?;
    }
    server.write_all(&read_bytes(viewer, 1)?)
}

/// Forwards a viewer's SetEncodings message, with only the encodings that the relay can handle.
fn forward_plain_encodings(viewer: &UnixStream, mut server: &UnixStream) -> io::Result<()> {
    let count = big_endian(&read_bytes(viewer, 3)?[1..]) as usize;
    let asked = read_bytes(viewer, 4 * count)?;
    let plain: Vec<_> = asked.chunks(4).filter(|encoding| is_plain(big_endian(encoding) as i32)).collect();
    let mut message = vec![SET_ENCODINGS, 0];
    message.extend((plain.len() as u16).to_be_bytes());
    message.extend(plain.concat());
    server.write_all(&message)
}

fn read_bytes(mut stream: &UnixStream, count: usize) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; count];
    stream.read_exact(&mut bytes)?;
    Ok(bytes)
}

fn big_endian(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0, |number, byte| number << 8 | u32::from(*byte))
}
