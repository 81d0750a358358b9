//! A computer that runs a bundle: booting it, calling the bundle's server, and running its verifiers.

use std::fs;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use rea_bundle::Bundle;
use rea_check::Verdict;
use rea_computer::{Booting, Bounds, Computer, Packages, Spec, System};
use rea_core::{Error, ErrorKind, Limits, Progress};
use rea_evidence::{Reply, Window, World};
use serde_json::{Value, json};

use crate::graded::{GradedState, StateFile};
use crate::http;
use crate::launch::{Boot, SOCKET, host_program, start_server};
use crate::shelf::Shelf;
use crate::start::{split_instance, start_of};

/// The timeout of a call to the bundle's server. It is a little longer than agentenv's timeout for a data call.
const CALL_LIMIT: Duration = Duration::from_secs(330);
/// How long a started app must be idle to count as ready. It may show its window before it has read its document.
const CALM: Duration = Duration::from_millis(300);
const CALM_LIMIT: Duration = Duration::from_secs(15);
/// How often to ask whether the app is ready, while its windows do not change.
const ASK_AGAIN: Duration = Duration::from_millis(500);
const VERIFY_LIMIT: Duration = Duration::from_secs(900);

/// What one run of a verifier gave.
pub(crate) struct Verified {
    pub(crate) checks: Vec<Verdict>,
    pub(crate) state: Option<GradedState>,
}

/// A computer that has booted from a bundle.
pub struct Hosted {
    computer: Arc<Computer>,
    bundle: Bundle,
    installed: Packages,
    limits: Limits,
    /// Whether the app waits for [`Self::start_app`] after each boot and reset.
    held: bool,
    /// The task or instance whose own seed the computer started from. It is empty for the shared seed.
    start: Mutex<String>,
    shelf: Shelf,
}

/// Returns `system` with the root file system that `bundle` runs in. That base is built first if it is missing.
pub fn system_for(system: &System, bundle: &Bundle, progress: &dyn Progress) -> Result<System, Error> {
    let facts = bundle.facts();
    let packages = facts.packages.iter().map(String::as_str);
    rea_base::provide(system, &facts.software, packages, progress)
}

/// Returns what a computer of `bundle` is set to.
pub fn world_for(system: &System, bundle: &Bundle) -> World {
    let own = &bundle.facts().world;
    World { screen: system.other_screen.or(own.screen), ..own.clone() }
}

impl Hosted {
    /// Starts a fresh computer for `task`, and in it the bundle's server, which writes the seed and launches the app.
    /// With `held`, the app is not launched after the boot or a reset until [`Self::start_app`], so that the home can
    /// be inspected just as the bundle wrote it.
    pub fn boot_for(system: &System, bundle: &Bundle, task: &str, limits: Limits, held: bool) -> Result<Self, Error> {
        Self::boot_from(&Shelf::default(), system, bundle, task, limits, held)
    }

    /// Does what [`Self::boot_for`] does. Computers that share a `shelf` hand a large seed's files on to each other.
    pub fn boot_from(
        shelf: &Shelf,
        system: &System,
        bundle: &Bundle,
        task: &str,
        limits: Limits,
        held: bool,
    ) -> Result<Self, Error> {
        let system = &system_for(system, bundle, &())?;
        let start = start_of(bundle, task);
        system.need("python3", "python3")?;
        system.need("xprop", "x11-utils")?;
        let bundle = bundle.frozen()?;
        let installed = Packages::read(system);
        let spec = Spec {
            packages: bundle.facts().packages.clone(),
            largest_file: Some(limits.computer_disk.saturating_add(bundle.largest_file()?)),
            world: world_for(system, &bundle),
            ..Spec::default()
        };
        if let Some(missing) = spec.packages.iter().find(|name| installed.real_name(name).is_none()) {
            let problem = format!("the bundle installs {missing}, which this machine does not have");
            return Err(Error::new(ErrorKind::Machine, problem).hint(format!("run `sudo apt-get install {missing}`")));
        }
        tracing::info!(bundle = bundle.facts().name, task, "booting");
        let booting = Booting::begin(system, &installed, &spec)?;
        start_server(&booting, &bundle, &start, if held { Boot::Held } else { Boot::Launching }, shelf)?;
        let computer = Arc::new(booting.finish()?);
        let hosted = Self { computer, bundle, installed, limits, held, start: Mutex::new(start), shelf: shelf.clone() };
        hosted.greet_server()?;
        Ok(hosted)
    }

    /// Whether the computer started from the seed of `task`.
    pub fn is_set_for(&self, task: &str) -> bool {
        self.start() == start_of(&self.bundle, task)
    }

    /// Boots again in a new sandbox, from the seed of `task` or else from the current seed. Unless the app is held,
    /// this waits until the app is ready.
    pub(crate) fn reboot(&self, task: Option<&str>) -> Result<(), Error> {
        if let Some(task) = task {
            *self.start.lock() = start_of(&self.bundle, task);
        }
        if self.held {
            return self.boot_again(Boot::Held);
        }
        self.boot_again(Boot::Launching)?;
        self.wait_until_ready()
    }

    /// Boots again in a new sandbox, from the current seed, and does not wait for the app.
    pub(crate) fn boot_again(&self, how: Boot) -> Result<(), Error> {
        let start = self.start();
        let keep_home = how == Boot::AsItStands;
        let serve = |booting: &Booting| start_server(booting, &self.bundle, &start, how, &self.shelf);
        self.computer.reboot(&self.installed, keep_home, serve)?;
        self.greet_server()
    }

    fn start(&self) -> String {
        self.start.lock().clone()
    }

    /// Waits until the bundle's server accepts a connection. That first connection tells the server that the desktop is
    /// up, so it launches the app unless the app is held.
    fn greet_server(&self) -> Result<(), Error> {
        self.computer.park_pointer()?;
        let connection = self.computer.system().wait_for(CALL_LIMIT, || {
            if self.computer.status()?.exit_code.is_some() {
                return Err(self.failure("its server stopped as it started"));
            }
            // The server makes its socket once the seed is laid.
            if !self.socket().exists() {
                return Ok(None);
            }
            self.shelf.expect(&self.computer, &self.bundle, &self.start());
            Ok(UnixStream::connect(self.socket()).ok())
        })?;
        if connection.is_none() {
            return Err(self.failure("its server did not start"));
        }
        drop(connection);
        self.computer.bound(Bounds { disk: self.limits.computer_disk, memory: self.limits.computer_memory })
    }

    /// Returns an error that blames the bundle, with the last output of its server and app.
    fn failure(&self, what: &str) -> Error {
        let error = Error::new(ErrorKind::Bundle, what);
        let output = self.computer.last_output().replace('\n', "\n    ");
        if output.is_empty() { error } else { error.detail(format!("its last output:\n    {output}")) }
    }

    /// The computer, for its screen, mouse and keyboard.
    pub fn computer(&self) -> &Arc<Computer> {
        &self.computer
    }

    /// The bundle that the computer booted from.
    pub fn bundle(&self) -> &Bundle {
        &self.bundle
    }

    fn socket(&self) -> PathBuf {
        let (on_this_machine, _) = self.computer.shared(SOCKET);
        on_this_machine
    }

    /// Sends the bundle's server a GET, or a POST of `body`, at `/svc/NAME/agentenv` followed by `route`, and returns
    /// the body of its reply. A `data/get` first waits until the app has read its input.
    pub fn request(&self, route: &str, body: Option<&[u8]>) -> Result<Vec<u8>, Error> {
        if body.and_then(method_of).as_deref() == Some("data/get") {
            self.tell_of_last_input()?;
        }
        self.computer.stop_noting();
        let path = format!("/svc/{}/agentenv{route}", self.bundle.facts().name);
        match http::request(&self.socket(), &path, body, CALL_LIMIT) {
            Ok(reply) => Ok(reply),
            Err(cause) => {
                // If the whole computer has stopped, that is the error to report.
                self.computer.status()?;
                Err(self.failure("the app's server did not answer").because(cause))
            }
        }
    }

    /// Waits until the app has read its last input, then tells the bundle's server how long ago that input was given
    /// and read. A verifier counts its waits from those times.
    fn tell_of_last_input(&self) -> Result<(), Error> {
        let input = self.computer.wait_until_read()?;
        let given_s = input.map(|input| input.given.elapsed().as_secs_f64());
        let read_s = input.and_then(|input| input.read).map(|read| read.elapsed().as_secs_f64());
        self.request_json("/ext/rea/last-input", Some(&json!({"given_s": given_s, "read_s": read_s})))?;
        Ok(())
    }

    fn request_json(&self, route: &str, body: Option<&Value>) -> Result<Value, Error> {
        let body = body.map(|body| body.to_string().into_bytes());
        let reply = self.request(route, body.as_deref())?;
        serde_json::from_slice(&reply)
            .map_err(|cause| self.failure("the app's server did not answer in JSON").because(cause))
    }

    /// Calls `data/get`, `data/add` or `data/reset` on the bundle's server, and returns the result.
    pub fn call(&self, method: &str, params: Value) -> Result<Value, Error> {
        let call = json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params});
        let mut reply = self.request_json("", Some(&call))?;
        match reply["error"]["message"].as_str() {
            Some(message) => Err(Error::new(ErrorKind::Bundle, format!("{method} failed: {message}"))),
            None => Ok(reply["result"].take()),
        }
    }

    /// Returns why the app is not ready, by the bundle's own tests. The list is empty if the app is ready.
    pub fn problems(&self) -> Result<Vec<String>, Error> {
        let reply = self.request_json("/ext/computer-app/ready", None)?;
        Ok(reply["problems"].as_array().into_iter().flatten().filter_map(Value::as_str).map(str::to_owned).collect())
    }

    /// Fails if the computer has died or passed a limit, or if an app or a service has ended without being quit.
    pub fn check_alive(&self) -> Result<(), Error> {
        if let Some(passed) = self.computer.status()?.passed_limit {
            return Err(Error::new(ErrorKind::Bundle, passed));
        }
        match self.request_json("/ext/rea/crash", None)?["crash"].as_str() {
            Some(crash) => Err(Error::new(ErrorKind::Bundle, crash)),
            None => Ok(()),
        }
    }

    fn launch(&self) -> Result<(), Error> {
        self.computer.park_pointer()?;
        self.request_json("/ext/computer-app/launch", Some(&json!({})))?;
        Ok(())
    }

    pub(crate) fn launch_unless_held(&self) -> Result<(), Error> {
        if self.held { Ok(()) } else { self.launch() }
    }

    /// Launches the app unless it is running, and waits until it is ready.
    pub fn start_app(&self) -> Result<(), Error> {
        self.launch()?;
        self.wait_until_ready()
    }

    /// Waits until the bundle says that its app is ready, and the app is idle.
    pub fn wait_until_ready(&self) -> Result<(), Error> {
        self.wait_for_app(|| Ok(()))
    }

    /// Waits until the app is ready and idle, but fails as soon as [`Self::check_alive`] does.
    pub fn wait_unless_dead(&self) -> Result<(), Error> {
        self.wait_for_app(|| self.check_alive().map_err(|error| self.as_failure(&error)))
    }

    /// Returns `error` as a failure of the bundle, with the app's last output added and the hint kept.
    fn as_failure(&self, error: &Error) -> Error {
        let failure = self.failure(&error.to_string());
        match error.next_step() {
            Some(hint) => failure.hint(hint),
            None => failure,
        }
    }

    fn wait_for_app(&self, check: impl Fn() -> Result<(), Error>) -> Result<(), Error> {
        let mut seen = Vec::new();
        let mut problems = vec!["it shows no window".to_owned()];
        let mut asked = Instant::now();
        // Asking the bundle whether the app is ready starts several programs, so it is done only when the windows have
        // changed or `ASK_AGAIN` has passed.
        let ready = self.computer.system().wait_for(self.limits.wait() * 2, || {
            let windows: Vec<_> = self.computer.screen().windows()?.into_iter().map(|shown| shown.window).collect();
            let is_due = asked.elapsed() > ASK_AGAIN;
            if is_due {
                check()?;
                asked = Instant::now();
            }
            if !windows.is_empty() && (seen != windows || is_due) {
                problems = self.problems()?;
                seen = windows;
                asked = Instant::now();
            }
            Ok(if problems.is_empty() { Some(()) } else { None })
        })?;
        if ready.is_none() {
            return Err(self.not_ready(&problems, &seen));
        }
        self.computer.settle(CALM, CALM_LIMIT)?;
        self.computer.check_clock()?;
        tracing::debug!("the app is ready");
        // The last app to start should have the focus, but a late window of an earlier app may have taken it.
        if let Some(class) = self.last_app() {
            self.computer.focus_app(&class)?;
        }
        Ok(())
    }

    fn not_ready(&self, problems: &[String], windows: &[Window]) -> Error {
        let seconds = self.limits.wait_seconds * 2;
        let mut message = format!("the app was not ready within {seconds} s: {}", problems.join("; "));
        if !windows.is_empty() {
            let titles: Vec<_> = windows.iter().map(|window| format!("{:?}", window.title)).collect();
            message += &format!("\n  open windows: {}", titles.join(", "));
        }
        self.failure(&message)
    }

    /// The window class of the app that starts last, if several start at boot.
    fn last_app(&self) -> Option<String> {
        let (file, _) = self.computer.shared("app/starts.json");
        let starts: Vec<Value> = serde_json::from_slice(&fs::read(file).ok()?).ok()?;
        let start = self.start();
        let (task, _) = split_instance(&start);
        let apps = starts.iter().find(|entry| entry["name"] == task)?["apps"].as_array()?;
        let classes: Vec<_> = apps.iter().filter_map(|app| app["window"]["class"].as_str()).collect();
        if let [_, .., last] = classes[..] { Some(last.to_owned()) } else { None }
    }

    /// Grades the computer and the agent's `reply` with a task's `verify.py`, once the app has read its input. With
    /// `keep`, the state that was graded is returned too.
    pub(crate) fn verify_reply(&self, task: &str, reply: &Reply, keep: bool) -> Result<Verified, Error> {
        let (name, index) = split_instance(task);
        let (_, shared) = self.computer.shared("");
        let mut verifier = host_program(&shared, &self.bundle, &["verify"]);
        verifier.stdin = self.bundle.verifier_source(name)?;
        verifier.env.push(("REA_INSTANCE".into(), index.into()));
        verifier.env.push(("REA_SANDBOX_GOALS".into(), "1".into()));
        let system = self.computer.system();
        if system.sandbox || system.container {
            verifier.env.push(("REA_IS_CONTAINED".into(), "1".into()));
        }
        let state_file = if keep { Some(StateFile::of(&self.computer)?) } else { None };
        if let Some(file) = &state_file {
            verifier.env.push(("REA_HOST_KEEP".into(), file.for_verifier.to_string_lossy().into_owned()));
        }
        if !self.is_set_for(task) {
            let problem = format!("the computer did not start from the seed of {task}");
            return Err(Error::new(ErrorKind::OutOfOrder, problem).hint("reset it to that task first"));
        }
        match reply {
            Reply::None => {}
            Reply::Answer(text) => verifier.command.push(format!("ANSWER: {}", text.replace('\0', ""))),
            Reply::Declined => verifier.command.push("INFEASIBLE".into()),
        }
        self.tell_of_last_input()?;
        let output = self.computer.run_verifier(verifier, VERIFY_LIMIT)?;
        let checks = serde_json::from_str(output.stdout.lines().last().unwrap_or_default()).map_err(|_| {
            let why = output.stderr.lines().last().unwrap_or("it was killed");
            Error::new(ErrorKind::Bundle, format!("the verifier of {task} gave no verdict: {why}"))
        })?;
        Ok(Verified { checks, state: state_file.and_then(|file| file.read()) })
    }
}

/// Returns the method that a JSON-RPC call names, or `None` if `call` is not such a call.
pub fn method_of(call: &[u8]) -> Option<String> {
    #[derive(serde::Deserialize)]
    struct RpcCall {
        method: String,
    }
    let call: RpcCall = serde_json::from_slice(call).ok()?;
    Some(call.method)
}
