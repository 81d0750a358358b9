//! A reader that a scenario or a task names.

use rea_core::Error;
use serde::{Deserialize, Serialize};

/// A program that turns a file which rea does not know into text or JSON.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "WrittenReader")]
pub struct NamedReader {
    /// The file name ending that selects this reader, such as `.midi`.
    pub suffix: String,
    /// The program and its arguments, in which `{file}` stands for a copy of the file.
    pub command: Vec<String>,
    /// The packages that install the program.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub packages: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a reader with `suffix` and `command`")]
struct WrittenReader {
    suffix: String,
    command: Vec<String>,
    #[serde(default)]
    packages: Vec<String>,
}

impl TryFrom<WrittenReader> for NamedReader {
    type Error = Error;

    fn try_from(WrittenReader { suffix, command, packages }: WrittenReader) -> Result<Self, Self::Error> {
        if suffix.is_empty() || suffix.contains('*') {
            return Err(Error::input(
                "a reader's `suffix` is how its files' names end, as in `.midi`, with no wildcard",
            ));
        }
        if !command.iter().skip(1).any(|word| word.contains("{file}")) {
            return Err(Error::input(
                "a reader's `command` needs \"{file}\" where the file goes, as in [midicsv, \"{file}\"]",
            ));
        }
        Ok(Self { suffix, command, packages })
    }
}
