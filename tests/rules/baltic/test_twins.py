"""Two games that differ only in the WP's secrets look the same to NATO and to the table, byte for byte."""

import re
from unittest import mock

from referee.engine.actions.common import write_cells
from referee.engine.dice import derive_roll
from referee.engine.play import table
from referee.engine.state.questions import Question
from referee.rules.baltic.attacks.damage import GUIDED
from referee.rules.baltic.counters.airborne import Flight, Missiles
from referee.rules.baltic.counters.ships import VISUAL, Ship, TaskForce
from tests.support.baltic import FLEET, FLIGHTS, GAME, SURE, harpoons, order, raid, two
from tests.support.cards import pictured
from tests.support.served import Served
from tests.support.twins import assert_twins, paths

DUMMY = "wp,Decoy,dummy,,3414,1,,,,,,,,,,,3"
SAME_SIZES = """
wp,Zircon,CL,Other,3414,1,4,large,P1,3,,,L + L
wp,Yttria,MV,Another,3414,1,30,medium,P3
wp,Xenon,PCM,Third,3414,1,4,small,P2,,,,M,yes
"""


class Twins:
    def __init__(self, folder, first, second, **options):
        self.games = [
            Served(folder / name, GAME, order(fleet, FLIGHTS), nato_level="F", wp_dummies=2, ssms="neither", **options)
            for name, fleet in (("a", first), ("b", second))
        ]

    def __getattr__(self, name):
        return lambda *args, **fields: [getattr(game, name)(*args, **fields) for game in self.games]

    def match(self, *seats):
        assert_twins(*self.games, *(seats or ["nato"]))

    def search(self, method, force="TF 1", **fields):
        self.do("nato", "search", force=force, flight="Petrel", method=method, range=2, **{**SURE, **fields})

    def identify(self, method):
        self.go_to("detection")
        self.search("radar", "TF ? in 3414")
        self.search(method)

    def harpoon(self):
        """One missile, as far as the defender's question."""
        self.go_to("movement")
        self.do("nato", "asm-launch", flight="Osprey", force="TF 1", shots=1, range=4)
        self.go_to("admin")
        self.go_to("movement")
        with fixed({"missile target": 1}):
            self.do("nato", "missile-run")


def fixed(faces):
    """Sets the dice of these names, and leaves the others to the game's secret."""

    def roll(secret, die, stream, count):
        return faces.get(stream.split("/")[2]) or derive_roll(secret, die, stream, count)

    return mock.patch.object(table, "derive_roll", roll)


def test_nothing_shows_during_the_set_up(tmp_path):
    twins = Twins(tmp_path, FLEET, "")
    twins.games[1].do("wp", "add-dummy", hex="2020", claims="2")
    twins.games[1].do("wp", "add-ship", model="Secret", type="ff", quantity=3)
    twins.match()


def test_a_dummy_is_a_real_force_until_it_is_identified(tmp_path):
    twins = Twins(tmp_path, FLEET, DUMMY)
    twins.go_to("detection")
    twins.do("nato", "detect", drm=-20)
    twins.go_to("admin")
    twins.do("nato", "crew-down", hex="3416")
    with fixed({"rescue": 10}):
        twins.answer("wp", agree="yes")
    assert "rescued" in twins.view("nato")[0].log[-1].text
    twins.match()
    twins.go_to("detection")
    twins.search("radar", "TF ? in 3414")
    twins.search("radar", drm=-20)
    refusals = twins.post("nato", "search", {"force": twins.id_of("nato", "TF 1")[0], "range": 99})
    assert refusals[0].status_code == 422 and refusals[0].data == refusals[1].data
    twins.match()
    twins.search("visual")
    assert ["is a dummy" in view.log[-1].text for view in twins.view("nato")] == [False, True]


def test_radar_identification_and_a_missile_hit_betray_no_class(tmp_path):
    twins = Twins(tmp_path, FLEET, SAME_SIZES)
    twins.identify("radar")
    twins.harpoon()
    # The ships' EW differs, and so do their limits: the second sinks, and the first does not.
    with fixed({"AAA": 1, "attack": 10, "damage": 10, "sub-target": 4}):
        twins.answer("wp", fire="barrage")
        twins.answer("wp", fire="impact")
        assert [max(view.all(Ship), key=lambda s: s.dp).status for view in twins.view("wp")] == ["crippled", "sinking"]
    assert "10 in all" in twins.view("nato")[1].log[-1].text
    twins.match("nato", "table")


def test_sub_target_damage_and_depletion_stay_secret_until_assessment(tmp_path):
    twins = Twins(tmp_path, FLEET, FLEET)
    twins.identify("visual")
    twins.harpoon()
    for game, sub_target, depletion in zip(twins.games, (4, 5), (1, 10), strict=True):
        with fixed({"AAA": 1, "attack": 10, "damage": 3, "sub-target": sub_target, "depletion": depletion}):
            game.answer("wp", fire="close-defense")
    first, second = (view.lookup(id) for view, id in zip(twins.view("wp"), twins.id_of("wp", "Granite"), strict=True))
    assert (first.out, bool(first.depleted)) == (("ewr",), True)
    assert second.out[0].startswith("sam") and not second.depleted
    twins.go_to("admin")
    twins.match()
    twins.do("umpire", "end-scenario")
    told = [view.log[-1].text for view in twins.view("nato")]
    assert "EWR [24/12/10] out" in told[0] and "SAM P" in told[1] and "SAM P" not in told[0]


def test_assessment_keeps_stocks_depletion_and_unseen_classes_secret(tmp_path):
    twins = Twins(tmp_path, FLEET, SAME_SIZES)
    twins.identify("radar")
    twins.games[0].do("wp", "edit-log", unit="Granite", depleted=["aaa3"], spent_ssm=5)
    twins.do("umpire", "end-scenario")
    twins.match()


def test_an_arm_hit_on_the_last_radar_shows_nothing(tmp_path):
    twins = Twins(tmp_path, "wp,A,FF,,3414,1,,,,,12/6/6", "wp,A,FF,,3414,1,,,,,12/6/6,Pike + Perch")
    twins.go_to("radar")
    twins.do("wp", "tf-radar", radars=["TF 1"])
    twins.do("wp", "reveal", force="TF 1", level="detected")
    twins.go_to("movement")
    twins.do("nato", "arm-attack", flight="Shrike", force="TF 1")
    twins.answer("wp", check="passed")
    twins.answer("nato", arm_1="S")
    twins.go_to("admin")
    assert ["switch it off" in view.log[-1].text for view in twins.view("wp")] == [True, False]
    twins.match()


def test_the_defender_cannot_tell_a_missile_flights_target_or_size(tmp_path):
    twins = Twins(tmp_path, *[FLEET + "wp,Gneiss,FF,,3616,2,9,medium"] * 2)
    twins.go_to("movement")
    for name in ("TF 1", "TF 2"):
        twins.do("wp", "reveal", force=name, level="radar identified")
    for game, force, shots in zip(twins.games, ("TF 1", "TF 2"), (1, 4), strict=True):
        game.do("nato", "asm-launch", flight="Osprey", force=force, shots=shots, range=6)
    twins.match("wp")


def test_the_defenders_card_shows_nothing_of_what_it_holds(tmp_path):
    armed = FLEET + "wp,Near,FF,,3415,2,,,,,,Pike r8,RM"
    unarmed = re.sub(",(L \\+ L|M,yes)", "", SAME_SIZES) + "wp,Decoy,dummy,,3415,2,,,,,,,,,,,1"
    twins = Twins(tmp_path, armed, unarmed)
    twins.identify("radar")
    twins.harpoon()
    twins.match("nato", "table")
    twins.games[0].answer("wp", fire="3415-1-sam1")
    twins.match()
    twins.games[0].answer("wp", shots=0)
    twins.match()


def test_neither_a_new_flight_nor_a_made_up_crew_finds_a_dummy(tmp_path):
    twins = Twins(tmp_path, FLEET, DUMMY)
    twins.go_to("movement")
    twins.do("nato", "add-flight", name="Scout", model="Practice bomber", aircraft=3)
    twins.do("nato", "update-flight", flight="Scout", hex="3415")
    assert [[each.number for each in view.all(Flight)] for view in twins.view("wp")] == [[3], [0]]
    twins.go_to("admin")
    twins.do("nato", "crew-down", hex="3415", friendly_side=False)
    twins.match("nato", "table")
    twins.answer("wp", agree="no")
    twins.match()


def test_close_defense_that_misses_does_not_show_which_ship_has_it(tmp_path):
    twins = Twins(tmp_path, FLEET, FLEET.replace("H + RH + CD4", "H + RH + CD2 + CD3"))
    twins.identify("radar")
    twins.harpoon()
    twins.do("wp", "set-dice", use="real")
    with fixed({"AAA": 1, "attack": 1}):
        twins.answer("wp", fire="close-defense")
    assert not twins.games[0].view("wp").all(Missiles)
    twins.match()


def test_aaa_at_missiles_on_their_way_does_not_show_their_size():
    logs = []
    for small in (True, False):
        play = harpoons(raid(level=VISUAL))
        play.set("NATO missiles 1", small=small)
        play.do("wp", "fire-aaa", force="TF 1", target="NATO missiles 1", weapon="1-aaa2", dice=two(20, 4))
        logs.append(play.log("wp"))
    assert logs[0] == logs[1]


def test_a_launch_that_waits_for_its_missiles_line_does_not_show_its_target(tmp_path):
    twins = Twins(tmp_path, *[FLEET + "wp,Gneiss,FF,,3616,2,9,medium"] * 2, practice=False)
    twins.go_to("movement")
    for name in ("TF 1", "TF 2"):
        twins.do("wp", "reveal", force=name, level="radar identified")
    for game, force in zip(twins.games, ("TF 1", "TF 2"), strict=True):
        game.do("nato", "asm-launch", flight="Osprey", force=force, shots=1, range=6)
    assert all(view.all(Question) for view in twins.view("nato"))
    twins.match("wp")


def test_a_lookout_with_real_dice_does_not_show_that_its_task_force_is_real(tmp_path):
    twins = Twins(tmp_path, FLEET, DUMMY)
    twins.do("wp", "set-dice", use="real")
    twins.go_to("detection")
    twins.do("nato", "update-flight", flight="Petrel")
    twins.games[0].do("wp", "watch", range=4, drm=-20)
    twins.match()


def test_a_question_about_a_guns_line_looks_like_the_rest_of_the_defense(tmp_path):
    twins = Twins(tmp_path, FLEET, FLEET, practice=False)
    twins.go_to("movement")
    twins.do("wp", "reveal", force="TF 1", level="radar identified")
    for game in twins.games:
        missiles = Missiles(side="nato", name="M", label="M", number=1, speed=4, target=game.id_of("wp", "TF 1"))
        game.open_game.run(lambda t, missiles=missiles: t.add(missiles), "umpire")
    with fixed({"missile target": 1}):
        twins.do("nato", "missile-run")
        twins.answer("wp", **{"cell:1": 1})
    twins.games[0].answer("wp", fire="barrage")
    assert [view.all(Question)[0].purpose for view in twins.view("wp")] == ["cell", "answer"]
    for game in twins.games:
        pictured(game, "naval-aaa")
    assert ["Show the chart" in page.text for page in twins.request("wp", "/play")] == [True, False]
    assert ("GET", "/play/charts/naval-aaa/picture") in paths(twins.games[0], "nato")
    twins.match()


def test_a_gap_in_the_sub_target_table_does_not_show_what_was_hit(tmp_path):
    twins = Twins(tmp_path, *[FLEET.replace("large,P1", "large,A")] * 2)
    twins.identify("visual")
    twins.go_to("movement")
    for flight, dice in (("Kestrel", (4, 4)), ("Shrike", (4, 5))):
        twins.do("nato", "bomb-run", flight=flight, force="TF 1")
        twins.answer("wp", fire="hold")
        for game, die in zip(twins.games, dice, strict=True):
            with fixed({"damage": 5, "sub-target": die}):
                game.answer("nato", ship="1", result_1=3)
        if flight == "Kestrel":
            twins.answer("wp", **{"cell:4": "ewr"})
    twins.match()
    twins.games[0].answer("wp", go="on")
    twins.games[1].answer("wp", **{"cell:5": "ssm"})
    assert not any(view.all(Question) for view in twins.view("wp"))
    twins.match()


def test_a_gap_in_the_attack_table_does_not_show_what_a_missile_rolled(tmp_path):
    twins = Twins(tmp_path, FLEET, FLEET, practice=False)
    twins.go_to("movement")
    twins.do("wp", "reveal", force="TF 1", level="radar identified")

    def launch(t):
        write_cells(t, "air-to-surface", GUIDED, {"4": 0}, "wp")
        force = next(each for each in t.all(TaskForce) if each.name == "TF 1")
        t.add(Missiles(side="nato", name="M", label="M", number=1, speed=4, target=force.id))

    for game in twins.games:
        game.open_game.run(launch, "umpire")
    with fixed({"missile target": 1}):
        twins.do("nato", "missile-run")
        twins.answer("wp", **{"cell:1": 1})
    for game, die in zip(twins.games, (2, 3), strict=True):
        with fixed({"attack": die}):
            game.answer("wp", fire="impact")
            ew = game.view("wp").all(Question)[0]
            game.answer("wp", **{ew.fields[0].name: 0})
    assert [view.all(Question)[0].purpose for view in twins.view("wp")] == ["answer", "cell"]
    twins.match()
    twins.games[0].answer("wp", go="on")
    twins.games[1].answer("wp", **{"cell:6": 0})
    assert not any(view.all(Question) for view in twins.view("wp"))
    twins.match()
