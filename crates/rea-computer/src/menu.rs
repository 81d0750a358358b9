//! The menu from which an agent starts the apps. Choosing an entry sends its number to the init, which starts the app
//! just as it would at boot.

use std::path::Path;

use rea_core::{Error, IoContext, file_name, remove_tree};
use rea_evidence::{Action, Button, Step};

use crate::apps::name_and_icon;
use crate::layout::{MENU_FOLDER, MENU_PIPE};
use crate::protocol::Program;
use crate::scratch::Scratch;
use crate::system::System;

/// Escapes text for XML, by writing everything but letters and digits as character references.
pub(crate) fn escape_xml(text: &str) -> String {
    let mut escaped = String::new();
    for letter in text.chars() {
        if letter.is_alphanumeric() {
            escaped.push(letter);
        } else {
            escaped += &format!("&#{};", u32::from(letter));
        }
    }
    escaped
}

/// Makes Openbox read the menu's entries again each time that it shows the menu. `rea` is the path of the shared folder
/// inside the computer.
pub(crate) fn furnish_openbox(scratch: &Scratch, rea: &Path) -> Result<(), Error> {
    let command = escape_xml(&format!("cat \"{}/{MENU_FOLDER}/openbox.xml\"", rea.display()));
    let menu =
        format!(r#"<openbox_menu><menu id="root-menu" label="Applications" execute="{command}"/></openbox_menu>"#);
    scratch.write("rea/.config/openbox/menu.xml", menu)
}

/// Returns the name and the icon of each command's entry. Entries of one app are told apart by what they open.
fn entries(system: &System, commands: &[Vec<String>]) -> Vec<(String, String)> {
    let plain = Vec::from_iter(commands.iter().map(|command| name_and_icon(system, command)));
    let mut entries = plain.clone();
    for ((name, _), command) in entries.iter_mut().zip(commands) {
        let is_shared = plain.iter().filter(|(other, _)| other == name).count() > 1;
        if is_shared && let [_, .., last] = &command[..] {
            *name += &format!(" ({})", file_name(last).replace(char::is_control, " "));
        }
    }
    entries
}

/// Returns the input that starts `command` from a menu of the `offered` ones.
pub fn choose_in_menu(system: &System, offered: &[Vec<String>], command: &[String]) -> Vec<Step> {
    let mut listed = Vec::from_iter(entries(system, offered).into_iter().zip(offered));
    let mut opening = Action::Key("Alt+F1".into());
    if system.xfce {
        // The panel sorts by name, as a dictionary does.
        listed.sort_by_key(|((name, _), _)| name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), ""));
        opening = Action::click([12, 12], Button::Left, 1);
    }
    let above = listed.iter().take_while(|(_, other)| other.as_slice() != command).count();
    let keys = ["Home"].into_iter().chain(std::iter::repeat_n("ArrowDown", above)).chain(["Enter"]);
    let mut steps = vec![opening.into()];
    steps.extend(keys.map(|key| Step::from(Action::Key(key.into()))));
    steps
}

/// Replaces the menu's entries with one for each of `apps`, in the formats of both the Xfce panel and Openbox.
pub(crate) fn write(system: &System, scratch: &Scratch, rea: &Path, apps: &[Program]) -> Result<(), Error> {
    let folder = scratch.at("rea").join(MENU_FOLDER);
    for old in std::fs::read_dir(&folder).into_iter().flatten().flatten() {
        remove_tree(&old.path()).doing("remove", &old.path())?;
    }
    let mut items = String::new();
    let commands = Vec::from_iter(apps.iter().map(|app| app.command.clone()));
    for (number, (name, icon)) in entries(system, &commands).into_iter().enumerate() {
        let command = format!("sh -c \"echo {number} > '{}/{MENU_PIPE}'\"", rea.display());
        let entry = format!("[Desktop Entry]\nType=Application\nName={name}\nIcon={icon}\nExec={command}\n");
        scratch.write(&format!("rea/{MENU_FOLDER}/app-{number}.desktop"), entry)?;
        let name = escape_xml(&name);
        let command = escape_xml(&command);
        items +=
            &format!(r#"<item label="{name}"><action name="Execute"><command>{command}</command></action></item>"#);
    }
    scratch
        .write(&format!("rea/{MENU_FOLDER}/openbox.xml"), format!("<openbox_pipe_menu>{items}</openbox_pipe_menu>"))?;
    scratch.hand_over(&format!("rea/{MENU_FOLDER}"))
}
