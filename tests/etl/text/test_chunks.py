import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from thesaurus_etl.text import chunks
from thesaurus_etl.text.tokens import tokenise

TEXT = st.text(st.sampled_from("aab é東.,-  \n\n\t\r\0\xa0\u2003\x1a"), max_size=30)


@pytest.mark.parametrize("most_chunks", [1, chunks.MOST_CHUNKS])
@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.lists(TEXT, max_size=4), max_size=5))
def test_the_compiled_path_gives_the_same_forms_as_the_plain_one(most_chunks, batches):
    numbers = {}

    def form_ids(forms):
        return np.array([numbers.setdefault(form, len(numbers)) for form in forms], np.int32)

    def reading_ahead(function, items):
        return map(function, list(items))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(chunks, "MOST_CHUNKS", most_chunks)
        found = list(chunks.tokenise_corpus(batches, form_ids, reading_ahead))
    known = list(numbers)
    for texts, documents in zip(batches, found, strict=True):
        forms, expected = tokenise(texts)
        assert [[known[form] for form in each] for each in documents] == [
            [forms[form] for form in np.frombuffer(each, np.int32)] for each in expected
        ]
