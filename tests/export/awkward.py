"""Labels that break careless writers, and settings for the property tests that use them."""

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st

AWKWARD = [
    *('say "when"', "O'Brien", "1,2-diol", "back\\slash", "ends\\", "x => y", "<b>&amp;]]>"),
    *("#hash", "=1+1", "'=quoted", "-ve", "@home", "tab\there", "line\nbreak", "car\rriage"),
    *("bell\x07\x1bx", "next\x85line\u2028x", "тёмная материя", "暗黑物质", "مادة", "𝔊rad 🌍"),
    *('"""x', "\\u0041", "100%s"),
]
_pieces = st.one_of(
    st.sampled_from(AWKWARD), st.characters(codec="utf-8", exclude_characters="\0"), st.just(" ")
)
_label = st.lists(_pieces, min_size=1, max_size=4).map("".join).map(str.strip).filter(bool)
labels = st.lists(_label, min_size=2, max_size=12, unique=True)
quick = settings(
    derandomize=True,
    max_examples=15,
    deadline=None,
    phases=[Phase.explicit, Phase.generate],
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
