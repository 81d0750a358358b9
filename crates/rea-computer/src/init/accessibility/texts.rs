//! Finding lines and words in a running text, by AT-SPI's Text interface.

use std::ops::Range;

use rea_evidence::Point;

use super::calls::Bus;
use super::node::{Node, Toolkit, real_rect};
use super::spot::{Spot, away_from, in_view};
use crate::tree::element::Element;
use crate::tree::rect::Rect;

/// The most places of the same words that are looked up in one text.
const MOST_PLACES: usize = 50;

/// A node with a text, and where it is.
pub(super) struct Text<'a> {
    pub(super) bus: &'a Bus,
    pub(super) node: &'a Node,
    pub(super) spot: &'a Spot,
}

impl Text<'_> {
    fn content(&self) -> &str {
        self.node.text.as_deref().unwrap_or_default()
    }

    /// Returns each character's place in the content, in bytes, with its offset. Some toolkits count offsets in
    /// characters, and others in UTF-16 units.
    fn offsets(&self) -> impl Iterator<Item = (usize, i32)> {
        let counts_units = self.content().chars().count() < self.node.length as usize;
        self.content().char_indices().scan(0, move |next, (byte, letter)| {
            let offset = *next;
            *next += if counts_units { letter.len_utf16() as i32 } else { 1 };
            Some((byte, offset))
        })
    }

    /// Returns where the character at `offset` is on the screen.
    fn rect_of(&self, offset: i32) -> Option<Rect> {
        let call =
            self.node.object.call("Text", "GetCharacterExtents").append2(offset, self.spot.toolkit.coordinates());
        let sides = self.bus.replies([call]).pop()??.read4().ok()?;
        real_rect(sides).filter(|rect| rect.height > 0).map(|rect| rect.moved(self.spot.shift))
    }

    fn offset_at(&self, point: Point) -> Option<i32> {
        let [x, y] = self.spot.reported(point);
        let call = self.node.object.call("Text", "GetOffsetAtPoint").append3(x, y, self.spot.toolkit.coordinates());
        self.bus.value(call).filter(|offset| *offset >= 0)
    }

    /// Returns the line that is level with `point`, if there is one.
    pub(super) fn line_at(&self, point: Point) -> Option<&str> {
        let offset = self.offset_at(point)?.min(self.node.length - 1);
        let rect = self.rect_of(offset)?;
        let (byte, _) = self.offsets().find(|(_, at)| *at >= offset)?;
        (rect.top..rect.bottom()).contains(&point[1]).then(|| line_around(self.content(), byte..byte))
    }

    /// Returns an element like `whole` for each place where the text has `words`. One whose place the toolkit does not
    /// give, or gives wrongly, has neither an area nor a way to it.
    pub(super) fn places_of(&self, words: &str, whole: &Element) -> Vec<Element> {
        let content = self.content();
        let mut found = Vec::new();
        for bytes in whole_words(content, words).take(MOST_PLACES) {
            let is_part = line_around(content, bytes.clone()) != words;
            let mut element = Element { text: words.to_owned(), is_part, area: None, away: None, ..whole.clone() };
            let letters = self.offsets().filter(|(byte, _)| bytes.contains(byte));
            let letters =
                Vec::from_iter(letters.filter(|(byte, _)| !content[*byte..].starts_with(char::is_whitespace)));
            if let Some(&(_, middle)) = letters.get(letters.len() / 2) {
                self.locate(middle, &mut element);
            }
            let is_field = content.trim() == words && whole.area.is_some_and(|area| area.height < 48);
            if element.area.is_none() && element.away.is_none() && is_field {
                element.area = whole.area;
            }
            found.push(element);
        }
        found
    }

    /// Gives `element` the place of the character at `offset`.
    fn locate(&self, offset: i32, element: &mut Element) {
        let Some(view) = self.spot.area else {
            element.away = self.spot.away;
            return;
        };
        let Some(rect) = self.rect_of(offset).filter(|rect| !rect.is_empty()) else { return };
        // Some widgets give every line the place of the first, so a place counts only if it leads back to the character.
        let leads_back = || self.offset_at(rect.middle()).is_some_and(|back| (back - offset).abs() <= 2);
        match in_view(rect, view) {
            Some(area) if leads_back() => element.area = Some(area),
            Some(_) => {}
            None if self.spot.toolkit == Toolkit::Gtk4 || view.height > 2 * rect.height => {
                element.away = Some(away_from(view, rect));
            }
            None => element.away = self.spot.scroller.map(|scroller| away_from(scroller, rect)),
        }
    }
}

/// Returns the whole line that `bytes` are in, without spaces at its ends.
fn line_around(content: &str, bytes: Range<usize>) -> &str {
    let start = content[..bytes.start].rfind('\n').map_or(0, |at| at + 1);
    let end = content[bytes.end..].find('\n').map_or(content.len(), |at| bytes.end + at);
    content[start..end].trim()
}

/// Returns each place where `content` has `words`, and not as the middle of a longer word or number.
fn whole_words<'a>(content: &'a str, words: &'a str) -> impl Iterator<Item = Range<usize>> {
    // Scripts that are written without spaces have no edges of words to respect.
    let is_in_word = |letter: char| letter.is_alphanumeric() && letter < '\u{2e80}';
    content.match_indices(words).map(move |(at, _)| at..at + words.len()).filter(move |bytes| {
        let runs_in = words.starts_with(is_in_word) && content[..bytes.start].ends_with(is_in_word);
        let runs_on = words.ends_with(is_in_word) && content[bytes.end..].starts_with(is_in_word);
        !runs_in && !runs_on
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_found_whole_and_with_their_lines() {
        let content = "order 1\norder 12\n  reorder 1, order 1 again";
        let lines = Vec::from_iter(whole_words(content, "order 1").map(|bytes| line_around(content, bytes)));
        assert_eq!(lines, ["order 1", "reorder 1, order 1 again"]);
    }
}
