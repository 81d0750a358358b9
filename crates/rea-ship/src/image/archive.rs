//! An OCI image layout as one tar file. It has Docker's older `manifest.json` too, which engines before 25 need.

use std::fs::File;
use std::io::{self, BufWriter, Seek, SeekFrom, Write};

use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tar::EntryType;

use super::layer::{Layer, header};

const BLOCK: usize = 512;
const MANIFEST: &str = "application/vnd.oci.image.manifest.v1+json";

pub(super) struct Archive {
    out: BufWriter<File>,
    /// Hashes the content of the tar entry that is being written.
    hasher: Sha256,
    oci: Vec<Value>,
    docker: Vec<Value>,
}

impl Write for Archive {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes).inspect(|count| self.hasher.update(&bytes[..*count]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Returns an image's name with its registry, as in `docker.io/library/NAME`. Docker and Kubernetes look an image up
/// by that form, and containerd does not expand a name when it imports one.
fn full_name(name: &str) -> String {
    match name.split_once('/') {
        Some((host, _)) if host.contains(['.', ':']) || host == "localhost" => name.to_owned(),
        Some(_) => format!("docker.io/{name}"),
        None => format!("docker.io/library/{name}"),
    }
}

fn path_of(blob: &Value) -> String {
    format!("blobs/{}", blob["digest"].as_str().unwrap_or_default().replace(':', "/"))
}

impl Archive {
    pub(super) fn new(file: File) -> Self {
        Self {
            out: BufWriter::with_capacity(1 << 20, file),
            hasher: Sha256::new(),
            oci: Vec::new(),
            docker: Vec::new(),
        }
    }

    /// Adds a tar entry whose content `fill` writes, and returns its OCI descriptor. With no `name` the entry is named
    /// after its digest, which is why the header is written last.
    fn add(
        &mut self,
        name: Option<&str>,
        kind: &str,
        fill: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<Value> {
        let start = self.out.stream_position()?;
        self.out.write_all(&[0; BLOCK])?;
        fill(self)?;
        let size = self.out.stream_position()? - start - BLOCK as u64;
        let digest = String::from_iter(self.hasher.finalize_reset().iter().map(|byte| format!("{byte:02x}")));
        let blob = json!({"mediaType": kind, "digest": format!("sha256:{digest}"), "size": size});
        self.out.write_all(&[0; BLOCK][..(size.next_multiple_of(BLOCK as u64) - size) as usize])?;
        let mut header = header(EntryType::Regular, 0o644, size);
        header.set_path(name.map_or_else(|| path_of(&blob), str::to_owned))?;
        header.set_cksum();
        self.out.seek(SeekFrom::Start(start))?;
        self.out.write_all(header.as_bytes())?;
        self.out.seek(SeekFrom::End(0))?;
        Ok(blob)
    }

    fn add_json(&mut self, name: Option<&str>, kind: &str, value: &Value) -> io::Result<Value> {
        self.add(name, kind, |out| write!(out, "{value}"))
    }

    /// Adds a layer uncompressed. Compressing would take longer than the rest of the export, and a push does it anyway.
    pub(super) fn add_layer(&mut self, fill: impl FnOnce(&mut Layer<'_>) -> io::Result<()>) -> io::Result<Value> {
        self.add(None, "application/vnd.oci.image.layer.v1.tar", |out| Layer::write(out, fill))
    }

    /// Adds an image made of `layers`. `settings` is the OCI config that its containers start with, such as `Cmd`.
    pub(super) fn add_image(&mut self, name: &str, layers: &[&Value], settings: Value) -> io::Result<()> {
        let architecture = match std::env::consts::ARCH {
            "x86_64" => "amd64",
            "aarch64" => "arm64",
            other => other,
        };
        let rootfs = json!({"type": "layers", "diff_ids": Vec::from_iter(layers.iter().map(|layer| &layer["digest"]))});
        let history = vec![json!({"created_by": "rea image"}); layers.len()];
        let config = json!({
            "architecture": architecture,
            "os": "linux",
            "config": settings,
            "rootfs": rootfs,
            "history": history,
        });
        let config = self.add_json(None, "application/vnd.oci.image.config.v1+json", &config)?;
        let manifest = json!({"schemaVersion": 2, "mediaType": MANIFEST, "config": config, "layers": layers});
        let mut manifest = self.add_json(None, MANIFEST, &manifest)?;
        manifest["annotations"] =
            json!({"org.opencontainers.image.ref.name": name, "io.containerd.image.name": full_name(name)});
        self.oci.push(manifest);
        let paths = Vec::from_iter(layers.iter().map(|layer| path_of(layer)));
        self.docker.push(json!({"Config": path_of(&config), "RepoTags": [name], "Layers": paths}));
        Ok(())
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        let index =
            json!({"schemaVersion": 2, "mediaType": "application/vnd.oci.image.index.v1+json", "manifests": self.oci});
        let layout = json!({"imageLayoutVersion": "1.0.0"});
        for (name, value) in [("oci-layout", layout), ("index.json", index), ("manifest.json", json!(self.docker))] {
            self.add_json(Some(name), "", &value)?;
        }
        self.out.write_all(&[0; 2 * BLOCK])?;
        self.out.into_inner()?.sync_all()
    }
}
