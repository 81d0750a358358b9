//! Writing an image's archive, and the files for Docker, Compose and Kubernetes beside it.

use std::fs;
use std::path::{Path, PathBuf};

use rea_computer::DESKTOP_PACKAGES;
use rea_core::{Error, IoContext, PrivateFolder, Progress, folder_of};
use serde::Serialize;
use serde_json::{Value, json};

use super::overwrite::{CONTEXT_EXTENSION, check_image_file, write_unless_edited};
use crate::container::BUNDLE;
use crate::shipment::Shipment;

/// An image that was written.
#[derive(Debug, Serialize)]
pub struct Imaged {
    /// The name and tag of the computer's image.
    pub image: String,
    /// The name and tag of the archive's second image, in which Harbor's agent has its shell.
    pub shell_image: String,
    /// The tar file that holds both images.
    pub archive: PathBuf,
    /// The size of the archive.
    pub bytes: u64,
    /// A Dockerfile from which Docker can build the computer's image itself.
    pub dockerfile: PathBuf,
    /// A Compose file that runs the image.
    pub compose: PathBuf,
    /// A Kubernetes manifest that runs the image.
    pub kubernetes: PathBuf,
    /// Whether the archive has been loaded into Docker.
    pub loaded: bool,
    /// Problems that did not stop the image from being written.
    pub warnings: Vec<String>,
}

impl Shipment<'_> {
    /// Writes the image's archive to `file`, and a Dockerfile, a Compose file and a Kubernetes manifest beside it.
    pub fn to_image(&self, file: &Path, progress: &dyn Progress) -> Result<Imaged, Error> {
        let roots = self.roots(progress)?;
        let [image, shell_image] = self.images()?;
        // A capture with a base was recorded and witnessed in the image's own root, so it needs no replay here.
        if self.bundle.facts().software.base.is_none() {
            self.prove_in(&roots[0], progress)?;
        }
        progress.stage(&format!("writing {image}"));
        fs::create_dir_all(folder_of(file)).doing("create", folder_of(file))?;
        let unfinished = PrivateFolder::new_in(folder_of(file), "unfinished")?;
        let written = self
            .write_archive(&unfinished.at("image"), &roots, [&image, &shell_image])
            .and_then(|()| self.write_context(&unfinished.at("context")));
        // Cancelling makes the write fail too, so it is checked first, to be reported as an interruption.
        self.system.check_cancelled()?;
        written.doing("write", file)?;
        check_image_file(file)?;
        let context = file.with_extension(CONTEXT_EXTENSION);
        fs::rename(unfinished.at("context"), &context).doing("write", file)?;
        fs::rename(unfinished.at("image"), file).doing("write", file)?;

        let values = self.image_values(&context)?;
        let kinds = ["Dockerfile", "compose.yaml", "kubernetes.yaml"];
        let mut warnings = self.exported.warnings.clone();
        for kind in kinds {
            warnings.extend(write_unless_edited(&file.with_extension(kind), &self.templates.render(kind, &values))?);
        }
        let [dockerfile, compose, kubernetes] = kinds.map(|kind| file.with_extension(kind));
        Ok(Imaged {
            image,
            shell_image,
            archive: file.to_owned(),
            bytes: file.metadata().doing("read", file)?.len(),
            dockerfile,
            compose,
            kubernetes,
            loaded: false,
            warnings,
        })
    }

    /// Returns the values for the Dockerfile, Compose and Kubernetes templates. The Dockerfile adds the tar `context`.
    fn image_values(&self, context: &Path) -> Result<Value, Error> {
        let facts = self.bundle.facts();
        let debs = &facts.software.debs;
        let deb_files = format!("{BUNDLE}/envs/{}/vendor/*.deb", facts.name);
        let mut packages = self.packages();
        packages.retain(|name| debs.iter().all(|deb| deb.package != *name));
        if !debs.is_empty() {
            packages.push(&deb_files);
        }
        let desktop_packages = Vec::from_iter(DESKTOP_PACKAGES.split_whitespace());

        let mut values = self.values()?;
        values["desktop"] = desktop_packages.chunks(8).map(|line| line.join(" ")).collect();
        values["packages"] = packages.join(" ").into();
        // The service's name is cut short, because Kubernetes appends to it and allows 63 characters in all.
        values["service"] = format!("rea-{:.40}", facts.name).trim_end_matches('-').into();
        values["context"] = json!([context.file_name().map(|name| name.to_string_lossy()), "/"]);
        Ok(values)
    }
}
