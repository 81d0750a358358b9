//! The linters, the tiers of tests, and the benchmarks.

use std::path::Path;
use std::process::Command;

use crate::shell::{Result, build_rea, cargo, run, target};
use crate::{install, model, notices, package};

/// The folders of `tests/` that `cargo xtask test` leaves out, each with the packages that it needs.
const SUITES: [(&str, &str); 5] = [
    ("documents", install::DOCUMENTS),
    ("environments", install::ENVIRONMENTS),
    ("training", "mousepad"),
    ("containers", install::BASES),
    ("model", ""),
];

/// `cargo xtask quick`. A missing Debian package is named, and not installed.
pub(crate) fn quick() -> Result {
    install::require(&[install::QUICK])?;
    let venv = install::venv(&target("venv")?)?;
    let rea = build_rea()?;
    lint(&venv)?;
    let mut python_tests = pytest(&venv, &rea);
    beside_rust_tests(&[], python_tests.args(["--numprocesses=logical", "--dist=worksteal", "tests/quick"]))
}

/// `cargo xtask test`.
pub(crate) fn with_apps() -> Result {
    // The compiler comes first, so that rea can be built while the rest is installed.
    install::packages(&[])?;
    let install = || {
        install::packages(&[install::QUICK, install::COMPUTER, install::DEMO, install::TESTED_APPS, install::TESTS])?;
        install::venv(&target("venv")?)
    };
    let (venv, rea) = std::thread::scope(|threads| {
        let installing = threads.spawn(install);
        let rea = build_rea();
        (installing.join().expect("installing does not panic"), rea)
    });
    let (venv, rea) = (venv?, rea?);
    lint(&venv)?;
    package::make(Some(rea.clone()))?;
    let other_suites = SUITES.map(|(name, _)| format!("--ignore=tests/{name}"));
    beside_rust_tests(&["--include-ignored"], pytest_with_apps(&venv, &rea).args(other_suites))
}

/// Runs the Rust tests, with `flags`, at the same time as `python_tests`, since each leaves a core idle at times. The
/// Rust tests' output is printed afterwards.
fn beside_rust_tests(flags: &[&str], python_tests: &mut Command) -> Result {
    let rust_tests = || cargo("test --locked --workspace --exclude xtask --no-fail-fast --quiet");
    // Building the tests writes the binary again, so it must not happen while pytest runs that.
    run(rust_tests().arg("--no-run"))?;
    let (rust, python) = std::thread::scope(|threads| {
        let rust = threads.spawn(|| rust_tests().arg("--").args(flags).output());
        let python = run(python_tests);
        (rust.join().expect("running a program does not panic"), python)
    });
    let rust = rust?;
    print!("{}", String::from_utf8_lossy(&rust.stdout));
    eprint!("{}", String::from_utf8_lossy(&rust.stderr));
    if !rust.status.success() {
        return Err("the Rust tests failed".into());
    }
    python
}

pub(crate) fn is_suite(name: &str) -> bool {
    SUITES.iter().any(|(suite, _)| *suite == name)
}

/// Runs some of the slower suites. Those that are named together share the cores, and so end sooner.
pub(crate) fn suites(names: &[String]) -> Result {
    let has = |suite: &str| names.iter().any(|name| name == suite);
    let mut packages = vec![install::QUICK, install::COMPUTER, install::DEMO, install::TESTS];
    packages.extend(SUITES.into_iter().filter(|(name, _)| has(name)).map(|(_, needed)| needed));
    install::packages(&packages)?;
    let (folder, harbor) = (target("venv")?, target("harbor")?);
    let install_harbor = || if has("containers") { install::harbor(&harbor) } else { Ok(()) };
    let venv = std::thread::scope(|threads| {
        let installing = threads.spawn(install_harbor);
        let needs_client = has("training") || has("containers");
        let venv = if needs_client { install::venv_for_training(&folder) } else { install::venv(&folder) };
        installing.join().expect("installing does not panic").and(venv)
    })?;
    if has("training") {
        run(Command::new(venv.join("bin/mypy")).arg("python/rea_client").env("MYPYPATH", "python"))?;
    }
    let llama = target("llama")?;
    if has("model") {
        model::install(&llama, &venv)?;
    }
    let folders = names.iter().map(|name| format!("tests/{name}"));
    run(pytest_with_apps(&venv, &build_rea()?).args(folders).env("REA_HARBOR", harbor).env("REA_LLAMA", llama))
}

pub(crate) fn bench(names: &[String]) -> Result {
    install::packages(&[install::COMPUTER, install::DEMO, install::BENCH, install::BASES])?;
    let venv = install::venv_for_training(&target("venv")?)?;
    run(cargo("bench --locked --package rea-cli --bench bench --").args(names).env("REA_VENV", venv))
}

fn lint(venv: &Path) -> Result {
    let tool = |name: &str| Command::new(venv.join("bin").join(name));
    if std::fs::read_to_string(notices::FILE)? != notices::summary(&notices::linked()?) {
        return Err(format!("{} is out of date; run `cargo xtask examples`", notices::FILE).into());
    }
    run(&mut cargo("fmt --all --check"))?;
    run(tool("ruff").args(["format", "--check"]))?;
    run(tool("ruff").arg("check"))?;
    run(&mut tool("mypy"))?;
    for words in [&["fmt", "--check"][..], &["lint"]] {
        run(tool("deno").args(words).current_dir("web").env("DENO_NO_UPDATE_CHECK", "1"))?;
    }
    run(Command::new("tsc").args(["--project", "web"]))?;
    run(&mut cargo("clippy --locked --workspace --all-targets -- --deny warnings"))
}

fn pytest(venv: &Path, rea: &Path) -> Command {
    let mut command = Command::new(venv.join("bin/pytest"));
    command.args(["--quiet", "--durations=10"]).env("REA", rea);
    command
}

/// Tests with apps mostly wait, so three run at once. A file's tests share a capture, so they stay together.
fn pytest_with_apps(venv: &Path, rea: &Path) -> Command {
    let mut command = pytest(venv, rea);
    command.args(["--numprocesses=3", "--dist=loadfile"]);
    command
}
