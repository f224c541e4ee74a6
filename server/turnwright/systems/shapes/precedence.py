"""Rules for pairs, laid over a base order by one stable topological sort."""

import heapq
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from turnwright.engine import Clause, Round, say

Node = TypeVar("Node", bound=Hashable)


@dataclass(frozen=True, eq=False, slots=True)
class Before(Generic[Node]):
    first: Node
    second: Node
    why: Clause
    strength: int = 0  # In a loop, the weakest rule gives way.


def in_order(
    round: Round, base: Sequence[Node], rules: Sequence[Before[Node]]
) -> tuple[list[Node], list[Before[Node]]]:
    """`base`, each node that a rule puts second dropped back just far enough; and the rules that held."""
    place = {node: index for index, node in enumerate(base)}
    waits_for: list[dict[Before[Node], None]] = [{} for _ in base]
    frees: list[list[Before[Node]]] = [[] for _ in base]
    for rule in rules:
        waits_for[place[rule.second]][rule] = None
        frees[place[rule.first]].append(rule)
    free = [index for index, waits in enumerate(waits_for) if not waits]
    ordered: list[Node] = []
    dropped: set[Before[Node]] = set()

    def lift(rule: Before[Node]) -> None:
        waits = waits_for[place[rule.second]]
        del waits[rule]
        if not waits:
            heapq.heappush(free, place[rule.second])

    stuck = 0
    while len(ordered) < len(base):
        if free:
            index = heapq.heappop(free)
            ordered.append(base[index])
            for rule in frees[index]:
                if rule not in dropped:
                    lift(rule)
            continue
        while not waits_for[stuck]:
            stuck += 1
        weakest = min(_loop(stuck, waits_for, place), key=lambda rule: (rule.strength, place[rule.second]))
        dropped.add(weakest)
        lift(weakest)
        text = "the rules for pairs form a loop, so the weakest gives way ({rule})"
        round.note("rules-conflict", say(text, rule=weakest.why))
    if dropped:  # Once more without them, or a loop's members would stay behind all the rest.
        return in_order(round, base, [rule for rule in rules if rule not in dropped])
    return ordered, list(rules)


def _loop(
    start: int, waits_for: list[dict[Before[Node], None]], place: dict[Node, int]
) -> list[Before[Node]]:
    """Follows what each node waits for until the trail meets itself."""
    trail: list[Before[Node]] = []
    visited: dict[int, int] = {}
    while start not in visited:
        visited[start] = len(trail)
        trail.append(next(iter(waits_for[start])))
        start = place[trail[-1].first]
    return trail[visited[start] :]
