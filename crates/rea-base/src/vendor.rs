//! Reading a vendor's key and its package files.

use std::path::Path;
use std::process::Command;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rea_core::{Error, IoContext};
use rea_evidence::{AptSource, Deb, sha256_hex};

use crate::check_package_name;

const ARMOUR: [&str; 2] = ["-----BEGIN PGP PUBLIC KEY BLOCK-----", "-----END PGP PUBLIC KEY BLOCK-----"];

/// A repository whose key is in the file `key`, armoured or not.
pub fn read_source(apt: &str, suite: &str, components: &[String], key: &Path) -> Result<AptSource, Error> {
    let is_word = |word: &str| !word.is_empty() && word.chars().all(|it| it.is_ascii_graphic() && !"#[]".contains(it));
    if !["http://", "https://"].iter().any(|it| apt.starts_with(it))
        || ![apt, suite].into_iter().chain(components.iter().map(|it| &**it)).all(is_word)
    {
        let hint = "`apt` is an http or https address, and `suite` and each of `components` one word";
        return Err(Error::input(format!("the source {apt:?} is not as apt takes one")).hint(hint));
    }
    let bytes = std::fs::read(key).doing("read", key)?;
    let text = String::from_utf8_lossy(&bytes).replace('\r', "");
    let armoured = match (text.find(ARMOUR[0]), bytes.first()) {
        (Some(start), _) => text[start..].to_owned(),
        // The tags of a public key's packet, in the old format and in the new.
        (None, Some(0x98..=0x9a | 0xc6)) => {
            let lines = Vec::from_iter(bytes.chunks(48).map(|it| BASE64_STANDARD.encode(it))).join("\n");
            format!("{}\n\n{lines}\n{}\n", ARMOUR[0], ARMOUR[1])
        }
        _ => {
            return Err(Error::input(format!("{} is no OpenPGP public key", key.display()))
                .hint(format!("download the key of {apt} again")));
        }
    };
    Ok(AptSource { apt: apt.into(), suite: suite.into(), components: components.into(), key: armoured })
}

/// What a `.deb` file holds.
pub fn read_deb(file: &Path) -> Result<Deb, Error> {
    let sha256 = sha256_hex(&std::fs::read(file).doing("read", file)?);
    let mut show = Command::new("dpkg-deb");
    let said = show.args(["--show", "--showformat=${Package},${Pre-Depends},${Depends}", "--"]).arg(file).output();
    let said = said.doing("run dpkg-deb on", file)?;
    let text = String::from_utf8_lossy(&said.stdout);
    let mut names =
        text.split(',').filter_map(|it| it.trim().split([' ', ':', '|', '(']).next()).filter(|it| !it.is_empty());
    let package = names.next().filter(|it| said.status.success() && check_package_name(it).is_ok());
    let package = package
        .ok_or_else(|| Error::input(format!("{} is no Debian package", file.display())).hint("download it again"))?;
    Ok(Deb { package: package.into(), sha256, depends: names.map(str::to_owned).collect(), file: file.to_owned() })
}
