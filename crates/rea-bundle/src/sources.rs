//! The files of a bundle that decide how a task goes, as they were at one moment, and their digests.

use std::fs;
use std::path::Path;

use rea_core::{Error, IoContext, Limits, is_within, name_to_os};
use rea_evidence::{State, sha256_hex};

use crate::layout::Files;

/// Names that agentenv's packer drops at any depth.
const DROPPED: [&str; 4] = [".DS_Store", "Thumbs.db", "desktop.ini", "__pycache__"];
const FOLDERS: [&str; 5] = ["envs", "artifacts", "tasks", "witness", "instances"];

/// The files of a bundle's env, tasks, verifiers, steps and instances.
#[derive(Debug, Clone, Default)]
pub struct Sources(pub Files);

impl Sources {
    /// Reads those of the bundle in `dir`.
    pub fn read(dir: &Path) -> Result<Self, Error> {
        let mut files = Files::new();
        for folder in FOLDERS.into_iter().filter(|folder| dir.join(folder).is_dir()) {
            let found = State::of_folder(&dir.join(folder), &Limits::default())?;
            // Packing an env drops its links. Elsewhere a link is read as its file.
            let paths: Vec<_> = if folder == "envs" {
                found.files().collect()
            } else {
                found.entries().keys().map(|it| &**it).collect()
            };
            for path in paths.into_iter().filter(|path| path.split('/').all(|part| !DROPPED.contains(&part))) {
                let file = dir.join(folder).join(name_to_os(path));
                if file.is_file() {
                    files.insert(format!("{folder}/{path}"), fs::read(&file).doing("read", &file)?);
                }
            }
        }
        Ok(Self(files))
    }

    /// The digests of each of `tasks`. The env is hashed once for all.
    pub fn digests<'a>(&self, tasks: &'a [String]) -> impl Iterator<Item = (&'a str, Digests)> {
        let of = |roots: &[&str]| {
            let files = self.0.iter().filter(|(path, _)| roots.iter().any(|root| is_within(path, root)));
            files.map(|(path, bytes)| format!("{} {path:?}\n", sha256_hex(bytes))).collect::<String>()
        };
        let env = of(&["envs"]);
        tasks.iter().map(move |task| {
            let start = format!("artifacts/{}", crate::starts::artifact_of(task));
            let run = env.clone() + &of(&[&format!("artifacts/{task}-check"), &start, &format!("tasks/{task}.json")]);
            let witness = run.clone() + &of(&[&format!("witness/{task}.yaml")]);
            (task.as_str(), Digests { run: sha256_hex(run.as_bytes()), witness: sha256_hex(witness.as_bytes()) })
        })
    }
}

/// What a result holds for. It stops applying when any of those files changes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Digests {
    /// Of all that an agent meets and is graded by: the env, the task and its verifier.
    pub run: String,
    /// Of those, and of the steps that a witness takes.
    pub witness: String,
}
