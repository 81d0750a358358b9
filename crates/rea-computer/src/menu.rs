//! The menu from which an agent starts the apps. Choosing an entry sends its number to the init, which starts the app
//! just as it would at boot.

use std::path::Path;

use rea_core::{Error, IoContext, remove_tree};

use crate::apps::entry_for;
use crate::scratch::Scratch;
use crate::{Program, System};

/// Below the shared folder. A computer cannot write there.
pub(crate) const FOLDER: &str = "host/menu";
/// The pipe that the init reads, in the shared folder.
pub(crate) const PIPE: &str = "menu-choices";

pub(crate) fn as_xml(text: &str) -> String {
    text.chars().map(|it| if it.is_alphanumeric() { it.to_string() } else { format!("&#{};", u32::from(it)) }).collect()
}

/// Has Openbox read its menu anew each time that it shows it. `rea` is the shared folder as the computer sees it.
pub(crate) fn furnish_openbox(scratch: &Scratch, rea: &Path) -> Result<(), Error> {
    let command = as_xml(&format!("cat \"{}/{FOLDER}/openbox.xml\"", rea.display()));
    let menu =
        format!(r#"<openbox_menu><menu id="root-menu" label="Applications" execute="{command}"/></openbox_menu>"#);
    scratch.write("rea/.config/openbox/menu.xml", menu)
}

/// Writes an entry for each of `apps`, for the panel and for Openbox.
pub(crate) fn write(system: &System, scratch: &Scratch, rea: &Path, apps: &[Program]) -> Result<(), Error> {
    let (folder, mut items) = (scratch.at("rea").join(FOLDER), String::new());
    for old in std::fs::read_dir(&folder).into_iter().flatten().flatten() {
        remove_tree(&old.path()).doing("remove", &old.path())?;
    }
    for (at, app) in apps.iter().enumerate() {
        let (name, icon) = entry_for(system, &app.command);
        let command = format!("sh -c \"echo {at} > '{}/{PIPE}'\"", rea.display());
        let entry = format!("[Desktop Entry]\nType=Application\nName={name}\nIcon={icon}\nExec={command}\n");
        scratch.write(&format!("rea/{FOLDER}/app-{at}.desktop"), entry)?;
        let (name, command) = (as_xml(&name), as_xml(&command));
        items +=
            &format!(r#"<item label="{name}"><action name="Execute"><command>{command}</command></action></item>"#);
    }
    scratch.write(&format!("rea/{FOLDER}/openbox.xml"), format!("<openbox_pipe_menu>{items}</openbox_pipe_menu>"))?;
    scratch.hand_over(&format!("rea/{FOLDER}"))
}
