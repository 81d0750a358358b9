"""Grades the task record-grocery-purchase of the gnucash environment. Made by rea; edit the task file and export again.

agent-env calls `verify`. To grade home folders on this machine instead:

    python3 verify.py [--instance=N] [--answer=TEXT | --declined] HOME...

The task comes first. The rest is as much of rea's runtime (Apache-2.0) as the task uses, embedded because a verifier
can have no other files.
"""

TASK = {
    "format": 3,
    "name": "record-grocery-purchase",
    "prompt": "In my household book (Documents/household.gnucash), record a grocery purchase: on November 3, 2026 I paid $63.48 from the Checking Account at Greenleaf Market. Enter it with the description Greenleaf Market and file it under Expenses:Groceries, then save the book.",
    "checks": [
        {
            "id": "add-purchase",
            "role": "goal",
            "description": "on November 3, 2026 I paid $63.48 from the Checking Account at Greenleaf Market … with the description Greenleaf Market and file it under Expenses:Groceries",
            "kind": "goal",
        },
        {
            "id": "nothing-else",
            "role": "guard",
            "description": "All else is as in the seed.",
            "kind": "goal",
        },
    ],
    "bound": {
        "task": {
            "goals": [
                {
                    "id": "add-purchase",
                    "says": [
                        "on November 3, 2026 I paid $63.48 from the Checking Account at Greenleaf Market",
                        "with the description Greenleaf Market and file it under Expenses:Groceries",
                    ],
                    "add": "transaction",
                    "with": {
                        "description": "Greenleaf Market",
                        "date-posted": {"day": "2026-11-03"},
                        "split": [
                            {"account": "Groceries", "value": 63.48},
                            {"account": "Checking Account", "value": -63.48},
                        ],
                    },
                },
            ],
            "may_change": ["count-data[type=transaction]", "slot[key=features]"],
            "defaults": {},
            "file": "Documents/household.gnucash",
        },
        "formats": {"Documents/household.gnucash": "xml"},
        "paths": ["Documents/household.gnucash"],
        "recalculates": False,
        "basis": {
            "additions": "eNqNks1unDAURl8FeVsIF8PAmF00rbpqF6myqEaz8M9lYg21qW1SjUbz7rVJ0jTpKA0LJL77XfkcixPZWz76Eki/PREz/xDoSL/KiUNpnYopCY4bz2XQ1pD8ROTsHBp5LHWckttvH0n+nPmJS4zx5vbm5tPXzfc4UzxggSagQ1WmjzimQNuiogVdZcB66Pq6yT5AfJ76k/Xhdb0qoM4q6FdxA57r6KXT00LXk88O0YzIh+wLdwcMsbBgSikEg1oJRdcNpUywNa9hAK6adpACll4ZjlM6bj/HnZz40QZfpnd5wGPM/yJ7Ob7n44zl/h/aS62nM5ZyTu7R+Qd0egVXieOXDnc6BcLaAznnW+KnUYd09VxKO5uweFqJTqOPC4/pK/pFuxvYGkAKxhhtWE05dM2qVapSjWyZEpe0f87cBB2ScFs367Jarjn9DkbqEVXhw4OnSfjJ6WXzD/+C7cl5d1lhc4fyoM0+u36M3jThVELXCdEqgEa0lWCKiYEDVhJaIel/TIr3qxRvuuzivp3T0nZ33p1/AwXy/y8=",
            "content": "eNqrVnLJTy7NTc0rKVayyivNyakFAD9eBuQ=",
            "formulas": "eNqrrgUAAXUA+Q==",
            "idle": "eNqrVnLJTy7NTc0rKdbPyC8tTs3Iz0nRS88rTU4szlCyio6tBQDkmAzy",
            "idle_listing": "eNqrVlKyqlZyyU8uzU3NKynWz8gvLU7NyM9J0UvPK01OLM7Q83H2VrKKVirOSDQyNbNKNU4ySDYxMbK0SEs2TDY0sUxMS1KKra0FAHt6F4M=",
            "is_path": "eNqrVlKySkvMKU7VUUrOL80r0U1JLEmMLqksSLUtKUrMK05MLsnMz4uFKyrOyS+Jzk6ttE1LTSwpLUothknVAgD0uhuY",
            "listing": "eNqNT0tuwyAQvQvr1BjHYPC6F5kZwFTFJgJ7FeXuJVEUV2qiZjXS+8+ZsfHMGkqL/5q4vV6+FZfZyEqATqpRHR0Qaq0UohYolEFgh4dlWjaCEqrep2irsVIxEURe/dm9y3MgctFlWFP+mOG094tBSPLeKCFAInUdoX8Vgil9l3+rbioeUv0zVGFzx5uJ5r1W677XbW9xAH000no16FeBFBy90btmWEpM02/hZ6JtdstanoJ/R+4DUfbStgimtVCX1q3GsMvlBwMlmlw=",
            "order": "eNqrrgUAAXUA+Q==",
            "reading": "eNqNVc1y4yAMfhfOzvru875Fp9OhoCSe2OCCaJPN5N0XITDY6f5cbEnI0ifpE76Ln1aFGQz6/myDh7Od9I+TCUr6sxjuQsNRhgl9lB+dOI4waZKFGF7Eu7WXftSiK1KPtwWK+gnOj9ZEVdlg8KAlyo3C3q+dkCoZKaSy82z1iLeDVyF5Z53zVNUvUlEqDV65cUHOlJwqDiNnei3SxQJXoZz6ycaq6dlf4LY1fMopwDem8m1+1Rq/RjyPhqpZMVI9RydVxnYCfPsIFsEXoBleMr55G5yqKv6i7LnIpzSduCqrgdOtzY35EK5Y4VVQVAGdc6GlOi6p6UBj+MZn04GN0iRapjFlKkNdx1t8dzP6CNIgdasTDpQ1apxAHzxKhAZpTYBOGp+bSoQJLs5UFX4UbaVHDHOIMwcHutccM9kW67Ex/Y1F/+RJf8ph/sSWZ5rQLlk3y9gqcZ2nlC/t1boLjCK3k5VN6WSKUSb5DtPuy8yrhogib0+limiKi1ouLGfbTWybt+0VARjNJeZ/ufPlEB3WdTs6O9do0UBZMpaEu2JF2zg+uhqsfpyjMcb/jxUpY8CXC2xx1gPTE4f9ZUO2LRPIklKQkMOTuJZISnPpsbOaNd6GZvXZ0JyVCSVlt/9sLARmjbc93iGZaCejhs2tSmMcmiEOtW+sVzYNzcax4Zu944OyfejMrjFkYU76IWF65fV1xGL+Mwx1GzLi9FsgoYLbmCthnw6aUjcnLTUZVULu+1WMu/b4DRpEXgw=",
            "seed": "eNrtXOtvHEeO/1cG+npWVA/WS99s2Zs1zo59loO9RXaxqAfLmvN4WpmHNz4j//ux51HTM9Pqkg8QoHECJEimVWR3/YpkkUUWv549b+LyE04X84ubZjnHm2aSfvgwXUY/vzm7/OWXX87Onnw9C03z8WKczi7PsgpO2IgMNQepvHXKBuVUkCZi5uLsyXbwxeLLLRLFhyURbp5+xtl83EzpqfiB/cDocWyW08V58gtPD/negy2DlvLs9ye/nM0nzaL9mo/4hR7P8FPzGc9jM2lm59NmcT5H+peGzInLZz9ZtrSLGf1n83PLb76Yjacf6Om/x4ub8XTzhos16e//pBd1Popet8DfFpuP23CIzadPTRovvhwyGSDXsKP3cTXkG6g7xIuZn859XLQ43sGgfN3Xsw+4+Nevy2aB87PLFownZ6tl/Pn6ORGv/vCvebOcxdW0lrMZTuOX8pfF/26J5rd+NeTq53fvXvx09fcW06O1rH1Lnm0+ew3m6kMW+Ol24hftIk39J9x/sn1r51HtrU/OfotN2iNafUiB/Ov6vcYFkF5axa0HxlP7S0kA47xGweXq+w5EePOB75pmMXpalnAz5t2bN+/vi0rnYwpA5/O4bIFha63YPL3orNbuYc9qJJzH2fh2A+/TOSnDfIux9C6giSY7pYEh90Iq5TMgSFTgzcBcC6NbT6KxOJ79+vkB8UqVVgp1sdZVWoi4Mi042//zgZ4e/uVIZTe/n15fv3g8aF+t9IZQ2UOdBQyMpMs5riCCtCJG1MFE7y1mmQZQP2JY0D948gfH/QbjR/q+jjiu5d0J4V1OkgsNCbjTWXGuGItGR5XUEPLHLAv2d6zKAaPNr2dPf/rPRwPUtf9Mc5of4pQ4ySgK6awVkGJ0gQNYpkRC4bzAAZyOOX4HMF2RzzMaT0d/85MJFpSMjdKy5J1CBOTZCqFJl4NxURke+ZA0HTL8/4F09fT6r48GpFdjH8aT8WKMxdI5bwQYMnAhc/BJe6ZNYJ7EiOWQBAwgtM/tcW0yr14+ffby1cv3f388AjpDGji68rO0xT4wqy2khAk5xMBCkJrF5GTm1nAx5MfscyvY9y3JHXL57sXzl49nO3g5pcFY1NZbE5zLAbIC7ZWViDmR9lolnFNuAJjC6HHJ48ufrt68fvFo4H7WTJfFBJCLkxRDn7NzEHhubaNLwYQYpUhmyMXc8ilgH8DfL3uPDIwfx3kxH73DiOPPWJRTcDKA0XiSOA5aZx9sgJDJGbeRxNAOoHLE8KTheTld4Azni9G+jgZLrrDXgTw0ACFIWrimcMwkjRi054M6esjxngD90dS0eLRbxIr3p12wpKLZGwTrk82BJ81SckqxjOE+XnKHZwf+/pU5CUF9s7jB2RFUFow2JgTSZQDjIVAUh4wn8pmDUS4OQHXE8PvAaev/HwsVame99MoJACas1yglAjimDCn2PUKK71amupZPSg4oTBSeOSDrFwTKLLXIzArGBkPUA3YnvS9c+4mffSlqRlEn7Y+WBRUhZ+EV12SWyDBJmRDYoPBsGJ00HC9+u8XpfBdY8QBeckXxecgAkjnJEF02oj2vRDEESIfV4/JiX/z32xc/XT8ezJ+m/1nOF20GpEQOWnmXdTIsJ1DJOLAmyui98mT2w5AN22NWcD9ai35hfHTILBdN8dQyM4JMuEcZIAUfolaajD3YbBKqIXu1YXNvNP5wEvgX3Gm8SogGjWhdDLDkXvCVj2YpuApKyKFwfsNmd1Tcxf00JO5HP38ySmOc4+TJ6NXbH0f/WAom9BYc0CC4ZEa7qCGTG6ZDlqhShoAIaSjI/MsSJ/cF50gAp6v0Wa/oXc3QL3A0X4YNOPNRbmYj9PFmtJxjGrWsn4zGeUQzHc8w/XDCgvrWzz6uP3CdCuY8eQdJaMxgmQ2uPewLTLBE/5OGorcdp1MW13d468ezkZ+m0Ws/Jhd16qexuHhMWslEts4pEk6lQmpjB9Jq5DkoLYYyjHcxPmW0nvnpx9E1zj6PI46ubvzsQ4EKQ/QZhGOsdYUhOC2Ckykra3IIaigR0c/11LfeZ/SqsicIdIF5EFLFDBlUUD4l0j3QBFrOg+hs+Jw6Hlc+THBnd0hIpDcUHAAIq4NO2SMZYE1+Gg6e7G75nDweJOjr8pO1hIhoBG2JmuU2lDTOGM21CiIwK9ENIlI4nTwmtJ/e7DypKIIKaNtj1gwpkw5lbrJnsEptDmNSOJ08Js2n2+Vi5TevGJAVCeSuO3LeFaQYLMWXLCY0JnOv5JAp6bA6dVSej6cdN0ZKJ4xM6FCRCmVumRBWSnAQErMwlL0sjE4dkRdpGf2momwd72mVlfAseaPBhET2FmRk0hmZsxk+eejwOnlc2nPHBblg3fMBDNnYKDRjkpyWHB2hpLiIgI5lyYdi4UN+fwbFdyH/ejkfx4vXzedOnYEWJulsBTCHEKyxzicN0cqYNensUPx3wG6He++CnEr4Edvos6O1kfGctSWr7iJoI1wQkXvykzxyn00cDDk6zL4LeN7P/OdV0L+Oxpgnr0hyjjICMLRB02ZI/oEUHOMgNIXRdwHLKrFcjptkDm25jsDcVoYab1lmpF9JuugcY7UE9Xdg4n+cNRFnHSsT2mpgJQxP5FJL8gKMIMeAVAq55CYMxe1dXqeOy1+bEDqo0B5HdlbR1o+kPlk7CrxsljKSYw3WD3lJO06njsnL6Xw5657xCI8poWQmkqPoQYcYoohKIxhGLmQYLGDY8frTDRjKQYyOYE8aGdfBBxAK0Ocgso3kgmmfXKLQt5KNGPVif/zwRBQV/WRxcwySkQKkDei1Jttu2osN0QVvbYo6ezu04/WwPHmYXo0zHoNE6HAmkoNkOLR1MCaHlBU4D8khmsHS1QOGpw+RX07T7MvF89mX0dUEfTdKFmTkRGRk2tBD1Ma7FMAhA+OjTzB0cnAH21PfDF5jGkc/GR0l7SXP2qD3kAX4TG4nFwFylhpC8GkofdzD8uRRGs8jTiZ+is2uWpRhRE5BdNDBgpDRJcm0ToJilUzb55CLdcjv1PF5M52Mp7jNYBSEIEs0bUmeYxqMAael1+STW8DgXBxSt2OOp47R25tmurPY2nJQwNFqBTIFm7TMKkjwoa2DH8w6bvicPB7LMBnH0fv2IuhtQ4Fo9wyAa0Aes0BDAS4pWaC4TsbMfWAsJDVkfu7ie+p4XS9D+bnTsCScRBRKWYpoyBYZHriXTDqpRDZDp3iH/E4fn9vbSTfWI9vjSFQIlQw2Cx+VTM4A56gjGyxb77A6dVTe+992kFDcr6Ui9zkYCyr5EL0G0E6zKBRTeej4aMPnzyDv7gIompkvR3UAKF1u62BZAuaVZVrkxCKYrOJwvnvHqaC9D/8puZaz3TGDMsmwFJNiApT1NgiTJeSUnHdgWNWlnOGpQ7KueqYvL0bKpiCTNM60Z92ATinuc1SYOUtGmWoF9ZrXSYNy3cQxhQvXGJfdcgBImfMMyDy5SFkGG5KVMoKPvL0KNwTNMcfTBoh8GLx4O2s+j7snI8plR76jyUkBQgopMhIl8in1qhx/CJ9DhicNz8+Lo5u86LG9rSEyRfaSDA2LXuqktKVo1gw5111ef251dyaUJxjpE2NJwJBzrgnqqGh/k6G17SJ6JllECVoMRcIdVgXv40U4lcLfWfAfcBSbSTurTjjjeU4QFYW8MZKC8kCueULNNI9ahjTkePUy/Q6g2mWqHMV4ORvrKIQR0RGlIhvGgNt2DxzM3vn59wDG33ynuCkGEckjEmhVoMiX4jrBQltuG7wj+6UH4NjyOXlAXvy67DgC0ausvfcukY8EAW2MbdWozSGxjHrIky6MHtntof/6+TE1ZHhD21t7D/aZn7Tn/UUzreMJyQmlcMQAME7yF5yWjGtrXdRDhzA9LHfb6f6i1MDH1fDz1ahe8Jv1u87D+l0Ptg57Lcu+lj5je6Bvn/VhTtp5jqsroOmi/dG+jQl9ztk54yNuLxmjf0b/QREj246/beaL/uHsUrm94UNLWmqPZHDModHtAQCtpA8UfjngTsqkte1d0aMF6XxYH9Yfjj52YEXWg++xAG3jvFsyZi3yW4XobXS0+ePBJNY1kjq1t5Es7b4OBFgHXvEQeQgggs29EcWvSz9dtOLaxq8t1BdrnZthbKZxPMF0Pl+sJzztdOzbG1umsprBpjtfz2x6lGZgNuja4ywXPe0XwCWF0I5LTh6YyTGGoCuzOf+W6ZxX5vPQ6uG+TT1cTT2umtmUgud1pUupyA/gsg4e2z4X0iXLnTPgZQLGbGb2QZTDPZxydOt4BuRIm8QhSNXW3QMjLyw65JmDkDly7O/w1pEjJYy6nxB1Rt5XI75Nvz1yK8Exo1SGzDMpSDAIipHaB8yhphH3n8r54FweWBu4+iZtaIdXNou4aAKpw1v/JbaAlzg6aNohEgqaKGQTvKbwTigUQliugT+EQqwKjx/FbsG9xKwonhVGAovBs6Qp0EUTbFt5AhVp4lbd27zujb2vbpRmAQNzCDZFQ9yV4QmQe4ssZWWYEYZHFqoa8S2TOK/M4oG1Qohv0op2eGWPIAxGb5t/7zYInYSmmIxrj6190eQ4mZDbQIRieEjxIfRhdXjyQPrQOXsZkCGDEjEkReG4AYE065Qii1kb2abYfEWGLPB7ClBn5MPsD206BlAZcnShTb7bIHjSQqJiImpV2+nO7z+V88G5kCqUSVxWS7o7pduFpnYpd+Dy7Y5HJT26lwYtVLV8xX5eopDVusj29JIstLWa3W5tbiGq1eYc1+BsSauVT70VToW61kJu1yqukNRqHe6uaSgsai1W9g6xt1TVxm49DdwKbe2yZvdSZiGqld/dWWZXONRyiHu5wkJVK3Der3YsZLUry7uryVuSakeko85HO8rKBb7ORb1CU2sRPGQhL6sNtTuNmrc01ax2N3tdiGodL0pni0JRK2s5Ll/ZkVbShn3pwUJcK1jrK0zbElezIH077mX18srukkohqbVXKW1UthTVO2dHd8u2lNX6694660Jdy1H25CILba2B0UGjokJX63Tc09G40Nb66R8dIBfKWqPWTi+vQlMrx9nlY7ck1eZix3HBZbXvX09/v0JbOwIeOrW6rLZUPuzTuyOsZHD3cxtbsmqa7Y50WqGvXSzfu0C+papeteo9irms9jw+7G1cCGu3mvdvLxeyWpvSvgaFhbiWpNsm4wpBrdVW6f6ypahe+zy43lnoai0Suq0QClEtp9RJUxSaWmZul4HbklR70/f1oC/Etdam/S1Md+SV60U914g6tMMNMHsbXW6pq8XNuyLmQlK7wdJzU6XQ1vru3NVfZ8egchX++K7slrTaParbJWpHVGn9sm3xQqHi7/8H7V3TVQ==",
            "side": "eNplUFuOgzAMvEqV3a+o5AC9CkLIBBdYAkFx0oeqcvaNHfaj2p/MjDOxJ34pdXmpq3c9BlKXulYW7IikzrXSQtX5ILmm2nZ7imjbrOKYlm6FyfGV+VBx2fjEDE2Tezk/SM+MuV6UsgFo5IpYOrBz2sRVaHb81ZrsUCssWDI6b+cS0TDliMYduE29IN25ga5oXDjdzkajmX7xuX9rCSKvGK6Tw8+s3JzTmgch0eTXCkPwgf7F1btM7GA+8EivTd5rwTANQiBFT3CTrZqyJIljBp/iliLFgLBUuszoIUIHhKcfn8IKrkyr7uDka0e1eANaXOOJvyG2ot2zSoS9eXTIvub9/gVaGJvu",
            "values": "eNqrVkrPT8wp1jdQsoqO1VHKTayMT85IzEtPxSJiCBKpBQCd2RA/",
        },
    },
}

SETTINGS = {
    "app": "gnucash",
    "captured": {"home": "/home/user", "host": "rea-qlegdttpar"},
    "delay_s": 0.1,
    "files": ["Documents/household.gnucash"],
    "give_up_s": 15,
    "images": False,
    "limits": {
        "archive_depth": 4,
        "archive_entries": 100000,
        "depth": 512,
        "state_files": 1000000,
        "view_bytes": 536870912,
    },
    "patience_s": 0,
    "quiet_s": 3,
    "read_by_app": [],
}

"""Importing rea's modules from their source text, where there are no files of them."""

import builtins
import hashlib
import importlib
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any


class EmbeddedModules:
    """Finds and loads the modules in `sources`, which has the text of each by its path, such as rea_views/base.py.

    Verifiers of several releases may share one process, so the modules live in a package named after their digest.
    """

    def __init__(self, sources: dict[str, str]) -> None:
        self.sources = sources
        self.root = f"rea_{hashlib.sha256(repr(sources).encode()).hexdigest()[:12]}"
        if self.root not in sys.modules:
            sys.meta_path.insert(0, self)

    def load(self, name: str) -> Any:
        return importlib.import_module(f"{self.root}.{name}")

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        root, _dot, inner = name.partition(".")
        if root != self.root:
            return None
        path = inner.replace(".", "/")
        is_package = not inner or f"{path}/__init__.py" in self.sources
        if not is_package and f"{path}.py" not in self.sources:
            return None
        loader: Any = self
        return ModuleSpec(
            name, loader, origin=f"{path}/__init__.py" if is_package else f"{path}.py", is_package=is_package
        )

    def create_module(self, spec: ModuleSpec) -> None:
        """Returns None, so that Python creates the module in the default way."""

    def exec_module(self, module: Any) -> None:
        path = module.__file__ = module.__spec__.origin
        module.__builtins__ = vars(builtins) | {"__import__": self.import_within_root}
        exec(compile(self.sources.get(path, ""), path, "exec"), vars(module))

    def get_data(self, path: str) -> bytes:
        return self.sources[path].encode()

    def import_within_root(self, name: str, *more: Any) -> ModuleType:
        return builtins.__import__(f"{self.root}.{name}" if name.startswith("rea_") else name, *more)


MODULES = EmbeddedModules({

"rea_checks/__init__.py": r'''"""rea's only grader: grades a state against a task, using only the standard library."""
''',

"rea_checks/compare.py": r'''"""Comparing what a check expects with what a view holds."""

import hashlib
import json
import re
from collections.abc import Iterator
from itertools import islice

from rea_views.base import Json, is_element, json_number

from .meaning import numeral, same_text
from .pointer import is_scalar, plain_text

#: How far compression alone moves the darkest or the lightest level in a cell of an image.
RINGING = 64

#: Encodes a value as the canonical JSON that digests are made of.
canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":"), ensure_ascii=False, check_circular=False).encode
#: How much of a value a message shows.
MOST_LETTERS = 160


def digest_of(value: Json) -> str:
    return "sha256:" + hashlib.sha256(canonical(value).encode()).hexdigest()[:20]


def in_fixed_order(value: Json) -> Json:
    if isinstance(value, dict):
        return {key: in_fixed_order(field) for key, field in value.items()}
    if isinstance(value, list):
        members = [in_fixed_order(member) for member in value]
        return members if any(map(is_scalar, members)) else sorted(members, key=canonical)
    return value


def brief(value: Json) -> str:
    """A value in a few words, for a message."""
    if is_element(value):
        attributes = "".join(f" {key}={canonical(own)}" for key, own in value["attributes"].items())
        text = " ".join([f"<{value['name']}{attributes}>", *islice(texts_in(value), 40)]).replace("\n", " ")
    else:
        # Encode lazily, so that a large value is never serialised whole.
        pieces = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).iterencode(value)
        text = "".join(islice(pieces, MOST_LETTERS + 1))
    return text if len(text) <= MOST_LETTERS else f"{text[:MOST_LETTERS]}…"


def texts_in(element: Json) -> Iterator[str]:
    """The texts inside an element, but for ids in hexadecimal."""
    for child in element["children"]:
        if is_element(child):
            yield from texts_in(child)
        elif isinstance(child, str) and not re.fullmatch("[0-9a-fA-F-]{16,}", child):
            yield child


def image_levels(image: Json, part: str) -> bytes:
    rows = image.get(part) if isinstance(image, dict) and {"width", "height"} <= image.keys() else None
    cells = " ".join(rows) if isinstance(rows, list) and all(isinstance(row, str) for row in rows) else ""
    return bytes.fromhex(cells) if re.fullmatch("[0-9a-fA-F]{8}( [0-9a-fA-F]{8})*", cells) else b""


def image_distance(one: Json, other: Json) -> int | None:
    """The largest difference between the cells of two images, in levels of 255. None unless they are of one size."""

    def widest_gap(part: str) -> int | None:
        first, second = image_levels(one, part), image_levels(other, part)
        return (
            max(abs(a - b) for a, b in zip(first, second, strict=True)) if first and len(first) == len(second) else None
        )

    if (own := widest_gap("grid")) is None or any(one[it] != other[it] for it in ("width", "height")):
        return None
    more, others = one.get("more_pages", []), other.get("more_pages", [])
    gaps = [own, (widest_gap("extremes") or 0) - RINGING, *map(image_distance, more, others)]
    is_alike = None not in gaps and (len(more) == len(others) or "extremes" not in one)
    return max(gap or 0 for gap in gaps) if is_alike else None


def as_number(value: Json) -> float | None:
    if isinstance(value, str):
        return numeral(value)
    return float(value) if type(value) in (int, float) else None


class Comparison:
    def __init__(self, tolerance: float | None = None, partial: bool = False, digests: bool = False) -> None:
        self.tolerance, self.partial, self.digests = tolerance, partial, digests

    def differs(self, expected: Json, found: Json, path: str = "") -> str | None:
        """Describes the first difference between two values, or returns None."""
        place = f"at {path[1:]}: " if path else ""
        if self.digests and isinstance(expected, str) and expected.startswith("sha256:") and expected != found:
            what = "other content" if isinstance(found, str) and found.startswith("sha256:") else brief(found)
            return None if digest_of(found) == expected else f"{place}a change: {what}"
        if isinstance(expected, dict) and isinstance(found, dict):
            if self.tolerance is not None and (distance := image_distance(expected, found)) is not None:
                return None if distance <= self.tolerance else f"{place}an image that is {distance} levels off"
            return self.maps_differ(expected, found, path)
        if isinstance(expected, list) and isinstance(found, list):
            if len(expected) == len(found):
                return self.members_differ(expected, found, path)
            first = self.members_differ(expected, found, "")
            if not first and len(found) > len(expected):
                first = f"also {brief(found[len(expected)])}"
            return f"{place}{len(found)} members, not {len(expected)}" + (f"; {first}" if first else "")
        if self.scalars_agree(expected, found):
            return None
        if is_scalar(expected) and is_scalar(found) and plain_text(expected) == plain_text(found):
            sorts = ["text, in quotes" if isinstance(value, str) else "not text" for value in (found, expected)]
            return f"{place}{brief(found)} ({sorts[0]}), not {brief(expected)} ({sorts[1]})"
        return f"{place}{brief(found)}, not {brief(expected)}"

    def members_differ(self, expected: list[Json], found: list[Json], path: str) -> str | None:
        for at, (wanted, member) in enumerate(zip(expected, found, strict=False)):
            step = member.get("name", at) if isinstance(member, dict) and not is_element(member) else at
            if difference := self.differs(wanted, member, f"{path}/{step}"):
                return difference
        return None

    def maps_differ(self, expected: dict[str, Json], found: dict[str, Json], path: str) -> str | None:
        for key, wanted in expected.items():
            if key not in found:
                return f"at {f'{path}/{key}'[1:]}: no value"
            if difference := self.differs(wanted, found[key], f"{path}/{key}"):
                return difference
        extra = None if self.partial else next((key for key in found if key not in expected), None)
        return None if extra is None else f"at {f'{path}/{extra}'[1:]}: something new: {brief(found[extra])}"

    def scalars_agree(self, expected: Json, found: Json) -> bool:
        if self.tolerance is not None:
            a, b = as_number(expected), as_number(found)
            if a is not None and b is not None:
                # The last term forgives the rounding of the subtraction itself.
                return abs(a - b) <= self.tolerance + 1e-15 * max(abs(a), abs(b))
        if isinstance(expected, str) and isinstance(found, str):
            return same_text(expected, found)
        expected = json_number(expected) if isinstance(expected, float) else expected
        return type(expected) is type(found) and bool(expected == found)
''',

"rea_checks/grade.py": r'''"""Grading: a task and one state in, a verdict for each check out."""

import difflib
import re
from itertools import islice

from rea_views.base import Json, NoView, Unreadable, is_element, text_of
from rea_views.home import Home
from rea_views.reader import room_for_views

from .compare import Comparison, brief, canonical, image_distance, in_fixed_order
from .pattern import Patterns, trim
from .pointer import Fails, NoValue, Selector, is_scalar, plain_text, resolve, segments_of
from .records import Record
from .reply import Reply

#: Whether a check holds, and what was found.
Verdict = tuple[bool, str]
#: Unicode's white space. Python's own also takes in four control characters.
SPACES = re.compile(r"[^\S\x1c-\x1f]+")
TABLE_PARTS = ("columns", "rows")


def counted(check: Json, count: int) -> Verdict:
    within = check.get("at_least", count) <= count <= check.get("at_most", count)
    return within and count == check.get("equals", count), str(count)


def nearest_line(wanted: str, lines: list[str]) -> str:
    """A message suffix that names the line most like `wanted`."""
    short = islice((line for line in lines if 0 < len(line) < 500), 10_000)
    nearest = max(short, key=lambda line: difflib.SequenceMatcher(None, line, wanted).quick_ratio(), default=None)
    return "" if nearest is None else f"; the nearest is {brief(nearest)}"


def outline_key(check: Json) -> str:
    """The cache key of the outline that a check reads."""
    return canonical([check["file"], check.get("format"), check.get("reading", {})])


class Grader:
    """Grades checks on one state. Each kind of check is the method of that name.

    A verifier carries the modules for outlines and answers only if its task has such checks, so they are imported late.
    """

    def __init__(self, task: Json, home: Home, reply: Reply) -> None:
        self.task, self.home, self.reply = task, home, reply
        self.outlines: dict[str, Record] = {}

    def verdict(self, check: Json) -> Verdict:
        try:
            verdict: Verdict = getattr(self, check["kind"])(check)
        except Fails as why:
            return False, str(why)
        except NoView as why:
            return False, f"a file with no view: {why}"
        except (Unreadable, ImportError, OSError):
            raise
        except Exception as error:
            # The agent controls the files, so an error that they cause must fail the check, not abort grading.
            return False, f"a file that cannot be graded ({type(error).__name__}: {error})"
        return verdict

    def verdicts(self) -> list[Verdict]:
        """The verdict of each check. Those of a task of format 3 are its goals and then its guard."""
        if "bound" not in self.task:
            return [self.verdict(check) for check in self.task["checks"]]
        from rea_goals.basis import Basis
        from rea_goals.grading import verdicts
        from rea_goals.state import State

        bound = self.task["bound"]
        return verdicts(bound["task"], Basis(bound["basis"]), State(self.home), self.verdict)

    def results(self, found: list[Verdict] | None = None) -> list[dict[str, Json]]:
        """One result for each check, in the shape that agent-env scores. `found` are the verdicts, if they are known.

        The weighted average of `score` is the share of the goals that hold, or 0 if a guard breaks."""
        checks = self.task["checks"]
        with room_for_views(self.home.limits):
            verdicts = list(zip(checks, found or self.verdicts(), strict=True))
        if self.reply.declined and all(check["kind"] != "declined" for check in with_options(checks)):
            gave_up = (False, "that the agent declined")
            verdicts = [(check, verdict if is_guard(check) else gave_up) for check, verdict in verdicts]
        is_kept = all(passed for check, (passed, _) in verdicts if is_guard(check))
        has_goals = not all(map(is_guard, checks))
        return [
            {
                "id": check["id"],
                "result": passed,
                "description": check.get("description", check["id"]),
                "found": found,
                "role": "guard" if is_guard(check) else "goal",
                "weight": float(not has_goals) if is_guard(check) else float(check.get("weight", 1)),
                "score": float(passed and is_kept),
            }
            for check, (passed, found) in verdicts
        ]

    def look_up(self, name: str) -> Json:
        try:
            value = self.value(self.task["lookups"][name])
        except (Fails, NoView) as why:
            raise Fails(f"no value for the lookup `{name}`: {why}") from None
        if not is_scalar(value) and not is_element(value):
            raise Fails(f"no value for the lookup `{name}`: {brief(value)} is not a single value")
        return value if is_scalar(value) else text_of(value)

    def fill(self, value: Json) -> Json:
        """`value` with each {lookup: NAME} in it filled in."""
        if not isinstance(value, dict):
            return [self.fill(member) for member in value] if isinstance(value, list) else value
        if list(value) == ["lookup"] and isinstance(value["lookup"], str):
            return self.look_up(value["lookup"])
        return {key: self.fill(field) for key, field in value.items()}

    def is_absent(self, check: Json) -> bool:
        return check["file"] not in self.home.entries

    def value(self, check: Json) -> Json:
        segments = segments_of(check.get("pointer", ""), self.look_up)
        if self.is_absent(check):
            raise NoValue(f"no file {check['file']}")
        return resolve(self.home.view(check["file"], check.get("format")), segments)

    def lines(self, check: Json) -> list[str]:
        lines = [] if self.is_absent(check) else self.home.view(check["file"], "text").get("lines")
        if not isinstance(lines, list):
            raise Fails("a folder")
        return lines

    def file_present(self, check: Json) -> Verdict:
        return not self.is_absent(check), "no such file" if self.is_absent(check) else "it"

    def file_absent(self, check: Json) -> Verdict:
        present, found = self.file_present(check)
        return not present, found

    def lines_present(self, check: Json) -> Verdict:
        lines = self.lines(check)
        present = set(check["lines"]).intersection(lines)
        for line in check["lines"]:
            if line not in present:
                return False, f"no line {brief(line)}{nearest_line(line, lines)}"
        return True, "them all"

    def lines_absent(self, check: Json) -> Verdict:
        present = set(check["lines"]).intersection(self.lines(check))
        return not present, f"the line {brief(min(present))}" if present else "none of them"

    def line_count(self, check: Json) -> Verdict:
        lines, text = self.lines(check), check.get("exact", check.get("contains"))
        passed, found = counted(check, lines.count(text) if "exact" in check else sum(text in line for line in lines))
        return passed, found + (nearest_line(text, lines) if found == "0" and not passed else "")

    def value_equals(self, check: Json) -> Verdict:
        wanted, found = self.fill(check["value"]), self.value(check)
        difference = Comparison(check.get("tolerance"), check.get("partial", False)).differs(wanted, found)
        return difference is None, difference or brief(found)

    def value_absent(self, check: Json) -> Verdict:
        try:
            return False, brief(self.value(check))
        except NoValue:
            return True, "no value"

    def texts(self, check: Json) -> list[str]:
        """The text wanted and the text found."""
        wanted, found = plain_text(self.fill(check["value"])), self.value(check)
        text = text_of(found)
        if text is None:
            raise Fails(f"{brief(found)}, which is not text")
        return [SPACES.sub(" ", it).strip(" ") if check.get("normalize_whitespace") else it for it in (wanted, text)]

    def text_equals(self, check: Json) -> Verdict:
        wanted, found = self.texts(check)
        return wanted == found, brief(found)

    def text_contains(self, check: Json) -> Verdict:
        wanted, found = self.texts(check)
        return wanted in found, brief(found)

    def member_count(self, check: Json) -> Verdict:
        selector = Selector(check["matching"], self.look_up) if "matching" in check else None
        segments_of(check["pointer"], self.look_up)  # A lookup that has no value fails the check, file or no file.
        members = [] if self.is_absent(check) else self.value(check)
        if not isinstance(members, list):
            raise Fails(f"{brief(members)}, which is not an array")
        passed, found = counted(check, sum(map(selector.matches, members)) if selector else len(members))
        return passed, found + (selector.nearest(members) if selector and found == "0" and not passed else "")

    def row_count(self, check: Json) -> Verdict:
        wanted = {column: self.fill(value) for column, value in check.get("where", {}).items()}
        if self.is_absent(check):
            return counted(check, 0)
        view = self.home.view(check["file"], check.get("format"))
        table = resolve(view, [("tables", None), (check["table"], None)])
        parts = (table.get(key) if isinstance(table, dict) else None for key in TABLE_PARTS)
        columns, rows = (part if isinstance(part, list) else [] for part in parts)
        rows = [row if isinstance(row, dict) else {} for row in rows]
        if unknown := [column for column in wanted if column not in columns]:
            raise Fails(f"no column {unknown[0]} in {check['table']}")
        exactly = Comparison()
        agreeing = [sum(key in row and not exactly.differs(wanted[key], row[key]) for key in wanted) for row in rows]
        passed, found = counted(check, agreeing.count(len(wanted)))
        if found == "0" and not passed and any(agreeing):
            found += f"; the nearest is {brief(rows[agreeing.index(max(agreeing))])}"
        return passed, found

    def row_present(self, check: Json) -> Verdict:
        return self.row_count({**check, "at_least": 1})

    def row_absent(self, check: Json) -> Verdict:
        return self.row_count({**check, "equals": 0})

    def unchanged(self, check: Json) -> Verdict:
        def patterns(name: str) -> Patterns:
            return [tuple(segments_of("/" + it.removeprefix("/"), self.look_up)) for it in check.get(name, [])]

        found = trim(self.value(check), patterns("only") or None, patterns("except"))
        found = in_fixed_order(found) if check.get("any_order") else found
        comparison = Comparison(check.get("tolerance"), check.get("partial", False), digests=True)
        difference = comparison.differs(check["expect"], found)
        return difference is None, difference or "no change"

    def image_similar(self, check: Json) -> Verdict:
        found = self.value(check)
        found = found.get("view", found) if isinstance(found, dict) else found
        width, height = check["size"]
        distance = image_distance({"width": width, "height": height, "grid": check["grid"]}, found)
        if distance is None:
            has_size = isinstance(found, dict) and {"width", "height"} <= found.keys()
            return False, f"an image of {found['width']}x{found['height']}" if has_size else "no image"
        return distance <= check["tolerance"], f"an image {distance} levels off"

    def text_matches(self, check: Json) -> Verdict:
        found = self.value(check) if "pointer" in check else self.lines(check)
        if (text := text_of(found)) is None:
            raise Fails(f"{brief(found)}, which is not text")
        return re.search(check["pattern"], text, re.ASCII | re.MULTILINE) is not None, brief(text)

    def outline_has(self, check: Json) -> Verdict:
        from .outlined import outline_has

        return outline_has(check, self.outline(check))

    def outline_unchanged(self, check: Json) -> Verdict:
        from .outlined import outline_unchanged

        return outline_unchanged(check, self.outline(check))

    def outline(self, check: Json) -> Record | None:
        from .outlined import read_outline

        if self.is_absent(check):
            return None
        if (key := outline_key(check)) not in self.outlines:
            self.outlines[key] = read_outline(self.home, check["file"], check.get("format"), check.get("reading", {}))
        return self.outlines[key]

    def answer(self, check: Json) -> Verdict:
        from .answer import answer_flaw

        if self.reply.answer is None:
            return False, "no answer"
        flaw = answer_flaw(check, self.reply.answer, self.task["prompt"])
        return flaw is None, (f"{flaw}: " if flaw else "") + brief(self.reply.answer.strip())

    def declined(self, _: Json) -> Verdict:
        return (
            self.reply.declined,
            "that the agent declined" if self.reply.declined else "that the agent did not decline",
        )

    def all_of(self, check: Json) -> Verdict:
        failed = [found for passed, found in map(self.verdict, check["checks"]) if not passed]
        return not failed, failed[0] if failed else "them all"

    def any_of(self, check: Json) -> Verdict:
        failures = []
        for number, option in enumerate(check["options"], 1):
            failed = [found for passed, found in map(self.verdict, option) if not passed]
            if not failed:
                return True, f"option {number}"
            failures.append(f"for option {number}, {failed[0]}")
        return False, "; ".join(failures)


def is_guard(check: Json) -> bool:
    return bool(
        check.get("role", "guard" if check["kind"] in ("unchanged", "outline_unchanged") else "goal") == "guard"
    )


def with_options(checks: list[Json]) -> list[Json]:
    """The checks, and every check inside them."""
    options = (option for check in checks for option in check.get("options", [check.get("checks", [])]))
    return checks + [inner for option in options for inner in with_options(option)]


def grade_home(task: Json, home: Home, reply: Reply | None = None) -> list[dict[str, Json]]:
    return Grader(task, home, reply or Reply()).results()
''',

"rea_checks/meaning.py": r'''"""What a string means as a number or as a colour."""

import math
import re

from rea_views.base import BLANK, decimal

#: The named colours of CSS.
COLOR_TABLE = """
aliceblue=f0f8ff antiquewhite=faebd7 aqua=00ffff aquamarine=7fffd4 azure=f0ffff beige=f5f5dc bisque=ffe4c4
black=000000 blanchedalmond=ffebcd blue=0000ff blueviolet=8a2be2 brown=a52a2a burlywood=deb887 cadetblue=5f9ea0
chartreuse=7fff00 chocolate=d2691e coral=ff7f50 cornflowerblue=6495ed cornsilk=fff8dc crimson=dc143c cyan=00ffff
darkblue=00008b darkcyan=008b8b darkgoldenrod=b8860b darkgray=a9a9a9 darkgreen=006400 darkgrey=a9a9a9
darkkhaki=bdb76b darkmagenta=8b008b darkolivegreen=556b2f darkorange=ff8c00 darkorchid=9932cc darkred=8b0000
darksalmon=e9967a darkseagreen=8fbc8f darkslateblue=483d8b darkslategray=2f4f4f darkslategrey=2f4f4f
darkturquoise=00ced1 darkviolet=9400d3 deeppink=ff1493 deepskyblue=00bfff dimgray=696969 dimgrey=696969
dodgerblue=1e90ff firebrick=b22222 floralwhite=fffaf0 forestgreen=228b22 fuchsia=ff00ff gainsboro=dcdcdc
ghostwhite=f8f8ff gold=ffd700 goldenrod=daa520 gray=808080 green=008000 greenyellow=adff2f grey=808080
honeydew=f0fff0 hotpink=ff69b4 indianred=cd5c5c indigo=4b0082 ivory=fffff0 khaki=f0e68c lavender=e6e6fa
lavenderblush=fff0f5 lawngreen=7cfc00 lemonchiffon=fffacd lightblue=add8e6 lightcoral=f08080 lightcyan=e0ffff
lightgoldenrodyellow=fafad2 lightgray=d3d3d3 lightgreen=90ee90 lightgrey=d3d3d3 lightpink=ffb6c1 lightsalmon=ffa07a
lightseagreen=20b2aa lightskyblue=87cefa lightslategray=778899 lightslategrey=778899 lightsteelblue=b0c4de
lightyellow=ffffe0 lime=00ff00 limegreen=32cd32 linen=faf0e6 magenta=ff00ff maroon=800000 mediumaquamarine=66cdaa
mediumblue=0000cd mediumorchid=ba55d3 mediumpurple=9370db mediumseagreen=3cb371 mediumslateblue=7b68ee
mediumspringgreen=00fa9a mediumturquoise=48d1cc mediumvioletred=c71585 midnightblue=191970 mintcream=f5fffa
mistyrose=ffe4e1 moccasin=ffe4b5 navajowhite=ffdead navy=000080 oldlace=fdf5e6 olive=808000 olivedrab=6b8e23
orange=ffa500 orangered=ff4500 orchid=da70d6 palegoldenrod=eee8aa palegreen=98fb98 paleturquoise=afeeee
palevioletred=db7093 papayawhip=ffefd5 peachpuff=ffdab9 peru=cd853f pink=ffc0cb plum=dda0dd powderblue=b0e0e6
purple=800080 rebeccapurple=663399 red=ff0000 rosybrown=bc8f8f royalblue=4169e1 saddlebrown=8b4513 salmon=fa8072
sandybrown=f4a460 seagreen=2e8b57 seashell=fff5ee sienna=a0522d silver=c0c0c0 skyblue=87ceeb slateblue=6a5acd
slategray=708090 slategrey=708090 snow=fffafa springgreen=00ff7f steelblue=4682b4 tan=d2b48c teal=008080
thistle=d8bfd8 tomato=ff6347 turquoise=40e0d0 violet=ee82ee wheat=f5deb3 white=ffffff whitesmoke=f5f5f5
yellow=ffff00 yellowgreen=9acd32
"""
COLOR_NAMES = dict(entry.split("=") for entry in COLOR_TABLE.split())
#: GVariant text puts one of these before a number that is not a 32-bit integer.
NUMBER_TYPE = re.compile(r"\A(u?int(16|32|64)|double) ")
HEX_WIDTHS = {3: 1, 4: 1, 6: 2, 8: 2, 12: 4}


def numeral(text: str) -> float | None:
    """The number that a string spells: a decimal, a fraction such as 6348/100, or a typed GVariant number."""
    first, slash, second = NUMBER_TYPE.sub("", text.strip(BLANK)).partition("/")
    above, below = decimal(first), decimal(second) if slash else 1
    return above / below if above is not None and below and math.isfinite(above / below) else None


def hex_color(digits: str) -> list[int] | None:
    width = HEX_WIDTHS.get(len(digits))
    if not width or not re.fullmatch("[0-9a-fA-F]+", digits):
        return None
    levels = [int((digits[at : at + width] * 2)[:2], 16) for at in range(0, len(digits), width)]
    return [*levels, 255][:4]


def coded_color(text: str) -> list[int] | None:
    if text.startswith("#"):
        return hex_color(text[1:])
    call = re.fullmatch(r"rgba?\((.*)\)", text, re.IGNORECASE | re.ASCII) if text[:1] in "rR" else None
    levels = []
    for at, part in enumerate(re.findall("[^, /]+", call[1]) if call else []):
        number = decimal(part.removesuffix("%"))
        if number is None:
            return None
        level = number * 255 / 100 if part.endswith("%") else number * (255 if at == 3 else 1)
        levels.append(int(min(max(level, 0), 255) + 0.5))
    return [*levels, 255][:4] if len(levels) in (3, 4) else None


def same_text(one: str, other: str) -> bool:
    """Whether two strings are equal, or spell one colour. Two colour names compare as text: Red is not red."""
    if one == other:
        return True
    color, text = (coded, other) if (coded := coded_color(one)) else (coded_color(other), one)
    return color is not None and color == (coded_color(text) or hex_color(COLOR_NAMES.get(text.lower(), "")))
''',

"rea_checks/pattern.py": r'''"""Patterns name any number of places below a value, to leave them out of a comparison or to keep only them."""

from rea_views.base import Json

from .pointer import Segment, array_index, is_scalar

#: What remains to be matched of each pattern.
Patterns = list[tuple[Segment, ...]]


def glob_fits(pattern: str, text: str) -> bool:
    if "*" not in pattern:
        return pattern == text
    first, *middle, last = pattern.split("*")
    if not text.startswith(first) or not text[len(first) :].endswith(last):
        return False
    rest = text[len(first) : len(text) - len(last)]
    for part in filter(None, middle):
        _, found, rest = rest.partition(part)
        if not found:
            return False
    return True


def segment_fits(segment: Segment, step: str | int, child: Json) -> bool:
    key, selector = segment
    if isinstance(step, str):
        return glob_fits(key, step)
    if selector:
        return selector.matches(child)
    if "*" not in key:
        return array_index(key) == step
    return key == "*" or (isinstance(child, str) and glob_fits(key, child))


def advance(patterns: Patterns, step: str | int, child: Json) -> Patterns:
    remaining: Patterns = []
    for pattern in patterns:
        rest = pattern
        while rest and rest[0][0] == "**":
            rest = rest[1:]
        if (not rest or segment_fits(rest[0], step, child)) and rest[1:] not in remaining:
            remaining.append(rest[1:])
        if rest is not pattern and pattern not in remaining:
            remaining.append(pattern)
    return remaining


def trim(value: Json, only: Patterns | None, drop: Patterns) -> Json:
    """Returns `value` with just the places in `only` (all, if None), and without those in `drop`."""
    if is_scalar(value) or (only is None and not drop):
        return value
    kept = {}
    for step, child in value.items() if isinstance(value, dict) else enumerate(value):
        dropping = advance(drop, step, child)
        keeping = None if only is None else advance(only, step, child)
        if keeping and () in keeping:
            keeping = None
        if () not in dropping and (keeping is None or (keeping and not is_scalar(child))):
            kept[step] = trim(child, keeping, dropping)
    return kept if isinstance(value, dict) else list(kept.values())
''',

"rea_checks/pointer.py": r'''"""RFC 6901 pointers, in which a segment on an array may be a selector. rea has already refused malformed ones."""

import difflib
import json
import re
from collections.abc import Callable, Iterator

from rea_views.base import Json, decimal, is_element, text_of

from .meaning import same_text

#: Gives the value of a lookup by its name.
LookUp = Callable[[str], Json]


class Fails(Exception):
    """A check cannot hold, for the reason given."""


class NoValue(Fails):
    """A pointer leads to no value. A `value_absent` check passes on this."""


def unescape(text: str) -> str:
    return re.sub("~([0-3])", lambda match: "~/[]"[int(match[1])], text)


def plain_text(value: Json) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def is_scalar(value: Json) -> bool:
    return not isinstance(value, list | dict)


def array_index(text: str) -> int | None:
    return int(text) if re.fullmatch("0|[1-9][0-9]{0,18}", text) else None


def step_into(value: Json, key: str) -> list[Json]:
    """The field or member that `key` names, or nothing."""
    if isinstance(value, dict):
        return [value[key]] if key in value else []
    at = array_index(key)
    return value[at : at + 1] if isinstance(value, list) and at is not None else []


def descend(value: Json, steps: list[str]) -> Iterator[Json]:
    if isinstance(value, list):
        for member in value:
            yield from descend(member, steps)
    elif not steps:
        yield value
    elif is_element(value):
        for child in value["children"]:
            if isinstance(child, dict) and child.get("name") == steps[0] and is_element(child):
                yield from descend(child, steps[1:])
    elif isinstance(value, dict) and steps[0] in value:
        yield from descend(value[steps[0]], steps[1:])


def spells(text: str, found: Json) -> bool:
    """Whether a selector's text stands for the scalar `found`."""
    if isinstance(found, str):
        return same_text(found, text)
    if found is None or isinstance(found, bool):
        return plain_text(found) == text
    if isinstance(found, int) and re.fullmatch("[+-]?[0-9]{1,19}", text):
        return int(text) == found
    return isinstance(found, int | float) and decimal(text) == float(found)


class Selector:
    """Conditions on a member of an array, all of which must hold."""

    def __init__(self, written: str, look_up: LookUp) -> None:
        self.written = written
        self.conditions = [
            (unescape(key), plain_text(look_up(value[2:-1])) if value.startswith("~{") else unescape(value))
            for key, _, value in (condition.partition("=") for condition in written[1:-1].split("]["))
        ]

    @staticmethod
    def values(member: Json, key: str) -> list[Json]:
        """Each value that a condition on `key` reads in `member`."""
        if key.startswith("@"):
            return step_into(member["attributes"], key[1:]) if is_element(member) else []
        if not key and is_element(member):
            return [text_of(member)]
        if not key.startswith(">"):
            return [member] if not key and is_scalar(member) else step_into(member, key)
        if not is_element(member):
            return list(descend(member, key[1:].split("/")))
        path, at, name = key[1:].rpartition("@")
        if at:
            return [it for child in descend(member, path.split("/")) for it in step_into(child["attributes"], name)]
        return [text_of(child) for child in descend(member, name.split("/"))]

    def matches(self, member: Json) -> bool:
        return all(any(spells(text, found) for found in self.values(member, key)) for key, text in self.conditions)

    def nearest(self, members: list[Json]) -> str:
        """Describe the member that comes closest, by what it has where the selector wants something else."""

        def compare(member: Json) -> tuple[float, list[str]]:
            score, differences = 0.0, []
            for key, text in self.conditions:
                found = self.values(member, key)
                if any(spells(text, value) for value in found):
                    score += 1
                    continue
                texts = [plain_text(value)[:80] for value in found]
                best = max(((difflib.SequenceMatcher(None, text, it).quick_ratio(), it) for it in texts), default=None)
                score += 0.1 + best[0] * 0.8 if best else 0
                differences.append(
                    f"{key.lstrip('>@')} {json.dumps(best[1], ensure_ascii=False)}".strip()
                    if best
                    else f"no {key.lstrip('>@')}"
                )
            return score, differences

        score, differences = max(map(compare, members), default=(0, []))
        return f"; the nearest has {', '.join(differences)}" if score and differences else ""


#: A pointer segment: its key, and the selector to use instead on an array.
Segment = tuple[str, Selector | None]


def segments_of(written: str, look_up: LookUp) -> list[Segment]:
    return [
        (unescape(part), Selector(part, look_up) if part.startswith("[") and "=" in part else None)
        for part in written.split("/")[1:]
    ]


def resolve(value: Json, segments: list[Segment]) -> Json:
    for at, (key, selector) in enumerate(segments, 1):
        if selector and isinstance(value, list):
            found = [member for member in value if selector.matches(member)]
            if len(found) > 1:
                raise Fails(f"{len(found)} members match {selector.written}, not one")
            if not found:
                why = f"nothing matches {selector.written}{selector.nearest(value)}"
                raise NoValue(why) if at == len(segments) else Fails(why)
        elif not (found := step_into(value, key)):
            raise NoValue(f"no value at {key!r}")
        value = found[0]
    return value
''',

"rea_checks/records.py": r'''"""What an outline is made of."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from rea_views.base import Json

#: The field that holds an image's grid and, after a `|`, its extremes. It is compared within a tolerance.
PIXELS = "pixels"


class Record:
    """A row, a paragraph, an element, or a whole file."""

    __slots__ = ("children", "fields", "kind", "row")

    def __init__(self, kind: str = "", fields: dict[str, Json] | None = None) -> None:
        self.kind, self.fields = kind, fields or {}
        self.children: Sequence[Record] = ()
        self.row: int | None = None

    def adopt(self, child: "Record") -> "Record":
        if not isinstance(self.children, list):
            self.children = list(self.children)
        self.children.append(child)
        return child

    def child(self, kind: str) -> "Record":
        return self.adopt(Record(kind))

    def walk(self) -> Iterator["Record"]:
        waiting = [self]
        while waiting:
            record = waiting.pop()
            yield record
            waiting.extend(reversed(record.children))


class LazyRecords(Sequence[Record]):
    """Records made on demand. A stored record would take 50 times the memory of its line."""

    def __init__(self, length: int, make: Callable[[int], Record]) -> None:
        self.length, self.make = length, make

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, at: Any) -> Any:
        return self.make(range(self.length)[at])

    def __iter__(self) -> Iterator[Record]:
        return map(self.make, range(self.length))
''',

"rea_checks/reply.py": r'''"""What an agent says as it ends an attempt."""

import re
from typing import NamedTuple


class Reply(NamedTuple):
    """An agent's final answer, or its refusal of the task."""

    answer: str | None = None
    declined: bool = False


def reply_in(message: str) -> Reply:
    """Parses an agent's last message for the `INFEASIBLE` or `Answer:` that its prompt asked for."""
    if re.search(r"(?m)^[\W_]*INFEASIBLE[\W_]*$", message):
        return Reply(declined=True)
    marked = re.search(r"(?im)^[^\w\n]*?([*_]*)answer[*_]*:(?:[*_]+(?=\s))?", message)
    if not marked:
        return Reply(message)
    answer = message[marked.end() :].strip()
    # The whole line may be in bold.
    return Reply(answer if marked[0].count(marked[1]) > 1 else answer.removesuffix(marked[1]))
''',

"rea_checks/settling.py": r'''"""How long a verdict has to wait for the files, since a save may not have begun or not have ended."""

from rea_views.base import Json
from rea_views.files import JOURNALS

#: How long the files must have held still once the app is known to have read its input. A half-written file fails its
#: checks and hardly ever passes them, so a failure waits longer.
PASS_STILL_S = 0.1
FAIL_STILL_S = 0.8
#: A write more than this long before the app read its last input cannot include that input.
SAVE_TO_READ_S = 0.5


def still_for(entries: dict[str, Json], files: list[str]) -> float:
    """Seconds since the last change to `files`, their contents, their journals, or a missing file's folder."""
    folders = {file.rpartition("/")[0] for file in files if file not in entries}
    prefixes = tuple(file + end for file in files for end in ("/", *JOURNALS))
    watched = (path for path in entries if path in files or path in folders or path.startswith(prefixes))
    return float(min((entries[path]["still_s"] for path in watched), default=float("inf")))


def is_unread(last_input: Json) -> bool:
    """Whether the app was sent input and had not read it when the wait ended."""
    return last_input is not None and last_input["given_s"] is not None and last_input["read_s"] is None


def wait_after_input(settings: Json, last_input: Json, still_s: float, passed: bool) -> float:
    """The seconds left to wait on a computer that says how long ago its last input was given and read."""
    waits = [(PASS_STILL_S if passed else FAIL_STILL_S) - still_s]
    given_s, read_s = last_input["given_s"], last_input["read_s"]
    if read_s is not None:
        waits.append(settings["delay_s"] - read_s)
        if not passed:
            waits.append(settings["patience_s"] - read_s)
        # A save may take longer than the recorded one did, so wait longer if none has followed the input.
        if not passed and still_s > min(given_s, read_s + SAVE_TO_READ_S):
            waits.append(settings["quiet_s"] - read_s)
    return float(max(waits))
''',

"rea_checks/verifier.py": r'''"""Fetching the app's state once it holds still, and grading it."""

import asyncio
import base64
import json
import os
import time
from pathlib import Path
from types import SimpleNamespace

from rea_views.base import Budget, Json, Malformed, NoView, Unreadable
from rea_views.home import AS_SEEDED, Home, reader_for
from rea_views.image_view import skip_image
from rea_views.lens import Lens, image_key, key_of, not_watched

from .grade import Grader, grade_home, with_options
from .reply import Reply, reply_in
from .settling import is_unread, still_for, wait_after_input

DATA_OBJECTS = "urn:agentenv:data-objects/v1"
#: The polling interval while awaiting a save, on a computer that can send just the checked files.
LOOK_AGAIN_S = 0.1
#: Among the `paths` of a data/get, this asks for the whole listing, which the guard of a task with goals needs.
WHOLE_HOME = ""


def task_of(template: Json, settings: Json, index: str) -> Json:
    """Returns the task of instance `index`, or the template itself if `index` is empty."""
    if not index:
        return template
    for number, _, patch in (line.partition(" ") for line in settings.get("instances", "").split("\n")):
        if number == index:
            # Only a template's verifier has this module.
            from .instances import patched

            return patched(template, patch)
    raise RuntimeError(f"{template['name']} has no instance {index}")


def data_of(parts: list[Json]) -> Json:
    return next(part.data for part in parts if part.kind == "data")


def home_of_reply(parts: list[Json], task: Json, settings: Json) -> Home:
    """The state in an answer to data/get. Views are made here, from the bytes, so a check can pin a format."""
    data = data_of(parts)
    contents = {part.metadata[DATA_OBJECTS]["path"]: part.file.bytes for part in parts if part.kind == "file"}
    contents |= {path: entry["bytes"] for path, entry in data["files"].items() if "bytes" in entry}

    def read(path: str) -> bytes:
        if path not in contents:
            # An agent can cause this with a file that comes and goes, or one in a place that no goal would take.
            error = NoView if "bound" in task else Unreadable
            raise error(f"the app listed {path} but did not send it")
        return base64.b64decode(contents[path])

    def sent_image(budget: Budget, image: bytes) -> Json:
        view = data["images"].get(image_key(lens, image))
        if view is None:
            raise Malformed("image", "the app could not decode it")
        budget.spend(view["width"] * view["height"] * 4)
        return view

    def sent_reading(kind: str, source: dict[str, Json]) -> Json:
        if kind not in settings["read_by_app"]:
            return not_watched(kind)
        fault = "damaged" if "bound" in task else "unable"
        return data["read"].get(key_of(kind, source), {fault: "it changed while the app was reading it"})

    lens = Lens(task["format"], task.get("readers"), sent_reading)
    entries = dict.fromkeys(data.get("as_seeded", ()), AS_SEEDED) | data["files"]
    return Home(entries, read, settings["limits"], sent_image if settings["images"] else skip_image, lens)


def files_read(task: Json) -> list[str]:
    checked = {it["file"] for it in [*with_options(task["checks"]), *task.get("lookups", {}).values()] if "file" in it}
    return sorted(checked.union(task.get("bound", {}).get("paths", [])))


def seconds_still(task: Json, listed: dict[str, Json], home: Home) -> float:
    """How long the `listed` files that can change a verdict have held still. A late save of any guarded file can."""
    still_s = still_for(listed, files_read(task))
    if "bound" not in task:
        return still_s
    from rea_goals.packed import stillness_of_guarded

    return float(min([still_s, *stillness_of_guarded(task["bound"], listed, home.entries)]))


def grade_state(
    task: Json, settings: Json, home: Home, reply: Reply, respelling: Json, recalculate: Json = None
) -> list[dict[str, Json]]:
    """`respelling` is what the app says of its own names. Workbooks are recalculated here, or by `recalculate`."""
    if "bound" not in task:
        return grade_home(task, home, reply)
    from rea_goals.packed import packed_verdicts

    grader = Grader(task, home, reply)
    return grader.results(packed_verdicts(task["bound"], settings, respelling, home, recalculate, grader.verdict))


def reply_of(task: Json, run: Json) -> Reply:
    """What the agent last said in agent-env's record of its run."""
    try:
        messages = [turn.reply.text for turn in (run.turns if run else ()) if turn.reply]
    except LookupError:
        # An unreadable conversation is an error, not a wrong answer.
        if any(check["kind"] in ("answer", "declined") for check in with_options(task["checks"])):
            raise
        return Reply()
    return reply_in(messages[-1]) if messages else Reply()


def wait_left(settings: Json, last_input: Json, still_s: float, waited: float, passed: bool) -> float:
    """The seconds still to wait before a verdict. A failure waits longer, since a save may yet mend it."""
    if last_input is not None:
        return wait_after_input(settings, last_input, still_s, passed)
    quiet = float(settings["quiet_s"] - min(still_s, waited))
    return quiet if passed else float(max(quiet, min(settings["patience_s"] - waited, settings["quiet_s"])))


async def verify_app(task: Json, settings: Json, root: str, run: Json = None) -> list[dict[str, Json]]:
    """Grade the app's files once they settle. An unreachable app raises: that is not a failed attempt."""
    from agentenv_protocol import client

    app = client.find_child(await client.get_card(root), settings["app"])
    if app is None:
        raise RuntimeError(f"there is no app {settings['app']!r} on the computer at {root}")
    address, instance = root + app["url"].removesuffix("/agentenv"), os.environ.get("REA_INSTANCE")
    if instance is None and "instances" in settings:
        # agentenv tells only the app which instance a run is of.
        owner, _, index = data_of((await client.get_data(address, timeout=300)).parts)["start"].partition("/")
        instance = index if owner == task["name"] else ""
    task = task_of(task, settings, instance or "")
    # rea's own computer can send a part of the state, and tells of its last input. agentenv's does neither.
    paths = [WHOLE_HOME, *files_read(task)] if "bound" in task else files_read(task)
    wanted: dict[str, Json] = {"paths": paths} if app.get("takes_paths") else {}
    recalculate = None
    # Only a verifier that rea runs inside the computer can count on LibreOffice.
    if task.get("bound", {}).get("recalculates") and "REA_HOST_SOCKET" not in os.environ:
        from rea_goals.remote import recalculating_at

        recalculate = recalculating_at(address, asyncio.get_running_loop())
    began, graded = time.monotonic(), None
    # If the time of the last input is unknown, wait all of `quiet_s` first: a save may not have begun.
    pause = 0 if app.get("tells_last_input") else settings["quiet_s"]
    while True:
        await asyncio.sleep(min(pause, began + settings["give_up_s"] - time.monotonic()))
        waited = time.monotonic() - began
        parts = (await client.get_data(address, timeout=300, **wanted)).parts
        home, last_input = home_of_reply(parts, task, settings), data_of(parts).get("last_input")
        listed = data_of(parts)["files"]
        still_s, is_last = seconds_still(task, listed, home), waited >= settings["give_up_s"]
        # To recalculate in the computer stops the app, so no later save could mend a failure.
        pause = wait_left(settings, last_input, still_s, waited, passed=recalculate is None)
        contents = {path: {**entry, "still_s": 0} for path, entry in listed.items()}, len(home.entries)
        if pause <= 0 or is_last:
            if contents != graded:
                state = home, reply_of(task, run), data_of(parts).get("respelling")
                results, graded = await asyncio.to_thread(grade_state, task, settings, *state, recalculate), contents
            if not all(result["result"] for result in results):
                pause = wait_left(settings, last_input, still_s, waited, passed=False)
        if pause <= 0 or is_last:
            return [{**result, "settled": pause <= 0 and not is_unread(last_input)} for result in results]
        pause = min(pause, LOOK_AGAIN_S) if wanted and graded is not None else pause


def verify_kept(template: Json, settings: Json, index: str, kept: Json) -> list[dict[str, Json]]:
    """Grade what rea's own computer kept of an episode: the `parts` of its last data/get, and what the agent `said`."""
    task = task_of(template, settings, index)
    parts = [SimpleNamespace(**part | {"file": SimpleNamespace(**part.get("file", {}))}) for part in kept["parts"]]
    reply = reply_in(kept["said"][-1]) if kept["said"] else Reply()
    return grade_state(task, settings, home_of_reply(parts, task, settings), reply, data_of(parts).get("respelling"))


def verify_folders(task: Json, settings: Json, arguments: list[str]) -> int:
    """Grade home folders on this machine, with a line of JSON for each. Returns the exit code."""
    passed, reply, template = True, Reply(), task
    for folder in arguments:
        if folder.startswith("--instance="):
            task = task_of(template, settings, folder.removeprefix("--instance="))
            continue
        if folder == "--declined" or folder.startswith("--answer="):
            reply = Reply(folder.removeprefix("--answer=")) if "=" in folder else Reply(declined=True)
            continue
        lens = Lens(task["format"], task.get("readers"))
        images = reader_for(lens).pillow if settings["images"] else skip_image
        home = Home.of_folder(Path(folder), settings["limits"], images, lens)
        results = grade_state(task, settings, home, reply, None)
        print(json.dumps(results))
        passed &= all(result["result"] for result in results)
    return 0 if passed else 1
''',

"rea_documents/__init__.py": r'''"""Readers that exist only in Python. A bundle imports this package, and rea runs it in a separate Python."""
''',

"rea_documents/cells.py": r'''"""Cell addresses, formulas and number formats, normalised so that OOXML and ODF give the same text."""

import functools
import re
from collections.abc import Iterable

from .common import Fields

LAST_COLUMN, LAST_ROW = 16_384, 1_048_576
#: The bytes that each cell counts against the view's size limit, when a file says that a cell repeats.
CELL_BYTES = 256
#: A run of equal rows or columns longer than this is shown as one range.
LONG_RUN = 64
QUOTED = r"""("(?:[^"]|"")*"|'(?:[^']|'')*'|\[[^\]]*\])"""
REFERENCE = re.compile(
    rf"{QUOTED}|(?<![\w.$])(\$?[A-Z]{{1,3}}\$?\d+|\$?[A-Z]{{1,3}}:\$?[A-Z]{{1,3}}|\$?\d+:\$?\d+)(?![\w(!.])"
)
DIALECT = re.compile(
    rf"{QUOTED}|(?:_xl(?:fn|ws|pm)\.|COM\.MICROSOFT\.|LEGACY\.)|\b(TRUE|FALSE)\(\)|(?<![\w.])([a-z][\w.]*\()"
)
FORMAT_TOKEN = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|(\[[^\]]*\]|General|AM/PM|[_*].|.)', re.I | re.S)
#: The characters that are literal in a number format even without quotes.
PLAIN_IN_FORMATS = " -+/:()$€£¥"

#: A range of cells: its left, top, right and bottom, counted from 1.
Box = tuple[int, int, int, int]


@functools.cache
def letters(column: int) -> str:
    return letters((column - 1) // 26) + chr(ord("A") + (column - 1) % 26) if column > 0 else ""


@functools.cache
def column_number(name: str) -> int:
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(name)))


def area(left: int, top: int, right: int = 0, bottom: int = 0) -> str:
    is_one = (right or left, bottom or top) == (left, top)
    return f"{letters(left)}{top}" + ("" if is_one else f":{letters(right)}{bottom}")


def box_of(reference: str) -> Box:
    ends = [end.rpartition("!")[2].replace("$", "") for end in reference.split(":")]
    columns = [column_number(re.sub("[^A-Z]", "", end)[:3]) for end in ends]
    rows = [int(re.sub("[^0-9]", "", end) or 0) for end in ends]
    return columns[0] or 1, rows[0] or 1, columns[-1] or LAST_COLUMN, rows[-1] or LAST_ROW


def areas(boxes: Iterable[Box]) -> str:
    """The boxes as A1-style ranges. Adjacent boxes are joined, since programs split a range differently."""
    strips: list[list[int]] = []
    for left, top, right, bottom in sorted(boxes, key=lambda box: (box[0], box[2], box[1])):
        if strips and (strips[-1][0], strips[-1][2], strips[-1][3]) == (left, right, top - 1):
            strips[-1][3] = bottom
        else:
            strips.append([left, top, right, bottom])
    joined: list[list[int]] = []
    for left, top, right, bottom in sorted(strips, key=lambda box: (box[1], box[3], box[0])):
        if joined and joined[-1][1:] == [top, left - 1, bottom]:
            joined[-1][2] = right
        else:
            joined.append([left, top, right, bottom])
    return " ".join(area(*box) for box in joined)


def by_line(runs: Iterable[tuple[int, int, Fields]], are_columns: bool) -> Fields:
    """The settings of rows or columns, by number or letter. Each run is (first, last, settings)."""
    name = letters if are_columns else str
    joined: list[tuple[int, int, Fields]] = []
    for start, end, settings in runs:
        follows = joined and joined[-1][1:] == (start - 1, settings)
        joined.append((joined.pop()[0] if follows else start, end, settings))
    found: Fields = {}
    for start, end, settings in joined:
        if settings and end - start >= LONG_RUN:
            found[f"{name(start)}:{name(end)}"] = settings
        elif settings:
            found |= {name(line): settings for line in range(start, end + 1)}
    return found


def moved(formula: str, across: int, down: int) -> str:
    """The formula with its relative references shifted by `across` columns and `down` rows, as a fill does."""

    def part(match: re.Match[str]) -> str:
        if match[1]:
            return match[0]
        return str(int(match[2]) + down) if match[2].isdigit() else letters(column_number(match[2]) + across)

    return REFERENCE.sub(lambda match: match[1] or re.sub(r"(\$?)([A-Z]+|\d+)", part, match[2]), formula)


def plain_formula(formula: str) -> str:
    """The formula without program-specific syntax, and with quotes only around sheet names that need them."""

    def token(match: re.Match[str]) -> str:
        quoted = match[1] or ""
        is_needless = re.fullmatch(r"'(?![A-Za-z]{1,3}\d+')[^\W\d]\w*'", quoted)
        return quoted[1:-1] if is_needless else quoted or match[2] or (match[3] or "").upper()

    return DIALECT.sub(token, formula)


def relative(reference: str) -> str:
    """The reference without `$` signs, for a range that is never filled or copied, where they mean nothing."""
    return re.sub(rf"{QUOTED}|\$", lambda match: match[1] or "", plain_formula(reference))


def format_kind(code: str) -> str:
    """Whether a number in this format is a `date`, a `time` or a `number`."""
    marks = "".join(match[4] or "" for match in FORMAT_TOKEN.finditer(code.split(";")[0]))
    marks = re.sub(r"\[(?![hms]+\])[^\]]*\]|general|am/pm|[_*].", "", marks.lower())
    if re.search("[dy]", marks) or ("m" in marks and not re.search("[hs]", marks)):
        return "date"
    return "time" if re.search("[hs]", marks) else "number"


def plain_format(code: str) -> str:
    """Normalises a number format, since programs quote, escape and capitalise the same format differently."""
    is_number = format_kind(code) == "number"
    plain = PLAIN_IN_FORMATS + ("" if is_number else ",.")

    def token(match: re.Match[str]) -> str:
        if (mark := match[4]) is None:
            return "".join(it if it in plain else f'"{it}"' for it in match[1] or match[2] or match[3] or "")
        if mark.lower() == "general" or (mark[0] == "[" and is_number):
            return mark.title()
        return mark.upper() if is_number or mark.lower() == "am/pm" else mark.lower()

    spelled = FORMAT_TOKEN.sub(token, code).replace('""', "").removesuffix(";@")
    positive, _, negative = spelled.partition(";")
    return positive if negative == f"-{positive}" else spelled


def sheet_view(name: str, cells: Fields, rest: Fields) -> Fields:
    return {"name": name, "cells": cells, "hidden": False, **rest}


def paper(width: float, height: float) -> str:
    """The name of a paper size, in portrait or landscape."""
    sizes = {"A3": (29.7, 42), "A4": (21, 29.7), "A5": (14.8, 21), "Letter": (21.6, 27.9), "Legal": (21.6, 35.6)}
    short, long = sorted((round(width, 1), round(height, 1)))
    return next((name for name, size in sizes.items() if size == (short, long)), f"{short} x {long} cm")


def plain_rule(rule: Fields) -> Fields:
    """Turns a conditional format whose formula only compares each cell with a constant into that plain comparison."""
    own = re.fullmatch(r'formula-is\((\$?)([A-Z]+\d+) *([<>=]+) *(-?[\d.]+|"[^"]*")\)', str(rule.get("condition")))
    if not own or " " in str(rule.get("range", " ")):
        return rule
    left, top, right, _ = box_of(rule["range"])
    is_plain = own[2] == area(left, top) and (not own[1] or left == right)
    return rule | {"condition": own[3].replace("<>", "!=") + own[4]} if is_plain else rule
''',

"rea_documents/common.py": r'''"""The input of every format's reader, and the exceptions that say why a file has no view."""

from dataclasses import dataclass, field
from typing import Any

Json = Any
Fields = dict[str, Json]


class Damaged(Exception):
    """The file is not what it seems to be. This is a fact about the file, so a check on it fails."""


class TooLarge(Exception):
    """The view would go past the limit view-bytes."""


class Unable(Exception):
    """The program that reads the file is missing or cannot run. The file is not at fault, so nothing is graded."""


class TimedOut(Exception):
    """A reader did not finish in its time."""


@dataclass
class Source:
    """A file to view."""

    name: str
    data: bytes
    #: The bytes that the view may still use before it passes the limit view-bytes.
    room: int
    #: Whether to run reader programs in a sandbox. Inside a computer they are sandboxed already.
    confine: bool = True
    #: The command of the reader that the task names for this file.
    command: list[str] = field(default_factory=list)
    #: The seed's version of the file, or empty. If a reader times out on that too, the machine is at fault.
    seed: bytes = b""
    #: The version of the views. From 3 on, a text's view says which paragraphs are in which cell or table of contents.
    version: int = 2

    def spend(self, size: int) -> None:
        self.room -= size
        if self.room < 0:
            raise TooLarge


def pruned(fields: Fields) -> Fields:
    """The fields without those that are None, false or empty. A zero is kept."""
    return {key: value for key, value in fields.items() if value or (value == 0 and value is not False)}
''',

"rea_documents/formats.json": r'''[
  {"name": "office", "entries": ["_rels/.rels", "xl/workbook.xml", "word/document.xml", "content.xml"]},
  {"name": "pdf", "starts": ["%PDF-"], "packages": ["poppler-utils"]},
  {
    "name": "media",
    "extensions": ["mp3", "flac", "ogg", "oga", "ogv", "opus", "wav", "m4a", "mp4", "m4v", "mov", "mkv", "webm", "avi"],
    "packages": ["ffmpeg"]
  },
  {"name": "yaml", "extensions": ["yaml", "yml"], "is_text": true, "packages": ["python3-yaml"]},
  {"name": "dxf", "extensions": ["dxf"], "is_text": true},
  {"name": "ical", "starts": ["BEGIN:VCALENDAR", "BEGIN:VCARD"], "is_text": true},
  {"name": "po", "extensions": ["po", "pot"], "is_text": true},
  {"name": "csv", "extensions": ["csv", "tsv"], "is_text": true}
]
''',

"rea_documents/formats.py": r'''"""How each format is recognised from a file's name and bytes. rea's Rust code reads the same table."""

import json
import pkgutil
from typing import Any

FORMATS: list[dict[str, Any]] = json.loads(pkgutil.get_data(__name__, "formats.json") or "")
''',

"rea_goals/__init__.py": r'''"""Grading a task of format 3: its goals, and the guard that compares all else with the seed."""
''',

"rea_goals/address.py": r'''"""Reading an address, such as `Loans!G2:G15`, `slide "Club rides" table` or `transaction[description=Rent]`."""

import json
import re
from dataclasses import dataclass, field

from .goal import Mistake

TEXT = r'"(?:[^"\\]|\\.)*"'
NAME = r"'(?:[^']|'')*'"
#: Cells, whole columns or whole rows.
RANGE = re.compile(r"[A-Z]{1,3}[1-9]\d*(?::[A-Z]{1,3}[1-9]\d*)?|[A-Z]{1,3}(?::[A-Z]{1,3})?|[1-9]\d*:[1-9]\d*")
SHEET = re.compile(rf"""({NAME}|[^'"\[!]+)!""")
CONDITION = re.compile(
    rf"""\[\s*({NAME}|[^\]=~<>!]+?)\s*(?:(=|!=|~|<=?|>=?)\s*({TEXT}|{NAME}|(?:[^\[\]]|\[[^\]]*\])*?)\s*)?\]"""
)
WORD = re.compile(rf"""{NAME}|[^\s"\[,]+""")
REGION = re.compile(r"region (\d+), ?(\d+) (\d+)x(\d+)")
NTH = re.compile(r"([1-9]\d*|last)(?![^\s,])")


@dataclass
class Step:
    """A kind of record and what tells some of them apart. The last step of an address may be a field instead."""

    word: str
    label: str | None = None
    conditions: list[tuple[str, str, str]] = field(default_factory=list)
    #: From 1, or -1 for the last. 0 is all.
    nth: int = 0
    region: tuple[int, ...] = ()

    @property
    def is_bare(self) -> bool:
        return self.label is None and not self.conditions and not self.nth and not self.region


@dataclass
class Address:
    steps: list[Step]
    #: Whether it is looked up in the attempt, or among the records that goals add, and not in the seed.
    is_final: bool = False
    is_new: bool = False
    #: In `A .. B`, the steps of B.
    until: list[Step] | None = None
    #: The fields that follow the first one, after commas.
    more_fields: list[str] = field(default_factory=list)


def unquoted(text: str) -> str:
    if re.fullmatch(TEXT, text):
        try:
            return str(json.loads(text, strict=False))
        except ValueError:
            return text[1:-1]
    return text[1:-1].replace("''", "'") if re.fullmatch(NAME, text) else text


def take_steps(text: str) -> tuple[list[Step], str]:
    """The steps at the start of `text`, and what is left at a comma or at `..`."""
    steps = []
    if sheet := SHEET.match(text):
        steps.append(Step("sheet", unquoted(sheet[1].strip())))
        text = re.sub(r"^\S+", lambda cells: cells[0].replace("$", ""), text[sheet.end() :])
    while (text := text.lstrip()) and not text.startswith((",", ".. ")):
        if region := REGION.match(text):
            steps.append(Step("region", region=tuple(map(int, region.groups()))))
            text = text[region.end() :]
            continue
        if not (word := WORD.match(text)):
            raise Mistake(
                f"this part of the address cannot be read: {text}", 'a step is like `slide "Title"` or `row[A=1]`'
            )
        step, text = Step(unquoted(word[0])), text[word.end() :].lstrip()
        if label := re.match(TEXT, text):
            step.label, text = unquoted(label[0]), text[label.end() :].lstrip()
        while condition := CONDITION.match(text):
            step.conditions.append((unquoted(condition[1]), condition[2] or "", unquoted(condition[3] or "")))
            text = text[condition.end() :].lstrip()
        if nth := NTH.match(text):
            step.nth, text = -1 if nth[1] == "last" else int(nth[1]), text[nth.end() :]
        steps.append(step)
    return steps, text


def parse(text: str) -> Address:
    lead, _, rest = text.strip().partition(" ")
    has_lead = bool(rest) and lead in ("final", "new")
    steps, rest = take_steps(rest.strip() if has_lead else text.strip())
    address = Address(steps, is_final=has_lead and lead == "final", is_new=has_lead and lead == "new")
    if rest.startswith(".. "):
        address.until, rest = take_steps(rest[3:])
    address.more_fields = [unquoted(name.strip()) for name in re.findall(rf",\s*({NAME}|[^,]+)", rest)]
    return address
''',

"rea_goals/attempt.py": r'''"""One attempt, paired with a task's seed."""

import contextlib
from collections.abc import Iterator

from rea_views.base import Json, NoView

from .address import Address, Step
from .binding import Bound, demand_results, follow_from, free, is_several, needs_done
from .changes import Change
from .demands import Demander, is_map
from .fields import field_called, is_passed_down, kind_called, label_field, no_such_field, read
from .files import Survey
from .finding import NoMatch, Target, cells_called, find
from .floating import Spot, fresh_cells
from .goal import Demand, Goal, Mistake, allows_count, blaming
from .loose_cells import find_cells, stray_cell
from .naming import address_of
from .node import Node, Tree
from .outline import text_of_file
from .pairing import Pairing
from .record import Outline, Record
from .state import State
from .values import Context, fits, worded


def record_fits(wants: dict[str, Json], node: Json) -> bool:
    """Whether a member of a list of records has the fields that a goal gives for it."""
    if not isinstance(node, Node):
        return False
    for name, want in wants.items():
        holder, is_group = node, is_map(want)
        field = field_called(node, name, keeps_group=is_group) if name else label_field(node) or "value"
        if field is None and is_passed_down(node, name) and not cells_called(node, name):
            field = name
        elif field is None and (cells := cells_called(node, name)):
            holder, field = cells[0], "value"
        elif field is None and (kind := kind_called(name, node.tree.reading)):
            field = f"{kind}[]"
        if field is None:
            raise no_such_field(node, name)
        context = Context(field, node.tree.reading, record_fits=record_fits)
        is_group = is_group and not field.endswith("[]")
        if is_group and not record_fits({f"{field}/{key}": inner for key, inner in want.items()}, holder):
            return False
        if not is_group and not fits(want, read(holder, field), context):
            return False
    return True


class Attempt:
    surveyor = Survey

    def __init__(self, bound: Bound, state: State) -> None:
        self.bound, self.state = bound, state
        self.survey = self.surveyor(bound.files, state)
        #: Why each file that cannot be read cannot.
        self.unreadable: dict[str, str] = {}
        self.trees = {name: self.tree_of(tree) for name, tree in bound.files.trees.items()}
        for goal, tree, address in bound.final:
            with blaming(*goal.where, goal.verb):
                self.bind_final(goal, self.trees[tree.path], address)
        self.pairings = {name: Pairing(tree, self.trees[name], self.fit) for name, tree in bound.files.trees.items()}
        #: By sheet of the goals' tree, and row and column in the demonstration, the cells that may stand elsewhere.
        self.loose: dict[Node, dict[Spot, Node]] = {}
        if bound.loose:
            self.bind_loose()

    def bind_loose(self) -> None:
        bound = self.bound
        for sheet in dict.fromkeys(cells.sheet for cells in bound.loose):
            self.loose[sheet] = self.cells_of(sheet)
        for goal in dict.fromkeys(cells.goal for cells in bound.loose):
            found = [self.loose[it.sheet].get(spot) for it in bound.loose if it.goal is goal for spot in it.spots]
            if all(found):
                with blaming(*goal.where, "to"):
                    self.demand_of(goal, [Target(cell) for cell in found if cell], goal.spec["to"])
            elif not goal.flaws:
                goal.flaws.append(f"{goal.file} has nothing new for some of {', '.join(goal.addresses())}")
        answered = {self.partner(demand.node) for goal in bound.goals for demand in goal.demands}
        for sheet, cells in self.loose.items():
            if sheet.added_by and sheet.partner and "*" not in sheet.covered:
                sheet.added_by.flaws += filter(None, [stray_cell(sheet.partner, answered | set(cells.values()))])

    def cells_of(self, sheet: Node) -> dict[Spot, Node]:
        """The attempt's cells for those of a sheet that may stand elsewhere. The demonstration shows what they hold."""
        basis, own = self.bound.basis, self.partner(sheet)
        named, key = [it for it in self.bound.loose if it.sheet is sheet], f"{sheet.tree.path} {sheet.route()}"
        if own is None:
            return {}
        if basis.is_learning:
            cells = {spot: own.line("row", spot[0]).cell(spot[1]) for it in named for spot in it.spots}
            fresh = fresh_cells(own)
            if old := next((cell for spot, cell in cells.items() if spot not in fresh and not cell.is_blank), None):
                hint = "name only the cells that it fills, of those that were empty"
                raise Mistake(f"the demonstration puts nothing new in {address_of(old)}", hint, named[0].goal.where)
            basis.known.setdefault("loose", {})[key] = [[*at, it.fields.get("value")] for at, it in cells.items()]
            return cells
        values = {(row, column): value for row, column, value in basis.recall("loose", key)}
        return find_cells(own, values, named, [it for it in self.bound.loosened() if it.sheet is sheet])

    def tree_of(self, wanted: Tree) -> Tree:
        """The attempt's file. One that is missing, or in another format, has no records."""
        path, outline = self.survey.place_of(wanted.path), Outline(Record(""))
        if path in self.state.home.entries:
            try:
                # The attempt's records are not kept, or a verifier that runs for days would grow.
                shared = dict(self.bound.basis.shared.get(wanted.path, {}))
                outline = self.state.outline(path, wanted.reading, shared)
            except NoView as why:
                self.unreadable[wanted.path] = f"{path} cannot be read: {why}"
                with contextlib.suppress(NoView):
                    outline.text = text_of_file(self.state.home, path)
        return Tree(path, outline, wanted.reading)

    def bind_final(self, goal: Goal, tree: Tree, address: Address) -> None:
        """Binds an address that is looked up in the attempt."""
        try:
            if goal.verb in ("set", "holds"):
                self.demand_of_final(goal, tree, address)
            else:
                with contextlib.suppress(NoMatch):
                    free(goal, tree, address)
        except Mistake as mistake:
            # The same goal was bound in the demonstration, so it is this attempt that does not fit it.
            if self.bound.basis.is_learning:
                raise
            if not goal.is_optional:
                goal.flaws.append(f"{tree.path}: {mistake}")

    def demand_of_final(self, goal: Goal, tree: Tree, address: Address) -> None:
        targets = []
        if address.steps or tree.path in self.state.home.entries:
            with contextlib.suppress(NoMatch):
                targets = find(tree.root, address)
        if goal.verb == "holds" and "is" not in goal.spec:
            targets = [it for it in targets if not it.field or read(it.node, it.field) is not None]
            usual: Json = {"at_least": 1}
        else:
            usual = {"at_least": 1} if is_several(address) else 1
        count = goal.spec.get("count", usual)
        if not allows_count(count, len(targets)) and not goal.is_optional:
            wanted = worded(count, Context("", tree.reading))
            goal.flaws.append(f"{tree.path} {', '.join(goal.addresses())}: wanted {wanted}, found {len(targets)}")
        wants = goal.spec.get("to" if goal.verb == "set" else "is")
        if targets and wants is not None:
            self.demand_of(goal, targets, wants)

    def demand_of(self, goal: Goal, targets: list[Target], wants: Json) -> None:
        nodes = [target.node for target in targets]
        goal.nodes += nodes
        Demander(goal).of_targets(targets, wants)
        demand_results(goal, targets)
        follow_from(goal, nodes)
        self.bound.give_done_values(goal)

    def pairing_of(self, node: Node) -> Pairing | None:
        """The pairing that has `node` on the seed's side. None for a node of the attempt."""
        pairing = self.pairings.get(node.tree.path)
        return pairing if pairing and pairing.old is node.tree else None

    def partner(self, node: Node) -> Node | None:
        pairing = self.pairing_of(node)
        return pairing.partner(node) if pairing else node

    def context(self, demand: Demand) -> Context:
        node = demand.node
        is_of_seed = node.tree in self.bound.files.trees.values() and not node.adder()
        seed = read(node, demand.field, demand.part) if is_of_seed and demand.field != "**" else None
        return Context(demand.field, node.tree.reading, seed, demand.done, record_fits, self.is_export_of)

    def is_met(self, demand: Demand, found: Json) -> bool:
        if demand.want == "any" or (self.bound.basis.is_learning and needs_done(demand.want)):
            return True
        return fits(demand.want, found, self.context(demand))

    def is_export_of(self, text: str, field: str, found: Json) -> bool:
        # A verifier has this module only if its task needs it.
        from .exports import is_export

        tree, address = self.bound.located(self.bound.goals[0], text, self.bound.task.get("file", ""))
        root = self.trees[tree.path].root
        is_sheet = any(sheet.fields["name"] == text for sheet in root.lane("sheet"))
        with contextlib.suppress(NoMatch):
            return is_export(find(root, Address([Step("sheet", text)]) if is_sheet else address)[0].node, field, found)
        return False

    def fit(self, pairing: Pairing, new: Node, candidate: Node) -> float:
        """The share of what a goal wants of a new record that `candidate` has."""

        def counterpart(node: Node) -> Node | None:
            if node is new:
                return candidate
            parent = counterpart(node.owner)
            if parent and node.is_cell:
                column = node.owner.owner.line("column", node.number).partner if new.is_line else None
                return parent.cell(column.number if column else node.number)
            return next((it for it in parent.lane(node.kind) if it.number == node.number), None) if parent else None

        assert new.added_by is not None
        own = [it for it in new.added_by.demands if not it.is_optional and not it.option and new in it.node.lineage()]
        met = [(node := counterpart(it.node)) and self.is_met(it, read(node, it.field, it.part)) for it in own]
        return sum(map(bool, met)) / len(met) if met else 1.0

    # The attempt at a chain has its own versions of the methods below.

    def goals_in_turn(self) -> Iterator[Goal]:
        """The goals, in the order in which they are judged."""
        return iter(self.bound.goals)

    def order_as_done(self, goal: Goal) -> list[int]:
        """The indexes of the records that a goal sorts, in the demonstration's order."""
        return list(self.bound.basis.recall("order", goal.key))

    def formulas_key(self, goal: Goal) -> str:
        """The key under which the basis has the formulas and the trials that a goal's are compared with."""
        return goal.key

    def cell_at(self, tree: Tree, route: list[Json]) -> Node | None:
        """The attempt's record for the one at a route in a tree of the seed."""
        node = tree.root.follow(route)
        return node and self.partner(node)

    def route_in_new_column(self, row: Node, column: Node) -> list[Json] | None:
        """The route by which `cell_at` finds a cell of a column that a goal adds. None if it goes by its place."""
        return None

    def cells_to_empty(self, goal: Goal) -> list[Node]:
        """The attempt's cells that are emptied while a goal's formulas are tried."""
        return []

    def unexcused(self, name: str, changes: list[Change]) -> list[Change]:
        """Those of the guard's findings in a file that count."""
        return changes

    def apply_needs_among(self, goals: list[Goal]) -> None:
        for at, goal in enumerate(goals):
            if goal.spec.get("needs") == "above" and not goal.flaws and any(it.flaws for it in goals[:at]):
                goal.flaws.append("a goal above it fails")

    def settle(self) -> None:
        """Gives each goal its last verdict, which may depend on those of the others."""
        self.apply_needs_among(self.bound.goals)
''',

"rea_goals/basis.py": r'''"""What grading knows of the seed, its idle saves and the demonstration."""

import base64
import json
import zlib

from rea_views.base import Json

from .goal import Goal
from .node import Node, Tree
from .record import Outline, Reading, Record, record_of, sealed


class Basis:
    """Answers from what an export has stored, by topic and key. rea itself has a subclass that looks at the states.

    Grading asks both the same questions, so a verifier gives the verdicts that were reviewed.
    """

    #: True while the demonstration is being read, when its values are not known yet.
    is_learning = False

    def __init__(self, stored: dict[str, str]) -> None:
        self.stored = stored
        self.known: dict[str, dict[str, Json]] = {}
        self.readings: dict[str, Reading] = {}
        self.outlines: dict[tuple[str, str], list[Outline]] = {}
        #: For each file, the records of the seed and the takes, which an attempt's outline can share.
        self.shared: dict[str, dict[int, Record]] = {}
        #: What the guard has worked out from the outlines, and need not work out for each attempt.
        self.precedents: dict[Json, Json] = {}

    def text_of(self, topic: str) -> str:
        """The JSON that is stored for a topic. It is packed, unless an instance has just edited it."""
        stored = self.stored[topic]
        return stored if stored.startswith("{") else zlib.decompress(base64.b64decode(stored)).decode()

    def recall(self, topic: str, key: str = "") -> Json:
        if topic not in self.known:
            self.known[topic] = json.loads(self.text_of(topic)) if topic in self.stored else {}
        return self.known[topic].get(key)

    def reading(self, path: str, origin: str | None) -> Reading:
        """How to read the file that goals call `path`, and that the seed has at `origin`."""
        if path not in self.readings:
            self.readings[path] = Reading(self.recall("reading", path))
        return self.readings[path]

    def outlines_of(self, role: str, path: str, origin: str | None) -> list[Outline]:
        """A file in the `seed`, in each `idle` save that changed it, or as it is when `done`."""
        if (role, path) not in self.outlines:
            reading, shared = self.reading(path, origin), self.shared.setdefault(path, {})
            stored = self.recall(role, path) or []
            self.outlines[role, path] = [
                Outline(sealed(record_of(it), reading, shared), labels) for it, labels in stored
            ]
        return self.outlines[role, path]

    def additions(self, goal: Goal, tree: Tree, kind: str, homes: list[Node]) -> list[Json]:
        """The demonstration's records that an `add` is about, each with the route to its place in `tree`."""
        return list(self.recall("additions", goal.key))
''',

"rea_goals/binding.py": r'''"""Binding a task to its seed: marking the records that each goal changes, and those that may change."""

import contextlib
import re

from rea_documents.cells import box_of
from rea_views.base import Json

from .address import RANGE, Address, Step, parse
from .basis import Basis
from .binding_paths import add_path, adds_path, bind_path
from .demands import Demander, is_recalculated, nth_of
from .equality import path_in
from .fields import is_passed_down, kind_called, label_of, worked_out
from .files import Files
from .finding import NoMatch, Target, field_in, find
from .floating import Spot
from .goal import Goal, Mistake, allows_count, blaming, nearest, refuse
from .loose_cells import CELLS, Cells, cells_named, loose_spots
from .naming import address_of
from .node import Node, Tree
from .profile import OFFICE
from .record import frozen, record_of, sealed
from .values import mentions

ANCHORS = ("in", "after", "before", "next_to", "anywhere_after", "anywhere_before")
#: The kinds whose place a person sees, so that a goal which adds one must say where it goes.
PLACED = ("paragraph", "line", "row", "column", "slide", "sheet", "contents")


def is_several(address: Address) -> bool:
    """Whether an address names several records by its form, as a range does."""
    return address.until is not None or any(re.fullmatch(r"[A-Z\d]+:[A-Z\d]+", step.word) for step in address.steps)


def too_many(text: str, targets: list[Target]) -> Mistake:
    some = ", ".join(address_of(target.node) for target in targets[:4])
    return Mistake(f"`{text}` names {len(targets)} records: {some}", f"change it, or write `count: {len(targets)}`")


def names_new_cells(tree: Tree, address: Address) -> bool:
    """Whether an address names cells of the seed's sheet by where they are once goals have put in rows or columns."""
    if not address.steps or not tree.arrivals:
        return False
    *outer, last = address.steps
    if not last.is_bare or not RANGE.fullmatch(last.word):
        return False
    sheets = [target.node for target in find(tree.root, Address(outer))]
    if not all(sheet.is_sheet and not sheet.adder() for sheet in sheets):
        return False
    left, _, right, _ = box_of(last.word)
    for line in (line for sheet in sheets for line in sheet.new if line.is_line):
        is_in_new_column = line.kind == "column" and left == right == line.number
        if address.is_new or (is_in_new_column and line.owner.line("column", left).is_blank):
            return True
    return False


def demand_results(goal: Goal, targets: list[Target]) -> None:
    """Makes sure that a goal with `follows` has something to try: the demonstration's results, if it names no other."""
    if "follows" not in goal.spec:
        return
    if not all(target.node.tree.reading.format in ("xlsx", "ods") for target in targets):
        raise Mistake(
            "`follows` needs a workbook in xlsx or ods", "look at the formula's text instead", ["..", "follows"]
        )
    nodes = {target.node for target in targets}
    if not any(is_recalculated(demand) for demand in goal.demands if not nodes.isdisjoint(demand.node.lineage())):
        Demander(goal).of_targets(targets, {"value": "done"})


def follow_from(goal: Goal, nodes: list[Node]) -> None:
    """Lets the other fields of the records that a goal sets be as its `other_fields` says, or as a style does."""
    restyling = (demand for demand in goal.demands if demand.field in ("style", "heading"))
    styled = [demand.node for demand in restyling if demand.node.tree.reading.profile.is_document]
    want = goal.spec.get("other_fields", "done" if styled else "seed")
    if goal.verb != "set" or want == "seed":
        return
    for node in dict.fromkeys(styled or nodes):
        leave = Demander(goal).add(Target(node), "**", want)
        leave.is_optional = True
        # The formatting of a row, a shape or a table is that of the text in it.
        leave.is_deep = want == "any" and is_passed_down(node, "bold")


class Bound:
    """A task's goals on fresh trees of its seed. Judging an attempt marks them, so each attempt needs its own."""

    def __init__(self, task: Json, basis: Basis) -> None:
        self.task, self.basis, self.files = task, basis, Files(basis)
        self.goals = [Goal(spec, ["goals", at]) for at, spec in enumerate(task["goals"])]
        self.leaves = [Goal(spec, ["may_change", at]) for at, spec in enumerate(task.get("may_change", []))]
        #: The addresses that are looked up in the attempt.
        self.final: list[tuple[Goal, Tree, Address]] = []
        #: The addresses under which anything may be as in the demonstration, and those that may change freely.
        self.as_done: list[tuple[Tree, Address]] = []
        self.free: list[tuple[Tree, Address]] = []
        #: By goal and key of its `place`, the records that the place goes by.
        self.anchors: dict[Goal, dict[str, list[Node]]] = {}
        #: The new cells that goals set, and that `may_change` lets stand elsewhere.
        self.loose: list[Cells] = []
        for goal in (*self.goals, *self.leaves):
            goal.file = path_in(goal.spec.get("file", task.get("file", "")))
        for goal in (*self.goals, *self.leaves):
            with blaming(*goal.where):
                self.bind(goal)
        for goal in (*self.goals, *self.leaves):
            if goal.verb == "add":
                self.fill_columns(goal)
            self.give_done_values(goal)
            if goal.verb == "named":
                self.check_named(goal)

    def fill_columns(self, goal: Goal) -> None:
        """A new column's cells are in the seed's rows. If no goal names them, they are as in the demonstration."""
        for column in goal.nodes:
            if column.kind != "column" or not column.is_line or column.covered or goal.is_optional:
                continue
            if not any(tree is column.tree and other.verb == "set" for other, tree, _ in self.final):
                named = {demand.field for demand in column.demands}
                Demander(goal).of_targets(
                    [Target(column)], {it: "done" for it in ("header", "values") if it not in named}
                )

    def check_named(self, leave: Goal) -> None:
        trees = [tree for name, tree in self.files.trees.items() if name == leave.file or "file" not in leave.spec]
        if trees and all(tree.reading.profile.is_document for tree in trees):
            hint = "name its records and fields, as in `* width`"
            raise Mistake(f"`named` does not reach into a document such as {trees[0].path}", hint, leave.where)

    def bind(self, goal: Goal) -> None:
        with blaming(*([] if goal.verb == "free" else [goal.verb])):
            if goal.verb == "add":
                self.add(goal)
            elif goal.verb in ("set", "holds", "remove", "move", "order", "free", "as_done"):
                self.bind_addresses(goal)
            elif goal.verb == "polish":
                self.bind_polish(goal)
        with blaming("answers_for"):
            for text in goal.addresses("answers_for"):
                self.set_free(goal, text)
        with blaming("follows"):
            self.anchors.setdefault(goal, {})["follows"] = [
                target.node for text in goal.addresses("follows") for target in self.anchor(goal, text)
            ]
        for demand in goal.demands:
            if isinstance(demand.want, dict) and "same_as" in demand.want:
                self.located(goal, demand.want["same_as"], self.task.get("file", ""))

    def located(self, goal: Goal, text: str, default: str | None = None) -> tuple[Tree, Address]:
        lead = re.match(r"(final|new) |", text.strip())
        assert lead is not None
        path, rest = self.files.split(text.strip()[lead.end() :])
        if not (path := path or path_in(default or goal.file)):
            raise Mistake(f"`{text}` is no path of the seed, and no `file` is given", nearest(text, self.files.seed))
        address = parse(rest)
        address.is_final, address.is_new = lead[1] == "final", lead[1] == "new"
        return self.files.tree(path), address

    def anchor(self, goal: Goal, text: str) -> list[Target]:
        tree, address = self.located(goal, text)
        return find(tree.root, address)

    def bind_polish(self, leave: Goal) -> None:
        for text in leave.addresses():
            leave.nodes += [] if text == "edited" else [target.node for target in self.anchor(leave, text)]
        if not any(self.is_polished(name, leave) for name in self.files.trees):
            raise Mistake("`polish` is for workbooks, texts and slides that goals look into", "name the fields instead")

    def is_polished(self, name: str, *leaves: Goal) -> bool:
        is_meant = (it.verb == "polish" and (it.file == name or "file" not in it.spec) for it in leaves or self.leaves)
        return any(is_meant) and self.files.trees[name].reading.profile in OFFICE

    def loosened(self) -> list[Cells]:
        """The ranges of cells that `may_change` lets move or change their order."""
        found = []
        for leave in (it for it in self.leaves if it.verb in ("move", "order")):
            for text in leave.addresses():
                # A mistake in the entry is raised once its own turn comes.
                with contextlib.suppress(Mistake):
                    if "!" in text or CELLS.fullmatch(text.split()[-1]):
                        found.append(cells_named(leave, *self.located(leave, text)))
        return list(filter(None, found))

    def check_loosening(self, leave: Goal, cells: Cells) -> None:
        if leave.verb == "move" and leave.spec.get("place") not in ("any", "below"):
            raise Mistake("cells move to the `place` `any`, or `below` in their own columns", where=["..", "place"])
        if not any(it.sheet is cells.sheet and set(it.spots) & set(cells.spots) for it in self.loose):
            raise Mistake("no goal sets these cells", "name them as the goals do, where the demonstration has them")

    def put_aside(self, cells: Cells, loose: list[Spot]) -> list[Target]:
        """Leaves the cells that may stand elsewhere to be found in the attempt. Returns the others."""
        self.loose.append(Cells(cells.goal, cells.sheet, loose))
        if cells.sheet.added_by:
            cells.sheet.covered |= {"row", "column", "merge"}
        fixed = [spot for spot in cells.spots if spot not in loose]
        return [Target(cells.sheet.line("row", row).cell(column)) for row, column in fixed]

    def bind_addresses(self, goal: Goal) -> None:
        targets: list[Target] = []
        for text in goal.addresses():
            if goal.verb == "free":
                self.set_free(goal, text)
            elif not bind_path(self.files, goal, text):
                targets += self.bind_records(goal, text)
        if targets and not allows_count(goal.spec.get("count", "any"), len(targets)) and goal.spec["count"] != 1:
            raise too_many(", ".join(goal.addresses()), targets)
        if targets:
            self.mark(goal, targets)

    def bind_records(self, goal: Goal, text: str) -> list[Target]:
        """What an address names in the seed. One that is looked up later is put aside, and names nothing yet."""
        tree, address = self.located(goal, text)
        if goal.verb == "as_done":
            self.as_done.append((tree, address))
            return []
        if address.more_fields:
            raise Mistake(f"`{text}` has a comma", "write several addresses as a list, and quote a text that has one")
        cells = cells_named(goal, tree, address)
        if cells and goal.is_optional and goal.verb in ("move", "order"):
            self.check_loosening(goal, cells)
            return []
        if cells and not goal.is_optional and goal.verb == "set" and (loose := loose_spots(cells, self.loosened())):
            return self.put_aside(cells, loose)
        if goal.spec.get("place") == "below":
            raise Mistake("only new cells can move `below`", "write such as `{anywhere_after: ADDRESS}`")
        if goal.verb == "move":
            refuse(goal, ["name"], "only a file is renamed by `move`; `set` a record's name")
        if goal.verb == "set" and not goal.is_optional and names_new_cells(tree, address):
            address.is_final = True
        if address.is_final and goal.verb not in ("set", "holds"):
            raise Mistake(f"`{goal.verb}` takes records of the seed, and no `final` ones")
        wants = goal.spec.get("to", goal.spec.get("is"))
        if address.is_final and any(mentions(wants, word) for word in ("seed", "replace", "gains", "loses")):
            raise Mistake("only a record of the seed can be compared with the seed", "leave `final` out")
        if address.is_final or (goal.verb == "holds" and "is" not in goal.spec):
            self.final.append((goal, tree, address))
            return []
        targets = find(tree.root, address, with_new=goal.is_optional or goal.verb == "order")
        may_be_several = is_several(address) or goal.is_optional or goal.verb == "order"
        if len(targets) > 1 and goal.spec.get("count", "any" if may_be_several else 1) == 1:
            raise too_many(text, targets)
        return targets

    def mark(self, goal: Goal, targets: list[Target]) -> None:
        spec, nodes = goal.spec, list(dict.fromkeys(target.node for target in targets))
        goal.nodes += nodes
        if goal.verb == "holds" and spec["is"] == "seed":
            for target in targets:
                Demander(goal).add(target, target.field or "*", "any")
                target.node.held_by = goal
        elif goal.verb in ("set", "holds"):
            key = "to" if goal.verb == "set" else "is"
            with blaming("..", key):
                Demander(goal).of_targets(targets, spec[key])
            if len(targets) == 1 and mentions(spec[key], "same"):
                raise Mistake("`same` needs several records", "to mean the word, write {exactly: same}", ["..", key])
            demand_results(goal, targets)
            follow_from(goal, nodes)
        elif any(target.field or target.part or target.node.is_cell or not target.node.parent for target in targets):
            raise Mistake(f"`{goal.verb}` takes whole records", "to empty a field or a cell, `set` it to `none`")
        else:
            for node in nodes:
                setattr(node, {"remove": "removed_by", "move": "moved_by", "order": "ordered_by"}[goal.verb], goal)
                node.tree.moves_columns |= node.is_line and node.kind == "column"
                (node if goal.verb == "remove" and not goal.is_optional else node.owner).touch()
            if goal.verb == "move":
                self.move(goal, nodes)

    def move(self, goal: Goal, nodes: list[Node]) -> None:
        homes = self.bind_place(goal)
        nodes[0].tree.arrivals += nodes
        # A record that goals add is copied from the demonstration, where it already holds what is moved into it.
        for home in (home for home in homes if home.adder()):
            for node in nodes:
                twins = (
                    it
                    for it in home.lane(node.kind)
                    if it.record.key == node.record.key or label_of(it) == label_of(node)
                )
                if twin := next(twins, None):
                    home.drop(twin)

    def bind_place(self, goal: Goal) -> list[Node]:
        """Binds the records that a goal's place goes by. Returns the records that it may be in."""
        place = goal.spec.get("place")
        named = {key: text for key, text in place.items() if key in ANCHORS} if isinstance(place, dict) else {}
        anchors = self.anchors.setdefault(goal, {})
        for key, text in (named | ({"in": goal.spec["into"]} if "into" in goal.spec else {})).items():
            with blaming("..", "place" if key in named else "into"):
                anchors[key] = [target.node for target in self.anchor(goal, str(text))]
        return anchors.get("in") or [node.owner for nodes in anchors.values() for node in nodes if node.parent]

    def add(self, goal: Goal) -> None:
        spec = goal.spec
        if adds_path(self.files, goal):
            add_path(self.files, goal)
            return
        refuse(goal, ["from"], "a new file needs its `path` or its `name` under `with`")
        homes = self.bind_place(goal)
        tree = homes[0].tree if homes else self.located(goal, "")[0]
        if (kind := kind_called(spec["add"], tree.reading)) is None:
            kinds = tree.reading.fields.keys() - {""}
            raise Mistake(f"{tree.path} has no kind of record called `{spec['add']}`", nearest(spec["add"], kinds))
        is_seen = tree.reading.profile.is_document or kind == "line"
        if kind in PLACED and is_seen and "place" not in spec and not goal.is_optional:
            raise Mistake(
                f"a new {kind} needs a `place`", "write `any`, `first`, `last`, or such as `{after: ADDRESS}`"
            )
        tree.moves_columns |= kind == "column"
        for at, addition in enumerate(self.basis.additions(goal, tree, kind, homes)):
            node = tree.root.follow(addition["route"])
            if node is None:
                raise Mistake(f"the seed lacks the record that the demonstration adds its {kind} to")
            if "record" in addition:
                record = sealed(record_of(addition["record"]), tree.reading, {})
                parent, node = node, Node(record, node, tree, addition["number"])
                parent.new += (node,)
                tree.arrivals.append(node)
            node.added_by, node.is_unseen = goal, "is_unseen" in addition
            node.touch()
            goal.nodes.append(node)
            with blaming("..", "with"):
                Demander(goal).of_targets([Target(node)], nth_of(spec.get("with", {}), at, spec.get("count", 1)))

    def set_free(self, goal: Goal, text: str) -> None:
        """Takes a path, some records, or some of their fields out of the guard."""
        path, rest = self.files.split(text, may_be_unknown=True)
        if path is not None and not rest:
            self.files.freed.append(path)
            return
        tree, address = self.located(goal, text)
        if address.is_final:
            self.final.append((goal, tree, address))
            return
        self.free.append((tree, address))
        try:
            free(goal, tree, address)
        except NoMatch:
            # It may name records that an attempt adds, but no attempt adds a sheet or a slide just for that.
            if len(address.steps) > 1 and address.steps[0].word in ("sheet", "slide") and address.steps[0].label:
                find(tree.root, Address(address.steps[:1]), with_new=True)

    def give_done_values(self, goal: Goal) -> None:
        """Gives the demands that refer to the demonstration its values, in the order in which they were learned."""
        needy = [demand for demand in goal.demands if needs_done(demand.want)]
        values = self.basis.recall("values", goal.key) if needy and not self.basis.is_learning else None
        for demand, value in zip(needy, values or [], strict=False):
            demand.done, demand.knows_done = frozen(value), True


def needs_done(want: Json) -> bool:
    return mentions(want, "done") or mentions(want, "gains") or mentions(want, "loses")


def free(goal: Goal, tree: Tree, address: Address) -> None:
    """Marks what a plain entry of `may_change` names. `* FIELD` is that field of every record."""
    if len(address.steps) == 2 and address.steps[0] == Step("*"):
        for name in (address.steps[1].word, *address.more_fields):
            for field in fields_called(tree, name):
                Demander(goal).add(Target(tree.root), field, "any").is_deep = True
        return
    for target in find(tree.root, address, with_new=True):
        if not target.field and not target.part:
            target.node.freed_by = goal
            continue
        more = [field_in(target.node, Step(name)) for name in address.more_fields]
        for field in (target.field or "*", *more):
            demand = Demander(goal).add(Target(target.node, target.part), field, "any")
            demand.is_deep = is_passed_down(target.node, field)
            if field in worked_out(target.node):
                Demander(goal).of_name(Target(target.node), field, "any")


def fields_called(tree: Tree, name: str) -> set[str]:
    """Patterns for the fields of any kind of record that a name means."""
    known = {field for fields in tree.reading.fields.values() for field in fields} | {"order"}
    if "*" not in name and not any(f"/{name}/" in f"/{field}/" for field in known):
        raise Mistake(f"no record of {tree.path} has a field `{name}`", nearest(name, known))
    # In a document, `width` is not `page/width`.
    if tree.reading.profile.is_document and name in known:
        return {name}
    return {name, f"*/{name}", f"*/{name}/*"}
''',

"rea_goals/binding_paths.py": r'''"""Binding the goals that are about files and folders as wholes."""

from .demands import Demander
from .equality import path_in
from .fields import kind_called
from .files import Files, NewPath
from .finding import Target
from .goal import Goal, Mistake, blaming, nearest, refuse
from .node import Node
from .record import Outline, record_of, sealed
from .state import FOLDER
from .values import is_literal

PATH_FIELDS = ("path", "name", "folder")


def adds_path(files: Files, goal: Goal) -> bool:
    """Whether a new `file` or `folder` is one of the home, and no record that the goal's file calls so."""
    kind = goal.spec["add"]
    wants = {key: want for key, want in goal.spec.get("with", {}).items() if key in PATH_FIELDS}
    if kind not in ("file", "folder") or not wants:
        return False
    is_shown = any(map(NewPath(goal, "", wants).allows, files.basis.recall("new_paths")))
    if is_shown or files.seed.get(goal.file, FOLDER) == FOLDER:
        return True
    return kind_called(kind, files.tree(goal.file).reading) is None


def add_path(files: Files, goal: Goal) -> None:
    spec, is_folder = goal.spec, goal.spec["add"] == "folder"
    wants = {key: want for key, want in spec["with"].items() if key in PATH_FIELDS}
    others = {key: want for key, want in spec["with"].items() if key not in PATH_FIELDS}
    refuse(goal, ["count", "blank_lines"], "write a goal for each new file")
    if goal.spec.get("place", "any") != "any":
        refuse(goal, ["place"], "a file's place is its `path` or its `folder`")
    arrival = NewPath(goal, "", wants, is_folder)
    arrival.name = path_for(files, arrival)
    if arrival.name in files.seed:
        raise Mistake(f"the seed has {arrival.name} already", "to have it written anew, `set` it")
    files.arrivals.append(arrival)
    origin = path_in(spec["from"]) if "from" in spec else None
    if origin is not None and origin not in files.seed:
        raise files.no_such_path(origin)
    if is_folder:
        if others == {"contents": "done"}:
            files.as_done[arrival.name] = goal
            files.basis.recall("folder", arrival.name)
        elif others:
            raise Mistake("a folder has only `path`, `name`, `folder` and `contents: done`", where=["..", "with"])
        return
    tree = files.begin(arrival.name, origin)
    if origin is None:
        shown = files.basis.additions(goal, tree, "", [])[0]
        tree.outline = Outline(sealed(record_of(shown["record"]), tree.reading, {}))
        tree.root = Node(tree.outline.root, None, tree)
        tree.root.added_by = goal
        for field in shown["stamps"] if spec.get("other_fields", "any") == "any" else ():
            leave = Demander(goal).add(Target(tree.root), field, "any")
            leave.is_deep = leave.is_optional = True
    goal.nodes.append(tree.root)
    with blaming("..", "with"):
        if others:
            Demander(goal).of_targets([Target(tree.root)], others)


def path_for(files: Files, arrival: NewPath) -> str:
    """The path that the goals call a new file by."""
    if is_literal(arrival.wants.get("path")):
        return path_in(arrival.wants["path"])
    taken = {it.name for it in files.arrivals}
    shown = [path for path in files.basis.recall("new_paths") if arrival.allows(path) and path not in taken]
    if not shown and not arrival.goal.is_optional:
        raise Mistake(f"the demonstration makes nothing with {arrival.wanted()}")
    return str(shown[0]) if shown else arrival.wanted()


def bind_path(files: Files, goal: Goal, text: str) -> bool:
    """Binds a goal that is about a file or a folder as a whole. Returns whether it is one."""
    path, rest = files.split(text)
    spec = goal.spec
    if path is None or rest:
        return False
    if goal.verb in ("remove", "move") and path not in files.seed:
        raise Mistake(f"the seed has no {path}", nearest(path, files.seed))
    if goal.verb in ("remove", "move"):
        refuse(goal, ["place", "blank_lines"], "a file has no place but its folder")
    if goal.verb == "remove":
        files.removed[path] = goal
    elif goal.verb == "move":
        folder, _, name = path.rpartition("/")
        wants = {
            "folder": spec.get("into", folder),
            "name": name if spec.get("name", "seed") == "seed" else spec["name"],
        }
        if all(map(is_literal, wants.values())):
            wants = {"path": f"{path_in(wants['folder'])}/{wants['name']}".lstrip("/")}
        arrival = NewPath(goal, "", wants, files.seed[path] == FOLDER, path)
        arrival.name = path_for(files, arrival)
        files.arrivals.append(arrival)
    elif goal.verb == "holds" and spec.get("is") == "seed":
        files.held[path] = goal
    elif goal.verb == "set" and spec["to"] in ("done", {"contents": "done"}) and files.basis.recall("folder", path):
        files.as_done[path] = goal
    else:
        return False
    return True
''',

"rea_goals/changes.py": r'''"""How two paired outlines differ: fields that are set, and records that are added, removed or moved."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from rea_views.base import Json

from .equality import is_kept
from .goal import Part, Words
from .node import Node
from .pairing import Pairing, key_of
from .profile import UNSEEN_WHEN_EMPTY
from .record import SPANS
from .references import is_same_text
from .sequences import lane_of, longest_rising
from .spans import by_letter, mixed_looks, places_of, restyled, text_in

#: The fields of a workbook that hold text and never a reference.
WITHOUT_REFERENCES = ("value", "name", "text", "title", "comment", "number_format", "font")


@dataclass(eq=False)
class Change:
    what: Literal["set", "added", "removed", "moved"]
    #: The record before and after. For one that came or went, the other side is its parent there.
    old: Node
    new: Node
    field: str = ""
    before: Json = None
    after: Json = None
    #: The words whose formatting changed, and where they stand, if that is not the whole text.
    part: Part = None
    letters: range = range(0)
    #: Whether it only follows from other changes, as a formula's result or an id does.
    is_derived: bool = False

    @property
    def node(self) -> Node:
        return self.new if self.what == "added" else self.old


@dataclass
class Comparison:
    """Lists the changes between the two trees of a pairing."""

    pairing: Pairing
    #: Whether a record of the seed may be anywhere among its siblings.
    is_unordered: Callable[[Node], bool] = field(default=lambda _: False)

    def changes(self) -> Iterator[Change]:
        yield from self.inside(self.pairing.old.root, self.pairing.new.root)
        for arrival in self.pairing.old.arrivals:
            if arrival.added_by and arrival.partner and not arrival.is_unseen:
                yield from self.inside(arrival, arrival.partner)

    def inside(self, old: Node, new: Node) -> Iterator[Change]:
        if old.record.whole == new.record.whole:
            return
        yield from self.of_fields(old, new)
        if old.is_line:
            yield from self.of_cells(old, new)
            return
        for child in list(old.children):
            if child.partner is None:
                if not self.is_past_the_end(child):
                    yield Change("removed", child, new)
                continue
            if child.partner.parent is not new:
                yield Change("moved", child, child.partner)
            yield from self.inside(child, child.partner)
        for child in list(new.children):
            if child.partner is None and not self.is_past_the_end(child):
                yield Change("added", old, child)
        yield from self.of_order(old, new)

    def is_past_the_end(self, line: Node) -> bool:
        """Whether it is one of the blank rows or columns that a sheet ends in."""
        if not (line.is_line and line.owner.is_sheet):
            return False
        counted, lane = line.tree.counted, line.owner.lane(line.kind)
        if (line.owner, line.kind, "end") not in counted:
            used = (it.number for it in reversed(lane) if key_of(it) or it.is_touched)
            counted[line.owner, line.kind, "end"] = next(used, 0)
        return bool(line.number > counted[line.owner, line.kind, "end"])

    def of_cells(self, old: Node, new: Node) -> Iterator[Change]:
        grid, columns = old.owner, new.owner.lane("column")
        numbers = {cell.number for cell in old.lane("cell")}
        for cell in new.lane("cell"):
            column = columns[cell.number - 1].partner if cell.number <= len(columns) else None
            if column and column not in grid.new:
                numbers.add(column.number)
            elif column and not cell.is_blank:
                yield Change("added", column, cell)
        for number in sorted(numbers):
            cell = old.cell(number)
            partner = self.pairing.partner(cell)
            if partner and (cell.record.whole != partner.record.whole or not cell.record.whole):
                yield from self.of_fields(cell, partner)
                yield from self.of_anchored(cell, partner)

    def of_anchored(self, old: Node, new: Node) -> Iterator[Change]:
        """The changes to the images, notes and the like in a table's cell."""
        if old.record.children or new.record.children:
            self.pairing.join(old, new)
            yield from (it for it in self.inside(old, new) if it.what != "set" or it.old is not old)

    def of_fields(self, old: Node, new: Node) -> Iterator[Change]:
        reading, before, after = old.tree.reading, old.fields, new.fields
        mixed = mixed_looks(before) | mixed_looks(after)
        is_unseen = old.is_line or (old.is_cell and (old.is_blank or new.is_blank))
        for name in dict.fromkeys([*after, *before, *sorted(mixed)]):
            was, now = before.get(name), after.get(name)
            if name == SPANS or (name == "column" and old.is_cell) or (is_unseen and name in UNSEEN_WHEN_EMPTY):
                continue
            # A number format does not show in a cell of text, such as the heading of a column that got one.
            if name == "number_format" and before.get("type") == after.get("type") == "text":
                continue
            if name in mixed:
                yield from self.of_words(old, new, name)
            elif not is_kept(was, now, name, reading) and not self.has_followed(old, new, name):
                is_result = name in ("value", "type") and "formula" in before and "formula" in after
                is_derived = (is_result and reading.profile.is_document) or reading.is_noise(old.kind, name)
                yield Change("set", old, new, name, was, now, is_derived=is_derived)

    def of_words(self, old: Node, new: Node, look: str) -> Iterator[Change]:
        text, values = text_in(new.fields), by_letter(new.fields, look)
        for letters in restyled(old.fields, new.fields, look):
            words = text[letters.start : letters.stop]
            places = places_of(words, text)
            nth = places.index(letters) + 1 if len(places) > 1 and letters in places else 0
            part = Words(words, nth) if look in mixed_looks(new.fields) else None
            was = old.fields.get(look) if old.fields.get(look) != values[letters.start] else "mixed"
            yield Change("set", old, new, look, was, values[letters.start], part, letters)
            if part is None:
                return

    def has_followed(self, old: Node, new: Node, name: str) -> bool:
        """Whether a field differs only because what it refers to has been moved or renamed."""
        was, now, reading = old.fields.get(name), new.fields.get(name), old.tree.reading
        if any(link["from"] == old.kind and link["field"] == name for link in reading.links):
            renamed = self.pairing.renamed
            return bool(
                now == (tuple(renamed.get(it, it) for it in was) if type(was) is tuple else renamed.get(was, was))
            )
        if "sheet" in reading.profile.fields and type(was) is type(now) is str and name not in WITHOUT_REFERENCES:
            return is_same_text(self.pairing, old, new, was, now)
        return False

    def of_order(self, old: Node, new: Node) -> Iterator[Change]:
        places = {child: at for at, child in enumerate(new.children)}
        lanes: dict[str | None, list[tuple[Node, int]]] = {}
        for child in old.children:
            if child.partner in places:
                lanes.setdefault(lane_of(child), []).append((child, places[child.partner]))
        lanes.pop(None, None)
        for lane in lanes.values():
            if all(one[1] < other[1] for one, other in pairwise(lane)):
                continue
            lane = [pair for pair in lane if not (pair[0].moved_by or pair[0].added_by or self.is_unordered(pair[0]))]
            # Sorted records may swap their places, and must stay in those.
            slots = iter(sorted(place for child, place in lane if child.ordered_by))
            kept = longest_rising([next(slots) if child.ordered_by else place for child, place in lane])
            for at, (child, _) in enumerate(lane):
                if at not in kept and child.partner:
                    yield Change("moved", child, child.partner)
''',

"rea_goals/colors.py": r'''"""Colours: when two are near, when they go by the same name, and when one can be read on the other."""

import colorsys

from rea_checks.meaning import COLOR_NAMES, coded_color
from rea_views.base import Json

#: The degrees by which two shades of one colour may differ in hue.
HUES = 20
#: A colour whose channels differ by less than this share is a grey.
GREY = 0.08
#: The share of the way from black to white that text must differ from its background by.
CONTRAST = 0.35


def color_of(value: Json) -> list[int] | None:
    if not isinstance(value, str):
        return None
    return coded_color(f"#{COLOR_NAMES[value.lower()]}" if value.lower() in COLOR_NAMES else value)


def is_near_color(want: Json, found: Json, levels: float) -> bool:
    one, other = color_of(want), color_of(found)
    return bool(one and other and all(abs(a - b) <= levels for a, b in zip(one, other, strict=True)))


def lightness(color: list[int]) -> float:
    return colorsys.rgb_to_yiq(*(level / 255 for level in color[:3]))[0]


def is_shade(want: Json, found: Json) -> bool:
    """Whether two colours have one hue, however light. Of greys, black and white are no shades."""
    one, other = color_of(want), color_of(found)
    if not one or not other:
        return False
    are_grey = [max(it[:3]) - min(it[:3]) < GREY * 255 for it in (one, other)]
    if any(are_grey):
        kinds = [(lightness(it) > 0.1) + (lightness(it) > 0.98) for it in (one, other)]
        return all(are_grey) and kinds[0] == kinds[1]
    apart = abs(colorsys.rgb_to_hsv(*one[:3])[0] - colorsys.rgb_to_hsv(*other[:3])[0]) * 360
    return min(apart, 360 - apart) <= HUES


def is_legible(text: Json, background: Json) -> bool:
    one, other = color_of(text), color_of(background)
    return bool(one and other and abs(lightness(one) - lightness(other)) >= CONTRAST)
''',

"rea_goals/content.py": r'''"""Telling what a record holds from what an app only notes about it."""

import re

from .node import Node
from .record import WITHIN
from .side import is_hidden

HIDING = ("hidden", "visible", "visibility", "display")
#: What a new record of a program's own format holds, as against how it looks or when it was made.
HELD = ("text", "pixels", "sha256", WITHIN)


def name_words(name: str) -> list[str]:
    """The words of a name such as `lastWindowSize` or `recent-files`, in the singular."""
    return [word.lower().removesuffix("s") for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name)]


def names_of(node: Node) -> list[str]:
    """What a record is called. One that is only a key with a value is called by its key too."""
    keys = [node.fields.get(name) for name in ("key", "name", "id")] if len(node.fields) <= 5 else []
    is_setting = any(name.rpartition("/")[2] in ("value", "val") for name in node.fields) or is_hidden(node.tree.path)
    return [
        node.kind,
        str(node.fields.get(WITHIN, "")),
        *(it for it in keys if is_setting and type(it) is str and " " not in it),
    ]


def is_in_new_file(node: Node) -> bool:
    """Whether a record is part of a new file or of an archive's new entry, all of which is content."""
    is_file = (it.added_by and (not it.parent or it.tree.reading.is_entry(it.kind)) for it in node.lineage())
    return not node.tree.reading.profile.is_document and any(is_file)


def is_bookkeeping(node: Node) -> bool:
    """Whether a record inside a new one is only how that looks, or a key and a value that the app notes."""
    if node.tree.reading.profile.is_document:
        return node.is_blank or node.kind in ("master_shape", "style", "name")
    return any(
        "key" in it.fields or {"name", "value"} <= it.fields.keys()
        for it in node.lineage()
        if not it.added_by and it.adder()
    )


def is_content(node: Node, field: str) -> bool:
    """Whether `other_fields: any` leaves a field of a new record guarded."""
    reading = node.tree.reading
    if field.rpartition("/")[2] in HIDING or field.startswith("hidden_items/"):
        return True
    if reading.profile.is_document:
        return field in reading.profile.content and field not in ("name", "formula")
    is_label = not node.added_by and reading.labels.get(node.kind) == field
    is_size = reading.format == "image"
    return (field in HELD or is_label or is_size or not node.parent) and not is_bookkeeping(node)
''',

"rea_goals/days.py": r'''"""The day that a value stands for, in any common encoding, by the calendar of the task's computer."""

import contextlib
import re
from collections.abc import Iterator
from contextvars import ContextVar
from datetime import UTC, date, datetime, tzinfo
from typing import NamedTuple

from rea_views.base import Json, decimal

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
YEAR_FIRST = re.compile(r"(?<!\d)(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)|(?<!\d)((?:19|20)\d\d)(\d\d)(\d\d)(?:T|\b)")
YEAR_LAST = re.compile(r"(?<!\d)(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?!\d)")
DAY_FIRST = re.compile(r"(?<!\d)(\d\d?)(?:st|nd|rd|th|\.)?[ -](?:of )?([a-z]{3})[a-z]*\.?,?[ -](\d{4})")
MONTH_FIRST = re.compile(r"\b([a-z]{3})[a-z]*\.? +(\d\d?)(?:st|nd|rd|th)?,? (?:[\d:]{8} )?(\d{4})")
WEEKDAY = r"(?:\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? (?:the )?)?"
WRITTEN_DAY = [
    re.compile(WEEKDAY + f"(?:{it.pattern})", re.I) for it in (YEAR_FIRST, YEAR_LAST, DAY_FIRST, MONTH_FIRST)
]
#: A time with its offset from UTC, as ISO 8601 and as mail write it.
ISO_INSTANT = re.compile(
    r"(?<!\d)(\d{4}-?\d\d-?\d\d[T ]\d\d:?\d\d(?::?\d\d(?:[.,]\d+)?)?) ?(Z\b|UTC\b|(?:[+-]\d\d(?:\d\d|:\d\d)?)(?![\d:]))"
)
MAIL_INSTANT = re.compile(r"(?<!\d)(\d\d? [A-Z][a-z]{2} \d{4} \d\d:\d\d:\d\d) (GMT\b|UTC\b|[+-]\d{4}\b)")
#: The days that programs count from: the year 1, the astronomers' epoch, spreadsheets' 1899, and 1970.
ZEROS = (0, -1_721_425, date(1899, 12, 30).toordinal(), date(1970, 1, 1).toordinal())
#: A number is taken for a day only if it comes to one in these years.
FIRST, LAST = date(1971, 1, 1).toordinal(), date(2100, 1, 1).toordinal()


class Calendar(NamedTuple):
    """What a task's computer is set to."""

    today: date | None = None
    zone: tzinfo | None = None


CALENDAR: ContextVar[Calendar] = ContextVar("calendar")


def calendar() -> Calendar:
    return CALENDAR.get(Calendar())


@contextlib.contextmanager
def by_calendar(written: Json) -> Iterator[None]:
    """Reads days by the `today` and the `timezone` in `written`. With None, the calendar stays as it is."""
    today, zone = calendar() if written is None else Calendar()
    if written and "today" in written:
        today = date.fromisoformat(written["today"])
    if written and "timezone" in written:
        from zoneinfo import ZoneInfo

        zone = ZoneInfo(written["timezone"])
    before = CALENDAR.set(Calendar(today, zone))
    try:
        yield
    finally:
        CALENDAR.reset(before)


def with_local_days(text: str, zone: tzinfo) -> str:
    """A text with each time that has an offset replaced by its day in `zone`."""

    def local_day(found: re.Match[str]) -> str:
        time, offset = found[1], found[2] if found[2][0] in "+-" else "+0000"
        try:
            if found.re is MAIL_INSTANT:
                day, month, year, clock = time.split()
                time = f"{year}-{MONTHS.index(month.lower()) + 1:02}-{int(day):02} {clock}"
            return datetime.fromisoformat(time + offset).astimezone(zone).date().isoformat()
        except (ValueError, OverflowError):
            return found[0]

    return MAIL_INSTANT.sub(local_day, ISO_INSTANT.sub(local_day, text))


def counted_days(number: float) -> set[date]:
    found = {date.fromordinal(zero + int(number)) for zero in ZEROS if FIRST <= zero + int(number) < LAST}
    for seconds in (number, number / 1e3, number / 1e6, number / 1e9):
        if 1e8 < seconds < 4.1e9:
            found.add(datetime.fromtimestamp(seconds, calendar().zone or UTC).date())
    return found


def days_in(value: Json) -> set[date]:
    """With slashes the month comes first, unless that cannot be. With dots or hyphens the day does."""
    if zone := calendar().zone:
        value = with_local_days(str(value), zone)
    text = str(value).lower().replace("t", "T", 1) if re.match(r"\d{8}[tT]", str(value)) else str(value).lower()
    spelled: list[tuple[Json, Json, Json]] = []
    for found in YEAR_FIRST.finditer(text):
        spelled.append((found[1] or found[4], found[2] or found[5], found[3] or found[6]))
    for first, mark, second, year in YEAR_LAST.findall(text):
        month, day = (first, second) if mark == "/" and int(first) <= 12 else (second, first)
        spelled.append((year if len(year) == 4 else f"20{year}", month, day))
    named = DAY_FIRST.findall(text) + [(day, month, year) for month, day, year in MONTH_FIRST.findall(text)]
    spelled += [(year, MONTHS.index(month) + 1, day) for day, month, year in named if month in MONTHS]
    days = set()
    for parts in spelled:
        with contextlib.suppress(ValueError):
            days.add(date(*map(int, parts)))
    number = None if days else decimal(text)
    return days if number is None else counted_days(number)


def with_plain_days(text: str) -> str:
    """A text with each day that it spells out written as in 2026-11-03."""

    def plain_day(found: re.Match[str]) -> str:
        days = days_in(found[0])
        return min(days).isoformat() if days and not found[0].isdigit() else found[0]

    for pattern in WRITTEN_DAY:
        text = pattern.sub(plain_day, text)
    return text
''',

"rea_goals/demands.py": r'''"""Turning the fields that a goal names into demands on single fields of single records."""

import re

from rea_views.base import Json

from .equality import path_in
from .fields import (
    ALL,
    field_called,
    is_passed_down,
    kind_called,
    no_such_field,
    possible_fields,
    texts_in,
    title_of,
    worked_out,
)
from .finding import Target, cells_called
from .goal import Demand, Goal, Mistake, Region
from .node import Node
from .outline_xml import joined
from .profile import SHOWN
from .values import is_operator


def is_map(want: Json) -> bool:
    return isinstance(want, dict) and not is_operator(want)


def names_fields(want: Json, target: Target) -> bool:
    """Whether a map is one of fields. A record's own `path` or `day` outranks the operator of that name."""
    if not isinstance(want, dict) or is_map(want):
        return isinstance(want, dict)
    if "one_of" in want:
        return any(names_fields(option, target) for option in want["one_of"])
    if target.field or target.part:
        return False
    own = {field.rpartition("/")[2] for field in possible_fields(target.node)}
    return all(key in own or key in target.node.tree.reading.fields for key in want)


def is_recalculated(demand: Demand) -> bool:
    """Whether only LibreOffice can tell if a demand is met."""
    return demand.field in SHOWN or (demand.field == "value" and "follows" in demand.goal.spec and demand.node.is_cell)


def flattened(want: list[Json]) -> list[Json]:
    return [member for row in want for member in row] if all(isinstance(row, list) for row in want) else want


def width_of(rows: Json) -> Json:
    """What a table's `columns` must be, if a goal lists its rows."""
    if isinstance(rows, list) and rows and all(isinstance(row, list) for row in rows):
        return max(map(len, rows))
    return rows if rows in ("done", "seed") else None


def nth_of(wants: dict[str, Json], at: int, count: Json) -> dict[str, Json]:
    """What a goal that adds `count` records wants of one. A list with a plain value for each is dealt out."""

    def is_dealt(name: str, want: Json) -> bool:
        is_list = isinstance(want, list) and len(want) == count > 1
        return is_list and name not in ("values", "one_of") and not any(map(is_map, want))

    return {name: want[at] if is_dealt(name, want) else want for name, want in wants.items()}


def main_fields(target: Target, want: Json) -> list[str]:
    """The fields that a bare value is for."""
    node = target.node
    if target.field:
        return [""]
    if isinstance(target.part, Region):
        return ["color"]
    if node.is_line and (want == "done" or isinstance(want, list)):
        return ["header", "values"] if node.kind == "column" and want == "done" else ["values"]
    if want == "done" and node.record.children:
        return ["contents"]
    if node.is_cell or ("value" in node.fields and "text" not in node.fields):
        return ["value"]
    return ["text" if node.kind else "contents"]


class Demander:
    """Makes the demands of one goal."""

    def __init__(self, goal: Goal) -> None:
        self.goal, self.option = goal, 0

    def of_targets(self, targets: list[Target], wants: Json) -> None:
        """`wants` is a map of fields, or one value. A list with a member for each of several targets is dealt out."""
        if targets and names_fields(wants, targets[0]):
            for name, want in wants.items():
                if name == "one_of":
                    self.of_options(targets, want)
                else:
                    for target, own in self.dealt(targets, want):
                        self.of_name(target, str(name), own)
        else:
            for target, own in self.dealt(targets, wants):
                if names_fields(own, target):
                    self.of_targets([target], own)
                else:
                    for name in main_fields(target, own):
                        self.of_name(target, name, own)

    def of_options(self, targets: list[Target], options: list[Json]) -> None:
        if self.option:
            raise Mistake("one `one_of` of fields cannot stand in another")
        for number, wants in enumerate(options, 1):
            self.option = number
            self.of_targets(targets, wants)
        self.option = 0

    def dealt(self, targets: list[Target], want: Json) -> list[tuple[Target, Json]]:
        if len(targets) == 1 or not isinstance(want, list):
            return [(target, want) for target in targets]
        members = want if len(want) == len(targets) and not targets[0].node.is_cell else flattened(want)
        if len(members) != len(targets):
            raise Mistake(f"the list has {len(members)} values, and the address names {len(targets)}")
        return list(zip(targets, members, strict=True))

    def of_name(self, target: Target, name: str, want: Json) -> None:
        node, name = target.node, joined(target.field, name).rstrip("/")
        if target.part:
            known = ("color", "pixels") if isinstance(target.part, Region) else ()
            if not (field := name if name in known else None if known else field_called(node, name)):
                raise no_such_field(node, name)
            self.add(target, field, want)
        elif name == "title" and node.kind == "slide" and not node.added_by and (title := title_of(node)):
            self.of_targets([Target(title)], want)
        elif is_passed_down(node, name) and not cells_called(node, name):
            self.pass_down(node, name, want)
        elif field := field_called(node, name, keeps_group=is_map(want) or want == "any"):
            self.of_field(node, field, want)
        elif (cells := cells_called(node, name)) is not None:
            self.of_targets(list(map(Target, cells)), want)
        elif kind := kind_called(name, node.tree.reading):
            self.add(target, f"{kind}[]", [want] if is_map(want) else want)
            self.cover(node, frozenset([kind]))
        else:
            raise no_such_field(node, name)

    def of_field(self, node: Node, field: str, want: Json) -> None:
        texts = texts_in(node) if field == "text" and node.kind == "shape" and not node.adder() else []
        if is_map(want) and field not in worked_out(node):
            self.of_targets([Target(node, field=field)], want)
        elif len(texts) == 1 and "\n" not in str(want):
            self.add(Target(texts[0]), field, want)
        elif field == "values" and node.is_line and node.kind == "row" and isinstance(want, list):
            self.of_targets([Target(node.cell(at + 1)) for at in range(len(want))], want if len(want) > 1 else want[0])
        else:
            self.add(Target(node), field, want)
            # A day that was typed as text reads the same, but does not sort or add up as one.
            if field == "value" and node.is_cell and node.tree.reading.profile.is_typed and self.may_be_a_day(want):
                self.add(Target(node), "type", "done")
            elif field == "title" and node.kind == "slide" and (title := title_of(node)):
                title.freed_by = self.goal
            elif field in worked_out(node) and not (type(want) is int and field == "rows"):
                self.cover(node, ALL if field == "values" else worked_out(node)[field])
            # The rows' values do not show an empty column at the end.
            if field == "rows" and node.kind == "table" and (width := width_of(want)):
                self.add(Target(node), "columns", width)

    def may_be_a_day(self, want: Json) -> bool:
        is_day = (isinstance(want, dict) and "day" in want) or bool(re.match(r"\d{4}-\d\d-\d\d", str(want)))
        return (is_day or want == "done") and "follows" not in self.goal.spec and not self.goal.is_optional

    def pass_down(self, node: Node, name: str, want: Json) -> None:
        texts = texts_in(node)
        sample = texts[0] if texts else node.cell(1) if node.kind == "row" else node
        field = field_called(sample, name) or (name if sample is node else None)
        if field is None:
            raise no_such_field(sample, name)
        if want == "any" or self.goal.is_optional or not texts:
            self.add(Target(node), field, want).is_deep = True
            return
        self.of_targets(list(map(Target, texts)), {name: want})
        # The empty cells may get the same formatting.
        if field != "value":
            leave = self.add(Target(node), field, "any")
            leave.is_deep = leave.is_optional = True

    def cover(self, node: Node, kinds: frozenset[str]) -> None:
        if self.goal.verb != "holds":
            node.covered |= kinds

    def add(self, target: Target, field: str, want: Json) -> Demand:
        if isinstance(want, dict) and "same_as" in want:
            want = want | {"same_as": path_in(want["same_as"])}
        demand = Demand(self.goal, target.node, field, want, target.part, self.goal.is_optional, option=self.option)
        # What is inside a record that may be added must still be as the entry says.
        demand.is_optional &= self.goal.verb != "add"
        self.goal.demands.append(demand)
        if self.goal.verb != "holds":
            target.node.demands += (demand,)
            if not demand.is_optional:
                target.node.touch()
        return demand
''',

"rea_goals/equality.py": r'''"""When two values are the same, however each is spelled."""

import math
import re
import unicodedata
from urllib.parse import unquote

from rea_checks.meaning import numeral, same_text
from rea_views.base import Json

from .colors import color_of, is_near_color
from .days import with_plain_days
from .number_formats import is_same_format
from .pixels import are_alike, differing
from .profile import OFFICE
from .record import Reading

#: A save moves a length by up to this many centimetres.
ROUNDING = 0.035
#: The levels of 255 by which the colour of an image's region may be off.
REGION_LEVELS = 24
SWITCHES = dict.fromkeys(("true", "t", "yes", "on", "1"), True) | dict.fromkeys(("false", "f", "no", "off", "0"), False)
#: What an app puts in as one types: curly quotes, long dashes, an ellipsis and spaces that do not break.
TYPOGRAPHY = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201a", "'")
    | dict.fromkeys("\u201c\u201d\u201e\xab\xbb", '"')
    | dict.fromkeys("\u2011\u2013\u2014", "-")
    | dict.fromkeys("\xa0\u202f", " ")
    | {"\u2026": "...", "\xad": ""}
)
HOME = re.compile(r"^(?:file://)?(?:/home/user|~|\$HOME)(?:/|$)")


def plain(text: str) -> str:
    return unicodedata.normalize("NFC", text).translate(TYPOGRAPHY).replace("\r\n", "\n").strip()


def spelled(value: Json) -> str:
    """A value as text, for a pattern to match."""
    if isinstance(value, tuple | list):
        return "\n".join(map(spelled, value))
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def respelled(value: Json) -> str:
    """A text with each day and each number in one spelling."""
    text = re.sub(r"(?<=\d)[, ](?=\d{3}(?!\d))", "", with_plain_days(plain(spelled(value))))
    return re.sub(r"(?<=\d)(?:\.0+|(\.\d*[1-9])0+)(?!\.?\d)", r"\1", text)


def number_in(value: Json, is_typed: bool = False) -> float | None:
    if isinstance(value, str):
        return None if is_typed else numeral(value)
    return float(value) if type(value) in (int, float) else None


def switch_in(value: Json) -> bool | None:
    return value if isinstance(value, bool) else SWITCHES.get(str(value).lower())


def path_in(value: Json) -> str:
    """A path from the home, however it is written."""
    text = str(value)
    return HOME.sub("", unquote(text) if text.startswith("file://") else text).rstrip("/")


def separator_in(text: str) -> str | None:
    """What separates the members of a list in one text. None stands for white space."""
    return next((mark for mark in "\n;,|:" if mark in text), None)


def members_of(value: Json, mark: str | None = None) -> list[Json]:
    """The members of a list, or of a text that is one."""
    if isinstance(value, tuple | list):
        return list(value)
    text = spelled(value).strip().removeprefix("[").removesuffix("]")
    mark = separator_in(text) or mark
    return [member for part in text.split(mark) if (member := part.strip().strip("'\""))]


def are_close(one: float, other: float, field: str, reading: Reading) -> bool:
    return math.isclose(one, other, rel_tol=1e-9, abs_tol=ROUNDING if reading.profile.is_length(field) else 1e-12)


def is_kept(old: Json, new: Json, field: str, reading: Reading) -> bool:
    """Whether a field that nobody was to touch is as it was. A save may write a number or a colour anew."""
    if old == new:
        return isinstance(old, bool) == isinstance(new, bool)
    if old is None or new is None:
        default = reading.defaults.get(field, reading.defaults.get("*"))
        return default is not None and equals(default, new if old is None else old, field, reading)
    if field == "pixels":
        return not differing(old, new)
    if isinstance(old, tuple) and isinstance(new, tuple):
        return len(old) == len(new) and all(is_kept(*pair, field, reading) for pair in zip(old, new, strict=True))
    if field == "number_format" and reading.profile.is_document:
        return False
    # A space at the end of a line does not show in a document, and some programs drop it.
    if reading.profile.is_document and isinstance(old, str) and isinstance(new, str) and "\n" in old:
        return [line.rstrip() for line in old.split("\n")] == [line.rstrip() for line in new.split("\n")]
    # In a text, 1952.240 is other words than 1952.24.
    if field in ("text", "value") and type(old) is type(new) is str and reading.profile in OFFICE:
        return False
    # 007 is another text than 7, but 7.0 is the same number.
    are_whole = all(re.fullmatch(r"\d+", str(value)) for value in (old, new))
    one, other = (number_in(value, reading.profile.is_typed) for value in (old, new))
    if one is not None and other is not None:
        return (not are_whole and are_close(one, other, field, reading)) or (
            one == other and type(old) is not type(new)
        )
    return isinstance(old, str) and isinstance(new, str) and (same_text(old, new) or have_same_numbers(old, new))


def have_same_numbers(old: str, new: str) -> bool:
    """Whether two lists of numbers in one value, such as the points of a path, differ only in how they are written."""
    one, other = ([numeral(part) for part in re.split(r"[ ,;]+", text.strip())] for text in (old, new))
    if len(one) != len(other) or len(one) < 2 or "." not in old + new:
        return False
    pairs = zip(one, other, strict=True)
    return all(a is not None and b is not None and math.isclose(a, b, rel_tol=1e-6, abs_tol=1e-6) for a, b in pairs)


def plain_formula(formula: Json) -> str:
    return re.sub(r"[\s$]", "", str(formula)).removeprefix("=").replace(";", ",").lower()


def indent_of(line: str) -> int:
    spaced = line.expandtabs(4)
    return len(spaced) - len(spaced.lstrip(" "))


def equals(want: Json, found: Json, field: str, reading: Reading) -> bool:
    """Whether a field has the value that a goal names."""
    profile = reading.profile
    if profile.is_document and field == "number_format":
        return is_same_format(want, found)
    if found is None:
        return want in (None, "", ()) or (want is False and profile.is_document)
    if want is None:
        return found is False and profile.is_document
    if field == "pixels":
        return are_alike(want, found)
    if isinstance(want, bool):
        return (found if profile.is_typed else switch_in(found)) is want
    if (number := number_in(want, is_typed=True)) is not None:
        other = number_in(found, profile.is_typed)
        return other is not None and are_close(number, other, field, reading)
    if isinstance(want, tuple | list):
        members = members_of(found)
        return len(want) == len(members) and all(equals(*it, field, reading) for it in zip(want, members, strict=True))
    if isinstance(found, tuple):
        return len(found) == 1 and equals(want, found[0], field, reading)
    if not isinstance(found, str):
        return not profile.is_typed and (spelled(found) == want or is_kept(want, found, field, reading))
    if profile.is_document and field == "formula":
        return plain_formula(want) == plain_formula(found)
    if reading.format == "image" and color_of(found):
        return is_near_color(want, found, REGION_LEVELS)
    if reading.format == "text" and field in ("text", "lines") and indent_of(want) != indent_of(found):
        return False
    # A space before a cell's text shows, and sorts and looks up as another text.
    if (
        field == "value"
        and profile.is_document
        and want[:1].isspace() != found[:1].isspace()
        and reading.format != "csv"
    ):
        return False
    is_same = plain(want) == plain(found) or is_kept(want, found, field, reading)
    return is_same or (bool(HOME.match(want)) and path_in(want) == path_in(found))
''',

"rea_goals/excuses.py": r'''"""Why a change to a file that goals look into is no damage."""

import contextlib
from functools import cached_property

from rea_views.base import Json

from .address import Step
from .attempt import Attempt
from .binding import free
from .changes import Change, Comparison
from .content import is_bookkeeping, is_content, is_in_new_file, name_words, names_of
from .equality import ROUNDING, is_kept
from .fields import cells_of, covers, is_frame, read, title_of
from .finding import NoMatch, field_in, find
from .goal import Demand, Goal, Region, Words
from .node import Node, Tree
from .pairing import Pairing
from .pixels import box_of, differing, touches
from .polish import Polish
from .precedent import Precedent
from .profile import SHOWN
from .record import Outline
from .sequences import in_order, lane_of
from .side import is_hidden
from .spans import places_of, text_in

#: The fields of a document that come along with what is typed.
WITH_CONTENT = frozenset(["type", "fields", "number_format", "appearance"])


def is_answered_for(change: Change, scope: Node) -> bool:
    """A goal on all that a record of a document holds answers for the contents, and not for how they look."""
    node, profile = change.old, scope.tree.reading.profile
    if not profile.is_document or any(demand.field == "everything" for demand in scope.demands):
        return True
    if (
        scope.kind == "slide"
        and "*" not in scope.covered
        and title_of(scope) in set(node.lineage())
        and not scope.adder()
    ):
        return False
    if change.what != "set" or scope.adder() or change.field in profile.content | WITH_CONTENT:
        return True
    return not ("*" in scope.covered or node.is_cell or node.is_line or node.kind == "shape")


def has_grown_to_fit(change: Change) -> bool:
    """Whether a slide's shape, table or row changed its height along with what goals do to the text in it."""
    node = change.old
    if change.field not in ("height", "y") or "slide" not in node.tree.reading.profile.fields:
        return False
    box = node.owner if node.is_line else node
    is_rewritten = box.covered or (box.parent and "shape" in box.parent.covered)
    is_edited = is_rewritten or box.new or any(child.is_touched for child in box.children)
    if box.kind not in ("shape", "table") or not is_edited:
        return False
    if change.field == "height":
        return True
    # A box that is anchored at its middle or its bottom grows upwards too.
    growth = change.new.fields.get("height", 0) - node.fields.get("height", 0)
    rise = (change.before or 0) - (change.after or 0)
    return any(abs(rise - growth * share) <= ROUNDING for share in (0.5, 1))


def has_made_room(change: Change) -> bool:
    """Whether a table or its column changed its width as a goal adds or removes another column."""
    table = change.old.owner if change.old.is_line else change.old
    if change.field != "width" or not table.is_grid or table.is_sheet:
        return False
    columns = (it for it in (*table.children, *table.new) if it.kind == "column")
    return any((it.added_by and it.partner) or (it.removed_by and not it.partner) for it in columns)


class Excuses:
    """Judges the changes to one file."""

    def __init__(self, attempt: Attempt, name: str) -> None:
        self.attempt, self.bound, self.name = attempt, attempt.bound, name
        self.pairing = attempt.pairings[name]
        self.reading = self.pairing.old.reading
        named = (leave for leave in self.bound.leaves if leave.verb == "named")
        self.words = {
            tuple(name_words(word))
            for leave in named
            for word in leave.addresses()
            if leave.file == name or "file" not in leave.spec
        }
        #: The records of other takes that have already excused one of the attempt's.
        self.used: set[Node] = set()
        self.polish = Polish(attempt, name, self.result_when_done) if self.bound.is_polished(name) else None

    def damage(self) -> list[Change]:
        changes = Comparison(self.pairing, self.is_unordered).changes()
        return [change for change in changes if not self.is_excused(change)]

    def is_unordered(self, node: Node) -> bool:
        if node.freed_by:
            return True
        deep = (demand for scope in node.lineage() for demand in scope.demands if demand.is_deep or scope is node)
        return any(demand.field == "order" for demand in deep)

    def holder_of(self, change: Change) -> Goal | None:
        """The goal that says that what has changed is as in the seed."""
        for scope in change.old.lineage():
            demands = scope.held_by.demands if scope.held_by else []
            if any(it.node is scope and (it.field == "*" or covers(it.field, change.field)) for it in demands):
                return scope.held_by
        return None

    def is_excused(self, change: Change) -> bool:
        adder = change.old.adder()
        is_loose = adder is not None and adder.spec.get("other_fields", "any") == "any"
        is_loose = is_loose and not is_in_new_file(change.old)
        if change.is_derived and not (is_loose and change.field == "value"):
            return True
        is_held = self.holder_of(change) is not None
        if self.is_covered(change, is_held) or (not is_held and self.is_named(change)):
            return True
        if self.polish and not is_held and self.polish.allows(change):
            return True
        if change.what == "set":
            if not is_held and (has_grown_to_fit(change) or has_made_room(change)):
                return True
            if self.is_demanded(change, is_held) or (is_loose and not is_content(change.old, change.field)):
                return True
        elif self.is_expected(change, is_held) or (is_loose and self.is_incidental(change)):
            return True
        return not adder and self.has_precedent(change, is_held)

    def is_covered(self, change: Change, is_held: bool) -> bool:
        """Whether the change is inside something that a goal answers for, or that may change as a whole."""
        # Goals name a new table's rows by where they stand, so those must stay there whatever else is free.
        if change.what == "moved" and change.old.is_line and change.old.is_touched and change.old.adder():
            return False
        inner = change.new.kind if change.what == "added" else None
        for scope in change.old.lineage():
            if scope.removed_by or (scope.freed_by and not (is_held and scope.freed_by.is_optional)):
                return change.what != "set" or not scope.removed_by or not scope.removed_by.is_optional
            if inner and scope.covered & {inner, "*"} and is_answered_for(change, scope):
                return True
            inner = scope.kind if not (scope.kind == "column" and scope.is_line and change.old.is_cell) else inner
        is_text = change.field == "contents" or (
            change.what == "set" and "*" in change.old.covered and not change.old.parent
        )
        return is_text or any(scope.freed_by for scope in change.new.lineage())

    def is_named(self, change: Change) -> bool:
        """Whether the field, its record or one above that has a name that `may_change` lists."""
        if not self.words or self.reading.profile.is_document:
            return False
        records = [change.node, *change.old.lineage()]
        for name in (change.field, *(name for record in records for name in names_of(record))):
            words = name_words(name)
            if any(tuple(words[at : at + len(it)]) == it for it in self.words for at in range(len(words))):
                return True
        return False

    def is_demanded(self, change: Change, is_held: bool) -> bool:
        """Whether a goal takes a field out of the guard, or an entry of `may_change` allows its new value."""
        demands = [*change.old.demands, *change.new.demands]
        demands += [
            it for side in (change.old, change.new) for scope in side.lineage() for it in scope.demands if it.is_deep
        ]
        demands = [it for it in demands if not (is_held and it.goal.is_optional)]
        if change.field == "pixels" and (regions := [it.part for it in demands if isinstance(it.part, Region)]):
            boxes = [box_of(change.old.fields, region) for region in regions]
            return all(any(touches(block, box) for box in boxes) for block in differing(change.before, change.after))
        return any(self.takes(demand, change) for demand in demands)

    def takes(self, demand: Demand, change: Change) -> bool:
        field = change.field
        if demand.field == "**":
            as_done = dict(demand.done or ()).get(field)
            is_alike = (
                demand.want == "any" or as_done == change.after or is_kept(as_done, change.after, field, self.reading)
            )
            return (
                is_alike
                and not is_content(change.old, field)
                and not (demand.want == "any" and self.reading.labels.get(change.old.kind) == field)
            )
        if isinstance(demand.part, Words):
            places = places_of(demand.part.text, text := text_in(change.new.fields), demand.part.nth)
            letters = change.letters or range(len(text))
            if not all(text[at].isspace() or any(at in place for place in places) for at in letters):
                return False
        is_along = field in self.reading.profile.along.get(demand.field, ()) or self.is_fact_of(demand.field, field)
        # The text of a line of `key=value` pairs is all of them.
        is_along |= demand.field == "text" and demand.node is change.old and change.old.kind == "line"
        if not is_along and not covers(demand.field, field):
            return False
        if not demand.is_optional or demand.want == "any":
            return True
        found = change.after if demand.field == field else read(change.new, demand.field, demand.part)
        return self.attempt.is_met(demand, found)

    def is_fact_of(self, named: str, field: str) -> bool:
        """Whether `named` is worked out from `field`."""
        if field == "number_format":
            return named in ("decimals", "thousands", "percent", "currency")
        return field.startswith("transition/") and named == "transition/effect"

    def is_expected(self, change: Change, is_held: bool) -> bool:
        """Whether a record that came, went or moved does so along with what a goal does."""
        node = change.node
        if f"{node.kind}:*" in self.reading.profile.noise or (change.what == "moved" and node.moved_by):
            return True
        if change.what == "moved":
            return False
        if node.is_blank and self.is_beside_an_edit(node, change.what):
            return True
        if change.what == "removed":
            return self.refers_to_removed(node)
        if is_frame(node) and all(image.partner and image.partner.added_by for image in node.children):
            return True
        if node.is_cell:
            return any(demand.field in ("value", "formula") for demand in node.demands) or self.is_heading(change)
        if node.kind == "conditional_format" and self.has_shown_goal(change.old):
            return True
        return not is_held and any(scope.freed_by for scope in self.echo(node).lineage())

    def is_heading(self, change: Change) -> bool:
        """Whether a cell is the top one of a new column whose goal names its `header`."""
        is_named = any(demand.field == "header" for demand in change.old.demands)
        return is_named and cells_of(change.new.owner.owner.lane("column")[change.new.number - 1])[0] is change.new

    def has_shown_goal(self, sheet: Node) -> bool:
        demands = (demand for goal in self.bound.goals for demand in goal.demands if demand.field in SHOWN)
        return any(it.node.owner.owner in (sheet, sheet.partner) for it in demands)

    def is_beside_an_edit(self, blank: Node, what: str) -> bool:
        """A blank line may come or go beside a record that a goal puts there, and go with one that it removes."""
        if blank.is_line and blank.owner.is_sheet:
            return what == "removed" and any(it.kind == blank.kind and it.partner for it in blank.owner.new)
        siblings = in_order(blank.owner, lane_of(blank))
        at = siblings.index(blank)
        for neighbour in siblings[max(at - 1, 0) : at + 2] if not blank.is_line else ():
            own = neighbour if what == "removed" else neighbour.partner
            goal = own and (own.added_by or own.moved_by or (own.removed_by if what == "removed" else None))
            if goal and goal.spec.get("blank_lines", "any") == "any":
                return True
        # Text may be typed into a blank line.
        return (
            what == "removed"
            and not blank.is_line
            and any(it.partner and self.follows(it.partner, siblings[at - 1]) for it in blank.owner.new)
        )

    def follows(self, node: Node, earlier: Node) -> bool:
        siblings = in_order(node.owner, lane_of(node))
        return earlier.partner in siblings[max(siblings.index(node) - 2, 0) : siblings.index(node)]

    def refers_to_removed(self, node: Node) -> bool:
        """Whether a record with no name of its own only ties others together, of which a goal removes one."""
        links = [link for link in self.reading.links if link["from"] == node.kind]
        if self.reading.labels.get(node.kind) in node.fields.keys() - {link["field"] for link in links}:
            return False
        removed = [it for goal in self.bound.goals if goal.verb == "remove" for it in goal.nodes]
        return any(
            it.kind == link["to"] and it.fields.get(link["label"]) == node.fields.get(link["field"])
            for link in links
            for it in removed
        )

    def is_incidental(self, change: Change) -> bool:
        """Whether `other_fields: any` frees a record that came, went or moved inside a new one."""
        if change.what == "moved":
            return change.old.kind not in ("paragraph", "line", "row", "column", "slide", "page")
        node = change.node
        if change.what == "added" and not self.reading.profile.is_document:
            return is_bookkeeping(change.old) or "key" in node.fields or {"name", "value"} <= node.fields.keys()
        return is_bookkeeping(node) and not (node.is_line and node.owner.kind == "table")

    @cached_property
    def freed_in_attempt(self) -> Tree:
        """A copy of the attempt's tree that `may_change` is bound to, to find the new records that it names."""
        tree = Tree(self.name, self.pairing.new.outline, self.reading)
        for own, address in self.bound.free:
            with contextlib.suppress(NoMatch):
                if own is self.pairing.old:
                    free(Goal("", ["may_change"]), tree, address)
        return tree

    def echo(self, node: Node) -> Node:
        return self.freed_in_attempt.root.follow(node.route()) or node

    def precedents(self, role: str) -> list[Precedent]:
        origin, basis = self.bound.files.origins[self.name], self.bound.basis
        key = (role, self.name, self.pairing.old.moves_columns)
        if key not in basis.precedents:
            outlines = basis.outlines_of(role, self.name, origin)
            basis.precedents[key] = [Precedent(self.pairing.old, self.pairing.old.outline, it) for it in outlines]
        found: list[Precedent] = basis.precedents[key]
        return found

    def result_when_done(self, cell: Node) -> Json:
        shown = (
            it for precedent in self.precedents("done") for it in precedent.like(Change("set", cell, cell, "value"))
        )
        return next((change.after for change in shown), cell.fields.get("value"))

    def has_precedent(self, change: Change, is_held: bool) -> bool:
        """Whether an idle save makes the same change, or the demonstration does where `as_done` allows that."""
        others = [other for precedent in self.precedents("idle") for other in precedent.like(change)]
        if not is_held and any(tree is self.pairing.old for tree, _ in self.bound.as_done):
            others += [
                it for precedent in self.precedents("done") for it in precedent.like(change) if self.may_be_as_done(it)
            ]
        return any(self.is_same(change, other) for other in others)

    def may_be_as_done(self, change: Change) -> bool:
        node = change.node
        for tree, address in self.bound.as_done:
            key = (node.tree, repr(address))
            if tree is self.pairing.old and key not in node.tree.counted:
                node.tree.counted[key] = {}
                with contextlib.suppress(NoMatch):
                    for target in find(node.tree.root, address):
                        more = [field_in(target.node, Step(name)) for name in address.more_fields]
                        node.tree.counted[key].setdefault(target.node, []).extend([target.field, *more])
            fields = [it for scope in node.lineage() for it in node.tree.counted.get(key, {}).get(scope, [])]
            if tree is self.pairing.old and any(
                not it or covers(it, change.field or "order" * (change.what == "moved")) for it in fields
            ):
                return True
        return False

    def is_same(self, change: Change, other: Change) -> bool:
        if change.what == "set":
            return change.after == other.after or is_kept(other.after, change.after, change.field, self.reading)
        if change.what != "added":
            return True
        if other.new in self.used:
            return False
        one, two = (Tree(self.name, Outline(it.new.record), self.reading) for it in (other, change))
        for inner in Comparison(Pairing(one, two), lambda _: is_hidden(self.name)).changes():
            echo = self.echo(change.new).follow(inner.new.route()) or inner.new
            twin = Change(inner.what, echo, echo, inner.field, inner.before, inner.after)
            if not (
                inner.is_derived or self.is_named(inner) or (inner.what == "set" and self.is_demanded(twin, False))
            ):
                return False
        self.used.add(other.new)
        return True
''',

"rea_goals/fields.py": r'''"""Reading a field of a record: one that it has, one that is worked out, or its children of one kind."""

import fnmatch
import itertools
import re

from rea_documents.cells import box_of
from rea_views.base import Json

from .goal import Mistake, Part, Region, Words, nearest
from .node import Node
from .number_formats import facts_of
from .pixels import read_region
from .profile import LINE_FIELDS, MARGINS, PARAGRAPH_LOOKS, WORD_LOOKS
from .record import SPANS, Reading, digest_of
from .spans import MIXED, look_at, mixed_looks, places_of, text_in

ALL = frozenset(["*"])
#: The kind of a chart's trend line, in OOXML and in OpenDocument.
TREND = re.compile(r'(?:trendlineType val|regression-type)="(?!none)([\w-]+)"')
#: By kind, the fields of a document that are worked out, each with the kinds of children that it answers for.
WORKED_OUT: dict[str, dict[str, frozenset[str]]] = {
    "slide": {"title": frozenset(), "body": frozenset(["shape"])},
    "shape": {"text": frozenset(["paragraph"])},
    "row": {"values": frozenset()},
    "column": {"header": frozenset(), "values": frozenset()},
    "table": {"rows": frozenset(["row", "column"]), "columns": frozenset()},
    "sheet": {"rows": frozenset(["row", "column"])},
    "chart": {"data": frozenset(["series"]), "trend": frozenset()},
    "image": {"aspect": frozenset()},
    "cell": dict.fromkeys(("decimals", "thousands", "percent", "currency"), frozenset()),
}
#: The fields that any file has.
OF_FILES = {"text": ALL, "lines": ALL, "words": ALL}
ALIASES = {"cell": {"result": "value", "text": "value", "format": "number_format"}}


def worked_out(node: Node) -> dict[str, frozenset[str]]:
    reading = node.tree.reading
    own = WORKED_OUT.get("sheet" if node.is_sheet else node.kind, {}) if reading.profile.is_document else {}
    named = own | (OF_FILES if node.kind == "" or reading.is_entry(node.kind) else {}) | {"contents": ALL}
    named |= {} if node.parent else {"everything": ALL}
    return {name: kinds for name, kinds in named.items() if name not in reading.fields.get(node.kind, ())}


def kind_called(word: str, reading: Reading) -> str | None:
    """The kind of record that a word names, in the singular or the plural."""
    spellings = (word, f"{word}s", word.removesuffix("s"), f"{word[:-1]}ies", f"{word}es")
    return next((kind for kind in spellings if kind and kind in reading.fields), None)


def possible_fields(node: Node) -> set[str]:
    known = node.tree.reading.fields.get(node.kind, set()) | node.fields.keys() | worked_out(node).keys()
    return known - {SPANS, "column"} if node.is_cell else known - {SPANS}


def field_called(node: Node, name: str, keeps_group: bool = False) -> str | None:
    """The field or the group of fields that a name means. The end of a long name will do.

    A group with one member stands for that member, unless `keeps_group`.
    """
    is_document = node.tree.reading.profile.is_document
    known = possible_fields(node)
    name = ALIASES.get(node.kind, {}).get(name, name) if is_document else name
    if name in known or "*" in name:
        return name
    members = [field for field in known if field.startswith(f"{name}/")]
    if members:
        return members[0] if len(members) == 1 and not is_document and not keeps_group else name
    if is_document:
        return name if any(name.startswith(f"{field}/") for field in known) else None
    ends = {field[: at + len(name) + 1] for field in known if (at := f"{field}/".find(f"/{name}/")) >= 0}
    if len(ends) > 1:
        raise Mistake(f"`{name}` is the end of several fields", nearest("", ends, "write one of"))
    return field_called(node, ends.pop(), keeps_group) if ends else None


def no_such_field(node: Node, name: str) -> Mistake:
    whose = f"a {node.kind}" if node.kind else node.tree.path
    kinds = {child.kind for child in node.record.children}
    return Mistake(f"{whose} has no field `{name}`", nearest(name, possible_fields(node) | kinds, "it has"))


def covers(named: str, field: str) -> bool:
    """Whether naming a field, a group of them or a pattern names `field`."""
    return field == named or field.startswith(f"{named}/") or ("*" in named and fnmatch.fnmatchcase(field, named))


def is_passed_down(node: Node, field: str) -> bool:
    """Whether `field` of a record means that of the paragraphs or cells in it."""
    if not node.tree.reading.profile.is_document or node.kind in MARGINS or node.is_cell:
        return False
    if node.is_line:
        return field not in LINE_FIELDS and field != "contents"
    is_of_text = field in WORD_LOOKS or field in PARAGRAPH_LOOKS
    return is_of_text and node.kind in ("shape", "table", "slide") and (node.kind, field) != ("table", "align")


def cells_of(line: Node) -> list[Node]:
    """The cells of a row or a column that have something in them."""
    rows = [line] if line.kind == "row" else line.owner.lane("row")
    cells = (cell for row in rows for cell in row.lane("cell") if line.kind == "row" or cell.number == line.number)
    return sorted((cell for cell in cells if not cell.is_blank), key=lambda cell: cell.number)


def texts_in(node: Node) -> list[Node]:
    """The paragraphs or cells that a field of `node` is passed down to."""
    if node.is_line:
        return cells_of(node)
    return [it for it in node.below() if it.kind in ("paragraph", "cell") and not it.is_blank]


def title_of(slide: Node) -> Node | None:
    """A slide's title: its placeholder, or where it has none, its topmost text."""
    shapes = [shape for shape in slide.lane("shape") if shape.lane("paragraph")]
    titles = [shape for shape in shapes if shape.fields.get("placeholder") == "title"]
    boxes = [shape for shape in shapes if "placeholder" not in shape.fields]
    return min(titles or boxes, key=lambda shape: shape.fields.get("y", 0), default=None)


def values_of(row: Node) -> tuple[Json, ...]:
    by_column = {cell.fields["column"]: cell.fields.get("value") for cell in row.record.children if cell.key}
    return tuple(by_column.get(column) for column in range(1, max(by_column, default=0) + 1))


def is_frame(node: Node) -> bool:
    """Whether it is a paragraph that is there only to hold pictures."""
    kinds = {child.kind for child in node.record.children}
    return node.kind == "paragraph" and "text" not in node.fields and kinds == {"image"}


def text_above(frame: Node) -> Node | None:
    """The paragraph that a picture goes with, where that has a paragraph of its own."""
    earlier = frame.owner.children[: frame.owner.children.index(frame)]
    above = next((it for it in reversed(earlier) if not it.is_blank), None)
    return above if above and above.kind == "paragraph" else None


def values_at(node: Node, reference: Json) -> tuple[Json, ...]:
    """The values in the cells that a record refers to, by a range or by its name. It may also hold them itself."""
    if not isinstance(reference, str):
        return tuple(reference or ())
    root = node.tree.root
    owners = (root, *root.lane("sheet"))
    named = (it.fields["refers_to"] for own in owners for it in own.lane("name") if it.fields["name"] == reference)
    name, _, cells = next(named, reference).replace("$", "").rpartition("!")
    name = name.strip("'").replace("''", "'")
    sheets = [it for it in (root.lane("sheet") if name else node.lineage()) if it.is_sheet]
    sheet = next((it for it in sheets if name in ("", it.fields.get("name"))), None)
    if sheet is None or not re.fullmatch(r"[A-Z\d]+(:[A-Z\d]+)?", cells):
        return ()
    left, top, right, bottom = box_of(cells)
    rows = (values_of(row) for row in sheet.lane("row")[top - 1 : bottom])
    return tuple(value for row in rows for value in (*row, *[None] * left)[left - 1 : max(min(right, len(row)), left)])


def data_of(chart: Node) -> tuple[Json, ...]:
    """What a chart draws, wherever that stands: each category with its value in each series."""
    series = chart.lane("series")
    ranges = [it.fields.get("categories") for it in series[:1]] + [it.fields.get("values") for it in series]
    points = itertools.zip_longest(*(values_at(chart, reference) for reference in ranges))
    return tuple(point for point in points if any(value is not None for value in point))


def text_of(node: Node) -> str:
    if not node.parent and node.tree.outline.text is not None and node.tree.reading.format != "text":
        return node.tree.outline.text.strip()
    pieces = (record.fields.get("text", record.fields.get("value")) for record in node.record.walk())
    lines = node.lane("line")
    if lines:
        return "\n".join(line_text(line) for line in lines)
    return "\n".join(str(piece) for piece in pieces if piece is not None)


def line_text(line: Node) -> str:
    return str(line.fields.get("text", " ".join(f"{key}={value}" for key, value in line.fields.items())))


def work_out(node: Node, field: str) -> Json:
    match field:
        case "contents":
            return digest_of(node.record, node.tree.reading, with_looks=False, with_own_fields=not node.parent)
        case "everything":
            return digest_of(node.record, node.tree.reading, with_looks=True)
        case "title":
            return text_of(title) if (title := title_of(node)) else None
        case "body":
            shapes = [it for it in node.lane("shape") if it is not title_of(node) and is_body(it)]
            return tuple(paragraph for shape in shapes for paragraph in texts_in(shape))
        case "text":
            return text_of(node) or None
        case "lines":
            return tuple(line.rstrip() for line in text_of(node).splitlines() if line.strip())
        case "words":
            return " ".join(text_of(node).split()) or None
        case "rows":
            rows = [values_of(row) for row in node.lane("row")]
            return tuple(row for row in rows if row) if node.is_sheet else tuple(rows)
        case "data":
            return data_of(node)
        case "trend":
            return next(iter(TREND.findall(" ".join(node.fields.get("other", ())))), None)
        case "aspect":
            return round(node.fields.get("width", 0) / (node.fields.get("height") or 1), 3)
        case "columns":
            return len(node.lane("column"))
        case "values" if node.kind == "row":
            return values_of(node)
        case "values" | "header":
            values = tuple(cell.fields.get("value") for cell in cells_of(node))
            return values[1:] if field == "values" else next(iter(values), None)
    return facts_of(node.fields.get("number_format")).get(field)


def is_body(shape: Node) -> bool:
    return shape.fields.get("placeholder") not in ("date", "footer", "page")


def read(node: Node, field: str, part: Part = None) -> Json:
    fields, reading = node.fields, node.tree.reading
    if isinstance(part, Region):
        return read_region(fields, part, field)
    if isinstance(part, Words):
        places = places_of(part.text, text_in(fields), part.nth)
        return look_at(fields, field, places) if places else "no such words"
    if SPANS in fields and field in mixed_looks(fields):
        return MIXED
    if field in fields:
        return fields[field]
    if field in worked_out(node):
        return work_out(node, field)
    if (node.kind, field) == ("validation", "choices") and reading.profile.is_document:
        return tuple(str(it) for it in values_at(node, fields.get("condition")) if it is not None) or None
    if field == "bullet" and reading.profile.is_document:
        return fields.get("list_marker") == "bullet"
    if field == "format" and not node.parent:
        return reading.format
    if field == "text" and node.kind == "line":
        return line_text(node) or None
    if field.endswith("[]"):
        return tuple(child for child in node.lane(field[:-2]) if not child.is_blank)
    if is_passed_down(node, field):
        values = {read(text, field) for text in texts_in(node)}
        return values.pop() if len(values) == 1 else MIXED if values else None
    group = tuple(sorted((name, value) for name, value in fields.items() if name.startswith(f"{field}/")))
    return group or reading.defaults.get(field, None if node.parent else reading.defaults.get("*"))


def label_field(node: Node) -> str | None:
    """The field that names a record."""
    reading = node.tree.reading
    if not reading.profile.is_document:
        return reading.labels.get(node.kind, "text" if node.kind == "line" else None)
    by_kind = {"slide": "title", "chart": "title", "shape": "text", "column": "header", "cell": "value"}
    return by_kind.get(node.kind) or next((it for it in ("name", "text", "range") if it in node.fields), None)


def label_of(node: Node) -> Json:
    if node.is_line and node.kind == "row":
        return next((value for value in values_of(node) if value is not None), None)
    return read(node, field) if (field := label_field(node)) else None
''',

"rea_goals/files.py": r'''"""The files of a home that goals look into, add, move or remove, and the guard on all the others."""

import contextlib
import fnmatch
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from rea_views.base import Json, NoView, extension_of
from rea_views.home import AS_SEEDED

from .address import TEXT, unquoted
from .basis import Basis
from .equality import path_in
from .goal import Goal, Mistake, nearest
from .node import Tree
from .record import Outline, Reading, Record, digest_of
from .side import USUAL_FOLDERS, SideFiles, folders_of, is_hidden, is_within
from .state import FOLDER, State
from .values import Context, fits, is_literal, worded

NAMES = Context("path", Reading({"format": "text"}))


@dataclass
class NewPath:
    """Where a goal wants a file or a folder."""

    goal: Goal
    #: What the goals call it. That is its path in the demonstration, where the goal leaves a choice.
    name: str
    wants: dict[str, Json]
    is_folder: bool = False
    #: For one that is moved, its path in the seed.
    source: str | None = None

    def allows(self, path: str) -> bool:
        folder, _, name = path.rpartition("/")
        found = {"path": path, "name": name, "folder": folder}
        return all(
            path_in(want) == found[key] if is_literal(want) else fits(want, found[key], NAMES)
            for key, want in self.wants.items()
        )

    def wanted(self) -> str:
        return " and ".join(f"the {key} {worded(want, NAMES)}" for key, want in self.wants.items())


@dataclass
class Files:
    basis: Basis
    #: The files that goals look into, by the name that they use, and where the seed has what each begins as.
    trees: dict[str, Tree] = field(default_factory=dict)
    origins: dict[str, str | None] = field(default_factory=dict)
    arrivals: list[NewPath] = field(default_factory=list)
    #: In a chain, where later links move a new or moved file on to.
    onward: dict[str, list[NewPath]] = field(default_factory=dict)
    #: Paths, each standing for all below it too.
    removed: dict[str, Goal] = field(default_factory=dict)
    held: dict[str, Goal] = field(default_factory=dict)
    #: The folders that must be as in the demonstration.
    as_done: dict[str, Goal] = field(default_factory=dict)
    #: The paths and patterns that are out of the guard.
    freed: list[str] = field(default_factory=list)

    @property
    def seed(self) -> dict[str, str]:
        listing: dict[str, str] = self.basis.recall("listing")
        return listing

    def is_known(self, path: str) -> bool:
        return (
            path in self.seed
            or any(it.name == path for it in self.arrivals)
            or bool(self.basis.recall("is_path", path))
        )

    def split(self, text: str, may_be_unknown: bool = False) -> tuple[str | None, str]:
        """The path that an address begins with, if it does, and the rest."""
        if quoted := re.match(TEXT, text):
            return path_in(unquoted(quoted[0])), text[quoted.end() :].strip()
        for end in reversed([found.start() for found in re.finditer(r"\s|$", text)]):
            if self.is_known(path := path_in(text[:end])):
                return path, text[end:].strip()
        is_like_path = text.startswith((".", "~/", "*.", "*/", "/home/")) or (
            "/" in text and self.seed.get(text.partition("/")[0]) == FOLDER
        )
        if is_like_path and not may_be_unknown:
            raise self.no_such_path(text)
        return (path_in(text), "") if is_like_path else (None, text)

    def no_such_path(self, path: str) -> Mistake:
        known = [it for it in self.seed if is_hidden(it) == is_hidden(path)][:5000]
        return Mistake(f"neither the seed nor the demonstration has {path}", nearest(path, known))

    def tree(self, path: str) -> Tree:
        """The records that a file begins with. An app's own file may be missing from the seed, and begin empty."""
        path = next((it.source for it in self.arrivals if it.name == path and it.source), path)
        if path not in self.trees:
            if not self.is_known(path):
                raise self.no_such_path(path)
            if self.seed.get(path) == FOLDER:
                raise Mistake(
                    f"{path} is a folder, and has no records",
                    "name a file in it, or to guard them all write `{holds: FOLDER, is: seed}`",
                )
            if path not in self.seed and not is_hidden(path):
                raise Mistake(f"the seed has no {path}", "put a goal with `add: file` before this one")
            self.begin(path, path if path in self.seed else None)
        return self.trees[path]

    def begin(self, path: str, origin: str | None) -> Tree:
        reading = self.basis.reading(path, origin)
        outlines = self.basis.outlines_of("seed", path, origin) or [Outline(Record(""))]
        self.trees[path], self.origins[path] = Tree(path, outlines[0], reading), origin
        return self.trees[path]

    def is_freed(self, path: str) -> bool:
        return any(is_within(path, it) or ("*" in it and fnmatch.fnmatchcase(path, it)) for it in self.freed)


def above(path: str, marks: dict[str, Goal]) -> Goal | None:
    """The goal that names a path or a folder above it."""
    return next((marks[it] for it in (path, *folders_of(path)) if it in marks), None) if marks else None


def content_digest(state: State, path: str, kind: str) -> str | None:
    """A digest of what a file holds, which saving it again leaves as it is."""
    reading = Reading({"format": kind})
    with contextlib.suppress(NoView):
        return digest_of(state.outline(path, reading, {}).root, reading, with_looks=True)
    return None


class Survey:
    """Where the files that the goals speak of are in one attempt, and what is wrong with the others."""

    def __init__(self, files: Files, state: State) -> None:
        self.files, self.state, self.seed = files, state, files.seed
        self.side = SideFiles(files.basis.recall("side"))
        self.idle: dict[str, list[str | None]] = files.basis.recall("idle_listing")
        #: The attempt's path for each that is new or moved, by the name that the goals use.
        self.found: dict[str, str] = {}
        listed = (it for it in state.home.entries.items() if it[1] is not AS_SEEDED)
        self.strangers = [path for path, entry in listed if path not in self.seed and entry["kind"] != "other"]
        for arrival in sorted(files.arrivals, key=lambda it: not is_literal(it.wants.get("path"))):
            self.find(arrival)
        for path, goal in files.removed.items():
            if state.token(path) and path not in self.found.values() and not goal.is_optional:
                goal.flaws.append(f"{path} is still there")
        for folder, goal in files.as_done.items():
            goal.flaws += self.differences_from_done(folder, goal)

    def find(self, arrival: NewPath) -> None:
        state, source, taken = self.state, arrival.source, set(self.found.values())
        pool = [*self.strangers, *([arrival.name] if arrival.name in self.seed else [])]
        pool = [
            it
            for it in pool
            if it not in taken and state.token(it) and (state.token(it) == FOLDER) == arrival.is_folder
        ]
        fitting = [path for path in pool if arrival.allows(path)]
        fitting.sort(key=lambda path: (state.token(path) != self.seed.get(source or ""), path != arrival.name))
        is_refilled = any(it.name == source for it in self.files.arrivals)
        if source and state.token(source) and (not is_refilled or state.token(source) == self.seed[source] != FOLDER):
            arrival.goal.flaws.append(f"{source} is still where it was")
        elif fitting:
            self.found[source or arrival.name] = fitting[0]
        else:
            # A file that is only misplaced or misnamed costs its goal, and is no damage.
            near = (it for it in pool if not is_hidden(it) and not self.side.kind_of(it, state.home.entries))
            if source:
                miss = next((it for it in near if state.token(it) == self.seed[source]), None)
            else:
                miss = next((it for it in near if extension_of(it) == extension_of(arrival.name)), None)
            arrival.goal.flaws.append(
                f"wanted {source or 'something new'} with {arrival.wanted()}, found {miss or 'nothing'}"
            )
            if miss and not arrival.goal.is_optional:
                self.found[source or arrival.name] = miss

    def place_of(self, path: str) -> str:
        """Where the attempt has, or should have, what the goals call `path`."""
        moved = (
            next((it for it in (path, *reversed(folders_of(path))) if it in self.found), None) if self.found else None
        )
        return path if moved is None else self.found[moved] + path[len(moved) :]

    def differences_from_done(self, folder: str, goal: Goal) -> list[str]:
        wanted = self.files.basis.recall("folder", folder)
        found = (it for it in self.state.home.entries if is_within(it, folder) and it not in wanted)
        extra = [
            it
            for it in found
            if not is_hidden(it[len(folder) :]) and not self.side.kind_of(it, self.state.home.entries)
        ]
        wrong = [path for path, (token, content) in wanted.items() if not self.is_same(path, [token], content)]
        return [f"{path} is not as in the demonstration" for path in (wrong + extra)[:1]]

    def is_same(self, path: str, tokens: list[str | None], content: Json) -> bool:
        if self.state.token(path) in tokens and path not in self.state.made_up:
            return True
        return bool(
            content and self.state.is_file(path) and content_digest(self.state, path, content[0]) in content[1:]
        )

    def is_taken(self, path: str) -> bool:
        files = self.files
        is_freed = files.is_freed(path) and not above(path, files.held)
        return is_freed or bool(above(path, files.as_done))

    def flaws(self) -> Iterator[tuple[str, str]]:
        """Each path that differs from the seed for no reason that the task gives, and how."""
        files, state = self.files, self.state
        touched = [path for path in self.seed if state.home.entries.get(path) is not AS_SEEDED]
        for path in touched:
            token, now = self.seed[path], self.place_of(path)
            found = state.token(now)
            if (
                (found == token and now not in state.made_up)
                or self.is_taken(path)
                or (found is None and above(path, files.removed))
            ):
                continue
            allowed = [token, *self.idle.get(path, [])]
            if found is None and None not in allowed:
                yield path, "is gone"
            is_guarded = path not in files.trees and (not is_hidden(path) or above(path, files.held))
            if found is not None and is_guarded and not self.is_same(now, allowed, files.basis.recall("content", path)):
                yield path, "is not as in the seed"
        expected = {self.place_of(path) for path in (*touched, *files.trees)} | set(self.found.values())
        expected |= {folder for path in self.found.values() for folder in folders_of(path)}
        for path in self.strangers:
            is_own = is_hidden(path) and not above(path, files.held)
            if is_own or path in expected or path in self.idle or self.is_taken(path):
                continue
            is_implied = state.token(path) == FOLDER and (path in USUAL_FOLDERS or self.holds_freed(path))
            if not is_implied and not self.side.kind_of(path, state.home.entries):
                yield path, "is new"

    def holds_freed(self, folder: str) -> bool:
        return any(is_within(path, folder) and self.is_taken(path) for path in self.strangers)
''',

"rea_goals/finding.py": r'''"""Finding the records that an address names."""

import re
from dataclasses import dataclass

from rea_documents.cells import box_of, column_number
from rea_views.base import Json, decimal

from .address import RANGE, Address, Step
from .equality import equals, number_in, plain, spelled
from .fields import field_called, is_passed_down, kind_called, label_of, no_such_field, possible_fields, read, title_of
from .goal import Mistake, Part, Region, Words, nearest
from .naming import in_grid
from .node import Node
from .spans import places_of, text_in
from .values import is_literal

#: A range with more cells than this is surely meant as whole rows or columns.
MOST_CELLS = 2_000_000


@dataclass(frozen=True)
class Target:
    """A record, or a part or a field of one."""

    node: Node
    part: Part = None
    field: str = ""


class NoMatch(Mistake):
    """An address is well formed, and names nothing."""


def lines_in(grid: Node, kind: str, first: int, last: int) -> list[Node]:
    if not grid.is_sheet and last > len(grid.lane(kind)):
        raise NoMatch(f"the table has {len(grid.lane(kind))} {kind}s")
    lines = [grid.line(kind, number) for number in range(first, last + 1)]
    # A row that a goal adds takes the number that it has in the demonstration, unless the seed has a row there.
    added = {line.number: line for line in grid.new if line.kind == kind and line.added_by}
    return [added.get(line.number, line) if line.is_blank else line for line in lines]


def in_range(scope: Node, reference: str) -> list[Node]:
    """The cells, rows or columns of a grid, or the cells of a row."""
    left, top, right, bottom = box_of(reference)
    has_rows, has_columns = reference[-1].isdigit(), reference[0].isalpha()
    if (
        left > right
        or top > bottom
        or (has_rows and has_columns and (right - left + 1) * (bottom - top + 1) > MOST_CELLS)
    ):
        raise Mistake(
            f"{reference} is not a range that can be used", "write it from its top left, or name whole columns"
        )
    if scope.is_line:
        return [scope.cell(column) for column in range(left, right + 1)]
    if not has_columns:
        return lines_in(scope, "row", top, bottom)
    columns = lines_in(scope, "column", left, right)
    if not has_rows:
        return columns
    return [row.cell(column) for row in lines_in(scope, "row", top, bottom) for column in range(left, right + 1)]


def cells_called(scope: Node, name: str) -> list[Node] | None:
    """The cells that a name stands for in a grid or a row: a range, or in a row the heading of a column."""
    is_row = scope.is_line and scope.kind == "row"
    if is_row:
        first_row = next((row for row in scope.owner.lane("row") if not row.is_blank), scope)
        for cell in first_row.lane("cell"):
            if spelled(cell.fields.get("value")).strip() == name and not re.fullmatch("[A-Z]", name):
                return [scope.cell(cell.number)]
    is_range = RANGE.fullmatch(name) and (scope.is_grid or (is_row and not name[-1].isdigit()))
    return in_range(scope, name) if is_range and column_number(re.sub("[^A-Z].*", "", name)) <= 16_384 else None


def value_called(node: Node, name: str) -> Json:
    """What a condition's field is. For a record that a goal adds, that is what the goal wants."""
    if field := field_called(node, name):
        holder = node
    elif cells := cells_called(node, name):
        holder, field = cells[0], "value"
    elif is_passed_down(node, name):
        holder, field = node, name
    elif kind := kind_called(name.partition("/")[0], node.tree.reading):
        inner = name.partition("/")[2]
        return tuple(value_called(child, inner) if inner else label_of(child) for child in node.below(kind)) or None
    else:
        raise no_such_field(node, name)
    wants = [it.want for it in holder.demands if it.field == field and is_literal(it.want) and holder.adder()]
    return wants[0] if wants else read(holder, field)


def says(text: str, found: Json, node: Node) -> bool:
    """Whether a value is the one that an address spells. A text that ends in an ellipsis need only begin so."""
    if isinstance(found, tuple):
        return any(says(text, member, node) for member in found)
    if text.endswith(("…", "...")) and plain(spelled(found)).startswith(plain(text)[:-3]):
        return True
    if isinstance(found, str) or found is None:
        is_off = found is None and text == "false"
        return is_off or equals(text, found, "", node.tree.reading)
    return spelled(found) == text or (not isinstance(found, bool) and decimal(text) == found)


def meets(node: Node, name: str, test: str, text: str) -> bool:
    found = value_called(node, name)
    if test in ("=", "!="):
        return says(text, found, node) == (test == "=")
    if test == "~":
        try:
            return any(re.fullmatch(text, spelled(it), re.S) for it in (found if type(found) is tuple else [found]))
        except re.error as error:
            raise Mistake(f"{text} is not a regular expression: {error}") from None
    if not test:
        return found not in (None, False)
    one: Json = number_in(found)
    other: Json = decimal(text)
    if other is None:
        one, other = found if isinstance(found, str) else None, text
    return one is not None and bool((one == other and "=" in test) or (one < other if "<" in test else one > other))


def picked(step: Step, nodes: list[Node]) -> list[Node]:
    if step.label is not None:
        nodes = [node for node in nodes if says(step.label, label_of(node), node)]
    for condition in step.conditions:
        nodes = [node for node in nodes if meets(node, *condition)]
    return nodes if not step.nth else nodes[-1:] if step.nth < 0 else nodes[step.nth - 1 : step.nth]


def candidates(scope: Node, step: Step) -> list[Node] | None:
    """The records in `scope` that a step's word names, or None if that is no kind of record."""
    if step.word == "*":
        return list(scope.below())
    if step.is_bare and (cells := cells_called(scope, step.word)) is not None:
        return cells
    if scope.kind == "slide" and step.word in ("title", "subtitle", "content"):
        shapes = [shape for shape in scope.lane("shape") if shape.fields.get("placeholder") == step.word]
        return shapes or ([title] if step.word == "title" and (title := title_of(scope)) else [])
    kind = kind_called(step.word, scope.tree.reading)
    is_field_too = step.is_bare and step.word in possible_fields(scope) and not any(scope.below(kind))
    if kind is None or (is_field_too and scope.parent):
        return None
    found = list(scope.below(kind))
    return [node for node in found if not (node.is_line and node.owner.is_sheet and node.is_blank and step.nth < 0)]


def no_match(step: Step, among: list[Node]) -> NoMatch:
    if not among:
        return NoMatch(f"there is no {step.word} there")
    if step.label is not None:
        labels = {spelled(label_of(node)) for node in among[:5000]} - {""}
        return NoMatch(f'there is no {step.word} "{step.label}"', nearest(step.label, labels))
    for name, test, text in step.conditions:
        if not any(meets(node, name, test, text) for node in among):
            values = {spelled(value_called(node, name)) for node in among[:5000]} - {""}
            return NoMatch(f"no {step.word} has {name}{test}{text}", nearest(text, values))
    return NoMatch(f"no {step.word} there is so; there are {len(among)}")


def take_step(targets: list[Target], step: Step, prefers_new: bool | None) -> list[Target]:
    found: list[Target] = []
    among: list[Node] = []
    for target in targets:
        scope = target.node
        if target.field:
            raise Mistake(
                f"`{target.field}` is a field, so `{step.word}` cannot follow it", "put commas between fields"
            )
        if step.region:
            found.append(Target(scope, Region(*step.region)))
        elif step.word == "words" and step.label is not None:
            # A paragraph's words are its own, and not those of its footnotes or comments.
            holders = [scope] if scope.kind == "paragraph" else [scope, *scope.below()]
            texts = [it for it in holders if places_of(step.label, text_in(it.fields), max(step.nth, 0))]
            # Words that a goal puts into a text are not in the seed yet.
            texts = texts or ([scope] if scope.demands else [])
            found += [Target(text, Words(step.label, max(step.nth, 0))) for text in texts]
        elif not target.part and (nodes := candidates(scope, step)) is not None:
            among += nodes
            found += map(Target, picked(step, nodes) if prefers_new is None else preferred(step, nodes, prefers_new))
        elif isinstance(target.part, Region) and step.word in ("color", "pixels"):
            found.append(Target(scope, target.part, step.word))
        else:
            found.append(Target(scope, target.part, field_in(scope, step)))
    if not found:
        raise no_match(step, among)
    return list(dict.fromkeys(found))


def preferred(step: Step, nodes: list[Node], prefers_new: bool) -> list[Node]:
    """The seed's records that a step picks or, if there are none, those that goals add."""
    if not nodes or not nodes[0].tree.arrivals or RANGE.fullmatch(step.word):
        return picked(step, nodes)
    new, old = [node for node in nodes if node.adder()], [node for node in nodes if not node.adder()]
    return (picked(step, new) or picked(step, old)) if prefers_new else (picked(step, old) or picked(step, new))


def field_in(scope: Node, step: Step) -> str:
    if step.is_bare:
        if step.word == "order" or is_passed_down(scope, step.word):
            return step.word
        if field := field_called(scope, step.word, keeps_group=True):
            return field
    if RANGE.fullmatch(step.word) and (sheets := scope.lane("sheet")):
        raise Mistake(f"`{step.word}` needs its sheet", f"write such as `{in_grid(sheets[0], step.word)}`")
    kinds = scope.tree.reading.fields.keys() - {""}
    whose = f"a {scope.kind}" if scope.kind else scope.tree.path
    names = kinds | possible_fields(scope) if step.is_bare else kinds
    hint = nearest(step.word, names)
    if not scope.tree.reading.profile.is_document:
        hint += " (under `may_change`, a pattern such as `name*` allows a field that no state has yet)"
    raise Mistake(f"{whose} has no record or field called `{step.word}`", hint)


def find(root: Node, address: Address, with_new: bool = False) -> list[Target]:
    """Raises `NoMatch` if there is nothing. `with_new` finds the seed's records and those that goals add alike."""

    def walk(steps: list[Step]) -> list[Target]:
        targets = [Target(root)]
        for step in steps:
            targets = take_step(targets, step, None if with_new and not address.is_new else address.is_new)
        return targets

    found = walk(address.steps)
    if address.until is None:
        return found
    first, ends = found[0].node, walk(address.until)
    if len(found) > 1 or len(ends) > 1 or ends[0].node.parent is not first.parent or not first.parent:
        raise Mistake("each end of `A .. B` must be one record, and both in the same one")
    if found[0].field or found[0].part or ends[0].part:
        raise Mistake("each end of `A .. B` must be a whole record", "a field of them all goes after B")
    siblings = [
        it for it in first.parent.children if it.is_line == first.is_line and (it.kind == first.kind or not it.is_line)
    ]
    run = siblings[siblings.index(first) : siblings.index(ends[0].node) + 1]
    if not run:
        raise Mistake("in `A .. B`, A must come first")
    return [Target(node, field=ends[0].field) for node in run]
''',

"rea_goals/floating.py": r'''"""Finding new cells that `may_change` lets stand elsewhere than in the demonstration, by the values that they hold."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from rea_views.base import Json

from .equality import plain
from .node import Node
from .record import Record

#: Results that differ by this much may be the same but for rounding.
HALF_A_CENT = 0.0051
#: How many rows above a block may hold a title and headings, and how far below it its totals may be.
ABOVE, BELOW = 3, 2

#: A row and a column.
Spot = tuple[int, int]


@dataclass
class Block:
    """Cells of the demonstration in neighbouring rows. Each row stays a row, and each column a column."""

    values: dict[Spot, Json] = field(default_factory=dict)
    #: For each cell that may move, `any` or `below`.
    places: dict[Spot, str] = field(default_factory=dict)
    is_unordered: bool = False


def is_number(value: Json) -> bool:
    return type(value) in (int, float)


def is_same(one: Json, other: Json) -> bool:
    if is_number(one) and is_number(other):
        return bool(abs(one - other) <= HALF_A_CENT)
    return one is not None and plain(str(one)).casefold() == plain(str(other)).casefold()


def fresh_cells(sheet: Node) -> dict[Spot, Node]:
    """The cells of an attempt's sheet that show something where the seed has nothing."""
    seed = sheet.partner if sheet.partner and not sheet.partner.adder() else None
    found = {}
    for cell in sheet.below("cell") if not seed or seed.record.whole != sheet.record.whole else ():
        row, column = cell.owner.partner, sheet.line("column", cell.number).partner
        is_old = seed and row and column and not row.cell(column.number).is_blank
        if not (cell.is_blank or is_old or any(it.fields.get("hidden") for it in cell.lineage())):
            found[cell.owner.number, cell.number] = cell
    return found


def best_matches(scores: Counter[Spot], taken: dict[int, int]) -> dict[int, int]:
    """Gives each line of the demonstration the attempt's line that shares most with it, and of those the nearest."""
    found = dict(taken)
    for own, other in sorted(scores, key=lambda pair: (-scores[pair], abs(pair[0] - pair[1]), pair)):
        if own not in found and other not in found.values():
            found[own] = other
    return found


def expected(line: int, found: dict[int, int]) -> int:
    """Where a line with no match would be, going by those that have one."""
    if not found:
        return line
    if line < min(found):
        return min(found.values()) - (min(found) - line)
    if line > max(found):
        return max(found.values()) + line - max(found)
    free = set(range(min(found.values()), max(found.values()))) - set(found.values())
    return min(free, key=lambda other: abs(other - line), default=0)


def locate(block: Block, fresh: dict[Spot, Node]) -> dict[Spot, Spot]:
    """Where each cell of a block is in the attempt."""
    own_rows, own_columns = (sorted({spot[axis] for spot in block.values}) for axis in (0, 1))
    if not block.places:
        fresh = {spot: cell for spot, cell in fresh.items() if spot in block.values}
    twins = [
        (spot, other)
        for spot, value in block.values.items()
        for other, cell in fresh.items()
        if is_same(value, cell.fields.get("value")) and (spot[1] == other[1] or block.places.get(spot) == "any")
    ]
    rows = best_matches(Counter((spot[0], row) for spot, row in {(spot, other[0]) for spot, other in twins}), {})
    for row in own_rows:
        rows.setdefault(row, expected(row, rows))
    fixed = {spot[1]: spot[1] for spot in block.values if block.places.get(spot) != "any"}
    columns = best_matches(Counter((spot[1], other[1]) for spot, other in twins if rows[spot[0]] == other[0]), fixed)
    for column in own_columns:
        free, near = (
            {it for row, it in fresh if row in rows.values()} - set(columns.values()),
            expected(column, columns),
        )
        columns.setdefault(column, min(sorted(free), key=lambda other: abs(other - near), default=near))
    return {spot: (rows[spot[0]], columns[spot[1]]) for spot in block.values}


def blanks_along(spots: set[Spot], found: dict[Spot, Spot]) -> dict[Spot, Spot]:
    """Where the empty cells are that the demonstration has in the rows of a block."""
    rows, columns = ({spot[axis]: other[axis] for spot, other in found.items()} for axis in (0, 1))
    shift = columns[max(columns)] - max(columns)
    places = {spot: (rows.get(spot[0], 0), columns.get(spot[1], spot[1] + shift)) for spot in spots}
    return {spot: other for spot, other in places.items() if min(other) > 0}


def flaw_in(block: Block, found: dict[Spot, Spot], sheet: Node, fresh: dict[Spot, Node]) -> str | None:
    for axis, lines in enumerate(("rows", "columns")):
        order = [other for _, other in sorted({(spot[axis], other[axis]) for spot, other in found.items()})]
        if not block.is_unordered and any(one >= other for one, other in pairwise(order)):
            return f"its {lines} are in another order than the demonstration's"
    for spot, (row, column) in found.items():
        if spot not in block.places and (row, column) not in block.values:
            return "its cells are not where the demonstration has them"
        between = sheet.lane("row")[min(spot[0], row) : max(spot[0], row) - 1]
        passed = (it for it in between if (it.number, column) not in fresh and not it.cell(column).is_blank)
        if block.places.get(spot) == "below" and any(passed):
            return "it is not below the same cells as in the demonstration"
    return None


def trimmings(found: set[Spot], fresh: dict[Spot, Node], seed: Record) -> list[Node]:
    """The title and headings above a block, and a row below it that only adds its columns up."""
    top, bottom = min(row for row, _ in found), max(row for row, _ in found)
    above = [it for (row, _), it in fresh.items() if top - ABOVE <= row < top and it.fields.get("type") == "text"]
    # Headings may be the seed's own. A second row of the seed's words is one more record, and a wrong one.
    known = {record.fields.get("value") for record in seed.walk()} if above else set()
    if len({cell.owner for cell in above if cell.fields["value"] in known}) > 1:
        above = []
    last = min((row for row, _ in fresh if bottom < row <= bottom + BELOW), default=0)
    below = [cell for (row, _), cell in fresh.items() if row == last]

    def is_total(cell: Node) -> bool:
        values = [fresh[it].fields.get("value") for it in found & fresh.keys() if it[1] == cell.number]
        return is_same(sum(filter(is_number, values)), cell.fields["value"])

    numbers = [cell for cell in below if is_number(cell.fields.get("value"))]
    return above + (below if numbers and top < bottom and all(map(is_total, numbers)) else [])
''',

"rea_goals/goal.py": r'''"""A goal or an entry of `may_change`, and what it asks of the records that it is bound to."""

import contextlib
import difflib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rea_views.base import Json

from .node import Node

VERBS = ("set", "add", "remove", "move", "order", "holds", "answer", "decline", "python", "check")
#: The verbs that only an entry of `may_change` can have.
LEAVES = ("as_done", "named", "polish")


class Mistake(Exception):
    """Something in a task file makes no sense. `where` is the path of keys and indexes that leads to it."""

    def __init__(self, message: str, hint: str = "", where: Iterable[str | int] = ()) -> None:
        super().__init__(message)
        self.hint, self.where = hint, list(where)


@contextlib.contextmanager
def blaming(*where: str | int) -> Iterator[None]:
    """Says where in the task file a mistake is."""
    try:
        yield
    except Mistake as mistake:
        # `..` leaves the key that an outer block named, for another key of the same goal.
        is_beside = mistake.where[:1] == [".."]
        mistake.where = (
            [*where[:-1], *mistake.where[1:]] if is_beside and where[:1] != ("..",) else [*where, *mistake.where]
        )
        raise


def nearest(name: str, known: Iterable[str], lead: str = "there is") -> str:
    """A hint that names what is most like `name`, or else some of what there is."""
    names = sorted(set(known))
    by_lower = {it.lower(): it for it in names}
    close = [by_lower[it] for it in difflib.get_close_matches(name.lower(), by_lower, 3, 0.6)]
    close += [it for it in names if name and name.lower() in it.lower() and it not in close][:3]
    if close:
        return f"did you mean {' or '.join(f'`{it}`' for it in close)}?"
    return f"{lead} {', '.join(names[:40])}" + (", and more" if len(names) > 40 else "") if names else ""


@dataclass(frozen=True)
class Words:
    """Some words of a text: each time that they occur, or only the `nth`."""

    text: str
    nth: int = 0


@dataclass(frozen=True)
class Region:
    """A rectangle of an image, in pixels."""

    left: int
    top: int
    width: int
    height: int


#: Less than a whole record.
Part = Words | Region | None


@dataclass(eq=False)
class Demand:
    """What one field of one record must be, or, if it is optional, may be."""

    goal: "Goal"
    node: Node
    field: str
    want: Json
    part: Part = None
    is_optional: bool = False
    #: Whether it reaches the records inside `node` too.
    is_deep: bool = False
    #: Which of a `one_of`'s alternatives it belongs to, from 1.
    option: int = 0
    #: The demonstration's value, once that is known.
    done: Json = None
    knows_done: bool = False


class Goal:
    """One entry of `goals`, or of `may_change`, which allows an edit and does not demand it."""

    def __init__(self, spec: Json, where: list[str | int]) -> None:
        self.spec: dict[str, Json] = {"free": spec} if isinstance(spec, str) else spec
        self.where, self.key = where, "/".join(map(str, where))
        self.is_optional = where[0] == "may_change"
        self.verb = next((verb for verb in VERBS + LEAVES if verb in self.spec), "free")
        self.demands: list[Demand] = []
        #: The records that it names, and the file that they are in.
        self.nodes: list[Node] = []
        self.file = ""
        #: What is wrong with the attempt, as far as this goal goes.
        self.flaws: list[str] = []

    def addresses(self, key: str = "") -> list[str]:
        named = self.spec.get(key or self.verb, [])
        return [str(it) for it in (named if isinstance(named, list) else [named])]


def refuse(goal: Goal, keys: list[str], why: str) -> None:
    """Raises a mistake if a goal has a key that would be ignored."""
    for key in keys:
        if key in goal.spec:
            raise Mistake(f"`{key}` has no meaning here", why, ["..", key])


def allows_count(count: Json, found: int) -> bool:
    if isinstance(count, dict):
        least, most = count.get("between") or (count.get("at_least", 0), count.get("at_most", found))
        return bool(least <= found <= most)
    return bool(count in ("any", found))
''',

"rea_goals/grading.py": r'''"""Judging one attempt at a task of format 3: each goal, and then the guard."""

from collections.abc import Callable
from dataclasses import dataclass

from rea_views.base import Json, Unreadable

from .attempt import Attempt
from .basis import Basis
from .binding import Bound
from .changes import Change
from .days import by_calendar
from .demands import is_recalculated
from .equality import equals
from .excuses import Excuses
from .fields import read
from .files import above
from .goal import Demand, Goal, Mistake
from .naming import address_of, full_address
from .node import Node
from .places import order_flaw, place_flaw
from .state import State
from .values import brief, is_literal, worded

#: Grades a check of one of the older kinds, such as an answer.
GradeCheck = Callable[[Json], tuple[bool, str]]
#: How many flaws a verdict names.
MOST_NAMED = 3


def told(change: Change) -> str:
    """A change that the guard does not allow, in words."""
    if change.what == "set":
        where = full_address(change.old, change.part, change.field)
        return f"{where}: wanted {brief(change.before)}, found {brief(change.after)}"
    words = {"added": "is new", "removed": "is gone", "moved": "has moved"}
    return f"{full_address(change.node)} {words[change.what]}"


def summed_up(flaws: list[str]) -> str:
    more = len(flaws) - MOST_NAMED
    return "; ".join(flaws[:MOST_NAMED]) + (f"; and {more} more" if more > 0 else "")


@dataclass
class Judgement:
    attempt: Attempt
    #: The changes that nothing allows, and the paths, each with what happened to it.
    changes: list[Change]
    paths: list[tuple[str, str]]

    @property
    def goals(self) -> list[Goal]:
        return self.attempt.bound.goals

    @property
    def passed(self) -> bool:
        return not self.changes and not self.paths and not any(goal.flaws for goal in self.goals)

    def damage(self) -> list[str]:
        flaws = [f"{path} {what}" for path, what in self.paths] + [told(it) for it in self.changes[:MOST_NAMED]]
        return flaws + [""] * len(self.changes[MOST_NAMED:])


def demand_flaw(attempt: Attempt, demand: Demand) -> str | None:
    node = attempt.partner(demand.node)
    if node is None:
        return f"{full_address(demand.node)} is missing"
    found = read(node, demand.field, demand.part)
    if attempt.is_met(demand, found):
        return None
    where = full_address(node, demand.part, demand.field)
    return f"{where}: wanted {worded(demand.want, attempt.context(demand))}, found {brief(found)}"


def unlike_flaw(attempt: Attempt, goal: Goal) -> str | None:
    """Says which record lacks the value that a goal wants all of its records to share."""
    first: dict[str, Json] = {}
    for demand in goal.demands:
        if demand.want == "same" and (node := attempt.partner(demand.node)):
            found = read(node, demand.field, demand.part)
            shared = first.setdefault(demand.field, found)
            if not equals(shared, found, demand.field, node.tree.reading):
                where = full_address(node, demand.part, demand.field)
                return f"{where}: wanted {brief(shared)}, as the first has, found {brief(found)}"
    return None


def judge_fields(attempt: Attempt, goal: Goal) -> None:
    flaws: dict[int, list[str]] = {}
    flawed: set[Node] = set()
    for demand in goal.demands:
        # A cell's type is worth naming only if its value is right.
        if demand.field == "type" and demand.node.is_cell and demand.node in flawed and not demand.option:
            continue
        is_later = is_recalculated(demand) and not (is_literal(demand.want) and demand.field == "value")
        if not demand.is_optional and not is_later:
            own = flaws.setdefault(demand.option, [])
            # Only the first few are named, and naming takes time.
            if len(own) <= MOST_NAMED and (flaw := demand_flaw(attempt, demand)):
                own.append(flaw)
                flawed.add(demand.node)
    goal.flaws += flaws.pop(0, []) or filter(None, [unlike_flaw(attempt, goal)])
    if flaws and all(flaws.values()):
        nearest_option = min(flaws, key=lambda option: len(flaws[option]))
        goal.flaws += flaws[nearest_option]


def judge_records(attempt: Attempt, goal: Goal) -> None:
    """Whether what a goal adds, removes, moves or sorts has been."""
    nodes = [node for node in goal.nodes if node.parent]
    pairing = attempt.pairing_of(nodes[0]) if nodes else None
    if pairing is None or goal.verb in ("set", "holds"):
        return
    flaw = None
    if goal.verb == "order":
        as_done = attempt.order_as_done(goal) if goal.spec.get("as") == "done" else None
        flaw = order_flaw(goal, pairing, as_done)
    elif goal.verb == "remove":
        flaw = next((f"{address_of(node)} is still there" for node in nodes if attempt.partner(node)), None)
    elif lost := next((node for node in nodes if not pairing.partner(node) and not node.is_blank), None):
        flaw = f"has no new {lost.kind}" if goal.verb == "add" else f"{address_of(lost)} is gone"
    elif found := [node for node in nodes if node.partner]:
        flaw = place_flaw(goal, found, attempt.bound.anchors.get(goal, {}), pairing)
    if flaw:
        goal.flaws.append(f"{pairing.new.path} {flaw}")


def unmade_file(attempt: Attempt, goal: Goal) -> str | None:
    """The new file that a goal looks into, if the attempt has not made it. Nothing has then been removed from it."""
    made = (it for it in attempt.bound.files.arrivals if not it.source and not it.goal.is_optional)
    trees = {node.tree for node in goal.nodes} | {tree for own, tree, _ in attempt.bound.final if own is goal}
    names = {tree.path for tree in trees}
    missing = (it for it in made if it.name in names and it.goal.flaws and it.name not in attempt.survey.found)
    return next((it.name for it in missing), None)


def attempt_at(task: Json, basis: Basis, state: State) -> Attempt:
    if "of" not in task:
        return Attempt(Bound(task, basis), state)
    # A verifier has this module only if its task is a chain.
    from .chain_attempt import ChainAttempt

    return ChainAttempt(task, basis, state)


def judge_goals(attempt: Attempt, grade_check: GradeCheck) -> None:
    """Finds each goal's flaws, but for those that only LibreOffice or the guard can."""
    for goal in attempt.goals_in_turn():
        judge_records(attempt, goal)
        if not goal.flaws and goal.verb in ("remove", "holds") and (path := unmade_file(attempt, goal)):
            goal.flaws.append(f"there is no {path}")
        if not goal.flaws:
            judge_fields(attempt, goal)
        if "check" in goal.spec:
            passed, found = grade_check(goal.spec["check"])
            goal.flaws += [] if passed else [found]
        elif goal.verb == "python":
            # A verifier has this module, and the one for formulas, only if its task needs it.
            from .python_goals import python_flaws

            goal.flaws += python_flaws(attempt, goal)


def judge(task: Json, basis: Basis, state: State, grade_check: GradeCheck) -> Judgement:
    attempt = attempt_at(task, basis, state)
    judge_goals(attempt, grade_check)
    if any(is_recalculated(demand) for goal in attempt.bound.goals for demand in goal.demands):
        from .formulas import judge_formulas

        judge_formulas(attempt)
    judgement = Judgement(attempt, [], [])
    guard(judgement)
    attempt.settle()
    return judgement


def guard(judgement: Judgement) -> None:
    """Finds what has changed for no reason that the task gives."""
    attempt = judgement.attempt
    judgement.paths += attempt.survey.flaws()
    for name in attempt.bound.files.trees:
        guard_file(judgement, name)
    for leave in attempt.bound.leaves:
        if leave.verb in ("add", "move"):
            guard_places(judgement, leave)
    for path, what in judgement.paths:
        if holder := above(path, attempt.bound.files.held):
            holder.flaws.append(f"{path} {what}")


def guard_file(judgement: Judgement, name: str) -> None:
    """Looks into a file that goals read. A flaw in a new record costs only its goal."""
    attempt, files = judgement.attempt, judgement.attempt.bound.files
    adder = next((it.goal for it in files.arrivals if it.name == name and not it.source), None)
    # In a file that may change, only what a goal adds or holds is guarded.
    is_freed = files.is_freed(name) and not above(name, files.held)
    if not is_freed and attempt.trees[name].path not in attempt.state.home.entries:
        return
    if not is_freed and name in attempt.unreadable:
        if adder is None:
            judgement.paths.append(("", attempt.unreadable[name]))
        elif "*" not in files.trees[name].root.covered:
            adder.flaws.append(attempt.unreadable[name])
        return
    excuses = Excuses(attempt, name)
    for change in attempt.unexcused(name, excuses.damage()):
        owner = change.old.adder() or adder
        holder = excuses.holder_of(change) or above(name, files.held)
        if is_freed and not holder and (adder or owner is None or owner.is_optional):
            continue
        if owner and not owner.is_optional:
            owner.flaws.append(told(change) if len(owner.flaws) < MOST_NAMED else "")
            continue
        judgement.changes.append(change)
        if holder and not holder.flaws:
            holder.flaws.append(told(change))


def guard_places(judgement: Judgement, leave: Goal) -> None:
    """What may be added or moved is damage if it is not where the entry of `may_change` says."""
    attempt = judgement.attempt
    for node in leave.nodes:
        if node.parent and node.partner and (node.added_by or has_moved(attempt, node)):
            anchors = attempt.bound.anchors.get(leave, {})
            if flaw := place_flaw(leave, [node], anchors, attempt.pairings[node.tree.path]):
                judgement.paths.append((node.tree.path, flaw))


def has_moved(attempt: Attempt, node: Node) -> bool:
    return node.partner is not None and node.partner.parent is not attempt.partner(node.owner)


def verdicts(task: Json, basis: Basis, state: State, grade_check: GradeCheck) -> list[tuple[bool, str]]:
    """Whether each goal holds and what was found, and last the same for the guard."""
    with by_calendar(task.get("calendar")):
        try:
            judgement = judge(task, basis, state, grade_check)
        except (Mistake, Unreadable, ImportError, OSError):
            raise
        except Exception as error:
            # The agent controls the files, so an error that they cause must fail the attempt, and not abort grading.
            why = f"files that cannot be graded ({type(error).__name__}: {error})"
            return [(False, why)] * (len(task["goals"]) + 1)
    found = [(not goal.flaws, summed_up(goal.flaws) or "it is so") for goal in judgement.goals]
    return [
        *found,
        (not judgement.changes and not judgement.paths, summed_up(judgement.damage()).strip() or "no change"),
    ]
''',

"rea_goals/likeness.py": r'''"""How alike two records are, by the values and words that they share."""

import re
from collections import Counter
from collections.abc import Iterable

from rea_views.base import Json

from .fields import cells_of, values_of
from .node import Node
from .record import Fields
from .values import is_literal

#: A large record is told by this many of the records in it.
MOST_RECORDS = 200
#: Where there are more pairs than this, only those that share something rare are compared.
MOST_PAIRS = 2500
RARE = 5
SAME_ID, SAME_HEADING = 0.2, 0.3
WORD = re.compile(r"\w+")

Tokens = set[Json]


def add_value(tokens: Tokens, name: Json, value: Json) -> None:
    text = str(value).removesuffix(".0")
    tokens.add((name, text))
    if isinstance(value, str) and len(words := WORD.findall(text[:2000])) > 1:
        tokens.update((name, "word", word) for word in words)


def references_now(node: Node, content: Fields) -> Fields:
    """The fields that refer to a renamed record, with its new label."""
    linked = (link["field"] for link in node.tree.reading.links if link["from"] == node.kind)
    return {name: node.tree.renamed.get(content[name], content[name]) for name in linked if name in content}


def tokens_of(node: Node, columns: dict[int, int] | None = None, as_wanted: bool = False) -> Tokens:
    """What tells a record from others. `columns` renumbers a row's cells, and `as_wanted` puts in the goals' values."""
    tokens: Tokens = set()
    if node.is_line and node.kind == "column":
        return {str(cell.fields.get("value")) for cell in cells_of(node)[:MOST_RECORDS]}
    waiting = [node]
    for current in waiting:
        content = node.tree.reading.content(current.kind, current.fields)
        if node.tree.renamed:
            content = content | references_now(current, content)
        for demand in current.demands:
            if demand.is_optional or demand.part or (demand.want == "any" and not as_wanted):
                continue
            is_known = is_literal(demand.want) or (demand.want == "done" and demand.knows_done)
            is_content = bool(node.tree.reading.content(current.kind, {demand.field: None}))
            if is_known and is_content and as_wanted:
                content = content | {demand.field: demand.done if demand.want == "done" else demand.want}
            elif demand.want in ("done", "any") and not is_known:
                content = {name: value for name, value in content.items() if name != demand.field}
        place = (columns.get(current.number) if columns else current.number) if current.is_cell else current.kind
        for name, value in content.items() if place is not None else ():
            if value is not None:
                add_value(tokens, (place, name), value)
            if current.kind == "line" and name != "text":
                tokens.add(name)
        if len(waiting) < MOST_RECORDS and (current.record.children or current.is_touched):
            waiting += [child for child in current.children if child.is_touched or child.record.key][:MOST_RECORDS]
    return tokens


class Likeness:
    """Scores records against some candidates, from 0 to 1. What many siblings share counts for little."""

    def __init__(self, candidates: list[Node], siblings: Iterable[Node], columns: dict[int, int] | None = None) -> None:
        self.tokens = {node: tokens_of(node, columns) for node in candidates}
        self.counts = Counter(token for tokens in self.tokens.values() for token in tokens)
        for sibling in siblings:
            self.counts.update(tokens_of(sibling, columns))
        self.weights = {node: self.weight(tokens) for node, tokens in self.tokens.items()}
        self.own: dict[Node, list[Tokens]] = {}
        self.holders: dict[Json, list[Node]] = {}

    def weight(self, tokens: Tokens) -> float:
        return sum(1 / self.counts.get(token, 1) for token in tokens)

    def forms(self, node: Node) -> list[Tokens]:
        """A record's tokens as the goals want it, and as the seed has it."""
        if node not in self.own:
            self.own[node] = (
                [tokens_of(node, as_wanted=True), tokens_of(node)] if node.is_touched else [tokens_of(node)]
            )
        return self.own[node]

    def score(self, node: Node, candidate: Node) -> float:
        best = 0.0
        for doubt, tokens in enumerate(self.forms(node)):
            if shared := self.weight(tokens & self.tokens[candidate]):
                share = 0.6 * shared / self.weight(tokens) + 0.4 * shared / self.weights[candidate]
                best = max(best, share * 0.9**doubt)
        own_id = node.tree.reading.ids.get(node.kind)
        has_same_id = own_id in node.fields and node.fields[own_id] == candidate.fields.get(own_id or "")
        return best + SAME_ID * has_same_id + SAME_HEADING * self.has_same_heading(node, candidate)

    def has_same_heading(self, row: Node, candidate: Node) -> bool:
        """Whether two rows begin with a text that no other does, as one of totals does whatever its numbers."""
        if not (row.is_line and row.kind == "row") or row.removed_by or row.added_by:
            return False
        heading = next(iter(values_of(row)), None)
        token = ((1, "value"), heading)
        return isinstance(heading, str) and self.counts[token] == 1 and token in self.tokens[candidate]

    def worth_scoring(self, node: Node, rivals: int) -> Iterable[Node]:
        if rivals * len(self.tokens) <= MOST_PAIRS:
            return self.tokens
        if not self.holders:
            for candidate, tokens in self.tokens.items():
                for token in tokens:
                    self.holders.setdefault(token, []).append(candidate)
        lists = (self.holders.get(token, []) for tokens in self.forms(node) for token in tokens)
        return {candidate for holders in lists if len(holders) <= RARE for candidate in holders}
''',

"rea_goals/loose_cells.py": r'''"""Binding the goals on new cells that `may_change` lets move or change their order, as for a summary or a total."""

import contextlib
import re
from dataclasses import dataclass

from rea_documents.cells import box_of
from rea_views.base import Json

from .address import Address
from .finding import NoMatch, find
from .floating import Block, Spot, blanks_along, flaw_in, fresh_cells, locate, trimmings
from .goal import Goal
from .naming import address_of
from .node import Node, Tree

CELLS = re.compile(r"[A-Z]{1,3}\d+(?::[A-Z]{1,3}\d+)?")
#: Each of these cells is compared with each new one of an attempt.
MOST_CELLS = 2000


@dataclass
class Cells:
    """A range of a sheet, numbered as in the demonstration, with the goal or the entry that names it."""

    goal: Goal
    sheet: Node
    spots: list[Spot]


def cells_named(goal: Goal, tree: Tree, address: Address) -> Cells | None:
    if not address.steps or not address.steps[-1].is_bare or not CELLS.fullmatch(address.steps[-1].word):
        return None
    left, top, right, bottom = box_of(address.steps[-1].word)
    with contextlib.suppress(NoMatch):
        sheet = find(tree.root, Address(address.steps[:-1]))[0].node
        if sheet.is_sheet and (right - left + 1) * (bottom - top + 1) <= MOST_CELLS:
            spots = [(row, column) for row in range(top, bottom + 1) for column in range(left, right + 1)]
            return Cells(goal, sheet, spots)
    return None


def loose_spots(cells: Cells, leaves: list[Cells]) -> list[Spot]:
    """Those of a goal's cells that may move. The rest of a row that the seed leaves blank goes along with them."""
    loose = {spot for leave in leaves if leave.sheet is cells.sheet for spot in leave.spots}
    rows = {row for row, _ in loose if cells.sheet.line("row", row).is_blank}
    return [spot for spot in cells.spots if spot in loose or spot[0] in rows]


def blocks_of(values: dict[Spot, Json], leaves: list[Cells]) -> list[Block]:
    places = {spot: it.goal.spec["place"] for it in leaves if it.goal.verb == "move" for spot in it.spots}
    unordered = {spot for it in leaves if it.goal.verb == "order" for spot in it.spots}
    blocks: list[Block] = []
    last = -1
    for spot in sorted(it for it in values if values[it] is not None):
        if spot[0] > last + 1:
            blocks.append(Block())
        blocks[-1].values[spot], last = values[spot], spot[0]
        blocks[-1].places |= {spot: places[spot]} if spot in places else {}
        blocks[-1].is_unordered |= spot in unordered
    return blocks


def find_cells(sheet: Node, values: dict[Spot, Json], named: list[Cells], leaves: list[Cells]) -> dict[Spot, Node]:
    """The cells of the attempt's `sheet` for those that have these `values` in the demonstration."""
    fresh = fresh_cells(sheet)
    cells: dict[Spot, Node] = {}
    for block in blocks_of(values, leaves):
        found = locate(block, fresh)
        goals = [it.goal for it in named if not block.values.keys().isdisjoint(it.spots)]
        if flaw := flaw_in(block, found, sheet, fresh):
            goals[0].flaws.append(f"{sheet.tree.path} {', '.join(goals[0].addresses())}: {flaw}")
        for trimming in trimmings(set(found.values()), fresh, named[0].sheet.tree.root.record) if block.places else ():
            trimming.freed_by = leaves[0].goal
        cells |= {spot: fresh[other] for spot, other in found.items() if other in fresh}
        for spot, other in blanks_along(values.keys() - block.values.keys(), found).items():
            if (cell := sheet.line("row", other[0]).cell(other[1])).is_blank or other in fresh:
                cells[spot] = cell
        fresh = {spot: cell for spot, cell in fresh.items() if spot not in found.values()}
    return cells


def stray_cell(sheet: Node, answered: set[Node | None]) -> str | None:
    """On a new sheet the guard cannot tell what has moved from what is new, so all that nothing answers for is."""
    strays = (it for it in sheet.below("cell") if not (it.is_blank or it.freed_by or it in answered))
    return next((f"{sheet.tree.path} {address_of(cell)} is new" for cell in strays), None)
''',

"rea_goals/naming.py": r'''"""Writing the address of a record: the shortest that names it alone."""

import json
import re
from collections import Counter

from rea_documents.cells import area, letters
from rea_views.base import Json

from .equality import spelled
from .fields import label_field, label_of, title_of
from .goal import Part, Region, Words
from .node import Node
from .record import WITHIN

#: A longer label is cut, and ends in an ellipsis.
LONGEST_LABEL = 48


def quoted_name(name: str) -> str:
    return name if re.fullmatch(r"[\w*#@./:-]+", name) else "'" + name.replace("'", "''") + "'"


def singular(kind: str) -> str:
    is_plural = len(kind) > 3 and re.search("[^isu]s$", kind) and kind not in ("series", "contents")
    return quoted_name(re.sub("ies$", "ys", kind)[:-1] if is_plural else kind)


def shortened(value: Json) -> str:
    text = spelled(value).strip()
    line = text.partition("\n")[0][:LONGEST_LABEL]
    return text if line == text else f"{line.rstrip()}…"


def condition(field: str, value: Json) -> str:
    text = shortened(value)
    is_plain = not re.search(r"""[\[\]"'\\\x00-\x1f]""", text)
    return f"[{quoted_name(field)}={text if is_plain else json.dumps(text, ensure_ascii=False)}]"


def of_kind(scope: Node, kind: str) -> list[Node]:
    counted = scope.tree.counted
    if (scope, kind) not in counted:
        counted[scope, kind] = [node for node in scope.below(kind) if node.adder() is scope.adder()]
    found: list[Node] = counted[scope, kind]
    return found


def is_alone(scope: Node, node: Node, fields: tuple[str | None, ...]) -> bool:
    """Whether no other record of its kind in `scope` has the same values. None stands for the label."""

    def values(node: Node) -> tuple[str, ...]:
        return tuple(shortened(node.fields.get(field) if field else label_of(node)) for field in fields)

    counted = scope.tree.counted
    if (scope, node.kind, fields) not in counted:
        counted[scope, node.kind, fields] = Counter(map(values, of_kind(scope, node.kind)))
    return all(values(node)) and counted[scope, node.kind, fields][values(node)] <= 1


def telling_fields(node: Node) -> list[str]:
    """The fields that may tell a record from the others, the best first."""
    reading, label = node.tree.reading, label_field(node)
    content = reading.content(node.kind, node.fields)
    others = [name for name, value in content.items() if name not in (label, WITHIN) and not isinstance(value, tuple)]
    others.sort(key=lambda name: (name.count("/"), len(spelled(content[name])) > LONGEST_LABEL))
    own_id = [name for name in [reading.ids.get(node.kind)] if name in node.fields]
    return [name for name in (label, *others[:8], *own_id) if name and name in node.fields]


def step_in(scope: Node, node: Node) -> str | None:
    """A step that names `node` alone in `scope` by what it is, and not by its place."""
    kind, is_document = singular(node.kind), node.tree.reading.profile.is_document
    if (
        node.kind == "shape"
        and is_document
        and scope is node.parent
        and scope.kind == "slide"
        and title_of(scope) is node
    ):
        return "title"
    is_only = of_kind(scope, node.kind) in ([node], [])
    if (
        (is_document or node.kind == "line")
        and (node.kind == "sheet" or not is_only)
        and is_alone(scope, node, (None,))
    ):
        return f"{kind} {json.dumps(shortened(label_of(node)), ensure_ascii=False)}"
    if is_only:
        return kind
    fields = [] if is_document else telling_fields(node)
    tried = [(field,) for field in fields[:3]] + [(a, b) for at, a in enumerate(fields[:4]) for b in fields[at + 1 : 6]]
    for chosen in [*tried, *((field,) for field in fields[3:])]:
        if is_alone(scope, node, chosen):
            return kind + "".join(condition(field, node.fields[field]) for field in chosen)
    return None


def in_grid(grid: Node, reference: str) -> str:
    if not grid.parent:
        return reference
    return f"{quoted_name(grid.fields['name'])}!{reference}" if grid.is_sheet else f"{address_of(grid)} {reference}"


def address_of(node: Node) -> str:
    if not node.parent:
        return ""
    if node.is_cell:
        return in_grid(node.owner.owner, area(node.number, node.owner.number))
    if node.is_line:
        name = str(node.number) if node.kind == "row" else letters(node.number)
        return in_grid(node.owner, f"{name}:{name}")
    # In a document, a shape or a chart is always named with its slide or its sheet.
    is_local = node.tree.reading.profile.is_document and node.owner.parent and node.owner.kind != "page"
    if not is_local and (step := step_in(node.tree.root, node)):
        return step
    step = step_in(node.owner, node)
    if step is None:
        counted, among = node.tree.counted, of_kind(node.owner, node.kind)
        places = counted.setdefault((node.owner, node.kind, "places"), {})
        places.update({} if places else {it: at for at, it in enumerate(among, 1)})
        step = f"{singular(node.kind)} {places.get(node, node.number)}"
    return f"{address_of(node.owner)} {step}".strip()


def part_step(part: Part) -> str:
    if isinstance(part, Region):
        return f"region {part.left},{part.top} {part.width}x{part.height}"
    if isinstance(part, Words):
        return f"words {json.dumps(part.text, ensure_ascii=False)} {part.nth or ''}".strip()
    return ""


def full_address(node: Node, part: Part = None, field: str = "") -> str:
    """The file, the record and the field, for a message."""
    pieces = (node.tree.path, address_of(node), part_step(part), field.removesuffix("[]"))
    return " ".join(piece for piece in pieces if piece)
''',

"rea_goals/node.py": r'''"""A record in its place in an outline, with what the goals say of it."""

from collections.abc import Iterator
from itertools import chain
from typing import Any, TypeAlias

from rea_views.base import Json

from .profile import LINE_FIELDS, MAY_BE_BLANK
from .record import BLANK, Outline, Reading, Record

#: Goals and demands refer to nodes, and so `goal.py` defines them after this module. A node only carries them.
Goal: TypeAlias = Any
Demand: TypeAlias = Any


class Node:
    """Nodes are made as they are needed, so most records of a large file never get one."""

    added_by: Goal | None = None
    removed_by: Goal | None = None
    moved_by: Goal | None = None
    ordered_by: Goal | None = None
    #: The goal that says that it is as in the seed, whatever `may_change` allows.
    held_by: Goal | None = None
    #: The goal or the entry of `may_change` that takes it out of the guard, with all that is in it.
    freed_by: Goal | None = None
    demands: tuple[Demand, ...] = ()
    #: The kinds of its children that a goal answers for.
    covered: frozenset[str] = frozenset()
    #: The records that goals add to it.
    new: tuple["Node", ...] = ()
    #: Whether `may_change` lets it be added though the demonstration has none like it, so its content is unknown.
    is_unseen = False
    #: Whether a goal changes it, or anything in it.
    is_touched = False
    #: The same record in the other state, and whether its children have got theirs.
    partner: "Node | None" = None
    is_paired = False
    _lanes: dict[str, list["Node"]] | None = None
    _filled: set[int] | None = None
    _children: list["Node"] | None = None

    def __init__(self, record: Record, parent: "Node | None", tree: "Tree", number: int = 0) -> None:
        self.record, self.kind, self.fields = record, record.kind, record.fields
        #: Its place among the siblings of its kind, from 1. For a cell, its column.
        self.parent, self.tree, self.number = parent, tree, number

    @property
    def children(self) -> list["Node"]:
        if self._children is None:
            self._children, self._lanes = [], {}
            for record in self.record.children:
                self.append(record)
        return self._children

    def append(self, record: Record) -> "Node":
        lane = self.lane(record.kind)
        is_cell = self.kind == "row" and self.tree.reading.profile.is_document and record.kind == "cell"
        child = Node(record, self, self.tree, record.fields["column"] if is_cell else len(lane) + 1)
        lane.append(child)
        self.children.append(child)
        return child

    def lane(self, kind: str) -> list["Node"]:
        """Its children of one kind."""
        _ = self.children
        assert self._lanes is not None
        return self._lanes.setdefault(kind, [])

    def drop(self, child: "Node") -> None:
        self.children.remove(child)
        self.lane(child.kind).remove(child)

    @property
    def is_blank(self) -> bool:
        if self.kind == "column" and self.is_line and self.parent:
            return self not in self.parent.new and self.number not in self.parent.filled_columns()
        return self.record.key == BLANK and self.kind in MAY_BE_BLANK

    def filled_columns(self) -> set[int]:
        """The numbers of a grid's columns that have something in them. Cells are kept in the rows."""
        if self._filled is None:
            rows = (row for row in self.record.children if row.kind == "row")
            self._filled = {cell.fields["column"] for row in rows for cell in row.children if cell.key}
        return self._filled

    @property
    def is_sheet(self) -> bool:
        """Whether it has rows and columns without end."""
        reading = self.tree.reading
        return reading.profile.is_document and self.kind == ("" if reading.format == "csv" else "sheet")

    @property
    def is_grid(self) -> bool:
        return self.is_sheet or (self.kind == "table" and self.tree.reading.profile.is_document)

    @property
    def is_line(self) -> bool:
        """Whether it is a row or a column of a grid."""
        return self.kind in ("row", "column") and self.tree.reading.profile.is_document

    @property
    def is_cell(self) -> bool:
        return self.kind == "cell" and self.tree.reading.profile.is_document

    @property
    def owner(self) -> "Node":
        assert self.parent is not None
        return self.parent

    def line(self, kind: str, number: int) -> "Node":
        """A grid's row or column. One past the end is like the last, which in a sheet stands for all the rest."""
        lane = self.lane(kind)
        while len(lane) < number:
            self.append(Record(kind, lane[-1].fields if lane and lane[-1].is_blank else {}))
        return lane[number - 1]

    def cell(self, column: int) -> "Node":
        """A row's cell. One that the file does not have is empty, and looks as its row and its column do."""
        for cell in self.lane("cell"):
            if cell.number == column:
                return cell
        looks = (self.owner.line("column", column).fields if self.owner.is_sheet else {}) | self.fields
        own = {name: value for name, value in looks.items() if name not in LINE_FIELDS}
        return self.append(Record("cell", own | {"column": column}))

    def lineage(self) -> Iterator["Node"]:
        """Itself, and then the records that hold it. A cell is held by its column as well as by its row."""
        node: Node | None = self
        while node:
            yield node
            if node.is_cell and node.number <= len(columns := node.owner.owner.lane("column")):
                yield columns[node.number - 1]
            node = node.parent

    def below(self, kind: str | None = None) -> Iterator["Node"]:
        """The records in it at any depth, in the file's order, and after them those that goals add."""
        waiting = [*reversed(self.new), *reversed(self.children)]
        while waiting:
            node = waiting.pop()
            if kind in (None, node.kind):
                yield node
            is_worth_it = not (node.is_line and kind in ("row", "column", "sheet"))
            if is_worth_it and (node.record.children or node.new or node._children):
                waiting += [*reversed(node.new), *reversed(node.children)]

    def adder(self) -> Goal | None:
        """The goal that adds it, or the record that it is in."""
        return next((node.added_by for node in self.lineage() if node.added_by), None)

    def touch(self) -> None:
        node: Node | None = self
        while node and not node.is_touched:
            node.is_touched, node = True, node.parent

    def route(self) -> list[Json]:
        """The way to it from the root, which `follow` takes in another tree of the same file."""
        if not self.parent:
            return []
        step = ["new", self.parent.new.index(self)] if self in self.parent.new else [self.kind, self.number]
        return [*self.parent.route(), step]

    def follow(self, route: list[Json]) -> "Node | None":
        node = self
        for kind, number in route:
            if node.is_line and kind == "cell":
                node = node.cell(number)
            elif node.is_sheet and kind in ("row", "column"):
                node = node.line(kind, number)
            else:
                lane = node.new[number : number + 1] if kind == "new" else node.lane(kind)
                # A record is at its own number, unless one before it was dropped.
                likeliest = chain(lane[number - 1 : number], lane)
                if not (found := next((it for it in likeliest if kind == "new" or it.number == number), None)):
                    return None
                node = found
        return node


class Tree:
    """The nodes of one file in one state."""

    def __init__(self, path: str, outline: Outline, reading: Reading) -> None:
        self.path, self.outline, self.reading = path, outline, reading
        self.root = Node(outline.root, None, self)
        #: The records that goals add or move, which may turn up anywhere in the attempt.
        self.arrivals: list[Node] = []
        #: In a chain, whether the demonstration has each new row below all others, in the place of a blank one.
        self.is_appended: dict[Node, bool] = {}
        #: Whether a goal adds, removes or moves a column. If none does, columns are paired by their place.
        self.moves_columns = False
        #: The labels that the other state has for the records that it has renamed.
        self.renamed: dict[Json, Json] = {}
        #: What `naming` has counted.
        self.counted: dict[Json, Json] = {}
''',

"rea_goals/number_formats.py": r'''"""Number formats by what they show, since one look has many spellings."""

import re

from rea_views.base import Json

#: What shows nothing: a colour, a locale, padding, quotes and escapes.
SILENT = re.compile(r'\[(?![$hms])[^\]]*\]|\[\$-[^\]]*\]|[_*].|["\\]')
#: The fields that say one thing about a cell's number format.
FACTS = ("decimals", "thousands", "percent", "currency")


def first_section(code: Json) -> str:
    plain = SILENT.sub("", str(code or "General"))
    return re.sub(r"\[\$([^\]-]*)[^\]]*\]", r"\1", plain).split(";")[0].strip()


def facts_of(code: Json) -> dict[str, Json]:
    """What a format does to a number. A format for dates, or the general one, has no such facts."""
    section = first_section(code)
    if not (digits := re.search(r"[#0?][#0?,]*(?:\.([0#?]*))?", section)) or re.search("(?i)yy|h:|m:s", section):
        return {}
    around = section.replace(digits[0], "", 1).replace(" ", "").replace("\xa0", "")
    return {
        "decimals": len(digits[1] or ""),
        "thousands": "," in digits[0],
        "percent": "%" in around,
        "currency": around.replace("%", "") or None,
        "digits": max(digits[0].partition(".")[0].count("0"), 1),
    }


def is_same_format(one: Json, other: Json) -> bool:
    return bool((facts_of(one) or first_section(one).lower()) == (facts_of(other) or first_section(other).lower()))
''',

"rea_goals/outline.py": r'''"""From a file to its outline."""

import contextlib
import re
from collections import Counter

from rea_views.base import Json
from rea_views.home import Home
from rea_views.text import decode_text, marked_encoding

from .outline_plain import PlainOutliner, add_rows
from .outline_xml import FoldedTooSoon
from .record import Fields, Outline, Reading, Record, sealed

TEXT_FORMATS = ("text", "csv", "ini", "json", "jsonl", "toml", "yaml", "xml", "ical", "po")
LINE_ENDINGS = {"\r\n": "CRLF", "\n": "LF", "\r": "CR"}
#: A longer file has no `text`, which would double the memory that it takes.
LONGEST_TEXT = 4 << 20


def unlinked(home: Home, path: str, reading: Reading) -> Record:
    """The records of a file, with ids as the file has them."""
    root, outliner = Record(""), PlainOutliner(reading)
    if reading.format == "xml":
        with contextlib.suppress(FoldedTooSoon):
            outliner.value(root, "", home.folded_xml(path, outliner.markup.folding()))
            return root
        root = Record("")
    if reading.format in ("xlsx", "ods", "docx", "odt", "pptx", "odp"):
        view = home.office_view(path, reading.format)
    else:
        view = home.viewed(path, reading.format)[1]
        del home.views[path, reading.format]
    if reading.format == "csv":
        add_rows(root, view["rows"])
    elif reading.profile.is_document:
        from .outline_office import add_document

        add_document(root, view)
    else:
        outliner.file(root, reading.format, view)
    return root


def storage_of(path: str, data: bytes, text: str, reading: Reading) -> Fields:
    """How a file of lines is stored."""
    marked = marked_encoding(data)
    is_utf8 = data.decode(errors="replace").lstrip("\ufeff") == text
    fields = {"encoding": "utf-8" if is_utf8 else "utf-16" if marked else "windows-1252"}
    if ending := re.search("\r\n|\r|\n", text):
        fields["line_endings"] = LINE_ENDINGS[ending[0]]
    if reading.format == "csv":
        from rea_documents.csv import delimiter_of

        if delimiter := delimiter_of(path, text):
            fields["delimiter"] = delimiter
    return fields


def nest(root: Record, kind: str, field: str, key: str) -> None:
    """Makes a tree of records that are stored side by side, each with the ids of its children in `field`."""
    for owner in list(root.walk()):
        loose = {child.fields.get(key): child for child in owner.children if child.kind == kind}
        listed = {own for child in loose.values() for own in child.fields.get(field, ())}
        tops = [child for own, child in loose.items() if own not in listed]
        waiting, placed = list(tops), set()
        while waiting:
            parent = waiting.pop()
            ids = [own for own in parent.fields.pop(field, ()) if own in loose]
            for own in ids:
                # A record that is listed twice is shown once, which also keeps a circle from being followed.
                child = Record(kind, {"same_as": own}) if own in placed else loose[own]
                waiting.append(parent.add(child))
                placed.add(own)
        if placed:
            owner.children = [it for it in owner.children if it.kind != kind or it.fields.get(key) not in placed]


def labels_of(root: Record, links: list[Json]) -> dict[str, Json]:
    """The label of each record that can be referred to, by `KIND:ID`. A label that repeats gets a number."""
    targets = {link["to"]: link for link in links}
    labels: dict[str, Json] = {}
    seen = Counter[Json]()
    for record in root.walk() if links else ():
        link, fields = targets.get(record.kind), record.fields
        is_picked = link and ("among" not in link or fields.get(link["among"][0]) == link["among"][1])
        if link and is_picked and link["key"] in fields:
            label = fields.get(link["label"], record.kind)
            seen[record.kind, label] += 1
            count = seen[record.kind, label]
            labels.setdefault(f"{record.kind}:{fields[link['key']]}", label if count == 1 else f"{label} ({count})")
    return labels


def linked(root: Record, reading: Reading, shared: dict[int, Record]) -> Outline:
    """Finishes an outline: an id that refers to a record becomes that record's label."""
    for kind, field in reading.written.get("nests", {}).items():
        nest(root, kind, field, reading.ids[kind])
    labels = labels_of(root, reading.links)
    by_kind: dict[str, list[Json]] = {}
    for link in reading.links:
        by_kind.setdefault(link["from"], []).append(link)
    for record in root.walk() if labels else ():
        for link in by_kind.get(record.kind, ()):
            held = record.fields.get(link["field"])
            if isinstance(held, tuple):
                record.fields[link["field"]] = tuple(labels.get(f"{link['to']}:{own}", own) for own in held)
            elif held is not None:
                record.fields[link["field"]] = labels.get(f"{link['to']}:{held}", held)
    return Outline(sealed(root, reading, shared), labels)


def text_of_file(home: Home, path: str) -> str | None:
    if home.entries[path].get("size", 0) > LONGEST_TEXT:
        return None
    return decode_text(home.read_within_limit(path))


def finished(root: Record, home: Home, path: str, reading: Reading, shared: dict[int, Record]) -> Outline:
    """The outline of a file whose records are `root`. Those that are in `shared` are not kept twice."""
    text = text_of_file(home, path) if reading.format in TEXT_FORMATS else None
    if text is not None and reading.format in ("text", "csv"):
        root.fields |= storage_of(path, home.read(path), text, reading)
    outline = linked(root, reading, shared)
    outline.text = text
    return outline


def read_outline(home: Home, path: str, reading: Reading, shared: dict[int, Record]) -> Outline:
    """Raises `NoView` if the file is not in the reading's format."""
    return finished(unlinked(home, path, reading), home, path, reading, shared)
''',

"rea_goals/outline_plain.py": r'''"""Outlines of maps, lists, lines, tables of text, images and archives."""

import ast
import contextlib
import re
import sys
from collections import Counter

from rea_views.base import Json, is_element

from .outline_xml import Markup, joined
from .record import WITHIN, Fields, Reading, Record, frozen

#: `key=value`, `key: value`, `set key value` or `call("key", value);`, perhaps commented out.
SETTING = re.compile(
    r'[ \t]*(#?)(?:\w+\(|set +)?"?([A-Za-z_*][\w.*/-]*)"?(?: *[=,]|:[ \t]|[ \t])[ \t]*(.*?)(?:\);)?[ \t]*', re.ASCII
)
PAIR = re.compile(r'([A-Za-z_][\w.-]*)=(?:"((?:[^"\\]|\\.)*)"|((?:(?! +[A-Za-z_][\w.-]*=).)*)) *')
#: What GVariant's text has beside Python's: the names of types, and its own true and false.
GVARIANT = re.compile(r"""('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")|\b(true|false)\b|\b(?:u?int\d\d|byte|double) |@\S+ """)


def setting_of(line: str) -> tuple[str, str] | None:
    """The key and the value that a line sets. A comment such as `#key=0` gives the default of a number or a switch."""
    if not (found := SETTING.fullmatch(line)):
        return None
    comment, key, value = found.groups()
    is_default = "=" in line and re.fullmatch(r"[+-]?[0-9]{1,10}|true|false", value)
    return (key, value) if not comment or is_default else None


def pairs_of(line: str) -> Fields | None:
    """The fields of a line that is nothing but `key=value` pairs."""
    found = list(PAIR.finditer(line))
    if not found or sum(len(pair[0]) for pair in found) != len(line):
        return None
    return {pair[1]: pair[2] or pair[3] or "" for pair in found}


def variant_value(text: Json) -> Json:
    """A value in GVariant's text as a plain one. What Python cannot read stays text."""
    with contextlib.suppress(SyntaxError, ValueError, TypeError):
        value = ast.literal_eval(GVARIANT.sub(lambda found: found[1] or (found[2] or "").title(), text))
        members = value if isinstance(value, list | tuple) else [value]
        if all(isinstance(member, str | int | float) for member in members):
            return tuple(members) if members is value else value
    return text


class PlainOutliner:
    """A map's keys lengthen a field's name, and the members of a list are records unless all are plain values."""

    def __init__(self, reading: Reading) -> None:
        self.reading, self.markup = reading, Markup(reading)
        self.maps = set(reading.written.get("maps", []))

    def file(self, record: Record, kind: str, view: Json) -> None:
        """Fills `record` from the view of a file or of an archive's entry."""
        if kind in ("zip", "tar"):
            for entry in view["entries"]:
                self.entry(record, entry)
        elif kind == "image":
            record.fields |= {name: view[name] for name in ("width", "height", "pixels", "sha256") if name in view}
            for page in view.get("more_pages", []):
                self.file(record.add(Record("page")), kind, page)
        elif kind == "sqlite":
            for name, table in view["tables"].items():
                record.fields[f"columns/{name}"] = tuple(table["columns"])
                for row in table["rows"]:
                    self.value(record.add(Record(name)), "", row)
        elif kind == "dconf":
            for group, keys in view["groups"].items():
                settings = {key: variant_value(text) for key, text in keys.items() if not key.endswith(":view")}
                record.fields |= {joined(group, key): value for key, value in settings.items()}
        elif kind == "ini":
            self.value(record, "", view["groups"])
        elif kind in ("text", "named") and isinstance(view, dict) and list(view) == ["lines"]:
            self.lines(record, view["lines"])
        else:
            self.value(record, "", view)

    def entry(self, archive: Record, entry: Json) -> None:
        # Archivers differ in whether they list a folder that has files.
        if entry.get("format") == "folder":
            return
        record = archive.add(Record("entry", {"path": entry["name"]}))
        view = entry.get("view")
        if view is None or ("entries" in view and entry["format"] not in ("zip", "tar")):
            record.fields["sha256"] = entry["sha256"]
        else:
            self.file(record, entry["format"], view)
            record.fields["path"] = entry["name"]

    def value(self, record: Record, path: str, value: Json) -> None:
        if isinstance(value, list):
            self.members(record, path, value)
        elif not isinstance(value, dict):
            if value is not None and value != "":
                record.fields[path or "value"] = value
        elif len(value) == 1 and is_element(value.get("root")):
            self.markup.element(record, path, value["root"])
        elif path in self.maps:
            for key, entry in sorted(value.items()):
                child = self.child(record, path)
                self.value(child, "", entry)
                child.fields["key"] = key
        else:
            for key in sorted(value):
                # Text that holds XML or JSON has a parsed twin.
                if not (key.endswith(":view") and key.removesuffix(":view") in value):
                    self.value(record, joined(path, key), value.get(f"{key}:view", value[key]))

    def child(self, record: Record, path: str) -> Record:
        within, _, kind = path.rpartition("/")
        return record.add(Record(sys.intern(kind or "item"), {WITHIN: within} if within else {}))

    def members(self, record: Record, path: str, members: list[Json]) -> None:
        if not any(isinstance(member, dict | list) for member in members):
            if members:
                record.fields[path or "value"] = frozen(members)
            return
        for member in members:
            self.value(self.child(record, path), "", member)

    def lines(self, record: Record, lines: list[str]) -> None:
        shape = self.reading.written.get("lines")
        if shape == "settings":
            lines = self.settings(record, lines)
        last = max((at for at, line in enumerate(lines) if line.strip()), default=-1)
        made: dict[str, Record] = {}
        for line in lines[: last + 1]:
            if line not in made:
                text = line.rstrip()
                pairs = pairs_of(text.lstrip()) if shape == "pairs" else None
                made[line] = Record("line", pairs or ({"text": text} if text else {}))
            record.add(made[line])

    def settings(self, record: Record, lines: list[str]) -> list[str]:
        """Makes fields of the lines that are settings. Returns the others, without comments."""
        group, rest, counts = "", [], Counter[str]()
        for line in lines:
            if line.startswith("[") and "]" in line:
                group = line[1 : line.index("]")]
            elif setting := setting_of(line):
                counts[name := joined(group, setting[0])] += 1
                self.value(record, f"{name}#{counts[name]}" if counts[name] > 1 else name, setting[1].strip('"'))
            elif line.lstrip(" \t")[:1] not in "#;/!":
                rest.append(line)
        return rest


def add_rows(record: Record, rows: list[list[str]]) -> None:
    """Makes `record` the grid of a CSV file."""
    for _ in range(max(map(len, rows), default=0)):
        record.add(Record("column"))
    for row in rows:
        cells = [Record("cell", {"column": at, "value": text}) for at, text in enumerate(row, 1) if text.strip()]
        record.add(Record("row", {}, cells))
''',

"rea_goals/outline_xml.py": r'''"""Outlines of XML. Names lose their prefixes, and an element that is no record becomes fields of the one above it."""

import functools
import re
import sys

from rea_views.base import BLANK, Json
from rea_views.xml_view import Folding

from .record import WITHIN, Fields, Reading, Record
from .spans import text_fields

#: An attribute that is a list of CSS declarations.
DECLARATIONS = re.compile(r"(?:\s*[a-zA-Z-]+ ?:[^;]*;)+(?:\s*[a-zA-Z-]+ ?:[^;]*)?\s*|[a-z]+-[a-z-]+:[^;/]*|fill:[^;]*")
#: SVG's default styles, which editors write out when they change a shape.
SVG_DEFAULTS = dict.fromkeys(("opacity", "fill-opacity", "stroke-opacity", "stop-opacity"), "1")
SVG_DEFAULTS |= {"display": "inline", "stroke": "none", "stroke-dasharray": "none"}
#: What formats call a stretch of text, which says nothing by itself, and what they call its usual formatting.
RUNS = frozenset(["span", "tspan", "run", "r", "char", "c"])
MARKS = frozenset(["a", "b", "i", "u", "s", "em", "strong", "sub", "sup", "br", "font", "bold", "italic", "underline"])


class FoldedTooSoon(Exception):
    """An element was made a record as it was read, and then turned out to be part of a text."""


@functools.lru_cache(1 << 14)
def joined(path: str, name: str) -> str:
    return sys.intern(f"{path}/{name}" if path else name)


@functools.lru_cache(1 << 12)
def local(name: str) -> str:
    return sys.intern(name.rpartition(":")[2])


def attributes_of(element: Json) -> Fields:
    found: Fields = {}
    attributes = element["attributes"]
    for name, value in attributes.items():
        if not value or name.startswith("xmlns"):
            continue
        short = name if local(name) in attributes else local(name)
        if ":" in value and DECLARATIONS.fullmatch(value):
            parts = (part.partition(":") for part in value.split(";"))
            declared = {key.strip(): text.strip() for key, colon, text in parts if colon}
            path = "" if name == "style" else short
            found |= {joined(path, key): text for key, text in declared.items() if SVG_DEFAULTS.get(key) != text}
        else:
            found.setdefault(short, value)
    return found


def runs_of(element: Json, look: Fields) -> list[tuple[str, Fields]]:
    """The runs of an element's text. The attributes of the elements around a run are its formatting."""
    runs = []
    for child in element["children"]:
        if isinstance(child, Record):
            raise FoldedTooSoon
        if isinstance(child, str):
            runs.append((child, look))
            continue
        tag = local(child["name"])
        own = {joined(tag, name): value for name, value in attributes_of(child).items()}
        if not own and tag not in RUNS:
            own = {"tags": f"{look.get('tags', '')} {tag}".strip()}
        inner = look | own
        runs += runs_of(child, inner) if child["children"] or tag in RUNS else [(f"<{tag}/>", inner)]
    return runs


class Markup:
    """Turns elements into records and fields, as a reading says."""

    def __init__(self, reading: Reading) -> None:
        self.records = {tuple(pair.split("/")) for pair in reading.written.get("records", [])}
        #: The tags that only stand for a field, each with the attribute that names the field.
        self.keyed: dict[str, str] = reading.written.get("keyed", {})
        #: The tags whose elements are a text with formatting inside.
        self.prose = set(reading.written.get("prose", []))
        #: The tags whose elements have a text, such as a name, and then records.
        self.headed = set(reading.written.get("headed", []))

    def record(self, element: Json) -> Record:
        record = Record(local(element["name"]))
        self.element(record, "", element)
        return record

    def folding(self) -> Folding:
        """Has the parser make each record as its element ends, so that a large file is never in memory whole."""
        parents: dict[str, set[str]] = {}
        for parent, tag in self.records:
            parents.setdefault(tag, set()).add(parent)
        return Folding(parents, self.record)

    def element(self, record: Record, path: str, element: Json, key: str | None = None) -> None:
        """Adds an element's attributes, text and children to `record`, under `path`."""
        children, fields = element["children"], record.fields
        if element["attributes"]:
            for name, value in attributes_of(element).items():
                is_its_value = path and not children and name in ("value", "val")
                if name != key:
                    fields[path if is_its_value else joined(path, name)] = value
        elif not children and path:
            fields[path] = True
        if len(children) == 1 and type(children[0]) is str:
            if text := children[0].strip(BLANK):
                fields[path or "text"] = text
        elif element["name"] in self.headed:
            if text := "".join(child for child in children if type(child) is str).strip(BLANK):
                fields[path or "text"] = text
            self.children(record, path, element)
        elif element["name"] in self.prose or any(type(child) is str and child.strip(BLANK) for child in children):
            for name, value in text_fields(runs_of(element, {})).items():
                fields[path if path and name == "text" else joined(path, name)] = value
        elif children:
            self.children(record, path, element)

    def children(self, record: Record, path: str, element: Json) -> None:
        counts: dict[str, int] = {}
        for child in element["children"]:
            if type(child) is str:
                continue
            if type(child) is Record or (element["name"], child["name"]) in self.records:
                added = record.add(child if type(child) is Record else self.record(child))
                if path:
                    added.fields[WITHIN] = path
                continue
            key = self.keyed.get(child["name"])
            name = joined(path, child["attributes"].get(key) or local(child["name"]))
            counts[name] = count = counts.get(name, int(name in record.fields)) + 1
            self.element(record, f"{name}#{count}" if count > 1 else name, child, key)
''',

"rea_goals/packed.py": r'''"""Grading from what an export has packed into a verifier, with none of the takes at hand."""

import re
from collections.abc import Container

from rea_views.base import Json
from rea_views.home import Home
from rea_views.reader import room_for_views

from .basis import Basis
from .goal import Mistake
from .grading import GradeCheck, verdicts
from .side import SideFiles, is_hidden
from .state import Recalculate, State, recalculate_here


class RespelledBasis(Basis):
    """The basis for one computer. Its seed was laid with its own host name and home, and not with the capture's."""

    def __init__(self, stored: dict[str, str], captured: dict[str, str], computer: Json) -> None:
        """`captured` has the capture's `host` and `home`. `computer` has its own, and the files that those changed."""
        super().__init__(stored)
        names = {captured[kind]: own for kind, own in computer.get("names", {}).items() if kind in captured}
        self.names = {old: new for old, new in names.items() if old != new}
        self.digests: dict[str, str] = computer.get("digests", {})

    def text_of(self, topic: str) -> str:
        text = super().text_of(topic)
        for old, new in (names for names in self.names.items() if names[0] in text):
            # A name that rea made at random is never part of another word. A real machine's may be.
            pattern = re.escape(old) if old.startswith("rea-") else rf"(?<!\w){re.escape(old)}(?!\w)"
            text = new.join(re.split(pattern, text))
        return text

    def recall(self, topic: str, key: str = "") -> Json:
        is_first = topic not in self.known
        found = super().recall(topic, key)
        if topic == "listing" and is_first:
            found.update({path: f"sha256:{digest[:20]}" for path, digest in self.digests.items() if path in found})
        return found


def packed_verdicts(
    bound: Json, settings: Json, respelling: Json, home: Home, recalculate: Recalculate | None, grade_check: GradeCheck
) -> list[tuple[bool, str]]:
    basis = RespelledBasis(bound["basis"], settings.get("captured", {}), respelling or {})
    try:
        with room_for_views(home.limits):
            state = State(home, recalculate or recalculate_here)
            state.seed = basis.recall("listing")
            return verdicts(bound["task"], basis, state, grade_check)
    except Mistake as mistake:
        # The goals made sense in the seed and in the demonstration, so it is the attempt that they cannot be held to.
        return [(False, f"files that the goals do not fit ({mistake})")] * (len(bound["task"]["goals"]) + 1)


def stillness_of_guarded(bound: Json, listed: dict[str, Json], paths: Container[str]) -> list[float]:
    """How long each of the person's `listed` files has held still, but for side files and those the app rewrites."""
    basis = Basis(bound["basis"])
    side, restless = SideFiles(basis.recall("side")), basis.recall("idle_listing")
    visible = (path for path, entry in listed.items() if entry["kind"] == "file" and not is_hidden(path))
    return [listed[path]["still_s"] for path in visible if path not in restless and not side.kind_of(path, paths)]
''',

"rea_goals/pairing.py": r'''"""Finding each record of the seed again in another state. It goes by content, since apps reuse and renumber ids."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property

from .fields import cells_of, is_frame
from .likeness import Likeness
from .node import Node, Tree
from .sequences import gaps

#: How alike two records must be to be paired wherever they stand; and if a goal removes the one, or adds the other.
ALIKE, VERY_ALIKE = 0.4, 0.8
#: How many paired siblings show what is usual.
SAMPLE = 50

#: The share of what a goal wants of a new record that a record of the attempt has.
Fit = Callable[["Pairing", Node, Node], float]


def unpaired(nodes: list[Node]) -> list[Node]:
    return [node for node in nodes if node.partner is None]


def key_of(node: Node) -> int:
    if node.is_line and node.kind == "column":
        values = sorted(str(cell.fields.get("value")) for cell in cells_of(node) if "formula" not in cell.fields)
        return hash(tuple(values)) if values else 0
    return node.record.key


class Pairing:
    """Gives the nodes of two trees their partners."""

    def __init__(self, old: Tree, new: Tree, fit: Fit = lambda *_: 0) -> None:
        self.old, self.new, self.fit = old, new, fit
        #: The attempt's records that have no partner yet, and the sheets whose blank rows are still to be paired.
        self.strangers: list[Node] = []
        self.sheets: list[Node] = []
        #: The new rows of a chain for which a blank row has made way.
        self.housed: set[Node] = set()
        #: The seed's records that have no partner.
        self.lost: list[Node] = []
        was, now = old.outline.labels, new.outline.labels
        gone, come = set(was.values()) - set(now.values()), set(now.values()) - set(was.values())
        #: The new label of each renamed record that others refer to.
        self.renamed = {label: now[own] for own, label in was.items() if label in gone and now.get(own) in come}
        old.renamed = self.renamed
        self.join(old.root, new.root)
        self.find_arrivals()
        self.find_moved()
        for sheet in self.sheets:
            self.settle(sheet, "row")

    def partner(self, node: Node) -> Node | None:
        """The record of the attempt that is this one of the seed."""
        if node.is_cell:
            row, column = self.partner(node.owner), self.column_of(node.owner.owner, node.number)
            return row.cell(column) if row and column else None
        parent = node.parent
        if node.partner is None and parent and not parent.is_paired and (other := self.partner(parent)):
            # Records that are equal as a whole have their children paired only now.
            parent.is_paired = True
            for child, twin in zip(parent.children, other.children, strict=False):
                if child.kind == twin.kind:
                    child.partner, twin.partner = twin, child
        if node.partner is None and node.is_line and node.is_blank and parent and parent.is_sheet and not node.added_by:
            self.settle(parent, node.kind)
        return node.partner

    def column_of(self, grid: Node, number: int) -> int | None:
        if not grid.is_sheet and number > len(grid.lane("column")):
            return number
        column = self.partner(grid.line("column", number))
        return column.number if column else None

    def join(self, old: Node, new: Node) -> None:
        old.partner, new.partner = new, old
        if old.is_line or (old.record.whole == new.record.whole and not old.is_touched):
            return
        old.is_paired = True
        kinds = dict.fromkeys(child.kind for child in (*old.children, *new.children))
        for kind in sorted(kinds, key=lambda kind: kind != "column"):
            self.pair_lane(old, new, kind)
        self.lost += unpaired(old.children)
        self.strangers += unpaired(new.children)

    def pair_lane(self, old: Node, new: Node, kind: str) -> None:
        before, after = old.lane(kind), new.lane(kind)
        if old.is_grid and kind == "column" and not self.old.moves_columns:
            for column in list(before) if old.is_sheet else before[: len(after)]:
                self.join(column, new.line(kind, column.number))
        elif len(before) == len(after) == 1 and not self.may_be_replaced(before[0], after[0]):
            self.join(before[0], after[0])
        elif before and after:
            self.pair_equal(before, after)
            self.pair_alike(old, before, after)
            if not (old.is_sheet and kind in ("row", "column")):
                self.pair_by_place(before, after)
        if old.is_sheet and kind == "column":
            self.settle(old, kind)
        elif old.is_sheet and kind == "row":
            self.sheets.append(old)

    def may_be_replaced(self, old: Node, new: Node) -> bool:
        if old.removed_by or old.moved_by or self.is_awaited(new):
            return True
        return old.record.key != new.record.key and self.is_elsewhere(old)

    def is_elsewhere(self, old: Node) -> bool:
        """Whether a named record that has no equal among its siblings is in another place, with nothing changed."""
        if old.is_touched or old.kind not in self.old.reading.labels or not old.owner.parent:
            return False
        before, after = self.key_counts
        return before[old.record.key] == after[old.record.key] == 1

    @cached_property
    def key_counts(self) -> list[Counter[int]]:
        return [Counter(record.key for record in tree.root.record.walk()) for tree in (self.old, self.new)]

    def is_awaited(self, new: Node) -> bool:
        """Whether a record is all that a goal wants of one that it adds."""
        # Blank lines are all alike, so the seed's own come first.
        return (new.is_line or not new.is_blank) and self.best_fit(new) == 1

    def best_fit(self, new: Node) -> float:
        waiting = (it for it in self.old.arrivals if it.added_by and it.kind == new.kind and it.partner is None)
        return max((self.fit(self, arrival, new) for arrival in waiting), default=0)

    def pair_equal(self, before: list[Node], after: list[Node]) -> None:
        """Pairs the records that have the same content: the unique ones first, and then twins by their neighbours."""
        old = {node: key for node in before if not node.is_touched and (key := key_of(node))}
        new = {node: key for node in after if (key := key_of(node))}
        counts, other_counts = Counter(old.values()), Counter(new.values())
        by_key = {key: node for node, key in new.items()}
        for node, key in old.items():
            if counts[key] == other_counts[key] == 1:
                self.join(node, by_key[key])
        for left, right, _ in list(gaps(before, after)):
            for direction in (1, -1):
                for one, other in zip(unpaired(left)[::direction], unpaired(right)[::direction], strict=False):
                    if old.get(one, 0) != new.get(other, 0) or one.is_touched:
                        break
                    if one in old:
                        self.join(one, other)
            self.pair_twins(left, right, old, new)
        self.pair_twins(before, after, old, new)

    def pair_twins(self, before: list[Node], after: list[Node], old: dict[Node, int], new: dict[Node, int]) -> None:
        twins: dict[int, list[Node]] = {}
        for node in reversed(unpaired(after)):
            twins.setdefault(new.get(node, 0), []).append(node)
        for node in unpaired(before):
            if node in old and twins.get(old[node]):
                self.join(node, twins[old[node]].pop())

    def pair_alike(self, parent: Node, before: list[Node], after: list[Node]) -> None:
        left = [node for node in unpaired(before) if key_of(node) or (node.kind == "column" and cells_of(node))]
        left = [node for node in left if not self.is_elsewhere(node)]
        right = [node for node in unpaired(after) if key_of(node) or (node.kind == "column" and cells_of(node))]
        if not left or not right:
            return
        columns = (
            {it.partner.number: it.number for it in parent.lane("column") if it.partner} if parent.is_grid else None
        )
        likeness = Likeness(right, [node for node in after if node.partner][:SAMPLE], columns)
        awaited = {node for node in right if self.is_awaited(node)}
        scored: list[tuple[bool, float, int, int, Node, Node]] = []
        for one in left:
            for other in likeness.worth_scoring(one, len(left)):
                score = round(likeness.score(one, other), 6)
                is_doubtful = one.removed_by or (other in awaited and not one.added_by)
                if score >= (VERY_ALIKE if is_doubtful else ALIKE):
                    scored.append(
                        (bool(one.removed_by), -score, abs(one.number - other.number), len(scored), one, other)
                    )
        for *_, one, other in sorted(scored):
            if one.partner is None and other.partner is None:
                self.join(one, other)

    def pair_by_place(self, before: list[Node], after: list[Node]) -> None:
        """Pairs what is left between the same neighbours."""
        for left, right, _ in list(gaps(before, after)):
            left = [node for node in unpaired(left) if not node.removed_by and not node.moved_by]
            left = [node for node in left if not self.is_elsewhere(node)]
            right = unpaired(right)
            if not any(node.added_by or node.is_touched for node in left) or len(right) > len(left):
                right = [node for node in right if not self.is_awaited(node)]
            wanted = [node for node in left if node.is_touched or not node.is_blank]
            filled = [node for node in right if not node.is_blank]
            if len(left) == len(right) and left and left[0].is_line:
                wanted, filled = left, right
            elif len(wanted) != len(filled):
                wanted = [node for node in wanted if node.is_touched]
            likeness = Likeness(filled, [])
            for one, other in zip(wanted, filled, strict=False):
                is_small = len(one.tree.reading.content(one.kind, one.fields)) <= 1 or one.is_line
                if one.is_touched or one.adder() or is_small or likeness.score(one, other) > 0:
                    self.join(one, other)
            blanks = [[node for node in unpaired(side) if node.is_blank] for side in (left, right)]
            for one, other in zip(*blanks, strict=False):
                self.join(one, other)

    def settle(self, sheet: Node, kind: str) -> None:
        """Pairs the rows or columns that are left by their place. A new row takes the place of a blank one."""
        other = self.partner(sheet)
        if other is None:
            return
        before, after = sheet.lane(kind), other.lane(kind)
        # Both sheets get blank lines at their ends, so that whatever either has there finds a partner.
        if not (before and after and before[-1].partner is after[-1] and before[-1].is_blank):
            spare = max(len(unpaired(before)), len(unpaired(after))) + 1
            sheet.line(kind, len(before) + spare)
            other.line(kind, len(after) + spare)
        for left, right, is_last in list(gaps(before, after)):
            left = [node for node in unpaired(left) if not node.removed_by and not node.moved_by]
            right = [node for node in right if node.partner is None or node.partner.added_by]
            taken = [node for node in right if node.partner or (kind == "column" and self.best_fit(node) > 0)]
            if not is_last and len(left) != len(right):
                right = [node for node in right if node not in taken]
            elif is_last and kind == "row" and self.old.is_appended:
                left, right = self.without_housing(sheet, left), [node for node in right if node not in taken]
            is_even = is_last or len(left) == len(right)
            for direction in (1,) if is_even else (1, -1):
                waiting = unpaired(left)[::-direction]
                for node in (right if is_even else unpaired(right))[::direction]:
                    if not waiting or not (
                        is_even or waiting[-1].is_touched or bool(key_of(waiting[-1])) == bool(key_of(node))
                    ):
                        break
                    if node not in taken:
                        self.join(waiting.pop(), node)
                    elif not key_of(waiting[-1]) and not waiting[-1].is_touched:
                        waiting.pop()

    def without_housing(self, sheet: Node, rows: list[Node]) -> list[Node]:
        """Drops a blank row for each that a link appends, so later links' rows stay put wherever an attempt adds it."""
        new = {row for row in sheet.new if row.partner and self.old.is_appended.get(row)} - self.housed
        self.housed |= new
        blank = [row for row in rows if row.is_blank and not row.is_touched][: len(new)]
        return [row for row in rows if row not in blank]

    def find_arrivals(self) -> None:
        """Finds the records that goals add or move. A near miss is taken too, so that it costs only its goal."""
        for takes_near_miss in (False, True):
            for arrival in sorted(self.old.arrivals, key=lambda it: bool(it.added_by and it.added_by.is_optional)):
                is_optional = bool(arrival.added_by and arrival.added_by.is_optional)
                # What a later link removes again need not be there, so nothing else is taken for it.
                if arrival.partner is None and not (takes_near_miss and (is_optional or arrival.removed_by)):
                    self.find_arrival(arrival, takes_near_miss)

    def find_arrival(self, arrival: Node, takes_near_miss: bool) -> None:
        pool = unpaired(self.strangers)
        if arrival.kind == "image":
            pool += [image for frame in pool if is_frame(frame) for image in unpaired(frame.children)]
        if arrival.moved_by:
            pool += [node for stranger in pool for node in stranger.below(arrival.kind) if node.partner is None]
        pool = [
            node
            for node in pool
            if node.kind == arrival.kind and (arrival.is_blank or not node.is_blank or node.kind == "column")
        ]
        home = self.partner(arrival.owner)
        if arrival.is_line:
            pool = [node for node in pool if node.parent is home and (not node.owner.is_sheet or key_of(node))]
        likeness = Likeness(pool, [])
        ranked: list[tuple[float, bool, bool, float, int, Node]] = []
        for node in pool:
            alike = likeness.score(arrival, node)
            fit = (
                self.fit(self, arrival, node)
                if arrival.added_by
                else float(alike >= ALIKE or (arrival.is_blank and node.is_blank))
            )
            # In a sheet, a row may be new because a goal sets its cells.
            has_rival = arrival.is_line and any(
                it.is_touched and it.is_blank for it in arrival.owner.lane(arrival.kind)
            )
            is_near = fit > 0 or (arrival.added_by and not has_rival and (alike > 0 or node.parent is home))
            if fit == 1 or (takes_near_miss and is_near):
                ranked.append((fit, node.is_blank == arrival.is_blank, node.parent is home, alike, -len(ranked), node))
        if ranked:
            self.join(arrival, max(ranked)[-1])

    def find_moved(self) -> None:
        """Pairs the records that went to another parent with nothing changed."""
        if not self.lost:
            return
        strangers = {
            node.record.key: node for node in unpaired(self.strangers) if not node.is_line and not node.is_blank
        }
        for node in unpaired(self.lost):
            if node.record.key in strangers and not node.removed_by:
                self.join(node, strangers.pop(node.record.key))
''',

"rea_goals/pixels.py": r'''"""Comparing images and their regions. An outline has an image scaled down, as `WIDTHxHEIGHT:` and its packed RGBA."""

import base64
import functools
import itertools
import zlib
from collections.abc import Iterator

from rea_views.base import Json

from .goal import Region
from .record import Fields

#: Saving an image again moves the mean of a small block by up to this many levels of 255.
SAVE_NOISE = 6
#: Saving moves no pixel of a block of one colour by more than this many.
SPECK = 12
#: Scaling an image by another method moves the mean of a larger block by up to this many.
METHOD_NOISE = 16
#: How many blocks along a side the guard compares, and how many a goal does.
FINE, COARSE = 64, 24
#: A pixel this near to a region's mean has its colour, and a region may have this share of others.
SAME_COLOR, STRAY_SHARE = 32, 0.01

Box = tuple[int, int, int, int]


@functools.lru_cache(8)
def unpacked(pixels: str) -> tuple[int, int, bytes]:
    size, _, data = pixels.partition(":")
    width, _, height = size.partition("x")
    return int(width), int(height), zlib.decompress(base64.b64decode(data))


def packed(width: int, height: int, data: bytes) -> str:
    return f"{width}x{height}:{base64.b64encode(zlib.compress(data)).decode()}"


def box_of(fields: Fields, region: Region) -> Box:
    """The pixels of the scaled image that lie wholly in a region of the real one."""
    width, height, _ = unpacked(fields["pixels"])
    left, top = -(-region.left * width // fields["width"]), -(-region.top * height // fields["height"])
    right = (region.left + region.width) * width // fields["width"]
    bottom = (region.top + region.height) * height // fields["height"]
    return min(left, width), min(top, height), min(max(right, left + 1), width), min(max(bottom, top + 1), height)


def cut(pixels: str, box: Box) -> bytes:
    width, _, data = unpacked(pixels)
    left, top, right, bottom = box
    return b"".join(data[(y * width + left) * 4 : (y * width + right) * 4] for y in range(top, bottom))


def mean(data: bytes) -> list[int]:
    return [round(sum(data[channel::4]) * 4 / len(data)) for channel in range(4)]


def read_region(fields: Fields, region: Region, field: str) -> Json:
    """A region's `pixels`, or its `color`, which is `mixed` unless it has just one."""
    if "pixels" not in fields or not (data := cut(fields["pixels"], box := box_of(fields, region))):
        return None
    if field == "pixels":
        return packed(box[2] - box[0], box[3] - box[1], data)
    levels = mean(data)
    strays = sum(
        any(abs(data[at + channel] - levels[channel]) > SAME_COLOR for channel in range(4))
        for at in range(0, len(data), 4)
    )
    if strays > STRAY_SHARE * len(data) / 4:
        return "mixed"
    return "transparent" if levels[3] < SAME_COLOR else f"#{bytes(levels[:3]).hex()}"


def blocks(pixels: str, along: int) -> Iterator[Box]:
    width, height, _ = unpacked(pixels)
    edges = [sorted({at * size // along for at in range(along + 1)}) for size in (width, height)]
    for (top, bottom), (left, right) in itertools.product(itertools.pairwise(edges[1]), itertools.pairwise(edges[0])):
        yield left, top, right, bottom


def has_speck(old: bytes, new: bytes) -> bool:
    """Whether a block of one colour has got a mark that is too small to move its mean."""
    is_flat = old == old[:4] * (len(old) // 4)
    return is_flat and any(abs(a - b) > SPECK for a, b in zip(old, new, strict=True))


def differing(one: str, other: str, along: int = FINE, within: float = SAVE_NOISE) -> list[Box]:
    """The blocks in which two images differ."""
    if unpacked(one)[:2] != unpacked(other)[:2]:
        return [(0, 0, *unpacked(other)[:2])]
    found = []
    for box in blocks(one, along):
        old, new = cut(one, box), cut(other, box)
        if old == new:
            continue
        is_off = max(abs(a - b) for a, b in zip(mean(old), mean(new), strict=True)) > within
        if is_off or (along == FINE and has_speck(old, new)):
            found.append(box)
    return found


def are_alike(one: Json, other: Json, within: float = METHOD_NOISE) -> bool:
    return isinstance(one, str) and isinstance(other, str) and not differing(one, other, COARSE, within)


def touches(block: Box, box: Box) -> bool:
    """Whether a block has any of a region, or of the pixels at its edge that scaling has mixed with it."""
    return block[0] <= box[2] and box[0] <= block[2] and block[1] <= box[3] and box[1] <= block[3]


def region_around(fields: Fields, boxes: list[Box]) -> Region:
    width, height, _ = unpacked(fields["pixels"])
    left, top = (min(box[side] for box in boxes) for side in (0, 1))
    right, bottom = (max(box[side] for box in boxes) for side in (2, 3))
    across, down = fields["width"] / width, fields["height"] / height
    return Region(round(left * across), round(top * down), round((right - left) * across), round((bottom - top) * down))
''',

"rea_goals/places.py": r'''"""Whether records are where a goal wants them, and in the order that it wants."""

import re
import unicodedata
from itertools import pairwise, takewhile

from rea_views.base import Json

from .equality import number_in, spelled
from .fields import is_frame, label_of, text_above
from .finding import says, value_called
from .goal import Goal
from .naming import address_of
from .node import Node
from .pairing import Pairing
from .sequences import in_order, lane_of
from .values import brief

SORT_KEY = re.compile(r"(.*?)(?: (ascending|descending))?")


def is_passed_over(node: Node) -> bool:
    """Whether a record does not count as standing between two others: one that a goal puts there, or blank space."""
    if node.partner and (node.partner.added_by or node.partner.moved_by):
        return True
    return node.is_blank and not node.is_line


def between(siblings: list[Node], start: int, end: int, kinds: set[str]) -> list[Node]:
    is_document = siblings[0].tree.reading.profile.is_document
    return [it for it in siblings[start + 1 : end] if not is_passed_over(it) and (is_document or it.kind in kinds)]


def is_beside(key: str, first: Node, last: Node, anchor: Node) -> bool:
    if anchor.parent is not first.parent:
        return False
    siblings = [it for it in first.owner.children if lane_of(it) in (lane_of(first), lane_of(anchor))]
    start, end, at = (siblings.index(node) for node in (first, last, anchor))
    kinds = {first.kind, anchor.kind}
    is_after, is_before = at < start, end < at
    follows = is_after and not between(siblings, at, start, kinds)
    leads = is_before and not between(siblings, end, at, kinds)
    sides = {"after": follows, "before": leads, "next_to": follows or leads}
    return sides.get(key, is_after if key == "anywhere_after" else is_before)


def is_at_end(place: str, first: Node, last: Node) -> bool:
    siblings = in_order(first.owner, lane_of(first)) if lane_of(first) is not None else first.owner.lane(first.kind)
    start, end = siblings.index(first), siblings.index(last)
    earlier, later = between(siblings, -1, start, {first.kind}), between(siblings, end, len(siblings), {first.kind})
    if place == "first":
        return not earlier
    # In a sheet, the last row follows the seed's with no blank row between, and cells that goals set may follow it.
    is_apart = first.is_line and first.kind == "row" and bool(earlier) and earlier[-1].is_blank
    return not is_apart and all(it.is_line and (it.partner or it).is_blank for it in later)


def is_in(node: Node, homes: list[Node], may_be_deep: bool) -> bool:
    """Whether a record is in one of `homes`. It may be in a part of one, but not in another of either's kind."""
    kinds = {node.kind, *(home.kind for home in homes)}
    outer = node.parent
    if outer and is_frame(outer) and text_above(outer) in homes:
        return True
    while may_be_deep and outer and outer.kind not in kinds:
        outer = outer.parent
    return outer in homes


def place_flaw(goal: Goal, nodes: list[Node], anchors: dict[str, list[Node]], pairing: Pairing) -> str | None:
    """`nodes` are a goal's records in the seed's tree, and all have partners."""
    flaw = flaw_as_paired(goal, nodes, anchors, pairing)
    new = nodes[0].partner
    if flaw and new and new.record.key and new.kind != "column" and len(nodes) == 1 and nodes[0].added_by:
        # Of equal records that stand together, any may be taken for the new one.
        for twin in twins_beside(new):
            swap_partners(new, twin)
            if not flaw_as_paired(goal, nodes, anchors, pairing):
                return None
            swap_partners(new, twin)
    return flaw


def twins_beside(node: Node) -> list[Node]:
    """The records next to one that are equal to it in every field, and that are the seed's, with no goal on them."""

    def is_twin(other: Node) -> bool:
        old = other.partner
        return bool(other.record.whole == node.record.whole and old and not old.is_touched and not old.is_paired)

    lane = node.owner.lane(node.kind)
    return [*takewhile(is_twin, reversed(lane[: node.number - 1])), *takewhile(is_twin, lane[node.number :])]


def swap_partners(one: Node, other: Node) -> None:
    one.partner, other.partner = other.partner, one.partner
    for node in (one, other):
        assert node.partner is not None
        node.partner.partner = node


def flaw_as_paired(goal: Goal, nodes: list[Node], anchors: dict[str, list[Node]], pairing: Pairing) -> str | None:
    place = goal.spec.get("place", "any")
    found = [partner for node in nodes if (partner := pairing.partner(node))]
    named = {
        key: [it for node in anchors[key] if (it := pairing.partner(node))] for key in anchors.keys() - {"follows"}
    }
    homes = named.pop("in", None)
    # A name may be the workbook's or a sheet's.
    is_anywhere = nodes[0].is_unseen or (nodes[0].kind == "name" and nodes[0].tree.reading.profile.is_document)
    if homes is None and not named and not is_anywhere:
        homes = [home for node in nodes if (home := pairing.partner(node.owner))]
    if homes is not None:
        for node in found:
            is_allowed = goal.is_optional and not set(node.lineage()).isdisjoint(homes)
            if not is_allowed and not is_in(node, homes, may_be_deep="in" in anchors):
                holder = address_of(node.owner) or "the file itself"
                wanted = " or ".join(address_of(it) or "the file itself" for it in homes[:3])
                return f"{address_of(node)} is in {holder}, and not in {wanted or 'its place'}"
    end = place.get("at", "any") if isinstance(place, dict) else place
    if not named and end == "any":
        return None
    # Blank lines are all alike, so those among other records have no order of their own.
    found = [node for node in found if node.is_line or not node.is_blank] or found
    for one, other in pairwise(found):
        if not is_beside("after", other, other, one):
            return f"{address_of(other)} does not follow {address_of(one)}"
    if end != "any" and not is_at_end(end, found[0], found[-1]):
        return f"{address_of(found[0])} is not the {end}"
    for key, others in named.items():
        if not any(is_beside(key, found[0], found[-1], anchor) for anchor in others):
            return f"{address_of(found[0])} is not {key.replace('_', ' ')} {place[key]}"
    return None


def sort_forms(value: Json) -> list[Json]:
    """How programs may sort a value: numbers come first, and accents, case and punctuation count last."""
    if (number := number_in(value)) is not None:
        return [(0, number)] * 2
    letters = unicodedata.normalize("NFKD", spelled(value)).casefold()
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return [(1, bare), (1, "".join(filter(str.isalnum, bare)))]


def may_precede(one: Node, other: Node, keys: list[str]) -> bool:
    for key in keys:
        written = SORT_KEY.fullmatch(key)
        assert written is not None
        values = [value_called(node, written[1]) for node in (one, other)]
        forms = list(zip(*map(sort_forms, values), strict=True))
        if None in values and values[0] != values[1]:
            return values[1] is None
        if forms[0][0] != forms[0][1]:
            return any(a > b if written[2] == "descending" else a < b for a, b in forms)
    return True


def ranks_of(nodes: list[Node], pairing: Pairing) -> list[int]:
    """The indexes of `nodes`, in the order that the attempt has them in."""
    places: dict[Node | None, int] = {}
    for parent in {partner.owner for node in nodes if (partner := pairing.partner(node))}:
        places |= {child: at for at, child in enumerate(parent.children)}
    return sorted(range(len(nodes)), key=lambda at: places.get(nodes[at].partner, -1))


def order_flaw(goal: Goal, pairing: Pairing, as_done: list[int] | None) -> str | None:
    nodes = [node for node in goal.nodes if not node.removed_by]
    missing = [node for node in nodes if pairing.partner(node) is None]
    if gone := next((node for node in missing if not node.is_blank and not node.added_by), None):
        return f"{address_of(gone)} is gone"
    ranks = ranks_of(nodes, pairing)
    found = [partner for at in ranks if (partner := nodes[at].partner) and not partner.is_blank]
    if "by" in goal.spec:
        keys = goal.addresses("by")
        for one, other in pairwise(found):
            if not may_precede(one, other, keys):
                return f"{address_of(one)} comes before {address_of(other)}, which is not by {', '.join(keys)}"
        return None
    wanted = goal.spec["as"]
    # A list may leave out the records that goals add.
    if isinstance(wanted, list) and len(wanted) < len(found):
        found = [node for node in found if not (node.partner and node.partner.added_by)]
    labels = [label_of(node) for node in found]
    if wanted == "done":
        keys_as_done = [nodes[at].record.key for at in as_done or []]
        is_right = keys_as_done == [nodes[at].record.key for at in ranks]
    else:
        is_right = len(wanted) == len(found) and all(
            says(spelled(it), *pair) for it, *pair in zip(wanted, labels, found, strict=True)
        )
    if is_right:
        return None
    return f"wanted the order {'of the demonstration' if wanted == 'done' else brief(wanted)}, found {brief(labels)}"
''',

"rea_goals/polish.py": r'''"""What `polish` in `may_change` allows: finishing touches that a careful person adds unasked, and that lose nothing."""

from collections.abc import Callable
from functools import cached_property

from rea_documents.cells import box_of
from rea_views.base import Json

from .attempt import Attempt
from .changes import Change
from .colors import is_legible
from .goal import Demand, Words
from .node import Node
from .profile import MARGINS, PARAGRAPH_LOOKS, SHOWN, WORD_LOOKS, names
from .references import REFERENCE
from .spans import text_in

#: The looks that an edited record may get where it had none, and those that may change either way.
GAINED = names("bold italic underline wrap fill color borders keep_with_next description")
ADJUSTED = names("align valign space_before space_after")
#: What an app or a person gives a cell along with its value.
WITH_A_VALUE = names("number_format link")
#: By field that goals name, the looks that it is about.
ABOUT = dict.fromkeys(SHOWN, ("fill", "color", "bold")) | dict.fromkeys(
    ("decimals", "thousands", "percent", "currency"), ("number_format",)
)
#: In centimetres: the least width of a column and height of a row, and how far a margin and a picture may move.
NARROWEST, LOWEST, MARGIN, NUDGE = 1, 0.3, 1.5, 0.1
#: A grid with more edited rows than this has a column edited, and not a row of totals.
FEW_ROWS = 2


def subject_of(node: Node, field: str) -> tuple[str, str]:
    """A look is the same thing in a cell, a row or a paragraph. A size or a place is one of its own kind."""
    is_look = field in WORD_LOOKS | PARAGRAPH_LOOKS or not (node.is_line or node.kind in ("image", "chart", "shape"))
    return "" if is_look else node.kind, "borders" if field.startswith("borders") else field


def is_within(change: Change, distance: float) -> bool:
    are_numbers = all(type(it) in (int, float) for it in (change.before, change.after))
    return are_numbers and abs(change.after - change.before) <= distance


def prints_all(sheet: Node, area: Json) -> bool:
    left, top, right, bottom = box_of(str(area).split()[0])
    seen = (
        it for it in sheet.below("cell") if not it.is_blank and not any(x.fields.get("hidden") for x in it.lineage())
    )
    return all(left <= cell.number <= right and top <= cell.owner.number <= bottom for cell in seen)


class Polish:
    """Judges the changes to one document. A look that a goal names is no polish anywhere, since it may have spread."""

    def __init__(self, attempt: Attempt, name: str, shown: Callable[[Node], Json]) -> None:
        """`shown` gives the demonstration's value for a cell of the seed."""
        self.shown, self.trees = shown, (attempt.pairings[name].old, attempt.trees[name])
        self.demands: list[Demand] = [
            demand
            for goal in attempt.bound.goals
            for demand in goal.demands
            if goal.verb != "holds" and not demand.is_optional and demand.node.tree in self.trees
        ]
        self.edited = {demand.node for demand in self.demands}
        self.added = {node.kind for node in self.trees[0].arrivals}
        self.listed = {node for leave in attempt.bound.leaves if leave.verb == "polish" for node in leave.nodes}
        own = (demand for demand in self.demands if not demand.node.adder())
        self.asked = {subject_of(it.node, field) for it in own for field in ABOUT.get(it.field, (it.field,))}

    @cached_property
    def cells(self) -> list[Node]:
        """The attempt's cells that goals fill."""
        filled = (it.node for it in self.demands if it.node.is_cell and it.field in ("value", "formula"))
        places = ((it, it.owner if it.tree is self.trees[1] else it.owner.partner) for it in filled)
        return [row.cell(cell.number) for cell, row in places if row]

    @cached_property
    def beside(self) -> set[Node]:
        """The attempt's rows of totals, and the headings of its edited columns."""
        found: set[Node] = set()
        for grid in {cell.owner.owner for cell in self.cells}:
            own = [cell for cell in self.cells if cell.owner.owner is grid]
            top = next((row for row in grid.lane("row") if not row.is_blank), own[0].owner)
            rows = {cell.owner for cell in own}
            found |= rows if len(rows) <= FEW_ROWS else {top.cell(number) for number in {it.number for it in own}}
        return found

    def allows(self, change: Change) -> bool:
        node = change.node
        if node.kind == "style":
            # A style's effect is guarded in the text that has it.
            return not any(it.kind == "style" for it in self.edited)
        if change.what == "added":
            # A filter may be stored as a table over its range.
            return node.kind == "name" or (node.kind == "table" and change.old.is_sheet and "table" not in self.added)
        if change.what != "set":
            is_remade = change.what == "moved" and node in self.edited and node.kind in ("image", "chart", "shape")
            return is_remade and node.owner.partner is change.new.parent
        if change.old.is_cell and change.field == "formula":
            return self.is_filled_again(change)
        if change.old.is_cell and change.field == "value":
            return self.is_title(change)
        if subject_of(node, change.field) in self.asked:
            return False
        return self.is_resized(change) or self.is_set_up(change) or self.is_dressed_up(change)

    def is_filled_again(self, change: Change) -> bool:
        """Whether a formula in line with an edited one is now another, with the demonstration's result."""
        cell = change.new
        is_in_line = (
            it.owner is cell.owner or (it.number, it.owner.owner) == (cell.number, cell.owner.owner)
            for it in self.cells
            if "formula" in it.fields
        )
        reads_cells = any(cells for _, _, cells in REFERENCE.findall(change.after or ""))
        if not (change.before and reads_cells and any(is_in_line)):
            return False
        wanted, found = self.shown(change.old), cell.fields.get("value")
        are_numbers = all(type(it) in (int, float) for it in (wanted, found))
        return bool(abs(wanted - found) < 1e-9 if are_numbers else wanted == found)

    def is_title(self, change: Change) -> bool:
        """Whether it is text at the top of a new sheet that has only a chart or a pivot table."""
        sheet = change.old.owner.owner
        is_bare = sheet.is_sheet and sheet.added_by and not sheet.filled_columns()
        return bool(is_bare) and change.new.fields.get("type") == "text" and change.new.owner.number <= FEW_ROWS

    def is_resized(self, change: Change) -> bool:
        node = change.old
        if node.kind in ("image", "chart", "shape"):
            return node in self.edited and change.field in ("x", "y", "width", "height") and is_within(change, NUDGE)
        grid = node.owner if node.is_line else node
        if change.field not in ("width", "height") or not grid.is_grid or not (grid.is_sheet or grid.is_touched):
            return False
        least = min(NARROWEST if change.field == "width" else LOWEST, change.before or NARROWEST)
        return change.after is None or change.after >= least

    def is_set_up(self, change: Change) -> bool:
        """Whether it is a sheet's new filter or frozen heading, or fits a page that goals set up."""
        node, field = change.old, change.field
        if node.is_sheet and field.partition("/")[0] in ("filter", "frozen"):
            is_asked = any(it.field.partition("/")[0] == field.partition("/")[0] for it in self.demands)
            return change.before is None and not is_asked
        if node.kind == "page":
            is_edited = node in self.edited or any(it.kind in MARGINS for it in node.new)
        else:
            is_edited = any(it.node is node and it.field.startswith("page") for it in self.demands)
        if not is_edited:
            return False
        if field == "page/print_area":
            return change.before is None and prints_all(change.new, change.after)
        if "margins/" in field:
            return is_within(change, MARGIN) and not any(it.field.endswith("margins") for it in self.demands)
        return node.is_sheet and field == "other" and all("printOptions" in it for it in change.after or ["none"])

    def is_on_an_edit(self, change: Change) -> bool:
        """Of a paragraph, only new words may be dressed up, and what a goal gives another look."""
        looks = [it for it in change.old.demands if it.field in WORD_LOOKS | PARAGRAPH_LOOKS and not it.is_optional]
        if isinstance(change.part, Words):
            return change.part.text not in text_in(change.old.fields) or any(it.part == change.part for it in looks)
        return any(it.part is None for it in looks)

    def is_dressed_up(self, change: Change) -> bool:
        # A goal on a whole slide or sheet does not make all that is on it edited.
        scopes = [it for side in (change.old, change.new) for it in side.lineage() if it.kind not in ("slide", "sheet")]
        is_edited = not self.edited.isdisjoint(it for it in scopes if it.parent and it.kind != "column")
        is_listed = not self.listed.isdisjoint(change.old.lineage())
        if not (is_edited or is_listed or not self.beside.isdisjoint(scopes)):
            return False
        if change.old.kind == "paragraph" and not is_listed and not self.is_on_an_edit(change):
            return False
        field, fields = change.field.partition("/")[0], change.new.fields
        if field in ("color", "fill"):
            looks = {"color": "#000000", "fill": "#ffffff"} | fields | {field: change.after}
            if not is_legible(looks["color"], looks["fill"]):
                return False
        if field == "size":
            return all(type(it) in (int, float) for it in (change.before, change.after)) and (
                0.5 <= change.after / change.before <= 2
            )
        # A style is often given after the formatting by hand has been cleared.
        if any(it.field in ("style", "heading") for it in change.old.demands):
            return field in GAINED | ADJUSTED | {"font", "line_spacing"}
        is_gained = change.after is not None and change.before in (None, "#000000")
        return field in ADJUSTED or (is_gained and (field in GAINED or (is_edited and field in WITH_A_VALUE)))
''',

"rea_goals/precedent.py": r'''"""The changes that another take makes to the seed, which an attempt may make too."""

from rea_views.base import Json

from .changes import Change, Comparison
from .node import Tree
from .pairing import Pairing
from .record import Outline


class Precedent:
    def __init__(self, seed: Tree, origin: Outline, outline: Outline) -> None:
        self.tree = Tree(seed.path, outline, seed.reading)
        self.seed = Tree(seed.path, origin, seed.reading)
        self.seed.moves_columns = seed.moves_columns
        self.changes: dict[Json, list[Change]] = {}
        for change in Comparison(Pairing(self.seed, self.tree)).changes():
            self.changes.setdefault(self.key_of(change), []).append(change)

    def key_of(self, change: Change) -> Json:
        # Which records count as moved depends on what else did, so any new order of the same siblings will do.
        node = (
            change.old.owner if change.what == "moved" and change.old.owner.partner is change.new.parent else change.old
        )
        return change.what, str(node.route()), change.field or change.node.kind

    def like(self, change: Change) -> list[Change]:
        return self.changes.get(self.key_of(change), [])
''',

"rea_goals/profile.py": r'''"""What the open formats say about their records and fields. Nothing here is about one app."""

from dataclasses import dataclass, field


def names(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


#: The formatting that single words can have.
WORD_LOOKS = names("font size color bold italic underline strike highlight position link caps other_scripts")
#: The formatting of a whole paragraph.
PARAGRAPH_LOOKS = names("""style heading align line_spacing space_before space_after indent_left indent_right
    indent_first keep_with_next keep_together no_space_within_style page_break_before tabs list list_level list_marker
    list_label bullet""")
#: The fields that do not show in an empty cell.
UNSEEN_WHEN_EMPTY = WORD_LOOKS - {"link"} | PARAGRAPH_LOOKS | names("number_format valign wrap type")
#: The fields that a row or a column has for itself. Any other field of one means that of its cells.
LINE_FIELDS = names("height width hidden level header values order")
#: The fields of a cell that only LibreOffice can tell, since conditional formats take part.
SHOWN = names("shown_fill shown_color shown_bold marked")
#: How a file is stored. These are not guarded, since editors change them and the content stays.
STORAGE = names("encoding line_endings")
#: The kinds whose records are blank if they have no content.
MAY_BE_BLANK = names("paragraph line row column cell")
MARGINS = names("header footer first_header first_footer even_header even_footer")

_TEXT = " ".join(sorted(WORD_LOOKS | PARAGRAPH_LOOKS))
_PLACE = "x y width height at rotation description wrap"
_SHARED = {
    "": "protected properties/title properties/subject properties/description properties/keyword",
    "paragraph": f"text {_TEXT} fill borders fields bookmarks columns",
    "cell": f"value formula type number_format {_TEXT} fill borders valign wrap comment",
    "row": "height hidden level",
    "column": "width hidden level",
    "table": f"{_PLACE} align header_rows merges",
    "chart": f"{_PLACE} type title legend stacked labels axes/x/title axes/y/title",
    "series": "name categories values color",
    "image": f"{_PLACE} content",
    "shape": f"{_PLACE} kind placeholder fill line valign",
    "comment": "text",
}
_SHEETS = {
    "sheet": """name hidden tab_color protected frozen filter page/paper page/landscape page/margins page/header
        page/footer page/print_area page/repeated page/fit page/scale page/other""",
    "name": "name refers_to",
    "merge": "range",
    "conditional_format": "range condition style",
    "validation": "range type condition choices allow_empty on_error error help",
    "pivot": "source at rows columns filters results",
    "cell": f"{_SHARED['cell']} array unlocked {' '.join(sorted(SHOWN))}",
}
_TEXTS = dict.fromkeys(MARGINS, _SHARED["paragraph"]) | {
    "": f"{_SHARED['']} tracking background",
    "page": "width height landscape margins columns different_on background",
    "contents": "title entries",
    "footnote": "text",
    "endnote": "text",
    "tracked_change": "kind text",
    "style": f"name {_TEXT}",
}
_SLIDES = {"slide": "layout hidden notes background transition/effect transition/seconds"}
_LIST = names("list list_level list_marker list_label indent_left indent_first tabs style")
_LIST |= names("space_before space_after no_space_within_style")


@dataclass(frozen=True)
class Profile:
    """What is known of a family of formats."""

    #: Whether the outline has only a person's content, in terms that rea chose, with nothing of an app's beside it.
    is_document: bool = False
    #: Whether numbers and text are different things, so that "8" is not 8.
    is_typed: bool = False
    #: The fields that each kind can have, whether or not a given file has them.
    fields: dict[str, str] = field(default_factory=dict)
    #: In a document, the fields that are content. All others are formatting.
    content: frozenset[str] = frozenset()
    #: The kinds whose order means something. None stands for all.
    ordered: frozenset[str] | None = None
    #: What is worked out from the rest or stamped by any save, as `KIND:FIELD`, or `KIND:*` for whole records.
    noise: frozenset[str] = frozenset()
    #: The fields that are in centimetres, which a save rounds.
    lengths: frozenset[str] = frozenset()
    #: For a field, the others that change with it.
    along: dict[str, frozenset[str]] = field(default_factory=dict)
    #: By kind, the field that names a record.
    labels: dict[str, str] = field(default_factory=dict)

    def is_length(self, name: str) -> bool:
        """The width and height that a sheet is fitted to are counts of pages."""
        return name.rpartition("/")[2] in self.lengths and "fit/" not in name


def office(kinds: dict[str, str]) -> Profile:
    return Profile(
        is_document=True,
        is_typed=kinds is _SHEETS,
        # `other` holds what the view has no name for. A failure can name it, so `may_change` must be able to.
        fields={kind: f"{listed} other other_in_text" for kind, listed in (_SHARED | kinds).items()},
        content=names("text value formula name notes content comment range condition values source entries refers_to"),
        ordered=names("sheet row column paragraph table contents slide shape image chart page") | MARGINS,
        noise=names("paragraph:footnotes_at paragraph:endnotes_at cell:footnotes_at cell:endnotes_at pivot:results"),
        lengths=names("x y width height left right top bottom indent_left indent_right indent_first"),
        along={
            "value": names("formula type fields"),
            "formula": names("value type"),
            "number_format": names("type"),
            "text": names("fields"),
            "style": names("heading font size bold italic space_before space_after keep_with_next keep_together"),
            "heading": names("style font size bold italic space_before space_after keep_with_next keep_together"),
            "bullet": _LIST,
            "list": _LIST,
            "list_marker": _LIST,
            "list_level": _LIST | names("size space_before"),
            "choices": names("condition"),
            "link": names("color underline"),
            "landscape": names("width height"),
            "transition/effect": names("transition"),
        },
    )


WORKBOOK, TEXT, DECK = office(_SHEETS), office(_TEXTS), office(_SLIDES)
OFFICE = (WORKBOOK, TEXT, DECK)
CALENDAR_STAMPS = "vtimezone:* vcalendar:prodid vcard:prodid vcard:rev " + " ".join(
    f"{kind}:{stamp}" for kind in ("vevent", "vtodo", "vjournal") for stamp in ("dtstamp", "last-modified", "sequence")
)
TYPED = Profile(is_typed=True)
PROFILES = {
    **dict.fromkeys(("xlsx", "ods"), WORKBOOK),
    **dict.fromkeys(("docx", "odt"), TEXT),
    **dict.fromkeys(("pptx", "odp"), DECK),
    **dict.fromkeys(("json", "jsonl", "toml", "yaml"), TYPED),
    "pdf": Profile(
        is_document=True,
        fields={"page": "text width height rotation appearance"},
        content=names("text"),
        lengths=names("width height"),
        along={"rotation": names("appearance width height"), "text": names("appearance")},
    ),
    "csv": Profile(
        is_document=True, fields={"": "delimiter", "row": "", "column": "", "cell": "value"}, content=names("value")
    ),
    "text": Profile(fields={"line": "text"}),
    "image": Profile(along={"width": names("height"), "height": names("width")}),
    "sqlite": Profile(ordered=frozenset(), noise=names("sqlite_sequence:* sqlite_stat1:*")),
    "ical": Profile(ordered=frozenset(), noise=names(CALENDAR_STAMPS)),
    "po": Profile(
        fields={"messages": "source translation flags"},
        labels={"messages": "source"},
        noise=names(":header/PO-Revision-Date :header/X-Generator messages:previous"),
    ),
    "media": Profile(noise=names(":tags/encoder")),
}
''',

"rea_goals/record.py": r'''"""An outline: a file as a tree of records with flat fields."""

import hashlib
import json
from collections.abc import Iterator, Sequence

from rea_views.base import Json

from .profile import MAY_BE_BLANK, PROFILES, STORAGE, Profile

#: A record's fields. A value is text, a number, true, false or a tuple of those.
Fields = dict[str, Json]
#: The key of every blank record.
BLANK = 0
#: The field that lists where the formatting of a text differs from that of most of it.
SPANS = "spans"
#: The field that says through which wrappers a record hangs from its parent.
WITHIN = "within"


class Record:
    """A row, a paragraph, an element or a whole file. It does not change once it is sealed."""

    __slots__ = ("children", "fields", "key", "kind", "whole")

    def __init__(self, kind: str, fields: Fields | None = None, children: Sequence["Record"] = ()) -> None:
        self.kind, self.fields, self.children = kind, fields or {}, children
        #: A hash of the content, without ids and formatting, and a hash of everything.
        self.key = self.whole = BLANK

    def add(self, child: "Record") -> "Record":
        if not isinstance(self.children, list):
            self.children = list(self.children)
        self.children.append(child)
        return child

    def walk(self) -> Iterator["Record"]:
        waiting = [self]
        while waiting:
            record = waiting.pop()
            yield record
            waiting.extend(reversed(record.children))

    def written(self) -> Json:
        return [self.kind, self.fields, *(child.written() for child in self.children)]


class Reading:
    """How one file becomes an outline. It is worked out from the seed and the takes, so grading guesses nothing."""

    def __init__(self, written: Json) -> None:
        self.written = written
        self.format: str = written["format"]
        #: The same for two readings that give the same outlines.
        self.key = json.dumps({name: it for name, it in written.items() if name != "defaults"}, sort_keys=True)
        self.profile = PROFILES.get(self.format, Profile())
        #: By kind, the field that holds a record's own id, and the field that names it best.
        self.ids: dict[str, str] = written.get("ids", {})
        self.labels: dict[str, str] = written.get("labels", {}) | self.profile.labels
        #: The fields that hold another record's id, which an outline replaces by that record's label.
        self.links: list[Json] = written.get("links", [])
        #: The value of a setting that is not set, by its field, or under `*` for all.
        self.defaults: Fields = {name: frozen(value) for name, value in written.get("defaults", {}).items()}
        self.fields: dict[str, set[str]] = {kind: set(known.split()) for kind, known in self.profile.fields.items()}
        for kind, seen in written.get("fields", {}).items():
            self.fields.setdefault(kind, set()).update(seen)
        self.fields.setdefault("", set()).update(self.defaults.keys() - {"*"}, STORAGE, ["format"])

    def is_noise(self, kind: str, field: str) -> bool:
        """Whether a field says nothing about what a person did."""
        noise = self.profile.noise
        is_storage = not kind and field in STORAGE
        return is_storage or self.ids.get(kind) == field or f"{kind}:{field}" in noise or f"{kind}:*" in noise

    def content(self, kind: str, fields: Fields) -> Fields:
        """The fields by which a record is told from the others."""
        if not self.profile.is_document:
            if self.profile.noise or not kind or kind in self.ids or SPANS in fields:
                return {name: it for name, it in fields.items() if name != SPANS and not self.is_noise(kind, name)}
            return fields
        # A formula's text and result both change when its row moves.
        if "formula" in fields:
            return {"formula": True}
        return {name: value for name, value in fields.items() if name in self.profile.content}

    def is_ordered(self, kind: str) -> bool:
        is_keyed = (kind == "cell" and self.profile.is_document) or self.is_entry(kind)
        return not is_keyed and (self.profile.ordered is None or kind in self.profile.ordered)

    def is_entry(self, kind: str) -> bool:
        """Whether a kind is that of an archive's files. Other formats may have an `entry` of their own."""
        return kind == "entry" and self.format in ("zip", "tar")


class Outline:
    """The records of one file in one state."""

    def __init__(self, root: Record, labels: dict[str, Json] | None = None) -> None:
        self.root = root
        #: The label of each record that others refer to, by its kind and id.
        self.labels = labels or {}
        #: The file's own text, if it is at hand.
        self.text: str | None = None


def sealed(record: Record, reading: Reading, shared: dict[int, Record]) -> Record:
    """Gives a tree its hashes. Equal records become one, so that several states of a large file fit in memory."""
    if record.whole:
        return record
    children = record.children = tuple([sealed(child, reading, shared) for child in record.children])
    # The hash of a number is not its own: -1 and -2 have the same. That of its text is.
    spelled = repr(sorted(record.fields.items()))
    record.whole = hash((record.kind, spelled, *[child.whole for child in children])) or 1
    if twin := shared.get(record.whole):
        # A text's equal lines are one record, which comes here again.
        record.key = twin.key
        return twin
    content = reading.content(record.kind, record.fields)
    keys = [child.key for child in children if child.key]
    if content or keys or record.kind not in MAY_BE_BLANK:
        spelled = spelled if content is record.fields else repr(sorted(content.items()))
        column = record.fields.get("column") if record.kind == "cell" else 0
        record.key = hash((record.kind, spelled, column, *keys)) or 1
    return shared.setdefault(record.whole, record)


def frozen(value: Json) -> Json:
    """`value` with tuples in place of the lists that JSON made of them."""
    return tuple(map(frozen, value)) if isinstance(value, list) else value


def record_of(written: Json) -> Record:
    kind, fields, *children = written
    return Record(kind, {name: frozen(value) for name, value in fields.items()}, [record_of(it) for it in children])


def digest_of(record: Record, reading: Reading, with_looks: bool, with_own_fields: bool = True) -> str:
    """A digest of a tree that is the same in every process. It leaves out ids, and formatting unless `with_looks`."""

    def fields_of(record: Record) -> Fields:
        if with_looks:
            return {name: it for name, it in record.fields.items() if not reading.is_noise(record.kind, name)}
        content = reading.content(record.kind, record.fields)
        is_cell = record.kind == "cell" and reading.profile.is_document
        return {name: record.fields.get(name) for name in ("column", "value")} if is_cell else content

    def inside(record: Record) -> Json:
        return [[it.kind, fields_of(it), *inside(it)] for it in record.children if with_looks or it.key]

    plain = [fields_of(record) if with_own_fields else {}, inside(record)]
    return hashlib.sha256(json.dumps(plain, sort_keys=True).encode()).hexdigest()[:20]
''',

"rea_goals/references.py": r'''"""Whether a formula or a range is the same, once the rows, columns and sheets that it refers to have been followed."""

import re

from rea_documents.cells import column_number

from .node import Node
from .pairing import Pairing, key_of

END = r"\$?[A-Z]{1,3}\$?\d+"
#: A text in quotes, or a reference with its sheet.
REFERENCE = re.compile(
    rf"""("(?:[^"]|"")*")|(?<![\w.$])(?:('(?:[^']|'')+'|[^\W\d][\w.]*)!)?"""
    rf"({END}(?::{END})?|\$?[A-Z]{{1,3}}:\$?[A-Z]{{1,3}}|\$?\d+:\$?\d+)(?![\w(!])"
)


def sheet_called(name: str | None, here: Node) -> Node | None:
    if name is None:
        return next((node for node in here.lineage() if node.is_sheet), None)
    name = name[1:-1].replace("''", "'") if name.startswith("'") else name
    return next((sheet for sheet in here.tree.root.lane("sheet") if sheet.fields["name"] == name), None)


def coordinates(reference: str) -> list[tuple[str, int]]:
    """The columns and rows that a reference spells, in its order."""
    parts = re.findall(r"[A-Z]+|\d+", reference)
    return [("row", int(part)) if part.isdigit() else ("column", column_number(part)) for part in parts]


def has_followed(pairing: Pairing, sheet: Node, kind: str, was: int, now: int, is_range_end: bool) -> bool:
    """Whether line `was` of the seed is now `now`. A range may also have grown over lines that are new."""
    lane, other = sheet.lane(kind), pairing.partner(sheet)
    if was > len(lane) or other is None:
        return now > len(lane) - 1
    line = pairing.partner(lane[was - 1])
    if line is None or line.number == now:
        return True
    grown = other.lane(kind)[line.number : now]
    return (
        is_range_end
        and bool(grown)
        and all(it.partner is None or it.partner.added_by or not key_of(it.partner) for it in grown)
    )


def is_same_text(pairing: Pairing, old: Node, new: Node, before: str, after: str) -> bool:
    """`before` is a field of the record `old`, and `after` the same field of its partner."""
    if REFERENCE.sub(r"\1", before) != REFERENCE.sub(r"\1", after):
        return False
    shifts = {"row": new.owner.number - old.owner.number, "column": new.number - old.number} if old.is_cell else {}
    pairs = list(zip(REFERENCE.findall(before), REFERENCE.findall(after), strict=False))
    for (text, name, reference), (_, new_name, new_reference) in pairs:
        if text:
            continue
        sheet = sheet_called(name or None, old)
        if sheet is None or pairing.partner(sheet) is not sheet_called(new_name or None, new):
            return False
        if re.sub(r"[A-Z]+|\d+", "0", reference) != re.sub(r"[A-Z]+|\d+", "0", new_reference):
            return False
        ends = list(zip(coordinates(reference), coordinates(new_reference), strict=True))
        for at, ((kind, was), (_, now)) in enumerate(ends):
            is_range_end = ":" in reference and at >= len(ends) / 2
            is_shifted = now in (was, was + shifts.get(kind, 0))
            if not is_shifted and not has_followed(pairing, sheet, kind, was, now, is_range_end):
                return False
    return True
''',

"rea_goals/sequences.py": r'''"""The order of paired records."""

import bisect
from collections.abc import Iterator

from .node import Node


def longest_rising(numbers: list[int]) -> set[int]:
    """The indexes of the most numbers that are in rising order."""
    tails: list[int] = []
    ends: list[int] = []
    before = [-1] * len(numbers)
    for at, number in enumerate(numbers):
        length = bisect.bisect_left(tails, number)
        before[at] = ends[length - 1] if length else -1
        tails[length : length + 1], ends[length : length + 1] = [number], [at]
    kept, at = set(), ends[-1] if ends else -1
    while at >= 0:
        kept.add(at)
        at = before[at]
    return kept


def gaps(old: list[Node], new: list[Node]) -> Iterator[tuple[list[Node], list[Node], bool]]:
    """The stretches of two lists between the pairs that kept their order, each with whether it is the last."""
    places = {node: at for at, node in enumerate(new)}
    pairs = [(at, places[node.partner]) for at, node in enumerate(old) if node.partner in places and not node.moved_by]
    anchors = [pairs[at] for at in sorted(longest_rising([place for _, place in pairs]))]
    start = other_start = 0
    for end, other_end in [*anchors, (len(old), len(new))]:
        if start < end or other_start < other_end:
            yield old[start:end], new[other_start:other_end], end == len(old)
        start, other_start = end + 1, other_end + 1


def lane_of(node: Node) -> str | None:
    """Names the siblings that a record has an order with. None if its order means nothing."""
    reading = node.tree.reading
    if not reading.is_ordered(node.kind):
        return None
    if reading.profile.is_document:
        return node.kind if node.is_line or node.kind in ("page", "sheet", "slide") or node.owner.kind == "page" else ""
    return "" if reading.format == "xml" else node.kind


def in_order(parent: Node, lane: str | None) -> list[Node]:
    return [child for child in parent.children if lane_of(child) == lane]
''',

"rea_goals/side.py": r'''"""Which files are an app's own, and which are locks, logs, backups and caches. `rea-evidence` has the lists."""

import fnmatch
import re
from collections.abc import Container

from rea_views.base import Json

#: The folders that a desktop or an app makes in a home by itself.
USUAL_FOLDERS = ("Desktop", "Documents", "Downloads", "Music", "Pictures", "Public", "Templates", "Videos")
#: The start of what an app adds to the name of a backup.
STAMP = re.compile(r"[._-][\d~]")


def is_hidden(path: str) -> bool:
    return path.startswith(".") or "/." in path


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(f"{folder}/")


def folders_of(path: str) -> list[str]:
    return [path[: found.start()] for found in re.finditer("/", path)]


def compiled(lists: Json) -> list[tuple[str, re.Pattern[str]]]:
    """Each kind of side file, with one pattern for all its names."""
    return [(kind, re.compile("|".join(map(fnmatch.translate, patterns)))) for kind, patterns in lists]


def kind_called(name: str, kinds: list[tuple[str, re.Pattern[str]]]) -> str | None:
    return next((kind for kind, pattern in kinds if pattern.match(name)), None)


def is_stamped_copy(path: str, paths: Container[str]) -> bool:
    """Whether a file is named after another with a number added, as `book.xml.20261103120000.xml` is."""
    start = path.rfind("/") + 1
    for stamp in STAMP.finditer(path, start):
        if "." in path[start : stamp.start()] and path[: stamp.start()] in paths:
            return True
    return False


class SideFiles:
    def __init__(self, lists: Json) -> None:
        self.names, self.folders = compiled(lists["names"]), compiled(lists["folders"])

    def kind_of(self, path: str, paths: Container[str]) -> str | None:
        """The kind of side file that `path` is, in the plural. `paths` are the others in its home."""
        parts = path.lower().split("/")
        # A folder's name counts only from the first hidden folder on, since a person may have one called `logs`.
        hidden = [at for at, folder in enumerate(parts[:-1]) if folder.startswith(".")]
        for part in parts[hidden[0] :] if hidden else []:
            if kind := kind_called(part, self.folders):
                return kind
        kind = kind_called(parts[-1], self.names)
        if kind and parts[-1].endswith(("-wal", "-journal")):
            return kind if path.rpartition("-")[0] in paths else None
        if not kind and is_stamped_copy(path, paths):
            return "backups"
        return kind
''',

"rea_goals/spans.py": r'''"""Formatting within a text. A field has the value of most of the text, and `spans` says where it is otherwise."""

import difflib
import re
from collections import Counter
from collections.abc import Iterator

from rea_views.base import Json

from .record import SPANS, Fields

#: What a field reads as where the text has several values of it.
MIXED = "mixed"
WORD = re.compile(r"\w+|\s+|.")


def text_fields(runs: list[tuple[str, Fields]], name: str = "text") -> Fields:
    """The fields of a text that is made of `runs`, each with its formatting. White space has none that shows."""
    whole = "".join(text for text, _ in runs)
    if not whole.strip():
        return {}
    # A leading tab or indent is kept, since it places the text.
    fields: Fields = {name: whole.rstrip()}
    placed, start = [], 0
    for text, look in runs:
        if text.strip():
            placed.append((start + len(text) - len(text.lstrip()), start + len(text.rstrip()), look))
        start += len(text)
    spans: list[tuple[str, int, int, Json]] = []
    for look_name in sorted({key for _, _, look in placed for key in look}):
        lengths = Counter[Json]()
        for start, end, look in placed:
            lengths[look.get(look_name)] += end - start
        main = lengths.most_common(1)[0][0]
        if main is not None:
            fields[look_name] = main
        spans += [(look_name, start, end, look.get(look_name)) for start, end, look in placed]
        spans = [span for span in spans if span[0] != look_name or span[3] != main]
    return fields | {SPANS: tuple(spans)} if spans else fields


def text_in(fields: Fields) -> str:
    return str(fields.get("text", fields.get("value", "")))


def mixed_looks(fields: Fields) -> set[str]:
    return {span[0] for span in fields.get(SPANS, ())}


def by_letter(fields: Fields, look: str) -> list[Json]:
    values = [fields.get(look)] * len(text_in(fields))
    for name, start, end, value in fields.get(SPANS, ()):
        if name == look:
            values[start:end] = [value] * (end - start)
    return values


def places_of(words: str, text: str, nth: int = 0) -> list[range]:
    """Where `words` stand in `text`: each time, or only the `nth`."""
    found = [range(*match.span()) for match in re.finditer(re.escape(words), text)]
    return found[nth - 1 : nth] if nth else found


def look_at(fields: Fields, look: str, places: list[range]) -> Json:
    text, values = text_in(fields), by_letter(fields, look)
    found = {values[at] for place in places for at in place if not text[at].isspace()}
    return found.pop() if len(found) == 1 else MIXED


def aligned(old: str, new: str) -> Iterator[tuple[bool, range, range]]:
    """The stretches of two texts, by whole words, each with whether it is the same in both."""
    words = [WORD.findall(text) for text in (old, new)]
    starts = [[match.start() for match in WORD.finditer(text)] + [len(text)] for text in (old, new)]
    for tag, a, b, c, d in difflib.SequenceMatcher(None, words[0], words[1], autojunk=False).get_opcodes():
        yield tag == "equal", range(starts[0][a], starts[0][b]), range(starts[1][c], starts[1][d])


def restyled(old: Fields, new: Fields, look: str) -> list[range]:
    """The stretches of the new text that have another value of `look`. New words may look like any that they touch."""
    before, after, text = by_letter(old, look), by_letter(new, look), text_in(new)
    letters = []
    for is_same, was, now in aligned(text_in(old), text):
        around = set(before[max(was.start - 2, 0) : was.stop + 2])
        for step, at in enumerate(now):
            is_kept = after[at] == before[was.start + step] if is_same else after[at] in around
            if not is_kept and not text[at].isspace():
                letters.append(at)
    stretches: list[range] = []
    for at in letters:
        if stretches and not text[stretches[-1].stop : at].strip() and after[at] == after[stretches[-1].start]:
            stretches[-1] = range(stretches[-1].start, at + 1)
        else:
            stretches.append(range(at, at + 1))
    return stretches
''',

"rea_goals/state.py": r'''"""A home as goals see it: what is at each path, and the outlines of its files."""

from collections.abc import Callable

from rea_views.base import Json
from rea_views.home import AS_SEEDED, Home

from .outline import read_outline
from .record import Outline, Reading, Record

FOLDER = "folder"
#: Has LibreOffice work through some steps on a workbook, given its path and its bytes. See `recalculate.py`.
Recalculate = Callable[[str, bytes, list[Json]], list[Json]]


def recalculate_here(path: str, data: bytes, steps: list[Json]) -> list[Json]:
    from .office import recalculate

    return recalculate(path, data, steps)


class State:
    def __init__(self, home: Home, recalculate: Recalculate = recalculate_here) -> None:
        self.home, self.recalculate = home, recalculate
        #: The outlines that are known already, by `key_of`. States may share them.
        self.known: dict[Json, Outline] = {}
        #: In a made-up state, the outlines that stand for its files, and the cells that were typed into its workbooks.
        self.made_up: dict[str, Outline] = {}
        self.typed: dict[str, list[Json]] = {}
        #: What the seed has at each path, for a home that only names its untouched files.
        self.seed: dict[str, str] = {}

    def token(self, path: str) -> str | None:
        """What is at a path: the digest of a file, `folder`, or where a link leads."""
        entry = self.home.entries.get(path)
        if entry is AS_SEEDED:
            return self.seed.get(path)
        return self.home.summary(path) if entry else None

    def is_file(self, path: str) -> bool:
        return bool(self.home.entries.get(path, {}).get("kind") == "file")

    def key_of(self, path: str, reading: Reading) -> Json:
        return path, self.token(path), self.token(f"{path}-wal"), reading.key

    def outline(self, path: str, reading: Reading, shared: dict[int, Record]) -> Outline:
        """Raises `NoView` if the file cannot be read so."""
        known = self.made_up.get(path) or self.known.get(self.key_of(path, reading))
        return known or read_outline(self.home, path, reading, shared)
''',

"rea_goals/values.py": r'''"""What a goal can want of a value, and the words for that."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from rea_documents.cells import box_of
from rea_views.base import Json

from .colors import color_of, is_near_color, is_shade
from .days import days_in
from .equality import equals, members_of, number_in, path_in, plain, respelled, separator_in, spelled
from .pixels import are_alike
from .record import Reading

#: The words that stand for a value, and are not one.
KEYWORDS = ("done", "seed", "any", "some", "none", "same")
OPERATORS: tuple[str, ...] = (
    "exactly",
    "one_of",
    "all_of",
    "not",
    "matches",
    "contains",
    "between",
    "at_least",
    "at_most",
    "near",
)
OPERATORS += ("within", "day", "path", "members", "in_order", "gains", "loses", "replace", "by", "same_as")
OPERATORS += ("like", "shade", "covers")
#: The operators that combine other wants, which may be of records too.
LOGIC = ("one_of", "all_of", "not")
#: The operators that mean something only beside another.
FOLLOWERS = {"within": "near", "by": "replace"}
BRIEF = 120


@dataclass
class Context:
    """What a want may refer to."""

    field: str
    reading: Reading
    seed: Json = None
    done: Json = None
    #: Whether a record has the fields that a map names, and whether a value is an export of what an address names.
    record_fits: Callable[[Json, Json], bool] = lambda _want, _found: False
    is_export_of: Callable[[str, str, Json], bool] = lambda _address, _field, _found: False


def is_operator(want: Json) -> bool:
    if not isinstance(want, dict) or not want or not want.keys() <= set(OPERATORS):
        return False
    return all(leader in want for follower, leader in FOLLOWERS.items() if follower in want)


def mentions(want: Json, word: str) -> bool:
    if isinstance(want, dict):
        if word in want and word in OPERATORS:
            return True
        return any(mentions(inner, word) for key, inner in want.items() if key != "exactly")
    return any(mentions(inner, word) for inner in want) if isinstance(want, list) else bool(want == word)


def is_literal(want: Json) -> bool:
    return want is not None and not isinstance(want, dict | list) and want not in KEYWORDS


def is_wanted(want: Json, found: Json, context: Context) -> bool:
    """Whether a value is the one wanted. Outer spaces and curly quotes are forgiven, unless they were to be mended."""
    if all(isinstance(text, str) for text in (want, found, context.seed)) and found != want:
        if found == context.seed and plain(found) == plain(want):
            return False
        kept = zip(outer_spaces(want), outer_spaces(found), outer_spaces(context.seed), strict=True)
        if any(now and now == before != wanted for wanted, now, before in kept):
            return False
    return equals(want, found, context.field, context.reading)


def outer_spaces(text: str) -> tuple[str, str]:
    return text[: len(text) - len(text.lstrip())], text[len(text.rstrip()) :]


def has_each(wants: list[Json], members: list[Json], context: Context) -> bool:
    """Whether each want has a member of its own."""
    taken: dict[int, int] = {}

    def place(want: int, tried: set[int]) -> bool:
        for at, member in enumerate(members):
            if at not in tried and fits(wants[want], member, context):
                tried.add(at)
                if at not in taken or place(taken[at], tried):
                    taken[at] = want
                    return True
        return False

    return all(place(want, set()) for want in range(len(wants)))


def are_in_order(wants: list[Json], found: Json, context: Context) -> bool:
    members = members_of(found)
    done = members_of(context.done) if context.done is not None else []
    # A row's values end with its last cell that has one.
    if context.field == "rows":
        members += [None] * (len(wants) - len(members))
    return len(wants) == len(members) and all(
        fits(want, member, replace(context, done=done[at] if at < len(done) else None))
        for at, (want, member) in enumerate(zip(wants, members, strict=True))
    )


def as_list(want: Json) -> list[Json]:
    return list(want) if isinstance(want, list | tuple) else [want]


def has_changed_members(want: Json, found: Json, context: Context) -> bool:
    """`gains` and `loses`. Where the seed leaves a list unset, the demonstration shows its other members."""
    gained, lost = ({spelled(it) for it in as_list(want.get(key, []))} for key in ("gains", "loses"))
    is_unset = context.seed is None or context.seed is False
    start = context.done if is_unset else context.seed
    # A list of one member does not show what separates them.
    mark = separator_in(f"{spelled(start)}{spelled(context.done)}")
    before = {spelled(it) for it in members_of(start, mark)}
    after = [] if found is False else [spelled(it) for it in members_of(found, mark)]
    return set(after) == (before | gained) - lost


def covers_range(wanted: str, found: str) -> bool:
    """Whether a range is the wanted one, or that with its heading or with more rows below."""
    (sheet, _, cells), (other_sheet, _, other_cells) = (it.replace("$", "").rpartition("!") for it in (wanted, found))
    if sheet != other_sheet or not all(re.fullmatch(r"[A-Z\d]+(:[A-Z\d]+)?", it) for it in (cells, other_cells)):
        return wanted == found
    (left, top, right, bottom), other = box_of(cells), box_of(other_cells)
    is_whole = other_cells[-1].isalpha()
    return (left, right) == (other[0], other[2]) and (is_whole or top - 1 <= other[1] <= top) and other[3] >= bottom


def meets(operator: str, want: Json, found: Json, context: Context) -> bool:
    given = want[operator]
    value = context.done if given == "done" else context.seed if given == "seed" else given
    number = number_in(found, context.reading.profile.is_typed)
    match operator:
        case "exactly":
            return bool(found == given or (not context.reading.profile.is_typed and spelled(found) == spelled(given)))
        case "one_of":
            return any(fits(option, found, context) for option in given)
        case "all_of":
            return all(fits(option, found, context) for option in given)
        case "not":
            return not fits(given, found, context)
        case "matches":
            text = spelled(found)
            lead = outer_spaces(text)[0] if context.field == "value" else ""
            return any(re.fullmatch(given, it, re.S) for it in (text, lead + plain(text)))
        case "contains":
            text = plain(spelled(found)).casefold()
            return all(plain(spelled(part)).casefold() in text for part in as_list(given))
        case "between":
            return number is not None and given[0] - 1e-9 <= number <= given[1] + 1e-9
        case "at_least" | "at_most":
            count = len(found) if isinstance(found, tuple) else number
            bound = number_in(value)
            if count is None or bound is None:
                return False
            return count >= bound if operator == "at_least" else count <= bound
        case "near" if context.field == "pixels":
            return are_alike(value, found, want["within"])
        case "near" if color_of(value) and color_of(found):
            return is_near_color(value, found, want["within"])
        case "near":
            middle = number_in(value)
            if number is None or middle is None:
                return equals(value, found, context.field, context.reading)
            return bool(abs(number - middle) <= want["within"] + 1e-9)
        case "day":
            return found is not None and bool(days_in(value) & days_in(found))
        case "like":
            return found is not None and respelled(value) == respelled(found)
        case "shade":
            return is_shade(value, found) or value is found is None
        case "covers":
            return covers_range(spelled(value), spelled(found))
        case "path":
            return found is not None and path_in(value) == path_in(found)
        case "members":
            wanted, members = members_of(value), members_of(found)
            return len(wanted) == len(members) and has_each(wanted, members, context)
        case "in_order":
            return are_in_order(members_of(value), found, context)
        case "gains" | "loses":
            return has_changed_members(want, found, context)
        case "replace":
            replaced = re.sub(given, spelled(want["by"]), spelled(context.seed))
            return is_wanted(replaced, spelled(found), context)
        case "same_as":
            return context.is_export_of(given, context.field, found)
    # `within` and `by` belong to another operator.
    return True


def is_in_any_order(found: Json, reading: Reading) -> bool:
    """Programs keep the parts of a record in any order. A document's parts and a file's own records have one."""
    first = found[0] if isinstance(found, tuple) and found else None
    if first is None or not hasattr(first, "record") or reading.profile.is_document:
        return False
    return first.owner.parent is not None or not reading.is_ordered(first.kind)


def fits(want: Json, found: Json, context: Context) -> bool:
    is_record = hasattr(found, "record")
    if isinstance(want, dict) and (not is_operator(want) or (is_record and not want.keys() <= set(LOGIC))):
        return context.record_fits(want, found)
    if isinstance(want, dict):
        return all(meets(operator, want, found, context) for operator in want)
    if want == "any":
        return True
    if is_record:
        return context.record_fits({"": want}, found)
    is_counted = context.field.endswith("[]") or context.field == "lines" or context.reading.profile.is_document
    if is_counted and isinstance(found, tuple) and type(want) is int:
        return len(found) == want
    if isinstance(want, list):
        if is_in_any_order(found, context.reading):
            return meets("members", {"members": want}, found, context)
        return are_in_order(want, found, context)
    if want == "none" and str(found).lower() == "none":
        return True
    if want in ("some", "same"):
        return found not in (None, False, ()) or (found == 0 and found is not False)
    if want in ("done", "seed"):
        known = context.done if want == "done" else context.seed
        return bool(known == found and type(known) is type(found)) or is_wanted(known, found, context)
    # An author who spells a text out may leave off a space that the demonstration keeps. In a cell that space is data.
    if context.field == "value":
        return is_wanted(None if want == "none" else want, found, context)
    return equals(None if want == "none" else want, found, context.field, context.reading)


def brief(value: Json) -> str:
    """A value for a message."""

    def shown(value: Json) -> Json:
        return getattr(value, "fields", value)

    if value is None:
        return "nothing"
    if isinstance(value, str) and re.match(r"\d+x\d+:eJ", value):
        return "an image"
    text = json.dumps(float(f"{value:.12g}") if isinstance(value, float) else value, ensure_ascii=False, default=shown)
    return text if len(text) <= BRIEF else f"{text[: BRIEF - 1]}…"


def worded(want: Json, context: Context) -> str:
    if want in ("done", "seed"):
        known = context.done if want == "done" else context.seed
        return f"{brief(known)}, as in the {'demonstration' if want == 'done' else 'seed'}"
    if want in ("some", "same", "none"):
        return "nothing" if want == "none" else "something"
    if isinstance(want, dict) and want.keys() == {"exactly"}:
        return f"just the text {brief(want['exactly'])}"
    if is_operator(want):
        return ", ".join(f"{operator.replace('_', ' ')} {worded(inner, context)}" for operator, inner in want.items())
    return brief(want)
''',

"rea_views/__init__.py": r'''"""Files read as typed JSON, with the standard library. The generic views must match the Rust ones in `rea-view`."""
''',

"rea_views/base.py": r'''"""What every view shares: its errors, its limits and its numbers."""

import hashlib
import math
import re
from typing import Any

Json = Any

#: The white space of XML, JSON and INI.
BLANK = " \t\r\n"
DEFAULT_LIMITS = {
    "view_bytes": 512 << 20,
    "depth": 512,
    "archive_depth": 4,
    "archive_entries": 100_000,
    "state_files": 1_000_000,
}
DECIMAL = re.compile(r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")


class NoView(Exception):
    """A file has no view."""


class Unreadable(RuntimeError):
    """This machine lacks what reads a file. That says nothing about the file, so there is no verdict."""


class Malformed(NoView):
    def __init__(self, kind: str, reason: object) -> None:
        super().__init__(f"it is not valid {kind}: {reason}")


class PastLimit(NoView):
    def __init__(self, name: str, limit: int) -> None:
        self.name, self.limit = name.replace("_", "-"), limit
        super().__init__(f"it goes past the limit {self.name} ({limit})")


class Budget:
    """The limits on one file and on all that is packed inside it."""

    def __init__(self, limits: dict[str, int]) -> None:
        self.limits = limits
        self.spent = 0

    def check(self, name: str, amount: int) -> None:
        if amount > self.limits[name]:
            raise PastLimit(name, self.limits[name])

    def spend(self, size: int) -> None:
        self.spent += size
        self.check("view_bytes", self.spent)

    def unpack(self, stream: Any) -> bytes:
        """Read a stream to its end, raising as soon as it exceeds the budget."""
        chunks = []
        while chunk := stream.read(1 << 20):
            self.spend(len(chunk))
            chunks.append(chunk)
        return b"".join(chunks)


def json_number(number: float) -> Json:
    """An int if there is no fraction, and text for what JSON cannot hold."""
    if not math.isfinite(number):
        return str(number)
    return int(number) if number.is_integer() and abs(number) <= 2**53 else number


def decimal(text: str | None) -> float | None:
    """The value of a plain decimal such as -1.5e3."""
    return float(text) if text and DECIMAL.fullmatch(text) and math.isfinite(float(text)) else None


def opaque(data: bytes) -> Json:
    return {"size": len(data), "sha256": hashlib.sha256(data).hexdigest()}


def extension_of(name: str) -> str:
    _, dot, end = name.rpartition("/")[2].rpartition(".")
    return end.lower() if dot else ""


def is_element(value: Json) -> bool:
    return (
        isinstance(value, dict)
        and list(value)[:3] == ["name", "attributes", "children"]
        and isinstance(value["name"], str)
        and isinstance(value["attributes"], dict)
        and isinstance(value["children"], list)
    )


def text_of(value: Json) -> str | None:
    """A string, all the text inside an element, or the texts of a list with a line break between them."""
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        texts = [text for member in value if (text := text_of(member)) is not None]
        return "\n".join(texts) if len(texts) == len(value) else None
    if is_element(value):
        return "".join([text_of(child) or "" for child in value["children"] if not isinstance(child, list)])
    return None
''',

"rea_views/files.py": r'''"""The files of a home, named and listed."""

import hashlib
import itertools
import os
import stat
from collections.abc import Iterable, Iterator
from pathlib import Path

from .base import Json

#: A byte of a file name that is not UTF-8 is spelled as this code point plus the byte.
RAW_BYTE = 0x10FF00
SQLITE_MAGIC = b"SQLite format 3\0"
#: The suffixes of SQLite's journal files, which are read with their database.
JOURNALS = ("-wal", "-journal")


def spell_name(raw: bytes) -> str:
    """A file name as text that JSON can carry, reversibly."""

    def spell(letter: str) -> str:
        if 0xDC80 <= ord(letter) <= 0xDCFF or ord(letter) >= RAW_BYTE:
            return "".join(chr(RAW_BYTE + byte) for byte in letter.encode(errors="surrogateescape"))
        return letter

    return raw.decode() if raw.isascii() else "".join(map(spell, raw.decode(errors="surrogateescape")))


def raw_name(name: str) -> bytes:
    return b"".join(bytes([ord(it) - RAW_BYTE]) if ord(it) >= RAW_BYTE else it.encode() for it in name)


def on_disk(home: Path, name: str) -> Path:
    return home / os.fsdecode(raw_name(name))


def walk_home(home: Path, roots: Iterable[str]) -> Iterator[tuple[str, os.stat_result]]:
    """Each of `roots` and all below it. Links are never followed, not even on the way to a root."""
    waiting = [root for root in roots if not any(on_disk(home, str(up)).is_symlink() for up in Path(root).parents[:-1])]
    while waiting:
        name = waiting.pop()
        try:
            status = on_disk(home, name).lstat()
            yield name, status
            if stat.S_ISDIR(status.st_mode):
                yield from files_in(home, name, waiting)
        except OSError:
            continue


def files_in(home: Path, folder: str, subfolders: list[str]) -> Iterator[tuple[str, os.stat_result]]:
    """What is directly in a folder, but for its folders, which are added to `subfolders`."""
    # This loop runs for each file of a seed at every grade, so it makes no `Path` and looks up no long path.
    descriptor = os.open(on_disk(home, folder), os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
    try:
        for own in os.listdir(descriptor):
            name = f"{folder}/{own if own.isascii() else spell_name(os.fsencode(own))}"
            try:
                status = os.lstat(own, dir_fd=descriptor)
            except OSError:
                continue
            if stat.S_ISDIR(status.st_mode):
                subfolders.append(name)
            else:
                yield name, status
    finally:
        os.close(descriptor)


def list_home(home: Path, roots: Iterable[str], limits: dict[str, int]) -> dict[str, os.stat_result]:
    """All that `walk_home` finds. Past the file limit this raises, as a partial state is useless."""
    found = dict(itertools.islice(walk_home(home, roots), limits["state_files"] + 1))
    if len(found) > limits["state_files"]:
        raise RuntimeError(f"the home goes past the limit state-files ({limits['state_files']})")
    return found


def describe_entry(path: Path, status: os.stat_result) -> dict[str, Json]:
    try:
        if stat.S_ISREG(status.st_mode):
            with path.open("rb") as file:
                digest = hashlib.file_digest(file, "sha256").hexdigest()
            return {"kind": "file", "size": status.st_size, "sha256": digest}
        if stat.S_ISLNK(status.st_mode):
            return {"kind": "link", "target": spell_name(os.fsencode(path.readlink()))}
    except OSError:
        return {"kind": "other"}
    return {"kind": "folder" if stat.S_ISDIR(status.st_mode) else "other"}
''',

"rea_views/home.py": r'''"""A home as a state, whose files are viewed when they are asked for."""

import contextlib
import functools
import os
from collections.abc import Callable
from pathlib import Path

from .base import Budget, Json, NoView
from .files import JOURNALS, SQLITE_MAGIC, describe_entry, list_home, on_disk, spell_name
from .image_view import pillow_view
from .lens import NEWEST_LENS, Lens
from .reader import ImageReader, Reader
from .xml_view import Folding

#: The entry of a file that is known to be as it was seeded, and that was not looked at further.
AS_SEEDED: dict[str, Json] = {"kind": "file", "size": 0, "sha256": ""}


class GoalReader(Reader):
    """Reads files for a task of format 3, whose goals can look at any region of an image."""

    pillow = staticmethod(functools.partial(pillow_view, with_pixels=True))


def reader_for(lens: Lens) -> type[Reader]:
    if lens.version == 1:
        # Only a bundle with a task of format 1 has this module.
        from rea_format1 import FirstReader

        return FirstReader
    return Reader if lens.version == 2 else GoalReader


class Home:
    """A state: what each path is, and a way to read the files."""

    def __init__(
        self,
        entries: dict[str, Json],
        read: Callable[[str], bytes],
        limits: dict[str, int],
        images: ImageReader,
        lens: Lens = NEWEST_LENS,
    ) -> None:
        self.entries, self.read, self.limits, self.images, self.lens = entries, read, limits, images, lens
        self.views: dict[tuple[str, str | None], tuple[str, Json]] = {}

    @classmethod
    def of_folder(cls, home: Path, limits: dict[str, int], images: ImageReader, lens: Lens = NEWEST_LENS) -> "Home":
        found = list_home(home, [spell_name(os.fsencode(name)) for name in os.listdir(home)], limits)
        entries = {name: describe_entry(on_disk(home, name), status) for name, status in found.items()}
        return cls(entries, lambda name: on_disk(home, name).read_bytes(), limits, images, lens)

    def view(self, name: str, pinned: str | None = None) -> Json:
        """The view of what is at `name`. A folder's is the digest of each file below it."""
        if self.entries[name]["kind"] == "folder":
            below = sorted(path for path in self.entries if path.startswith(f"{name}/"))
            return {path[len(name) + 1 :]: self.summary(path) for path in below}
        return self.viewed(name, pinned)[1]

    def as_archive(self, folder: str, inside: str | None) -> Json:
        """Views a folder as an archive: its own files that end with `inside`, or if None, all paths and digests."""
        entries = []
        for name, content in self.view(folder).items():
            if inside is None or (name.endswith(inside) and "/" not in name):
                entries.append({"name": name, "content": content})
                with contextlib.suppress(NoView):
                    if inside is not None:
                        kind, view = self.viewed(f"{folder}/{name}", None)
                        entries[-1] = {"name": name, "format": kind, "view": view}
        return {"entries": entries}

    def viewed(self, name: str, pinned: str | None) -> tuple[str, Json]:
        """A file's format and its view."""
        if (name, pinned) not in self.views:
            data, journals = self.read_within_limit(name), {}
            for suffix in JOURNALS:
                if data.startswith(SQLITE_MAGIC) and self.entries.get(name + suffix, {}).get("kind") == "file":
                    journals[suffix] = self.read_within_limit(name + suffix)
            reader = reader_for(self.lens)(self.limits, self.images, journals, self.lens)
            self.views[name, pinned] = reader.view_file(name, data, pinned)
        return self.views[name, pinned]

    def office_view(self, name: str, kind: str) -> Json:
        """An office document's own fields. Its whole view also has every part as XML, which takes twice as long."""
        if (name, kind) not in self.views and (data := self.read_within_limit(name)).startswith(b"PK"):
            reader = reader_for(self.lens)(self.limits, self.images, {}, self.lens)
            # What is damaged or in another format gets its error from the whole view.
            with contextlib.suppress(NoView):
                found, view = reader.document({"name": "office"}, name, data)
                if found == kind:
                    return view
        view = self.viewed(name, kind)[1]
        del self.views[name, kind]
        return view

    def folded_xml(self, name: str, folding: Folding) -> Json:
        """The view of an XML file, with some of its elements replaced."""
        reader = reader_for(self.lens)(self.limits, self.images, {}, self.lens)
        reader.folding = folding
        return reader.view_file(name, self.read_within_limit(name), "xml")[1]

    def read_within_limit(self, name: str) -> bytes:
        entry = self.entries[name]
        if entry["kind"] == "link":
            raise NoView(f"it is a link to {entry['target']}, and links are not followed")
        if entry["kind"] != "file":
            raise NoView("it is not a regular file that can be read")
        Budget(self.limits).spend(entry["size"])
        return self.read(name)

    def summary(self, name: str) -> str:
        entry = self.entries[name]
        if entry["kind"] == "file":
            return f"sha256:{entry['sha256'][:20]}"
        return f"link to {entry['target']}" if entry["kind"] == "link" else str(entry["kind"])
''',

"rea_views/image_view.py": r'''"""Images, as a grid of mean colours. This is the one view that needs a library beyond the standard one."""

import base64
import contextlib
import io
import itertools
import zlib
from collections.abc import Iterator
from typing import Any

from .base import Budget, Json, Malformed, NoView, Unreadable, opaque

#: Cells along each side, or fewer in an image with fewer pixels.
CELLS = 16
#: Goals see an image scaled down to fit a square of this many pixels.
SIDE = 256


def page_view(budget: Budget, image: Any, with_pixels: bool = False) -> Json:
    from PIL import Image, ImageStat

    budget.spend(image.width * image.height * 4)
    if image.mode.startswith("I"):  # Sixteen bits of grey would be clipped, not scaled.
        image = image.convert("I").point(lambda level: level * (1 / 257) + 0.5)
    # Colours are weighted by alpha, so that what cannot be seen does not count.
    image = image.convert("RGBA").convert("RGBa")

    def edges(size: int) -> list[tuple[int, int]]:
        cells = min(CELLS, size)
        return list(itertools.pairwise(at * size // cells for at in range(cells + 1)))

    def mean(cell: Any) -> str:
        count = cell.width * cell.height
        return "".join(f"{(int(total) + count // 2) // count:02x}" for total in ImageStat.Stat(cell).sum)

    def extremes(cell: Any) -> str:
        return " ".join(bytes(levels).hex() for levels in zip(*cell.getextrema(), strict=True))

    def grid(of_cell: Any) -> list[str]:
        return [
            " ".join(of_cell(image.crop((left, top, right, bottom))) for left, right in edges(image.width))
            for top, bottom in edges(image.height)
        ]

    view = {"width": image.width, "height": image.height, "grid": grid(mean), "extremes": grid(extremes)}
    if with_pixels:
        small = image.resize((min(image.width, SIDE), min(image.height, SIDE)), Image.Resampling.BOX)
        view["pixels"] = f"{small.width}x{small.height}:{base64.b64encode(zlib.compress(small.tobytes())).decode()}"
    return view


def skip_image(budget: Budget, data: bytes) -> Json:
    """Stands for the view of an image where no check looks at pixels."""
    return opaque(data)


@contextlib.contextmanager
def decoded(data: bytes) -> Iterator[Any]:
    """Open an image. Pillow decodes it only as it is used, so damage that shows inside the block is reported too."""
    try:
        from PIL import Image
    except ImportError:
        raise Unreadable("Pillow, which checks on images need, is missing; install the package python3-pil") from None
    Image.MAX_IMAGE_PIXELS = None  # The budget is the limit.
    try:
        yield Image.open(io.BytesIO(data))
    except NoView:
        raise
    except Exception as error:  # Pillow's decoders raise many kinds.
        raise Malformed("image", error) from None


def pillow_view(budget: Budget, data: bytes, with_pixels: bool = False) -> Json:
    with decoded(data) as image:
        from PIL import ImageOps, ImageSequence

        if image.format != "TIFF":
            # Rotating an image decodes it, so its size is checked first.
            budget.check("view_bytes", budget.spent + image.width * image.height * 4)
            return page_view(budget, ImageOps.exif_transpose(image), with_pixels)
        # Pillow applies a TIFF's orientation itself.
        first, *more = (page_view(budget, page, with_pixels) for page in ImageSequence.Iterator(image))
    return first | {"more_pages": more} if more else first
''',

"rea_views/lens.py": r'''"""A task's settings for viewing files, and access to the Python-only formats in `rea_documents`."""

import hashlib
import json
from collections.abc import Callable

from rea_documents.formats import FORMATS

from .base import Json, extension_of

#: Runs a document reader, given the format's name and the fields of a `Source`.
ReaderRunner = Callable[[str, dict[str, Json]], Json]


def read_document(kind: str, source: dict[str, Json]) -> Json:
    try:
        from rea_documents.common import Source
        from rea_documents.views import answer
    except ModuleNotFoundError:
        return not_watched(kind)
    return answer(kind, Source(**source))


def told_as(kind: str) -> Json:
    return next((told for told in FORMATS if told["name"] == kind), None)


def told_by(name: str, data: bytes) -> Json:
    by_content = (told for told in FORMATS if any(data.startswith(start.encode()) for start in told.get("starts", [])))
    by_name = (told for told in FORMATS if extension_of(name) in told.get("extensions", []))
    return next(by_content, None) or next(by_name, None)


def told_by_entries(archive: Json) -> Json:
    names = {entry["name"].lower().replace("\\", "/") for entry in archive["entries"]}
    return next((told for told in FORMATS if names & set(told.get("entries", []))), None)


class Lens:
    """A task's format version and custom readers. Checks hold digests of views, so views keep to that version."""

    def __init__(self, version: int = 2, readers: list[Json] | None = None, run: ReaderRunner = read_document) -> None:
        self.version, self.readers, self.run = version, readers or [], run

    def command_for(self, name: str) -> list[str] | None:
        return next((it["command"] for it in self.readers if name.lower().endswith(it["suffix"].lower())), None)


NEWEST_LENS = Lens()


def key_of(kind: str, source: dict[str, Json]) -> str:
    """The key under which the app sends a reader's answer to a verifier."""
    return hashlib.sha256(json.dumps([kind, source["command"]]).encode() + source["data"]).hexdigest()


def image_key(lens: Lens, data: bytes) -> str:
    """The key under which the app sends an image's view to a verifier."""
    return f"{hashlib.sha256(data).hexdigest()}.{lens.version}"


def not_watched(kind: str) -> Json:
    """The answer for a format whose reader the bundle omits, because no check of the task expects it."""
    return {"damaged": f"no check of this task expects {kind}"}
''',

"rea_views/nested.py": r'''"""XML and JSON that a setting or a database cell holds as text."""

import contextlib
import re

from .base import Budget, Json, Malformed
from .plain import json_view
from .xml_view import xml_view

#: dconf puts quotes around text, and so do some writers of INI.
QUOTED_DOCUMENT = re.compile(r"""(['"])([<{\[].*)\1""", re.DOTALL)


def look_into(budget: Budget, value: Json) -> Json:
    """Beside each field KEY whose text is XML or JSON, add its view as KEY:view. The text stays where it is."""
    if isinstance(value, list):
        return [look_into(budget, member) for member in value]
    if not isinstance(value, dict):
        return value
    found = {}
    for key, field in value.items():
        found[key] = look_into(budget, field)
        if isinstance(field, str) and (quoted := QUOTED_DOCUMENT.fullmatch(field)):
            field = re.sub(r"""\\([nt'"\\])""", lambda it: {"n": "\n", "t": "\t"}.get(it[1], it[1]), quoted[2])
        if isinstance(field, str) and field.startswith(("<", "{", "[")):
            with contextlib.suppress(Malformed):
                found[f"{key}:view"] = xml_view(budget, field.encode()) if field[0] == "<" else json_view(budget, field)
    return found
''',

"rea_views/plain.py": r'''"""The formats of plain text: JSON, TOML and INI."""

import datetime
import json
import math
import re
import tomllib

from .base import BLANK, Budget, Json, Malformed, json_number
from .text import split_lines

JSON_STRING = r'"[^"\\]*(?:\\.[^"\\]*)*(?:"|\\?\Z)'
JSON_COMMENT = re.compile(rf"({JSON_STRING})|//[^\r\n]*|/\*.*?\*/|(/\*.*)", re.DOTALL)
JSON_BRACKET = re.compile(rf"{JSON_STRING}|([\[{{])(?:[ \t\r\n]*,)?|(,[ \t\r\n]*)?([\]}}])", re.DOTALL)
TOML_GAP = r"(?:[ \t\n]|\r\n|#[^\0-\x08\n-\x1f\x7f]*+)"
TOML_TOKEN = re.compile(
    r'(?P<basic>"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]|\\.)*+(?:"|.*))'
    r"|'{3}(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*+(?:'|.*)"
    r"|(?P<minutes>(?<![0-9:+-])[0-9]{2}:[0-9]{2}(?![:.]))"
    rf"|(?P<comma>,(?={TOML_GAP}*+\}}))|(?P<gap>{TOML_GAP}++)|(?P<open>\[|\{{(?:{TOML_GAP}*+,)?)|(?P<close>[\]}}])",
    re.DOTALL,
)
#: A file with one of these extensions is prose or code, even if every line holds "=".
NOT_SETTINGS = {"txt", "md", "rst", "log", "tex", "py", "js", "sh"}


def strict_json(budget: Budget, text: str) -> str:
    """JSON without its comments and trailing commas. Its depth is checked on the way."""
    depth = 0

    def bracket(match: re.Match[str]) -> str:
        nonlocal depth
        depth = max(0, depth + bool(match[1]) - bool(match[3]))
        budget.check("depth", depth)
        return match[3] or match[0]

    return JSON_BRACKET.sub(bracket, JSON_COMMENT.sub(lambda match: match[1] or match[2] or " ", text))


def json_view(budget: Budget, text: str) -> Json:
    def finite(digits: str) -> Json:
        if not math.isfinite(float(digits)):
            raise ValueError(f"{digits[:20]} is not a number that JSON can hold")
        return json_number(float(digits))

    def integer(digits: str) -> Json:
        if len(digits) < 21 and -(2**63) <= int(digits) < 2**63:
            return int(digits)
        # Keep a huge integer as text: a float would lose digits.
        return digits

    strict = strict_json(budget, text)
    try:
        value = json.loads(strict, parse_float=finite, parse_constant=finite, parse_int=integer)
        if "\\u" in strict:
            json.dumps(value, ensure_ascii=False).encode()  # Refuses half a surrogate pair.
    except ValueError as error:
        raise Malformed("json", error) from None
    return value


def json_lines_view(budget: Budget, text: str) -> Json:
    return {"records": [json_view(budget, line) for line in split_lines(text) if line.strip(BLANK)]}


def as_toml_1_0(text: str) -> str:
    """Spell what TOML 1.1 added as tomllib reads it: inline tables over several lines, two escapes, short times."""
    brackets = [""]

    def escape(match: re.Match[str]) -> str:
        return {"e": r"\u001b", "x": r"\u00"}.get(match[1], match[0])

    def token(match: re.Match[str]) -> str:
        kind = match.lastgroup
        if kind == "open":
            brackets.append(match[0])
        elif kind == "close" and len(brackets) > 1:
            brackets.pop()
        elif kind in ("comma", "gap") and brackets[-1] == "{":
            return " "
        elif kind == "basic":
            return re.sub(r"\\(.)", escape, match[0])
        return f"{match[0]}:00" if kind == "minutes" else match[0]

    return TOML_TOKEN.sub(token, text)


def toml_view(budget: Budget, text: str) -> Json:
    def convert(value: Json, depth: int) -> Json:
        if isinstance(value, dict | list):
            budget.check("depth", depth)
        if isinstance(value, dict):
            return {key: convert(field, depth + 1) for key, field in value.items()}
        if isinstance(value, list):
            return [convert(member, depth + 1) for member in value]
        if isinstance(value, datetime.date | datetime.time):
            return value.isoformat()
        if isinstance(value, int) and not -(2**63) <= value < 2**63:
            raise ValueError("an integer of more than 64 bits")
        return json_number(value) if isinstance(value, float) else value

    try:
        return convert(tomllib.loads(as_toml_1_0(text)), 1)
    except (ValueError, RecursionError) as error:
        raise Malformed("toml", error) from None


def ini_lines(text: str) -> list[tuple[str | None, str | None]]:
    """(None, group), (key, value) or (bare key, None) for each line. A line that is indented further
    than the pair before it goes on with that pair's value."""
    found: list[tuple[str | None, str | None]] = []
    indent = 0
    for raw in split_lines(text):
        line, own = raw.strip(BLANK), len(raw) - len(raw.lstrip(BLANK))
        key, equals, value = line.partition("=")
        if not line or line[0] in "#;":
            continue
        if line.startswith("[") and line.endswith("]"):
            found.append((None, line[1:-1]))
        elif own > indent and found and None not in found[-1]:
            found[-1] = (found[-1][0], f"{found[-1][1]}\n{line}")
            continue
        else:
            found.append((key.strip(BLANK), value.strip(BLANK)) if key and equals else (line, None))
        indent = own
    return found


def looks_like_ini(text: str, extension: str) -> bool:
    if extension in NOT_SETTINGS:
        return False
    grouped = pairs = False
    for key, value in ini_lines(text):
        if key is None:
            grouped = True
        elif value is not None and (grouped or not set(key) & set(' \t"{[')):
            pairs = True
        else:
            return extension == "ini"
    return extension == "ini" or pairs


def ini_view(text: str) -> Json:
    return ini_groups(ini_lines(text))


def ini_groups(lines: list[tuple[str | None, str | None]]) -> Json:
    groups: dict[str, dict[str, list[str | None]]] = {}
    group = ""
    for key, value in lines:
        if key is None:
            group = value or ""
            groups.setdefault(group, {})
        else:
            groups.setdefault(group, {}).setdefault(key, []).append(value)
    return {
        "groups": {
            name: {key: values[0] if len(values) == 1 else values for key, values in keys.items()}
            for name, keys in groups.items()
        }
    }
''',

"rea_views/reader.py": r'''"""From a file's bytes to its view, within the limits."""

import contextlib
import gc
import importlib
import io
import re
import sys
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from typing import Any

from .base import BLANK, Budget, Json, Malformed, NoView, Unreadable, extension_of, opaque
from .files import SQLITE_MAGIC
from .image_view import pillow_view
from .lens import NEWEST_LENS, Lens, read_document, told_as, told_by, told_by_entries
from .nested import look_into
from .plain import ini_view, json_lines_view, json_view, looks_like_ini, toml_view
from .text import decode_name, decode_text, split_lines
from .xml_view import NO_FOLDING, xml_view

#: Reads an image's view from its bytes.
ImageReader = Callable[[Budget, bytes], Json]

CODECS = {"gzip": rb"\x1f\x8b\x08", "bzip2": rb"BZh[1-9](1AY&|\x17r)", "xz": rb"\xfd7zXZ\0"}
#: The zeros that may follow a stream.
PADDING = {"gzip": re.compile(rb"\0*+\Z"), "xz": re.compile(rb"(?:\0{4})*+")}
#: The memory that an xz stream may ask for: four times what `xz -9` needs.
XZ_MEMORY = 256 << 20
MAGIC = {
    "zip": rb"PK(\x03\x04|\x05\x06)",
    "sqlite": SQLITE_MAGIC,
    "dconf": rb"GVariant\0{4}",
    "tar": rb".{257}ustar(  )?\0",
    "image": rb"\x89PNG\r\n|\xff\xd8\xff|II\*\0|MM\0\*|GIF8[79]a|RIFF....WEBP|BM....\0{4}",
    "xml": rb"<\?xml",
}
BY_EXTENSION = {"json": "json", "jsonc": "json", "toml": "toml", "csv": "csv", "tsv": "csv"}
OFFICE = ("xlsx", "ods", "docx", "odt", "pptx", "odp")
#: The first bytes of a password-protected OOXML file.
LOCKED = b"\xd0\xcf\x11\xe0"


def decompressor(codec: str) -> Any:
    # Imported late, as some builds of Python lack one of them.
    if codec == "gzip":
        return importlib.import_module("zlib").decompressobj(31)
    if codec == "bzip2":
        return importlib.import_module("bz2").BZ2Decompressor()
    lzma = importlib.import_module("lzma")
    return lzma.LZMADecompressor(lzma.FORMAT_XZ, XZ_MEMORY)


def decompress(budget: Budget, codec: str, data: bytes) -> bytes:
    """Decompresses every stream in `data`. The standard library's readers stop silently at a damaged later one."""
    chunks, at = [], 0
    while at < len(data):
        stream = decompressor(codec)
        while not stream.eof:
            if not (piece := data[at : at + (1 << 16)]):
                raise Malformed(codec, "it ends too soon")
            chunks.append(stream.decompress(piece, min(budget.limits["view_bytes"] - budget.spent + 1, 1 << 62)))
            budget.spend(len(chunks[-1]))
            at += len(piece) - len(stream.unused_data)
        if codec in PADDING and (zeros := PADDING[codec].match(data, at)):
            at = zeros.end()
    return b"".join(chunks)


def detect_format(name: str, data: bytes) -> tuple[str, bool]:
    """The format of uncompressed bytes, and whether that is sure."""
    for kind, magic in MAGIC.items():
        if re.match(magic, data, re.DOTALL):
            return kind, True
    text = decode_text(data)
    if text is None:
        return "other", True
    start, extension = text.lstrip(BLANK), extension_of(name)
    if start.startswith("<") and extension not in ("csv", "tsv"):
        return "xml", start.startswith("<?xml") or extension in ("xml", "svg")
    if extension in BY_EXTENSION:
        return BY_EXTENSION[extension], True
    if extension in ("jsonl", "ndjson"):
        return "jsonl", True
    if looks_like_ini(text, extension):
        return "ini", True
    if start.startswith(("{", "[")):
        return "json", False
    return "xml" if extension in ("xml", "svg") else "text", True


def optional_view(kind: str) -> Any:
    """The function that reads a format which a verifier carries only if its checks read it."""
    try:
        return getattr(importlib.import_module(f".{kind}_view", __package__), f"{kind}_view")
    except ModuleNotFoundError:
        raise NoView(f"no check of this task expects {kind}") from None


def archive_entry(name: str, data: bytes, kind: str, view: Json) -> Json:
    return {"name": name, **opaque(data), "format": kind, "view": view}


class Reader:
    """Reads one file, and all that is packed inside it, against one budget."""

    #: Makes an image's view, if Pillow is installed.
    pillow: ImageReader = staticmethod(pillow_view)

    def __init__(
        self, limits: dict[str, int], images: ImageReader, journals: dict[str, bytes], lens: Lens = NEWEST_LENS
    ) -> None:
        self.budget, self.images, self.journals, self.lens = Budget(limits), images, journals, lens
        self.nesting, self.folding = 0, NO_FOLDING

    @contextlib.contextmanager
    def inside(self, kind: str) -> Iterator[None]:
        self.budget.check("archive_depth", self.nesting + 1)
        self.nesting += 1
        try:
            yield
        except (NoView, Unreadable, ImportError, MemoryError):
            raise
        except Exception as error:  # The standard library's unpackers raise many kinds on damaged input.
            raise Malformed(kind, error) from None
        finally:
            self.nesting -= 1

    def view(self, name: str, data: bytes, pinned: str | None = None) -> tuple[str, Json]:
        for codec, magic in CODECS.items():
            if re.match(magic, data):
                with self.inside(codec):
                    return self.view(re.sub(r"\.(gz|bz2|xz)\Z", "", name), decompress(self.budget, codec, data), pinned)
        guess, sure = (pinned, True) if pinned else detect_format(name, data)
        if told := self.told(name, data, guess, pinned):
            if told.get("is_text") and (text := decode_text(data)) is None:
                raise Malformed(guess, "it is not text")
            return self.document(told, name, (text or "").encode() if told.get("is_text") else data)
        if pinned != "other" and data.startswith(LOCKED) and extension_of(name) in ("xlsx", "docx", "pptx"):
            raise Malformed("office document", "it is encrypted, or in the old binary format; save it with no password")
        kind, view = self.parse_or_fall_back(data, guess, sure, pinned)
        if kind in (*OFFICE, "zip") and pinned != "zip":
            kind, view = self.package(name, data, view)
        if pinned and kind != pinned:
            raise Malformed(pinned, "it is an archive of another kind")
        is_settings = kind in ("ini", "dconf", "sqlite", "json", "toml")
        return kind, look_into(self.budget, view) if is_settings else view

    def parse_or_fall_back(self, data: bytes, guess: str, sure: bool, pinned: str | None) -> tuple[str, Json]:
        try:
            return guess, self.parse(data, guess)
        except Malformed:
            if not sure:
                return "text", self.parse(data, "text")
            with contextlib.suppress(NoView):
                lines = self.parse(data, "jsonl") if (guess, pinned) == ("json", None) else None
                if lines and len(lines["records"]) > 1:
                    return "jsonl", lines
            raise

    def view_file(self, name: str, data: bytes, pinned: str | None) -> tuple[str, Json]:
        """The file's format and its view."""
        if pinned in (None, "named") and (command := self.lens.command_for(name)):
            return self.document({"name": "named", "command": command}, name, data)
        return self.view(name, data, pinned)

    def told(self, name: str, data: bytes, guess: str, pinned: str | None) -> Json:
        """The file's `rea_documents` format, if any. Inside an archive, formats that need packages are not detected."""
        found = told_by(name, data) if guess in ("text", "other", "ini", "json") and data and not pinned else None
        return told_as(guess) or (found if found and (self.nesting == 0 or "packages" not in found) else None)

    def document(self, told: Json, name: str, data: bytes) -> tuple[str, Json]:
        """Returns the format and view from a document reader. The format is empty if the file is of another kind."""
        room = self.budget.limits["view_bytes"] - self.budget.spent
        read = self.lens.run if {"packages", "command"} & set(told) else read_document
        source = {"name": name, "data": data, "room": room, "command": told.get("command", [])}
        answer = read(told["name"], source | {"version": self.lens.version})
        if "unable" in answer:
            raise Unreadable(f"{name} cannot be read: {answer['unable']}")
        if "damaged" in answer:
            raise Malformed(told["name"].replace("office", "office document"), answer["damaged"])
        self.budget.spend(room + 1 if "too_large" in answer else 0)
        return answer.get("format", ""), answer.get("view")

    def package(self, name: str, data: bytes, archive: Json) -> tuple[str, Json]:
        """An archive's format and view, plus the document's fields if the archive is a document."""
        kind, fields = self.document(told, name, data) if (told := told_by_entries(archive)) else ("", None)
        return (kind, archive | fields) if kind else ("zip", archive)

    def parse(self, data: bytes, kind: str) -> Json:
        def text() -> str:
            decoded = decode_text(data)
            if decoded is None:
                raise Malformed(kind, "it is not text")
            return decoded

        parsers: dict[str, Callable[[], Json]] = {
            "xml": lambda: xml_view(self.budget, data, self.folding),
            "zip": lambda: self.zip(data),
            "tar": lambda: self.tar(data),
            "json": lambda: json_view(self.budget, text()),
            "toml": lambda: toml_view(self.budget, text()),
            "ini": lambda: ini_view(text()),
            "dconf": lambda: optional_view("dconf")(self.budget, data),
            "sqlite": lambda: optional_view("sqlite")(self.budget, data, self.journals),
            "text": lambda: {"lines": split_lines(text())},
            "image": lambda: self.images(self.budget, data),
            "other": lambda: opaque(data),
            "jsonl": lambda: json_lines_view(self.budget, text()),
        }
        parsers |= dict.fromkeys(OFFICE, parsers["zip"])
        if kind not in parsers:
            raise Malformed(kind, "the task cannot read that format, or names no reader for it")
        return parsers[kind]()

    def entry(self, name: str, stream: object) -> Json:
        data = self.budget.unpack(stream)
        try:
            return archive_entry(name, data, *self.view(name, data))
        except Malformed:
            return archive_entry(name, data, "malformed", None)

    def zip(self, data: bytes) -> Json:
        entries = []
        with self.inside("zip"), zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = {member.orig_filename: member for member in archive.infolist()}
            self.budget.check("archive_entries", len(members))
            for spelled, member in members.items():
                name = decode_name(spelled.encode("utf-8" if member.flag_bits & 0x800 else "cp437"))
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise Malformed("zip", "an entry is neither stored nor deflated")
                with archive.open(member) as stream:
                    folder = name.endswith("/")
                    entries.append(archive_entry(name, b"", "folder", None) if folder else self.entry(name, stream))
        return {"entries": entries}

    def tar(self, data: bytes) -> Json:
        def spelled(name: str) -> str:
            return decode_name(name.encode(errors="surrogateescape"))

        entries: list[Json] = []
        with self.inside("tar"), tarfile.open(fileobj=io.BytesIO(data), mode="r:", encoding="utf-8") as archive:
            for member in archive:
                self.budget.check("archive_entries", len(entries) + 1)
                name = spelled(member.name)
                if member.isdir():
                    entries.append(archive_entry(f"{name}/", b"", "folder", None))
                elif member.issym() or member.islnk():
                    entries.append(archive_entry(name, b"", "link", {"target": spelled(member.linkname)}))
                else:
                    entries.append(self.entry(name, archive.extractfile(member) or io.BytesIO()))
            # tarfile takes a damaged header for the end of the archive.
            if data[archive.offset : archive.offset + tarfile.BLOCKSIZE] not in (b"", bytes(tarfile.BLOCKSIZE)):
                raise Malformed("tar", "a header is damaged")
        return {"entries": entries}


@contextlib.contextmanager
def room_for_views(limits: dict[str, int]) -> Iterator[None]:
    """Allow the recursion that the depth limit implies, and pause the cycle collector: views hold no cycles, and
    it would walk them again and again as they grow."""
    recursion, collecting = sys.getrecursionlimit(), gc.isenabled()
    sys.setrecursionlimit(max(recursion, 1000 + 8 * min(limits["depth"], 100_000)))
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()
''',

"rea_views/text.py": r'''"""Text, whatever its encoding and line ends."""

import codecs
import functools
import re

MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
NOT_IN_TEXT = re.compile(rb"[\x00-\x07\x0e-\x19\x1c-\x1f]")
LINE = re.compile(r"(?!\Z)([^\r\n]*)(?:\r\n?|\n)?")
#: Windows-1252 as browsers read it: its five unassigned bytes stand for themselves.
WINDOWS_1252 = {byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(0x80, 0xA0)}


def marked_encoding(data: bytes) -> tuple[str, int] | None:
    """The encoding that a byte-order mark or UTF-16's zero bytes give away, and the length of the mark."""
    for mark, encoding in MARKS.items():
        if data.startswith(mark):
            return encoding, len(mark)
    head = data[:256]
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if len(data) < 4 or len(data) % 2 or (even and odd) or (even + odd) * 4 < len(head):
        return None
    return "utf-16-le" if odd else "utf-16-be", 0


def decode_western(data: bytes) -> str:
    return data.decode("latin-1").translate(WINDOWS_1252)


def decode_name(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return decode_western(data)


def decode_text(data: bytes) -> str | None:
    """UTF-8, UTF-16 or else Windows-1252. None if the bytes are not text."""
    marked = marked_encoding(data)
    try:
        text = data[marked[1] :].decode(marked[0]) if marked else data.decode()
    except UnicodeDecodeError:
        if marked or NOT_IN_TEXT.search(data):
            return None
        text = decode_western(data)
    return None if "\0" in text else text.lstrip("\ufeff")  # Saving twice can leave two marks.


def split_lines(text: str) -> list[str]:
    """Split at LF, CRLF and CR. A final line end does not begin another line."""
    # Equal lines share one string, since a short line's object takes ten times its size.
    shared = functools.lru_cache(1 << 14)(str)
    return [shared(found[1]) for found in LINE.finditer(text)]
''',

"rea_views/xml_view.py": r'''"""XML, with namespace prefixes kept as written."""

import itertools
import re
from collections.abc import Callable
from typing import NamedTuple
from xml.parsers import expat

from .base import BLANK, Budget, Json, Malformed
from .text import decode_text, decode_western

DECLARED = re.compile(rb"""<\?xml[^>]*?encoding[^>"']*["']([^>"']*)""")
WESTERN = {"iso-8859-1", "iso8859-1", "latin1", "l1", "ascii", "us-ascii", "windows-1252", "cp1252"}
#: The other encodings that a declaration may name. The Rust view reads the same ones.
ENCODINGS = """
iso-8859-2 iso-8859-3 iso-8859-4 iso-8859-5 iso-8859-6 iso-8859-7 iso-8859-8 iso-8859-9 iso-8859-10 iso-8859-13
iso-8859-14 iso-8859-15 iso-8859-16 windows-1250 windows-1251 windows-1253 windows-1254 windows-1255 windows-1256
windows-1257 windows-1258 koi8-r koi8-u macintosh shift_jis euc-jp euc-kr gbk gb2312 gb18030 big5
"""
UNICODE = {"utf-8", "utf8", "utf-16", "utf-16le", "utf-16be"}
#: Encoding names that in practice mean a superset.
SUPERSETS = {"shift_jis": "cp932", "euc-kr": "cp949", "gb2312": "gb18030", "gbk": "gb18030", "iso-8859-9": "cp1254"}
XML_SPACE, XML_QUOTED = r"[ \t\r\n]", r"""(?:"[^"]*"|'[^']*')"""
XML_ASIDE = rf"{XML_SPACE}|<!--.*?-->|<\?.*?\?>"
#: One item between a DOCTYPE's brackets. The group holds it if it is to be kept.
DOCTYPE_ITEM = re.compile(
    rf"""({XML_ASIDE}|<!ENTITY(?:{XML_QUOTED}|[^"'>])*+>)"""
    rf"""|<!(?:ELEMENT|ATTLIST|NOTATION){XML_SPACE}(?:{XML_QUOTED}|[^"'>])*+>""",
    re.DOTALL,
)
DOCTYPE = re.compile(
    rf"""(?:{XML_ASIDE})*+(?P<head><!DOCTYPE{XML_SPACE}(?:{XML_QUOTED}|[^"'\[>])*+)"""
    rf"(?:\[(?P<items>(?:{DOCTYPE_ITEM.pattern})*+)\]{XML_SPACE}*)?>",
    re.DOTALL,
)
#: In these ODF elements a space between two children is part of the text.
PROSE = {"text:p", "text:h", "text:span", "text:a"}


class Folding(NamedTuple):
    """Replaces some elements as soon as they have been read, so that a large document is never in memory whole."""

    #: For each tag to replace, the tags of the parents in which that is done.
    parents: dict[str, set[str]]
    fold: Callable[[Json], object]
    #: If it is given, only so many characters are read, and the elements that are open there end there.
    length: int | None = None


NO_FOLDING = Folding({}, dict)


def is_svg(root: Json) -> bool:
    return bool(root["name"].rpartition(":")[2] == "svg")


def decode_xml(data: bytes) -> str:
    """Decodes XML by its byte-order mark, else by its declaration, else as any text."""
    if declared := DECLARED.match(data):
        label = declared[1].decode("latin-1").lower()
        if label not in (*WESTERN, *UNICODE, *ENCODINGS.split()):
            raise Malformed("xml", f"the encoding {label} is unknown")
        # A declaration that could be read as ASCII is not in UTF-16, whatever it says.
        codec = "utf-8" if label in UNICODE else SUPERSETS.get(label, label)
        try:
            return decode_western(data) if label in WESTERN else data.decode(codec)
        except (LookupError, ValueError):
            raise Malformed("xml", f"its bytes are not in {label}, as it declares") from None
    text = decode_text(data)
    if text is None:
        raise Malformed("xml", "it is not text")
    return text


def with_entities_only(source: str) -> str:
    """Leave only the entities in a DOCTYPE. With an outside DTD, expat drops unknown entities from attributes; with
    an ATTLIST, it trims them."""
    doctype = DOCTYPE.match(source)
    if not doctype:
        return source
    if re.search("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", doctype[0]):
        raise Malformed("xml", "a control character")
    kept = "".join(DOCTYPE_ITEM.findall(doctype["items"] or ""))
    return f"{source[: doctype.start('head')]}<!DOCTYPE root [{kept}]>{source[doctype.end() :]}"


def add_styles(element: Json) -> None:
    """Give each SVG element the properties in its style attribute."""
    if "style" in element["attributes"]:
        pairs = (part.partition(":") for part in element["attributes"]["style"].split(";"))
        element["style"] = {key.strip(BLANK): value.strip(BLANK) for key, colon, value in pairs if colon}
    for child in element["children"]:
        if not isinstance(child, str):
            add_styles(child)


def without_layout(name: str, children: list[Json]) -> list[Json]:
    """An element's children, without the white space between them unless it has text of its own."""
    kept = [child for child in children if type(child) is not str or child.strip(BLANK)]
    if kept and name not in PROSE and str not in map(type, kept):
        return kept
    # The parser hands a long text over in pieces.
    joined: list[Json] = []
    for kind, run in itertools.groupby(children, type):
        parts = list(run)
        joined += ["".join(parts)] if kind is str else parts
    return joined


def xml_view(budget: Budget, data: bytes, folding: Folding = NO_FOLDING) -> Json:
    source = with_entities_only(decode_xml(data).lstrip(BLANK))
    if not source.startswith("<"):
        raise Malformed("xml", "no root element")
    deepest = budget.limits["depth"]
    #: The elements that are open, each followed by its children so far, and where in that list each one is.
    pieces: list[Json] = []
    opened: list[int] = []

    def start(name: str, attributes: dict[str, str]) -> None:
        opened.append(len(pieces))
        pieces.append({"name": name, "attributes": attributes, "children": None})
        if len(opened) > deepest:
            budget.check("depth", len(opened))

    def end(name: str) -> None:
        at = opened.pop()
        children = pieces[at + 1 :]
        del pieces[at + 1 :]
        pieces[at]["children"] = without_layout(name, children) if len(children) > 1 else children
        parents = folding.parents.get(name)
        if parents and opened and pieces[opened[-1]]["name"] in parents and not is_svg(pieces[0]):
            pieces[at] = folding.fold(pieces[at])

    def declare(name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        # Only entities of plain text are taken, so none can reach a file or multiply through others.
        if is_parameter or value is None or "&" in value or "<" in value:
            raise Malformed("xml", "an entity that is more than plain text, which is not expanded")
        budget.spend(len(value.encode()) * source.count(f"&{name};"))

    def open_doctype(*_: object) -> None:
        if not DOCTYPE.match(source):
            raise Malformed("xml", "a DOCTYPE that is damaged, or has an entity that is more than plain text")

    parser = expat.ParserCreate("utf-8")
    parser.buffer_text = parser.specified_attributes = True
    parser.buffer_size = 1 << 20
    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, pieces.append
    parser.EntityDeclHandler, parser.StartDoctypeDeclHandler = declare, open_doctype
    try:
        parser.Parse(source[: folding.length], folding.length is None)
        while opened:
            end(pieces[opened[-1]]["name"])
    except (expat.ExpatError, UnicodeError) as error:
        raise Malformed("xml", error) from None
    if is_svg(root := pieces[0]):
        add_styles(root)
    return {"root": root}
''',
})

GRADER = MODULES.load("rea_checks.verifier")


async def verify(mcp_url: str, env_url: str | None = None, run: Any = None) -> list[dict[str, Any]]:
    return await GRADER.verify_app(TASK, SETTINGS, (env_url or mcp_url.removesuffix("/mcp")).rstrip("/"), run)


if __name__ == "__main__":
    sys.exit(GRADER.verify_folders(TASK, SETTINGS, sys.argv[1:]))
