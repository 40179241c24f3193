"""`workbench lab`: JupyterLab in the designer's folder, opened on the tour."""

import os
from pathlib import Path

from workbench.designs import files

TOUR = "tour.ipynb"


def copy_notebooks() -> None:
    """Give the designer notebooks of their own to run and change. Those they already have are kept."""
    folder = files.home() / "notebooks"
    originals = files.bundled("notebooks").glob("*.ipynb")
    files.write_atomically(
        {folder / path.name: path.read_bytes() for path in originals if not (folder / path.name).exists()}
    )


def open_lab(port: int | None, *, open_browser: bool) -> None:
    from jupyterlab.labapp import LabApp

    copy_notebooks()
    os.environ[files.HOME_VARIABLE] = str(files.home())
    # labconfig/ beside this file stops Lab from offering news from the internet.
    folders = [os.environ.get("JUPYTER_CONFIG_PATH"), str(Path(__file__).parent)]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, folders))
    LabApp.launch_instance(  # type: ignore[no-untyped-call]
        [
            f"--ServerApp.root_dir={files.home()}",
            "--ServerApp.ip=127.0.0.1",
            "--ServerApp.allow_root=True",
            f"--LabApp.default_url=/lab/tree/notebooks/{TOUR}",
            f"--LabApp.open_browser={open_browser}",
            # These two would each call the internet.
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
            *([] if port is None else [f"--ServerApp.port={port}"]),
        ]
    )
