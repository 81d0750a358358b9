//! Keeping track of the maps and lists that enclose each event of the YAML parser.

use saphyr_parser::Event;

/// A map or a list that the parser is inside.
pub(crate) struct Level {
    pub(crate) is_map: bool,
    /// In a map, the key whose value is being read.
    pub(crate) key: Option<String>,
}

impl Level {
    pub(crate) fn has_key_in(&self, keys: &[&str]) -> bool {
        self.key.as_deref().is_some_and(|key| keys.contains(&key))
    }
}

/// The maps and lists that enclose the parser's next event, outermost first.
#[derive(Default)]
pub(crate) struct Nesting {
    pub(crate) levels: Vec<Level>,
}

impl Nesting {
    /// Whether the next scalar is a map's key, and not a value.
    pub(crate) fn expects_key(&self) -> bool {
        self.levels.last().is_some_and(|level| level.is_map && level.key.is_none())
    }

    /// Moves past `event`.
    pub(crate) fn advance(&mut self, event: &Event<'_>) {
        match event {
            Event::MappingStart(..) => self.levels.push(Level { is_map: true, key: None }),
            Event::SequenceStart(..) => self.levels.push(Level { is_map: false, key: None }),
            Event::Scalar(key, ..) if self.expects_key() => self.set_key(Some(key.to_string())),
            Event::Scalar(..) | Event::Alias(_) => self.set_key(None),
            Event::MappingEnd | Event::SequenceEnd => {
                self.levels.pop();
                self.set_key(None);
            }
            _ => {}
        }
    }

    fn set_key(&mut self, key: Option<String>) {
        if let Some(level) = self.levels.last_mut() {
            level.key = key;
        }
    }
}
