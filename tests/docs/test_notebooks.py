import nbformat
import pytest
from nbclient import NotebookClient

from workbench.designs.files import bundled

NOTEBOOKS = sorted([*bundled("notebooks").glob("*.ipynb"), *bundled("dashboards").glob("*.ipynb")])
NOTEBOOKS.remove(bundled("notebooks") / "tutorial.ipynb")  # browser/test_tutorial.py follows it

# The benchmark `notebooks` runs them at their real size.
FEW_GAMES = """
from workbench import api
from workbench.api import questions

questions.games_wanted = lambda games: min(games or 40, 40)
train = api.Design.train
api.Design.train = lambda design, *_, **options: train(design, 300, progress=False)
simulate = api.Design.simulate
api.Design.simulate = lambda design, games, **options: simulate(design, min(games, 100), **options)
"""


def run(notebook, folder):
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": str(folder)}}).execute()
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def cells(*sources):
    return nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source) for source in sources])


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_every_notebook_runs_cleanly(path, home):
    notebook = nbformat.read(path, 4)
    if path.stem != "battle_kittens":  # on a few games its tuner chases noise, and takes longer
        notebook.cells.insert(0, nbformat.v4.new_code_cell(FEW_GAMES))
    outputs = [output for cell in run(notebook, home) for output in cell.outputs]
    assert outputs and [output for output in outputs if output.get("name") == "stderr"] == []


def test_each_step_is_saved_as_its_own_picture(home):
    start = "import workbench as wb\nmatch = wb.load('auto_battler').play(7)"
    _, *steps = run(cells(start, *["match.step()"] * 3), home)
    pictures = [cell.outputs[0].data["text/html"] for cell in steps]
    assert len(set(pictures)) == 3 and all("data:image/svg+xml" in picture for picture in pictures)
