//! Recording a chain: its links' demonstrations, played one after another in one take.
//!
//! Each link's steps were recorded in apps that had just started. So between two links the take closes every window,
//! and starts the next link's apps from the menu. That is all input, which an agent's tools can give too.

use rea_computer::{Hour, choose_in_menu};
use rea_core::{Error, is_hidden, is_within};
use rea_evidence::{Action, Activity, Capture, Chain, Desk, Launch, Role, State, TaskRecord, When, WindowMatch};

use super::state::{Session, not_recording};
use crate::chain::{Link, check_links};
use crate::error::{during, in_app};
use crate::lifecycle::{wait_for_exit, wait_until};
use crate::run::ready_windows;

/// Returns the seed of a chain: that of its first link, with the files that the later links bring along.
fn seed_of_chain(capture: &Capture, of: &[String]) -> Result<State, Error> {
    let manifest = capture.manifest();
    let mut seed = capture.state(&manifest.seed_of(&of[0]))?;
    for link in &of[1..] {
        let after = &manifest.after[link];
        for path in after.brings.iter().filter(|path| !is_hidden(path)) {
            let lacks_folder = path.rsplit_once('/').is_some_and(|(folder, _)| !seed.entries().contains_key(folder));
            if lacks_folder || seed.entries().contains_key(path) {
                let problem = format!("`{link}` starts with {path}, which cannot be there before the links before it");
                return Err(Error::input(problem).hint("give it a path that the earlier links leave alone"));
            }
        }
        let mut brought = capture.state(&manifest.seed_of(link))?;
        brought.retain(|path, _| {
            let is_brought = after.brings.iter().any(|top| is_within(path, top) || is_within(top, path));
            is_brought && !seed.entries().contains_key(path)
        });
        seed = seed.with(&brought);
    }
    Ok(seed)
}

impl Session {
    /// Records the chain `task` of the links in `of`, with no input from anyone. A failure leaves nothing of it.
    pub fn record_chain(&mut self, task: &TaskRecord, of: &[String]) -> Result<(), Error> {
        self.check_new(&task.name)?;
        let manifest = self.manifest().clone();
        let mut tasks = Vec::new();
        for TaskRecord { name, .. } in manifest.tasks.iter().filter(|it| !manifest.chains.contains_key(&it.name)) {
            let (after, expected) = (manifest.after.get(name).cloned(), manifest.expected.get(name).cloned());
            tasks.push(Link { name, after, expected });
        }
        let expected = check_links(of, &tasks)?;
        let seed = seed_of_chain(&self.writer.sealed()?, of)?;
        self.expect(&task.name, expected);
        let recorded = self.begin_chain(&task.name, of, seed).and_then(|()| self.play_chain(task, of));
        if recorded.is_err() {
            self.roll_back(manifest);
            self.seeds.remove(&format!("{}.seed", task.name));
            self.turn_to("")?;
        }
        recorded
    }

    fn desk_of(&self, task: &str) -> Desk {
        self.manifest().own_starts.get(task).cloned().unwrap_or_else(|| self.manifest().desk())
    }

    /// Starts the first link's apps on `seed`, with those of the other links in the menu, and keeps that start.
    fn begin_chain(&mut self, name: &str, of: &[String], seed: State) -> Result<(), Error> {
        let mut desk = self.desk_of(&of[0]);
        for app in of[1..].iter().flat_map(|link| self.desk_of(link).apps) {
            if desk.apps.iter().all(|known| known.command != app.command) {
                desk.apps.push(Launch { start: When::Demand, ..app });
            }
        }
        self.writer.manifest.own_starts.insert(name.to_owned(), desk);
        self.writer.manifest.after.remove(name);
        let checkpoint = self.manifest().seed_of(name);
        self.seeds.insert(checkpoint.clone(), seed.clone());
        self.turn_to(name)?;
        self.launch(&seed, Hour::Attempt)?;
        let screenshot = self.computer.screen().picture()?.png();
        self.writer.checkpoint((&checkpoint, Role::Seed, Some(name)), &seed, Some(&screenshot), Activity::default())
    }

    fn play_chain(&mut self, task: &TaskRecord, of: &[String]) -> Result<(), Error> {
        self.record()?;
        let (mut stops, mut starts) = (Vec::new(), Vec::new());
        for (at, link) in of.iter().enumerate() {
            if at > 0 {
                self.close_apps().map_err(|error| during(error, &format!("the end of the link {}", of[at - 1])))?;
                stops.push(self.steps_at_rest()?);
                self.open_apps(link).map_err(|error| during(error, &format!("the start of the link {link}")))?;
                starts.push(self.steps_at_rest()?);
            }
            let steps = self.steps_of(link).unwrap_or_default();
            self.play(&steps).map_err(|error| during(error, &format!("the link {link}")))?;
        }
        let take = self.end_take(Role::Right)?;
        self.writer.manifest.chains.insert(task.name.clone(), Chain { of: of.to_vec(), stops, starts });
        self.keep(&take, Role::Right, task, None)?;
        Ok(())
    }

    /// Waits for the apps to come to rest, and counts the take's steps so far.
    fn steps_at_rest(&self) -> Result<usize, Error> {
        let (steps, _) = self.player().as_mut().ok_or_else(not_recording)?.rest()?;
        Ok(steps.len())
    }

    /// Closes every window, as steps of the take.
    fn close_apps(&mut self) -> Result<(), Error> {
        let computer = self.computer.clone();
        let (screen, limit) = (computer.screen(), self.limits.wait());
        loop {
            wait_until(&computer, limit, || Ok(screen.focused()?.is_some() || screen.windows()?.is_empty()))?;
            let Some(window) = screen.focused()? else { break };
            self.play(&[Action::Key("Alt+F4".into()).into()])?;
            if !wait_until(&computer, limit, || Ok(screen.windows()?.iter().all(|shown| shown.id != window.id)))? {
                let problem = format!("the window {:?} did not close", window.window.title);
                let hint = "end that link with its work saved, or with steps that quit the app and answer its question";
                return Err(in_app(&computer, problem, hint));
            }
        }
        wait_for_exit(&computer, limit)?;
        Ok(())
    }

    /// Starts from the menu the apps that `link` begins with, as steps of the take.
    fn open_apps(&mut self, link: &str) -> Result<(), Error> {
        let desk = self.desk_of(link);
        let offered = Vec::from_iter(self.desk.apps.iter().map(|app| app.command.clone()));
        for (command, window) in desk.booted().zip(ready_windows(&desk, &self.manifest().computer)) {
            let mut steps = choose_in_menu(self.computer.system(), &offered, command);
            let title = Some(window.title).filter(|title| !title.is_empty());
            steps.push(Action::WaitWindow(WindowMatch { class: Some(window.class), title }).into());
            self.play(&steps)?;
        }
        Ok(())
    }
}
