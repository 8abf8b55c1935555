"""Forces and the lists in forms, with no scripts."""

import html
import re
from unittest import mock

import pytest

from referee.rules.strike.counters.units import Unit
from tests.support.armies import army
from tests.support.ground import FRONT, V_CORPS, order
from tests.support.pages import visit
from tests.support.served import Served


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    return Served(tmp_path_factory.mktemp("large"), army("red-strike", 490))


def browser(game, seat):
    client = game.app.test_client()
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {game.tokens[seat]}"
    return client


def names_under(game, seat, path):
    page = game.request(seat, path).text
    folds = re.findall(r'<a class="fold" href="([^"]+)"', page)
    below = (name for each in folds for name in names_under(game, seat, html.unescape(each)))
    return [*re.findall(r"<b>([^<]+)</b>", page), *below]


def test_every_unit_is_reached_by_links_alone(large):
    names = names_under(large, "wp", "/play/forces")
    units = [unit.name for unit in large.view("wp").mine(Unit)]
    assert len(units) == 245
    assert all(names.count(name) == 1 for name in units)


def test_searching_for_a_formation_finds_the_units_of_those_below_it(large):
    corps = {f"Blue Corps {n} HQ" for n in range(5, 9)} | {f"{k}/{n} Blue" for k in range(1, 10) for n in range(5, 9)}
    assert set(names_under(large, "wp", "/play/forces?of=nato&find=blue+army+2")) == {"Blue Army 2 HQ", *corps}
    form = visit(browser(large, "wp"), "/play/do/assign-reserves")
    found = form.send({"find:units": "Red Front 2", "unfold": "-:units"})
    assert "2/6 Red" in found.text
    assert "Red Army 4" not in found.text


@pytest.mark.parametrize("path", ["/play/forces", "/play/do/assign-reserves"])
def test_a_card_is_made_only_for_a_row_that_is_drawn(large, path):
    with mock.patch.object(Unit, "card", autospec=True, side_effect=Unit.card) as card:
        large.request("wp", path)
    assert card.call_count < 20


def test_a_fold_in_a_form_opens_by_its_button_and_nothing_is_done(large):
    seq = large.view("wp").seq
    form = visit(browser(large, "wp"), "/play/do/assign-reserves")
    assert "1/15 Red" not in form.text
    assert "1/15 Red" in form.send(press="unfold").text
    assert large.view("wp").seq == seq


def test_a_formations_box_picks_all_its_units(tmp_path):
    game = Served(tmp_path, "red-strike", order(V_CORPS, *(f"nato,F{n},ground,armor,0505,4" for n in range(6))))
    page = game.go_to("initiative-1").request("nato", "/play/do/move-ground").text
    (box,) = re.findall(r'aria-label="All of 3AD" name="all:units" value="([^"]+)"', page)
    visit(browser(game, "nato"), "/play/do/move-ground").send({"all:units": box, "hex": "1121", "anyway": "yes"})
    assert {unit.name for unit in game.view("nato").mine(Unit) if unit.hex == "1121"} == {"3AD HQ", "1/3", "2/3", "3/3"}


def test_an_enemy_is_not_grouped_under_what_only_a_hidden_hq_tells(tmp_path):
    game = Served(
        tmp_path, "red-strike", order(FRONT, V_CORPS.partition("V Corps\n")[2]), mode="blind", hidden_ground=True
    )
    game.open_game.run(lambda t: t.change(t.get(Unit, game.id_of("umpire", "1/3")), detected=True))
    for viewer, above in (("nato", ("V Corps", "3AD")), ("wp", ("3AD",))):
        view = game.view(viewer)
        assert view.lookup(game.id_of(viewer, "1/3")).headings(view) == ("Ground units", *above)


@pytest.mark.parametrize("start", ["red-strike-practice", "gulf-strike-practice", "baltic-practice"])
def test_units_can_be_added_from_forces_in_the_middle_of_a_game(tmp_path, start):
    game = Served(tmp_path, start)
    game.do("umpire", "next-phase")
    own, enemy = game.view("umpire").sides
    assert re.search(r"/do/add-(unit|ship)", game.request(own, "/play/forces").text)
    assert "/do/add-" not in game.request(own, f"/play/forces?of={enemy}").text
