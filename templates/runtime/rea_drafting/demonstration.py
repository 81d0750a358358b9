"""Reading the values that goals take from the demonstration."""

from rea_goals.attempt import Attempt
from rea_goals.basis import Basis
from rea_goals.binding import Bound, needs_done
from rea_goals.fields import read
from rea_goals.formulas import tried_goals
from rea_goals.goal import Demand, Mistake
from rea_goals.node import Node
from rea_goals.places import ranks_of
from rea_goals.record import SPANS
from rea_goals.state import State
from rea_views.base import Json


def value_of(attempt: Attempt, demand: Demand) -> Json:
    node = attempt.partner(demand.node)
    if node is None:
        return None
    if demand.field == "**":
        return [[name, value] for name, value in node.fields.items() if name != SPANS]
    value = read(node, demand.field, demand.part)
    if isinstance(value, tuple) and any(isinstance(member, Node) for member in value):
        where = [*demand.goal.where, "with" if demand.goal.verb == "add" else "to"]
        raise Mistake(
            f"`done` cannot stand for the records of `{demand.field.removesuffix('[]')}`",
            "list them, or write `contents: done`",
            where,
        )
    return value


def is_result(attempt: Attempt, demand: Demand) -> bool:
    node = attempt.partner(demand.node)
    return bool(node and node.is_cell and demand.field == "value" and "formula" in node.fields)


def learn_values(task: Json, basis: Basis, done: State, template: Basis | None) -> Attempt:
    """Stores in `basis` what goals take from the demonstration. Returns that, paired with the seed."""
    attempt = Attempt(Bound(task, basis), done)
    values, orders, formulas = (basis.known.setdefault(topic, {}) for topic in ("values", "order", "formulas"))
    for goal in (*attempt.bound.goals, *attempt.bound.leaves):
        needy = [demand for demand in goal.demands if needs_done(demand.want)]
        values[goal.key] = [value_of(attempt, demand) for demand in needy]
        # An instance's own replay gives only the results of formulas. All else was reviewed in its template.
        # With another number of rows it keeps its own values, which `borrowing.py` holds to the recording's.
        shown_values = template.recall("values", goal.key) if needy and template and not goal.is_optional else []
        if len(shown_values) == len(needy):
            recorded = zip(needy, values[goal.key], shown_values, strict=True)
            values[goal.key] = [own if is_result(attempt, demand) else shown for demand, own, shown in recorded]
        if goal.spec.get("as") == "done" and (pairing := attempt.pairing_of(goal.nodes[0])):
            own = ranks_of([node for node in goal.nodes if not node.removed_by], pairing)
            orders[goal.key] = template.recall("order", goal.key) if template else own
    for tried in tried_goals(attempt):
        formulas[tried.goal.key] = tried.signature()
    return attempt
