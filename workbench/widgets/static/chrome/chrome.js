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

/** Tabs under the activity that they serve. A narrow page shows only the open activity's. */
function tabBar(activities, open) {
  return activities.map(([activity, tabs]) =>
    h(".activity", null,
      button(activity, () => open(tabs[0]), { className: "wb-activity-name" }),
      h("", { role: "tablist", "aria-label": activity }, tabs.map((name) => button(name, () => open(name), { role: "tab" })))));
}

function render({ model, el }) {
  const root = mount(el, "chrome");
  const link = connect(model, root);
  const { notice } = model.get("state");
  const open = (name) => link.ask("open_tab", { name });
  const [heading, nav] = [h("h1"), h("nav.activities", { "aria-label": "Pages" })];
  const nextStep = button("", () => open(model.get("state").next[0]), { className: "wb-next-step" });
  const problemBox = h("section.unplayable", { role: "alert", hidden: true });

  fill(
    root,
    h("header", null, brand("home.ipynb"), heading, !notice && nextStep),
    !notice && [nav, connectionNotice(LOST)],
    link.alert,
    problemBox,
    notice && h(".alert", { role: "alert" }, notice),
    notice && h(".row", null, button("Try again", () => location.reload()), h("a.button", { href: "home.ipynb" }, "Go to the home page")),
  );
  function show() {
    const { activities, tab, next, problems, title } = model.get("state");
    heading.textContent = title;
    problemBox.hidden = !problems;
    rebuild(problemBox, problems ?? null, () => problems && problemList(problems, link));
    rebuild(nav, activities, () => tabBar(activities, open));
    for (const each of nav.querySelectorAll("[role=tab]")) each.setAttribute("aria-selected", each.textContent === tab);
    nextStep.hidden = Boolean(problems);
    nextStep.textContent = `Next: ${next?.[1]} →`;
    if (!document.body.dataset.voila) return;
    document.title = `${title} · ${PRODUCT}`;
    if (!tab) return;
    const address = new URL(location.href); // so that a reload comes back to this tab
    address.searchParams.set("tab", tab.toLowerCase());
    history.replaceState(null, "", address);
  }
  model.on("change:state", show);
  show();
}

export default { render };
