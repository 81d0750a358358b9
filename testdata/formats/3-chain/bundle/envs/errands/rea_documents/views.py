"""The entry point: given a file and the name of its format, returns a view or the reason why there is none.

`formats.json` says how each format is recognised, and the module of the same name reads it.
"""

import contextlib
import dataclasses
import importlib

from .common import Damaged, Fields, Json, Source, TimedOut, TooLarge, Unable


def view_of(kind: str, source: Source) -> Json:
    """Reads the view, and retries once after a timeout, which a busy machine can cause too.

    A second timeout is blamed on the file only if the seed's version is read in time.
    """
    read = importlib.import_module(f".{kind}", __package__).view
    with contextlib.suppress(TimedOut):
        return read(source)
    try:
        return read(source)
    except TimedOut as why:
        with contextlib.suppress(Damaged, TooLarge):
            read(dataclasses.replace(source, data=source.seed))
        raise Damaged(why) from None


def answer(kind: str, source: Source) -> Fields:
    """A dict with `view` and `format`, or with one of `damaged`, `too_large` and `unable`.

    Empty if the file is of another kind.
    """
    try:
        view = view_of(kind, source)
    except Damaged as why:
        return {"damaged": str(why)}
    except ModuleNotFoundError as why:
        # A verifier includes only the modules for the formats that its checks read.
        is_left_out = (why.name or "").startswith(f"{__package__}.")
        return {"damaged": "no check of this task expects its format"} if is_left_out else {"unable": str(why)}
    except TooLarge:
        return {"too_large": True}
    except TimedOut as why:
        return {"unable": f"{why}, whatever file it was given"}
    except (Unable, OSError, MemoryError) as why:
        return {"unable": str(why) or "there is not enough memory to read it"}
    except Exception as error:  # A file that violates its standard can make any line of a reader raise.
        return {"damaged": f"it holds what its standard does not allow ({type(error).__name__}: {error})"}
    if kind == "office":
        return {"format": view[0], "view": view[1]} if view else {}
    return {"format": kind, "view": view}
