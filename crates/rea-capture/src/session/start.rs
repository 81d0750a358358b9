//! Beginning a recording, or going on with an earlier one.

use std::path::Path;
use std::sync::Arc;

use rea_computer::{Computer, Packages, Spec, System, distribution};
use rea_core::{Error, Limits, Progress, check_name};
use rea_evidence::{Capture, CaptureWriter, Manifest, Role, Software, State};

use super::Session;
use crate::plan::Plan;
use crate::seed::load_dconf;
use crate::software::{check_installed, packages_by_program, prepare_desk_with, system_of};

/// The folders that a desktop gives a new user, by their keys in `user-dirs.dirs`.
const USUAL_FOLDERS: [(&str, &str); 8] = [
    ("DESKTOP", "Desktop"),
    ("DOCUMENTS", "Documents"),
    ("DOWNLOAD", "Downloads"),
    ("MUSIC", "Music"),
    ("PICTURES", "Pictures"),
    ("PUBLICSHARE", "Public"),
    ("TEMPLATES", "Templates"),
    ("VIDEOS", "Videos"),
];

/// The folders for apps' settings and data. Some apps save nothing if they have to make these themselves.
const APP_FOLDERS: [&str; 3] = [".config", ".local", ".local/share"];

/// Returns a new user's empty folders, and the settings file that lists them.
fn usual_folders() -> [State; 2] {
    let listed = String::from_iter(USUAL_FOLDERS.map(|(key, name)| format!("XDG_{key}_DIR=\"$HOME/{name}\"\n")));
    [State::of_folders(USUAL_FOLDERS.map(|(_, name)| name)), State::of_files([(".config/user-dirs.dirs", listed)])]
}

impl Session {
    /// Starts a computer with the starting files, claims the folder `out`, and starts the app for its setup.
    pub fn begin(system: &System, plan: &Plan, out: &Path, limits: Limits) -> Result<Self, Error> {
        check_name("a capture", &plan.name)?;
        CaptureWriter::check_free(out)?;
        let mut given = plan.starting_files(&limits)?;
        let (system, extra_packages) = &plan.install(system, &())?;
        if system.base.is_some() {
            given.splice(..0, usual_folders());
        }
        given.insert(0, State::of_folders(APP_FOLDERS));
        let mut desk = plan.desk();
        check_installed(system, &desk, &Vec::from_iter(&given))?;
        let packages = Packages::read(system);
        let by_program = packages_by_program(system, &packages, desk.commands().chain(&plan.task_commands));
        let package = desk.focused().first().and_then(|program| by_program.get(program));
        let others = prepare_desk_with(&by_program, &packages, &mut desk);
        let spec = Spec {
            packages: by_program.values().chain(extra_packages).cloned().collect(),
            world: plan.world.clone(),
            ..Spec::default()
        };
        let computer = Arc::new(Computer::start(system, &spec)?);
        for files in &given {
            computer.add(files)?;
        }
        load_dconf(&computer, &plan.dconf)?;

        let mut manifest =
            Manifest::new(plan.name.clone(), Vec::new(), distribution(system), computer.identity().clone());
        manifest.set_desk(desk);
        manifest.package = package.and_then(|name| packages.describe(name));
        manifest.extra_packages = extra_packages.clone();
        manifest.readers = plan.readers.clone();
        manifest.world = plan.world.clone();
        manifest.software =
            Software { base: system.base.as_ref().map(|held| held.base.clone()), ..plan.software.clone() };
        let start = State::of_folder(&computer.home(), &limits)?;
        let writer = CaptureWriter::create(out, manifest)?;
        let mut session = Self::new(computer, writer, packages, limits, start);
        session.note_packages(others);
        if let Err(error) = session.start_setup(&[]) {
            session.writer.discard()?;
            return Err(error);
        }
        Ok(session)
    }

    /// Starts a computer like the one that made the capture in `dir`, to add takes from the same seed. `progress` is
    /// told of any base that has to be built.
    pub fn resume_with(system: &System, dir: &Path, limits: Limits, progress: &dyn Progress) -> Result<Self, Error> {
        Self::resume_for(system, CaptureWriter::reopen(dir)?, &[], limits, progress)
    }

    /// Does the work of [`Self::resume_with`] for a capture that has been reopened. Tasks will run `task_commands`.
    pub(crate) fn resume_for(
        system: &System,
        (writer, capture): (CaptureWriter, Capture),
        task_commands: &[Vec<String>],
        limits: Limits,
        progress: &dyn Progress,
    ) -> Result<Self, Error> {
        let system = &system_of(system, capture.manifest(), progress)?;
        let manifest = capture.manifest();
        let packages = Packages::read(system);
        let no_seed = |_| Error::input("the capture has no seed").hint("it was interrupted; capture again");
        let seed = capture.state("seed").map_err(no_seed)?;
        check_installed(system, &manifest.desk(), &[&seed])?;
        let of_tasks = packages_by_program(system, &packages, task_commands.iter()).into_values();
        let spec = Spec {
            packages: manifest.packages().map(str::to_owned).chain(of_tasks).collect(),
            host: Some(manifest.computer.host.clone()).filter(|host| check_name("a host", host).is_ok()),
            world: manifest.world.clone(),
            ..Spec::default()
        };
        let other_version = manifest
            .package
            .as_ref()
            .and_then(|recorded| packages.describe(&recorded.name).filter(|now| now.version != recorded.version));
        let mut session = Self::new(Arc::new(Computer::start(system, &spec)?), writer, packages, limits, seed);
        for seed in manifest.checkpoints.iter().filter(|checkpoint| checkpoint.role == Role::Seed) {
            session.seeds.insert(seed.name.clone(), capture.state(&seed.name)?);
        }
        // The packages' origins are noted only when a recording finishes.
        if !manifest.complete {
            session.note_software();
        }
        if let Some(now) = other_version {
            session.note(format!("Some takes were added with another version of the app, {}.", now.version));
        }
        if !system.sandbox && manifest.computer.sandboxed {
            session.note("Some takes were added with no sandbox, so the app could see the whole machine.".into());
        }
        Ok(session)
    }
}
