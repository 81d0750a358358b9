//! Reading a capture, which always verifies it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rea_core::{Error, IoContext, Limits, Stored, check_name, name_to_os, os_to_name, relative_path};

use crate::store::{Store, tampered};
use crate::{Checkpoint, Entry, Manifest, Role, State, sha256_hex};

pub(crate) const MANIFEST: &str = "manifest.json";
pub(crate) const ID: &str = "evidence-id";

/// Returns the evidence id of a manifest, and the bytes of its file.
pub(crate) fn seal(manifest: &serde_json::Value) -> (String, Vec<u8>) {
    let canonical = serde_json_canonicalizer::to_vec(manifest).expect("a JSON value has a canonical form");
    (format!("ev_{}", sha256_hex(&canonical)), format!("{manifest:#}\n").into_bytes())
}

/// A capture whose every byte has been checked against its evidence id.
#[derive(Debug, Clone)]
pub struct Capture {
    dir: PathBuf,
    id: String,
    manifest: Manifest,
    trees: BTreeMap<String, BTreeMap<String, Entry>>,
    /// By task name, the capture that holds rea's own experiments on that task.
    experiments: BTreeMap<String, Capture>,
}

impl Capture {
    /// Whether `dir` looks like a capture rather than a home.
    pub fn is_at(dir: &Path) -> bool {
        dir.join(ID).is_file() && dir.join(MANIFEST).is_file()
    }

    /// Opens and verifies the capture in `dir`, with each task's experiments, unless they replayed a take since replaced.
    pub fn open(dir: &Path) -> Result<Self, Error> {
        let mut capture = Self::open_alone(dir)?;
        for task in &capture.manifest.tasks {
            let folder = capture.experiments_dir(&task.name);
            if !Self::is_at(&folder) {
                continue;
            }
            let experiments = Self::open_alone(&folder)?;
            // Experiments that were made from another seed or another right take are out of date.
            let seed = capture.manifest.seed_of(&task.name);
            let has_same_seed = experiments.trees.get("seed") == capture.trees.get(&seed);
            let has_same_take = experiments.trees.get(&task.name) == capture.trees.get(&task.name);
            if has_same_seed && has_same_take {
                capture.experiments.insert(task.name.clone(), experiments);
            }
        }
        Ok(capture)
    }

    /// Opens and verifies the capture in `dir`, without its experiments.
    pub(crate) fn open_alone(dir: &Path) -> Result<Self, Error> {
        let (id, mut manifest) = read_manifest(dir)?;
        let store = Store::of(dir);
        let mut trees = BTreeMap::new();
        let mut contents = BTreeMap::new();
        for checkpoint in &manifest.checkpoints {
            let name = &checkpoint.name;
            let tree = read_tree(&store, checkpoint)?;
            for (path, entry) in &tree {
                if let Entry::File { sha256: Some(digest), .. } = entry {
                    contents.entry(digest.clone()).or_insert_with(|| format!("{path} in `{name}`"));
                }
            }
            if let Some(digest) = &checkpoint.screenshot {
                contents.insert(digest.clone(), format!("the screenshot of `{name}`"));
            }
            for (digest, number) in checkpoint.step_screenshots.iter().zip(1..) {
                contents.insert(digest.clone(), format!("the screenshot of step {number} of `{name}`"));
            }
            trees.insert(name.clone(), tree);
        }
        for deb in &mut manifest.software.debs {
            deb.file = store.path(&deb.sha256)?;
            contents.insert(deb.sha256.clone(), format!("the package {}", deb.package));
        }
        contents.par_iter().try_for_each(|(digest, what)| store.verify(digest, what))?;
        Ok(Self { dir: dir.to_owned(), id, manifest, trees, experiments: BTreeMap::new() })
    }

    /// Returns a copy of the capture in which the checkpoint `seed` is the seed that `task` starts from. Takes that
    /// start from any other seed are left out.
    pub fn for_task(&self, task: &str) -> Self {
        let seed = self.manifest.seed_of(task);
        let shares_seed = |other: Option<&str>| match other {
            Some(other) => self.manifest.seed_of(other) == seed,
            None => seed == "seed",
        };
        let mut capture = self.clone();
        capture
            .manifest
            .checkpoints
            .retain(|checkpoint| checkpoint.role == Role::Before || shares_seed(checkpoint.task.as_deref()));
        capture.experiments.retain(|other, _| shares_seed(Some(other)));
        if let Some(desk) = self.manifest.own_starts.get(task) {
            capture.manifest.set_desk(desk.clone());
            for checkpoint in &mut capture.manifest.checkpoints {
                if checkpoint.name == seed {
                    checkpoint.name = "seed".into();
                    checkpoint.task = None;
                }
            }
            if let Some(tree) = self.trees.get(&seed) {
                capture.trees.insert("seed".into(), tree.clone());
            }
        }
        capture.manifest.own_starts.clear();
        capture
    }

    /// The capture's folder.
    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// The evidence id: `ev_` and the SHA-256 of the manifest's RFC 8785 form.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The manifest, which describes everything that was recorded.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// The folder for task files. It is inside the capture's folder, but the evidence id does not cover it.
    pub fn tasks_dir(&self) -> PathBuf {
        self.dir.join("tasks")
    }

    /// The folder for a task's experiments, which is a capture of its own.
    pub fn experiments_dir(&self, task: &str) -> PathBuf {
        self.dir.join("experiments").join(task)
    }

    /// The experiments on a task, if they have been run.
    pub fn experiments(&self, task: &str) -> Option<&Self> {
        self.experiments.get(task)
    }

    /// This capture's manifest, then the manifest of each task's experiments.
    pub fn manifests(&self) -> impl Iterator<Item = &Manifest> {
        [self].into_iter().chain(self.experiments.values()).map(|capture| &capture.manifest)
    }

    /// All checkpoints in order: `before`, `seed`, the recorded takes, then the takes made by experiment.
    pub fn checkpoints(&self) -> impl Iterator<Item = &Checkpoint> {
        let tried = self.experiments.values().flat_map(|tried| &tried.manifest.checkpoints);
        self.manifest.checkpoints.iter().chain(tried.filter(|checkpoint| checkpoint.is_experiment()))
    }

    /// Finds the capture that stores a checkpoint: this capture, or the capture of a task's experiments.
    fn holder(&self, checkpoint: &str) -> Option<&Self> {
        [self].into_iter().chain(self.experiments.values()).find(|capture| capture.trees.contains_key(checkpoint))
    }

    /// The takes of `task` that have `role`, in the order that they were made.
    pub fn takes<'a>(&'a self, task: &'a str, role: Role) -> impl Iterator<Item = &'a Checkpoint> {
        self.checkpoints().filter(move |checkpoint| checkpoint.is_take(task, role))
    }

    /// The state at a checkpoint.
    pub fn state(&self, checkpoint: &str) -> Result<State, Error> {
        let missing = || {
            Error::input(format!("the capture has no checkpoint `{checkpoint}`"))
                .hint(format!("it has {}", self.names()))
        };
        let holder = self.holder(checkpoint).ok_or_else(missing)?;
        Ok(State::stored(holder.trees[checkpoint].clone(), Store::of(&holder.dir)))
    }

    /// The PNG file of the screen at a checkpoint.
    pub fn screenshot(&self, checkpoint: &Checkpoint) -> Option<PathBuf> {
        Store::of(&self.holder(&checkpoint.name)?.dir).path(checkpoint.screenshot.as_deref()?).ok()
    }

    /// The PNG file of the screen after each step of a recorded checkpoint. An older capture has none.
    pub fn step_screenshots(&self, checkpoint: &Checkpoint) -> Result<Vec<PathBuf>, Error> {
        checkpoint.step_screenshots.iter().map(|digest| Store::of(&self.dir).path(digest)).collect()
    }

    /// Lists the checkpoints' names, for an error's hint.
    fn names(&self) -> String {
        let names: Vec<_> = self.checkpoints().map(|checkpoint| checkpoint.name.as_str()).collect();
        if names.is_empty() { "none".into() } else { names.join(", ") }
    }
}

fn read_manifest(dir: &Path) -> Result<(String, Manifest), Error> {
    let file = dir.join(MANIFEST);
    let id_file = dir.join(ID);
    if !file.exists() {
        return Err(not_a_capture(dir));
    }
    rea_core::check_contained(dir)?;
    let bytes = fs::read(&file).doing("read", &file)?;
    let value: serde_json::Value =
        serde_json::from_slice(&bytes).map_err(|error| tampered(&file, &format!("is not JSON ({error})")))?;
    if let Some(found) = value["format"].as_u64() {
        Stored::Capture.check_format(found).map_err(|error| error.prefixed(format!("{} ", file.display())))?;
    }
    let (id, expected) = seal(&value);
    let sealed = fs::read(&id_file).doing("read", &id_file)?;
    // The id file may have two lines: a writer lists the old id and the new one while it replaces the manifest.
    let id_line = format!("{id}\n");
    let is_listed = sealed.split_inclusive(|byte| *byte == b'\n').any(|line| line == id_line.as_bytes());
    if bytes != expected || !is_listed {
        return Err(tampered(&file, &format!("does not match the id in {}", id_file.display())));
    }
    let manifest: Manifest =
        serde_json::from_value(value).map_err(|error| tampered(&file, &format!("is malformed ({error})")))?;
    // The names of the capture, its tasks and its takes become file names, so they must be safe as such.
    let tasks = manifest.tasks.iter().map(|task| task.name.as_str());
    let takes = manifest.checkpoints.iter().flat_map(|checkpoint| checkpoint.name.split('.'));
    for name in tasks.chain(takes).chain([manifest.name.as_str()]) {
        check_name("anything", name).map_err(|error| tampered(&file, &error.to_string()))?;
    }
    Ok((id, manifest))
}

pub(crate) fn not_a_capture(dir: &Path) -> Error {
    Error::input(format!("{} is not a capture: it has no manifest.json", dir.display()))
        .cli_hint("give the folder that `rea capture` made")
}

fn read_tree(store: &Store, checkpoint: &Checkpoint) -> Result<BTreeMap<String, Entry>, Error> {
    store.verify(&checkpoint.tree, &format!("the list of files of `{}`", checkpoint.name))?;
    let file = store.path(&checkpoint.tree)?;
    let tree: BTreeMap<String, Entry> = serde_json::from_slice(&fs::read(&file).doing("read", &file)?)
        .map_err(|error| tampered(&file, &format!("is malformed ({error})")))?;
    let in_a_folder = |path: &str| {
        path.rsplit_once('/').is_none_or(|(parent, _)| matches!(tree.get(parent), Some(Entry::Folder { .. })))
    };
    for path in tree.keys() {
        let is_normal = relative_path(&format!("./{path}")).is_ok_and(|normal| normal == *path);
        if !is_normal || !in_a_folder(path) {
            return Err(tampered(&file, &format!("names {path:?}, which is not a path inside the home")));
        }
    }
    Ok(tree)
}
// `State::open` is defined here because it needs `Capture`, which itself depends on `State`.
impl State {
    /// Opens a state as the command line names it: a folder, or `CAPTURE@CHECKPOINT`.
    pub fn open(named: &Path, limits: &Limits) -> Result<Self, Error> {
        if Capture::is_at(named) {
            return Err(Error::input(format!("{} is a capture, which holds several states", named.display()))
                .hint(format!("name one, as in {}@seed; it has {}", named.display(), Capture::open(named)?.names())));
        }
        if named.is_dir() {
            return Self::of_folder(named, limits);
        }
        match os_to_name(named.as_os_str()).rsplit_once('@') {
            Some((capture, checkpoint)) => Capture::open(Path::new(&name_to_os(capture)))?.state(checkpoint),
            None => Err(Error::input(format!("{} is not a state", named.display()))
                .hint("give a home folder, or CAPTURE@CHECKPOINT, or a kept episode as DIR/ID")),
        }
    }
}
