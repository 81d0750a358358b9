//! What an app needs, by the engine that it is built on, to start in a container.

use rea_computer::Packages;

/// A file that every Chromium-based app installs, Electron apps included. It is how rea recognises one.
const CHROMIUM_FILE: &str = "/resources.pak";
/// Flags for Chromium-based apps. A container has neither the namespaces for Chromium's sandbox nor much shared memory.
/// `--test-type` hides the warning bar about `--no-sandbox`, which would move the page down.
pub(crate) const CHROMIUM_FLAGS: [&str; 3] = ["--no-sandbox", "--disable-dev-shm-usage", "--test-type"];

/// Adds to a command the flags that the program of `package` needs.
pub(crate) fn add_flags(command: &mut Vec<String>, package: &str, packages: &Packages) {
    let parts = packages.closure([package]);
    let mut files = parts.iter().filter(|part| part.starts_with(package)).map(|part| packages.files(part));
    if files.any(|files| files.lines().any(|file| file.ends_with(CHROMIUM_FILE))) {
        let missing =
            Vec::from_iter(CHROMIUM_FLAGS.map(str::to_owned).into_iter().filter(|flag| !command.contains(flag)));
        command.splice(1..1, missing);
    }
}
