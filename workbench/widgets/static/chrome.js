import { PRODUCT, brand, gameCard } from "./brand.js";
import { button, connect, fill, h, mount } from "./dom.js";
import { lifeline } from "./lifeline.js";

const LOST = "This page has lost the workbench, and can save nothing more. Reload it, or start workbench serve again and open its new link.";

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
      brand("home.ipynb"),
      title && h("h1", null, title),
      tabs.length > 0 && h("nav", { role: "tablist" }, tabButtons),
    ),
    tabs.length > 0 && lifeline(LOST),
    !title && h(".hero", null, h("h1", null, "Drag a slider. See what it does to the game."), h("p", null, "Change the cards and rules, watch the balance move, and play the result.")),
    notice && h(".alert", { role: "alert" }, notice),
    title && notice && h(".row", null, button("Try again", () => location.reload()), h("a.button", { href: "home.ipynb" }, "Go to the home page")),
    games.length > 0 && h(".games", null, games.map((game) => gameCard(game, ["Edit", "Play", "Balance"].map((tab) => [tab, `${game.link}&tab=${tab.toLowerCase()}`])))),
  );
  function show() {
    const { tab } = model.get("state");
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
