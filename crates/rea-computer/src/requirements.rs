//! The programs and Debian packages that a computer's desktop needs.

/// Programs and files that every computer needs, each with its Debian package.
pub(crate) const ESSENTIAL: [(&str, &str); 6] = [
    ("Xvfb", "xvfb"),
    ("openbox", "openbox"),
    ("dbus-daemon", "dbus-daemon"),
    ("dconf", "dconf-cli"),
    ("/usr/libexec/dconf-service", "dconf-service"),
    ("/usr/sbin/locale-gen", "locales"),
];

/// The packages that every base has, separated by spaces. The first two lines match agentenv's desktop, as far as apps
/// can tell. The last line is what rea itself runs.
pub const DESKTOP_PACKAGES: &str = "xvfb x11-utils x11-xserver-utils libxcb-xinerama0 xfwm4 xfce4-panel xfconf dbus \
    dbus-x11 xdg-user-dirs python3 fonts-dejavu-core fontconfig locales tzdata ca-certificates procps \
    dconf-cli dconf-service dconf-gsettings-backend x11vnc python3-pil python3-yaml poppler-utils";
