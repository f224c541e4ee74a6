"""Wording a reason without losing track of whom it tells about."""

from collections.abc import Iterable, Sequence

from turnwright.engine.fighter import Fighter, Side
from turnwright.engine.state import Clause, Combatant


def say(template: str, **parts: object) -> Clause:
    """Fill in one clause. Pass fighters, sides and clauses as parts, never inside the template.

    Players see a clause only when every fighter and side among its parts is known to them, so pass
    the owner of any number too, even where the template does not name it.
    """
    combatants: list[str] = []
    sides: list[str] = []
    opening = parts.get(template[1 : template.find("}")]) if template[0] == "{" else None
    named = (
        opening.opens_with_name if isinstance(opening, Clause) else isinstance(opening, Fighter | Combatant)
    )
    for name, part in parts.items():
        if isinstance(part, Fighter):
            combatants.append(part.id)
        elif isinstance(part, Side):
            sides.append(part.name)
        elif isinstance(part, Clause):
            combatants += part.combatants
            sides += part.sides
            parts[name] = part.text
        elif isinstance(part, Combatant):
            combatants.append(part.id)
            parts[name] = part.title
        elif isinstance(part, float):
            parts[name] = number(part)
    return Clause(template.format_map(parts), tuple(combatants), tuple(sides), named)


def listing(clauses: Iterable[Clause], last: str = " and ") -> Clause:
    """One clause that reads "a, b and c"."""
    items = list(clauses)
    texts = [item.text for item in items]
    return Clause(
        last.join(filter(None, [", ".join(texts[:-1]), *texts[-1:]])),
        tuple(name for item in items for name in item.combatants),
        tuple(name for item in items for name in item.sides),
    )


def number(value: float) -> str:
    return f"{value:.10g}"


def sentence(clauses: Sequence[Clause]) -> str:
    if not clauses:
        return ""
    text = clauses[0].text if len(clauses) == 1 else "; ".join([clause.text for clause in clauses])
    return f"{text}." if clauses[0].opens_with_name else f"{text[:1].upper()}{text[1:]}."
