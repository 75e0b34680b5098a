"""Routes for the state of the thesaurus, its history and its downloads."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO, Literal

from fastapi import APIRouter, Request
from fastapi.responses import StreamingResponse

from thesaurus.build.history import Build, Status
from thesaurus.publish.diff import Diff
from thesaurus.web.parameters import Limit, Offset, Served, one_at_a_time

router = APIRouter(tags=["builds"])
_whole_thesaurus = one_at_a_time()

Download = Literal["skos", "solr", "csv", "jsonl", "terms", "decisions"]
_FILES: dict[Download, str] = {
    "skos": "thesaurus.ttl",
    "solr": "synonyms.txt",
    "csv": "relations.csv",
    "jsonl": "thesaurus.jsonl",
    "terms": "terms.csv",
    "decisions": "decisions.csv",
}


@dataclass(frozen=True)
class About(Status):
    title: str
    language: str
    read_only: bool
    keeps_vocabulary: bool  # whether the project has a SKOS source
    step: int  # the latest of the editors' log
    delivery_problem: str | None  # why the exports after a decision have failed


@dataclass(frozen=True)
class Changes(Diff):
    totals: dict[str, int]  # each list's length before it was cut short


@router.get("/status")
def status(thesaurus: Served, request: Request) -> About:
    """What is published, and how the last run ended."""
    config, access = thesaurus.project.config, request.app.state.access
    keeps = any(table.get("kind") == "skos" for table in config.sources.values())
    about = vars(thesaurus.status())
    return About(
        **about,
        title=config.title,
        language=config.language,
        read_only=access.read_only,
        keeps_vocabulary=keeps,
        step=max((each.id for each in thesaurus.history(limit=1)), default=0),
        delivery_problem=request.app.state.courier.problem if about["undelivered"] else None,
    )


@router.get("/builds")
def builds(thesaurus: Served) -> list[Build]:
    """The kept builds, newest first. `config` and `inputs` are left empty: they name files."""
    return [replace(build, config={}, inputs={}) for build in thesaurus.builds()]


@router.get("/diff", dependencies=[_whole_thesaurus])
def diff(
    thesaurus: Served,
    old: int | None = None,
    new: int | None = None,
    limit: Limit = 50,
    type: str | None = None,
    offset: Offset = 0,
) -> Changes:
    """What differs between two builds, commonest terms first."""
    found = thesaurus.diff(old, new, type=type)
    lists = {name: value for name, value in vars(found).items() if isinstance(value, list)}
    totals = {name: len(value) for name, value in lists.items()}
    first = {name: value[offset : offset + limit] for name, value in lists.items()}
    return Changes(found.old, found.new, totals=totals, **first)


@router.get("/export/{format}", dependencies=[_whole_thesaurus], response_class=StreamingResponse)
def export(thesaurus: Served, format: Download) -> StreamingResponse:
    """The whole thesaurus, or the decisions, as a file."""
    with TemporaryDirectory() as folder:
        path = Path(folder, _FILES[format])
        if format == "decisions":
            thesaurus.export_decisions(path)
        else:
            thesaurus.export(format, path)
        # An open file outlives its folder, so a broken download leaves nothing behind.
        file, size = path.open("rb"), path.stat().st_size
    disposition = f'attachment; filename="{path.name}"'
    headers = {"Content-Disposition": disposition, "Content-Length": str(size)}
    return StreamingResponse(_blocks(file), headers=headers, media_type="application/octet-stream")


def _blocks(file: BinaryIO) -> Iterator[bytes]:
    with file:
        while block := file.read(1 << 18):
            yield block
