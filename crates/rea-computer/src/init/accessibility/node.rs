//! Reading what a tree says of its objects, many at a time.

use super::calls::{Bus, Object, Reference};
use crate::tree::element::plain;
use crate::tree::rect::Rect;
use crate::tree::roles;

/// The most characters that are read of one text.
const MOST_CHARACTERS: i32 = 1 << 20;
/// No real coordinate is this large. GTK gives the lowest integer for what it has not laid out.
const FARTHEST: u32 = 1 << 26;

// The numbers of AT-SPI's states.
const ENABLED: u32 = 8;
const SENSITIVE: u32 = 24;
const SHOWING: u32 = 25;
const VISIBLE: u32 = 30;
const MANAGES_DESCENDANTS: u32 = 31;
/// The states that an element's description names.
const NAMED_STATES: [(u32, &str); 5] =
    [(4, "checked"), (10, "expanded"), (12, "focused"), (20, "pressed"), (23, "selected")];

/// The number of the relation from a field to its label.
const LABELLED_BY: u32 = 2;
/// The roles that are worth naming by their label or their tooltip, if they have no name.
const CONTROLS: [&str; 8] =
    ["text", "entry", "password text", "spin button", "combo box", "slider", "push button", "toggle button"];

/// The number of a kind of relation, and the objects that it leads to.
type Relation = (u32, Vec<Reference>);

/// How an app's toolkit gives coordinates.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Toolkit {
    Usual,
    /// GTK 4 counts from the corner of the window, and marks nothing inside a window as showing.
    Gtk4,
}

impl Toolkit {
    pub(super) fn of(bus: &Bus, app: &Object) -> Self {
        let said = bus.properties::<String>(["ToolkitName", "Version"].map(|name| app.get("Application", name)));
        match &said[..] {
            [Some(name), Some(version)] if name.eq_ignore_ascii_case("gtk") && version.starts_with('4') => Self::Gtk4,
            _ => Self::Usual,
        }
    }

    /// Returns AT-SPI's number for the coordinates to ask for: the screen's, or the window's.
    pub(super) fn coordinates(self) -> u32 {
        u32::from(self == Self::Gtk4)
    }
}

/// An object, with as much as has been read of it.
#[derive(Debug)]
pub(super) struct Node {
    pub(super) object: Object,
    /// The position of each ancestor among its siblings, and then the node's own. Sorting by this gives the tree's order.
    pub(super) order: Vec<i32>,
    pub(super) role: &'static str,
    pub(super) name: String,
    /// The content, if the object has the Text interface.
    pub(super) text: Option<String>,
    /// The length of the content, in the units of the toolkit's offsets.
    pub(super) length: i32,
    /// Where the toolkit says that the object is.
    pub(super) rect: Option<Rect>,
    pub(super) children: i32,
    states: u32,
    interfaces: Vec<String>,
}

impl Node {
    pub(super) fn new(object: Object, order: Vec<i32>) -> Self {
        Self {
            object,
            order,
            role: "unknown",
            name: String::new(),
            text: None,
            length: 0,
            rect: None,
            children: 0,
            states: 0,
            interfaces: Vec::new(),
        }
    }

    fn is(&self, state: u32) -> bool {
        (self.states >> state) & 1 == 1
    }

    fn has(&self, interface: &str) -> bool {
        self.interfaces.iter().any(|name| name.strip_prefix("org.a11y.atspi.") == Some(interface))
    }

    /// Whether the object is drawn. One that is visible and not showing may only be scrolled out of view.
    pub(super) fn is_showing(&self, toolkit: Toolkit) -> bool {
        self.is(SHOWING) || (toolkit == Toolkit::Gtk4 && self.is(VISIBLE))
    }

    pub(super) fn is_visible(&self) -> bool {
        self.is(VISIBLE) || self.is(SHOWING)
    }

    /// Whether the object is a table that makes its cells on demand. It may claim billions of them.
    pub(super) fn is_virtual_table(&self) -> bool {
        self.has("Table") && self.is(MANAGES_DESCENDANTS)
    }

    /// Whether the object shows no words. A spreadsheet's blank cell has its address as its name.
    pub(super) fn is_blank(&self) -> bool {
        self.children == 0 && self.text.as_ref().unwrap_or(&self.name).trim().is_empty()
    }

    /// Whether the object's name or its whole content is `words`, which are plain.
    pub(super) fn says(&self, words: &str) -> bool {
        self.name == words || self.text.as_ref().is_some_and(|text| plain(text) == words)
    }

    pub(super) fn state_names(&self) -> Vec<String> {
        let mut names = Vec::new();
        for (state, name) in NAMED_STATES {
            if self.is(state) {
                names.push(name.to_owned());
            }
        }
        if !self.is(ENABLED) && !self.is(SENSITIVE) {
            names.push("disabled".into());
        }
        names
    }
}

/// Returns a rectangle as a toolkit gave it, unless it stands for no place at all.
pub(super) fn real_rect((left, top, width, height): (i32, i32, i32, i32)) -> Option<Rect> {
    let sides = [left, top, width, height];
    let is_real = width >= 0 && height >= 0 && sides.iter().all(|side| side.unsigned_abs() < FARTHEST);
    is_real.then_some(sides.into())
}

pub(super) fn read_states(bus: &Bus, nodes: &mut [Node]) {
    let states = bus.values::<Vec<u32>>(nodes.iter().map(|node| node.object.call("Accessible", "GetState")));
    for (node, states) in nodes.iter_mut().zip(states) {
        node.states = states.and_then(|words| words.first().copied()).unwrap_or(0);
    }
}

/// Reads each node's interfaces, name, content and number of children.
pub(super) fn read_words(bus: &Bus, nodes: &mut [Node]) {
    let interfaces = bus.values(nodes.iter().map(|node| node.object.call("Accessible", "GetInterfaces")));
    let names = bus.properties::<String>(nodes.iter().map(|node| node.object.get("Accessible", "Name")));
    let counts = bus.properties(nodes.iter().map(|node| node.object.get("Accessible", "ChildCount")));
    for (((node, interfaces), name), count) in nodes.iter_mut().zip(interfaces).zip(names).zip(counts) {
        node.interfaces = interfaces.unwrap_or_default();
        node.name = plain(&name.unwrap_or_default());
        node.children = count.unwrap_or(0);
    }
    // A toolkit prints a warning for each call of an interface that an object lacks.
    let mut texts = Vec::from_iter(nodes.iter_mut().filter(|node| node.has("Text")));
    let lengths = bus.properties(texts.iter().map(|node| node.object.get("Text", "CharacterCount")));
    for (node, length) in texts.iter_mut().zip(lengths) {
        node.length = length.unwrap_or(0).min(MOST_CHARACTERS);
        node.text = Some(String::new());
    }
    texts.retain(|node| node.length > 0);
    let contents = bus.values(texts.iter().map(|node| node.object.call("Text", "GetText").append2(0, node.length)));
    for (node, content) in texts.iter_mut().zip(contents) {
        node.text = Some(content.unwrap_or_default());
    }
}

/// Reads each node's role and rectangle. Its interfaces must have been read.
pub(super) fn read_places(bus: &Bus, nodes: &mut [Node], toolkit: Toolkit) {
    let numbers = bus.values(nodes.iter().map(|node| node.object.call("Accessible", "GetRole")));
    for (node, number) in nodes.iter_mut().zip(numbers) {
        node.role = number.map_or("unknown", roles::name_of);
    }
    let mut drawn = Vec::from_iter(nodes.iter_mut().filter(|node| node.has("Component")));
    let extents = |node: &&mut Node| node.object.call("Component", "GetExtents").append1(toolkit.coordinates());
    let rects = bus.values(drawn.iter().map(extents));
    for (node, rect) in drawn.iter_mut().zip(rects) {
        node.rect = rect.and_then(real_rect);
    }
}

/// Names each control that has no name after its label, or else after its tooltip.
pub(super) fn read_labels(bus: &Bus, nodes: &mut [Node]) {
    let mut nameless =
        Vec::from_iter(nodes.iter_mut().filter(|node| node.name.is_empty() && CONTROLS.contains(&node.role)));
    let tips = bus.properties::<String>(nameless.iter().map(|node| node.object.get("Accessible", "Description")));
    let relations: Vec<Option<Vec<Relation>>> =
        bus.values(nameless.iter().map(|node| node.object.call("Accessible", "GetRelationSet")));
    for ((node, tip), relations) in nameless.iter_mut().zip(tips).zip(relations) {
        let labels = relations.into_iter().flatten().filter(|(kind, _)| *kind == LABELLED_BY);
        let label = labels.flat_map(|(_, labels)| labels).find_map(Object::of);
        let words: Option<String> = label.and_then(|label| bus.property(label.get("Accessible", "Name")));
        node.name = plain(&words.or(tip).unwrap_or_default());
    }
}
