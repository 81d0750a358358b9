//! The studio's folder: finding what is in it, and keeping the page's paths inside it.

use std::fs;
use std::path::{Path, PathBuf};

use rea_bundle::layout::FACTS;
use rea_check::TaskFile;
use rea_core::{Error, ErrorKind, IoContext, check_name, name_to_os, os_to_name};
use rea_episodes::Selection;
use rea_evidence::{Capture, TaskRecord};
use serde::Deserialize;

/// How far below the folder captures, bundles and episodes are looked for.
const DEEPEST: usize = 3;
/// The file that marks what rea wrote for Harbor or as a dataset. Its replays are no agent's episodes.
const SHIPPED: &str = ".rea-export";

pub(crate) struct Folder {
    pub(crate) root: PathBuf,
}

/// The folders of each kind, by their absolute paths.
#[derive(Default)]
pub(crate) struct Found {
    pub(crate) captures: Vec<PathBuf>,
    pub(crate) bundles: Vec<PathBuf>,
    pub(crate) episodes: Vec<PathBuf>,
}

/// What a capture says of itself. It is not verified, which would take reading every file, so it serves only for lists.
#[derive(Deserialize)]
pub(crate) struct Glance {
    pub(crate) name: String,
    pub(crate) tasks: Vec<TaskRecord>,
}

impl Glance {
    pub(crate) fn at(capture: &Path) -> Result<Self, Error> {
        let file = capture.join("manifest.json");
        let glance: Self = serde_json::from_slice(&fs::read(&file).doing("read", &file)?)
            .map_err(|cause| Error::input("is damaged").because(cause).in_file(&file))?;
        check_name("a capture", &glance.name).map_err(|error| error.in_file(&file))?;
        Ok(glance)
    }
}

impl Found {
    fn look_in(&mut self, dir: &Path, depth: usize) {
        let entries = fs::read_dir(dir).into_iter().flatten().flatten();
        let folders = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
        let visible = folders.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
        let mut paths = Vec::from_iter(visible.map(|entry| entry.path()));
        paths.sort();
        for path in paths {
            if Capture::is_at(&path) {
                self.captures.push(path);
            } else if path.join(FACTS).is_file() {
                self.bundles.push(path);
            } else if path.join(SHIPPED).exists() {
                continue;
            } else if Selection::is_folder_of_episodes(&path) {
                self.episodes.push(path);
            } else if depth < DEEPEST {
                self.look_in(&path, depth + 1);
            }
        }
    }
}

impl Folder {
    pub(crate) fn open(named: &Path) -> Result<Self, Error> {
        fs::create_dir_all(named).doing("create", named)?;
        let root = fs::canonicalize(named).doing("read", named)?;
        if Capture::is_at(&root) || root.join(FACTS).is_file() {
            return Err(Error::input(format!("{} is one capture or bundle", named.display()))
                .hint("give the folder that has captures/ and exported/"));
        }
        Ok(Self { root })
    }

    /// Looks through the folder. This never lists the episodes themselves.
    pub(crate) fn find(&self) -> Found {
        let mut found = Found::default();
        if Selection::is_folder_of_episodes(&self.root) {
            found.episodes.push(self.root.clone());
            found.look_in(&self.root.join("captures"), DEEPEST);
            found.look_in(&self.root.join("exported"), DEEPEST);
        } else {
            found.look_in(&self.root, 1);
        }
        found
    }

    /// The name by which the page knows a path.
    pub(crate) fn name_of(&self, path: &Path) -> String {
        os_to_name(path.strip_prefix(&self.root).unwrap_or(path).as_os_str())
    }

    /// Returns the path that the page names, which must exist inside the folder.
    pub(crate) fn resolve(&self, name: &str) -> Result<PathBuf, Error> {
        let real = fs::canonicalize(self.root.join(name_to_os(name))).ok();
        real.filter(|real| real.starts_with(&self.root)).ok_or_else(|| {
            Error::new(ErrorKind::NotFound, format!("there is no {name} in {}", self.root.display()))
                .hint("it may have been moved; the overview lists what is there")
        })
    }

    /// Where the bundle of the capture called `name` belongs: in the `exported` beside its `captures`.
    pub(crate) fn bundle_of(&self, capture: &Path, name: &str) -> PathBuf {
        let parent = rea_core::folder_of(capture);
        let is_usual = parent.ends_with("captures") && parent != self.root;
        let project = if is_usual { rea_core::folder_of(parent) } else { parent };
        project.join("exported").join(name)
    }

    /// The bundle's folder for what the page names: that folder itself, or the one that belongs to that capture.
    pub(crate) fn bundle_at(&self, place: &Path) -> Result<PathBuf, Error> {
        Ok(if Capture::is_at(place) { self.bundle_of(place, &Glance::at(place)?.name) } else { place.to_owned() })
    }
}

/// The name of the task in a file of any format.
pub(crate) fn name_in(task: &TaskFile) -> &str {
    match task {
        TaskFile::Goals(goals) => &goals.name,
        TaskFile::Checks(checks) => &checks.name,
    }
}

/// The path of the file that has the task `name`, or else of the one that a draft would write.
pub(crate) fn task_file(capture: &Path, name: &str) -> Result<PathBuf, Error> {
    check_name("a task", name)?;
    let usual = capture.join(format!("tasks/{name}.yaml"));
    if usual.exists() {
        return Ok(usual);
    }
    let has_it = |file: &PathBuf| match TaskFile::load(file) {
        Ok(task) => name_in(&task) == name,
        Err(_) => rea_check::GoalFile::name_for(file) == name,
    };
    Ok(rea_build::task_files_in(&capture.join("tasks"))?.into_iter().find(has_it).unwrap_or(usual))
}
