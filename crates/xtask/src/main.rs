//! `cargo xtask`: says what is missing and installs it, then builds, tests, measures or packs rea.

mod examples;
mod families;
mod gallery;
mod install;
mod model;
mod notices;
mod package;
mod shell;
mod tests;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crate::shell::Result;

const USAGE: &str = "usage: cargo xtask demo                build and witness the GnuCash example, into target/demo
       cargo xtask gallery [NAME]...   do that for the scenarios in captures/, into target/gallery
       cargo xtask rewards [NAME]...   build the gallery, then play each task through a pool, on an idle and on a busy machine
       cargo xtask quick               run the linters and every test that needs no app; never uses sudo
       cargo xtask test                run those and the tests with apps, but for the next five suites, which can be named together
       cargo xtask documents           test the views of documents against LibreOffice and the libraries that write them
       cargo xtask environments        test bases, browsers, several apps and questions; needs Debian's mirror
       cargo xtask training            test families, the pool and its Python client, with OpenEnv and Gymnasium
       cargo xtask containers          test images, Harbor's tasks and trajectories; needs Docker and micromamba
       cargo xtask model               test --reviewer with a small real model under llama.cpp; needs micromamba
       cargo xtask families [N]        prove N instances of each template in captures/families, into target/families
       cargo xtask bench [NAME]...     measure speed beside its baselines
       cargo xtask package [BINARY]    make a .deb of a release build, or of BINARY
       cargo xtask examples            write exported/, docs/commands.md and NOTICES.md again";

fn main() -> ExitCode {
    match run(std::env::args().skip(1).collect()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("xtask: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(words: Vec<String>) -> Result {
    std::env::set_current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."))?;
    let (task, rest) = words.split_first().ok_or(USAGE)?;
    match task.as_str() {
        "demo" => examples::demo(),
        "examples" => examples::write(),
        "gallery" => gallery::build(rest.to_vec()),
        "rewards" => gallery::play(rest.to_vec()),
        "families" => families::prove(rest.first().cloned()),
        "quick" => tests::quick(),
        "test" => tests::with_apps(),
        "bench" => tests::bench(rest),
        "package" => package::make(rest.first().map(PathBuf::from)),
        _ if words.iter().all(|word| tests::is_suite(word)) => tests::suites(&words),
        _ => Err(USAGE.into()),
    }
}
