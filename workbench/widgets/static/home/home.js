import { PRODUCT, brand, gameCard } from "../common/brand.js";
import { button, connect, fill, h, mount, rebuild } from "../common/dom.js";
import { connectionNotice } from "../common/connection.js";

const LOST = "This page has lost the workbench. Reload it, or start workbench serve again and open its new link.";

/** A game's card, with what can be done to the game as a whole. */
function managedCard(game, link) {
  const card = gameCard(game, ["Edit", "Play", "Balance"].map((tab) => [tab, `${game.link}&tab=${tab.toLowerCase()}`]));
  const tools = h(".row.tools");
  function askName(request, label, title) {
    const name = h("input.grow", { type: "text", value: title, maxLength: 60, "aria-label": "Name" });
    const confirm = async () => (await link.ask(request, { name: game.name, title: name.value })).error || showTools();
    const go = button(label, confirm, { className: "wb-primary" });
    name.onkeydown = ({ key }) => (key === "Enter" ? go.click() : key === "Escape" && showTools());
    fill(tools, name, go, button("Cancel", showTools));
    name.select();
  }
  function showTools() {
    const tool = (label, onclick) => button(label, onclick, { className: "wb-quiet", "aria-label": `${label} ${game.title}` });
    fill(tools, game.is_own && tool("Rename", () => askName("rename", "Rename", game.title)), tool("Duplicate", () => askName("duplicate", "Duplicate", `${game.title} copy`)),
      tool("Archive", () => link.ask("archive", { name: game.name, is_archived: true })));
  }
  showTools();
  card.append(tools);
  return card;
}

function render({ model, el }) {
  const root = mount(el, "chrome");
  const link = connect(model, root);
  if (document.body.dataset.voila) document.title = PRODUCT;

  /** The address says which page it is, so that a reload and the back button work. */
  function go(visible) {
    const address = new URL(location.href);
    if (visible) address.searchParams.set("new", "game");
    else address.searchParams.delete("new");
    history.pushState(null, "", address);
    link.ask("show_new_game", { visible });
  }
  const follow = () => link.ask("show_new_game", { visible: new URL(location.href).searchParams.has("new") });
  addEventListener("popstate", follow);

  const back = button("‹ All games", () => go(false));
  const lists = h();
  const front = h("", null,
    h(".hero", null, h("h1", null, "Drag a slider. See what it does to the game."), h("p", null, "Bring a spreadsheet, change the cards and rules, and learn from bots what broke."),
      button("New game", () => go(true), { className: "wb-primary wb-start" })),
    lists);
  fill(root, h("header", null, brand("home.ipynb"), h("span.grow"), back), connectionNotice(LOST), link.alert, front);

  function show() {
    const { games, archived, notice, is_new } = model.get("state");
    [front.hidden, back.hidden] = [is_new, !is_new];
    const groups = [["Your games", games.filter((game) => game.is_own)], ["Bundled games", games.filter((game) => !game.is_own)]].filter(([, listed]) => listed.length);
    rebuild(lists, [games, archived, notice], () => [
      notice && h(".alert", { role: "alert" }, notice),
      groups.map(([title, listed]) => [groups.length > 1 && h("h3.shelf", null, title), h(".games", null, listed.map((game) => managedCard(game, link)))]),
      archived.length > 0 && h("details.archived", null, h("summary", null, `Archived (${archived.length})`), h("p.help", null, "Their folders are where they were."),
        archived.map((name) => h(".row", null, h("span.grow", null, name), button("Restore", () => link.ask("archive", { name, is_archived: false }), { "aria-label": `Restore ${name}` })))),
    ]);
  }
  model.on("change:state", show);
  show();
  return () => removeEventListener("popstate", follow);
}

export default { render };
