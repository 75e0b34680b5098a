"""thesaurus.toml: finding it, checking it, and the settings it holds."""

import math
import os
import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from pkgutil import resolve_name
from typing import Annotated, Any, Literal, TypeVar, get_args

import msgspec
from msgspec import Meta, Struct

from thesaurus.model.exports import STDOUT, Export
from thesaurus.model.subjects import Seed, checked_name
from thesaurus_etl.errors import UserError, suggestion

S = TypeVar("S", bound=Struct)
MOST_TERMS = 2_000_000  # extracted, or listed by a source
MOST_SUBJECTS = 200
Share = Annotated[float, Meta(ge=0, le=1)]
Table = dict[str, Any]
DEFAULT_LANGUAGE = "en"
_SCHEDULER = r"(?:(?:tcp|tls)://)?(?:[\w.-]+|\[[\da-fA-F:]+\]):\d{1,5}"
# msgspec's messages speak of JSON.
_TOML_WORDS = {
    r" \| null\b": "",
    r"\bobject(?=`| \|)": "table",
    r"Object missing required field (.*)": r"\1 is missing",
}


class Settings(Struct, kw_only=True, frozen=True, forbid_unknown_fields=True):
    """A table of the configuration."""


class Vocabulary(Settings, kw_only=True, frozen=True):
    size: Annotated[int, Meta(ge=1, le=MOST_TERMS)] = 10_000
    min_frequency: Annotated[int, Meta(ge=1, le=1_000_000_000)] = 5
    terms: str | None = None


class Relations(Settings, kw_only=True, frozen=True):
    measure: str | None = None
    k: Annotated[int, Meta(ge=1, le=200)] = 20
    min_score: float | None = None


class Subjects(Settings, kw_only=True, frozen=True):
    count: Annotated[int, Meta(ge=0, le=MOST_SUBJECTS)] | None = None
    seeds: dict[str, tuple[str, ...]] | tuple[str, ...] = ()  # names, perhaps each with terms

    @property
    def listed(self) -> list[Seed]:
        terms = self.seeds if isinstance(self.seeds, dict) else {}
        return sorted(Seed(checked_name(name), terms.get(name, ())) for name in self.seeds)

    def __post_init__(self) -> None:
        seeds = self.listed
        if len(seeds) > (MOST_SUBJECTS if self.count is None else self.count):
            most = f"{MOST_SUBJECTS} is the limit" if self.count is None else "`count` is lower"
            raise ValueError(f"`seeds` lists {len(seeds)} subjects, but {most}")
        names = [each.name.casefold() for each in seeds]
        terms = [term for each in seeds for term in {*each.terms}]
        for what, texts in (("subject", names), ("term", terms)):
            if repeated := sorted(text for text, uses in Counter(texts).items() if uses > 1):
                raise ValueError(f"`seeds` lists the {what} '{repeated[0]}' twice. Keep one")


class Parsing(Settings, kw_only=True, frozen=True):
    tokens: Annotated[int, Meta(ge=1, le=100_000_000)] = 2_000_000
    model: str | None = None


class Embedding(Settings, kw_only=True, frozen=True):
    model: str | None = None
    revision: Annotated[str, Meta(min_length=1)] | None = None


class Check(Settings, kw_only=True, frozen=True):
    """How far a build may fall short of the published one. A share of 1 allows anything."""

    max_source_loss: Share = 0.25
    max_term_loss: Share = 0.25
    max_relation_loss: Share = 0.25
    max_churn: Share = 0.8
    gold: tuple[str, ...] = ()
    max_gold_loss: Share = 0.05


class Config(Settings, kw_only=True, frozen=True):
    language: str = DEFAULT_LANGUAGE
    title: str = "Thesaurus"
    base_uri: str = "https://example.org/thesaurus/"
    profile: Literal["default", "corpus-only", "paper"] = "default"
    database: Literal["auto", "external"] = "auto"
    workers: Annotated[int, Meta(ge=1, le=1024)] | None = None
    scheduler: str | None = None
    vocabulary: Vocabulary = Vocabulary()
    embedding: Embedding = Embedding()
    relations: Relations = Relations()
    subjects: Subjects = Subjects()
    parents: dict[str, float] = {}  # log odds that `fit` adds, for each kind of evidence
    parsing: Parsing | None = None
    check: Check = Check()
    exports: tuple[Export, ...] = ()
    export_all_quotations: bool = False  # and not only glossaries' and those that are accepted
    after_export: str | tuple[str, ...] = ()  # a line for the shell, or a program and arguments
    after_export_timeout: Annotated[int, Meta(ge=1, le=86_400)] = 600
    # These name their own classes, which are imported only when a command needs them.
    sources: dict[str, Table] = {}
    measures: dict[str, Table] = {}

    def __post_init__(self) -> None:
        if self.language != DEFAULT_LANGUAGE:  # which spares most commands an import
            _check_language(self.language)
        if not re.fullmatch(r'[a-zA-Z][\w+.-]*:[^\x00-\x20<>"{}|\\^`]*[/#:]', self.base_uri):
            raise ValueError("`base_uri` must be an absolute URI that ends with / or #")
        if self.scheduler is not None and not re.fullmatch(_SCHEDULER, self.scheduler):
            # It is not quoted, since what is wrong with it may be a password.
            raise ValueError('`scheduler` must be "tcp://HOST:PORT" or "tls://HOST:PORT"')
        paths = [os.path.normpath(export.path) for export in self.exports]
        if STDOUT in paths or len(set(paths)) < len(paths):
            raise ValueError("each of the [[exports]] needs a file of its own as its `path`")


def _check_language(language: str) -> None:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    if language not in SUPPORTED_LANGUAGES:
        codes = ", ".join(sorted(SUPPORTED_LANGUAGES))
        raise ValueError(f"unknown `language` '{language}'. Choose from: {codes}")


def config_file() -> Path:
    return Path(os.environ.get("THESAURUS_CONFIG") or "thesaurus.toml")


class Project(Struct, frozen=True):
    """A configuration and the file it came from."""

    file: Path
    config: Config

    @classmethod
    def read(cls, file: str | os.PathLike[str] | None = None) -> "Project":
        path = Path(file or config_file()).absolute()
        try:
            table = tomllib.loads(path.read_text("utf-8-sig"))
        except FileNotFoundError:
            raise UserError(
                f"{path} does not exist. Write one with `thesaurus init YOUR_DOCUMENTS`, or name"
                " another with --config."
            ) from None
        except OSError as error:
            raise UserError(f"Cannot read {path}: {error.strerror}.") from None
        except ValueError as error:
            raise UserError(f"{path} is not valid UTF-8 TOML: {error}.") from None
        return cls(path, convert(table, Config, str(path)))

    @property
    def folder(self) -> Path:
        return self.file.parent

    @property
    def home(self) -> Path:
        return Path(os.environ.get("THESAURUS_HOME") or self.folder / ".thesaurus").absolute()


def convert(table: Table, kind: type[S], place: str) -> S:
    """Check a TOML table against a class of settings."""
    fields = {field.encode_name: [*_parts(field.type)] for field in msgspec.structs.fields(kind)}
    for key, value in table.items():
        if key not in fields:
            raise UserError(f"{place}: unknown key '{key}'. {_remedy(key, fields, kind)}")
        _check_inner(value, fields[key], place, key)
    try:
        return msgspec.convert(table, kind)
    except msgspec.ValidationError as error:
        problem, _, path = str(error).partition(" - at `$.")
        key = re.split(r"\W", path)[0]
        if wrong := re.fullmatch(r"Invalid enum value '?(.*?)'?", problem):
            choices = [str(part) for part in fields[key] if isinstance(part, str | int)]
            problem = f"unknown value '{wrong[1]}'. {suggestion(wrong[1], choices)}"
        for theirs, ours in _TOML_WORDS.items():
            problem = re.sub(theirs, ours, problem)
        end = "" if problem.endswith((".", "?")) else "."
        raise UserError(f"{place}: {f'`{key}`: ' if key else ''}{problem}{end}") from None


def _parts(annotation: Any) -> Iterator[Any]:
    """Yield a type, and all the types and literal values within it."""
    yield annotation
    for argument in get_args(annotation):
        yield from _parts(argument)


def _classes(parts: list[Any], base: type[Struct]) -> list[type[Struct]]:
    return [part for part in parts if isinstance(part, type) and issubclass(part, base)]


def _remedy(key: str, fields: Mapping[str, list[Any]], kind: type[Struct]) -> str:
    for name, parts in fields.items():
        if any(key in inner.__struct_fields__ for inner in _classes(parts, Settings)):
            return f"It belongs under [{name}]."
    if key in Config.__struct_fields__ and kind is not Config:
        return "It belongs at the top of the file, above every [table]."
    return suggestion(key, fields)


def _check_inner(value: Any, parts: list[Any], place: str, key: str) -> None:
    """Check the numbers and tables within a value. msgspec could not place their mistakes."""
    numbers = value.values() if isinstance(value, dict) and float in parts else [value]
    if any(isinstance(each, float) and not math.isfinite(each) for each in numbers):
        raise UserError(f"{place}: `{key}` must be a finite number.")
    for name, item in value.items() if isinstance(value, dict) and Table in parts[1:] else ():
        if not isinstance(item, dict):
            raise UserError(f"{place}: `{key}.{name}` must be a table, headed [{key}.NAME].")
    for inner in _classes(parts, Struct):
        if isinstance(value, dict):
            convert(value, inner, f"{place}, [{key}]")
        for number, item in enumerate(value if isinstance(value, list) else (), 1):
            if isinstance(item, dict):
                convert(item, inner, f"{place}, [[{key}]] number {number}")


def convert_named(table: Table, key: str, registry: Mapping[str, str], place: str) -> Any:
    """Check a table whose `key` names its class in a registry of 'module:Class' strings."""
    name = table.get(key)
    if not isinstance(name, str) or name not in registry:
        problem = f"unknown {key} '{name}'" if name else f"`{key}` is missing"
        raise UserError(f"{place}: {problem}. {suggestion(str(name or ''), registry)}")
    settings = {setting: value for setting, value in table.items() if setting != key}
    return convert(settings, resolve_name(registry[name]), place)
