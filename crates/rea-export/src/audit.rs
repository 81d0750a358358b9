//! Searching a seed for what must not ship, such as secrets and copies of an answer.

use rea_core::text::lines_of;
use rea_core::{Error, Limits, file_name, is_within, relative_path};
use rea_evidence::{DCONF_FILE, Entry, Identity, State};
use rea_view::view_without_documents;

use crate::options::Options;
use crate::respell::is_plain_text;
use crate::validate::Validated;

const SECRET_FILES: [&str; 8] =
    ["id_rsa", "id_ecdsa", "id_ed25519", ".netrc", ".pgpass", ".env", "credentials", ".git-credentials"];
const SECRET_KEYS: [&str; 6] = ["password", "passwd", "secret", "token", "api_key", "apikey"];
/// The fewest bytes of typed text that count as part of an answer. Shorter text could be in any file by chance.
const SHORTEST_ANSWER: usize = 6;

/// A file of the seed, with its contents as text that can be searched.
struct SeedText<'a> {
    path: &'a str,
    text: String,
}

/// A file of the seed that should not ship, and why.
struct Leak<'a> {
    path: &'a str,
    why: String,
}

/// Refuses a seed with likely secrets or with a copy of the answer to one of `tasks`, and returns warnings for lesser
/// problems. `seed` holds only the paths that the bundle owns.
pub(crate) fn audit(
    seed: &State,
    identity: &Identity,
    tasks: &[&Validated<'_>],
    options: &Options,
) -> Result<Vec<String>, Error> {
    let mut warnings = link_warnings(seed, identity);
    let mut leaks = Vec::new();
    let mut texts = Vec::new();
    for path in seed.files() {
        let bytes = seed.read(path)?;
        let is_plain = is_plain_text(&bytes);
        let text = if is_plain {
            lines_of(&bytes).unwrap_or_default().join("\n")
        } else {
            binary_text(path, &bytes, &options.limits)
        };
        if !is_plain && path != DCONF_FILE {
            for name in names_in(&text, identity) {
                warnings.push(format!("The seed's {path} holds the capture's {name} where it cannot be respelled."));
            }
        }
        if has_secret(path, &text) {
            leaks.push(Leak { path, why: "may hold a secret, which everyone who gets the bundle can read".into() });
        }
        texts.push(SeedText { path, text });
    }
    for validated in tasks {
        let name = &validated.task.name;
        let answer_digests = answer_digests(seed, validated);
        let typed = typed_answers(validated, &texts);
        for SeedText { path, text } in &texts {
            if answer_digests.contains(&seed.digest(path)?) {
                leaks.push(Leak { path, why: format!("is a copy of the answer to {name}") });
            } else if let Some(found) = typed.iter().find(|typed| text.contains(typed.as_str())) {
                warnings
                    .push(format!("The seed's {path} already holds {found:?}, which is part of the answer to {name}."));
            }
        }
    }
    refuse_leaks(leaks, &options.safe_to_ship)?;
    Ok(warnings)
}

/// Returns a warning for each symbolic link of the seed that leads out of the home.
fn link_warnings(seed: &State, identity: &Identity) -> Vec<String> {
    let mut warnings = Vec::new();
    for (path, entry) in seed.entries() {
        let Entry::Link { target } = entry else { continue };
        let leaves_home = if target.starts_with('/') {
            !is_within(target, &identity.home)
        } else {
            target.split('/').filter(|part| *part == "..").count() > path.matches('/').count()
        };
        if leaves_home {
            warnings.push(format!(
                "The seed's link {path} leads out of the home, to {target}, which the bundle's computer may not have."
            ));
        }
    }
    warnings
}

/// Returns searchable text for a binary file: its view, which reaches inside archives, followed by its raw bytes.
fn binary_text(path: &str, bytes: &[u8], limits: &Limits) -> String {
    let view = view_without_documents(path, bytes.to_vec(), limits).map(|view| view.value.to_string());
    view.unwrap_or_default() + &String::from_utf8_lossy(bytes)
}

/// Returns which of the capture's "host name" and "home" are in `text`.
fn names_in(text: &str, identity: &Identity) -> Vec<&'static str> {
    let mut names = Vec::new();
    // A real machine's short host name could be in any file by chance.
    if (identity.sandboxed || identity.host.len() > 4) && text.contains(&identity.host) {
        names.push("host name");
    }
    if !identity.sandboxed && text.contains(&identity.home) {
        names.push("home");
    }
    names
}

fn has_secret(path: &str, text: &str) -> bool {
    SECRET_FILES.contains(&file_name(path)) || text.contains("PRIVATE KEY-----") || text.lines().any(assigns_secret)
}

/// Whether `line` looks like `password = hunter22` or `"token": "abc123"`.
fn assigns_secret(line: &str) -> bool {
    let Some((key, value)) = line.split_once(['=', ':']) else { return false };
    let key = key.trim_matches([' ', '"', '\'', '\t']).to_lowercase();
    let value = value.trim_matches([' ', '"', '\'', ',']);
    SECRET_KEYS.iter().any(|word| key.ends_with(word)) && value.len() >= 6 && !value.contains([' ', '{', '['])
}

/// Returns the digests, at the end of a task, of the checked files of the seed that the task changes.
fn answer_digests(seed: &State, validated: &Validated<'_>) -> Vec<String> {
    let mut digests = Vec::new();
    for path in validated.task.files() {
        if let Ok(at_end) = validated.end.digest(path)
            && seed.entries().contains_key(path)
            && seed.digest(path).ok().as_ref() != Some(&at_end)
        {
            digests.push(at_end);
        }
    }
    digests
}

/// Returns the values from a task's prompt that its demonstration typed. A value that a checked file held from the
/// start, such as the name of an account, gives nothing away and is left out.
fn typed_answers(validated: &Validated<'_>, texts: &[SeedText<'_>]) -> Vec<String> {
    let checked = validated.task.files();
    let is_old = |field: &str| texts.iter().any(|file| checked.contains(file.path) && file.text.contains(field));
    let mut answers = Vec::new();
    for field in validated.take.activity.typed().iter().flat_map(|text| text.split(['\t', '\n'])) {
        let is_value = field.len() >= SHORTEST_ANSWER && validated.task.prompt.contains(field) && !field.contains('/');
        if is_value && !is_old(field) {
            answers.push(field.to_owned());
        }
    }
    answers
}

/// Fails if any of `leaks` is not among the paths that the author has declared `safe_to_ship`.
fn refuse_leaks(mut leaks: Vec<Leak<'_>>, safe_to_ship: &[String]) -> Result<(), Error> {
    leaks.retain(|leak| !safe_to_ship.iter().any(|safe| relative_path(safe).is_ok_and(|safe| safe == leak.path)));
    let Some(first) = leaks.first() else { return Ok(()) };
    let example = rea_template::quote::shell(&[first.path.to_owned()]);
    let listed: String = leaks.iter().map(|Leak { path, why }| format!("\n  {path} {why}")).collect();
    Err(Error::input(format!("the seed has files that should not ship:{listed}"))
        .cli_hint(format!(
            "take them out and capture again, or name each that is harmless, as in --safe-to-ship {example}"
        ))
        .mcp_hint("take them out and capture again, or name each that is harmless in `safe_to_ship`"))
}
