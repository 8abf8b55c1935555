"""The first page tells games apart, and its buttons act once."""

import pytest

from referee.store import archive, transfer
from tests.support.pages import visit
from tests.support.seating import phone
from tests.support.served import Served


@pytest.fixture
def game(tmp_path):
    return Served(tmp_path)


def test_a_game_is_listed_with_its_turn_when_it_was_played_and_who_is_seated(tmp_path, toy):
    game = Served(tmp_path, *toy).go_to("night").go_to("day")
    phone(game, "red")
    listed = visit(game.host(), "/").text
    assert "turn 2 · last played " in listed
    assert "seated: Red" in listed


def test_a_restored_a_brought_back_and_an_imported_game_have_three_names(tmp_path, toy):
    game = Served(tmp_path, *toy).go_to("night").go_to("day")
    restored = transfer.restore(game.store, game.id, 2)
    game.store.set_deleted(game.id, False)
    transfer.import_game(game.store, archive.read(list(transfer.export_game(game.store, restored))))
    assert len({row.title for row in game.store.games() if not row.deleted}) == 3


def test_delete_says_what_it_did(game):
    said = visit(game.host(), "/").send(press="deleted").text
    assert f"“{game.open_game.title}” is deleted" in said


def test_a_name_that_another_game_has_is_questioned(game):
    page = visit(game.host(), "/host/new/red-strike-practice")
    assert page.names["title"][1] != game.open_game.title
    assert page.send({"title": game.open_game.title}).status == 422
    assert len(game.store.games()) == 1


def test_a_button_pressed_twice_makes_one_game_and_a_fresh_page_another(game):
    host = game.host()
    page = visit(host, "/")
    assert page.send(form="baltic-practice").url == page.send(form="baltic-practice").url
    assert len(game.store.games()) == 2
    visit(host, "/").send(form="baltic-practice")
    assert len(game.store.games()) == 3
