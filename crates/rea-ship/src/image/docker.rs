//! Handing an image to Docker.

use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, Stdio};

use rea_core::{Error, ErrorKind};

/// The oldest engine that rea's images have been run on.
const OLDEST_ENGINE: [u32; 2] = [20, 10];
/// The first that has all that `harbor lint` asks of it.
const OLDEST_COMPOSE: [u32; 2] = [2, 35];

/// What Docker printed, or else its complaint.
fn docker<const N: usize>(arguments: [&dyn AsRef<OsStr>; N]) -> Result<Result<String, Error>, Error> {
    let done = Command::new("docker").args(arguments).stdin(Stdio::null()).output().map_err(|cause| {
        Error::input(format!("cannot run docker: {cause}"))
            .cli_hint("run `sudo apt-get install docker.io`, or leave --load out")
    })?;
    let text = |bytes| String::from_utf8_lossy(bytes).trim().to_owned();
    Ok(if done.status.success() {
        Ok(text(&done.stdout))
    } else {
        Err(Error::new(ErrorKind::Machine, text(&done.stderr)))
    })
}

fn is_at_least(version: &str, oldest: [u32; 2]) -> bool {
    version
        .trim_start_matches('v')
        .split(|it: char| !it.is_ascii_digit())
        .map_while(|it| it.parse::<u32>().ok())
        .ge(oldest)
}

/// Refuses a Docker that could not take an image, and gives a warning if Harbor could not use it.
pub fn check_docker() -> Result<Option<String>, Error> {
    let engine = docker([&"version", &"--format", &"{{.Server.Version}}"])?.map_err(|said| {
        let hint = "start it with `sudo systemctl start docker`, and be in the group `docker`; or leave --load out";
        said.prefixed("Docker's engine does not answer: ").cli_hint(hint)
    })?;
    let ([major, minor], compose) = (OLDEST_ENGINE, docker([&"compose", &"version", &"--short"])?.ok());
    if !is_at_least(&engine, OLDEST_ENGINE) {
        return Err(Error::input(format!("Docker's engine is {engine}"))
            .hint(format!("upgrade it to {major}.{minor} or later")));
    }
    let [major, minor] = OLDEST_COMPOSE;
    Ok((!compose.as_ref().is_some_and(|it| is_at_least(it, OLDEST_COMPOSE))).then(|| {
        let own = compose.as_deref().unwrap_or("none");
        format!("Harbor needs Compose {major}.{minor} or later, and this Docker has {own}. Put a newer `docker-compose` in ~/.docker/cli-plugins.")
    }))
}

/// Loads an archive, and makes sure that Docker then finds its images by their `names`.
pub fn load_image(archive: &Path, names: [&str; 2]) -> Result<(), Error> {
    docker([&"load", &"--quiet", &"--input", &archive])?.map_err(|said| {
        Error::input(format!("Docker did not take {}: {said}", archive.display()))
            .hint("`docker system df` shows whether it has room")
    })?;
    for name in names {
        docker([&"image", &"inspect", &"--format={{.Id}}", &name])?.map_err(|said| {
            let problem = format!("Docker took {}, but does not find {name}: {said}", archive.display());
            Error::input(problem)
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
        assert!(["2.35.0", "v2.40.1-desktop.1", "5.5.1", "20.10.24+dfsg1"].iter().all(|it| is_at_least(it, [2, 35])));
        assert!(["2.4.1", "1.29.2", "dev", ""].iter().all(|it| !is_at_least(it, [2, 35])));
    }
}
