//! A bundle, running.

use std::fs;
use std::io::{self, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use rea_bundle::Bundle;
use rea_check::Verdict;
use rea_computer::{Booting, Bounds, Computer, Packages, Program, Spec, System};
use rea_core::{Error, ErrorKind, IoContext, Limits, Progress, name_to_os};
use rea_evidence::{Reply, State};
use serde_json::{Value, json};

use crate::pack;

const SOCKET: &str = "app/.agentenv/server.sock";
/// A little longer than agentenv gives a data call.
const CALL_LIMIT: Duration = Duration::from_secs(330);
/// An app may show its window a second before it has read its document.
const CALM: Duration = Duration::from_millis(300);
const CALM_LIMIT: Duration = Duration::from_secs(15);
const ASK_AGAIN: Duration = Duration::from_millis(500);
const VERIFY_LIMIT: Duration = Duration::from_secs(900);

/// A computer that has booted from a bundle.
pub struct Hosted {
    computer: Arc<Computer>,
    bundle: Bundle,
    installed: Packages,
    limits: Limits,
    held: bool,
    /// The task whose own seed it has started from, or nothing for the shared one.
    start: Mutex<String>,
}

/// What a computer has once it has booted.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Boot {
    /// The seed, and the app on its way.
    Launching,
    /// The seed, and no app.
    Held,
    /// The home as the last boot left it, and no app.
    AsItStands,
}

/// `system` on the root that a bundle runs in, which is built if it has to be.
pub fn system_for(system: &System, bundle: &Bundle, progress: &dyn Progress) -> Result<System, Error> {
    let facts = bundle.facts();
    let packages = facts.packages.iter().map(String::as_str);
    rea_base::provide(system, &facts.software, packages, progress)
}

/// A task's name and, for an instance such as `add-item/17`, its index.
fn parts(task: &str) -> (&str, &str) {
    task.split_once('/').unwrap_or((task, ""))
}

/// Names the seed of a task or an instance. Those with the same one can use the same computer.
pub fn start_of(bundle: &Bundle, task: &str) -> String {
    let (facts, (name, _)) = (bundle.facts(), parts(task));
    match facts.own_starts.contains_key(name) {
        true if facts.varied_seeds.iter().any(|it| it == name) => task.to_owned(),
        true => name.to_owned(),
        false => String::new(),
    }
}

impl Hosted {
    /// Starts a fresh computer from the seed of `task`, and the bundle's server in it, which lays the seed and launches
    /// the app. If it is `held`, then after the boot and after each reset the app waits for [`Self::start_app`], so that
    /// the home can be seen just as the bundle laid it.
    pub fn boot_for(system: &System, bundle: &Bundle, task: &str, limits: Limits, held: bool) -> Result<Self, Error> {
        let (system, start) = (&system_for(system, bundle, &())?, start_of(bundle, task));
        system.need("python3", "python3").and(system.need("xprop", "x11-utils"))?;
        let (bundle, installed, mut spec) = (bundle.frozen()?, Packages::read(system), Spec::default());
        spec.packages = bundle.facts().packages.clone();
        spec.largest_file = Some(limits.computer_disk.saturating_add(bundle.largest_file()?));
        if let Some(missing) = spec.packages.iter().find(|name| installed.real_name(name).is_none()) {
            return Err(Error::new(
                ErrorKind::Machine,
                format!("the bundle installs {missing}, which this machine does not have"),
            )
            .hint(format!("run `sudo apt-get install {missing}`")));
        }
        tracing::info!(bundle = bundle.facts().name, task, "booting");
        let booting = Booting::begin(system, &installed, &spec)?;
        start_server(&booting, &bundle, &start, if held { Boot::Held } else { Boot::Launching })?;
        let hosted =
            Self { computer: Arc::new(booting.finish()?), bundle, installed, limits, held, start: start.into() };
        hosted.greet_server().map(|()| hosted)
    }

    /// Whether it has started from the seed of `task`.
    pub fn is_set_for(&self, task: &str) -> bool {
        self.start() == start_of(&self.bundle, task)
    }

    /// Boots again in a new sandbox, from the seed of `task` or else the same one. Unless the app is held, this waits
    /// until it is ready.
    pub(crate) fn reboot(&self, task: Option<&str>) -> Result<(), Error> {
        if let Some(task) = task {
            *self.start.lock() = start_of(&self.bundle, task);
        }
        self.boot_again(if self.held { Boot::Held } else { Boot::Launching })?;
        if self.held { Ok(()) } else { self.wait_until_ready() }
    }

    /// Boots again in a new sandbox, from the same seed, and does not wait for the app.
    pub(crate) fn boot_again(&self, how: Boot) -> Result<(), Error> {
        let (start, keep_home) = (self.start(), how == Boot::AsItStands);
        self.computer.reboot(&self.installed, keep_home, |booting| start_server(booting, &self.bundle, &start, how))?;
        self.greet_server()
    }

    fn start(&self) -> String {
        self.start.lock().clone()
    }

    /// The first connection tells the server that the desktop is up, and it then launches the app unless that is held.
    fn greet_server(&self) -> Result<(), Error> {
        self.computer.park_pointer()?;
        let serving = self.computer.system().wait_for(CALL_LIMIT, || match self.computer.status()?.exit_code {
            Some(_) => Err(self.failure("its server stopped as it started")),
            None => Ok(UnixStream::connect(self.socket()).ok()),
        })?;
        serving.ok_or_else(|| self.failure("its server did not start"))?;
        self.computer.bound(Bounds { disk: self.limits.computer_disk, memory: self.limits.computer_memory })
    }

    fn failure(&self, what: &str) -> Error {
        let error = Error::new(ErrorKind::Bundle, what);
        let output = self.computer.last_output().replace('\n', "\n    ");
        if output.is_empty() { error } else { error.detail(format!("its last output:\n    {output}")) }
    }

    /// The computer, for its screen, mouse and keyboard.
    pub fn computer(&self) -> &Arc<Computer> {
        &self.computer
    }

    /// The bundle that it booted from.
    pub fn bundle(&self) -> &Bundle {
        &self.bundle
    }

    fn socket(&self) -> PathBuf {
        self.computer.shared(SOCKET).0
    }

    /// Sends the app's server a GET, or a POST of `body`, at `/svc/NAME/agentenv` followed by `route`. A `data/get` first
    /// waits until the app has read its input.
    pub fn request(&self, route: &str, body: Option<&[u8]>) -> Result<Vec<u8>, Error> {
        if body.and_then(method_of).as_deref() == Some("data/get") {
            self.tell_of_last_input()?;
        }
        self.computer.stop_noting();
        let exchange = || -> io::Result<Vec<u8>> {
            let mut stream = UnixStream::connect(self.socket())?;
            stream.set_read_timeout(Some(CALL_LIMIT))?;
            let (method, name) = (if body.is_some() { "POST" } else { "GET" }, &self.bundle.facts().name);
            let body = body.unwrap_or_default();
            write!(stream, "{method} /svc/{name}/agentenv{route} HTTP/1.0\r\nContent-Length: {}\r\n\r\n", body.len())?;
            stream.write_all(body)?;
            let mut reply = Vec::new();
            stream.read_to_end(&mut reply)?;
            let head = reply.windows(4).position(|it| it == b"\r\n\r\n").filter(|_| reply.starts_with(b"HTTP/1.0 200"));
            Ok(reply.split_off(head.ok_or(io::ErrorKind::InvalidData)? + 4))
        };
        exchange().map_err(|cause| {
            self.computer
                .status()
                .map_or_else(|stopped| stopped, |_| self.failure(&format!("the app's server did not answer: {cause}")))
        })
    }

    /// Waits until the app has read its input, and tells its server when that was, for a verifier to count from.
    fn tell_of_last_input(&self) -> Result<(), Error> {
        let input = self.computer.wait_until_read()?;
        let ago = |moment: Option<Instant>| moment.map(|moment| moment.elapsed().as_secs_f64());
        let ages = json!({"given_s": ago(input.map(|it| it.given)), "read_s": ago(input.and_then(|it| it.read))});
        self.request_json("/ext/rea/last-input", Some(&ages)).map(drop)
    }

    fn request_json(&self, route: &str, body: Option<&Value>) -> Result<Value, Error> {
        let reply = self.request(route, body.map(Value::to_string).as_ref().map(String::as_bytes))?;
        serde_json::from_slice(&reply)
            .map_err(|cause| self.failure(&format!("the app's server did not answer in JSON: {cause}")))
    }

    /// Calls `data/get`, `data/add` or `data/reset`, and returns the result.
    pub fn call(&self, method: &str, params: Value) -> Result<Value, Error> {
        let mut reply =
            self.request_json("", Some(&json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})))?;
        match reply["error"]["message"].as_str() {
            Some(message) => Err(Error::new(ErrorKind::Bundle, format!("{method} failed: {message}"))),
            None => Ok(reply["result"].take()),
        }
    }

    /// Why the app is not ready, by the bundle's own tests. Empty if it is.
    pub fn problems(&self) -> Result<Vec<String>, Error> {
        let reply = self.request_json("/ext/computer-app/ready", None)?;
        Ok(reply["problems"].as_array().into_iter().flatten().filter_map(Value::as_str).map(str::to_owned).collect())
    }

    /// Fails if the computer has died or passed a limit, or if an app or a service has ended without being quit.
    pub fn check_alive(&self) -> Result<(), Error> {
        if let Some(passed) = self.computer.status()?.passed_limit {
            return Err(Error::new(ErrorKind::Bundle, passed));
        }
        self.request_json("/ext/rea/crash", None)?["crash"]
            .as_str()
            .map_or(Ok(()), |it| Err(Error::new(ErrorKind::Bundle, it)))
    }

    fn launch(&self) -> Result<(), Error> {
        self.computer.park_pointer()?;
        self.request_json("/ext/computer-app/launch", Some(&json!({}))).map(drop)
    }

    pub(crate) fn launch_unless_held(&self) -> Result<(), Error> {
        if self.held { Ok(()) } else { self.launch() }
    }

    /// Launches the app unless it is running, and waits until it is ready.
    pub fn start_app(&self) -> Result<(), Error> {
        self.launch().and_then(|()| self.wait_until_ready())
    }

    /// Waits until the bundle says that its app is ready, and the app has come to rest.
    pub fn wait_until_ready(&self) -> Result<(), Error> {
        self.wait_for_app(|| Ok(()))
    }

    /// The same, but it fails as soon as [`Self::check_alive`] does.
    pub fn wait_unless_dead(&self) -> Result<(), Error> {
        self.wait_for_app(|| self.check_alive().map_err(|why| self.failure(&why.to_string())))
    }

    fn wait_for_app(&self, check: impl Fn() -> Result<(), Error>) -> Result<(), Error> {
        let (mut seen, mut problems) = (None, vec!["it shows no window".to_owned()]);
        let mut asked = Instant::now();
        // Asking starts several programs, so it is done seldom unless the windows have changed.
        let ready = self.computer.system().wait_for(self.limits.wait() * 2, || {
            let windows: Vec<_> = self.computer.screen().windows()?.into_iter().map(|shown| shown.window).collect();
            let is_due = asked.elapsed() > ASK_AGAIN;
            if is_due {
                check()?;
                asked = Instant::now();
            }
            if !windows.is_empty() && (seen.as_ref() != Some(&windows) || is_due) {
                (problems, seen, asked) = (self.problems()?, Some(windows), Instant::now());
            }
            Ok::<_, Error>(problems.is_empty().then_some(()))
        })?;
        let titles = seen.iter().flatten().map(|window| format!("{:?}", window.title)).collect::<Vec<_>>().join(", ");
        let windows = if titles.is_empty() { titles } else { format!("\n  open windows: {titles}") };
        ready.ok_or_else(|| {
            self.failure(&format!(
                "the app was not ready within {} s: {}{windows}",
                self.limits.wait_seconds * 2,
                problems.join("; ")
            ))
        })?;
        self.computer.settle(CALM, CALM_LIMIT)?;
        tracing::debug!("the app is ready");
        // An earlier app may have taken the focus back, with a window that came late.
        self.last_app().map_or(Ok(()), |class| self.computer.focus_app(&class))
    }

    /// The window class of the app that starts last, if several start at boot.
    fn last_app(&self) -> Option<String> {
        let starts: Vec<Value> =
            serde_json::from_slice(&fs::read(self.computer.shared("app/starts.json").0).ok()?).ok()?;
        let start = self.start();
        let apps = starts.iter().find(|it| it["name"] == parts(&start).0)?["apps"].as_array()?;
        let classes = Vec::from_iter(apps.iter().filter_map(|app| app["window"]["class"].as_str()));
        if let [_, .., last] = classes[..] { Some(last.to_owned()) } else { None }
    }

    /// Grades the computer with a task's `verify.py`, once the app has read its input. `reply` is what the agent has said.
    /// All that the verdict rests on is written to `keep`.
    pub(crate) fn verify_reply(&self, task: &str, reply: &Reply, keep: Option<&Path>) -> Result<Vec<Verdict>, Error> {
        let mut verifier = host(&self.computer.shared("").1, &self.bundle, &["verify"]);
        verifier.stdin = self.bundle.verifier_source(parts(task).0)?;
        verifier.env.push(("REA_INSTANCE".into(), parts(task).1.into()));
        verifier.env.extend(keep.map(|file| ("REA_HOST_KEEP".into(), file.to_string_lossy().into_owned())));
        if !self.is_set_for(task) {
            return Err(Error::new(
                ErrorKind::OutOfOrder,
                format!("the computer did not start from the seed of {task}"),
            )
            .hint("reset it to that task first"));
        }
        verifier.command.extend(match reply {
            Reply::None => None,
            Reply::Answer(text) => Some(format!("ANSWER: {}", text.replace('\0', ""))),
            Reply::Declined => Some("INFEASIBLE".into()),
        });
        self.tell_of_last_input()?;
        let output = self.computer.run_verifier(verifier, VERIFY_LIMIT)?;
        serde_json::from_str(output.stdout.lines().last().unwrap_or_default()).map_err(|_| {
            Error::new(
                ErrorKind::Bundle,
                format!(
                    "the verifier of {task} gave no verdict: {}",
                    output.stderr.lines().last().unwrap_or("it was killed")
                ),
            )
        })
    }
}

/// The method that a JSON-RPC call names.
pub fn method_of(call: &[u8]) -> Option<String> {
    #[derive(serde::Deserialize)]
    struct Call {
        method: String,
    }
    serde_json::from_slice(call).ok().map(|call: Call| call.method)
}

/// Puts rea's host and the bundle's env into a computer. As in agentenv, the server then lays the seed while the
/// desktop is still starting.
fn start_server(booting: &Booting, bundle: &Bundle, start: &str, how: Boot) -> Result<(), Error> {
    let (app, env_toml) = pack::app(bundle, start)?;
    booting.share("host", &pack::host())?;
    booting.share("app", &app)?;
    if how == Boot::AsItStands {
        // With this note, which names the seed, the bundle takes the boot for a restart of its server and lays nothing.
        booting.share("app/.agentenv", &State::of_files([("seed-laid", parts(start).0)]))?;
    }
    let (folder, inside) = booting.shared("app");
    // agentenv lets an app write only in its .agentenv.
    for path in app.entries().keys().map(String::as_str).chain([""]) {
        let file = folder.join(name_to_os(path));
        fs::set_permissions(&file, fs::Permissions::from_mode(if file.is_dir() { 0o555 } else { 0o444 }))
            .doing("protect", &file)?;
    }
    let mut server = host(&booting.shared("").1, bundle, &["serve", &env_toml]);
    server.cwd = Some(inside);
    server.env.push(("REA_HOST_IS_FIRST".into(), "1".into()));
    if how != Boot::Launching {
        server.env.push(("REA_HOST_HOLD".into(), "1".into()));
    }
    let facts = bundle.facts();
    server.env.push(("AGENTENV_APP_SETTINGS".into(), json!({&facts.name: {"start": start}}).to_string()));
    booting.launch(server)?;
    let apps = &facts.own_starts.get(parts(start).0).unwrap_or(&facts.desk).apps;
    booting.offer(apps.iter().map(|app| Program::new(&app.command)).collect(), false)
}

/// rea's host as a program, in a computer whose shared folder is `shared`.
fn host(shared: &Path, bundle: &Bundle, arguments: &[&str]) -> Program {
    let inside = |name| shared.join(name).to_string_lossy().into_owned();
    let mut program = Program::new(["python3", "-B", "-s", &inside("host/rea_host.py")].iter().chain(arguments));
    program.env =
        vec![("REA_HOST_SOCKET".into(), inside(SOCKET)), ("ENVIRONMENT_NAME".into(), bundle.facts().name.clone())];
    program
}
