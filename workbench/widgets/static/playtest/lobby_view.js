// The frame of the playtesters' pages. The address after the # says which is shown.
import { PRODUCT, brand } from "../common/brand.js";
import { connect, fill, h, mount } from "../common/dom.js";
import { addressOf, remember } from "./feedback.js";

export const TABS = { play: "Play", rules: "Rules", cards: "Cards", changes: "What’s new", sandbox: "Sandbox" };

function visitor() {
  const random = () => [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return remember("visitor") || remember("visitor", random());
}

/** `begin(link, refresh)` is called before the first page is asked for, and may return a notice. */
export function lobbyView(model, el, { tabs, pages, begin }) {
  const root = mount(el, "chrome.lobby");
  const link = connect(model, root);
  const [header, main] = [h("header", null, brand("#")), h("main", null, h("p.faint.aside", null, "Loading…"))];
  let table = {}; // the game to go back to from its rules and cards
  fill(root, header, begin(link, refresh), link.alert, main);

  /** The designer has saved. What the visitor chose or typed here stays. */
  async function refresh() {
    if (main.querySelector("dialog[open]")) return;
    const fields = () => [...main.querySelectorAll("select, input[type=search]")];
    const nameOf = (field) => field.ariaLabel ?? field.labels[0]?.firstChild.textContent;
    const chosen = new Map(fields().filter((field) => field.wasSet).map((field) => [nameOf(field), field.value]));
    const focused = document.activeElement.labels?.[0]?.textContent;
    await go(true);
    for (const field of fields().filter((each) => chosen.has(nameOf(each)))) {
      const value = chosen.get(nameOf(field));
      if (field.options && ![...field.options].some((option) => option.value === value)) continue;
      field.value = value;
      for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
    }
    [...main.querySelectorAll("label")].find((label) => label.textContent === focused)?.control.focus();
  }
  main.oninput = ({ target }) => (target.wasSet = true);

  async function go(inPlace) {
    const { game = "", tab = "", seat = "" } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
    if (seat) table = { game, seat };
    else if (!tab || table.game !== game) table = {};
    const asked = location.hash;
    root.toggleAttribute("data-loading", true);
    await link.ask("go", { game, tab, seat, visitor: visitor(), name: remember("name") }, { merge: "go" });
    if (asked !== location.hash) return;
    root.toggleAttribute("data-loading", false);
    const now = model.get("state");
    const tabLink = (name) => h("a", { href: addressOf(name === "play" && table.seat ? table : { game, ...table, tab: name }), "aria-current": name === now.page.replace("table", "play") ? "page" : null }, tabs[name]);
    document.title = [now.title, PRODUCT].filter(Boolean).join(" · ");
    fill(header, brand("#"), now.title && [h("h1", null, now.title), h("nav", null, now.tabs.map(tabLink))]);
    fill(main, pages[now.page]?.(now, link));
    if (inPlace !== true) root.scrollIntoView(); // to the browser it is still the same page, so it would keep its place
    update();
  }
  const update = () => root.hasAttribute("data-loading") || main.firstChild?.show?.(model.get("state"));

  model.on("change:state", update);
  window.addEventListener("hashchange", go);
  go();
  return () => window.removeEventListener("hashchange", go);
}
