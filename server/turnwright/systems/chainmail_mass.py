"""Chainmail mass combat (1971): move and counter-move, then all fire and all melee at once."""

from collections.abc import Sequence

from turnwright.engine import Act, Fighter, Heading, Prompt, Round, Step, say
from turnwright.systems.shapes.declaring import Declaring, actions
from turnwright.systems.shapes.phases import MOVE, Place, side_places

SHOOTING = ("missile", "artillery")
FIRE_FORM = ("target", "moving")


class ChainmailMass(Declaring):
    id = "chainmail-mass"
    name = "Chainmail: mass combat"
    summary = "The winner of a d6 chooses to move first or last. Fire, and then melee, are simultaneous."
    round_seconds = 60
    side_die = 6
    has_stops = True
    reads: Sequence[str] = ("weapon",)
    actions = actions(melee=("target",), missile=FIRE_FORM, artillery=FIRE_FORM, move=())
    volley: Sequence[str] = SHOOTING

    def plan(self, round: Round) -> list[Step]:
        movers = move_order(round)
        steps = []
        if len(movers) > 1:
            choice = round.answers["move-order"]
            winner = movers[0 if choice == "first" else -1]
            text = "{won}, and chose to move {choice}"
            round.note("move-order", say(text, won=winner.outcome, choice=choice), public=True)
        for index, mover in enumerate(movers):
            steps.append(mover.step(MOVE, lambda fighter: fighter.action in MOVE.actions))
            # A side fires once, at the first enemy to move.
            firing = movers[1:] if index == 0 else movers[:1] if index == 1 else []
            steps += [pass_through(place, mover) for place in firing]

        why = [say("all sides' fire lands at once, after both have moved")]
        fire = [Act(fighter, why) for fighter in round.fighters if fighter.action in self.volley]
        rest = [one for one in round.fighters if one.action not in (*self.volley, *MOVE.actions)]
        heading = Heading("missile", "Artillery and missiles", simultaneous=True, cover="unknown")
        return [*steps, Step("missile", heading, fire), *self.melee(round, rest)]

    def melee(self, round: Round, fighters: list[Fighter]) -> list[Step]:
        why = [say("all sides' melee is fought at once, after the fire")]
        return [
            Step("melee", Heading("melee", "Melee", simultaneous=True), [Act(one, why) for one in fighters])
        ]


def move_order(round: Round) -> list[Place]:
    places = side_places(round, 6, ties_stand=False)
    if len(places) < 2:
        return places
    prompt = Prompt("move-order", "The winner chooses: move first or last?", ["first", "last"], "first")
    prompt.side = places[0].sides[0].name
    return places if round.ask(prompt) == "first" else [*places[1:], places[0]]


def pass_through(firing: Place, mover: Place) -> Step:
    why = [say("troops that stand still may fire at the half move of {mover}", mover=mover.sides[0])]
    acts = [
        Act(one, why, tag="pass-through") for one in firing.why if one.action in SHOOTING and not one.moving
    ]
    return Step(f"pass-through {firing.key}", firing.heading("pass-through", "Pass-through fire"), acts)


SYSTEM = ChainmailMass()
