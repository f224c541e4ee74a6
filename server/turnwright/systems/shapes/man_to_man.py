"""Chainmail's rule for who strikes the first blow in a melee."""

from turnwright.engine import Act, Clause, Fighter, Heading, Param, Round, Step, say
from turnwright.engine.vocabulary import CLOSE_ATTACKS
from turnwright.systems.shapes.precedence import Before, in_order

CLASS_GAP = 2
# Classes lower than the opponent's weapon → blows a round.
EXTRA_BLOWS_AT = {8: 3, 4: 2}
EXTRA_BLOWS = Param(
    "extra_blows",
    "boolean",
    "Extra blows",
    "A weapon 4 to 7 classes lower strikes twice; 8 or more lower, three times.",
    False,
)
BLOW_FORM = ("target", "weapon", "weapon_class", "above", "rear")


def melee_steps(round: Round, fighters: list[Fighter]) -> list[Step]:
    """The pairs, blow by blow, and then everyone who is in none."""
    taking_part = set(fighters)
    rules = _pairs(round, taking_part)
    paired = {fighter for rule in rules for fighter in (rule.first, rule.second)}
    mutual = [rule for rule in rules if rule.first in taking_part and rule.second in taking_part]
    ordered, _ = in_order(round, [fighter for fighter in fighters if fighter in paired], mutual)
    reasons = _reasons(round, rules, ordered)
    blows = [act for fighter in ordered for act in _blows(round, fighter, reasons[fighter])]
    rest = [
        Act(fighter, [say("{who} is in no pair of opponents, so acts after the pairs", who=fighter)])
        for fighter in fighters
        if fighter not in paired
    ]
    return [
        Step("melee", Heading("melee", "Melee"), blows),
        Step("unpaired", Heading("melee", "Outside the melee"), rest),
    ]


def first_blow(leader: Fighter, other: Fighter, opening: bool) -> Before[Fighter]:
    """The attacker leads, then whoever led last round, unless height or weapon says otherwise."""

    def rule(first: Fighter, second: Fighter, text: str) -> Before[Fighter]:
        return Before(first, second, say(text, first=first, second=second))

    classes = "{first}'s weapon is class {first.weapon_class} and {second}'s {second.weapon_class}"
    longer_by = other.weapon_class - leader.weapon_class
    if opening and leader.rear:
        return rule(leader, other, "{first} attacked {second} from the rear, so strikes first")
    if other.is_above(leader) and not leader.is_above(other):
        return rule(other, leader, "{first} is above {second}, so strikes first")
    if opening and longer_by >= CLASS_GAP:
        return rule(other, leader, classes + ": 2 or more higher meets the attack, so {first} strikes first")
    if opening:
        short = f" ({classes}, not 2 higher)" * (longer_by > 0)
        return rule(leader, other, "{first} attacked {second}, so strikes before {second}" + short)
    if longer_by <= -CLASS_GAP:
        return rule(
            other, leader, classes + ": up close 2 or more lower is quicker, so {first} strikes first"
        )
    short = f" ({classes}, not 2 lower)" * (longer_by < 0)
    return rule(leader, other, "{first} struck before {second} last round, and does again" + short)


def _pairs(round: Round, taking_part: set[Fighter]) -> list[Before[Fighter]]:
    struck_first: dict[str, str] = round.memory.get("struck_first", {})
    attackers = [one for one in round.fighters if one in taking_part and one.action in CLOSE_ATTACKS]
    # From the rear counts as first; then whoever declared first; then the roster.
    attackers.sort(key=lambda one: (not one.rear, not one.declared, one.aimed or one.declared, one.position))
    rules: dict[str, Before[Fighter]] = {}
    for attacker in attackers:
        defender = round.opponent(attacker)
        if not defender:
            continue
        pair = " ".join(map(str, sorted((attacker.serial, defender.serial))))
        if pair in rules:
            continue
        if defender not in taking_part:
            text = "{first} attacks {second}, who strikes no blow this round"
            rules[pair] = Before(attacker, defender, say(text, first=attacker, second=defender))
        elif struck_first.get(pair) == defender.id:
            rules[pair] = first_blow(defender, attacker, opening=False)
        else:
            rules[pair] = first_blow(attacker, defender, opening=pair not in struck_first)
    round.remember("struck_first", {pair: rule.first.id for pair, rule in rules.items()})
    return list(rules.values())


def _reasons(
    round: Round, rules: list[Before[Fighter]], ordered: list[Fighter]
) -> dict[Fighter, list[Clause]]:
    """For each: the rule for its own opponent, and the last of the blows that it had to wait for."""
    place = {fighter: index for index, fighter in enumerate(ordered)}
    own: dict[Fighter, Clause] = {}
    waited: dict[Fighter, Clause] = {}
    for rule in sorted(rules, key=lambda rule: place.get(rule.first, -1)):
        waited[rule.second] = rule.why
        for fighter, other in ((rule.first, rule.second), (rule.second, rule.first)):
            if fighter not in own or round.opponent(fighter) is other:
                own[fighter] = rule.why
    return {one: list(dict.fromkeys([own[one], waited.get(one, own[one])])) for one in ordered}


def _blows(round: Round, fighter: Fighter, why: list[Clause]) -> list[Act]:
    opponent = round.opponent(fighter)
    if not (round.options["extra_blows"] and opponent and fighter.action in CLOSE_ATTACKS):
        return [Act(fighter, why)]
    gap = opponent.weapon_class - fighter.weapon_class
    blows = next((blows for least, blows in EXTRA_BLOWS_AT.items() if gap >= least), 1)
    text = "{who}'s weapon is {gap} classes lower than {opponent}'s, which gives {blows} blows"
    further = say(text, who=fighter, opponent=opponent, gap=gap, blows=blows)
    return [Act(fighter, why), *(Act(fighter, [further]) for _ in range(blows - 1))]
