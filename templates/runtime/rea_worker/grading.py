"""The jobs that need the grader."""

from collections.abc import Callable

from rea_checks.answer import Reply
from rea_checks.grade import Grader, outline_key
from rea_checks.records import Record
from rea_views.base import Json
from rea_views.home import Home
from rea_views.image_view import pillow_view, skip_image
from rea_views.lens import Lens

#: Gets the bytes of a file from rea.
ReadFile = Callable[[str], bytes]


def record_of(written: Json) -> Record:
    record = Record(written["kind"], written["fields"])
    record.children, record.row = [record_of(child) for child in written["children"]], written["row"]
    return record


def grade(job: Json, read: ReadFile) -> Json:
    task = job["task"]
    images = pillow_view if job["images"] else skip_image
    home = Home(job["entries"], read, job["limits"], images, Lens(task["format"], task.get("readers")))
    grader = Grader(task, home, Reply(**job["reply"]))
    # The audit's states are made up as outlines, and have no bytes of their own.
    for made_up in job["outlines"]:
        grader.outlines[outline_key(made_up)] = record_of(made_up["outline"])
    return grader.results()


JOBS = {"grade": grade}
