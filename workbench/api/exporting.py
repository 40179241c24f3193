"""Writing cards out, for a design or a bare sheet."""

import sys
from pathlib import Path

from workbench.designs import files
from workbench.kit.errors import InputError, pick
from workbench.printing import pages
from workbench.printing.print_runs import PrintRun


def export(run: PrintRun, path: str | Path | None, format: str | None, paper: str, backs: bool) -> Path:
    suffix = Path(path).suffix.lower() if path else ".pdf"
    format = pick("format", format or ("pdf" if suffix == ".pdf" else "tts"), pages.FORMATS)
    paper = pick("paper", paper, pages.PAPERS)
    target = Path(path or pages.file_name(run, format)).expanduser().resolve()
    if target.suffix.lower() not in ((".pdf",) if format == "pdf" else (".zip", "")):
        raise InputError(
            f"{files.shown(target)} is the wrong kind of name. Give a .pdf, or for deck sheets a .zip or a folder."
        )
    if format == "pdf":
        contents = {target: pages.pdf_of(run, paper, backs)}
    elif target.suffix:
        contents = {target: pages.zipped(pages.deck_sheets_of(run))}
    else:
        contents = {target / name: data for name, data in pages.deck_sheets_of(run).items()}
    files.write_atomically(contents)
    for note in run.notes:
        print(note, file=sys.stderr)
    return target
