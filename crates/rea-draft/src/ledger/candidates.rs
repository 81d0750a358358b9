//! The changes to an app's own files that no rule has set free.

use std::sync::Arc;

use foldhash::HashMap;
use rea_diff::What;
use rea_diff::text::values::{moments, switch};
use rea_diff::text::words::group_of;
use rea_view::Value;

use super::judged::Judged;
use crate::claims::names::{Sort, excuse, is_memory_path};
use crate::claims::ties::key_of;
use crate::text::prompt::Prompt;

/// With more new keys than this in one group, few of which the prompt mentions, a dialog is taken to have written out
/// all of its settings.
const FEW_KEYS: usize = 4;
/// With more new keys than this in one file, the app is taken to have written out all of its settings.
const MANY_KEYS: usize = 12;

pub(super) struct Contender {
    /// The change's index among the file's changes.
    pub(super) at: usize,
    /// The kind of the changed record, or `None` if the change is to a setting.
    pub(super) kind: Option<Arc<str>>,
    /// The value after the change.
    pub(super) new: Option<Value>,
    /// Whether the change is to an on/off setting.
    pub(super) is_flip: bool,
    pub(super) is_new_key: bool,
    /// Whether the change adds a switch that is off, which is most likely a default.
    pub(super) is_off: bool,
    /// Whether the change adds one of many new keys that the app wrote out together.
    pub(super) is_written_out: bool,
    /// Whether the key's or the file's name suggests something that the app remembers, such as a history.
    pub(super) is_memory: bool,
}

fn candidate(judged: &Judged, at: usize, is_of_memory: bool) -> Contender {
    let (file, change) = (&judged.file, &judged.file.changes[at]);
    let record = file.nodes[change.node].record();
    let holder = record.children.first().filter(|_| record.children.len() == 1 && change.field().is_none());
    let setting = [Some(record), holder].into_iter().flatten().find_map(|it| Some((it, file.setting(it)?.1)));
    let (old, new) = match (&change.what, setting) {
        (What::Added, Some((record, field))) => (None, record.get(field)),
        _ => file.values(change),
    };
    let is_setting = change.node == 0 || setting.is_some();
    let is_flip = is_setting && new.or(old).is_some() && [old, new].iter().flatten().all(|it| switch(it).is_some());
    let named = excuse(&record.kind, key_of(file, change), true);
    let is_memory = named.is_some_and(|it| it.sort == Sort::Memory) && !is_flip
        || is_of_memory
        || !moments(key_of(file, change)).is_empty();
    let (kind, is_new_key) = ((!is_setting).then(|| record.kind.clone()), is_setting && old.is_none());
    let is_off = is_new_key && new.and_then(switch) == Some(false);
    Contender { at, kind, new: new.cloned(), is_flip, is_new_key, is_off, is_written_out: false, is_memory }
}

pub(super) fn candidates(judged: &Judged, prompt: &Prompt) -> Vec<Contender> {
    let is_of_memory = is_memory_path(judged.file.path(), prompt);
    let is_open = |at: &usize| judged.claims[*at].verdict.is_wanted() || judged.claims[*at].rule.name == "apps-own";
    let mut all =
        Vec::from_iter((0..judged.claims.len()).filter(is_open).map(|at| candidate(judged, at, is_of_memory)));
    let group = |it: &Contender| group_of(key_of(&judged.file, &judged.file.changes[it.at]));
    // How many keys are new in each group, and how many of those are tied to the prompt.
    let mut counts: HashMap<&str, (usize, usize)> = HashMap::default();
    for it in all.iter().filter(|it| it.is_new_key) {
        let (count, tied) = counts.entry(group(it)).or_default();
        (*count, *tied) = (*count + 1, *tied + usize::from(judged.ties[it.at].is_direct()));
    }
    let is_many = counts.values().map(|(count, _)| count).sum::<usize>() > MANY_KEYS;
    for it in all.iter_mut().filter(|it| it.is_new_key) {
        let (count, tied) = counts[group(it)];
        it.is_written_out = (count > FEW_KEYS || is_many) && tied * FEW_KEYS < count;
    }
    all
}
