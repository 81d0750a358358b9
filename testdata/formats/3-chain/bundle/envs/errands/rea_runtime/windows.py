"""Telling the app's main window from a splash or a dialog of the same class."""

import re
import subprocess

TEXTS = ("WM_CLASS", "_NET_WM_NAME", "WM_NAME")


def xprop(*arguments: str) -> dict[str, str]:
    """Runs xprop and returns the properties by name. A window that closes during the call has none."""
    done = subprocess.run(["xprop", "-notype", *arguments], capture_output=True, timeout=5, check=False)
    return dict(re.findall(r"^(\w+)(?: = |: window id # )(.*)$", done.stdout.decode(errors="replace"), re.MULTILINE))


def text_in(listed: str) -> str:
    return bytes(int(byte, 16) for byte in re.findall("0x[0-9a-f]+", listed)).decode(errors="replace")


def window_is_open(window_class: str, window_type: str, title: str) -> bool:
    """Whether a window has this class and type, and `title` in its title."""
    # Texts are asked for as bytes, which no locale or quoting can garble.
    as_bytes = [word for name in TEXTS for word in ("-f", name, "8x")]
    for window in re.findall("0x[0-9a-f]+", xprop("-root", "_NET_CLIENT_LIST").get("_NET_CLIENT_LIST", "")):
        found = xprop("-id", window, *as_bytes, *TEXTS, "_NET_WM_WINDOW_TYPE", "WM_TRANSIENT_FOR")
        types = re.findall(r"\b_NET_WM_WINDOW_TYPE_(\w+)", found.get("_NET_WM_WINDOW_TYPE", ""))
        kind = types[0].lower() if types else "dialog" if "WM_TRANSIENT_FOR" in found else "normal"
        classes = text_in(found.get("WM_CLASS", "")).lower().split("\0")
        shown = text_in(found.get("_NET_WM_NAME") or found.get("WM_NAME", ""))
        if (not window_class or window_class.lower() in classes) and kind == window_type and title in shown:
            return True
    return False
