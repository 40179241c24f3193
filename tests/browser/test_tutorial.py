"""The tutorial, followed in an empty folder through to its dashboard, which then follows the files."""

import nbformat
from nbclient import NotebookClient
from playwright.sync_api import expect
from sample_games import rewrite

from workbench.designs.files import bundled


def test_it_can_be_run_again_and_keeps_what_it_saved(home):
    notebook = nbformat.read(bundled("notebooks") / "tutorial.ipynb", 4)
    slow = ("design.check(", "results =", "wb.compare(")
    notebook.cells = [cell for cell in notebook.cells if not cell.source.startswith(slow)]
    for _ in range(2):
        NotebookClient(notebook, timeout=600, resources={"metadata": {"path": str(home)}}).execute()
    assert len([*home.glob("banners*/versions/*/version.json")]) == 2


def test_from_the_tutorials_sheet_to_its_dashboard(home, start, visit):
    notebook = nbformat.read(bundled("notebooks") / "tutorial.ipynb", 4)
    rules = next(cell.source for cell in notebook.cells if "class Banners" in cell.source)
    assert len(rules.splitlines()) <= 100 and "layout" not in rules
    notebook.cells.append(nbformat.v4.new_code_cell("print(results.to_dict()['engine'])"))
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": str(home)}}).execute()
    streams = [output for cell in notebook.cells for output in cell.get("outputs", ()) if "text" in output]
    printed = "".join(output.text for output in streams)
    assert printed.endswith("compiled\n") and printed.count("ok  ") == 8

    folder = home / "banners"
    page = visit(start("serve", str(folder), "--port", "0").stdout.readline().strip())
    page.get_by_role("link", name="Play", exact=True).click()
    page.locator(".wb-board .wb-open").first.click()
    expect(page.get_by_label("Log")).to_contain_text("Seat 0 plays")

    rewrite(folder / "rules.py", "{player} takes the battle", "{player} routs the foe")
    expect(page.locator(".wb-stepper option:checked", has_text="new rules")).to_have_count(1)
    page.get_by_role("button", name="Stand down").click()
    expect(page.get_by_label("Log")).to_contain_text("routs the foe")

    page.get_by_role("tab", name="Edit").click()
    editor = page.locator(".wb-editor")
    rewrite(folder / "rules.py", "self.shuffle(", "self.shufle(")
    expect(editor.locator(".wb-news").first).to_contain_text("shufle")
    rewrite(folder / "rules.py", "self.shufle(", "self.shuffle(")
    expect(editor.locator(".wb-news").first).to_be_hidden()

    editor.get_by_role("slider", name="Force", exact=True).fill("4")
    expect(editor.locator(".wb-changes")).to_contain_text("Peasant: force 1 → 4")
    rewrite(folder / "cards.csv", "Peasant,8,1", "Peasant,8,2")
    expect(editor.locator(".wb-news").first).to_contain_text("Peasant: force is 4 here, and 2 in the file")
    editor.get_by_role("button", name="Take the file’s").click()
    expect(editor.get_by_label("Force, typed", exact=True)).to_have_value("2")

    page.get_by_role("tab", name="Versions").click()
    expect(page.get_by_label("Patch notes")).to_contain_text("Peasant: force 1 -> 2")
    page.get_by_label("Version name").fill("second")
    page.get_by_role("button", name="Save version").click()
    expect(page.locator(".wb-versions")).to_contain_text("The design is the version second")
