"""Selections against plain lists, and kept answers against fresh ones."""

import random
from dataclasses import dataclass

import pytest

from referee.engine.errors import Refusal
from referee.engine.forms.unit_fields import pick, pick_many
from referee.engine.play.table import StepContext, Table
from referee.engine.state.view_cache import any_passes, recalled
from referee.engine.state.world import View
from referee.engine.things import NONE, Id, Thing


@dataclass(frozen=True, kw_only=True)
class Pawn(Thing):
    kind = "pawn"
    hits: int = 0
    leader: Id = NONE


def shuffle(rng, put):
    id = f"p{rng.randrange(12)}"
    side, leader = "ab"[int(id[1:]) % 2], f"p{rng.randrange(12)}"
    put(id, Pawn(id=id, side=side, hits=rng.randrange(4), leader=leader) if rng.random() < 0.85 else None)


def hurt(world):
    return world.select(Pawn, "a").having(lambda pawn: pawn.hits > 1)


def board(*hits):
    view = View(None, {}, "a")
    for n, each in enumerate(hits):
        view.things.put(f"p{n}", Pawn(id=f"p{n}", side="a", hits=each))
    return view


@pytest.mark.parametrize("seed", range(10))
def test_a_selection_is_the_list_that_a_pass_over_everything_gives(seed):
    rng, view = random.Random(seed), board()
    for _ in range(100):
        shuffle(rng, view.things.put)
        table = Table(view, "a", StepContext())
        for _ in range(rng.randrange(4)):
            shuffle(rng, table.put)
        for world in (view, table):
            expected = [pawn for pawn in world.all(Pawn) if pawn.side == "a" and pawn.hits > 1]
            assert bool(hurt(world)) == bool(expected)
            assert hurt(world).only() == (expected[0] if len(expected) == 1 else None)
            assert list(hurt(world)) == expected
            assert [pawn for pawn in world.all(Pawn) if pawn in hurt(world)] == expected
            assert list(hurt(world).by(lambda pawn: -pawn.hits)) == sorted(expected, key=lambda pawn: -pawn.hits)


def test_a_step_may_change_what_it_is_going_through():
    table = Table(board(2, 3, 0), "a", StepContext())
    table.change(table.get(Pawn, "p1"), hits=2)
    before = hurt(table)
    for pawn in table.all(Pawn):
        table.change(pawn, hits=2 - pawn.hits)
    assert ([pawn.id for pawn in before], [pawn.id for pawn in hurt(table)]) == (["p0", "p1"], ["p2"])


def test_a_kept_test_may_not_read_anything_but_the_thing():
    limit = 1
    for test in (lambda pawn: pawn.hits > limit, lambda pawn, *, most=limit: pawn.hits > most, Pawn().difference):
        with pytest.raises(TypeError, match="where"):
            list(board(2).select(Pawn).having(test))


def test_a_pick_is_checked_by_testing_that_thing_alone():
    tested = []
    among = board(0, 2, 3, 2).select(Pawn).where(lambda pawn: tested.append(pawn.id) or pawn.hits)
    field = pick("unit", "Unit", among)
    assert (field.read("p2"), tested) == ("p2", ["p2"])
    for wrong in ("p0", "p9"):
        with pytest.raises(Refusal, match="not one you can pick"):
            field.read(wrong)
    assert [value for value, _ in field.choices] == ["p1", "p2", "p3"]


def test_a_lone_candidate_is_preselected_unless_the_pick_is_optional():
    lone = hurt(board(0, 2))
    assert pick("unit", "Unit", lone).read(None) == "p1"
    assert pick_many("units", "Units", lone).read(None) == ("p1",)
    assert pick("unit", "Unit", lone, optional=True).read(None) is None
    assert pick("unit", "Unit", hurt(board(2, 2))).required


QUESTIONS = (
    lambda view: [pawn.id for pawn in hurt(view)],
    lambda view: view.find(Pawn, "p3"),
    lambda view: len(view.all(Pawn)),
    lambda view: [pawn.id for pawn in view.referring(Pawn, Pawn(id="p4"), "leader")],
    lambda view: bool(hurt(view).where(lambda pawn: view.find(Pawn, pawn.leader))),
)


@pytest.mark.parametrize("seed", range(10))
def test_a_kept_answer_is_never_out_of_date(seed):
    rng, view = random.Random(seed), board()
    for _ in range(200):
        shuffle(rng, view.things.put)
        for question in rng.sample(QUESTIONS, 3):
            assert recalled(view, question) == question(view)


def test_an_answer_outlives_a_change_to_what_it_did_not_read():
    view, runs = board(2, 0), []

    def question(view):
        runs.append(1)
        return bool(hurt(view))

    recalled(view, question)
    view.things.put("p1", Pawn(id="p1", side="a", hits=1))
    assert (recalled(view, question), len(runs)) == (True, 1)


def test_a_yes_rests_on_the_one_that_passed_and_a_no_on_all_that_were_tried():
    view, runs = board(), []

    def question(view):
        runs.append(1)
        return any_passes(view, ["x", "y"], lambda id: (pawn := view.lookup(id)) and pawn.hits)

    def after(id, hits):
        view.things.put(id, Pawn(id=id, side="a", hits=hits))
        return recalled(view, question), len(runs)

    assert after("y", 1) == (True, 1)
    assert after("x", 0) == (True, 1)
    assert after("y", 0) == (False, 2)
    assert after("x", 1) == (True, 3)


def test_an_answer_from_the_owners_box_is_not_kept():
    view = board()
    assert recalled(view, question := lambda view: len(view.box)) == 0
    view.box["chart", "row", "column"] = 1
    assert recalled(view, question) == 1


def test_an_answer_lapses_with_any_that_it_used_however_deep():
    view = board(0)

    def inner(view):
        return view.lookup("p0").hits

    def middle(view):
        return recalled(view, inner) + 1

    def outer(view):
        return recalled(view, middle) * 2

    for hits in (1, 2, 3):
        view.things.put("p0", Pawn(id="p0", side="a", hits=hits))
        # Each may be asked for before the one that uses it.
        assert recalled(view, (inner, middle, outer)[hits - 1]) == (1, 3, 8)[hits - 1]
        assert recalled(view, outer) == (hits + 1) * 2
