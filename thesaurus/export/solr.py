"""Synonym files in Solr's format, which Elasticsearch and OpenSearch read too."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, TextIO

from msgspec.structs import replace

from thesaurus.export import Exported
from thesaurus.export.snapshot import Snapshot
from thesaurus.model.exports import Export
from thesaurus.query.search.lucene import Analyser, parse_stop_words
from thesaurus.query.search.screening import Screen, noted
from thesaurus_etl.errors import UserError
from thesaurus_etl.io.files import GENERATED
from thesaurus_etl.text.normaliser import unqualified

_SPECIAL = re.compile(r"[\\,]|=(?=>)|^#")


class Priority(NamedTuple):
    is_vouched: bool  # accepted or imported
    score: float


class Rule(NamedTuple):
    priority: Priority
    line: str


def write(snapshot: Snapshot, wanted: Export, out: TextIO) -> Exported:
    stop_words = _read_stop_words(wanted.stop_words) if wanted.stop_words else None
    analyser = Analyser(snapshot.config["language"], stop_words)
    screen = Screen(snapshot.connection, snapshot.build_id, analyser)
    expansions: defaultdict[str, dict[str, Priority]] = defaultdict(dict)
    rows, idle = snapshot.relations(replace(wanted, types=wanted.types or ("synonym",))), 0
    shared = set()
    for label, other, type, _, score, status, concept, other_concept in rows:
        term, related = unqualified(label), unqualified(other)
        if term == related:
            continue
        if not screen.shared.use(label, concept).is_expanded:
            shared.add(term)
        elif not screen.shared.use(other, other_concept).is_added:
            shared.add(related)
        elif (type, status) == ("synonym", "proposed") and not screen.is_worth_adding(
            term, related
        ):
            idle += 1
        elif screen.may_expand(term) & screen.may_add(related):  # both are judged, for the notes
            priority = Priority(status != "proposed", score)
            expansions[term][related] = max(priority, expansions[term].get(related, priority))

    rules = sorted(_rules(expansions), key=lambda rule: rule.line)
    rules.sort(key=lambda rule: rule.priority, reverse=True)
    vouched = sum(rule.priority.is_vouched for rule in rules)
    limit = wanted.max_rules or len(rules)
    written = rules[: max(limit, vouched)]
    out.write(f"# {GENERATED}\n")
    out.writelines(sorted(f"{rule.line}\n" for rule in written))
    notes = screen.notes()
    if shared:
        notes.append(noted("Left out some senses of terms that have several", shared))
    if idle:
        notes.append(
            f"Left out {idle:,} proposed expansions that would find little or nothing new."
        )
    if len(written) < len(rules):
        notes.append(f"Left out the weakest {len(rules) - len(written):,} of {len(rules):,} rules.")
    if vouched > limit:
        notes.append(f"Kept all {vouched:,} accepted or imported rules, past the limit.")
    return Exported(len(written), "rules", tuple(notes))


def _read_stop_words(file: str) -> set[str]:
    try:
        return parse_stop_words(Path(file).read_text("utf-8-sig"))
    except (OSError, UnicodeError) as error:
        raise UserError(f"Cannot read {file} as a UTF-8 list of stop words: {error}.") from None


def _rules(expansions: Mapping[str, Mapping[str, Priority]]) -> Iterator[Rule]:
    """Terms that all expand to each other share a rule. Any other maps one way, keeping itself."""
    groups = {term: frozenset([term, *others]) for term, others in expansions.items()}
    members = Counter(groups.values())
    for term, group in groups.items():
        others = expansions[term]
        if members[group] < len(group):
            yield Rule(max(others.values()), f"{_listed([term])} => {_listed([term, *others])}")
        elif term == min(group):
            best = max(priority for member in group for priority in expansions[member].values())
            yield Rule(best, _listed(sorted(group)))


def _listed(labels: Sequence[str]) -> str:
    # The format cannot hold a line break, and an analyser would take one for a space.
    return ", ".join(_SPECIAL.sub(r"\\\g<0>", " ".join(label.splitlines())) for label in labels)
