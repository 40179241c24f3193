"""Run LLVM in another process, where a crash or Ctrl-C cannot harm this one."""

import os
import subprocess
import sys
import tempfile

from workbench.designs.files import PACKAGE


def run_module(name: str, *arguments: str, given: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    """Run `python -m name` with `given` as its input. It is detached, and outlives Ctrl-C and this process."""
    path = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(PACKAGE.parent)]))
    with tempfile.TemporaryFile() as input_file:  # a pipe would be cut short if this process ended
        input_file.write(given)
        input_file.seek(0)
        return subprocess.run(
            [sys.executable, "-P", "-m", name, *arguments],
            stdin=input_file,
            capture_output=True,
            env=os.environ | {"PYTHONPATH": path},
            start_new_session=True,
        )
