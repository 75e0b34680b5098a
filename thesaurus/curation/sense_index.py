"""Gives each sense of a word a name of its own, and finds the sense that a name once meant."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, count

from thesaurus.curation.signatures import LEAST_SHARE, Surroundings, profile_of, share, sign
from thesaurus.model.blocklist import Blocklist
from thesaurus.model.decision import End
from thesaurus.model.draft import Draft
from thesaurus.model.pairs import Type
from thesaurus.model.resolver import Resolver
from thesaurus.model.senses import bare_key, is_qualified, qualified_key
from thesaurus.model.spelling import words
from thesaurus_etl.text.normaliser import unqualified

SAME_NAME = 0.5  # counts for as much as this share of a signature

_BRACKETS = re.compile("[()]")


class SenseIndex:
    """The resolver knows a sense by its bare word. `labels` and `keys` have it qualified."""

    def __init__(self, draft: Draft, resolver: Resolver, blocklist: Blocklist) -> None:
        self.labels, self.keys = [*draft.labels], [*draft.keys]
        self.frequencies = resolver.frequencies
        self.siblings: dict[int, list[int]] = {}  # all the senses of its word, commonest first
        self.expansions: dict[int, int] = {}  # of each reading of an acronym
        self.surroundings = Surroundings(draft)
        self._draft, self._resolver, self._blocklist = draft, resolver, blocklist
        self._by_words: dict[tuple[tuple[str, ...], ...], int] = {}  # of the word and qualifier
        self._gone = defaultdict[str, dict[int, str]](dict)  # by word: rows and signatures
        self._profiles: dict[int, set[str]] = {}

        by_word: dict[str, list[int]] = {draft.keys[row]: [] for row in draft.senses}
        rows = [row for row, key in enumerate(draft.keys) if key in by_word]
        for row in sorted(rows, key=lambda row: -draft.frequencies[row]):
            if row in draft.senses and draft.senses[row].qualifier is None:
                links = self.surroundings.links(row)
                for expansion in links.right[links.types == Type.SYNONYM][:1].tolist():
                    self.expansions[row] = expansion
            self._enter(row, by_word[draft.keys[row]])

    def add(self, label: str, key: str) -> int:
        """Add a term that the draft lacks, and return its row."""
        self.labels.append(label)
        self.keys.append(key)
        return self._resolver.add(label, key)

    def find(self, text: str) -> int | None:
        """Find the sense, or the editor's own term, that has this word and qualifier."""
        return self._by_words.get(_words_of(text))

    def place(self, end: End, may_be_whole: bool = True) -> int:
        """Find the term that a stored qualified label means now. Add it if it has gone.

        `may_be_whole` lets it be the word itself, if that is no longer split.
        """
        label, key, _, signature = end
        gone = self._gone[bare_key(key)]
        if signature:
            word = self._resolver.successor(unqualified(label), bare_key(key))
            rows = [] if word is None else self.siblings.get(word, [word] * may_be_whole)
            fits = [self.fit(signature, label, row) for row in rows]
            if max(fits, default=0) >= LEAST_SHARE:
                return rows[fits.index(max(fits))]
            for row, own in gone.items():
                if share(signature, own.split()) >= LEAST_SHARE:
                    return row
        if (found := self.find(label)) is None:
            found = self._by_words[_words_of(label)] = self.add(label, key)
            if signature:
                gone[found] = signature
        return found

    def reading(self, acronym: int, expansion: int) -> int:
        """Find an acronym's reading as this term or a synonym of it. Add it if there is none."""
        siblings = self.siblings[acronym]
        meanings = {self.expansions.get(row, row): row for row in reversed(siblings)}
        for meaning in (expansion, *(m for m in meanings if self._are_synonyms(m, expansion))):
            if meaning in meanings:
                return meanings[meaning]
        row = self.add(self._resolver.labels[acronym], self._resolver.keys[acronym])
        self.expansions[row] = expansion
        self._enter(row, siblings)
        return row

    def splits(self) -> Iterator[tuple[int, int]]:
        """Yield each two senses of a word. Readings are left out, since two may be synonyms."""
        for row, siblings in self.siblings.items():
            if row == siblings[0]:
                yield from combinations((s for s in siblings if s not in self.expansions), 2)

    def signature(self, row: int) -> str | None:
        """Make a qualified sense's signature, of what sets it apart. Any other term has none."""
        if not (row in self.siblings and is_qualified(self.keys[row])):
            return self._gone[bare_key(self.keys[row])].get(row)
        own, others = self.around(row), (each for each in self.siblings[row] if each != row)
        shared = {key for each in others for key in self.around(each)}
        return sign([key for key in own if key not in shared] or own or [self.keys[row]])

    def end(self, row: int) -> End:
        """Name a sense as a decision does."""
        return End(self.labels[row], self.keys[row], None, self.signature(row))

    def fit(self, signature: str | None, label: str, row: int) -> float:
        """Tell how well a term fits what had this signature and label."""
        return share(signature, self.profile(row)) + SAME_NAME * (label == self.labels[row])

    def profile(self, row: int) -> set[str]:
        if row not in self._profiles:
            own = self._gone[bare_key(self.keys[row])].get(row)
            keys = [self.keys[row], *self.around(row)]
            self._profiles[row] = {*own.split()} if own else profile_of(keys)
        return self._profiles[row]

    def around(self, row: int) -> list[str]:
        """List the keys of a term's neighbours and contexts. A reading has its expansion's too."""
        keys = self.surroundings.keys
        if (expansion := self.expansions.get(row)) is None:
            return keys(row)
        return [self.keys[expansion], *keys(expansion), *keys(row)]

    def contexts(self, row: int) -> list[str]:
        """List the words that tell a sense's sentences. A reading has its expansion's too."""
        sense, expansion = self._draft.senses.get(row), self.expansions.get(row)
        spelt_out = [] if expansion is None else self._resolver.keys[expansion].split()
        return [*spelt_out, *(sense.contexts if sense else ())]

    def _enter(self, row: int, siblings: list[int]) -> None:
        word, key = self._resolver.labels[row], self._resolver.keys[row]
        siblings.append(row)
        self.siblings[row] = siblings
        for text in self._qualifiers(row):
            qualifier = " ".join(_BRACKETS.sub(" ", text).split())
            label, own_key = f"{word} ({qualifier})", qualified_key(key, qualifier)
            is_taken = any(self.keys[each] == own_key for each in siblings)
            if words(qualifier) and not (is_taken or self._blocklist.occurs_in(qualifier)):
                self.labels[row], self.keys[row] = label, own_key
                self._by_words.setdefault(_words_of(label), row)
                return

    def _qualifiers(self, row: int) -> Iterator[str]:
        """Yield a sense's qualifier, and then others, in case that has a blocked term."""
        sense = self._draft.senses.get(row)
        if row in self.expansions:
            yield self._resolver.labels[self.expansions[row]]
        elif not sense:  # the uses of an acronym that have no known expansion
            return
        if sense:
            yield from (sense.qualifier or "", *sense.contexts)
        yield from map(str, count(1))

    def _are_synonyms(self, one: int, other: int) -> bool:
        forth, back = self.surroundings.links(one), self.surroundings.links(other)
        return any(
            ((links.right == end) & (links.types == Type.SYNONYM)).any()
            for links, end in ((forth, other), (back, one))
        )


def _words_of(label: str) -> tuple[tuple[str, ...], ...]:
    word = unqualified(label)
    return tuple(words(word)), tuple(words(label[len(word) :]))
