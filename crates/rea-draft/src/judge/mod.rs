//! Sorting the changes of a demonstration into goals, churn, and those that are merely tolerated.

mod signs;

use std::collections::HashSet;

use rea_check::Subject;
use rea_view::Format;

pub(crate) use self::signs::asks_for_look;
use self::signs::{Signs, weigh};
use crate::Error;
use crate::files::{Fate, FileDiff, compare};
use crate::reading::prompt::Prompt;
use crate::reading::words::{is_boolean, is_measure, number};
use crate::tree::diff::Change;
use crate::tree::place::{Side, Step, general, record_depth};
use crate::tree::record;

const VARIES: &str = "differences between takes";
const OWN_FILES: &str = "the app's own files";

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
    /// The changes that only a word made churn, and that would be the task if nothing else is.
    doubtful: Vec<usize>,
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
    Ok(Judge { prompt: &prompt, varying: &Varying::new() }.judge(compare(old, new, &prompt)?))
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
        if !judged.iter().any(Judged::has_goal) {
            for document in &mut judged[..count] {
                document.doubtful.iter().for_each(|at| document.verdicts[*at] = Verdict::Inferred);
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

    /// The verdict on a file's being created or deleted.
    fn whole(&self, file: &FileDiff) -> Verdict {
        let came_or_went = file.fate != Fate::Changed;
        let named = self.prompt.names_file(&file.path) && file.side.is_none()
            || matches!(&file.fate, Fate::Copied(from) if self.prompt.names_file(from));
        match file.side {
            _ if came_or_went && named && !file.is_settings() => Verdict::Asked,
            Some(side) => Verdict::Churn(side.plural()),
            None if self.varies(file, String::new()) => Verdict::Churn(VARIES),
            None if came_or_went && file.is_settings() && file.changes.is_empty() => Verdict::Churn(OWN_FILES),
            None => Verdict::Tolerated,
        }
    }

    /// `beside_document` is for one of the app's own files, when a document changed too.
    fn file(&self, file: FileDiff, beside_document: bool) -> Judged {
        let signs: Vec<_> = file.changes.iter().map(|change| weigh(self.prompt, &file, change)).collect();
        let weighed = || file.changes.iter().zip(&signs);
        let mut verdicts: Vec<_> =
            weighed().map(|(change, it)| self.verdict(&file, change, it, beside_document)).collect();
        let asked = Asked::among(&file.changes, &verdicts);
        // What also changed in records that the prompt does not name, the app rewrote in them all.
        let unnamed = weighed().filter(|(change, signs)| change.is_set() && !signs.by_record && !signs.by_value);
        let rewritten: HashSet<_> = unnamed.map(|(change, _)| general(&change.steps)).collect();
        for ((change, signs), verdict) in weighed().zip(&mut verdicts).filter(|(_, it)| **it == Verdict::Tolerated) {
            let in_named_record = signs.by_record
                && !beside_document
                && !asked.accounts_for(change)
                && !rewritten.contains(&general(&change.steps));
            if in_named_record || file.is_settings() && asked.has_beside(change) {
                *verdict = Verdict::Inferred;
            }
        }
        let mut verdict = self.whole(&file);
        if beside_document && verdict == Verdict::Tolerated && !verdicts.iter().any(Verdict::is_goal) {
            verdict = Verdict::Churn(OWN_FILES);
        }
        if let Verdict::Churn(_) = verdict {
            let unasked = verdicts.iter_mut().filter(|it| matches!(it, Verdict::Tolerated | Verdict::Inferred));
            unasked.for_each(|it| *it = verdict.clone());
        }
        let doubtful = weighed()
            .enumerate()
            .filter(|(_, (change, signs))| signs.is_doubtful_churn(change))
            .map(|(at, _)| at)
            .collect();
        Judged { file, verdict, verdicts, doubtful }
    }

    fn verdict(&self, file: &FileDiff, change: &Change, signs: &Signs, beside_document: bool) -> Verdict {
        let Signs { churn, by_value, by_key, by_record } = signs;
        let fully_named = by_key.is_some_and(|(_, all)| all);
        if let Some(churn) = churn {
            // A prompt may well ask for a zoom, or for the count of something that it names.
            let meant = |word: &String| {
                self.prompt.has_word(word)
                    || *by_value && (by_key.is_some() || *by_record && churn.reason == "bookkeeping")
            };
            // Some apps keep a setting only as what was last chosen.
            let is_a_place = || {
                record::leaves(change.value()).iter().any(|leaf| crate::churn::of_value(&leaf.value, true).is_some())
            };
            let last_chosen = churn.word.as_deref() == Some("last") && fully_named && !beside_document && !is_a_place();
            if !(last_chosen
                || churn.word.as_ref().is_some_and(meant) && (*by_value || fully_named && is_boolean(change.value())))
            {
                return Verdict::Churn(churn.reason);
            }
        }
        // A number that the prompt does not give, under half a name that it has, is more likely derived.
        let is_derived = || is_measure(change.value()) || !fully_named && !file.is_settings() && is_numeric(change);
        let asked = match beside_document {
            true => by_key.is_some_and(|(count, _)| count > 1 || *by_value && fully_named),
            false => *by_value || by_key.is_some() && !is_derived(),
        };
        match asked {
            _ if !by_value && self.varies(file, general(&change.steps)) => Verdict::Churn(VARIES),
            true => Verdict::Asked,
            false => Verdict::Tolerated,
        }
    }
}

fn is_numeric(change: &Change) -> bool {
    change.plain().iter().flatten().all(|value| number(value).is_some())
}

/// The positions on the way to the record that holds a change.
fn holder(change: &Change) -> Vec<usize> {
    let steps = &change.steps[..record_depth(&change.steps).unwrap_or(0)];
    steps.iter().filter_map(|step| Some(step.slot(Side::New)?.at)).collect()
}

fn group(change: &Change) -> String {
    general(&change.steps[..change.steps.len().saturating_sub(1)])
}

/// Where in one file the changes are that the prompt asks for.
#[derive(Default)]
struct Asked {
    /// The records that hold one in a field.
    records: HashSet<Vec<usize>>,
    /// Those that hold one in a record of their own, as a sheet or a layer does.
    hosts: HashSet<Vec<usize>>,
    groups: HashSet<String>,
}

impl Asked {
    fn among(changes: &[Change], verdicts: &[Verdict]) -> Self {
        let mut asked = Self::default();
        for (change, _) in changes.iter().zip(verdicts).filter(|(_, verdict)| **verdict == Verdict::Asked) {
            let (own, is_record) = (holder(change), change.steps.last().is_some_and(Step::is_record));
            asked.hosts.extend((0..own.len() + usize::from(is_record)).map(|depth| own[..depth].to_vec()));
            asked.records.insert(own);
            asked.groups.insert(group(change));
        }
        asked
    }

    /// Whether a change to a named record only came along: a measure, which depends on the hand; what a dialog adds
    /// beside the field that was asked for; or a sheet's tally of its cells.
    fn accounts_for(&self, change: &Change) -> bool {
        let came_along = change.plain().iter().flatten().all(is_measure)
            || !change.is_set() && self.records.contains(&holder(change))
            || is_numeric(change) && self.hosts.contains(&holder(change));
        came_along && !matches!(change.format, Format::Text | Format::Csv)
    }

    /// Whether a change is a switch beside a setting that was asked for. The prompt has other words for it.
    fn has_beside(&self, change: &Change) -> bool {
        let turned_on =
            change.format == Format::Dconf && change.new.as_ref().is_some_and(|it| it.as_str() == Some("true"));
        is_boolean(change.value()) && (change.is_set() || turned_on) && self.groups.contains(&group(change))
    }
}
