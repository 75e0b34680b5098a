"""Turns Wiktionary entries into meanings, senses and links."""

from collections import defaultdict
from functools import lru_cache
from itertools import count
from operator import attrgetter

from thesaurus_etl.records import LinkType, Meaning, PartOfSpeech, Record, Sense, WordLink
from thesaurus_etl.sources.wiktionary.entries import RELATIONS, Definition, Entry, Linked
from thesaurus_etl.sources.wiktionary.labels import topic_of, usage_in
from thesaurus_etl.sources.wiktionary.pointers import pointer
from thesaurus_etl.sources.wiktionary.targets import target_word

_PARTS_OF_SPEECH: dict[str, PartOfSpeech] = {
    "noun": "noun",
    "verb": "verb",
    "adj": "adjective",
    "adv": "adverb",
    "name": "name",
}
# A word's entries come from one page, so they lie close together in a file.
WORDS_REMEMBERED = 4096
_listed_relations = attrgetter(*RELATIONS)


class Converter:
    def __init__(self, language: str) -> None:
        self._language = language
        self._topical_prefix = f"{language}:"
        self._ids = count(1)
        self._glosses_of = lru_cache(WORDS_REMEMBERED)(_no_glosses_yet)

    def records(self, entry: Entry) -> list[Record]:
        records: list[Record] = []
        word = entry.word
        part_of_speech = _PARTS_OF_SPEECH.get(entry.pos, "other")
        glosses = self._glosses_of(word)
        links = _links(entry, self._language)
        for definition in entry.senses:
            links += _links(definition, self._language)
            if not (definition.glosses and (gloss := definition.glosses[-1].strip())):
                continue
            usage = _usage(definition.tags + definition.raw_tags)
            if points := pointer(word, definition, self._language):
                # In dialect "book" is a past of "bake", which must not outweigh its own meanings.
                is_marginal = usage and glosses and points.type in ("lemma", "variant")
                if points.type and not is_marginal:
                    links.append((points.type, points.target))
                if points.type != "derivation":
                    continue
            topics = self._topics(definition)
            if not glosses and entry.categories:
                topics += self._page_categories(entry)
            if gloss in (earlier := glosses[part_of_speech]):
                continue
            earlier.add(gloss)
            examples = [example.text for example in definition.examples if example.text]
            meaning = Meaning(next(self._ids), part_of_speech, gloss, examples, topics, [*usage])
            records += meaning, Sense(word, meaning.id, len(earlier))
        records += [
            WordLink(word, link, other)
            for link, other in dict.fromkeys(links)
            if other and other != word
        ]
        return records

    def _topics(self, definition: Definition) -> list[str]:
        if not (definition.topics or definition.raw_tags or definition.categories):
            return []
        return list(dict.fromkeys(_labelled_topics(definition) + self._categories(definition)))

    def _categories(self, linked: Linked) -> list[str]:
        """List the topical categories, which alone have a language code in front."""
        prefix = self._topical_prefix
        return [
            name.removeprefix(prefix).lower()
            for item in linked.categories
            if (name := item if isinstance(item, str) else item.orig).startswith(prefix)
        ]

    def _page_categories(self, entry: Entry) -> list[str]:
        """List the page's categories that no sense has. Most describe its first sense."""
        if not (categories := self._categories(entry)):
            return []
        of_senses = {topic for sense in entry.senses for topic in self._topics(sense)}
        return [category for category in dict.fromkeys(categories) if category not in of_senses]


def _no_glosses_yet(word: str) -> defaultdict[PartOfSpeech, set[str]]:
    return defaultdict(set)


def _links(linked: Linked, language: str) -> list[tuple[LinkType, str]]:
    lists = _listed_relations(linked)
    if not any(lists):
        return []
    return [
        (link, target_word(item.word, language))
        for link, items in zip(RELATIONS.values(), lists, strict=True)
        for item in items
    ]


def _labelled_topics(definition: Definition) -> list[str]:
    topics = [topic for label in definition.raw_tags if (topic := topic_of(label))]
    if definition.topics:
        # Wiktextract adds every wider field: "poetry" brings "journalism" and "media".
        fields = [topic.lower().replace("-", " ") for topic in definition.topics]
        labels = " ".join(gloss.partition(")")[0] for gloss in definition.raw_glosses)
        labels = labels.lower().replace("-", " ")
        topics += [field for field in fields if field in labels] or fields
    return topics


@lru_cache(maxsize=4096)
def _usage(labels: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(usage for label in labels for usage in usage_in(label)))
