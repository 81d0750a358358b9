//! What goes into an image: the desktop, rea, the apps and the bundle, as four layers. Images share the first two.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use rea_computer::{IMAGE_FOLDER, IMAGE_USER, System};
use rea_core::name_to_os;
use rea_evidence::sha256_hex;
use serde_json::json;

use super::archive::Archive;
use super::layer::Layer;
use crate::container::{BUNDLE, PORT};
use crate::harbor::TEST;
use crate::shipment::Shipment;

const GRADE: &str = include_str!("../../../../templates/ship/grade.py");
const PATH: &str = "PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";

/// Adds the image's one ordinary user with a home, and makes `/tmp` and `/var/tmp` writable for all.
fn add_account(layer: &mut Layer<'_>, root: &System, name: &str) -> io::Result<()> {
    let id = IMAGE_USER.to_string();
    let new_lines = [
        ("etc/passwd", format!("{name}:x:{id}:{id}::/home/{name}:/bin/bash\n")),
        ("etc/group", format!("{name}:x:{id}:\n")),
    ];
    let clashes = |line: &str| line.starts_with(&format!("{name}:")) || line.split(':').nth(2) == Some(&id);
    for (file, new_line) in new_lines {
        let old = fs::read_to_string(root.at(file))?;
        let mut text: String = old.split_inclusive('\n').filter(|line| !clashes(line)).collect();
        text.push_str(&new_line);
        layer.add_bytes(file, 0o644, text.as_bytes())?;
    }
    layer.add_folder(format!("home/{name}"), 0o700, IMAGE_USER)?;
    layer.add_folder("tmp", 0o1777, 0)?;
    layer.add_folder("var/tmp", 0o1777, 0)
}

impl Shipment<'_> {
    /// Writes an archive with two images: the computer's, and the one in which Harbor's agent has its shell. `roots`
    /// and `names` are as [`Self::roots`] and [`Self::images`] return them.
    pub(super) fn write_archive(&self, file: &Path, roots: &[System; 2], names: [&str; 2]) -> io::Result<()> {
        let [root, desktop] = roots;
        let [image, shell_image] = names;
        let cancel = &self.system.cancel;
        let mut archive = Archive::new(File::create(file)?);

        let first = archive.add_layer(|layer| layer.add_root(&desktop.root, None, cancel))?;
        let rea = archive.add_layer(|layer| self.add_rea(layer))?;
        let apps = archive.add_layer(|layer| layer.add_root(&root.root, Some(&desktop.root), cancel))?;
        let tasks = archive.add_layer(|layer| {
            add_account(layer, root, "user")?;
            self.add_bundle(layer)
        })?;
        let facts = self.bundle.facts();
        let settings = json!({
            "Env": [PATH],
            "Cmd": ["rea", "container", "pool"],
            "ExposedPorts": {format!("{PORT}/tcp"): {}},
            "Labels": {
                "org.opencontainers.image.title": facts.name,
                "rea.evidence": facts.evidence,
                "rea.version": env!("CARGO_PKG_VERSION"),
            },
        });
        archive.add_image(image, &[&first, &rea, &apps, &tasks], settings)?;

        let agent = archive.add_layer(|layer| add_account(layer, desktop, "agent"))?;
        let shell_settings = json!({"Env": [PATH], "Cmd": ["bash"], "WorkingDir": "/home/agent"});
        archive.add_image(shell_image, &[&first, &agent], shell_settings)?;
        archive.finish()
    }

    /// Writes the tar file, with rea and the bundle, that the generated Dockerfile adds to its image.
    pub(super) fn write_context(&self, file: &Path) -> io::Result<()> {
        Layer::write(&mut File::create(file)?, |layer| {
            self.add_rea(layer)?;
            self.add_bundle(layer)
        })
    }

    fn add_rea(&self, layer: &mut Layer<'_>) -> io::Result<()> {
        layer.add_bytes("usr/bin/rea", 0o755, &fs::read(&self.system.helper)?)?;
        layer.add_bytes("tests/test.sh", 0o755, TEST.as_bytes())
    }

    fn add_bundle(&self, layer: &mut Layer<'_>) -> io::Result<()> {
        let facts = self.bundle.facts();
        let private = Path::new(&IMAGE_FOLDER[1..]);
        layer.add_folder(private, 0o700, 0)?;
        layer.add_bytes(private.join("grade.py"), 0o644, GRADE.as_bytes())?;
        for path in self.files.files() {
            let bytes = self.files.read(path).map_err(io::Error::other)?;
            layer.add_bytes(Path::new(&BUNDLE[1..]).join(name_to_os(path)), 0o644, &bytes)?;
        }
        // The sandbox gives a computer its time zone and machine id at boot. A container has no sandbox to do that.
        let id = format!("{}\n", &sha256_hex(facts.evidence.as_bytes())[..32]);
        let zone = format!("{}\n", facts.world.zone_name());
        for (path, text) in [("etc/timezone", &zone), ("etc/machine-id", &id), ("var/lib/dbus/machine-id", &id)] {
            layer.add_bytes(path, 0o644, text.as_bytes())?;
        }
        for (path, text) in facts.software.sources.iter().flat_map(rea_base::source_files) {
            layer.add_bytes(path, 0o644, text.as_bytes())?;
        }
        Ok(())
    }
}
