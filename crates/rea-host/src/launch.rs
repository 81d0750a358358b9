//! Starting a bundle's server in a computer that is booting.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use rea_bundle::Bundle;
use rea_computer::{Booting, Program};
use rea_core::{Error, IoContext, name_to_os};
use rea_evidence::State;
use serde_json::json;

use crate::pack;
use crate::shelf::{Shelf, UsedSeed};
use crate::start::split_instance;

/// The Unix socket of the bundle's server, by its path in the computer's shared folder.
pub(crate) const SOCKET: &str = "app/.agentenv/server.sock";

/// What a boot does with the home and the app.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Boot {
    /// The home is set to the seed, and the app is launched.
    Launching,
    /// The home is set to the seed, and the app is not launched.
    Held,
    /// The home stays as the last boot left it, and the app is not launched.
    AsItStands,
}

/// Copies rea's host and the bundle's env into a computer, and starts the server. As in agentenv, the server writes the
/// seed of `start` while the desktop is still starting, but for the files that `shelf` has ready.
pub(crate) fn start_server(
    booting: &Booting,
    bundle: &Bundle,
    start: &str,
    how: Boot,
    shelf: &Shelf,
) -> Result<(), Error> {
    let facts = bundle.facts();
    let (task, _) = split_instance(start);
    let used = if how == Boot::AsItStands { None } else { shelf.take(bundle, start).and_then(UsedSeed::swept) };
    let app = if used.is_some() { bundle.instance_files(start)? } else { pack::app(bundle, start)? };
    booting.share("host", &pack::host())?;
    booting.share("app", &app)?;
    if let Some(used) = used {
        used.move_into(booting)?;
    }
    if how == Boot::AsItStands {
        // The file `seed-laid` makes the bundle treat this boot as a restart of its server, and leave the home alone.
        booting.share("app/.agentenv", &State::of_files([("seed-laid", task)]))?;
    }
    let (app_folder, app_folder_inside) = booting.shared("app");
    make_read_only(&app_folder, &app)?;

    let (_, shared) = booting.shared("");
    let mut server = host_program(&shared, bundle, &["serve", &pack::env_toml(bundle)?]);
    server.cwd = Some(app_folder_inside);
    server.env.push(("REA_HOST_IS_FIRST".into(), "1".into()));
    if how != Boot::Launching {
        server.env.push(("REA_HOST_HOLD".into(), "1".into()));
    }
    server.env.push(("AGENTENV_APP_SETTINGS".into(), json!({&facts.name: {"start": start}}).to_string()));
    booting.launch(server)?;
    let desk = facts.own_starts.get(task).unwrap_or(&facts.desk);
    booting.offer(desk.apps.iter().map(|app| Program::new(&app.command)).collect(), false)
}

/// Makes `folder` and the env's `files` in it read-only, since agentenv lets an app write only in its `.agentenv`.
fn make_read_only(folder: &Path, files: &State) -> Result<(), Error> {
    for path in files.entries().keys().map(String::as_str).chain([""]) {
        let file = folder.join(name_to_os(path));
        let mode = if file.is_dir() { 0o555 } else { 0o444 };
        fs::set_permissions(&file, fs::Permissions::from_mode(mode)).doing("protect", &file)?;
    }
    Ok(())
}

/// Returns the command that runs `rea_host.py` with `arguments`. `shared` is the shared folder as the computer sees it.
pub(crate) fn host_program(shared: &Path, bundle: &Bundle, arguments: &[&str]) -> Program {
    let inside = |name| shared.join(name).to_string_lossy().into_owned();
    let mut program = Program::new(["python3", "-B", "-s", &inside("host/rea_host.py")].iter().chain(arguments));
    program.env =
        vec![("REA_HOST_SOCKET".into(), inside(SOCKET)), ("ENVIRONMENT_NAME".into(), bundle.facts().name.clone())];
    program
}
