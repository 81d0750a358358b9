//! The task file of a chain. It names its links, and has their goals as they are whenever it is read.

use std::path::Path;

use rea_core::{Error, check_name};
use rea_evidence::joined_prompts;
use serde_json::{Value, json};

/// Refuses a key that a chain's file cannot have. `has` says for each whether it does.
pub(super) fn refuse_own<'a>(has: impl IntoIterator<Item = (&'a str, bool)>) -> Result<(), Error> {
    let Some((key, _)) = has.into_iter().find(|(_, is_there)| *is_there) else { return Ok(()) };
    Err(Error::input(format!("a chain has no `{key}` of its own"))
        .hint("its goals are those of its links; review the link, and the chain follows"))
}

/// Returns the bytes of the file of a chain's link, which is beside the chain's `file`, with its path.
pub(super) fn read_link(file: &Path, name: &str) -> Result<(std::path::PathBuf, Vec<u8>), Error> {
    check_name("a link", name)?;
    let path = file.with_file_name(format!("{name}.yaml"));
    let bytes = std::fs::read(&path).map_err(|cause| {
        Error::input(format!("its link {name} has no goals in {}", path.display()))
            .because(cause)
            .hint("draft the links before their chain")
    })?;
    Ok((path, bytes))
}

/// Takes out of a chain's `fields` what it has from its links, whose prompts are given.
pub(super) fn without_links<'a>(mut fields: Value, prompts: impl IntoIterator<Item = &'a str>) -> Value {
    let has_no_prompt = [json!(""), json!(joined_prompts(prompts))].contains(&fields["prompt"]);
    if let Some(fields) = fields.as_object_mut() {
        fields.retain(|key, _| key != "goals" && !(key == "prompt" && has_no_prompt));
    }
    fields
}
