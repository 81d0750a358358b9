//! Finding what has been edited in a scenario since it was recorded.

use rea_computer::System;
use rea_core::{Error, Limits, is_hidden};
use rea_evidence::{Capture, Desk, State, Step, sha256_hex};
use rea_family::Folder;
use serde_json::{Value, json};

use crate::engines::CHROMIUM_FLAGS;
use crate::scenario::{PlannedTake, Scenario, ScenarioTask};

/// A part of a scenario that is not as it was recorded.
pub(crate) struct Edit {
    /// The checkpoint to record again.
    pub(crate) checkpoint: String,
    /// The part, as in "the prompt of the task add-milk".
    pub(crate) what: String,
}

/// Returns the digest of what a scenario says for a checkpoint.
pub(crate) fn digest_of(written: &Value) -> String {
    sha256_hex(written.to_string().as_bytes())[..20].to_owned()
}

/// Returns the digest of a start: its files, and `rest` for all else that makes it.
fn digest_of_start(files: &[State], rest: Value) -> Result<String, Error> {
    let mut listed = Vec::new();
    for state in files {
        for path in state.files() {
            listed.push(json!([path, state.digest(path)?]));
        }
    }
    Ok(digest_of(&json!([listed, rest])))
}

impl Scenario {
    /// The digest for the checkpoint `before`, which is of what the scenario installs.
    pub(crate) fn software_digest(&self, system: &System) -> String {
        digest_of(&json!([self.plan().software, system.other_base, self.extra_packages, self.readers]))
    }

    /// The digest for the shared seed.
    pub(crate) fn seed_digest(&self, limits: &Limits) -> Result<String, Error> {
        digest_of_start(&self.plan().starting_files(limits)?, json!([self.dconf, self.setup]))
    }
}

impl ScenarioTask {
    /// The digest for the task's own seed.
    pub(crate) fn seed_digest(&self, limits: &Limits) -> Result<String, Error> {
        let making = self.family.as_ref().filter(|family| !family.make.is_empty());
        let making = making.map(|family| json!([family.make, family.recorded]));
        digest_of_start(&self.own_files(limits)?, json!([self.dconf, self.setup, self.own_apps(), making]))
    }
}

/// Whether `recorded` is `written`, with nothing added but the waits, pixels and names that a recording finds.
fn is_recording_of(recorded: &[Step], written: &[Step]) -> bool {
    let mut written = written.iter().peekable();
    for step in recorded {
        let is_written = written.next_if(|next| next.bare() == step.bare()).is_some();
        if !is_written && step.is_input() {
            return false;
        }
    }
    written.all(|step| !step.is_input())
}

/// Names the first visible file in `given` whose content is in none of the `recorded` states.
fn changed_file(given: &[State], recorded: &[State]) -> Option<String> {
    for files in given {
        // An app may rewrite its own settings before a seed is taken.
        for path in files.files().filter(|path| !is_hidden(path)) {
            if recorded.iter().all(|state| state.digest(path).ok() != files.digest(path).ok()) {
                return Some(format!("file {path}"));
            }
        }
    }
    None
}

/// Returns the desk's commands without the flags that rea adds for Chromium-based apps.
fn plain_commands(desk: &Desk) -> Vec<Vec<String>> {
    let mut commands: Vec<Vec<String>> = desk.commands().cloned().collect();
    for command in &mut commands {
        command.retain(|word| !CHROMIUM_FLAGS.contains(&word.as_str()));
    }
    commands
}

/// A scenario beside the capture that it is to go into.
pub(crate) struct Comparison<'a> {
    pub(crate) capture: &'a Capture,
    pub(crate) scenario: &'a Scenario,
    /// Whether the scenario must be the very one that was recorded. If not, it may be any that says the same, such as
    /// the capture's unpacked recording.
    pub(crate) is_exact: bool,
    pub(crate) limits: &'a Limits,
}

impl Comparison<'_> {
    /// Whether a scenario made `checkpoint`, and said something else for it than `digest` stands for.
    fn differs(&self, checkpoint: &str, digest: &str) -> bool {
        self.capture.manifest().scripted.get(checkpoint).is_some_and(|recorded| recorded != digest)
    }

    /// Names the first edited part of what all tasks start from.
    pub(crate) fn edited_start(&self, system: &System) -> Result<Option<String>, Error> {
        let Self { capture, scenario, is_exact, limits } = *self;
        let (manifest, plan) = (capture.manifest(), scenario.plan());
        let is_set_up = !(scenario.setup.is_empty() && scenario.dconf.is_empty());
        let recorded = [capture.state("before")?, capture.state("seed")?];
        let part = if manifest.name != scenario.name {
            "name".to_owned()
        } else if plain_commands(&manifest.desk()) != plain_commands(&plan.desk()) {
            "command".to_owned()
        } else if manifest.world != plan.world {
            "`today`, `timezone` or `screen`".to_owned()
        } else if let Some(file) = changed_file(&plan.starting_files(limits)?, &recorded) {
            file
        } else if (is_exact || is_set_up) && self.differs("seed", &scenario.seed_digest(limits)?) {
            "`files`, `dconf` or `setup`".to_owned()
        } else if is_exact && self.differs("before", &scenario.software_digest(system)) {
            "base, packages or readers".to_owned()
        } else {
            return Ok(None);
        };
        Ok(Some(format!("the scenario's {part}")))
    }

    /// Lists the edited parts of the tasks and chains. A task or a take that is new is no edit.
    pub(crate) fn edits(&self) -> Result<Vec<Edit>, Error> {
        let mut edits = Vec::new();
        for task in &self.scenario.tasks {
            for (checkpoint, part) in self.edited_parts(task)? {
                edits.push(Edit { checkpoint, what: format!("the {part} of the task {}", task.name) });
            }
        }
        for chain in &self.scenario.chains {
            if self.capture.manifest().chains.get(&chain.name).is_some_and(|recorded| recorded.of != chain.of) {
                edits.push(Edit {
                    checkpoint: chain.name.clone(),
                    what: format!("the `of` of the chain {}", chain.name),
                });
            }
        }
        Ok(edits)
    }

    /// Returns each edited part of a task, after the checkpoint that it belongs to.
    fn edited_parts(&self, task: &ScenarioTask) -> Result<Vec<(String, String)>, Error> {
        let manifest = self.capture.manifest();
        let Some(recorded) = manifest.tasks.iter().find(|recorded| recorded.name == task.name) else {
            return Ok(Vec::new());
        };
        // Another start makes every take anew, so the task's other edits need not be named.
        if let Some(part) = self.edited_own_start(task)? {
            return Ok(vec![(task.seed_name(), part)]);
        }
        let mut parts = Vec::new();
        if recorded.prompt != task.prompt {
            parts.push((task.name.clone(), "prompt".into()));
        }
        if manifest.expected.get(&task.name) != task.expected()?.as_ref() {
            parts.push((task.name.clone(), "answer".into()));
        }
        // A template is saved when its recording finishes.
        if manifest.complete && task.family.is_some() && !Folder::of(self.capture, &task.name).file().exists() {
            parts.push((task.name.clone(), "list of params".into()));
        }
        for PlannedTake { name, role, steps, .. } in task.takes() {
            let Some(take) = manifest.checkpoints.iter().find(|take| take.name == name) else { continue };
            let is_rewritten = self.is_exact && self.differs(&name, &digest_of(&json!(steps)));
            if is_rewritten || take.role != role || !is_recording_of(&take.activity.steps, steps) {
                let part = format!("take `{name}`");
                parts.push((name, part));
            }
        }
        Ok(parts)
    }

    fn edited_own_start(&self, task: &ScenarioTask) -> Result<Option<String>, Error> {
        let manifest = self.capture.manifest();
        if manifest.after.get(&task.name).map(|after| &after.task) != task.after.as_ref() {
            return Ok(Some("`after`".into()));
        }
        let had_own = manifest.own_starts.contains_key(&task.name);
        let is_set_up = !(task.setup.is_empty() && task.dconf.is_empty() && task.make.is_empty());
        if (self.is_exact || is_set_up) && self.differs(&task.seed_name(), &task.seed_digest(self.limits)?) {
            return Ok(Some("start".into()));
        }
        let has_lost_own = !task.has_own_seed() && manifest.scripted.contains_key(&task.seed_name());
        if has_lost_own || (task.has_own_seed() && !had_own) {
            return Ok(Some("start".into()));
        }
        if !task.setup.is_empty() {
            // The setup may have changed the files before the seed was taken, so they cannot be compared.
            return Ok(None);
        }
        let seed = [self.capture.state(&manifest.seed_of(&task.name))?];
        let mut files = task.own_files(self.limits)?;
        // A program may have made its file in place of one that it was given.
        for state in &mut files {
            state.retain(|path, _| !task.family.as_ref().is_some_and(|family| family.make.contains_key(path)));
        }
        Ok(changed_file(&files, &seed))
    }
}
