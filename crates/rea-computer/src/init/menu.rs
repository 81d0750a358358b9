//! The init's side of the application menu: reading which entries have been chosen.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, BorrowedFd};
use std::path::Path;

use nix::fcntl::OFlag;
use nix::sys::stat::Mode;
use nix::unistd::mkfifo;

use crate::layout::MENU_PIPE;
use crate::protocol::Program;

/// The apps in the application menu, and the named pipe to which a chosen entry writes its number.
pub(super) struct Menu {
    apps: Vec<Program>,
    /// Whether the apps that are started from the menu are traced.
    pub(super) traced: bool,
    pipe: File,
}

impl Menu {
    /// Creates the menu's named pipe in the shared folder `rea`. The menu has no apps yet.
    pub(super) fn open(rea: &Path) -> io::Result<Self> {
        let path = rea.join(MENU_PIPE);
        mkfifo(&path, Mode::S_IRUSR | Mode::S_IWUSR)?;
        // The pipe is opened for writing too, so that it does not reach end-of-file when a writer closes it.
        let pipe = nix::fcntl::open(&path, OFlag::O_RDWR | OFlag::O_NONBLOCK | OFlag::O_CLOEXEC, Mode::empty())?;
        Ok(Self { apps: Vec::new(), traced: false, pipe: pipe.into() })
    }

    pub(super) fn pipe(&self) -> BorrowedFd<'_> {
        self.pipe.as_fd()
    }

    pub(super) fn offer(&mut self, apps: Vec<Program>, traced: bool) {
        self.apps = apps;
        self.traced = traced;
    }

    /// Returns the apps that have been chosen in the menu since the last call.
    pub(super) fn take_chosen(&self) -> Vec<&Program> {
        let mut numbers = String::new();
        let _ = (&self.pipe).read_to_string(&mut numbers);
        numbers.lines().filter_map(|number| self.apps.get(number.parse::<usize>().ok()?)).collect()
    }
}
