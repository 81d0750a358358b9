//! Starting the X server, the bus and the window manager.

use std::io::{BufRead, BufReader, PipeReader};
use std::process::Command;

use super::{Init, bus, spawn};
use crate::protocol::Failure;
use crate::{Program, SCREEN};

impl Init {
    /// Returns the display's number. The window manager may still be starting.
    pub(super) fn boot(&mut self, sandboxed: bool) -> Result<u32, Failure> {
        let file = |name: &str| self.rea.join(name).to_string_lossy().into_owned();
        let (size, authority) = (format!("{}x{}x24", SCREEN[0], SCREEN[1]), file("xauthority"));
        let x_server =
            ["Xvfb", "-screen", "0", &size, "-nolisten", "tcp", "-noreset", "-auth", &authority, "-displayfd", "1"];
        // A sandbox has its own displays. Without one, the server picks a number that is free.
        let x_server = Program::new(x_server.into_iter().chain(sandboxed.then_some(":99")));
        let bus = Program::new([
            "dbus-daemon",
            "--nofork",
            "--nosyslog",
            "--print-address",
            "--config-file",
            &file("bus.conf"),
        ]);
        let mut manager = Program::new(["openbox", "--sm-disable", "--config-file", &file("openbox.xml")]);
        // Its log and cache are no part of the home.
        manager.env.push(("HOME".into(), file("")));

        let number = first_line(self.start_speaking(&x_server)?).and_then(|line| line.parse().ok());
        let number: u32 = number.ok_or_else(|| Failure::Stopped("Xvfb did not start".into()))?;
        self.display = format!(":{number}");
        self.start_service(&mut self.command(&manager))?;
        let address = first_line(self.start_speaking(&bus)?)
            .ok_or_else(|| Failure::Stopped("dbus-daemon did not start".into()))?;
        bus::watch_dconf(&address).map_err(|error| Failure::Stopped(format!("its bus refused rea: {error}")))?;
        Ok(number)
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
