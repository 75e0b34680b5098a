"""Synonym files in Solr's format, which Elasticsearch and OpenSearch read too."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple, TextIO

import regex
from msgspec.structs import replace
from sqlalchemy import select

from etl.errors import UserError
from etl.files import GENERATED
from etl.text.folding import stop_words
from thesaurus.export import Export, Exported
from thesaurus.export.snapshot import Snapshot
from thesaurus.store import tables

LUCENE_ENGLISH = (
    "a an and are as at be but by for if in into is it no not of on or such that the their then"
    " there these they this to was will with"
)
# As the standard tokeniser has it: "U.S.A" and "don't" are words, but "state-of-the-art" is four.
_LETTER = r"[\p{Latin}\p{Greek}\p{Cyrillic}&&\p{L}]"
_WORD = regex.compile(rf"(?V1){_LETTER}(?:{_LETTER}|[0-9_]|(?<!\d|_)[.'’](?={_LETTER}))*")
_LETTER_OR_DIGIT = regex.compile(r"[\p{L}\p{Nd}]")
_NAMED_BY_SYMBOL = re.compile(r"\w[+#]+(?!\S)")
_SPECIAL = re.compile(r"[\\,]|=(?=>)|^#")


class Rule(NamedTuple):
    score: float
    line: str


def write(snapshot: Snapshot, wanted: Export, out: TextIO) -> Exported:
    language = snapshot.config["language"]
    stops = _stop_list(wanted.stop_words, language)
    taken = _taken_for_others(snapshot, language)
    flaw_of = cache(partial(_flaw, stops=stops, taken_for_others=taken))
    expansions: defaultdict[str, dict[str, float]] = defaultdict(dict)
    left_out: defaultdict[str, set[str]] = defaultdict(set)
    rows = snapshot.relations(replace(wanted, types=wanted.types or ("synonym",)))
    for term, related, _, _, score, *_ in rows:
        flaws = {label: flaw for label in (term, related) if (flaw := flaw_of(label))}
        for label, flaw in flaws.items():
            left_out[flaw].add(label)
        if not flaws:
            expansions[term][related] = score

    rules = sorted(_rules(expansions), key=lambda rule: (-rule.score, rule.line))
    kept = rules[: wanted.max_rules]
    out.write(f"# {GENERATED}\n")
    out.writelines(sorted(f"{rule.line}\n" for rule in kept))
    notes = [
        f"Left out terms that {flaw}: {len(labels):,}, such as {min(labels)!r}."
        for flaw, labels in sorted(left_out.items())
    ]
    if len(kept) < len(rules):
        notes.append(f"Left out the weakest {len(rules) - len(kept):,} of {len(rules):,} rules.")
    return Exported(len(kept), "rules", tuple(notes))


def _stop_list(file: str | None, language: str) -> Set[str]:
    if not file:
        return set(LUCENE_ENGLISH.split()) if language == "en" else stop_words(language)
    try:
        text = Path(file).read_text("utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise UserError(f"Cannot read {file} as a UTF-8 list of stop words: {error}.") from None
    return set(re.sub(r"[#|].*", "", text).lower().split())


def _taken_for_others(snapshot: Snapshot, language: str) -> set[str]:
    """Terms such as "US" and "CAT", whose rules would apply to "us" and "cat"."""
    terms = select(*tables.term.c["label", "concept"])
    concepts = dict(snapshot.rows(terms.order_by(tables.term.c.concept)))
    return {
        label
        for label, uri in concepts.items()
        if label.lower() in stop_words(language) or concepts.get(label.lower(), uri) != uri
    }


def _flaw(label: str, stops: Set[str], taken_for_others: Set[str]) -> str | None:
    """Why an analyser would reject the term, or take it for another."""
    lower = label.replace("İ", "i").lower()  # Java's lower case has no combining dot
    if not _LETTER_OR_DIGIT.search(label):
        return "have no letter or digit"
    words = (word.removesuffix("'s").removesuffix("’s") for word in _WORD.findall(lower))
    if any(word in stops for word in words):
        return "hold a stop word"
    if label in taken_for_others:
        return "are another word in lower case"
    if _NAMED_BY_SYMBOL.search(label):
        return "are another word without their + or #"
    return None


def _rules(expansions: Mapping[str, Mapping[str, float]]) -> Iterator[Rule]:
    """Terms that all expand to each other share a rule. Any other maps one way, keeping itself."""
    groups = {term: frozenset([term, *others]) for term, others in expansions.items()}
    members = Counter(groups.values())
    for term, group in groups.items():
        others = expansions[term]
        if members[group] < len(group):
            yield Rule(max(others.values()), f"{_listed([term])} => {_listed([term, *others])}")
        elif term == min(group):
            best = max(score for member in group for score in expansions[member].values())
            yield Rule(best, _listed(sorted(group)))


def _listed(labels: Sequence[str]) -> str:
    # The format cannot hold a line break, and an analyser would take one for a space.
    return ", ".join(_SPECIAL.sub(r"\\\g<0>", " ".join(label.splitlines())) for label in labels)
