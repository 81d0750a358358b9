//! Reading top-level windows from the X server.

use rea_core::Error;
use rea_evidence::{Point, Window};
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt, MapState};
use x11rb::rust_connection::RustConnection;

use crate::error::display_failed;

x11rb::atom_manager! {
    pub(crate) Atoms: AtomsCookie {
        WM_PROTOCOLS,
        _NET_ACTIVE_WINDOW,
        _NET_CLIENT_LIST_STACKING,
        _NET_CLOSE_WINDOW,
        _NET_SUPPORTING_WM_CHECK,
        _NET_WM_NAME,
        _NET_WM_PID,
        _NET_WM_PING,
        _NET_WM_WINDOW_TYPE,
        _NET_WORKAREA,
    }
}

/// A window that is on the screen now.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Shown {
    /// The X server's id for it.
    pub id: u32,
    /// Its class, type and title.
    pub window: Window,
    /// The top left corner of its content, on the screen.
    pub corner: Point,
    /// The width and height of its content.
    pub size: [u16; 2],
}

/// A connection to the X server, with what every use of it needs.
pub(crate) struct Display {
    pub(crate) x: RustConnection,
    pub(crate) root: u32,
    pub(crate) atoms: Atoms,
}

impl Display {
    /// Empty for a property that is missing, and for a window that has just closed.
    fn bytes(&self, window: u32, property: impl Into<u32>) -> Vec<u8> {
        let asked = self.x.get_property(false, window, property, AtomEnum::ANY, 0, 1 << 16).ok();
        asked.and_then(|cookie| cookie.reply().ok()).map(|reply| reply.value).unwrap_or_default()
    }

    pub(crate) fn words(&self, window: u32, property: impl Into<u32>) -> Vec<u32> {
        self.bytes(window, property).as_chunks().0.iter().map(|word| u32::from_ne_bytes(*word)).collect()
    }

    fn kind(&self, id: u32) -> String {
        let name = |atom: u32| String::from_utf8(self.x.get_atom_name(atom).ok()?.reply().ok()?.name).ok();
        let mut names = self.words(id, self.atoms._NET_WM_WINDOW_TYPE).into_iter().filter_map(name);
        let declared = names.find_map(|name| Some(name.strip_prefix("_NET_WM_WINDOW_TYPE_")?.to_lowercase()));
        declared.unwrap_or_else(|| {
            if self.words(id, AtomEnum::WM_TRANSIENT_FOR).is_empty() { "normal" } else { "dialog" }.into()
        })
    }

    fn describe(&self, id: u32) -> Option<Shown> {
        let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
        let classes = text(self.bytes(id, AtomEnum::WM_CLASS));
        let mut classes = classes.split('\0').map(str::to_owned);
        let (instance, class) = (classes.next().unwrap_or_default(), classes.next().unwrap_or_default());
        let title = Some(self.bytes(id, self.atoms._NET_WM_NAME)).filter(|title| !title.is_empty());
        let window = Window {
            class,
            instance,
            kind: self.kind(id),
            title: text(title.unwrap_or_else(|| self.bytes(id, AtomEnum::WM_NAME))),
        };
        // These come last, so that a window which closed in the middle is left out rather than half read.
        let corner = self.x.translate_coordinates(id, self.root, 0, 0).ok()?.reply().ok()?;
        let size = self.x.get_geometry(id).ok()?.reply().ok()?;
        Some(Shown { id, window, corner: [corner.dst_x.into(), corner.dst_y.into()], size: [size.width, size.height] })
    }

    /// The windows that the window manager has, from the bottom one to the top one.
    pub(crate) fn windows(&self) -> Result<Vec<Shown>, Error> {
        let listed = self.words(self.root, self.atoms._NET_CLIENT_LIST_STACKING);
        let windows = listed
            .into_iter()
            .filter_map(|id| self.describe(id))
            .filter(|it| it.window.class != crate::xfce::PANEL_CLASS)
            .collect();
        // A dead server must not pass for an empty screen.
        self.x.get_input_focus().map_err(display_failed)?.reply().map_err(display_failed)?;
        Ok(windows)
    }

    /// The open menus and drop-down lists, which the window manager does not know of.
    pub(crate) fn popups(&self) -> Result<Vec<u32>, Error> {
        let is_popup = |id: &u32| {
            let attributes = self.x.get_window_attributes(*id).ok().and_then(|cookie| cookie.reply().ok());
            attributes.is_some_and(|it| it.override_redirect && it.map_state == MapState::VIEWABLE)
                && self
                    .describe(*id)
                    .is_some_and(|it| it.window.kind != "tooltip" && it.size[0] > 10 && it.corner[0] >= 0)
        };
        Ok(self
            .x
            .query_tree(self.root)
            .map_err(display_failed)?
            .reply()
            .map_err(display_failed)?
            .children
            .into_iter()
            .filter(is_popup)
            .collect())
    }
}
