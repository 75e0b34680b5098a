"""Tells the user how to add an optional extra, in the way that they installed the product."""

import json
import shlex
import sys
from importlib.metadata import Distribution, distribution
from importlib.util import find_spec
from pathlib import Path

from thesaurus_etl.errors import UserError

# The modules that each extra of pyproject.toml brings.
EXTRAS = {
    "cluster": ("distributed",),
    "documents": ("mammoth", "markdown_it", "pypdfium2"),
    "parse": ("spacy",),
    "wikitext": ("mwparserfromhell",),
}


class MissingExtraError(UserError):
    """The installation lacks a library, so the input is not to blame."""


def missing_extra(extra: str, needed_by: str) -> UserError:
    # `uv tool install` would remove the extras that it is not told to keep.
    extras = [name for name in EXTRAS if name == extra or all(map(find_spec, EXTRAS[name]))]
    command = install_command(distribution("thesaurus"), extras, Path(sys.prefix))
    return MissingExtraError(f"{needed_by} needs the `{extra}` extra. Install it with: {command}")


def install_command(installed: Distribution, extras: list[str], environment: Path) -> str:
    """Write the command that adds extras. It names the origin (PEP 610), as no index has us."""
    origin = json.loads(installed.read_text("direct_url.json") or "{}")
    listed, url = f"[{','.join(extras)}]", origin.get("url")
    if vcs := origin.get("vcs_info"):
        revision = vcs.get("requested_revision")
        url = f"{vcs['vcs']}+{url}" + (f"@{revision}" if revision else "")
    if origin.get("dir_info", {}).get("editable"):
        wanted = ["--editable", url + listed]
    else:
        wanted = [installed.name + listed + (f" @ {url}" if url else f"=={installed.version}")]

    if (environment / "uv-receipt.toml").exists():
        installer = ["uv", "tool", "install"]
    elif (installed.read_text("INSTALLER") or "").strip() == "uv":
        installer = ["uv", "pip", "install", "--python", sys.executable]
    else:
        installer = [sys.executable, "-m", "pip", "install"]
    return shlex.join([*installer, *wanted])
