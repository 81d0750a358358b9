"""The docs say what the product does."""

import re

from command_reference import FILE, reference
from support import ROOT


def test_the_command_reference_is_current():
    assert FILE.read_text() == reference(), "run `cargo xtask examples`"


def test_every_link_leads_somewhere():
    pages = [ROOT / "README.md", ROOT / "CHANGELOG.md", *(ROOT / "docs").glob("*.md")]
    links = [(page, link) for page in pages for link in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text())]
    assert len(links) > 5
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
