import { button, connect, fill, h, mount, showSvg } from "./dom.js";

const PRODUCT = "Playtest Workbench";
const LOGO = `<svg viewBox="0 0 32 32" aria-hidden="true"><rect x="3" y="6" width="16" height="22" rx="3" fill="#f0913a" transform="rotate(-12 11 17)"/><rect x="12" y="4" width="16" height="22" rx="3" fill="#6762e0" transform="rotate(9 20 15)"/><path d="M20 10l3.5 5l-3.5 5l-3.5-5z" fill="#fff" transform="rotate(9 20 15)"/></svg>`;

function gameCard({ title, blurb, facts, faces, link }) {
  return h(
    "article.game",
    null,
    h("a.fan", { href: link, tabIndex: -1, "aria-hidden": true }, faces.map((face) => showSvg(h(), face))),
    h("h2", null, title),
    h(".faint", null, facts),
    h("p", null, blurb),
    h(".row", null, ["Edit", "Play", "Balance"].map((tab, at) => h(`a.button${at ? "" : ".primary"}`, { href: `${link}&tab=${tab.toLowerCase()}` }, tab))),
  );
}

function render({ model, el }) {
  const root = mount(el, "chrome");
  const link = connect(model, root);
  const { title, tabs, games, notice } = model.get("state");
  const tabButtons = tabs.map((name) => button(name, () => link.ask("open_tab", { name }), { role: "tab" }));
  if (document.body.dataset.voila) document.title = title ? `${title} · ${PRODUCT}` : PRODUCT;

  fill(
    root,
    h(
      "header",
      null,
      h("a.brand", { href: "home.ipynb", "aria-label": `${PRODUCT}: home` }, showSvg(h(), LOGO), h("span", null, PRODUCT)),
      title && h("h1", null, title),
      tabs.length > 0 && h("nav", { role: "tablist" }, tabButtons),
    ),
    !title && h(".hero", null, h("h1", null, "Drag a slider. See what it does to the game."), h("p", null, "Change the cards and rules, watch the balance move, and play the result.")),
    notice && h(".alert", { role: "alert" }, notice),
    games.length > 0 && h(".games", null, games.map(gameCard)),
  );
  const show = () => tabButtons.forEach((tab, at) => tab.setAttribute("aria-selected", tabs[at] === model.get("state").tab));
  model.on("change:state", show);
  show();
}

export default { render };
