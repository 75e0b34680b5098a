"""Finds where a text may say what class a thing is of, and how it uses each term's noun.

These statements are looser than Hearst's patterns and often wrong. A model weighs each type.
"""

from typing import NamedTuple

import numpy as np

from thesaurus_etl.arrays import Flags, Ints, compiled, ranges
from thesaurus_etl.text.matching import Mentions
from thesaurus_etl.text.patterns import LONGEST_LIST, Patterns, Text, known_pairs
from thesaurus_etl.text.token_classes import PartOfSpeech
from thesaurus_etl.text.token_index import SENTENCE_END, Kind, TokenIndex

STATEMENTS = (
    "singular",  # "A blazar is a radio-loud AGN"
    "plural",  # "Magnetars are slowly rotating, highly magnetized young neutron stars"
    "apposition",  # "Vega, a bright star"
    "name",  # "the blazar Mrk 421"
    "called",  # "stars called magnetars"
    "list",  # "stars such as young magnetars and the brightest pulsars"
)
USES = ("all", "plural", "capital", "head", "modified", "indefinite", "definite", "as subject")
LONGEST_CLASS, LONGEST_ASIDE = 12, 6  # tokens
_OTHER, _MODIFIER, _ADJECTIVE, _NOUN = range(4)  # what a token may be in a noun phrase


class Found(NamedTuple):
    statements: list[Ints]  # for each of STATEMENTS, a row of members and a row of classes
    uses: list[Ints]  # for each of USES, the term of each such use


class ClassStatements:
    """For a language that has patterns. The arrays have an item for each term of a lexicon."""

    def __init__(self, index: TokenIndex, parts_of_speech: Ints, concepts: Ints) -> None:
        """What is found is given as `concepts`, which has -1 for a term that is not wanted."""
        self._index, self._patterns, self._concepts = index, Patterns(index), concepts
        is_adjective = parts_of_speech == PartOfSpeech.ADJECTIVE
        roles = [parts_of_speech <= PartOfSpeech.NAME, is_adjective], [_NOUN, _ADJECTIVE]
        self._roles = np.select(*roles, _MODIFIER).astype(np.int8)
        self._role_of_kind = np.zeros(len(Kind), np.int8)
        self._role_of_kind[[Kind.OTHER, Kind.CONTENT]] = _MODIFIER, _ADJECTIVE

    def find(self, forms: Ints, words: Ints, every: Mentions) -> Found:
        index, concepts = self._index, self._concepts[every.terms]
        mentions = Mentions(*(each[concepts >= 0] for each in (concepts, *every[1:])))
        roles = self._role_of_kind[index.kinds[words]]
        is_word = every.ends - every.starts == 1
        roles[every.starts[is_word]] = self._roles[every.terms[is_word]]
        roles[mentions.ends[self._roles[mentions.terms] == _NOUN] - 1] = _NOUN
        roles[:-1][index.is_hyphenated[forms[1:]]] = _ADJECTIVE
        block = _Block(index, forms, words, roles, self._patterns.text(words, mentions))
        copular = block.copular()
        others = block.appositions(), block.names(mentions), block.called(), block.lists()
        subjects = np.hstack(copular)[0]
        return Found([*copular, *others], [*block.uses(mentions), subjects])


class _Block:
    """A place is a gap between tokens. Index -1 is the end of the block's last document."""

    def __init__(self, index: TokenIndex, forms: Ints, words: Ints, roles: Ints, text: Text):
        self.index, self.forms, self.words, self.roles, self.text = index, forms, words, roles, text
        self.is_plural: Flags = index.is_inflected[forms]
        self.is_head_first = bool(index.language.head_first)
        self.class_roles = roles.copy()
        self.class_roles[ranges(*text.spans("before_class"))] = _MODIFIER

    def is_among(self, places: Ints, keys: str) -> Flags:
        return np.isin(self.words[places], self.index.ids.of(keys))

    def phrase_after(self, places: Ints, roles: Ints) -> tuple[Ints, Ints]:
        """Find the head term of the noun phrase that starts at each place, and its head's place."""
        text, heads = self.text, _heads(roles, places, self.is_head_first)
        if self.is_head_first:
            return np.where(heads >= 0, text.longest_after[heads], -1), heads
        is_inside = (heads >= 0) & (text.start_of[heads + 1] >= places)
        return np.where(is_inside, text.longest_before[heads + 1], -1), heads

    def whole_before(self, places: Ints) -> Ints:
        """Find the term that ends at each place, unless a noun or an adjective modifies it."""
        is_part = self.roles[(self.text.start_of[places] - 1).clip(-1)] >= _ADJECTIVE
        return np.where(is_part, -1, self.text.longest_before[places])

    def subjects(self, places: Ints) -> tuple[Ints, Ints]:
        """Find the whole noun phrase before each place, past any aside, and where it ends."""
        ends = places - self.is_among(places - 1, ", ’ ” » ' \"")
        is_aside = self.is_among(ends - 1, ")")
        for length in range(3, LONGEST_ASIDE + 3):
            opens = is_aside & self.is_among((places - length).clip(0), "(")
            ends, is_aside = np.where(opens, places - length, ends), is_aside & ~opens
        words, before = self.index.language.function_words, self.text.start_of[ends] - 1
        before = (before - self.is_among(before.clip(-1), words.determiners)).clip(-1)
        # "The mass of a star is a parameter" says nothing of stars.
        is_object = self.is_among(before, f"{words.prepositions} {words.linking_prepositions}")
        return np.where(is_object, -1, self.whole_before(ends)), ends

    def copular(self) -> list[Ints]:
        starts, ends = self.text.spans("copulas")
        members, member_ends = self.subjects(starts)
        classes, heads = self.phrase_after(ends, self.class_roles)
        has_article = self.text.past("articles", ends) > ends
        is_plural = self.is_plural[heads] & self.is_plural[member_ends - 1] & ~has_article
        # Without either, "is" is followed by an adjective or a verb.
        has_article = self.text.past("before_class", ends) > ends
        choices = has_article & ~is_plural, is_plural
        return [known_pairs([(members[each], classes[each])]) for each in choices]

    def appositions(self) -> Ints:
        starts, ends = self.text.spans("before_apposition")
        members = self.whole_before(starts - self.is_among(starts - 1, "’ ” » ' \""))
        return known_pairs([(members, self.phrase_after(ends, self.class_roles)[0])])

    def names(self, mentions: Mentions) -> Ints:
        """The two are not one term, and only the last ends its noun phrase."""
        text, (terms, starts, ends) = self.text, mentions
        is_last = (text.start_of[ends] == starts) & (self.roles[ends] < _ADJECTIVE)
        is_last &= (self.roles[starts - 1] == _NOUN) & ~self.is_plural[ends - 1]
        terms, starts = terms[is_last], starts[is_last]
        opens = text.start_of[starts]
        for _ in range(3):
            opens = opens - (self.roles[(opens - 1).clip(-1)] >= _ADJECTIVE)
        has_article = text.past("articles", (opens - 1).clip(0)) == opens
        return known_pairs([(terms[has_article], text.longest_before[starts[has_article]])])

    def called(self) -> Ints:
        starts, ends = self.text.spans("before_name")
        members = self.text.whole_after(self.text.past("articles", ends))
        is_apart = ~self.index.is_hyphenated[self.forms[starts]]  # unlike "Ising-like"
        return known_pairs([(members[is_apart], self.text.head_before(starts[is_apart]))])

    def lists(self) -> Ints:
        text, pairs = self.text, []
        starts, places = text.spans("before_hyponyms")
        classes = text.head_before(starts)
        for _ in range(LONGEST_LIST):
            members, heads = self.phrase_after(text.past("articles", places), self.roles)
            pairs.append((members, classes))
            places = text.past("list_separators", heads + 1)
            goes_on = (heads >= 0) & (places > heads + 1)
            places, classes = places[goes_on], classes[goes_on]
        return known_pairs(pairs)

    def uses(self, mentions: Mentions) -> list[Ints]:
        """A class is counted, modified and indefinite. An instance is none of those."""
        (terms, starts, ends), text = mentions, self.text
        is_head = self.roles[ends] != _NOUN
        has_article = text.past("articles", (starts - 1).clip(0)) == starts
        is_indefinite = np.zeros(len(self.words) + 1, bool)
        is_indefinite[text.spans("indefinite_articles")[1]] = True
        is_inner = self.words[starts - 1] > SENTENCE_END
        chosen = (
            self.is_plural[ends - 1],
            is_inner & self.index.is_capital[self.forms[starts]],
            is_head,
            is_head & (self.roles[starts - 1] >= _ADJECTIVE),
            is_head & is_indefinite[starts],
            is_head & has_article & ~is_indefinite[starts],
        )
        return [terms, *(terms[each] for each in chosen)]


@compiled
def _heads(roles: Ints, places: Ints, is_head_first: bool) -> Ints:
    """Find the noun that heads the phrase at each place, or else -1."""
    heads = np.full(len(places), -1)
    for number, start in enumerate(places):
        for place in range(start, min(start + LONGEST_CLASS, len(roles) - 1)):
            if roles[place] == _OTHER:
                break
            if roles[place] == _NOUN:
                heads[number] = place
                if is_head_first or roles[place + 1] < _ADJECTIVE:
                    break
    return heads
