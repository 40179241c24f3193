"""Build LLVM assembly into machine code and load it. Run as a module, it builds its standard input."""

import contextlib
import functools
import os
import sys
import threading
from typing import Any

import llvmlite
import llvmlite.binding as llvm

from workbench.compiler import cache
from workbench.compiler.subprocesses import run_module
from workbench.kit.errors import WorkbenchError

_loading = threading.Lock()


class BuildError(WorkbenchError):
    pass


def cached_code(assembly: str, optimised: bool) -> bytes | None:
    return cache.read(_key_of(assembly, optimised))


def machine_code(assembly: str, optimised: bool = True) -> bytes:
    """From the cache, or else built by a subprocess, which fills the cache even if this process ends."""
    if (code := cached_code(assembly, optimised)) is not None:
        return code
    built = run_module(__name__, "optimised" if optimised else "quick", given=assembly.encode())
    if built.returncode or not built.stdout:
        raise BuildError(built.stderr.decode(errors="replace").strip() or "the builder was stopped")
    return built.stdout


def load(code: bytes, names: list[str]) -> Any:
    """Maps each name to its address, for as long as it is kept."""
    with _loading:
        library = llvm.JITLibraryBuilder().add_object_img(code).add_current_process()
        for name in names:
            library.export_symbol(name)
        return library.link(_jit(), f"game{os.urandom(8).hex()}")


@functools.cache
def _jit() -> Any:
    return llvm.create_lljit_compiler(_this_machine(), suppress_errors=True)


@functools.cache
def _processor() -> tuple[str, str]:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot list them on every system, and the name implies the usual ones
        features = ""
    return llvm.get_host_cpu_name(), features


def target_machine(triple: str, name: str = "", features: str = "", optimised: bool = True) -> Any:
    target = llvm.Target.from_triple(triple)
    return target.create_target_machine(
        name, features, opt=2 if optimised else 0, reloc="pic", codemodel=_code_model(triple)
    )


def _this_machine(optimised: bool = True) -> Any:
    processor = _processor()
    return target_machine(llvm.get_process_triple(), *processor, optimised)


def _code_model(triple: str) -> str:
    """On Apple silicon the small model's calls reach 128 MB, and the link aborts if the C library is further."""
    return "large" if triple.startswith(("arm64-apple", "aarch64-apple")) else "small"


def _key_of(assembly: str, optimised: bool) -> str:
    triple = llvm.get_process_triple()
    return "\n".join(
        [llvmlite.__version__, triple, _code_model(triple), *_processor(), str(optimised), assembly]
    )


def build(assembly: str, machine: Any = None, optimised: bool = True) -> bytes:
    """An object file, by default for this computer. Unoptimised, it builds over ten times as fast."""
    # Conditions in games are hard to predict, so they are combined without branches.
    llvm.set_option("", "-jump-is-expensive")
    machine = machine or _this_machine(optimised)
    module = llvm.parse_assembly(assembly)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    module.verify()
    if optimised:
        options = llvm.create_pipeline_tuning_options(speed_level=2)
        options.loop_vectorization = options.slp_vectorization = False  # lists are short
        passes = llvm.create_pass_builder(machine, options)
        passes.getModulePassManager().run(module, passes)
    return bytes(machine.emit_object(module))


def _main() -> None:
    assembly, optimised = sys.stdin.buffer.read().decode(), sys.argv[1] == "optimised"
    key = _key_of(assembly, optimised)
    # Short commands in a row would otherwise each start the same long build.
    with cache.locked(key) if optimised else contextlib.nullcontext():
        if (code := cache.read(key)) is None:
            code = build(assembly, optimised=optimised)
            cache.write(key, code)
    sys.stdout.buffer.write(code)


if __name__ == "__main__":
    _main()
