//! Where things are in a computer: the folders that it sees, and those that it writes in.

use std::path::Path;

/// Where a computer looks for programs. The user's own `PATH` names folders that a computer cannot see.
pub(crate) const PATH: &str = "/usr/local/bin:/usr/bin:/bin:/usr/games";

/// The folders of the root that a computer sees, read-only. It also sees its app's folders under `/var/lib`.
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

/// The folders that a computer writes in: each one's name in the scratch folder, and its path inside the computer.
pub(crate) const PRIVATE_FOLDERS: [(&str, &str); 4] =
    [("home", "/home/user"), ("tmp", "/tmp"), ("run", "/run/user/1000"), ("rea", "/run/rea")];
/// The system folders that any user can write in, where a program could leave something for the next episode.
pub(crate) const WORLD_WRITABLE: [&str; 3] = ["/var/tmp", "/dev/shm", "/dev/mqueue"];

/// The folders of rea's scripts and a bundle's. An agent that could overwrite them could write its own verdict.
pub(crate) const READ_ONLY: [&str; 2] = ["rea/host", "rea/app"];
/// The one folder under the read-only `rea/app` in which a bundle's app may write.
pub(crate) const APP_NOTES: &str = "rea/app/.agentenv";

/// The folder of the application menu's entries, relative to the shared folder. A computer cannot write there.
pub(crate) const MENU_FOLDER: &str = "host/menu";
/// The named pipe, in the shared folder, from which the init reads the number of each menu entry that is chosen.
pub(crate) const MENU_PIPE: &str = "menu-choices";
/// The folder of the Xfce desktop's own settings and bus, relative to the shared folder. Keeping them apart leaves the
/// user's home clean, and gives an app that keeps its settings in xfconf a service to itself.
pub(crate) const XFCE_FOLDER: &str = "host/desktop";
/// The setting of a clock that is not the real one, relative to the shared folder. Its library is that and `.so`.
pub(crate) const CLOCK_FILE: &str = "host/clock";
/// The file in the shared folder that takes the apps' standard output and error.
pub(crate) const APP_LOG: &str = "app.log";

/// The folder of an image that only root can enter. It holds the bundle, with its checks and recorded steps.
pub const IMAGE_FOLDER: &str = "/var/lib/rea";
/// The user id and group id of the account `user`, which runs the apps in an image.
pub const IMAGE_USER: u32 = 1000;

/// Whether `path` is in a folder that each reset of a container empties.
pub fn is_emptied(path: &Path) -> bool {
    PRIVATE_FOLDERS.iter().any(|(_, inside)| path.starts_with(inside))
        || WORLD_WRITABLE.iter().any(|folder| path.starts_with(folder))
}
