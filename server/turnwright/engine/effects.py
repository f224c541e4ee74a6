"""Durations, and the moments at which they run out."""

from collections.abc import Callable

from turnwright.engine.fight import Fight
from turnwright.engine.reasons import say
from turnwright.engine.state import Clause, Effect, Slot


def turn_starts(fight: Fight, combatant: str) -> None:
    _expire(fight, lambda effect: effect.combatant == combatant and effect.until == "start")
    for effect in fight.progress.effects:
        if effect.combatant == combatant and effect.until == "end":
            effect.armed = True


def turn_ends(fight: Fight, combatant: str) -> None:
    _expire(fight, lambda effect: effect.combatant == combatant and effect.armed)


def place_comes_up(fight: Fight, slot: Slot) -> None:
    """In a repeating order, a duration runs out at its maker's place, even with the maker gone."""
    if slot.extra or not any(_last_round(fight, effect) for effect in fight.progress.effects):
        return
    lineup = fight.system.lineup(fight.progress.standing)
    place = {id: index for index, ids in enumerate(lineup) for id in ids}
    if slot.combatant not in place:
        return
    now = place[slot.combatant]
    passed = {id for id, index in place.items() if index == now or (index < now and not slot.moved)}
    _expire(fight, lambda effect: _last_round(fight, effect) and effect.combatant in passed)


def round_ends(fight: Fight) -> None:
    roster, round = fight.combat.roster, fight.progress.round

    def turn_never_came(effect: Effect) -> bool:
        owner = roster.get(effect.combatant or "")
        return bool(effect.until) and round > effect.made_in and (owner is None or owner.out)

    _expire(fight, lambda effect: _last_round(fight, effect) or effect.armed or turn_never_came(effect))


def end(fight: Fight, effect: Effect) -> None:
    fight.progress.effects.remove(effect)
    text = say("{name} has ended", name=effect.name).text
    owner = fight.combat.roster.get(effect.combatant or "")
    if owner:
        text = say("{name} ({owner}) has ended", name=effect.name, owner=owner).text
    about = (effect.combatant,) if effect.combatant else ()
    fight.note("effect-ended", Clause(text, about, opens_with_name=True), public=True, effect=effect.id)


def describe(effect: Effect, owner: str | None, at_its_place: bool) -> str:
    if effect.rounds is None:
        return f"until the {effect.until} of {owner or 'its maker'}'s {'' if effect.armed else 'next '}turn"
    last = effect.made_in + effect.rounds
    return (
        f"until {owner}'s turn in round {last}"
        if owner and at_its_place
        else f"until the end of round {last}"
    )


def _last_round(fight: Fight, effect: Effect) -> bool:
    return effect.rounds is not None and fight.progress.round >= effect.made_in + effect.rounds


def _expire(fight: Fight, is_over: Callable[[Effect], bool]) -> None:
    for effect in [effect for effect in fight.progress.effects if is_over(effect)]:
        end(fight, effect)
        fight.progress.veiled.append(effect)
