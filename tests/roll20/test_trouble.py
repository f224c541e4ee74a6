"""A page that is not as expected, and a server that is away."""

import pytest
from playwright.sync_api import expect

from tests.roll20.standin.waiting import until
from tests.roll20.table import acting, combats, move, roster, seat_gm, server_view

TOTALS = [20, 16, 12, 8]


@pytest.mark.parametrize("part", ["Campaign", "initiativewindow", "turnorder"])
def test_a_page_that_lacks_something_is_named_and_left_alone(roll20, server, part):
    game = roll20(server, without=[part])
    game.context.clock.install()
    gm = game.join("gm")
    # Roll20 can be slow to load, so the extension waits half a minute before it complains.
    game.context.clock.run_for(32_000)
    expect(gm.window.get_by_role("alert")).to_contain_text(part)
    expect(gm.window.get_by_role("button", name="Next turn")).to_be_hidden()
    assert (gm.saves(), combats(server)) == (0, [])


def test_a_turn_order_that_cannot_be_read_is_not_overwritten(roll20, server):
    gm = seat_gm(roll20(server), "dnd5e", totals=TOTALS)
    view, rows = move(gm, server), gm.turnorder()
    gm.write('[{"id":')
    saves = gm.saves()
    expect(gm.window.get_by_role("alert")).to_contain_text("Turn Tracker")
    gm.window.get_by_role("button", name="Next turn").click()
    assert (gm.saves(), server_view(server)) == (saves, view)

    gm.write(rows)
    expect(gm.window.get_by_role("alert")).to_have_count(0)
    move(gm, server)
    assert acting(gm) == ["Mirel"]


def test_a_killed_server_moves_nothing_and_play_goes_on_when_it_is_back(roll20, server):
    gm = seat_gm(roll20(server), "dnd5e", totals=TOTALS)
    move(gm, server)
    rows = gm.rows()
    server.kill()
    gm.next()
    expect(gm.window.get_by_role("alert")).to_contain_text(f"not answering at {server.url}")
    until(gm.rows, rows)
    gm.update_token("ogre", statusmarkers="dead")

    server.start()
    until(lambda: gm.rows()[-1], ("Ogre", ""))
    expect(gm.window.get_by_role("alert")).to_have_count(0)
    assert roster(server, "out")["ogre"]
    assert acting(gm) == ["Aldric"]
    move(gm, server)
    assert acting(gm) == ["Mirel"]


def test_a_fight_can_be_switched_off_after_a_reload_with_no_server(roll20, server):
    gm = seat_gm(roll20(server), "dnd5e", totals=TOTALS)
    move(gm, server)
    rows = gm.rows()
    server.kill()
    gm.reload()
    expect(gm.window.get_by_role("alert")).to_contain_text("not answering")
    assert gm.rows() == rows
    gm.panel.get_by_label("Initiative system").select_option(label="Turnwright off")
    until(gm.rows, [("Aldric", "20"), ("Mirel", "16"), ("Ogre", "12"), ("Goblin", "8")])
