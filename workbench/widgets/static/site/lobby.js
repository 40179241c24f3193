// A published site's pages: those of a playtest, and two of its own.
import { h } from "../common/dom.js";
import { PAGES } from "../playtest/lobby_pages.js";
import { TABS, lobbyView } from "../playtest/lobby_view.js";
import { sending } from "./sending.js";
import { keptChanges, suggesting } from "./suggesting.js";

const TRUST = "Games here rest on trust. The whole game is in your browser and in its links, so a determined player could see hidden cards or take a move back.";

/** A site's address may have changed since a link was made, and on itch.io it does with every upload. */
function linkOpener() {
  const box = h("input.grow", { type: "text", required: true, pattern: ".*#.*seat=.*", title: "A link from a friend’s game", "aria-label": "A friend’s link" });
  const onsubmit = (event) => (event.preventDefault(), (location.hash = box.value.trim().replace(/^[^#]*/, "")));
  return h("details.pasting", null, h("summary", null, "Paste a friend’s link"), h("form.row", { onsubmit }, box, h("button", { type: "submit" }, "Open")));
}

function playOnTrust(now, link) {
  const page = PAGES.play(now, link);
  page.firstChild.append(h("p.help", null, TRUST), now.seats.length > 1 ? linkOpener() : "");
  return page;
}

function render({ model, el }) {
  return lobbyView(model, el, {
    tabs: { ...TABS, sandbox: "Suggest", feedback: "Send feedback" },
    pages: { ...PAGES, play: playOnTrust, sandbox: suggesting, feedback: sending },
    begin: (link) => void link.ask("try_changes", keptChanges(JSON.parse(document.body.dataset.site).facts.site), { quiet: true }),
  });
}

export default { render };
