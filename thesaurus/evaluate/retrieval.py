"""A test collection in BEIR's layout, and what the thesaurus does for BM25 on it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path

import msgspec
import numpy as np

from thesaurus.evaluate.figures import Figures, read_json_lines
from thesaurus.query.bm25 import ranking
from thesaurus_etl.arrays import Floats
from thesaurus_etl.errors import UserError
from thesaurus_etl.io.tabular import Column, Table

FILES = CORPUS, QUERIES, QRELS = "corpus.jsonl", "queries.jsonl", "qrels/test.tsv"
DEPTH, NDCG_DEPTH = 1000, 10
_COLUMNS = [Column(("query-id",)), Column(("corpus-id",)), Column(("score",))]

Expand = Callable[[str], Iterable[tuple[str, float]]]


class _Text(msgspec.Struct):
    id: str | int = msgspec.field(name="_id")
    text: str
    title: str | None = None


class Collection:
    """Documents, and those queries that have a relevant one."""

    def __init__(self, name: str, folder: Path, language: str) -> None:
        if missing := [file for file in FILES if not (folder / file).is_file()]:
            raise UserError(
                f"{folder} has no {missing[0]}. A folder of gold data must be a collection in"
                f" BEIR's layout: {', '.join(FILES)}."
            )
        self.name, self._folder, self._language = name, folder, language
        self.grades = _read_grades(folder / QRELS)
        texts = dict(_read_texts(folder / QUERIES))
        if unknown := [query for query in self.grades if query not in texts]:
            raise UserError(
                f"{folder / QRELS} judges the query '{unknown[0]}', which {QUERIES} lacks."
                " Add it, or remove its rows."
            )
        self.queries = {query: texts[query] for query in self.grades}

    def figures(self, expand: Expand, synonym_file: Iterable[str]) -> dict[str, Figures]:
        """Evaluate plain BM25, BM25 with `expand`, and BM25 with the lines of a synonym file."""
        from thesaurus.evaluate.search_engine import SearchEngine  # NLTK is slow to import

        ids: list[str] = []
        engine = SearchEngine(self._documents(ids), self._language)
        if not any(map(set(ids).intersection, self.grades.values())):
            raise UserError(
                f"{self._folder / CORPUS} has none of the relevant documents of {QRELS}."
                " Check that the two use the same ids."
            )
        rules = engine.read_rules(synonym_file)
        searches: dict[str, Callable[[str], Floats]] = {
            "bm25": lambda query: engine.search([(query, 1)]),
            "expand": lambda query: engine.search(expand(query)),
            "synonyms": lambda query: engine.search_with_synonyms(query, rules),
        }
        means = {way: self._means(search, ids) for way, search in searches.items()}
        return {way: self._figures(found, means["bm25"]) for way, found in means.items()}

    def _documents(self, ids: list[str]) -> Iterator[str]:
        """Stream the texts, and leave their ids in `ids`."""
        for name, text in _read_texts(self._folder / CORPUS):
            ids.append(name)
            yield text

    def _means(self, search: Callable[[str], Floats], ids: list[str]) -> dict[str, float]:
        rows = []
        for query, text in self.queries.items():
            ranked = [ids[place] for place in ranking(search(text), DEPTH)]
            grades = self.grades[query]
            rows.append((average_precision(ranked, grades), ndcg(ranked, grades)))
        return dict(zip(("map", f"ndcg@{NDCG_DEPTH}"), np.mean(rows, 0).tolist(), strict=True))

    def _figures(self, means: Mapping[str, float], plain: Mapping[str, float]) -> Figures:
        figures: Figures = {"queries": len(self.queries)}
        for name, mean in means.items():
            figures |= {name: mean, f"{name}_gain": mean / plain[name] - 1 if plain[name] else None}
        return figures


def average_precision(ranked: Iterable[str], grades: Mapping[str, float]) -> float:
    ranks = [rank for rank, document in enumerate(ranked, 1) if document in grades]
    return sum(found / rank for found, rank in enumerate(ranks, 1)) / len(grades)


def ndcg(ranked: list[str], grades: Mapping[str, float]) -> float:
    def discounted(gains: list[float]) -> float:
        return float(np.sum(gains / np.log2(np.arange(len(gains)) + 2)))

    found = [grades.get(document, 0) for document in ranked[:NDCG_DEPTH]]
    return discounted(found) / discounted(sorted(grades.values(), reverse=True)[:NDCG_DEPTH])


def _read_texts(path: Path) -> Iterator[tuple[str, str]]:
    seen = set()
    for record in read_json_lines(path, _Text, '{"_id": "1", "text": "wind tunnels"}'):
        if (name := str(record.id)) in seen:
            raise UserError(f"{path} has the id '{name}' twice. Give each line its own.")
        seen.add(name)
        yield name, f"{record.title or ''} {record.text}".strip()


def _read_grades(path: Path) -> dict[str, dict[str, float]]:
    """Read the relevant documents of each query, with their grades."""
    grades: defaultdict[str, dict[str, float]] = defaultdict(dict)
    table = Table(path, _COLUMNS, headerless=True)
    for line, (query, document, cell) in table:
        grade = table.number(cell, line, whole=True)
        if grade is None:
            table.reject(line, f"the score '{cell}' is not a number. Give 0, or 1 or more")
        elif grade > 0:
            grades[query][document] = grade
    if not grades:
        raise UserError(f"{path} calls no document relevant. Give some a score of 1 or more.")
    return dict(grades)
