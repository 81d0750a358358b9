//! What changed between two states, in a person's terms.

use std::collections::BTreeMap;

use rea_check::{Subject, brief};
use rea_view::{Format, Lens, Value, same_pixels};
use serde::Serialize;

use crate::documents::{Edit, edits, is_document, since_origin};
use crate::files::{Fate, FileDiff, view};
use crate::judge::{Judged, Verdict, judge_pair};
use crate::reading::prompt::Prompt;
use crate::reading::vocabulary::SORTS;
use crate::reading::words::key_words;
use crate::tree::diff::Change;
use crate::tree::place::{Side, Slot, Step, field_name, general, join, record_depth};
use crate::tree::record::{Leaf, field_words, leaves, noun, spoken, title};
use crate::{Error, churn};

/// An added record is described by this many of its values at most.
const MOST_VALUES: usize = 14;

/// One change.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The path in the home.
    pub file: String,
    /// What happened, in words.
    pub what: String,
    /// Why it is taken for the app's own doing, if it is.
    pub churn: Option<&'static str>,
    /// Whether it looks like the task.
    pub task: bool,
    /// Whether the prompt itself accounts for it.
    #[serde(skip)]
    pub asked: bool,
}

/// All that changed.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The task first, then the other changes, then churn if it was asked for.
    pub changes: Vec<Difference>,
    /// How many changes are churn, by reason.
    pub churn: BTreeMap<&'static str, usize>,
}

/// Describes how `new` differs from `old`. A `prompt` helps to tell the task, and may be empty.
pub fn explain(old: &Subject, new: &Subject, prompt: &str, with_churn: bool) -> Result<Explanation, Error> {
    let lens = Lens::newest(&new.lens().readers);
    let (old, new) = (&old.through(lens.clone()), &new.through(lens));
    let mut judged = judge_pair(old, new, prompt)?;
    let (mut changes, mut churn) = (Vec::new(), BTreeMap::new());
    let named = Prompt::new(prompt, &[], new.state().files());
    for Judged { file, verdict, verdicts, .. } in &mut judged {
        let mut note = |verdict: &Verdict, what: &dyn Fn() -> String| {
            let churn = if let Verdict::Churn(reason) = verdict { Some(*reason) } else { None };
            if with_churn || churn.is_none() {
                let (task, asked) = (verdict.is_goal(), *verdict == Verdict::Asked);
                changes.push(Difference { file: file.path.clone(), what: what(), churn, task, asked });
            }
        };
        if let Some(what) = fate(file) {
            note(verdict, &|| what.clone());
        }
        let listed = file.changes.iter().zip(&*verdicts).filter(|(change, _)| !only_repeats_the_text(change));
        listed
            .filter(|(change, _)| !is_looked_into(file, change))
            .for_each(|(change, verdict)| note(verdict, &|| describe(file, change)));
        let own = match (file.is_settings(), named.names_file(&file.path)) {
            (true, _) => Verdict::Tolerated,
            (_, true) => Verdict::Asked,
            _ => Verdict::Inferred,
        };
        let edits = edits_to(file, old, new)?;
        for (what, reason) in &edits {
            reason.iter().for_each(|reason| *churn.entry(*reason).or_default() += 1);
            note(&reason.map_or(own.clone(), Verdict::Churn), &|| what.clone());
        }
        if edits.iter().any(|(_, reason)| reason.is_none()) && file.fate == Fate::Changed {
            // It was more than saved again.
            (file.new, *verdict) = (None, own);
        }
    }
    changes.sort_by_key(|change| (!change.task, change.churn.is_some()));
    churn.extend(churn_reasons(&judged));
    Ok(Explanation { changes, churn })
}

/// What was done to a document, or to too few of an image's pixels for its view to show, each with why it is churn.
fn edits_to(file: &FileDiff, old: &Subject, new: &Subject) -> Result<Vec<(String, Option<&'static str>)>, Error> {
    let (path, Some(after)) = (&file.path, &file.new) else { return Ok(Vec::new()) };
    let told = |edits: Vec<Edit>| Vec::from_iter(edits.into_iter().map(|edit| (edit.in_words(), edit.churn)));
    let has_same_pixels = || {
        let both = old.state().read(path).ok().zip(new.state().read(path).ok());
        both.is_some_and(|(one, other)| same_pixels(&one, &other, new.limits()))
    };
    Ok(match file.fate {
        Fate::Changed if after.format == Format::Image && file.changes.is_empty() && !has_same_pixels() => {
            vec![("some pixels changed slightly, as compressing it again or a faint mark would make them".into(), None)]
        }
        _ if !is_document(after.format) => Vec::new(),
        Fate::Changed => match view(old, path, None)? {
            Ok(before) if before.format == after.format => told(edits(&before.value, &after.value)),
            before => {
                let was = before.as_ref().map_or("a file with no view", |it| it.format.name());
                let rest = told(edits(&before.map(|it| it.value).unwrap_or_default(), &after.value));
                [vec![(format!("is now {}, and was {was}", after.format.name()), None)], rest].concat()
            }
        },
        Fate::Created => match since_origin(old, path, &after.value) {
            Some((origin, edits)) => [vec![(format!("made from {origin}"), None)], told(edits)].concat(),
            None => told(edits(&Value::Null, &after.value)),
        },
        _ => Vec::new(),
    })
}

pub(crate) fn churn_reasons(judged: &[Judged]) -> BTreeMap<&'static str, usize> {
    let mut counts = BTreeMap::new();
    for it in judged {
        let saved_again = it.file.fate == Fate::Changed && it.file.new.is_some() && it.file.changes.is_empty();
        let own =
            if saved_again { Some(&Verdict::Churn("files saved again")) } else { fate(&it.file).map(|_| &it.verdict) };
        for verdict in it.verdicts.iter().chain(own) {
            if let Verdict::Churn(reason) = verdict {
                *counts.entry(*reason).or_default() += 1;
            }
        }
    }
    counts
}

/// Whether it is to a text that holds XML or JSON before and after, whose own changes are listed.
fn is_looked_into(file: &FileDiff, change: &Change) -> bool {
    let is_markup =
        |value: &Option<Value>| value.as_ref().and_then(Value::as_str).is_some_and(|it| it.contains(['<', '{', '[']));
    let Some((last, owner)) = change.steps.split_last().filter(|_| is_markup(&change.old) && is_markup(&change.new))
    else {
        return false;
    };
    let inside = last.name().map(|key| format!("{key}:view"));
    file.changes
        .iter()
        .any(|other| other.steps.len() > change.steps.len() && other.steps[owner.len()].name() == inside.as_deref())
}

/// Whether a paragraph's spans differ only because its text does.
fn only_repeats_the_text(change: &Change) -> bool {
    let looks = |spans: &Option<Value>| match spans.as_ref()?.members() {
        [span] => span.fields().get(1..).map(<[_]>::to_vec),
        _ => None,
    };
    matches!(change.format, Format::Docx | Format::Odt)
        && looks(&change.old).is_some()
        && looks(&change.old) == looks(&change.new)
}

/// What became of the file, where its changes do not say it.
fn fate(file: &FileDiff) -> Option<String> {
    Some(match (&file.fate, &file.problem) {
        (_, Some(why)) => format!("has no view: {why}"),
        (Fate::Created, _) => "created".into(),
        (Fate::Copied(_), _) if file.is_folder => "created, with files that were elsewhere".into(),
        (Fate::Copied(from), _) => format!("created, with the content of {from}"),
        (Fate::Deleted, _) => "deleted".into(),
        (Fate::Changed, _) => file.new.is_none().then(|| "changed".to_owned())?,
    })
}

pub(crate) fn describe(file: &FileDiff, change: &Change) -> String {
    let (steps, own) = (&change.steps, &change.steps[change.base..]);
    let said = |steps: &[Step], value: &Value| {
        spoken(&file.references.target(steps, value).map_or(value.clone(), |target| target.label))
    };
    let entry =
        steps[..change.base].iter().rev().find_map(|step| Some(step.slot(Side::New)?.value().get("name")?.plain()));
    let within = entry.map(|name| format!("in {name}, ")).unwrap_or_default();
    let [old, new] = change.plain();
    let verb = if new.is_some() { "added" } else { "removed" };
    let names: Vec<_> = own.iter().filter_map(Step::name).collect();
    let size = |image: &Value| {
        format!(
            "{}x{}",
            image.get("width").cloned().unwrap_or_default(),
            image.get("height").cloned().unwrap_or_default()
        )
    };
    let what = match (change.format, change.member()) {
        (Format::Other, _) => return format!("{within}content that is opaque to rea changed"),
        (Format::Image, _) => {
            return format!(
                "{within}the image{}",
                old.as_ref()
                    .filter(|old| size(old) == size(change.value()))
                    .map_or(format!(" is {}", size(change.value())), |_| " changed".into())
            );
        }
        _ if change.moved => {
            return format!(
                "{within}moved {} to place {}",
                title(steps, Side::New),
                steps.last().and_then(|it| it.slot(Side::New)).map_or(0, |it| it.at + 1)
            );
        }
        (_, Some(_)) if change.value().is_scalar() => {
            return format!("{within}{verb} the {} {}", noun(steps), spoken(change.value()));
        }
        (Format::Docx | Format::Odt | Format::Xlsx | Format::Ods | Format::Zip | Format::Tar, Some(_)) => {
            return format!("{within}{verb} {}", title(steps, change.side()));
        }
        (_, Some(slot)) => {
            let mut values: Vec<_> =
                telling_leaves(slot, |leaf| file.references.target(&join(steps, &leaf.steps), &leaf.value).is_some())
                    .iter()
                    .map(|leaf| {
                        format!("{} {}", field_words(&leaf.steps), said(&join(steps, &leaf.steps), &leaf.value))
                    })
                    .collect();
            if values.len() > MOST_VALUES {
                values.splice(MOST_VALUES.., ["…".to_owned()]);
            }
            let owner = record_depth(steps).filter(|depth| *depth > change.base && !steps[steps.len() - 1].is_record());
            let owner = owner.map(|depth| format!(" in {}", title(&steps[..depth], Side::New))).unwrap_or_default();
            return format!("{within}{verb} {}{owner}: {}", noun(steps), values.join(", "));
        }
        (Format::Ini | Format::Dconf, _) => names.join("/").trim_start_matches('/').to_owned(),
        (Format::Xlsx | Format::Ods, _) => names.join(" "),
        _ => match record_depth(steps).filter(|depth| *depth > change.base) {
            Some(depth) => format!("the {} of {}", field_words(steps), title(&steps[..depth], Side::Old)),
            None if names.len() > 1 && change.format != Format::Xml => names.join("/"),
            None => field_name(steps).to_owned(),
        },
    };
    let show = |value: &Option<Value>| match value {
        None => "nothing".to_owned(),
        Some(cell) if cell.get("formula").is_some() => cell
            .get("formula")
            .and_then(Value::as_str)
            .map_or_else(|| spoken(&cell.fields()[1].1), |it| format!("={it}")),
        Some(spans @ Value::List(_)) if names.last() == Some(&"spans") => {
            spans.members().iter().map(marked_up).collect()
        }
        Some(value) => said(steps, value),
    };
    if old == new {
        format!("{within}{what} is formatted differently")
    } else if let Some((old, new)) = old.as_ref().zip(new.as_ref()).filter(|_| show(&old) == show(&new)) {
        // Ids of two records that have one name.
        format!("{within}{what}: {} ({} → {})", said(steps, old), brief(old), brief(new))
    } else {
        format!("{within}{what}: {} → {}", show(&old), show(&new))
    }
}

/// What sets a record apart: not its ids, what its siblings all have too, or a value said twice over.
fn telling_leaves(slot: &Slot, is_reference: impl Fn(&Leaf) -> bool) -> Vec<Leaf> {
    let others: Vec<_> = slot.kin().filter(|kin| *kin != slot.value()).take(5).map(leaves).collect();
    let has = |leaves: &Vec<Leaf>, own: &Leaf| {
        leaves.iter().any(|it| it.value == own.value && general(&it.steps) == general(&own.steps))
    };
    let is_usual = |leaf: &Leaf| others.len() > 1 && others.iter().all(|other| has(other, leaf)) && !is_reference(leaf);
    let mut found = leaves(slot.value());
    found.retain(|leaf| {
        churn::of_leaf_name(leaf).is_none() && !leaf.value.plain().is_empty() && !leaf.names_a_field(Some(slot))
    });
    if !found.iter().all(is_usual) {
        found.retain(|leaf| !is_usual(leaf) || leaf.steps.len() <= 2 && SORTS.any(&key_words(leaf.field())));
    }
    let repeats = |at: usize| {
        let (text, depth) = (found[at].value.plain(), found[at].steps.len());
        let says_it = |(other_at, other): (usize, &Leaf)| {
            other.value.plain().starts_with(&text) && (other.steps.len() < depth || other_at + 1 == at)
        };
        text.len() > 3 && found[..at].iter().enumerate().any(says_it)
    };
    (0..found.len().min(200)).filter(|at| !repeats(*at)).map(|at| found[at].clone()).collect()
}

/// A span's text, with what sets it off in brackets after it.
fn marked_up(span: &Value) -> String {
    let looks = span.fields()[1..].iter().filter(|(_, value)| *value != Value::Bool(false));
    let looks: Vec<_> = looks
        .map(
            |(name, value)| {
                if *value == Value::Bool(true) { name.to_string() } else { format!("{name} {}", value.plain()) }
            },
        )
        .collect();
    let text = span.fields()[0].1.plain();
    if looks.is_empty() { text } else { format!("[{text}]({})", looks.join(", ")) }
}
