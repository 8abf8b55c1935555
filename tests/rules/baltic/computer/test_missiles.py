"""The computer's missiles. The practice P-15M flies 4 hexes a turn, and the 3M44 needs a relay beyond 10."""

from referee.rules.baltic.counters.airborne import Missiles
from tests.support.baltic_computer import HOME, RAIDER, defended, sighted, think


def launched(hex, **options):
    play, computer = defended(RAIDER.replace("5250", hex), **options)
    play.go_to("detection").do("nato", "reveal", force="TF 5", level="radar identified")
    think(play.go_to("first-ssms"), computer)
    return play, computer


def test_it_launches_what_needs_no_relay_moves_it_and_strikes():
    play, computer = launched("5040")
    assert [(each.model, each.number) for each in play.view().all(Missiles)] == [("P-15M", 4)]
    for turn, left in ((2, 11), (3, 7), (4, 3)):
        think(play.go_to("movement", turn), computer)
        assert play.view().distance(play.view("nato").all(Missiles)[0].hex, "5040") == left
    think(play.go_to("movement", 5), computer)
    assert play.question("nato").title.startswith("4 × P-15M")


def test_it_launches_nothing_that_would_arrive_after_the_last_turn():
    assert not launched("5040", last_turn=4)[0].view().all(Missiles)


def test_35_94_a_patrol_relays_for_what_needs_it():
    play, computer = sighted("wp,Albatros,mpa,Practice patrol,6446", fleet=HOME.replace("6050", "6450"))
    think(play.go_to("first-ssms"), computer)
    assert {each.model: each.relay for each in play.view().all(Missiles)} == {"3M44": play["Albatros"].id, "P-15M": ""}


def test_17_82_a_carrier_climbs_to_launch_and_then_keeps_its_target_ahead():
    play, computer = sighted("wp,Berkut,air,Practice striker,7050,,,,,,,,,,,,,2,naval-strike,AS-6,2", ssms="neither")
    think(play.go_to("movement"), computer)
    assert play["Berkut"].altitude == "medium" and not play.view().all(Missiles)
    (launch,) = [each for each in think(play.go_to("movement", 2), computer) if each.action == "asm-launch"]
    assert launch.fields["range"] == play.view().distance(play["Berkut"].hex, "5250")
    think(play.go_to("movement", 3), computer)
    assert [(each.number, each.poor_link) for each in play.view().all(Missiles)] == [(2, False)]
