"""Hit counts from a real OpenSearch. OPENSEARCH_BIN, or else PATH, tells where its launcher is."""

import json
import os
import shutil
import subprocess
import tempfile
import time
from math import log
from pathlib import Path

import httpx
import pytest

from tests.projects import write_project
from thesaurus import Thesaurus

pytestmark = pytest.mark.opensearch
NOBODY = 65534  # OpenSearch refuses to run as root


@pytest.fixture(scope="module")
def opensearch():
    launcher = shutil.which("opensearch", path=os.environ.get("OPENSEARCH_BIN"))
    assert launcher, "Install conda-forge's opensearch, and put its bin folder in OPENSEARCH_BIN."
    prefix, home = Path(launcher).parents[1], Path(launcher).resolve().parents[1]
    (home / "plugins").mkdir(exist_ok=True)  # the package lacks it, and the server wants it
    with tempfile.TemporaryDirectory() as name:
        folder, user = Path(name), NOBODY if os.getuid() == 0 else None
        config = Path(shutil.copytree(home / "config", folder / "config"))
        # The stock options write logs into the installation.
        (config / "jvm.options").write_text(
            "-Xmx512m\n-XX:TieredStopAtLevel=1\n"
            + "".join(
                line
                for line in (home / "config/jvm.options").read_text().splitlines(keepends=True)
                if "logs/" not in line and not line.startswith("-Xm")
            )
        )
        settings = {
            "network.host": "127.0.0.1",
            "http.port": 0,
            "transport.port": 0,
            "node.portsfile": True,
            "discovery.type": "single-node",
            "cluster.routing.allocation.disk.threshold_enabled": False,
            "path.data": f"{folder}/data",
            "path.logs": f"{folder}/logs",
        }
        (config / "opensearch.yml").write_text(json.dumps(settings))
        for path in (folder, *folder.rglob("*")) if user else ():
            os.chown(path, user, user)
        environment = {
            "PATH": f"{prefix}/bin:{os.defpath}",
            "JAVA_HOME": str(prefix / "lib/jvm"),
            "OPENSEARCH_PATH_CONF": str(config),
            "OPENSEARCH_TMPDIR": name,
        }
        command, ports = home / "bin/opensearch", folder / "logs/http.ports"
        with subprocess.Popen(
            [command], env=environment, cwd=folder, user=user, group=user
        ) as node:
            try:
                deadline = time.monotonic() + 240
                while not ports.exists():
                    assert node.poll() is None, "OpenSearch stopped"
                    assert time.monotonic() < deadline, "OpenSearch did not start"
                    time.sleep(0.5)
                yield f"http://{ports.read_text().split()[0]}"
            finally:
                node.kill()


def test_counts_are_exact_and_terms_are_phrases(opensearch, built, caplog):
    texts = ["A black hole swallows a star."] * 10_500 + ["A hole, black as a star."] * 1500
    texts += ["Tea OR coffee."] * 2000 + ["Tea."] * 1000
    lines = "".join(f'{{"index": {{}}}}\n{json.dumps({"text": text})}\n' for text in texts)
    headers = {"Content-Type": "application/x-ndjson"}
    reply = httpx.post(
        f"{opensearch}/sky/_bulk?refresh=true", content=lines, headers=headers, timeout=120
    )
    assert not reply.json()["errors"]
    tables = f"""
        [sources.sky]
        kind = "opensearch"
        url = "{opensearch}/sky"
        field = "text"
        [sources.mistyped]
        kind = "opensearch"
        url = "{opensearch}/sky"
        field = "txet"
    """
    pairs = [("black hole", "star"), ("star", 'tea" OR "coffee')]
    with Thesaurus(write_project(built.project.folder, tables=tables)) as thesaurus:
        assert thesaurus.score(pairs, "PMI-IR-sky") == [pytest.approx(log(15 / 12), rel=1e-3), 0]
        assert thesaurus.score(pairs, "NGD-mistyped") == [None, None]
        rows = thesaurus.sql("SELECT hits FROM thesaurus.hit_count ORDER BY hits")
    assert [row["hits"] for row in rows] == [0, 2000, 10_500, 10_500, 12_000, 15_000]
    assert "that field of it, is empty" in caplog.text
