//! A capture guided through the terminal, with the computer in a window.

use std::io::{self, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use console::style;
use rea_build::prompt_of_links;
use rea_capture::{OnQuestion, Person, Plan, Session, check_task_name};
use rea_check::Subject;
use rea_computer::System;
use rea_core::{Error, ErrorKind, Progress};
use rea_evidence::{Capture, Expected, Launch, Role, State, TaskRecord};

use crate::context::Context;
use crate::parse::{Words, source_and_destination, words};
use crate::report;
use crate::ui::{printable, typed_lines};

/// Flags for the VNC viewer: no menu key, no resizing of the computer's screen, no shared clipboard, and exact pixels.
const VIEWER_FLAGS: &str = "-MenuKey= -RemoteResize=0 -SendClipboard=0 -AcceptClipboard=0 -AlertOnFatalError=0 \
                            -ReconnectOnError=0 -AutoSelect=0 -PreferredEncoding=Raw -DotWhenNoCursor=1 -Shared=1";

const WHAT_NEXT: &str = "Next: [r] another right take, [n] a near miss, [t] another task, [o] one with its own start, \
                         [a] one after this, [c] a chain that ends here, or Enter to finish:";

/// The VNC viewer's process, which shows the computer on the person's desktop. It is killed when this is dropped.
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

/// Leads a person through recording a new capture in `out`. With no `plan`, adds tasks to the capture that is there.
pub(crate) fn capture(
    context: &Context<'_>,
    system: &System,
    plan: Option<&Plan>,
    out: &Path,
) -> Result<Capture, Error> {
    let has_display = std::env::var_os("DISPLAY").is_some_and(|display| !display.is_empty());
    let viewer = if has_display { Some(system.need("xtigervncviewer", "tigervnc-viewer")?) } else { None };
    if let Some(plan) = plan {
        plan.provide(system, context.ui)?.need("x11vnc", "x11vnc")?;
    }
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
        Ok(()) => guide.session.finish(),
        Err(error) if guide.session.seed().is_none() => guide.session.discard().and(Err(error)),
        Err(error) => {
            context.ui.say(format!("The finished checkpoints are kept in {}.", out.display()));
            Err(error)
        }
    }
}

impl Guide<'_> {
    /// Opens the computer in the `viewer` program if there is one, and tells the person how to reach the screen.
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
        let viewer = viewer.and_then(|program| start(program).ok()).map(Viewer);
        let socket = socket.display();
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

    /// Asks a question and returns the typed line, or `None` at the end of the input. Fails if the computer dies.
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

    /// Asks a question and returns the typed line. The end of the input is an error.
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
            // The person's setup is still in the home, so they can mend the problem and take the seed again.
            Err(error) if error.is(ErrorKind::App) && self.session.computer().status()?.running => {
                ui.warn(error.with_hints())
            }
            other => other?,
        }
        ui.warn_all(&self.session.manifest().notes);
        Ok(())
    }

    fn record(&mut self) -> Result<(), Error> {
        while self.session.is_in_setup() {
            self.set_up()?;
        }
        let mut task = self.new_task()?;
        let mut role = Role::Right;
        loop {
            let is_kept = self.take(&task, role)?;
            if !is_kept && role == Role::Right && !self.has_task(&task.name) {
                continue;
            }
            role = loop {
                match self.ask(WHAT_NEXT)?.as_deref() {
                    None | Some("" | "q") => return Ok(()),
                    Some("r") => break Role::Right,
                    Some("n") => break Role::Wrong,
                    Some("t") => {
                        task = self.new_task()?;
                        break Role::Right;
                    }
                    Some("o") => {
                        task = self.new_task()?;
                        self.set_up_own(&task.name, None)?;
                        break Role::Right;
                    }
                    Some("a") => {
                        let earlier = std::mem::replace(&mut task, self.new_task()?);
                        self.set_up_own(&task.name, Some(&earlier.name))?;
                        break Role::Right;
                    }
                    Some("c") => self.chain(&task.name)?,
                    Some(_) => {}
                }
            };
        }
    }

    fn has_task(&self, name: &str) -> bool {
        self.session.manifest().tasks.iter().any(|task| task.name == name)
    }

    /// Leads the person through setting up a seed for `task` alone, on top of the shared seed or of the end of the
    /// task that it comes `after`.
    fn set_up_own(&mut self, task: &str, after: Option<&str>) -> Result<(), Error> {
        let Context { ui, limits } = *self.context;
        let mut files = Vec::new();
        let mut apps = Vec::new();
        self.each_line("A file for it, as SRC:DEST, or Enter for no more:", &mut |line| {
            let (source, at) = source_and_destination(line)?;
            files.push(State::placed(&source, &at, &limits)?);
            Ok(())
        })?;
        self.each_line("An app to start in place of the usual ones, or Enter for no more:", &mut |line| {
            let Words(command) = words(line)?;
            if self.session.computer().system().find(&command[0]).is_none() {
                return Err(Error::input(format!("`{}` is not installed", command[0])));
            }
            apps.push(Launch::at_boot(command));
            Ok(())
        })?;
        ui.stage("starting from the seed");
        match after {
            Some(earlier) if files.is_empty() && apps.is_empty() => self.session.follow(task, earlier)?,
            Some(earlier) => self.session.begin_own_start_after((task, earlier), &files, &Default::default(), apps)?,
            None => self.session.begin_own_start(task, &files, &Default::default(), apps)?,
        }
        while self.session.is_in_setup() {
            self.set_up()?;
        }
        Ok(())
    }

    /// Records the chain of all the tasks that lead to `last`. A chain that cannot be recorded only gets a warning.
    fn chain(&mut self, last: &str) -> Result<(), Error> {
        let (ui, manifest) = (self.context.ui, self.session.manifest());
        let mut of = vec![last.to_owned()];
        while let Some(after) = manifest.after.get(&of[0]) {
            of.insert(0, after.task.clone());
        }
        if of.len() < 2 {
            ui.say("A chain needs two tasks. Record one after this with [a] first.");
            return Ok(());
        }
        ui.say(format!("The chain's links are {}.", of.join(", ")));
        let name = self.new_name("chain")?;
        let own = self.need("What will the agent be told? Enter gives it the links' prompts in order:")?;
        let task = TaskRecord { name, prompt: if own.is_empty() { prompt_of_links(manifest, &of) } else { own } };
        ui.stage("playing the links; give no input until that ends");
        match self.session.record_chain(&task, &of) {
            Ok(()) => ui.say(format!("Kept as the checkpoint {}.", task.name)),
            Err(error) if error.is(ErrorKind::App) || error.is(ErrorKind::Input) => ui.warn(error.with_hints()),
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Asks `question` until the person enters an empty line. Each line goes to `accept`, whose errors are printed.
    fn each_line(&self, question: &str, accept: &mut dyn FnMut(&str) -> Result<(), Error>) -> Result<(), Error> {
        loop {
            let line = self.need(question)?;
            if line.is_empty() {
                return Ok(());
            }
            if let Err(error) = accept(&line) {
                self.context.ui.say(printable(error.with_hints()));
            }
        }
    }

    /// Returns the reply that a task expects of an agent. `line` is what the person typed to end its first take: `a`
    /// for a question, whose answers this asks for, or `i` for a task that cannot be done.
    fn expected(&self, line: &str) -> Result<Option<Expected>, Error> {
        let mut answers = Vec::new();
        while line == "a" && answers.is_empty() {
            self.each_line("An answer to accept, or Enter for no more:", &mut |answer| {
                Expected::of(Some(vec![answer.to_owned()].into()), false)?;
                answers.push(answer.to_owned());
                Ok(())
            })?;
        }
        Expected::of((line == "a").then_some(answers.into()), line == "i")
    }

    /// Asks for a name that no task has. `what` is `task` or `chain`.
    fn new_name(&self, what: &str) -> Result<String, Error> {
        let tasks = &self.session.manifest().tasks;
        let suggested = format!("{what}-{}", tasks.len() + 1);
        loop {
            let typed = self.need(&format!("Name the {what} [{suggested}]:"))?;
            let name = if typed.is_empty() { suggested.clone() } else { typed };
            match check_task_name(&name) {
                Ok(()) if tasks.iter().all(|task| task.name != name) => return Ok(name),
                Ok(()) => self.context.ui.say("There is a task of that name already."),
                Err(error) => self.context.ui.say(printable(error.with_hints())),
            }
        }
    }

    fn new_task(&self) -> Result<TaskRecord, Error> {
        let name = self.new_name("task")?;
        loop {
            let prompt = self.need("What will the agent be told? Give every value that it must enter:")?;
            if !prompt.is_empty() {
                return Ok(TaskRecord { name, prompt });
            }
        }
    }

    /// Records one take of `task`, and shows what it changed. Returns whether the take was kept.
    fn take(&mut self, task: &TaskRecord, role: Role) -> Result<bool, Error> {
        let Context { ui, limits } = *self.context;
        ui.stage("starting from the seed");
        self.session.turn_to(&task.name)?;
        self.session.begin_take()?;
        let is_first = !self.has_task(&task.name);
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
        let expects_reply = self.session.manifest().expected.contains_key(&task.name);
        let did_nothing = role == Role::Right && !expects_reply && !changes.changes.iter().any(|change| change.task);
        if did_nothing {
            ui.warn("Nothing that looks like a task has reached the disk. Was it saved? Some apps write only when a dialog closes.");
        }
        let question = if did_nothing { "Keep this take? [y/N]" } else { "Keep this take? [Y/n]" };
        let answer = self.ask(question)?.unwrap_or_default().to_lowercase();
        let keep = if did_nothing { answer.starts_with('y') } else { !answer.starts_with('n') };
        if keep {
            ui.say(format!("Kept as the checkpoint {}.", self.session.keep(&take, role, task, None)?));
        }
        Ok(keep)
    }
}
