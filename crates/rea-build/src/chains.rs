//! The task file of a recorded chain.

use std::path::Path;

use rea_capture::ScenarioChain;
use rea_core::Error;
use rea_evidence::{Manifest, TaskRecord, joined_prompts};

/// Returns the prompt of a chain of the tasks `of` that has none of its own.
pub fn prompt_of_links(manifest: &Manifest, of: &[String]) -> String {
    let links = of.iter().filter_map(|name| manifest.tasks.iter().find(|task| task.name == *name));
    joined_prompts(links.map(|link| link.prompt.as_str()))
}

/// Writes the task file of the chain `task` anew, as it was recorded. Does nothing for any other task.
pub fn write_chain(manifest: &Manifest, task: &TaskRecord, file: &Path) -> Result<(), Error> {
    let Some(chain) = manifest.chains.get(&task.name) else { return Ok(()) };
    let prompt = Some(task.prompt.clone()).filter(|own| *own != prompt_of_links(manifest, &chain.of));
    ScenarioChain { name: task.name.clone(), of: chain.of.clone(), prompt, undone: Vec::new() }.save(file, false)
}
