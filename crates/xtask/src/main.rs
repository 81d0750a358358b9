//! `cargo xtask`: installs what is missing, then builds, tests, measures or packs rea.

mod families;
mod gallery;
mod install;
mod notices;
mod package;
mod slower;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

const USAGE: &str = "usage: cargo xtask demo                build and witness the GnuCash example, into target/demo
       cargo xtask gallery [NAME]...   the same for the scenarios in captures/, into target/gallery
       cargo xtask rewards [NAME]...   the same, and then play each task through a pool, on an idle and on a busy machine
       cargo xtask test                run every linter and test, but for the next four suites, which can be named together
       cargo xtask documents           test the views of documents against LibreOffice and the libraries that write them
       cargo xtask environments        test bases, browsers, several apps and questions; needs Debian's mirror
       cargo xtask training            test families, the pool and its Python client, with OpenEnv and Gymnasium
       cargo xtask containers          test images, Harbor's tasks and trajectories; needs Docker and micromamba
       cargo xtask families [N]        prove N instances of each template in captures/families, into target/families
       cargo xtask bench [NAME]...     measure speed beside its baselines
       cargo xtask package [BINARY]    make a .deb of a release build, or of BINARY
       cargo xtask examples            write exported/, docs/commands.md and NOTICES.md again";
const PYTEST: [&str; 4] = ["--quiet", "--durations=10", "--numprocesses=3", "--dist=loadfile"];

fn main() -> ExitCode {
    let (root, mut words) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."), std::env::args().skip(1));
    let outcome = std::env::set_current_dir(root).map_err(Into::into).and_then(|()| match words.next().as_deref() {
        Some("demo") => demo(),
        Some("gallery") => gallery::build(words.collect()),
        Some("rewards") => gallery::play(words.collect()),
        Some("test") => test(),
        Some("families") => families::prove(words.next()),
        Some("bench") => bench(words),
        Some("package") => package::make(words.next().map(PathBuf::from)),
        Some("examples") => examples(),
        Some(first) => slower::test([first.to_owned()].into_iter().chain(words).collect()),
        None => Err(USAGE.into()),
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

fn output(command: &mut Command) -> Result<String> {
    let done = command.output().map_err(|cause| format!("cannot run {command:?}: {cause}"))?;
    if !done.status.success() {
        return Err(format!("{command:?} failed: {}", String::from_utf8_lossy(&done.stderr)).into());
    }
    Ok(String::from_utf8(done.stdout)?)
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

/// The same, with nothing there.
fn fresh(path: &str) -> Result<PathBuf> {
    let folder = target(path)?;
    if folder.exists() {
        std::fs::remove_dir_all(&folder)?;
    }
    Ok(folder)
}

fn build_rea() -> Result<PathBuf> {
    run(&mut cargo("build --locked --workspace --exclude xtask"))?;
    target("debug/rea")
}

fn demo() -> Result {
    install::packages(&[install::COMPUTER, install::DEMO])?;
    let (rea, out) = (build_rea()?, fresh("demo")?);
    run(Command::new(&rea).args(["build", "captures/gnucash.yaml", "--out"]).arg(&out))?;
    println!("\nThe bundle is in {}", out.join("exported/gnucash").display());
    println!("To see what was recorded: {} show {}", rea.display(), out.join("captures/gnucash").display());
    Ok(())
}

fn test() -> Result {
    install::packages(&[])?;
    let install = || {
        install::packages(&[install::COMPUTER, install::DEMO, install::TESTED_APPS, install::TESTS])?;
        install::venv(&target("venv")?)
    };
    let (venv, rea) = std::thread::scope(|threads| {
        let (installing, rea) = (threads.spawn(install), build_rea());
        (installing.join().expect("installing does not panic"), rea)
    });
    let (venv, rea) = (venv?, rea?);
    let tool = |name: &str| Command::new(venv.join("bin").join(name));
    if std::fs::read_to_string(notices::FILE)? != notices::summary(&notices::linked()?) {
        return Err(format!("{} is out of date; run `cargo xtask examples`", notices::FILE).into());
    }
    run(&mut cargo("fmt --all --check"))?;
    run(tool("ruff").args(["format", "--check"]))?;
    run(tool("ruff").arg("check"))?;
    run(&mut tool("mypy"))?;
    run(&mut cargo("clippy --locked --workspace --all-targets -- --deny warnings"))?;
    run(&mut cargo("test --locked --workspace --exclude xtask"))?;
    package::make(Some(rea.clone()))?;
    // The tests mostly wait for apps.
    run(tool("pytest")
        .args(PYTEST)
        .args(slower::SUITES.map(|(name, _)| format!("--ignore=tests/{name}")))
        .env("REA", rea))
}

fn bench(names: impl Iterator<Item = String>) -> Result {
    install::packages(&[install::COMPUTER, install::DEMO, install::BENCH, install::BASES])?;
    let venv = install::venv_for_training(&target("venv")?)?;
    run(cargo("bench --locked --package rea-cli --bench bench --").args(names).env("REA_VENV", venv))
}

fn examples() -> Result {
    install::packages(&[install::COMPUTER, install::DEMO, install::TESTED_APPS])?;
    let rea = build_rea()?;
    std::fs::write(notices::FILE, notices::summary(&notices::linked()?))?;
    for name in ["gnucash", "mypaint"] {
        run(Command::new(&rea).args(["export", &format!("captures/{name}"), "--force"]))?;
        run(Command::new(&rea).args(["witness", &format!("exported/{name}")]))?;
    }
    run(Command::new("python3").arg("tests/command_reference.py").env("REA", rea))
}
