import pytest

from tests.support.cases import Player, statements

DUEL = "add mage party; add orc foes; declare mage spell"


@pytest.mark.parametrize(
    ("play", "spoilable"),
    [
        (f"system bx; {DUEL}; dice party 1; dice foes 6; walk orc", True),
        (f"system bx; {DUEL}; dice party 6; dice foes 1; walk mage orc", False),
        (f"system bx; {DUEL}; dice party 3; dice foes 3; walk mage", False),
        (f"system bx interruption=false; {DUEL}; dice party 1; dice foes 6; walk orc", False),
        (f"system bx; {DUEL} casting_time=30; walk orc", True),
    ],
)
def test_casting_shows_exactly_when_disrupt_would_be_accepted(api, play, spoilable):
    player = Player(api).play(statements(play))
    assert ("casting" in player.view["combatants"][0]["states"]) == spoilable
    assert (player.combat.post({"type": "disrupt", "combatant": "mage"}).status_code == 200) == spoilable


def test_a_monsters_phase_is_secret_until_it_acts(api):
    player = Player(api).play(statements("system bx; add ann party; add witch foes; declare witch spell"))
    player.play(statements("dice party 6; dice foes 1; walk ann; secret magic; secret spell; walk ann witch"))
    assert player.combat.players()["order"][-1]["phase"] == "magic"
