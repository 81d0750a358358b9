"""Recalculating a workbook for a verifier that runs on another machine, which may have no LibreOffice."""

import base64

from rea_views.base import Json, Unreadable


def answer_to(request: Json) -> Json:
    """Never raises, since agentenv resets the app after a data/add that fails."""
    try:
        from rea_goals.office import recalculate
        from rea_goals.programs import Failed
    except ModuleNotFoundError:
        return {"unable": "no task of this bundle tries formulas"}
    try:
        # The computer is the sandbox, and its app has been stopped for this call.
        data = base64.b64decode(request["bytes"])
        return {"results": recalculate(request["path"], data, request["steps"], needs_sandbox=False)}
    except Unreadable as why:
        return {"unable": str(why)}
    except (Failed, OSError, ValueError) as why:
        return {"failed": str(why)}
