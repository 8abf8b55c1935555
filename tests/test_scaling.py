"""What an attack costs must not grow with the forces. Work is counted in function calls, not timed."""

import sys
from dataclasses import replace
from functools import partial

from referee.rules.strike.counters import markers
from tests.support.play import named, scenario_of
from tests.support.served import Served

SEATS = ("nato", "wp", "umpire", "table")


def calls_for_an_attack(folder, copies):
    practice = scenario_of("red-strike-practice")
    rows = {row["name"]: row for row in practice.units}
    pair = {"Gunner": rows["Cruiser Group Granite"], "Hulk": rows["Convoy Cedar"]}
    duels = [{**row, "name": f"{name} {n}", "hex": f"010{n}"} for n in (1, 2) for name, row in pair.items()]
    more = [{**row, "name": f"{row['name']} {n}"} for n in range(copies) for row in practice.units]
    game = Served(folder, replace(practice, units=[*practice.units, *duels, *more])).go_to("initiative-1")
    for hulk in ("Hulk 1", "Hulk 2"):
        game.open_game.run(partial(markers.reveal, units=[named(game.view("umpire"), hulk)], rule=""))
    counted = []
    for n in (1, 2):
        fields = {"target": game.id_of("wp", f"Hulk {n}"), "unit": game.id_of("wp", f"Gunner {n}"), "rating": "b"}
        counted.clear()
        sys.setprofile(lambda frame, event, argument: event == "call" and counted.append(1))
        try:
            statuses = {game.post("wp", "naval-attack", fields, anyway=True).status_code}
            statuses |= {game.request(seat, "/play").status_code for seat in SEATS}
        finally:
            sys.setprofile(None)
        assert statuses == {200}
    return len(counted)


def test_an_attack_and_every_home_page_after_it_cost_no_more_with_ten_times_the_units(tmp_path):
    small, large = (calls_for_an_attack(tmp_path / str(copies), copies) for copies in (0, 9))
    assert large < small * 1.15
