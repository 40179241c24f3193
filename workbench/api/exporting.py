"""Writing cards out, for a design or a bare sheet."""

import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from workbench.designs import files
from workbench.kit.errors import InputError, pick
from workbench.printing import exports, pages, pictures, tabletop
from workbench.printing.card_stock import CardStock
from workbench.printing.print_runs import PrintRun

__all__ = ["CardStock", "export"]


def export(
    run_on: Callable[[CardStock], PrintRun],
    stock: CardStock,
    path: str | Path | None,
    format: str | None,
    paper: str,
    backs: bool,
    url: str | None,
) -> Path:
    suffix = Path(path).suffix.lower() if path else ".pdf"
    format = pick("format", format or ("pdf" if suffix == ".pdf" else "tts"), exports.FORMATS)
    paper = pick("paper", paper, pages.PAPERS)
    run = run_on(replace(stock, bleed=0, safe=0) if format == "tts" else stock)
    target = Path(path or exports.file_name(run.title, format)).expanduser().resolve()
    if target.suffix.lower() not in ((".pdf",) if format == "pdf" else (".zip", "")):
        raise InputError(
            f"{files.shown(target)} is the wrong kind of name. Give a .pdf, or for pictures a .zip or a folder."
        )
    if format == "pdf":
        files.write_atomically({target: pages.pdf_of(run, paper, backs)})
    else:
        address = url or exports.address_of(target.with_suffix(""))
        made = pictures.pngs_of(run, backs) if format == "png" else tabletop.deck_of(run, address)
        files.write_atomically(
            {target: files.zipped(made)}
            if target.suffix
            else {target / name: data for name, data in made.items()}
        )
    for note in run.notes:
        print(note, file=sys.stderr)
    return target
