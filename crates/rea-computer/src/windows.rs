//! Reading top-level windows from the X server.

use rea_core::Error;
use rea_evidence::{Point, Window};
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt, MapState};

use crate::display::{Display, reply_to};
use crate::tree::element::Layer;

/// The class of the Xfce panel's window, which belongs to the desktop and not to an app.
const PANEL_CLASS: &str = "Xfce4-panel";

/// A window that is on the screen now.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Shown {
    /// The X server's id for the window.
    pub id: u32,
    /// The window's class, type and title.
    pub window: Window,
    /// The top left corner of the window's content, on the screen.
    pub corner: Point,
    /// The width and height of the window's content.
    pub size: [u16; 2],
}

impl Display {
    /// Returns the apps' windows, from the bottom one to the top one.
    pub(crate) fn windows(&self) -> Result<Vec<Shown>, Error> {
        let described = self.managed_ids().into_iter().filter_map(|id| self.describe(id));
        let windows = described.filter(|shown| shown.window.class != PANEL_CLASS).collect();
        // This request fails if the X server has died, which would otherwise look like a screen with no windows.
        reply_to(self.x.get_input_focus())?;
        Ok(windows)
    }

    /// Returns the ids of the open menus and drop-down lists, which the window manager does not know of.
    pub(crate) fn popups(&self) -> Result<Vec<u32>, Error> {
        let tree = reply_to(self.x.query_tree(self.root))?;
        Ok(tree.children.into_iter().filter(|id| self.is_popup(*id)).collect())
    }

    /// Returns the windows and then the open menus, each from the bottom one to the top one.
    pub(crate) fn layers(&self) -> Result<Vec<Layer>, Error> {
        let windows =
            self.windows()?.into_iter().filter(|shown| self.is_viewable(shown.id)).map(|shown| (shown, false));
        let popups = self.popups()?.into_iter().filter_map(|id| Some((self.describe(id)?, true)));
        let mut layers = Vec::new();
        for (Shown { id, window, corner, size }, is_popup) in windows.chain(popups) {
            layers.push(Layer {
                id,
                rect: [corner[0], corner[1], size[0].into(), size[1].into()].into(),
                title: window.title,
                pid: self.words(id, self.atoms._NET_WM_PID).first().copied(),
                is_popup,
                is_modal: self.is_modal(id),
            });
        }
        Ok(layers)
    }

    pub(crate) fn is_modal(&self, id: u32) -> bool {
        self.words(id, self.atoms._NET_WM_STATE).contains(&self.atoms._NET_WM_STATE_MODAL)
    }

    fn is_viewable(&self, id: u32) -> bool {
        reply_to(self.x.get_window_attributes(id)).is_ok_and(|attributes| attributes.map_state == MapState::VIEWABLE)
    }

    fn is_popup(&self, id: u32) -> bool {
        let Ok(attributes) = reply_to(self.x.get_window_attributes(id)) else { return false };
        if !attributes.override_redirect || attributes.map_state != MapState::VIEWABLE {
            return false;
        }
        self.describe(id)
            .is_some_and(|shown| shown.window.kind != "tooltip" && shown.size[0] > 10 && shown.corner[0] >= 0)
    }

    /// Reads a window's names, place and size. Returns `None` if the window has closed.
    fn describe(&self, id: u32) -> Option<Shown> {
        let names = self.bytes(id, AtomEnum::WM_CLASS);
        let names = String::from_utf8_lossy(&names);
        let mut names = names.split('\0');
        let instance = names.next().unwrap_or_default().to_owned();
        let class = names.next().unwrap_or_default().to_owned();
        let mut title = self.bytes(id, self.atoms._NET_WM_NAME);
        let kind = self.kind(id);
        if title.is_empty() {
            title = self.bytes(id, AtomEnum::WM_NAME);
        }
        let window = Window { class, instance, kind, title: String::from_utf8_lossy(&title).into_owned() };
        // The place and size are read last. They fail for a window that closed meanwhile, so it is not returned half read.
        let corner = reply_to(self.x.translate_coordinates(id, self.root, 0, 0)).ok()?;
        let size = reply_to(self.x.get_geometry(id)).ok()?;
        Some(Shown { id, window, corner: [corner.dst_x.into(), corner.dst_y.into()], size: [size.width, size.height] })
    }

    /// Returns a window's type in lower case, such as `normal` or `dialog`.
    fn kind(&self, id: u32) -> String {
        for atom in self.words(id, self.atoms._NET_WM_WINDOW_TYPE) {
            if let Ok(reply) = reply_to(self.x.get_atom_name(atom))
                && let Ok(name) = String::from_utf8(reply.name)
                && let Some(kind) = name.strip_prefix("_NET_WM_WINDOW_TYPE_")
            {
                return kind.to_lowercase();
            }
        }
        if self.words(id, AtomEnum::WM_TRANSIENT_FOR).is_empty() { "normal".into() } else { "dialog".into() }
    }
}
