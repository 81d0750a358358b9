"""The views of slides and their shapes, shared by pptx and odp."""

from .common import Fields, pruned
from .spans import text_of
from .units import tidy

#: The placeholders that every layout has, which therefore do not help to identify a layout.
MARGINAL = ("date", "footer", "page")


def shape_view(place: list[float], fields: Fields, grows_down: bool, grows_across: bool) -> Fields:
    """The view of a shape, or {} for an empty date, footer or page number placeholder.

    A dimension that grows with the text is left out, since each program measures text differently.
    """
    paragraphs = fields.get("paragraphs", [])
    if fields.get("placeholder") in MARGINAL and not paragraphs:
        return {}
    x, y, width, height = map(tidy, place)
    # Vertical alignment has no visible effect in a shape without text, such as a line.
    unseen = {} if paragraphs else {"valign": None}
    is_box = fields["kind"] in ("text", "rectangle")
    kind = (
        "text"
        if is_box and not fields.get("fill") and not fields.get("line")
        else "rectangle"
        if is_box
        else fields["kind"]
    )
    sized = {"width": not grows_across and width, "height": not grows_down and fields["kind"] != "table" and height}
    head = {"kind": kind, "placeholder": fields.get("placeholder"), "text": text_of(paragraphs), "x": x, "y": y}
    return pruned(head | sized | fields | unseen | {"kind": kind})


def joined_up(shapes: list[tuple[str | None, list[str | None], Fields]]) -> list[Fields]:
    """The shapes' views, where a connector gains `joins`: the texts of the shapes that it connects.

    Each entry of `shapes` is (id, the ids that its ends are attached to, view).
    """
    names = {own: view.get("text") or view.get("kind") for own, _, view in shapes if own}
    joins = ("; ".join(sorted(filter(None, map(names.get, filter(None, ends))))) for _, ends, _ in shapes)
    return [view | pruned({"joins": it}) for (_, _, view), it in zip(shapes, joins, strict=True) if view]


def slide_view(shapes: list[Fields], roles: list[str | None], fields: Fields) -> Fields:
    """The view of a slide. Its layout is identified by its placeholders, since programs rename layouts on saving."""
    title = next((shape.get("text", "") for shape in shapes if shape.get("placeholder") == "title"), "")
    held = sorted((role for role in roles if role and role not in MARGINAL), key=lambda role: role != "title")
    head = {"title": title, "layout": ", ".join(held) or "blank", "hidden": False, "notes": "", "shapes": shapes}
    return head | pruned(fields)
