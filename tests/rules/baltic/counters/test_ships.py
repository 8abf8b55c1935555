"""What each side knows of ships and task forces [35.2, 35.7]."""

from referee.rules.baltic.counters.ships import Ship
from tests.support.baltic import GAME
from tests.support.baltic_cards import game_with_cards
from tests.support.served import Served


def test_the_enemy_reads_a_class_line_only_once_it_has_seen_the_ship():
    play = game_with_cards()
    assert not any(ship.nations or ship.notes or str(ship.sam_data) for ship in play.view("nato").all(Ship, "wp"))
    play.do("wp", "reveal", force="TF 1", level="visually identified")
    assert sorted(ship.sam_attack for ship in play.view("nato").all(Ship, "wp")) == [4, 9]


def test_the_json_view_lists_ships_and_counters(tmp_path):
    game = Served(tmp_path, GAME, "side,name,type,hex\nwp,Granite,surface,412\nnato,Alder,DDG,").go_to("detection")

    def units(seat):
        found = game.request(seat, "/api/view").json["units"]
        return [(u["side"], u["name"], u["hex"], u["hits"], u["detected"]) for u in found]

    assert units("wp") == [("wp", "Granite", "0412", 0, False)]
    assert units("nato") == [("nato", "Alder", None, 0, False), ("wp", None, "0412", None, False)]
    game.do("nato", "place", unit="Alder", hex="2012")
    game.do("nato", "set-hits", unit="Alder", hits=2)
    assert ("nato", "Alder", "2012", 2, False) in units("nato")
    assert ("nato", None, "2012", None, False) in units("wp")
