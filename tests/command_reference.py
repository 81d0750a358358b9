"""Writes docs/commands.md from rea's own help."""

import re

from support import ROOT, rea

FILE = ROOT / "docs/commands.md"


def reference():
    overview = rea("--help").stdout
    names = re.findall(r"^  (\w+)", overview.split("Commands:")[1].split("Options:")[0], re.MULTILINE)
    sections = [f"## rea {name}\n\n```text\n{rea(name, '--help').stdout}```\n" for name in names if name != "help"]
    head = f"# Commands\n\n`cargo xtask examples` writes this page from `rea --help`.\n\n```text\n{overview}```\n"
    return re.sub(" +\n", "\n", "\n".join([head, *sections]))


if __name__ == "__main__":
    FILE.write_text(reference())
