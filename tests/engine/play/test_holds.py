"""An open question holds what it concerns, for those who know of it."""

import pytest

from referee.engine.errors import Refusal
from referee.engine.play import holds
from referee.engine.play.turns import Turn
from referee.engine.running import offers
from tests.support.play import Play, fox_found
from tests.support.served import Served
from tests.support.twins import assert_twins


def waiting(play, viewer):
    return holds.waiting(play.view(viewer))


def offered(play, side, action, field):
    form = play.fields(side, action)
    return [label.partition("\n")[0] for _, label in form[field].choices] if form else None


@pytest.fixture
def paused(toy):
    """Robin patrols into Fox, of whom Blue knows nothing, and Red is asked."""
    play = Play(*toy, mode="blind")
    play.do("blue", "patrol", unit="Robin", hex="0505")
    return play


def test_the_mover_is_told_only_that_it_is_paused_and_the_table_nothing(paused):
    assert (waiting(paused, "blue"), waiting(paused, "table")) == (["Your move is paused."], [])


def test_what_is_held_is_neither_offered_nor_accepted_and_the_rest_is_free(paused):
    assert offered(paused, "blue", "sneak", "unit") == ["Wren"]
    assert offered(paused, "red", "sneak", "unit") == ["Stoat"]
    with pytest.raises(Refusal, match=r"Robin is in an action that is not finished\. Your move is paused\.") as caught:
        paused.do("blue", "sneak", unit=paused["Robin"].id, hex="0202", anyway=True)
    assert not caught.value.overridable
    paused.do("blue", "sneak", hex="0202")
    paused.answer("red", go="yes")
    assert (paused["Robin"].hex, paused["Robin"].hits, paused["Wren"].hex) == ("0505", 1, "0202")
    assert (waiting(paused, "blue"), offered(paused, "blue", "sneak", "unit")) == ([], ["Robin", "Wren"])


@pytest.mark.parametrize("seat", ["blue", "red", "umpire"])
def test_done_is_neither_offered_nor_accepted(paused, seat):
    assert paused.fields(seat, "next-phase") is None
    with pytest.raises(Refusal, match="cannot end yet"):
        paused.do(seat, "next-phase", anyway=True)


def test_a_correction_that_overtakes_a_question_withdraws_it_and_the_move_goes_on(paused):
    paused.do("red", "set-hits", unit="Fox", hits=9)
    assert "withdrawn: “Pounce?”" in paused.last("red")
    assert (paused.question("red"), paused["Robin"].hex, waiting(paused, "blue")) == (None, "0505", [])


def test_an_undo_withdraws_the_question_and_says_so(paused):
    paused.do("umpire", "undo")
    assert "withdrawn: “Pounce?”" in paused.last("red")
    assert (paused["Robin"].hex, waiting(paused, "blue")) == ("0101", [])


def test_a_second_move_into_the_same_ambush_waits_its_turn(paused):
    paused.do("blue", "patrol", unit="Wren", hex="0505")
    assert len(offers.questions(paused.view("red"))) == 1
    paused.answer("red", go="no")
    paused.answer("red", go="yes")
    assert [(paused[name].hex, paused[name].hits) for name in ("Robin", "Wren")] == [("0505", 0), ("0505", 1)]


def test_an_action_that_would_take_a_choice_away_waits_for_the_answer(toy):
    play = Play(*toy)
    play.set("Fox", hits=2)
    play.do("red", "rest", unit="Fox")
    play.do("red", "strike-camp")
    assert (play.question("red").title, "Your move is paused." in waiting(play, "red")) == ("How long?", True)
    play.answer("red", hours=2)
    play.do("red", "rest", unit="Fox")
    assert (play["Fox"].hits, play.question("red"), waiting(play, "red")) == (0, None, [])


def test_a_pause_reads_the_same_whatever_caused_it(tmp_path, toy):
    title, scouts = toy
    a = Served(tmp_path / "a", title, scouts, mode="blind")
    b = Served(tmp_path / "b", title, scouts.replace("Fox", "Wolf") + "\nred,Lynx,0505", mode="blind")
    for game in (a, b):
        game.do("blue", "patrol", unit="Robin", hex="0505")
    assert a.request("blue", "/api/view").json["waiting"] == ["Your move is paused."]
    assert "Your move is paused." in a.request("blue", "/play").text
    b.answer("red", go="no")
    assert_twins(a, b, "blue", "table")


@pytest.mark.parametrize("mode", ["table", "blind"])
def test_whoever_is_rolled_at_is_told_who_rolls_and_stays_put(toy, mode):
    play = fox_found(toy, mode=mode)
    play.do("blue", "set-dice", use="real")
    play.do("blue", "shoot")
    assert waiting(play, "red") == ["Blue is rolling."]
    assert waiting(play, "table") == (["Blue is rolling."] if mode == "table" else [])
    assert (offered(play, "red", "sneak", "unit"), play.fields("blue", "shoot")) == (["Stoat"], None)


def test_going_back_to_the_apps_dice_is_a_way_on(toy):
    play = fox_found(toy)
    play.do("blue", "set-dice", use="real")
    play.do("blue", "shoot")
    play.do("blue", "set-dice", use="app", dice=[6])
    assert (play["Fox"].hits, play.question("blue")) == (2, None)


def test_an_action_with_no_subject_cannot_be_started_twice(toy):
    play = Play(*toy)
    play.do("blue", "duel")
    with pytest.raises(Refusal, match="last “Duel” is not finished"):
        play.do("blue", "duel")


def test_a_secret_question_that_pauses_nobody_holds_nothing_of_the_enemys(tmp_path, toy):
    a, b = (Served(tmp_path / name, *toy, mode="blind") for name in "ab")
    for game in (a, b):
        game.do("blue", "seek", hex="0505")
    b.do("red", "rest", unit="Stoat")
    for game in (a, b):
        game.do("blue", "shoot")
        game.do("blue", "next-phase")
    assert_twins(a, b, "blue", "table")


def test_the_done_of_one_who_knows_of_no_question_is_taken_and_waits_for_the_answer(toy):
    play = Play(*toy, mode="blind")
    play.do("red", "next-phase")
    play.set("Fox", hits=2)
    play.do("red", "rest", unit="Fox")
    play.do("blue", "next-phase")
    assert (play.view().one(Turn).phase, waiting(play, "blue")) == ("day", ["Your move is paused."])
    play.answer("red", hours=1)
    assert (play.view().one(Turn).phase, play["Fox"].hits, waiting(play, "blue")) == ("night", 1, [])


def test_in_a_blind_game_no_side_ends_the_others_phase(toy):
    play = Play(*toy, mode="blind")
    play.do("blue", "next-phase")
    with pytest.raises(Refusal, match="Red has not finished"):
        play.do("blue", "next-phase", anyway=True)


def test_a_private_question_outlasts_the_phase_but_not_the_turn(tmp_path, toy):
    title, scouts = toy
    a, b = Served(tmp_path / "a", title, scouts), Served(tmp_path / "b", title, scouts.replace("0505", "0909"))
    for game in (a, b):
        game.do("red", "next-phase")
        game.do("blue", "scorch", hex="0505")
        game.do("blue", "next-phase")
        game.do("blue", "next-phase")
    assert_twins(a, b, "blue", "table")
    assert a.post("red", "next-phase").status_code >= 400
    a.answer("red", hits=2)
    for game in (a, b):
        game.do("red", "next-phase")
    assert_twins(a, b, "blue", "table")
    assert a.view("red").lookup(a.id_of("red", "Fox")).hits == 2


def test_the_turn_waits_for_a_private_question(toy):
    play = Play(*toy).go_to("night")
    play.do("red", "next-phase")
    play.do("blue", "scorch", hex="0505")
    play.do("blue", "next-phase")
    assert play.view().one(Turn).number == 1
    play.answer("red", hits=2)
    assert play.view().one(Turn).number == 2


def test_a_private_question_pauses_nobody_and_goes_with_its_action(tmp_path, toy):
    title, scouts = toy
    a, b = Served(tmp_path / "a", title, scouts), Served(tmp_path / "b", title, scouts.replace("0505", "0909"))
    for game in (a, b):
        game.do("blue", "scorch", hex="0505")
    assert_twins(a, b, "blue", "table")
    a.answer("red", hits=2)
    assert_twins(a, b, "blue", "table")
    assert a.view("red").lookup(a.id_of("red", "Fox")).hits == 2
    a.do("umpire", "undo")
    assert a.view("red").lookup(a.id_of("red", "Fox")).hits == 0


def test_an_invited_action_may_use_what_is_held_and_must_end_first(toy):
    play = fox_found(toy)
    play.do("blue", "set-dice", use="real")
    play.do("blue", "storm")
    assert play.fields("blue", "shoot") is None
    play.answer("red")
    ready = play.question("blue")
    play.do("blue", "shoot")
    assert [each.title for each in offers.questions(play.view("blue"))] == ["Roll the dice"]
    with pytest.raises(Refusal, match="Answer “Roll the dice” first"):
        play.submit("blue", ready.id)
    play.answer("blue", **{"d6/shot#1": 6})
    assert (play["Fox"].hits, play.question("blue").id) == (2, ready.id)


def test_a_hold_outlasts_a_restart(tmp_path, toy):
    game = Served(tmp_path, *toy, mode="blind")
    game.do("blue", "patrol", unit="Robin", hex="0505")
    game.restart()
    assert game.post("blue", "sneak", {"unit": game.id_of("blue", "Robin"), "hex": "0202"}).status_code == 422
    assert game.request("blue", "/play/do/next-phase", "POST").status_code == 409


def test_a_hold_does_not_betray_a_target_that_has_not_been_named(toy):
    play = fox_found(toy, mode="blind")
    play.do("blue", "patrol", unit="Robin", hex="0506", quarry="Fox")
    assert (play.question("red").title, offered(play, "red", "sneak", "unit")) == ("Pounce?", ["Fox"])


def test_the_actions_that_a_question_invites_are_on_its_card(tmp_path, toy):
    game = Served(tmp_path, *toy)
    game.do("blue", "seek", hex="0505")
    game.do("blue", "storm")
    game.answer("red")
    card = game.request("blue", "/play").text.partition('class="card question"')[2].partition("</section>")[0]
    assert card.index("/play/do/shoot") < card.index("<form")


def test_a_private_step_waits_its_turn_like_any_other(toy):
    play = fox_found(toy)
    play.do("blue", "set-dice", use="real")
    play.do("blue", "shoot")
    play.do("blue", "scorch", hex="0505")
    assert play.question("red") is None
    play.answer("blue", **{"d6/shot#1": 6})
    play.answer("red", hits=1)
    assert (play["Fox"].hits, waiting(play, "red")) == (3, [])


def test_a_form_says_what_it_leaves_out(paused):
    said = offers.left_out(paused.view("blue"), paused.view().game.actions["sneak"], {})
    assert said == "Not listed until an action is finished: Robin. Your move is paused."
