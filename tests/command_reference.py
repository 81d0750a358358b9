"""Writes docs/commands.md from rea's own help."""

import re

from support import ROOT, rea

FILE = ROOT / "docs/commands.md"


def help_of(*command):
    return rea(*command, "--help", env={"COLUMNS": "110"}).stdout


def reference():
    overview = help_of()
    names = re.findall(r"^  (\w+)", overview.split("Commands:")[1].split("Options:")[0], re.MULTILINE)
    names = [{"skill": "skill install"}.get(name, name) for name in names if name != "help"]
    sections = [f"## rea {name}\n\n```text\n{help_of(*name.split())}```\n" for name in names]
    head = f"# Commands\n\n`cargo xtask examples` writes this page from `rea --help`.\n\n```text\n{overview}```\n"
    return re.sub(" +\n", "\n", "\n".join([head, *sections]))


if __name__ == "__main__":
    FILE.write_text(reference())
