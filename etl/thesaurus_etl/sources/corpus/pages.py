"""Joins printed pages into running text: without headers and footers, and with whole words."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from thesaurus_etl.text.languages import LANGUAGES

EDGE_LINES = 3  # at the top or the bottom of a page, which may be its header or footer
NEARBY_PAGES, FEWEST_PAGES = 2, 3  # a running header comes back within two pages, and is on three
_NUMBER = re.compile(r"\d+|^[ivxlc]+\b|\b[ivxlc]+$")
_PAGE_NUMBER = re.compile(r"(?i)[-–— ]*(?:page )?\d{1,4}(?: ?(?:/|of) ?\d{1,4})?[-–— ]*")
_COMPOUND = re.compile(r"\w+(?:[-‐]\w+)*")
_BROKEN = re.compile(r"(?<![\w‐-])([\w‐-]*\w)[-‐]$")
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
# Those of every language, since a document may quote another or have an abstract in one.
_CONJUNCTIONS = {word for language in LANGUAGES.values() for word in language.conjunctions.split()}


def running_text(pages: list[str], language: str) -> str:
    lines = [page.translate(_LIGATURES).strip().splitlines() for page in pages]
    bodies = _without_furniture([[line.strip() for line in page] for page in lines])
    spelling = _Spelling("\n".join(line for body in bodies for line in body), language)
    parts = []
    for (line, may_end), (following, _) in pairwise([*_lines(bodies), ("", True)]):
        start = _COMPOUND.match(following)
        if start and line.endswith("\xad"):
            parts.append(line[:-1])
        elif start and (broken := _BROKEN.search(line)):
            parts.append(line[:-1] + spelling.joint(broken[1], start[0]))
        else:
            parts.append(line + ("\n\n" if may_end and not following[:1].islower() else "\n"))
    return re.sub(r"\n{3,}", "\n\n", "".join(parts)).strip()


def _lines(bodies: list[list[str]]) -> Iterator[tuple[str, bool]]:
    """Each line, and whether it may end a paragraph: it is short, or at the edge of its page."""
    for body in filter(None, bodies):
        width = sorted(map(len, body))[len(body) * 3 // 4]
        for at, line in enumerate(body):
            is_edge = at in (0, len(body) - 1) or (at == len(body) - 2 and _NUMBER.search(body[-1]))
            yield line, len(line) < 0.6 * width or bool(is_edge)


def _without_furniture(pages: list[list[str]]) -> list[list[str]]:
    """Drop page numbers, and lines that recur at the edges of pages but for their numbers."""
    seen: defaultdict[str, list[int]] = defaultdict(list)
    for number, page in enumerate(pages):
        filled = [line for line in page if line]
        for shape in {_shape(line) for line in filled[:EDGE_LINES] + filled[-EDGE_LINES:]}:
            seen[shape].append(number)
    running = {shape for shape, on in seen.items() if _is_running(shape, on, len(pages))}

    def furniture(lines: list[str]) -> int:
        """Count the lines at the start that are furniture or blank."""
        found = 0
        for at, line in enumerate(lines):
            found += bool(line)
            is_furniture = _shape(line) in running or _PAGE_NUMBER.fullmatch(line)
            if line and (found > EDGE_LINES or not is_furniture):
                return at
        return len(lines)

    # A page with nothing else, such as a slide or a label, is kept whole.
    return [page[furniture(page) : len(page) - furniture(page[::-1])] or page for page in pages]


def _is_running(shape: str, numbers: list[int], pages: int) -> bool:
    if len(numbers) == pages:
        return pages > 1
    if shape.endswith(".") and len(numbers) < 0.4 * pages:  # prose repeats a sentence now and then
        return False
    return sum(b - a <= NEARBY_PAGES for a, b in pairwise(numbers)) >= FEWEST_PAGES - 1


def _shape(line: str) -> str:
    """Strip a line of numbers, which facing pages have at opposite ends."""
    return " ".join(_NUMBER.sub("", line).split())


class _Spelling:
    """Tells a compound's own hyphen from one that only broke a word at the end of a line."""

    def __init__(self, text: str, language: str) -> None:
        self._language = language
        self._uses: Counter[str] = Counter()
        for compound, uses in Counter(_COMPOUND.findall(text.lower())).items():
            words = re.split("[-‐]", compound)
            self._uses.update(dict.fromkeys([*words, *map("-".join, pairwise(words))], uses))

    def joint(self, before: str, after: str) -> str:
        """Choose what joins the two parts: as elsewhere in the text, or else as in the language."""
        left, right = re.split("[-‐]", before)[-1], re.split("[-‐]", after)[0]
        whole = (left + right).lower()
        solid, hyphenated = self._uses[whole], self._uses[f"{left}-{right}".lower()]
        if solid != hyphenated:
            return "" if solid > hyphenated else "-"
        if len(left) == 1 or not whole.isalpha() or left[-1].isupper() != right[0].isupper():
            return "-"
        # "Longterm" is in the word lists too, but far rarer than "long" and "term" suggest.
        rarer_part = min(self._frequency(left), self._frequency(right))
        if self._frequency(whole) > rarer_part / 250:
            return ""
        if (left, right) != (before, after):  # "paper-and-ink"
            return "-"
        if right in _CONJUNCTIONS:  # "pre- and postoperative"
            return "- "
        return "-" if self._is_word(left) and self._is_word(right) else ""

    def _frequency(self, word: str) -> float:
        import wordfreq  # slow to import, and only printed pages need it here

        is_listed = self._language in wordfreq.available_languages()
        return wordfreq.word_frequency(word, self._language) if is_listed else 0

    def _is_word(self, part: str) -> bool:
        """Tell a word from a syllable, which the lists may have as a rare abbreviation or name."""
        return len(part) > 2 and self._frequency(part) > (1e-6 if len(part) < 6 else 0)
