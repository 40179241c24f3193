import { PRODUCT, brand } from "../common/brand.js";
import { button, connect, count, fill, h, mount, rebuild } from "../common/dom.js";
import { connectionNotice } from "../common/connection.js";

const LOST = "This page has lost the workbench, and can save nothing more. Reload it, or start workbench serve again and open its new link.";

/** What stops a design from being played, each with a link to where it is edited. */
function problemList({ title, listed, more, failure }, link) {
  const open = (label, row) => button(label, () => link.ask("open_place", { row }));
  const entry = ({ text, row, tab }) =>
    h("li", null, h("span.grow", null, row && h("b", null, `${row}: `), text), open(row ? `Open in ${tab}` : "Open the settings", row));
  return [
    h("h2", null, title),
    failure && h(".alert", null, failure),
    h("ul", null, listed.map(entry), more > 0 && h("li", null, `and ${count(more)} more`)),
    h(".row", null, listed.every(({ row }) => row) && open("Open the settings", null), button("Restore a version", () => link.ask("open_tab", { name: "Versions" }))),
  ];
}

function render({ model, el }) {
  const root = mount(el, "chrome");
  const link = connect(model, root);
  const { title, tabs, notice } = model.get("state");
  const tabButtons = tabs.map((name) => button(name, () => link.ask("open_tab", { name }), { role: "tab" }));
  const problemBox = h("section.unplayable", { role: "alert", hidden: true });
  if (document.body.dataset.voila) document.title = `${title} · ${PRODUCT}`;

  fill(
    root,
    h(
      "header",
      null,
      brand("home.ipynb"),
      h("h1", null, title),
      tabs.length > 0 && h("nav", { role: "tablist" }, tabButtons),
    ),
    tabs.length > 0 && connectionNotice(LOST),
    link.alert,
    problemBox,
    notice && h(".alert", { role: "alert" }, notice),
    notice && h(".row", null, button("Try again", () => location.reload()), h("a.button", { href: "home.ipynb" }, "Go to the home page")),
  );
  function show() {
    const { tab, problems, title: now } = model.get("state");
    root.querySelector("h1").textContent = now;
    problemBox.hidden = !problems;
    rebuild(problemBox, problems ?? null, () => problems && problemList(problems, link));
    tabButtons.forEach((each, at) => each.setAttribute("aria-selected", tabs[at] === tab));
    if (!tab || !document.body.dataset.voila) return;
    const address = new URL(location.href); // so that a reload comes back to this tab
    address.searchParams.set("tab", tab.toLowerCase());
    history.replaceState(null, "", address);
  }
  model.on("change:state", show);
  show();
}

export default { render };
