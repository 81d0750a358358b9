//! One thing in an accessibility tree, and what the init is asked in order to read them.

use std::fmt;

use rea_evidence::Point;
use serde::{Deserialize, Serialize};

use super::rect::Rect;
use super::roles;

/// The most characters of a name or a text that a message quotes.
const MOST_QUOTED: usize = 60;

/// A window, as the X server has it. A toolkit's tree does not say which windows cover which.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Layer {
    pub(crate) id: u32,
    pub(crate) rect: Rect,
    pub(crate) title: String,
    pub(crate) pid: Option<u32>,
    /// Whether the window is an open menu or drop-down list.
    pub(crate) is_popup: bool,
    pub(crate) is_modal: bool,
}

/// Which elements are wanted.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Wanted {
    /// All that are in view.
    InView,
    /// Those under a point.
    At(Point),
    /// Those with this name or text, in view or not.
    Saying(String),
}

/// A request to read the trees.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Look {
    pub(crate) wanted: Wanted,
    /// The windows, from the bottom one to the top one.
    pub(crate) layers: Vec<Layer>,
    pub(crate) screen: Rect,
    pub(crate) limit_ms: u64,
}

/// How to scroll to an element that is out of view.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Away {
    /// The area that scrolls.
    pub view: Rect,
    /// About how far the element is from the middle of that area, along one axis.
    pub by: Point,
}

/// One thing in an app's accessibility tree.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Element {
    /// The AT-SPI role, such as `push button`.
    pub role: String,
    /// The element's name, or else the text of its label or its tooltip.
    pub name: String,
    /// The element's content, if that differs from its name.
    pub text: String,
    /// Whether `text` is only some words of a line.
    pub is_part: bool,
    /// The states that matter to someone who uses the element, such as `checked` and `disabled`.
    pub states: Vec<String>,
    /// How many listed elements this one is inside.
    pub depth: usize,
    /// The part that is in view.
    pub area: Option<Rect>,
    /// How to bring the element into view, or further into view.
    pub away: Option<Away>,
    /// The position of the element's window, counted from the bottom.
    pub(crate) layer: usize,
}

impl Element {
    /// Returns the point to click. The box of a check box may be far wider than the part that takes a click.
    pub fn point(&self) -> Option<Point> {
        let area = self.area?;
        let [x, y] = area.middle();
        let is_marked = ["check box", "radio button"].contains(&self.role.as_str());
        Some(if is_marked { [x.min(area.left + area.height / 2), y] } else { [x, y] })
    }

    /// Returns the element's role, with the start of its name and of its content.
    pub fn words(&self) -> String {
        let mut words = self.role.clone();
        for said in [&self.name, &self.text].into_iter().filter(|said| !said.is_empty()) {
            words += &format!(" {:?}", start_of(said));
        }
        words
    }

    /// Returns the words by which a step can name the element. A name is preferred, since content changes more often.
    pub(crate) fn label(&self) -> &str {
        let is_text = roles::TEXTS.contains(&self.role.as_str());
        if self.name.is_empty() || (is_text && !self.text.is_empty()) { &self.text } else { &self.name }
    }
}

impl fmt::Display for Element {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.words())?;
        match self.point() {
            Some(point) => write!(out, " at {point:?}"),
            None => write!(out, " out of view"),
        }
    }
}

/// Returns the first words of a long text, and all of a short one.
pub(crate) fn start_of(text: &str) -> &str {
    let text = text.trim();
    let Some((end, _)) = text.char_indices().nth(MOST_QUOTED) else { return text };
    text[..end].rsplit_once(char::is_whitespace).map_or(&text[..end], |(words, _)| words.trim_end())
}

/// Returns a name as a person would type it: with single spaces, three dots for an ellipsis, and no invisible marks.
pub(crate) fn plain(name: &str) -> String {
    let is_invisible = |letter| matches!(letter, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffc}');
    let visible = name.replace(is_invisible, "").replace('…', "...");
    Vec::from_iter(visible.split_whitespace()).join(" ")
}

/// What the init has read.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Reading {
    /// The wanted elements, in the order of the trees.
    pub(crate) elements: Vec<Element>,
    /// The positions of the windows that have a tree.
    pub(crate) described: Vec<usize>,
    /// Whether time ran out first, as it does when an app hangs.
    pub(crate) is_late: bool,
}

/// Returns the position of the topmost window at `point`.
pub(crate) fn layer_at(layers: &[Layer], point: Point) -> Option<usize> {
    layers.iter().rposition(|layer| layer.rect.contains(point))
}
