"""Reading a text that is one number, with or without a unit, and nothing else."""

import re
from decimal import Decimal
from typing import NamedTuple

#: Each line has the spellings of one unit, the first of which is its name.
UNIT_SPELLINGS = """
$ us$ usd dollar dollars
€ eur euro euros
£ gbp pound pounds
¥ jpy yen
₹ inr rupee rupees
% percent percentage pct
inch inches in "
foot feet ft '
mile miles mi
mm millimeter millimeters millimetre millimetres
cm centimeter centimeters centimetre centimetres
m meter meters metre metres
km kilometer kilometers kilometre kilometres
g gram grams
kg kilogram kilograms kilo kilos
lb lbs
oz ounce ounces
ml milliliter milliliters millilitre millilitres
l liter liters litre litres
byte bytes
kb kilobyte kilobytes
mb megabyte megabytes
gb gigabyte gigabytes
px pixel pixels
pt point points
° degree degrees
°c celsius
°f fahrenheit
ms millisecond milliseconds
second seconds sec secs s
minute minutes min mins
hour hours h hr hrs
day days d
week weeks
month months
year years
"""
UNITS = {word: line.split()[0] for line in UNIT_SPELLINGS.strip().splitlines() for word in line.split()}
CURRENCIES = {"$", "€", "£", "¥", "₹"}
SECONDS_IN = {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 604800}
SMALL_NUMBERS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
seventeen eighteen nineteen""".split()  # noqa: SIM905
TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
NUMBER_WORDS = {word: value for value, word in enumerate(SMALL_NUMBERS)}
NUMBER_WORDS |= {ten: 20 + 10 * at for at, ten in enumerate(TENS)}
NUMBER_WORDS |= {f"{ten}{joint}{SMALL_NUMBERS[one]}": 20 + 10 * at + one
                 for at, ten in enumerate(TENS) for one in range(1, 10) for joint in " -"}  # fmt: skip

SIGN = r"(?:[-+]|minus |negative )"
QUANTITY = re.compile(
    rf"(?P<sign>{SIGN})?(?:(?P<currency>us\$|[$€£¥₹]|usd|eur|gbp|jpy|inr) ?(?P<late_sign>-)?|#)?"
    rf"(?P<digits>\.?\d(?:[\d.,' ]*\d)?|(?:{'|'.join(sorted(NUMBER_WORDS, key=len, reverse=True))})\b)"
    r" ?(?P<unit>[^\d\s.,][^\d.,]*)?"
)
DURATION_PART = re.compile(r"(\d+(?:\.\d+)?) ?([a-z]+)(?:,? and |,? |(?=\d)|\Z)")
MONEY_WORDS = re.compile(
    r"\b(spen[dt]|costs?|prices?|owe[sd]?|pay|paid|balance|fees?|charged?|revenue|salary|earn(ed)?|budget|money)\b"
)


class Quantity(NamedTuple):
    amount: Decimal
    #: Empty if none was given.
    unit: str

    def in_seconds(self) -> Decimal | None:
        return self.amount * SECONDS_IN[self.unit] if self.unit in SECONDS_IN else None


def unit_of(written: str) -> str:
    """Returns a unit's standard name, or the singular of an unknown unit."""
    word = written.strip().lower().replace("per cent", "percent").removeprefix("degrees ").replace("° ", "°")
    return UNITS.get(word) or re.sub(r"(?<=[sxh])es\Z|s\Z", "", re.sub(r"ies\Z", "y", word))


def amount_of(digits: str) -> Decimal | None:
    """A comma before three digits groups thousands, as in the computer's locale. Any other is a decimal point."""
    if digits in NUMBER_WORDS:
        return Decimal(NUMBER_WORDS[digits])
    if re.fullmatch(r"[1-9]\d{0,2}([,' ])\d{3}(\1\d{3})*(\.\d+)?", digits):
        return Decimal(re.sub("[,' ]", "", digits))
    if re.fullmatch(r"[1-9]\d{0,2}([.' ])\d{3}(\1\d{3})*,\d+", digits):
        return Decimal(re.sub("[.' ]", "", digits).replace(",", "."))
    return Decimal(digits.replace(",", ".")) if re.fullmatch(r"\d*\.?\d+|\d+,\d+", digits) else None


def duration_of(text: str) -> Quantity | None:
    """A length of time in two or more parts, such as `1 hour 20 minutes` or `1h20m`."""
    parts = DURATION_PART.findall(text)
    sizes = [SECONDS_IN.get("minute" if unit == "m" else unit_of(unit), 0) for _, unit in parts]
    if len(parts) < 2 or DURATION_PART.sub("", text) or 0 in sizes or sizes != sorted(set(sizes), reverse=True):
        return None
    return Quantity(Decimal(sum(Decimal(part[0]) * size for part, size in zip(parts, sizes, strict=True))), "second")


def quantity_of(written: str) -> Quantity | None:
    text = written.lower().removesuffix(".")
    if not (found := QUANTITY.fullmatch(text)):
        return duration_of(text)
    amount, units = amount_of(found["digits"]), {unit_of(it) for it in found.group("currency", "unit") if it}
    if amount is None or len(units) > 1 or (found["sign"] and found["late_sign"]):
        return None
    is_negative = (found["sign"] or found["late_sign"]) not in (None, "+")
    return Quantity(amount.copy_negate() if is_negative else amount, units.pop() if units else "")


def units_asked(prompt: str, accepted: str) -> set[str]:
    """The units that a prompt asks for: `in inches`, `how many orders`, or a currency that it speaks of."""
    text = prompt.lower()
    named = {UNITS[word] for word in re.findall(r"\b(?:in|what|as a) ([^\s.,;:?)]+)", text) if word in UNITS}
    counted = re.search(r"\b(?:how many|number of) (?:\w+ ){0,2}?(\w+s|people|children)\b", text)
    if counted or named:
        return {unit_of(counted[1])} if counted else named
    if re.search(r"\b(how many|which|when|number)\b", text):
        return set()
    # If the prompt names no currency, money is in dollars, as in the computer's locale.
    has_cents = re.search(r"\.\d\d\Z", accepted) and re.search(r"\b(total|amount|sum|how much)\b", text)
    return {it for it in CURRENCIES if it in text} or ({"$"} if has_cents or MONEY_WORDS.search(text) else set())


def same_quantity(accepted: str, said: str, unit: str, prompt: str) -> bool:
    """Whether two quantities match. A reply's unit is optional, but must be the answer's, or else the one asked for."""
    wanted, found = quantity_of(accepted), quantity_of(said)
    if wanted is None or found is None:
        return False
    if not wanted.unit and unit:
        wanted = Quantity(wanted.amount, unit_of(unit))
    if wanted.in_seconds() is not None and (found.in_seconds() is not None or duration_of(accepted.lower())):
        return wanted.in_seconds() == found.in_seconds()
    allowed = {wanted.unit} if wanted.unit else units_asked(prompt, accepted)
    return wanted.amount == found.amount and found.unit in {"", *allowed}


def is_quantity(accepted: str, prompt: str) -> bool:
    """Whether an accepted answer is a number, and not a name or a code such as `10 Downing Street`, `4K` or `007`."""
    found = quantity_of(accepted)
    if found is None or re.match(r"0\d|\+\d|\d+ \d", accepted) or re.search(r"\bversion\b", prompt, re.IGNORECASE):
        return False
    if re.fullmatch(r"\d+ ?[A-Z]|\d+[sd]", accepted):
        return False
    return not found.unit or found.unit in UNITS or found.unit in units_asked(prompt, accepted)
