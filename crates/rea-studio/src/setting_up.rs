//! What the page says of a new capture: its apps, its base and its starting files.

use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rea_capture::{Plan, read_software};
use rea_core::{Error, typed_path};
use rea_evidence::{Launch, State, World};
use serde::Deserialize;

#[derive(Deserialize)]
pub(crate) struct Upload {
    /// The file's path in the home.
    path: String,
    base64: String,
}

/// The apps to start, and the files to add to the home.
#[derive(Deserialize)]
pub(crate) struct Start {
    /// A command on each line. The last one's app gets the focus.
    commands: String,
    files: Vec<Upload>,
}

impl Start {
    /// Each command, split into words as a shell would split it.
    pub(crate) fn commands(&self) -> Result<Vec<Vec<String>>, Error> {
        let unclosed = |line: &str| Error::input(format!("the command `{line}` has a quote that is not closed"));
        let split = self.commands.lines().map(|line| shlex::split(line).ok_or_else(|| unclosed(line)));
        split.filter(|words| !words.as_ref().is_ok_and(Vec::is_empty)).collect()
    }

    pub(crate) fn files(&self) -> Result<Vec<State>, Error> {
        let mut states: Vec<State> = Vec::new();
        for Upload { path, base64 } in &self.files {
            let path = typed_path(path.trim())?;
            if states.iter().any(|state| state.entries().contains_key(&path)) {
                return Err(Error::input(format!("two starting files are at {path}")).hint("give one another path"));
            }
            let bytes = BASE64_STANDARD.decode(base64).map_err(|cause| Error::input(&path).because(cause))?;
            states.push(State::of_files([(path, bytes)]));
        }
        Ok(states)
    }
}

#[derive(Deserialize)]
pub(crate) struct NewCapture {
    pub(crate) name: String,
    /// A release such as `debian:13`, or nothing for this machine's own apps.
    base: String,
    packages: String,
    world: World,
    #[serde(flatten)]
    start: Start,
}

/// Splits a list that a person typed with spaces or commas.
pub(crate) fn words_of(list: &str) -> Vec<String> {
    list.replace(',', " ").split_whitespace().map(str::to_owned).collect()
}

impl NewCapture {
    pub(crate) fn plan(&self, folder: &Path) -> Result<Plan, Error> {
        let mut commands = self.start.commands()?;
        let command = commands.pop().ok_or_else(|| Error::input("a capture needs the command that starts its app"))?;
        let mut plan = Plan::new(&self.name, command);
        plan.apps = commands.into_iter().map(Launch::at_boot).collect();
        // Nearly every task keeps its files in Documents, and a bundle's base may not have that folder.
        plan.contents = [vec![State::of_folders(["Documents"])], self.start.files()?].concat();
        plan.extra_packages = words_of(&self.packages);
        plan.world = self.world.clone();
        plan.desk().validate()?;
        plan.software = read_software(Some(self.base.as_str()).filter(|base| !base.is_empty()), &[], &[], folder)?;
        Ok(plan)
    }
}
