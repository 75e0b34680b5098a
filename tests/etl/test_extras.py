import json
import shlex
import sys
import tomllib
from importlib.metadata import PathDistribution
from pathlib import Path

import pytest

from thesaurus_etl.extras import EXTRAS, install_command, missing_extra

GIT = {"url": "file:///src", "vcs_info": {"vcs": "git", "commit_id": "f00"}}
TAG = {"url": "https://example.org/t", "vcs_info": {"vcs": "git", "requested_revision": "v1"}}
CHECKOUT = {"url": "file:///my%20src", "dir_info": {"editable": True}}
WHEEL = {"url": "file:///t.whl", "archive_info": {}}
TOOL, PIP = ["uv", "tool", "install"], [sys.executable, "-m", "pip", "install"]
UV = ["uv", "pip", "install", "--python", sys.executable]


@pytest.mark.parametrize(
    ("installer", "origin", "expected"),
    [
        ("uv tool", GIT, [*TOOL, "thesaurus[parse] @ git+file:///src"]),
        ("uv", CHECKOUT, [*UV, "--editable", "file:///my%20src[parse]"]),
        ("pip", TAG, [*PIP, "thesaurus[parse] @ git+https://example.org/t@v1"]),
        ("pip", WHEEL, [*PIP, "thesaurus[parse] @ file:///t.whl"]),
        ("pip", None, [*PIP, "thesaurus[parse]==1.2"]),
    ],
)
def test_the_command_suits_the_installation(tmp_path, installer, origin, expected):
    (tmp_path / "METADATA").write_text("Name: thesaurus\nVersion: 1.2\n")
    (tmp_path / "INSTALLER").write_text(installer.split()[0] + "\n")
    if origin:
        (tmp_path / "direct_url.json").write_text(json.dumps(origin))
    if installer == "uv tool":
        (tmp_path / "uv-receipt.toml").touch()
    command = install_command(PathDistribution(tmp_path), ["parse"], tmp_path)
    assert shlex.split(command) == expected


def test_the_command_keeps_the_extras_that_are_there_and_adds_no_other(monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy", None)
    monkeypatch.setitem(sys.modules, "distributed", None)
    message = str(missing_extra("parse", "Parsing"))
    assert message.startswith("Parsing needs the `parse` extra. Install it with: ")
    assert "[documents,parse,wikitext]" in message


def test_every_extra_is_known():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    assert EXTRAS.keys() == project["project"]["optional-dependencies"].keys()
