//! A capture's image: the desktop, rea, the apps and the bundle, as four layers. Images share the first two.

mod archive;
mod docker;
mod layer;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use rea_computer::{DESKTOP_PACKAGES, IMAGE_FOLDER, IMAGE_USER, System};
use rea_core::{Error, IoContext, PrivateFolder, Progress, check_writable, folder_of, name_to_os, write_atomically};
use rea_evidence::sha256_hex;
use serde::Serialize;
use serde_json::json;

use self::archive::Archive;
use self::layer::{Layer, MAKER};
use crate::{BUNDLE, Shipment};

pub use self::docker::{check_docker, load_image};

const GRADE: &str = include_str!("../../../../templates/ship/grade.py");
const PATH: &str = "PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";
const CONTEXT: &str = "files.tar";

/// An image that was written.
#[derive(Debug, Serialize)]
#[allow(missing_docs)]
pub struct Imaged {
    pub image: String,
    /// The other image in the archive, in which Harbor's agent has its shell.
    pub shell_image: String,
    pub archive: PathBuf,
    pub bytes: u64,
    pub dockerfile: PathBuf,
    pub compose: PathBuf,
    pub kubernetes: PathBuf,
    pub loaded: bool,
    pub warnings: Vec<String>,
}

/// Refuses a place for an archive that has something there which rea did not write.
pub fn check_image_file(file: &Path) -> Result<(), Error> {
    check_writable(folder_of(file))?;
    let is_own = |file: &Path| {
        let mut archive = tar::Archive::new(file.is_file().then(|| File::open(file).ok())??);
        Some(archive.entries().ok()?.next()?.ok()?.header().username().ok()? == Some(MAKER))
    };
    let mut both = [file.to_owned(), file.with_extension(CONTEXT)].into_iter();
    both.find(|it| it.symlink_metadata().is_ok() && is_own(it) != Some(true)).map_or(Ok(()), |other| {
        Err(Error::input(format!("{} is there already, and rea did not write it", other.display()))
            .cli_hint("name another file with --out"))
    })
}

/// Leaves a file alone if somebody has edited it, which a checksum on its last line shows.
fn write_unless_edited(file: &Path, text: &str) -> Result<Option<String>, Error> {
    let mark = |text: &str| {
        format!("# rea replaces this file only while it is as rea wrote it: {}\n", &sha256_hex(text.as_bytes())[..12])
    };
    let is_unedited = |old: String| old.trim_end().rfind('\n').is_some_and(|end| old[end + 1..] == mark(&old[..=end]));
    if file.symlink_metadata().is_ok() && !fs::read_to_string(file).is_ok_and(is_unedited) {
        return Ok(Some(format!("{} has been edited, so it is kept, and may name an older image.", file.display())));
    }
    write_atomically(file, format!("{text}{}", mark(text)).as_bytes()).map(|()| None)
}

/// Adds the one ordinary user, and opens the folders that a root on this machine keeps closed.
fn add_account(layer: &mut Layer<'_>, root: &System, name: &str) -> io::Result<()> {
    let id = IMAGE_USER.to_string();
    let own = [
        ("etc/passwd", format!("{name}:x:{id}:{id}::/home/{name}:/bin/bash\n")),
        ("etc/group", format!("{name}:x:{id}:\n")),
    ];
    for (file, line) in own {
        let known = fs::read_to_string(root.at(file))?;
        let others = known
            .split_inclusive('\n')
            .filter(|it| !it.starts_with(&format!("{name}:")) && it.split(':').nth(2) != Some(&id));
        layer.add_bytes(file, 0o644, String::from_iter(others.chain([&*line])).as_bytes())?;
    }
    layer.add_folder(format!("home/{name}"), 0o700, IMAGE_USER)?;
    ["tmp", "var/tmp"].iter().try_for_each(|folder| layer.add_folder(folder, 0o1777, 0))
}

impl Shipment<'_> {
    /// Writes the archive and, beside it, a Dockerfile and what Compose and Kubernetes take.
    pub fn to_image(&self, file: &Path, progress: &dyn Progress) -> Result<Imaged, Error> {
        let (roots, [image, shell_image]) = (self.roots(progress)?, self.images()?);
        // Any other capture was recorded and witnessed in this very root.
        if self.bundle.facts().software.base.is_none() {
            self.prove_in(&roots[0], progress)?;
        }
        progress.stage(&format!("writing {image}"));
        fs::create_dir_all(folder_of(file)).doing("create", folder_of(file))?;
        let (unfinished, context) =
            (PrivateFolder::new_in(folder_of(file), "unfinished")?, file.with_extension(CONTEXT));
        let write = || {
            self.write_archive(Archive::new(File::create(unfinished.at("image"))?), &roots, [&image, &shell_image])?;
            Layer::write(&mut File::create(unfinished.at("context"))?, |layer| {
                self.add_rea(layer).and_then(|()| self.add_bundle(layer))
            })
        };
        let written = write().doing("write", file);
        self.system.check_cancelled()?;
        written?;
        check_image_file(file)?;
        fs::rename(unfinished.at("context"), &context)
            .and_then(|()| fs::rename(unfinished.at("image"), file))
            .doing("write", file)?;

        let (software, mut values) = (&self.bundle.facts().software, self.values()?);
        let named = self.packages().into_iter().filter(|name| software.debs.iter().all(|deb| deb.package != *name));
        let debs =
            (!software.debs.is_empty()).then(|| format!("{BUNDLE}/envs/{}/vendor/*.deb", self.bundle.facts().name));
        values["desktop"] = json!(
            Vec::from_iter(DESKTOP_PACKAGES.split_whitespace()).chunks(8).map(|it| it.join(" ")).collect::<Vec<_>>()
        );
        values["packages"] = Vec::from_iter(named.chain(debs.as_deref())).join(" ").into();
        // Kubernetes adds to a name, and the whole may have 63 letters.
        values["service"] = format!("rea-{:.40}", self.bundle.facts().name).trim_end_matches('-').into();
        values["context"] = json!([context.file_name().map(|it| it.to_string_lossy()), "/"]);
        let (kinds, mut warnings) = (["Dockerfile", "compose.yaml", "kubernetes.yaml"], self.exported.warnings.clone());
        for kind in kinds {
            warnings.extend(write_unless_edited(&file.with_extension(kind), &self.templates.render(kind, &values))?);
        }
        let ([dockerfile, compose, kubernetes], bytes) =
            (kinds.map(|kind| file.with_extension(kind)), file.metadata().doing("read", file)?.len());
        Ok(Imaged {
            image,
            shell_image,
            archive: file.to_owned(),
            bytes,
            dockerfile,
            compose,
            kubernetes,
            loaded: false,
            warnings,
        })
    }

    fn write_archive(
        &self,
        mut archive: Archive,
        [root, desktop]: &[System; 2],
        [image, shell]: [&str; 2],
    ) -> io::Result<()> {
        let cancel = &self.system.cancel;
        let first = archive.add_layer(|layer| layer.add_root(&desktop.root, None, cancel))?;
        let rea = archive.add_layer(|layer| self.add_rea(layer))?;
        let apps = archive.add_layer(|layer| layer.add_root(&root.root, Some(&desktop.root), cancel))?;
        let tasks =
            archive.add_layer(|layer| add_account(layer, root, "user").and_then(|()| self.add_bundle(layer)))?;
        let (facts, port) = (self.bundle.facts(), format!("{}/tcp", crate::PORT));
        let labels = json!({"org.opencontainers.image.title": facts.name, "rea.evidence": facts.evidence, "rea.version": env!("CARGO_PKG_VERSION")});
        let settings =
            json!({"Env": [PATH], "Cmd": ["rea", "container", "pool"], "ExposedPorts": {port: {}}, "Labels": labels});
        archive.add_image(image, &[&first, &rea, &apps, &tasks], settings)?;
        let agent = archive.add_layer(|layer| add_account(layer, desktop, "agent"))?;
        archive.add_image(
            shell,
            &[&first, &agent],
            json!({"Env": [PATH], "Cmd": ["bash"], "WorkingDir": "/home/agent"}),
        )?;
        archive.finish()
    }

    fn add_rea(&self, layer: &mut Layer<'_>) -> io::Result<()> {
        layer.add_bytes("usr/bin/rea", 0o755, &fs::read(&self.system.helper)?)?;
        layer.add_bytes("tests/test.sh", 0o755, crate::harbor::TEST.as_bytes())
    }

    fn add_bundle(&self, layer: &mut Layer<'_>) -> io::Result<()> {
        let (facts, private) = (self.bundle.facts(), Path::new(&IMAGE_FOLDER[1..]));
        layer.add_folder(private, 0o700, 0)?;
        layer.add_bytes(private.join("grade.py"), 0o644, GRADE.as_bytes())?;
        for path in self.files.files() {
            let bytes = self.files.read(path).map_err(io::Error::other)?;
            layer.add_bytes(Path::new(&BUNDLE[1..]).join(name_to_os(path)), 0o644, &bytes)?;
        }
        // The sandbox gives a computer these as it boots.
        let id = format!("{}\n", &sha256_hex(facts.evidence.as_bytes())[..32]);
        let own = [("etc/timezone", "UTC\n"), ("etc/machine-id", &id), ("var/lib/dbus/machine-id", &id)];
        let sources = facts.software.sources.iter().flat_map(rea_base::source_files);
        let mut files = own.into_iter().map(|(path, text)| (path.to_owned(), text.to_owned())).chain(sources);
        files.try_for_each(|(path, text)| layer.add_bytes(path, 0o644, text.as_bytes()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_somebody_edited_is_kept() {
        let scratch = PrivateFolder::new("test").unwrap();
        let (file, text) = (scratch.at("a.yaml"), || fs::read_to_string(scratch.at("a.yaml")).unwrap());
        assert_eq!(
            [write_unless_edited(&file, "a: 1\n").unwrap(), write_unless_edited(&file, "a: 2\n").unwrap()],
            [None, None]
        );
        fs::write(&file, text().replace("a: 2", "a: 3")).unwrap();
        assert!(write_unless_edited(&file, "a: 4\n").unwrap().is_some() && text().starts_with("a: 3"));
        assert!(check_image_file(&file).is_err());
    }
}
