import pytest

from referee.engine.errors import Refusal
from tests.support.air import MISS, SEEN, UNSEEN, AirWar, on_patrol


@pytest.mark.parametrize(("ecm", "hits"), [(6, 1), (5, 0)])
def test_a_detected_interceptor_and_the_escort_fire_at_once(ecm, hits):
    """The escort has the Fencer's ECM of 6."""
    war = AirWar()
    war.launch("Fencer", escort=["Fulcrum"], seen=True, at="1015")
    war.intercept("nato", "Eagle", dice=[SEEN, 8, ecm, 7, 5])
    assert war.attacks() == [("Eagle", "Fulcrum"), ("Fulcrum", "Eagle")]
    assert "16.5" in war.cited("wp")
    assert [war[name].hits for name in ("Fulcrum", "Eagle", "Fencer")] == [hits, 1, 0]
    assert (war["Eagle"].marker, war["Fencer"].aborted) == ("", False)


@pytest.mark.parametrize(("reply", "hits"), [([6, MISS], 1), ([7], 0)])
def test_an_undetected_interceptor_fires_first_and_its_hits_weaken_the_reply(reply, hits):
    war = AirWar()
    war.launch(escort=["Fulcrum"], seen=True, at="1015")
    war.intercept("nato", "Eagle", dice=[UNSEEN, 8, MISS, *reply])
    assert (war["Fulcrum"].hits, war["Eagle"].hits) == (1, hits)
    assert not war["Fulcrum"].marker


def test_only_surplus_interceptors_get_past_the_escort():
    war = AirWar()
    war.launch("Fencer", escort=["Fulcrum"], seen=True, at="1015")
    war.intercept("nato", "Eagle", "Hornet", dice=[SEEN])
    eagle, hornet = war["Eagle"].id, war["Hornet"].id
    war.answer("nato", dice=[], **{eagle: "Fencer", hornet: "Fencer"})
    assert "every escort" in war.question("nato").help
    war.answer("nato", dice=[8, MISS, MISS, MISS], **{eagle: "Fencer", hornet: "Fulcrum"})
    assert ("Fulcrum", "Hornet") in war.attacks()
    assert war["Fencer"].aborted


@pytest.mark.parametrize(
    ("jettison", "shot", "hits"), [([], [3, MISS], 1), ([], [4], 0), (["Falcon"], [5, MISS], 1), (["Falcon"], [6], 0)]
)
def test_a_multirole_unit_fights_at_half_or_gives_up_its_strike(jettison, shot, hits):
    war = AirWar(flying="nato")
    war.launch("Falcon", seen=True, at="1025")
    war.intercept("wp", "Flogger", dice=[SEEN])
    war.answer("nato", jettison=jettison, dice=[MISS, *shot])
    assert war["Flogger"].hits == hits
    assert (war.fields("nato", "strike") is None) == bool(jettison)


@pytest.mark.parametrize(("shot", "hits"), [([5, MISS], 1), ([6], 0)])
def test_a_multirole_unit_has_its_full_rating_after_bombing(shot, hits):
    war = AirWar(flying="nato")
    war.launch("Falcon", seen=True)
    war.do("nato", "strike", target="Guards", dice=[MISS])
    war.intercept("wp", "Flogger", dice=[SEEN, MISS, *shot])
    assert war["Flogger"].hits == hits


@pytest.mark.parametrize(("hex", "hits"), [("1005", 1), ("1004", 0)])
def test_an_e3a_helps_within_ten_hexes(hex, hits):
    war = AirWar(f"nato Sentry ewda model=E-3A hex={hex}")
    war.launch("Fitter", seen=True, at="1015")
    war.intercept("nato", "Eagle", dice=[SEEN, 9, MISS][: 2 + hits])
    assert war["Fitter"].hits == hits


@pytest.mark.parametrize(("shot", "hits"), [([8, MISS], 1), ([9], 0)])
def test_bvr_is_once_a_mission_and_the_interception_goes_on(shot, hits):
    war = AirWar()
    war.launch("Fitter", escort=["Fulcrum"], seen=True, at="1015")
    with pytest.raises(Refusal, match="reach 4"):
        war.do("nato", "intercept", units=["Eagle"], bvr=4)
    war.intercept("nato", "Eagle", bvr=3, dice=[5])
    assert war["Eagle"].bvr_spent
    assert "Eagle" not in war.log("wp")
    war.answer("nato", outcome="fight", dice=[SEEN, *shot, MISS])
    assert war["Fulcrum"].hits == hits
    assert "16.5" in war.cited("wp")


def test_a_bvr_rating_is_asked_of_its_owner_alone():
    war = AirWar()
    war.launch("Fitter", seen=True, at="1015")
    war.do("nato", "intercept", units=["Hornet"], bvr=2)
    war.answer("nato", **{"cell:2": 4})
    assert "F-18" not in war.log("wp")
    war.answer("nato", outcome="fight", dice=[UNSEEN, 4, MISS])
    assert war["Fitter"].hits == 1


def test_no_bvr_at_helicopters_which_take_cover():
    war = AirWar("wp Fitter helicopter", helicopter_cover=True)
    war.launch("Fitter", seen=True, at="1015")
    with pytest.raises(Refusal, match="against helicopters"):
        war.do("nato", "intercept", units=["Eagle"], bvr=1)
    war.intercept("nato", "Eagle", cover="woods", dice=[SEEN, 8, 3])
    assert war["Fitter"].hits == 0


def test_an_ace_is_made_by_scoring_unhurt_and_unmade_by_a_hit():
    war = on_patrol(aces=True)
    war.launch("Fitter", seen=True, at="1015")
    war.do("nato", "intercept", units=["Eagle"], dice=[SEEN, 8, MISS])
    war.do("wp", "land")
    war.launch(escort=["Fulcrum"], seen=True, at="1015")
    war.do("nato", "intercept", units=["Eagle"], dice=[9, MISS, 7, MISS])
    assert (war["Fulcrum"].hits, war["Eagle"].ace, war["Fulcrum"].ace) == (1, False, False)


def test_an_interceptor_that_a_multirole_unit_engages_attacks_no_other_striker():
    """[16.4.3.5]"""
    war = AirWar("nato Warthog air\nnato Avenger air role=strike base=Home b=7 capacity=3", "nato")
    war.launch("Avenger", "Falcon", seen=True, at="1025")
    war.intercept("wp", "Flogger", dice=[SEEN])
    war.answer("nato", dice=[MISS, MISS])
    assert war.attacks() == [("Flogger", "Falcon"), ("Falcon", "Flogger")]


def test_an_interceptor_that_nobody_engages_picks_its_target():
    war = AirWar(flying="nato")
    war.launch("Falcon", "Warthog", seen=True, at="1025")
    war.intercept("wp", "Flogger", dice=[SEEN])
    war.answer("nato", decline=["Falcon"])
    war.answer("wp", dice=[MISS], **{war["Flogger"].id: "Warthog"})
    assert war.attacks() == [("Flogger", "Warthog")]


@pytest.mark.parametrize(
    ("named", "chosen", "first"),
    [
        (("Eagle", "Hornet"), "", "Eagle"),
        (("Hornet", "Eagle"), "", "Hornet"),
        (("Eagle", "Hornet"), "Hornet", "Hornet"),
    ],
)
def test_an_escort_answers_the_interceptor_that_its_enemy_puts_first(named, chosen, first):
    """[16.5]"""
    war = AirWar()
    war.launch(escort=["Fulcrum"], seen=True, at="1015")
    war.intercept("nato", *named, dice=[SEEN])
    war.answer("nato", dice=[MISS] * 3, **({war.question("nato").fields[0].name: chosen} if chosen else {}))
    assert ("Fulcrum", first) in war.attacks()


@pytest.mark.parametrize(("ecm", "hits"), [(2, 0), (3, 1)])
def test_cover_helps_a_helicopter_whose_ecm_is_down_to_0(ecm, hits):
    """[30.27]"""
    war = AirWar("wp Fitter helicopter ecm=0", helicopter_cover=True)
    war.launch("Fitter", seen=True, at="1015")
    war.intercept("nato", "Eagle", cover="mountain", dice=[SEEN, 8, ecm])
    assert war["Fitter"].hits == hits


@pytest.mark.parametrize("further", [0, 3])
def test_bad_weather_halves_a_bvr_range_that_has_yet_to_be_entered(further):
    """[30.14]"""
    war = AirWar(flying="")
    war.do("umpire", "bad-weather")
    war.go_to("initiative-1").launch("Fitter", seen=True, at="1015")
    war.do("nato", "intercept", units=["Hornet"], bvr=2)
    war.answer("nato", **{"cell:2": 4})
    war.answer("nato", **{"cell:3": further})
    assert bool(war["Hornet"].marker) == bool(further)


@pytest.mark.parametrize(("die", "hits"), [(1, 1), (2, 0)])
def test_a_single_sortie_with_its_bombs_rounds_its_aa_once(die, hits):
    """[1.8, 16.2.2, 30.9] A quarter of 5 is 1."""
    war = AirWar("wp Fishbed air ecm=0", flying="nato", single_sortie=True)
    war.launch("Falcon", single=True, seen=True, at="1025")
    war.intercept("wp", "Fishbed", dice=[SEEN])
    war.answer("nato", dice=[MISS, die])
    assert war["Fishbed"].hits == hits


@pytest.mark.parametrize(("jettison", "reply", "hits"), [([], [3, MISS], 1), ([], [4], 0), (["Fitter"], [6, MISS], 1)])
def test_a_hit_multirole_unit_that_would_press_on_fights_at_half(jettison, reply, hits):
    """AA 7 less its hit is 6, or 3 with its bombs [16.2.2, 30.2]."""
    war = AirWar("wp Fitter air role=multirole aa=7", doctrine=True)
    war.launch("Fitter", seen=True, at="1015")
    war.intercept("nato", "Eagle", dice=[UNSEEN, 8, MISS])
    war.answer("wp", jettison=jettison, dice=reply)
    if not jettison:
        war.answer("wp", units=["Fitter"])
    assert (war["Fitter"].hits, war["Eagle"].hits) == (1, hits)
    assert (war.fields("wp", "strike") is None) == bool(jettison)
