//! Bundles booted on rea's own host, with their real apps, and graded by the real `agent-env`.

use std::net::{Shutdown, TcpListener};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{fs, io, thread};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rea_capture::Player;
use rea_computer::{Program, System};
use rea_evidence::{Capture, Limits, State};
use rea_export::Bundle;
use rea_host::Hosted;
use serde_json::{Value, json};

const REA: &str = env!("CARGO_BIN_EXE_rea");

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

fn boot(bundle: &Path) -> Hosted {
    let hosted = Hosted::boot(&System::new(REA.into()), &Bundle::open(bundle).unwrap(), Limits::default()).unwrap();
    wait_until_calm(&hosted);
    hosted
}

fn wait_until_calm(hosted: &Hosted) {
    hosted.wait_until_ready().unwrap_or_else(|error| panic!("{error}"));
    hosted.computer().settle(Duration::from_millis(700), Duration::from_secs(20)).unwrap();
}

fn reset(hosted: &Hosted) {
    hosted.call("data/reset", json!({})).unwrap();
    wait_until_calm(hosted);
}

fn solve(hosted: &Hosted, task: &str) {
    let steps = hosted.bundle().solution(task).unwrap().steps;
    Player::new(hosted.computer().clone(), Limits::default())
        .unwrap()
        .play(&steps)
        .unwrap_or_else(|error| panic!("{error}"));
}

fn passes(hosted: &Hosted, task: &str) -> bool {
    hosted.verify(task).unwrap().iter().all(|verdict| verdict.result)
}

fn file_part(path: &str, bytes: &[u8]) -> Value {
    json!({"kind": "file", "file": {"bytes": BASE64_STANDARD.encode(bytes)}, "metadata": {"urn:agentenv:data-objects/v1": {"path": path}}})
}

/// Passes a loopback port through to the bundle's server, and returns its address.
fn on_loopback(hosted: &Hosted) -> String {
    let (listener, socket) = (TcpListener::bind("127.0.0.1:0").unwrap(), hosted.socket());
    let address = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for client in listener.incoming().flatten() {
            let Ok(server) = UnixStream::connect(&socket) else { continue };
            thread::scope(|threads| {
                threads.spawn(|| io::copy(&mut &client, &mut &server));
                let _ = io::copy(&mut &server, &mut &client).and(client.shutdown(Shutdown::Both));
            });
        }
    });
    address
}

/// The real `agent-env`, on a copy of a bundle that also has each task without its agent, as `grade-only`.
struct AgentEnv {
    folder: tempfile::TempDir,
    address: String,
}

impl AgentEnv {
    fn new(hosted: &Hosted, task: &str) -> Self {
        let folder = tempfile::Builder::new().prefix("agentenv-").tempdir().unwrap();
        let bundle = folder.path().join("bundle");
        State::of_folder(hosted.bundle().dir(), &Limits::default()).unwrap().lay(&bundle).unwrap();
        let mut steps: Vec<Value> =
            serde_json::from_slice(&fs::read(bundle.join(format!("tasks/{task}.json"))).unwrap()).unwrap();
        steps.retain(|step| step["type"] == "deploy_env" || step["type"] == "env_outcome_verifier");
        fs::write(bundle.join("tasks/grade-only.json"), json!(steps).to_string()).unwrap();
        Self { folder, address: on_loopback(hosted) }
    }

    fn run(&self, arguments: &[&str]) -> String {
        let venv = std::env::var_os("REA_VENV").map_or(repository("target/venv"), PathBuf::from);
        let (plugin, home) = (repository("tests/agentenv_plugin"), self.folder.path());
        let mut command = Command::new(venv.join("bin/agent-env"));
        command
            .args(["run", "bundle"])
            .args(arguments)
            .current_dir(home)
            .env_clear()
            .env("HOME", home)
            .env("PATH", "/usr/bin:/bin");
        command
            .env("DOCKER_HOST", format!("unix://{}/no-docker.sock", home.display()))
            .env("COMPUTER_URL", &self.address);
        command
            .env("PYTHONPATH", &plugin)
            .env("AGENT_ENV_CONFIG", plugin.join("config.toml"))
            .env("PYTHONDONTWRITEBYTECODE", "1");
        let output = command.output().expect("agent-env is installed by `cargo xtask test`");
        String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned()
    }

    #[track_caller]
    fn says(&self, task: &str, summary: &str) {
        let said = self.run(&["--task", task]);
        assert!(said.contains(&format!("tasks/{task}.json v1: {summary}")), "expected {summary:?} in:\n{said}");
    }
}

fn is_graded_rightly(name: &str, task: &str) {
    let hosted = boot(&repository(&format!("exported/{name}")));
    let agent_env = AgentEnv::new(&hosted, task);
    let (zero, one) = ("scored below 1 (grade: 0)", "passed (grade: 1)");
    let windows = || hosted.computer().screen().windows().unwrap().len();
    agent_env.says("smoke", "unscored");
    agent_env.says("grade-only", zero);
    assert_eq!(windows(), 1, "no dialog greets the start");

    solve(&hosted, task);
    agent_env.says("grade-only", one);

    reset(&hosted);
    agent_env.says("grade-only", zero);
    assert_eq!(windows(), 1, "no dialog greets the start after a reset");

    // The capture's own end state, put in through data/add, passes too.
    let end = Capture::open(&repository(&format!("captures/{name}"))).unwrap().state(task).unwrap();
    let documents = end.files().filter(|path| path.starts_with("Documents/") && end.side(path).is_none());
    hosted
        .call(
            "data/add",
            json!({"parts": Vec::from_iter(documents.map(|path| file_part(path, &end.read(path).unwrap())))}),
        )
        .unwrap();
    assert!(passes(&hosted, task));

    // The whole task is sound as far as agent-env can tell with no model and no Docker.
    let said = agent_env.run(&["--task", task, "--dry-run"]);
    let problems: Vec<_> = said.lines().skip_while(|line| !line.starts_with("Error: ")).collect();
    assert!(
        matches!(problems[..], [model, docker] if model.contains("no model endpoint") && docker.contains("docker")),
        "{said}"
    );

    drop(hosted);
    assert!(!agent_env.run(&["--task", "grade-only"]).contains("scored"), "an app that is gone is no failed attempt");
}

#[test]
fn agent_env_grades_the_gnucash_bundle() {
    is_graded_rightly("gnucash", "record-grocery-purchase");
}

#[test]
fn agent_env_grades_the_mypaint_bundle() {
    is_graded_rightly("mypaint", "rename-sketch-layer");
}

/// Writes the computer's names in every way that an app might, once, and then becomes an editor.
const SPELLS_ITS_NAMES: &str = r#"
mkdir -p .config/speller .config/speller/empty && cd .config/speller && if [ ! -e names ]; then
  host=$(hostname)
  printf '%s\n' "db=localhost" "host=$host" "who=$USER@$host" "home=$HOME/a" "uri=file://$HOME/a" \
    "encoded=$(echo "$HOME" | sed 's|/|%2F|g')" "other=/home/username" > names
  echo "$host" | gzip > packed.gz
  echo kept > "seen-on-$host"; echo "naïve" > "é desktop.ini"; touch desktop.ini; chmod 700 desktop.ini; ln -s "$HOME/notes.txt" link
  dconf write /org/example/host "'$host localhost'"
fi; cd; exec mousepad notes.txt"#;

#[test]
fn a_seed_is_respelled_for_each_computer_and_a_reset_restores_dconf() {
    let folder = tempfile::tempdir().unwrap();
    let scenario = json!({
        "name": "speller", "command": ["sh", "-c", SPELLS_ITS_NAMES], "files": {"notes.txt": "notes.txt"},
        "tasks": [{"name": "wrap", "prompt": "Turn on word wrap.", "steps": [{"key": "Alt+d"}, {"key": "w"}]}],
    });
    fs::write(folder.path().join("notes.txt"), "Served from localhost.\n").unwrap();
    fs::write(folder.path().join("scenario.json"), scenario.to_string()).unwrap();
    let built = Command::new(REA).args(["build", "scenario.json"]).current_dir(folder.path()).output().unwrap();
    let said = String::from_utf8_lossy(&built.stderr);
    assert!(built.status.success(), "{said}");
    assert!(said.contains("packed.gz holds the capture's host name where it cannot be respelled"), "{said}");

    let captured_host =
        Capture::open(&folder.path().join("captures/speller")).unwrap().manifest().computer.host.clone();
    let (bundle, names) = (folder.path().join("exported/speller"), |host: &str, user: &str, home: &str| {
        let encoded = home.replace('/', "%2F");
        format!(
            "db=localhost\nhost={host}\nwho={user}@{host}\nhome={home}/a\nuri=file://{home}/a\nencoded={encoded}\nother=/home/username\n"
        )
    });
    let exported = State::of_folder(&bundle, &Limits::default()).unwrap();
    let text = |state: &State, path: &str| String::from_utf8_lossy(&state.read(path).unwrap()).into_owned();
    assert_eq!(text(&exported, "envs/speller/seed/.config/speller/names"), names("localhost", "user", "/home/user"));
    assert!(
        exported.files().all(|path| !path.contains(&captured_host) && !text(&exported, path).contains(&captured_host))
    );

    // With no sandbox the user and the home are others too.
    for sandbox in [true, false] {
        let mut system = System::new(REA.into());
        system.sandbox = sandbox;
        let hosted = Hosted::boot(&system, &Bundle::open(&bundle).unwrap(), Limits::default()).unwrap();
        wait_until_calm(&hosted);
        let (computer, own) = (hosted.computer(), hosted.computer().identity());
        assert_ne!(own.host, captured_host);
        let dconf =
            |key: &str| computer.run(Program::new(["dconf", "read", key]), Duration::from_secs(20)).unwrap().stdout;
        let is_the_seed = || {
            let home = State::of_folder(&computer.home(), &Limits::default()).unwrap();
            assert_eq!(text(&home, ".config/speller/names"), names(&own.host, &own.user, &own.home));
            assert_eq!(text(&home, &format!(".config/speller/seen-on-{}", own.host)), "kept\n");
            assert_eq!(text(&home, ".config/speller/é desktop.ini"), "naïve\n");
            assert_eq!(text(&home, "notes.txt"), "Served from localhost.\n");
            assert_eq!(json!(home.entries()[".config/speller/desktop.ini"])["mode"], 0o700);
            assert_eq!(json!(home.entries()[".config/speller/link"])["target"], format!("{}/notes.txt", own.home));
            assert_eq!(json!(home.entries()[".config/speller/empty"])["kind"], "folder");
            assert_eq!(dconf("/org/example/host"), format!("'{} localhost'\n", own.host));
            assert_eq!(dconf("/org/xfce/mousepad/preferences/view/word-wrap"), "");
        };
        is_the_seed();
        solve(&hosted, "wrap");
        assert!(passes(&hosted, "wrap"));
        let reply = hosted.call("data/get", json!({})).unwrap();
        assert_eq!(reply["parts"][0]["data"]["state"]["notes.txt"], json!({"lines": ["Served from localhost."]}));
        reset(&hosted);
        // A running dconf service would now write back whatever it remembers.
        computer.run(Program::new(["dconf", "write", "/org/example/later", "1"]), Duration::from_secs(20)).unwrap();
        is_the_seed();
        assert!(!passes(&hosted, "wrap"));
        let outside = hosted.call("data/add", json!({"parts": [file_part(".profile", b"x")]})).unwrap_err();
        assert!(outside.to_string().contains("outside the app's paths") && !computer.home().join(".profile").exists());
    }
}
