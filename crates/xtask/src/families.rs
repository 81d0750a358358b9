//! Proving many instances of every template in `captures/families`, and the table of how that went.

use std::process::{Command, Stdio};

use serde_json::Value;

use crate::install;
use crate::shell::{Result, build_rea, fresh, run, target};

/// With 31 templates, this leaves a thousand instances if 2% are dropped.
const USUAL_COUNT: &str = "33";
/// 21 of the templates have another route and a near miss, so more than a hundred instances get both.
const NEAR_MISSES: &str = "5";

pub(crate) fn prove(count: Option<String>) -> Result {
    install::packages(&[
        install::COMPUTER,
        install::DEMO,
        install::TESTED_APPS,
        "featherpad libreoffice-writer sqlite3",
        "feathernotes gaupol lxterminal planner scite xarchiver zip unzip",
    ])?;
    let (venv, rea, out) = (install::venv_for_training(&target("venv")?)?, build_rea()?, fresh("families")?);
    let files = std::fs::read_dir("captures/families")?.flatten().map(|entry| entry.file_name());
    let mut names = Vec::from_iter(files.filter_map(|file| Some(file.to_str()?.strip_suffix(".yaml")?.to_owned())));
    names.sort();
    let mut rows = Vec::new();
    for name in &names {
        let (capture, bundle) = (out.join("captures").join(name), out.join("exported").join(name));
        run(Command::new(&rea).args(["build", &format!("captures/families/{name}.yaml"), "--out"]).arg(&out))?;
        let mut vary = Command::new(&rea);
        vary.args(["--json", "vary", "-n", count.as_deref().unwrap_or(USUAL_COUNT), "--near-misses", NEAR_MISSES]);
        let varied: Value = serde_json::from_slice(&vary.arg(&capture).stderr(Stdio::inherit()).output()?.stdout)?;
        let seconds = varied["seconds"].as_f64().ok_or(format!("`rea vary` failed on {name}"))?;
        let [templates, dropped] = ["templates", "dropped"].map(|key| varied[key].as_array().map_or(0, Vec::len));
        rows.push(format!(
            "| {name} | {templates} | {} | {dropped} | {} | {} | {seconds:.0} |",
            varied["proven"], varied["other_routes"], varied["near_misses"]
        ));
        run(Command::new(&rea).args(["export", "--force"]).args([capture, bundle]))?;
    }
    println!(
        "| Scenario | Templates | Instances proven | Dropped | Other routes passed | Near misses caught | Seconds |"
    );
    println!("| --- | --- | --- | --- | --- | --- | --- |\n{}\n", rows.join("\n"));
    let mut floors = Command::new(venv.join("bin/python"));
    floors.args(["-B", "tests/training/pools.py"]).args(names.iter().map(|name| out.join("exported").join(name)));
    run(floors.env("PYTHONPATH", "tests").env("REA", rea))
}
