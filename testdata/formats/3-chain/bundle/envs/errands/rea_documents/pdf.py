"""PDF, through Poppler."""

import re

from .common import Fields, Source, pruned
from .readers import FILE, run_reader
from .units import POINTS_PER_CM, number, tidy, whole

PACKAGE = "poppler-utils"
#: The resolution, in dots per inch, at which pages are rendered: enough for a 1 mm mark to change a pixel.
DOTS = 24


def view(source: Source) -> Fields:
    facts = run_reader(source, ["pdfinfo", "-l", "1000000", FILE], PACKAGE)
    texts = run_reader(source, ["pdftotext", FILE, "-"], PACKAGE).split("\f")
    drawing = f'pdftoppm -r {DOTS} "$0" page && sha256sum page-*'
    looks = run_reader(source, ["sh", "-c", drawing, FILE]).splitlines()
    sizes = re.findall(r"^Page +\d+ size: +(\S+) x (\S+).*\nPage +\d+ rot: +(\d+)", facts, re.M)
    pages = [
        {
            "text": text.strip(),
            "width": tidy(number(width) / POINTS_PER_CM),
            "height": tidy(number(height) / POINTS_PER_CM),
            "rotation": whole(turn),
            "appearance": f"sha256:{look[:20]}",
        }
        for (width, height, turn), text, look in zip(sizes, texts, looks, strict=False)
    ]
    named = re.findall(r"^(Title|Subject|Keywords|Author): +(.*)", facts, re.M)
    return {"pages": pages, **pruned({"properties": pruned({name.lower(): value for name, value in named})})}
