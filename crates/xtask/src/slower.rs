//! The tests that the main command leaves out. Suites that are named together share the cores, and so end sooner.

use std::process::Command;

use crate::{PYTEST, Result, USAGE, build_rea, install, run, target};

/// Each folder of `tests/`, with the packages that it needs.
pub(crate) const SUITES: [(&str, &str); 4] = [
    ("documents", install::DOCUMENTS),
    ("environments", install::ENVIRONMENTS),
    ("training", "mousepad"),
    ("containers", install::BASES),
];

pub(crate) fn test(names: Vec<String>) -> Result {
    if !names.iter().all(|name| SUITES.iter().any(|(suite, _)| suite == name)) {
        return Err(USAGE.into());
    }
    let has = |suite: &str| names.iter().any(|name| name == suite);
    let own = SUITES.into_iter().filter(|(name, _)| has(name)).map(|(_, packages)| packages);
    install::packages(&Vec::from_iter(own.chain([install::COMPUTER, install::DEMO, install::TESTS])))?;
    let (folder, harbor) = (target("venv")?, target("harbor")?);
    let venv = std::thread::scope(|threads| {
        let installing = has("containers").then(|| threads.spawn(|| install::harbor(&harbor)));
        let has_client = has("training") || has("containers");
        let venv = if has_client { install::venv_for_training(&folder) } else { install::venv(&folder) };
        installing.map(|it| it.join().expect("installing does not panic")).transpose().and(venv)
    })?;
    if has("training") {
        run(Command::new(venv.join("bin/mypy")).arg("python/rea_client").env("MYPYPATH", "python"))?;
    }
    let mut pytest = Command::new(venv.join("bin/pytest"));
    pytest.args(PYTEST).args(names.iter().map(|name| format!("tests/{name}")));
    run(pytest.env("REA", build_rea()?).env("REA_HARBOR", harbor))
}
