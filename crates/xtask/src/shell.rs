//! Running programs, and finding Cargo's output folder.

use std::path::PathBuf;
use std::process::Command;

pub(crate) type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// Prints a command and runs it. Fails unless it exits with 0.
pub(crate) fn run(command: &mut Command) -> Result {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    let shown = words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
    eprintln!("$ {shown}");
    match command.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(format!("`{shown}` failed with {status}").into()),
        Err(cause) => Err(format!("cannot run `{shown}`: {cause}").into()),
    }
}

/// Runs a command, and returns its standard output.
pub(crate) fn output(command: &mut Command) -> Result<String> {
    let done = command.output().map_err(|cause| format!("cannot run {command:?}: {cause}"))?;
    if !done.status.success() {
        return Err(format!("{command:?} failed: {}", String::from_utf8_lossy(&done.stderr)).into());
    }
    Ok(String::from_utf8(done.stdout)?)
}

pub(crate) fn cargo(arguments: &str) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.args(arguments.split(' '));
    command
}

/// A path in Cargo's output folder, where this program itself was built.
pub(crate) fn target(path: &str) -> Result<PathBuf> {
    Ok(std::env::current_exe()?.ancestors().nth(2).ok_or("xtask is not in a target folder")?.join(path))
}

/// A path in Cargo's output folder, after removing whatever an earlier run left there.
pub(crate) fn fresh(path: &str) -> Result<PathBuf> {
    let folder = target(path)?;
    if folder.exists() {
        std::fs::remove_dir_all(&folder)?;
    }
    Ok(folder)
}

/// Builds the debug binary, and returns its path.
pub(crate) fn build_rea() -> Result<PathBuf> {
    run(&mut cargo("build --locked --workspace --exclude xtask"))?;
    target("debug/rea")
}
