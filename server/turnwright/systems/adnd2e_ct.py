"""Player's Option: Combat & Tactics (1995). Five phases; in each, the winner acts and then the loser."""

from bisect import bisect_left

from turnwright.engine import Act, Clause, Fighter, Heading, Round, Step, say
from turnwright.engine.reasons import number
from turnwright.engine.vocabulary import WEAPON_PHASES as PHASES
from turnwright.systems.shapes.declaring import INTERRUPTIBLE, Declaring, actions
from turnwright.systems.shapes.ranking import SideRoll, roll_sides
from turnwright.systems.shapes.routines import ORDINALS, extra_attack, routines

VERY_FAST, FAST, AVERAGE, SLOW, VERY_SLOW = range(5)
WORDS = [phase.replace("-", " ") for phase in PHASES]

BY_SIZE = {"tiny": 0, "small": 0, "medium": 1, "large": 2, "huge": 3, "gargantuan": 4}
BY_LOAD = {"moderate": 1, "heavy": 2, "severe": 3}
BY_ITEM = {"potion": AVERAGE, "miscellaneous": AVERAGE, "scroll": VERY_SLOW}  # The rest are fast.
# The highest figure that is still fast, average and slow.
CASTING_TIMES = (3, 6, 9)
SPEED_FACTORS = (4, 7, 13)
SHIFT_BY_FACE = {1: -1, 10: +1}

MOVEMENT = ("move", "flee")
AT_BASE_PHASE = (*MOVEMENT, "charge", "unarmed", "grapple")
ATTACK_FORM = ("target", "weapon", "weapon_phase", "moving")


class CombatAndTactics(Declaring):
    id = "adnd2e-ct"
    name = "AD&D 2e: Combat & Tactics"
    summary = (
        "Five phases, from very fast to very slow. Each side rolls d10, and the low roll leads each phase."
    )
    round_seconds = 12
    side_die = surprise_die = 10
    surprised_on = 3
    has_stops = True
    options = (extra_attack("even"),)
    commands = INTERRUPTIBLE
    reads = (
        "size",
        "move",
        "encumbrance",
        "weapon",
        "weapon_phase",
        "weapon_speed",
        "weapon_plus",
        "attacks",
    )
    actions = actions(
        melee=ATTACK_FORM,
        missile=ATTACK_FORM,
        spell=("target", "casting_time"),
        move=(),
        charge=("target",),
        device=("item", "moving"),
        unarmed=("target", "moving"),
        flee=(),
    )

    def plan(self, round: Round) -> list[Step]:
        rolls = roll_sides(round, 10, low_wins=True, ties_stand=False)
        if tied := [roll.side for roll in rolls.values() if roll.rolled_again]:
            text = "{one} tied with {other} on initiative: roll a critical event; the dice were rolled again"
            round.note("critical-event", say(text, one=tied[0], other=tied[1]), public=True)

        steps: dict[tuple[int, int], Step] = {}
        for fighter in sorted(round.fighters, key=lambda fighter: fighter.action in MOVEMENT):
            roll = rolls[fighter.side]
            for phase, why in timings(round, fighter):
                place = (phase + SHIFT_BY_FACE.get(roll.face, 0), roll.rank)
                step = steps.get(place) or steps.setdefault(place, _step(phase, roll))
                step.acts.append(
                    Act(fighter, [*why, *_initiative(roll)], rank=int(fighter.action in MOVEMENT))
                )

        end = Heading(
            "end-of-round", "End of the round", help="Morale, and whatever else waits.", closing=True
        )
        return [*(steps[place] for place in sorted(steps)), Step("end-of-round", end, stop=True)]


def timings(round: Round, fighter: Fighter) -> list[tuple[int, list[Clause]]]:
    """The phase of each of its acts: further routines come one phase apart."""
    first, why = first_phase(round, fighter)
    return [
        (min(first + routine, VERY_SLOW), [_further(routine, first)] if routine else why)
        for routine in range(routines(round, fighter))
    ]


def first_phase(round: Round, fighter: Fighter) -> tuple[int, list[Clause]]:
    if fighter.action == "spell":
        time = round.casting_time(fighter)
        phase = FAST + bisect_left(CASTING_TIMES, time)
        return phase, [say("a casting time of {time} is {phase}", time=time, phase=WORDS[phase])]
    if fighter.action == "device":
        phase = BY_ITEM.get(fighter.item, AVERAGE if fighter.moving and fighter.item == "ring" else FAST)
        item = "miscellaneous item" if fighter.item == "miscellaneous" else fighter.item
        return phase, [say("a {item} is {phase}", item=item, phase=WORDS[phase])]

    base, base_why = base_phase(fighter)
    phase, why = base, [base_why]
    if fighter.action in MOVEMENT:
        return phase, [*why, say("movement follows the phase's attacks")]
    if fighter.armed and fighter.action not in AT_BASE_PHASE:
        weapon, weapon_why = weapon_phase(fighter)
        phase = max(base, weapon)
        why = [weapon_why, base_why] if weapon >= base else [base_why, weapon_why]
        if weapon != base:
            why[1] = say("{quicker}, but the slower counts", quicker=why[1])
    if fighter.moving and fighter.action != "charge" and phase <= base < VERY_SLOW:
        return base + 1, [base_why, say("a half move first makes the attack {phase}", phase=WORDS[base + 1])]
    return phase, why


def base_phase(fighter: Fighter) -> tuple[int, Clause]:
    pace = (fighter.move <= 6) - (fighter.move >= 18)
    load = BY_LOAD.get(fighter.encumbrance, 0)
    phase = min(max(BY_SIZE[fighter.size] + pace + load, VERY_FAST), VERY_SLOW)
    causes = f"{fighter.size} size"
    causes += f" with movement {number(fighter.move)}" * bool(pace)
    causes += f" under a {fighter.encumbrance} load" * bool(load)
    return phase, say("{causes} is {phase}", causes=causes, phase=WORDS[phase])


def weapon_phase(fighter: Fighter) -> tuple[int, Clause]:
    if fighter.weapon_phase:
        plain, name = PHASES.index(fighter.weapon_phase), fighter.weapon or "the weapon"
    else:
        speed = fighter.weapon_speed or 0
        plain, name = FAST + bisect_left(SPEED_FACTORS, speed), f"speed factor {number(speed)}"
    phase = max(plain - (fighter.weapon_plus >= 2) - (fighter.weapon_plus >= 4), VERY_FAST)
    magic = f" ({WORDS[plain]}, quickened by its +{fighter.weapon_plus})" * (phase != plain)
    return phase, say("{name} is {phase}{magic}", name=name, phase=WORDS[phase], magic=magic)


def _further(routine: int, first: int) -> Clause:
    text = "the {nth} routine comes {gap} after the first, which is {first}"
    if first + routine > VERY_SLOW:
        text = "the {nth} routine would run past very slow, so comes then"
    gap = "a phase" if routine == 1 else f"{routine} phases"
    return say(text, nth=ORDINALS[routine], gap=gap, first=WORDS[first])


def _initiative(roll: SideRoll) -> list[Clause]:
    if roll.face not in SHIFT_BY_FACE:
        return [roll.why]
    way = "earlier" if roll.face == 1 else "later"
    return [roll.why, say("a {face} moves the whole side a phase {way}", face=roll.face, way=way)]


def _step(phase: int, roll: SideRoll) -> Step:
    side = roll.side.name
    return Step(f"{phase} {side}", Heading(PHASES[phase], f"{WORDS[phase].capitalize()}: {side}", side))


SYSTEM = CombatAndTactics()
