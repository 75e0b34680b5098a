"""Open data that we download once into the user's cache."""

import os
import shutil
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from thesaurus_etl.errors import UserError, suggestion
from thesaurus_etl.text.languages import LANGUAGES

NLTK_INDEX: str | None = None  # None is NLTK's own.
CONDA_CHANNEL = "conda-forge"


@dataclass(frozen=True)
class Resource:
    description: str
    licence: str
    origin: str
    package: str
    """The conda-forge package that holds it."""
    version: str
    folder: str
    """Its place in that package."""


def _nltk_corpus(name: str, description: str, licence: str) -> Resource:
    origin = "NLTK, or conda-forge's nltk_data"
    folder = f"lib/nltk_data/corpora/{name}"
    return Resource(description, licence, origin, "nltk_data", "2022.05.27", folder)


def _spacy_model(name: str, language: str, licence: str) -> Resource:
    description = f"spaCy's small {language} tagger and parser, by Explosion"
    package, version = f"spacy-model-{name}", "3.8.0"
    folder = f"site-packages/{name}/{name}-{version}"
    return Resource(description, licence, f"conda-forge's {package}", package, version, folder)


RESOURCES = {
    "wordnet": _nltk_corpus("wordnet", "WordNet 3.0, by Princeton University", "WordNet 3.0"),
    "reuters": _nltk_corpus(
        "reuters", "Reuters-21578 (ApteMod): 10,788 news stories of 1987", "research use only"
    ),
    **{
        model.name: _spacy_model(model.name, language.name, model.licence)
        for language in LANGUAGES.values()
        if (model := language.parser_model)
    },
}


def cache_folder() -> Path:
    chosen = os.environ.get("THESAURUS_CACHE") or platformdirs.user_cache_dir("thesaurus")
    return Path(chosen).expanduser().absolute()


def fetch(name: str) -> Path:
    """The folder that holds a resource, which is downloaded if the cache lacks it."""
    if name not in RESOURCES:
        raise UserError(f"There is no resource named '{name}'. {suggestion(name, RESOURCES)}")
    folder = cache_folder() / name
    try:
        if not folder.is_dir():
            _add_to_cache(name, folder.parent)
    except OSError as error:
        raise UserError(
            f"Cannot save {name} in {folder.parent}: {error.strerror or error}."
            " Set THESAURUS_CACHE to a writable folder with room to spare."
        ) from None
    return folder


def _add_to_cache(name: str, cache: Path) -> None:
    from filelock import FileLock

    package = RESOURCES[name].package
    scratch = cache / f".{package}.partial"
    cache.mkdir(parents=True, exist_ok=True)
    with FileLock(cache / f".{package}.lock"):
        if (cache / name).is_dir():
            return
        shutil.rmtree(scratch, ignore_errors=True)  # Left by a download that was killed.
        scratch.mkdir(mode=0o700)
        try:
            for folder in _download(name, cache, scratch):
                folder.rename(cache / folder.name)
        finally:
            shutil.rmtree(scratch)


def _download(name: str, cache: Path, scratch: Path) -> list[Path]:
    """Downloads into `scratch`, and returns a folder for each resource that came."""
    from thesaurus_etl.io.downloads import DownloadError, from_conda, from_nltk

    resource = RESOURCES[name]
    failures = []
    if resource.package == "nltk_data":
        try:
            return [from_nltk(NLTK_INDEX, name, scratch)]
        except DownloadError as error:
            failures.append(f"NLTK: {error}")
    # Reading through a package is slow, so one pass takes all that we may want from it.
    folders = {
        sibling.folder: scratch / sibling_name
        for sibling_name, sibling in RESOURCES.items()
        if sibling.package == resource.package and not (cache / sibling_name).is_dir()
    }
    try:
        from_conda(CONDA_CHANNEL, f"{resource.package} =={resource.version}", folders, scratch)
    except DownloadError as error:
        failures.append(f"conda-forge: {error}")
        raise UserError(
            f"Cannot download {name} ({'; '.join(failures)}). Check the network, or run"
            f" `thesaurus fetch {name}` on another machine and copy its folder to {cache / name}."
        ) from None
    return list(folders.values())
