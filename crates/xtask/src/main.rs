//! `cargo xtask`: installs what is missing, then builds the demo or runs every linter and test.

mod install;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "usage: cargo xtask demo       build the GnuCash example into target/demo
       cargo xtask test       run every linter and test
       cargo xtask examples   write exported/ and docs/commands.md again, after a change to them";

fn main() -> ExitCode {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let outcome =
        std::env::set_current_dir(root).map_err(Into::into).and_then(|()| match std::env::args().nth(1).as_deref() {
            Some("demo") => demo(),
            Some("test") => test(),
            Some("examples") => examples(),
            _ => Err(USAGE.into()),
        });
    if let Err(error) = &outcome {
        eprintln!("xtask: {error}");
    }
    ExitCode::from(u8::from(outcome.is_err()))
}

fn run(command: &mut Command) -> Result {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    let shown = words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
    eprintln!("$ {shown}");
    match command.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(format!("`{shown}` failed with {status}").into()),
        Err(cause) => Err(format!("cannot run `{shown}`: {cause}").into()),
    }
}

fn cargo(arguments: &str) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.args(arguments.split(' '));
    command
}

/// A path in Cargo's output folder, where this program itself was built.
fn target(path: &str) -> Result<PathBuf> {
    Ok(std::env::current_exe()?.ancestors().nth(2).ok_or("xtask is not in a target folder")?.join(path))
}

fn build_rea() -> Result<PathBuf> {
    run(&mut cargo("build --locked --workspace --exclude xtask"))?;
    target("debug/rea")
}

fn demo() -> Result {
    install::packages(&[install::COMPUTER, install::DEMO])?;
    let (rea, out) = (build_rea()?, target("demo")?);
    if out.exists() {
        std::fs::remove_dir_all(&out)?;
    }
    run(Command::new(&rea).args(["build", "captures/gnucash.yaml", "--out"]).arg(&out))?;
    println!("\nThe bundle is in {}", out.join("exported/gnucash").display());
    println!("To see what was recorded: {} show {}", rea.display(), out.join("captures/gnucash").display());
    Ok(())
}

fn test() -> Result {
    install::packages(&[install::COMPUTER, install::DEMO, install::TESTS])?;
    let venv = install::venv(&target("venv")?)?;
    let tool = |name: &str| Command::new(venv.join("bin").join(name));
    run(&mut cargo("fmt --all --check"))?;
    run(tool("ruff").args(["format", "--check"]))?;
    run(tool("ruff").arg("check"))?;
    run(&mut tool("mypy"))?;
    run(&mut cargo("clippy --locked --workspace --all-targets -- --deny warnings"))?;
    let rea = build_rea()?;
    run(cargo("test --locked --workspace --exclude xtask").env("REA_VENV", &venv))?;
    run(tool("pytest").args(["--quiet", "--durations=5"]).env("REA", rea))
}

fn examples() -> Result {
    install::packages(&[install::COMPUTER])?;
    let rea = build_rea()?;
    for name in ["gnucash", "mypaint"] {
        run(Command::new(&rea).args(["export", &format!("captures/{name}"), "--force"]))?;
    }
    run(Command::new("python3").arg("tests/command_reference.py").env("REA", rea))
}
