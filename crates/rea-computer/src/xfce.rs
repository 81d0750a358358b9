//! The desktop of a base, which is that of agentenv's: xfwm4, and a panel with a menu.

use std::path::Path;

use crate::Error;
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

/// `rea` is the shared folder as the computer sees it.
pub(crate) fn furnish(root: &Path, scratch: &Scratch, rea: &Path) -> Result<(), Error> {
    let write = |name: &str, text: &str| scratch.write(&format!("rea/{FOLDER}/{name}"), text);
    let (rea, folder) = (rea.display(), rea.join(FOLDER));
    write("xfce4/xfconf/xfce-perchannel-xml/xfce4-panel.xml", include_str!("xfce/panel.xml"))?;
    write("xfce4/xfconf/xfce-perchannel-xml/xfwm4.xml", include_str!("xfce/xfwm4.xml"))?;
    write("services/org.xfce.Xfconf.service", &std::fs::read_to_string(root.join(XFCONF_SERVICE)).unwrap_or_default())?;
    write("bus.conf", &crate::sandbox::bus_config(&format!("{rea}/desktop-bus"), &folder.join("services")))?;
    let menu = format!(
        "<Menu><Name>Apps</Name><AppDir>{rea}/{}</AppDir><Include><All/></Include></Menu>",
        crate::menu::FOLDER
    );
    Ok(write("menus/xfce-applications.menu", &menu)?)
}
