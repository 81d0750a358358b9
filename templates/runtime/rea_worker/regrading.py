"""Running a bundle's own verifier on kept states. It is someone else's code, so it runs in a sandbox."""

import os
import tempfile

from rea_documents.common import Unable
from rea_documents.readers import sandbox
from rea_goals.programs import NOBODY, lines_in, run_to_end
from rea_views.base import Json, Unreadable


def regrade(job: Json) -> Json:
    """Runs `regrade_runner.py` in the job's `folder`. Returns a line for each state that it got to, and why no more."""
    try:
        bwrap, *confined = sandbox(job["folder"])
    except Unable:
        raise Unreadable("a verifier runs in a sandbox, and bwrap is missing; install the package bubblewrap") from None
    # A grader that is root hands LibreOffice to another user, and this sandbox has only one.
    as_nobody = ["--unshare-user", "--uid", str(NOBODY), "--gid", str(NOBODY)] if os.getuid() == 0 else []
    command = [bwrap, *as_nobody, *confined, "/usr/bin/python3", "-I", "regrade_runner.py"]
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        run_to_end(command, job["folder"], job["limit_s"], output, errors)
        lines, said = lines_in(output), lines_in(errors) or ["it was killed, or ran out of time"]
    if said[-1].startswith("bwrap: "):
        raise Unreadable(f"the sandbox does not start ({said[-1]}); `rea doctor` says why")
    return {"lines": lines, "said": said[-1]}
