//! Returning a running computer to a known state: its processes, its files, its input devices and its focus.

use std::time::Instant;

use rea_core::Error;
use rea_evidence::State;

use crate::booting::{BOOT_LIMIT, Booting};
use crate::computer::Computer;
use crate::devices::Devices;
use crate::packages::Packages;
use crate::protocol::Request;

impl Computer {
    /// Ends every process, and starts again in a new sandbox with a new X server. Only the host name stays and, with
    /// `keep_home`, the home. `meanwhile` is run while the screen starts.
    pub fn reboot<E: From<Error>>(
        &self,
        packages: &Packages,
        keep_home: bool,
        meanwhile: impl FnOnce(&Booting) -> Result<(), E>,
    ) -> Result<(), E> {
        let began = Instant::now();
        let mut devices = self.devices.lock();
        self.stop_noting();
        self.sandbox.begin_again(packages, keep_home)?;
        meanwhile(&self.sandbox)?;
        self.screen().replace_with(self.sandbox.wait_for_screen()?);
        *devices = Devices::new(self.screen())?;
        let ms = began.elapsed().as_millis() as u64;
        tracing::info!(host = self.identity().host, keep_home, ms, "computer rebooted");
        Ok(())
    }

    /// Has `salvage` run once, when this boot has ended and before its files are removed. It does not run if the next
    /// boot keeps the home.
    pub fn before_removal(&self, salvage: impl FnOnce() + Send + 'static) {
        *self.sandbox.scratch.salvage.lock() = Some(Box::new(salvage));
    }

    /// Kills the app, and makes the computer as it was at its start, with `state` as its home.
    pub fn restore(&self, state: &State) -> Result<(), Error> {
        self.ask::<()>(Request::Kill)?;
        self.system().wait_until(BOOT_LIMIT, || Ok(self.screen().windows()?.is_empty()))?;
        let scratch = &self.sandbox.scratch;
        scratch.empty("home", &[])?;
        scratch.empty("tmp", &[".X11-unix"])?;
        scratch.empty("run", &["bus"])?;
        self.add(state)?;
        self.rest_hands()
    }

    /// Releases every key and button, turns the lock keys off, parks the pointer, and forgets the input so far.
    pub fn rest_hands(&self) -> Result<(), Error> {
        self.input().release_all()?;
        self.screen().set_last_input(None);
        self.park_pointer()
    }

    /// Moves the pointer to the bottom right corner, where it is at the start of every take.
    pub fn park_pointer(&self) -> Result<(), Error> {
        let mut input = self.input();
        let last_input = self.screen().last_input();
        input.move_to(self.screen().size().last_point())?;
        // Parking the pointer does not count as input, so that grading does not wait for the app to read it.
        self.screen().set_last_input(last_input);
        Ok(())
    }

    /// Raises and focuses the topmost window of `class`, unless a window of that class has the focus already.
    pub fn focus_app(&self, class: &str) -> Result<(), Error> {
        let screen = self.screen();
        let has_focus = || Ok(screen.focused()?.is_some_and(|shown| shown.window.class == class));
        let topmost = screen.windows()?.into_iter().rfind(|shown| shown.window.class == class);
        if !has_focus()?
            && let Some(window) = topmost
        {
            screen.activate(&window)?;
            self.system().wait_until(BOOT_LIMIT, has_focus)?;
            self.wait_briefly()?;
        }
        Ok(())
    }
}
