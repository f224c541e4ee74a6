"""Exception 5: spells all begin as the round opens, and race each other and the enemy's acts."""

from itertools import pairwise

from turnwright.engine import Act, Clause, Fighter, Side, say
from turnwright.systems.adnd1e.field import MAIN, SPELL_AGAINST_SPELL, Field, compared, weapon
from turnwright.systems.shapes.ranking import tiers
from turnwright.systems.shapes.timeline import UNBREAKABLE, Crowd, Relation

AGAINST_THE_DIE = {
    "before": "is below its side's die of {die}: the spell beats the enemy's acts",
    "with": "equals its side's die: the spell lands with the enemy's acts",
    "after": "is above its side's die of {die}: the spell follows the enemy's acts",
}
AGAINST_A_WEAPON = {
    "before": "above {caster}'s casting time of {time}: the spell is first",
    "with": "equal to {caster}'s casting time: they land together",
    "after": "below {caster}'s casting time of {time}: the weapon is first",
}


def order_spells(field: Field) -> None:
    main = [one.act for acts in field.placed.values() for one in acts if one.part == MAIN]
    spells = {act.fighter: act for act in main if act.fighter.action == "spell"}
    if spells:
        against_each_other(field, list(spells.values()))
        against_other_acts(field, spells, [act for act in main if act.fighter not in spells])


def against_each_other(field: Field, spells: list[Act]) -> None:
    """The shorter casting time is first; if equal, the die. By rank, since every pair would be quadratic."""
    ranks = tiers(spells, lambda act: (_time(act.fighter), -field.faces[act.fighter.side]))
    timeline, last_gate = field.timeline, None
    for earlier, later in pairwise(ranks):
        gate, quick = timeline.gate(), earlier[0].fighter
        for act in earlier:
            if not act.why[0].combatants:
                act.why = [_quicker_spell(field, act.fighter, later[0].fighter), act.why[-1]]
            timeline.relate(act, "before", gate, Clause("spell against spell"), SPELL_AGAINST_SPELL)
        for act in later:
            why = _quicker_spell(field, quick, act.fighter)
            timeline.relate(gate, "before", act, why, SPELL_AGAINST_SPELL)
            act.why = [why, act.why[-1]]
        if last_gate:
            timeline.relate(last_gate, "before", gate, Clause("spell against spell"), UNBREAKABLE)
        last_gate = gate


def against_a_weapon(field: Field, caster: Fighter, attacker: Fighter) -> tuple[Relation, Clause] | None:
    """A melee weapon aimed at a caster whose side did not lose has a comparison of its own."""
    speed, die, own_die = attacker.weapon_speed, field.faces[attacker.side], field.faces[caster.side]
    if attacker.action not in ("melee", "charge") or speed is None or own_die < die:
        return None
    if own_die == die:
        figure, text = speed, "on tied dice {attacker}'s {weapon} has speed {speed}, "
    elif speed >= die:
        figure, text = speed - die, "{attacker}'s {weapon} {speed} less losing die {die} is {figure}, "
    else:
        figure, text = die - speed, "losing die {die} less {attacker}'s {weapon} {speed} is {figure}, "
    relation = compared(_time(caster), figure)
    parts = {"weapon": weapon(attacker), "speed": speed, "die": die, "figure": figure, "time": _time(caster)}
    return relation, say(text + AGAINST_A_WEAPON[relation], attacker=attacker, caster=caster, **parts)


def against_any_act(field: Field, caster: Fighter, enemy_die: int) -> tuple[Relation, Clause]:
    die = field.faces[caster.side]
    if die < enemy_die and field.round.options["casters"] != "dmg":
        return "after", say("{caster}'s side lost, so the winners' acts come before the spell", caster=caster)
    relation = compared(_time(caster), die)
    text = "{caster}'s casting time of {time} " + AGAINST_THE_DIE[relation]
    return relation, say(text, caster=caster, time=_time(caster), die=die)


def against_other_acts(field: Field, spells: dict[Fighter, Act], others: list[Act]) -> None:
    # Enemy acts in blocks: by die, by side, and by the caster against whom they have a rule of their own.
    blocks: dict[int, dict[Side, dict[Fighter | None, list[Act]]]] = {}
    aimed_at: dict[Fighter, list[Act]] = {}
    for caster in spells:
        if enemy := field.enemy_of(caster):
            aimed_at.setdefault(enemy, []).append(spells[caster])
    for act in others:
        attacker, die = act.fighter, field.faces[act.fighter.side]
        target = field.enemy_of(attacker)
        spell = spells.get(target) if target else None
        own_rule = against_a_weapon(field, spell.fighter, attacker) if spell else None
        if spell:
            relation, why = own_rule or against_any_act(field, spell.fighter, die)
            field.rule(spell, relation, act, why)
        for hostile in aimed_at.get(attacker, ()):
            if hostile is not spell:
                relation, why = against_any_act(field, hostile.fighter, die)
                field.rule(hostile, relation, act, why)
        by_caster = blocks.setdefault(die, {}).setdefault(attacker.side, {})
        by_caster.setdefault(target if own_rule else None, []).append(act)

    for die, by_side in blocks.items():
        crowd = Crowd(field.timeline, [], Clause("a spell against the enemy's other acts"))
        spared: dict[Side | Fighter | None, list[range]] = {}
        for side, by_caster in by_side.items():
            spared[side] = [range(len(crowd.blocks), len(crowd.blocks) + len(by_caster))]
            for aimed, acts in by_caster.items():
                spared.setdefault(aimed, []).append(range(len(crowd.blocks), len(crowd.blocks) + 1))
                crowd.blocks.append(acts)
        for caster, spell in spells.items():
            relation, why = against_any_act(field, caster, die)
            applies = crowd.relate(spell, relation, why, spared.get(caster.side, []) + spared.get(caster, []))
            if applies and len(spell.why) < 3 and why not in spell.why:
                spell.why = [*(clause for clause in spell.why[:-1] if clause.combatants), why, spell.why[-1]]


def _time(caster: Fighter) -> int:
    return 1 if caster.casting_time is None else caster.casting_time


def _quicker_spell(field: Field, quick: Fighter, slow: Fighter) -> Clause:
    text = "{quick}'s spell, at casting time {short}, is quicker than {slow}'s at {long}"
    if _time(quick) == _time(slow):
        text = "{quick}'s and {slow}'s spells both take {short}, so the dice decide, {high} against {low}"
    dice = {"high": field.faces[quick.side], "low": field.faces[slow.side]}
    return say(text, quick=quick, slow=slow, short=_time(quick), long=_time(slow), **dice)
