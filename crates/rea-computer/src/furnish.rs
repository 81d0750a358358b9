//! Filling a scratch folder with a computer's settings, and building the command that starts its init there.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use nix::unistd::{User, geteuid, gethostname};
use rea_core::Error;
use rea_evidence::{Identity, World};

use crate::bubblewrap::{bubblewrap, in_own_session};
use crate::bus_config::bus_config;
use crate::layout::{PATH, PRIVATE_FOLDERS, WORLD_WRITABLE};
use crate::packages::Packages;
use crate::protocol::INIT;
use crate::scratch::Scratch;
use crate::system::System;
use crate::{container, locale, menu, xfce};

const BUS_SERVICES: &str = "/usr/share/dbus-1/services/";
const DCONF_SERVICE: &str = "/usr/share/dbus-1/services/ca.desrt.dconf.service";
/// The start of an Xauthority entry for any host and any display. The scheme's name and the 16-byte cookie that ends
/// the entry each come after their length.
const XAUTHORITY_HEADER: &[u8] = b"\xff\xff\0\0\0\0\0\x12MIT-MAGIC-COOKIE-1\0\x10";

/// The settings that differ from one computer to another.
#[derive(Debug, Clone, Default)]
pub struct Spec {
    /// The app's packages. The computer gets the bus services and `/var/lib` folders of these and their dependencies.
    pub packages: Vec<String>,
    /// System files that cannot be opened in the computer, as if their package were missing. This needs the sandbox.
    pub masked: Vec<String>,
    /// The computer's host name in the sandbox. `None` gives it a random one.
    pub host: Option<String>,
    /// The largest size, in bytes, of any file written in the computer.
    pub largest_file: Option<u64>,
    /// The date, the time zone and the size of the screen.
    pub world: World,
    /// How far the wall clock is ahead. If the world has a date, only the time of day is.
    pub clock_ahead: Duration,
}

/// The paths at which a computer's processes find the folders that they write in.
#[derive(Debug, Clone)]
pub(crate) struct Places {
    pub(crate) home: PathBuf,
    run: PathBuf,
    /// The shared folder, which holds rea's settings and logs.
    pub(crate) rea: PathBuf,
    tmp: PathBuf,
}

impl Places {
    fn new(system: &System, scratch: &Scratch) -> Self {
        let [home, tmp, run, rea] =
            PRIVATE_FOLDERS.map(|(name, inside)| if system.sandbox { inside.into() } else { scratch.at(name) });
        Self { home, run, rea, tmp }
    }

    /// Returns the address of the session bus, as the computer's processes see it.
    pub(crate) fn bus_address(&self) -> String {
        format!("unix:path={}/bus", self.run.display())
    }

    /// Returns every folder in which the computer can write, the home first. With no sandbox, the folders that it shares
    /// with the rest of the machine are left out.
    pub(crate) fn writable(&self, system: &System) -> Vec<PathBuf> {
        let mut folders = vec![self.home.clone(), self.tmp.clone(), self.run.clone(), self.rea.clone()];
        if system.sandbox {
            folders.extend(WORLD_WRITABLE.map(PathBuf::from));
        }
        folders
    }
}

/// The secret that a client shows to the X server to be allowed to connect.
pub(crate) type Cookie = [u8; 16];

/// A computer whose settings are written, and whose init has not started yet.
pub(crate) struct Furnished {
    pub(crate) command: Command,
    pub(crate) places: Places,
    pub(crate) identity: Identity,
}

/// Writes a computer's settings into an empty scratch folder, and builds the command that starts its init.
pub(crate) fn furnish(
    system: &System,
    packages: &Packages,
    spec: &Spec,
    scratch: &Scratch,
    cookie: &Cookie,
) -> Result<Furnished, Error> {
    let places = Places::new(system, scratch);
    let identity = identity(system, spec, &places);
    furnish_desktop(system, scratch, &places, cookie)?;
    let app_packages = packages.closure(spec.packages.iter().map(String::as_str));
    let app_files: String = app_packages.iter().map(|package| packages.files(package)).collect();
    furnish_bus(system, scratch, &places, &app_files)?;

    let mut command = if system.container {
        container::as_user(system, &places.home)
    } else if system.sandbox {
        bubblewrap(system, scratch, &identity.host, &app_files, &spec.masked, spec.world.zone_name())?
    } else {
        let mut command = Command::new(&system.helper);
        command.current_dir(&places.home);
        command
    };
    command.arg(INIT);
    set_environment(&mut command, system, &identity, &places);
    command.env("TZ", spec.world.zone_name());
    if system.base.is_none() && !system.container && locale::furnish(system, scratch)? {
        command.env("LOCPATH", places.rea.join("locale"));
    }
    in_own_session(&mut command, None);

    for (name, _) in PRIVATE_FOLDERS {
        scratch.hand_over(name)?;
    }
    scratch.hand_over("var-tmp")?;
    Ok(Furnished { command, places, identity })
}

fn identity(system: &System, spec: &Spec, places: &Places) -> Identity {
    let host = if system.sandbox && !system.container {
        let letters: String = std::iter::repeat_with(fastrand::lowercase).take(10).collect();
        spec.host.clone().unwrap_or(format!("rea-{letters}"))
    } else {
        gethostname().map_or("localhost".into(), |name| name.to_string_lossy().into_owned())
    };
    let account = if system.sandbox { None } else { User::from_uid(geteuid()).ok().flatten() };
    Identity {
        sandboxed: system.sandbox,
        host,
        user: account.map_or("user".into(), |account| account.name),
        home: places.home.to_string_lossy().into_owned(),
        window_manager: if system.xfce { "xfwm4" } else { "Openbox" }.into(),
    }
}

/// Writes the X server's cookie, the window manager's settings and an empty application menu.
fn furnish_desktop(system: &System, scratch: &Scratch, places: &Places, cookie: &Cookie) -> Result<(), Error> {
    scratch.write("rea/xauthority", [XAUTHORITY_HEADER, cookie].concat())?;
    scratch.write("rea/openbox.xml", include_str!("openbox.xml"))?;
    menu::write(system, scratch, &places.rea, &[])?;
    if system.xfce {
        xfce::furnish(&system.root, scratch, &places.rea)
    } else {
        menu::furnish_openbox(scratch, &places.rea)
    }
}

/// Lets the session bus start dconf and the services among `app_files`, and no others. A service such as a portal with
/// no desktop behind it would delay the app's start by 25 seconds.
fn furnish_bus(system: &System, scratch: &Scratch, places: &Places, app_files: &str) -> Result<(), Error> {
    for service in app_files.lines().filter(|file| file.starts_with(BUS_SERVICES)).chain([DCONF_SERVICE]) {
        if let Ok(content) = fs::read(system.at(service)) {
            scratch.write(&format!("rea/services/{}", &service[BUS_SERVICES.len()..]), content)?;
        }
    }
    let socket = format!("{}/bus", places.run.display());
    scratch.write("rea/bus.conf", bus_config(&socket, &places.rea.join("services")))
}

/// Replaces the environment that `command` would inherit with the computer's own.
fn set_environment(command: &mut Command, system: &System, identity: &Identity, places: &Places) {
    command.env_clear().envs([
        ("PATH", PATH),
        ("LANG", "en_US.UTF-8"),
        ("SHELL", "/bin/bash"),
        ("USER", &identity.user),
        ("LOGNAME", &identity.user),
        ("XDG_SESSION_TYPE", "x11"),
        // Computers share their cores, and some apps' worker threads are reported to crash. Bundles set this too.
        ("OMP_NUM_THREADS", "1"),
    ]);
    command.env("HOME", &places.home);
    command.env("XAUTHORITY", places.rea.join("xauthority"));
    command.env("DBUS_SESSION_BUS_ADDRESS", places.bus_address());
    // The Xfce desktop copies agentenv's base, which does not set XDG_RUNTIME_DIR.
    if system.xfce {
        command.env("XDG_CURRENT_DESKTOP", "XFCE");
    } else {
        command.env("XDG_RUNTIME_DIR", &places.run);
    }
    if !system.sandbox {
        command.env("TMPDIR", &places.tmp);
    }
}
