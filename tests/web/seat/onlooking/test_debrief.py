"""The debrief's summary, and what its one file holds."""

import base64
import json
import re

from markupsafe import Markup

from referee.engine.actions.replay import Frame, NearMiss, Spot, Story
from referee.importers.pictures.decoding import written
from referee.web.seat.onlooking.debrief import _findings
from tests.support.pictures import keep_faces, labelled
from tests.support.served import Served

BOAT = written(labelled("SSN"))
FORCES = f"""side,name,type,hex,counter_art
nato,Frigate,surface,0404,
wp,</script><i>Boat,submarine,2020,{BOAT.version}
wp,Cruiser,surface,3030,
"""


def opened(game):
    response = game.request("nato", "/play/debrief?download=1")
    data = json.loads(re.search(r'id="data"[^>]*>(.*?)</script>', response.text)[1])
    return response.text, Markup(response.text.partition("<script")[0]).striptags(), data


def test_it_says_what_each_side_never_found_up_to_when_the_fog_lifted(tmp_path):
    game = Served(tmp_path, "red-strike", FORCES, mode="blind")
    keep_faces(game.store, "red-strike", "SSN")
    game.do("umpire", "umpire-reveal", units=["Cruiser"])
    game.do("umpire", "propose-debrief")
    game.do("umpire", "umpire-reveal", units=["Frigate"])
    html, text, data = opened(game)
    assert "NATO never found 1 of 2 WP units: </script><i>Boat in 2020." in text
    assert "WP never found 1 of 1 NATO unit: Frigate in 0404." in text
    assert "<i>Boat" not in html
    assert base64.b64decode(data["art"][BOAT.version].partition(",")[2]) == BOAT.jpeg
    assert "/play" not in html
    assert [hex for frame in data["frames"] for *_, hex in frame["lines"] if hex] == ["3030"]


def test_a_unit_that_was_missed_and_then_found_did_not_slip_by(tmp_path):
    view = Served(tmp_path, "red-strike", FORCES, mode="blind").view("nato")
    units = {name: Spot("wp", name, "2020") for name in ("Sunk", "Free")}
    frames = [Frame(near_misses=[NearMiss("", spot) for spot in units.values()])]
    findings = _findings(view, Story(frames, "", [], units, frozenset({"Sunk"})), "nato")
    assert [miss.hidden.name for _, miss in findings.near_misses] == ["Free"]


def test_a_game_with_no_hexes_has_its_units_and_no_map(tmp_path):
    game = Served(tmp_path, "red-strike", "side,name,type\nnato,Frigate,surface\nwp,Boat,submarine")
    game.do("umpire", "propose-end")
    html, text, data = opened(game)
    assert "Ended by agreement." in text and 'id="stage"' not in html
    assert sorted(piece[1] for piece in data["frames"][0]["pieces"]["umpire"].values()) == ["Boat", "Frigate"]
