//! Bundles booted on rea's own host, with their real apps.

mod starved;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rea_bundle::Bundle;
use rea_capture::Player;
use rea_computer::{Computer, Program, Spec, System};
use rea_core::Limits;
use rea_evidence::{Capture, State};
use rea_host::{Episode, Hosted};
use serde_json::{Value, json};

const REA: &str = env!("CARGO_BIN_EXE_rea");

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

fn boot(system: &System, bundle: &Path) -> Arc<Hosted> {
    let hosted = Hosted::boot_for(system, &Bundle::open(bundle).unwrap(), "", Limits::default(), false).unwrap();
    hosted.start_app().unwrap_or_else(|error| panic!("{error}"));
    Arc::new(hosted)
}

fn reset(hosted: &Hosted) {
    hosted.call("data/reset", json!({})).unwrap();
    hosted.start_app().unwrap_or_else(|error| panic!("{error}"));
}

fn solve(hosted: &Hosted, task: &str) {
    let steps = hosted.bundle().solution(task).unwrap().steps;
    let mut player = Player::new(hosted.computer().clone(), Limits::default()).unwrap();
    player.replay(&steps, &mut |_| {}).unwrap_or_else(|error| panic!("{error}"));
}

fn passes(hosted: &Arc<Hosted>, task: &str) -> bool {
    Episode::new(hosted.clone()).grade(task).unwrap().iter().all(|verdict| verdict.passed)
}

fn file_part(path: &str, bytes: &[u8]) -> Value {
    json!({"kind": "file", "file": {"bytes": BASE64_STANDARD.encode(bytes)}, "metadata": {"urn:agentenv:data-objects/v1": {"path": path}}})
}

#[test]
#[ignore = "needs real apps; `cargo xtask test` runs it"]
fn the_gnucash_take_replays_rightly_also_on_a_starved_machine() {
    let task = "record-grocery-purchase";
    for starved in [false, true, true] {
        let _starved = starved.then(starved::Starved::begin);
        let hosted = boot(&System::new(REA.into()), &repository("exported/gnucash"));
        solve(&hosted, task);
        assert!(passes(&hosted, task));
    }
}

#[test]
#[ignore = "needs real apps; `cargo xtask test` runs it"]
fn a_double_click_counts_however_soon_it_follows_another_click() {
    let hosted = boot(&System::new(REA.into()), &repository("exported/gnucash"));
    // With a wait after it, a click is followed at once.
    let wait = json!({"wait_window": {"title": "Accounts"}});
    let steps = json!([{"click": [11, 182]}, {"click": [30, 205]}, {"click": [131, 297]}, wait,
        {"double_click": [131, 251]}, {"wait_window": {"title": "Checking Account"}}]);
    let mut player = Player::new(hosted.computer().clone(), Limits::default()).unwrap();
    assert_eq!(player.play(&serde_json::from_value::<Vec<_>>(steps).unwrap()).map_err(|it| it.to_string()), Ok(()));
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
#[ignore = "needs real apps; `cargo xtask test` runs it"]
fn a_seed_is_respelled_for_each_computer_and_a_reset_restores_dconf() {
    let folder = tempfile::tempdir().unwrap();
    let scenario = json!({
        "name": "speller", "command": ["sh", "-c", SPELLS_ITS_NAMES], "files": {"notes.txt": "notes.txt"},
        "tasks": [{
            "name": "wrap", "prompt": "Turn on word wrap.", "steps": [{"key": "Alt+d"}, {"key": "w"}],
            "file": ".config/dconf/user",
            "goals": [{"says": "word wrap", "set": "org/xfce/mousepad/preferences/view/word-wrap", "to": true}],
            "may_change": ["org/xfce/mousepad/state"],
        }],
    });
    fs::write(folder.path().join("notes.txt"), "Served from localhost.\n").unwrap();
    fs::write(folder.path().join("scenario.json"), scenario.to_string()).unwrap();
    let built = Command::new(REA)
        .args(["build", "scenario.json", "--no-experiments"])
        .current_dir(folder.path())
        .output()
        .unwrap();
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
    // Only the verifier knows the name, since it must put each computer's own in its place in what it guards.
    let names_host = |path: &&str| path.contains(&captured_host) || text(&exported, path).contains(&captured_host);
    assert_eq!(Vec::from_iter(exported.files().filter(names_host)), ["artifacts/wrap-check/verify.py"]);

    // With no sandbox the user and the home are others too.
    for sandbox in [true, false] {
        let mut system = System::new(REA.into());
        system.sandbox = sandbox;
        let hosted = boot(&system, &bundle);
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

#[test]
#[ignore = "needs real apps; `cargo xtask test` runs it"]
fn an_app_that_redraws_a_whole_field_for_its_caret_comes_to_rest() {
    let (system, limit) = (System::new(REA.into()), Duration::from_secs(30));
    let computer = Computer::start(&system, &Spec::default()).unwrap();
    let field = "import tkinter; field = tkinter.Entry(); field.pack(); field.focus(); field.mainloop()";
    computer.launch(&Program::new(["python3", "-c", field]), false).unwrap();
    system.wait_for(limit, || computer.screen().focused()).unwrap().unwrap();
    // Tk's caret is on for 600 ms and off for 300.
    assert!(computer.settle(Duration::from_millis(700), limit).unwrap());
}
