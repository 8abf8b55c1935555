"""Sending one of the owner's pictures."""

from flask import Response, abort

from referee.store.owned import scans
from referee.web.site import site

LIFE = 365 * 24 * 3600


def jpeg_response(jpeg: bytes) -> Response:
    """Its address must hold its version, since the browser keeps it."""
    return Response(jpeg, mimetype="image/jpeg", headers={"Cache-Control": f"private, max-age={LIFE}"})


def picture_response(shelf: str, name: str, missing: str) -> Response:
    return jpeg_response(scans.jpeg(site().store.database, shelf, name) or abort(404, missing))
