"""The home page's live part, most of which is kept from one action to the next."""

import random
import re

import pytest

from referee.engine.running import offers
from referee.store.owned.box import write_box
from referee.web.access import SEAT_COOKIE
from referee.web.seat import home, home_parts
from tests.support.bot import choose
from tests.support.seating import phone
from tests.support.served import Served

UPDATE = {"HX-Request": "true"}
TOKEN = re.compile(r'name="csrf_token" value="([^"]+)"')


def seated_phone(game, role):
    client = game.app.test_client()
    client.set_cookie(SEAT_COOKIE, game.store.seats.redeem(game.store.seats.invite(game.id, role)))
    return client


def afresh(game, client, monkeypatch):
    """Drawn in one piece, as any page with a query is, and from nothing that was kept."""
    with monkeypatch.context() as patch:
        patch.setattr("referee.engine.index.Things.standing_answers", lambda things: {})
        patch.setattr(home_parts, "_drawn", home_parts._drawn.__wrapped__)
        for view in game.open_game.state.views.values():
            patch.setattr(view, "memo", {})
        return client.get(f"/game/{game.id}?afresh", headers=UPDATE).text.replace("?afresh", "?")


@pytest.mark.parametrize(
    ("start", "mode"),
    [("red-strike-practice", "blind"), ("gulf-strike-practice", "table"), ("baltic-practice", "table")],
)
def test_kept_and_fresh_pages_agree_through_random_play_with_commanders(tmp_path, monkeypatch, start, mode):
    game, rng = Served(tmp_path, start, mode=mode), random.Random(1)
    sides = game.view("table").sides
    roles = [*sides, *(game.team(side, "Anna") for side in sides)]
    for side in sides:
        fields = offers.form(game.view(side), game.open_game.game.actions["give-command"], {"who": "1"})
        units = [id for field in fields if field.name == "units" for id, _ in field.choices]
        assert game.post(side, "give-command", {"who": "1", "units": units[::2]}).status_code == 200
    phones = [seated_phone(game, role) for role in roles]
    for client in phones:
        client.get(f"/game/{game.id}")  # A session's first CSRF token is signed apart, with its own time.
    accepted = 0
    for _ in range(44):
        role = rng.choice(roles)
        if rng.random() < 0.25:
            game.post(role, rng.choice(("next-phase", "next-phase", "take-over", "hand-back", "board-done")))
        elif chosen := choose(game.view(role), rng, skip=("remove-commander", "concede", "set-options")):
            accepted += game.post(role, chosen.action, chosen.fields).status_code == 200
        for client in phones:
            kept = client.get(f"/game/{game.id}", headers=UPDATE).text
            assert 'id="status"' in kept
            assert kept == afresh(game, client, monkeypatch)
    assert accepted > 5


def test_an_action_that_changes_only_the_news_draws_no_page_again(tmp_path, monkeypatch):
    game, drawn = Served(tmp_path), []
    client = seated_phone(game, game.team("nato", "Anna"))
    client.get(f"/game/{game.id}", headers=UPDATE)
    monkeypatch.setattr(home, "seat_page", lambda *given, **more: drawn.append(given))
    game.do("wp", "message", to="all", message="<blank token>")
    assert "&lt;blank token&gt;" in client.get(f"/game/{game.id}", headers=UPDATE).text
    assert not drawn


def test_phones_of_one_seat_each_get_their_own_token(tmp_path):
    game = Served(tmp_path)
    phones = [phone(game, "nato") for _ in "ab"]
    tokens = [TOKEN.search(each.get(f"/game/{game.id}", headers=UPDATE).text)[1] for each in phones]
    sent = [phones[1].post(f"/game/{game.id}/do/pass", data={"csrf_token": each}) for each in tokens]
    assert ["page was out of date" in each.text for each in sent] == [True, False]


def test_a_change_to_the_owners_chart_reaches_the_buttons_that_were_kept(tmp_path):
    units = "side,name,type,hex\nnato,Guard,surface,1010\nwp,Raider,submarine,1015"
    game = Served(tmp_path, "red-strike", units, initiative="nato").go_to("initiative-1")
    client = seated_phone(game, game.team("nato", "Anna", units=[game.id_of("nato", "Guard")]))
    assert 'id="do-detect"' not in client.get(f"/game/{game.id}", headers=UPDATE).text
    write_box(game.store, "red-strike", {("detection", "nato surface", "submarine range"): 5})
    assert 'id="do-detect"' in client.get(f"/game/{game.id}", headers=UPDATE).text
