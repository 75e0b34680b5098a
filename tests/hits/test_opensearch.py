"""Hit counts from a real OpenSearch."""

import json
from math import log

import httpx
import pytest

from tests.opensearch import opensearch_node
from tests.projects import write_project
from thesaurus import Thesaurus

pytestmark = pytest.mark.opensearch


@pytest.fixture(scope="module")
def opensearch():
    with opensearch_node() as (url, _):
        yield url


def test_counts_are_exact_and_terms_are_phrases(opensearch, built, caplog):
    texts = ["A black hole swallows a star."] * 10_500 + ["A hole, black as a star."] * 1500
    texts += ["Tea OR coffee."] * 2000 + ["Tea."] * 1000
    lines = "".join(f'{{"index": {{}}}}\n{json.dumps({"text": text})}\n' for text in texts)
    headers = {"Content-Type": "application/x-ndjson"}
    reply = httpx.post(
        f"{opensearch}/sky/_bulk?refresh=true", content=lines, headers=headers, timeout=120
    )
    assert not reply.json()["errors"]
    tables = f"""
        [sources.sky]
        kind = "opensearch"
        url = "{opensearch}/sky"
        field = "text"
        [sources.mistyped]
        kind = "opensearch"
        url = "{opensearch}/sky"
        field = "txet"
    """
    pairs = [("black hole", "star"), ("star", 'tea" OR "coffee')]
    with Thesaurus(write_project(built.project.folder, tables=tables)) as thesaurus:
        assert thesaurus.score(pairs, "PMI-IR-sky") == [pytest.approx(log(15 / 12), rel=1e-3), 0]
        assert thesaurus.score(pairs, "NGD-mistyped") == [None, None]
        rows = thesaurus.sql("SELECT hits FROM thesaurus.hit_count ORDER BY hits")
    assert [row["hits"] for row in rows] == [0, 2000, 10_500, 10_500, 12_000, 15_000]
    assert "that field of it, is empty" in caplog.text
