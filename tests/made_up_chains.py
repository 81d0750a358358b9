"""Small chains, graded in this process by the code that rea's worker runs."""

import itertools

import yaml

from made_up_tasks import SIDE, workbook
from rea_drafting.chain import ChainBasis
from rea_drafting.evidence import Takes
from rea_drafting.summary import pack
from rea_goals.basis import Basis
from rea_goals.grading import verdicts
from rea_goals.state import State
from rea_views.base import DEFAULT_LIMITS
from rea_views.home import Home, reader_for
from rea_views.lens import Lens
from support import write_files

OTHER = {"D/other.txt": "keep\n"}


class Chain:
    """Each link is its goals and its end state. A state is a map of paths, or the contents of `file` alone."""

    def __init__(self, folder, file, seed, *links):
        self.folders, self.file = (folder / str(number) for number in itertools.count()), file
        states = [self.state(files) for files in (seed, *(end for _, end in links))]
        written = []
        for name, (text, _) in zip("abcdef", links, strict=False):
            link = {"name": name, "prompt": "Do it.", "file": file, "may_change": [], "defaults": {}, "context": []}
            given = yaml.safe_load(text)
            link |= given if isinstance(given, dict) else {"goals": given}
            written.append(link | {"goals": [{"says": "Do it"} | goal for goal in link["goals"]]})
        goals = [goal for link in written for goal in link["goals"]]
        self.task = {"prompt": "Do it.", "of": "abcdef", "links": written, "goals": goals}
        self.task |= {"may_change": [], "examples": []}
        own = [Takes(start, end, [], SIDE) for start, end in itertools.pairwise(states)]
        takes = Takes(states[0], states[-1], [], SIDE, links=own)
        self.basis = ChainBasis(self.task, takes)
        self.summary = self.basis.summary(lambda _: lambda _: (True, ""))
        self.undone = [(it["goal"].partition(".")[0], it["by"]) for it in self.summary["undone"]]
        self.packed = Basis(pack(self.task, ChainBasis(self.task, takes), [])["basis"])
        self.stops = [self.paid(files) for files in (seed, *(end for _, end in links))]

    def state(self, files):
        folder = write_files(next(self.folders), OTHER | (files if isinstance(files, dict) else {self.file: files}))
        lens = Lens(3)
        return State(Home.of_folder(folder, DEFAULT_LIMITS, reader_for(lens).pillow, lens))

    def paid(self, files):
        """The link of each goal that is paid for, or "damage". A verifier, with only what is packed, must agree."""
        found = verdicts(self.task, self.basis, self.state(files), lambda _: (True, ""))
        shipped = verdicts(self.task | {"links": None}, self.packed, self.state(files), lambda _: (True, ""))
        assert [it[0] for it in shipped] == [it[0] for it in found] and "cannot be graded" not in str(found), found
        goals = list(zip(self.summary["goals"], found, strict=False))
        if not found[-1][0] or not all(passed for goal, (passed, _) in goals if not goal["earns"]):
            return "damage"
        return "".join(goal["id"][0] for goal, (passed, _) in goals if passed and goal["earns"])


def sheet_chain(folder, seed, *links):
    return Chain(folder, "D/loans.xlsx", workbook(seed), *((goals, workbook(end)) for goals, end in links))
