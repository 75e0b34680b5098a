"""Tags and parses raw sentences with spaCy, which the `parse` extra installs."""

import hashlib
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from thesaurus_etl.errors import UserError
from thesaurus_etl.extras import missing_extra
from thesaurus_etl.io.resources import fetch
from thesaurus_etl.models.parsing.packing import Packed, pack
from thesaurus_etl.records import ParsedWord
from thesaurus_etl.text.languages import LANGUAGES

MODELS = {code: each.parser_model.name for code, each in LANGUAGES.items() if each.parser_model}


class Parser(NamedTuple):
    model: str  # a folder or an installed package
    identity: str  # the same wherever the model lies, and another once it is retrained
    found_by: tuple[str, str, Path]  # the arguments of `find`

    @classmethod
    def find(cls, name: str | None, language: str, folder: Path) -> "Parser":
        """Find a model that we can fetch, a path from `folder`, or an installed package."""
        if not find_spec("spacy"):
            raise missing_extra("parse", "[parsing]")
        if not (name := name or MODELS.get(language)):
            raise UserError(
                f"[parsing] has no default model for the language '{language}'. Install one from"
                " https://spacy.io/models and name it in `model`."
            )
        home = fetch(name) if name in MODELS.values() else folder / Path(name).expanduser()
        model = str(home)
        if not home.is_dir() and name.isidentifier() and (package := find_spec(name)):
            model, home = name, Path(package.origin or name).parent
        if not (meta := home / "meta.json").is_file():
            raise UserError(
                f"[parsing]: the model '{name}' is neither the folder of a spaCy pipeline nor an"
                f" installed one. Install it, or choose from: {', '.join(MODELS.values())}."
            )
        identity = hashlib.sha256(meta.read_bytes()).hexdigest()[:16]
        return cls(model, identity, (name, language, folder))

    def fingerprinted(self) -> str:
        return self.identity

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the name alone, so that another machine finds its own copy."""
        return _same_parser, (self.identity, *self.found_by)

    def parse(self, sentences: Sequence[str]) -> list[Packed]:
        parsed = _pipeline(self.model).pipe(sentences, batch_size=64)
        return [pack([[*map(_word, sentence)]]) for sentence in parsed]


@cache
def _same_parser(identity: str, name: str, language: str, folder: Path) -> Parser:
    if (parser := Parser.find(name, language, folder)).identity != identity:
        raise UserError(
            f"[parsing]: the model {parser.model} differs from the one that the build uses. Give"
            " every machine the same one."
        )
    return parser


@cache
def _pipeline(model: str) -> Any:
    import spacy

    try:
        pipeline = spacy.load(model, exclude=["ner", "senter"])
    except (OSError, ValueError) as error:
        raise UserError(f"[parsing]: spaCy cannot load the model {model}: {error}") from None
    if not pipeline.has_pipe("parser"):
        raise UserError(f"[parsing]: the model {model} has no parser. Name another in `model`.")
    return pipeline


def _word(token: Any) -> ParsedWord:
    head = 0 if token.head.i == token.i else token.head.i + 1
    return ParsedWord(token.text, token.lemma_, token.pos_ or token.tag_, head, token.dep_)
