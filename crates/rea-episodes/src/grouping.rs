//! Putting together the episodes that did the same.

use std::collections::{BTreeMap, HashMap, HashSet};

use rea_check::CheckRole;
use rea_core::{Error, did_you_mean};
use rea_evidence::sha256_hex;
use serde::Serialize;
use serde_json::json;

use crate::changes::{Change, METHOD};
use crate::effort::Effort;
use crate::episode::Episode;
use crate::finding::{Batch, Selection, Skipped};
use crate::group::{Group, LABELS, Member, OPINIONS, Samples, Sign};
use crate::kept::Kept;
use crate::known::Known;
use crate::store::write_whole;

/// The store's notes on what each end state changed. Working that out is what takes the time.
const CHANGES: &str = "changes";

/// The groups of some episodes.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Groups {
    /// How many episodes are in them.
    pub episodes: usize,
    /// The groups of all tasks, the likeliest mistakes of the grader first.
    pub groups: Vec<Group>,
    /// The episodes that are in none.
    pub skipped: Vec<Skipped>,
}

impl Groups {
    /// Sorts the groups, as is needed after any has got an opinion.
    pub fn rank(&mut self) {
        self.groups.sort_by_cached_key(Group::order);
        let mut counts = HashMap::<(String, String), usize>::new();
        for group in &mut self.groups {
            let count = counts.entry((group.bundle.clone(), group.task.clone())).or_default();
            *count += 1;
            (group.rank, group.disagrees) = (*count, group.is_misjudged());
        }
    }
}

/// Returns the group of the selected episodes that has the id `id`.
pub fn group_named(selection: &Selection, id: &str, effort: &Effort<'_>) -> Result<Group, Error> {
    let all = groups(selection, 3, effort)?.groups;
    let hint = did_you_mean(id, all.iter().map(|group| group.id.as_str()));
    all.into_iter().find(|group| group.id == id).ok_or_else(|| {
        let error = Error::input(format!("these episodes have no group `{id}`"));
        match hint {
            Some(hint) => error.hint(hint),
            None => error.cli_hint("`rea episodes groups` lists them").mcp_hint("episodes_groups lists them"),
        }
    })
}

/// What is known to be right for a task, by all the exports that its episodes are of.
#[derive(Default)]
struct Baseline {
    /// The latest export's demonstration, and when its last episode began.
    demonstration: Option<(String, Vec<Change>)>,
    /// The demonstrations and the examples.
    right: Vec<Vec<Change>>,
}

/// One end state, as every episode that left it has it.
struct Described {
    id: String,
    changes: Vec<Change>,
    known: Option<Known>,
}

struct Grouper<'a> {
    effort: &'a Effort<'a>,
    most_members: usize,
    groups: HashMap<String, (Group, Vec<Change>)>,
    /// By bundle and task.
    baselines: HashMap<(String, String), Baseline>,
}

/// Groups the selected episodes, and lists up to `most_members` of each group.
pub fn groups(selection: &Selection, most_members: usize, effort: &Effort<'_>) -> Result<Groups, Error> {
    let mut grouper = Grouper { effort, most_members, groups: HashMap::new(), baselines: HashMap::new() };
    let skipped =
        selection.in_batches("grouping", effort.progress, |episodes, batch| grouper.take(&episodes, batch))?;
    let Grouper { groups, mut baselines, .. } = grouper;

    // An older bundle does not say what its demonstration changed. The commonest way to pass stands in for that.
    let mut passing = Vec::from_iter(groups.values().filter(|(group, _)| group.passed > 0));
    passing.sort_by_key(|(group, changes)| (std::cmp::Reverse(group.passed), changes.len(), &group.id));
    for (group, changes) in passing {
        let baseline = baselines.entry((group.bundle.clone(), group.task.clone())).or_default();
        if baseline.demonstration.is_none() {
            baseline.demonstration = Some((String::new(), changes.clone()));
            baseline.right.push(changes.clone());
        }
    }

    let mut all = Groups { skipped, ..Groups::default() };
    for (mut group, changes) in groups.into_values() {
        baselines.entry((group.bundle.clone(), group.task.clone())).or_default().compare(&mut group, &changes);
        group.mean_score /= group.size as f64;
        (group.opinion, group.label) = (group.read_note(OPINIONS), group.read_note(LABELS));
        all.episodes += group.size;
        all.groups.push(group);
    }
    all.rank();
    Ok(all)
}

/// Says what an episode changed. The store keeps that for the next time, if it can be written to.
fn describe(kept: &Kept, likeness: &str, effort: &Effort<'_>) -> Result<Described, Error> {
    let known = Known::at_start_of(kept)?;
    let note = sha256_hex(format!("{likeness}{}", *METHOD).as_bytes());
    let note = format!("{}/{}", &note[..2], &note[2..32]);
    let changes: Vec<Change> = match kept.store.read_note(CHANGES, &note) {
        Some(changes) => changes,
        None => {
            let changes = known.clone().unwrap_or_default().attempt_in(kept)?.changes(effort.limits)?;
            let _ = write_whole(&kept.store.note(CHANGES, &note), json!(changes).to_string().as_bytes());
            changes
        }
    };
    // An opinion is about a prompt, so other words make other groups. Instances differ in theirs, and share groups.
    let own_prompt = if kept.values().is_empty() { kept.start.prompt.as_str() } else { "" };
    let prompt = known.as_ref().map_or(own_prompt, |known| &known.prompt);
    let mut digests = Vec::from_iter(changes.iter().map(|change| &change.digest));
    digests.sort();
    let id = sha256_hex(json!([kept.record.bundle, kept.record.task, prompt, digests]).to_string().as_bytes());
    Ok(Described { id: id[..12].to_owned(), changes, known })
}

impl Grouper<'_> {
    fn take(&mut self, episodes: &[Episode], batch: &mut Batch<'_>) -> Result<(), Error> {
        let opened = self.effort.map(episodes, |episode| Kept::of(episode).map(|kept| (kept.likeness(), kept)))?;
        let mut distinct = BTreeMap::<&str, (&Kept, usize)>::new();
        for (likeness, kept) in opened.iter().flatten() {
            distinct.entry(likeness).or_insert((kept, 0)).1 += 1;
        }
        let distinct = Vec::from_iter(distinct);
        let described = self.effort.map(&distinct, |(likeness, (kept, count))| {
            let described = describe(kept, likeness, self.effort);
            batch.counter.add(*count);
            (*likeness, described)
        })?;
        let described = HashMap::<_, _>::from_iter(described);
        for (episode, opened) in episodes.iter().zip(&opened) {
            match opened.as_ref().and_then(|(likeness, kept)| Ok((kept, described[likeness.as_str()].as_ref()?))) {
                Ok((kept, described)) => self.add(episode, kept, described),
                Err(error) => batch.skipped.push(Skipped::of(&episode.dir, error)),
            }
        }
        Ok(())
    }

    fn add(&mut self, episode: &Episode, kept: &Kept, described: &Described) {
        let (record, Some(grade)) = (&episode.record, &episode.grade) else { return };
        let (bundle, task) = (record.bundle.clone().unwrap_or_default(), record.task.clone());
        if let Some(known) = &described.known {
            self.baselines.entry((bundle.clone(), task.clone())).or_default().learn(known, &record.began);
        }
        let fresh = || (Group::new(described.id.clone(), bundle, task), described.changes.clone());
        let (group, _) = self.groups.entry(described.id.clone()).or_insert_with(fresh);
        group.size += 1;
        group.passed += usize::from(grade.passed);
        group.mean_score += grade.reward;
        if !group.stores.contains(&kept.store) {
            group.stores.push(kept.store.clone());
        }
        let Samples { passing, failing } = &mut group.samples;
        let sample = if grade.passed { passing } else { failing };
        let is_first_of_its_kind = sample.is_none();
        if is_first_of_its_kind {
            *sample = Some(episode.dir.clone());
            group.failures.extend(grade.checks.iter().filter(|check| !check.result).cloned());
        }
        // A group that the grader splits shows an episode of each kind.
        if is_first_of_its_kind && group.members.len() == self.most_members {
            group.members.pop();
        }
        if group.members.len() < self.most_members {
            let (episode, policy) = (episode.dir.display().to_string(), record.policy.clone());
            group.members.push(Member { episode, index: record.index, policy, reward: grade.reward });
        }
    }
}

fn digests_of(changes: &[Change]) -> HashSet<&str> {
    changes.iter().map(|change| change.digest.as_str()).collect()
}

/// The lines about the changes in `some` that `others` does not have.
fn only_in(some: &[Change], others: &[Change]) -> Vec<String> {
    let (digests, shared) = (digests_of(others), HashSet::<String>::from_iter(others.iter().flat_map(Change::told)));
    let mut lines = Vec::new();
    for change in some.iter().filter(|change| !digests.contains(change.digest.as_str())) {
        lines.extend(change.told().filter(|line| !shared.contains(line)));
    }
    lines
}

impl Baseline {
    fn learn(&mut self, known: &Known, began: &str) {
        if self.demonstration.as_ref().is_none_or(|(latest, _)| latest.as_str() < began) {
            self.demonstration = Some((began.to_owned(), known.demonstration.clone()));
        }
        for changes in [&known.demonstration].into_iter().chain(&known.examples) {
            if !self.right.contains(changes) {
                self.right.push(changes.clone());
            }
        }
    }

    /// Fills in how a group with `changes` differs from the demonstration, and what that suggests.
    fn compare(&self, group: &mut Group, changes: &[Change]) {
        let demonstration = self.demonstration.as_ref().map_or(&[][..], |(_, changes)| changes);
        let (own, shown) = (digests_of(changes), digests_of(demonstration));
        (group.has, group.lacks) = (only_in(changes, demonstration), only_in(demonstration, changes));
        group.distance = own.symmetric_difference(&shown).count();
        if group.has.is_empty() && group.lacks.is_empty() {
            // They differ in something that these few words leave out.
            let differing = changes.iter().filter(|change| !shown.contains(change.digest.as_str()));
            group.has = differing.flat_map(Change::told).map(|line| format!("{line} (differs in a detail)")).collect();
        }

        let right = Vec::from_iter(self.right.iter().map(|changes| digests_of(changes)));
        let is_new = own.iter().any(|digest| right.iter().all(|example| !example.contains(digest)));
        let is_less = shown.iter().any(|it| !own.contains(it) && right.iter().all(|example| example.contains(it)));
        let failures = &group.failures;
        group.sign = if group.passed == group.size {
            match (is_new, is_less) {
                (true, _) => Sign::PassedWithNewChange,
                (_, true) => Sign::PassedWithLess,
                _ => Sign::PassedLikeExample,
            }
        } else if group.passed > 0 {
            Sign::Split
        } else if !failures.is_empty() && failures.iter().all(|check| check.role == CheckRole::Guard) {
            Sign::OnlyGuardBroke
        } else if changes.is_empty() {
            Sign::Unchanged
        } else if right.contains(&own) {
            Sign::FailedLikeExample
        } else {
            Sign::Failed
        };
    }
}
