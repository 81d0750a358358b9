//! The demo, and the files of the repository that are generated.

use std::process::Command;

use crate::shell::{Result, build_rea, fresh, run};
use crate::{install, notices};

pub(crate) fn demo() -> Result {
    install::packages(&[install::COMPUTER, install::DEMO])?;
    let (rea, out) = (build_rea()?, fresh("demo")?);
    run(Command::new(&rea).args(["build", "captures/gnucash.yaml", "--out"]).arg(&out))?;
    println!("\nThe bundle is in {}", out.join("exported/gnucash").display());
    println!("To see what was recorded: {} show {}", rea.display(), out.join("captures/gnucash").display());
    Ok(())
}

/// Writes the example bundles, the command reference and the notices. No app is started.
pub(crate) fn write() -> Result {
    install::require(&[install::QUICK])?;
    let rea = build_rea()?;
    std::fs::write(notices::FILE, notices::summary(&notices::linked()?))?;
    for name in ["gnucash", "mypaint"] {
        run(Command::new(&rea).args(["export", &format!("captures/{name}"), "--force"]))?;
    }
    run(Command::new("python3").arg("tests/command_reference.py").env("REA", rea))
}
