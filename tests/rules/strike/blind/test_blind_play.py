"""Paths, standing orders and what each side is told in a blind game."""

import pytest

from referee.engine.actions import umpire
from referee.engine.errors import Refusal
from referee.engine.play.turns import Turn
from referee.engine.state.questions import Waiting
from referee.rules.gulf_strike.territory import occupation
from referee.rules.strike import paths
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.units import LastKnown, Marker, Unit, where
from referee.rules.strike.detection import scouting
from referee.rules.strike.orders import standing_orders
from tests.support.blind import airborne, begun, painted
from tests.support.ghosts import picture
from tests.support.play import Play, named
from tests.support.served import Served

HEAD = "side,name,type,model,role,nation,hex,ma,aa,capacity\n"
RAID = "wp,Fencer,air,,,,1030,40,,3\n"
SENTRY = "nato,Sentry,ewda,E-3A,,US,1010\n"


def blind(units, **options):
    return Play("red-strike", HEAD + units, mode="blind", track_sequence=False, **options)


def raid(units="", **options):
    play = blind(RAID + units, **options)
    airborne(play, "Fencer")
    return play


def pictures(play, *viewers):
    return [picture(play.view(viewer)) for viewer in viewers]


def hex_of(play, name):
    return where(play.view(), play[name])


def test_failed_attempts_tell_nobody_but_the_umpire():
    play = raid(SENTRY)
    before = pictures(play, "nato", "table")
    # The Sentry tries at range 10, and again when the raid has spent 10 MP, in its own hex.
    play.do("wp", "move-path", path="1010", dice=[8, 8])
    assert pictures(play, "nato", "table") == before
    assert "Sentry" not in play.log("wp")
    assert play.rolled() == [("nato", "detection", 8)] * 2
    assert play.log().count(scouting.NEAR_MISS) == 2


def test_a_success_is_told_to_the_detector_alone():
    seen, unseen = raid(SENTRY), raid(SENTRY)
    seen.do("wp", "move-path", path="1018", dice=[7])
    unseen.do("wp", "move-path", path="1018", dice=[8])
    assert seen["Fencer"].detected and not unseen["Fencer"].detected
    assert "Detected at 1020: Fencer" in seen.log("nato")
    assert where(seen.view("nato"), named(seen.view("nato"), "Fencer")) == "1018"
    assert pictures(seen, "wp", "table") == pictures(unseen, "wp", "table")


@pytest.mark.parametrize(("stop", "end"), [(True, "1024"), (False, "1020")])
def test_the_mover_stops_where_it_learns_something(stop, end):
    play = blind("nato,Orion,mpa,,,,1030\nwp,Victor,submarine,,,,1022")
    airborne(play, "Orion")
    play.do("nato", "move-path", path="1020", stop=stop, dice=[5])
    assert (hex_of(play, "Orion"), play.knows("nato", "Victor")) == (end, True)
    if stop:
        play.do("nato", "move-path", dice=[])
        assert hex_of(play, "Orion") == "1020"


@pytest.mark.parametrize(("when", "ranges"), [("late", [16, 6, 1, 0]), ("early", [20, 15, 5, 0])])
def test_each_band_gives_one_try_at_the_range_ordered(when, ranges):
    play = blind("wp,Fencer,air,,,,1035,40\n" + SENTRY, range_bands=True)
    airborne(play, "Fencer")
    play.do("nato", "set-search", when=when)
    play.do("wp", "move-path", path="1010", dice=[10] * 4)
    assert [int(line.split("at range ")[1].split()[0]) for line in play.log().splitlines() if "Near" in line] == ranges


def test_the_strategic_map_gives_three_tries():
    play = blind("wp,Bear,air,,,,F14,200\nnato,Sentry,ewda,E-3A,,US,F10", advanced=True)
    airborne(play, "Bear")
    play.do("wp", "move-path", path="F10", dice=[10] * 3)
    assert play.view().get(Marker, play["Bear"].marker).spent == 40


@pytest.mark.parametrize(
    ("path", "problem"),
    [
        ("1025 banana", "“BANANA” is not a hex"),
        ("1025 E20", "gap at E20"),
        ("1005 1030", "too long at 1021"),
        ("1042", "leaves the map at 1041"),
        ("1030", "other than 1030"),
    ],
)
def test_a_bad_path_is_refused_where_it_fails_and_moves_nothing(path, problem):
    play = raid(SENTRY)
    painted(play, {})
    assert problem in paths.plot(play.view("wp"), play.view("wp").mine(Marker)[0], path).problem
    with pytest.raises(Refusal, match=problem):
        play.do("wp", "move-path", path=path, dice=[])
    assert hex_of(play, "Fencer") == "1030"


def test_no_allowance_or_override_lets_a_path_run_past_the_limit():
    with pytest.raises(Refusal, match="too long"):
        raid().do("wp", "move-path", path="1001 1099 " * 900, anyway=True)


def test_ships_pay_for_the_coast_and_keep_off_the_land():
    play = blind("wp,Cruiser,surface,,,,1010,30")
    painted(play, {"sea": "1010 1011", "clear coast": "1012", "clear": "1013"})
    view = play.view("wp")
    assert paths.plot(view, view.mine(Marker)[0], "1012").cost == 6
    assert "cannot enter 1013" in paths.plot(view, view.mine(Marker)[0], "1014").problem


def test_the_form_previews_the_path():
    assert "3 hexes, 3 of 40 MP: 1029 1028 1027" in raid().fields("wp", "move-path", path="1027")["path"].help


def test_a_path_is_taken_back_only_after_a_warning_and_with_consent_or_by_the_umpire():
    play = raid()
    play.do("wp", "move-path", path="1025")
    before = pictures(play, "nato", "table")
    play.do("wp", "undo")
    assert "tells the other side" in play.question("wp").help
    play.answer("wp", ask="no")
    assert hex_of(play, "Fencer") == "1025"
    play.do("umpire", "undo")
    assert hex_of(play, "Fencer") == "1030"
    assert pictures(play, "nato", "table") == before


def test_a_placed_unit_may_be_found_and_is_taken_back_only_with_consent():
    play = begun(blind("nato,Frigate,surface,,,,1010\nwp,Victor,submarine,,,,3030"))
    play.do("wp", "place", unit="Victor", hex="1011", dice=[4])
    assert (play.knows("nato", "Victor"), play.knows("wp", "Frigate")) == (True, False)
    play.do("wp", "undo")
    assert play.question("wp")


def test_a_lost_track_ages_and_is_found_again_as_a_new_contact():
    play = begun(blind("nato,Frigate,surface,,,,1010\nwp,Victor,submarine,,,,3030"))
    play.do("wp", "place", unit="Victor", hex="1011", dice=[4])
    first, [label] = named(play.view("nato"), "Victor").id, play.view("nato").theirs(Marker)
    play.do("nato", "place", unit="Frigate", hex="2020")
    for _ in range(2):
        play.do("umpire", "next-phase")
    view = play.view("nato")
    [trace] = view.all(LastKnown)
    assert (trace.hex, trace.age(view), view.theirs(Unit), view.theirs(Marker)) == ("1011", 2, [], [])
    assert not play.view("wp").all(LastKnown)
    assert "track" not in play.log("wp") + play.log("table")
    play.do("wp", "place", unit="Victor", hex="2021", dice=[4])
    assert named(view, "Victor").id != first
    assert view.theirs(Marker)[0].name != label.name == play.view("wp").mine(Marker)[0].name
    assert not view.all(LastKnown)


FIGHTERS = "".join(f"nato,Eagle {n},air,,fighter,,1010,,8,3\n" for n in (1, 2, 3))


def reacting(play):
    """NATO's fighters, and a raid that it has detected."""
    play.run(lambda t: markers.reveal(t, [play["Fencer"]], ""))
    fighters, marker = [play[f"Eagle {n}"] for n in (1, 2, 3)], play.view().get(Marker, play["Fencer"].marker)
    return fighters, marker


@pytest.mark.parametrize(
    ("terms", "verdict"),
    [
        ({"answer": "no"}, "no"),
        ({"answer": "ask"}, "ask"),
        ({"centre": "1025", "radius": 5}, "yes"),
        ({"centre": "1025", "radius": 4}, "no"),
        ({"smallest": 2}, "no"),
        ({"reserve": 2}, "yes"),
        ({"reserve": 3}, "no"),
    ],
)
def test_the_conditions_of_a_standing_order(terms, verdict):
    play = raid(FIGHTERS)
    play.do("nato", "set-order", reaction="intercept", **terms)
    fighters, marker = reacting(play)
    assert standing_orders.verdict(play.view(), standing_orders.INTERCEPT, fighters[0], marker) == verdict


def test_a_units_own_order_comes_before_its_sides_and_is_secret():
    play = raid(FIGHTERS)
    before = pictures(play, "wp", "table")
    play.do("nato", "set-order", reaction="intercept", answer="no")
    play.do("nato", "set-order", reaction="intercept", units=["Eagle 2", "Eagle 3"], answer="yes")
    play.do("nato", "set-order", reaction="intercept", units=["Eagle 3"], answer="side")
    fighters, marker = reacting(play)
    assert [standing_orders.verdict(play.view(), standing_orders.INTERCEPT, unit, marker) for unit in fighters] == [
        "no",
        "yes",
        "no",
    ]
    assert pictures(play, "wp", "table") == before


def has_fired(play, side):
    return (side, "attack") in [(who, die) for who, die, _ in play.rolled()]


def patrolled(answer, **options):
    """A raid flies past NATO's CAP, already detected."""
    play = raid("nato,Base,base,,,,1015,,,5\nnato,Eagle,air,,fighter,,1015,60,8,3\n", **options)
    play.do("nato", "place-cap", unit="Eagle", hex="1020")
    play.do("nato", "set-order", reaction="cap", answer=answer)
    play.do("nato", "set-order", reaction="intercept", answer="no")
    play.set("Fencer", detected=True)
    play.run(lambda t: markers.tidy(t, t.get(Marker, play["Fencer"].marker)))
    play.do("wp", "move-path", path="1021", stop=False)
    return play


@pytest.mark.parametrize(("answer", "is_attacked"), [("yes", True), ("no", False)])
def test_a_cap_follows_its_order_with_no_question(answer, is_attacked):
    play = patrolled(answer)
    assert (has_fired(play, "nato"), play.question("nato")) == (is_attacked, None)
    assert ("attacked" in play.log("wp")) == is_attacked


def test_ask_me_halts_the_move_without_a_reason_and_asks_once():
    play = patrolled("ask")
    assert (hex_of(play, "Fencer"), play.view("wp").all(Waiting)) == ("1024", [])
    assert "at 1024" in play.question("nato").title
    play.answer("nato", units=[])
    assert (hex_of(play, "Fencer"), play.question("nato")) == ("1021", None)


def test_with_checkpoints_a_side_with_a_decision_looks_like_one_without():
    asking, silent = (patrolled(answer, checkpoints=True) for answer in ("ask", "no"))
    for play in (asking, silent):
        assert not play.question("nato")
        play.do("wp", "checkpoint")
        play.answer("wp")
    assert pictures(asking, "wp", "table") == pictures(silent, "wp", "table")
    assert not silent.question("nato").fields
    asking.answer("nato", units_1=["Eagle"])
    assert has_fired(asking, "nato")


def test_every_movement_segment_ends_with_a_checkpoint():
    play = Play("red-strike", mode="blind", checkpoints=True).go_to("initiative-1")
    play.do("wp", "next-phase")
    play.answer("nato")
    assert play.view().one(Turn).phase == "initiative-1"
    play.answer("wp")
    assert play.view().one(Turn).phase == "reaction-1"


def test_a_phase_that_is_ending_cannot_be_ended_again():
    play = Play("red-strike", mode="blind", checkpoints=True).go_to("initiative-1")
    play.do("wp", "next-phase")
    for seat in ("wp", "nato", "umpire"):
        with pytest.raises(Refusal, match="cannot end yet"):
            play.do(seat, "next-phase", anyway=True)
    play.do("umpire", "undo")
    play.do("wp", "next-phase")
    assert play.question("nato")


def test_an_empty_blind_game_takes_corrections_at_once_and_keeps_them_secret(tmp_path):
    units = "side,name,type,hex\nnato,Frigate,surface,0412\nwp,Akula,submarine,3030"
    game = Served(tmp_path, "red-strike", units, mode="blind", practice=False)
    before = game.request("nato", "/api/view").data
    game.do("wp", "place", unit="Akula", hex="2020")
    game.do("wp", "set-hits", unit="Akula", hits=1)
    [akula] = game.request("wp", "/api/view").json["units"]
    assert (akula["hex"], akula["hits"], akula["detected"]) == ("2020", 1, False)
    assert game.request("nato", "/api/view").data == before


GROUND = "nato,Cavalry,ground,,armor,,1010\nwp,Tanks,ground,,armor,,1015\n"


def test_hidden_ground_units_are_found_by_marching_into_them_and_lost_again():
    play = blind(GROUND, hidden_ground=True)
    before = pictures(play, "wp", "table")
    play.do("nato", "march", units=["Cavalry"], path="1012")
    assert pictures(play, "wp", "table") == before
    assert not play.knows("nato", "Tanks")
    play.set("Cavalry", moved_in=0)
    play.do("nato", "march", units=["Cavalry"], path="1020", stop=False)
    assert (play["Cavalry"].hex, play.knows("nato", "Tanks"), play.knows("wp", "Cavalry")) == ("1014", True, True)
    play.do("nato", "march", units=["Cavalry"], path="1010", anyway=True)
    play.do("umpire", "next-phase")
    assert (play.view("nato").theirs(Unit), [each.hex for each in play.view("nato").all(LastKnown)]) == ([], ["1015"])
    assert not play.view("table").all(Unit)


def test_with_no_umpire_nothing_moves_until_both_sides_are_ready():
    play = raid("wp,Victor,submarine", practice=False)
    with pytest.raises(Refusal, match="Still to do so: NATO and WP"):
        play.do("wp", "move-path", path="1025")
    with pytest.raises(Refusal, match=r"no map is painted.*hexes: Victor.*ratings: Victor"):
        play.do("wp", "declare-ready")
    play.do("wp", "declare-ready", anyway=True)
    play.do("nato", "declare-ready", anyway=True)
    play.do("wp", "move-path", path="1025")


def test_the_readiness_list_does_not_depend_on_the_enemy():
    def listed(play):
        return play.state.game.displays["readiness"].build(play.view("nato"))

    few, many = (blind(SENTRY + more, practice=False, advanced=True) for more in ("", RAID + "wp,Victor,submarine"))
    assert listed(few) == listed(many)
    assert "E-3A v air" in str(listed(few))


@pytest.mark.parametrize("is_seated", [True, False])
def test_a_missing_number_in_mid_move_is_put_to_the_umpire_and_never_to_a_player(is_seated):
    play = raid(SENTRY, practice=False, range_bands=True)
    if is_seated:
        play.run(umpire.take_seat)
    play.do("wp", "move-path", path="1028", anyway=True, dice=[])
    assert (play.question("nato"), play.question("wp"), play.view().all(Waiting)) == (None, None, [])
    assert bool(play.question("umpire")) == is_seated


def test_a_number_that_the_umpire_enters_in_mid_move_is_told_to_nobody():
    play = raid(SENTRY, practice=False, range_bands=True)
    play.run(umpire.take_seat)
    before = pictures(play, "nato", "table")
    play.do("wp", "move-path", path="1028", anyway=True, dice=[])
    play.answer("umpire", dice=[10], **{play.question("umpire").fields[0].name: 3})
    assert hex_of(play, "Fencer") == "1028"
    assert pictures(play, "nato", "table") == before
    assert "entered" not in play.log("wp")


def test_a_base_that_is_ordered_to_stay_down_does_not_keep_the_next_one_down():
    units = """side,name,type,role,hex,base,ma,aa,capacity
        wp,Fencer,air,,1030,,40,,3
        nato,Sentry,ewda,,1010
        nato,Near,base,,1018,,,,4
        nato,Far,base,,1016,,,,4
        nato,Idle,air,fighter,,Near,60,5,3
        nato,Eager,air,fighter,,Far,60,5,3"""
    play = Play("red-strike", units, mode="blind", track_sequence=False, track_sorties=False, track_supply=False)
    airborne(play, "Fencer")
    play.run(lambda t: t.add(standing_orders.Order(side="nato", name="intercept", unit=play["Idle"].id, answer="no")))
    play.do("umpire", "umpire-reveal", units=["Fencer"])
    play.do("wp", "move-path", path="1019")
    assert has_fired(play, "nato")
    assert play["Eager"].worn and not (play["Idle"].worn or play["Idle"].marker)


def test_whoever_overruns_an_airbase_is_not_told_what_stood_on_it():
    units = "side,name,type,hex,base,strength\na,Tanks,ground,1011,,6\nb,Field,base,1010\nb,Zebrafish,air,,Field"
    play = Play("gulf-strike", units, mode="blind")
    play.run(lambda t: occupation.occupy(t, [play["Tanks"]], "1010"))
    assert play["Zebrafish"].lost and "Zebrafish" in play.log("b")
    assert "Zebrafish" not in play.log("a") + play.log("table")
