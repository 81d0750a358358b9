"""The formats of plain text: JSON, TOML and INI."""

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
