//! The prompts and the task files of a scenario's chains.

use rea_check::GoalFile;
use rea_core::Error;
use rea_evidence::{Capture, TaskRecord, joined_prompts};

use crate::{Scenario, ScenarioChain, ScenarioTask};

impl Scenario {
    fn links_of(&self, chain: &ScenarioChain) -> Vec<&ScenarioTask> {
        chain.of.iter().filter_map(|name| self.tasks.iter().find(|task| task.name == *name)).collect()
    }

    /// Returns a chain as a task to record, with its own prompt or else those of its links.
    pub(crate) fn record_of(&self, chain: &ScenarioChain) -> Result<TaskRecord, Error> {
        let links = self.links_of(chain);
        let prompt = match chain.own_prompt(links.last().and_then(|link| link.family.as_ref()))? {
            Some(own) => own,
            None => joined_prompts(links.iter().map(|link| link.prompt.as_str())),
        };
        Ok(TaskRecord { name: chain.name.clone(), prompt })
    }

    /// Writes the task file of each recorded chain, unless someone has edited the file that is there.
    pub(crate) fn keep_chains(&self, capture: &Capture) -> Result<(), Error> {
        for chain in self.chains.iter().filter(|chain| capture.manifest().chains.contains_key(&chain.name)) {
            let file = capture.tasks_dir().join(format!("{}.yaml", chain.name));
            if !file.exists() || GoalFile::is_as_rea_wrote_it(&file) {
                // An author who wrote all the links' goals has answered for the chain's own prompt too.
                chain.save(&file, self.links_of(chain).iter().all(|link| !link.goals.is_empty()))?;
            }
        }
        Ok(())
    }
}
