"""thesaurus.toml: finding it, checking it, and the settings it holds."""

import os
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from pkgutil import resolve_name
from typing import Annotated, Any, Literal, TypeVar, get_args

import msgspec
from msgspec import Meta, Struct

from etl.errors import UserError, suggestion
from thesaurus.export import STDOUT, Export

S = TypeVar("S", bound=Struct)
Positive = Annotated[int, Meta(ge=1)]
Share = Annotated[float, Meta(ge=0, le=1)]
Table = dict[str, Any]


class Settings(Struct, kw_only=True, frozen=True, forbid_unknown_fields=True):
    """A table of the configuration."""


class Vocabulary(Settings, kw_only=True, frozen=True):
    size: Annotated[int, Meta(ge=1, le=2_000_000)] = 10_000
    min_frequency: Positive = 5
    terms: str | None = None


class Relations(Settings, kw_only=True, frozen=True):
    measure: str | None = None
    k: Annotated[int, Meta(ge=1, le=200)] = 20
    min_score: float | None = None


class Parsing(Settings, kw_only=True, frozen=True):
    tokens: Annotated[int, Meta(ge=1, le=100_000_000)] = 2_000_000
    model: str | None = None


class Embedding(Settings, kw_only=True, frozen=True):
    model: str | None = None


class Check(Settings, kw_only=True, frozen=True):
    """How far a build may fall short of the published one. A share of 1 allows anything."""

    max_source_loss: Share = 0.25
    max_term_loss: Share = 0.25
    max_relation_loss: Share = 0.25
    max_churn: Share = 0.8
    gold: tuple[str, ...] = ()
    max_gold_loss: Share = 0.05


class Config(Settings, kw_only=True, frozen=True):
    language: str = "en"
    title: str = "Thesaurus"
    base_uri: str = "https://example.org/thesaurus/"
    profile: Literal["default", "corpus-only", "paper"] = "default"
    database: Literal["auto", "external"] = "auto"
    workers: Positive | None = None
    vocabulary: Vocabulary = Vocabulary()
    embedding: Embedding = Embedding()
    relations: Relations = Relations()
    parsing: Parsing | None = None
    check: Check = Check()
    exports: tuple[Export, ...] = ()
    after_export: str | tuple[str, ...] = ()  # a line for the shell, or a program and arguments
    after_export_timeout: Annotated[int, Meta(ge=1, le=86_400)] = 600
    # These name their own classes, which are imported only when a command needs them.
    sources: dict[str, Table] = {}
    measures: dict[str, Table] = {}

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[a-z]{2,3}", self.language):
            raise ValueError('`language` must be a lower-case code such as "en" or "de"')
        if not re.fullmatch(r'[a-zA-Z][\w+.-]*:[^\x00-\x20<>"{}|\\^`]*[/#:]', self.base_uri):
            raise ValueError("`base_uri` must be an absolute URI that ends with / or #")
        paths = [os.path.normpath(export.path) for export in self.exports]
        if STDOUT in paths or len(set(paths)) < len(paths):
            raise ValueError("each of the [[exports]] needs a file of its own as its `path`")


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
    fields = {field.encode_name: field.type for field in msgspec.structs.fields(kind)}
    for key, value in table.items():
        if key not in fields:
            raise UserError(f"{place}: unknown key '{key}'. {suggestion(key, fields)}")
        inner = next(iter(get_args(fields[key])), fields[key])  # a table may be optional
        if isinstance(value, dict) and isinstance(inner, type) and issubclass(inner, Struct):
            convert(value, inner, f"{place}, [{key}]")
        elif isinstance(value, list) and inner is Export:
            for number, item in enumerate(value, 1):
                if isinstance(item, dict):
                    convert(item, Export, f"{place}, [[{key}]] number {number}")
    try:
        return msgspec.convert(table, kind)
    except msgspec.ValidationError as error:
        problem, _, key = str(error).partition(" - at `$.")
        key = key.rstrip("`")
        if problem.startswith("Invalid enum value") and key in fields:
            choices = map(str, getattr(fields[key], "__args__", ()))
            problem += f". {suggestion(str(table[key]), choices)}"
        raise UserError(f"{place}: {f'`{key}`: ' if key else ''}{problem.rstrip('.')}") from None


def convert_named(table: Table, key: str, registry: Mapping[str, str], place: str) -> Any:
    """Check a table whose `key` names its class in a registry of 'module:Class' strings."""
    name = table.get(key)
    if not isinstance(name, str) or name not in registry:
        problem = f"unknown {key} '{name}'" if name else f"`{key}` is missing"
        raise UserError(f"{place}: {problem}. {suggestion(str(name or ''), registry)}")
    settings = {setting: value for setting, value in table.items() if setting != key}
    return convert(settings, resolve_name(registry[name]), place)
