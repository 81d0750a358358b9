//! The folder's episodes: their pass rates, their groups, and labelling and regrading them.
//!
//! Counting and grouping read every episode, so they are jobs, and the page is shown what the last one found.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use parking_lot::Mutex;
use rea_build::{DraftStatus, Label, gather_opinions};
use rea_bundle::Bundle;
use rea_core::Error;
use rea_episodes::{Episode, Groups, Request, Selection, Skipped, Trajectory};
use rea_evidence::Capture;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::jobs::{Job, Outcome};
use crate::shared::Shared;
use crate::shipping::{Flags, export_now};

const COUNTING: &str = "count";
const GROUPING: &str = "episodes";
/// How many episodes of a group the page is sent, and how many entries of a list that grows with the episodes.
const MOST_MEMBERS: usize = 12;
const MOST_LISTED: usize = 200;
/// A count is not repeated unasked until this many times its own duration has passed.
const COUNT_LASTS: u32 = 10;

/// The episodes of one task.
#[derive(Clone, Deserialize)]
pub(crate) struct OfTask {
    /// The task as `BUNDLE/TASK`, or alone if its episodes name no bundle.
    task: String,
    /// The task's capture, or else its bundle, if the folder has one.
    #[serde(default)]
    place: String,
}

pub(crate) struct Episodes {
    shared: Arc<Shared>,
    /// The last stats, and until when they will do.
    counted: Mutex<Option<(Value, Instant)>>,
    /// The last groups of each task.
    grouped: Mutex<HashMap<String, Groups>>,
}

impl Episodes {
    pub(crate) fn new(shared: Arc<Shared>) -> Self {
        Self { shared, counted: Mutex::default(), grouped: Mutex::default() }
    }

    fn selection(&self, task: Option<&str>) -> Selection {
        Selection { dirs: self.shared.folder.find().episodes, task: task.map(str::to_owned), policy: None }
    }

    fn name_of(&self, episode: &str) -> String {
        self.shared.folder.name_of(Path::new(episode))
    }

    fn listed(&self, skipped: &[Skipped]) -> Value {
        let first =
            skipped.iter().take(MOST_LISTED).map(|it| json!({"episode": self.name_of(&it.episode), "why": it.why}));
        json!({"count": skipped.len(), "first": Vec::from_iter(first)})
    }

    fn count_now(&self, job: &Job) -> Result<(), Error> {
        let began = Instant::now();
        let selection = self.selection(None);
        let stats = if selection.dirs.is_empty() {
            rea_episodes::Stats::default()
        } else {
            rea_episodes::stats_within(&selection, &self.shared.effort(job))?
        };
        let mut shown = json!(stats);
        shown["skipped"] = self.listed(&stats.skipped);
        shown["folders"] = selection.dirs.iter().map(|dir| self.shared.folder.name_of(dir)).collect();
        *self.counted.lock() = Some((shown, Instant::now() + began.elapsed() * COUNT_LASTS));
        Ok(())
    }

    /// Starts counting, unless that is under way or, without `again`, has only just been done.
    pub(crate) fn count(self: &Arc<Self>, again: bool) -> Result<Value, Error> {
        let is_fresh = self.counted.lock().as_ref().is_some_and(|(_, until)| Instant::now() < *until);
        if (is_fresh && !again) || self.shared.jobs.is_running(COUNTING) {
            return Ok(Value::Null);
        }
        let own = self.clone();
        self.shared
            .jobs
            .start(COUNTING, "Counting the episodes", move |job| own.count_now(job).map(|()| Outcome::default()))
    }

    pub(crate) fn stats(&self) -> Value {
        self.counted.lock().as_ref().map(|(stats, _)| stats.clone()).unwrap_or_default()
    }

    fn group_now(&self, task: &str, job: &Job) -> Result<Groups, Error> {
        let groups = rea_episodes::groups(&self.selection(Some(task)), MOST_MEMBERS, &self.shared.effort(job))?;
        self.grouped.lock().insert(task.to_owned(), groups.clone());
        Ok(groups)
    }

    pub(crate) fn group(self: &Arc<Self>, of: OfTask) -> Result<Value, Error> {
        let own = self.clone();
        let title = format!("Grouping the episodes of {}", of.task);
        self.shared.jobs.start(GROUPING, &title, move |job| own.group_now(&of.task, job).map(|_| Outcome::default()))
    }

    pub(crate) fn groups(&self, of: &OfTask) -> Value {
        let grouped = self.grouped.lock();
        let Some(Groups { episodes, groups, skipped }) = grouped.get(&of.task) else { return Value::Null };
        let mut first = Vec::new();
        for group in groups.iter().take(MOST_LISTED) {
            let mut shown = json!(group);
            shown["words"] = group.sign.words().into();
            for (at, member) in group.members.iter().enumerate() {
                shown["members"][at]["episode"] = self.name_of(&member.episode).into();
            }
            first.push(shown);
        }
        json!({"episodes": episodes, "count": groups.len(), "groups": first, "skipped": self.listed(skipped)})
    }

    pub(crate) fn ask_opinions(self: &Arc<Self>, of: OfTask) -> Result<Value, Error> {
        let (own, reviewer) = (self.clone(), self.shared.reviewer()?);
        self.shared.jobs.start(GROUPING, "Asking for second opinions", move |job| {
            let (system, mut groups) = (own.shared.system_for(job), own.group_now(&of.task, job)?);
            let problems = gather_opinions(&system, &reviewer, &mut groups, None, own.shared.limits, job)?;
            let disputed = groups.groups.iter().filter(|group| group.disagrees).count();
            own.grouped.lock().insert(of.task, groups);
            Ok(Outcome { said: format!("Disputed groups: {disputed}."), is_bad: !problems.is_empty(), notes: problems })
        })
    }

    pub(crate) fn label(self: &Arc<Self>, of: OfTask, id: &str, label: Label) -> Result<Value, Error> {
        let known = self.grouped.lock().get(&of.task).and_then(|all| all.groups.iter().find(|it| it.id == id).cloned());
        let group =
            known.ok_or_else(|| Error::input(format!("there is no group {id}")).hint("group the episodes again"))?;
        let (own, capture) = (self.clone(), self.shared.folder.resolve(&of.place)?);
        self.shared.jobs.start(GROUPING, "Labelling the group", move |job| {
            let labelled = label.give(&group, &Capture::open(&capture)?, &own.shared.limits)?;
            own.group_now(&of.task, job)?;
            let is_open = labelled.status == DraftStatus::Open;
            let said = if is_open {
                "The group is now an example, and the task is open. Mend its goals, and then regrade."
            } else {
                "The group is now an example, and the task judges it rightly."
            };
            Ok(Outcome::saying(said, [labelled.open, labelled.warnings].concat()))
        })
    }

    /// Exports the task as it is now, and grades its episodes again.
    pub(crate) fn regrade(self: &Arc<Self>, of: OfTask, flags: Flags) -> Result<Value, Error> {
        let (own, place) = (self.clone(), self.shared.folder.resolve(&of.place)?);
        let lane = of.place.clone();
        self.shared.jobs.start(&lane, &format!("Regrading the episodes of {}", of.task), move |job| {
            let (bundle, mut notes) = export_now(&own.shared, &place, &flags, job)?;
            let selection = own.selection(Some(&of.task));
            let done = rea_episodes::regrade(&selection, &Bundle::open(&bundle)?, &own.shared.effort(job))?;
            own.group_now(&of.task, job)?;
            own.count_now(job)?;
            let up = done.moved.iter().filter(|moved| moved.now > moved.was).count();
            let moved = done.moved.iter().take(MOST_MEMBERS);
            notes.extend(moved.map(|it| format!("{}: {:.2} → {:.2}", own.name_of(&it.episode), it.was, it.now)));
            notes.extend(
                done.skipped.first().map(|it| format!("Skipped: {}. The first: {}", done.skipped.len(), it.why)),
            );
            let said = format!("Regraded: {}. Went up: {up}. Went down: {}.", done.regraded, done.moved.len() - up);
            Ok(Outcome { said, notes, is_bad: done.regraded == 0 })
        })
    }

    /// One episode, with its steps.
    pub(crate) fn episode(&self, name: &str) -> Result<Value, Error> {
        let episode = Episode::open(&self.shared.folder.resolve(name)?)?;
        let mut shown = json!({"record": episode.record, "grade": episode.grade, "steps": []});
        match Trajectory::read(&episode.dir) {
            Ok(Trajectory { instruction, steps, last_screen }) => {
                let picture = |file: Option<&Path>| file.map(|file| self.shared.folder.name_of(file));
                let described = steps.iter().map(|step| {
                    let picture = picture(step.screen.as_deref());
                    json!({"picture": picture, "thought": step.thought, "actions": step.actions, "error": step.error})
                });
                shown["steps"] = described.collect();
                shown["instruction"] = instruction.into();
                shown["last_picture"] = json!(picture(last_screen.as_deref()));
            }
            Err(error) => shown["no_steps"] = error.to_string().into(),
        }
        Ok(shown)
    }

    /// What a reviewer is shown of an episode: its changes, and the data that they bear on.
    pub(crate) fn evidence(&self, name: &str) -> Result<Value, Error> {
        let episode = Episode::open(&self.shared.folder.resolve(name)?)?;
        Ok(Request::about(&episode, self.shared.limits)?.evidence.into())
    }
}
