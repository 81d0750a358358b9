//! Handing an image to Docker.

use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, Stdio};

use rea_core::{Error, ErrorKind};

/// The oldest engine that rea's images have been run on.
const OLDEST_ENGINE: [u32; 2] = [20, 10];
/// The oldest version of Docker Compose that passes `harbor lint`.
const OLDEST_COMPOSE: [u32; 2] = [2, 35];

/// Runs `docker` and returns its output. The outer error means that it could not be run. The inner error means that
/// it failed, and has what it wrote to standard error.
fn docker<const N: usize>(arguments: [&dyn AsRef<OsStr>; N]) -> Result<Result<String, Error>, Error> {
    let done = Command::new("docker").args(arguments).stdin(Stdio::null()).output().map_err(|cause| {
        Error::new(ErrorKind::Machine, "cannot run docker")
            .because(cause)
            .cli_hint("run `sudo apt-get install docker.io`, or leave --load out")
    })?;
    let text = |bytes| String::from_utf8_lossy(bytes).trim().to_owned();
    if done.status.success() {
        Ok(Ok(text(&done.stdout)))
    } else {
        Ok(Err(Error::new(ErrorKind::Machine, text(&done.stderr))))
    }
}

fn is_at_least(version: &str, oldest: [u32; 2]) -> bool {
    let parts = version.trim_start_matches('v').split(|letter: char| !letter.is_ascii_digit());
    parts.map_while(|part| part.parse::<u32>().ok()).ge(oldest)
}

/// Fails if Docker could not load an image. Returns a warning if its Compose is missing or too old for Harbor.
pub fn check_docker() -> Result<Option<String>, Error> {
    let engine = docker([&"version", &"--format", &"{{.Server.Version}}"])?.map_err(|error| {
        let hint = "start it with `sudo systemctl start docker`, and be in the group `docker`; or leave --load out";
        error.prefixed("Docker's engine does not answer: ").cli_hint(hint)
    })?;
    let compose = docker([&"compose", &"version", &"--short"])?.unwrap_or_else(|_| "none".into());
    if !is_at_least(&engine, OLDEST_ENGINE) {
        let [major, minor] = OLDEST_ENGINE;
        return Err(Error::new(ErrorKind::Machine, format!("Docker's engine is {engine}"))
            .hint(format!("upgrade it to {major}.{minor} or later")));
    }
    if is_at_least(&compose, OLDEST_COMPOSE) {
        return Ok(None);
    }
    let [major, minor] = OLDEST_COMPOSE;
    Ok(Some(format!(
        "Harbor needs Compose {major}.{minor} or later, and this Docker has {compose}. Put a newer `docker-compose` in \
         ~/.docker/cli-plugins."
    )))
}

/// Loads an archive, and makes sure that Docker then finds its images by their `names`.
pub fn load_image(archive: &Path, names: [&str; 2]) -> Result<(), Error> {
    docker([&"load", &"--quiet", &"--input", &archive])?.map_err(|error| {
        error
            .prefixed(format!("Docker did not take {}: ", archive.display()))
            .hint("`docker system df` shows whether it has room")
    })?;
    for name in names {
        docker([&"image", &"inspect", &"--format={{.Id}}", &name])?.map_err(|error| {
            error
                .prefixed(format!("Docker took {}, but does not find {name}: ", archive.display()))
                .hint("`docker images` shows what it is called there, and `docker tag` gives it this name")
        })?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::is_at_least;

    #[test]
    fn versions_compare_as_numbers() {
        assert!(
            ["2.35.0", "v2.40.1-desktop.1", "5.5.1", "20.10.24+dfsg1"]
                .iter()
                .all(|version| is_at_least(version, [2, 35]))
        );
        assert!(["2.4.1", "1.29.2", "dev", ""].iter().all(|version| !is_at_least(version, [2, 35])));
    }
}
