"""Who may be named next, in systems where the turn is handed on by name."""

from collections.abc import Container, Iterable

from turnwright.engine.fight import Fight
from turnwright.engine.state import Combatant, Prompt, Slot

NOMINATE = "nominate"


def nominators(fight: Fight) -> list[str]:
    """Those who hold the turn, or held it last."""
    progress = fight.progress
    turn = progress.current or [slot for slot in progress.slots[: progress.at] if slot.status == "done"]
    return [slot.combatant for slot in turn if slot.combatant and slot.step == turn[-1].step]


def turns_left(fight: Fight, among: Container[str] | None = None) -> dict[str, list[Slot]]:
    """The next turn of each combatant or group that has one, under its first member."""
    steps: dict[str, list[Slot]] = {}
    for slot in fight.progress.to_come:
        if slot.combatant and slot.status == "waiting" and (among is None or slot.combatant in among):
            steps.setdefault(slot.step, []).append(slot)
    by_unit: dict[str, list[Slot]] = {}
    for turn in steps.values():
        by_unit.setdefault(fight.combat.roster[turn[0].combatant or ""].unit, turn)
    return {turn[0].combatant or "": turn for turn in by_unit.values()}


def everyone(combatants: Iterable[Combatant]) -> list[str]:
    first: dict[str, str] = {}
    for combatant in combatants:
        if not combatant.out:
            first.setdefault(combatant.unit, combatant.id)
    return list(first.values())


def offer(fight: Fight) -> Prompt:
    """The nomination that is open now, or that ending the current turn would open."""
    by, left = nominators(fight), list(turns_left(fight))
    if not left:
        return Prompt(NOMINATE, "Who opens the next round?", everyone(fight.combat.roster.values()), by=by)
    roster = fight.combat.roster
    units = {roster[id].unit for id in by if id in roster}
    just_acted = next((id for id in left if roster[id].unit in units), None)
    return Prompt(NOMINATE, "Who goes next?", fight.system.nominees(left, just_acted), by=by)
