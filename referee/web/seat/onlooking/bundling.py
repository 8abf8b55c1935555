"""Scripts and styles for a page that must stand alone."""

import base64
import hashlib
import posixpath
import re
from pathlib import Path

from flask import current_app

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|function|async function) (\w+))", re.MULTILINE)


def _read(name: str) -> str:
    return (Path(current_app.static_folder or "") / name).read_text("utf-8")


def style(*names: str) -> str:
    return "".join(map(_read, names))


def script(entry: str) -> str:
    """A module and all that it imports, each in a scope of its own. They may use only named imports and exports."""
    scopes: dict[str, str] = {}

    def add(name: str) -> None:
        def taken(found: re.Match[str]) -> str:
            path = posixpath.normpath(posixpath.join(posixpath.dirname(name), found[2]))
            if path not in scopes:
                add(path)
            return f'const {found[1]} = modules["{path}"];'

        text = _IMPORT.sub(taken, _read(name))
        exports = ", ".join(found[2] for found in _EXPORT.finditer(text))
        body = _EXPORT.sub(r"\1", text)
        scopes[name] = f'modules["{name}"] = (() => {{\n{body}return {{ {exports} }};\n}})();\n'

    add(entry)
    return "const modules = {};\n" + "".join(scopes.values())


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def policy(script: str, style: str) -> str:
    """A Content-Security-Policy that allows just these, and pictures that the page itself holds."""
    return f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}; img-src data:"
