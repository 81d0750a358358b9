//! One connection to a computer's X server, and sending requests on it.

use std::os::unix::net::UnixStream;
use std::path::Path;

use rea_core::{Error, IoContext};
use rea_evidence::ScreenSize;
use x11rb::connection::Connection;
use x11rb::cookie::{Cookie, VoidCookie};
use x11rb::errors::ConnectionError;
use x11rb::protocol::xfixes::ConnectionExt as _;
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt, PropMode};
use x11rb::rust_connection::{DefaultStream, RustConnection};
use x11rb::wrapper::ConnectionExt as _;
use x11rb::x11_utils::TryParse;

use crate::error::display_failed;

x11rb::atom_manager! {
    pub(crate) Atoms: AtomsCookie {
        AT_SPI_BUS,
        WM_PROTOCOLS,
        _NET_ACTIVE_WINDOW,
        _NET_CLIENT_LIST_STACKING,
        _NET_CLOSE_WINDOW,
        _NET_SUPPORTING_WM_CHECK,
        _NET_WM_NAME,
        _NET_WM_PID,
        _NET_WM_PING,
        _NET_WM_STATE,
        _NET_WM_STATE_MODAL,
        _NET_WM_WINDOW_TYPE,
        _NET_WORKAREA,
    }
}

/// Waits until the X server has carried out a request that has no reply.
pub(crate) fn confirm(request: Result<VoidCookie<'_, RustConnection>, ConnectionError>) -> Result<(), Error> {
    request.map_err(display_failed)?.check().map_err(display_failed)
}

/// Waits for the X server's reply to a request.
pub(crate) fn reply_to<R: TryParse>(
    request: Result<Cookie<'_, RustConnection, R>, ConnectionError>,
) -> Result<R, Error> {
    request.map_err(display_failed)?.reply().map_err(display_failed)
}

/// A connection to the X server, with its root window and the atoms that rea uses.
pub(crate) struct Display {
    pub(crate) x: RustConnection,
    pub(crate) root: u32,
    pub(crate) atoms: Atoms,
}

impl Display {
    /// Connects to the X server at `socket`. `cookie` is the secret that the server asks its clients for.
    pub(crate) fn connect(socket: &Path, cookie: &[u8]) -> Result<Self, Error> {
        let (stream, _) =
            UnixStream::connect(socket).and_then(DefaultStream::from_unix_stream).doing("connect to", socket)?;
        let scheme = b"MIT-MAGIC-COOKIE-1".to_vec();
        let x = RustConnection::connect_to_stream_with_auth_info(stream, 0, scheme, cookie.to_vec())
            .map_err(display_failed)?;
        let atoms = Atoms::new(&x).map_err(display_failed)?.reply().map_err(display_failed)?;
        reply_to(x.xfixes_query_version(4, 0))?;
        Ok(Self { root: x.setup().roots[0].root, atoms, x })
    }

    pub(crate) fn size(&self) -> ScreenSize {
        let root = &self.x.setup().roots[0];
        ScreenSize { width: root.width_in_pixels, height: root.height_in_pixels }
    }

    /// Tells apps where to offer their accessibility trees. Qt 5 gives up if it has to ask the session bus for that.
    pub(crate) fn announce_accessibility_bus(&self, address: &str) -> Result<(), Error> {
        let property = self.atoms.AT_SPI_BUS;
        confirm(self.x.change_property8(PropMode::REPLACE, self.root, property, AtomEnum::STRING, address.as_bytes()))
    }

    /// Returns the bytes of a window's property. They are empty if the property is missing or the window has just closed.
    pub(crate) fn bytes(&self, window: u32, property: impl Into<u32>) -> Vec<u8> {
        let reply = reply_to(self.x.get_property(false, window, property, AtomEnum::ANY, 0, 1 << 16));
        reply.map(|reply| reply.value).unwrap_or_default()
    }

    /// Returns a window's property as 32-bit values, such as atoms or window ids. A missing property has none.
    pub(crate) fn words(&self, window: u32, property: impl Into<u32>) -> Vec<u32> {
        let bytes = self.bytes(window, property);
        let (words, _) = bytes.as_chunks();
        words.iter().map(|word| u32::from_ne_bytes(*word)).collect()
    }

    /// Returns the ids of the window manager's windows, from the bottom one to the top one.
    pub(crate) fn managed_ids(&self) -> Vec<u32> {
        self.words(self.root, self.atoms._NET_CLIENT_LIST_STACKING)
    }
}
