//! The server, and the environment that it is building.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use parking_lot::Mutex;
use rea_capture::Session;
use rea_computer::System;
use rea_core::{Error, ErrorKind, Limits};
use rea_tools::desktop::Desktop;
use rea_tools::{Call, Handler, ToolReply, Toolbox};
use rmcp::ServiceExt;
use rmcp::model::Tool;
use rmcp::service::ServerInitializeError;
use serde_json::{Value, json};

use crate::arguments;
use crate::folders::Folders;
use crate::takes::OpenTake;

const INSTRUCTIONS: &str = "Builds an environment for computer-use agents from a real desktop app. The order is \
    find_app, start_computer, set up the starting state, take_seed, then for each task start_take, do it and end_take, \
    then draft, export and witness. Every action in a take is recorded and replayed.";

/// Serves the build tools on standard input and output, until the client goes away or `system.cancel` is set.
pub fn serve_build_tools(system: &System, folders: Folders, limits: Limits) -> Result<(), Error> {
    // One call can be cancelled without the server ending, so the tools have a flag of their own.
    let (mut own, ending) = (system.clone(), system.cancel.clone());
    own.cancel = Arc::default();
    let (name, session, take, undrafted, unexported, exported, desktop) = Default::default();
    let work =
        Work { system: own.clone(), folders, limits, desktop, name, session, take, undrafted, unexported, exported };
    let workshop = Arc::new(Workshop { work: Mutex::new(work), cancel: own.cancel, turn: Mutex::new(Turn::Free) });
    let (runtime, handler) = (rea_tools::runtime()?, Handler(workshop.clone()));
    let serve = async {
        match handler.serve(rmcp::transport::stdio()).await {
            Ok(service) => service.waiting().await.map(drop).map_err(bad_client),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(cause) => Err(bad_client(cause)),
        }
    };
    let ended = async {
        while !ending.load(Ordering::Relaxed) {
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    };
    let outcome = runtime.block_on(async {
        tokio::select! { outcome = serve => outcome, () = ended => Ok(()) }
    });
    workshop.close();
    // A read of standard input cannot be cancelled.
    runtime.shutdown_background();
    outcome
}

fn bad_client(cause: impl ToString) -> Error {
    Error::input("the MCP client did not begin properly")
        .because(cause.to_string())
        .cli_hint("`rea mcp` is for an MCP client to start; `rea skill install` prints how")
}

/// Whom the workshop's `cancel` flag is for.
enum Turn {
    Free,
    /// The call that has this flag of its own.
    Of(Arc<AtomicBool>),
    Closed,
}

/// Runs one call at a time.
struct Workshop {
    work: Mutex<Work>,
    cancel: Arc<AtomicBool>,
    turn: Mutex<Turn>,
}

impl Workshop {
    fn close(&self) {
        let mut turn = self.turn.lock();
        *turn = Turn::Closed;
        self.cancel.store(true, Ordering::SeqCst);
        drop(turn);
        // Every finished take is sealed already, and nobody is left to tell.
        let _ = self.work.lock().stop_computer();
    }
}

impl Toolbox for Workshop {
    fn instructions(&self) -> String {
        INSTRUCTIONS.into()
    }

    fn tools(&self) -> Vec<Tool> {
        [arguments::tools(), Desktop::default().tools()].concat()
    }

    fn call(&self, call: &Call) -> Result<ToolReply, Error> {
        let mut work = self.work.lock();
        let mut turn = self.turn.lock();
        if matches!(*turn, Turn::Closed) || call.cancelled.load(Ordering::SeqCst) {
            return Err(Error::new(ErrorKind::Interrupted, "the call was cancelled before it began"));
        }
        *turn = Turn::Of(call.cancelled.clone());
        self.cancel.store(false, Ordering::SeqCst);
        drop(turn);
        work.call(call).map_err(|refusal| work.explain(refusal.for_mcp()))
    }

    fn cancel(&self, flag: &Arc<AtomicBool>) {
        if matches!(&*self.turn.lock(), Turn::Of(current) if Arc::ptr_eq(current, flag)) {
            self.cancel.store(true, Ordering::SeqCst);
        }
    }
}

/// The environment that is being built.
pub(crate) struct Work {
    pub(crate) system: System,
    pub(crate) folders: Folders,
    pub(crate) limits: Limits,
    pub(crate) desktop: Desktop,
    pub(crate) name: Option<String>,
    /// Its computer, while that runs.
    pub(crate) session: Option<Session>,
    pub(crate) take: Option<OpenTake>,
    /// The tasks with a take that their checks have not seen.
    pub(crate) undrafted: BTreeSet<String>,
    /// Whether checks have been drafted or revised since the last export.
    pub(crate) unexported: bool,
    /// The bundles that this server wrote, and so may replace.
    pub(crate) exported: BTreeSet<PathBuf>,
}

impl Work {
    fn call(&mut self, call: &Call) -> Result<ToolReply, Error> {
        match call.tool.as_str() {
            "find_app" => self.find_app(call.arguments()?),
            "start_computer" => self.start_computer(call.arguments()?, call),
            "own_start" => self.own_start(call.arguments()?, call),
            "put_files" => self.put_files(call.arguments()?),
            "take_seed" => self.take_seed(call.arguments()?, call),
            "computer_steps" => self.steps(call.arguments()?),
            "start_take" => self.start_take(call.arguments()?, call),
            "end_take" => self.end_take(call.arguments()?),
            "diff" => self.diff(call.arguments()?),
            "view" => self.view(call.arguments()?),
            "draft" => self.draft(call.arguments()?, call),
            "answer" => self.answer(call.arguments()?),
            "revise_checks" => self.revise_checks(call.arguments()?),
            "vary" => self.vary(call.arguments()?, call),
            "export" => self.export(call.arguments()?, call),
            "witness" => self.witness(call.arguments()?, call),
            "stop" => self.stop(call.arguments()?),
            _ => self.act(call),
        }
    }

    /// What there is to do now, for a reply that has nothing better to say.
    pub(crate) fn next(&self) -> &'static str {
        match (&self.name, &self.session, &self.take) {
            (None, ..) => "call start_computer",
            (_, Some(session), _) if session.is_in_setup() => "finish the setup, save, and call take_seed",
            (.., Some(_)) => "finish the task, save, and call end_take; start_take starts over",
            _ if !self.undrafted.is_empty() => "call draft, or start_take for another take",
            _ => "call start_take to record a task, or draft, export and witness in that order",
        }
    }

    pub(crate) fn out_of_order(&self, problem: &str) -> Error {
        Error::new(ErrorKind::OutOfOrder, problem).hint(self.next())
    }

    /// Gives every refusal a next step, and deals with a computer or an app that has died.
    fn explain(&mut self, refusal: Error) -> Error {
        let status = self.session.as_ref().map(|session| session.computer().status());
        let in_setup = self.session.as_ref().is_some_and(Session::is_in_setup);
        match (refusal.kind(), status) {
            (ErrorKind::Interrupted, _) => refusal.or_hint(self.next()),
            (_, Some(Err(error))) if error.is(ErrorKind::Stopped) => {
                let _ = self.stop_computer();
                refusal.only_hint(format!("the computer has died, and every finished take is kept; {}", self.next()))
            }
            (ErrorKind::App, Some(Ok(status))) if !status.running && in_setup => refusal
                .only_hint("call put_files to start the app again, with any `files` or `command` that need mending"),
            (ErrorKind::App, Some(Ok(status))) if !status.running => refusal.only_hint("call start_take to start over"),
            _ => refusal.or_hint(self.next()),
        }
    }

    pub(crate) fn name(&self) -> Result<&str, Error> {
        self.name.as_deref().ok_or_else(|| self.out_of_order("no environment is being built"))
    }

    pub(crate) fn capture_dir(&self) -> Result<PathBuf, Error> {
        self.folders.capture(self.name()?)
    }

    pub(crate) fn session(&mut self) -> Result<&mut Session, Error> {
        let none = self.out_of_order("no computer is running");
        self.session.as_mut().ok_or(none)
    }

    /// Seals the capture, or drops it if it has no seed.
    pub(crate) fn stop_computer(&mut self) -> Result<(), Error> {
        self.take = None;
        match self.session.take() {
            Some(session) if session.seed().is_some() => drop(session.finish()?),
            Some(session) => {
                self.name = None;
                session.discard()?;
            }
            None => {}
        }
        Ok(())
    }

    fn stop(&mut self, arguments::Stop {}: arguments::Stop) -> Result<ToolReply, Error> {
        self.stop_computer()?;
        let capture = self.name.is_some().then(|| self.capture_dir()).transpose()?;
        Ok(reply(json!({"capture": capture}), "nothing is running now"))
    }
}

/// A reply without its empty lists and nulls, and with what to do next.
pub(crate) fn reply(mut data: Value, next: &str) -> ToolReply {
    fn compact(value: &mut Value) {
        value.as_array_mut().into_iter().flatten().for_each(compact);
        if let Some(fields) = value.as_object_mut() {
            fields.retain(|_, value| !value.is_null() && *value != json!([]));
            fields
                .iter_mut()
                .filter(|(key, _)| !["checks", "value"].contains(&key.as_str()))
                .for_each(|(_, it)| compact(it));
        }
    }
    compact(&mut data);
    data["next"] = next.into();
    ToolReply::new(data, None)
}
