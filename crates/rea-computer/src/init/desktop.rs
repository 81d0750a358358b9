//! Starting the X server, the bus and the window manager.

use std::io::{BufRead, BufReader, PipeReader};
use std::process::Command;

use nix::sys::resource::{Resource, setrlimit};
use rea_evidence::ScreenSize;

use super::accessibility::serve_registry;
use super::bus;
use super::menu::Menu;
use super::processes::{Session, spawn};
use super::state::Init;
use crate::layout::{CLOCK_FILE, XFCE_FOLDER};
use crate::protocol::{Boot, Failure, Program};

/// The X display number in a sandbox, where no other X server can have taken it.
const SANDBOX_DISPLAY: u32 = 99;

impl Init {
    /// Returns the path of `name` in the shared folder.
    fn shared_path(&self, name: &str) -> String {
        self.rea.join(name).to_string_lossy().into_owned()
    }

    /// Starts the X server and the session bus.
    pub(super) fn boot(&mut self, boot: Boot) -> Result<(), Failure> {
        let Boot { rea, sandboxed, largest_file, screen, has_clock } = boot;
        // The size of a file is limited, since one file could fill the disk between two of the watchdog's measurements.
        // If a lower limit is already set, the call fails and that limit stays.
        if let Some(size) = largest_file {
            let _ = setrlimit(Resource::RLIMIT_FSIZE, size, size);
        }
        let menu = Menu::open(&rea).map_err(|cause| Failure::Stopped(format!("its menu has no pipe: {cause}")))?;
        self.menu = Some(menu);
        self.rea = rea;
        self.start_x_server(sandboxed, screen)?;
        if has_clock {
            let file = self.shared_path(CLOCK_FILE);
            self.clock_env = vec![("LD_PRELOAD", format!("{file}.so")), ("REA_CLOCK", file)];
        }
        self.bus = self.start_bus(&self.shared_path("bus.conf"), Vec::new())?;
        let joined = bus::watch_dconf(&self.bus).and_then(|()| serve_registry(&self.bus));
        joined.map_err(|error| Failure::Stopped(format!("its bus refused rea: {error}")))
    }

    fn start_x_server(&mut self, sandboxed: bool, screen: ScreenSize) -> Result<(), Failure> {
        let size = format!("{screen}x24");
        let authority = self.shared_path("xauthority");
        let mut server =
            Program::new(["Xvfb", "-screen", "0", &size, "-nolisten", "tcp", "-noreset", "-auth", &authority]);
        server.command.extend(["-displayfd".into(), "1".into()]);
        if sandboxed {
            server.command.push(format!(":{SANDBOX_DISPLAY}"));
        }
        self.x_server = Some(self.start_piped_service(&server)?);
        self.display = SANDBOX_DISPLAY;
        // Without a sandbox, the X server picks a free display number, which must be known before the bus starts.
        if !sandboxed {
            self.wait_for_x_server()?;
        }
        Ok(())
    }

    fn wait_for_x_server(&mut self) -> Result<(), Failure> {
        if let Some(output) = self.x_server.take() {
            let number = first_line(output).and_then(|line| line.parse().ok());
            self.display = number.ok_or_else(|| Failure::Stopped("Xvfb did not start".into()))?;
        }
        Ok(())
    }

    /// Starts a D-Bus daemon, waits until it listens, and returns its address.
    fn start_bus(&mut self, config_file: &str, env: Vec<(String, String)>) -> Result<String, Failure> {
        let command = ["dbus-daemon", "--nofork", "--nosyslog", "--print-address", "--config-file", config_file];
        let output = self.start_piped_service(&Program { env, ..Program::new(command) })?;
        first_line(output).ok_or_else(|| Failure::Stopped("dbus-daemon did not start".into()))
    }

    /// Starts the window manager once the X server is ready, and does not wait for it. Returns the display's number.
    pub(super) fn start_window_manager(&mut self, xfce: bool) -> Result<u32, Failure> {
        if xfce {
            self.start_xfce()?;
        } else {
            self.start_openbox()?;
        }
        Ok(self.display)
    }

    fn start_openbox(&mut self) -> Result<(), Failure> {
        self.wait_for_x_server()?;
        let mut openbox = Program::new(["openbox", "--sm-disable", "--config-file", &self.shared_path("openbox.xml")]);
        // Openbox gets its own HOME, so that its log and cache stay out of the user's home.
        openbox.env.push(("HOME".into(), self.shared_path("")));
        // Openbox takes no text input, yet would parse the locale's compose table at its start and at each keymap change.
        openbox.env.push(("XCOMPOSEFILE".into(), "/dev/null".into()));
        self.start_service(&openbox)
    }

    fn start_xfce(&mut self) -> Result<(), Failure> {
        let folder = self.shared_path(XFCE_FOLDER);
        let env: Vec<(String, String)> = vec![
            ("HOME".into(), self.shared_path("")),
            ("XDG_CONFIG_DIRS".into(), format!("{folder}:/etc/xdg")),
            ("XDG_MENU_PREFIX".into(), "xfce-".into()),
            ("DBUS_SESSION_BUS_ADDRESS".into(), format!("unix:path={}", self.shared_path("desktop-bus"))),
            ("NO_AT_BRIDGE".into(), "1".into()),
            // The desktop starts faster without loading OpenGL, dconf and GVfs, none of which it uses.
            ("GDK_GL".into(), "disable".into()),
            ("GSETTINGS_BACKEND".into(), "memory".into()),
            ("GIO_USE_VFS".into(), "local".into()),
        ];
        self.start_bus(&format!("{folder}/bus.conf"), env.clone())?;
        self.wait_for_x_server()?;
        let manager = Program::new(["xfwm4", "--compositor=off", "--vblank=off", "--sm-client-disable"]);
        self.start_service(&Program { env: env.clone(), ..manager })?;
        let panel = Program::new(["xfce4-panel", "--disable-wm-check", "--sm-client-disable"]);
        self.start_service(&Program { env, ..panel })
    }

    /// Starts a program that belongs to the desktop. If it ever ends, the computer counts as stopped.
    pub(super) fn start_service(&mut self, program: &Program) -> Result<(), Failure> {
        let mut command = self.command(program);
        // These outlive a restart of the clock and show no time, so they keep the real one.
        command.env_remove("LD_PRELOAD");
        self.spawn_service(program, command)
    }

    /// Starts a desktop service that prints a line when it is ready, and returns its standard output.
    fn start_piped_service(&mut self, program: &Program) -> Result<PipeReader, Failure> {
        let (reader, writer) = std::io::pipe().map_err(|cause| Failure::cannot_run(program, &cause))?;
        let mut command = self.command(program);
        command.stdout(writer);
        self.spawn_service(program, command)?;
        Ok(reader)
    }

    fn spawn_service(&mut self, program: &Program, mut command: Command) -> Result<(), Failure> {
        let pid = spawn(&mut command, Session::Inherited).map_err(|cause| Failure::cannot_run(program, &cause))?;
        self.services.insert(pid, program.name().to_owned());
        Ok(())
    }
}

/// Waits for the first line of a service's output. Returns `None` if the service ends without printing one.
fn first_line(output: PipeReader) -> Option<String> {
    let mut lines = BufReader::new(output).lines();
    let first = lines.next()?.ok();
    // Keep draining the pipe. Programs that the bus starts inherit it, and would die of SIGPIPE if it were closed.
    std::thread::spawn(move || lines.map_while(Result::ok).count());
    first
}
