"""Forming missile flights [17.82]."""

from hypothesis import given
from hypothesis import strategies as st

from referee.rules.baltic.attacks.launches import flights_of


@given(st.integers(1, 32))
def test_missiles_form_the_fewest_flights(missiles):
    flights = flights_of(missiles)
    assert sum(flights) == missiles and len(flights) == -(-missiles // 4) and set(flights[:-1]) <= {4}
