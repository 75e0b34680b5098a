"""Times `thesaurus similar` as a whole process against Python importing its three libraries.

    python benchmarks/start_up.py thesaurus.toml [--rounds 21]

The peer imports SQLAlchemy, psycopg and Typer, and does nothing with them. The two take turns, and
each is judged by its median. With the embedded server, a command that finds none running starts
and stops one, so both cases are timed; a server that was left running is left running.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from dataclasses import asdict
from pathlib import Path
from statistics import median

from thesaurus import Thesaurus
from thesaurus.store.database import external_url
from thesaurus.store.embedded.server import EmbeddedServer

PEER = [sys.executable, "-c", "import sqlalchemy, psycopg, typer"]


def run(line):
    """Seconds, and what it printed."""
    started = time.perf_counter()
    printed = subprocess.run(line, check=True, stdout=subprocess.PIPE).stdout
    return time.perf_counter() - started, printed


def race(case, line, entry, rounds):
    peer, ours = [], []
    for _ in range(rounds):
        peer.append(run(PEER)[0])
        seconds, printed = run(line)
        ours.append(seconds)
        if json.loads(printed) != entry:
            raise SystemExit("The command printed another entry than the library gives.")
    peer, ours = median(peer), median(ours)
    print(f"{case}: {ours:.3f} s against {peer:.3f}, {peer / ours:.2f} times as fast")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("config")
    parser.add_argument("--rounds", type=int, default=21)
    options = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
    with Thesaurus(options.config) as thesaurus:
        (top,) = thesaurus.sql("SELECT term FROM thesaurus.term ORDER BY frequency DESC LIMIT 1")
        entry = asdict(thesaurus.similar(top["term"]))
        command = Path(sys.executable).with_name("thesaurus")
        line = [command, "similar", top["term"], "--json", "--config", options.config]
        race("server running", line, entry, options.rounds)
    if not external_url(thesaurus.project) and not EmbeddedServer(thesaurus.project.home).running:
        race("server stopped", line, entry, options.rounds)


if __name__ == "__main__":
    main()
