"""Reads passages back from the stored documents, exactly as they were written."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sqlalchemy import select

from thesaurus.corpus.corpus import Corpus
from thesaurus.corpus.forms import stored_forms
from thesaurus.store import copy, tables


class Span(NamedTuple):
    document: int  # its place in the corpus, which is in order of hash
    start: int  # a token's place in the document
    end: int


def quote(corpus: Corpus, spans: Sequence[Span]) -> Iterator[tuple[str, bytes]]:
    """Yield each span's text, and its document's hash."""
    document, wanted = tables.document.c, defaultdict(list)
    for span in spans:
        place = span.document if corpus.places is None else int(corpus.places[span.document])
        wanted[place].append(span)
    with corpus.sources.reading() as connection:
        ordered = copy.read(connection, select(document.hash).order_by(document.hash))
        places = {key: place for place, (key,) in enumerate(ordered) if place in wanted}
        query = select(document.hash, document.forms).where(copy.among(document.hash, places))
        found = {
            span: (forms[span.start : span.end].tolist(), key)
            for key, forms in copy.read(connection, query)
            for span in wanted[places[key]]
        }
        texts = dict(
            stored_forms(connection, {form for each, _ in found.values() for form in each})
        )
    for forms, key in map(found.__getitem__, spans):
        yield "".join(map(texts.__getitem__, forms)).strip(), key
