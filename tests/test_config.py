import re
from pathlib import Path
from typing import Literal

import msgspec
import pytest

from thesaurus.config import Config, Project, Settings, convert
from thesaurus.ingest.sources import KINDS, jobs
from thesaurus.measures.registry import recipes
from thesaurus_etl.errors import UserError

PAGE = (Path(__file__).parents[1] / "docs/reference/configuration.md").read_text("utf-8")
SOURCE = '[sources.docs]\nkind = "corpus"\npath = "docs"\n'
EXPORT = '[[exports]]\nformat = "csv"\npath = "a.csv"\n'
MISTAKES = {
    'langauge = "en"': ": unknown key 'langauge'. Did you mean 'language'?",
    "size = 5": ": unknown key 'size'. It belongs under [vocabulary].",
    "tokens = 5": ": unknown key 'tokens'. It belongs under [parsing].",
    f'{SOURCE}language = "de"': "[sources.docs]: unknown key 'language'. It belongs at the top",
    'language = "english"': ": unknown `language` 'english'. Choose from: ",
    'language = "xx"': " de, el, en, ",
    'profile = "corpus"': ": `profile`: unknown value 'corpus'. Did you mean 'corpus-only'?",
    'base_uri = "example.org/"': ": `base_uri` must be an absolute URI",
    "workers = 0": ": `workers`: Expected `int` >= 1.",
    'workers = "2"': ": `workers`: Expected `int`, got `str`.",
    "vocabulary = 5": ": `vocabulary`: Expected `table`, got `int`.",
    "[vocabulary]\nsise = 5": ", [vocabulary]: unknown key 'sise'. Did you mean 'size'?",
    "[vocabulary]\nsize = 1e9": ", [vocabulary]: `size`: Expected `int`, got `float`.",
    "[parsing]\ntoken = 5": ", [parsing]: unknown key 'token'. Did you mean 'tokens'?",
    "[relations]\nmin_score = nan": ", [relations]: `min_score` must be a finite number.",
    "[check]\ngold = [1]": ", [check]: `gold`: Expected `str`, got `int`.",
    f"{EXPORT}{EXPORT}": ": each of the [[exports]] needs a file of its own",
    f"{EXPORT}[[exports]]\nformat = 'csv'": ", [[exports]] number 2: `path` is missing.",
    f"{EXPORT}typs = []": ", [[exports]] number 1: unknown key 'typs'. Did you mean 'types'?",
    EXPORT.replace('"csv"', '"scos"'): "number 1: unknown format 'scos'. Did you mean 'skos'?",
    "": " names no source. Add a [sources.NAME] table",
    '[sources]\nkind = "corpus"': ": `sources.kind` must be a table, headed [sources.NAME].",
    '[sources.docs]\npath = "a"': ", [sources.docs]: `kind` is missing. Choose from: corpus, ",
    SOURCE.replace("corpus", "corpos"): "docs]: unknown kind 'corpos'. Did you mean 'corpus'?",
    SOURCE.replace("path", "paths"): "docs]: unknown key 'paths'. Did you mean 'path'?",
    SOURCE.replace('"docs"', "3"): ", [sources.docs]: `path`: Expected `str | array`, got `int`.",
    f'{SOURCE}[measures.m]\nfamily = "windo"': "m]: unknown family 'windo'. Did you mean 'window'?",
    f'{SOURCE}[relations]\nmeasure = "WN-Resnick"': "Did you mean 'WN-Resnik'?",
    "title = Farm": " is not valid UTF-8 TOML: Invalid value (at line 1, column 9).",
}


@pytest.mark.parametrize(("text", "expected"), MISTAKES.items(), ids=range(len(MISTAKES)))
def test_a_mistake_is_placed_and_explained(tmp_path, text, expected):
    (file := tmp_path / "thesaurus.toml").write_text(text)
    with pytest.raises(UserError) as raised:
        jobs(project := Project.read(file))
        recipes(project)
    message = str(raised.value)
    assert message.startswith(str(file)) and expected in message
    assert re.search(r"[^.?][.?]$", message)


@pytest.mark.parametrize("table", [{"one": "cosin"}, {"many": ["dice", "cosin"]}])
def test_choices_are_offered_from_within_any_type(table):
    class Metrics(Settings, frozen=True):
        one: Literal["cosine", "dice"] | None = None
        many: tuple[Literal["cosine", "dice"], ...] = ()

    with pytest.raises(UserError, match=r"unknown value 'cosin'\. Did you mean 'cosine'\?$"):
        convert(table, Metrics, "here")


def test_a_file_saved_by_notepad_is_read(tmp_path):
    (file := tmp_path / "thesaurus.toml").write_bytes('title = "Café"\r\n'.encode("utf-8-sig"))
    assert Project.read(file).config == Config(title="Café")


def test_the_page_has_every_setting_and_kind_of_source():
    def names(table):
        for name, value in table.items():
            yield from names(value) if isinstance(value, dict) and value else [name]

    settings = names(msgspec.to_builtins(convert({"parsing": {}}, Config, "")))
    assert [name for name in (*settings, *KINDS) if not re.search(rf"`\[*{name}\b", PAGE)] == []
