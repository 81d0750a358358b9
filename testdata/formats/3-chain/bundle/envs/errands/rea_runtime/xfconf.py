"""Stopping Xfce's settings service before a seed replaces its files."""

import contextlib
import os
import signal
import subprocess

XFCONF_FOLDER = ".config/xfce4/xfconf"


def end_xfconf() -> None:
    """Kill xfconfd, which would write its cached settings back over the seed's. D-Bus restarts it on demand."""
    ask = "dbus-send --session --print-reply=literal --dest=org.freedesktop.DBus / "
    ask += "org.freedesktop.DBus.GetConnectionUnixProcessID string:org.xfce.Xfconf"
    # With no bus or no service, there is nothing to end.
    with contextlib.suppress(OSError, IndexError):
        said = subprocess.run(ask.split(), capture_output=True, timeout=30, check=False).stdout
        os.kill(int(said.split()[1]), signal.SIGKILL)
