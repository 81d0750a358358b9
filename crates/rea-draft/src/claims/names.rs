//! Guessing from the words in a name whether a change is churn. This is the weakest kind of evidence.

use rea_diff::text::vocabulary::{BOOKKEEPING, GEOMETRY, ID_COUNTERS, MEMORY, PERHAPS_VIEW_STATE, SIZED, VIEW_STATE};
use rea_diff::text::words::{key_words, name_words};
use rea_view::outline::Record;

use super::verdict::Reach;
use crate::text::prompt::Prompt;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Sort {
    View,
    Memory,
    Bookkeeping,
    /// A window's place and size, among an app's settings.
    Window,
    PerhapsView,
}

/// A word in a field's or a kind's name which suggests that the app changes it by itself.
#[derive(Debug, Clone)]
pub(crate) struct Excuse {
    pub(crate) sort: Sort,
    pub(crate) word: String,
    pub(crate) reach: Reach,
}

fn in_step(step: &str, is_own: bool) -> Option<(Sort, String)> {
    let words = key_words(step);
    let sort = |word: &str| match word {
        // `last` in "last name" does not mean "most recent".
        "last" if words.last().is_some_and(|it| it == "name") => None,
        _ if VIEW_STATE.has(word) => Some(Sort::View),
        _ if MEMORY.has(word) => Some(Sort::Memory),
        _ if BOOKKEEPING.has(word) => Some(Sort::Bookkeeping),
        _ if is_own && GEOMETRY.has(word) && !SIZED.any(&words) => Some(Sort::Window),
        _ => PERHAPS_VIEW_STATE.has(word).then_some(Sort::PerhapsView),
    };
    words.iter().filter_map(|word| Some((sort(word)?, word.clone()))).min()
}

/// Returns the word that most strongly suggests churn in a field's path or, failing that, in its record's kind.
pub(crate) fn excuse(kind: &str, field: &str, is_own: bool) -> Option<Excuse> {
    let mut end = 0;
    let in_field = field.split('/').filter_map(|step| {
        end += step.len() + 1;
        let reach = if end < field.len() { Reach::Below(end) } else { Reach::Kind };
        in_step(step, is_own).map(|(sort, word)| Excuse { sort, word, reach })
    });
    let in_kind = kind.split('/').filter_map(|step| in_step(step, is_own));
    let all = in_field.chain(in_kind.map(|(sort, word)| Excuse { sort, word, reach: Reach::Kind }));
    // Real settings are often in a group called `view` or `window`, so such a group's name is no sign of churn.
    all.filter(|it| !is_own || it.sort != Sort::PerhapsView || it.reach == Reach::Kind).min_by_key(|it| it.sort)
}

/// Whether the name of an unchanged field, or of the element that has it as an attribute, suggests view state.
pub(crate) fn is_view_field(kind: &str, field: &str) -> bool {
    let is_element = |it: &Excuse| field.contains("/@") && (it.reach != Reach::Kind || kind.is_empty());
    excuse(kind, field, false)
        .is_some_and(|it| it.sort == Sort::View || it.sort == Sort::PerhapsView && is_element(&it))
}

/// Whether over a quarter of a record's fields, and at least three, are named after the window or the view.
pub(crate) fn is_of_view(record: &Record) -> bool {
    let is_view =
        |name: &str| excuse("", name, false).is_some_and(|it| [Sort::View, Sort::PerhapsView].contains(&it.sort));
    let fields = &record.fields[..record.fields.len().min(100)];
    record.children.len() < 2 && fields.iter().filter(|(name, _)| is_view(name)).count() * 4 > fields.len().max(8)
}

/// Whether a field says where or how large something is.
pub(crate) fn is_geometry(field: &str) -> bool {
    let is_place =
        |word: &String| GEOMETRY.has(word) && word != "state" || word.len() == 2 && word.contains(['x', 'y']);
    let steps = field.split('/').map(key_words);
    steps.into_iter().any(|words| words.iter().any(is_place) && !SIZED.any(&words))
}

/// Whether a field keeps track of the ids or the places that are in use, as `nextobjectid` and `MaxRow` do.
pub(crate) fn is_counter(field: &str) -> bool {
    let begins =
        |word: &String| (3..=word.len().min(4)).any(|end| word.get(..end).is_some_and(|it| ID_COUNTERS.has(it)));
    name_words(field).iter().any(|word| ID_COUNTERS.has(word) || begins(word) && word.ends_with("id"))
}

/// Whether a file's name, or a folder in its path, has a word for histories or recent items that the prompt lacks.
pub(crate) fn is_memory_path(path: &str, prompt: &Prompt) -> bool {
    let starts = |word: String| {
        (4..word.len().min(9))
            .filter(|_| word.len() > 7)
            .filter_map(|end| word.get(..end).map(str::to_owned))
            .chain([word.clone()])
            .collect::<Vec<_>>()
    };
    path.split('/').flat_map(key_words).flat_map(starts).any(|word| MEMORY.has(&word) && !prompt.has_word(&word))
}
