"""What AD&D first edition and OSRIC share: ten segments, and surprise counted in them."""

from turnwright.engine import Act, Fighter, Heading, Round, Step, say
from turnwright.engine.vocabulary import SEGMENTS_A_ROUND
from turnwright.systems.shapes.declaring import INTERRUPTIBLE, Declaring
from turnwright.systems.tables.dexterity import reaction_adjustment


class FirstEdition(Declaring):
    round_seconds = 60
    side_die = 6
    commands = INTERRUPTIBLE
    speed_column = "speed_1e"

    def plan(self, round: Round) -> list[Step]:
        return surprise_segments(round) if round.number == 0 else self.full_round(round)

    def full_round(self, round: Round) -> list[Step]:
        raise NotImplementedError

    def has_surprise_round(self, round: Round) -> bool:
        return bool(surprise_segments(round))

    def loses_surprise_round(self, surprised: int) -> bool:
        return False


def segments_lost(fighter: Fighter) -> int:
    """Dexterity shortens or lengthens one's own surprise, but never causes it."""
    return max(fighter.surprised - reaction_adjustment(fighter.dexterity), 0) if fighter.surprised else 0


def surprise_segments(round: Round) -> list[Step]:
    """One step for each segment in which someone is free while an enemy is not."""
    # Those who fall while surprised still count, so that the round keeps its segments.
    lost = {fighter: segments_lost(fighter) for fighter in round.roster.values()}
    steps = []
    for segment in range(1, max(lost.values(), default=0) + 1):
        free = [fighter for fighter in round.fighters if lost[fighter] < segment]
        caught = {fighter.side for fighter in lost if lost[fighter] >= segment}
        if any(caught - {side} for side in {fighter.side for fighter in free}):
            acts = [_free_act(one, segment) for one in free if not _casts_past_a_round(one)]
            steps.append(
                Step(f"surprise {segment}", segment_heading(segment, acts, "Surprise, segment"), acts)
            )
    return steps


def segment_heading(segment: int, acts: list[Act], label: str = "Segment") -> Heading:
    return shared_heading(f"segment-{segment}", f"{label} {segment}", acts)


def shared_heading(phase: str, label: str, acts: list[Act]) -> Heading:
    """Simultaneous when more than one side is in it."""
    sides = {act.fighter.side.name for act in acts}
    return Heading(phase, label, sides.pop()) if len(sides) == 1 else Heading(phase, label, simultaneous=True)


def _casts_past_a_round(fighter: Fighter) -> bool:
    return fighter.action == "spell" and (fighter.casting_time or 0) > SEGMENTS_A_ROUND


def _free_act(fighter: Fighter, segment: int) -> Act:
    text = "{who} is not surprised"
    if fighter.surprised:
        text = "{who} lost {lost} segment" + "s" * (segments_lost(fighter) != 1) + " to surprise"
        text += " (a die of {die}, with Dexterity {dex})" * (segments_lost(fighter) != fighter.surprised)
    free = say(text, who=fighter, lost=segments_lost(fighter), die=fighter.surprised, dex=fighter.dexterity)
    return Act(fighter, [free, say("an enemy is still surprised in segment {segment}", segment=segment)])
