"""Game systems keep time, and keep their hands off the order."""

import pytest

from tests.foundry.table import acting, command, seat_gm, server_view

EVERYONE = ["Aldric", "Mirel", "Ogre", "Goblin"]


def take_a_step(gm, server):
    """Next Turn, or under popcorn the last name on offer, so that the turn jumps about."""
    prompt = server_view(server)["prompt"]
    if prompt and prompt["kind"] == "nominate":
        gm.tracker.locator(".tw-prompt button", has_text=prompt["choices"][-1].title()).click()
        gm.world.quiet()
    else:
        gm.control("nextTurn")


@pytest.mark.parametrize("initiative", ["adnd1e", "popcorn"])
@pytest.mark.parametrize(("game_system", "version"), [("dnd5e", 13), ("pf2e", 12), ("pf2e", 13)])
def test_one_start_before_the_first_act_and_one_end_after_the_last(foundry, server, game_system, initiative):
    gm = seat_gm(foundry(server, system=game_system), server, initiative)
    command(server, {"type": "update", "combatant": "aldric", "attacks": 2, "turns": 2})
    gm.reload()
    gm.control("startCombat")
    aldrics_acts = set()
    while (view := server_view(server))["round"] < 3:
        for name in acting(gm):
            ticks = [gm.ticks.count(f"{edge} {name}") for edge in ("start", "end")]
            assert ticks == [view["round"], view["round"] - 1], name
            assert gm.marked() == ([gm.current()] if gm.world.version > 12 else [])
        if "Aldric" in acting(gm):
            aldrics_acts.add(view["turn"])
        take_a_step(gm, server)

    assert len(aldrics_acts) == 4
    for name in EVERYONE:
        own = [tick.split()[0] for tick in gm.ticks if tick.endswith(name)]
        assert own == ["start", "end"] * 2 + ["start"] * (name in acting(gm)), name
    assert gm.state()["time"] == 2 * view["round_seconds"]


@pytest.mark.parametrize("version", [13])
@pytest.mark.parametrize(
    ("game_system", "setting"), [("ose", "reroll"), ("ose", "reset"), ("swords-wizardry", None)]
)
def test_our_order_holds_and_the_game_system_has_its_way_when_we_are_off(
    foundry, server, game_system, setting
):
    gm = seat_gm(foundry(server, system=game_system), server, "dnd5e")
    if setting:
        gm.set_setting("ose", "rerollInitiative", setting)
    totals = "game.combat.turns.map(row => row.initiative)"
    gm.control("startCombat")
    gm.update_combatant("aldric", defeated=True)
    gm.forget()
    gm.control("nextRound")
    assert (gm.state()["round"], gm.current(), gm.ticks, len(gm.writes)) == (2, "Mirel", [], 1)
    assert sorted(gm.run(totals)) == [8, 12, 16, 20]

    gm.tracker.get_by_label("Initiative system").select_option("off")
    gm.world.quiet()
    gm.control("nextRound")
    assert all(total is None or total <= 6 for total in gm.run(totals))
