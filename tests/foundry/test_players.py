"""What reaches other browsers, and what they may do."""

import json

from playwright.sync_api import expect

from tests.foundry.table import acting, cues, listed, messages, panel, seat_gm, server_view


def test_a_player_ends_their_own_turn_through_the_gm(foundry, server):
    world = foundry(server)
    gm, alice, bob = seat_gm(world, server, "dnd5e"), world.join("alice"), world.join("bob")
    gm.control("startCombat")
    bob.run("game.combat.nextTurn()")
    alice.run("game.combat.nextRound()")
    assert gm.current() == "Aldric"
    assert "current combatant" in messages(bob)[0]
    assert "Only a GM" in messages(alice)[0]

    alice.control("nextTurn")
    assert [acting(client) for client in (gm, alice, bob)] == [["Mirel"]] * 3
    assert (alice.writes, alice.requests) == ([], [])
    expect(panel(alice).locator("button, select")).to_have_count(0)
    assert cues(bob) == ["You are next: Mirel", "Your turn: Mirel"]

    # Bob's End Turn crosses with the GM's click, and arrives late.
    bob.control("nextTurn")
    gm.control("previousTurn")
    gm.control("previousTurn")
    late = bob.sent[-1]
    bob.run("({event, data}) => game.socket.emit(event, data)", late)
    assert gm.current() == "Aldric"
    assert bob.received[-1]["data"]["outcome"] == "stale"

    gm.leave()
    alice.control("nextTurn")
    assert (alice.current(), alice.writes) == ("Aldric", [])
    assert "until a GM" in messages(alice)[-1]


def test_foundry_holds_only_the_players_view(foundry, server):
    world = foundry(server)
    gm, alice = seat_gm(world, server, "dnd5e"), world.join("alice")
    gm.add_combatant("Shaman", initiative=18, hidden=True)
    gm.control("startCombat")
    alice.control("nextTurn")
    assert (acting(gm), gm.current()) == (["Shaman"], "Shaman")
    assert (acting(alice), listed(alice)) == (["Aldric"], ["Aldric", "Mirel", "Ogre", "Goblin"])

    flags = alice.state()["flags"]["turnwright"]
    assert json.loads(flags["view"]) == server_view(server, "?as=players")
    assert "shaman" not in json.dumps([flags, alice.received, panel(alice).inner_html()]).lower()
    assert server.key not in json.dumps(world.stored())

    alice.run("game.combat.nextTurn()")
    assert gm.current() == "Shaman"


def test_a_second_gm_clicks_through_the_first_and_takes_over_when_it_leaves(foundry, server):
    world = foundry(server)
    gm, second = seat_gm(world, server, "dnd5e"), world.join("gm2")
    second.set_setting("turnwright", "link", server.link)
    second.control("startCombat")
    second.control("nextTurn")
    assert (acting(gm), acting(second), second.requests) == (["Mirel"], ["Mirel"], [])

    gm.leave()
    second.forget()
    second.control("nextTurn")
    assert (len(second.requests), second.events) == (1, ["end Mirel", "start Ogre"])
