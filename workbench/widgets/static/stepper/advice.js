// A bot's ranking of the moves here, and each seat's chance of winning through the game.
import { fill, h, labelled, setOptions } from "../common/dom.js";

const SVG = "http://www.w3.org/2000/svg";
const DASHES = ["", "7 4", "2 3", "9 3 2 3"]; // so that colour is not the only difference
const percent = (share) => `${Math.round(100 * share)}%`;

function drawn(tag, attributes, ...children) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

const stroke = (colours, seat) => ({ stroke: colours[seat % colours.length], "stroke-dasharray": DASHES[seat % 4], "stroke-width": 2.5 });

function rankedMove({ label, bar, figure }) {
  const filled = h("i");
  filled.style.width = percent(bar);
  return h("li", null, h("span", null, label), h(".rank-bar", { "aria-hidden": true }, filled), h("b", null, figure));
}

export function advicePanel(consult, seek) {
  const bot = h("select", { onchange: () => consult(bot.value) });
  const ranking = h("ol.ranking", { "aria-label": "The bot's ranking of the moves" });
  const rankingNote = h(".help");
  const legend = h(".row.legend");
  const chart = h(".chance-chart");
  const chartNote = h(".help");
  const element = h(
    "details.advice",
    { ontoggle: () => consult(element.open ? bot.value : null) },
    h("summary", null, "Ask a bot: the best move, and who is winning"),
    h(".advice-body", null,
      h("section", null, h(".row.fields", null, h("h3.grow", null, "Moves here"), labelled("Ranked by", bot)), ranking, rankingNote),
      h("section", null, h(".row", null, h("h3.grow", null, "Chance of winning"), legend),
        h(".chance-frame", null, h(".chance-axis", { "aria-hidden": true }, ["100%", "50%", "0%"].map((text) => h("span", null, text))), chart), chartNote),
    ),
  );

  function showChances(state, { points = [], colours }) {
    const x = (position) => (1000 * position) / Math.max(state.last, 1);
    const line = (attributes) => drawn("polyline", { fill: "none", "vector-effect": "non-scaling-stroke", ...attributes });
    const lines = points.length ? state.seats.map((_, seat) =>
      line({ points: [[0, points[0][1]], ...points].map(([position, shares]) => `${x(position)},${100 - 100 * shares[seat]}`).join(" "), ...stroke(colours, seat) })) : [];
    const here = line({ points: `${x(state.position)},0 ${x(state.position)},100`, class: "wb-here" });
    const label = "Each seat's chance of winning through the game";
    fill(chart, drawn("svg", { viewBox: "0 0 1000 100", preserveAspectRatio: "none", role: "img", "aria-label": label },
      line({ points: "0,50 1000,50", class: "wb-even" }), ...lines, here));
    chart.onclick = (event) => seek(Math.round((state.last * (event.clientX - chart.getBoundingClientRect().left)) / chart.clientWidth));
    const now = points.findLast(([position]) => position <= state.position) ?? points[0];
    fill(legend, now && state.seats.map((name, seat) =>
      h("span", null, drawn("svg", { viewBox: "0 0 22 8", "aria-hidden": true }, line({ points: "0,4 22,4", ...stroke(colours, seat) })), `${name} `, h("b", null, percent(now[1][seat])))));
  }

  element.show = (state, advice) => {
    setOptions(bot, state.advisers.map((name) => [name, name]), state.adviser);
    const fresh = advice.ticket === state.version;
    element.toggleAttribute("data-done", fresh && advice.done);
    fill(ranking, fresh && advice.ranking.map(rankedMove));
    rankingNote.textContent = fresh ? advice.ranking_note : "Thinking…";
    chartNote.textContent = advice.chances_note ?? "";
    showChances(state, advice.subject === state.subject ? advice : {});
  };
  return element;
}
