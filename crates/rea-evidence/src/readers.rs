//! A reader that a scenario or a task names.

use serde::{Deserialize, Serialize};

/// A program that turns a file which rea does not know into text or JSON.
#[doc(hidden)]
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Written")]
pub struct NamedReader {
    /// How the names of its files end.
    pub suffix: String,
    /// The program and its arguments, in which `{file}` stands for a copy of the file.
    pub command: Vec<String>,
    /// The packages that bring the program.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub packages: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a reader with `suffix` and `command`")]
struct Written {
    suffix: String,
    command: Vec<String>,
    #[serde(default)]
    packages: Vec<String>,
}

impl TryFrom<Written> for NamedReader {
    type Error = &'static str;

    fn try_from(Written { suffix, command, packages }: Written) -> Result<Self, Self::Error> {
        if suffix.is_empty() || suffix.contains('*') {
            return Err("a reader's `suffix` is how its files' names end, as in `.midi`, with no wildcard");
        }
        if !command.iter().skip(1).any(|word| word.contains("{file}")) {
            return Err("a reader's `command` needs \"{file}\" where the file goes, as in [midicsv, \"{file}\"]");
        }
        Ok(Self { suffix, command, packages })
    }
}
