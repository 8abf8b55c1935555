"""The zip of a module or a saved game. Members are read by name, and never extracted."""

import io
import os
import shutil
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, cast
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from referee.engine.errors import Refusal, quoted
from referee.importers.vassal import limits
from referee.importers.vassal.limits import MB, Limit

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError, OverflowError)
_LARGE = 10 * MB
_ENCRYPTED, _UTF8 = 0x1, 0x800
_ENTRY = b"PK\x01\x02"
"""Each entry in a zip's list of files begins so."""


class _Sipped:
    """A zip's list of files is read in one piece, and parsed before its length can be asked. So it is counted here."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.seek, self.tell, self.seekable = file.seek, file.tell, file.seekable

    def read(self, size: int = -1) -> bytes:
        limits.DIRECTORY.check(size / MB)
        data = self._file.read(size)
        if data.startswith(_ENTRY):
            limits.MEMBERS.check(data.count(_ENTRY))
        return data


def _name_of(member: zipfile.ZipInfo) -> str:
    """Java writes UTF-8, and old versions of it did not say so."""
    try:
        name = member.filename if member.flag_bits & _UTF8 else member.filename.encode("cp437").decode()
    except UnicodeError:
        name = member.filename
    return unicodedata.normalize("NFD", name)


class Archive:
    def __init__(self, file: IO[bytes], what: str) -> None:
        limits.FILE.check(file.seek(0, os.SEEK_END) / MB)
        try:
            self._zip = zipfile.ZipFile(cast(IO[bytes], _Sipped(file)))
        except _DAMAGE:
            raise Refusal(f"That is not {what}, or not the whole of one: it does not open as a zip file.") from None
        members = self._zip.infolist()
        limits.UNPACKED.check(sum(each.file_size for each in members) / MB)
        for each in members:
            if each.file_size > _LARGE:
                limits.RATIO.check(each.file_size / max(1, each.compress_size))
        self._members = {_name_of(each): each for each in members if not each.is_dir()}

    def find(self, *names: str) -> zipfile.ZipInfo | None:
        """The first of these that is there."""
        found = (self._members.get(unicodedata.normalize("NFD", name)) for name in names)
        return next(filter(None, found), None)

    @contextmanager
    def opened(self, member: zipfile.ZipInfo) -> Iterator[IO[bytes]]:
        # Only deflate can be unpacked a little at a time, and VASSAL reads nothing else.
        if member.flag_bits & _ENCRYPTED or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Refusal(f"{quoted(member.filename)} has a password, or is packed in a way that VASSAL does not use.")
        try:
            with self._zip.open(member) as stream:
                yield stream
        except _DAMAGE:
            raise Refusal(f"{quoted(member.filename)} is damaged. Download the file again.") from None

    def read(self, member: zipfile.ZipInfo, limit: Limit) -> bytes:
        limit.check(member.file_size / MB)
        with self.opened(member) as stream:
            unpacked = io.BytesIO()
            shutil.copyfileobj(stream, unpacked, MB)
        return unpacked.getvalue()


class _Tree:
    def __init__(self) -> None:
        self.builder = TreeBuilder()
        self._depth = 0
        self._elements = limits.Tally(limits.ELEMENTS)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        limits.DEPTH.check(self._depth)
        self._elements.add(1)
        self.builder.start(tag.rpartition(".")[2], attributes)

    def end(self, tag: str) -> None:
        self._depth -= 1
        self.builder.end(tag.rpartition(".")[2])


def _refuse_entities(*declaration: object) -> None:
    raise Refusal("The module's XML declares a document type or entities, which VASSAL never writes.")


def parsed(xml: bytes) -> Element:
    """Each tag is a Java class, of which only the last part is kept."""
    # The parser gathers all of an element's attributes before it tells of any.
    limits.ATTRIBUTES.check(xml.count(b"="))
    tree = _Tree()
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = _refuse_entities
    parser.StartElementHandler = tree.start
    parser.EndElementHandler = tree.end
    parser.CharacterDataHandler = tree.builder.data
    try:
        parser.Parse(xml, True)
    except (expat.ExpatError, ValueError, LookupError) as error:
        raise Refusal(f"The module's XML is damaged: {error}.") from None
    return tree.builder.close()
