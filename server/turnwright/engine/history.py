"""Going back: a record of `Progress` for each click, and the asides to play again on top of it."""

import msgspec

from turnwright.engine import dice, limits
from turnwright.engine.errors import RuleError
from turnwright.engine.fight import Fight
from turnwright.engine.params import Json
from turnwright.engine.state import Aside, Progress, Record, Rules


class Click(Record):
    progress: Progress
    edits: int
    rules: Rules | None = None  # Only where the click itself changed them.


_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(Click).decode


def snapshot(fight: Fight, with_rules: bool) -> bytes:
    combat = fight.combat
    return _encode(Click(combat.progress, combat.edits, combat.rules if with_rules else None))


def record_click(fight: Fight, before: bytes) -> None:
    combat = fight.combat
    combat.depth += 1
    combat.reach = min(combat.reach + 1, limits.CLICKS_BACK)
    fight.clicks[combat.depth] = before
    if combat.asides:
        combat.asides = [aside for aside in combat.asides if aside.depth > combat.depth - combat.reach]


def record_aside(fight: Fight, type: str, fields: Json) -> None:
    combat = fight.combat
    if not combat.reach:
        return
    combat.asides.append(Aside(combat.depth, combat.progress.round, type, fields))
    if len(combat.asides) > limits.EFFECTS:
        # Going back past a forgotten aside would silently undo it, so `back` stops short of there.
        combat.reach = combat.depth - combat.asides[0].depth
        combat.asides = [aside for aside in combat.asides if aside.depth > combat.depth - combat.reach]


def undo_click(fight: Fight) -> list[Aside]:
    """Restore the state before the last click. Returns what was done since, to be played again."""
    combat = fight.combat
    if not combat.reach:
        reason = (
            f"the last {limits.CLICKS_BACK} clicks are kept"
            if combat.depth
            else "the fight has not moved yet"
        )
        raise RuleError(f"There is no earlier turn to go back to: {reason}.")
    click, undone = _decode(fight.clicks[combat.depth]), combat.progress
    combat.progress = click.progress
    combat.rules = click.rules or combat.rules
    dice.hand_back(combat, undone)
    since = [aside for aside in combat.asides if aside.depth == combat.depth]
    combat.asides = [aside for aside in combat.asides if aside.depth < combat.depth]
    combat.depth -= 1
    combat.reach -= 1
    fight.moved = True
    fight.unsettled |= click.edits != combat.edits
    return since
