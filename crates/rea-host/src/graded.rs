//! The state that a verifier graded, and the file in which it leaves that for rea.

use std::io::Read;
use std::path::PathBuf;

use rea_computer::{Computer, IMAGE_FOLDER, System, secret};
use rea_core::{Error, PrivateFolder, open_plainly};
use serde::Deserialize;

/// The files that a verifier was sent, as `templates/host/rea_host.py` writes them.
pub struct GradedState {
    /// The JSON text.
    pub bytes: Vec<u8>,
    /// Whether this is all of what the agent left, so that other goals could be tried on it.
    pub is_whole: bool,
}

/// Makes a temporary folder that no app can reach, and that no reset empties.
pub fn private_folder(system: &System, purpose: &str) -> Result<PrivateFolder, Error> {
    if system.container { PrivateFolder::new_in(IMAGE_FOLDER.as_ref(), purpose) } else { PrivateFolder::new(purpose) }
}

/// Where a verifier is to write the state. The file is removed when this is dropped.
pub(crate) struct StateFile {
    on_this_machine: PathBuf,
    pub(crate) for_verifier: PathBuf,
}

impl StateFile {
    pub(crate) fn of(computer: &Computer) -> Result<Self, Error> {
        let name = format!("graded-{}.json", secret()?);
        let (folder, inside) = computer.verifiers_outbox()?;
        Ok(Self { on_this_machine: folder.join(&name), for_verifier: inside.join(name) })
    }

    /// Returns `None` if the verifier could not write the whole file.
    pub(crate) fn read(&self) -> Option<GradedState> {
        #[derive(Deserialize)]
        struct Head {
            is_whole: bool,
        }
        let mut bytes = Vec::new();
        open_plainly(&self.on_this_machine).ok()?.read_to_end(&mut bytes).ok()?;
        let Head { is_whole } = serde_json::from_slice(&bytes).ok()?;
        Some(GradedState { bytes, is_whole })
    }
}

impl Drop for StateFile {
    fn drop(&mut self) {
        let _ = std::fs::remove_file(&self.on_this_machine);
    }
}
