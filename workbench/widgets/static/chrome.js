import { PRODUCT, brand, gameCard } from "./brand.js";
import { button, connect, fill, h, mount } from "./dom.js";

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
    !title && h(".hero", null, h("h1", null, "Drag a slider. See what it does to the game."), h("p", null, "Change the cards and rules, watch the balance move, and play the result.")),
    notice && h(".alert", { role: "alert" }, notice),
    games.length > 0 && h(".games", null, games.map((game) => gameCard(game, ["Edit", "Play", "Balance"].map((tab) => [tab, `${game.link}&tab=${tab.toLowerCase()}`])))),
  );
  const show = () => tabButtons.forEach((tab, at) => tab.setAttribute("aria-selected", tabs[at] === model.get("state").tab));
  model.on("change:state", show);
  show();
}

export default { render };
