from pathlib import Path
from types import SimpleNamespace

import pytest

from thesaurus import Thesaurus
from thesaurus.config import Config, Project

RATED = "term,related,rating\ncat,dog,3\ncat,animal,2\ncat,tax,0\noak,tree,4\n"
TYPED = """\
cat;dog;coord
cat;animal;hyper
cat;tax;random
cat;idea;random
cat;paw;?
oak;elm;coord
oak;tree;hyper
oak;tax;random
oak;idea;random
"""
ENTRIES = """\
{"term": "cat", "related": ["animal", "dog", "fox", "lion", "pet"], "broader": ["animal"]}

{"term": "yak", "related": ["animal", "bison", "cow", "ox", "zebu"], "broader": ["animal"]}
"""
LIKENESS = {"tree": 5, "dog": 4, "animal": 3, "elm": 2, "tax": 1, "idea": 0}


class TinyThesaurus(Thesaurus):
    """Scores a pair by its second term, and remembers what it was asked."""

    def __init__(self):
        self.project = Project(Path("thesaurus.toml"), Config(language="de"))
        self.asked = []

    def measures(self):
        return [
            SimpleNamespace(name="backwards", family="corpus", lacks=[], built=True),
            SimpleNamespace(name="silent", family="corpus", lacks=[], built=False),
            SimpleNamespace(name="hits", family="web", lacks=["hit counts"], built=False),
        ]

    def score(self, pairs, measure=None):
        self.asked.append((measure, pairs))
        sign = {None: 1, "backwards": -1, "silent": None}[measure]
        return [sign and sign * LIKENESS[related] for _, related in pairs]

    def similar(self, term, limit):
        rows = {"cat": [("Dog", "related"), ("tax", "broader"), ("animal", "broader")]}[term]
        relations = [SimpleNamespace(related=related, type=kind) for related, kind in rows]
        return SimpleNamespace(relations=relations[:limit], other_senses=[])


@pytest.fixture
def tiny():
    return TinyThesaurus()


@pytest.fixture
def gold(tmp_path):
    files = {"rated.csv": RATED, "typed.csv": TYPED, "entries.jsonl": ENTRIES}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    return SimpleNamespace(**{name.partition(".")[0]: tmp_path / name for name in files})
