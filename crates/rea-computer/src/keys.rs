//! Keys by their W3C names, as agentenv spells them.

use std::fmt;

use rea_core::Error;
use xkeysym::{Keysym, key};

/// Each named key with its X keysym. The first four are the modifiers.
const NAMED: [(&str, u32); 24] = [
    ("Control", key::Control_L),
    ("Shift", key::Shift_L),
    ("Alt", key::Alt_L),
    ("Super", key::Super_L),
    ("Meta", key::Super_L),
    ("Enter", key::Return),
    ("Tab", key::Tab),
    ("Escape", key::Escape),
    ("Backspace", key::BackSpace),
    ("Delete", key::Delete),
    ("Insert", key::Insert),
    ("Home", key::Home),
    ("End", key::End),
    ("PageUp", key::Page_Up),
    ("PageDown", key::Page_Down),
    ("ArrowUp", key::Up),
    ("ArrowDown", key::Down),
    ("ArrowLeft", key::Left),
    ("ArrowRight", key::Right),
    ("CapsLock", key::Caps_Lock),
    ("ContextMenu", key::Menu),
    ("PrintScreen", key::Print),
    ("Pause", key::Pause),
    // `Space` is not a W3C name, but the W3C spelling `Control+ ` would be unreadable in a scenario.
    ("Space", key::space),
];

/// Key names from other tools, each with the W3C name to use. `Page_Up` and `Page_Down` are here because X's table of
/// names has those keys only as `Prior` and `Next`.
const FOREIGN: &str = "ctrl=Control return=Enter esc=Escape del=Delete up=ArrowUp down=ArrowDown left=ArrowLeft \
                       right=ArrowRight pgup=PageUp pgdn=PageDown win=Super cmd=Meta menu=ContextMenu \
                       page_up=PageUp page_down=PageDown kp_page_up=PageUp kp_page_down=PageDown";

/// Keys that a keyboard has twice, such as the right Shift or the keypad's Enter, each with the key that is recorded for it.
const TWINS: [(u32, u32); 18] = [
    (key::Control_R, key::Control_L),
    (key::Shift_R, key::Shift_L),
    (key::Alt_R, key::Alt_L),
    (key::Meta_L, key::Alt_L),
    (key::Meta_R, key::Alt_L),
    (key::Super_R, key::Super_L),
    (key::ISO_Left_Tab, key::Tab),
    (key::KP_Enter, key::Return),
    (key::KP_Delete, key::Delete),
    (key::KP_Insert, key::Insert),
    (key::KP_Home, key::Home),
    (key::KP_End, key::End),
    (key::KP_Page_Up, key::Page_Up),
    (key::KP_Page_Down, key::Page_Down),
    (key::KP_Up, key::Up),
    (key::KP_Down, key::Down),
    (key::KP_Left, key::Left),
    (key::KP_Right, key::Right),
];

/// The X keysym of a character beyond Latin-1 is this offset plus its Unicode code point.
const UNICODE: u32 = 0x0100_0000;

/// Returns the W3C name for another tool's name of a key, such as `Control` for `ctrl`. Other names are returned unchanged.
fn translate_foreign(name: &str) -> &str {
    let lower = name.to_lowercase();
    FOREIGN.split_whitespace().find_map(|pair| pair.strip_prefix(&lower)?.strip_prefix('=')).unwrap_or(name)
}

/// A key that types a character, or a named key such as Enter. It holds the X keysym.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(pub(crate) u32);

impl Key {
    /// The Shift key.
    pub const SHIFT: Self = Self(key::Shift_L);
    pub(crate) const TAB: Self = Self(key::Tab);
    pub(crate) const ENTER: Self = Self(key::Return);

    /// Reads one character, or a W3C name in any case.
    pub fn parse(name: &str) -> Result<Self, Error> {
        let mut letters = name.chars();
        if let (Some(letter), None) = (letters.next(), letters.next()) {
            return Self::of_char(letter);
        }
        if let Some((_, keysym)) = NAMED.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            return Ok(Self(*keysym));
        }
        if let Some(number) = name.strip_prefix(['F', 'f'])
            && let Ok(number @ 1..=24) = number.parse::<u32>()
        {
            return Ok(Self(key::F1 + number - 1));
        }
        let meant = rea_core::did_you_mean(translate_foreign(name), NAMED.map(|(known, _)| known));
        let meant = meant.map_or(".".into(), |meant| format!("; {meant}"));
        Err(Error::input(format!("`{name}` is not a key{meant} Keys have W3C names, and text is entered with `type`")))
    }

    /// Reads a character, a W3C name, one of X's own names such as `Page_Down`, or one of xdotool's short names.
    fn parse_loosely(name: &str) -> Result<Self, Error> {
        if let Ok(key) = Self::parse(translate_foreign(name)) {
            return Ok(key);
        }
        for keysym in (0x20..=0xff).chain(0xff00..=0xffff) {
            let x_name = Keysym::new(keysym).name().and_then(|full| full.strip_prefix("XK_"));
            if x_name.is_some_and(|x_name| x_name.eq_ignore_ascii_case(name)) {
                return Ok(Self::of_keysym(keysym).unwrap_or(Self(keysym)));
            }
        }
        Err(Error::input(format!("`{name}` is not a key"))
            .hint("keys have xdotool's names, as in ctrl+s and Page_Down"))
    }

    /// The key that types `letter`.
    pub fn of_char(letter: char) -> Result<Self, Error> {
        match letter {
            '\n' => Ok(Self(key::Return)),
            '\t' => Ok(Self(key::Tab)),
            _ if letter.is_control() => Err(Error::input(format!("the control character {letter:?} cannot be typed"))),
            ..='\u{ff}' => Ok(Self(letter.into())),
            _ => Ok(Self(UNICODE + u32::from(letter))),
        }
    }

    /// Returns the key for a keysym from a person's keyboard. Returns `None` for a key that only changes the next
    /// character, such as AltGr or CapsLock.
    pub fn of_keysym(keysym: u32) -> Option<Self> {
        let keysym = TWINS.iter().find(|(twin, _)| *twin == keysym).map_or(keysym, |(_, usual)| *usual);
        let named = NAMED.iter().any(|(_, known)| *known == keysym) || (key::F1..=key::F24).contains(&keysym);
        match keysym {
            key::Caps_Lock => None,
            _ if named => Some(Self(keysym)),
            _ => Self::of_char(Keysym::new(keysym).key_char()?).ok(),
        }
    }

    /// The key's X keysym.
    pub fn keysym(self) -> u32 {
        self.0
    }

    /// Returns the character that the key types. Named keys have none, except the space bar.
    pub fn character(self) -> Option<char> {
        if self.0 <= 0xff { char::from_u32(self.0) } else { char::from_u32(self.0.checked_sub(UNICODE)?) }
    }

    /// Whether the key is Control, Shift, Alt or Super.
    pub fn is_modifier(self) -> bool {
        NAMED[..4].iter().any(|(_, keysym)| *keysym == self.0)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (NAMED.iter().find(|(_, keysym)| *keysym == self.0), self.character()) {
            (Some((name, _)), _) => out.write_str(name),
            (None, Some(letter)) => write!(out, "{letter}"),
            (None, None) => out.write_str(Keysym::new(self.0).name().unwrap_or("?").trim_start_matches("XK_")),
        }
    }
}

/// Keys that are pressed in order and released in reverse.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Chord(pub Vec<Key>);

impl Chord {
    /// Reads a chord such as `Control+s`. After a modifier a letter's case is ignored, so Shift has to be named.
    pub fn parse(written: &str) -> Result<Self, Error> {
        Self::read(written, Key::parse)
    }

    /// Reads a chord that has W3C names, or the X and xdotool names that models use, such as `ctrl+Page_Down`.
    pub fn parse_loosely(written: &str) -> Result<Self, Error> {
        Self::read(written, Key::parse_loosely)
    }

    /// Returns the chord as xdotool and Anthropic's models write it, such as `ctrl+Return`.
    pub fn as_xdotool(&self) -> String {
        let name = |key: &Key| match Keysym::new(key.0).name() {
            _ if key.is_modifier() => key.to_string().to_lowercase().replace("control", "ctrl"),
            Some(name) if key.character().is_none_or(|letter| letter.is_ascii()) => {
                name.trim_start_matches("XK_").to_owned()
            }
            _ => key.to_string(),
        };
        self.0.iter().map(name).collect::<Vec<_>>().join("+")
    }

    fn read(written: &str, parse_key: fn(&str) -> Result<Key, Error>) -> Result<Self, Error> {
        let names: Vec<_> = match written.strip_suffix('+') {
            Some("") => vec!["+"],
            Some(rest) if rest.ends_with('+') => rest[..rest.len() - 1].split('+').chain(["+"]).collect(),
            _ => written.split('+').collect(),
        };
        let mut keys = Vec::new();
        for name in &names {
            let ignores_case = names.len() > 1 && name.len() == 1;
            keys.push(if ignores_case { parse_key(&name.to_lowercase())? } else { parse_key(name)? });
        }
        Ok(Self(keys))
    }
}

impl fmt::Display for Chord {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0.iter().map(Key::to_string).collect::<Vec<_>>().join("+"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chords_are_read_as_people_write_them() {
        for (written, meant) in [
            ("control+S", "Control+s"),
            ("Control++", "Control++"),
            ("+", "+"),
            ("f12", "F12"),
            ("É", "É"),
            (" ", "Space"),
        ] {
            assert_eq!(Chord::parse(written).unwrap().to_string(), meant);
        }
        assert!(Chord::parse("ctrl+s").unwrap_err().with_hints().contains("did you mean `Control`"));
        assert!(Chord::parse("Control+").is_err());
        for (written, meant) in
            [("ctrl+Page_Down", "Control+PageDown"), ("Return", "Enter"), ("ctrl+minus", "Control+-"), ("KP_1", "1")]
        {
            assert_eq!(Chord::parse_loosely(written).unwrap().to_string(), meant);
        }
        for chord in NAMED.map(|(name, _)| Chord::parse(name).unwrap()) {
            assert_eq!(Chord::parse_loosely(&chord.as_xdotool()).unwrap(), chord);
        }
    }
}
