import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.engine.errors import Invalid, Refusal
from referee.engine.forms import fields as f

FORM = [
    f.number("n", "Count", -3, 3),
    f.Field("die", "Die", "die", high=10),
    f.text("name", "Name"),
    f.hex_field(),
    f.flag("on", "On"),
    f.choice("terrain", "Terrain", ["wooded-rough", "city"]),
    f.choices("some", "Some", ["a", "b"]),
]
GOOD = {"n": "−2", "die": "0", "name": " A  B ", "hex": 412, "on": "Yes", "terrain": "Wooded Rough", "some": "b, a"}
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
)


def test_values_are_read_as_people_type_them():
    expected = {"n": -2, "die": 10, "name": "A B", "hex": "0412", "on": True, "terrain": "wooded-rough"}
    assert f.read_all(FORM, GOOD) == {**expected, "some": ("b", "a")}


def test_every_mistake_is_named_at_once():
    with pytest.raises(Invalid) as caught:
        f.read_all(FORM, GOOD | {"n": 4, "die": 11, "name": "a\0", "hex": "up", "terrain": "sea"})
    assert caught.value.errors.keys() == {"n", "die", "name", "hex", "terrain"}
    assert caught.value.errors["die"] == "Die: A d10 cannot show 11."


def test_a_misspelt_field_is_not_ignored():
    with pytest.raises(Invalid, match="no field “onn”"):
        f.read_all(FORM, GOOD | {"onn": "yes"})


@given(st.sampled_from(FORM), json_values)
def test_any_value_is_read_or_refused(field, value):
    with contextlib.suppress(Refusal):
        read = field.read(value)
        assert field.read(read) == read
