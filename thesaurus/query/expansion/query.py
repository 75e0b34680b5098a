"""Finds the thesaurus's terms in a query."""

from array import array
from typing import NamedTuple

from thesaurus.query.expansion.published import Published
from thesaurus_etl.errors import UserError
from thesaurus_etl.text.normaliser import stop_words, unqualified
from thesaurus_etl.text.tokens import token, tokenise

LONGEST_QUERY = 20_000  # characters: several pages


class Query(NamedTuple):
    typed: list[str]  # its words and phrases in order, each phrase by longest match
    terms: list[int]  # those of them that are known
    mentioned: list[int]  # with the terms inside them too
    stems: list[str]  # of its words, less stop words


def read_query(text: str, published: Published) -> Query:
    if len(text) > LONGEST_QUERY:
        raise UserError(
            f"The query has {len(text):,} characters, and the limit is {LONGEST_QUERY:,}."
            " Shorten it."
        )
    distinct, (encoded,) = tokenise([text.encode(errors="replace").decode()])
    forms = [distinct[form] for form in array("i", encoded)]
    normaliser, stops = published.normaliser, stop_words(published.normaliser.language)
    keys = [normaliser.word_key(normaliser.spelling(token(form))) for form in forms]
    is_shouted = text.isupper()

    def written(start: int, end: int) -> str:
        return token(forms[start]) + "".join(forms[start + 1 : end])

    def signed(start: int, end: int) -> str:
        """With the symbols that touch it, which are tokens of their own: "Rh" may be "Rh-"."""
        if start and _is_symbol(forms[start - 1]) and not forms[start].startswith(" "):
            start -= 1
        if end < len(forms) and _is_symbol(forms[end]) and not forms[end].startswith(" "):
            end += 1
        return written(start, end)

    def find(start: int, end: int) -> int | None:
        key = " ".join(keys[start:end])
        if key in stops:
            return None
        found = published.resolver.mentioned(written(start, end), key)
        # A phrase that is not published may be a mere description.
        if found is None or (end > start + 1 and not published.terms[found].concept):
            return None
        typed, label = signed(start, end), published.terms[found].label
        label = label if typed == label else unqualified(label)
        return None if published.screen.lookalikes.is_misread(typed, label, is_shouted) else found

    query, covered = Query([], [], [], []), 0
    for start, key in enumerate(keys):
        ends = range(start + 1, min(start + published.longest, len(keys)) + 1)
        found = {end: term for end in ends if (term := find(start, end)) is not None}
        query.mentioned.extend(found.values())
        is_word = any(map(str.isalnum, key)) and key != "'s"
        if is_word and key not in stops:
            query.stems.append(normaliser.stem(key))
        if start >= covered and (is_word or found):
            covered = max(found, default=start + 1)
            query.typed.append(unqualified(written(start, covered)))
            query.terms.extend([found[covered]] if found else [])
    return query


def _is_symbol(form: str) -> bool:
    return not any(map(str.isalnum, form))
