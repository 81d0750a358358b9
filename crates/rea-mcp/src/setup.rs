//! From an app's name to the seed.

use std::path::{Path, PathBuf};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rea_capture::{OnQuestion, Plan, Session, WrittenSource, read_software};
use rea_core::{Error, ErrorKind, Progress, typed_path};
use rea_evidence::{Capture, CaptureWriter, Launch, Software, State};
use rea_tools::{Call, ToolReply};
use serde_json::json;

use crate::arguments;
use crate::workshop::{Work, reply};

const SET_UP: &str = "make the starting state with the computer_* tools or put_files, turn off any tip or welcome \
                      dialog, save, and call take_seed";

fn launches(apps: Vec<arguments::App>) -> Vec<Launch> {
    apps.into_iter().map(|app| Launch { command: app.command, start: app.start }).collect()
}

fn on_question(force: bool) -> impl FnMut(&str) -> OnQuestion {
    move |_| if force { OnQuestion::Terminate } else { OnQuestion::GiveUp }
}

impl Work {
    pub(crate) fn find_app(&self, it: arguments::FindApp) -> Result<ToolReply, Error> {
        let apps = rea_computer::find_apps(&self.system, &it.query);
        if apps.is_empty() {
            return Err(Error::new(ErrorKind::NotFound, format!("no installed app fits {:?}", it.query))
                .hint("leave `query` out to list all, or give start_computer a `base` and the app's package"));
        }
        Ok(reply(json!({"apps": apps}), "call start_computer with a name and a command"))
    }

    fn files(&self, files: Vec<arguments::File>) -> Result<Vec<State>, Error> {
        let read = |file: arguments::File| {
            let bad = |problem: Error| problem.only_hint("mend that entry of `files`, and call again");
            let path = typed_path(&file.path).map_err(bad)?;
            let bytes = match (file.text, file.base64, file.source) {
                (Some(text), None, None) => text.into_bytes(),
                (None, Some(code), None) => {
                    BASE64_STANDARD.decode(code).map_err(|why| bad(Error::input(format!("{path}: {why}"))))?
                }
                (None, None, Some(source)) => {
                    return State::placed(&self.folders.source(&source)?, &path, &self.limits);
                }
                _ => {
                    return Err(bad(Error::input(format!(
                        "{path} needs exactly one of `text`, `base64` and `source`"
                    ))));
                }
            };
            Ok(State::of_files([(path, bytes)]))
        };
        files.into_iter().map(read).collect()
    }

    pub(crate) fn start_computer(&mut self, it: arguments::StartComputer, call: &Call) -> Result<ToolReply, Error> {
        let dir = self.folders.capture(&it.name)?;
        if self.session.is_some() {
            let running = format!("the computer of {} is still running", self.name()?);
            return Err(self.out_of_order(&running).only_hint(format!("{}; or call stop first", self.next())));
        }
        if Capture::is_at(&dir) {
            let (writer, capture) = CaptureWriter::reopen(&dir)?;
            if capture.manifest().main_window.is_some() {
                return self.open_capture(it, &capture);
            }
            // All that it holds is the starting files of a setup that was killed.
            writer.discard()?;
        }
        let command = it.command.filter(|command| command.first().is_some_and(|program| !program.is_empty()));
        let command = command.or((!it.apps.is_empty()).then(Vec::new));
        let no_command = || Error::input(format!("there is no capture {}, so it needs a `command`", it.name));
        let mut plan = Plan::new(&it.name, command.ok_or_else(|| no_command().hint("find_app gives the command"))?);
        (plan.contents, plan.dconf) = (self.files(it.files)?, it.dconf);
        (plan.apps, plan.services, plan.extra_packages) = (launches(it.apps), it.services, it.extra_packages);
        plan.desk().validate()?;
        plan.software = self.software(it.base, it.sources, &it.debs)?;
        plan.provide(&self.system, call)?;
        // Nearly every task has its documents there, and a bundle's base may lack it.
        plan.contents.insert(0, State::of_folders(["Documents"]));
        call.stage(&format!("starting {}", plan.programs()));
        self.session = Some(Session::begin(&self.system, &plan, &dir, self.limits)?);
        (self.name, self.undrafted, self.unexported) = (Some(it.name), Default::default(), false);
        self.with_screen(json!({"today": chrono::Utc::now().date_naive().to_string()}), SET_UP)
    }

    fn software(
        &self,
        base: Option<String>,
        sources: Vec<arguments::Source>,
        debs: &[PathBuf],
    ) -> Result<Software, Error> {
        let source = |it: arguments::Source| {
            Ok(WrittenSource {
                key: self.folders.source(&it.key)?,
                apt: it.apt,
                suite: it.suite,
                components: it.components,
            })
        };
        let sources = sources.into_iter().map(source).collect::<Result<Vec<_>, Error>>()?;
        let debs = debs.iter().map(|file| self.folders.source(file)).collect::<Result<Vec<_>, _>>()?;
        // A release's name has a colon, and anything else is a folder.
        let folder = |base: String| Ok(self.folders.source(base.as_ref())?.to_string_lossy().into_owned());
        let base = base
            .map(|base| if base.contains(':') && !base.contains('/') { Ok::<_, Error>(base) } else { folder(base) })
            .transpose()?;
        read_software(base.as_deref(), &sources, &debs, Path::new(""))
    }

    pub(crate) fn own_start(&mut self, it: arguments::OwnStart, call: &Call) -> Result<ToolReply, Error> {
        let (files, mut apps) = (self.files(it.files)?, launches(it.apps));
        apps.extend(it.command.map(Launch::at_boot));
        self.resume(call)?;
        self.take = None;
        self.session()?.begin_own_start(&it.task, &files, &it.dconf, apps)?;
        self.with_screen(json!({}), SET_UP)
    }

    /// Has the computer run, with a seed that has been taken.
    pub(crate) fn resume(&mut self, call: &Call) -> Result<(), Error> {
        if self.session.is_none() {
            self.session = Some(Session::resume_with(&self.system, &self.capture_dir()?, self.limits, call)?);
        }
        match self.session()?.seed() {
            Some(_) => Ok(()),
            None => Err(self.out_of_order("a take starts from the seed, which has not been taken")),
        }
    }

    fn open_capture(&mut self, it: arguments::StartComputer, capture: &Capture) -> Result<ToolReply, Error> {
        let manifest = capture.manifest();
        if it.command.is_some()
            || it.base.is_some()
            || !it.apps.is_empty()
            || !it.files.is_empty()
            || !it.dconf.is_empty()
        {
            return Err(Error::input(format!("there is already a capture {}, whose seed cannot change", it.name))
                .hint("give only its `name` to add tasks to it, or choose another name"));
        }
        if self.name.as_ref() != Some(&it.name) {
            (self.name, self.undrafted, self.unexported) = (Some(it.name), Default::default(), false);
        }
        Ok(reply(json!({"command": manifest.command, "tasks": manifest.tasks}), self.next()))
    }

    /// The session, if it is in its setup, with `command` as its own from now on.
    fn setup(&mut self, command: Option<Vec<String>>) -> Result<&mut Session, Error> {
        if self.name.is_some() && self.session.as_ref().is_none_or(|session| !session.is_in_setup()) {
            let hint = format!("{}. For another seed, call stop, and start_computer with another name", self.next());
            return Err(self.out_of_order("the seed has been taken, and cannot change").only_hint(hint));
        }
        let session = self.session()?;
        command.into_iter().try_for_each(|command| session.set_command(command))?;
        Ok(session)
    }

    pub(crate) fn put_files(&mut self, it: arguments::PutFiles) -> Result<ToolReply, Error> {
        let files = self.files(it.files)?;
        self.setup(it.command)?.restart(&files, &it.dconf, &mut on_question(it.force)).map_err(in_setup)?;
        self.with_screen(json!({}), SET_UP)
    }

    pub(crate) fn take_seed(&mut self, it: arguments::TakeSeed, call: &Call) -> Result<ToolReply, Error> {
        let session = self.setup(it.command)?;
        call.stage("closing the app, taking the seed, and starting again from it");
        session.take_seed(&mut on_question(it.force), it.allow_dialog).map_err(in_setup)?;
        let documents = session.seed().into_iter().flat_map(State::files).filter(|it| !rea_core::is_hidden(it));
        let data = json!({"documents": Vec::from_iter(documents.take(40)), "notes": session.manifest().notes});
        self.with_screen(data, "this is how every attempt starts; call start_take with a task's name and prompt")
    }
}

fn in_setup(error: Error) -> Error {
    if !error.is(ErrorKind::App) {
        return error;
    }
    error.only_hint(
        "the setup goes on: save the work, or turn the dialog off for good, and call again. `force` ends an app that \
         always asks as it quits, and `allow_dialog` keeps a greeting that cannot be turned off",
    )
}
