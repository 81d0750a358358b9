//! The draft of every task in `testdata/corpus`, as a snapshot, so that a change to the drafter shows as a diff.

use std::fmt::Write;
use std::fs::{self, File};
use std::path::Path;

use flate2::read::GzDecoder;
use rayon::prelude::*;
use rea_build::open_take;
use rea_check::grade;
use rea_draft::{Evidence, draft};
use rea_evidence::Limits;

use crate::repository;

/// The task file, the warnings, and how each state of the task is judged.
fn drafted(name: &str, folder: &Path) -> String {
    let open = |state: &str| {
        let mut take = open_take(&folder.join(state), &Limits::default()).unwrap();
        take.name = state.to_owned();
        take
    };
    let prompt = fs::read_to_string(folder.join("task.txt")).unwrap();
    let drafted = match draft(name, &Evidence::new(prompt.trim(), open("seed"), open("done"))) {
        Ok(drafted) => drafted,
        Err(error) => return format!("No draft: {error}"),
    };
    let mut text = rea_view::yaml::write(&drafted.task) + "\n";
    drafted.warnings.iter().for_each(|warning| writeln!(text, "warning: {warning}").unwrap());
    let names = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut states: Vec<_> = names.filter(|name| name.starts_with("pass-") || name.starts_with("fail-")).collect();
    states.sort();
    for state in states {
        let outcomes = grade(&drafted.task, &open(&state).state).unwrap();
        let failed: Vec<_> = outcomes.iter().filter(|it| !it.passed).map(|it| it.id.as_str()).collect();
        let mark = if failed.is_empty() == state.starts_with("pass-") { "right" } else { "WRONG" };
        let verdict = if failed.is_empty() { "passes".into() } else { format!("fails {}", failed.join(", ")) };
        writeln!(text, "{mark}: {state} {verdict}").unwrap();
    }
    text
}

#[test]
fn every_draft_is_as_its_snapshot() {
    let folder = tempfile::tempdir().unwrap();
    let files = walkdir::WalkDir::new(repository("testdata/corpus")).sort_by_file_name().into_iter().flatten();
    let archives: Vec<_> =
        files.filter_map(|it| Some((it.file_name().to_str()?.strip_suffix(".tar.gz")?.to_owned(), it))).collect();
    let drafts = archives.par_iter().map(|(name, archive)| {
        tar::Archive::new(GzDecoder::new(File::open(archive.path()).unwrap())).unpack(folder.path()).unwrap();
        (name, drafted(name, &folder.path().join(name)))
    });
    let threads = rayon::ThreadPoolBuilder::new().stack_size(rea_build::STACK_BYTES).build().unwrap();
    let drafts: Vec<_> = threads.install(|| drafts.collect());
    assert!(drafts.len() > 50);
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(repository("testdata/drafts"));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    let _bound = settings.bind_to_scope();
    drafts.into_iter().for_each(|(name, text)| insta::assert_snapshot!(name.as_str(), text));
}
