"""The computer's ground war, on a field that is not the practice scenario's. NATO holds up to 10xx."""

from dataclasses import replace

import pytest

from referee.engine.computer.player import check
from referee.engine.errors import Refusal
from referee.engine.play.turns import Turn, moment
from referee.rules.red_strike.politics.victory import score
from tests.support.computer import Computer, Passer, RandomPlayer, against_computer, margin, play_out, troubles
from tests.support.ground import FIELD, one_result, order
from tests.support.play import on_map


def unit(side, name, hex, strength, *, role="armor", size="brigade", arrives=""):
    support = "artillery" if role == "hq" else ""
    reduced = "" if role == "hq" else strength - 2
    return f"{side},{name},ground,{role},{hex},{strength},{reduced},{size},{side} corps,,{support},,8,{arrives}"


TANKS = unit("wp", "Tanks", "1110", 12, size="division")
RIFLES = unit("nato", "Rifles", "1010", 4)
FAR_OFF = unit("nato", "Far", "0120", 4)


def field(*units, side="wp", lines="", phase="assignment", goals=None, **options):
    scenario = on_map("red-strike", FIELD + lines)
    if goals:
        scenario = replace(scenario, extras={**scenario.extras, "score": goals})
    return against_computer(scenario, side, order(*units), **options).go_to(phase)


def run(play, side="wp", until=""):
    """To the end of this phase, or until that one, against a player who passes. Gives what the computer sent."""
    computer, began = Computer(play, side), moment(play.view())

    def is_done():
        return play.view().one(Turn).phase == until if until else moment(play.view()) != began

    play_out(play, computer, Passer(play, play.view().enemy(side)), until=is_done)
    assert not troubles(play) and "anyway" not in play.log()
    return computer.sent


def test_it_takes_an_empty_city_and_the_rules_score_it():
    play = field(TANKS, FAR_OFF, lines="city: 0808", phase="initiative-1")
    run(play)
    assert (play["Tanks"].hex, score(play.view(), "wp")) == ("0808", 1)


def test_it_goes_for_a_hex_that_the_scenario_scores():
    play = field(TANKS, FAR_OFF, phase="initiative-1", goals={"hexes": {"0713": 5}})
    run(play)
    assert play["Tanks"].hex == "0713"


def test_it_guards_a_port_that_the_enemy_is_near():
    play = field(TANKS, unit("nato", "Rifles", "0608", 4), side="nato", lines="port: 0908", phase="reaction-3")
    run(play, "nato")
    assert play["Rifles"].hex == "0908"


def test_it_does_not_march_out_of_supply():
    """The only way to the port is a defile, where its line would be in a zone of control."""
    lines = "sea: 0901-1009 0912-1020 0911\nport: 0710\n"
    play = field(TANKS, unit("nato", "Wall", "1011", 30, size="division"), lines=lines, phase="initiative-1")
    run(play, until="end")
    run(play, until="initiative-1")
    assert play["Tanks"].supply == "in"


def test_an_hq_follows_its_troops_and_keeps_out_of_the_front_line():
    hq = unit("nato", "HQ", "0310", 1, role="hq", size="corps")
    play = field(unit("wp", "Foe", "1110", 4), RIFLES, hq, side="nato", phase="reaction-3")
    run(play, "nato")
    assert play.view().distance(play["HQ"].hex, play["Rifles"].hex) <= 4
    assert play.view().distance(play["HQ"].hex, "1110") > 1


def test_with_the_initiative_its_second_echelon_is_in_reserve():
    play = field(TANKS, unit("wp", "Second", "1510", 8), unit("wp", "HQ", "1410", 1, role="hq", size="army"), RIFLES)
    run(play)
    assert (play["Tanks"].mode, play["Second"].mode) == ("frontline", "reserve")


def test_it_brings_on_its_reinforcements():
    play = field(TANKS, FAR_OFF, unit("wp", "Late", "1910", 8, arrives="1"))
    run(play)
    assert play["Late"].kind == "unit"


@pytest.mark.parametrize(("defense", "attacks"), [(4, True), (30, False)])
def test_it_attacks_only_at_good_odds(defense, attacks):
    play = field(TANKS, unit("nato", "Rifles", "1010", defense), phase="combat-1")
    assert any(sent.action == "ground-attack" for sent in run(play)) == attacks


def test_it_pays_for_no_formation_that_it_cannot_afford():
    play = field(TANKS, unit("nato", "Rifles", "1010", 3), phase="combat-1", wp_supply=0)
    run(play)
    assert "Tanks: Advance to Contact" in play.log()


def test_it_advances_into_a_prize_with_no_more_than_the_hex_holds():
    others = [unit("wp", name, hex, 12, size="division") for name, hex in (("Second", "1111"), ("Third", "1111"))]
    rifles = unit("nato", "Rifles", "1010", 14)
    play = field(TANKS, *others, rifles, lines="port: 1010", phase="combat-1", box=one_result(defender="3R"))
    run(play)
    assert 1 <= sum(play[name].hex == "1010" for name in ("Tanks", "Second", "Third")) <= 2


@pytest.mark.parametrize(("lines", "stays"), [("port: 1010", True), ("", False)])
def test_it_stands_on_a_prize_and_gives_ground_elsewhere(lines, stays):
    rifles = unit("nato", "Rifles", "1010", 8)
    play = field(TANKS, rifles, side="nato", lines=lines, phase="combat-1", box=one_result(defender="1R"))
    play.do("wp", "ground-attack", target="Rifles", formation="ha")
    run(play, "nato")
    assert (play["Rifles"].hex == "1010") == stays


def test_it_claims_at_the_end_what_its_hidden_troops_hold():
    play = field(TANKS, FAR_OFF, lines="city: 0808", mode="blind", hidden_ground=True, last_turn=1)
    run(play, until="end")
    assert not score(play.view(), "wp")
    play_out(play, Computer(play, "wp"), Passer(play, "nato"))
    assert score(play.view(), "wp") == 1


@pytest.mark.parametrize(("goals", "wins"), [(None, True), ({"hit": 1}, False)])
def test_it_claims_the_channel_unless_a_score_decides_the_scenario(goals, wins):
    play = field(TANKS, FAR_OFF, lines="sea: 1009-1011\nzone Channel: 1009-1011", phase="end", goals=goals)
    Computer(play, "wp").move()
    assert ("reached the Channel" in play.log()) == wins


def test_seeds_give_different_plans():
    def end(seed):
        play = field(TANKS, FAR_OFF, lines="city: 0506 0514", phase="initiative-1", seed=seed)
        run(play)
        return play["Tanks"].hex

    assert len({end(seed) for seed in range(5)}) > 1


def test_it_decides_the_same_whatever_the_enemy_hides():
    def sent(*hidden, **standing):
        play = field(
            TANKS,
            unit("wp", "Second", "1104", 8),
            RIFLES,
            *hidden,
            lines="city: 0904",
            mode="blind",
            hidden_ground=True,
        )
        if standing:
            play.do("nato", "set-ground-order", units=[hidden[0].split(",")[1]], **standing)
        return run(play, until="end")

    first = sent(FAR_OFF)
    assert any(each.action == "move-ground" for each in first)
    assert first == sent(unit("nato", "Other", "0101", 9), unit("nato", "More", "0219", 5), formation="dd")


@pytest.mark.parametrize(
    ("text", "units", "options", "missing"),
    [
        (FIELD, RIFLES, {}, "forces"),
        (FIELD, "wp,Tanks,ground,armor,1110,12", {}, r"strengths and MA \(Tanks\)"),
        ("area: 0101-2020\nclear: 0101-2020", TANKS, {}, "other layers"),
        (FIELD, TANKS, {"practice": False}, "movement costs of clear"),
    ],
)
def test_it_says_what_a_scenario_lacks(text, units, options, missing):
    with pytest.raises(Refusal, match=missing):
        check(against_computer(on_map("red-strike", text), "wp", order(units), **options).view("wp"))


@pytest.mark.soak
@pytest.mark.parametrize(("side", "mode"), [("nato", "table"), ("wp", "blind")])
def test_it_plays_the_practice_scenario_better_than_passing(side, mode):
    margins = []
    for kind in (Computer, Passer):
        play = against_computer("red-strike-practice", side, mode=mode, seed=100)
        play_out(play, kind(play, side), RandomPlayer(play, play.view().enemy(side)))
        assert play.view().one(Turn).number == 3 and not troubles(play)
        margins.append(margin(play, side))
    assert margins[0] > margins[1]
