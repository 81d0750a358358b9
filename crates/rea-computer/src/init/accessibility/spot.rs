//! Working out where a node really is on the screen, and how much of it is in view.
//!
//! Toolkits report rectangles that are scrolled away, clipped, left over from a closed menu, or counted from another
//! corner. So each is checked against its parent's, and against the windows that the X server has.

use rea_evidence::Point;

use super::node::{Node, Toolkit};
use crate::tree::element::{Away, Layer};
use crate::tree::rect::Rect;

/// The roles whose children may be in a menu's or a drop-down list's own window.
const OPENERS: [&str; 5] = ["menu", "menu item", "combo box", "push button", "toggle button"];
/// The roles that scroll what is in them.
const SCROLLERS: [&str; 7] = ["scroll pane", "viewport", "table", "tree", "tree table", "list", "list box"];
/// The roles whose rectangle is a row of tabs or one tab, and does not hold their children.
const TABS: [&str; 2] = ["page tab list", "page tab"];
/// How many pixels of an element must be in view, each way. Also the widest border that a parent has.
const MARGIN: i32 = 8;
/// How far the sides of a menu's item may be from those of the menu's window.
const MENU_BORDER: i32 = 24;
/// The farthest that a toolkit is taken to misplace a part of a window.
const MOST_MISPLACED: i32 = 64;

/// Where a node is, and what its children inherit.
#[derive(Debug, Clone)]
pub(super) struct Spot {
    pub(super) toolkit: Toolkit,
    pub(super) role: &'static str,
    /// The position of the node's window among the layers.
    pub(super) layer: usize,
    /// What to add to the toolkit's coordinates to get the screen's.
    pub(super) shift: Point,
    /// The node's whole rectangle on the screen, if its children belong inside that.
    rect: Option<Rect>,
    /// The part of the node that is in view.
    pub(super) area: Option<Rect>,
    pub(super) away: Option<Away>,
    /// The part of the screen in which the node's children can be seen.
    pub(super) clip: Option<Rect>,
    /// The nearest area in view that scrolls the node's children.
    pub(super) scroller: Option<Rect>,
    /// Whether the node is in a web page, where children may overflow their parents.
    is_in_page: bool,
    /// How many listed elements the node's children are inside.
    pub(super) depth: usize,
}

impl Spot {
    /// Returns the spot of an app's top-level node, or `None` if no window on the screen is like it.
    pub(super) fn of_window(node: &Node, toolkit: Toolkit, pid: u32, layers: &[Layer], screen: Rect) -> Option<Self> {
        let reported = node.rect?;
        // GTK 4 draws a border of its own around what it reports.
        let shift_to = |layer: &Layer| match toolkit {
            Toolkit::Gtk4 => [0, 1].map(|axis| layer.rect.middle()[axis] - reported.middle()[axis]),
            Toolkit::Usual => [0, 0],
        };
        let unlikeness = |layer: &Layer| {
            let has_title = !node.name.is_empty() && layer.title.contains(&node.name);
            reported.moved(shift_to(layer)).distance(layer.rect) - if has_title { 2 * MOST_MISPLACED } else { 0 }
        };
        let own = layers.iter().enumerate().rev().filter(|(_, layer)| layer.pid.is_none_or(|own| own == pid));
        let (at, layer) = own.min_by_key(|(_, layer)| unlikeness(layer))?;
        let area = layer.rect.overlap(screen);
        (unlikeness(layer) < 2 * MOST_MISPLACED).then_some(Self {
            toolkit,
            role: node.role,
            layer: at,
            shift: shift_to(layer),
            rect: None,
            area,
            away: None,
            clip: area,
            scroller: None,
            is_in_page: false,
            depth: 0,
        })
    }

    /// Returns the spot of a child. Returns `None` if neither it nor anything in it can be seen or scrolled to.
    pub(super) fn of_child(&self, node: &Node, layers: &[Layer]) -> Option<Self> {
        let mut spot = Self { role: node.role, ..self.clone() };
        if self.role == "table cell" && self.area.is_none() {
            return Some(spot);
        }
        spot.away = None;
        let is_showing = node.is_showing(self.toolkit);
        let Some(reported) = node.rect.filter(|rect| !(rect.is_empty() && self.is_in_page)) else {
            return is_showing.then_some(Self { area: None, ..spot });
        };
        if reported.is_empty() {
            return None;
        }
        spot.settle(self, reported, layers)?;
        let rect = reported.moved(spot.shift);
        spot.area = spot.clip.and_then(|clip| in_view(rect, clip));
        if spot.area.is_none() {
            spot.away = Some(away_from(spot.scroller?, rect));
        } else if !is_showing {
            return None;
        }
        spot.is_in_page |= node.role == "document web";
        let scrolls = SCROLLERS.contains(&node.role) && (node.is_virtual_table() || !spot.is_in_page);
        if scrolls || node.role.starts_with("document") {
            spot.scroller = spot.area.or(spot.scroller);
            spot.clip = spot.area;
        } else if !spot.is_in_page && !TABS.contains(&node.role) {
            spot.clip = spot.area;
        }
        spot.rect = if TABS.contains(&node.role) { None } else { Some(rect) };
        Some(spot)
    }

    /// Sets the window, the shift and the scroller of a child of `parent`. Returns `None` if it is in a closed menu.
    fn settle(&mut self, parent: &Self, reported: Rect, layers: &[Layer]) -> Option<()> {
        let rect = reported.moved(self.shift);
        if let Some((at, popup)) = parent.popup_with(reported, layers) {
            self.layer = at;
            self.clip = Some(popup);
            self.scroller = Some(popup);
            self.shift = match self.toolkit {
                Toolkit::Gtk4 => [popup.left - reported.left, popup.top - reported.top],
                Toolkit::Usual => [0, 0],
            };
            return Some(());
        }
        let Some(outer) = parent.rect else { return Some(()) };
        let is_larger = rect.height > outer.height + MARGIN || rect.width > outer.width + MARGIN;
        if OPENERS.contains(&parent.role) {
            return (outer.contains(rect.middle()) && !is_larger).then_some(());
        }
        // A child of its parent's own size fills it. Where one toolkit's widgets are inside another's, the inner ones
        // may leave the outer menu bar out of their coordinates.
        let fills =
            rect.left == outer.left && (rect.width - outer.width).abs() + (rect.height - outer.height).abs() <= 2;
        if fills && !self.is_in_page && (MARGIN..=MOST_MISPLACED).contains(&(rect.top - outer.top).abs()) {
            self.shift[1] += outer.top - rect.top;
        } else if is_larger && !self.is_in_page {
            self.scroller = self.clip.or(self.scroller);
        }
        Some(())
    }

    /// Returns the open menu or drop-down list that a child with this rectangle is in, with its position.
    fn popup_with(&self, reported: Rect, layers: &[Layer]) -> Option<(usize, Rect)> {
        let popups = layers.iter().enumerate().rev().filter(|(_, layer)| layer.is_popup);
        let mut popups = popups.map(|(at, layer)| (at, layer.rect));
        if self.toolkit == Toolkit::Gtk4 {
            return popups.find(|(_, popup)| (popup.width, popup.height) == (reported.width, reported.height));
        }
        let is_as_wide = |popup: Rect| {
            (popup.left - reported.left).abs() <= MENU_BORDER && (popup.right() - reported.right()).abs() <= MENU_BORDER
        };
        let mut popups = popups.filter(|(_, popup)| OPENERS.contains(&self.role) && is_as_wide(*popup));
        // An item of a long menu may be scrolled out of it.
        let around = popups.clone().find(|(_, popup)| popup.contains(reported.middle()));
        around.or_else(|| popups.find(|_| self.role == "menu"))
    }

    /// Returns a point of the screen in the toolkit's coordinates.
    pub(super) fn reported(&self, [x, y]: Point) -> Point {
        [x - self.shift[0], y - self.shift[1]]
    }
}

/// Returns the part of `rect` that is inside `clip`, if that is enough to point at.
pub(super) fn in_view(rect: Rect, clip: Rect) -> Option<Rect> {
    rect.overlap(clip).filter(|part| part.width >= rect.width.min(MARGIN) && part.height >= rect.height.min(MARGIN))
}

/// Returns how to bring `rect` into `view`: up or down first, and then sideways.
pub(super) fn away_from(view: Rect, rect: Rect) -> Away {
    let is_level = in_view(Rect { left: view.left, width: view.width, ..rect }, view).is_some();
    let [x, y] = [0, 1].map(|axis| rect.middle()[axis] - view.middle()[axis]);
    Away { view, by: if is_level { [x, 0] } else { [0, y] } }
}
