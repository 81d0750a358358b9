//! Furnishing a scratch folder, and the command that starts a computer's init in it.

use std::fs::{self, File};
use std::os::fd::AsRawFd;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use nix::fcntl::{FcntlArg, FdFlag, fcntl};
use nix::unistd::{User, geteuid, gethostname, setsid};
use rea_core::{Error, IoContext};
use rea_evidence::Identity;

use crate::error::missing;
use crate::init::INIT;
use crate::scratch::{APP_NOTES, INSIDE, READ_ONLY, Scratch};
use crate::system::PATH;
use crate::{Packages, Spec, System, container, menu, xfce};

/// All of its root that a computer sees, read-only, besides its app's folders under `/var/lib`.
pub(crate) const SYSTEM_FOLDERS: [&str; 10] = [
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/etc",
    "/opt",
    "/var/cache/fontconfig",
    "/sys/devices/system/cpu",
];

const BUS_SERVICES: &str = "/usr/share/dbus-1/services/";
const DCONF_SERVICE: &str = "/usr/share/dbus-1/services/ca.desrt.dconf.service";

/// Where a computer's processes find the folders of its scratch.
#[derive(Debug, Clone)]
pub(crate) struct Places {
    pub(crate) home: PathBuf,
    pub(crate) run: PathBuf,
    pub(crate) rea: PathBuf,
    tmp: PathBuf,
}

impl Places {
    /// Every folder in which the computer can write, the home first. With no sandbox, only those that are its own.
    pub(crate) fn writable(&self, system: &System) -> Vec<PathBuf> {
        let shared = container::WRITABLE.iter().filter(|_| system.sandbox).map(PathBuf::from);
        [&self.home, &self.tmp, &self.run, &self.rea].into_iter().cloned().chain(shared).collect()
    }
}

/// What the X server takes as proof of a client's right to connect.
pub(crate) type Cookie = [u8; 16];

pub(crate) fn new_cookie() -> Result<Cookie, Error> {
    random_hex().map(|(bytes, _)| bytes)
}

/// A furnished computer that has not started yet.
pub(crate) struct Furnished {
    pub(crate) command: Command,
    pub(crate) places: Places,
    pub(crate) identity: Identity,
}

fn random_hex<const BYTES: usize>() -> Result<([u8; BYTES], String), Error> {
    let (source, mut bytes) = (Path::new("/dev/urandom"), [0; BYTES]);
    File::open(source).and_then(|mut file| std::io::Read::read_exact(&mut file, &mut bytes)).doing("read", source)?;
    Ok((bytes, bytes.iter().map(|byte| format!("{byte:02x}")).collect()))
}

/// 32 hexadecimal digits that nobody can guess.
pub fn secret() -> Result<String, Error> {
    random_hex::<16>().map(|(_, digits)| digits)
}

pub(crate) fn plan(
    system: &System,
    packages: &Packages,
    spec: &Spec,
    scratch: &Scratch,
    cookie: &Cookie,
) -> Result<Furnished, Error> {
    let [home, tmp, run, rea] =
        INSIDE.map(|(name, inside)| if system.sandbox { inside.into() } else { scratch.at(name) });
    let places = Places { home, run, rea, tmp };
    let identity = identity(system, spec, &places);
    // Any host, any display, then the scheme and the secret, each after its length.
    scratch.write("rea/xauthority", [&b"\xff\xff\0\0\0\0\0\x12MIT-MAGIC-COOKIE-1\0\x10"[..], cookie].concat())?;
    scratch.write("rea/openbox.xml", include_str!("openbox.xml"))?;
    menu::write(system, scratch, &places.rea, &[])?;
    match system.xfce {
        true => xfce::furnish(&system.root, scratch, &places.rea)?,
        false => menu::furnish_openbox(scratch, &places.rea)?,
    }
    let files: String =
        packages.closure(spec.packages.iter().map(String::as_str)).iter().map(|it| packages.files(it)).collect();
    furnish_bus(system, scratch, &places, &files)?;
    let mut command = if system.container {
        container::as_user(system, &places.home)
    } else if system.sandbox {
        bubblewrap(system, scratch, &identity, &files, &spec.masked)?
    } else {
        let mut command = Command::new(&system.helper);
        command.current_dir(&places.home);
        command
    };
    command.arg(INIT).env_clear().envs([
        ("PATH", PATH),
        ("LANG", "en_US.UTF-8"),
        ("TZ", "UTC"),
        ("SHELL", "/bin/bash"),
        // Computers share their cores, and some apps' worker threads are reported to crash. Bundles set this too.
        ("OMP_NUM_THREADS", "1"),
    ]);
    command.envs([("USER", &identity.user), ("LOGNAME", &identity.user)]);
    command.envs([("XDG_SESSION_TYPE", "x11"), ("NO_AT_BRIDGE", "1")]);
    command.envs([("HOME", &places.home), ("XAUTHORITY", &places.rea.join("xauthority"))]);
    // agentenv's base names no such folder.
    command.envs((!system.xfce).then_some(("XDG_RUNTIME_DIR", &places.run)));
    command.envs(system.xfce.then_some(("XDG_CURRENT_DESKTOP", "XFCE")));
    command.env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}/bus", places.run.display()));
    command.envs((!system.sandbox).then_some(("TMPDIR", &places.tmp)));
    command.envs(
        (system.base.is_none() && !system.container && furnish_locale(system, scratch)?)
            .then(|| ("LOCPATH", places.rea.join("locale"))),
    );
    in_own_session(&mut command, None);
    INSIDE.iter().try_for_each(|(name, _)| scratch.hand_over(name))?;
    scratch.hand_over("var-tmp")?;
    Ok(Furnished { command, places, identity })
}

fn identity(system: &System, spec: &Spec, places: &Places) -> Identity {
    let host = if system.sandbox && !system.container {
        let random = format!("rea-{}", std::iter::repeat_with(fastrand::lowercase).take(10).collect::<String>());
        spec.host.clone().unwrap_or(random)
    } else {
        gethostname().map_or("localhost".into(), |name| name.to_string_lossy().into_owned())
    };
    let user = (!system.sandbox).then(|| User::from_uid(geteuid()).ok().flatten()).flatten();
    let user = user.map_or("user".into(), |user| user.name);
    let home = places.home.to_string_lossy().into_owned();
    let window_manager = if system.xfce { "xfwm4" } else { "Openbox" }.into();
    Identity { sandboxed: system.sandbox, host, user, home, window_manager }
}

/// The bus starts dconf and the services that the app depends on. Others, such as a portal with no desktop behind it,
/// would hold the app's start for 25 seconds each.
fn furnish_bus(system: &System, scratch: &Scratch, places: &Places, files: &str) -> Result<(), Error> {
    for service in files.lines().filter(|file| file.starts_with(BUS_SERVICES)).chain([DCONF_SERVICE]) {
        if let Ok(content) = fs::read(system.at(service)) {
            scratch.write(&format!("rea/services/{}", &service[BUS_SERVICES.len()..]), content)?;
        }
    }
    scratch.write("rea/bus.conf", bus_config(&format!("{}/bus", places.run.display()), &places.rea.join("services")))
}

pub(crate) fn bus_config(socket: &str, services: &Path) -> String {
    format!(
        r#"<busconfig><type>session</type><keep_umask/><listen>unix:path={socket}</listen><auth>EXTERNAL</auth>
<servicedir>{}</servicedir><policy context="default"><allow send_destination="*" eavesdrop="true"/>
<allow eavesdrop="true"/><allow own="*"/></policy></busconfig>"#,
        services.display()
    )
}

/// Gives the computer `en_US.UTF-8` if this machine has not built it, and says whether it did. Apps read dates and
/// numbers by the locale, so under another one the same keys would save something else.
fn furnish_locale(system: &System, scratch: &Scratch) -> Result<bool, Error> {
    let listed = Command::new(system.need("locale", "libc-bin")?).arg("-a").env_clear().output();
    if listed.is_ok_and(|it| String::from_utf8_lossy(&it.stdout).lines().any(|name| name == "en_US.utf8")) {
        return Ok(false);
    }
    let localedef = system.need("localedef", "libc-bin")?;
    let build = |folder: &Path| {
        let mut command = Command::new(&localedef);
        let built =
            command.args(["--no-archive", "-i", "en_US", "-f", "UTF-8"]).arg(folder.join("en_US.UTF-8")).output();
        built.is_ok_and(|it| it.status.success()).then_some(()).ok_or_else(|| missing("en_US", "locales"))
    };
    let own = scratch.at("rea/locale");
    fs::create_dir(&own).doing("create", &own)?;
    // Building takes seconds, so the result is kept for this user and this C library.
    let stamp = localedef.metadata().map_or(0, |it| std::os::unix::fs::MetadataExt::mtime(&it));
    let cache = scratch.at("..").join(format!("rea-locale-{}-{stamp}", geteuid()));
    if !cache.exists() {
        let fresh = tempfile::tempdir_in(scratch.at("")).doing("make a folder in", &scratch.at(""))?;
        build(fresh.path())?;
        // If another rea got there first, its copy is as good.
        let _ = fs::rename(fresh.path(), &cache);
    }
    let ours = fs::symlink_metadata(&cache)
        .is_ok_and(|it| it.is_dir() && std::os::unix::fs::MetadataExt::uid(&it) == geteuid().as_raw());
    if ours && cache.join("en_US.UTF-8/LC_CTYPE").exists() {
        rea_evidence::State::of_folder(&cache, &Default::default())?.lay(&own)?;
    } else {
        build(&own)?;
    }
    Ok(true)
}

fn bubblewrap(
    system: &System,
    scratch: &Scratch,
    identity: &Identity,
    files: &str,
    masked: &[String],
) -> Result<Command, Error> {
    let mut command = Command::new(system.machine().need("bwrap", "bubblewrap")?);
    // A container gives an app no namespaces of its own, so one that needs them must fail here too.
    command.args(system.base.is_some().then_some("--disable-userns"));
    command.args(["--unshare-user", "--uid", "1000", "--gid", "1000", "--unshare-pid", "--as-pid-1", "--unshare-net"]);
    command.args([
        "--unshare-ipc",
        "--unshare-uts",
        "--hostname",
        &identity.host,
        "--new-session",
        "--cap-drop",
        "ALL",
    ]);
    let app_data = files.lines().filter(|file| file.strip_prefix("/var/lib/").is_some_and(|name| !name.contains('/')));
    let app_data: std::collections::BTreeSet<_> = app_data.filter(|folder| *folder != "/var/lib/dbus").collect();
    for folder in SYSTEM_FOLDERS.into_iter().chain(app_data) {
        match fs::read_link(system.at(folder)) {
            Ok(target) if folder.rfind('/') == Some(0) => command.arg("--symlink").arg(target).arg(folder),
            _ if folder.starts_with("/sys/") => command.args(["--ro-bind-try", folder, folder]),
            _ => command.arg("--ro-bind-try").arg(system.at(folder)).arg(folder),
        };
    }
    // A device cannot be opened on a mount of this kind.
    for file in masked.iter().filter(|file| system.has_file(file)) {
        command.args(["--ro-bind", "/dev/null"]).arg(rea_core::name_to_os(file));
    }
    command.args(["--dev", "/dev", "--tmpfs", "/dev/shm", "--remount-ro", "/dev", "--proc", "/proc"]);
    command.arg("--bind").arg(scratch.at("var-tmp")).arg("/var/tmp");
    for (name, inside) in INSIDE {
        command.arg("--bind").arg(scratch.at(name)).arg(inside);
    }
    for (how, name) in READ_ONLY.map(|name| ("--ro-bind", name)).into_iter().chain([("--bind", APP_NOTES)]) {
        command.arg(how).arg(scratch.at(name)).arg(Path::new("/run").join(name));
    }
    let (host, (_, machine_id)) = (&identity.host, random_hex::<16>()?);
    let replaced = [
        ("/etc/passwd", "root:x:0:0::/root:/bin/sh\nuser:x:1000:1000::/home/user:/bin/bash\n".to_owned()),
        ("/etc/group", "root:x:0:\nuser:x:1000:\n".to_owned()),
        ("/etc/hosts", format!("127.0.0.1 localhost\n127.0.1.1 {host}\n")),
        ("/etc/hostname", format!("{host}\n")),
        ("/etc/timezone", "UTC\n".to_owned()),
        ("/etc/machine-id", format!("{machine_id}\n")),
        ("/var/lib/dbus/machine-id", format!("{machine_id}\n")),
    ];
    for (file, content) in replaced {
        // Nothing can be mounted on a name that the read-only /etc lacks.
        if !file.starts_with("/etc") || system.has_file(file) {
            scratch.write(&format!("rea{file}"), content)?;
            command.arg("--ro-bind").arg(scratch.at(&format!("rea{file}"))).arg(file);
        }
    }
    // A file could otherwise be saved in the root itself, where no limit and no reset reaches.
    command.args(["--remount-ro", "/"]);
    // The helper is run through an open file, since neither the sandbox nor `nobody` may be able to see its path.
    let mut helper = system.helper.clone();
    if scratch.owner.is_some() && helper.metadata().is_ok_and(|it| it.permissions().mode() & 0o005 != 0o005) {
        helper = scratch.at("rea/helper");
        fs::copy(&system.helper, &helper).doing("copy", &system.helper)?;
    }
    let helper = File::open(&helper).doing("open", &helper)?;
    command.args(["--chdir", "/home/user", &format!("/proc/self/fd/{}", helper.as_raw_fd())]).current_dir("/");
    if let Some(owner) = scratch.owner {
        command.uid(owner).gid(owner);
    }
    in_own_session(&mut command, Some(helper));
    Ok(command)
}

/// Keeps the terminal's Ctrl-C from the process, which must live to clean up, and lets it inherit `inherited`.
#[allow(unsafe_code)]
fn in_own_session(command: &mut Command, inherited: Option<File>) {
    // SAFETY: the closure makes only async-signal-safe calls and allocates nothing.
    unsafe {
        command.pre_exec(move || {
            let _ = setsid();
            inherited.iter().try_for_each(|file| fcntl(file, FcntlArg::F_SETFD(FdFlag::empty())).map(drop))?;
            Ok(())
        });
    }
}
