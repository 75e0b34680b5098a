"""Turns a link's target into a word, without the wiki's prefixes, anchors and modifiers."""

import re

# As in "sun<q:loosely>". Its value may hold brackets of its own: "<q:<<rare>>>".
MODIFIER = re.compile(r"<\w+:(?:[^<>]|<(?:[^<>]|<[^<>]*>)*>)*>")
_ANCHOR = re.compile(r"#[^\W\d_].*")  # but "C#" and "#1 fan" are words
# The sites whose titles are terms.
_ARTICLE = re.compile(r":?(?:w|wikipedia|species|wikispecies|wikt):(?=\S)", re.IGNORECASE)
_QUALIFIER = re.compile(r" \([^()]*\)$")
# A namespace or its shortcut, or another site or language. But "re:", "c:a" and "EU:n" are words.
_OTHER_PAGE = re.compile(
    r"(?:[^\W\d_][^\W\d_A-Z]{3,}(?: talk)?|AP|CAT|RC|WS|WT):\S|[a-z]{1,3}(?:-[a-z]+)*:\S\S"
)


def shown_title(target: str) -> str:
    """The target as a gloss should have it: "w:Sun#Core" is "Sun"."""
    title = _ANCHOR.sub("", MODIFIER.sub("", target)).strip()
    if article := _ARTICLE.match(title):
        return _QUALIFIER.sub("", title[article.end() :].replace("_", " "))
    return title.removeprefix(":") if _OTHER_PAGE.match(title, 1) else title


def target_word(target: str, language: str) -> str:
    """Find the word that a link points to. It is empty for "Thesaurus:cat" or "fr:chat"."""
    title = shown_title(target).removeprefix(f"{language}:")
    return "" if _OTHER_PAGE.match(title) else title
