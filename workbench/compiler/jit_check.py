"""Test once, in a subprocess, that machine code runs here. Where it cannot, loading it kills the process."""

import ctypes
import functools
import platform
import sys
from importlib.metadata import version

from workbench.compiler import cache
from workbench.compiler.subprocesses import run_module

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


def _main() -> None:
    from workbench.compiler import jit

    library = jit.load(jit.build(SAMPLE), ["cube"])
    number = ctypes.POINTER(ctypes.c_double)
    cube = ctypes.CFUNCTYPE(ctypes.c_double, number, number, ctypes.c_int64)(library["cube"])
    sys.exit(cube(ctypes.c_double(2), ctypes.c_double(), 8) != 8)


if __name__ == "__main__":
    _main()
