"""Joining a fresh plan to a round under way: the past is fixed, nobody is skipped, nobody gains a turn."""

from itertools import takewhile

from turnwright.engine.fight import Fight
from turnwright.engine.planning import Plan
from turnwright.engine.state import Heading, Progress, Slot


def merge(fight: Fight, plan: Plan) -> None:
    progress, roster = fight.progress, fight.combat.roster
    fresh = {slot.id: slot for slot in plan.slots}

    def redeclared(slot: Slot) -> bool:
        return plan.declared.get(slot.combatant or "", slot.declared) != slot.declared and not slot.extra

    # An act that the rules ruled out may be traded for another; see `_admitted` for whether in time.
    past = [
        slot
        for slot in progress.slots[: progress.at]
        if not (slot.status == "lost" and redeclared(slot) and fight.system.declares)
    ]
    current = [slot for slot in progress.current if slot.combatant is None or slot.combatant in roster]
    running = running_step(progress)
    next_in_line = takewhile(lambda slot: slot.step == running or slot.id in progress.queue, progress.to_come)
    landing = [
        slot
        for slot in next_in_line
        if slot.step == running
        and slot.status == "waiting"
        and slot.combatant in roster
        and not redeclared(slot)
    ]
    in_reach = _before_any_waiting(progress, plan)

    def keeps_turn(slot: Slot) -> bool:
        """Only its own new declaration can take the turn from someone who has it."""
        if not redeclared(slot) or (slot.id in fresh and (slot.moved or fight.system.nominates)):
            return True
        new = fresh.get(slot.id)
        return bool(new and new.step == slot.step and new.status != "lost" and slot.id in in_reach)

    staying = [slot for slot in current if keeps_turn(slot)]
    for slot in (*staying, *landing):
        _refresh(slot, fresh.get(slot.id), redeclared(slot))
    owed = [slot for slot in current if not keeps_turn(slot)] + progress.to_come
    rest = _admitted(fight, plan, [*past, *staying], landing, owed)

    progress.slots = [*past, *staying, *landing, *rest]
    progress.at, progress.width = len(past), len(staying)
    old_headings = {slot.step: progress.headings[slot.step] for slot in past}
    headings = progress.headings | plan.headings | old_headings
    progress.headings = {slot.step: headings[slot.step] for slot in progress.slots}
    arrange(progress)


def running_step(progress: Progress) -> str | None:
    """The key of the simultaneous step now running, whose acts land whatever happens in it."""
    if not progress.width:
        return None
    step = progress.slots[progress.at].step
    return step if progress.headings[step].simultaneous else None


def arrange(progress: Progress) -> None:
    """Lay the table's own changes over what is to come: held acts, the GM's moves, the queue."""
    slots = progress.to_come
    held = [slot for slot in slots if slot.status == "held"]
    slots = [slot for slot in slots if slot.status != "held"]
    closing = _closing_index(slots, progress.headings)
    slots[closing:closing] = held

    by_id = {slot.id: slot for slot in slots}
    for id, before in progress.overrules:
        if id in by_id:
            slots = [slot for slot in slots if slot.id != id]
            ids = [slot.id for slot in slots]
            if before is None:
                index = _closing_index(slots, progress.headings)
            else:  # An anchor that has had its turn leaves the act next.
                index = ids.index(before) if before in by_id else 0
            slots.insert(index, by_id[id])

    progress.queue = [id for id in dict.fromkeys(progress.queue) if id in by_id]
    queued = set(progress.queue)
    slots = [by_id[id] for id in progress.queue] + [slot for slot in slots if slot.id not in queued]
    progress.slots[progress.at + progress.width :] = slots


def _closing_index(slots: list[Slot], headings: dict[str, Heading]) -> int:
    return next((index for index, slot in enumerate(slots) if headings[slot.step].closing), len(slots))


def _before_any_waiting(progress: Progress, plan: Plan) -> set[str]:
    """The acts that the fresh plan puts ahead of everything the round is waiting for."""
    reached = {slot.id for slot in progress.slots[: progress.at + progress.width]}
    awaited = {slot.id for slot in progress.to_come if slot.status == "waiting" and not slot.moved}
    ahead = set()
    for slot in plan.slots:
        if slot.status == "waiting" and (slot.id in awaited or (slot.extra and slot.id not in reached)):
            break
        ahead.add(slot.id)
    return ahead


def _refresh(slot: Slot, new: Slot | None, redeclared: bool) -> None:
    if new and redeclared:
        slot.action, slot.declared, slot.casting_time = new.action, new.declared, new.casting_time
        slot.target, slot.opponent = new.target, new.opponent
    # The reason stays as it was when the opponent that it speaks of falls.
    same_place = new and (new.step, new.opponent) == (slot.step, slot.opponent) and not slot.moved
    if new and same_place and new.status != "lost":
        slot.why = new.why


def _frontier(plan: Plan, reached: list[Slot]) -> int:
    """How far along the fresh plan the round has come."""
    place = {(slot.id, slot.step): index for index, slot in enumerate(plan.slots)}
    step_start = {slot.step: index for index, slot in reversed(list(enumerate(plan.slots)))}
    return max(
        (
            place.get((slot.id, slot.step), step_start.get(slot.step, 0) - 1)
            for slot in reached
            if not slot.moved and slot.status != "lost"
        ),
        default=-1,
    )


def _admitted(
    fight: Fight, plan: Plan, reached: list[Slot], landing: list[Slot], owed: list[Slot]
) -> list[Slot]:
    """The plan's acts still to come. One that is owed keeps its turn even if its place has passed."""
    frontier = -1 if fight.system.nominates else _frontier(plan, reached)
    taken = {slot.id for slot in (*reached, *landing)}
    before = {slot.id: slot for slot in owed}
    has_acted = {slot.combatant for slot in reached if not slot.extra}
    is_owed = {slot.combatant for slot in (*owed, *landing) if not slot.extra}
    in_time: dict[str | None, bool] = {}
    admitted = []
    for index, slot in enumerate(plan.slots):
        who, ahead = slot.combatant, index > frontier
        if slot.id in taken:
            continue
        if old := before.get(slot.id):
            slot.moved, slot.begun = old.moved, old.begun
            if old.status == "held" and slot.status == "waiting":
                slot.status = "held"
            wanted = True
        elif who is None or slot.extra:
            wanted = ahead
        elif who in has_acted:  # A further routine, but never because somebody else changed.
            wanted = who in fight.edited and (ahead or who in is_owed)
        else:
            wanted = who in is_owed or in_time.setdefault(who, ahead)
        if wanted:
            admitted.append(slot)
    return admitted
