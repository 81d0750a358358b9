//! The replays of one task's experiments. Each is kept as it finishes, so that work which was stopped goes on from there.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;
use rea_capture::{Conditions, Replayed, replay};
use rea_computer::{Packages, System};
use rea_core::{Error, ErrorKind, IoContext, remove_tree};
use rea_evidence::{Activity, Capture, CaptureWriter, Manifest, Role, Step, sha256_hex};
use serde_json::json;

/// A replay, or why it did not reach its end.
pub(super) type Attempt = Result<Replayed, Error>;

/// The names of a kept replay's checkpoints.
const END: &str = "end";
const AFTER_QUIT: &str = "after-quit";

/// A hidden folder beside the task's experiments. Each replay in it is a small capture, named by a digest of all that
/// decides how it goes. One that broke off has no checkpoint and a note of why; another's notes are its greetings.
pub(super) struct Replays<'a> {
    system: &'a System,
    capture: &'a Capture,
    folder: PathBuf,
    /// What all of them have in common.
    setting: serde_json::Value,
    /// A lock for each name. Two mistakes can come to the same steps, and then one waits for the other's replay.
    making: Mutex<HashMap<String, Arc<Mutex<()>>>>,
}

/// A manifest for a capture of what rea tries on the app of `capture`.
pub(crate) fn blank_manifest(capture: &Capture) -> Manifest {
    let mut manifest = capture.manifest().clone();
    manifest.complete = false;
    (manifest.tasks, manifest.checkpoints, manifest.opened, manifest.notes, manifest.extra_packages) =
        Default::default();
    (manifest.software.debs, manifest.other_packages, manifest.versions, manifest.origins, manifest.expected) =
        Default::default();
    manifest
}

impl<'a> Replays<'a> {
    pub(super) fn of(system: &'a System, capture: &'a Capture, task: &str) -> Self {
        let (manifest, installed) = (capture.manifest(), Packages::read(system));
        let seed = manifest.checkpoints.iter().find(|it| it.role == Role::Seed).map(|seed| &seed.tree);
        let packages: Vec<_> = manifest.packages().map(|name| installed.describe(name)).collect();
        let setting = json!([env!("CARGO_PKG_VERSION"), seed, manifest.desk(), packages, system.sandbox]);
        let folder = capture.experiments_dir(task).with_file_name(format!(".{task}.partial"));
        Self { system, capture, folder, setting, making: Mutex::default() }
    }

    /// An empty place among them.
    pub(super) fn fresh(&self, name: &str) -> Result<PathBuf, Error> {
        let dir = self.folder.join(name);
        remove_tree(&dir).doing("remove", &dir).map(|()| dir)
    }

    /// Removes them all, once the experiments have been sealed.
    pub(super) fn clear(self) -> Result<(), Error> {
        remove_tree(&self.folder).doing("remove", &self.folder)
    }

    /// `time` tells a replay that is made again on purpose from the one before.
    fn name(&self, steps: &[Step], conditions: &Conditions, time: usize) -> String {
        sha256_hex(json!([self.setting, steps, format!("{conditions:?}"), time]).to_string().as_bytes())[..20]
            .to_owned()
    }

    /// Whether an earlier run has made this replay.
    pub(super) fn has(&self, steps: &[Step], conditions: &Conditions) -> bool {
        finished(&self.folder.join(self.name(steps, conditions, 0))).is_some()
    }

    /// Makes a replay, unless it is kept. An error is the machine's: the app's own trouble is the outcome.
    pub(super) fn attempt(&self, steps: &[Step], conditions: &Conditions, time: usize) -> Result<Attempt, Error> {
        let name = self.name(steps, conditions, time);
        let own = self.making.lock().entry(name.clone()).or_default().clone();
        let _alone = own.lock();
        let kept = match finished(&self.folder.join(&name)) {
            Some(kept) => kept,
            None => self.make(steps, conditions, &self.fresh(&name)?)?,
        };
        let notes = kept.manifest().notes.clone();
        let Some(end) = kept.checkpoints().find(|it| it.name == END) else {
            return Ok(Err(Error::new(ErrorKind::App, notes.concat())));
        };
        let png = kept.screenshot(end).map(|file| std::fs::read(&file).doing("read", &file)).transpose()?;
        let take = rea_capture::Take::new(kept.state(END)?, end.activity.clone(), png.unwrap_or_default());
        Ok(Ok(Replayed::new(take, notes, kept.state(AFTER_QUIT).ok())))
    }

    fn make(&self, steps: &[Step], conditions: &Conditions, dir: &Path) -> Result<Capture, Error> {
        let mut writer = CaptureWriter::create(dir, blank_manifest(self.capture))?;
        writer.manifest.notes = match replay(self.system, self.capture, steps, conditions, &writer) {
            Ok(Replayed { take, greetings, after_quit, .. }) => {
                writer.checkpoint((END, conditions.role, None), &take.state, Some(&take.screenshot), take.activity)?;
                if let Some(state) = after_quit {
                    writer.checkpoint((AFTER_QUIT, conditions.role, None), &state, None, Activity::default())?;
                }
                greetings
            }
            Err(error) if matches!(error.kind(), ErrorKind::App | ErrorKind::BadGesture) => vec![error.briefly()],
            // A masked file may be one that the desktop itself reads.
            Err(error) if error.is(ErrorKind::Stopped) && !conditions.masked.is_empty() => vec![error.briefly()],
            Err(error) => return Err(error),
        };
        writer.finish()
    }
}

/// One that was cut short or is damaged is simply made again.
fn finished(dir: &Path) -> Option<Capture> {
    Capture::open(dir).ok().filter(|kept| kept.manifest().complete)
}
