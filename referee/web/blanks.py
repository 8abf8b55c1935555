"""A page drawn with blanks for what changes often, so that the rest of it can be kept."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from flask import g
from markupsafe import Markup

from referee.engine.state.world import View

# Users' text is escaped, so none can pass for a blank.
_BLANK = re.compile(r"<blank (\w+)>")


def blank(name: str) -> Markup:
    return Markup(f"<blank {name}>")


def filled(page: str, values: Mapping[str, object]) -> str:
    """The values are HTML. A blank that has none stays."""
    return _BLANK.sub(lambda found: str(values.get(found[1], found[0])), page)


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
