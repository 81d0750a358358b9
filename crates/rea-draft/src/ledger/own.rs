//! Among an app's own files, the goal is the smallest set of changes that accounts for the prompt.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashSet;
use rea_evidence::is_hidden;
use rea_view::Value;

use super::{Judged, Ledger};
use crate::changes::{Happened, What};
use crate::claims::names::{Sort, excuse, is_memory_path};
use crate::claims::rules::Rule;
use crate::claims::ties::key_of;
use crate::claims::{Claim, Reach, Verdict};
use crate::text::prompt::{Prompt, Span, overlap};
use crate::text::values::{is_path, switch};

/// A file in which more changed than this, with nothing to excuse it, is one that the app is always at.
const QUIET: usize = 8;
/// More new keys than this at once are a dialog writing out all that it has.
const FEW_KEYS: usize = 4;
/// So many of a document's changed records are searched for the prompt's words.
const MOST_SEARCHED: usize = 300;

fn claim(rule: &str, verdict: Verdict) -> Claim {
    Claim { rule: Rule::called(rule), verdict }
}

/// What the ledger needs to know of a change that no rule has set free.
struct Candidate {
    at: usize,
    /// Its kind, or none if it is a setting.
    kind: Option<Arc<str>>,
    is_flip: bool,
    is_new_key: bool,
    is_memory: bool,
}

fn candidates(judged: &Judged) -> Vec<Candidate> {
    let file = &judged.file;
    let is_open = |at: &usize| judged.claims[*at].verdict.is_wanted() || judged.claims[*at].rule.name == "apps-own";
    let candidate = |at: usize| {
        let (change, record) = (&file.changes[at], file.nodes[file.changes[at].node].record());
        let holder = record.children.first().filter(|_| record.children.len() == 1 && change.field().is_none());
        let setting = [Some(record), holder].into_iter().flatten().find_map(|it| Some((it, file.setting(it)?.1)));
        let (old, new) = match (&change.what, setting) {
            (What::Added, Some((record, field))) => (None, record.get(field)),
            _ => file.values(change),
        };
        let is_setting = change.node == 0 || setting.is_some();
        let is_flip = is_setting && new.or(old).is_some() && [old, new].iter().flatten().all(|it| switch(it).is_some());
        let named = excuse(&record.kind, key_of(file, change), true);
        let is_memory = named.is_some_and(|it| it.sort == Sort::Memory) && !is_flip || is_memory_path(file.path());
        Candidate {
            at,
            kind: (!is_setting).then(|| record.kind.clone()),
            is_flip,
            is_new_key: is_setting && old.is_none(),
            is_memory,
        }
    };
    (0..file.changes.len()).filter(is_open).map(candidate).collect()
}

/// The parts of the prompt that the changes to documents account for.
fn covered_by_documents(ledger: &Ledger, prompt: &Prompt) -> Vec<Span> {
    let (mut covered, mut text) = (HashSet::default(), String::new());
    for judged in ledger.contents.iter().filter(|it| !it.file.is_own) {
        covered.extend(judged.ties.iter().flat_map(|tie| tie.values.iter().chain(&tie.record)).cloned());
        for record in
            judged.file.nodes.iter().take(MOST_SEARCHED).flat_map(|node| [node.before(), node.after()]).flatten()
        {
            text.extend(record.fields.iter().map(|(_, value)| value.plain().to_lowercase() + "\n"));
        }
    }
    let paths = ledger.files.iter().filter(|(change, _)| !is_hidden(&change.path)).take(MOST_SEARCHED);
    covered.extend(paths.filter_map(|(change, _)| prompt.names_file(&change.path)));
    covered.extend(
        prompt.literals.iter().filter(|span| text.contains(&prompt.text()[(*span).clone()].to_lowercase())).cloned(),
    );
    covered.into_iter().collect()
}

/// One kind of record in one file, or its settings.
type Group = (usize, Option<Arc<str>>);

/// The fewest groups whose changes give what the prompt gives. Logs and histories come last.
fn cover(
    ledger: &Ledger,
    all: &BTreeMap<usize, Vec<Candidate>>,
    prompt: &Prompt,
    mut covered: Vec<Span>,
    has_documents: bool,
) -> Vec<Group> {
    let mut groups: BTreeMap<Group, Vec<&Candidate>> = BTreeMap::new();
    all.iter().for_each(|(place, own)| {
        own.iter().for_each(|it| groups.entry((*place, it.kind.clone())).or_default().push(it))
    });
    let mut chosen = Vec::new();
    loop {
        let scored = groups.iter().filter(|(group, _)| !chosen.contains(*group)).filter_map(|(group, members)| {
            let judged = &ledger.contents[group.0];
            let is_memory = members.iter().filter(|it| judged.claims[it.at].verdict.is_wanted()).all(|it| it.is_memory);
            let ties =
                members.iter().map(|it| &judged.ties[it.at]).flat_map(|tie| tie.values.iter().chain(&tie.record));
            let mut spans = Vec::from_iter(HashSet::from_iter(ties).into_iter().cloned());
            spans.retain(|span| covered.iter().all(|it| !overlap(it, span)));
            let literals = spans.iter().filter(|span| prompt.is_literal(span)).map(Span::len).sum::<usize>();
            let is_first = chosen.is_empty() && !has_documents;
            let is_prose = group.1.is_some() && judged.file.profile.is_lines;
            let counts = literals > 0 && (is_first || !is_memory)
                || is_first && !is_memory && !spans.is_empty() && group.1.is_some() && !is_prose;
            let score = (!is_memory, literals, !is_prose, spans.len(), std::cmp::Reverse(judged.file.changes.len()));
            counts.then_some((score, group, spans))
        });
        let Some((_, group, spans)) = scored.max_by_key(|it| it.0) else { return chosen };
        covered.extend(spans);
        chosen.push(group.clone());
    }
}

/// What the prompt is about, as far as the other changes tell.
#[derive(Clone, Copy, PartialEq)]
enum Topic {
    /// A document, or records in the app's own files.
    Content,
    Settings,
    /// Nothing that changed is tied to the prompt.
    Unknown,
}

pub(super) fn choose(ledger: &mut Ledger, prompt: &Prompt) {
    let own = ledger.contents.iter().enumerate().filter(|(_, it)| it.file.is_own);
    let all: BTreeMap<_, _> = own.map(|(place, judged)| (place, candidates(judged))).collect();
    let has_documents = ledger.contents.iter().any(|it| !it.file.is_own && it.has_sure_goals())
        || ledger.files.iter().any(|(change, claim)| {
            claim.verdict.is_wanted() && (!is_hidden(&change.path) || change.happened == Happened::Deleted)
        });
    let chosen = cover(ledger, &all, prompt, covered_by_documents(ledger, prompt), has_documents);
    let has_keys = |place: &usize| {
        all[place]
            .iter()
            .any(|it| it.kind.is_none() && !it.is_memory && ledger.contents[*place].ties[it.at].is_direct())
    };
    let topic = match () {
        () if has_documents || chosen.iter().any(|(_, kind)| kind.is_some()) => Topic::Content,
        () if !chosen.is_empty() || all.keys().any(has_keys) => Topic::Settings,
        () => Topic::Unknown,
    };
    let is_quiet = |own: &[Candidate]| own.iter().filter(|it| !it.is_new_key).count() <= QUIET;
    let is_calm = all.values().filter(|own| !own.is_empty()).count() <= QUIET;
    let has_flips = all.values().any(|own| is_quiet(own) && own.iter().any(|it| it.is_flip && !it.is_memory));
    for (place, own) in &all {
        let kinds = Vec::from_iter(chosen.iter().filter(|group| group.0 == *place).map(|group| &group.1));
        let judged = &mut ledger.contents[*place];
        judged.is_quiet = is_quiet(own);
        let new_keys = own.iter().filter(|it| it.is_new_key).count();
        let has_ties =
            kinds.contains(&&None) || own.iter().any(|it| it.kind.is_none() && judged.ties[it.at].is_direct());
        let file = Setting {
            topic,
            has_ties,
            is_chosen: kinds.contains(&&None),
            is_sparse: new_keys <= FEW_KEYS,
            has_flips,
            is_calm,
        };
        let touched = HashSet::from_iter(own.iter().filter(|it| kinds.contains(&&it.kind)).flat_map(|it| {
            judged
                .file
                .lineage(judged.file.changes[it.at].node)
                .map(|node| judged.file.nodes[node].record().kind.clone())
        }));
        for it in own {
            judged.claims[it.at] = match &it.kind {
                None => file.decide(judged, it, prompt),
                Some(_) if kinds.contains(&&it.kind) => record_claim(judged, it.at),
                Some(_) if topic == Topic::Unknown && !has_flips && judged.is_quiet && !it.is_memory => {
                    claim("setting", Verdict::Unsure(true))
                }
                Some(kind) if touched.contains(kind) => claim("apps-own", Verdict::Free(Reach::Own)),
                Some(_) => claim("apps-own", Verdict::Free(Reach::Whole)),
            };
        }
    }
    let has_goals = |path: &str| ledger.contents.iter().any(|it| it.file.path() == path && it.has_sure_goals());
    for (change, own) in
        ledger.files.iter_mut().filter(|(change, _)| is_hidden(&change.path) && change.unseen.is_none())
    {
        // An app's file that is new counts by what it holds, as a list of recent files may be named after a document.
        if change.happened == Happened::Created
            && own.verdict.is_wanted()
            && (has_documents || has_goals(&change.path))
            && !prompt.has_exactly(&change.path)
        {
            *own = claim("apps-own", Verdict::Free(Reach::Own));
        }
    }
}

/// Among the records that the task is about, what nothing excuses was done on purpose.
fn record_claim(judged: &Judged, at: usize) -> Claim {
    let is_tied = |other: usize| judged.ties[other].is_direct() || judged.ties[other].record.is_some();
    let change = &judged.file.changes[at];
    match judged.claims[at] {
        known if known.verdict.is_wanted() => known,
        _ if judged.file.nodes[change.node].changes.clone().any(is_tied) || judged.is_quiet => {
            claim("on-purpose", Verdict::Asked)
        }
        _ => claim("on-purpose", Verdict::Unsure(change.field().is_none())),
    }
}

/// What decides the fate of the settings in one file.
struct Setting {
    topic: Topic,
    /// Whether the prompt gives a value or a key of one of them.
    has_ties: bool,
    /// Whether one of them has a value of the prompt's that nothing else has.
    is_chosen: bool,
    /// Whether the app writes a key only when it is changed.
    is_sparse: bool,
    /// Whether a switch was flipped in any quiet file.
    has_flips: bool,
    /// Whether the app changed few of its own files at all.
    is_calm: bool,
}

impl Setting {
    fn decide(&self, judged: &Judged, it: &Candidate, prompt: &Prompt) -> Claim {
        let (tie, known, change) = (&judged.ties[it.at], judged.claims[it.at], &judged.file.changes[it.at]);
        let (free, new) = (claim("apps-own", Verdict::Free(Reach::Own)), judged.file.values(change).1);
        let is_written_out = it.is_new_key && !self.is_sparse;
        let is_literal = tie.values.iter().any(|span| prompt.is_literal(span));
        let words = tie.key.map_or(0, |(count, _)| count);
        // With no value or name to go by, a new key that is off is most likely a default.
        let is_off = it.is_new_key && new.and_then(switch) == Some(false);
        if self.topic == Topic::Content {
            let is_spelled = tie.key.is_some_and(|(count, is_whole)| count > 2 || count > 1 && is_whole);
            let is_named = is_spelled && !is_written_out && !it.is_memory && !new.is_some_and(is_path);
            let is_stray = it.is_flip && !is_off && judged.is_quiet && self.is_calm && !is_written_out && !it.is_memory;
            return match () {
                () if is_named && (it.is_flip || is_literal) => claim("named", Verdict::Asked),
                () if self.is_chosen && is_literal && !is_written_out => claim("given", Verdict::Unsure(words > 0)),
                () if is_stray && new.is_some() && !judged.file.is_created => claim("setting", Verdict::Unsure(false)),
                () => free,
            };
        }

        let is_likely =
            self.has_ties || (it.is_flip || !self.has_flips) && (self.is_calm || self.topic == Topic::Unknown);
        match () {
            () if known.verdict.is_wanted()
                && (self.is_chosen && is_literal
                    || !it.is_memory && (words > 1 || !is_written_out && judged.is_quiet)) =>
            {
                known
            }
            () if it.is_memory && !it.is_flip || is_memory_path(judged.file.path()) => free,
            () if is_written_out && self.topic == Topic::Unknown && !self.has_flips => {
                claim("setting", Verdict::Unsure(true))
            }
            () if is_written_out && self.has_ties => claim("written-out", Verdict::Optional),
            () if is_written_out => free,
            () if judged.is_quiet
                && it.is_flip
                && !is_off
                && (self.has_ties || self.topic == Topic::Unknown || words > 0) =>
            {
                claim("setting", Verdict::Asked)
            }
            () if judged.is_quiet && is_likely => claim(
                "setting",
                Verdict::Unsure(
                    words > 0
                        || !it.is_new_key
                        || self.has_ties && !is_off && new.is_some_and(Value::is_scalar)
                        || self.topic == Topic::Unknown && !self.has_flips,
                ),
            ),
            () if (it.is_flip || words > 0) && (self.has_ties || self.topic == Topic::Unknown && !self.has_flips) => {
                claim("setting", Verdict::Unsure(words > 0 || self.topic == Topic::Unknown))
            }
            () => free,
        }
    }
}
