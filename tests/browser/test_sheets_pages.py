from playwright.sync_api import expect
from sheet_files import ROWS, write

import workbench as wb
from workbench.bundles import script, styles


def test_a_workbook_is_imported_corrected_and_saved(studio, bundled_server):
    page = studio("Edit", width=390)
    page.get_by_role("button", name="Import", exact=True).click()
    rows = [[*ROWS[0], "Gold"], *([*row[:2], "2 blood", *row[3:], 6] for row in ROWS[1:])]
    page.get_by_label("Sheet file").set_input_files(write("set.ods", Notes=[["Hello"]], Units=rows))
    expect(page.locator(".wb-problems")).to_contain_text("worksheet Units, row 4, column Mana: '2 blood'")
    expect(page.get_by_role("button", name="Apply")).to_be_disabled()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.get_by_label("Column for cost").select_option("Gold")
    page.get_by_role("button", name="Apply").click()
    expect(page.locator("[data-card='007']")).to_be_visible()

    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".wb-changes")).to_contain_text("with cards.ods")
    page.get_by_role("slider", name="Cost").fill("2")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".wb-editor").get_by_text("saved beside cards.ods")).to_be_visible()
    assert wb.load(bundled_server.folder / "designs/auto_battler").cards["cost"].tolist() == [2, 6, 6]


def show(page, widget):
    """Run a widget's page against its Python side, with no kernel between them."""

    def receive(message):
        replies = []
        widget.send = lambda reply, _: replies.append(reply)
        widget._receive(widget, message, [])
        return [widget.state, replies[0]]

    page.expose_function("receive", receive)
    page.add_style_tag(content=styles("sheets/sheet.css"))
    page.evaluate(
        """async ([source, state]) => {
          const on = {};
          const send = async (message) => {
            let reply;
            [state, reply] = await receive(message);
            on["change:state"]();
            on["msg:custom"](reply);
          };
          const module = await import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
          const model = { get: () => state, on: (name, call) => (on[name] = call), send };
          module.default.render({ el: document.body, model });
        }""",
        [script("sheets/sheet_browser.js"), widget.state],
    )


def test_a_bare_sheet_is_searched_paged_mapped_and_replaced(visit):
    sheet = wb.read_sheet("Title,Might\n" + "".join(f"<i>Imp {at},{at}\n" for at in range(60)))
    page = visit("about:blank")
    show(page, sheet.browse())
    page.get_by_label("Next page").click()
    expect(page.locator("td").first).to_have_text("<i>Imp 25")
    page.get_by_label("Search cards").fill("imp 5")
    expect(page.get_by_text("11 found")).to_be_visible()
    page.get_by_label("Column for attack").select_option("Might")
    expect(page.locator("th")).to_have_text(["name", "attack"])
    page.get_by_label("Paste a sheet").evaluate(
        """(box) => {
          const clipboardData = new DataTransfer();
          clipboardData.setData("text/plain", "name\\tqty\\nRat\\t4");
          box.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
        }"""
    )
    expect(page.locator("h3")).to_have_text("The pasted sheet: 1 card, 4 copies")
    assert sheet.mapping == {"name": "name", "count": "qty"}
