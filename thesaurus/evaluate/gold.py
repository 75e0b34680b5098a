"""Reads gold files, telling the kind of each from its name and contents."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from thesaurus.evaluate.figures import read_json_lines
from thesaurus.evaluate.gold_thesaurus import GoldEntry, GoldThesaurus, SkosEntries
from thesaurus.evaluate.rated_pairs import RatedPairs
from thesaurus.evaluate.retrieval import Collection
from thesaurus.evaluate.typed_pairs import TypedPairs
from thesaurus_etl.errors import UserError
from thesaurus_etl.io.files import suffix
from thesaurus_etl.sources.pairs import read_pairs
from thesaurus_etl.sources.skos.vocabulary import Skos
from thesaurus_etl.sources.source import Reading

PairGold = RatedPairs | TypedPairs
Gold = PairGold | GoldThesaurus | Collection

JSON_LINES = {".jsonl", ".ndjson", ".json"}
SKOS = {".ttl", ".rdf", ".xml", ".nt", ".nq", ".n3", ".trig", ".owl", ".skos"}
UNDECIDED = "?"


def read_golds(paths: Iterable[str | Path], language: str = "en") -> list[Gold]:
    """Read gold files. Each goes by its name, or by its whole path if two have the same name."""
    files = list(dict.fromkeys(map(Path, paths)))
    uses = Counter(path.name for path in files)
    return [
        _read_gold(path, path.name if uses[path.name] == 1 else str(path), language)
        for path in files
    ]


def _read_gold(path: Path, name: str, language: str) -> Gold:
    if path.is_dir():
        return Collection(name or str(path), path, language)
    if suffix(path) in JSON_LINES:
        return GoldThesaurus(name, _read_entries(path))
    if suffix(path) in SKOS:
        records = Skos(path=str(path)).records(Reading(Path(), language))
        return GoldThesaurus(name, SkosEntries(records))
    return _read_pair_gold(path, name)


def _read_pair_gold(path: Path, name: str) -> PairGold:
    rows = [row for row in read_pairs(path) if row.value != UNDECIDED]
    if not rows:
        raise UserError(f"{path} holds only pairs typed '{UNDECIDED}'. Give them relation types.")
    if bare := next((row for row in rows if row.value is None), None):
        raise UserError(
            f"{path}: the pair '{bare.term}', '{bare.related}' has no rating or type."
            " Give every pair one, in a third column."
        )
    pairs = [(row.term, row.related) for row in rows]
    if isinstance(rows[0].value, str):
        return TypedPairs(name, pairs, [str(row.value) for row in rows])
    return RatedPairs(name, pairs, np.array([row.value for row in rows]))


def _read_entries(path: Path) -> list[GoldEntry]:
    example = '{"term": "car", "related": ["bus", "vehicle"]}'
    entries = list(read_json_lines(path, GoldEntry, example))
    if not entries:
        raise UserError(f"{path} holds no entries. Check the path.")
    return entries
