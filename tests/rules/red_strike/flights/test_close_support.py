import pytest

from referee.engine.errors import Refusal
from referee.rules.red_strike.battlefield import hexmarks
from referee.rules.red_strike.battlefield.battles import open_battles
from tests.support.air import MISS, AirWar


def test_cas_needs_a_declared_combat_and_a_target_in_it():
    """[15.5.2.3, 16.4.3.12]"""
    war = AirWar().go_to("combat-1")
    with pytest.raises(Refusal, match="has been declared"):
        war.launch("Fencer")
    war.launch("Fencer", anyway=True)
    with pytest.raises(Refusal, match="has been declared"):
        war.do("wp", "strike", target="HQ")
    with pytest.raises(Refusal, match="not in the declared combat"):
        war.fight_on_the_ground().do("wp", "strike", target="HQ")


def test_no_sweep_flies_in_a_combat_phase():
    with pytest.raises(Refusal, match="Only CAS"):
        AirWar().fight_on_the_ground().launch(escort=["Fulcrum"])


def test_the_defender_flies_cas_first():
    """[15.5.2.3]"""
    war = AirWar().fight_on_the_ground()
    war.launch("Fitter", seen=True)
    war.do("wp", "strike", target="Tanks", dice=[MISS, MISS])
    with pytest.raises(Refusal, match="defender flies CAS first"):
        war.launch("Warthog")


def test_cas_by_missile_puts_a_marker_in_place_of_its_first_hit():
    """[16.4.3.12]"""
    war = AirWar("wp Fencer air missile=SSM").fight_on_the_ground()
    war.set("Fencer", missile="Practice SSM")
    war.launch("Fencer", at="1025")
    with pytest.raises(Refusal, match="not in the declared combat"):
        war.do("wp", "missile-strike", unit="Fencer", target="HQ")
    war.do("wp", "missile-strike", unit="Fencer", target="Tanks", dice=[1])
    assert war["Tanks"].hits == 0
    assert hexmarks.cas_against(war.view(), "wp", [war["Tanks"]])


@pytest.mark.parametrize(
    ("attacker", "hex", "left"), [("wp", "1020", 1), ("wp", "1019", 0), ("nato", "1020", 1), ("nato", "1019", 0)]
)
def test_cas_from_a_fob_uses_its_sortie_unless_the_combat_is_at_hand(attacker, hex, left):
    """[16.1.3, 16.4.3.12]"""
    war = AirWar(f"nato HQ ground hex={hex}\nnato Cobra helicopter base=HQ b=5 ecm=2 capacity=2", flying=attacker)
    war.fight_on_the_ground(attacker).launch("Cobra")
    war.do("nato", "strike", target="Guards")
    assert war["Cobra"].sorties == left


@pytest.mark.parametrize(("action", "fields"), [("strike", {}), ("missile-strike", {"unit": "Warthog"})])
def test_cas_waits_for_the_formations_so_a_withdrawal_leaves_no_marker_for_the_next_combat(action, fields):
    """[15.5.2, 15.5.7]"""
    war = AirWar("wp Second ground role=armor hex=1021 strength=9").go_to("combat-1")
    war.set("Warthog", missile="Practice SSM")
    war.do("wp", "ground-attack", target="Tanks", attackers=["Guards"])
    war.launch("Warthog", seen=True, at="1020" if fields else "1021")
    with pytest.raises(Refusal, match="formations are revealed"):
        war.do("nato", action, **fields, target="Second")
    war.answer("wp")
    war.answer("nato", cas=True)
    war.do("nato", action, **fields, target="Second")


@pytest.mark.parametrize(("action", "fields"), [("strike", {}), ("missile-strike", {"unit": "Cobra"})])
def test_the_special_cas_from_a_fob_is_not_carried_over_to_a_combat_elsewhere(action, fields):
    """[16.1.3]"""
    war = AirWar("nato Cobra helicopter base=Tanks b=5 ecm=2 capacity=2").fight_on_the_ground()
    war.set("Cobra", missile="Practice SSM")
    war.launch("Cobra")
    war.run(lambda t: t.change(open_battles(t)[0], defenders=(war["HQ"].id,), hex="1018"))
    with pytest.raises(Refusal, match="special CAS"):
        war.do("nato", action, **fields, target="Guards")
    war.do("nato", "land")
    war.launch("Cobra")
    war.do("nato", action, **fields, target="Guards")
    assert war["Cobra"].sorties == 0


def revealed(war):
    war.go_to("combat-1").do("wp", "ground-attack", target="Tanks", attackers=["Guards"])
    war.answer("wp")
    war.answer("nato")
    return war


def test_a_defender_that_launches_unasked_still_flies_first():
    """[15.5.2.3]"""
    war = revealed(AirWar())
    war.launch("Warthog", seen=True)
    assert not war.question("wp")
    war.do("nato", "strike", target="Guards", dice=[MISS])
    assert war.question("wp").title == "Give the word"


def test_in_a_blind_game_no_supply_is_spent_on_cas_that_the_roll_will_not_wait_for():
    war = AirWar(mode="blind")
    points = revealed(war).points("nato")
    with pytest.raises(Refusal, match="Wait for my close air support"):
        war.launch("Warthog")
    assert war.points("nato") == points
