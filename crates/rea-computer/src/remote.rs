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

use crate::error::stopped;
use crate::{Computer, Program};

/// The encodings that only shape pixels: raw, copy, RRE, hextile, zlib, tight and ZRLE, then the cursor's shape and
/// the levels of compression and quality. Any other could bring messages that the relay does not know.
fn is_plain(encoding: i32) -> bool {
    matches!(encoding, 0..=2 | 5..=7 | 16 | -240..=-239 | -256..=-247 | -32..=-23)
}

/// What a person did in a viewer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum RemoteInput {
    Key {
        keysym: u32,
        down: bool,
    },
    /// Bit 0 of `buttons` is X's button 1.
    Pointer {
        at: Point,
        buttons: u8,
    },
}

/// A VNC socket that only its owner can open.
#[derive(Debug)]
pub struct Remote {
    socket: PathBuf,
    /// The listening thread ends when this is gone.
    alive: Option<Arc<()>>,
}

impl Remote {
    /// Starts serving `computer`'s screen. `on_input` is called, on another thread, with each thing a viewer does.
    pub fn start(computer: &Computer, on_input: impl Fn(RemoteInput) + Send + Sync + 'static) -> Result<Self, Error> {
        computer.system().need("x11vnc", "x11vnc")?;
        let (server, inside) = computer.shared("x11vnc");
        let flags = "x11vnc -rfbport 0 -rfbportv6 0 -noipv6 -nopw -forever -shared -viewonly -nosel -noremote -norc -repeat \
                     -noscr -nowf -nonap -sb 0 -wait 10 -defer 10 -noshm -quiet -desktop rea -unixsock";
        computer.start_service(Program::new(flags.split_whitespace().chain([&*inside.to_string_lossy()])))?;
        let started = computer
            .system()
            .wait_for(Duration::from_secs(30), || computer.status().map(|_| server.exists().then_some(())))?;
        started.ok_or_else(|| stopped("x11vnc did not start"))?;

        let socket = computer.private("vnc/socket");
        let folder = computer.private("vnc");
        fs::create_dir(&folder)
            .and_then(|()| fs::set_permissions(&folder, Permissions::from_mode(0o700)))
            .doing("create", &folder)?;
        let listener = UnixListener::bind(&socket).doing("listen on", &socket)?;
        let (alive, on_input) = (Arc::new(()), Arc::new(on_input));
        let watched = Arc::downgrade(&alive);
        std::thread::spawn(move || {
            for viewer in listener.incoming().take_while(|_| watched.strong_count() > 0).flatten() {
                let (server, on_input) = (server.clone(), on_input.clone());
                std::thread::spawn(move || relay(viewer, &server, &*on_input));
            }
        });
        Ok(Self { socket, alive: Some(alive) })
    }

    /// Where a viewer connects.
    pub fn socket(&self) -> &Path {
        &self.socket
    }
}

impl Drop for Remote {
    fn drop(&mut self) {
        self.alive = None;
        // Wakes the listener, so that it sees that it should end.
        let _ = UnixStream::connect(&self.socket);
    }
}

fn relay(viewer: UnixStream, server: &Path, on_input: &impl Fn(RemoteInput)) -> io::Result<()> {
    let server = UnixStream::connect(server)?;
    std::thread::scope(|threads| {
        threads.spawn(|| {
            let _ = io::copy(&mut &server, &mut &viewer);
            viewer.shutdown(Shutdown::Both)
        });
        let outcome = filter(&viewer, &server, on_input);
        server.shutdown(Shutdown::Both).and(outcome)
    })
}

/// Passes on what a viewer says (RFC 6143, section 7.5), apart from its input.
fn filter(mut viewer: &UnixStream, mut server: &UnixStream, on_input: &impl Fn(RemoteInput)) -> io::Result<()> {
    let mut take = |count: usize| {
        let mut bytes = vec![0; count];
        viewer.read_exact(&mut bytes).map(|()| bytes)
    };
    let number = |bytes: &[u8]| bytes.iter().fold(0, |sum, byte| sum << 8 | u32::from(*byte));
    let version = take(12)?;
    server.write_all(&version)?;
    // The choice of security, which version 3.3 does not have, and then whether to share the screen.
    for _ in 0..if version[8..11] < b"007"[..] { 1 } else { 2 } {
        server.write_all(&take(1)?)?;
    }
    loop {
        match take(1)?[0] {
            kind @ (0 | 3) => server.write_all(&[vec![kind], take(if kind == 0 { 19 } else { 9 })?].concat())?,
            2 => {
                let count = number(&take(3)?[1..]) as usize;
                let asked = take(4 * count)?;
                let plain: Vec<_> = asked.chunks(4).filter(|encoding| is_plain(number(encoding) as i32)).collect();
                server.write_all(&[&[2, 0], &(plain.len() as u16).to_be_bytes()[..], &plain.concat()].concat())?;
            }
            4 => {
                let event = take(7)?;
                on_input(RemoteInput::Key { keysym: number(&event[3..]), down: event[0] != 0 });
            }
            5 => {
                let event = take(5)?;
                on_input(RemoteInput::Pointer {
                    at: [number(&event[1..3]) as i32, number(&event[3..]) as i32],
                    buttons: event[0],
                });
            }
            // The person's own clipboard is no part of a task.
            6 => {
                let length = number(&take(7)?[3..]) as usize;
                (0..length).step_by(4096).try_for_each(|start| take(4096.min(length - start)).map(drop))?;
            }
            _ => return Err(io::ErrorKind::InvalidData.into()),
        }
    }
}
