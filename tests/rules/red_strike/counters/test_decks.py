"""Which aircraft can use a carrier [16.2.6, 17.1.1]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.red_strike.flights import landing
from tests.support.air import as_csv
from tests.support.play import Play

FORCES = """
    nato Home base hex=1010 nation=US capacity=5
    nato Far base hex=1030 nation=US capacity=5
    nato Nimitz surface role=carrier hex=1011 nation=US deck=3
"""


def war(more):
    return Play("red-strike", as_csv(FORCES + more))


@pytest.mark.parametrize(
    ("counter", "haven", "may_ferry"),
    [
        ("mpa model=P-3C", "Far", False),
        ("air model=F-15", "Far", False),
        ("air model=Unheard-of", "Far", True),
        ("air model=F-14", "Nimitz", True),
        ("mpa model=S-3", "Nimitz", True),
        ("helicopter", "Nimitz", True),
    ],
)
def test_only_a_naval_type_is_diverted_to_a_carrier_and_no_land_based_one_is_offered_it(counter, haven, may_ferry):
    play = war(f"nato Flyer {counter} nation=US base=Home ma=150 b=3").go_to("initiative-1")
    offered = dict(play.fields("nato", "ferry", unit="Flyer")["to"].choices)
    assert (play["Nimitz"].id in offered) == may_ferry
    play.set("Home", lost=True)
    assert landing.destination(play.view(), play["Flyer"], "1010").name == haven


def test_an_unknown_type_from_a_sunk_carrier_lands_on_another():
    """[17.1.1.3]"""
    play = war("nato Ike surface role=carrier hex=1012\nnato Flyer air base=Ike ma=150")
    play.set("Ike", lost=True)
    assert landing.destination(play.view(), play["Flyer"], "1011").name == "Nimitz"


@pytest.mark.parametrize(("model", "haven"), [("F-14", "Far"), ("AV-8B", "Nimitz")])
def test_a_small_carrier_is_known_by_its_class(model, haven):
    """[17.1.1.2]"""
    play = war(f"nato Nimitz surface model=LHA\nnato Flyer air model={model} base=Home ma=150")
    assert landing.refuge(play.view(), play["Flyer"], "1010").name == haven


def test_a_land_based_type_is_not_put_on_a_carrier_by_hand():
    play = war("nato Orion mpa model=P-3 base=Home")
    with pytest.raises(Refusal, match="land-based"):
        play.do("nato", "edit-unit", unit="Orion", base="Nimitz")
    with pytest.raises(Refusal, match="land-based"):
        play.do("nato", "add-unit", type="mpa", name="Second", model="P-3", base="Nimitz")
