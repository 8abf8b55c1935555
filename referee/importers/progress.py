"""How long work tells of itself."""

from collections.abc import Callable

Progress = Callable[[float, str], None]
"""Takes how much is done, from 0 to 1, and what is being done now."""


def unwatched(done: float, doing: str) -> None:
    """For work that no page is showing."""
