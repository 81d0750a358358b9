"""Asking what the prompt demands of formulas and conditional formats, and finding the cells to try them with."""

import re

from rea_checks.meaning import COLOR_NAMES
from rea_goals.node import Node
from rea_goals.references import REFERENCE, sheet_called
from rea_views.base import Json

from .cells import cell_addresses, in_seed, was_filled
from .phrases import having, short, some_of
from .proposer import Proposer
from .trials import cells_in, read_by
from .wants import addresses, one_or_list

LOOKUP = re.compile("LOOKUP|MATCH|INDEX")
MOST_RANGES = 12


def is_rate(reference: str, formula: str, is_alone: bool, is_elsewhere: bool) -> bool:
    """Whether a reference is to a rate or a table of them, which an agent might as well type into the formula."""
    is_fixed = bool(re.search(r"\$\d", reference)) or not reference[-1].isdigit()
    if ":" in reference:
        return bool(LOOKUP.search(formula)) and (is_fixed or is_alone)
    return is_fixed or (is_alone and is_elsewhere)


def inputs_of(proposer: Proposer, cells: list[Node]) -> tuple[list[Node], list[Node]]:
    """The cells that some formulas read: their data, and their rates."""
    data: dict[Node, None] = {}
    rates: dict[Node, None] = {}
    seen = set()
    for cell in cells:
        formula = cell.fields["formula"]
        for text, name, reference in REFERENCE.findall(formula):
            sheet = None if text else sheet_called(name or None, cell)
            if sheet and (sheet, reference) not in seen:
                seen.add((sheet, reference))
                own = rates if is_rate(reference, formula, len(cells) == 1, sheet is not cell.owner.owner) else data
                own.update(dict.fromkeys(cells_in(sheet, reference)))
    rates.update(dict.fromkeys(read_by(cells[0], cells[0].fields["formula"])))
    results = set(cells)

    def is_input(cell: Node) -> bool:
        """A label that the task itself types beside a formula may as well be typed into it."""
        return cell not in results and (cell.fields.get("type") != "text" or was_filled(proposer, cell))

    inputs = [cell for cell in data if is_input(cell)]
    fixed = [cell for cell in rates if is_input(cell) and cell not in data]
    return (inputs, fixed) if inputs else (fixed, [])


def input_addresses(proposer: Proposer, cells: list[Node]) -> list[str]:
    known = []
    for cell in cells:
        own = in_seed(proposer, cell) if cell.owner.owner.partner else cell
        if own:
            known.append(own)
    return addresses(known)[:MOST_RANGES] if known else []


def ask_about_rates(proposer: Proposer, goal: Json, rates: list[Node], formula: str, where: str) -> None:
    numbers = [cell for cell in rates if cell.fields.get("type") == "number"]
    if numbers and LOOKUP.search(formula):
        # A lookup needs its keys as they are, so only the last column of its table is changed.
        last = max(cell.number for cell in numbers)
        numbers = [cell for cell in numbers if cell.number == last]
    if changed := input_addresses(proposer, numbers):
        say = f"{where} refers to {some_of(input_addresses(proposer, rates))}, and typing those values into it fails"
        proposer.proposal.include("formulas", say, goal, False, ["follows"], changed)


def ask_about_wording(proposer: Proposer, goal: Json, cell: Node, where: str) -> None:
    """Asks about the functions and named ranges that the prompt names, or else whether any named range must be used."""
    formula, prompt, proposal = cell.fields["formula"], proposer.prompt, proposer.proposal
    defined = list(dict.fromkeys(str(name.fields.get("name")) for name in cell.tree.root.below("name")))
    used = [name for name in defined if name in re.findall(r"[\w.]+", formula)]
    functions = dict.fromkeys(re.findall(r"([A-Z][A-Z.\d]+)\(", formula))
    for word in (*functions, *used):
        if word in prompt.words:
            say = f"{where} uses {word} by name, and a formula without it fails"
            proposal.include("formulas", say, goal, True, ["to", "formula", "contains"], [word])
    if used and not prompt.words.intersection(used):
        say = f"{where} uses a named range, and a formula with only addresses fails"
        pattern = rf"(?i).*\b(?:{'|'.join(map(re.escape, defined))})\b.*"
        proposal.demand("formulas", say, goal, prompt.has_word("named"), ["to", "formula", "matches"], (pattern, None))


def ask_about_formulas(proposer: Proposer, goal: Json, cells: list[Node], where: str) -> None:
    proposal, formula = proposer.proposal, cells[0].fields["formula"]
    data, rates = inputs_of(proposer, cells)
    inputs = input_addresses(proposer, data)
    was_formula = any((own := in_seed(proposer, cell)) and "formula" in own.fields for cell in cells[:5])
    guess = proposer.prompt.asks_for_formulas() or was_formula
    say = f"{where} holds formulas, such as {short('=' + formula)}, and typed results fail"
    if inputs:
        proposal.demand("formulas", say, goal, guess, ["follows"], (inputs, None))
        ask_about_rates(proposer, goal, rates, formula, where)
        ask_about_wording(proposer, goal, cells[0], where)
    else:
        proposal.demand("formulas", say, goal, guess, ["to", "formula"], ("some", None))
    results = [cell.fields.get("value") for cell in cells]
    has_fractions = any(isinstance(it, float) and abs(it) > 1 and abs(it - round(it, 2)) > 1e-9 for it in results)
    if "ROUND" in formula or has_fractions:
        rounding = "rounded as in the demonstration, and unrounded" if "ROUND" in formula else "unrounded, and rounded"
        wants = ("done", {"near": "done", "within": 0.0051})
        say = f"the results in {where} are {rounding} ones fail"
        proposal.demand("formulas", say, goal, proposer.prompt.naming("round") == 1, ["to", "value"], wants)


def ask_about_highlight(proposer: Proposer, goal: Json, name: str, look: str, value: Json, is_main: bool) -> None:
    proposal, prompt, keys = proposer.proposal, proposer.prompt, ["to", f"shown_{look}"]
    say = f"{name} {having('text colour' if look == 'color' else look, value)}"
    if look == "bold" or prompt.gives(value):
        proposal.demand("exact", say, goal, look != "bold" or prompt.has_word(look), keys, ("done", None))
        return
    guess = is_main and any(map(prompt.has_word, COLOR_NAMES))
    proposal.demand("exact", f"{say}, in some shade", goal, guess, keys, ({"shade": "done"}, None))
    proposal.ask("exact", f"{say}, and no other shade", False, goal=goal["id"], put=[[*keys, "done"]])


def propose_highlight(proposer: Proposer, rule: Node) -> bool:
    """A goal for a new conditional format, which is judged by what it shows. Returns whether it shows anything."""
    proposal, sheet = proposer.proposal, rule.owner
    cells = [cell for area in rule.fields["range"].split() for cell in cells_in(sheet, area)]
    looks = [name for name in ("fill", "color", "bold") if f"style/{name}" in rule.fields]
    if not cells or not looks:
        return False
    places = cell_addresses(proposer, cells)
    spec = {"set": one_or_list(places), "to": {"marked": "done"}}
    goal = proposer.goal(spec, "highlight", *rule.fields.values(), "conditional format")
    for look in looks:
        ask_about_highlight(
            proposer, goal, f"the highlight in {places[0]}", look, rule.fields[f"style/{look}"], look == looks[0]
        )
    read = read_by(rule, rule.fields.get("condition", ""))
    columns = {cell.number for cell in read if cell.owner is cells[0].owner}
    inputs = [cell.owner.cell(column) for cell in cells for column in sorted(columns)] or cells
    goal["follows"] = input_addresses(proposer, list(dict.fromkeys(inputs)))
    by_hand = [proposer.free(place, "fill", "color", "bold") for place in places]
    say = f"the highlight in {places[0]} is a conditional format, and colouring by hand fails"
    proposal.ask("formulas", say, True, goal=goal["id"], put=[["follows", None]], allow=by_hand)
    return True
