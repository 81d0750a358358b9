"""Prints the seconds from an edit to its verdicts, and from starting the studio of a large folder to its list.

The folder's 1,000 tasks are copies of GnuCash's, each with a capture and a witnessed bundle of its own.
"""

import json
import os
import shutil
import statistics
import sys
import time
from pathlib import Path

from playwright.sync_api import BrowserContext

from clients import running
from studio import browser, press, see
from support import ROOT, rea

TASKS, ROUNDS = 1000, 5


def wait_for_text(context: BrowserContext, text: str) -> None:
    """Looks at every frame. Playwright's own waits look ever more seldom, which would be measured too."""
    context.pages[-1].evaluate(
        """async text => {
            while (!document.querySelector("main")?.innerText.includes(text)) await new Promise(requestAnimationFrame);
        }""",
        text,
    )


def edit(context: BrowserContext, folder: Path) -> float:
    with running("studio", folder) as server:
        page = context.new_page()
        page.goto(server["page_url"])
        page.get_by_role("link", name="record-grocery-purchase").click()
        page.get_by_role("link", name="Review").click()
        see(page, "rea made up these states")
        press(page, "Edit the file")
        area = page.get_by_label("The text of")
        text, samples = area.input_value(), []
        for amount in range(7001, 7001 + ROUNDS):
            began = time.monotonic()
            area.fill(text.replace("value: 63.48", f"value: {amount}"))
            wait_for_text(context, f"value: {amount}")
            samples.append(time.monotonic() - began)
            see(page, "Wrongly fails")
        page.close()
    return statistics.median(samples)


def opening(context: BrowserContext, folder: Path) -> float:
    page, began = context.new_page(), time.monotonic()
    with running("studio", folder) as server:
        page.goto(server["page_url"])
        wait_for_text(context, f"of {TASKS} are shown")
        seconds = time.monotonic() - began
        page.close()
    return seconds


def main(scratch: Path) -> None:
    small, large = scratch / "small", scratch / "large"
    shutil.copytree(ROOT / "captures/gnucash", small / "captures/gnucash")
    shutil.copytree(scratch / "bundle", small / "exported/gnucash")
    rea("witness", small / "exported/gnucash")
    for number in range(TASKS):
        shutil.copytree(small, large / f"team-{number}", copy_function=os.link)
    with browser(scratch) as context:
        print(json.dumps([edit(context, small), statistics.median(opening(context, large) for _ in range(ROUNDS))]))


main(Path(sys.argv[1]))
