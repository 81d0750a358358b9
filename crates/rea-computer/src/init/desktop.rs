//! Starting the X server, the bus and the window manager.

use std::io::{BufRead, BufReader, PipeReader};
use std::process::Command;

use super::{Init, bus, spawn};
use crate::protocol::Failure;
use crate::{Program, SCREEN};

impl Init {
    fn file(&self, name: &str) -> String {
        self.rea.join(name).to_string_lossy().into_owned()
    }

    pub(super) fn boot(&mut self, sandboxed: bool) -> Result<(), Failure> {
        let (size, authority) = (format!("{}x{}x24", SCREEN[0], SCREEN[1]), self.file("xauthority"));
        let x_server =
            ["Xvfb", "-screen", "0", &size, "-nolisten", "tcp", "-noreset", "-auth", &authority, "-displayfd", "1"];
        self.x_server =
            Some(self.start_speaking(&Program::new(x_server.into_iter().chain(sandboxed.then_some(":99"))))?);
        // A sandbox has its own displays. Without one, the server picks a number that is free, which the bus must know.
        self.display = 99;
        if !sandboxed {
            self.wait_for_x_server()?;
        }
        let bus = ["dbus-daemon", "--nofork", "--nosyslog", "--print-address", "--config-file", &self.file("bus.conf")];
        let address = first_line(self.start_speaking(&Program::new(bus))?)
            .ok_or_else(|| Failure::Stopped("dbus-daemon did not start".into()))?;
        bus::watch_dconf(&address).map_err(|error| Failure::Stopped(format!("its bus refused rea: {error}")))
    }

    fn wait_for_x_server(&mut self) -> Result<(), Failure> {
        if let Some(output) = self.x_server.take() {
            let number = first_line(output).and_then(|line| line.parse().ok());
            self.display = number.ok_or_else(|| Failure::Stopped("Xvfb did not start".into()))?;
        }
        Ok(())
    }

    /// Returns the display's number. The window manager may still be starting.
    pub(super) fn manage_display(&mut self, xfce: bool) -> Result<u32, Failure> {
        if xfce {
            return self.start_xfce().map(|()| self.display);
        }
        self.wait_for_x_server()?;
        let mut manager = Program::new(["openbox", "--sm-disable", "--config-file", &self.file("openbox.xml")]);
        // Its log and cache are no part of the home.
        manager.env.push(("HOME".into(), self.file("")));
        // It takes no text, yet would parse the locale's compose table as it starts and at each change of the keymap.
        manager.env.push(("XCOMPOSEFILE".into(), "/dev/null".into()));
        self.start_service(&mut self.command(&manager)).map(|()| self.display)
    }

    fn start_xfce(&mut self) -> Result<(), Failure> {
        let own = self.file(crate::xfce::FOLDER);
        let env = [
            ("HOME", self.file("")),
            ("XDG_CONFIG_DIRS", format!("{own}:/etc/xdg")),
            ("XDG_MENU_PREFIX", "xfce-".into()),
            ("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}", self.file("desktop-bus"))),
            // These spare the start the loading of what the desktop does not use.
            ("GDK_GL", "disable".into()),
            ("GSETTINGS_BACKEND", "memory".into()),
            ("GIO_USE_VFS", "local".into()),
        ];
        let program = |command: &[&str]| Program {
            env: env.clone().map(|(name, it)| (name.into(), it)).into(),
            ..Program::new(command)
        };
        let bus =
            ["dbus-daemon", "--nofork", "--nosyslog", "--print-address", "--config-file", &format!("{own}/bus.conf")];
        first_line(self.start_speaking(&program(&bus))?)
            .ok_or_else(|| Failure::Stopped("dbus-daemon did not start".into()))?;
        self.wait_for_x_server()?;
        self.start_service(&mut self.command(&program(&[
            "xfwm4",
            "--compositor=off",
            "--vblank=off",
            "--sm-client-disable",
        ])))?;
        self.start_service(&mut self.command(&program(&["xfce4-panel", "--disable-wm-check", "--sm-client-disable"])))
    }

    pub(super) fn start_service(&mut self, command: &mut Command) -> Result<(), Failure> {
        let program = command.get_program().to_string_lossy().into_owned();
        match spawn(command, false) {
            Ok(pid) => drop(self.services.insert(pid, program)),
            Err(cause) => return Err(Failure::CannotRun { program, cause: cause.to_string() }),
        }
        Ok(())
    }

    /// Starts a service that writes a line when it is ready.
    fn start_speaking(&mut self, program: &Program) -> Result<PipeReader, Failure> {
        let (reader, writer) = std::io::pipe().map_err(super::cannot_run(program))?;
        self.start_service(self.command(program).stdout(writer))?;
        Ok(reader)
    }
}

fn first_line(output: PipeReader) -> Option<String> {
    let mut lines = BufReader::new(output).lines();
    let first = lines.next()?.ok();
    // What the bus starts inherits this pipe, and must not die of writing to it.
    std::thread::spawn(move || lines.map_while(Result::ok).count());
    first
}
