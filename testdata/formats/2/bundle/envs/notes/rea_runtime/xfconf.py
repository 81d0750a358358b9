"""Making way for a seed that has settings of Xfce's kind."""

import contextlib
import os
import signal
import subprocess

XFCONF_FOLDER = ".config/xfce4/xfconf"


def end_xfconf() -> None:
    """Its service holds the settings in memory and would write them back. The bus starts it again when it is wanted."""
    ask = "dbus-send --session --print-reply=literal --dest=org.freedesktop.DBus / "
    ask += "org.freedesktop.DBus.GetConnectionUnixProcessID string:org.xfce.Xfconf"
    # With no bus or no service, there is nothing to end.
    with contextlib.suppress(OSError, IndexError):
        said = subprocess.run(ask.split(), capture_output=True, timeout=30, check=False).stdout
        os.kill(int(said.split()[1]), signal.SIGKILL)
