"""Writing cards out, for a design or a bare sheet."""

import sys
from pathlib import Path

from workbench.designs import files
from workbench.drawing import printing
from workbench.drawing.print_runs import PrintRun
from workbench.kit.errors import InputError, pick


def export(run: PrintRun, path: str | Path | None, format: str | None, paper: str, backs: bool) -> Path:
    suffix = Path(path).suffix.lower() if path else ".pdf"
    format = pick("format", format or ("pdf" if suffix == ".pdf" else "tts"), printing.FORMATS)
    paper = pick("paper", paper, printing.PAPERS)
    target = Path(path or printing.file_name(run, format)).expanduser().resolve()
    if target.suffix.lower() not in ((".pdf",) if format == "pdf" else (".zip", "")):
        raise InputError(
            f"{files.shown(target)} is the wrong kind of name. Give a .pdf, or for deck sheets a .zip or a folder."
        )
    if format == "pdf":
        contents = {target: printing.pdf_of(run, paper, backs)}
    elif target.suffix:
        contents = {target: printing.zipped(printing.deck_sheets_of(run))}
    else:
        contents = {target / name: data for name, data in printing.deck_sheets_of(run).items()}
    files.write_atomically(contents)
    for note in run.notes:
        print(note, file=sys.stderr)
    return target
