"""Small tasks of format 3, graded in this process by the code that rea's worker runs."""

import io
import itertools

import openpyxl
import yaml

from rea_drafting.evidence import LiveBasis, Takes
from rea_drafting.validating import validate
from rea_goals.grading import verdicts
from rea_goals.state import State
from rea_views.base import DEFAULT_LIMITS
from rea_views.home import Home, reader_for
from rea_views.lens import Lens
from support import write_files

#: A stand-in for the lists of side files, which rea sends with each job.
SIDE = {"names": [["locks", ["*.lock"]]], "folders": []}


def saved(document):
    document.save(data := io.BytesIO())
    return data.getvalue()


def workbook(rows, edit=lambda sheet: None):
    """An xlsx file with one sheet, called S."""
    book = openpyxl.Workbook()
    book.active.title = "S"
    for row in rows:
        book.active.append(row)
    edit(book.active)
    return saved(book)


class Task:
    """A state is a map from paths to contents, or the contents of the task's `file` alone."""

    def __init__(self, folder, text, seed, done, idle=None):
        self.folders = (folder / str(number) for number in itertools.count())
        self.task = yaml.safe_load(text) | {"prompt": "Do it."}
        self.task["goals"] = [{"says": "Do it"} | goal for goal in self.task["goals"]]
        takes = Takes(self.state(seed), self.state(done), [self.state(idle)] if idle else [], SIDE)
        validate(self.task, takes)
        self.basis = LiveBasis(self.task, takes)
        self.basis.read_demonstration()
        assert self.flaws(done) == ""
        assert self.flaws(seed) != ""

    def state(self, files):
        folder = write_files(next(self.folders), files if isinstance(files, dict) else {self.task["file"]: files})
        lens = Lens(3)
        return State(Home.of_folder(folder, DEFAULT_LIMITS, reader_for(lens).pillow, lens))

    def verdicts(self, files):
        """Whether each goal holds and what was found, and last the same for the guard."""
        return verdicts(self.task, self.basis, self.state(files), lambda _: (True, ""))

    def flaws(self, files):
        found = "; ".join(words for passed, words in self.verdicts(files) if not passed)
        assert "cannot be graded" not in found, found
        return found
