//! Taking the capture's own host, user and home out of a seed, and noting where they were.

use rea_evidence::Identity;

/// Where a name was, as its offset in the respelled bytes and what it is. `rea_runtime/seed.py` reads these.
pub(crate) type Respellings = Vec<(usize, &'static str)>;

const HOME: &str = "/home/user";

/// One way that a name of the capture can be written, and what it becomes.
struct Spelling {
    what: &'static str,
    captured: String,
    stored: String,
}

pub(crate) struct Respeller {
    homes: Vec<Spelling>,
    host: Option<String>,
    user: String,
    /// Whether the host's name is rea's own random one, which no other word can hold.
    distinctive: bool,
}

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
        let host = Some(identity.host.clone()).filter(|host| !host.is_empty() && host != "localhost");
        Self { homes, host, user: identity.user.clone(), distinctive: identity.sandboxed }
    }

    /// `by_app` is false for what the author gave, where a machine's ordinary name is more likely just a word.
    pub(crate) fn respell(&self, bytes: &[u8], by_app: bool) -> (Vec<u8>, Respellings) {
        let host = self.host.as_deref().filter(|_| by_app || self.distinctive).map(str::as_bytes);
        let (mut out, mut places, mut at) = (Vec::with_capacity(bytes.len()), Respellings::new(), 0);
        while at < bytes.len() {
            let (rest, starts_word) = (&bytes[at..], !in_word(out.last()));
            let host_in = |rest: &[u8]| {
                host.filter(|host| rest.starts_with(host) && (self.distinctive || !in_word(rest.get(host.len()))))
            };
            let is_home = |it: &&Spelling| {
                let after = rest.strip_prefix(it.captured.as_bytes());
                let ends = |after: &[u8]| {
                    !in_word(after.first()) && !matches!(after, [b'-' | b'.', next, ..] if in_word(Some(next)))
                };
                after.is_some_and(ends)
                    && (starts_word || !it.what.ends_with("home"))
                    && (it.what != "home_uri" || out.ends_with(b"file://"))
            };
            let before_host =
                rest.strip_prefix(self.user.as_bytes()).and_then(|rest| rest.strip_prefix(b"@")).and_then(host_in);
            let found = match (
                matches!(rest[0], b'/' | b'%' | b'\\').then(|| self.homes.iter().find(is_home)).flatten(),
                host_in(rest),
            ) {
                (Some(home), _) => Some((home.what, home.captured.len(), home.stored.as_str())),
                _ if before_host.is_some() && starts_word => Some(("user", self.user.len(), "user")),
                (_, Some(host)) if starts_word || self.distinctive => Some(("host", host.len(), "localhost")),
                _ => None,
            };
            match found {
                Some((what, length, stored)) => {
                    places.push((out.len(), what));
                    out.extend(stored.bytes());
                    at += length;
                }
                None => {
                    out.push(rest[0]);
                    at += 1;
                }
            }
        }
        (out, places)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_real_machines_names_are_respelled_only_as_whole_words() {
        let (host, user, home) = ("vm".into(), "ada".into(), "/tmp/my home".into());
        let respeller = Respeller::new(&Identity { sandboxed: false, host, user, home, window_manager: String::new() });
        let text = "ada@vm jvm localhost /tmp/my home/a /tmp/my homes file:///tmp/my%20home %2Ftmp%2Fmy%20home ada";
        let (out, places) = respeller.respell(text.as_bytes(), true);
        let expected = "user@localhost jvm localhost /home/user/a /tmp/my homes file:///home/user %2Fhome%2Fuser ada";
        assert_eq!(String::from_utf8(out).unwrap(), expected);
        assert_eq!(places, [(0, "user"), (5, "host"), (29, "home"), (63, "home_uri"), (74, "home_percent")]);
        assert_eq!(respeller.respell(b"a vm", false).0, b"a vm");
    }
}
