//! Reading a vendor's key and its package files.

use std::path::Path;
use std::process::Command;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rea_core::{Error, IoContext};
use rea_evidence::{AptSource, Deb, sha256_hex};

use crate::check_package_name;

const ARMOUR: [&str; 2] = ["-----BEGIN PGP PUBLIC KEY BLOCK-----", "-----END PGP PUBLIC KEY BLOCK-----"];

/// Validates a vendor's repository, and reads its signing key from the file `key`, which may be armoured or binary.
pub fn read_source(apt: &str, suite: &str, components: &[String], key: &Path) -> Result<AptSource, Error> {
    let is_word = |word: &str| {
        !word.is_empty() && word.chars().all(|letter| letter.is_ascii_graphic() && !"#[]".contains(letter))
    };
    let is_http = apt.starts_with("http://") || apt.starts_with("https://");
    let are_words = is_word(apt) && is_word(suite) && components.iter().all(|component| is_word(component));
    if !is_http || !are_words {
        let hint = "`apt` is an http or https address, and `suite` and each of `components` one word";
        return Err(Error::input(format!("the source {apt:?} is not as apt takes one")).hint(hint));
    }
    let bytes = std::fs::read(key).doing("read", key)?;
    let text = String::from_utf8_lossy(&bytes).replace('\r', "");
    let armoured = match (text.find(ARMOUR[0]), bytes.first()) {
        (Some(start), _) => text[start..].to_owned(),
        // A binary key starts with the tag of an OpenPGP public-key packet, in the old format or the new.
        (None, Some(0x98..=0x9a | 0xc6)) => {
            let lines = Vec::from_iter(bytes.chunks(48).map(|chunk| BASE64_STANDARD.encode(chunk))).join("\n");
            format!("{}\n\n{lines}\n{}\n", ARMOUR[0], ARMOUR[1])
        }
        _ => {
            return Err(Error::input(format!("{} is no OpenPGP public key", key.display()))
                .hint(format!("download the key of {apt} again")));
        }
    };
    Ok(AptSource { apt: apt.into(), suite: suite.into(), components: components.into(), key: armoured })
}

/// Reads a `.deb` file's digest, and asks dpkg-deb for its package name and dependencies.
pub fn read_deb(file: &Path) -> Result<Deb, Error> {
    let sha256 = sha256_hex(&std::fs::read(file).doing("read", file)?);
    let mut show = Command::new("dpkg-deb");
    show.args(["--show", "--showformat=${Package},${Pre-Depends},${Depends}", "--"]).arg(file);
    let output = show.output().doing("run dpkg-deb on", file)?;
    let text = String::from_utf8_lossy(&output.stdout);
    let mut names = text
        .split(',')
        .filter_map(|field| field.trim().split([' ', ':', '|', '(']).next())
        .filter(|name| !name.is_empty());
    let package = names.next().unwrap_or_default();
    if !output.status.success() || check_package_name(package).is_err() {
        return Err(Error::input(format!("{} is no Debian package", file.display())).hint("download it again"));
    }
    Ok(Deb { package: package.into(), sha256, depends: names.map(str::to_owned).collect(), file: file.to_owned() })
}
