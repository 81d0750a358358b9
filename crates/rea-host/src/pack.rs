//! What goes into the computer: the host, and the bundle's env as agentenv would pack it.

use std::path::Path;

use rea_evidence::{Limits, State};

use crate::Error;

/// Names that agentenv's packer drops at any depth.
const DROPPED: [&str; 4] = [".DS_Store", "Thumbs.db", "desktop.ini", "__pycache__"];

macro_rules! host {
    ($($file:literal),*) => {
        [$(($file, include_str!(concat!("../../../templates/host/", $file)))),*]
    };
}

pub(crate) fn host() -> State {
    State::of_files(host!(
        "rea_host.py",
        "hosted_app.py",
        "agentenv_protocol/__init__.py",
        "agentenv_protocol/client.py",
        "agentenv_protocol/types.py",
        "agentenv_protocol/computer/__init__.py",
        "agentenv_protocol/computer/app_data.py"
    ))
}

/// Only paths and bytes survive: no mode, link or empty folder, and not `env.toml`.
pub(crate) fn app(env: &Path, limits: &Limits) -> Result<State, Error> {
    let folder = State::of_folder(env, limits)?;
    if folder.entries().contains_key(".agentenv") {
        return Err(Error::Bundle(format!("{} holds .agentenv, which agentenv refuses", env.display())));
    }
    let kept =
        folder.files().filter(|path| *path != "env.toml" && path.split('/').all(|part| !DROPPED.contains(&part)));
    let files = kept.map(|path| Ok((path, folder.read(path)?))).collect::<Result<Vec<_>, Error>>()?;
    Ok(State::of_files(files.into_iter().chain([(".agentenv/.keep", Vec::new())])))
}
