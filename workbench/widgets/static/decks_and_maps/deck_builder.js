import { control } from "../common/controls.js";
import { button, fill, h, rebuild, showSvg } from "../common/dom.js";
import { rowEditor } from "./rows.js";

function curve(bars) {
  const tallest = Math.max(1, ...bars.map(([, cards]) => cards));
  return bars.map(([cost, cards]) => {
    const bar = h("i");
    bar.style.height = `${(44 * cards) / tallest}px`;
    return h("", { title: `${cards} at cost ${cost}` }, h("small", null, cards || ""), bar, h("span", null, cost));
  });
}

function builder(link, verdict) {
  const add = (card, copies) => () => link.ask("add_copies", { card, copies });
  const less = (card) => button("−", add(card, -1), { "aria-label": `Remove one ${card}` });
  const browse = (page = 0) => link.ask("browse", { search: search.value, page, barred: barred.checked }, { merge: "browse" });
  const search = h("input", { type: "search", placeholder: "Search", "aria-label": "Search cards", oninput: () => browse() });
  const barred = h("input", { type: "checkbox", onchange: () => browse() });
  const barredLabel = h("label.row.faint", null, barred, "Show barred cards");
  const pager = h(".row");
  const pool = h(".pool");
  const columns = h(".controls");
  const limits = h(".limits");
  const listed = h("ul.deck-list", { "aria-label": "The deck" });
  const costs = h(".curve", { role: "img", "aria-label": "Cards by cost" });
  const text = h("textarea", { rows: 10, spellcheck: false, "aria-label": "The list as text" });
  const asText = h("details", null, h("summary", null, "As text, to copy or paste"), text, button("Use this list", () => link.ask("set_list", { text: text.value })));
  const element = h(
    ".builder-body",
    null,
    h("section", null, h(".row.finder", null, search, barredLabel, h("span.grow"), pager), pool),
    h(".deck-status", null, limits, verdict),
    h("section.deck", null, columns, costs, listed, asText),
  );

  function showPool(cards) {
    rebuild(pool, cards.map((card) => card.name), () =>
      cards.length
        ? cards.map(({ name }) => h(".pool-card", { "data-card": name },
            h("button.card", { type: "button", "aria-label": `Add ${name}`, onclick: add(name, 1) }),
            h(".row.tight", null, less(name), h("b.grow"), button("+", add(name, 1), { "aria-label": `Add one ${name}` }))))
        : h("p.faint", null, "No card matches that search."));
    cards.forEach(({ face, copies, most }, at) => {
      const [picture, row] = pool.children[at].children;
      showSvg(picture, face);
      pool.children[at].toggleAttribute("data-listed", copies > 0);
      pool.children[at].toggleAttribute("data-barred", !most);
      row.firstChild.disabled = !copies;
      row.children[1].textContent = !most && !copies ? "barred" : most < 100 ? `${copies}/${most}` : copies;
    });
  }

  element.show = (state, settled) => {
    showPool(state.pool);
    barredLabel.hidden = !state.barred;
    rebuild(pager, [state.page, state.pages], () => state.pages > 1 && [
      button("‹", () => browse(state.page - 1), { disabled: !state.page, "aria-label": "Previous page" }),
      `${state.page + 1} of ${state.pages}`,
      button("›", () => browse(state.page + 1), { disabled: state.page + 1 === state.pages, "aria-label": "Next page" }),
    ]);
    const specs = state.columns.map(({ value, ...spec }) => spec);
    rebuild(columns, specs, () => specs.map((spec) => control(spec, (value, gesture) => link.ask("set_column", { column: spec.name, value, gesture }, { merge: gesture }))));
    if (settled) state.columns.forEach(({ value }, at) => columns.children[at].show(value));
    fill(limits, state.limits.map(({ what, found, wanted, met }) =>
      h("", { "data-met": met }, h("b", null, `${found} ${what}`), h("small", null, `${met ? "✓" : "✕"} ${wanted}`))));
    costs.hidden = !state.curve.length;
    fill(costs, curve(state.curve));
    rebuild(listed, state.listed, () => state.listed.map(([name, copies, allowed]) =>
      h("li", { "data-met": allowed }, h("b", null, copies), h("span.grow", null, name, allowed ? "" : " ✕"), less(name))));
    if (text.shownFor !== state.name + state.text) text.value = state.text;
    text.shownFor = state.name + state.text;
  };
  return element;
}

export default { render: (context) => rowEditor(context, "deck", builder) };
