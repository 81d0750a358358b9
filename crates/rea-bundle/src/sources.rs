//! The files of a bundle that decide how a task goes, as they were at one moment, and their digests.

use std::fs;
use std::path::Path;

use rea_core::{Error, IoContext, Limits, is_within, name_to_os};
use rea_evidence::{State, sha256_hex};

use crate::layout::Files;
use crate::starts::artifact_of;
use crate::written::{FileDigests, is_as_written};

/// Names that agentenv's packer drops at any depth.
const DROPPED: [&str; 4] = [".DS_Store", "Thumbs.db", "desktop.ini", "__pycache__"];
const FOLDERS: [&str; 5] = ["envs", "artifacts", "tasks", "witness", "instances"];

/// The files of a bundle's env, tasks, verifiers, steps and instances.
#[derive(Debug, Clone, Default)]
pub struct Sources(pub Files);

impl Sources {
    /// Reads the source files of the bundle in `dir` into memory.
    pub fn read(dir: &Path) -> Result<Self, Error> {
        let mut files = Files::new();
        for folder in FOLDERS.into_iter().filter(|folder| dir.join(folder).is_dir()) {
            let found = State::of_folder(&dir.join(folder), &Limits::default())?;
            // agentenv drops symbolic links when it packs an env. In other folders, a link is read as its target.
            let paths: Vec<_> = if folder == "envs" {
                found.files().collect()
            } else {
                found.entries().keys().map(String::as_str).collect()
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

    /// Returns a source file that is missing, or is not as `written` says, if there is one.
    pub fn first_unlike<'a>(&self, written: &'a FileDigests) -> Option<&'a str> {
        let mut sources = written.keys().filter(|path| {
            FOLDERS.iter().any(|folder| is_within(path, folder)) && path.split('/').all(|part| !DROPPED.contains(&part))
        });
        let unlike = sources.find(|path| !self.0.get(*path).is_some_and(|bytes| is_as_written(written, path, bytes)));
        unlike.map(String::as_str)
    }

    /// Returns the digests of each of `tasks`. The env is hashed only once.
    pub fn digests<'a>(&self, tasks: &'a [String]) -> impl Iterator<Item = (&'a str, Digests)> {
        let env = self.listing(&["envs".to_owned()]);
        tasks.iter().map(move |task| {
            let task_files = self.listing(&[
                format!("artifacts/{task}-check"),
                format!("artifacts/{}", artifact_of(task)),
                format!("tasks/{task}.json"),
            ]);
            let steps = self.listing(&[format!("witness/{task}.yaml")]);
            let digests = Digests {
                run: sha256_hex(format!("{env}{task_files}").as_bytes()),
                witness: sha256_hex(format!("{env}{task_files}{steps}").as_bytes()),
            };
            (task.as_str(), digests)
        })
    }

    /// Returns a line with the SHA-256 and the path of each file at or below one of `roots`.
    fn listing(&self, roots: &[String]) -> String {
        let files = self.0.iter().filter(|(path, _)| roots.iter().any(|root| is_within(path, root)));
        files.map(|(path, bytes)| format!("{} {path:?}\n", sha256_hex(bytes))).collect()
    }
}

/// Digests of the files that a task's results depend on. A result stops applying when its digest changes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Digests {
    /// The digest for an agent's run. It covers the env, the task and its verifier.
    pub run: String,
    /// The digest for a witness. It covers the env, the task, its verifier and the witness's steps.
    pub witness: String,
}
