import subprocess
import sys

from thesaurus.runtime.workers import Workers

KILLED = """
import os, time
from thesaurus.runtime.workers import Workers
for _ in Workers(2).map(time.sleep, [0, 600, 600], interpreted=True):
    os.kill(os.getpid(), 9)
"""


def test_results_keep_their_order_in_threads_and_in_processes():
    for interpreted in (False, True):
        assert [*Workers(2).map(abs, range(0, -9, -1), interpreted=interpreted)] == [*range(9)]


def test_workers_end_when_their_parent_is_killed():
    # They share its output, which therefore ends only when they do.
    killed = subprocess.run([sys.executable, "-c", KILLED], capture_output=True, timeout=60)
    assert killed.returncode == -9
