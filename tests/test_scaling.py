"""What an attack costs must not grow with the forces. Work is counted in function calls, not timed."""

import sys
from dataclasses import replace
from functools import partial

from flask import template_rendered

from referee.rules.strike.counters import markers
from referee.web.access import SEAT_COOKIE
from tests.support.pages import Page
from tests.support.play import named, scenario_of
from tests.support.served import Served

SEATS = ("nato", "wp", "umpire", "table")


def calls_for_an_attack(folder, copies=0, contacts=2):
    practice = scenario_of("red-strike-practice")
    rows = {row["name"]: row for row in practice.units}
    pair = {"Gunner": rows["Cruiser Group Granite"], "Hulk": rows["Convoy Cedar"]}
    hexes = {n: f"{1 + n // 20:02}{1 + n % 20:02}" for n in range(1, contacts + 1)}
    duels = [{**row, "name": f"{name} {n}", "hex": hex} for n, hex in hexes.items() for name, row in pair.items()]
    more = [{**row, "name": f"{row['name']} {n}"} for n in range(copies) for row in practice.units]
    game = Served(folder, replace(practice, units=[*practice.units, *duels, *more])).go_to("initiative-1")
    for n in hexes:
        game.open_game.run(partial(markers.reveal, units=[named(game.view("umpire"), f"Hulk {n}")], rule=""))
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


def test_they_cost_no_more_with_ten_times_the_ships_in_sight_each_in_a_hex_of_its_own(tmp_path):
    small, large = (calls_for_an_attack(tmp_path / str(contacts), contacts=contacts) for contacts in (4, 40))
    assert large < small * 1.03


def test_a_seats_live_part_is_drawn_once_and_each_phone_gets_its_own_csrf_token(tmp_path):
    game = Served(tmp_path)
    token = game.store.seats.redeem(game.store.seats.invite(game.id, "umpire"))
    first, second = phones = game.app.test_client(), game.app.test_client()
    drawn, pages = [], []
    with template_rendered.connected_to(lambda app, template, context: drawn.append(template.name), game.app):
        for phone in phones:
            phone.set_cookie(SEAT_COOKIE, token)
            pages.append(Page(phone, phone.get(f"/game/{game.id}", headers={"HX-Request": "true"})))
    assert drawn.count("play/home.html") == 1
    pages[0].client = second
    assert pages[0].send(form="next-phase").status == 400
    assert pages[1].send(form="next-phase").status == 200
    assert Page(first, first.get(f"/game/{game.id}", headers={"HX-Request": "true"})).text != pages[0].text
