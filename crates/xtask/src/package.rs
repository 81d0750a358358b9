//! The Debian package.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::shell::{Result, cargo, fresh, output, run, target};
use crate::{install, notices};

/// The packages that only some features need: the video, bases, readers of files, formulas and guided capture.
const RECOMMENDS: &str = "ffmpeg, mmdebstrap, poppler-utils, python3-yaml, python3-uno, x11vnc, tigervnc-viewer";
const DESCRIPTION: &str = "build environments for computer-use agents from real desktop apps
 Show a task once in a Linux desktop app. rea records it, proposes goals that
 need no model, exports an agentenv bundle, and proves in a fresh computer
 that the task can be done and is graded rightly.";

fn copy_all(from: &str, to: &Path) -> Result {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)?.flatten() {
        let (source, copy) = (entry.path(), to.join(entry.file_name()));
        if source.is_dir() { copy_all(&source.to_string_lossy(), &copy)? } else { fs::copy(source, copy).map(drop)? }
    }
    Ok(())
}

/// Packs `binary`, or else a release build.
pub(crate) fn make(binary: Option<PathBuf>) -> Result {
    install::packages(&["dpkg-dev"])?;
    let work = fresh(if binary.is_some() { "package-of-binary" } else { "package" })?;
    let binary = match binary {
        Some(binary) => binary,
        None => run(&mut cargo("build --locked --release --package rea-cli")).and_then(|()| target("release/rea"))?,
    };
    let version = env!("CARGO_PKG_VERSION");
    let (root, rea) = (work.join("debian/rea"), work.join("debian/rea/usr/bin/rea"));
    let (share, doc) = (root.join("usr/share"), root.join("usr/share/doc/rea"));
    [root.join("usr/bin"), root.join("DEBIAN")].iter().try_for_each(fs::create_dir_all)?;
    run(Command::new("strip").arg(binary).arg("-o").arg(&rea))?;
    run(Command::new(&rea).arg("generate").arg(&share))?;
    run(Command::new("gzip").args(["--recursive", "--no-name", "-9"]).arg(share.join("man")))?;
    copy_all("schemas", &share.join("rea/schemas"))?;
    copy_all("docs", &doc)?;
    std::fs::copy("CHANGELOG.md", doc.join("CHANGELOG.md"))?;
    copy_all("captures/files", &doc.join("examples/files"))?;
    copy_all("captures/families", &doc.join("examples/families"))?;
    for scenario in fs::read_dir("captures")?.flatten().filter(|entry| entry.path().is_file()) {
        fs::copy(scenario.path(), doc.join("examples").join(scenario.file_name()))?;
    }
    let (crates, own) = (notices::linked()?, "rea is under Apache-2.0: see /usr/share/common-licenses/Apache-2.0.\n\n");
    fs::write(doc.join("copyright"), [own, &notices::summary(&crates), &notices::texts(&crates)?].concat())?;

    // dpkg-shlibdeps wants to be in a source package, however empty.
    fs::write(work.join("debian/control"), "")?;
    let libraries = output(Command::new("dpkg-shlibdeps").arg("-O").arg(&rea).current_dir(&work))?;
    let libraries = libraries.trim().trim_start_matches("shlibs:Depends=");
    let depends = [libraries].into_iter().chain(install::COMPUTER.split_whitespace()).collect::<Vec<_>>().join(", ");
    let architecture = output(Command::new("dpkg").arg("--print-architecture"))?.trim().to_owned();
    let size = output(Command::new("du").arg("-sk").arg(&root))?;
    let control = format!(
        "Package: rea\nVersion: {version}\nArchitecture: {architecture}\nMaintainer: The rea project\nSection: devel\n\
         Priority: optional\nInstalled-Size: {}\nDepends: {depends}\nRecommends: {RECOMMENDS}\nDescription: {DESCRIPTION}\n",
        size.split_whitespace().next().unwrap_or("0")
    );
    fs::write(root.join("DEBIAN/control"), control)?;
    run(Command::new("chmod").args(["-R", "u=rwX,go=rX"]).arg(&root))?;
    let file = work.join(format!("rea_{version}_{architecture}.deb"));
    run(Command::new("dpkg-deb").args(["--root-owner-group", "-Zxz", "-z2", "--build"]).arg(&root).arg(&file))?;
    println!("To install it: sudo apt-get install {}", file.display());
    Ok(())
}
