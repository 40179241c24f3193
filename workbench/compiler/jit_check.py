"""Test once, in a subprocess, that machine code runs here. Where it cannot, loading it kills the process."""

import ctypes
import functools
import os
import platform
import subprocess
import sys
import tempfile
from importlib.metadata import version

from workbench.compiler import cache
from workbench.designs.files import PACKAGE

SAMPLE = """
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare double @pow(double, double) nobuiltin

define double @cube(ptr %from, ptr %to, i64 %bytes) {
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 %bytes, i1 false)
  %number = load double, ptr %to
  %cube = call double @pow(double %number, double 3.0)
  ret double %cube
}
"""
"""It calls into the C library and reads a constant, as compiled rules do."""


@functools.cache
def jit_works() -> bool:
    """Only a success is kept on disk, so a repaired installation is tried again."""
    key = "\n".join([SAMPLE, version("llvmlite"), sys.executable, sys.version, *platform.uname()[:5]])
    if cache.read(key) is None:
        if run_module(__name__).returncode:
            return False
        cache.write(key, b"works")
    return True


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


def _main() -> None:
    from workbench.compiler import jit

    library = jit.load(jit.build(SAMPLE), ["cube"])
    number = ctypes.POINTER(ctypes.c_double)
    cube = ctypes.CFUNCTYPE(ctypes.c_double, number, number, ctypes.c_int64)(library["cube"])
    sys.exit(cube(ctypes.c_double(2), ctypes.c_double(), 8) != 8)


if __name__ == "__main__":
    _main()
