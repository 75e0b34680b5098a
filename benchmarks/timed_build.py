"""Runs `thesaurus build` as a user would, and measures its time and memory."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
import psutil

from thesaurus.config import Project
from thesaurus.ingest.sources import jobs
from thesaurus.store.sources import CORPORA
from thesaurus_etl.sources.source import Reading

SAMPLE_SECONDS = 1  # reading the PSS of a large process is not free
BUILD = """
import msgspec, sys
from thesaurus import Thesaurus
from thesaurus.cli.building import report_build
from thesaurus.config import Config, Project
with Thesaurus(sys.argv[1]) as thesaurus:
    config = msgspec.json.decode(sys.argv[2], type=Config)
    thesaurus.project = Project(thesaurus.project.file, config)
    report_build(thesaurus.build(full="full" in sys.argv[3:]))
"""


class Timed(NamedTuple):
    seconds: float
    peak: float  # in GiB
    outcome: str


def read_project(config):
    """And make sure that its builds touch nothing of the user's."""
    sys.stdout.reconfigure(line_buffering=True)
    # An installed package has bytecode.
    for variable in ("THESAURUS_DATABASE_URL", "PYTHONDONTWRITEBYTECODE"):
        os.environ.pop(variable, None)
    project = Project.read(Path(config).resolve())
    if project.config.exports or project.config.after_export:
        sys.exit("A benchmark must not overwrite your exports. Give a configuration without any.")
    return project


def corpora(project):
    return {job.name: job.source for job in jobs(project) if job.kind in CORPORA}


def texts(project):
    reading, sources = Reading(project.folder, project.config.language), corpora(project).values()
    return (record.text for source in sources for record in source.records(reading))


def build(project, home, full=False, **settings):
    """The `settings` stand in for those of the project's file."""
    config = msgspec.json.encode(msgspec.structs.replace(project.config, **settings))
    line = [sys.executable, "-c", BUILD, project.file, config, *["full"] * full]
    os.environ["THESAURUS_HOME"] = str(home)
    start, peak = time.perf_counter(), 0
    with psutil.Popen(line, stdout=subprocess.PIPE, text=True) as process:
        while True:
            with suppress(subprocess.TimeoutExpired):
                outcome = process.communicate(timeout=SAMPLE_SECONDS)[0].strip()
                break
            peak = max(peak, _memory(process))
    if process.returncode:
        sys.exit(f"The build of {project.file} failed.")
    return Timed(time.perf_counter() - start, peak / 2**30, outcome)


def _memory(process):
    """The PSS of a process and its descendants, less PostgreSQL's."""
    total = 0
    with suppress(psutil.Error):
        for each in (process, *process.children(recursive=True)):
            with suppress(psutil.Error):
                if each.name() not in ("postgres", "initdb"):
                    total += each.memory_full_info().pss
    return total
