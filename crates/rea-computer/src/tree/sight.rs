//! One look at the accessibility trees, and finding a step's target in it.

use rea_evidence::{Hit, Point, Target};
use serde_json::{Value, json};

use super::element::{Element, Layer, Reading, layer_at, plain, start_of};
use super::roles;

/// The roles that only show what the element around them is.
const CAPTIONS: [&str; 4] = ["label", "icon", "image", "static"];

/// What one look at the accessibility trees found.
#[derive(Debug)]
pub struct Sight {
    pub(super) reading: Reading,
    pub(super) layers: Vec<Layer>,
}

impl Sight {
    /// The elements that were looked for, in the order of the trees.
    pub fn elements(&self) -> &[Element] {
        &self.reading.elements
    }

    /// Whether every app answered in time.
    pub fn is_complete(&self) -> bool {
        !self.reading.is_late
    }

    /// Whether any app's window is at `point`.
    pub fn has_window_at(&self, point: Point) -> bool {
        layer_at(&self.layers, point).is_some()
    }

    /// Whether the window at `point` has a tree.
    pub fn has_tree_at(&self, point: Point) -> bool {
        layer_at(&self.layers, point).is_some_and(|layer| self.reading.described.contains(&layer))
    }

    /// Whether the window with this id has a tree.
    pub fn has_tree_in(&self, window: u32) -> bool {
        self.reading.described.iter().any(|layer| self.layers[*layer].id == window)
    }

    /// Whether a menu is open that has no tree. Qt leaves its context menus out.
    pub fn has_blind_menu(&self) -> bool {
        self.layers.iter().any(|layer| layer.is_popup && !self.has_tree_in(layer.id))
    }

    /// Drops the elements of all windows but this one. With `and_menus`, those of open menus stay.
    pub fn keep_to(&mut self, window: u32, and_menus: bool) {
        let is_kept = |layer: &Layer| layer.id == window || (and_menus && layer.is_popup);
        self.reading.elements.retain(|element| is_kept(&self.layers[element.layer]));
    }

    /// Returns the elements that `target` may mean, whatever its `nth`. Only the topmost window with a match counts, and
    /// whole names and lines are preferred to words within a line.
    pub fn matches(&self, target: &Target) -> Vec<&Element> {
        let text = target.text.as_deref().map(plain);
        let mut found = Vec::new();
        for element in self.elements() {
            let has_role = target.role.as_ref().is_none_or(|role| *role == element.role);
            if has_role && text.as_ref().is_none_or(|text| *text == element.name || *text == plain(&element.text)) {
                found.push(element);
            }
        }
        let top = found.iter().map(|element| element.layer).max();
        found.retain(|element| Some(element.layer) == top);
        if found.iter().any(|element| !element.is_part) {
            found.retain(|element| !element.is_part);
        }
        // A button and its own label are one target.
        let mut innermost = Vec::new();
        for (at, element) in found.iter().enumerate() {
            if !found.get(at + 1).is_some_and(|next| text.is_some() && is_inside(next, element)) {
                innermost.push(*element);
            }
        }
        innermost
    }

    /// Describes the elements whose names or lines are most like the target's text, the likeliest first.
    pub fn nearest(&self, target: &Target, most: usize) -> Vec<String> {
        let mut names = Vec::new();
        for element in self.elements() {
            let words = [element.name.as_str()].into_iter().chain(element.text.lines()).map(str::trim);
            names.extend(words.filter(|words| !words.is_empty()).map(|words| (words, element.role.as_str())));
        }
        let wanted = target.text.as_deref().unwrap_or_default();
        let mut nearest = Vec::new();
        while nearest.len() < most
            && let Some(name) = rea_core::nearest(wanted, names.iter().map(|(name, _)| *name))
            && let Some(&(_, role)) = names.iter().find(|(known, _)| *known == name)
        {
            nearest.push(format!("{role} {:?}", start_of(name)));
            names.retain(|known| *known != (name, role));
        }
        nearest
    }

    /// Returns the element that best names the point that was looked at.
    pub fn pointed_at(&self) -> Option<&Element> {
        let things = self.elements().iter().filter(|element| roles::is_thing(&element.role));
        let named = things.filter(|element| !element.label().trim().is_empty());
        named.min_by_key(|element| (CAPTIONS.contains(&element.role.as_str()), element.area.map(|area| area.size())))
    }

    /// Returns what a recording notes of the point that was looked at.
    pub fn hit(&self) -> Option<Hit> {
        let element = self.pointed_at().filter(|_| self.is_complete())?;
        let label = element.label();
        let text = if roles::TEXTS.contains(&element.role.as_str()) { start_of(label) } else { label };
        Some(Hit { text: text.to_owned(), role: element.role.clone() })
    }

    /// Whether `point` is on an element that `target` may mean.
    pub fn is_on(&self, target: &Target, point: Point) -> bool {
        self.matches(target).iter().any(|element| element.area.is_some_and(|area| area.contains(point)))
    }

    /// Returns the elements as agents are given them, without the fields that are empty.
    pub fn listed(&self) -> Vec<Value> {
        let mut listed = Vec::new();
        for Element { role, name, text, states, depth, area, .. } in self.elements() {
            let mut fields =
                json!({"role": role, "name": name, "text": text, "states": states, "box": area, "depth": depth});
            if let Some(fields) = fields.as_object_mut() {
                fields.retain(|_, field| *field != json!("") && *field != json!([]));
            }
            listed.push(fields);
        }
        listed
    }
}

/// Whether `inner`, which comes next after `outer` among the matches, is a part of it.
fn is_inside(inner: &Element, outer: &Element) -> bool {
    let is_within = inner.area.zip(outer.area).is_some_and(|(inner, outer)| outer.contains(inner.middle()));
    let are_away_together = inner.area.is_none() && outer.area.is_none() && inner.depth > outer.depth;
    is_within || are_away_together
}

#[cfg(test)]
mod tests {
    use super::*;

    fn element(role: &str, name: &str, layer: usize, area: [i32; 4]) -> Element {
        Element { role: role.into(), name: name.into(), layer, area: Some(area.into()), ..Element::default() }
    }

    fn roles_of(elements: Vec<Element>, text: &str) -> Vec<String> {
        let sight = Sight { reading: Reading { elements, ..Reading::default() }, layers: Vec::new() };
        let target = Target { text: Some(text.into()), ..Target::default() };
        sight.matches(&target).iter().map(|element| element.role.clone()).collect()
    }

    #[test]
    fn a_button_and_its_label_are_one_match_and_two_cells_are_two() {
        let button =
            vec![element("push button", "Open", 0, [0, 0, 90, 30]), element("label", "Open", 0, [9, 5, 40, 20])];
        assert_eq!(roles_of(button, "Open"), ["label"]);
        let cells = vec![element("table cell", "7", 0, [0, 0, 90, 20]), element("table cell", "7", 0, [0, 20, 90, 20])];
        assert_eq!(roles_of(cells, "7").len(), 2);
    }

    #[test]
    fn the_topmost_window_wins_and_an_ellipsis_is_three_dots() {
        let both =
            vec![element("push button", "Save...", 0, [0, 0, 9, 9]), element("menu item", "Save...", 1, [50, 0, 9, 9])];
        assert_eq!(roles_of(both, "Save…"), ["menu item"]);
    }
}
