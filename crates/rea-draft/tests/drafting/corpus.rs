//! The draft of every task in `testdata/corpus`, as a snapshot, so that a change to the drafter shows as a diff.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use flate2::read::GzDecoder;
use rayon::prelude::*;
use rea_check::{CheckRole, Subject, grade, score};
use rea_core::Limits;
use rea_draft::{Evidence, NamedState, draft, status};
use rea_evidence::State;

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

fn open(folder: &Path, name: &str) -> NamedState {
    let state = State::of_folder(&folder.join(name), &Limits::default()).unwrap();
    NamedState { name: name.to_owned(), state: Subject::new(state, Limits::default()) }
}

/// The task file, its status, the warnings, and how each state of the task is judged. Each must be judged rightly, with
/// the prompt as it is and in every language that it has been put in.
fn drafted(name: &str, folder: &Path, translations: &[&str]) -> String {
    let names = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut states = Vec::from_iter(
        names.filter(|it| it.starts_with("pass-") || it.starts_with("fail-")).map(|it| open(folder, &it)),
    );
    states.sort_by(|a, b| a.name.cmp(&b.name));
    let mut evidence = Evidence::new("", open(folder, "seed"), open(folder, "done"));
    let (own, mut text) = (fs::read_to_string(folder.join("task.txt")).unwrap(), String::new());
    for prompt in translations.iter().copied().chain([own.trim()]) {
        evidence.prompt = prompt.to_owned();
        let drafted = draft(name, &evidence).unwrap();
        let (task, status) = (rea_yaml::write(&drafted.task), status(&drafted.task, &drafted.trials));
        text = format!("{}\nstatus: {status:?}\n", shortened(&task));
        drafted.warnings.iter().for_each(|warning| writeln!(text, "warning: {warning}").unwrap());
        assert_eq!(score(&grade(&drafted.task, &evidence.done.state).unwrap()), 1.0, "{name}");
        let on_seed = grade(&drafted.task, &evidence.seed.state).unwrap();
        assert_eq!(score(&on_seed), 0.0, "{name}");
        assert!(on_seed.iter().all(|verdict| verdict.passed || verdict.role == CheckRole::Goal), "{name}");
        for state in &states {
            let verdicts = grade(&drafted.task, &state.state).unwrap();
            let failed = Vec::from_iter(verdicts.iter().filter(|it| !it.passed).map(|it| it.id.as_str()));
            assert_eq!(
                failed.is_empty(),
                state.name.starts_with("pass-"),
                "{name}/{} fails {failed:?}:\n{task}",
                state.name
            );
            let verdict = if failed.is_empty() { "passes".into() } else { format!("fails {}", failed.join(", ")) };
            writeln!(text, "{} scores {:.2} and {verdict}", state.name, score(&verdicts)).unwrap();
        }
    }
    text
}

/// The start of each check and of each line, which is what a person reads. Its fingerprint stands for the rest.
fn shortened(task: &str) -> String {
    let mut count = 0;
    let lines = task.lines().filter(|line| {
        count = if line.starts_with("     ") { count + 1 } else { 0 };
        count <= 30
    });
    lines.map(|line| String::from_iter(line.chars().take(240)) + "\n").collect()
}

#[test]
fn every_draft_is_as_its_snapshot() {
    let folder = tempfile::tempdir().unwrap();
    let files = walkdir::WalkDir::new(repository("testdata/corpus")).sort_by_file_name().into_iter().flatten();
    let archives: Vec<_> =
        files.filter_map(|it| Some((it.file_name().to_str()?.strip_suffix(".tar.gz")?.to_owned(), it))).collect();
    let translations = fs::read(repository("testdata/corpus/translations.json")).unwrap();
    let translations: BTreeMap<String, BTreeMap<String, String>> = serde_json::from_slice(&translations).unwrap();
    let drafts = archives.par_iter().map(|(name, archive)| {
        tar::Archive::new(GzDecoder::new(File::open(archive.path()).unwrap())).unpack(folder.path()).unwrap();
        (
            name,
            drafted(
                name,
                &folder.path().join(name),
                &Vec::from_iter(translations.get(name).into_iter().flatten().map(|(_, it)| it.as_str())),
            ),
        )
    });
    let threads = rayon::ThreadPoolBuilder::new().stack_size(rea_core::STACK_BYTES).build().unwrap();
    let drafts: Vec<_> = threads.install(|| drafts.collect());
    assert!(drafts.len() > 50);
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(repository("testdata/drafts"));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    let _bound = settings.bind_to_scope();
    drafts.into_iter().for_each(|(name, text)| insta::assert_snapshot!(name.as_str(), text));
}
