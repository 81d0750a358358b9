"""Proposing a goal for a new record, and asking which of its details the prompt demands."""

from itertools import islice

from rea_documents.cells import letters
from rea_goals.changes import Change
from rea_goals.content import HELD
from rea_goals.equality import spelled
from rea_goals.fields import label_of, read, texts_in, title_of
from rea_goals.naming import singular
from rea_goals.node import Node
from rea_goals.profile import MARGINS, WORD_LOOKS, names
from rea_goals.record import SPANS, WITHIN
from rea_views.base import Json

from .editing import edit_goal, holder_of
from .loosening import Slot, ask_about_members, ask_about_spelling, ask_about_time, ask_about_words, roughly
from .noise import suggestive_word, values_in
from .phrases import having, name_of_new, short, some_of
from .placing import ask_about_place, home_of
from .proposer import Proposer, is_fitted
from .records import MOST_PEERS, allowing_kind
from .shapes import IDS, is_id, is_measure, is_moment, is_wordy
from .wants import literal, want_for

#: The fields of a new record in a document that a prompt never speaks of.
UNSPOKEN = ("other", "other_in_text", "tabs", "fields", "list", "list_label", "heading", "content", SPANS)
#: The fields that say what a new record in a document is.
ESSENTIAL = names("text type range condition source rows columns refers_to choices values results")
#: The fields of a document that are asked about even where they are as in most other records.
TELLING = ("style", "align", "layout", "legend", "bullet", "aspect", "trend")
#: The fields of a paragraph that mostly come with its style or its level in a list.
SPACING = ("space_", "indent_", "keep_", "no_space_")
#: A new sheet's page is asked about only if the prompt has one of these words.
PRINTING = ("page", "print", "printed", "printing", "landscape", "portrait")
#: The share by which a picture may be stretched before that shows.
STRETCH = 0.03
MOST_DETAILS, MOST_INNER, LONGEST_DETAIL = 12, 8, 400


def document_fields(node: Node) -> dict[str, Json]:
    fields = {name: read(node, name) for name in node.fields if name not in UNSPOKEN}
    if node.kind == "slide":
        fields = {"title": read(node, "title")} | fields
    elif node.kind == "shape":
        looks = [name for text in texts_in(node)[:1] for name in text.fields if name in WORD_LOOKS | {"align"}]
        fields = {name: read(node, name) for name in ("text", *looks)} | fields
    if fields.get("list_marker") == "bullet":
        del fields["list_marker"]
        fields["bullet"] = True
    if node.kind == "image":
        fields["aspect"] = read(node, "aspect")
    elif node.kind == "chart":
        fields["trend"] = read(node, "trend")
    elif node.kind == "validation" and (choices := read(node, "choices")):
        fields = {name: value for name, value in fields.items() if name != "condition"} | {"choices": choices}
    fields = {name: value for name, value in fields.items() if value not in (None, "mixed")}
    return {"legend": None} | fields if node.kind == "chart" else fields


def fields_of(proposer: Proposer, node: Node) -> dict[str, Json]:
    """The fields of a new record that a prompt might speak of."""
    if proposer.is_document:
        return document_fields(node)
    fields = {}
    for name, value in node.fields.items():
        is_stamp = is_moment(value) and suggestive_word(name, proposer.file)
        # An id that the seed has too refers to another record, which a person chose.
        is_new_id = is_id(name, value) and (name.casefold() in IDS or value not in values_in(proposer.pairing.old))
        is_new_id = is_new_id and not is_role(proposer, node, name)
        is_the_apps = (is_new_id or is_stamp) and not proposer.prompt.spells_out(value)
        is_data = name in (WITHIN, SPANS, "pixels", "sha256") or len(spelled(value)) > LONGEST_DETAIL
        if not is_the_apps and not is_data and not proposer.reading.is_noise(node.kind, name):
            fields[name] = value
    return {name: value for name, value in fields.items() if not is_echo(proposer, node, name, fields)}


def peers_of(proposer: Proposer, node: Node) -> list[Node]:
    return [it for it in islice(proposer.pairing.old.root.below(node.kind), MOST_PEERS) if not it.is_blank]


def is_role(proposer: Proposer, node: Node, field: str) -> bool:
    """Whether an `id` recurs under other parents, and so tells which part of its parent a record is."""
    if field.casefold() not in IDS:
        return False
    owners = {peer.owner for peer in peers_of(proposer, node) if peer.fields.get(field) == node.fields.get(field)}
    return len(owners) > 2


def is_usual(peers: list[Node], field: str, value: Json) -> bool:
    return sum(peer.fields.get(field) == value for peer in peers) * 2 > len(peers)


def is_spoken(proposer: Proposer, field: str, value: Json) -> bool:
    """Whether the prompt gives a field's value, or has the words for it."""
    prompt, leaf = proposer.prompt, field.rpartition("/")[2]
    if field == "style" and proposer.is_document and not prompt.has_word("style"):
        return prompt.gives(value) and " " in value
    return prompt.gives(value) or prompt.naming(value if isinstance(value, str) else leaf) == 1


def is_echo(proposer: Proposer, node: Node, field: str, fields: dict[str, Json]) -> bool:
    """Whether the app notes a value of the prompt a second time, deeper down, as another route may not."""
    prompt, value = proposer.prompt, fields[field]
    shallower = [other for name, other in fields.items() if name.count("/") < field.count("/") - 1]
    want = want_for(prompt, node, None, value)
    return prompt.spells_out(value) and any(want_for(prompt, node, None, other) == want for other in shallower)


def is_sure(proposer: Proposer, node: Node, field: str, value: Json) -> bool:
    """Whether a field is demanded with no question."""
    prompt = proposer.prompt
    if proposer.is_document:
        is_label = field in ("name", "title") or field.endswith("/title")
        return (
            field in ESSENTIAL
            or (node.kind, field) in (("slide", "title"), ("tracked_change", "kind"))
            or (is_label and spelled(value) in prompt.text and value is not None)
        )
    return (node.kind, field) == ("line", "text") or prompt.spells_out(value) or is_role(proposer, node, field)


def is_worth_asking(proposer: Proposer, node: Node, field: str, value: Json, peers: list[Node]) -> bool:
    if proposer.is_document and field.startswith("page/") and not any(map(proposer.prompt.has_word, PRINTING)):
        return False
    if field in TELLING or is_spoken(proposer, field, value):
        return True
    if not proposer.is_document:
        is_constant = len(peers) > 1 and all(peer.fields.get(field) == value for peer in peers)
        return not (is_constant and ("/" in field or suggestive_word(field, proposer.file)))
    if field.startswith(SPACING):
        return proposer.prompt.naming(field) > 0
    if "/" in field:
        return proposer.prompt.naming(field.rpartition("/")[2]) > 0 or field.endswith("/title")
    if node.kind == "chart" and is_fitted(field):
        return proposer.prompt.may_give_place()
    return not is_usual(peers or list(islice(proposer.pairing.old.root.below("paragraph"), MOST_PEERS)), field, value)


def ask_about_title(proposer: Proposer, slot: Slot) -> None:
    """Asks about a title or a legend, which a prompt may want without saying what it reads or where it stands."""
    proposal, field = proposer.proposal, slot.keys[-1]
    guess = field == "title" and slot.goal["add"] == "chart" and proposer.prompt.has_word("title")
    proposal.demand("details", f"{slot.name} has some {field}", slot.goal, guess, slot.keys, ("some", None))
    if slot.goal not in proposal.spare:
        say = f"{slot.name} has just the {field} {short(slot.after)}"
        proposal.ask("details", say, False, goal=slot.goal["id"], put=[[*slot.keys, literal(slot.after)]])


def referred_to(proposer: Proposer, field: str, value: Json) -> str | None:
    """The record that the prompt names and that has this number, if the field's name is short for its kind."""
    for kind, label in proposer.reading.labels.items() if spelled(value).isdigit() else ():
        peers = proposer.pairing.old.root.below(kind) if kind.casefold().startswith(field.casefold()) else ()
        for peer in islice(peers, MOST_PEERS):
            if value in list(peer.fields.values())[:1] and proposer.prompt.spells_out(peer.fields.get(label)):
                return f"{singular(kind)} {short(peer.fields[label])}"
    return None


def ask_about_detail(proposer: Proposer, slot: Slot, node: Node, peers: list[Node]) -> None:
    prompt, field, value = proposer.prompt, slot.keys[-1], slot.after
    near = None if prompt.gives(value) else roughly(field, value, proposer.is_document)
    want = near or want_for(prompt, node, None, value)
    if proposer.is_document and field == "aspect":
        wants = ({"near": value, "within": round(value * STRETCH, 3)}, None)
        proposer.proposal.demand("details", f"{slot.name} keeps its proportions", slot.goal, True, slot.keys, wants)
        return
    if proposer.is_document and field.endswith(("title", "legend")) and value is not None:
        ask_about_title(proposer, slot)
        return
    # The guard keeps a new record's content as in the demonstration, unless the goal frees it.
    is_content = field in (proposer.reading.profile.content - {"name"} if proposer.is_document else HELD)
    is_plain = value is not True and is_usual(peers, field, value)
    guess = is_spoken(proposer, field, value) and value is not None and not is_plain and not is_fitted(field)
    guess = guess or is_content or slot.goal in proposer.proposal.spare
    say = f"{slot.name} {having(field, value)}" + (", or nearly" if near else "")
    if not proposer.is_document and (meant := referred_to(proposer, field, value)):
        say, guess = f"{say}, which may stand for {meant}", True
    proposer.proposal.demand("details", say, slot.goal, guess, slot.keys, (want, "any" if is_content else None))


def demand_surely(proposer: Proposer, slot: Slot, node: Node) -> None:
    """Demands a field, and asks only how exact it must be."""
    proposal, field = proposer.proposal, slot.keys[-1]
    want = holder_of(slot.goal, slot.keys[:-1])[field] = want_for(proposer.prompt, node, None, slot.after)
    if isinstance(want, dict) and "day" in want:
        ask_about_time(proposal, slot, want)
    elif isinstance(want, dict) and want.keys() & {"gains", "members"}:
        ask_about_members(proposal, slot, want)
    elif proposer.is_document and (node.kind, field) == ("pivot", "results"):
        slot.goal["with"][field] = "done"
    elif proposer.is_document and (node.kind, field) == ("pivot", "source"):
        say = f"{slot.name} is just {slot.after}, and another with the same results fails"
        proposal.demand("exact", say, slot.goal, False, slot.keys, (want, "any"))
    elif proposer.is_document and (node.kind, field) == ("validation", "range"):
        say = f"{slot.name} is just {slot.after}, and does not reach further down"
        proposal.demand("exact", say, slot.goal, False, slot.keys, (want, {"covers": want}))
    elif proposer.is_document and field == "choices":
        say = f"{slot.name} are in just this order: {short(slot.after)}"
        proposal.demand("exact", say, slot.goal, False, slot.keys, (want, {"members": want}))
    elif proposer.is_document and node.kind == "tracked_change" and field == "text":
        # The paragraph's own goal has what it comes to read, however much of it was typed again.
        say = f"{slot.name} is just {short(slot.after)}, and no more or less is retyped"
        proposal.demand("exact", say, slot.goal, False, slot.keys, (want, "some"))
    elif field in ("text", "title"):
        want = ask_about_spelling(proposal, slot, want) if proposer.is_document else want
        if not proposer.prompt.gives(slot.after) and "://" not in spelled(slot.after):
            ask_about_words(proposal, slot, want)


def describe(proposer: Proposer, goal: Json, node: Node, name: str, keys: list[Json]) -> bool:
    """Demands the fields that the prompt gives, and asks about the others. Returns whether it left some out."""
    prompt, fields, peers = proposer.prompt, fields_of(proposer, node), peers_of(proposer, node)
    sure = [field for field in fields if is_sure(proposer, node, field, fields[field])]
    for field in sure:
        demand_surely(proposer, Slot(goal, [*keys, field], f"the {field} of {name}", None, fields[field]), node)
    doubtful = {field: value for field, value in fields.items() if field not in sure}
    # What other records have and this one lacks may be meant to be absent, as in "with no due date".
    for field in dict.fromkeys(field for peer in peers for field in peer.fields if field not in node.fields):
        if field not in UNSPOKEN and field not in fields and prompt.naming(field.rpartition("/")[2]) == 1:
            doubtful[field] = None
    asked = [field for field, value in doubtful.items() if is_worth_asking(proposer, node, field, value, peers)]
    asked.sort(
        key=lambda field: (
            not is_spoken(proposer, field, doubtful[field]),
            is_usual(peers, field, doubtful[field]),
            is_measure(doubtful[field]),
        )
    )
    for field in asked[:MOST_DETAILS]:
        ask_about_detail(proposer, Slot(goal, [*keys, field], name, None, doubtful[field]), node, peers)
    return len(asked) > MOST_DETAILS


def document_contents(node: Node) -> dict[str, Json]:
    """What a goal lists of the records inside a new one. The others must be as in the demonstration anyway."""
    if node.kind == "slide":
        body = [literal(paragraph.fields["text"]) for paragraph in read(node, "body") if "text" in paragraph.fields]
        return {"body": body} if title_of(node) and 0 < len(body) <= MOST_INNER else {}
    if node.kind == "chart" and any(None not in point[1:] for point in read(node, "data")):
        return {"data": "done"}
    if node.kind == "chart":
        ranges = ("categories", "values")
        return {"series": [{it: one.fields[it] for it in ranges if it in one.fields} for one in node.lane("series")]}
    if node.kind == "pivot":
        return {"value": [dict(value.fields) for value in node.lane("value")]}
    if node.kind == "table":
        return {"columns": read(node, "columns"), "rows": literal(read(node, "rows"))}
    if node.is_line and node.kind == "column":
        return {"header": literal(label_of(node))}
    cells = [cell for cell in node.lane("cell") if not cell.is_blank and "formula" not in cell.fields]
    return {letters(cell.number): literal(cell.fields.get("value")) for cell in cells}


def ask_about_contents(proposer: Proposer, goal: Json, node: Node, name: str, contents: dict[str, Json]) -> None:
    proposal = proposer.proposal
    for field, want in contents.items():
        if field == "data":
            say = f"{name} draws its categories in the demonstration's order"
            proposal.demand("place", say, goal, True, ["with", field], (want, {"members": want}))
        elif not proposer.reading.profile.is_typed and proposer.reading.format != "csv" and field != "body":
            value = read(node, field) if field == "rows" else want
            ask_about_spelling(proposal, Slot(goal, ["with", field], f"{field} of {name}", None, value), want)


def is_telling(proposer: Proposer, node: Node) -> bool:
    """Whether a record inside a new one has something that a person may have chosen."""
    peers = peers_of(proposer, node)
    for field, value in fields_of(proposer, node).items():
        if proposer.prompt.spells_out(value) or not (is_usual(peers, field, value) or is_measure(value)):
            return True
    return False


def describe_inner(proposer: Proposer, goal: Json, node: Node, name: str) -> bool:
    """Lists the plain records inside a new one of an app's own format. Returns whether it left some out."""
    has_more = False
    for kind in dict.fromkeys(child.kind for child in node.children):
        inner = node.lane(kind)
        are_notes = all("key" in child.fields for child in inner)
        is_plain = len(inner) <= MOST_INNER and not any(child.children for child in inner)
        if are_notes or not is_plain or not any(is_telling(proposer, child) for child in inner):
            has_more = True
            continue
        holder_of(goal, ["with"])[singular(kind)] = [{} for _ in inner]
        for at, child in enumerate(inner):
            own_name = f"{singular(kind)} {at + 1} of {name}"
            has_more |= describe(proposer, goal, child, own_name, ["with", singular(kind), at])
    return has_more


def summary_of(proposer: Proposer, node: Node) -> str:
    fields = fields_of(proposer, node)
    ranked = sorted(fields, key=lambda field: not proposer.prompt.gives(fields[field]))
    return some_of([f"{field} {short(fields[field])}" for field in ranked])


def propose_addition(proposer: Proposer, changes: list[Change], arrivals: set[Node]) -> Json:
    """One goal for a new record, or for a long run of them."""
    node, kind = changes[0].new, singular(changes[0].new.kind)
    values = [value for record in islice(node.record.walk(), 20) for value in record.fields.values()]
    spec = {"add": kind, "with": {}} if len(changes) == 1 else {"add": kind, "count": len(changes)}
    label = label_of(node)
    subject = label if is_wordy(label) and len(label.split()) <= 3 and node.kind not in MARGINS else kind
    goal = proposer.goal(spec | {"place": home_of(node), "other_fields": "any"}, subject, kind, *values)
    name = name_of_new(node, arrivals) if len(changes) == 1 else f"the run of {len(changes)} new {kind} records"
    summary = summary_of(proposer, node)
    say = f"add {kind if len(changes) == 1 else f'{len(changes)} of {kind}, the first'}"
    proposer.doubt(goal, changes, f"{say} with {summary}" if summary else say, allowing_kind(proposer, changes[0]))
    has_more = len(changes) > 1
    if len(changes) == 1 and proposer.is_document:
        contents = document_contents(node)
        describe(proposer, goal, node, name, ["with"])
        holder_of(goal, ["with"]).update(contents)
        ask_about_contents(proposer, goal, node, name, contents)
        has_more = node.kind in ("sheet", "slide", "table", "shape") and proposer.prompt.speaks_of_copying()
    elif len(changes) == 1:
        has_more = describe(proposer, goal, node, name, ["with"]) | describe_inner(proposer, goal, node, name)
    if has_more:
        guess = len(changes) > 1 and not proposer.is_document
        say = f"{name} is as in the demonstration in every other detail, as a copy would be"
        proposer.proposal.demand("details", say, goal, guess, ["other_fields"], ("done", "any"))
    if proposer.is_document and node.kind in ("paragraph", "table") and proposer.prompt.speaks_of_blanks():
        say = f"no blank line comes or goes beside {name}"
        proposer.proposal.demand("details", say, goal, True, ["blank_lines"], ("none", None))
    ask_about_place(proposer, goal, name, [change.new for change in changes], arrivals)
    edit_goal(goal, {})
    return goal
