//! Dead keys and the Compose key, which a viewer passes on as they are pressed.

use xkeysym::Keysym;

/// X11's standard table of compose sequences, which is installed with the X client library.
const TABLE: &str = "/usr/share/X11/locale/en_US.UTF-8/Compose";

/// What a key did to the sequence in progress.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Composed {
    /// The key is not part of a compose sequence, and should be handled as usual.
    No,
    /// The key began, continued or cancelled a sequence, and produces no text.
    Nothing,
    /// The key completed a sequence, which produces this text.
    Text(String),
}

#[derive(Default)]
pub(crate) struct Composer {
    table: Option<String>,
    /// The keys so far, as the table spells them: `<dead_acute> <e>`.
    sequence: String,
}

impl Composer {
    /// Takes the next key press, and returns what it did to the compose sequence.
    pub(crate) fn feed(&mut self, keysym: u32) -> Composed {
        let keysym = Keysym::new(keysym);
        let name = keysym.name().and_then(|name| name.strip_prefix("XK_")).unwrap_or("?");
        if keysym.is_modifier_key() || self.sequence.is_empty() && !name.starts_with("dead_") && name != "Multi_key" {
            return Composed::No;
        }
        self.sequence += &format!("<{name}>");
        let table = self.table.get_or_insert_with(|| std::fs::read_to_string(TABLE).unwrap_or_default());
        let entry = table.lines().filter_map(|line| line.split_once(':')).find_map(|(keys, result)| {
            let keys: String = keys.split_whitespace().collect();
            keys.starts_with(&self.sequence).then_some((keys, result))
        });
        let is_unfinished = entry.as_ref().is_some_and(|(keys, _)| *keys != self.sequence);
        if is_unfinished {
            return Composed::Nothing;
        }
        self.sequence.clear();
        let text = entry.and_then(|(_, result)| match result.trim_start().strip_prefix('"')? {
            escaped if escaped.starts_with('\\') => escaped.get(1..2),
            plain => plain.split('"').next(),
        });
        text.map_or(Composed::Nothing, |text| Composed::Text(text.to_owned()))
    }
}
