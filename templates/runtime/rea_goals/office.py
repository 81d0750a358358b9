"""Having LibreOffice recalculate a workbook on this machine. `recalculate.py` is the other end."""

import json
import shutil

from rea_documents.readers import PATH
from rea_views.base import Json, Unreadable, extension_of

from .programs import Failed, run_script

LIMIT_S = 120
MISSING = "formulas are tried with LibreOffice; install the packages libreoffice-calc and python3-uno"


def recalculate(path: str, data: bytes, steps: list[Json], needs_sandbox: bool = True) -> list[Json]:
    """Returns what each step reads. Raises `Failed` if this workbook cannot be recalculated."""
    if not shutil.which("soffice", path=PATH):
        raise Unreadable(MISSING)
    extension = "ods" if extension_of(path) == "ods" else "xlsx"
    files = {f"book.{extension}": data, "steps.json": json.dumps(steps).encode()}
    try:
        results = json.loads(run_script("recalculate.py", files, "/usr/bin/python3", LIMIT_S, needs_sandbox))
    except Failed as why:
        # Only the kind of the error is looked at, since its text may come from the attempt.
        kind = str(why).partition(":")[0]
        if kind == "ModuleNotFoundError":
            raise Unreadable(MISSING) from None
        if kind.endswith("NoConnectException"):
            raise Unreadable(f"LibreOffice does not start: {why}") from None
        raise
    if results is None:
        raise Failed("LibreOffice cannot open it as a workbook")
    return list(results)
