"""Lucene's own analysers and synonym parser, in a Java process."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.prerequisites import require

# LUCENE_JARS may give the class path of another version, with a Java to suit it on the PATH.
JARS = os.environ.get("LUCENE_JARS") or ":".join(
    str(jar)
    for name in ("core", "analyzers-common", "analyzers-stempel")
    for jar in Path("/usr/share/java").glob(f"lucene-{name}-8*.jar")
)
# Debian has neither Serbian's analyser nor the dictionary that Ukrainian's needs.
ANALYSERS = {
    "ar": "ar.Arabic",
    "bg": "bg.Bulgarian",
    "ca": "ca.Catalan",
    "cs": "cz.Czech",
    "da": "da.Danish",
    "de": "de.German",
    "el": "el.Greek",
    "en": "en.English",
    "es": "es.Spanish",
    "et": "et.Estonian",
    "fa": "fa.Persian",
    "fi": "fi.Finnish",
    "fr": "fr.French",
    "ga": "ga.Irish",
    "gl": "gl.Galician",
    "hi": "hi.Hindi",
    "hu": "hu.Hungarian",
    "hy": "hy.Armenian",
    "id": "id.Indonesian",
    "it": "it.Italian",
    "lt": "lt.Lithuanian",
    "lv": "lv.Latvian",
    "nb": "no.Norwegian",
    "nl": "nl.Dutch",
    "nn": "no.Norwegian",
    "pl": "pl.Polish",
    "pt": "pt.Portuguese",
    "ro": "ro.Romanian",
    "ru": "ru.Russian",
    "sv": "sv.Swedish",
    "tr": "tr.Turkish",
}


class Lucene:
    def __init__(self, process):
        self._process = process

    def load(self, file, analyser="en.English"):
        """The (from, to) mappings of a synonym file. Raises ValueError if it is rejected."""
        ends = self._ask("load", analyser, str(file))
        return set(zip(ends[::2], ends[1::2], strict=True))

    def analyse(self, text, analyser="en.English"):
        return " ".join(self._ask("analyse", analyser, text))

    def stop_words(self, analyser):
        return sorted(self._ask("stops", analyser, ""))

    def _ask(self, command, analyser, argument):
        print(command, analyser, argument.encode().hex(), file=self._process.stdin, flush=True)
        outcome, *encoded = self._process.stdout.readline().rstrip("\n").split(" ")
        texts = [bytes.fromhex(text).decode() for text in encoded]
        if outcome != "done":
            raise ValueError(*texts)
        return texts


@contextmanager
def running_lucene():
    remedy = "apt install default-jdk-headless liblucene8-java"
    require(shutil.which("javac") and JARS, f"Java 17 and Lucene: {remedy}")
    command = ["java", "-cp", JARS, Path(__file__).with_name("Synonyms.java")]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as java:
        yield Lucene(java)
