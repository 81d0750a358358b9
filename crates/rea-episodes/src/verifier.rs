//! Having a bundle's own verifier grade kept states, in a sandbox. `rea_worker/regrading.py` is the other end.

use std::collections::BTreeMap;
use std::fs;

use rea_check::Verdict;
use rea_core::{Error, ErrorKind, IoContext, PrivateFolder};
use rea_evidence::Entry;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::kept::{Kept, digest_in};
use crate::seed::Unpacked;

/// How long one state may take. LibreOffice alone may take two minutes.
const LIMIT_S: usize = 300;

/// A kept state, and the seed that the bundle now has for it.
pub(crate) struct Case<'a> {
    pub(crate) kept: &'a Kept,
    pub(crate) seed_now: &'a Unpacked,
}

/// The verdicts on one state, or why there are none.
pub(crate) type Graded = Result<Vec<Verdict>, Error>;

impl Case<'_> {
    /// Writes the state's contents into `folder`, and returns the state as `regrade_runner.py` takes it.
    fn lay(&self, folder: &PrivateFolder) -> Result<Value, Error> {
        let Self { kept, seed_now } = self;
        let mut entries = kept.listing();
        // A mended goal may name a hidden file that the bundle did not have. No agent can have changed that.
        for (path, entry) in &seed_now.seed.entries {
            if !kept.seed.entries.contains_key(path) {
                entries.entry(path.clone()).or_insert_with(|| entry.clone());
            }
        }
        let mut listed = BTreeMap::new();
        for (path, entry) in &entries {
            if let Some(digest) = digest_in(entry).filter(|_| !kept.end.digest_only.contains(path)) {
                let file = folder.at("objects").join(rea_core::file_name(digest));
                if !file.exists() {
                    let bytes = seed_now.contents.get(digest).cloned().map_or_else(|| kept.store.get(digest), Ok)?;
                    fs::write(&file, bytes).doing("write", &file)?;
                }
            }
            let described = match entry {
                Entry::File { size, sha256, .. } => json!({"kind": "file", "size": size, "sha256": sha256}),
                Entry::Folder { .. } => json!({"kind": "folder"}),
                Entry::Link { target } => json!({"kind": "link", "target": target}),
                Entry::Other { .. } => json!({"kind": "other"}),
            };
            listed.insert(path, described);
        }
        let index = kept.record.index.map(|index| index.to_string()).unwrap_or_default();
        Ok(json!({"entries": listed, "index": index, "reply": kept.reply(), "respelling": kept.end.respelling}))
    }
}

/// Grades each case with `verifier`, the text of a `verify.py`. Fails only if this machine can grade none.
pub(crate) fn grade_all(verifier: &str, cases: &[Case<'_>]) -> Result<Vec<Graded>, Error> {
    let folder = PrivateFolder::new("regrade")?;
    let write = |name: &str, text: &str| fs::write(folder.at(name), text).doing("write", &folder.at(name));
    write("verify.py", verifier)?;
    write("regrade_runner.py", rea_python::source("rea_worker/regrade_runner.py"))?;
    fs::create_dir(folder.at("objects")).doing("create", &folder.at("objects"))?;
    let laid = Vec::from_iter(cases.iter().map(|case| case.lay(&folder)));

    let states = Vec::from_iter(laid.iter().flatten());
    let mut graded = Vec::new();
    // If a state ends the verifier, as by taking all memory, it is blamed and the verifier starts again after it.
    while graded.len() < states.len() {
        let waiting = &states[graded.len()..];
        write("states.json", &json!(waiting).to_string())?;
        graded.extend(run(&folder, waiting.len())?);
    }
    let mut graded = graded.into_iter();
    Ok(laid.into_iter().map(|laid| laid.and_then(|_| graded.next().expect("each state has an outcome"))).collect())
}

/// Runs the verifier on the `count` states in `folder`. Returns at least one outcome.
fn run(folder: &PrivateFolder, count: usize) -> Result<Vec<Graded>, Error> {
    #[derive(Deserialize)]
    struct Printed {
        lines: Vec<String>,
        said: String,
    }
    let job = json!({"job": "regrade", "folder": folder.at("").to_string_lossy(), "limit_s": LIMIT_S * count});
    let Printed { lines, said } = rea_python::ask(&job, |_| Err(Error::input("a regrade reads no file")))?;
    let failure = |why: &str| Error::new(ErrorKind::Bundle, format!("the verifier gave no verdict: {why}"));
    let outcomes = lines.iter().map_while(|line| serde_json::from_str::<Result<_, String>>(line).ok()).take(count);
    let mut graded = Vec::from_iter(outcomes.map(|outcome| outcome.map_err(|why| failure(&why))));
    if graded.len() < count {
        graded.push(Err(failure(&said)));
    }
    Ok(graded)
}
