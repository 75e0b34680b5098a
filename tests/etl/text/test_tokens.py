import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from thesaurus_etl.text.tokens import _TOKEN, tokenise, tokens

TEXT = st.text(st.sampled_from("aBé1ß -–'’.,:@/\\$+#&_<>()\n\t") | st.characters(min_codepoint=32))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("C++, C# and .NET", "C++ , C# and .NET"),
        ("the XR-500's lid", "the XR-500 's lid"),
        ("X-ray binary", "X ray binary"),
        (r"$\gamma$-ray", r"$ \gamma $ ray"),
        ("mail a.b@example.org.", "mail a.b@example.org ."),
        ("(https://example.org/a?b=1)", "( https://example.org/a?b=1 )"),
        ("U.S. R&D at 1,000.5", "U.S. R&D at 1,000.5"),
        ("l'étoile d'été", "l' étoile d' été"),
    ],
)
def test_tokens(text, expected):
    assert tokens(text) == expected.split()


@settings(derandomize=True, max_examples=300, deadline=None)
@given(TEXT)
def test_joining_the_forms_gives_the_text_back(text):
    forms, (document,) = tokenise([text])
    joined = "".join(forms[form] for form in np.frombuffer(document, np.int32))
    assert joined.split() == text.split()


@pytest.mark.parametrize("unit", ["a", "a.", "a-", "a@", "1,", "www.", "\\", "<a", "a'", "a+"])
def test_a_long_run_without_spaces_is_cut_into_short_tokens(unit):
    """No pattern can look further than its longest token, which is what keeps the time linear."""
    assert max(map(len, tokens(unit * 10_000))) < 500


@settings(derandomize=True, max_examples=300)
@given(st.text('("', max_size=2), st.text("aWé東1٣", min_size=1), st.text(',.;:)"?!', max_size=3))
def test_the_quick_way_with_a_word_agrees_with_the_rules(before, word, after):
    assert tokens(chunk := before + word + after) == _TOKEN.findall(chunk)
