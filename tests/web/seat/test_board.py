"""The board list on a seat's pages."""

from tests.support.served import Served


def confirmed(folder, **options):
    game = Served(folder, **options).go_to("initiative-1")
    for side in ("nato", "wp"):
        game.do(side, "board-done")
    return game


def test_a_hit_stays_on_now_however_much_happens_and_the_umpire_sees_who_is_behind(tmp_path):
    game = confirmed(tmp_path, mode="blind")
    game.do("nato", "set-hits", unit="Blue Cavalry", hits=1)
    for hex in ("2417", "2418", "2419", "2420") * 4:
        game.do("wp", "place", unit="Red Army HQ", hex=hex)
    page = game.request("nato", "/play").text
    assert "Blue Cavalry in 1915: mark 1 hit in all." in page
    assert "Move Red Army HQ from 2317 to 2420." in page
    game.do("wp", "board-done")
    desk = game.request("umpire", "/play").text
    assert "2 changes behind" in desk and "Up to date" in desk


def test_a_marker_that_moves_is_one_line_whatever_is_under_it(tmp_path):
    game = confirmed(tmp_path)
    game.do("wp", "launch", strike=["Fencer 1", "Fencer 2"])
    game.do("wp", "board-done")
    game.do("wp", "move-marker", marker="Air A", hex="2517")
    page = game.request("wp", "/play/board").text
    assert "Move Air A from" in page and "Fencer" not in page
    assert len(game.request("wp", "/api/board").json["changes"]) == 2
    assert "Fencer 1" in game.request("wp", "/play/board?whole=1").text
