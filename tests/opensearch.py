"""A real OpenSearch on loopback. OPENSEARCH_BIN, or else PATH, tells where its launcher is."""

import json
import os
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

NOBODY = 65534  # OpenSearch refuses to run as root


@contextmanager
def opensearch_node():
    """Yields its URL, and its folder of configuration."""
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
                yield f"http://{ports.read_text().split()[0]}", config
            finally:
                node.kill()
