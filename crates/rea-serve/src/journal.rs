//! What an agent has done in the current episode, and keeping that when the episode is graded.

use std::path::Path;

use parking_lot::{MappedMutexGuard, Mutex, MutexGuard};
use rea_bundle::ReplyBy;
use rea_core::{Error, PrivateFolder};
use rea_episodes::{Keeper, Tags, new_id};
use rea_host::{AgentStep, Ending, Episode, Kept, Trajectory, private_folder, reply_as_action};
use serde_json::{Value, json};

/// The record of one episode.
struct Page {
    /// The episode's number on its computer.
    number: u64,
    id: String,
    tags: Tags,
    /// How many times it has been kept. A grade leaves an episode going, so it can be graded again.
    times_kept: usize,
    /// The steps, in a temporary folder. Only a grade says which task they were for.
    steps: Option<(Trajectory, PrivateFolder)>,
}

impl Page {
    fn new(number: u64, tags: Tags) -> Self {
        Self { number, id: tags.episode_id.clone().unwrap_or_else(new_id), tags, times_kept: 0, steps: None }
    }

    /// Returns the steps so far. The first call takes the screenshot that they start from.
    fn steps(&mut self, episode: &Episode) -> Result<&mut Trajectory, Error> {
        if self.steps.is_none() {
            let folder = private_folder(episode.hosted().computer().system(), "steps")?;
            self.steps = Some((Trajectory::new(folder.at("steps"), false, "", &screenshot(episode)), folder));
        }
        Ok(&mut self.steps.as_mut().expect("it has just been set").0)
    }
}

/// Returns the screen as a PNG file, or a black one if the desktop has died.
fn screenshot(episode: &Episode) -> Vec<u8> {
    let screen = episode.hosted().computer().screen();
    screen.picture().unwrap_or_else(|_| rea_computer::Picture::blank(screen.size())).png()
}

/// Names a server's episodes, and keeps them if it was given a folder.
pub(crate) struct Journal {
    keeper: Option<Keeper>,
    page: Mutex<Page>,
}

impl Journal {
    pub(crate) fn new(dir: Option<&Path>) -> Result<Self, Error> {
        Ok(Self { keeper: dir.map(Keeper::open).transpose()?, page: Mutex::new(Page::new(0, Tags::default())) })
    }

    pub(crate) fn is_keeping(&self) -> bool {
        self.keeper.is_some()
    }

    /// Refuses an `episode_id` under which the next episode could not be kept.
    pub(crate) fn check(&self, tags: &Tags) -> Result<(), Error> {
        match (&self.keeper, &tags.episode_id) {
            (Some(keeper), Some(id)) => keeper.check_free(id),
            _ => Ok(()),
        }
    }

    /// Returns the record of the episode `number`, or `None` if a later one has begun.
    fn page(&self, number: u64) -> Option<MappedMutexGuard<'_, Page>> {
        let mut page = self.page.lock();
        if page.number < number {
            *page = Page::new(number, Tags::default());
        }
        MutexGuard::try_map(page, |page| if page.number == number { Some(page) } else { None }).ok()
    }

    /// Gives the episode `number` what its reset said of it, and returns its id.
    pub(crate) fn tag(&self, number: u64, tags: Tags) -> Option<String> {
        let mut page = self.page(number)?;
        *page = Page { steps: page.steps.take(), ..Page::new(number, tags) };
        Some(page.id.clone())
    }

    pub(crate) fn id(&self, number: u64) -> Option<String> {
        Some(self.page(number)?.id.clone())
    }

    /// Takes the episode's first screenshot, unless it has one. Call this before any input.
    pub(crate) fn open(&self, episode: &Episode, number: u64) {
        if let Some(mut page) = self.page(number) {
            // An agent's call must not fail for this. If the trouble lasts, the grade reports it.
            let _ = page.steps(episode);
        }
    }

    /// Adds a step, with the screen as it is now.
    pub(crate) fn add(&self, episode: &Episode, number: u64, actions: &[Value], error: Option<&str>) {
        if let Some(mut page) = self.page(number)
            && let Ok(steps) = page.steps(episode)
        {
            steps.add(AgentStep { actions, error, png: &screenshot(episode), ..AgentStep::default() });
        }
    }

    /// Keeps the episode `number` so far as one of `task`. Returns the id that it is kept under.
    pub(crate) fn keep(&self, episode: &Episode, number: u64, task: &str, ending: Ending<'_>) -> Result<String, Error> {
        let mut page = self.page(number).ok_or_else(|| Error::input("the computer was reset meanwhile"))?;
        let Some(keeper) = &self.keeper else { return Ok(page.id.clone()) };
        let bundle = episode.hosted().bundle();
        let (template, index) = task.split_once('/').unwrap_or((task, ""));
        let row = bundle.instances(template)?.into_iter().find(|row| row.index.to_string() == index);
        // The steps are in the pool's words, and so is the instruction.
        let instruction = bundle.instruction(template, row.as_ref(), ReplyBy::Action)?;
        let Tags { policy, group, .. } = page.tags.clone();
        let about =
            json!({"task": template, "index": row.map_or(0, |row| row.index), "policy": policy, "group": group});
        page.steps(episode)?;

        page.times_kept += 1;
        let id = if page.times_kept == 1 { page.id.clone() } else { format!("{}.{}", page.id, page.times_kept) };
        let keeping = keeper.begin(bundle, task, Tags { episode_id: Some(id.clone()), policy, group })?;
        let mut trajectory = page.steps(episode)?.copy_to(keeping.dir(), &instruction);
        if let Ending::Graded { grade, .. } = ending {
            let actions = &[reply_as_action(&grade.reply)];
            trajectory.add(AgentStep { actions, png: &screenshot(episode), ..AgentStep::default() });
        }
        Kept { keeping, trajectory, about }.finish(episode.hosted(), ending)?;
        Ok(id)
    }
}
