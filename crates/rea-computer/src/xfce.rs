//! The desktop of a base, which is that of agentenv's: xfwm4, and a panel with a menu.

use std::collections::BTreeMap;
use std::path::Path;

use rea_core::Error;

use crate::menu::as_xml;
use crate::scratch::Scratch;

/// What every base has. The first lines are agentenv's, as far as apps can tell, and the last is what rea itself runs.
pub const DESKTOP_PACKAGES: &str = "xvfb x11-utils x11-xserver-utils libxcb-xinerama0 xfwm4 xfce4-panel xfconf dbus \
    dbus-x11 xdg-user-dirs python3 fonts-dejavu-core fontconfig locales tzdata ca-certificates procps \
    dconf-cli dconf-service dconf-gsettings-backend x11vnc python3-pil python3-yaml poppler-utils";

/// The folder of the desktop's own settings, bus and home. So nothing of it is in the person's home, and an app that
/// keeps its settings in xfconf has a service to itself.
pub(crate) const FOLDER: &str = "host/desktop";
/// The class of the panel's window, which is no app's.
pub(crate) const PANEL_CLASS: &str = "Xfce4-panel";
const XFCONF_SERVICE: &str = "usr/share/dbus-1/services/org.xfce.Xfconf.service";
const XFWM4_DEFAULTS: &str = "usr/share/xfwm4/defaults";
/// With one workspace, no turn of the wheel can hide the apps.
const XFWM4_OWN: [(&str, &str); 2] = [("workspace_count", "1"), ("use_compositing", "false")];

/// xfwm4's settings, with all of its `defaults` spelt out. It stores each one that it does not find, and loads its theme
/// again each time, which slows its start.
fn manager_settings(defaults: &str) -> String {
    let all = BTreeMap::from_iter(defaults.lines().filter_map(|line| line.split_once('=')).chain(XFWM4_OWN));
    let property = |(name, value): (&str, &str)| {
        let kind = match value {
            // These may also be `under` or `frame`.
            _ if name.starts_with("title_shadow_") => "string",
            "true" | "false" => "bool",
            _ if value.parse::<i32>().is_ok() => "int",
            _ => "string",
        };
        format!(r#"<property name="{}" type="{kind}" value="{}"/>"#, as_xml(name), as_xml(value))
    };
    let properties = String::from_iter(all.into_iter().map(property));
    format!(
        r#"<channel name="xfwm4" version="1.0"><property name="general" type="empty">{properties}</property></channel>"#
    )
}

/// `rea` is the shared folder as the computer sees it.
pub(crate) fn furnish(root: &Path, scratch: &Scratch, rea: &Path) -> Result<(), Error> {
    let write = |name: &str, text: &str| scratch.write(&format!("rea/{FOLDER}/{name}"), text);
    let read = |file: &str| std::fs::read_to_string(root.join(file)).unwrap_or_default();
    let (rea, folder) = (rea.display(), rea.join(FOLDER));
    write("xfce4/xfconf/xfce-perchannel-xml/xfce4-panel.xml", include_str!("xfce/panel.xml"))?;
    write("xfce4/xfconf/xfce-perchannel-xml/xfwm4.xml", &manager_settings(&read(XFWM4_DEFAULTS)))?;
    write("services/org.xfce.Xfconf.service", &read(XFCONF_SERVICE))?;
    write("bus.conf", &crate::sandbox::bus_config(&format!("{rea}/desktop-bus"), &folder.join("services")))?;
    let menu = format!(
        "<Menu><Name>Apps</Name><AppDir>{rea}/{}</AppDir><Include><All/></Include></Menu>",
        crate::menu::FOLDER
    );
    write("menus/xfce-applications.menu", &menu)
}
