"""A page drawn with blanks for what changes often, so that the rest of it can be kept."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache

from flask import g
from markupsafe import Markup

from referee.engine.state.world import View


def blank(name: str) -> Markup:
    """Users' text is escaped, so none can pass for one."""
    return Markup(f"<blank {name}>")


@lru_cache(maxsize=64)
def _pieces(page: str) -> list[tuple[str, str, str]]:
    """Each stretch of text, with the blank after it and that blank's name."""
    parts = [*re.split(r"(<blank (\w+)>)", page), "", ""]
    return list(zip(parts[::3], parts[1::3], parts[2::3], strict=True))


def filled(page: str, values: Mapping[str, object]) -> str:
    """The values are HTML. A blank that has none stays."""
    return "".join([f"{text}{values.get(name, whole)!s}" for text, whole, name in _pieces(page)])


@contextmanager
def blank_forms() -> Iterator[None]:
    """Forms that are drawn within have blanks for their CSRF `token` and their `seq`."""
    g.has_blank_forms = True
    try:
        yield
    finally:
        del g.has_blank_forms


def are_forms_blank() -> bool:
    return "has_blank_forms" in g


def form_seq(view: View) -> int | Markup:
    return blank("seq") if are_forms_blank() else view.seq
