"""Prints the seconds that one data/get and its verdict take on the book in HOME, and that ElementTree takes."""

import asyncio
import gzip
import json
import sys
import time
from pathlib import Path
from xml.etree import ElementTree

from agentenv_protocol.types import part_from_wire, part_to_wire

from rea_checks.reply import Reply
from rea_checks.verifier import grade_state, home_of_reply
from rea_runtime.data import AppData
from rea_views.base import DEFAULT_LIMITS


def main(task_file: str) -> None:
    began = time.perf_counter()
    with gzip.open(Path.home() / "Documents/household.gnucash") as book:
        ElementTree.parse(book)
    theirs = time.perf_counter() - began

    app = Path(task_file).with_name("app")
    (app / ".agentenv").mkdir(parents=True, exist_ok=True)
    began = time.perf_counter()
    parts = asyncio.run(AppData(app, ["Documents"], DEFAULT_LIMITS, [], [], {}, images=False).get())
    reply = json.loads(json.dumps([part_to_wire(part) for part in parts]))
    task = json.loads(Path(task_file).read_text())
    settings = {"limits": DEFAULT_LIMITS, "images": False, "read_by_app": []}
    home = home_of_reply([part_from_wire(part) for part in reply], task, settings)
    if not all(result["result"] for result in grade_state(task, settings, home, Reply(), None)):
        sys.exit("the end state fails")
    print(json.dumps([time.perf_counter() - began, theirs]))


if __name__ == "__main__":
    main(sys.argv[1])
