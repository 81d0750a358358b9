//! What goes into the computer: the host, and the bundle's env as agentenv would pack it.

use rea_bundle::Bundle;
use rea_core::{Error, ErrorKind};
use rea_evidence::State;

macro_rules! host {
    ($($file:literal),*) => {
        [$(($file, include_str!(concat!("../../../templates/host/", $file)))),*]
    };
}

/// Returns the Python files of rea's host, its stand-in for agentenv's app SDK.
pub(crate) fn host() -> State {
    State::of_files(host!(
        "rea_host.py",
        "hosted_app.py",
        "host_routes.py",
        "pydantic.py",
        "agentenv_protocol/__init__.py",
        "agentenv_protocol/client.py",
        "agentenv_protocol/types.py",
        "agentenv_protocol/computer/__init__.py",
        "agentenv_protocol/computer/app_data.py"
    ))
}

fn refused(bundle: &Bundle, problem: &str) -> Error {
    Error::new(ErrorKind::Bundle, format!("{} {problem}, which agentenv refuses", bundle.env_dir().display()))
}

/// Returns the env's files for `start` as agentenv packs them, with no modes, links or empty folders, and no `env.toml`.
pub(crate) fn app(bundle: &Bundle, start: &str) -> Result<State, Error> {
    let mut folder = bundle.env_files(start)?;
    if folder.entries().contains_key(".agentenv") {
        return Err(refused(bundle, "holds .agentenv"));
    }
    folder.retain(|path, _| path != "env.toml");
    Ok(folder)
}

/// Returns the text of the env's `env.toml`.
pub(crate) fn env_toml(bundle: &Bundle) -> Result<String, Error> {
    let bytes = bundle.read(&format!("envs/{}/env.toml", bundle.facts().name));
    Ok(String::from_utf8_lossy(&bytes.map_err(|_| refused(bundle, "has no env.toml"))?).into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_computer_is_given_the_seed_and_no_check_or_step() {
        let bundle =
            Bundle::open(concat!(env!("CARGO_MANIFEST_DIR"), "/../../testdata/formats/1/bundle").as_ref()).unwrap();
        let (files, env_toml) = (app(&bundle, "").unwrap(), env_toml(&bundle).unwrap());
        let holds =
            |words: &str| files.files().any(|path| String::from_utf8_lossy(&files.read(path).unwrap()).contains(words));
        assert!(holds("bread") && !holds("buy milk") && env_toml.contains("NotesApp"));
    }
}
