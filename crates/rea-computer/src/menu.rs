//! The menu from which an agent starts the apps. Choosing an entry sends its number to the init, which starts the app
//! just as it would at boot.

use std::path::Path;

use rea_core::{Error, IoContext, remove_tree};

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

/// Replaces the menu's entries with one for each of `apps`, in the formats of both the Xfce panel and Openbox.
pub(crate) fn write(system: &System, scratch: &Scratch, rea: &Path, apps: &[Program]) -> Result<(), Error> {
    let folder = scratch.at("rea").join(MENU_FOLDER);
    for old in std::fs::read_dir(&folder).into_iter().flatten().flatten() {
        remove_tree(&old.path()).doing("remove", &old.path())?;
    }
    let mut items = String::new();
    for (number, app) in apps.iter().enumerate() {
        let (name, icon) = name_and_icon(system, &app.command);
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
