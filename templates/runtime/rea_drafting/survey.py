"""Working out, from a file's views, which of its parts are records."""

from collections import Counter
from typing import TypeVar

from rea_goals.content import name_words
from rea_goals.outline_plain import pairs_of, setting_of
from rea_goals.outline_xml import MARKS, RUNS, joined, local
from rea_views.base import Json, is_element
from rea_views.home import Home
from rea_views.xml_view import Folding

from .shapes import LABELS, is_generated

#: Of a long list, this many members at each end show what is in it.
SAMPLE = 200
#: The attributes by which an element may only name a field, as in `<property name="color" value="red"/>`, and those
#: that it may have beside that.
KEYS, BESIDE_KEYS = ("name", "key"), ("type", "value", "val", "is")
#: So much of a large XML file shows what it is like.
ENOUGH_BYTES = 1 << 20

T = TypeVar("T")


def sample(members: list[T]) -> list[T]:
    return members if len(members) <= 2 * SAMPLE else members[:SAMPLE] + members[-SAMPLE:]


def is_naming(name: str) -> bool:
    words = name_words(local(name))
    return len(words) == 1 and words[0] in LABELS


def is_headed(element: Json) -> bool:
    """Whether an element has a text and after that only others like itself, or records with several parts."""
    if local(element["name"]) in RUNS | MARKS:
        return False
    parts = [it for it in element["children"] if not isinstance(it, str) or it.strip()]
    if len(parts) < 2 or not isinstance(parts[0], str) or any(isinstance(it, str) for it in parts[1:]):
        return False

    def is_record(child: Json) -> bool:
        inner = [it for it in child["children"] if not isinstance(it, str) or it.strip()]
        names = {None if isinstance(it, str) else local(it["name"]) for it in inner}
        return child["name"] == element["name"] or (len(names) > 2 and names.isdisjoint({None, *RUNS, *MARKS}))

    return all(map(is_record, parts[1:]))


class Survey:
    def __init__(self) -> None:
        self.maps: set[str] = set()
        self.records: set[str] = set()
        #: By tag, the attribute that names each such element, or None once one is more than a named field.
        self.keys: dict[str, str | None] = {}
        self.holders: dict[str, Counter[str]] = {}
        #: The tags that were seen with text of their own.
        self.with_text: set[str] = set()
        #: The tags that were seen amid a text, and by tag those that were seen in it with no text beside them.
        self.inline: set[str] = set(RUNS | MARKS)
        self.parts: dict[str, set[str]] = {}
        self.headed: set[str] = set()
        self.lines: list[str] = []

    def large_xml(self, home: Home, path: str) -> None:
        """Surveys only the start of a file."""
        self.element(home.folded_xml(path, Folding({}, dict, ENOUGH_BYTES))["root"])

    def file(self, kind: str, view: Json) -> None:
        if kind in ("zip", "tar"):
            for entry in sample(view["entries"]):
                if entry.get("view") is not None and (
                    entry["format"] in ("zip", "tar") or "entries" not in entry["view"]
                ):
                    self.file(entry["format"], entry["view"])
        elif kind == "sqlite":
            for row in (row for table in view["tables"].values() for row in sample(table["rows"])):
                self.value("", row)
        elif kind in ("text", "named") and isinstance(view, dict) and list(view) == ["lines"]:
            self.lines += sample(view["lines"]) if len(view["lines"]) > 20_000 else view["lines"]
        elif kind != "image":
            self.value("", view["groups"] if kind in ("ini", "dconf") else view)

    def value(self, path: str, value: Json) -> None:
        if isinstance(value, list):
            for member in sample(value):
                self.value("", member)
        elif isinstance(value, dict) and len(value) == 1 and is_element(value.get("root")):
            self.element(value["root"])
        elif isinstance(value, dict):
            entries = [it for key, it in value.items() if isinstance(it, dict) and (is_generated(key) or key.isdigit())]
            if entries and len(entries) * 2 >= len(value):
                self.maps.add(path)
                self.value("", entries)
                return
            for key, inner in value.items():
                self.value(joined(path, key.removesuffix(":view")), inner)

    def element(self, element: Json) -> None:
        owner = element["name"]
        children = [child for child in element["children"] if not isinstance(child, str)]
        tags = {local(child["name"]) for child in children}
        if is_headed(element):
            self.headed.add(owner)
        elif any(isinstance(child, str) and child.strip() for child in element["children"]):
            self.with_text.add(owner)
            self.inline |= tags
            return
        self.parts.setdefault(owner, set()).update(tags)
        by_tag: dict[str, list[Json]] = {}
        for child in children:
            by_tag.setdefault(child["name"], []).append(child)
        for tag, alike in by_tag.items():
            names: set[str] = set()
            for child in sample(alike):
                attributes = child["attributes"]
                inner = (it["name"] for it in child["children"] if not isinstance(it, str))
                has_name = any(is_naming(name) or name == "id" for name in attributes) or any(map(is_naming, inner))
                if len(alike) > 1 or has_name:
                    self.records.add(f"{owner}/{tag}")
                own = [name for name in attributes if name not in BESIDE_KEYS]
                key = own[0] if len(own) == 1 and own[0] in KEYS and attributes[own[0]] not in names else None
                self.keys[tag] = key if self.keys.get(tag, key) == key else None
                if key:
                    names.add(attributes[key])
                    self.holders.setdefault(tag, Counter())[attributes[key]] += 1
                self.element(child)

    def shape_of_lines(self, is_own: bool) -> str | None:
        lines = [line.strip() for line in self.lines if line.strip() and line.strip()[0] not in "#;/!["]
        spelled = (line for line in lines if set(line) & set("=:(") or len(line.split()) <= 3)
        keys = {setting[0] for line in spelled if (setting := setting_of(line))}
        if is_own and len(keys) * 3 > len(set(lines)) * 2:
            return "settings"
        return "pairs" if sum(pairs_of(line) is not None for line in lines) * 3 > len(lines) * 2 else None

    def reading(self, is_own: bool, views: int) -> Json:
        """`views` is how many views were surveyed, each of which has most of the same elements."""
        keyed = {}
        for tag, key in self.keys.items():
            counts = self.holders.get(tag, Counter()).values()
            if key and sum(count for count in counts if count > views) * 2 > sum(counts):
                keyed[tag] = key
        # An element that has text in one place and parts of its own in another is no text with formatting.
        prose = {tag for tag in self.with_text - self.headed if self.parts.get(tag, set()) <= self.inline}
        records = [
            pair for pair in self.records if pair.partition("/")[2] not in keyed and pair.partition("/")[0] not in prose
        ]
        found: Json = {"records": sorted(records), "keyed": keyed, "prose": sorted(prose), "maps": sorted(self.maps)}
        found |= {"headed": sorted(self.headed), "lines": self.shape_of_lines(is_own)}
        return {key: it for key, it in found.items() if it}
