"""Starting and ending effects."""

from turnwright.engine import effects, limits
from turnwright.engine.commands.registry import CURRENT_COMBATANT, Bearing, Form, command
from turnwright.engine.errors import InvalidError
from turnwright.engine.fight import Fight, some
from turnwright.engine.params import Json, Param
from turnwright.engine.state import Effect

EFFECT_FIELDS = (
    Param("name", "text", "Name", "What is running, such as Bless.", required=True),
    Param("rounds", "integer", "Rounds", "How many rounds it lasts.", min=0, max=limits.ROUNDS),
    Param(
        "until",
        "choice",
        "Or until",
        "A point in the combatant's next turn.",
        choices={"start": "Its next turn starts", "end": "Its next turn ends"},
    ),
)


@command(
    "effect",
    Bearing.ASIDE,
    *EFFECT_FIELDS,
    CURRENT_COMBATANT,
    forms=(Form("Track a duration", "You are told when it ends.", "combatant", EFFECT_FIELDS),),
)
def effect(
    fight: Fight,
    name: str,
    rounds: int | None = None,
    until: str | None = None,
    combatant: str | None = None,
    again: tuple[str, int] | None = None,
) -> Json:
    """Track a duration."""
    progress = fight.progress
    if (rounds is None) == (until is None):
        raise InvalidError("rounds", "Give exactly one of: rounds, until.")
    if len(progress.effects) >= limits.EFFECTS:
        raise InvalidError("name", f"At most {limits.EFFECTS} effects can run at once. End some first.")
    if combatant is None and not again:
        combatant = next((slot.combatant for slot in progress.current), None)
    elif combatant is not None and not again:
        fight.combatant(combatant)
    if until and combatant is None:
        raise InvalidError("combatant", "It is nobody's turn, so say whose turn the effect waits for.")
    id, made_in = again or (f"effect-{fight.token(f'effect {fight.combat.next_serial()}')}", progress.round)
    progress.effects.append(Effect(id, name, made_in, combatant, rounds, until))
    return {"name": name, "rounds": rounds, "until": until, "combatant": combatant, "again": (id, made_in)}


@command("end-effect", Bearing.ASIDE, Param("name", "text", "Name", "Its name or its id.", required=True))
def end_effect(fight: Fight, name: str) -> Json:
    """End an effect early. Of several with one name, the oldest ends."""
    running = fight.progress.effects
    matches = [effect for effect in running if effect.id == name]
    matches += [effect for effect in running if effect.name.casefold() == name.casefold()]
    if not matches:
        names = some(effect.name for effect in running)
        raise InvalidError("name", f"No effect called {name!r} is running. Running now: {names}.")
    effects.end(fight, matches[0])
    return {"name": matches[0].id}
