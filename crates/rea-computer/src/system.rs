//! The machine that computers run on, and the root whose programs they run.

use std::num::NonZeroUsize;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rea_core::Error;
use rea_evidence::ScreenSize;

use crate::error::missing;
use crate::layout::{PATH, SYSTEM_FOLDERS};

/// The time between two probes of a condition that is waited for.
const POLL: Duration = Duration::from_millis(8);

/// The settings that the command line or a server chooses once, for every computer that it starts.
#[derive(Debug, Clone)]
pub struct System {
    /// The program that becomes a computer's init: rea's own binary, which calls [`crate::run_helper`] first.
    pub helper: PathBuf,
    /// Whether computers run in a sandbox. `--no-sandbox` makes this false.
    pub sandbox: bool,
    /// The root of the file system whose programs a computer runs.
    pub root: PathBuf,
    /// Once this flag is set, every wait ends with [`rea_core::ErrorKind::Interrupted`].
    pub cancel: Arc<AtomicBool>,
    /// How many computers may run at once. `None` lets rea choose.
    pub jobs: Option<NonZeroUsize>,
    /// The base whose files are at `root`. `None` if computers run this machine's own programs.
    pub base: Option<Arc<HeldRoot>>,
    /// The base to use in place of the one that a scenario or a bundle names.
    pub other_base: Option<String>,
    /// The size of screen to boot a bundle with, in place of its own.
    pub other_screen: Option<ScreenSize>,
    /// The package archive to build a base from. `None` means the distribution's usual one.
    pub mirror: Option<String>,
    /// The keyring that signs the archive a base is built from, if this machine's own keys do not.
    pub keyring: Option<PathBuf>,
    /// Whether the desktop is xfwm4 with a panel, as a base's is, or else Openbox.
    pub xfce: bool,
    /// Whether rea runs in one of its own images, where the container is the one computer.
    pub container: bool,
}

/// A base's root, which cannot be removed for as long as this lives.
#[derive(Debug)]
pub struct HeldRoot {
    /// The base's name, such as `debian:13`.
    pub base: String,
    /// The lock that keeps other processes from removing the base's root.
    pub lock: rea_core::Lock,
}

impl System {
    /// Returns the default settings: this machine's own programs, in a sandbox.
    pub fn new(helper: PathBuf) -> Self {
        Self {
            helper,
            sandbox: true,
            root: "/".into(),
            cancel: Arc::default(),
            jobs: None,
            base: None,
            other_base: None,
            other_screen: None,
            mirror: None,
            keyring: None,
            xfce: false,
            container: false,
        }
    }

    /// Returns these settings with this machine's root in place of any base, to find programs that run outside a computer.
    pub fn machine(&self) -> Self {
        if self.base.is_none() {
            self.clone()
        } else {
            Self { root: "/".into(), base: None, xfce: false, ..self.clone() }
        }
    }

    /// Returns `path`, and then the target of each symbolic link that follows from it, as paths inside a computer.
    pub(crate) fn link_chain(&self, path: &Path) -> impl Iterator<Item = PathBuf> {
        let next = |link: &PathBuf| Some(link.parent()?.join(std::fs::read_link(self.at(link)).ok()?));
        std::iter::successors(Some(path.to_owned()), next).take(8)
    }

    /// Returns the path, inside a computer, at which the computer would find `program`.
    pub fn find(&self, program: &str) -> Option<PathBuf> {
        let mut candidates = PATH.split(':').map(|folder| Path::new(folder).join(program));
        candidates.find(|path| self.is_visible(path) && self.is_executable(path))
    }

    fn is_visible(&self, inside: &Path) -> bool {
        !self.sandbox || SYSTEM_FOLDERS.iter().any(|folder| inside.starts_with(folder))
    }

    fn is_executable(&self, inside: &Path) -> bool {
        let target = self.at(self.link_chain(inside).last().unwrap_or_default());
        target.symlink_metadata().is_ok_and(|metadata| metadata.is_file() && metadata.permissions().mode() & 0o111 != 0)
    }

    /// Returns the path of `program` inside a computer, or an error that names the `package` to install.
    pub fn need(&self, program: &'static str, package: &'static str) -> Result<PathBuf, Error> {
        self.find(program).ok_or_else(|| match &self.base {
            None => missing(program, package),
            Some(held) => Error::input(format!("the base {} has no {program}", held.base))
                .hint(format!("add {package} to `extra_packages`")),
        })
    }

    /// Whether a path inside a computer's system folders is a regular file.
    pub fn has_file(&self, inside: &str) -> bool {
        self.at(rea_core::name_to_os(inside)).symlink_metadata().is_ok_and(|metadata| metadata.is_file())
    }

    /// Where a path inside a computer's system folders is on this machine.
    pub fn at(&self, inside: impl AsRef<Path>) -> PathBuf {
        self.root.join(inside.as_ref().strip_prefix("/").unwrap_or(inside.as_ref()))
    }

    /// Fails as interrupted if the work has been cancelled. Long work that never waits calls this now and then.
    pub fn check_cancelled(&self) -> Result<(), Error> {
        if self.cancel.load(Ordering::Relaxed) { Err(Error::interrupted()) } else { Ok(()) }
    }

    /// Calls `condition` until it returns true. Returns false if `limit` passed first.
    pub(crate) fn wait_until(
        &self,
        limit: Duration,
        mut condition: impl FnMut() -> Result<bool, Error>,
    ) -> Result<bool, Error> {
        let met = self.wait_for(limit, || Ok(if condition()? { Some(()) } else { None }))?;
        Ok(met.is_some())
    }

    /// Calls `probe` until it returns a value. Returns `None` if `limit` passed first.
    pub fn wait_for<T>(
        &self,
        limit: Duration,
        mut probe: impl FnMut() -> Result<Option<T>, Error>,
    ) -> Result<Option<T>, Error> {
        let deadline = Instant::now() + limit;
        loop {
            self.check_cancelled()?;
            match probe()? {
                None if Instant::now() < deadline => std::thread::sleep(POLL),
                outcome => return Ok(outcome),
            }
        }
    }
}
