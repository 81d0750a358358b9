//! What speaks for and against one change being the task.

use rea_view::{Format, Value};

use crate::churn::{self, Churn};
use crate::files::FileDiff;
use crate::goals::record::given_leaves;
use crate::reading::prompt::Prompt;
use crate::reading::vocabulary::{LAYOUTS, LOOKS, MOVES, NUMBER_FORMATS, SORTS};
use crate::reading::words::{is_boolean, is_telling, key_words, tokens};
use crate::tree::diff::Change;
use crate::tree::place::{Side, Step, field_name, record_depth};
use crate::tree::record::{self, label};

#[derive(Default)]
pub(super) struct Signs {
    pub(super) churn: Option<Churn>,
    /// The prompt gives its value.
    pub(super) by_value: bool,
    /// How many words of its key the prompt has, and whether that is all of them.
    pub(super) by_key: Option<(usize, bool)>,
    /// The prompt names the record that it is in.
    pub(super) by_record: bool,
}

impl Signs {
    /// Whether a word makes it churn though the prompt points at it: a record added to a table of `sessions`, or a
    /// named member that is no longer `active`.
    pub(super) fn is_doubtful_churn(&self, change: &Change) -> bool {
        let by_a_word =
            self.churn.as_ref().and_then(|it| it.word.as_ref()).is_some_and(|word| !word.starts_with("select"));
        let is_switch = change.is_set() && is_boolean(change.value());
        by_a_word
            && (self.by_value && (self.by_record || change.steps.last().is_some_and(Step::is_record))
                || self.by_record && is_switch)
    }
}

pub(super) fn weigh(prompt: &Prompt, file: &FileDiff, change: &Change) -> Signs {
    let settings = file.is_settings();
    let mut signs = Signs { churn: churn::of_place(change, settings), ..Signs::default() };
    let [old, new] = change.plain();
    match change.format {
        Format::Image | Format::Other => return signs,
        Format::Xlsx | Format::Ods => return weigh_cell(prompt, change),
        Format::Docx | Format::Odt => return weigh_paragraph(prompt, change),
        Format::Text if change.value().plain().trim().is_empty() => {
            return Signs { churn: Some(Churn::because("blank lines")), ..signs };
        }
        Format::Text if !settings && !change.moved => return weigh_line(prompt, file, change, signs),
        _ => {}
    }
    let is_named = |record: &Value| label(record).is_some_and(|label| prompt.says(&label.value.plain()));
    let named_at = |depth: usize| {
        [Side::Old, Side::New]
            .iter()
            .filter_map(|side| change.steps[depth - 1].slot(*side))
            .any(|it| is_named(it.value()))
    };
    let own_depth = record_depth(&change.steps).filter(|depth| *depth > change.base);
    // A new record in a named layer or list is no change to that layer.
    let is_record = change.steps.last().is_some_and(Step::is_record) && (change.member().is_some() || change.moved);
    // Nor does an app change the cells of a plain table by itself.
    signs.by_record =
        !is_record && own_depth.is_some_and(named_at) || change.format == Format::Csv && !settings && !change.moved;
    if change.moved {
        // Which of two swapped records moved is a matter of view.
        let (from, to) =
            change.steps.last().and_then(|it| it.slot(Side::Old).zip(it.slot(Side::New))).expect("a member moved");
        let passed = &to.list.members()[from.at.min(to.at)..=from.at.max(to.at).min(to.list.members().len() - 1)];
        signs.by_value = passed.len() < 200 && passed.iter().any(is_named) && prompt.has_any(&MOVES);
    } else if change.value().is_scalar() || matches!(change.steps.last(), Some(Step::Text)) {
        let value = new.as_ref().or(old.as_ref().filter(|_| change.member().is_some())).unwrap_or(&Value::Null);
        let target = file.references.target(&change.steps, value);
        let given = prompt.gives(
            target.as_ref().map_or(value, |it| &it.label),
            old.as_ref().filter(|_| new.is_some() && target.is_none()),
        );
        let formatted = || {
            change
                .value()
                .children()
                .iter()
                .any(|run| run.tag().is_some() && prompt.says(&run.text().unwrap_or_default()))
        };
        signs.by_value = given.is_some_and(|it| !settings || !prompt.was_only_typed(&it)) || formatted();
        signs.by_key = prompt.names_key(field_name(&change.steps));
        let rescheduled =
            signs.by_record && old.as_ref().zip(new.as_ref()).is_some_and(|(old, new)| churn::is_rescheduled(old, new));
        if !signs.by_value && target.is_none() && !rescheduled {
            signs.churn = signs.churn.or_else(|| churn::of_value(new.as_ref().or(old.as_ref())?, settings));
        }
    } else if change.member().is_some() {
        let sort =
            |leaf: &record::Leaf| SORTS.any(&key_words(leaf.field())) && shares_a_word(prompt, &leaf.value.plain());
        let given = given_leaves(prompt, &file.references, &change.steps, change.value());
        signs.by_value = given.iter().any(|it| it.is_telling())
            || is_record && new.is_some() && record::own_leaves(change.value()).iter().any(sort);
        signs.by_key =
            change.steps.last().and_then(Step::name).filter(|_| !is_record).and_then(|name| prompt.names_key(name));
    }
    signs
}

/// An app adds no line to a person's text by itself, but for a stamp.
fn weigh_line(prompt: &Prompt, file: &FileDiff, change: &Change, signs: Signs) -> Signs {
    let (line, before) = (change.value().plain(), file.old_lines());
    let pieces = churn::steady_pieces(&line, prompt, if change.new.is_some() { before } else { &[] });
    let by_value = prompt.gives(change.value(), None).is_some();
    let is_stamp = pieces.len() > 1 && !by_value && !pieces.concat().trim().contains(' ');
    let churn = signs.churn.filter(|_| !by_value).or(is_stamp.then(|| Churn::because("times")));
    Signs { churn, by_value, by_key: None, by_record: true }
}

fn shares_a_word(prompt: &Prompt, text: &str) -> bool {
    tokens(text).iter().any(|token| is_telling(&token.word) && prompt.has_word(&token.word))
}

/// Whether the prompt asks for a property of a cell's or a span's look.
pub(crate) fn asks_for_look(prompt: &Prompt, name: &str, value: &Value) -> bool {
    let vocabulary = match name {
        "format" => Some(&NUMBER_FORMATS),
        "style" => return tokens(&value.plain()).first().is_some_and(|first| prompt.has_word(&first.word)),
        "align" | "list" => Some(&LAYOUTS),
        "color" | "fill" | "font" | "size" => Some(&LOOKS),
        _ => None,
    };
    vocabulary.is_some_and(|words| prompt.has_any(words))
        || prompt.has_word(name)
        || prompt.gives(value, None).is_some()
}

/// An app changes no cell by itself, but for the value of a formula.
fn weigh_cell(prompt: &Prompt, change: &Change) -> Signs {
    let cell = |side| {
        let sheet = change.steps.get(change.base + 1)?.slot(side)?.value();
        sheet
            .get("cells")?
            .fields()
            .iter()
            .find(|(address, _)| Some(&**address) == change.steps.get(change.base + 3).and_then(Step::name))
            .map(|it| it.1.clone())
    };
    let formula = |side| cell(side)?.get("formula").filter(|it| **it != Value::Null).cloned();
    let names: Vec<_> = change.steps.iter().skip(change.base + 4).filter_map(Step::name).collect();
    match names[..] {
        ["value" | "type"] if formula(Side::New).is_some() && formula(Side::Old) == formula(Side::New) => {
            Signs { churn: Some(Churn::because("computed values")), ..Signs::default() }
        }
        ["format"] | ["style", _] => {
            Signs { by_value: asks_for_look(prompt, names[names.len() - 1], change.value()), ..Signs::default() }
        }
        _ => Signs { by_value: true, ..Signs::default() },
    }
}

/// An app changes no paragraph's text by itself, though it may restyle all of them as it saves.
fn weigh_paragraph(prompt: &Prompt, change: &Change) -> Signs {
    let looks = |spans: &Option<Value>| -> Vec<(String, Value)> {
        let spans = spans.iter().flat_map(Value::members);
        spans
            .flat_map(|span| {
                span.fields()[1..].iter().map(|(name, value)| {
                    (name.to_string(), [value.clone(), span.fields()[0].1.clone()].into_iter().collect())
                })
            })
            .collect()
    };
    let (old, new) = (looks(&change.old), looks(&change.new));
    let mut restyled =
        new.iter().filter(|look| !old.contains(look)).chain(old.iter().filter(|look| !new.contains(look)));
    let by_value = match change.steps.last().and_then(Step::name) {
        None if change.value().get("text") == Some(&"".into()) => {
            return Signs { churn: Some(Churn::because("blank lines")), ..Signs::default() };
        }
        None | Some("text") => true,
        // Nor does it make anything bold or italic.
        Some("spans") => restyled.any(|(name, look)| {
            look.members()[0] == Value::Bool(true) || asks_for_look(prompt, name, &look.members()[0])
        }),
        Some(name) => asks_for_look(prompt, name, change.value()),
    };
    Signs { by_value, ..Signs::default() }
}
