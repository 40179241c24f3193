import { PRODUCT, brand } from "./brand.js";
import { connect, fill, h, mount } from "./dom.js";
import { addressOf, remember } from "./feedback.js";
import { lifeline } from "./lifeline.js";
import { PAGES } from "./lobby_pages.js";

const PING = 60000;
const TABS = { play: "Play", rules: "Rules", cards: "Cards", changes: "What’s new", sandbox: "Sandbox" };

function visitor() {
  const random = () => [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return remember("visitor") || remember("visitor", random());
}

/** A page whose kernel has gone loads itself again. Its game is on the server. */
function stayConnected(link) {
  let pinged = Date.now();
  return lifeline("The connection is lost. Trying again… Your game is saved.", (status) => {
    if (status === 403 || status === 404) location.reload();
    else if (status === 200 && Date.now() > pinged + PING) {
      pinged = Date.now();
      link.ask("ping", {}, { merge: "ping", quiet: true });
    }
  });
}

function render({ model, el }) {
  const root = mount(el, "chrome.lobby");
  const link = connect(model, root);
  const [header, main] = [h("header", null, brand("#")), h("main", null, h("p.faint.aside", null, "Loading…"))];
  let table = {}; // the game to go back to from its rules and cards
  fill(root, header, stayConnected(link), link.alert, main);

  async function go() {
    const { game = "", tab = "", seat = "" } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
    if (seat) table = { game, seat };
    else if (!tab || table.game !== game) table = {};
    const asked = location.hash;
    root.toggleAttribute("data-loading", true);
    await link.ask("go", { game, tab, seat, visitor: visitor(), name: remember("name") }, { merge: "go" });
    if (asked !== location.hash) return;
    root.toggleAttribute("data-loading", false);
    const now = model.get("state");
    const tabLink = (name) => h("a", { href: addressOf(name === "play" && table.seat ? table : { game, tab: name }), "aria-current": name === now.page.replace("table", "play") ? "page" : null }, TABS[name]);
    document.title = [now.title, PRODUCT].filter(Boolean).join(" · ");
    fill(header, brand("#"), now.title && [h("h1", null, now.title), h("nav", null, now.tabs.map(tabLink))]);
    fill(main, PAGES[now.page]?.(now, link));
    root.scrollIntoView(); // to the browser it is still the same page, so it would keep its place
    update();
  }
  const update = () => root.hasAttribute("data-loading") || main.firstChild?.show?.(model.get("state"));

  model.on("change:state", update);
  window.addEventListener("hashchange", go);
  go();
  return () => window.removeEventListener("hashchange", go);
}

export default { render };
