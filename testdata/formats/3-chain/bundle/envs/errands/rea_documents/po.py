"""Gettext catalogues: the header, and each message whole, however its lines are wrapped."""

import re

from .common import Fields, Source, pruned

KEYWORDS = {"msgctxt": "context", "msgid": "source", "msgid_plural": "plural", "msgstr": "translation"}
COMMENTS = {"#,": "flags", "#:": "references", "#.": "hint", "#|": "previous", "#~": "obsolete"}
STRING = re.compile(r'(?:(\w+)(?:\[(\d+)\])? +)?"(.*)"')


def message_of(block: str) -> Fields:
    found: Fields = {}
    name = ""
    for line in map(str.strip, block.splitlines()):
        if line.startswith("#"):
            kind = COMMENTS.get(line[:2], "comment")
            found[kind] = f"{found.get(kind, '')} {line[2:].strip()}".strip()
        elif string := STRING.fullmatch(line):
            name = KEYWORDS.get(string[1], string[1]) + (string[2] or "") if string[1] else name
            text = re.sub(r"\\(.)", lambda match: {"n": "\n", "t": "\t"}.get(match[1], match[1]), string[3])
            found[name] = found.get(name, "") + text
    return pruned(found)


def view(source: Source) -> Fields:
    messages = [it for it in map(message_of, re.split(r"\n\s*\n", source.data.decode())) if it]
    header = messages.pop(0) if messages and "source" not in messages[0] else {}
    lines = (line.partition(":") for line in header.pop("translation", "").splitlines())
    return {"header": header | {name: value.strip() for name, _, value in lines}, "messages": messages}
