"""Twin games over every route. They differ only in one side's secrets."""

import pytest

from tests.support.served import Served
from tests.support.twins import assert_twins, everything

SHARED = """side,name,type,hex,base,role,aa,ss,capacity,strength
nato,Frigate,surface,0404,,,4,6,3,
nato,Brigade,ground,0909,,,2,,,6
wp,Airfield,base,2020,,,3,,4,
"""
FEW = """wp,Division,ground,1010,,,2,,,9
wp,Only boat,submarine,0808,,,,5,2,
wp,Only jet,air,,Airfield,fighter,5,,3,
"""
MANY = """wp,Zebrafish 1,air,,Airfield,fighter,8,,2,
wp,Zebrafish 2,surface,0808,,,3,,4,
wp,Zebrafish 3,submarine,0808,,,,7,3,
wp,Division,ground,1010,,,2,,,9
wp,Zebrafish 4,helicopter,,Airfield,,1,,3,
"""


def test_secrets_and_secret_actions_change_no_byte(tmp_path):
    few, many = (Served(tmp_path / name, "red-strike", SHARED + units) for name, units in (("a", FEW), ("b", MANY)))
    for game in (few, many):
        game.do("nato", "board-done")
    many.do("wp", "board-done")
    many.do("wp", "set-ground-order", formation="dd", losses="stand")
    many.do("wp", "set-hits", unit="Zebrafish 3", hits=1)
    many.do("wp", "add-unit", type="air", name="Zebrafish 5", base="Airfield")
    many.do("wp", "place", unit="Zebrafish 5", hex="2121")
    many.do("wp", "undo")
    many.do("wp", "remove-unit", unit="Zebrafish 4")
    for game, jet in ((few, "Only jet"), (many, "Zebrafish 1")):
        game.do("wp", "place-cap", unit=jet, hex="1818")
        game.do("wp", "add-unit", type="ground", name="Late arrival", hex="1111")
        game.do("wp", "roll", procedure="track", rating=9, ecm=5)
        game.do("nato", "set-hits", unit="Brigade", hits=1)
        game.go_to("reaction-1").restart()
    many.do("wp", "pass")

    assert_twins(few, many, "nato", "table")
    assert not any(b"Zebrafish" in body for _, _, body in everything(many, "nato").values())
    assert any(b"Zebrafish" in body for _, _, body in everything(many, "wp").values())


def test_the_comparison_can_fail(tmp_path, toy):
    a, b = Served(tmp_path / "a", *toy), Served(tmp_path / "b", *toy)
    b.do("red", "sneak", unit="Fox", hex="0606")
    assert_twins(a, b, "blue")
    for game in (a, b):
        game.do("blue", "seek", hex="0606")
    with pytest.raises(AssertionError, match="can tell the twins apart"):
        assert_twins(a, b, "blue")


def test_a_unit_found_again_is_a_new_contact(tmp_path, toy):
    game, ids = Served(tmp_path, *toy), []
    for hex in ("0606", "0707"):
        game.do("red", "sneak", unit="Fox", hex=hex)
        game.do("blue", "seek", hex=hex)
        ids.append(game.id_of("blue", "Fox"))
    assert len({*ids, game.id_of("red", "Fox")}) == 3


def test_the_odds_before_an_attack_use_only_what_the_attacker_knows(tmp_path):
    pages = []
    for n, escort in enumerate(("", "wp,Zebrafish,submarine,0808,,,9,9,3,\n")):
        game = Served(
            tmp_path / str(n), "red-strike", f"{SHARED}wp,Victor,submarine,0405,,,,5,2,\n{escort}", mode="blind"
        )
        game.do("umpire", "umpire-reveal", units=["Victor"])
        if escort:
            game.do("umpire", "place", unit="Zebrafish", hex="0405")
        form = {"target": game.id_of("nato", "Victor"), "unit": game.id_of("nato", "Frigate"), "rating": "ss"}
        seq = game.view("nato").seq
        pages.append(game.request("nato", "/play/do/naval-attack/form?odds=1", "POST", data=form).text)
        assert game.view("nato").seq == seq
    assert "%" in pages[0] and pages[0] == pages[1]
