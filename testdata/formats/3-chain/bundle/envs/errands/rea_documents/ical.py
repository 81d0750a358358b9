"""iCalendar and vCard, which share one syntax: components of properties, in lines that may be folded."""

import re

from .common import Damaged, Fields, Source

PROPERTY = re.compile(r'([\w.-]+)((?:;(?:"[^"]*"|[^:";])*)*):(.*)')


def unescaped(text: str) -> str:
    return re.sub(r"\\([\\,;nN])", lambda match: "\n" if match[1] in "nN" else match[1], text)


def view(source: Source) -> Fields:
    """The components, in one list for each kind.

    A property's parameters go in `NAME_parameters`, and a repeated property becomes a list.
    """
    opened: list[Fields] = [{}]
    for line in re.sub(r"\r?\n[ \t]", "", source.data.decode()).splitlines():
        if not (found := PROPERTY.fullmatch(line)):
            continue
        name, parameters, value = found[1].lower(), found[2][1:], unescaped(found[3])
        if name == "begin":
            opened.append({})
            opened[-2].setdefault(value.lower(), []).append(opened[-1])
        elif name == "end" and len(opened) > 1:
            opened.pop()
        else:
            opened[-1].setdefault(name, []).append((value, parameters))
    if len(opened) > 1:
        raise Damaged("a component has no END")
    return settled(opened[0])


def settled(component: Fields) -> Fields:
    found: Fields = {}
    for name, members in component.items():
        if isinstance(members[0], dict):
            found[name] = [settled(member) for member in members]
        elif len(members) > 1:
            found[name] = [{"value": value, "parameters": parameters} for value, parameters in members]
        else:
            found[name], parameters = members[0]
            found |= {f"{name}_parameters": parameters} if parameters else {}
    return found
