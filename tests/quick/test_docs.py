"""The docs say what the product does."""

import re

from command_reference import FILE, reference
from support import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *(ROOT / "docs").glob("*.md")]


def test_the_command_reference_is_current():
    assert FILE.read_text() == reference(), "run `cargo xtask examples`"


def test_every_link_leads_somewhere():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text())]
    assert len(links) > 5
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []


def anchors_of(page):
    """Returns the anchors that GitHub gives to a page's headings."""
    prose = re.sub(r"^```.*?^```$", "", page.read_text(), flags=re.DOTALL | re.MULTILINE)
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_anchor_is_a_heading():
    links = [(page, *link) for page in PAGES for link in re.findall(r"\]\(([^)#:]*)#([^)]+)\)", page.read_text())]
    assert len(links) > 5
    broken = [
        (page.name, file, anchor)
        for page, file, anchor in links
        if anchor not in anchors_of(page.parent / (file or page.name))
    ]
    assert broken == []


def test_the_readme_shows_the_whole_task_file():
    task = (ROOT / "captures/gnucash/tasks/record-grocery-purchase.yaml").read_text()
    assert f"```yaml\n{task}```" in (ROOT / "README.md").read_text()
