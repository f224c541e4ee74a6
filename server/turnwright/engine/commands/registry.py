"""How a command is described."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeVar

from turnwright.engine.errors import RuleError
from turnwright.engine.fight import Fight
from turnwright.engine.params import Json, Param


class Bearing(Enum):
    """How a command stands to `back`."""

    EDIT = auto()  # Changes what the table says. It stands.
    CLICK = auto()  # Moves the turn. It is undone.
    ASIDE = auto()  # A click if it moves the turn; otherwise it is played again after the undoing.
    REWIND = auto()


@dataclass(frozen=True)
class Form:
    """A button, with its fields, that hosts may offer for a command."""

    label: str
    help: str
    scope: str  # setup, table, turn or combatant
    fields: tuple[Param, ...] = ()
    needs: str | None = None
    players: bool = False


# An aside may return the fields to play it again with, once it has filled in what depends on the moment.
Handler = Callable[..., Json | None]
H = TypeVar("H", bound=Handler)


@dataclass(frozen=True)
class Command:
    type: str
    handler: Handler
    bearing: Bearing
    params: tuple[Param, ...]
    forms: tuple[Form, ...]
    optional: bool  # Only systems that list it have it.


COMMANDS: dict[str, Command] = {}
COMBATANT = Param("combatant", "combatant", "Combatant", "A combatant's id.", required=True)
COMBATANT_OR_ACT = Param(
    "combatant", "combatant", "Combatant", "A combatant's id, or an act's.", required=True
)
CURRENT_COMBATANT = Param("combatant", "combatant", "Combatant", "Defaults to the current one.")


def command(
    type: str, bearing: Bearing, *params: Param, forms: tuple[Form, ...] = (), optional: bool = False
) -> Callable[[H], H]:
    def register(handler: H) -> H:
        COMMANDS[type] = Command(type, handler, bearing, params, forms, optional)
        return handler

    return register


def require_under_way(fight: Fight) -> None:
    if fight.progress.stage == "setup":
        raise RuleError("The fight has not started. Start it first.")
    if fight.progress.stage == "ended":
        raise RuleError("The fight has ended. Go back to reopen it.")


def require_planned(fight: Fight) -> None:
    require_under_way(fight)
    if not fight.progress.slots:
        raise RuleError("The round has no order yet. Go on past the prompt first.")


def require_turn(fight: Fight, combatant: str | None = None) -> list[str]:
    """The current combatants, or just `combatant` if it is one of them."""
    require_under_way(fight)
    current = list(dict.fromkeys(slot.combatant for slot in fight.progress.current if slot.combatant))
    if combatant is not None and combatant not in current:
        raise RuleError(f"It is not {fight.combatant(combatant).title}'s turn.")
    if not current:
        raise RuleError("It is nobody's turn just now.")
    return current if combatant is None else [combatant]
