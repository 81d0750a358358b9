//! A capture guided through the terminal, with the computer in a window.

use std::io::{self, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use console::style;
use rea_capture::{OnQuestion, Person, Plan, Session, check_task_name};
use rea_check::Subject;
use rea_computer::System;
use rea_core::{Error, ErrorKind, Progress};
use rea_evidence::{Capture, Expected, Launch, Role, State, TaskRecord};

use crate::commands::Context;
use crate::commands::capture::{Words, source_and_destination, words};
use crate::report;
use crate::ui::{printable, typed_lines};

/// No menu key, no resizing of the computer, no clipboard, and exact pixels.
const VIEWER_FLAGS: &str = "-MenuKey= -RemoteResize=0 -SendClipboard=0 -AcceptClipboard=0 -AlertOnFatalError=0 \
                            -ReconnectOnError=0 -AutoSelect=0 -PreferredEncoding=Raw -DotWhenNoCursor=1 -Shared=1";

/// The window on the person's desktop.
struct Viewer(Child);

impl Drop for Viewer {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

struct Guide<'a> {
    context: &'a Context<'a>,
    system: &'a System,
    session: Session,
    lines: Receiver<String>,
}

/// With no `plan`, this adds to the capture in `out`.
pub(crate) fn capture(
    context: &Context<'_>,
    system: &System,
    plan: Option<&Plan>,
    out: &Path,
) -> Result<Capture, Error> {
    let has_display = std::env::var_os("DISPLAY").is_some_and(|display| !display.is_empty());
    let viewer = has_display.then(|| system.need("xtigervncviewer", "tigervnc-viewer")).transpose()?;
    let own = plan.map(|plan| plan.provide(system, context.ui)).transpose()?;
    own.iter().try_for_each(|own| own.need("x11vnc", "x11vnc").map(drop))?;
    context.ui.stage(&format!("starting {}", plan.map_or("a computer".into(), Plan::programs)));
    let session = match plan {
        Some(plan) => Session::begin(system, plan, out, context.limits)?,
        None => Session::resume_with(system, out, context.limits, context.ui)?,
    };
    let mut guide = Guide { context, system, session, lines: typed_lines() };
    let outcome = Person::join(&guide.session).and_then(|person| {
        let _viewer = guide.show(viewer.as_deref(), person.socket());
        guide.record()
    });
    match outcome {
        Ok(()) => Ok(guide.session.finish()?),
        Err(error) if guide.session.seed().is_none() => guide.session.discard().and(Err(error)),
        Err(error) => {
            context.ui.say(format!("The finished checkpoints are kept in {}.", out.display()));
            Err(error)
        }
    }
}

impl Guide<'_> {
    fn show(&self, viewer: Option<&Path>, socket: &Path) -> Option<Viewer> {
        let start = |program| {
            Command::new(program)
                .args(VIEWER_FLAGS.split_whitespace())
                .arg(socket)
                .stdin(Stdio::null())
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
        };
        let (viewer, socket) = (viewer.and_then(|program| start(program).ok()).map(Viewer), socket.display());
        self.context.ui.say(match viewer {
            Some(_) => {
                format!("The computer is in a new window. If you close that, `vncviewer {socket}` opens it again.")
            }
            None => format!(
                "There is no display here, so the computer is served over VNC on the private socket {socket}\n\
                 From your own machine, run `ssh -L 5900:{socket} THIS_HOST`, and point a VNC viewer at localhost:5900."
            ),
        });
        viewer
    }

    /// `None` at the end of the input.
    fn ask(&self, question: &str) -> Result<Option<String>, Error> {
        self.context.ui.end_stage();
        let _ = write!(io::stderr(), "{} ", style(question).bold().for_stderr());
        let answer = self.system.wait_for(Duration::from_secs(1 << 30), || {
            match self.lines.recv_timeout(Duration::from_millis(100)) {
                Ok(line) => Ok(Some(Some(line.trim().to_owned()))),
                Err(RecvTimeoutError::Disconnected) => Ok(Some(None)),
                Err(RecvTimeoutError::Timeout) => self.session.computer().status().map(|_| None),
            }
        });
        Ok(answer?.flatten())
    }

    fn need(&self, question: &str) -> Result<String, Error> {
        match self.ask(question)? {
            Some(answer) => Ok(answer),
            None => Err(Error::input("the input ended in the middle of the capture")
                .cli_hint("a guided capture needs a person at the terminal; a script uses --scenario")),
        }
    }

    fn set_up(&mut self) -> Result<(), Error> {
        let ui = self.context.ui;
        self.need("Set up the starting state in the window, and save it. Then press Enter.")?;
        ui.stage("closing the app, taking the seed, and starting again from it");
        let mut ask = |title: &str| {
            ui.say(format!("The app asks {title:?} as it closes. Answer it in the window."));
            OnQuestion::Wait
        };
        match self.session.take_seed(&mut ask, true) {
            // The person's setup is still in the home.
            Err(error) if error.is(ErrorKind::App) && self.session.computer().status()?.running => {
                ui.warn(error.with_hints())
            }
            other => other?,
        }
        self.session.manifest().notes.iter().for_each(|note| ui.warn(note));
        Ok(())
    }

    fn record(&mut self) -> Result<(), Error> {
        while self.session.is_in_setup() {
            self.set_up()?;
        }
        let (mut task, mut role) = (self.new_task()?, Role::Right);
        loop {
            if !self.take(&task, role)?
                && role == Role::Right
                && self.session.manifest().tasks.iter().all(|it| it.name != task.name)
            {
                continue;
            }
            role = loop {
                match self
                    .ask("Next: [r] another right take, [n] a near miss, [t] another task, [o] one with its own start, or Enter to finish:")?
                    .as_deref()
                {
                    None | Some("" | "q") => return Ok(()),
                    Some("r") => break Role::Right,
                    Some("n") => break Role::Wrong,
                    Some("t") => {
                        task = self.new_task()?;
                        break Role::Right;
                    }
                    Some("o") => {
                        task = self.new_task()?;
                        self.set_up_own(&task.name)?;
                        break Role::Right;
                    }
                    Some(_) => {}
                }
            };
        }
    }

    fn set_up_own(&mut self, task: &str) -> Result<(), Error> {
        let (ui, limits) = (self.context.ui, self.context.limits);
        let (mut files, mut apps) = (Vec::new(), Vec::new());
        self.each_line("A file for it, as SRC:DEST, or Enter for no more:", &mut |line| {
            let (source, at) = source_and_destination(line)?;
            State::placed(&source, &at, &limits).map(|state| files.push(state))
        })?;
        self.each_line("An app to start in place of the usual ones, or Enter for no more:", &mut |line| {
            let Words(command) = words(line)?;
            self.session
                .computer()
                .system()
                .find(&command[0])
                .ok_or_else(|| Error::input(format!("`{}` is not installed", command[0])))?;
            apps.push(Launch::at_boot(command));
            Ok(())
        })?;
        ui.stage("starting from the seed");
        self.session.begin_own_start(task, &files, &Default::default(), apps)?;
        while self.session.is_in_setup() {
            self.set_up()?;
        }
        Ok(())
    }

    /// Gives `take` each line until an empty one, and says why it refuses any.
    fn each_line(&self, question: &str, take: &mut dyn FnMut(&str) -> Result<(), Error>) -> Result<(), Error> {
        loop {
            match self.need(question)? {
                line if line.is_empty() => return Ok(()),
                line => take(&line).unwrap_or_else(|problem| self.context.ui.say(printable(problem.with_hints()))),
            }
        }
    }

    /// What the agent has to say, by the line that ended the first take of a task.
    fn expected(&self, line: &str) -> Result<Option<Expected>, Error> {
        let mut answers = Vec::new();
        while line == "a" && answers.is_empty() {
            self.each_line("An answer to accept, or Enter for no more:", &mut |answer| {
                Expected::of(Some(vec![answer.to_owned()].into()), false).map(|_| answers.push(answer.to_owned()))
            })?;
        }
        Expected::of((line == "a").then_some(answers.into()), line == "i")
    }

    fn new_task(&self) -> Result<TaskRecord, Error> {
        let tasks = &self.session.manifest().tasks;
        let suggested = format!("task-{}", tasks.len() + 1);
        let name = loop {
            let name = Some(self.need(&format!("Name the task [{suggested}]:"))?)
                .filter(|name| !name.is_empty())
                .unwrap_or(suggested.clone());
            match check_task_name(&name) {
                Ok(()) if tasks.iter().all(|task| task.name != name) => break name,
                Ok(()) => self.context.ui.say("There is a task of that name already."),
                Err(problem) => self.context.ui.say(printable(problem.with_hints())),
            }
        };
        loop {
            let prompt = self.need("What will the agent be told? Give every value that it must enter:")?;
            if !prompt.is_empty() {
                return Ok(TaskRecord { name, prompt });
            }
        }
    }

    /// Says whether the take was kept.
    fn take(&mut self, task: &TaskRecord, role: Role) -> Result<bool, Error> {
        let (ui, limits) = (self.context.ui, self.context.limits);
        ui.stage("starting from the seed");
        self.session.turn_to(&task.name).and_then(|()| self.session.begin_take())?;
        let is_first = self.session.manifest().tasks.iter().all(|it| it.name != task.name);
        if is_first {
            ui.say(
                "For a question, type a before the Enter that ends the take. For a task that cannot be done, type i.",
            );
        }
        let line = self.need(if role == Role::Right {
            "Do the task in the window, and save. Then press Enter."
        } else {
            "Get the task nearly right in the window. Then press Enter."
        })?;
        if is_first {
            self.session.expect(&task.name, self.expected(&line)?);
        }
        ui.stage("waiting for the files to hold still");
        let take = match self.session.end_take(role) {
            Err(error) if error.is(ErrorKind::App) => {
                ui.warn(error.with_hints());
                return Ok(false);
            }
            other => other?,
        };
        let seed = Subject::new(self.session.seed().expect("a take follows the seed").clone(), limits);
        let changes = rea_draft::explain(&seed, &Subject::new(take.state.clone(), limits), &task.prompt, false)?;
        ui.say(report::changes(&changes, false).join("\n"));
        let is_told = self.session.manifest().expected.contains_key(&task.name);
        let did_nothing = role == Role::Right && !is_told && !changes.changes.iter().any(|change| change.task);
        if did_nothing {
            ui.warn("Nothing that looks like a task has reached the disk. Was it saved? Some apps write only when a dialog closes.");
        }
        let answer = self
            .ask(if did_nothing { "Keep this take? [y/N]" } else { "Keep this take? [Y/n]" })?
            .unwrap_or_default()
            .to_lowercase();
        let keep = if did_nothing { answer.starts_with('y') } else { !answer.starts_with('n') };
        if keep {
            ui.say(format!("Kept as the checkpoint {}.", self.session.keep(&take, role, task, None)?));
        }
        Ok(keep)
    }
}
