//! Installing what the tests with a real model need: llama.cpp, and the libraries that fetch and convert the model.

use std::path::Path;
use std::process::Command;

use crate::shell::{Result, run};

/// The build of llama.cpp that needs no GPU.
const LLAMA: &str = "llama.cpp=9222=cpu*";

/// Installs llama.cpp into `folder`, unless it is there, and the Python libraries into `venv`.
pub(crate) fn install(folder: &Path, venv: &Path) -> Result {
    if !folder.join("bin/llama-server").exists() {
        if Command::new("micromamba").arg("--version").output().is_err() {
            return Err("these tests get llama.cpp with micromamba; put it on PATH".into());
        }
        eprintln!("xtask: micromamba will now install llama.cpp into {}", folder.display());
        let create = ["create", "--quiet", "--yes", "--channel", "conda-forge", LLAMA, "--prefix"];
        run(Command::new("micromamba").args(create).arg(folder))?;
    }
    eprintln!("xtask: pip will now install tests/model/requirements.txt into {}", venv.display());
    let requirements = ["-r", "tests/requirements.txt", "-r", "tests/model/requirements.txt"];
    run(Command::new(venv.join("bin/pip")).args(["install", "--quiet", "--no-compile"]).args(requirements))
}
