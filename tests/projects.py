"""The farm project: an invented corpus and wordnet, small enough to reason about."""

import json
import random
from xml.sax.saxutils import quoteattr

# Each topic's nouns share its verbs and adjectives, and those of no other topic.
TOPICS = {
    "animal": ("dog cat horse cow sheep goat", "feed groom pet herd", "hungry tame furry wild"),
    "vehicle": ("car automobile truck tractor bus van", "drive park fuel repair", "fast rusty"),
    "grain": ("wheat barley rye oat maize millet", "sow harvest mill thresh", "ripe golden dry"),
    "tool": ("hammer spade chisel rake sickle hoe", "sharpen borrow wield forge", "blunt heavy"),
}
SENTENCES = (
    "They {verb} the {adjective} {noun} and {other_verb} a {other}.",
    "The {noun} is {adjective}, so we {verb} it.",
    "We {verb} {adjective} {noun}s, then {other_verb} them.",
    "Some {verb} a {noun}, as it is a {adjective} {kind}.",
)
# (words, hypernym, frequency, gloss); a meaning is known by its first word.
MEANINGS = [
    ("entity", None, 0, "anything that exists"),
    ("organism", "entity", 5, "a living thing"),
    ("animal", "organism", 40, "a living thing that moves and feeds"),
    ("plant", "organism", 20, "a living thing that grows in soil"),
    ("grain", "plant", 10, "a grass grown for its seed"),
    ("artifact", "entity", 5, "a thing made by people"),
    ("vehicle", "artifact", 20, "a machine with wheels that carries people or goods"),
    ("tool", "artifact", 20, "an implement held in the hand"),
    ("car automobile", "vehicle", 30, "a vehicle with four wheels and a motor"),
    *(
        (noun, kind, 10, f"a {adjectives.split()[0]} {kind} that people {verbs.split()[0]}")
        for kind, (nouns, verbs, adjectives) in TOPICS.items()
        for noun in nouns.split()
        if noun not in ("car", "automobile", "millet")
    ),
    ("puppy", "dog", 2, "a young dog"),
]


def documents(count=240, seed=1):
    chance = random.Random(seed)
    for number in range(count):
        kind = list(TOPICS)[number % len(TOPICS)]
        nouns, verbs, adjectives = (words.split() for words in TOPICS[kind])
        sentences = []
        for _ in range(8):
            (noun, other), (verb, other_verb) = chance.sample(nouns, 2), chance.sample(verbs, 2)
            words = {"noun": noun, "other": other, "verb": verb, "other_verb": other_verb}
            sentence = chance.choice(SENTENCES)
            sentences.append(
                sentence.format(kind=kind, adjective=chance.choice(adjectives), **words)
            )
        yield {"id": f"farm-{seed}-{number}", "text": " ".join(sentences)}


def write_documents(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records), "utf-8")


def wordnet_xml(meanings=MEANINGS):
    entries, synsets = [], []
    for words, hypernym, frequency, gloss in meanings:
        first = words.split()[0]
        entries += [
            f'<LexicalEntry id="w-{word}"><Lemma writtenForm={quoteattr(word)} partOfSpeech="n"/>'
            f'<Sense id="s-{word}" synset="{first}"><Count>{frequency * (word == first)}</Count>'
            "</Sense></LexicalEntry>"
            for word in words.split()
        ]
        link = f'<SynsetRelation relType="hypernym" target="{hypernym}"/>' if hypernym else ""
        synsets.append(
            f'<Synset id="{first}" partOfSpeech="n"><Definition>{gloss}</Definition>{link}</Synset>'
        )
    body = "\n".join(entries + synsets)
    return (
        f'<LexicalResource><Lexicon id="farm" language="en">\n{body}\n</Lexicon></LexicalResource>'
    )


def write_project(folder, settings="", tables=""):
    """`settings` go at the top of the configuration, and `tables` at its end."""
    write_documents(folder / "farm.jsonl", documents())
    (folder / "wordnet.xml").write_text(wordnet_xml(), "utf-8")
    file = folder / "thesaurus.toml"
    file.write_text(
        f"""
base_uri = "https://example.org/farm/"
{settings}

[sources.farm]
kind = "corpus"
path = "farm*.jsonl"

[sources.wordnet]
kind = "wordnet"
path = "wordnet.xml"

{tables}
""",
        "utf-8",
    )
    return file


def resources(thesaurus):
    """What the measures of a built project draw on."""
    # Not at the top, since an earlier release's code imports this module too.
    from thesaurus.build.published import read_published

    with thesaurus._database() as engine:
        return read_published(engine, thesaurus.project).resources
