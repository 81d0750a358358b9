//! The ids and descriptions of checks. An id comes from the check's content, so it is the same in every draft.

use rea_check::{Check, CheckRole, Test};
use rea_core::file_name;
use rea_diff::text::words::{last_step, listed, name_words, sentence, slug, some_of};
use rea_diff::{Compared, What, telling};
use rea_evidence::sha256_hex;
use rea_view::Format;

use crate::claims::ties::key_of;
use crate::ledger::Judged;
use crate::text::prompt::Prompt;

/// The most changes that a description spells out. The rest are only counted.
const MOST_TOLD: usize = 3;

pub(super) fn check(
    role: CheckRole,
    id: &str,
    (file, format): (&str, Option<Format>),
    test: Test,
    says: &str,
) -> Check {
    let mut check =
        Check::new(&Some(slug(id)).filter(|it| !it.is_empty()).unwrap_or(role.to_string()), file, format, test);
    (check.role, check.description) = (Some(role), Some(sentence(says)));
    check
}

/// Returns the words for the id of a check on `group`, whose first change is the main one.
pub(super) fn id_of(file: &Compared, group: &[usize]) -> String {
    let change = &file.changes[group[0]];
    let (node, title) = (&file.nodes[change.node], telling::title(file, change.node).replace("\\n", " "));
    let own = title.trim_start_matches("the ");
    let name = match own.split_once('"') {
        Some((before, label)) if !before.contains(" of the ") => label,
        _ => own.split(" of the ").next().unwrap_or(own),
    };
    let name = Vec::from_iter(name.split_whitespace().take(4)).join(" ");
    let is_many = group
        .iter()
        .filter(|at| file.changes[**at].what == change.what && file.changes[**at].node != change.node)
        .count()
        > 1;
    let subject = if is_many { name_words(file.kind(change)).join(" ") } else { name };
    match &change.what {
        What::Set(_) if change.node == 0 && node.record().get(rea_view::outline::PIXELS).is_some() => {
            format!("picture {}", file_name(file.path()))
        }
        What::Set(_) if change.node == 0 || file.setting(node.record()).is_some() => {
            name_words(last_step(key_of(file, change))).join(" ")
        }
        What::Set(field) => format!("{} of {subject}", telling::field_words(last_step(field))),
        What::Added => format!("add {subject}"),
        What::Removed => format!("remove {subject}"),
        What::Moved => format!("{} {subject}", if is_many { "order" } else { "move" }),
    }
}

pub(super) fn told(file: &Compared, group: &[usize]) -> String {
    format!(
        "in {}, {}",
        file.path(),
        some_of(group.iter().map(|at| telling::change(file, &file.changes[*at])), MOST_TOLD)
    )
}

/// Returns a sentence that tells the author why the changes in `group` are a goal.
pub(super) fn why(judged: &Judged, prompt: &Prompt, group: &[usize]) -> String {
    let mut given = Vec::new();
    for span in group.iter().flat_map(|at| &judged.ties[*at].values) {
        let text = format!("\"{}\"", &prompt.text()[span.clone()]);
        if given.len() <= MOST_TOLD && !given.contains(&text) {
            given.push(text);
        }
    }
    match judged.claims[group[0]].rule.name {
        _ if !given.is_empty() => format!("The prompt gives {}.", listed(&given)),
        "named" => "The prompt has the words of its name.".into(),
        "setting" => "The demonstration changed this setting, and little else.".into(),
        _ => "The demonstration did this, and nothing shows it to be the app's own doing.".into(),
    }
}

/// Makes ids unique. Every check that shares an id gets a short hash of its description as a suffix, so that no id
/// depends on the order of the checks.
pub(crate) fn tell_apart<'a>(ids: impl Iterator<Item = (&'a mut String, String)>) {
    let mut all = Vec::from_iter(ids);
    all.sort();
    for same in all.chunk_by_mut(|a, b| a.0 == b.0).filter(|same| same.len() > 1) {
        let mut previous = (String::new(), 0);
        for (id, says) in same {
            previous = (says.clone(), if previous.0 == *says { previous.1 + 1 } else { 0 });
            **id = format!("{id}-{}", &sha256_hex(format!("{says}{}", previous.1).as_bytes())[..4]);
        }
    }
}
