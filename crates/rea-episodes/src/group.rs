//! Episodes of one task that did the same, and how likely it is that the grader misjudges them.

use std::cmp::Reverse;
use std::path::PathBuf;

use rea_core::{Error, write_atomically};
use serde::Serialize;

use crate::episode::Episode;
use crate::opinion::{Judgement, Opinion};
use crate::record::CheckResult;
use crate::store::Store;

pub(crate) const OPINIONS: &str = "opinions";
pub(crate) const LABELS: &str = "labels";

/// What the grades and the changes of a group suggest. The likeliest mistakes of the grader come first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Sign {
    /// Every goal holds, and only the guard broke.
    OnlyGuardBroke,
    /// It passed with a change that no example has.
    PassedWithNewChange,
    /// It passed without a change that every example has.
    PassedWithLess,
    /// Some of its episodes passed, and some failed.
    Split,
    /// It failed, with just the changes of an example.
    FailedLikeExample,
    /// It failed, with other changes.
    #[default]
    Failed,
    /// It passed, as an example does.
    PassedLikeExample,
    /// It failed, and changed nothing.
    Unchanged,
}

impl Sign {
    /// The sign in words.
    pub fn words(self) -> &'static str {
        match self {
            Self::OnlyGuardBroke => "every goal holds, and only the guard broke",
            Self::PassedWithNewChange => "passed with a change that no example has",
            Self::PassedWithLess => "passed without a change that every example has",
            Self::Split => "some passed and some failed, though they did the same",
            Self::FailedLikeExample => "failed, though it did what an example does",
            Self::Failed => "failed",
            Self::PassedLikeExample => "passed, as an example does",
            Self::Unchanged => "failed, and changed nothing",
        }
    }
}

/// One episode of a group.
#[derive(Debug, Clone, Serialize)]
pub struct Member {
    /// Its folder, which is a state for `rea check` and `rea diff`.
    pub episode: String,
    /// Its instance.
    pub index: Option<usize>,
    /// What played it.
    pub policy: Option<String>,
    /// Its latest reward.
    pub reward: f64,
}

/// Episodes that made the same changes to the same records, once their params are put back.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Group {
    /// Its name, which follows from the task and the changes, and so is the same in any folder and after a regrade.
    pub id: String,
    /// The bundle's name.
    pub bundle: String,
    /// The task's name.
    pub task: String,
    /// Its place among the task's groups, from 1.
    pub rank: usize,
    /// What its grades and changes suggest.
    pub sign: Sign,
    /// Whether its label, or else its second opinion, says otherwise than the grader.
    pub disagrees: bool,
    /// How many episodes it has.
    pub size: usize,
    /// How many of them pass.
    pub passed: usize,
    /// Their mean reward.
    pub mean_score: f64,
    /// The goals that one of the failed episodes fails.
    pub failures: Vec<CheckResult>,
    /// Its changes that the demonstration does not have.
    pub has: Vec<String>,
    /// The demonstration's changes that it does not have.
    pub lacks: Vec<String>,
    /// The reviewer's opinion.
    pub opinion: Option<Opinion>,
    /// Its label.
    pub label: Option<Opinion>,
    /// Some of its episodes.
    pub members: Vec<Member>,
    /// One of its episodes that passes, and one that fails.
    #[serde(skip)]
    pub(crate) samples: Samples,
    /// The stores of all its episodes, any of which may have its opinion or its label.
    #[serde(skip)]
    pub(crate) stores: Vec<Store>,
    /// How many kinds of change tell it from the demonstration.
    #[serde(skip)]
    pub(crate) distance: usize,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Samples {
    pub(crate) passing: Option<PathBuf>,
    pub(crate) failing: Option<PathBuf>,
}

impl Group {
    /// A group that has no episode yet.
    pub(crate) fn new(id: String, bundle: String, task: String) -> Self {
        Self { id, bundle, task, ..Self::default() }
    }

    /// Opens an episode that stands for the group: if there is one, one that the grader judges otherwise than `verdict`.
    pub fn sample(&self, verdict: Judgement) -> Result<Episode, Error> {
        let Samples { passing, failing } = &self.samples;
        let (first, second) = if verdict == Judgement::Fail { (passing, failing) } else { (failing, passing) };
        Episode::open(first.as_ref().or(second.as_ref()).expect("a group has an episode"))
    }

    /// Keeps a second opinion with the episodes, so that nobody is asked for it again.
    pub fn keep_opinion(&self, opinion: &Opinion) -> Result<(), Error> {
        self.write_note(OPINIONS, opinion)
    }

    /// Notes with the episodes that the group has been labelled. The label itself is in the task file.
    pub fn note_label(&self, label: &Opinion) -> Result<(), Error> {
        self.write_note(LABELS, label)
    }

    /// Writes into every store, so that each folder has the note when it is read alone. Some may be read-only.
    fn write_note(&self, kind: &str, note: &Opinion) -> Result<(), Error> {
        let text = format!("{:#}\n", serde_json::json!(note));
        let written = self.stores.iter().map(|store| write_atomically(&store.note(kind, &self.id), text.as_bytes()));
        written.reduce(Result::or).unwrap_or(Ok(()))
    }

    /// Reads the latest note of a kind.
    pub(crate) fn read_note(&self, kind: &str) -> Option<Opinion> {
        let notes = self.stores.iter().filter_map(|store| store.read_note::<Opinion>(kind, &self.id));
        notes.max_by(|one, other| one.at.cmp(&other.at))
    }

    /// What its label says, or else its second opinion.
    fn verdict(&self) -> Option<Judgement> {
        self.label.as_ref().or(self.opinion.as_ref()).map(|opinion| opinion.verdict)
    }

    pub(crate) fn is_misjudged(&self) -> bool {
        match self.verdict() {
            Some(Judgement::Pass) => self.passed < self.size,
            Some(Judgement::Fail) => self.passed > 0,
            Some(Judgement::Unsure) | None => false,
        }
    }

    /// Sorts the likeliest mistakes of the grader first.
    pub(crate) fn order(&self) -> impl Ord + use<> {
        let is_doubtful = self.sign <= Sign::FailedLikeExample;
        let standing = match self.verdict() {
            _ if self.is_misjudged() && self.label.is_some() => 0,
            // A reviewer who fails just what the demonstration did has more likely misread it than found a fault.
            _ if self.is_misjudged() && self.sign < Sign::PassedLikeExample => 1,
            _ if self.is_misjudged() => 2,
            Some(Judgement::Unsure) => 3,
            None if is_doubtful => 3,
            None => 4,
            Some(_) if self.label.is_none() => 5,
            Some(_) => 6,
        };
        // The doubtful signs rank together, so that many groups with one of them cannot hide a group with another.
        let sign = if is_doubtful { Sign::OnlyGuardBroke } else { self.sign };
        let nearness = Reverse((self.mean_score * 1000.0) as u32);
        (standing, sign, Reverse(self.size), nearness, self.distance, self.id.clone())
    }
}
