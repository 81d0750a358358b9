//! The machine that computers run on, and the root whose programs they run.

use std::num::NonZeroUsize;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rea_core::Error;

use crate::error::missing;
use crate::sandbox::SYSTEM_FOLDERS;

/// Where a computer looks for programs. The person's own `PATH` names folders that a computer cannot see.
pub(crate) const PATH: &str = "/usr/local/bin:/usr/bin:/bin:/usr/games";

const POLL: Duration = Duration::from_millis(8);

/// What a front decides once, for every computer that it starts.
#[derive(Debug, Clone)]
pub struct System {
    /// A program that calls [`crate::run_helper`] first thing: rea's own binary.
    pub helper: PathBuf,
    /// False for `--no-sandbox`.
    pub sandbox: bool,
    /// The root of the file system whose programs a computer runs.
    pub root: PathBuf,
    /// Set this, and every wait ends with [`ErrorKind::Interrupted`].
    pub cancel: Arc<AtomicBool>,
    /// How many computers may run at once, if that is not left to rea.
    pub jobs: Option<NonZeroUsize>,
    /// The base that `root` is, unless that is this machine's own.
    pub base: Option<Arc<HeldRoot>>,
    /// The base to use in place of the one that a scenario or a bundle names.
    pub other_base: Option<String>,
    /// The archive to build a base from, if not the usual one.
    pub mirror: Option<String>,
    /// The keys of that archive, if this machine's own do not sign it.
    pub keyring: Option<PathBuf>,
    /// Whether the desktop is xfwm4 with a panel, as a base's is, or else Openbox.
    pub xfce: bool,
    /// Whether rea runs in one of its own images, where the container is the one computer.
    pub container: bool,
}

/// A base's root, which cannot be removed for as long as this lives.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct HeldRoot {
    /// Such as `debian:13`.
    pub base: String,
    pub lock: rea_core::Lock,
}

impl System {
    /// This machine, with the sandbox on.
    pub fn new(helper: PathBuf) -> Self {
        Self {
            helper,
            sandbox: true,
            root: "/".into(),
            cancel: Arc::default(),
            jobs: None,
            base: None,
            other_base: None,
            mirror: None,
            keyring: None,
            xfce: false,
            container: false,
        }
    }

    /// The same with this machine's own programs, for what runs outside a computer.
    pub fn machine(&self) -> Self {
        if self.base.is_none() {
            self.clone()
        } else {
            Self { root: "/".into(), base: None, xfce: false, ..self.clone() }
        }
    }

    /// `path`, and then where each link on from it leads, as paths inside a computer.
    pub(crate) fn hops(&self, path: &Path) -> impl Iterator<Item = PathBuf> {
        let next = |link: &PathBuf| Some(link.parent()?.join(std::fs::read_link(self.at(link)).ok()?));
        std::iter::successors(Some(path.to_owned()), next).take(8)
    }

    /// Where a computer would find `program`, as a path inside it.
    pub fn find(&self, program: &str) -> Option<PathBuf> {
        let runs = |path: &PathBuf| {
            self.at(self.hops(path).last().unwrap_or_default())
                .symlink_metadata()
                .is_ok_and(|it| it.is_file() && it.permissions().mode() & 0o111 != 0)
        };
        let is_seen = |path: &PathBuf| !self.sandbox || SYSTEM_FOLDERS.iter().any(|folder| path.starts_with(folder));
        PATH.split(':').map(|folder| Path::new(folder).join(program)).filter(is_seen).find(runs)
    }

    /// Like [`Self::find`], with an error that names the package to install.
    pub fn need(&self, program: &'static str, package: &'static str) -> Result<PathBuf, Error> {
        self.find(program).ok_or(match &self.base {
            None => missing(program, package),
            Some(held) => Error::input(format!("the base {} has no {program}", held.base))
                .hint(format!("add {package} to `extra_packages`")),
        })
    }

    /// Whether a path inside a computer's system folders is a regular file.
    pub fn has_file(&self, inside: &str) -> bool {
        self.at(rea_core::name_to_os(inside)).symlink_metadata().is_ok_and(|it| it.is_file())
    }

    /// Where a path inside a computer's system folders is on this machine.
    pub fn at(&self, inside: impl AsRef<Path>) -> PathBuf {
        self.root.join(inside.as_ref().strip_prefix("/").unwrap_or(inside.as_ref()))
    }

    /// For work that has no wait in it.
    pub fn check_cancelled(&self) -> Result<(), Error> {
        if self.cancel.load(Ordering::Relaxed) { Err(Error::interrupted()) } else { Ok(()) }
    }

    /// Asks `probe` until it gives a value, or `None` once `limit` has passed.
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
