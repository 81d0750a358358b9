"""DXF drawings, in their text form: layers, blocks and entities, without handles, views and defaults."""

from .common import Damaged, Fields, Json, Source, pruned

#: The group codes that mean the same in every entity. Any other is shown under its number.
NAMES = {1: "text", 2: "name", 6: "linetype", 7: "style", 8: "layer", 10: "x", 20: "y", 30: "z", 11: "x2", 21: "y2"}
NAMES |= {31: "z2", 50: "angle", 51: "end_angle", 62: "color", 70: "flags", 370: "weight"}
#: The group codes to ignore: handles, subclass markers, and programs' private data.
NOISE = {5, 100, 102, 105, *range(320, 370), *range(390, 400), 999, *range(1000, 1072)}
DEFAULTS = {6: "bylayer", 30: 0, 31: 0, 39: 0, 48: 1, 62: 256, 67: 0, 70: 0, 210: 0, 220: 0, 230: 1, 370: -1}
TEXT_CODES = {*range(10), *range(300, 310), *range(410, 420), *range(430, 440)}


def value_of(code: int, text: str) -> Json:
    if code in TEXT_CODES:
        return text.strip().lower() if code == 6 else text
    try:
        number = round(float(text), 6)
    except ValueError:
        return text
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def objects_of(text: str) -> list[tuple[str, dict[int, list[Json]]]]:
    lines = text.splitlines()
    found: list[tuple[str, dict[int, list[Json]]]] = []
    for written, value in zip(lines[::2], lines[1::2], strict=False):
        if not written.strip().lstrip("-").isdigit():
            raise Damaged(f"{written.strip()[:40]!r} is no group code")
        code = int(written)
        if code == 0:
            found.append((value.strip(), {}))
        elif found and code not in NOISE:
            found[-1][1].setdefault(code, []).append(value_of(code, value))
    return found


def fields_of(kind: str, groups: dict[int, list[Json]]) -> Fields:
    names = NAMES | ({40: "radius"} if kind in ("CIRCLE", "ARC") else {})
    return {
        names.get(code, str(code)): values[0] if len(values) == 1 else values
        for code, values in groups.items()
        if values != [DEFAULTS.get(code)]
    }


def view(source: Source) -> Fields:
    layers, blocks, entities = [], [], []
    section = ""
    inside: list[Fields] = []
    for kind, groups in objects_of(source.data.decode()):
        if kind == "SECTION":
            section = groups.get(2, [""])[0]
        elif kind == "LAYER" and section == "TABLES":
            layers.append(fields_of(kind, groups))
        elif kind == "BLOCK":
            inside = []
            blocks.append({"name": groups.get(2, [""])[0], "entities": inside})
        elif section in ("BLOCKS", "ENTITIES") and kind not in ("ENDBLK", "ENDSEC", "EOF"):
            entity = {"kind": kind.lower(), **fields_of(kind, groups)}
            inside.append(entity) if section == "BLOCKS" else entities.append(entity)
    return {"layers": layers, "entities": entities} | pruned({"blocks": [it for it in blocks if it["entities"]]})
