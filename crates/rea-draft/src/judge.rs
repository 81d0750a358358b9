//! Sorting the changes of a demonstration into goals, churn, and those that are merely tolerated.

use std::collections::HashSet;

use rea_check::Subject;
use rea_view::{Format, Value};

use crate::Error;
use crate::churn::{self, Churn};
use crate::files::{Fate, FileDiff, compare};
use crate::goals::record::given_leaves;
use crate::reading::prompt::Prompt;
use crate::reading::vocabulary::{LAYOUTS, LOOKS, NUMBER_FORMATS, SORTS};
use crate::reading::words::{is_boolean, is_measure, is_telling, key_words, number, tokens};
use crate::tree::diff::Change;
use crate::tree::place::{Side, Step, field_name, general, record_depth};
use crate::tree::record::{self, label};

/// What a change is to the task.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// The prompt accounts for it.
    Asked,
    /// The task, though the prompt does not spell it out.
    Inferred,
    /// Neither required nor forbidden.
    Tolerated,
    Churn(&'static str),
}

impl Verdict {
    pub(crate) fn is_goal(&self) -> bool {
        matches!(self, Self::Asked | Self::Inferred)
    }
}

/// A file's differences, each with its verdict.
pub(crate) struct Judged {
    pub(crate) file: FileDiff,
    /// On the file's being created or deleted, and otherwise on the file as a whole.
    pub(crate) verdict: Verdict,
    /// One for each of the file's changes.
    pub(crate) verdicts: Vec<Verdict>,
}

impl Judged {
    pub(crate) fn goals(&self) -> impl Iterator<Item = (&Change, &Verdict)> {
        self.file.changes.iter().zip(&self.verdicts).filter(|(_, verdict)| verdict.is_goal())
    }

    fn has_goal(&self) -> bool {
        self.verdict.is_goal() || self.goals().next().is_some()
    }

    /// Makes goals of what is left once churn is taken out. Measures count only where nothing else changed.
    fn take_the_rest(&mut self) {
        let rank = |change: &Change| match change.format {
            Format::Other => 3,
            _ if change.moved => 1,
            Format::Image => 1,
            _ if change.plain().iter().flatten().all(is_measure) => 2,
            // Outside any record, an XML document holds its own settings.
            Format::Xml if !change.steps[change.base..].iter().any(Step::is_record) => 1,
            Format::Xml
                if change
                    .steps
                    .iter()
                    .filter_map(|step| step.slot(Side::New))
                    .any(|it| record::is_key_and_value(it.value())) =>
            {
                1
            }
            _ => 0,
        };
        let open =
            || self.file.changes.iter().zip(&self.verdicts).filter(|(_, verdict)| **verdict == Verdict::Tolerated);
        let best = open().map(|(change, _)| rank(change)).min().filter(|rank| *rank < 3);
        for (change, verdict) in self.file.changes.iter().zip(&mut self.verdicts) {
            if *verdict == Verdict::Tolerated && Some(rank(change)) == best {
                *verdict = Verdict::Inferred;
            }
        }
        if self.file.fate != Fate::Changed && self.verdict == Verdict::Tolerated {
            self.verdict = Verdict::Inferred;
        }
    }
}

/// The places that differed between right takes or in an idle one, as a file's path and a general pattern.
pub(crate) type Varying = HashSet<(String, String)>;

pub(crate) fn varying(diffs: &[FileDiff]) -> impl Iterator<Item = (String, String)> {
    diffs.iter().flat_map(|file| {
        // A record that comes and goes is not every record of its kind.
        let fields = file
            .changes
            .iter()
            .filter(|change| !change.moved && change.member().is_none_or(|slot| !slot.is_repeated()));
        let places = fields.map(|change| general(&change.steps)).chain((file.fate != Fate::Changed).then(String::new));
        places.map(|place| (file.path.clone(), place))
    })
}

/// Judges the differences between two states, with no other take to go by.
pub(crate) fn judge_pair(old: &Subject, new: &Subject, prompt: &str) -> Result<Vec<Judged>, Error> {
    let prompt = Prompt::new(prompt, &[], old.state().files().chain(new.state().files()));
    Ok(Judge { prompt: &prompt, varying: &Varying::new() }.judge(compare(old, new)?))
}

/// What speaks for and against one change being the task.
#[derive(Default)]
struct Evidence {
    churn: Option<Churn>,
    /// The prompt gives its value.
    by_value: bool,
    /// How many words of its key the prompt has, and whether that is all of them.
    by_key: Option<(usize, bool)>,
    /// The prompt names the record that it is in.
    by_record: bool,
}

pub(crate) struct Judge<'a> {
    pub(crate) prompt: &'a Prompt,
    pub(crate) varying: &'a Varying,
}

impl Judge<'_> {
    pub(crate) fn judge(&self, diffs: Vec<FileDiff>) -> Vec<Judged> {
        let worked_on = |file: &FileDiff| {
            !file.is_settings() && file.side.is_none() && (file.fate != Fate::Changed || !file.changes.is_empty())
        };
        let (documents, rest): (Vec<_>, Vec<_>) = diffs.into_iter().partition(worked_on);
        let mut judged: Vec<_> = documents.into_iter().map(|file| self.file(file, false)).collect();
        let count = judged.len();
        // Beside a changed document, a value of the prompt in the app's own files is only its memory of what was typed.
        let edited = judged.iter().any(|it| it.has_goal() || it.verdicts.contains(&Verdict::Tolerated));
        judged.extend(rest.into_iter().map(|file| self.file(file, edited)));
        for document in
            judged[..count].iter_mut().filter(|it| it.goals().next().is_none() && self.prompt.names_file(&it.file.path))
        {
            document.take_the_rest();
        }
        for group in [0..count, count..judged.len()] {
            if !judged.iter().any(Judged::has_goal) {
                judged[group]
                    .iter_mut()
                    .filter(|it| !it.file.is_folder || !it.file.is_settings())
                    .for_each(Judged::take_the_rest);
            }
        }
        judged
    }

    /// Makes a goal of every change that is not churn.
    pub(crate) fn everything(&self, file: FileDiff) -> Judged {
        let mut judged = self.file(file, false);
        judged
            .verdicts
            .iter_mut()
            .chain([&mut judged.verdict])
            .filter(|it| **it == Verdict::Tolerated)
            .for_each(|it| *it = Verdict::Inferred);
        judged
    }

    fn varies(&self, file: &FileDiff, place: String) -> bool {
        !self.varying.is_empty() && self.varying.contains(&(file.path.clone(), place))
    }

    fn file(&self, file: FileDiff, beside_document: bool) -> Judged {
        let moved_by_name = matches!(&file.fate, Fate::Copied(from) if self.prompt.names_file(from));
        let mut verdict = match file.side {
            _ if file.fate != Fate::Changed
                && !file.is_settings()
                && (self.prompt.names_file(&file.path) && file.side.is_none() || moved_by_name) =>
            {
                Verdict::Asked
            }
            Some(side) => Verdict::Churn(side.plural()),
            None if self.varies(&file, String::new()) => Verdict::Churn("differences between takes"),
            None if file.is_settings() && file.fate != Fate::Changed && file.changes.is_empty() => {
                Verdict::Churn("the app's own files")
            }
            None => Verdict::Tolerated,
        };
        let evidence: Vec<_> = file.changes.iter().map(|change| self.weigh(&file, change)).collect();
        let mut verdicts: Vec<_> = file
            .changes
            .iter()
            .zip(&evidence)
            .map(|(change, it)| self.verdict(&file, change, it, beside_document))
            .collect();
        let scope = |change: &Change| match record_depth(&change.steps) {
            Some(depth) => change.steps[..depth].iter().filter_map(|step| Some(step.slot(Side::New)?.at)).collect(),
            None => Vec::new(),
        };
        let asked: Vec<_> = file
            .changes
            .iter()
            .zip(&verdicts)
            .filter(|(_, it)| **it == Verdict::Asked)
            .map(|(change, _)| change)
            .collect();
        let asked_in: HashSet<Vec<usize>> = asked.iter().map(|change| scope(change)).collect();
        let around = |change: &&Change| {
            let (own, is_record) = (scope(change), change.steps.last().is_some_and(Step::is_record));
            (0..own.len() + usize::from(is_record)).map(move |depth| own[..depth].to_vec())
        };
        let hosts: HashSet<Vec<usize>> = asked.iter().flat_map(around).collect();
        let groups: HashSet<String> =
            asked.iter().map(|change| general(&change.steps[..change.steps.len().saturating_sub(1)])).collect();
        for ((change, evidence), verdict) in
            file.changes.iter().zip(&evidence).zip(&mut verdicts).filter(|(_, it)| **it == Verdict::Tolerated)
        {
            let is_set = change.old.is_some() && change.new.is_some() && !change.moved;
            // What a dialog adds beside the field that was asked for depends on the dialog, and measures on the hand.
            // A sheet or a layer that is named to say where the task is has not been asked to change.
            let holds_the_task =
                || hosts.contains(&scope(change)) && change.plain().iter().flatten().all(|it| number(it).is_some());
            let in_named_record = evidence.by_record
                && !holds_the_task()
                && !change.plain().iter().flatten().all(is_measure)
                && (is_set || !asked_in.contains(&scope(change)));
            // A switch beside one that was asked for: the prompt has other words for it.
            let turned_on =
                change.format == Format::Dconf && change.value().as_str() == Some("true") && change.new.is_some();
            let switch = file.is_settings()
                && is_boolean(change.value())
                && (is_set || turned_on)
                && groups.contains(&general(&change.steps[..change.steps.len() - 1]));
            if in_named_record && !beside_document || switch {
                *verdict = Verdict::Inferred;
            }
        }
        if beside_document && verdict == Verdict::Tolerated && !verdicts.iter().any(Verdict::is_goal) {
            verdict = Verdict::Churn("the app's own files");
        }
        if let Verdict::Churn(reason) = verdict {
            verdicts
                .iter_mut()
                .filter(|it| matches!(it, Verdict::Tolerated | Verdict::Inferred))
                .for_each(|it| *it = Verdict::Churn(reason));
        }
        Judged { file, verdict, verdicts }
    }

    fn verdict(&self, file: &FileDiff, change: &Change, evidence: &Evidence, beside_document: bool) -> Verdict {
        let Evidence { churn, by_value, by_key, .. } = evidence;
        let fully_named = by_key.is_some_and(|(_, all)| all);
        if let Some(churn) = churn {
            let meant =
                churn.word.as_ref().is_some_and(|word| self.prompt.has_word(word) || *by_value && by_key.is_some());
            if !(meant && (*by_value || fully_named && is_boolean(change.value()))) {
                return Verdict::Churn(churn.reason);
            }
        }
        let asked = match beside_document {
            true => by_key.is_some_and(|(count, _)| count > 1 || *by_value && fully_named),
            // A number that the prompt does not give, under half a name that it has, is more likely derived.
            false => {
                *by_value
                    || by_key.is_some()
                        && !is_measure(change.value())
                        && (fully_named
                            || file.is_settings()
                            || change.plain().iter().flatten().all(|it| number(it).is_none()))
            }
        };
        match asked {
            _ if !by_value && self.varies(file, general(&change.steps)) => Verdict::Churn("differences between takes"),
            true => Verdict::Asked,
            false => Verdict::Tolerated,
        }
    }

    fn weigh(&self, file: &FileDiff, change: &Change) -> Evidence {
        let settings = file.is_settings();
        let mut evidence = Evidence { churn: churn::of_place(change, settings), ..Evidence::default() };
        let [old, new] = change.plain();
        match change.format {
            Format::Image | Format::Other => return evidence,
            Format::Xlsx | Format::Ods => return self.weigh_cell(change),
            Format::Docx | Format::Odt => return self.weigh_paragraph(change),
            Format::Text if change.value().plain().trim().is_empty() => {
                evidence.churn = Some(Churn::because("blank lines"))
            }
            _ => {}
        }
        let is_named = |record: &Value| label(record).is_some_and(|label| self.prompt.says(&label.value.plain()));
        let named_at = |depth: usize| {
            [Side::Old, Side::New]
                .iter()
                .filter_map(|side| change.steps[depth - 1].slot(*side))
                .any(|it| is_named(it.value()))
        };
        let own_depth = record_depth(&change.steps).filter(|depth| *depth > change.base);
        // A new record in a named layer or list is no change to that layer.
        let is_record = change.steps.last().is_some_and(Step::is_record) && (change.member().is_some() || change.moved);
        evidence.by_record = !is_record && own_depth.is_some_and(named_at);
        if change.moved {
            // Which of two swapped records moved is a matter of view.
            let (from, to) =
                change.steps.last().and_then(|it| it.slot(Side::Old).zip(it.slot(Side::New))).expect("a member moved");
            let passed = &to.list.members()[from.at.min(to.at)..=from.at.max(to.at).min(to.list.members().len() - 1)];
            evidence.by_value = passed.len() < 200
                && passed.iter().any(is_named)
                && self.prompt.has_any(&crate::reading::vocabulary::MOVES);
        } else if change.value().is_scalar() || matches!(change.steps.last(), Some(Step::Text)) {
            let value = new.as_ref().or(old.as_ref().filter(|_| change.member().is_some())).unwrap_or(&Value::Null);
            let target = file.references.target(&change.steps, value);
            let given = self.prompt.gives(
                target.as_ref().map_or(value, |it| &it.label),
                old.as_ref().filter(|_| new.is_some() && target.is_none()),
            );
            let formatted = || {
                change
                    .value()
                    .children()
                    .iter()
                    .any(|run| run.tag().is_some() && self.prompt.says(&run.text().unwrap_or_default()))
            };
            evidence.by_value = given.is_some_and(|it| !settings || !self.prompt.was_only_typed(&it)) || formatted();
            evidence.by_key = self.prompt.names_key(field_name(&change.steps));
            evidence.by_record |= change.format == Format::Text && new.is_none() && !settings;
            if !evidence.by_value && target.is_none() {
                evidence.churn = evidence.churn.or_else(|| churn::of_value(new.as_ref().or(old.as_ref())?, settings));
            }
        } else if change.member().is_some() {
            let sort =
                |leaf: &record::Leaf| SORTS.any(&key_words(leaf.field())) && self.shares_a_word(&leaf.value.plain());
            let given = given_leaves(self.prompt, &file.references, &change.steps, change.value());
            evidence.by_value = given.iter().any(|it| it.is_telling())
                || is_record && new.is_some() && record::own_leaves(change.value()).iter().any(sort);
            evidence.by_key = change
                .steps
                .last()
                .and_then(Step::name)
                .filter(|_| !is_record)
                .and_then(|name| self.prompt.names_key(name));
        }
        evidence
    }

    fn shares_a_word(&self, text: &str) -> bool {
        tokens(text).iter().any(|token| is_telling(&token.word) && self.prompt.has_word(&token.word))
    }

    /// Whether the prompt asks for a property of a cell's or a span's look.
    pub(crate) fn asks_for_look(prompt: &Prompt, name: &str, value: &Value) -> bool {
        let vocabulary = match name {
            "format" => Some(&NUMBER_FORMATS),
            "style" | "align" | "list" => Some(&LAYOUTS),
            "color" | "fill" | "font" | "size" => Some(&LOOKS),
            _ => None,
        };
        vocabulary.is_some_and(|words| prompt.has_any(words))
            || prompt.has_word(name)
            || prompt.gives(value, None).is_some()
    }

    /// An app changes no cell by itself, but for the value of a formula.
    fn weigh_cell(&self, change: &Change) -> Evidence {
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
                Evidence { churn: Some(Churn::because("computed values")), ..Evidence::default() }
            }
            ["format"] | ["style", _] => Evidence {
                by_value: Self::asks_for_look(self.prompt, names[names.len() - 1], change.value()),
                ..Evidence::default()
            },
            _ => Evidence { by_value: true, ..Evidence::default() },
        }
    }

    /// An app changes no paragraph's text by itself, though it may restyle all of them as it saves.
    fn weigh_paragraph(&self, change: &Change) -> Evidence {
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
                return Evidence { churn: Some(Churn::because("blank lines")), ..Evidence::default() };
            }
            None | Some("text") => true,
            // Nor does it make anything bold or italic.
            Some("spans") => restyled.any(|(name, look)| {
                look.members()[0] == Value::Bool(true) || Self::asks_for_look(self.prompt, name, &look.members()[0])
            }),
            Some(name) => Self::asks_for_look(self.prompt, name, change.value()),
        };
        Evidence { by_value, ..Evidence::default() }
    }
}
