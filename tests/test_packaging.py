"""The product, as it is installed, leaves users' own modules alone."""

import subprocess
import sys

import pytest

SCRIPT = """
import etl
from thesaurus import Thesaurus

with Thesaurus() as thesaurus:
    thesaurus.build()
    print(etl.OWNER, thesaurus.similar("cars").relations[0].related)
"""


@pytest.mark.parametrize("module", ["etl.py", "etl/__init__.py"])
def test_a_script_builds_beside_the_users_own_etl(config, module):
    folder = config.parent
    (folder / module).parent.mkdir(exist_ok=True)
    (folder / module).write_text('OWNER = "theirs"')
    (folder / "script.py").write_text(SCRIPT)
    done = subprocess.run([sys.executable, "script.py"], cwd=folder, capture_output=True, text=True)
    assert done.stdout == "theirs automobile\n", done.stderr
