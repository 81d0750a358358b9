"""Does rea's jobs one after another. Each message is a line of JSON, and `rea-python` is the other end."""

import gc
import json
import os
import select
import sys
import threading

from rea_views.base import Json, Unreadable
from rea_views.lens import read_document


def send(message: Json) -> None:
    sys.stdout.write(json.dumps(message, separators=(",", ":"), check_circular=False) + "\n")
    sys.stdout.flush()


def read_file(path: str) -> bytes:
    send({"read": path})
    header = json.loads(sys.stdin.buffer.readline())
    if "failed" in header:
        raise Unreadable(header["failed"])
    return sys.stdin.buffer.read(header["size"])


def do(job: Json) -> Json:
    if job["job"] == "document":
        return read_document(job["kind"], job["source"] | {"data": read_file(job["source"]["name"])})
    # Imported late, so that a document job does not wait for the grader to be compiled.
    if job["job"] == "goals":
        from .goals import do_goals

        return do_goals(job, read_file)
    if job["job"] == "regrade":
        from .regrading import regrade

        return regrade(job)
    from .grading import JOBS

    return JOBS[job["job"]](job, read_file)


def end_with_rea() -> None:
    """Exit as soon as rea closes its end, even in the middle of a job, and without freeing views piece by piece."""
    hangup = select.poll()
    hangup.register(sys.stdin, select.POLLHUP)
    hangup.poll()
    os._exit(0)


def serve() -> None:
    threading.Thread(target=end_with_rea, daemon=True).start()
    # The garbage collector would rescan a growing view again and again, so it runs only between jobs.
    gc.disable()
    while line := sys.stdin.buffer.readline():
        try:
            send({"done": do(json.loads(line))})
        except Unreadable as why:
            send({"failed": str(why)})
        gc.collect(0)
