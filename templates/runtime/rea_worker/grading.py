"""The jobs that need the grader."""

from collections.abc import Callable

from rea_checks.grade import Grader
from rea_checks.reply import Reply
from rea_views.base import Json, NoView, PastLimit
from rea_views.home import Home, reader_for
from rea_views.image_view import skip_image
from rea_views.lens import Lens
from rea_views.reader import room_for_views

#: Gets the bytes of a file from rea.
ReadFile = Callable[[str], bytes]


def grader_of(job: Json, read: ReadFile) -> Grader:
    task = job["task"]
    lens = Lens(task["format"], task.get("readers"))
    home = Home(job["entries"], read, job["limits"], reader_for(lens).pillow if job["images"] else skip_image, lens)
    return Grader(task, home, Reply(**job["reply"]))


def grade(job: Json, read: ReadFile) -> Json:
    return grader_of(job, read).results()


def seal(job: Json, read: ReadFile) -> Json:
    """The digests of a state for the task's one check, which is an `outline_unchanged`."""
    from rea_checks.rest import seal_of

    (check,) = job["task"]["checks"]
    try:
        with room_for_views(job["limits"]):
            return seal_of(check, grader_of(job, read).outline(check))
    except NoView:
        return seal_of(check, None)


def format1_view(job: Json, read: ReadFile) -> Json:
    lens = Lens(1)
    home = Home(job["entries"], read, job["limits"], reader_for(lens).pillow, lens)
    try:
        with room_for_views(job["limits"]):
            return {"view": home.viewed(job["file"], job["format"])}
    except PastLimit as why:
        return {"past_limit": [why.name, why.limit]}
    except NoView as why:
        return {"malformed": str(why)}


JOBS = {"grade": grade, "seal": seal, "format1_view": format1_view}
