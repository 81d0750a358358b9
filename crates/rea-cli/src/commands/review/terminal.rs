//! Keys and the editor, for a review at a terminal.

use std::io::{IsTerminal, Write};
use std::process::Command;

use console::{Key, Term};
use rea_core::{Error, IoContext};

use crate::parse::env_var;
use crate::ui::Ui;

pub(super) fn has_terminal(ui: &Ui) -> bool {
    !ui.is_json() && std::io::stdin().is_terminal() && Term::stderr().is_term()
}

pub(super) fn require_terminal(ui: &Ui) -> Result<(), Error> {
    if !has_terminal(ui) {
        return Err(Error::input("there is no terminal to review in")
            .cli_hint("use --list, then --answer QUESTION=CHOICE and --sign; or --accept-all; or --reviewer COMMAND"));
    }
    Ok(())
}

pub(super) fn read_key() -> Result<char, Error> {
    Ok(match Term::stderr().read_key_raw().cannot("read a key")? {
        Key::Char(letter) => letter,
        Key::Enter => '\n',
        Key::Escape | Key::CtrlC => 'q',
        _ => ' ',
    })
}

/// Reads keys until one is pressed that `is_wanted`, and returns that key.
pub(super) fn read_key_where(is_wanted: impl Fn(char) -> bool) -> Result<char, Error> {
    loop {
        let key = read_key()?;
        if is_wanted(key) {
            return Ok(key);
        }
    }
}

/// Opens `text` in the user's editor, and hands the result to `take`. If that refuses it, an `interactive` user may edit
/// it again; otherwise the text is kept in a temporary file. Returns `None` if nothing was taken.
pub(super) fn edit<T>(
    ui: &Ui,
    text: &[u8],
    interactive: bool,
    mut take: impl FnMut(&[u8]) -> Result<T, Error>,
) -> Result<Option<T>, Error> {
    let mut file =
        tempfile::Builder::new().prefix("rea-edit-").suffix(".yaml").tempfile().cannot("make a temporary file")?;
    file.write_all(text).cannot("write a temporary file")?;
    let editor = env_var("VISUAL").or_else(|| env_var("EDITOR")).unwrap_or("vi".into());
    loop {
        // The editor may come with its own arguments, as `code --wait` does.
        let status = Command::new("sh")
            .args(["-c", &format!("{editor} \"$1\""), "sh"])
            .arg(file.path())
            .status()
            .cannot("run the editor")?;
        if !status.success() {
            ui.warn(format!("The editor `{editor}` failed, so the task is unchanged. $EDITOR names another."));
            return Ok(None);
        }
        let error = match take(&std::fs::read(file.path()).doing("read", file.path())?) {
            Ok(taken) => return Ok(Some(taken)),
            Err(error) => error,
        };
        if interactive {
            ui.error(&error);
            ui.say("  [e]dit again, or any other key to leave the task as it was");
            if read_key()? == 'e' {
                continue;
            }
        }
        ui.say(format!("Your edit is kept in {}", file.keep().cannot("keep the edit")?.1.display()));
        return if interactive { Ok(None) } else { Err(error) };
    }
}
