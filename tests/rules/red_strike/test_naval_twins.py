"""Twin games over the naval, missile and transport actions."""

import random

import pytest

from referee.engine.errors import Refusal
from referee.engine.running.match import Submission
from referee.engine.state.facts import Record
from tests.support.bot import fill
from tests.support.fleets import position, rows
from tests.support.served import Served
from tests.support.twins import assert_twins

CHART = "area: 0101-4040; sea: 0101-4040; port: 0202; zone Channel: 0101-4040"
FAR_WP = ("wp Onyx submarine 3838 ss=7 capacity=2", "wp Rifles ground 4040 strength=4")
NATO = (
    "nato Alder surface 0505 role=sag as=6 mines=both capacity=9 ma=90",
    "nato Cedar surface 0505 role=convoy capacity=30 delivers=50",
    "nato Trident submarine 0808 role=ssbn mines=lay capacity=9",
    "nato Marines ground 0202 strength=60 lift=marine",
)
SECRET_ACTIONS = ("move-path", "mines", "sealift", "airlift", "sf-recon", "hide-ssbn", "set-mine-level", "break-off")


@pytest.mark.parametrize("seed", range(4))
def test_blind_whatever_a_fleet_does_out_of_sight_the_enemy_sees_no_change(seed):
    play = position(*NATO, *FAR_WP, chart=CHART, mode="blind", advanced=True, ssbn=True)
    play.do("wp", "set-mine-level", zone="Channel", level=4)
    play.do("nato", "set-allowances", air=9, sea=9, sf=9)
    before = {viewer: (play.view(viewer).seq, dict(play.view(viewer).things.by_id)) for viewer in ("wp", "table")}
    rng, view, done = random.Random(seed), play.view("nato"), set()
    for _ in range(40):
        action = view.game.actions[rng.choice(SECRET_ACTIONS)]
        fields = fill(lambda chosen, action=action: action.form(view, chosen), rng)
        fields |= {"path": f"0{rng.randint(3, 9)}0{rng.randint(3, 9)}"} if action.id == "move-path" else {}
        # Reconnaissance against a rule would ask the WP.
        submission = Submission("nato", action.id, fields, anyway=action.id != "sf-recon")
        try:
            play._close(play.match.submit(submission, Record("", "nato")))
            done.add(action.id)
        except Refusal:
            continue
    assert len(done) >= 5
    assert {viewer: (play.view(viewer).seq, play.view(viewer).things.by_id) for viewer in before} == before


def test_at_a_table_a_marker_that_sails_through_mines_and_fires_from_afar_does_not_show_its_ships(tmp_path):
    cruiser = "nato Hazel surface 1010 missile=Practice_cruise capacity=9"
    games = []
    for name, fleet in (
        ("one", [cruiser]),
        ("two", [cruiser.replace("Hazel", "Oak"), "nato Elm submarine 1010 capacity=9"]),
    ):
        units = rows(*fleet, "wp Depot installation 1030 capacity=9")
        game = Served(tmp_path / name, "red-strike", units, initiative="nato", track_sequence=False)
        game.do("wp", "set-mine-level", zone="Channel", level=8)
        game.do("nato", "sail", marker="Naval A", hex="1012", ends_in="Channel")
        game.do("nato", "missile-strike", target="Depot")
        games.append(game)
    assert "NATO fires a missile at Depot" in games[0].view("wp").log[-1].text
    assert_twins(*games, "wp")


def test_blind_a_stand_off_firer_is_not_told_whether_it_was_seen():
    views = []
    for watcher in ("1012", "3030"):
        ships = "wp Slate submarine 1013 missile=Practice_ASM capacity=2", "nato Cedar surface 1009 role=convoy"
        play = position(
            *ships, f"nato Elm submarine {watcher} capacity=2", mode="blind", initiative="wp", phase="supply"
        )
        play.run(lambda t: [t.change(u, detected=u.name == "Cedar") for u in t.all(t.game.kinds["unit"])])
        start = len(play.view("wp").log)
        play.do("wp", "naval-attack", target="Cedar", anyway=True, dice=[5])
        views.append(([entry.text for entry in play.view("wp").log[start:]], play.knows("nato", "Slate")))
    assert views[0][0] == views[1][0] and [seen for _, seen in views] == [True, False]
