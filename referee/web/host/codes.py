"""A link as a QR code, at an address where a phone can reach this laptop."""

from dataclasses import dataclass
from urllib.parse import urlsplit

import segno
from flask import request
from markupsafe import Markup

from referee.web.site import site


@dataclass(frozen=True)
class Code:
    link: str
    picture: Markup
    is_local: bool
    """Only this laptop can open it."""
    others: list[str]
    """The laptop's other addresses. The page takes one as `address`."""


def code_for(path: str) -> Code:
    addresses = site().addresses or (request.host_url.rstrip("/"),)
    address = next((each for each in addresses if each == request.args.get("address")), addresses[0])
    link = f"{address}{path}"
    picture = Markup(segno.make(link, error="m").svg_inline(omitsize=True, light="#fff", title="QR code"))
    is_local = urlsplit(address).hostname in ("127.0.0.1", "::1", "localhost")
    return Code(link, picture, is_local, [each for each in addresses if each != address])
