"""Reads wordnets in WN-LMF, the XML format of the Global WordNet Association."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from xml.etree.ElementTree import Element

from thesaurus_etl.errors import UserError
from thesaurus_etl.io.dumps import xml_elements
from thesaurus_etl.records import LinkType, Meaning, MeaningLink, Record, Sense, WordLink
from thesaurus_etl.sources.source import Reading
from thesaurus_etl.sources.wordnet.synsets import PARTS_OF_SPEECH, usage_labels

_RELATION_NAMES: dict[LinkType, str] = {
    "synonym": "eq_synonym",
    "antonym": "antonym anto_gradable anto_simple anto_converse",
    "hypernym": "hypernym",
    "hyponym": "hyponym",
    "instance_hypernym": "instance_hypernym",
    "instance_hyponym": "instance_hyponym",
    "holonym": "holonym holo_location holo_member holo_part holo_portion holo_substance",
    "meronym": "meronym mero_location mero_member mero_part mero_portion mero_substance",
    "similar": "similar",
    "derivation": "derivation pertainym participle",
    "attribute": "attribute",
    "entailment": "entails causes",
    "domain": "domain_topic",
    "related": "also has_domain_topic",
}
_RELATIONS = {name: link for link, names in _RELATION_NAMES.items() for name in names.split()}


def read_lmf(paths: list[Path], reading: Reading) -> Iterator[Record]:
    """The lexicons in the reading's language. They may point into each other, across files."""
    wordnet = _Wordnet()
    languages = set()
    for path in paths:
        for lexicon, element in xml_elements(
            path, "LexicalResource", {"LexicalEntry", "Synset"}, "a wordnet in WN-LMF"
        ):
            language = lexicon.get("language", "").lower()
            languages.add(language)
            if reading.language.lower() not in (language, language.partition("-")[0]):
                continue
            try:
                if element.tag == "Synset":
                    yield from wordnet.synset(element)
                else:
                    yield from wordnet.entry(element, lexicon.get("id", ""))
            except (KeyError, ValueError) as error:
                problem = f"it has no {error}" if isinstance(error, KeyError) else error
                raise UserError(
                    f"{path}: {element.tag} '{element.get('id', '')}' is not valid WN-LMF:"
                    f" {problem}. Mend or remove it."
                ) from None
    if not wordnet.names:
        raise UserError(
            f"{', '.join(map(str, paths))} has no words in the language '{reading.language}'"
            f" (found: {', '.join(sorted(languages)) or 'none'}). Check `language` and `path`."
        )
    yield from wordnet.deferred()


class _Wordnet:
    """Numbers the synsets, and holds back what points to a part of the file not yet read."""

    def __init__(self) -> None:
        self.ids: dict[str, int] = defaultdict(count(1).__next__)
        self.names: dict[int, str] = {}  # of each synset: its first word
        self.words: dict[str, str] = {}  # of each entry and sense
        self.ranks: Counter[tuple[str, str]] = Counter()
        self.numbered: dict[str, list[Sense]] = defaultdict(list)  # by each lexicon's `n`
        self.sense_relations: list[tuple[str, LinkType, str]] = []
        self.in_domains: list[tuple[Meaning, list[int], list[int]]] = []

    def entry(self, entry: Element, lexicon: str) -> Iterator[Record]:
        lemma = entry.find("Lemma")
        if lemma is None:
            raise KeyError("Lemma")
        word = lemma.attrib["writtenForm"].replace("_", " ")
        ranked = word, PARTS_OF_SPEECH.get(lemma.get("partOfSpeech", ""), "other")
        numbered = self.numbered[lexicon]
        self.words[entry.get("id", "")] = word
        for form in entry.iterfind("Form"):
            yield WordLink(form.attrib["writtenForm"].replace("_", " "), "lemma", word)
        for sense in entry.iterfind("Sense"):
            synset = self.ids[sense.attrib["synset"]]
            self.names.setdefault(synset, word)
            self.words[sense.attrib["id"]] = word
            self.ranks[ranked] += 1
            frequency = sum(int(tally.text or 0) for tally in sense.iterfind("Count"))
            if "n" in sense.attrib:
                numbered.append(Sense(word, synset, int(sense.attrib["n"]), frequency))
            else:
                yield Sense(word, synset, self.ranks[ranked], frequency)
            for relation in sense.iterfind("SenseRelation"):
                if link := _RELATIONS.get(relation.attrib["relType"]):
                    self.sense_relations.append((word, link, relation.attrib["target"]))

    def synset(self, synset: Element) -> Iterator[Record]:
        number = self.ids[synset.attrib["id"]]
        part_of_speech = PARTS_OF_SPEECH.get(synset.get("partOfSpeech", ""), "other")
        gloss = "; ".join(_texts(synset, "Definition"))
        examples = [example.strip('"') for example in _texts(synset, "Example")]
        meaning = Meaning(number, part_of_speech, gloss, examples, topics=[], usage=[])
        if members := synset.get("members", "").split():
            self.names[number] = self.words.get(members[0]) or self.names.get(number, "")
        targets = defaultdict(list)
        for relation in synset.iterfind("SynsetRelation"):
            name, target = relation.attrib["relType"], self.ids[relation.attrib["target"]]
            targets[name].append(target)
            if link := _RELATIONS.get(name):
                yield MeaningLink(number, link, target)
        if targets["domain_topic"] or targets["exemplifies"]:
            self.in_domains.append((meaning, targets["domain_topic"], targets["exemplifies"]))
        else:
            yield meaning

    def deferred(self) -> Iterator[Record]:
        for senses in self.numbered.values():
            # WN-LMF 1.4 counts from 1. English WordNet used `n` before that, and counted from 0.
            shift = any(sense.rank == 0 for sense in senses)
            yield from (sense._replace(rank=sense.rank + shift) for sense in senses)
        for meaning, topics, usage in self.in_domains:
            labels = usage_labels(self._named(usage))
            yield meaning._replace(topics=self._named(topics), usage=labels)
        for word, link, target in self.sense_relations:
            if (other := self.words.get(target, word)) != word:
                yield WordLink(word, link, other)

    def _named(self, synsets: list[int]) -> list[str]:
        return [name for synset in synsets if (name := self.names.get(synset))]


def _texts(element: Element, tag: str) -> list[str]:
    return [" ".join(child.text.split()) for child in element.iterfind(tag) if child.text]
