"""Times `thesaurus load` on a large kaikki file against a bare `json.loads` loop.

    python benchmarks/wiktionary_load.py SAMPLE.jsonl... [--megabytes 2000]

The file is made from the samples' entries, each time under a new headword. It imitates kaikki's raw
file in its share of English and its mean line length, so give samples with short entries (plurals,
rare words) as well as long ones. The load's time includes creating and starting the database.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from string import ascii_lowercase

import psutil

from thesaurus_etl.io.files import open_binary
from thesaurus_etl.sources.wiktionary.entries import RELATIONS

# Unpacked, the English-only file is 3.4 GB and the one of all languages over 20 GB.
ENGLISH_SHARE = 0.17
LINE_BYTES = 2000  # about ten million lines in those 20 GB
OTHER_LANGUAGES = (b"de", b"es", b"fi", b"it", b"la", b"ru", b"zh")
ENTRIES_PER_SAMPLE = 20_000
BARE_LOOP = "import json, sys\nfor line in open(sys.argv[1], encoding='utf-8'): json.loads(line)"
COMMAND = Path(sys.executable).with_name("thesaurus")


def templates(sample: Path) -> list[bytes]:
    """Entries with slots for a language and for endings to the headword and its related words."""
    with open_binary(sample) as file:
        lines = [line for line in file if b'"word"' in line]
    found = []
    for line in lines[:: 1 + len(lines) // ENTRIES_PER_SAMPLE]:
        entry = json.loads(line)
        entry |= {"word": entry["word"] + "<HEAD>", "lang_code": "<LANGUAGE>"}
        for level in (entry, *entry.get("senses", ())):
            for item in (item for name in RELATIONS for item in level.get(name, ())):
                item["word"] = item.get("word", "") + "<RELATED>"
        found.append(json.dumps(entry, ensure_ascii=False).encode() + b"\n")
    return found


def letters(number: int) -> bytes:
    return "".join(ascii_lowercase[int(digit)] for digit in str(number)).encode()


def synthesise(samples: list[list[bytes]], path: Path, size: int) -> str:
    """Short entries are drawn from all samples together; long ones from each sample in turn."""
    short = [entry for sample in samples for entry in sample if len(entry) < LINE_BYTES]
    long = [[entry for entry in sample if len(entry) >= LINE_BYTES] for sample in samples]
    long = [sample for sample in long if sample]
    if not (short and long):
        sys.exit(f"The samples need entries both under and over {LINE_BYTES} bytes.")
    chance = random.Random(0)
    written = lines = english = senses = 0
    with path.open("wb") as file:
        while written < size:
            entry = chance.choice(
                long[lines % len(long)] if written < lines * LINE_BYTES else short
            )
            is_english = chance.random() < ENGLISH_SHARE
            language = b"en" if is_english else chance.choice(OTHER_LANGUAGES)
            written += file.write(
                entry.replace(b"<LANGUAGE>", language)
                .replace(b"<HEAD>", letters(lines))
                .replace(b"<RELATED>", letters(lines % 1000))
            )
            lines += 1
            english += is_english
            senses += is_english and entry.count(b'"glosses"')
    return (
        f"{lines:,} lines of {written // lines:,} bytes, {english / lines:.0%} English,"
        f" with {senses / english:.1f} senses each"
    )


def measure(name: str, command: list[str | Path], environment: dict[str, str]) -> float:
    """Print the wall time, and the CPU time and peak memory of the command's own process."""
    start = time.perf_counter()
    process = psutil.Popen(command, env=environment, stdout=subprocess.DEVNULL)
    peak, cpu = 0, 0.0
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak, cpu = max(peak, process.memory_info().rss), sum(process.cpu_times()[:2])
        time.sleep(0.02)
    seconds = time.perf_counter() - start
    if process.returncode:
        sys.exit(f"{name} failed with exit code {process.returncode}.")
    print(f"  {name:16}{seconds:7.1f} s wall{cpu:7.1f} s CPU{peak / 1e6:7.0f} MB peak RSS")
    return seconds


def compare(samples: list[list[bytes]], megabytes: float) -> None:
    with tempfile.TemporaryDirectory() as name:
        dump, config = Path(name, "kaikki.jsonl"), Path(name, "thesaurus.toml")
        print(f"{megabytes:g} MB: {synthesise(samples, dump, int(megabytes * 1e6))}")
        config.write_text(f'[sources.wiktionary]\nkind = "wiktionary"\npath = "{dump.name}"\n')
        environment = {
            key: value for key, value in os.environ.items() if not key.startswith("THESAURUS_")
        } | {"THESAURUS_HOME": str(Path(name, "home")), "THESAURUS_CONFIG": str(config)}
        bare = measure("json.loads loop", [sys.executable, "-c", BARE_LOOP, dump], environment)
        try:
            load = measure("thesaurus load", [COMMAND, "load"], environment)
        finally:
            subprocess.run([COMMAND, "db", "stop"], env=environment, capture_output=True)
        print(f"  The load takes {load / bare:.2f} times as long as the loop.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", type=Path, nargs="+", help="kaikki JSON Lines files")
    parser.add_argument("--megabytes", type=float, default=2000)
    arguments = parser.parse_args()
    samples = [templates(sample) for sample in arguments.samples]
    for megabytes in (arguments.megabytes / 10, arguments.megabytes):
        compare(samples, megabytes)


if __name__ == "__main__":
    main()
