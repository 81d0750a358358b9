"""Random documents, and random checks aimed at their views."""

import csv
import io
import json
import re
import zipfile
from xml.sax.saxutils import escape, quoteattr

from rea_checks.compare import digest_of, in_fixed_order
from rea_checks.pattern import trim
from rea_checks.pointer import plain_text, segments_of
from rea_views.base import is_element, text_of
from recipes import VECTORS, make

KEYS = ["a", "b", "name", "id", "x/y", "m~n", "[k]", "0", "é", "a b", "", "*", "view", "lines"]
TEXTS = ["", " ", "a", "b", "a b", " a\tb\n", "0", "1", "1.0", "1/2", "-3e2", "true", "null", "red", "#f00", "Red"]
TEXTS += ["rgb(255, 0, 0)", "é€", "😀", "x/y", "[~]", "a=b", '"q"', "<&>", "a,b;c", "uint32 7", "\u00a0", "\\", "//"]
NUMBERS = [0, 1, -1, 7, 0.5, -2.25, 1e-7, 1e21, 1.0, 0.1, 2**53 + 1, 2**63 - 1, 1e16, 123456.789]
#: The strings that a mutation inserts: those with a special meaning in some format.
PIECES = [*"<>&;\"'=/\\[]{},:#!?-+. \t\r\n\0_0e9x*|é\xd7", "]]>", "<!--", "-->", "&#x41;", "\r\n", "/*", "//", "\ufeff"]


def scalar(rng):
    return rng.choice(rng.choice([TEXTS, TEXTS, NUMBERS, [None, True, False]]))


def tree(rng, depth=3):
    if depth == 0 or rng.random() < 0.15:
        return scalar(rng)
    if rng.random() < 0.5:
        return [tree(rng, depth - 1) for _ in range(rng.randrange(4))]
    return {key: tree(rng, depth - 1) for key in rng.sample(KEYS, rng.randrange(5))}


def json_document(rng):
    text = json.dumps({"a": tree(rng), "b": [tree(rng)]}, indent=rng.choice([None, 1]), ensure_ascii=rng.random() < 0.5)
    return rng.choice(["", "// note\n", "/* [ */"]) + text[:-1] + rng.choice(["}", ",}", ", /**/ }"])


def element(rng, depth):
    name = rng.choice(["a", "b", "n:c", "svg", "text:p"])
    keys = rng.sample(["id", "name", "n:k", "style"], rng.randrange(3))
    attributes = "".join(f" {key}={quoteattr(rng.choice([*TEXTS, 'fill:red; x : 1']))}" for key in keys)
    others = [*map(escape, TEXTS), "\n  ", "<![CDATA[<x>]]>", "<!-- c -->", "<?pi x?>", "&#233;", "&e;"]
    inside = [element(rng, depth - 1) if rng.random() < 0.7 else rng.choice(others) for _ in range(depth)]
    return f"<{name}{attributes}>{''.join(inside) or escape(rng.choice(TEXTS))}</{name}>"


def xml_document(rng):
    declaration = rng.choice(["", '<?xml version="1.0"?>', "<?xml version='1.0' encoding='UTF-8' standalone='no'?>\n"])
    doctypes = ["", '<!DOCTYPE a [<!ENTITY e "x y">]>', '<!DOCTYPE a PUBLIC "-//A//EN" "a.dtd" [ <!ENTITY e \'\'> ]>']
    return declaration + rng.choice(doctypes) + element(rng, rng.randrange(4))


def toml_document(rng):
    def value(it):
        if isinstance(it, dict):
            return "{" + ", ".join(f"{value(key)} = {value(field)}" for key, field in it.items()) + "}"
        if isinstance(it, list):
            return "[" + ", ".join(map(value, it)) + "]"
        rare = ["1979-05-27T07:32:00Z", "1979-05-27", "07:32:00.5", "0xff", "1_000", "-inf", "'''a\nb'''"]
        return rng.choice(rare) if it is None else json.dumps(it, ensure_ascii=False)

    headers = ["", "[t]\n", "[[u]] # note\n", "[[u]]\n", "[t.v]\n"]
    return "".join(f"{header}k = {value(tree(rng, 2))}\n" for header in headers)


def ini_document(rng):
    def line():
        key, text = rng.choice(KEYS), rng.choice(TEXTS)
        return rng.choice([f"[{key}]", f"{key}={text}", f"{key} = {text}", f"k={text}", "# note", "; note", ""])

    return rng.choice(["\n", "\r\n"]).join(line() for _ in range(8))


def csv_document(rng):
    out, width = io.StringIO(), rng.randrange(1, 4)
    writer = csv.writer(out, delimiter=rng.choice(",;\t|"), lineterminator=rng.choice(["\n", "\r\n"]))
    writer.writerows([scalar(rng) for _ in range(width)] for _ in range(rng.randrange(5)))
    return out.getvalue()


def text_document(rng):
    return "".join(rng.choice(TEXTS) + rng.choice(["\n", "\r\n", "\r"]) for _ in range(6))


def database(rng):
    def literal(it):
        return "'" + it + "'" if isinstance(it, str) else json.dumps(it)

    rows = ", ".join(f"({literal(scalar(rng))}, {literal(scalar(rng))})" for _ in range(5))
    return make({"sql": f"PRAGMA page_size = 512; CREATE TABLE t (a, b); INSERT INTO t VALUES {rows}"})


#: The XML parts of real office files, since the office views need a complete document.
SAVED_PARTS = [
    {
        name: zipfile.Path(file, name).read_text("utf-8")
        for name in zipfile.ZipFile(file).namelist()
        if name.endswith(("ml", "rels", "mimetype"))
    }
    for file in sorted(
        [*(VECTORS.parent / "odd-files").iterdir(), VECTORS.parents[1] / "tests/documents/office/review.pptx"]
    )
    if file.suffix in (".xlsx", ".docx", ".pptx", ".ods", ".odt")
]
OFFICE_VALUES = [
    "",
    "0",
    "1",
    "2",
    "3",
    "-1",
    "1.5",
    "1e2",
    "x",
    "é",
    "A1",
    "ZZZZ9",
    "s",
    "b",
    "d",
    "str",
    "true",
    "none",
]
OFFICE_VALUES += [
    "float",
    "time",
    "string",
    "P",
    "B",
    "c",
    "N",
    "right",
    "12pt",
    "#ABCDEF",
    "=[.A1",
    "of:=&quot;;[a.b]",
]


def office_document(rng, documents, rate):
    """One of `documents`, with some values changed and some empty elements dropped or doubled."""

    def change(match):
        if rng.random() > rate:
            return match[0]
        return f'"{rng.choice(OFFICE_VALUES)}"' if match[1] else match[0] * rng.choice([0, 2])

    def changed(part):
        return re.sub(r"<[^<>]*/>()", change, re.sub(r'(")[^"]*"', change, part.replace("16384", "3")))

    return make({"zip": {name: changed(part) for name, part in rng.choice(documents).items()}})


TEXT_FORMATS = {"json": json_document, "xml": xml_document, "toml": toml_document, "conf": ini_document}
TEXT_FORMATS |= {"ini": ini_document, "csv": csv_document, "txt": text_document}
EXTENSIONS = [*TEXT_FORMATS, "db", "dconf", "office", "zip", "tar", "gz", "bz2", "xz"]


def document(rng, extension):
    if extension in TEXT_FORMATS:
        encoding = rng.choice(["utf-8"] * 8 + ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
        return TEXT_FORMATS[extension](rng).encode(encoding, "replace")
    if extension in ("zip", "tar"):
        return make({extension: {f"in.{it}": document(rng, it) for it in rng.sample(sorted(TEXT_FORMATS), 2)}})
    if codec := {"gz": "gzip", "bz2": "bzip2", "xz": "xz"}.get(extension):
        return make([{codec: text_document(rng)} for _ in range(rng.randint(1, 2))])
    if extension == "office":
        return office_document(rng, SAVED_PARTS, 0.003)
    return database(rng) if extension == "db" else (VECTORS / "dconf/user").read_bytes()


def mutated(rng, data):
    for _ in range(rng.randint(1, 2)):
        at = rng.randint(0, len(data))
        piece, byte = rng.choice(PIECES).encode(), rng.randbytes(1)
        put, taken = rng.choice([(piece, 0), (piece, 1), (byte, 1), (b"", 1), (b"", 5), (b"", len(data))])
        data = data[:at] + put + data[at + taken :]
    return data


def escaped(text):
    return text.replace("~", "~0").replace("/", "~1").replace("[", "~2").replace("]", "~3")


def selector(rng, member):
    """A random selector, such as `[name=a]`, that is likely to match `member`."""
    conditions = [("", member), (rng.choice(["a", "@id", ">a", ">a/b", ">b@id", "0"]), scalar(rng))]
    if is_element(member):
        conditions += [("name", member["name"]), ("", text_of(member))]
        conditions += [(f"@{key}", value) for key, value in member["attributes"].items()]
        for child in filter(is_element, member["children"]):
            conditions += [(f">{child['name']}", text_of(child))]
            conditions += [(f">{child['name']}@{key}", value) for key, value in child["attributes"].items()]
    elif isinstance(member, dict):
        conditions += [(rng.choice(["", ">"]) + key, value) for key, value in member.items()]
    elif isinstance(member, list):
        conditions += [(str(at), value) for at, value in enumerate(member)]
    conditions = [(key, value) for key, value in conditions if not isinstance(value, list | dict)]
    chosen = rng.choices(conditions, k=rng.randint(1, 2))
    return "".join(f"[{escaped(key)}={escaped(plain_text(value))}]" for key, value in chosen)


def walk(rng, value, stop=0.15):
    """Random pointer segments that usually resolve in `value`, and the value that they lead to."""
    segments = []
    while isinstance(value, list | dict) and value and rng.random() > stop:
        step = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value = value[step]
        segments.append(selector(rng, value) if isinstance(step, int) and rng.random() < 0.6 else escaped(str(step)))
    if rng.random() < 0.1:
        segments.insert(rng.randint(0, len(segments)), rng.choice(["a", "9", "00", "-", "[a=b]", "[=~{found}]"]))
    return segments, value


def patterns(rng, value):
    def blurred(segment):
        return rng.choice([segment, segment, "*", "**", "*a*", "a*"])

    written = ["/" + "/".join(map(blurred, walk(rng, value)[0] or ["a"])) for _ in range(rng.randint(1, 2))]
    return [pattern.replace("~{found}", "a") for pattern in written]


def kept(rng, value):
    """Random fields for an `unchanged` check on `value`. The check usually passes."""
    fields = {name: patterns(rng, value) for name in ("only", "except") if rng.random() < 0.6}
    only, drop = ([tuple(segments_of(it, None)) for it in fields.get(name, [])] for name in ("only", "except"))
    fields |= {name: rng.random() < 0.3 for name in ("partial", "any_order")}
    expect = trim(value, only or None, drop)
    expect = in_fixed_order(expect) if fields["any_order"] else expect
    return fields | {"expect": rng.choice([expect, digest_of(expect), digest_of(expect), value])}


def check(rng, file, view):
    segments, value = walk(rng, view)
    pointer = {"pointer": "".join(f"/{segment}" for segment in segments)}
    bound = {rng.choice(["equals", "at_least", "at_most"]): rng.randrange(3)}
    tolerance = rng.choice([{}, {}, {"tolerance": 0}, {"tolerance": 0.5}])
    text = rng.choice([text_of(value) or "", text_of(value) or "a", rng.choice(TEXTS), {"lookup": "found"}])
    texts = {**pointer, "value": text, "normalize_whitespace": rng.random() < 0.5}
    lines = {"lines": [rng.choice(TEXTS).replace("\n", "")]}
    rows = {"table": rng.choice("tttu"), "where": {key: scalar(rng) for key in rng.sample("abc", rng.randrange(2))}}
    member = rng.choice(value) if isinstance(value, list) and value else None
    wanted = rng.choice([value, value, scalar(rng), {"lookup": "found"}])
    kinds = {
        "file_present": {},
        "file_absent": {},
        "lines_present": lines,
        "lines_absent": lines,
        "line_count": {rng.choice(["exact", "contains"]): lines["lines"][0], **bound},
        "value_equals": {**pointer, "value": wanted, "partial": rng.random() < 0.3, **tolerance},
        "value_absent": pointer,
        "text_equals": texts,
        "text_contains": texts,
        "member_count": {**pointer, **bound, **rng.choice([{}, {"matching": selector(rng, member)}])},
        "row_present": rows,
        "row_absent": rows,
        "row_count": rows | bound,
        "unchanged": {**pointer, **kept(rng, value), **tolerance},
    }
    kind = rng.choice([*kinds, *["value_equals", "unchanged", "unchanged", "member_count"] * 2, "any_of"])
    if kind == "any_of":
        return {"kind": kind, "options": [[check(rng, file, view)] for _ in range(2)]}
    pinned = {"format": rng.choice(["text", "json", "ini", "csv", "xml", "other"])} if rng.random() < 0.05 else {}
    return {"kind": kind, "file": rng.choice([file] * 18 + ["absent", "folder"]), **pinned, **kinds[kind]}
