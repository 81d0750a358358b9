"""Proposing goals for records that are added, removed, moved or given other values."""

from collections import Counter

from rea_goals.changes import Change
from rea_goals.equality import color_of, spelled
from rea_goals.fields import label_of, read, texts_in, title_of
from rea_goals.naming import address_of, part_step, singular
from rea_goals.node import Node
from rea_goals.profile import PARAGRAPH_LOOKS, WORD_LOOKS
from rea_goals.record import SPANS, WITHIN
from rea_goals.sequences import in_order, lane_of
from rea_goals.side import is_hidden
from rea_goals.values import brief
from rea_views.base import Json

from .differences import Compared
from .noise import reason_for
from .proposal import Proposal
from .shapes import is_id, is_measure, is_moment, is_wordy
from .wants import addresses, in_file, literal, one_or_list, replacement, shade_of, want_for, with_fields

#: The fields of a document that an app adjusts by itself to fit other changes.
FITTED = (
    "x",
    "y",
    "width",
    "height",
    "at",
    "layout",
    "margins",
    "indent_left",
    "indent_first",
    "list_label",
    "other",
    "tabs",
)
#: The fields of a new record in a document that a prompt never speaks of.
UNSPOKEN = ("other", "other_in_text", "tabs", "fields", "list", "list_label", "list_level", "heading", "picture", SPANS)
#: The fields that say what a new record in a document is.
ESSENTIAL = (
    "text",
    "name",
    "type",
    "range",
    "condition",
    "source",
    "rows",
    "columns",
    "refers_to",
    "choices",
    "values",
)
MOST_DETAILS = 12
#: More new records than this, one after another, are one goal.
LONG_RUN = 5


class Proposer:
    """Proposes the goals for one file."""

    def __init__(self, proposal: Proposal, compared: Compared) -> None:
        self.proposal, self.prompt, self.file = proposal, proposal.prompt, compared.name
        self.compared, self.reading, self.pairing = compared, compared.reading, compared.pairing
        self.is_document, self.is_own = self.reading.profile.is_document, is_hidden(compared.name)
        real = [change for change in compared.changes if not change.is_derived]
        #: Whether the prompt accounts for some change, so that one which it does not may be the app's own.
        self.has_ties = any(map(self.tie, real))
        self.has_others = any(it.what != "set" or it.field not in FITTED for it in real)

    def tie(self, change: Change) -> float:
        """How surely the prompt speaks of a change, from 0 to 2."""
        node, prompt = change.node, self.prompt
        if change.what == "added":
            fields = (it for record in list(node.record.walk())[:50] for it in record.fields.items())
            return 2 * any(self.is_given(value) for name, value in fields if not is_id(name, value))
        label = label_of(node) if node.parent else None
        is_named = (is_wordy(label) and prompt.gives(label)) or any(
            is_wordy(it) and prompt.gives(it) for it in node.fields.values() if node.parent
        )
        if change.what != "set":
            return 2 * bool(is_named or prompt.naming(spelled(label)) >= 0.6)
        key = (
            change.field.rpartition("/")[2]
            if not node.parent or change.field not in ("value", "text")
            else spelled(label)
        )
        want = want_for(prompt, node, change.before, change.after)
        members = want.get("gains", want.get("loses", [])) if isinstance(want, dict) else []
        is_given = self.is_given(change.after) or any(prompt.naming(spelled(it)) for it in members)
        is_small_number = prompt.gives(change.after) and (is_named or prompt.naming(key) > 0)
        if is_given or is_small_number:
            return 2
        return float(prompt.naming(key) >= 0.5 or (is_named and not reason_for(change)))

    def is_given(self, value: Json) -> bool:
        """A number of one digit is in a prompt by chance too often to count."""
        return self.prompt.gives(value) and len(spelled(value).lstrip("-")) > 1

    def free(self, address: str, *fields: str) -> str:
        return in_file(self.file, with_fields(address, *fields))

    def as_done(self, address: str, *fields: str) -> Json:
        return {"as_done": self.free(address, *fields)}

    def doubt(self, goal: Json, changes: list[Change], say: str, instead: list[Json]) -> None:
        """Asks whether a goal is wanted, unless the prompt gives its value or it changes a document's content."""
        tie, first = max(map(self.tie, changes[:20])), changes[0]
        is_content = self.is_document and (first.what != "set" or first.field in self.reading.profile.content)
        if (
            (tie == 2
            and not (reason_for(first) or first.field in FITTED))
            or (is_content and first.node.kind != "master_shape")
        ):
            return
        if self.is_document:
            guess = not (first.field.partition("/")[0] in FITTED and self.has_others) or tie == 2
        else:
            guess = (tie > 0 and not reason_for(first)) or tie == 2 or not (self.has_ties or reason_for(first))
        self.proposal.doubt(goal, say, guess, instead)

    def set_field(self, changes: list[Change]) -> None:
        """One goal for changes to the same field of some records, which all get the same want."""
        first, nodes = changes[0], list(dict.fromkeys(change.old for change in changes))
        field, node = first.field, first.old
        texts = [f"{address_of(it.old)} {part_step(it.part)}" for it in changes] if first.part else addresses(nodes)
        want = want_for(self.prompt, node, first.before, first.after)
        if len({repr(change.after) for change in changes}) > 1:
            want = replacement(first.before, first.after) if field in ("text", "value") else None
            want = want if want and all(replacement(it.before, it.after) == want for it in changes) else "done"
        elif self.is_document and first.after is None and first.before is True:
            want = False
        spec = (
            {"set": one_or_list(texts), "to": {field: want}}
            if node.parent
            else {"set": with_fields("", field), "to": want}
        )
        clues = (
            field.rpartition("/")[2],
            first.after,
            getattr(first.part, "text", None),
            label_of(node),
            first.before,
            field,
        )
        goal = self.proposal.goal(
            self.file, spec, *clues, *([want["by"]] if isinstance(want, dict) and "by" in want else [])
        )
        if len(nodes) > 1 and len(texts) == 1 and not node.is_cell and not node.is_line and " .. " not in texts[0]:
            goal["count"] = len(nodes)
        where = "; ".join(texts[:3]) + (f" and {len(texts) - 3} more" if len(texts) > 3 else "")
        say = f"{where} {field}: {brief(first.before)} becomes {brief(first.after)}".strip()
        if (
            node.parent
            and field not in ("value", "text")
            and want == first.after
            and not self.prompt.gives(first.after)
        ):
            self.loosen(goal, "to", field, first.after, say)
        elif field == "text" and want in (first.after, "done") and not self.has_words_of(first):
            exact, loose = {"to": {field: want}}, {"to": {field: {"not": "seed"}}}
            self.proposal.choose("exact", f"the words of {where}: {brief(first.after)}", goal, True, exact, loose)
        is_open = (
            self.is_document
            or (len(nodes) < 3
            and not (self.is_own and not spelled(first.after).lstrip("-").replace(".", "").isdigit()))
        )
        instead = (
            [self.free(it, field) for it in texts[:40]]
            if is_open
            else [self.as_done(singular(node.kind) if node.parent else "", field)]
        )
        self.doubt(goal, changes, say, instead)

    def has_words_of(self, change: Change) -> bool:
        """Whether the prompt has the words that a change puts into a text."""
        old = set(spelled(change.before).split())
        return all(
            self.prompt.gives(word) or len(word) < 3 for word in spelled(change.after).split() if word not in old
        )

    def loosen(self, goal: Json, key: str, field: str, value: Json, say: str) -> None:
        """Asks whether a colour, a size or a format that the prompt does not spell out must be just that one."""
        if color_of(value):
            loose, say = shade_of(value), f"{say}, and no other shade of it"
        elif is_measure(value) or field in ("x", "y", "width", "height", "size"):
            loose = {"not": "seed"}
        elif field == "number_format":
            from rea_goals.number_formats import facts_of

            facts = {
                name: it
                for name, it in facts_of(value).items()
                if name in ("decimals", "percent") or (it and name == "thousands")
            }
            if facts:
                plain = dict.fromkeys(facts) | {field: value}
                self.proposal.choose(
                    "exact",
                    f"{say}, and not only its decimals",
                    goal,
                    "currency" in facts_of(value) and bool(facts_of(value)["currency"]),
                    {key: plain},
                    {key: facts | {field: None}},
                )
            return
        elif field.startswith("borders"):
            loose = "some"
        else:
            return
        self.proposal.choose("exact", say, goal, False, {key: {field: value}}, {key: {field: loose}})

    def remove(self, changes: list[Change]) -> None:
        nodes = [change.old for change in changes]
        texts = addresses(nodes)
        goal = self.proposal.goal(
            self.file, {"remove": one_or_list(texts)}, label_of(nodes[0]), nodes[0].kind, "delete remove"
        )
        instead = self.free(singular(nodes[0].kind)) if self.is_own else self.as_done(singular(nodes[0].kind))
        self.doubt(goal, changes, f"remove {'; '.join(texts[:3])}", [instead])

    def anchor(self, node: Node) -> str:
        """The address of a record of the demonstration, as a goal can name it."""
        if node.partner and not (node.partner.is_blank and not node.is_blank):
            return address_of(node.partner)
        return address_of(node) if node.is_line else f"new {address_of(node)}"

    def place_of(self, first: Node, last: Node, skipped: set[Node]) -> Json:
        """Where some records of the demonstration stand, by a neighbour that goals can name."""
        siblings = in_order(first.owner, lane_of(first)) if self.is_document else first.owner.lane(first.kind)
        if not self.is_document and self.reading.format == "xml" and len(siblings) == 1:
            siblings = first.owner.children
        start, end = siblings.index(first), siblings.index(last)

        def is_firm(node: Node) -> bool:
            return node not in skipped and (not node.is_blank or (node.kind == "column" and bool(label_of(node))))

        earlier = next((it for it in reversed(siblings[:start]) if is_firm(it)), None)
        later = next((it for it in siblings[end + 1 :] if is_firm(it) and it.partner and not it.partner.is_blank), None)
        if earlier is None or (
            later is None and earlier.partner and not earlier.partner.is_blank and first.kind != "column"
        ):
            end_word = "first" if earlier is None and later else "last"
            return (
                {"in": self.anchor(first.owner), "at": end_word}
                if first.owner.parent and self.is_document
                else end_word
            )
        return {"after": self.anchor(earlier)}

    def anywhere(self, node: Node) -> Json:
        has_choice = node.owner.parent and sum(1 for _ in node.tree.root.below(node.owner.kind)) > 1
        return {"in": self.anchor(node.owner)} if has_choice else "any"

    def move(self, changes: list[Change], moved: set[Node]) -> None:
        """One goal for records that stood together and were moved together."""
        first, last = changes[0], changes[-1]
        texts = addresses([change.old for change in changes])
        goal = self.proposal.goal(self.file, {"move": one_or_list(texts)}, label_of(first.old), first.old.kind, "move")
        arrivals = {it for it in first.new.owner.children if it.partner is None}
        place = self.place_of(first.new, last.new, moved | arrivals)
        if first.new.owner.partner is first.old.owner:
            goal["place"] = place
        else:
            goal["into"] = self.anchor(first.new.owner) or self.file
            say = f"{texts[0]} goes {worded_place(place)}"
            self.proposal.choose("place", say, goal, self.is_document, {"place": place}, {"place": "any"})
        self.doubt(
            goal, changes, f"move {texts[0]} {worded_place(place)}", [self.free(singular(first.old.kind), "order")]
        )

    def reorder(self, changes: list[Change]) -> None:
        node = changes[0].old
        texts = addresses(
            [
                it
                for it in in_order(node.owner, lane_of(node))
                if (it.partner and not it.is_blank) or (it.is_line and label_of(it))
            ]
        )
        goal = self.proposal.goal(self.file, {"order": one_or_list(texts), "as": "done"}, node.kind, "order sort move")
        self.doubt(goal, changes, f"put {texts[0]} in another order", [self.free(singular(node.kind), "order")])

    def add(self, changes: list[Change], arrivals: set[Node]) -> Json:
        """One goal for a new record, or for a long run of them."""
        node, last = changes[0].new, changes[-1].new
        values = [value for record in list(node.record.walk())[:20] for value in record.fields.values()]
        spec = {"add": singular(node.kind)} | ({"count": len(changes)} if len(changes) > 1 else {"with": {}})
        goal = self.proposal.goal(self.file, spec, node.kind, label_of(node), *values)
        name = f"the new {singular(node.kind)} {brief(label_of(node)) if label_of(node) else ''}".strip()
        if len(changes) == 1:
            self.describe(goal, node, name)
        anywhere = self.anywhere(node)
        if (
            lane_of(node) is None
            or node.kind in ("shape", "image", "chart")
            or node.owner.kind == "page"
            or (node.kind == "table" and node.owner.parent)
            or (self.is_own
            and node.kind != "line")
        ):
            goal["place"] = anywhere
        else:
            # New rows and lines may come in any order among themselves, and new paragraphs and slides may not.
            place = self.place_of(node, last, set() if node.kind in ("paragraph", "slide") else arrivals)
            is_at_end = "last" in (place, isinstance(place, dict) and place.get("at"))
            is_seen = self.is_document or node.kind == "line"
            guess = is_seen and (
                self.prompt.gives_place()
                or node.kind in ("paragraph", "slide", "table", "contents")
                or (not is_at_end
                and node.kind == "line")
            )
            self.proposal.choose(
                "place", f"{name} goes {worded_place(place)}", goal, guess, {"place": place}, {"place": anywhere}
            )
        goal["other_fields"] = "any"
        instead = self.free(singular(node.kind)) if self.is_own else self.as_done(singular(node.kind))
        self.doubt(goal, changes, f"add {name}: {brief(node.fields)}", [instead])
        return goal

    def describe(self, goal: Json, node: Node, name: str) -> None:
        """Names the fields of a new record that the prompt gives, and asks about the others."""
        named, doubtful = goal["with"], []
        for field, value in self.fields_of(node).items():
            if self.is_sure(node, field, value):
                named[field] = want_for(self.prompt, node, None, value)
                if field in ("text", "title") and not self.prompt.gives(value):
                    exact, loose = {"with": {field: named[field]}}, {"with": {field: "some"}}
                    self.proposal.choose(
                        "exact", f"the {field} of {name}: {brief(value)}", goal, node.kind != "chart", exact, loose
                    )
            else:
                doubtful.append((self.is_usual(node, field, value), is_measure(value), len(doubtful), field, value))
        named |= self.inner_records(node)
        for is_usual, _, _, field, value in sorted(doubtful)[:MOST_DETAILS]:
            is_spoken = self.prompt.naming(spelled(value) if isinstance(value, str) else field) == 1
            guess = is_spoken and (not is_usual or value is True) and value is not None and field not in FITTED
            guess |= self.prompt.gives(value) and not is_usual and field not in FITTED
            want = (not self.prompt.gives(value) and shade_of(value)) or want_for(self.prompt, node, None, value)
            say = f"{name} has {f'no {field}' if value is None else f'{field} {brief(value)}'}"
            self.proposal.choose("details", say, goal, guess, {"with": {field: want}}, {"with": {field: None}})

    def fields_of(self, node: Node) -> dict[str, Json]:
        """The fields of a new record that a prompt might speak of."""
        if not self.is_document:
            own = {name: it for name, it in node.fields.items() if name not in (WITHIN, SPANS, "pixels", "sha256")}
            is_ours = {
                name: (is_id(name, it) and not self.is_given(it)) or (is_moment(it) and not self.prompt.gives_day(it))
                for name, it in own.items()
            }
            return {name: value for name, value in own.items() if not is_ours[name] and len(spelled(value)) < 400}
        fields = {name: read(node, name) for name in node.fields if name not in UNSPOKEN}
        if node.kind in ("shape", "slide"):
            fields = {name: read(node, name) for name in (("text",) if node.kind == "shape" else ("title",))} | fields
            texts = texts_in(node) if node.kind == "shape" else []
            fields |= (
                {name: read(node, name) for name in texts[0].fields if name in WORD_LOOKS | {"align"}} if texts else {}
            )
        if node.kind == "chart":
            fields = {"legend": None} | fields
        if "list_marker" in fields and fields["list_marker"] == "bullet":
            fields = {"bullet": True} | {name: it for name, it in fields.items() if name != "list_marker"}
        spacing = PARAGRAPH_LOOKS - {"style", "align", "bullet", "list_marker", "page_break_before"}
        return {
            name: it
            for name, it in fields.items()
            if it != "mixed" and (name not in spacing or self.prompt.gives(it)) and (it is not None or name == "legend")
        }

    def is_sure(self, node: Node, field: str, value: Json) -> bool:
        if self.is_document:
            is_title = field == "title" and (node.kind == "slide" or self.prompt.gives(value))
            return (
                is_title
                or (field in ESSENTIAL and (field != "name" or self.prompt.gives(value)))
                or (field.endswith("/title") and self.prompt.gives(value))
            )
        return self.is_given(value) or (field == "text" and node.kind == "line")

    def is_usual(self, node: Node, field: str, value: Json) -> bool:
        others = [it for it in list(self.pairing.old.root.below(node.kind))[:200] if not it.is_blank]
        return bool(others) and Counter(repr(it.fields.get(field)) for it in others)[repr(value)] * 2 > len(others)

    def inner_records(self, node: Node) -> dict[str, Json]:
        """What a goal lists of the records inside a new one. The others must be as in the demonstration anyway."""
        if node.kind == "slide" and self.is_document:
            body = [literal(it.fields["text"]) for it in read(node, "body") if "text" in it.fields]
            return {"body": body} if title_of(node) and len(body) <= 8 else {}
        if node.kind == "chart" and self.is_document:
            return {
                "series": [
                    {name: it.fields[name] for name in ("categories", "values") if name in it.fields}
                    for it in node.lane("series")
                ]
            }
        if node.kind == "pivot" and self.is_document:
            return {"value": [dict(it.fields) for it in node.lane("value")]}
        if node.kind == "table" and self.is_document:
            return {"rows": literal(read(node, "rows"))}
        if node.is_line:
            from rea_documents.cells import letters

            cells = [it for it in node.lane("cell") if not it.is_blank and "formula" not in it.fields]
            return (
                {letters(it.number): literal(it.fields.get("value")) for it in cells}
                if node.kind == "row"
                else {"header": literal(label_of(node))}
            )
        found = {}
        for kind in dict.fromkeys(child.kind for child in node.children) if not self.is_document else ():
            given = [
                {
                    name: want_for(self.prompt, it, None, value)
                    for name, value in self.fields_of(it).items()
                    if self.is_given(value)
                }
                for it in node.lane(kind)
            ]
            is_own_note = all("key" in it.fields for it in node.lane(kind))
            if all(given) and len(given) <= 8 and not is_own_note and not any(it.children for it in node.lane(kind)):
                found[singular(kind)] = given
        return found


def worded_place(place: Json) -> str:
    if isinstance(place, str):
        return place
    return f"{place['at']} in {place['in']}" if "at" in place else f"right after {place['after']}"
