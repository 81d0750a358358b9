//! Restarting a running computer's clock, and seeing that its apps keep to it.

use std::fs::File;
use std::io::Write;
use std::time::Duration;

use rea_core::{Error, ErrorKind, IoContext};

use crate::clock::Hour;
use crate::computer::Computer;
use crate::layout::CLOCK_FILE;
use crate::protocol::Request;

/// How long a process that has just been started is given to load the clock.
const LOAD_LIMIT: Duration = Duration::from_secs(5);

impl Computer {
    /// Starts the computer's day again from `hour`, also for the programs that are running. The real clock stays as it is.
    pub fn restart_clock(&self, hour: Hour) -> Result<(), Error> {
        let Some(clock) = self.sandbox.clock else { return Ok(()) };
        let (file, _) = self.shared(CLOCK_FILE);
        // The file is written in place, since the programs have it mapped.
        let opened = File::options().write(true).open(&file);
        opened.and_then(|mut opened| opened.write_all(&clock.setting(hour))).doing("write", &file)
    }

    /// Fails if the computer is set to a day, and one of the apps' processes reads the real clock all the same.
    pub fn check_clock(&self) -> Result<(), Error> {
        let Some(today) = self.world().today else { return Ok(()) };
        let mut programs = Vec::<String>::new();
        self.system().wait_until(LOAD_LIMIT, || {
            programs = self.ask(Request::OnRealClock)?;
            Ok(programs.is_empty())
        })?;
        let Some(program) = programs.first() else { return Ok(()) };
        Err(Error::new(ErrorKind::App, format!("{program} would see the real date, and not {today}"))
            .detail("rea sets the date through the C library, which a static program or one in Go does not ask")
            .hint("leave `today` out, and give whole dates in the prompts"))
    }
}
