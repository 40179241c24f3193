// A playtester's pages. Each is built from the lobby's state.
import { gameCard } from "../common/brand.js";
import { button, choiceMenus, emptyState, fill, h, labelled, plural, setOptions, showSvg, spaced, when } from "../common/dom.js";
import { addressOf, feedbackForm, nameField, remember } from "./feedback.js";
import { rulesView } from "../board/rules_view.js";

const sheet = (...children) => h("section.paper", null, children);

function yourGames(games, titled) {
  const entry = (game) => h("li", null, h("a", { href: addressOf({ game: game.key, seat: game.secret }) },
    h("span.grow", null, h("b", null, titled ? `${game.title}, ${game.how}` : spaced(game.how)), h("small.faint", null, `Round ${game.round} · began ${when(game.began)}`)),
    h("span.standing", { "data-due": game.status === "Your move" }, game.status)));
  return games.length > 0 && sheet(h("h2", null, "Your games"), h("ul.yours", null, games.map(entry)));
}

function home({ games, yours }) {
  const links = (game) => [["Play", addressOf({ game: game.link })], ["Rules", addressOf({ game: game.link, tab: "rules" })]];
  return [
    h(".hero", null, h("h1", null, "Come and playtest."), h("p", null, "Play a game in the making, and tell its designer what you think. There is nothing to install.")),
    yourGames(yours, true),
    games.length ? h(".games", null, games.map((game) => gameCard(game, links(game))))
      : emptyState("No game is being shared just now", "Try again later, or ask the designer."),
  ];
}

function play({ key, blurb, opponents, seats, choices, changes, yours }, link) {
  const against = setOptions(h("select"), opponents, opponents[0][0]);
  const seat = setOptions(h("select"), [...seats.map((name, at) => [at, name]), [-1, "Any"]], 0);
  const menus = choiceMenus();
  const changed = h("input", { type: "checkbox", checked: changes > 0 });
  const start = h("button.primary", { type: "submit" }, "Start the game");
  menus.show(choices);
  async function onsubmit(event) {
    event.preventDefault();
    start.disabled = true;
    remember("asked for a name", "yes");
    const chosen = Object.fromEntries(Object.entries(menus.values()).filter(([name, value]) => choices.find((each) => each.name === name).value !== value));
    const { result } = await link.ask("start", { against: against.value, seat: Number(seat.value), chosen, with_changes: changed.checked });
    if (result) location.hash = addressOf({ game: key, seat: result });
    start.disabled = false;
  }
  return h(".columns", null,
    sheet(h("h2", null, "New game"), h("p", null, blurb, " ", h("a", { href: addressOf({ game: key, tab: "rules" }) }, "Read the rules")),
      h("form.starting", { onsubmit }, seats.length > 1 && [labelled("Against", against), labelled("Your seat", seat)], nameField(), menus,
        changes > 0 && h("label.check", null, changed, `With my ${plural(changes, "sandbox change")}`), start)),
    yourGames(yours, false));
}

const earlierNote = ({ earlier, key }) =>
  earlier && h("p.news", null, h("span", null, `As in your game, which began on ${earlier}. The designer has changed it since. `, h("a", { href: addressOf({ game: key, tab: "changes" }) }, "What’s new")));

const rules = (now) => sheet(earlierNote(now), rulesView(now));

function cards({ sheets, earlier, key }, link) {
  const browse = (page) => link.ask("browse", { sheet: kind.value, search: search.value, page }, { merge: "browse" });
  const search = h("input.grow", { type: "search", placeholder: "Search", "aria-label": "Search cards", oninput: () => browse(0) });
  const kind = setOptions(h("select", { "aria-label": "Kind", hidden: sheets.length < 2, onchange: () => browse(0) }), [["", "All"], ...sheets.map((name) => [name, spaced(name)])], "");
  const [total, faces, pager] = [h("span.faint", { role: "status" }), h(".faces"), h(".row.pager")];
  const nothing = emptyState("No card matches", "Try fewer words, or another kind of card.");
  const dialog = h("dialog", { onclick: ({ target }) => void (target === dialog && dialog.close()) });
  function enlarge(card, face) {
    const form = feedbackForm({ label: `Your comment on ${card}`, action: "Send comment", thanks: "Sent. Thank you!", required: true },
      ({ name, text }) => link.ask("comment", { card, name, text }, { quiet: true }));
    dialog.setAttribute("aria-label", card);
    fill(dialog, h(".enlarged", null, button("Close", () => dialog.close()), showSvg(h(), face), form.open(`card ${key} ${card}`))).showModal();
  }
  const element = sheet(earlierNote({ earlier, key }), h(".row", null, search, kind, total), faces, nothing, pager, dialog);
  element.show = (now) => {
    total.textContent = plural(now.found, "card");
    nothing.hidden = now.found > 0;
    fill(faces, now.cards.map(([card, face]) => showSvg(button("", () => enlarge(card, face), { "aria-label": card }), face)));
    fill(pager, now.pages > 1 && [button("Previous", () => browse(now.at - 1), { disabled: !now.at }), `${now.at + 1} of ${now.pages}`,
      button("Next", () => browse(now.at + 1), { disabled: now.at + 1 === now.pages })]);
  };
  return element;
}

function changes({ version, note, since, lines }) {
  const said = note && h("p.version-note", null, note);
  if (!since) return sheet(said, emptyState("Nothing new yet", "This is the first version. When the designer changes it, the changes will be listed here."));
  return sheet(h("h2", null, `New since ${since}`), said, h("ul", null, (lines.length ? lines : ["Nothing has changed."]).map((line) => h("li", null, line))),
    h("p.help", null, `This is ${version}.`));
}

const sandbox = () => h("p.faint.aside", null, "Change anything, and see what it does to games between bots. Nobody else sees this unless you send it.");
const notice = ({ text }) => sheet(h("h2", null, "That did not open"), h("p", null, text), h("p", null, h("a", { href: "#" }, "Go to the home page")));

export const PAGES = { home, play, rules, cards, changes, sandbox, notice };
