//! Among an app's own files, the goal is the smallest set of changes that accounts for the prompt.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashSet;
use rea_core::is_hidden;
use rea_diff::Happened;

use super::candidates::{Contender, candidates};
use super::judged::{Judged, Ledger, claimed};
use super::settings::{Settings, Topic};
use crate::claims::{Claim, Reach, Ruling};
use crate::text::prompt::{Prompt, Span, overlap};

/// The most unexplained changes in a quiet file. A file with more is one that the app rewrites all the time.
const QUIET: usize = 8;
/// The most changed records of a document that are searched for the prompt's words.
const MOST_SEARCHED: usize = 300;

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

/// A group of changes: a file's index, and one kind of record in it (`None` for its settings).
type Group = (usize, Option<Arc<str>>);

/// Greedily picks the fewest groups whose changes account for the prompt's values. Logs and histories come last.
fn cover(
    ledger: &Ledger,
    all: &BTreeMap<usize, Vec<Contender>>,
    prompt: &Prompt,
    mut covered: Vec<Span>,
    has_documents: bool,
) -> Vec<Group> {
    let mut groups: BTreeMap<Group, Vec<&Contender>> = BTreeMap::new();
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

pub(super) fn choose(ledger: &mut Ledger, prompt: &Prompt) {
    let own = ledger.contents.iter().enumerate().filter(|(_, it)| it.file.is_own);
    let all: BTreeMap<_, _> = own.map(|(place, judged)| (place, candidates(judged, prompt))).collect();
    let has_documents = ledger.contents.iter().any(|it| !it.file.is_own && it.has_sure_goals())
        || ledger.files.iter().any(|(change, claim)| claim.verdict.is_wanted() && !is_hidden(&change.path));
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
    let is_quiet = |own: &[Contender]| own.iter().filter(|it| !it.is_new_key).count() <= QUIET;
    let is_calm = all.values().filter(|own| !own.is_empty()).count() <= QUIET;
    let has_flip = |own: &[Contender]| own.iter().any(|it| it.is_flip && !it.is_memory && !it.is_written_out);
    let has_flips = all.values().any(|own| is_quiet(own) && has_flip(own));
    for (place, own) in &all {
        let kinds = Vec::from_iter(chosen.iter().filter(|group| group.0 == *place).map(|group| &group.1));
        let judged = &mut ledger.contents[*place];
        judged.is_quiet = is_quiet(own);
        let is_chosen = kinds.contains(&&None);
        let has_ties = is_chosen || own.iter().any(|it| it.kind.is_none() && judged.ties[it.at].is_direct());
        let settings =
            Settings { prompt, topic, has_ties, is_chosen, has_flips, has_own_flips: has_flip(own), is_calm };
        // If the task changes records in an app's own file, other records that changed there are likely a part of it.
        let is_echo = |it: &Contender| {
            !kinds.contains(&&it.kind)
                && (it.is_memory || judged.ties[it.at].values.iter().any(|span| prompt.is_literal(span)))
        };
        let is_store = is_calm
            && !own.iter().any(is_echo)
            && judged.is_quiet
            && (kinds.iter().any(|it| it.is_some()) || topic == Topic::Unknown && !has_flips);
        let touched = HashSet::from_iter(own.iter().filter(|it| kinds.contains(&&it.kind)).flat_map(|it| {
            judged
                .file
                .lineage(judged.file.changes[it.at].node)
                .map(|node| judged.file.nodes[node].record().kind.clone())
        }));
        for it in own {
            judged.claims[it.at] = match &it.kind {
                _ if judged.file.changes[it.at]
                    .field()
                    .is_some_and(|name| judged.file.profile.schema.has("", name)) =>
                {
                    claimed("apps-own", Ruling::Free(Reach::Own))
                }
                None => settings.decide(judged, it),
                Some(_) if kinds.contains(&&it.kind) => record_claim(judged, it.at),
                Some(_) if is_store && !it.is_memory => claimed("setting", Ruling::Unsure(true)),
                Some(kind) if touched.contains(kind) => claimed("apps-own", Ruling::Free(Reach::Own)),
                Some(_) => claimed("apps-own", Ruling::Free(Reach::Whole)),
            };
        }
    }
    let with_goals =
        HashSet::from_iter(ledger.contents.iter().filter(|it| it.has_sure_goals()).map(|it| it.file.path()));
    for (change, own) in
        ledger.files.iter_mut().filter(|(change, _)| is_hidden(&change.path) && change.unseen.is_none())
    {
        // Judge a new file of the app's by its content, not its name: a list of recent files may be named after a
        // document.
        if change.happened == Happened::Created
            && own.verdict.is_wanted()
            && (has_documents || with_goals.contains(&*change.path))
            && !prompt.has_exactly(&change.path)
        {
            *own = claimed("apps-own", Ruling::Free(Reach::Own));
        }
    }
}

/// Returns the claim for a change to a kind of record that the task is about. One that no rule explains is taken as
/// deliberate.
fn record_claim(judged: &Judged, at: usize) -> Claim {
    let is_tied = |other: usize| judged.ties[other].is_direct() || judged.ties[other].record.is_some();
    let change = &judged.file.changes[at];
    match judged.claims[at] {
        known if known.verdict.is_wanted() => known,
        _ if judged.file.nodes[change.node].changes.clone().any(is_tied) || judged.is_quiet => {
            claimed("on-purpose", Ruling::Asked)
        }
        _ => claimed("on-purpose", Ruling::Unsure(change.field().is_none())),
    }
}
