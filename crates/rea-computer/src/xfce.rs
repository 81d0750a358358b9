//! The settings of a base's desktop, which matches agentenv's: xfwm4, and a panel with a menu.

use std::collections::BTreeMap;
use std::path::Path;

use rea_core::Error;

use crate::bus_config::bus_config;
use crate::layout::{MENU_FOLDER, XFCE_FOLDER};
use crate::menu::escape_xml;
use crate::scratch::Scratch;

const XFCONF_SERVICE: &str = "usr/share/dbus-1/services/org.xfce.Xfconf.service";
const XFWM4_DEFAULTS: &str = "usr/share/xfwm4/defaults";
const SHORTCUTS: &str = "xfce4/xfconf/xfce-perchannel-xml/xfce4-keyboard-shortcuts.xml";
/// The xfwm4 settings that rea changes. With one workspace, a turn of the mouse wheel cannot switch away from the apps.
const XFWM4_OVERRIDES: [(&str, &str); 2] = [("workspace_count", "1"), ("use_compositing", "false")];

/// Writes the settings of xfwm4, the panel and their private bus. `root` is the base's root on this machine, and `rea` is
/// the path of the shared folder inside the computer.
pub(crate) fn furnish(root: &Path, scratch: &Scratch, rea: &Path) -> Result<(), Error> {
    let write = |name: &str, text: &str| scratch.write(&format!("rea/{XFCE_FOLDER}/{name}"), text);
    let read = |file: &str| std::fs::read_to_string(root.join(file)).unwrap_or_default();
    let services = rea.join(XFCE_FOLDER).join("services");
    let rea = rea.display();
    write("xfce4/xfconf/xfce-perchannel-xml/xfce4-panel.xml", include_str!("xfce/panel.xml"))?;
    write("xfce4/xfconf/xfce-perchannel-xml/xfwm4.xml", &xfwm4_settings(&read(XFWM4_DEFAULTS)))?;
    write(SHORTCUTS, &as_users_shortcuts(&read(&format!("etc/xdg/{SHORTCUTS}"))))?;
    write("services/org.xfce.Xfconf.service", &read(XFCONF_SERVICE))?;
    write("bus.conf", &bus_config(&format!("{rea}/desktop-bus"), &services))?;
    let menu = format!("<Menu><Name>Apps</Name><AppDir>{rea}/{MENU_FOLDER}</AppDir><Include><All/></Include></Menu>");
    write("menus/xfce-applications.menu", &menu)
}

/// Returns the base's default keyboard shortcuts as a user's own. xfwm4 would copy them itself, but the copy is lost when
/// a new take ends the settings daemon, and then keys such as Alt+F4 stop working.
fn as_users_shortcuts(defaults: &str) -> String {
    let custom = r#"<property name="custom" type="empty"><property name="override" type="bool" value="true"/>"#;
    defaults.replace(r#"<property name="default" type="empty">"#, custom)
}

/// Returns xfwm4's settings file, with every one of its `defaults` written out. xfwm4 stores each setting that it does not
/// find and then reloads its theme, which would slow its start.
fn xfwm4_settings(defaults: &str) -> String {
    let mut settings: BTreeMap<_, _> = defaults.lines().filter_map(|line| line.split_once('=')).collect();
    settings.extend(XFWM4_OVERRIDES);
    let mut properties = String::new();
    for (name, value) in settings {
        let kind = xfconf_type(name, value);
        properties +=
            &format!(r#"<property name="{}" type="{kind}" value="{}"/>"#, escape_xml(name), escape_xml(value));
    }
    format!(
        r#"<channel name="xfwm4" version="1.0"><property name="general" type="empty">{properties}</property></channel>"#
    )
}

fn xfconf_type(name: &str, value: &str) -> &'static str {
    // The title shadow settings look like booleans, but are strings, since they may also be `under` or `frame`.
    if name.starts_with("title_shadow_") {
        "string"
    } else if value == "true" || value == "false" {
        "bool"
    } else if value.parse::<i32>().is_ok() {
        "int"
    } else {
        "string"
    }
}
