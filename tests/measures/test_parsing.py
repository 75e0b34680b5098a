import random
import sys
from collections import Counter

import numpy as np
import pytest

from tests.projects import documents, write_documents
from thesaurus.corpus import parses
from thesaurus.measures.corpus.syntax import Syntax
from thesaurus_etl.errors import UserError
from thesaurus_etl.hashing import hashes
from thesaurus_etl.models.parsing.parser import Parser
from thesaurus_etl.models.parsing.sampling import sample_sentences
from thesaurus_etl.text.matching import Matcher
from thesaurus_etl.text.token_index import TokenIndex
from thesaurus_etl.text.tokens import tokenise, tokens

WORDS = [f"w{first}{second}x" for first in "bcdfghjklm" for second in "bcdfghjklmnpqrtvwxyz"]


def sentences(count, seed=0):
    chance, weights = random.Random(seed), [rank**-1.3 for rank in range(1, len(WORDS) + 1)]
    return [f"The {' '.join(chance.choices(WORDS, weights, k=5))}." for _ in range(count)]


def sample(texts, budget, blocks=1):
    forms, encoded = tokenise(texts)
    ids = [np.append(np.frombuffer(each, np.int32) + 1, np.int32(0)) for each in encoded]
    parts = [np.concatenate(ids[start::blocks]) for start in range(blocks)]
    index = TokenIndex(["", *forms], lambda: parts, "en")
    uses = Counter(tokens(" ".join(texts)))
    frequencies = np.array([uses[word] for word in WORDS])
    matcher = Matcher(WORDS, index.ids)
    blocks = [(part, index.words(part)) for part in parts]
    found = sample_sentences(lambda: blocks, hashes(index.forms), matcher, frequencies, budget)
    return {mark: "".join(index.forms[form] for form in found[mark]).strip() for mark in found}


def test_the_sample_is_bounded_and_leaves_no_term_out():
    texts = sentences(4000)
    chosen = list(sample(texts, 1500).values())
    assert set(chosen) <= set(texts)
    assert 1500 - 7 < len(tokens(" ".join(chosen))) <= 1500
    assert set(tokens(" ".join(chosen))) == set(tokens(" ".join(texts)))
    assert set(sample(texts, 10**6).values()) == set(texts)


def test_the_rarest_term_comes_first():
    texts = [text for text in sentences(500) if WORDS[-1] not in text]
    rare = f"The {WORDS[-1]} again."
    assert list(sample([*texts, *texts, rare], 5).values()) == [rare]


def test_the_sample_depends_on_content_alone_and_hardly_moves():
    texts = sentences(4000)
    first = sample(texts, 5000)
    assert sample(texts[::-1], 5000, blocks=7) == first
    grown = sample(texts + sentences(40, seed=1), 5000)
    assert len(first.keys() & grown.keys()) > 0.95 * len(first)


def test_mistakes_name_their_remedy(project, tmp_path, monkeypatch):
    with pytest.raises(UserError, match="no default model for the language 'fi'"):
        Parser.find(None, "fi", tmp_path)
    with pytest.raises(UserError, match="choose from: en_core_web_sm"):
        Parser.find("en_core_web_xxl", "en", tmp_path)
    with pytest.raises(UserError, match="Did you mean 'tokens'"):
        project("[parsing]\ntoken = 5")
    monkeypatch.setitem(sys.modules, "spacy", None)
    with pytest.raises(UserError, match=r"`parse` extra.* install "):
        Parser.find(None, "en", tmp_path)


@pytest.mark.usefixtures("spacy_model")
def test_parses_are_kept_resumed_and_dropped(project, counted, lacks, tmp_path, monkeypatch):
    bare = 'workers = 1\n[sources.farm]\nkind = "corpus"\npath = "farm.jsonl"\n'
    write_documents(tmp_path / "farm.jsonl", documents())
    asked, parse = [], Parser.parse

    def interrupted_once(parser, texts):
        if len(asked) == 100 and not stored.get("interrupted"):
            stored["interrupted"] = True
            raise KeyboardInterrupt
        asked.extend(texts)
        return parse(parser, texts)

    def hashes():
        return {row["hash"] for row in thesaurus.sql("SELECT hash FROM thesaurus_store.parse")}

    stored = {}
    monkeypatch.setattr(parses, "COMMITTED_SENTENCES", 50)
    monkeypatch.setattr(Parser, "parse", interrupted_once)
    thesaurus = project(bare + "[parsing]\ntokens = 3000")
    assert lacks(thesaurus, "SDA-21-100000") == []
    with pytest.raises(KeyboardInterrupt):
        thesaurus.build()
    assert len(hashes()) == 100
    thesaurus.build()
    whole, counts = hashes(), counted(thesaurus, Syntax())
    assert len(asked) == len(set(asked)) == len(whole) > 200
    assert "be#SBJ" not in counts["tractor"] and "rusty#has-NMOD" in counts["tractor"]

    thesaurus = project(bare + "[parsing]\ntokens = 2000")
    thesaurus.build()
    assert hashes() < whole and len(asked) == len(whole)
    assert counted(thesaurus, Syntax()) != counts

    thesaurus = project(bare + "[parsing]\ntokens = 3000")
    thesaurus.build()
    assert hashes() == whole and counted(thesaurus, Syntax()) == counts

    thesaurus = project(bare)
    thesaurus.build()
    thesaurus.rollback()
    with pytest.raises(UserError, match="parses, which a later build has replaced"):
        thesaurus.score([("car", "tractor")], "SDA-21-100000")
    thesaurus.publish()
    assert not hashes()
