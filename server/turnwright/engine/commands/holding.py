"""Acting out of turn: delaying, readying, parrying, interrupting, and the GM's own reordering."""

from turnwright.engine import cursor, flow
from turnwright.engine.commands.registry import (
    COMBATANT,
    COMBATANT_OR_ACT,
    CURRENT_COMBATANT,
    Bearing,
    Form,
    command,
    require_planned,
    require_turn,
    require_under_way,
)
from turnwright.engine.commands.turns import owner_of, waiting_turn
from turnwright.engine.errors import RuleError
from turnwright.engine.fight import Fight
from turnwright.engine.merging import arrange, running_step
from turnwright.engine.params import Json, Param
from turnwright.engine.reasons import say

READY_NOTE = Param("note", "text", "When", "What sets it off, and what happens then.")
BEFORE = Param("before", "combatant", "Before", "A combatant or an act; leave it empty for last.")


@command(
    "delay",
    Bearing.CLICK,
    CURRENT_COMBATANT,
    forms=(Form("Delay", "Step out of the order, to step back in later.", "turn", players=True),),
    optional=True,
)
def delay(fight: Fight, combatant: str | None = None) -> None:
    """The current combatant steps out."""
    progress, who = fight.progress, require_turn(fight, combatant)
    held = [slot for slot in progress.current if slot.combatant in who]
    others = [slot for slot in progress.current if slot.combatant not in who]
    for slot in held:
        slot.status = "held"
    progress.delaying += [id for id in who if id not in progress.delaying]
    turn = slice(progress.at, progress.at + progress.width)
    progress.width = len(others)
    if _order_repeats(fight):  # The turn is over unless resumed.
        progress.slots[turn] = held + others
        progress.at += len(held)
    else:
        progress.slots[turn] = others
        progress.slots += held
        ids = {slot.id for slot in held}
        progress.queue = [id for id in progress.queue if id not in ids]
        progress.overrules = [move for move in progress.overrules if move[0] not in ids]
        arrange(progress)
    fight.moved = fight.unsettled = True
    if not others:
        flow.go_on(fight)


@command(
    "resume",
    Bearing.ASIDE,
    COMBATANT,
    forms=(Form("Resume", "Step back in, right after the current turn.", "combatant", (), "delaying", True),),
    optional=True,
)
def resume(fight: Fight, combatant: str) -> None:
    """A delaying combatant comes right after the current one."""
    require_planned(fight)
    progress, who = fight.progress, fight.combatant(combatant)
    if combatant not in progress.delaying or who.out:
        raise RuleError(f"{who.title} is {'out of the fight' if who.out else 'not delaying'}.")
    unit = set(fight.unit_of(combatant)) & set(progress.delaying)
    own = [slot for slot in progress.slots if slot.combatant in unit and not slot.extra]
    # One who delayed last round steps in with this round's turn.
    acts = [slot for slot in own if slot.status == "held"] or [s for s in own if s.status == "waiting"]
    ids = {slot.id for slot in acts}
    past = [slot for slot in progress.slots[: progress.at] if slot.id not in ids]
    rest = [slot for slot in progress.slots[progress.at :] if slot.id not in ids]
    progress.slots, progress.at = past + rest + acts, len(past)
    for slot in acts:
        slot.status, slot.moved = "waiting", True
    progress.queue[:0] = [slot.id for slot in acts]
    progress.delaying = [id for id in progress.delaying if id not in unit]
    if _order_repeats(fight) and (anchor := _current_place(fight)):
        fight.system.reseat(progress.standing, combatant, anchor, after=True, cause="after delaying")
    fight.unsettled = True


@command(
    "ready",
    Bearing.ASIDE,
    CURRENT_COMBATANT,
    READY_NOTE,
    forms=(Form("Ready", "Hold an action until your next turn.", "turn", (READY_NOTE,), players=True),),
    optional=True,
)
def ready(fight: Fight, combatant: str | None = None, note: str | None = None) -> Json:
    """The current combatant holds an action, until its next turn begins."""
    who = require_turn(fight, combatant)
    fight.progress.readied |= dict.fromkeys(who, note or "")
    return {"combatant": who[0], "note": note}


@command(
    "trigger",
    Bearing.ASIDE,
    COMBATANT,
    forms=(Form("Use readied action", "It happens now.", "combatant", (), "readied", True),),
    optional=True,
)
def trigger(fight: Fight, combatant: str, anchor: str | None = None) -> Json:
    """Use a readied action. The current combatant stays current."""
    require_under_way(fight)
    progress, who = fight.progress, fight.combatant(combatant)
    if combatant not in progress.readied or who.out:
        raise RuleError(f"{who.title} {'is out of the fight' if who.out else 'has no action readied'}.")
    unit = fight.unit_of(combatant)
    anchor = anchor or _current_place(fight)
    del progress.readied[combatant]
    fight.note("triggered", say("{who} used a readied action", who=who), public=True)
    if fight.system.trigger_moves_owner and anchor and anchor not in unit:
        fight.system.reseat(progress.standing, combatant, anchor, after=False, cause="by a readied action")
        for slot in progress.to_come:
            if slot.combatant in unit and not slot.extra:
                progress.forfeits[slot.id] = say("{who} used a readied action in place of this turn", who=who)
        fight.unsettled = True
    return {"combatant": combatant, "anchor": anchor}


@command(
    "parry",
    Bearing.ASIDE,
    COMBATANT,
    forms=(Form("Parry", "Give up this round's attack to defend.", "combatant", players=True),),
    optional=True,
)
def parry(fight: Fight, combatant: str) -> None:
    """Give up this round's attack to defend."""
    require_planned(fight)
    progress, who = fight.progress, fight.combatant(combatant)
    turns = [slot for slot in progress.slots[progress.at :] if slot.combatant == combatant and not slot.extra]
    if all(slot.status == "lost" for slot in turns):
        raise RuleError(f"{who.title} has no turn left this round, and so no attack to give up.")
    if combatant not in progress.parrying:
        progress.parrying.append(combatant)
    fight.unsettled = True


@command(
    "disrupt",
    Bearing.ASIDE,
    COMBATANT,
    forms=(Form("Spoil the spell", "The caster was hit before it went off.", "combatant", (), "casting"),),
    optional=True,
)
def disrupt(fight: Fight, combatant: str) -> None:
    """A caster was hit before the spell went off."""
    require_under_way(fight)
    progress, who = fight.progress, fight.combatant(combatant)
    spells = [slot for slot in progress.slots if slot.combatant == combatant and slot.action == "spell"]
    if combatant not in progress.casting or combatant in progress.spoiled:
        raise RuleError(f"{who.title} is not casting a spell.")
    if spells and all(slot.status in ("done", "lost") for slot in spells):
        raise RuleError(f"{who.title}'s spell is already over.")
    if any(slot.step == running_step(progress) and slot.status != "held" for slot in spells):
        raise RuleError(f"{who.title}'s spell lands at the same moment as the blow, so it goes off.")
    progress.spoiled[combatant] = progress.casting[combatant].serial
    fight.note("spell-lost", say("{who}'s spell is lost", who=who))
    fight.unsettled = True
    if any(slot.status == "current" for slot in spells):
        cursor.release(fight, spells)


@command(
    "reorder",
    Bearing.ASIDE,
    COMBATANT_OR_ACT,
    BEFORE,
    forms=(Form("Move in the order", "Overrule the rules.", "combatant", (BEFORE,)),),
)
def reorder(fight: Fight, combatant: str, before: str | None = None) -> None:
    """Move a combatant's next act: for good in a fixed order, otherwise for this round."""
    require_planned(fight)
    progress = fight.progress
    who = fight.combatant(owner_of(fight, combatant))
    anchor = None if before is None else fight.combatant(owner_of(fight, before), "before")
    fight.unsettled = True
    if _order_repeats(fight):
        if not anchor or anchor.unit != who.unit:
            fight.system.reseat(
                progress.standing, who.id, anchor.id if anchor else None, after=False, cause="by the GM"
            )
            progress.queue = [id for id in progress.queue if owner_of(fight, id) != who.id]
        return
    own_turn = [slot for slot in progress.current if combatant in (slot.combatant, slot.id)]
    if own_turn and not fight.system.nominates:
        cursor.release(fight, [slot for slot in progress.current if slot.combatant in fight.unit_of(who.id)])
    turn = waiting_turn(fight, combatant)
    ids = [slot.id for slot in turn]
    place = before
    if before in fight.combat.roster:
        acts = [
            slot for slot in progress.slots[progress.at :] if slot.combatant == before and slot.id not in ids
        ]
        place = acts[0].id if acts else ""
    if place in ids:
        return
    for slot in turn:
        slot.moved = True
    progress.queue = [id for id in progress.queue if id not in ids]
    progress.overrules = [move for move in progress.overrules if move[0] not in ids] + [
        (id, place) for id in ids
    ]


def _order_repeats(fight: Fight) -> bool:
    return bool(fight.system.lineup(fight.progress.standing))


def _current_place(fight: Fight) -> str | None:
    return next((slot.combatant for slot in fight.progress.current if slot.combatant), None)
