"""Putting an instance's params back, so that attempts at different instances of a template read the same."""

import re

from rea_goals.equality import number_in
from rea_views.base import Json

#: A number that is no part of a word, a cell's name, a day or a time. It may be a fraction, as some apps store money.
NUMBER = r"(?<![\w.:/-])-?\d+(?:\.\d+|/\d+)?(?![\w:/-]|\.\d)"


def leaves(values: dict[str, Json], prefix: str = "") -> dict[str, Json]:
    """Each value by its name in a template, such as `guest.name` for a field of a row."""
    found: dict[str, Json] = {}
    for name, value in values.items():
        # A row's position is a small number, which a cell is more likely to have by chance.
        if prefix and name == "position" and type(value) is int:
            continue
        found |= leaves(value, f"{prefix}{name}.") if isinstance(value, dict) else {prefix + name: value}
    return found


class Blanks:
    def __init__(self, values: dict[str, Json]) -> None:
        self.texts: dict[str, str] = {}
        self.numbers: dict[float, str] = {}
        for name, value in leaves(values).items():
            number = None if isinstance(value, bool) else number_in(value)
            if number is not None:
                self.numbers.setdefault(round(-number, 9), f"{{{{ -{name} }}}}")
                self.numbers[round(number, 9)] = f"{{{{ {name} }}}}"
            elif isinstance(value, str) and value.strip():
                self.texts.setdefault(value, f"{{{{ {name} }}}}")
        # The longest comes first, so that "green tea" is not read as "green".
        texts = "|".join(re.escape(text) for text in sorted(self.texts, key=len, reverse=True)) or "(?!)"
        # A text stands by itself, though a time may follow a day at once.
        any_text = rf"(?<![^\W_])(?:{texts})(?:(?![^\W_])|(?=T\d))"
        self.names = re.compile(any_text)
        self.names_and_numbers = re.compile(f"{any_text}|{NUMBER}")

    def blank_for(self, found: re.Match[str]) -> str:
        if found[0] in self.texts:
            return self.texts[found[0]]
        number = number_in(found[0])
        return found[0] if number is None else self.numbers.get(round(number, 9), found[0])

    def in_address(self, address: str) -> str:
        """An address keeps its numbers, as in `slide 2`."""
        return self.names.sub(self.blank_for, address)

    def in_text(self, text: str) -> str:
        return self.names_and_numbers.sub(self.blank_for, text) if self.texts or self.numbers else text

    def in_value(self, value: Json) -> Json:
        if isinstance(value, str):
            return self.in_text(value)
        if isinstance(value, tuple | list):
            return [self.in_value(member) for member in value]
        if type(value) in (int, float):
            return self.numbers.get(round(value, 9), float(f"{value:.12g}"))
        return getattr(value, "fields", value)
