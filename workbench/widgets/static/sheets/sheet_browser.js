import { button, connect, count, fill, h, mount, rebuild } from "../common/dom.js";
import { cellTable, mappingMenus, notes, sheetSource } from "./sheet.js";

function render({ model, el }) {
  const root = mount(el, "browser");
  const link = connect(model, root);
  const browse = (page) => link.ask("browse", { search: search.value, page }, { merge: "browse" });
  const search = h("input", { type: "search", placeholder: "Search", "aria-label": "Search cards", oninput: () => browse(0) });
  const [title, found, pager] = [h("h3"), h("span.faint.grow"), h(".row")];
  const [menus, warnings, cells] = [mappingMenus(link, "All that list cards"), notes({ open: true }), cellTable()];
  fill(root, h(".reading", null, title, sheetSource(link), link.alert, menus, warnings, h(".row", null, search, found, pager), cells));

  function show() {
    const now = model.get("state");
    title.textContent = `${now.place}: ${now.summary}`;
    menus.show(now);
    warnings.show(now.warnings);
    if (!link.pending()) search.value = now.search;
    found.textContent = now.search.trim() ? `${count(now.found)} found` : "";
    rebuild(pager, [now.page, now.pages], () => now.pages > 1 && [
      button("‹", () => browse(now.page - 1), { disabled: !now.page, "aria-label": "Previous page" }),
      `${now.page + 1} of ${now.pages}`,
      button("›", () => browse(now.page + 1), { disabled: now.page + 1 === now.pages, "aria-label": "Next page" }),
    ]);
    cells.show(now);
  }
  link.onsettled = show;
  model.on("change:state", show);
  show();
}

export default { render };
