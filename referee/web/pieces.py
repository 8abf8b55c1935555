"""Links and parts of a page that come out the same each time, made once."""

from collections.abc import Callable, Hashable
from typing import Any

from flask import Flask, g, get_template_attribute, request

MOST = 4096


def keep_pieces(app: Flask) -> None:
    known: dict[Hashable, str] = {}

    def once(key: Hashable, make: Callable[[], str]) -> str:
        if (address := g.get("address")) is None:
            # All that a link depends on besides its arguments.
            address = g.address = (request.script_root, request.blueprint, *g.get("place", {}).items())
        if (piece := known.get((address, key))) is None:
            if len(known) >= MOST:
                known.clear()
            piece = known[address, key] = make()
        return piece

    def url_for(endpoint: str, **values: Any) -> str:
        if not all(type(value) is str for value in values.values()):
            return app.url_for(endpoint, **values)
        return once((endpoint, *values.items()), lambda: app.url_for(endpoint, **values))

    def piece(template: str, macro: str, *arguments: Hashable) -> str:
        """A macro that reads nothing but its arguments."""
        return once((template, macro, arguments), lambda: get_template_attribute(template, macro)(*arguments))

    jinja = app.jinja_env
    jinja.globals.update(url_for=url_for, piece=piece)
    # Jinja would chain these, and then flatten the chain for every page and every import in it.
    jinja.make_globals = lambda d: {**jinja.globals, **(d or {})}  # type: ignore[method-assign]
