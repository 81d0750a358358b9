//! What an app needs, by the engine that it is built on, to start in a container.

use rea_computer::Packages;

/// Every app on Chromium's engine, as Electron's are, has this file.
const CHROMIUM_FILE: &str = "/resources.pak";
/// A container has neither the namespaces for the engine's own sandbox nor much shared memory. The last flag hides the
/// bar that warns of the first, which would move the page down.
pub(crate) const CHROMIUM_FLAGS: [&str; 3] = ["--no-sandbox", "--disable-dev-shm-usage", "--test-type"];

/// Adds to a command the flags that the program of `package` needs.
pub(crate) fn add_flags(command: &mut Vec<String>, package: &str, packages: &Packages) {
    let parts = packages.closure([package]);
    let mut files = parts.iter().filter(|part| part.starts_with(package)).map(|part| packages.files(part));
    if files.any(|files| files.lines().any(|file| file.ends_with(CHROMIUM_FILE))) {
        let missing = Vec::from_iter(CHROMIUM_FLAGS.map(str::to_owned).into_iter().filter(|it| !command.contains(it)));
        command.splice(1..1, missing);
    }
}
