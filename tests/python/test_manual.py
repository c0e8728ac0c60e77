"""The code of docs/python.md runs as it is printed."""

import re
import subprocess
import sys

from scenarios import ROOT


def test_the_manual_runs(tmp_path):
    blocks = re.findall(
        r"(?<!<!-- not run -->\n)```python\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.S
    )
    assert len(blocks) >= 5
    # As a notebook's cells: Dask's workers then have no main script to import.
    done = subprocess.run(
        [sys.executable, "-W", "error::UserWarning:__main__", "-c", "\n".join(blocks)],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
