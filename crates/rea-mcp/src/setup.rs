//! The tools that find an app, start and stop its computer, and set up the seed.

use std::path::{Path, PathBuf};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rea_capture::{OnQuestion, Plan, Session, WrittenSource, read_software};
use rea_core::{Error, ErrorKind, Progress, typed_path};
use rea_evidence::{Capture, CaptureWriter, Launch, Software, State, World};
use rea_tools::{Call, ToolReply};
use serde_json::json;

use crate::arguments;
use crate::reply::reply;
use crate::work::Work;

/// The next step that a client is told at each point of the setup.
const SET_UP: &str = "make the starting state with the computer_* tools or put_files, turn off any tip or welcome \
                      dialog, save, and call take_seed";

fn launches(apps: Vec<arguments::App>) -> Vec<Launch> {
    apps.into_iter().map(|app| Launch { command: app.command, start: app.start }).collect()
}

fn on_question(force: bool) -> impl FnMut(&str) -> OnQuestion {
    move |_| if force { OnQuestion::Terminate } else { OnQuestion::GiveUp }
}

impl Work {
    pub(crate) fn find_app(&self, request: arguments::FindApp) -> Result<ToolReply, Error> {
        let apps = rea_computer::find_apps(&self.system, &request.query);
        if apps.is_empty() {
            return Err(Error::new(ErrorKind::NotFound, format!("no installed app fits {:?}", request.query))
                .hint("leave `query` out to list all, or give start_computer a `base` and the app's package"));
        }
        Ok(reply(json!({"apps": apps}), "call start_computer with a name and a command"))
    }

    fn files(&self, files: Vec<arguments::File>) -> Result<Vec<State>, Error> {
        files.into_iter().map(|file| self.read_file(file)).collect()
    }

    /// Reads one starting file or folder, and returns a state that has it at its path in the home.
    fn read_file(&self, file: arguments::File) -> Result<State, Error> {
        let bad_entry = |error: Error| error.only_hint("mend that entry of `files`, and call again");
        let path = typed_path(&file.path).map_err(bad_entry)?;
        let bytes = match (file.text, file.base64, file.source) {
            (Some(text), None, None) => text.into_bytes(),
            (None, Some(encoded), None) => {
                BASE64_STANDARD.decode(encoded).map_err(|cause| bad_entry(Error::input(&path).because(cause)))?
            }
            (None, None, Some(source)) => return State::placed(&self.folders.source(&source)?, &path, &self.limits),
            _ => {
                let problem = format!("{path} needs exactly one of `text`, `base64` and `source`");
                return Err(bad_entry(Error::input(problem)));
            }
        };
        Ok(State::of_files([(path, bytes)]))
    }

    pub(crate) fn start_computer(
        &mut self,
        request: arguments::StartComputer,
        call: &Call,
    ) -> Result<ToolReply, Error> {
        let dir = self.folders.capture(&request.name)?;
        if self.session.is_some() {
            let running = format!("the computer of {} is still running", self.name()?);
            return Err(self.out_of_order(&running).only_hint(format!("{}; or call stop first", self.next())));
        }
        if Capture::is_at(&dir) {
            let (writer, capture) = CaptureWriter::reopen(&dir)?;
            if capture.manifest().main_window.is_some() {
                return self.open_capture(request, &capture);
            }
            // A capture with no seed is left over from a setup that was killed, and holds only starting files.
            writer.discard()?;
        }
        let name = request.name.clone();
        let mut plan = self.plan(request)?;
        plan.provide(&self.system, call)?;
        // Nearly every task keeps its files in Documents, and a bundle's base may not have that folder.
        plan.contents.insert(0, State::of_folders(["Documents"]));
        call.stage(&format!("starting {}", plan.programs()));
        self.session = Some(Session::begin(&self.system, &plan, &dir, self.limits)?);
        self.switch_to(name);
        let world = &plan.world;
        let today = world.today.map_or(chrono::Utc::now().date_naive().to_string(), |day| day.to_string());
        self.with_screen(json!({"today": today, "timezone": world.zone_name(), "screen": world.screen_size()}), SET_UP)
    }

    /// Converts the arguments of `start_computer` to the plan of a new capture.
    fn plan(&self, request: arguments::StartComputer) -> Result<Plan, Error> {
        let command = match request.command {
            Some(command) if command.first().is_some_and(|program| !program.is_empty()) => command,
            _ if !request.apps.is_empty() => Vec::new(),
            _ => {
                let problem = format!("there is no capture {}, so it needs a `command`", request.name);
                return Err(Error::input(problem).hint("find_app gives the command"));
            }
        };
        let mut plan = Plan::new(&request.name, command);
        plan.contents = self.files(request.files)?;
        plan.world = World { today: request.today, timezone: request.timezone, screen: request.screen };
        plan.dconf = request.dconf;
        plan.apps = launches(request.apps);
        plan.services = request.services;
        plan.extra_packages = request.extra_packages;
        plan.desk().validate()?;
        plan.software = self.software(request.base, request.sources, &request.debs)?;
        Ok(plan)
    }

    /// Reads the base, apt sources and .deb files to install. Each path must be inside a readable folder.
    fn software(
        &self,
        base: Option<String>,
        sources: Vec<arguments::Source>,
        debs: &[PathBuf],
    ) -> Result<Software, Error> {
        let mut written_sources = Vec::new();
        for arguments::Source { apt, suite, components, key } in sources {
            written_sources.push(WrittenSource { key: self.folders.source(&key)?, apt, suite, components });
        }
        let debs = debs.iter().map(|file| self.folders.source(file)).collect::<Result<Vec<_>, _>>()?;
        let base = match base {
            // A base with a colon and no slash, such as debian:13, names a release. Any other base is a folder.
            Some(release) if release.contains(':') && !release.contains('/') => Some(release),
            Some(folder) => Some(self.folders.source(folder.as_ref())?.to_string_lossy().into_owned()),
            None => None,
        };
        read_software(base.as_deref(), &written_sources, &debs, Path::new(""))
    }

    pub(crate) fn stop(&mut self) -> Result<ToolReply, Error> {
        self.stop_computer()?;
        let capture = if self.name.is_some() { Some(self.capture_dir()?) } else { None };
        Ok(reply(json!({"capture": capture}), "nothing is running now"))
    }

    pub(crate) fn own_start(&mut self, request: arguments::OwnStart, call: &Call) -> Result<ToolReply, Error> {
        let files = self.files(request.files)?;
        let mut apps = launches(request.apps);
        apps.extend(request.command.map(Launch::at_boot));
        self.resume(call)?;
        self.take = None;
        let (task, session) = (&request.task, self.session()?);
        match &request.after {
            Some(earlier) => session.begin_own_start_after((task, earlier), &files, &request.dconf, apps)?,
            None => session.begin_own_start(task, &files, &request.dconf, apps)?,
        }
        self.with_screen(json!({}), SET_UP)
    }

    /// Starts the capture's computer if it is not running. Fails if the seed has not been taken.
    pub(crate) fn resume(&mut self, call: &Call) -> Result<(), Error> {
        if self.session.is_none() {
            self.session = Some(Session::resume_with(&self.system, &self.capture_dir()?, self.limits, call)?);
        }
        match self.session()?.seed() {
            Some(_) => Ok(()),
            None => Err(self.out_of_order("a take starts from the seed, which has not been taken")),
        }
    }

    /// Turns to a capture that already has a seed, so that tasks can be added to it.
    fn open_capture(&mut self, request: arguments::StartComputer, capture: &Capture) -> Result<ToolReply, Error> {
        let manifest = capture.manifest();
        if request.command.is_some()
            || request.base.is_some()
            || request.today.is_some()
            || request.timezone.is_some()
            || request.screen.is_some()
            || !request.apps.is_empty()
            || !request.files.is_empty()
            || !request.dconf.is_empty()
        {
            return Err(Error::input(format!("there is already a capture {}, whose seed cannot change", request.name))
                .hint("give only its `name` to add tasks to it, or choose another name"));
        }
        if self.name.as_ref() != Some(&request.name) {
            self.switch_to(request.name);
        }
        Ok(reply(json!({"command": manifest.command, "tasks": manifest.tasks}), self.next()))
    }

    /// Returns the session, which must still be in its setup. A `command` replaces the one that starts the app.
    fn setup(&mut self, command: Option<Vec<String>>) -> Result<&mut Session, Error> {
        if self.name.is_some() && self.session.as_ref().is_none_or(|session| !session.is_in_setup()) {
            let hint = format!("{}. For another seed, call stop, and start_computer with another name", self.next());
            return Err(self.out_of_order("the seed has been taken, and cannot change").only_hint(hint));
        }
        let session = self.session()?;
        if let Some(command) = command {
            session.set_command(command)?;
        }
        Ok(session)
    }

    pub(crate) fn put_files(&mut self, request: arguments::PutFiles) -> Result<ToolReply, Error> {
        let files = self.files(request.files)?;
        self.setup(request.command)?
            .restart(&files, &request.dconf, &mut on_question(request.force))
            .map_err(with_setup_hint)?;
        self.with_screen(json!({}), SET_UP)
    }

    pub(crate) fn take_seed(&mut self, request: arguments::TakeSeed, call: &Call) -> Result<ToolReply, Error> {
        let session = self.setup(request.command)?;
        call.stage("closing the app, taking the seed, and starting again from it");
        session.take_seed(&mut on_question(request.force), request.allow_dialog).map_err(with_setup_hint)?;
        let documents = session.seed().into_iter().flat_map(State::files).filter(|path| !rea_core::is_hidden(path));
        let data = json!({"documents": Vec::from_iter(documents.take(40)), "notes": session.manifest().notes});
        self.with_screen(data, "this is how every attempt starts; call start_take with a task's name and prompt")
    }
}

/// Replaces the hint of an app's error with what a client can do about it during the setup.
fn with_setup_hint(error: Error) -> Error {
    if !error.is(ErrorKind::App) {
        return error;
    }
    error.only_hint(
        "the setup goes on: save the work, or turn the dialog off for good, and call again. `force` ends an app that \
         always asks as it quits, and `allow_dialog` keeps a greeting that cannot be turned off",
    )
}
