import shutil
import socket

from playwright.sync_api import expect
from sample_games import eventually


def answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_the_editor_works_in_jupyterlab_and_follows_the_cells(start, visit, home):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    private = {
        "JUPYTERLAB_WORKSPACES_DIR": str(home / "spaces"),
        "JUPYTERLAB_SETTINGS_DIR": str(home / "settings"),
    }
    lab = start(
        "lab", "--port", str(port), JUPYTER_TOKEN="test", JUPYTER_DATA_DIR=str(home / "data"), **private
    )
    eventually(lambda: answers(port))
    page = visit(f"http://127.0.0.1:{port}/?token=test", 1400, 1600)
    expect(page.get_by_text("| Idle")).to_be_visible()

    def run(source):
        page.locator(".jp-CodeCell .cm-content", has_text=source).click()
        page.keyboard.press("Control+Enter")

    run("import workbench")
    run("design.edit()")
    page.locator("[data-card=Kraken]").click()
    expect(page.locator(".wb-editor").get_by_label("Name", exact=True)).to_have_value("Kraken")
    page.get_by_role("slider", name="Health").fill("9")
    expect(page.locator("[data-measure='Mean rounds'] .wb-saved b")).to_contain_text(".")
    run("design.changes()")
    expect(page.locator(".jp-OutputArea-output pre", has_text="Kraken: health 8 → 9")).to_be_visible()
    page.locator("[data-card='Reef Shark']").click()
    expect(page.get_by_role("slider", name="Cost")).to_have_value("1")
    expect(page.get_by_text("Jupyter news")).to_have_count(0)

    page.get_by_label("Cost, typed").fill("6")
    page.keyboard.press("Enter")
    expect(page.locator(".wb-changes")).to_contain_text("cost 3 → 6")

    # Saved, and opened again with a new kernel, the notebook shows a picture where the editor stood.
    picture = page.locator(".wb-still img")
    expect(picture).to_be_attached()
    expect(picture).to_be_hidden()
    page.keyboard.press("Escape")
    with page.expect_response(lambda response: response.request.method == "PUT" and "tour" in response.url):
        page.get_by_role("button", name="Save and create checkpoint").click()
    shutil.copy(lab.folder / "notebooks/tour.ipynb", lab.folder / "reopened.ipynb")
    page = visit(f"http://127.0.0.1:{port}/lab/workspaces/other/tree/reopened.ipynb?token=test", 1400, 1600)
    expect(page.locator(".wb-still img")).to_be_visible()
    expect(page.get_by_text("model not found")).to_be_attached()
    expect(page.get_by_text("model not found")).to_be_hidden()
