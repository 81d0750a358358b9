"""Having LibreOffice work through some steps on a workbook. `recalculate.py` says what a step is."""

import json
import shutil

from rea_documents.readers import PATH
from rea_views.base import Json, Unreadable, extension_of

from .programs import Failed, run_script

LIMIT_S = 120
PACKAGES = ("libreoffice-calc", "python3-uno")


def recalculate(path: str, data: bytes, steps: list[Json]) -> list[Json]:
    """Returns what each step reads. Raises `Failed` if this workbook cannot be recalculated."""
    missing = Unreadable(f"formulas are tried with LibreOffice; install the packages {' and '.join(PACKAGES)}")
    if not shutil.which("soffice", path=PATH):
        raise missing
    files = {f"book.{'ods' if extension_of(path) == 'ods' else 'xlsx'}": data, "steps.json": json.dumps(steps).encode()}
    try:
        results = json.loads(run_script("recalculate.py", files, "/usr/bin/python3", LIMIT_S, needs_sandbox=True))
    except Failed as why:
        if "No module named" in str(why):
            raise missing from None
        if "NoConnectException" in str(why):
            raise Unreadable(f"LibreOffice does not start: {why}") from None
        raise
    if results is None:
        raise Failed("LibreOffice cannot open it as a workbook")
    return list(results)
