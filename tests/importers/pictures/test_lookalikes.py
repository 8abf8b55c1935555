"""Grouping the crops that look alike."""

from PIL import ImageChops

from referee.importers.pictures.crops import Asked, Mark
from referee.importers.pictures.decoding import written
from referee.importers.pictures.lookalikes import grouped
from tests.support.counter_sheets import INKS, PLACES, counter

PRINTED = [
    dict(zip(PLACES, each, strict=True))
    for each in [("F-15", 6, 8), ("F-16", 8, 6), ("F-18", 6, 18), ("F-15", 3, ""), ("F-16", 5, 6)] * 4
]


def groups_of(numbers):
    """What is printed on each group's crops. Every counter is in four inks, and cut up to 3 pixels out."""
    images = [counter(**each, inks=INKS[n // 5]) for n, each in enumerate(PRINTED)]
    faces = [written(ImageChops.offset(image, n % 4, -(n % 3))) for n, image in enumerate(images)]
    printed = {face.version: each for face, each in zip(faces, PRINTED, strict=True)}
    asked = [
        Asked(Mark(name, faces[0].version, False, PLACES[name]), list(printed), name in numbers) for name in PLACES
    ]
    groups = grouped(asked, {face.version: face for face in faces})
    return [[printed[crop.face][crop.column] for crop in group.crops] for group in groups], groups


def test_each_value_is_one_group_whatever_its_ink_and_rating():
    values, groups = groups_of(("left", "right"))
    assert values[0] == [6] * 16
    assert sorted(str(*set(each)) for each in values) == ["", "18", "3", "5", "6", "8", "F-15", "F-16", "F-18"]
    assert [group.is_blank for group in groups] == [False] * 8 + [True]


def test_only_numbers_share_a_group():
    assert all(len(group.columns) == 1 for group in groups_of(("left",))[1])
