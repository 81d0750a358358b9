//! What must not ship in a seed, and what its author should know before others get it.

use rea_core::text::lines_of;
use rea_core::{Error, file_name, relative_path};
use rea_evidence::{DCONF_FILE, Entry, Identity, State};
use rea_view::view_without_documents;

use crate::Options;
use crate::seed::is_plain_text;
use crate::validate::Validated;

const SECRET_FILES: [&str; 8] =
    ["id_rsa", "id_ecdsa", "id_ed25519", ".netrc", ".pgpass", ".env", "credentials", ".git-credentials"];
const SECRET_KEYS: [&str; 6] = ["password", "passwd", "secret", "token", "api_key", "apikey"];
/// A shorter typed text could be in any file by chance.
const SHORTEST_ANSWER: usize = 6;

fn has_secret(path: &str, text: &str) -> bool {
    let assigns_one = |line: &str| {
        let Some((key, value)) = line.split_once(['=', ':']) else { return false };
        let (key, value) =
            (key.trim_matches([' ', '"', '\'', '\t']).to_lowercase(), value.trim_matches([' ', '"', '\'', ',']));
        SECRET_KEYS.iter().any(|word| key.ends_with(word)) && value.len() >= 6 && !value.contains([' ', '{', '['])
    };
    SECRET_FILES.contains(&file_name(path)) || text.contains("PRIVATE KEY-----") || text.lines().any(assigns_one)
}

/// Refuses likely secrets and copies of an answer, and returns warnings. `seed` holds only owned paths.
pub(crate) fn audit(
    seed: &State,
    identity: &Identity,
    tasks: &[&Validated<'_>],
    options: &Options,
) -> Result<Vec<String>, Error> {
    let (limits, mut leaks) = (&options.limits, Vec::new());
    let mut texts = Vec::new();
    let mut warnings = Vec::new();
    for (path, entry) in seed.entries() {
        if let Entry::Link { target } = entry {
            let leaves = if target.starts_with('/') {
                !rea_core::is_within(target, &identity.home)
            } else {
                target.matches("../").count() > path.matches('/').count()
            };
            warnings.extend(leaves.then(|| format!("The seed's link {path} leads out of the home, to {target}, which the bundle's computer may not have.")));
        }
    }
    for path in seed.files() {
        let bytes = seed.read(path)?;
        let plain = is_plain_text(&bytes);
        let inside = || {
            view_without_documents(path, bytes.clone(), limits).map(|view| view.value.to_string()).unwrap_or_default()
                + &String::from_utf8_lossy(&bytes)
        };
        let text = if plain { lines_of(&bytes).unwrap_or_default().join("\n") } else { inside() };
        let names = [
            ("host name", &identity.host, identity.sandboxed || identity.host.len() > 4),
            ("home", &identity.home, !identity.sandboxed),
        ];
        for (what, _, _) in
            names.iter().filter(|(_, name, telling)| !plain && path != DCONF_FILE && *telling && text.contains(*name))
        {
            warnings.push(format!("The seed's {path} holds the capture's {what} where it cannot be respelled."));
        }
        if has_secret(path, &text) {
            leaks.push((path, "may hold a secret, which everyone who gets the bundle can read".to_owned()));
        }
        texts.push((path, text));
    }
    for Validated { task, end, take, .. } in tasks {
        let checked = task.files();
        let changed = checked.iter().filter_map(|path| {
            end.digest(path)
                .ok()
                .filter(|digest| seed.digest(path).ok().as_ref() != Some(digest) && seed.entries().contains_key(*path))
        });
        let answers: Vec<_> = changed.collect();
        // What the checked files held all along, such as the name of an account, gives nothing away.
        let is_new = |typed: &&str| !texts.iter().any(|(path, text)| checked.contains(path) && text.contains(*typed));
        let typed = take.activity.typed();
        let fields = typed
            .iter()
            .flat_map(|text| text.split(['\t', '\n']))
            .filter(|it| it.len() >= SHORTEST_ANSWER && task.prompt.contains(it) && !it.contains('/'));
        let typed: Vec<_> = fields.filter(is_new).collect();
        for (path, text) in &texts {
            if answers.contains(&seed.digest(path)?) {
                leaks.push((path, format!("is a copy of the answer to {}", task.name)));
            } else if let Some(found) = typed.iter().find(|typed| text.contains(**typed)) {
                warnings.push(format!(
                    "The seed's {path} already holds {found:?}, which is part of the answer to {}.",
                    task.name
                ));
            }
        }
    }
    leaks.retain(|(path, _)| {
        !options.safe_to_ship.iter().any(|safe| relative_path(safe).is_ok_and(|safe| safe == *path))
    });
    let Some((first, _)) = leaks.first() else { return Ok(warnings) };
    let listed = String::from_iter(leaks.iter().map(|(path, what)| format!("\n  {path} {what}")));
    Err(Error::input(format!("the seed has files that should not ship:{listed}"))
        .cli_hint(format!(
            "take them out and capture again, or name each that \
         is harmless, as in --safe-to-ship {}",
            rea_template::quote::shell(&[(*first).to_owned()])
        ))
        .mcp_hint("take them out and capture again, or name each that is harmless in `safe_to_ship`"))
}
