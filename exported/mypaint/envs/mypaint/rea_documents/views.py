"""The way in: a file and the name of its format, to a view or to why there is none.

`formats.json` says how each format is told, and the module of the same name reads it.
"""

import gc
import importlib
import json
import os
import signal
import sys

from .common import Damaged, Fields, Source, TooLarge, Unable

#: How long rea's own process for one file may take, with its readers.
LIMIT_S = 300


def answer(kind: str, source: Source) -> Fields:
    """One of `view` with its `format`, `damaged`, `too_large` and `unable`. Empty if the file is of another kind."""
    try:
        view = importlib.import_module(f".{kind}", __package__).view(source)
    except Damaged as why:
        return {"damaged": str(why)}
    except TooLarge:
        return {"too_large": True}
    except (Unable, OSError, MemoryError) as why:
        return {"unable": str(why) or "there is not enough memory to read it"}
    except Exception as error:  # A part that breaks its standard can trip any line that reads it.
        return {"damaged": f"it holds what its standard does not allow ({type(error).__name__}: {error})"}
    if kind == "office":
        return {"format": view[0], "view": view[1]} if view else {}
    return {"format": kind, "view": view}


def serve(request: Fields) -> None:
    """Answers rea, which sends the file's bytes after the request."""
    signal.alarm(LIMIT_S)
    gc.disable()
    kind = request.pop("kind")
    found = answer(kind, Source(data=sys.stdin.buffer.read(), **request))
    sys.stdout.write(json.dumps(found, separators=(",", ":"), check_circular=False))
    sys.stdout.flush()
    # Freeing a large view piece by piece would take a tenth of the whole time.
    os._exit(0)
