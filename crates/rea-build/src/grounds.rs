//! Finding the takes that a task's goals are bound to.

use std::path::{Path, PathBuf};

use rea_check::{GoalFile, Task};
use rea_core::{Error, ErrorKind, IoContext, Limits, folder_of};
use rea_draft::{Evidence, NamedState};
use rea_episodes::Kept;
use rea_evidence::Capture;
use rea_family::{Family, Folder, Template};

use crate::evidence::{evidence_of, evidence_of_folder};

/// States that a command line gives for a task.
#[derive(Debug, Default)]
pub struct GivenStates {
    /// With a right state, this stands in place of the task's own takes.
    pub seed: Option<NamedState>,
    /// States that should pass.
    pub right: Vec<NamedState>,
    /// States that should fail.
    pub wrong: Vec<NamedState>,
    /// Kept episodes, each with whether it should pass. Goals judge one as the instance that it is of, with its reply.
    pub episodes: Vec<(PathBuf, bool)>,
}

/// What a task's goals are bound to.
#[derive(Debug, Clone)]
pub(crate) struct Grounds {
    pub(crate) evidence: Evidence,
    /// The task's template, whose recorded values fill the blanks in its goals.
    pub(crate) family: Option<Family>,
    /// The capture that has the template's instances.
    capture: Option<Capture>,
    /// The [given](GivenStates::episodes) episodes.
    pub(crate) episodes: Vec<(PathBuf, bool)>,
}

/// The capture whose `tasks/` has `file`, if it is in one.
pub(crate) fn capture_around(file: &Path) -> Result<Option<Capture>, Error> {
    let absolute = std::path::absolute(file).doing("find", file)?;
    let folder = absolute.parent().and_then(Path::parent).filter(|folder| Capture::is_at(folder));
    folder.map(Capture::open).transpose()
}

impl Grounds {
    /// Takes that are in no capture.
    pub(crate) fn of(evidence: Evidence) -> Self {
        Self { evidence, family: None, capture: None, episodes: Vec::new() }
    }

    /// The takes of the task `name` in a capture.
    pub(crate) fn of_capture(capture: &Capture, name: &str, limits: &Limits) -> Result<Self, Error> {
        let recorded = Vec::from_iter(capture.manifest().tasks.iter().map(|task| task.name.as_str()));
        // A task file may have been given another name, which is no doubt in a capture of one task.
        let name = match recorded[..] {
            [only] => only,
            _ if recorded.contains(&name) => name,
            _ => {
                return Err(Error::input(format!("the capture has no take of a task called `{name}`"))
                    .hint(format!("give the task one of these as its `name`: {}", recorded.join(", "))));
            }
        };
        let (evidence, family) = (evidence_of(capture, name, limits, true)?, Folder::of(capture, name).family()?);
        Ok(Self { family, capture: Some(capture.clone()), ..Self::of(evidence) })
    }

    /// The takes of the task in `file`: those that are `given`, those in its `states`, or those of its capture.
    pub(crate) fn of_file(file: &Path, goals: &GoalFile, given: GivenStates, limits: &Limits) -> Result<Self, Error> {
        let GivenStates { seed, mut right, wrong, episodes } = given;
        let own = if let Some(states) = &goals.states {
            evidence_of_folder(&folder_of(file).join(states), limits).map(Self::of)
        } else if let Some(capture) = capture_around(file)? {
            Self::of_capture(&capture, &goals.name, limits)
        } else {
            Err(Error::input(
                "its goals are graded against its seed and its demonstration, and it does not say where those are",
            )
            .hint(
                "add `states: FOLDER`, for a folder that holds `seed` and `done`; or keep it in its capture's tasks/",
            ))
        };
        let mut grounds = match (own, seed) {
            (Ok(own), _) => own,
            (Err(_), Some(seed)) if !right.is_empty() => Self::of(Evidence::new(seed, right.remove(0))),
            (Err(error), _) => return Err(error.in_file(file)),
        };
        grounds.evidence.right.extend(right);
        grounds.evidence.wrong.extend(wrong);
        grounds.episodes = episodes;
        Ok(grounds)
    }

    /// The task's takes, read with its own readers as well as its capture's.
    pub(crate) fn evidence_for(&self, goals: &GoalFile) -> Evidence {
        let mut evidence = self.evidence.clone();
        for GoalFile { readers, .. } in goals.links.iter().chain([goals]) {
            evidence.readers.retain(|reader| readers.iter().all(|own| own.suffix != reader.suffix));
            evidence.readers.splice(..0, readers.clone());
        }
        evidence
    }

    /// The takes of each link of the chain `goals`. Refuses links that it was not recorded with.
    pub(crate) fn of_links(&self, goals: &GoalFile) -> Result<Vec<Self>, Error> {
        let capture = self.capture_of_chain(goals)?;
        goals.of.iter().map(|link| Self::of_capture(capture, link, self.evidence.seed.state.limits())).collect()
    }

    fn capture_of_chain(&self, goals: &GoalFile) -> Result<&Capture, Error> {
        let is_recorded = |capture: &&Capture| {
            capture.manifest().chains.get(&goals.name).is_some_and(|recorded| recorded.of == goals.of)
        };
        self.capture.as_ref().filter(is_recorded).ok_or_else(|| {
            Error::input(format!("no chain {} was recorded with the links {}", goals.name, goals.of.join(", ")))
                .cli_hint("list it under the scenario's `chains`, and record it with --add")
                .mcp_hint("call chain")
        })
    }

    /// Proposes goals. Those of a template have blanks in place of its recorded values.
    pub(crate) fn propose(&self, name: &str, prompt: &str) -> Result<GoalFile, Error> {
        let goals = rea_draft::propose(name, prompt, &self.evidence)?;
        Ok(match &self.family {
            Some(family) => family.with_blanks(&goals),
            None => goals,
        })
    }

    /// Binds `goals`, with the recorded values in their blanks.
    pub(crate) fn bind(&self, goals: &GoalFile) -> Result<Task, Error> {
        if goals.is_chain() {
            self.capture_of_chain(goals)?;
        }
        let takes = self.evidence_for(goals).basis()?;
        match &self.family {
            Some(family) => family.fill_goals(goals, &family.recorded)?.bind(takes),
            None => goals.bind(takes),
        }
    }

    /// Returns the task that judges an episode: `task`, which is `goals` as recorded, or else its instance's.
    pub(crate) fn task_for(&self, goals: &GoalFile, task: &Task, kept: &Kept) -> Result<Task, Error> {
        let (Some(family), Some(capture)) = (&self.family, &self.capture) else { return Ok(task.clone()) };
        if kept.values().is_empty() {
            return Ok(task.clone());
        }
        let template = Template::with_goals(capture, family.clone(), task, Some(goals.clone()))?;
        let mut rows = template.folder.rows()?.into_values();
        let Some(row) = rows.find(|row| row.values == *kept.values() && row.end.is_some()) else {
            let problem = format!("{} no longer has the instance with {}", task.name, serde_json::json!(kept.values()));
            return Err(
                Error::new(ErrorKind::NotFound, problem).hint("vary it with the seed and the params that it had")
            );
        };
        template.task_of(&row, *self.evidence.seed.state.limits())
    }
}
