//! Going down the apps' accessibility trees, and collecting the elements that are wanted.

use std::collections::{BTreeSet, HashSet};
use std::time::Duration;

use super::calls::{Bus, Object, to_bus};
use super::node::{Node, Toolkit, read_labels, read_places, read_states, read_words};
use super::spot::Spot;
use super::tables;
use super::texts::Text;
use crate::tree::element::{Element, Layer, Look, Reading, Wanted, layer_at, plain};
use crate::tree::roles;

/// The length of a window's order, which is its app's number and its own.
const WINDOW_DEPTH: usize = 2;
/// The most children that are read of a node that is no table.
const MOST_CHILDREN: i32 = 2000;
/// The most characters of an element's content that are listed.
const MOST_LISTED: usize = 4000;

/// Reads what `look` asks for from the apps on the bus at `address`.
pub(in crate::init) fn read_trees(address: &str, look: &Look) -> Reading {
    let Ok(bus) = Bus::open(address, Duration::from_millis(look.limit_ms)) else {
        return Reading { is_late: true, ..Reading::default() };
    };
    let mut walk = Walk { bus: &bus, look, met: HashSet::new(), found: Vec::new(), described: BTreeSet::new() };
    for (at, app, pid) in walk.apps() {
        walk.read_app(&app, at, pid);
    }
    walk.found.sort_by(|(a, _), (b, _)| a.cmp(b));
    Reading {
        elements: walk.found.into_iter().map(|(_, element)| element).collect(),
        described: walk.described.into_iter().collect(),
        is_late: bus.is_late(),
    }
}

/// Whether a window is behind a modal dialog of its own app, and so takes no input.
fn is_blocked(layers: &[Layer], layer: usize) -> bool {
    layers[layer + 1..].iter().any(|above| above.is_modal && above.pid == layers[layer].pid)
}

struct Walk<'a> {
    bus: &'a Bus,
    look: &'a Look,
    /// The objects so far. A tree may have an object twice, or inside itself.
    met: HashSet<Object>,
    /// The wanted elements, each with its node's order.
    found: Vec<(Vec<i32>, Element)>,
    described: BTreeSet<usize>,
}

impl Walk<'_> {
    /// The window that is looked at, if only one is.
    fn only_layer(&self) -> Option<usize> {
        if let Wanted::At(point) = self.look.wanted { layer_at(&self.look.layers, point) } else { None }
    }

    /// Returns the apps that have a window to read, each with its number and its process id. The topmost comes first,
    /// so that one that hangs behind it takes none of its time.
    fn apps(&self) -> Vec<(i32, Object, u32)> {
        let apps = self.bus.children(&Object::registry());
        let pids =
            self.bus.values::<u32>(apps.iter().map(|app| to_bus("GetConnectionUnixProcessID").append1(&app.app)));
        let layers = match self.only_layer() {
            Some(only) => &self.look.layers[only..=only],
            None => &self.look.layers[..],
        };
        let mut shown = Vec::new();
        for (app, pid) in apps.into_iter().zip(pids) {
            if let Some(pid) = pid
                && let Some(top) = layers.iter().rposition(|layer| layer.pid.is_none_or(|own| own == pid))
            {
                shown.push((top as i32, app, pid));
            }
        }
        shown.sort_by_key(|(top, ..)| -top);
        shown
    }

    fn read_app(&mut self, app: &Object, number: i32, pid: u32) {
        let toolkit = Toolkit::of(self.bus, app);
        let windows =
            self.bus.children(app).into_iter().zip(0..).map(|(object, at)| Node::new(object, vec![number, at]));
        let mut level = Vec::new();
        for node in self.read(windows.collect(), toolkit) {
            if node.is_showing(toolkit)
                && node.children > 0
                && node.role != "tool tip"
                && let Some(spot) = Spot::of_window(&node, toolkit, pid, &self.look.layers, self.look.screen)
            {
                level.push((node, spot));
            }
        }
        while !level.is_empty() && !self.bus.is_late() {
            // A window with nothing in it has no tree worth the name.
            let inner = level.iter().filter(|(node, _)| node.order.len() > WINDOW_DEPTH);
            self.described.extend(inner.map(|(_, spot)| spot.layer));
            // One that a modal dialog blocks is not read, and pixels must not serve in it.
            self.described
                .extend(level.iter().map(|(_, spot)| spot.layer).filter(|layer| is_blocked(&self.look.layers, *layer)));
            level.retain(|(node, spot)| self.may_have_wanted(spot) && self.met.insert(node.object.clone()));
            for (node, spot) in &mut level {
                self.collect(node, spot);
            }
            level = self.below(&level, toolkit);
        }
    }

    /// Reads all of each node that is visible, and drops the others.
    fn read(&self, mut nodes: Vec<Node>, toolkit: Toolkit) -> Vec<Node> {
        read_states(self.bus, &mut nodes);
        nodes.retain(Node::is_visible);
        read_words(self.bus, &mut nodes);
        read_places(self.bus, &mut nodes, toolkit);
        read_labels(self.bus, &mut nodes);
        nodes
    }

    /// Returns the children of all the nodes in `level`.
    fn below(&self, level: &[(Node, Spot)], toolkit: Toolkit) -> Vec<(Node, Spot)> {
        let layers = &self.look.layers;
        let mut next = Vec::new();
        let mut asked = Vec::new();
        for (at, (node, spot)) in level.iter().enumerate() {
            if !node.is_virtual_table() {
                asked.extend((0..node.children.min(MOST_CHILDREN)).map(|index| (at, index)));
            } else if self.only_layer().is_none_or(|only| only == spot.layer) {
                next.extend(tables::parts_of(self.bus, node, spot, &self.look.wanted, layers));
            }
        }
        let call =
            |&(at, index): &(usize, i32)| level[at].0.object.call("Accessible", "GetChildAtIndex").append1(index);
        let mut children = Vec::new();
        for (object, &(at, index)) in self.bus.objects(asked.iter().map(call)).into_iter().zip(&asked) {
            // Until it has been read, a child's order is its parent's place in `level` and then its own index.
            children.extend(object.map(|object| Node::new(object, vec![at as i32, index])));
        }
        for mut child in self.read(children, toolkit) {
            let (parent, spot) = &level[child.order[0] as usize];
            child.order.splice(..1, parent.order.iter().copied());
            if let Some(own) = spot.of_child(&child, layers) {
                next.push((child, own));
            }
        }
        next
    }

    /// Whether a node, or anything in it, may be wanted.
    fn may_have_wanted(&self, spot: &Spot) -> bool {
        let layers = &self.look.layers;
        if is_blocked(layers, spot.layer) {
            return false;
        }
        match (&self.look.wanted, self.only_layer()) {
            (Wanted::Saying(_), _) => true,
            // The items of an open menu are below the widget that opened it, which is elsewhere.
            (Wanted::At(point), Some(only)) if !layers[only].is_popup => {
                only == spot.layer && spot.clip.is_some_and(|clip| clip.contains(*point))
            }
            _ => spot.clip.is_some(),
        }
    }

    /// Adds the elements that are wanted of a node, and counts it in the depth of its children.
    fn collect(&mut self, node: &Node, spot: &mut Spot) {
        let content = node.text.as_deref().unwrap_or_default();
        if roles::LAYOUT.contains(&node.role) && node.name.is_empty() && content.trim().is_empty() {
            return;
        }
        let mut element = Element {
            role: node.role.to_owned(),
            name: node.name.clone(),
            text: String::new(),
            is_part: false,
            states: node.state_names(),
            depth: spot.depth,
            area: spot.area,
            away: spot.away,
            layer: spot.layer,
        };
        spot.depth += 1;
        let is_text = roles::TEXTS.contains(&node.role);
        if !is_text && plain(content) != node.name {
            element.text = plain(content);
        }
        let text = Text { bus: self.bus, node, spot };
        let mut found = Vec::new();
        match &self.look.wanted {
            Wanted::InView if spot.area.is_some() => {
                let content = if is_text { content } else { &element.text };
                element.text =
                    if content == node.name { String::new() } else { content.chars().take(MOST_LISTED).collect() };
                found.push(element);
            }
            Wanted::At(point) if spot.area.is_some_and(|area| area.contains(*point)) => {
                if is_text && !content.is_empty() {
                    element.text = text.line_at(*point).unwrap_or_default().to_owned();
                }
                found.push(element);
            }
            Wanted::Saying(words) if is_text && node.name != plain(words) => found = text.places_of(words, &element),
            Wanted::Saying(words) if node.says(&plain(words)) && (spot.area.is_some() || spot.away.is_some()) => {
                found.push(element);
            }
            _ => {}
        }
        for element in found {
            if self.is_uncovered(&element) {
                self.found.push((node.order.clone(), element));
            }
        }
    }

    /// Whether a click on an element would reach its window. A window itself is listed even if its middle is covered.
    fn is_uncovered(&self, element: &Element) -> bool {
        let point = match self.look.wanted {
            Wanted::At(point) => Some(point),
            Wanted::InView if !roles::is_thing(&element.role) => None,
            _ => element.point(),
        };
        point.is_none_or(|point| layer_at(&self.look.layers, point) == Some(element.layer))
    }
}
