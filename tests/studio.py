"""Driving `rea studio` in Debian's Chromium. The benchmarks use this too."""

import contextlib
import os
import shutil

from playwright.sync_api import expect, sync_playwright

#: How long anything on the page may take, in milliseconds. Drafting and witnessing replay takes on a busy machine.
PATIENCE = 300_000


@contextlib.contextmanager
def browser(folder):
    """Yields a context of a Chromium that resolves no name but loopback."""
    flags = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost", "--no-proxy-server"]
    environment = {"HOME": str(folder), "PATH": os.environ["PATH"]}
    assert shutil.which("chromium"), "install chromium"
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags, env=environment)
        context = chromium.new_context(viewport={"width": 1440, "height": 900})
        context.set_default_timeout(PATIENCE)
        expect.set_options(timeout=PATIENCE)
        yield context
        chromium.close()


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def see(page, text):
    """Waits for `text`, and fails at once if the page shows an error first."""
    wanted = page.get_by_text(text).filter(visible=True)
    expect(wanted.or_(page.locator("footer .bad")).first).to_be_visible()
    assert wanted.count(), page.locator("footer").inner_text()


def open_tab(page, label):
    page.get_by_role("navigation", name="Task").get_by_role("link", name=label).click()


def open_place(page, label):
    page.get_by_role("navigation", name="Studio").get_by_role("link", name=label).click()
