"""Turns Wiktionary entries into meanings, senses and links."""

from collections import defaultdict
from functools import lru_cache
from itertools import count
from operator import attrgetter

from etl.records import LinkType, Meaning, PartOfSpeech, Record, Sense, WordLink
from etl.wiktionary.entries import RELATIONS, Definition, Entry, Linked
from etl.wiktionary.labels import topic_of, usage_in
from etl.wiktionary.pointers import pointer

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
        self._topical_prefix = f"{language}:"
        self._ids = count(1)
        self._glosses_of = lru_cache(WORDS_REMEMBERED)(lambda word: defaultdict(set))

    def records(self, entry: Entry) -> list[Record]:
        records: list[Record] = []
        word = entry.word
        part_of_speech = _PARTS_OF_SPEECH.get(entry.pos, "other")
        links = _links(entry)
        for definition in entry.senses:
            links += _links(definition)
            if not (definition.glosses and (gloss := definition.glosses[-1].strip())):
                continue
            if points := pointer(word, definition):
                if points.type:
                    links.append((points.type, points.target))
                if points.type != "derivation":
                    continue
            glosses: dict[PartOfSpeech, set[str]] = self._glosses_of(word)
            topics = _labelled_topics(definition) + self._categories(definition)
            if not glosses:
                topics += self._page_categories(entry)
            if gloss in (earlier := glosses[part_of_speech]):
                continue
            earlier.add(gloss)
            meaning = Meaning(
                next(self._ids),
                part_of_speech,
                gloss,
                [example.text for example in definition.examples if example.text],
                list(dict.fromkeys(topics)),
                _usage(definition),
            )
            records += meaning, Sense(word, meaning.id, len(earlier))
        records += [
            WordLink(word, link, other)
            for link, other in dict.fromkeys(links)
            if other and other != word and not other.startswith(("Thesaurus:", "Appendix:"))
        ]
        return records

    def _categories(self, linked: Linked) -> list[str]:
        """Only topical categories have a language code in front."""
        names = (
            category if isinstance(category, str) else category.orig or category.name
            for category in linked.categories
        )
        prefix = self._topical_prefix
        return [name.removeprefix(prefix).lower() for name in names if name.startswith(prefix)]

    def _page_categories(self, entry: Entry) -> list[str]:
        """Those that no sense claims. They most often describe the page's first sense."""
        if not (categories := self._categories(entry)):
            return []
        claimed = {topic for sense in entry.senses for topic in _labelled_topics(sense)} | {
            topic for sense in entry.senses for topic in self._categories(sense)
        }
        return [category for category in categories if category not in claimed]


def _links(linked: Linked) -> list[tuple[LinkType, str]]:
    lists = _listed_relations(linked)
    if not any(lists):
        return []
    return [
        (link, item.word)
        for link, items in zip(RELATIONS.values(), lists, strict=True)
        for item in items
    ]


def _labelled_topics(definition: Definition) -> list[str]:
    topics = [topic.replace("-", " ") for topic in definition.topics]
    if topics:
        # Wiktextract adds every wider field: "poetry" brings "journalism" and "media".
        labels = " ".join(gloss.partition(")")[0] for gloss in definition.raw_glosses)
        labels = labels.lower().replace("-", " ")
        topics = [topic for topic in topics if topic.lower() in labels] or topics
    return [topic.lower() for topic in topics] + [
        topic for label in definition.raw_tags if (topic := topic_of(label))
    ]


def _usage(definition: Definition) -> list[str]:
    labels = definition.tags + definition.raw_tags
    return list(dict.fromkeys(usage for label in labels for usage in usage_in(label)))
