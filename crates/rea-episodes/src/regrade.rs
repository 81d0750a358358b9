//! Grading kept episodes again with a bundle's verifiers, and no computer.

use std::collections::{BTreeMap, HashMap};

use rea_bundle::Bundle;
use rea_core::{Error, is_hidden};
use serde::Serialize;
use serde_json::{Map, Value};

use crate::effort::Effort;
use crate::episode::Episode;
use crate::finding::{Batch, Selection, Skipped};
use crate::kept::{Kept, digest_in};
use crate::record::{CheckResult, Grade, grader_digest};
use crate::seed::{Seed, Unpacked};
use crate::verifier::{Case, grade_all};

/// The most states that one start of a verifier grades. A start costs as much as grading about ten.
const MOST_AT_ONCE: usize = 64;

/// An episode whose reward, or whose passing, is not what it was.
#[derive(Debug, Clone, Serialize)]
pub struct Moved {
    /// Its folder.
    pub episode: String,
    /// Its task.
    pub task: String,
    /// Its instance.
    pub index: Option<usize>,
    /// Its reward before this regrade.
    pub was: f64,
    /// Its reward now.
    pub now: f64,
    /// Whether it passes now.
    pub passed: bool,
    /// The goals that hold and did not, or that do not and did, as they are now.
    pub checks: Vec<CheckResult>,
}

/// What a regrade did.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Regraded {
    /// How many episodes were graded again.
    pub regraded: usize,
    /// The digest of each task's grader.
    pub graders: BTreeMap<String, String>,
    /// The episodes whose reward moved.
    pub moved: Vec<Moved>,
    /// The episodes that were left as they were.
    pub skipped: Vec<Skipped>,
}

/// What the bundle has of one task.
struct Grader {
    source: String,
    digest: String,
    /// The values of each instance.
    instances: HashMap<usize, Map<String, Value>>,
}

struct Regrader<'a> {
    bundle: Bundle,
    effort: &'a Effort<'a>,
    graders: HashMap<String, Grader>,
    done: Regraded,
}

/// The person's paths in a seed, each with its content. Mending a goal can add hidden paths to a seed, and no others.
fn visible(seed: &Seed) -> impl Iterator<Item = (&String, Option<&str>)> {
    seed.entries.iter().filter(|(path, _)| !is_hidden(path)).map(|(path, entry)| (path, digest_in(entry)))
}

/// Grades the selected episodes with the verifiers of `bundle`. A grade that differs from an episode's latest is added
/// to its grades.
pub fn regrade(selection: &Selection, bundle: &Bundle, effort: &Effort<'_>) -> Result<Regraded, Error> {
    let bundle = bundle.frozen()?;
    let mut graders = HashMap::new();
    for task in &bundle.facts().tasks {
        let instances = bundle.instances(task)?.into_iter().map(|row| (row.index, row.values)).collect();
        let (source, digest) = (bundle.verifier_source(task)?, grader_digest(&bundle, task)?);
        graders.insert(task.clone(), Grader { source, digest, instances });
    }
    let mut regrader = Regrader { bundle, effort, graders, done: Regraded::default() };
    let skipped =
        selection.in_batches("regrading", effort.progress, |episodes, batch| regrader.take(&episodes, batch))?;
    Ok(Regraded { skipped, ..regrader.done })
}

impl Regrader<'_> {
    /// Opens an episode's state, unless the bundle does not have its task with its values.
    fn open(&self, episode: &Episode) -> Result<Kept, Error> {
        let (record, name) = (&episode.record, &self.bundle.facts().name);
        if let Some(other) = record.bundle.as_ref().filter(|other| *other != name) {
            return Err(Error::input(format!("it is of another bundle, {other}")));
        }
        let kept = Kept::of(episode)?;
        let Some(grader) = self.graders.get(&record.task) else {
            return Err(Error::input(format!("the bundle has no task {}", record.task)));
        };
        if record.index.is_some_and(|index| grader.instances.get(&index) != Some(kept.values())) {
            return Err(Error::input("the bundle does not have its instance, with the same values")
                .hint("after mending a template, run `rea vary` and export again"));
        }
        Ok(kept)
    }

    /// The name of the seed that the bundle has for an episode: its task, and its instance if that has its own.
    fn seed_name(&self, kept: &Kept) -> (String, Option<usize>) {
        let is_varied = self.bundle.facts().varied_seeds.contains(&kept.record.task);
        (kept.record.task.clone(), kept.record.index.filter(|_| is_varied))
    }

    fn take(&mut self, episodes: &[Episode], batch: &mut Batch<'_>) -> Result<(), Error> {
        let mut seeds = HashMap::new();
        let mut by_task = BTreeMap::<&str, Vec<(&Episode, Kept)>>::new();
        for (episode, opened) in episodes.iter().zip(self.effort.map(episodes, |episode| self.open(episode))?) {
            let fitting = opened.and_then(|kept| {
                let name = self.seed_name(&kept);
                if !seeds.contains_key(&name) {
                    seeds.insert(name.clone(), Unpacked::of(&self.bundle, &name.0, name.1)?);
                }
                if visible(&seeds[&name].seed).ne(visible(&kept.seed)) {
                    return Err(Error::input("it is of another bundle of this name, with another seed"));
                }
                Ok(kept)
            });
            match fitting {
                Ok(kept) => by_task.entry(&episode.record.task).or_default().push((episode, kept)),
                Err(error) => batch.skipped.push(Skipped::of(&episode.dir, &error)),
            }
        }

        let at_once = episodes.len().div_ceil(self.effort.threads()).clamp(1, MOST_AT_ONCE);
        let chunks = Vec::from_iter(by_task.values().flat_map(|all| all.chunks(at_once)));
        let graded = self.effort.map(&chunks, |chunk| {
            let grader = &self.graders[&chunk[0].0.record.task];
            let cases =
                Vec::from_iter(chunk.iter().map(|(_, kept)| Case { kept, seed_now: &seeds[&self.seed_name(kept)] }));
            let mut grades = Vec::new();
            for ((episode, _), verdicts) in chunk.iter().zip(grade_all(&grader.source, &cases)?) {
                grades.push(
                    verdicts.and_then(|verdicts| keep(episode, Grade::of(Some(grader.digest.clone()), &verdicts))),
                );
            }
            batch.counter.add(chunk.len());
            Ok::<_, Error>(grades)
        })?;
        for (chunk, grades) in chunks.iter().zip(graded) {
            for ((episode, _), grade) in chunk.iter().zip(grades?) {
                match grade {
                    Ok(grade) => self.done.count(episode, &grade),
                    Err(error) => batch.skipped.push(Skipped::of(&episode.dir, &error)),
                }
            }
        }
        Ok(())
    }
}

fn keep(episode: &Episode, grade: Grade) -> Result<Grade, Error> {
    if episode.grade.as_ref() != Some(&grade) {
        episode.add_grade(&grade)?;
    }
    Ok(grade)
}

impl Regraded {
    fn count(&mut self, episode: &Episode, now: &Grade) {
        self.regraded += 1;
        self.graders.insert(episode.record.task.clone(), now.grader.clone().unwrap_or_default());
        let has_moved = |was: &&Grade| (was.reward - now.reward).abs() > 1e-9 || was.passed != now.passed;
        let Some(was) = episode.grade.as_ref().filter(has_moved) else { return };
        let failed = was.failed();
        let checks = now.checks.iter().filter(|check| check.result == failed.contains(&check.id));
        self.moved.push(Moved {
            episode: episode.dir.display().to_string(),
            task: episode.record.task.clone(),
            index: episode.record.index,
            was: was.reward,
            now: now.reward,
            passed: now.passed,
            checks: checks.cloned().collect(),
        });
    }
}
