"""The counters' own art goes to those seats alone that know the unit."""

import pytest

from referee.importers.pictures.decoding import written
from tests.support.pictures import keep_faces, labelled
from tests.support.served import Served
from tests.support.twins import assert_twins, everything

FRIGATE, FRONT, BACK, BOAT = (written(labelled(text)) for text in ("FF", "8", "4", "SSN"))
HEADER = "side,name,type,hex,strength,counter_art\n"
FORCES = f"""{HEADER}nato,Frigate,surface,0404,,{FRIGATE.version}
wp,Division,ground,1010,8,{FRONT.version} {BACK.version}
"""


def served(folder, units, title="red-strike", mode="blind"):
    game = Served(folder, title, units, mode=mode)
    keep_faces(game.store, title, "FF", "8", "4", "SSN")
    return game


def face(game, seat, name):
    return game.request(seat, f"/play/forces/{game.id_of(seat, name)}/art")


def test_a_hidden_units_art_changes_no_byte_until_it_is_detected(tmp_path):
    plain = served(tmp_path / "a", f"{FORCES}wp,Boat,submarine,0808,,\n")
    drawn = served(tmp_path / "b", f"{FORCES}wp,Boat,submarine,0808,,{BOAT.version}\n")
    assert_twins(plain, drawn, "nato")
    assert BOAT.jpeg not in [body for _, _, body in everything(drawn, "table").values()]
    assert drawn.request("nato", f"/play/forces/{drawn.id_of('wp', 'Boat')}/art").status_code == 404

    drawn.do("umpire", "umpire-reveal", units=["Boat"])
    assert face(drawn, "nato", "Boat").data == BOAT.jpeg
    for page in ("/play/map/picture", "/play/forces?of=wp", "/play/map/hex?at=0808"):
        assert BOAT.version in drawn.request("nato", page).text


def test_a_flipped_counter_shows_its_back_and_never_its_front(tmp_path):
    game = served(tmp_path, f"{FORCES}wp,Brigade,ground,1111,8,{FRONT.version}\n", mode="table")
    assert face(game, "nato", "Division").data == FRONT.jpeg
    for name in ("Division", "Brigade"):
        game.do("wp", "edit-unit", unit=name, flipped=True)
    assert face(game, "nato", "Division").data == BACK.jpeg
    assert face(game, "nato", "Brigade").status_code == 404


def test_a_face_that_the_box_lacks_leaves_our_own_symbol(tmp_path):
    game = Served(tmp_path, "red-strike", FORCES)
    assert "/art" not in game.request("nato", "/play/map/picture").text + game.request("nato", "/play/forces").text


@pytest.mark.parametrize(("title", "side", "enemy"), [("red-strike", "wp", "nato"), ("gulf-strike", "b", "a")])
def test_a_false_contact_has_the_art_of_the_counter_that_it_copies(tmp_path, title, side, enemy):
    game = served(tmp_path, f"{HEADER}{side},Boat,submarine,0808,,{BOAT.version}\n", title)
    game.do("umpire", "plant-contact", fools=enemy, type="submarine", like="Boat", name="Ghost", hex="0505")
    assert face(game, enemy, "Ghost").data == BOAT.jpeg


def test_a_baltic_ship_and_flight_have_art_for_their_owner(tmp_path):
    rows = f"{HEADER}wp,Boat,surface,0808,,{BOAT.version}\nwp,Scout,mpa,0909,,{FRONT.version}\n"
    game = served(tmp_path, rows, "baltic-approaches", "table")
    assert [face(game, "wp", name).data for name in ("Boat", "Scout")] == [BOAT.jpeg, FRONT.jpeg]
    assert not any(thing.art for thing in game.view("nato").things.by_id.values())
