//! Respelling a seed: replacing the capture's host name, user name and home folder with fixed ones, and noting where
//! they were, so that the bundle can put its own computer's names there.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use rea_core::text::lines_of;
use rea_core::{name_to_os, os_to_name};
use rea_evidence::Identity;

/// Each replaced name, as its offset in the new bytes and its kind, such as `host`. `rea_runtime/seed.py` reads these.
pub(crate) type Respellings = Vec<(usize, &'static str)>;

const HOME: &str = "/home/user";

/// One way to write a name of the capture, such as its home folder in a URI, and the text that replaces it.
struct Spelling {
    what: &'static str,
    captured: String,
    stored: String,
}

/// Replaces the host name, user name and home folder of one capture.
pub(crate) struct Respeller {
    homes: Vec<Spelling>,
    host: Option<Spelling>,
    user: Spelling,
    /// Whether the host name is one that rea made at random, and so cannot be part of another word.
    is_host_random: bool,
}

/// Whether `bytes` can be respelled: they are text, in an encoding that writes ASCII as ASCII.
pub(crate) fn is_plain_text(bytes: &[u8]) -> bool {
    !bytes.contains(&0) && lines_of(bytes).is_some()
}

/// Percent-encodes `path`, and writes each `/` as `slash`.
fn percent(path: &str, slash: &str) -> String {
    let spell = |byte: u8| match byte {
        b'/' => slash.to_owned(),
        _ if byte.is_ascii_alphanumeric() || b"-._~".contains(&byte) => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    path.bytes().map(spell).collect()
}

fn in_word(byte: Option<&u8>) -> bool {
    byte.is_some_and(|byte| byte.is_ascii_alphanumeric() || *byte == b'_')
}

/// Whether `after` continues the file name before it, as `s`, `-old` or `.bak` would.
fn continues_name(after: &[u8]) -> bool {
    in_word(after.first()) || matches!(after, [b'-' | b'.', next, ..] if in_word(Some(next)))
}

impl Respeller {
    pub(crate) fn new(identity: &Identity) -> Self {
        let spelling = |what, spell: &dyn Fn(&str) -> String| Spelling {
            what,
            captured: spell(&identity.home),
            stored: spell(HOME),
        };
        let homes = vec![
            spelling("home_uri", &|home| percent(home, "/")),
            spelling("home", &str::to_owned),
            spelling("home_percent", &|home| percent(home, "%2F")),
            spelling("home_percent_lower", &|home| percent(home, "%2f")),
            spelling("home_json", &|home| home.replace('/', "\\/")),
        ];
        let host = match identity.host.as_str() {
            "" | "localhost" => None,
            host => Some(Spelling { what: "host", captured: host.into(), stored: "localhost".into() }),
        };
        let user = Spelling { what: "user", captured: identity.user.clone(), stored: "user".into() };
        Self { homes, host, user, is_host_random: identity.sandboxed }
    }

    /// Respells a path or a link's target.
    pub(crate) fn respell_name(&self, name: &str) -> (String, Respellings) {
        let (bytes, places) = self.respell(name_to_os(name).as_bytes(), true);
        (os_to_name(OsStr::from_bytes(&bytes)), places)
    }

    /// Returns `bytes` with the capture's names replaced, and where they were. `by_app` is false for a file that the
    /// author gave. A real machine's host name is left alone in such a file, since it is more likely just a word.
    pub(crate) fn respell(&self, bytes: &[u8], by_app: bool) -> (Vec<u8>, Respellings) {
        let with_host = by_app || self.is_host_random;
        let mut out = Vec::with_capacity(bytes.len());
        let mut places = Respellings::new();
        let mut rest = bytes;
        while !rest.is_empty() {
            let mut found = self.home_at(&out, rest);
            if found.is_none() && with_host {
                found = self.user_or_host_at(&out, rest);
            }
            if let Some(spelling) = found {
                places.push((out.len(), spelling.what));
                out.extend(spelling.stored.bytes());
                rest = &rest[spelling.captured.len()..];
            } else {
                out.push(rest[0]);
                rest = &rest[1..];
            }
        }
        (out, places)
    }

    /// Returns the spelling of the home folder that `rest` starts with, if any. `before` is the text so far.
    fn home_at(&self, before: &[u8], rest: &[u8]) -> Option<&Spelling> {
        if !matches!(rest[0], b'/' | b'%' | b'\\') {
            return None;
        }
        self.homes.iter().find(|home| {
            let may_start_here = match home.what {
                "home" => !in_word(before.last()),
                "home_uri" => before.ends_with(b"file://"),
                _ => true,
            };
            may_start_here && rest.strip_prefix(home.captured.as_bytes()).is_some_and(|after| !continues_name(after))
        })
    }

    /// Returns the host name if `rest` starts with it, or the user name if `rest` starts with `USER@HOST`. `before` is
    /// the text so far.
    fn user_or_host_at(&self, before: &[u8], rest: &[u8]) -> Option<&Spelling> {
        let host = self.host.as_ref()?;
        let starts_with_host = |text: &[u8]| {
            let after = text.strip_prefix(host.captured.as_bytes());
            after.is_some_and(|after| self.is_host_random || !in_word(after.first()))
        };
        let starts_word = !in_word(before.last());
        let after_user = rest.strip_prefix(self.user.captured.as_bytes()).and_then(|rest| rest.strip_prefix(b"@"));
        if starts_word && after_user.is_some_and(starts_with_host) {
            Some(&self.user)
        } else if (starts_word || self.is_host_random) && starts_with_host(rest) {
            Some(host)
        } else {
            None
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_real_machines_names_are_respelled_only_as_whole_words() {
        let respeller = Respeller::new(&Identity {
            sandboxed: false,
            host: "vm".into(),
            user: "ada".into(),
            home: "/tmp/my home".into(),
            window_manager: String::new(),
        });
        let text = "ada@vm jvm localhost /tmp/my home/a /tmp/my homes file:///tmp/my%20home %2Ftmp%2Fmy%20home ada";
        let (out, places) = respeller.respell(text.as_bytes(), true);
        let expected = "user@localhost jvm localhost /home/user/a /tmp/my homes file:///home/user %2Fhome%2Fuser ada";
        assert_eq!(String::from_utf8(out).unwrap(), expected);
        assert_eq!(places, [(0, "user"), (5, "host"), (29, "home"), (63, "home_uri"), (74, "home_percent")]);
        assert_eq!(respeller.respell(b"a vm", false).0, b"a vm");
    }
}
