"""How many times someone attacks in a round."""

from turnwright.engine import Fighter, Param, Round, say
from turnwright.engine.vocabulary import CLOSE_ATTACKS

ATTACKS = CLOSE_ATTACKS | {"missile", "artillery", "set"}
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


def extra_attack(default: str) -> Param:
    help = "The rounds in which three attacks every two rounds gives two."
    choices = {"odd": "Odd rounds", "even": "Even rounds"}
    return Param("extra_attack", "choice", "Extra attack", help, default, choices=choices)


def routines(round: Round, fighter: Fighter) -> int:
    """Its acts this round: one for anything but an attack."""
    if fighter.action not in ATTACKS:
        return 1
    if fighter.attacks < 1:
        return int(has_recovered(round, fighter))
    parity = "odd" if round.number % 2 else "even"
    has_extra = fighter.attacks % 1 and round.number and parity == round.options["extra_attack"]
    return int(fighter.attacks) + bool(has_extra)


def has_recovered(round: Round, fighter: Fighter) -> bool:
    """For what strikes every other round, beginning with the first it is used in."""
    if round.memory.get("last_slow_attack", {}).get(fighter.id) == round.number - 1:
        round.note("recovering", say("{who} attacks every other round, and not in this one", who=fighter))
        return False
    round.to_remember.setdefault("last_slow_attack", {})[fighter.id] = round.number
    return True
