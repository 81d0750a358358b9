"""Writes docs/commands.md from rea's own help."""

import re

from support import ROOT, rea

FILE = ROOT / "docs/commands.md"


def help_of(*command):
    return rea(*command, "--help", env={"COLUMNS": "110"}).stdout


def subcommands_in(text):
    listed = text.partition("\nCommands:")[2].partition("\nOptions:")[0]
    return [name for name in re.findall(r"^  (\w+)", listed, re.MULTILINE) if name != "help"]


def reference():
    overview, names = help_of(), []
    for name in subcommands_in(overview):
        names += [name, *(f"{name} {inner}" for inner in subcommands_in(help_of(name)))]
    sections = [f"## rea {name}\n\n```text\n{help_of(*name.split())}```\n" for name in names]
    head = f"# Commands\n\n`cargo xtask examples` writes this page from `rea --help`.\n\n```text\n{overview}```\n"
    return re.sub(" +\n", "\n", "\n".join([head, *sections]))


if __name__ == "__main__":
    FILE.write_text(reference())
