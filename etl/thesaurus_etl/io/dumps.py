"""Reads the two shapes that dictionaries are published in: a record a line, and one long XML."""

import codecs
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar
from xml.etree import ElementTree
from xml.parsers import expat

from thesaurus_etl.errors import UserError
from thesaurus_etl.io.files import MAX_LINE, open_binary, read_lines
from thesaurus_etl.sources.source import Rejects

T = TypeVar("T")

# A file in another format is refused here, not after gigabytes.
TRIAL_LINES = 1000
_ENDS_EARLY = {
    expat.errors.codes[expat.errors.XML_ERROR_NO_ELEMENTS],
    expat.errors.codes[expat.errors.XML_ERROR_UNCLOSED_TOKEN],
    expat.errors.codes[expat.errors.XML_ERROR_PARTIAL_CHAR],
}


def cut_short(path: Path, symptom: str) -> UserError:
    return UserError(f"{path} is cut short: {symptom}. Download or copy it again.")


def nothing_in_language(path: Path, sought: str, language: str) -> UserError:
    return UserError(
        f"{path} has no {sought} in the language '{language}'. Check `language` and `path`."
    )


def parse_lines(
    path: Path, parse: Callable[[bytes], T | None], rejects: Rejects, expected: str, encoding: str
) -> Iterator[T]:
    """Yield what `parse` makes of each line, given in UTF-8. A ValueError rejects the line."""
    read = rejected = 0
    with _open_lines(path, encoding) as lines:
        for number, line in enumerate(lines, 1):
            if number == 1:
                line = line.removeprefix(codecs.BOM_UTF8)
            if not line or line.isspace():
                continue
            if len(line) > MAX_LINE:
                raise UserError(
                    f"{path} does not look like {expected}: line {number} is longer than the"
                    f" limit of {MAX_LINE:,} bytes."
                )
            read += 1
            try:
                parsed = parse(line)
            except ValueError as error:
                if not line.endswith(b"\n") and rejected * 2 < read - 1:
                    raise cut_short(path, f"line {number} stops in mid-record") from None
                rejected += 1
                rejects.add(path, number, str(error))
                if read >= TRIAL_LINES:
                    rejects.check(path, rejected, read, expected)
                continue
            if parsed is not None:
                yield parsed
    rejects.check(path, rejected, read, expected)


@contextmanager
def _open_lines(path: Path, encoding: str) -> Iterator[Iterator[bytes]]:
    if encoding == "utf-8-sig":
        with open_binary(path) as file:
            yield iter(partial(file.readline, MAX_LINE + 1), b"")
    else:
        yield (line.encode() for _, line in read_lines(path, encoding))


def xml_elements(
    path: Path, root: str, names: Collection[str], expected: str
) -> Iterator[tuple[ElementTree.Element, ElementTree.Element]]:
    """Yield each element that has one of these local names, with its parent, and then free it.

    No DTD or external entity is fetched.
    """
    ancestors: list[ElementTree.Element] = []
    with open_binary(path) as file:
        try:
            for event, element in ElementTree.iterparse(file, ("start", "end")):
                if event == "start":
                    element.tag = element.tag.rpartition("}")[2]
                    if not ancestors and element.tag != root:
                        raise ValueError(f"it starts with <{element.tag}>, not <{root}>")
                    ancestors.append(element)
                elif ancestors.pop().tag in names:
                    yield ancestors[-1], element
                    ancestors[-1].remove(element)
        except (ElementTree.ParseError, ValueError) as error:
            if isinstance(error, ElementTree.ParseError) and error.code in _ENDS_EARLY:
                raise cut_short(path, f"the XML stops at line {error.position[0]}") from None
            raise UserError(f"{path} does not look like {expected}: {error}.") from None
