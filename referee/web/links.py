"""`url_for` for templates. A page has dozens of links, and the same ones each time."""

from typing import Any

from flask import Flask, g, request

MOST = 4096


def remember_links(app: Flask) -> None:
    known: dict[object, str] = {}

    def url_for(endpoint: str, **values: Any) -> str:
        if not all(type(value) is str for value in values.values()):
            return app.url_for(endpoint, **values)
        if "address" not in g:
            # All that a link depends on besides its arguments.
            g.address = (request.script_root, request.blueprint, *g.get("place", {}).items())
        key = (g.address, endpoint, *values.items())
        if (link := known.get(key)) is None:
            if len(known) >= MOST:
                known.clear()
            link = known[key] = app.url_for(endpoint, **values)
        return link

    app.jinja_env.globals["url_for"] = url_for
