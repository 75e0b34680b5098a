"""Reads the pages of the English Wiktionary's XML dump into entries."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from mwparserfromhell.nodes import Wikilink

from thesaurus_etl.io.dumps import xml_elements
from thesaurus_etl.sources.wiktionary.entries import (
    RELATIONS,
    Definition,
    Entry,
    Example,
    Linked,
    Word,
)
from thesaurus_etl.sources.wiktionary.targets import shown_title
from thesaurus_etl.sources.wiktionary.wikitext import (
    LINK_TEMPLATES,
    form_name,
    logical_lines,
    parse,
    plain,
    templates,
)
from thesaurus_etl.text.languages import language_of

ENTRY_NAMESPACE, THESAURUS_NAMESPACE = "0", "110"

_PARTS_OF_SPEECH = {"adjective": "adj", "adverb": "adv", "proper noun": "name"} | {
    heading: heading
    for heading in (
        *("noun", "verb", "abbreviation", "acronym", "article", "conjunction", "contraction"),
        *("determiner", "idiom", "initialism", "interjection", "letter", "number", "numeral"),
        *("participle", "particle", "phrase", "postposition", "prefix", "preposition"),
        *("prepositional phrase", "pronoun", "proverb", "suffix", "symbol"),
    )
}
# Both the headings of lists and the templates under a sense.
_RELATIONS = {field.replace("_", " "): field for field in RELATIONS} | {
    "derived terms": "derived",
    "related terms": "related",
    "see also": "related",
    "syn": "synonyms",
    "ant": "antonyms",
    "hyper": "hypernyms",
    "hypo": "hyponyms",
    "holo": "holonyms",
    "mero": "meronyms",
    "cot": "coordinate_terms",
    "coord": "coordinate_terms",
}
_LABEL_TEMPLATES = {"lb", "lbl", "label", "context", "cx"}
_EXAMPLE_TEMPLATES = {"ux", "uxi", "usex", "quote", "co", "coi"}
_COLUMNS = re.compile(r"(col|der|rel|hyp|syn|ant)(\d|-auto)?(-u)?")
_SEPARATORS = {"", "<", ">", ";", ",", "or", "_"}
_GAP_BEFORE_STOP = re.compile(r"\.? (?=[.,;](?: |$))")  # where a template was dropped
_LANGUAGE_HEADING = re.compile(r"^==\s*([^=\n]+?)\s*==[ \t]*$", re.MULTILINE)
_CATEGORY = re.compile(r"\[\[Category:([^|\]]+)|\{\{(?:C|c|top|topics)\|([\w-]+)\|([^{}]+)\}\}")


def read_pages(path: Path, language: str) -> Iterator[Entry]:
    for _, page in xml_elements(path, "mediawiki", {"page"}, "a Wiktionary XML dump"):
        namespace, title = page.findtext("ns"), page.findtext("title", "")
        text = page.findtext("revision[last()]/text", "")
        if namespace == ENTRY_NAMESPACE and not title.endswith("/translations"):
            yield from _entries(title, _section(text, language), language)
        elif namespace == THESAURUS_NAMESPACE and (section := _section(text, language)):
            yield _thesaurus_entry(title.partition(":")[2].partition("/")[0], section, language)


def _section(page: str, language: str) -> str:
    """Find a language's section. Its heading has only the name, but its templates have the code."""
    header, *parts = _LANGUAGE_HEADING.split(page)
    sections = dict(zip(parts[::2], parts[1::2], strict=True))
    if heading := language_of(language).wiktionary_heading:
        return sections.get(heading, "")
    if len(sections) == 1 and f"{{{{ws header|lang={language}}}}}" in header:
        return parts[1]
    starts = (f"\n{{{{head|{language}|", f"\n{{{{{language}-", f"{{{{ws|{language}|")
    return next((text for text in sections.values() if any(start in text for start in starts)), "")


def _headed_lines(section: str) -> Iterator[tuple[str, list[str]]]:
    heading = ""
    lines: list[str] = []
    for line in logical_lines(section):
        if line.startswith("==="):
            yield heading, lines
            heading, lines = line.strip("= \t").lower(), []
        else:
            lines.append(line)
    yield heading, lines


def _entries(word: str, section: str, language: str) -> list[Entry]:
    entries: list[Entry] = []
    for heading, lines in _headed_lines(section):
        if pos := _PARTS_OF_SPEECH.get(heading):
            entries.append(Entry(word=word, pos=pos, senses=_definitions(lines, language)))
        elif entries and heading in _RELATIONS:
            _relate(entries[-1], _RELATIONS[heading], _listed_words(lines, language))
    categories = _categories(section)
    for entry in entries:
        entry.categories = categories
    return entries


def _thesaurus_entry(word: str, section: str, language: str) -> Entry:
    entry = Entry(word=word)
    for heading, lines in _headed_lines(section):
        if field := "synonyms" if heading.startswith("{{ws sense") else _RELATIONS.get(heading):
            _relate(entry, field, _listed_words(lines, language))
    return entry


def _definitions(lines: list[str], language: str) -> tuple[Definition, ...]:
    definitions: list[Definition] = []
    latest: dict[int, Definition] = {}  # at each depth
    for line in lines:
        text = line.lstrip("#*:")
        marks = line.removesuffix(text)
        depth = marks.count("#")
        if depth and depth == len(marks):
            latest[depth] = _definition(text, language)
            if parent := latest.get(depth - 1):
                latest[depth].raw_tags += parent.raw_tags
            definitions.append(latest[depth])
        elif depth in latest:
            _annotate(latest[depth], text, language, is_citation=marks.endswith("#*"))
    return tuple(definitions)


def _definition(text: str, language: str) -> Definition:
    code = parse(text)
    definition = Definition(categories=_categories(text))
    for template in templates(code, language):
        if template.name in _LABEL_TEMPLATES:
            definition.raw_tags += tuple(template.arguments)
        elif form := form_name(template):
            arguments = template.arguments[template.name == "form of" :]
            target = shown_title(arguments[0]) if arguments else ""
            code.replace(template.node, f"{form.capitalize()} {target}")
            definition.alt_of = (Word(target),)  # the gloss tells an inflection from a variant
    gloss = _GAP_BEFORE_STOP.sub("", plain(code)).lstrip(".,:; ")
    definition.glosses = (gloss,) if any(map(str.isalnum, gloss)) else ()
    return definition


def _annotate(definition: Definition, text: str, language: str, is_citation: bool) -> None:
    """Add what a line under a sense holds: an example, a quotation or related words."""
    code = parse(text)
    # A citation line only names the work, unless its template holds the passage too.
    example = "" if is_citation else plain(code)
    for template in templates(code, language):
        if template.name in _RELATIONS:
            _relate(definition, _RELATIONS[template.name], template.arguments)
            return
        if template.name in _EXAMPLE_TEMPLATES and template.arguments:
            example = template.arguments[0]
        elif template.name.startswith(("quote-", "RQ:")):
            last = template.arguments[-1] if template.arguments else ""
            is_passage = "'''" in str(template.node) and " " in last
            example = template.named("passage", "text") or (last if is_passage else example)
    if any(map(str.isalpha, example)):
        definition.examples += (Example(example),)


def _listed_words(lines: list[str], language: str) -> Iterator[str]:
    for line in lines:
        code = parse(line.lstrip("*: "))
        for template in templates(code, language):
            if _COLUMNS.fullmatch(template.name):
                for item in template.arguments:
                    yield from item.partition(" (")[0].split(", ")
            elif template.name == "ws" or (
                template.name in LINK_TEMPLATES and f"|{language}|" in str(template.node)
            ):
                yield from template.arguments[:1]
        if line.startswith("*"):
            titles = (str(node.title) for node in code.nodes if isinstance(node, Wikilink))
            # A bare link to another site, such as [[w:Names of China]], is further reading.
            yield from (title for title in titles if ":" not in title)


def _relate(linked: Linked, field: str, targets: Iterable[str]) -> None:
    listed = tuple(Word(target) for target in targets if target.strip() not in _SEPARATORS)
    setattr(linked, field, getattr(linked, field) + listed)


def _categories(text: str) -> tuple[str, ...]:
    names = []
    for linked, language, listed in _CATEGORY.findall(text):
        names += [linked] if linked else [f"{language}:{name}" for name in listed.split("|")]
    return tuple(name.strip() for name in names if "=" not in name)
