//! Many computers at once, and many resets in a row.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::Barrier;
use std::time::Duration;

use rea_bundle::Bundle;
use rea_computer::{Program, System};
use rea_core::Limits;
use rea_evidence::{DCONF_FILE, State};
use rea_host::Hosted;
use serde_json::json;

/// The Mousepad bundle, on today's runtime.
fn bundle(folder: &Path) -> Bundle {
    let capture = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../testdata/formats/1/capture");
    let capture = rea_evidence::Capture::open(&capture).unwrap();
    let tasks = rea_build::load_tasks(&capture, &[], &Default::default()).unwrap();
    let options = rea_export::Options { unreviewed: true, ..Default::default() };
    rea_export::export(&system(), &capture, &tasks, &options, &folder.join("bundle")).unwrap();
    Bundle::open(&folder.join("bundle")).unwrap()
}

fn system() -> System {
    System::new(env!("CARGO_BIN_EXE_rea").into())
}

fn shell(hosted: &Hosted, script: &str) -> String {
    let output = hosted.computer().run(Program::new(["sh", "-c", script]), Duration::from_secs(60)).unwrap();
    assert_eq!(output.code, 0, "{}", output.stderr);
    output.stdout
}

/// The owned files' digests, and dconf's keys.
fn state(hosted: &Hosted) -> BTreeMap<String, String> {
    let home = State::of_folder(&hosted.computer().home(), &Limits::default()).unwrap();
    let owned = |path: &&str| hosted.bundle().facts().owned.iter().any(|root| rea_core::is_within(path, root));
    let files = home.files().filter(owned).filter(|path| *path != DCONF_FILE);
    let files = files.map(|path| (path.to_owned(), home.digest(path).unwrap()));
    files.chain([("dconf".into(), shell(hosted, "dconf dump /"))]).collect()
}

/// Starts the app, makes a mess, and resets.
fn attempt(hosted: &Hosted, number: usize) {
    hosted.start_app().unwrap();
    shell(
        hosted,
        &format!("echo {number} | tee -a Documents/todo.txt > Documents/{number}; dconf write /a/k{number} 1"),
    );
    hosted.call("data/reset", json!({})).unwrap();
}

/// Processes in the computer, kilobytes of memory there and here, kilobytes on disk, and this process's open files.
fn footprint(hosted: &Hosted) -> [u64; 5] {
    let sum = "awk '/^RssAnon/ { sum += $2 } END { print sum }'";
    let inside = format!(
        "ls -d /proc/[0-9]* | wc -l; cat /proc/[0-9]*/status 2> /dev/null | {sum}; du -sck ~ /tmp /run | tail -1 | cut -f1"
    );
    let inside: Vec<u64> = shell(hosted, &inside).lines().map(|line| line.parse().unwrap()).collect();
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let own = status.lines().find_map(|line| line.strip_prefix("RssAnon:")?.trim_end_matches("kB").trim().parse().ok());
    [inside[0], inside[1], own.unwrap(), inside[2], fs::read_dir("/proc/self/fd").unwrap().count() as u64]
}

/// One test, since the second part measures this whole process.
#[test]
#[ignore = "needs real apps; `cargo xtask test` runs it"]
fn every_state_is_the_seed_and_nothing_grows() {
    let folder = tempfile::tempdir().unwrap();
    let (bundle, all_up) = (bundle(folder.path()), Barrier::new(8));
    let boot = || Hosted::boot_for(&system(), &bundle, "", Limits::default(), true);
    let one = || {
        let (hosted, _) = (boot(), all_up.wait());
        let hosted = hosted.unwrap();
        let seed = state(&hosted);
        attempt(&hosted, 0);
        (seed, state(&hosted), hosted)
    };
    let all = std::thread::scope(|threads| [(); 8].map(|()| threads.spawn(one)).map(|it| it.join().unwrap()));
    let seed = all[0].0.clone();
    assert!(
        seed.contains_key("Documents/todo.txt") && all.iter().all(|(first, last, _)| (first, last) == (&seed, &seed))
    );
    drop(all);

    let (hosted, mut early) = (boot().unwrap(), [0; 5]);
    for number in 1..=100 {
        attempt(&hosted, number);
        assert_eq!(state(&hosted), seed);
        early = if number == 10 { footprint(&hosted) } else { early };
    }
    let (late, slack) = (footprint(&hosted), [1, 3000, 1000, 8, 2]);
    println!("after 10 resets {early:?}, after 100 {late:?}");
    assert!((0..5).all(|at| late[at] <= early[at] + slack[at]));
}
